"""Marking an answer, without giving the right one away."""

import math
from collections.abc import Mapping
from fractions import Fraction
from numbers import Rational, Real
from types import MappingProxyType
from typing import Literal, NamedTuple

from boardlab._base.errors import BadInput, brief_repr, language
from boardlab._base.numbers import two_ways
from boardlab._base.text import Phrase
from boardlab.lesson.arithmetic import Number
from boardlab.lesson.reading import Reading, readings
from boardlab.lesson.wording import sign_of

Kind = Literal["chance", "count", "number", "money"]

#: Room for rounding on the way to an answer.
TOLERANCE = Fraction(1, 200)


class Question(NamedTuple):
    right: Number
    kind: Kind = "number"
    #: Such as "Ft" or "years", in either language. "%" takes a bare number as a percentage.
    unit: str = ""
    #: The usual wrong answers, by name.
    slips: Mapping[str, Number] = MappingProxyType({})
    #: Its text, which says what is counted, and whether a loss or a bound is asked for.
    ask: str = ""


class Judgement(NamedTuple):
    right: bool
    #: The name of the usual wrong answer that was given.
    slip: str = ""
    #: What is amiss with the form of the answer. With none, the exercise's own hint fits.
    remark: Phrase | str | None = None
    #: How the answer was read. None if it could not be.
    reading: Phrase | None = None


def mark(text: str, right: Number, unit: str = "", lang: str = "en") -> bool:
    """Returns whether a typed answer is right. Raises `BoardlabError` if it cannot be read.

    A whole number with no `unit` is a count, and must be exact. With the unit "%", `right` is a
    share up to 1, or a percentage above 1.
    """
    language(lang)
    if isinstance(right, bool) or not isinstance(right, Real) or not math.isfinite(right):
        raise BadInput(f"right must be a number, such as Fraction(1, 6); got {brief_repr(right)}.")
    if not isinstance(unit, str):
        raise BadInput(f'unit must be a text, such as "Ft"; got {brief_repr(unit)}.')
    value = _exactly(right) if isinstance(right, Rational) else float(right)
    kind: Kind = "number"
    if unit == "%" or (not unit and 0 < value < 1):
        kind, value = "chance", value / 100 if value > 1 else value
    elif not unit and isinstance(value, Fraction) and value.denominator == 1:
        kind = "count"
    judged = judge(Question(value, kind, unit), text, lang)
    if judged.reading is None:
        raise BadInput(judged.remark or "")
    return judged.right


def judge(question: Question, answer: object, lang: str) -> Judgement:
    """Returns the judgement on a typed text, or on a number from code."""
    try:
        meant = _meanings(question, answer, lang)
        for read in meant:
            if judged := _known(question, read):
                if read.unusual:
                    raise two_ways(read.unusual)
                return judged._replace(reading=_shown(read, question.unit, lang))
    except BadInput as error:
        return Judgement(False, remark=error.message)
    remark = _remark(question, meant[0])
    phrase = Phrase(f"answers.remark.{remark}") if remark else None
    return Judgement(False, remark=phrase, reading=_shown(meant[0], question.unit, lang))


def tells_slips_apart(question: Question) -> bool:
    """Returns whether each usual wrong answer differs from the right one by more than rounding."""
    right, room = question.right, 0 if question.kind == "count" else 2 * TOLERANCE
    return all(
        math.fabs(slip - right) > room * math.fabs(right) for slip in question.slips.values()
    )


def predictions(text: str, lang: str, unit: str = "", ask: str = "") -> list[Fraction]:
    """Returns what a prediction can mean, the likeliest first.

    With the unit "%" these are shares, and "0.5" may be a half or half a per cent.
    """
    read = _worded(Question(0.0, "chance" if unit == "%" else "number", unit, ask=ask), text, lang)
    if unit != "%" or not _is_bare(read[0]):
        return [one.value for one in read if not one.unusual]
    value = read[0].value
    return [value, value / 100] if 0 < value < 1 else [value / 100]


def _worded(question: Question, text: str, lang: str) -> list[Reading]:
    found = readings(text, lang)
    unit = question.unit.replace("%", "")
    sign = sign_of(found[0].words, unit, question.ask, question.kind == "chance")
    if sign < 0 and found[0].value < 0:
        raise BadInput(Phrase("answers.read.two_signs"))
    return [read._replace(value=sign * read.value) for read in found]


