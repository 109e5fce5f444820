"""The one reader of numbers, as people type them in English and in Hungarian.

`parse_number` takes a single quantity, for a cell or a field. `readings` takes a pupil's answer,
in which such quantities may stand in a calculation, an equation or a few words.
"""

import ast
import operator
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from boardlab._base.errors import BadInput
from boardlab._base.text import LANGUAGES, Phrase

MAX_NUMBER_LENGTH = 400
MAX_ANSWER_LENGTH = 120
_MAX_BITS = 50_000

_CURRENCY = r"[$£€]|huf|ft\.?|forints?"
_MIXED = r"([0-9]+(?: [0-9]{3})*) ([1-9][0-9]?)/([0-9]+)"
_DRESSED = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_CURRENCY})? ?(?P<inner_sign>-?)"
    rf"(?:(?P<mixed>{_MIXED})|(?P<digits>[0-9.,](?:[0-9.,' ]*[0-9.,])?))"
    rf"(?:e(?P<exponent>[-+]?[0-9]{{1,3}}))? ?(?P<after>%|{_CURRENCY}|db)?"
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([., '])[0-9]{3}(?:\1[0-9]{3})*")
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_MONTH = r"(?:jan|feb|m[aá]r|[aá]pr|m[aá][yj]|j[uú][nl]|aug|s[z]?ep|o[ck]t|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"[0-9]{{1,2}}[-. ]+{_MONTH}.*|{_MONTH}[-. ]+[0-9]{{1,2}}.*"
    r"|[0-9]{4}[-./] ?[0-9]{1,2}[-./] ?[0-9]{1,2}.*|[0-9]{1,2}/[0-9]{1,2}/[0-9]{2,4}"
)
_PLAIN_SIGNS = str.maketrans("−–⁄’×·⋅÷", "--/'***/")

#: Words that stand for a sign, anywhere.
_SIGN_WORDS = {
    r"(?<=\d)[ -](?:in|out of|over)[ -](?=\d)": "/",
    r"(\d[\d ]*)-?b[óő]l (\d+)": r"\2/\1",
    r"(\d) az? (\d[\d ]*)-?(?:h[oeö]z|b[óő]l)": r"\1/\2",
    r"per ?cent\b|százalék\w*": "%",
}
#: Words before an answer that do not change it.
_OPENINGS = (
    r"^(?:(?:about|around|approx[a-z]*|roughly|circa|cc?a|on average|an?|the|answer|it'?s|it|is"
    r"|i think|kb|körülbelül|nagyjából|átlagosan|szerintem|az|válasz|eredmény)"
    r"(?![^\W\d])[.:,]? ?|~ ?)+"
)
#: What joins two forms of one answer, as in "1/6, that is 16.7%" and "1/6 (16.7%)".
_EQUALS = re.compile(r"=>?|≈|->|→|,? (?:that is|i\.e\.|azaz|vagyis) ")
_RESTATED = re.compile(r"([^()=]*[\w%])(?<!x) \(([^()]*\d[^()]*)\)")
#: Words and signs of a pupil's answer. The last two drop a unit, and read 8.5*10^5 as one number.
_ANSWER_WORDS = {
    _OPENINGS: "",
    r"(?:\.\.\.|\?|\.-)$": "",
    r"^ ?(?:±|\+ ?/? ?-|plus or minus|plusz[- ]m[ií]nusz)": "",
    r"^ ?(?:minus|m[ií]nusz)": "-",
    r" (?:and a half|és fél)\b": " 1/2",
    r"(?<=\d) ?(?:thousand\b|ezer|k\b|e(?= ?ft|$))": "e3",
    r"(?<=\d) ?(?:million\b|millió|m(?= ?ft))": "e6",
    r"(?<=\d) ?(?:billion\b|milliárd)": "e9",
    rf"[$£€]|(?<![a-z])(?:{_CURRENCY})(?![a-z])": "",
    r"x(?= ?[\d(])": "*",
    r"(?<=\)) ?(?=\()": "*",
    ":": "/",
    r"(?:,-|\.|,? ?[-/(]?[^\W\d_]\D*)$": "",
    r"^(-?[\d.,]+) ?\* ?10\^\(?(-?\d+)\)?$": r"\1e\2",
}
#: These would change the number, so they cannot be dropped as a unit is.
_NOT_A_UNIT = re.compile(
    r"\b(?:or|not|vagy|nem|half|halves|fél|(?:third|quarter|\w+(?<!mon)(?<!pa)th|hundred|dozen)s?"
    r"|squared|cubed|factorial|száz|tucat|(?:harma|negye|ötö|hato|tize|száza|ezre)d\w*|ezrelék"
    r"|mille|m)\b"
)
_IN_A_FORMULA = re.compile(
    rf"(?:{_MIXED}|[.,]?\d(?:[\d.,]|[ '](?=\d{{3}}(?!\d)))*)(?:e[-+]?\d+)?(?: ?%)?"
)
_OPERATORS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


class Reading(NamedTuple):
    value: Fraction
    #: What the last digit of a plain number is worth. None for a fraction or a calculation.
    step: Fraction | None = None
    percent: bool = False
    #: False if it has decimals, which may have been rounded.
    exact: bool = True


def parse_number(text: str, decimal: str | None = None, *, whole: bool = False) -> Fraction:
    """`1/6`, `1 in 6`, `37½`, `0,167`, `16.7%`, `1e-3`, `1 500` or `1.500 Ft`, exactly.

    Only a lone mark before three digits, as in `1,500`, can be read two ways. `decimal` holds the
    marks that are decimal then, and `whole` says that a count is expected; else it is refused.
    """
    plain = _plain(text)
    top, slash, bottom = plain.partition("/")
    try:
        if slash and not _DRESSED.fullmatch(plain):
            return _single(top, decimal, True).value / _single(bottom, decimal, True).value
        return _single(plain, decimal, whole).value
    except BadInput:
        raise
    except (ValueError, ZeroDivisionError):
        kind = "date" if _DATE.fullmatch(plain) else "not_a_number" if text.strip() else "empty"
        raise BadInput(Phrase(f"sheets.number.{kind}", got=brief(text))) from None


def parse_whole(text: str) -> int:
    """A bid, say. Nobody types decimals there, so `5,000` and `5.000` are both five thousand."""
    number = parse_number(text, decimal="")
    if number.denominator != 1 or "%" in text:
        raise BadInput(Phrase("sheets.number.not_whole", got=brief(text)))
    return int(number)


def readings(text: str, lang: str) -> list[Reading]:
    """What an answer can mean, the likelier first: "1,500" is 1500 in English, or else 1.5."""
    if len(text) > MAX_ANSWER_LENGTH:
        raise BadInput(Phrase("sheets.number.too_long", most=MAX_ANSWER_LENGTH))
    plain = _plain(text)
    restated = _RESTATED.fullmatch(plain)
    sides = [side.strip() for side in (restated.groups() if restated else _EQUALS.split(plain))]
    # What stands before the first sign may be a name, as in "P(7) = 1/6".
    if len(sides) > 1 and not restated and re.match("[a-z]|$", re.sub(_OPENINGS, "", sides[0])):
        del sides[0]
    found, cause = [], "unreadable"
    # Nobody writes three zeros as decimals, whatever the page's language.
    thousands = [""] if re.search(r"[.,]000(?!\d)", plain) else []
    for decimal in (*thousands, "," if lang == "hu" else ".", ".,"):
        with suppress(ValueError, SyntaxError, ZeroDivisionError):
            read = [_calculation(_without_words(side), decimal) for side in sides]
            best = min(read, key=_slack)
            if all(abs(side.value - best.value) <= _slack(side) for side in read):
                found.append(best)
            cause = "unequal"
    if not found:
        raise BadInput(Phrase(f"sheets.number.{cause}"))
    return list(dict.fromkeys(found))


def number_among_words(text: str) -> Fraction | None:
    """Of "about 5 doubles". None for a date, a calculation, and what reads in two ways."""
    with suppress(BadInput):
        first, *others = {one for lang in LANGUAGES for one in readings(text, lang)}
        if first.step and not others and not _DATE.fullmatch(_plain(text)):
            return first.value
    return None


def decimal_mark(text: str) -> str | None:
    """The decimal mark that a number shows beyond doubt."""
    if "," not in text and "." not in text:
        return None
    found = _DRESSED.fullmatch(_plain(text))
    if not found or not found["digits"] or _GROUPED.fullmatch(found["digits"]):
        return None
    mark = re.fullmatch(r"[^.]*(\.)[0-9]+|[^,]*(,)[0-9]+", found["digits"])
    return (mark[1] or mark[2]) if mark else None


def brief(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"


def _plain(text: str) -> str:
    if len(text) > MAX_NUMBER_LENGTH:
        return "?"
    if not text.isascii():
        # NFKC alone would turn 1½ into 11/2, and 10² into 102.
        text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^\g<0>", re.sub("[¼-¾⅐-⅞]", r" \g<0>", text))
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN_SIGNS)
    text = " ".join(text.lower().split())
    return _rewritten(text, _SIGN_WORDS) if text.islower() else text


def _rewritten(text: str, words: dict[str, str]) -> str:
    for pattern, sign in words.items():
        text = re.sub(pattern, sign, text).strip()
    return text


def _single(text: str, decimal: str | None, whole: bool) -> Reading:
    found = _DRESSED.fullmatch(text.strip())
    if not found or (found["sign"] and found["inner_sign"]):
        raise ValueError(text)
    unit = found["after"] or found["before"]
    sign = -1 if "-" in (found["sign"], found["inner_sign"]) else 1
    scale = Fraction(10) ** (int(found["exponent"] or 0) - 2 * (unit == "%"))
    if found["mixed"]:
        integer, _, part = found["mixed"].rpartition(" ")
        if Fraction(part) >= 1:
            raise ValueError(text)
        value = sign * (int(integer.replace(" ", "")) + Fraction(part)) * scale
        return Reading(value, None, unit == "%")
    digits = found["digits"]
    if _EITHER_WAY.fullmatch(digits):
        small = scale != 1 or _has_decimals(digits, unit, decimal, whole)
        mark = digits[-4] if small else "none"
    else:
        mark = "none" if _GROUPED.fullmatch(digits) else max(".,", key=digits.rfind)
    integer, _, decimals = digits.partition(mark)
    if _GROUPED.fullmatch(integer):
        integer = re.sub("[^0-9]", "", integer)
    if not (integer + decimals).isdigit():
        raise ValueError(text)
    step = scale / 10 ** len(decimals)
    return Reading(sign * int(integer + decimals) * step, step, unit == "%", step == scale == 1)


def _has_decimals(digits: str, unit: str | None, decimal: str | None, whole: bool) -> bool:
    """Of a number such as `1,500`."""
    mark = digits[-4]
    if decimal is not None:
        return mark in decimal
    grouping = "" if unit is None else "," if unit in "$£" else "."
    if mark == grouping or (whole and not digits.endswith("000")):
        return False
    small = f"{digits}0" if digits[-1] != "0" else digits.rstrip("0").rstrip(mark)
    large = digits.replace(mark, "")
    raise BadInput(Phrase("sheets.number.ambiguous", got=digits, large=large, small=small))


def _without_words(text: str) -> str:
    if _NOT_A_UNIT.search(re.sub("and a half|és fél|m ?ft", "", text)):
        raise ValueError(text)
    return _rewritten(text, _ANSWER_WORDS)


def _calculation(text: str, decimal: str) -> Reading:
    numbers: list[Reading] = []

    def named(found: re.Match[str]) -> str:
        numbers.append(_single(found[0], decimal, False))
        return f" n{len(numbers) - 1} "

    if not re.fullmatch(r"[0-9.,'e+\-*/^()% ]+", text):
        raise ValueError(text)
    formula = ast.parse(_IN_A_FORMULA.sub(named, text).replace("^", "**").strip(), mode="eval")
    value = _value(formula.body, {f"n{at}": number.value for at, number in enumerate(numbers)})
    step = numbers[0].step if len(numbers) == 1 else None
    return Reading(value, step, text.endswith("%"), all(number.exact for number in numbers))


def _slack(side: Reading) -> Fraction:
    """How far one side of an equation may be from another, for having been rounded or cut."""
    if side.step:
        return side.step / 2 if side.exact else side.step
    return Fraction(0) if side.exact else abs(side.value) / 100


def _value(node: ast.expr, names: dict[str, Fraction]) -> Fraction:
    match node:
        case ast.Name() if node.id in names:
            return names[node.id]
        case ast.UnaryOp(op=ast.USub()):
            return -_value(node.operand, names)
        case ast.UnaryOp(op=ast.UAdd()):
            return _value(node.operand, names)
        case ast.BinOp(op=ast.Pow()):
            base, power = _value(node.left, names), _value(node.right, names)
            bits = max(base.numerator.bit_length(), base.denominator.bit_length())
            if power.denominator == 1 and bits * abs(power) <= _MAX_BITS:
                return base ** int(power)
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return _OPERATORS[type(node.op)](_value(node.left, names), _value(node.right, names))
    raise ValueError("not school arithmetic")
