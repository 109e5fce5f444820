"""Single numbers, as people type them into a cell or a field in English and in Hungarian."""

import re
import unicodedata
from fractions import Fraction

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase

MAX_NUMBER_LENGTH = 400

CURRENCY = r"[$£€]|huf|ft\.?|forints?"
MIXED = r"[0-9]+(?: [0-9]{3})* [1-9][0-9]?/[0-9]+"
#: A lone mark before three digits may be a decimal mark, or may group thousands.
EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([., '])[0-9]{3}(?:\1[0-9]{3})*")
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{CURRENCY})? ?(?P<inner_sign>-?)"
    rf"(?:(?P<mixed>{MIXED})|(?P<digits>[0-9.,](?:[0-9.,' ]*[0-9.,])?))"
    rf"(?:e(?P<exponent>[-+]?[0-9]{{1,3}}))? ?(?P<after>%|{CURRENCY}|db)?"
)
_MONTH = r"(?:jan|feb|m[aá]r|[aá]pr|m[aá][yj]|j[uú][nl]|aug|s[z]?ep|o[ck]t|nov|dec)[a-z]*"
DATE = re.compile(
    rf"[0-9]{{1,2}}[-. ]+{_MONTH}.*|{_MONTH}[-. ]+[0-9]{{1,2}}.*"
    r"|[0-9]{4}[-./] ?[0-9]{1,2}[-./] ?[0-9]{1,2}.*|[0-9]{1,2}/[0-9]{1,2}/[0-9]{2,4}"
)
_PLAIN_SIGNS = str.maketrans("−–⁄∕’×·⋅∙", "--//'****")
_SIGN_WORDS = {
    r"(?<=\d)[ -](?:in|out of|per)[ -](?=\d)": "÷",
    r"(?<=\d) over (?=\d)": "/",
    r"(\d+(?: \d{3})*)-?b[óő]l (\d+)": r"\2/\1",
    r"(\d) az? (\d[\d ]*)-?(?:h[oeö]z|b[óő]l)": r"\1/\2",
    r"per ?cent\b|százalék(?:os|a|ot|kal)?\b": "%",
}


def parse_number(text: str, decimal: str | None = None, *, whole: bool = False) -> Fraction:
    """Returns `1/6`, `1 in 6`, `37½`, `0,167`, `16.7%`, `1e-3`, `1 500` or `1.500 Ft`, exactly.

    Only a lone mark before three digits, as in `1,500`, can be read two ways. `decimal` holds the
    marks that are decimal then, and `whole` says that a count is expected; else it is refused.
    """
    plain = plain_signs(text).lower()
    top, slash, bottom = plain.replace("÷", "/").partition("/")
    try:
        if slash and not _NUMBER.fullmatch(plain):
            return _single(top, decimal, True) / _single(bottom, decimal, True)
        return _single(plain, decimal, whole)
    except BadInput:
        raise
    except (ValueError, ZeroDivisionError):
        kind = "date" if DATE.fullmatch(plain) else "not_a_number" if text.strip() else "empty"
        raise BadInput(Phrase(f"sheets.number.{kind}", got=brief(text))) from None


def parse_whole(text: str) -> int:
    """Returns a whole number, such as a bid. `5,000` and `5.000` are both five thousand."""
    number = parse_number(text, decimal="")
    if number.denominator != 1 or "%" in text:
        raise BadInput(Phrase("sheets.number.not_whole", got=brief(text)))
    return int(number)


def decimal_mark(text: str) -> str | None:
    """Returns the decimal mark that a number shows beyond doubt, if it shows one."""
    if "," not in text and "." not in text:
        return None
    found = _NUMBER.fullmatch(plain_signs(text).lower())
    if not found or not found["digits"] or _GROUPED.fullmatch(found["digits"]):
        return None
    mark = re.fullmatch(r"[^.]*(\.)[0-9]+|[^,]*(,)[0-9]+", found["digits"])
    return (mark[1] or mark[2]) if mark else None


def brief(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"


def plain_signs(text: str) -> str:
    """Returns the text with single spaces, and with one spelling for each sign."""
    if len(text) > MAX_NUMBER_LENGTH:
        return "?"
    if not text.isascii():
        # The raised n of ⁿCᵣ is no power.
        text = re.sub(r"(?<![\w)])[⁰¹²³⁴⁵⁶⁷⁸⁹]+(?=[CP][₀-₉])", _lowered, text)
        # NFKC alone would turn 1½ into 11/2, and 10² into 102.
        text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^\g<0>", re.sub("[¼-¾⅐-⅞]", r" \g<0>", text))
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN_SIGNS)
    text = " ".join(text.split())
    if text.lower() != text.upper():
        for pattern, sign in _SIGN_WORDS.items():
            text = re.sub(pattern, sign, text, flags=re.IGNORECASE)
    return text


def _lowered(raised: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", raised[0])


def digits_value(digits: str, decimal: str) -> tuple[Fraction, Fraction]:
    """Returns the value of digits with their marks, and what the last digit is worth.

    `decimal` holds the marks that are decimal in a number such as `1,500`.
    """
    grouped = _GROUPED.fullmatch(digits) and not (
        EITHER_WAY.fullmatch(digits) and digits[-4] in decimal
    )
    integer, _, decimals = digits.partition("none" if grouped else max(".,", key=digits.rfind))
    if _GROUPED.fullmatch(integer):
        integer = re.sub("[^0-9]", "", integer)
    if not (integer + decimals).isdigit():
        raise ValueError(digits)
    step = Fraction(1, 10 ** len(decimals))
    return int(integer + decimals) * step, step


def mixed_value(mixed: str) -> Fraction:
    """Returns the value of a mixed number such as `37 1/2`."""
    integer, _, part = mixed.rpartition(" ")
    if Fraction(part) >= 1:
        raise ValueError(mixed)
    return int(integer.replace(" ", "")) + Fraction(part)


def two_ways(digits: str) -> BadInput:
    """Returns the error for a number such as `1,500`, with a clear spelling of each reading."""
    mark = digits[-4]
    small = f"{digits}0" if digits[-1] != "0" else digits.rstrip("0").rstrip(mark)
    large = digits.replace(mark, "")
    return BadInput(Phrase("sheets.number.ambiguous", got=digits, large=large, small=small))


def _single(text: str, decimal: str | None, whole: bool) -> Fraction:
    found = _NUMBER.fullmatch(text.strip())
    if not found or (found["sign"] and found["inner_sign"]):
        raise ValueError(text)
    unit, digits = found["after"] or found["before"], found["digits"]
    sign = -1 if "-" in (found["sign"], found["inner_sign"]) else 1
    scale = Fraction(10) ** (int(found["exponent"] or 0) - 2 * (unit == "%"))
    if found["mixed"]:
        return sign * scale * mixed_value(found["mixed"])
    if scale != 1:
        decimal = ".,"
    elif decimal is None and EITHER_WAY.fullmatch(digits):
        grouping = "" if unit is None else "," if unit in "$£" else "."
        if digits[-4] != grouping and (not whole or digits.endswith("000")):
            raise two_ways(digits)
    return sign * scale * digits_value(digits, decimal or "")[0]