def _meanings(question: Question, answer: object, lang: str) -> list[Reading]:
    if isinstance(answer, Rational):
        return [Reading(_exactly(answer))]
    if isinstance(answer, Real) and math.isfinite(answer):
        return [Reading(Fraction(float(answer)), exact=False)]
    found = _worded(question, str(answer), lang)
    read = found[0]
    if question.unit != "%" or not _is_bare(read):
        return found
    if 0 < read.value < 1:
        small, large = (_digits(read.value * scale, lang) for scale in (1, 100))
        raise BadInput(Phrase("answers.read.which_percent", small=small, large=large))
    return [Reading(read.value / 100, read.step and read.step / 100, True, read.exact)]


def _exactly(value: Rational) -> Fraction:
    return Fraction(int(value.numerator), int(value.denominator))


def _is_bare(read: Reading) -> bool:
    return read.step is not None and not read.percent


def _known(question: Question, read: Reading) -> Judgement | None:
    """Returns the judgement on a reading that is the right answer or a usual wrong one."""
    right = _matches(read, question.right, question.kind)
    off = abs(read.value - Fraction(question.right))
    slips = {
        name: abs(read.value - Fraction(value))
        for name, value in question.slips.items()
        if not math.isclose(value, question.right) and _matches(read, value, question.kind)
    }
    if not slips or (right and off <= abs(read.value) / 10**9):
        return Judgement(True) if right else None
    nearest = min(slips, key=slips.__getitem__)
    if right and slips[nearest] > abs(read.value) / 10**9:
        return Judgement(False, remark=Phrase("answers.remark.more_digits"))
    return Judgement(False, nearest)


def _matches(read: Reading, wanted: Number, kind: Kind) -> bool:
    target = Fraction(wanted)
    # A fraction is meant exactly: 92/216 is a miscount, not a rounding of 91/216.
    if kind == "count" or (read.exact and read.step is None and is_simple(wanted)):
        return read.value == target
    # Nor is 301 a rounding of 300.
    both_whole = read.step is not None and read.exact and target.denominator == 1
    if abs(read.value - target) <= (0 if both_whole else TOLERANCE * abs(target)):
        return True
    # The zeros at the end of 850000 may be its digits, or may stand for a rounding.
    step = read.step
    while step and step >= 1 and abs(read.value) >= 100 * step and not read.value % (10 * step):
        step *= 10
    return step is not None and abs(target) >= 10 * step and abs(read.value - target) <= step / 2


def is_simple(value: Number) -> bool:
    """Returns whether a value is a fraction that a pupil would write out."""
    return isinstance(value, Rational) and value.denominator <= 10_000


def _remark(question: Question, read: Reading) -> str:
    right, kind = question.right, question.kind
    if kind == "chance" and not read.percent and _matches(read, 100 * right, kind):
        return "percent_sign"
    if kind == "chance" and not 0 <= read.value <= 1:
        return "not_a_chance"
    if _matches(read, -right, kind):
        return "sign"
    if kind == "count":
        return "not_whole" if read.value.denominator != 1 else ""
    if read.value and read.step and abs(read.value - Fraction(right)) <= read.step / 2:
        return "more_digits"
    if read.value and read.step == 1 and abs(read.value - Fraction(right)) < 1:
        return "not_rounded" if kind != "chance" else ""
    return ""


def _shown(read: Reading, unit: str, lang: str) -> Phrase:
    value = read.value
    text = _digits(100 * value, lang) + "%" if read.percent else _digits(value, lang)
    if not read.step and value.denominator > 1:
        sign = "=" if 10**6 % value.denominator == 0 and abs(value) < 10**6 else "≈"
        simple = read.exact and is_simple(value) and abs(value) < 10**9
        text = f"{value} {sign} {text}".replace("-", "−") if simple else f"{sign} {text}"
    return Phrase(
        "answers.read.shown", value=f"{text.removeprefix('= ')} {unit.strip('%')}".strip()
    )


def _digits(value: Fraction, lang: str) -> str:
    """Returns the value with no mark between thousands, which could be taken for a decimal one."""
    if value and not 1e-9 < abs(value) < 1e15:
        power = math.floor(math.log10(abs(value.numerator)) - math.log10(value.denominator))
        return f"{_digits(value / Fraction(10) ** power, lang)}·10^{power}"
    places = next((at for at in range(10) if 10**at % value.denominator == 0), None)
    if places is None:
        places = max(2, 3 - math.floor(math.log10(abs(value))))
    return f"{float(value):.{places}f}".replace(".", "," if lang == "hu" else ".").replace("-", "−")
