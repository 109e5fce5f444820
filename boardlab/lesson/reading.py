"""A pupil's answer: a calculation, the words around it, and perhaps the same value again.

    answer = [ name ], form, { "=", form } | form, "(", form, ")"
    form   = { word }, calculation, { word }

Every word is kept, and `marking` decides whether the question allows it.
"""

import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.lesson.arithmetic import OPERAND, Parser

MAX_ANSWER_LENGTH = 120

_LETTERS = r"[^\W\d_]+"
_WORD = rf"(?:per |/ ?|-)?{_LETTERS}(?:'s)?|[<>]=?|[≤≥~$£€]"
_MARGIN = r"±|\+ ?/? ?-|plus or minus|plusz[- ]m[ií]nusz"
#: Such as "x", "P(7)" or "E(X)", before an equals sign or a bound.
_NAME = r"(?:pr|ev|[^\W\dc]|c(?! ?\())_?\d?(?: ?\([^()]*\))?(?= ?[=≈<>≤≥])"
_EQUALS = r"=>?|≈|->|→|,? ?(?:that is|i\.e\.|azaz|vagyis|(?:or|so|vagy|tehát|~)(?= ?[\d.]))"


class Reading(NamedTuple):
    value: Fraction
    #: What the last digit of a plain number is worth. None for a fraction or a calculation.
    step: Fraction | None = None
    percent: bool = False
    #: False if it has decimals, which may have been rounded.
    exact: bool = True
    words: tuple[str, ...] = ()
    #: The number in it, such as "845.178", that the page's language reads in another way.
    unusual: str = ""


def readings(text: str, lang: str) -> tuple[Reading, ...]:
    """Returns what an answer can mean, the likeliest first. Raises if it means nothing."""
    if len(text) > MAX_ANSWER_LENGTH:
        raise BadInput(Phrase("answers.read.too_long", most=MAX_ANSWER_LENGTH))
    if isinstance(found := _readings(text, lang), tuple):
        return found
    raise BadInput(found)


@lru_cache(maxsize=20_000)
def _readings(text: str, lang: str) -> tuple[Reading, ...] | Phrase | str:
    """Each redraw marks every attempt again, so the cause of a refusal is kept too."""
    # A Hungarian pupil copies decimal points from a calculator, and nobody writes ".000" for 0.
    usual = [",", ".,"] if lang == "hu" else ["."]
    usual = ["", *usual] if re.search(r"[.,]000(?!\d)", text) else usual
    found: dict[Fraction, Reading] = {}
    errors = []
    for decimal, all_recur in dict.fromkeys(
        [*((mark, False) for mark in (*usual, "", ".,")), (usual[0], True)]
    ):
        try:
            read, doubtful = _answer(text, decimal, all_recur)
        except BadInput as error:
            errors.append(error)
            if not re.search("[.,]", text):
                break
            continue
        unusual = doubtful if found and decimal not in usual else ""
        found.setdefault(read.value, read._replace(unusual=unusual))
        if not doubtful and not re.search(r"[.,]\d\d.*[a-z]", text):
            break
    return tuple(found.values()) or errors[0].message


def _answer(text: str, decimal: str, all_recur: bool) -> tuple[Reading, str]:
    """Returns the most exact form of the answer, and any number that reads two ways."""
    # "36 (6×6)" says one value twice, and "300 (27/216)" is a product.
    if again := re.fullmatch(r"([^()=]*[^()= ]) +\(([^()]*\d[^()]*)\)\.? *", text):
        first, second = again.groups()
        if first.strip() != second.strip():
            with suppress(BadInput):
                return _answer(f"{first}={second}", decimal, all_recur)
    parser = Parser(text, decimal, None, all_recur)
    forms = [_form(parser)]
    while parser.take(_EQUALS):
        forms.append(_form(parser))
    if again and parser.take(r"\("):
        forms.append(_form(parser))
        parser.take(r"\)")
    if not parser.take(r"(?:\.\.\.|[.?])?$"):
        raise parser.stuck()
    best = min(forms, key=_slack)
    if any(abs(form.value - best.value) > _slack(form) for form in forms):
        raise BadInput(Phrase("answers.read.unequal"))
    return best._replace(words=tuple(parser.words)), parser.doubtful


def _form(parser: Parser) -> Reading:
    while not parser.take(_MARGIN) and not parser.sees(OPERAND):
        if not parser.take(f"{_NAME}|[=≈:,.]") and not _word(parser):
            raise BadInput(Phrase("answers.read.unreadable"))
    value = Fraction(parser.calculation())
    percent = parser.text[: parser.at].endswith(("%", "‰"))
    parser.take(r"\.\.\.")
    while not parser.sees(_EQUALS) and (_word(parser) or parser.take(rf"[,.](?= {_LETTERS})")):
        pass
    return Reading(value, parser.step, percent, parser.exact)


def _word(parser: Parser) -> bool:
    if found := parser.take(rf"({_WORD})|\(({_LETTERS})\)"):
        parser.words.append(found[1] or found[2])
    return bool(found)


def _slack(form: Reading) -> Fraction:
    """Returns how far a form may be from the exact one, for having been rounded or cut."""
    if form.step:
        return form.step / 2 if form.exact else form.step
    return Fraction(0) if form.exact else abs(form.value) / 100
