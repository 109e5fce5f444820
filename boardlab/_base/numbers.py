"""Numbers as people type them, in English and in Hungarian."""

import re
import unicodedata
from fractions import Fraction

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase

MAX_NUMBER_LENGTH = 400

_DRESSED = re.compile(
    r"(?P<sign>[-+]?) ?(?P<before>[$£€]|huf|ft)? ?(?P<inner_sign>-?)"
    r"(?P<digits>[0-9.,](?:[0-9.,' ]*[0-9.,])?)(?:e(?P<exponent>[-+]?[0-9]{1,3}))?"
    r" ?(?P<after>%|ft\.?|forint|huf|[$£€]|db)?"
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([., '])[0-9]{3}(?:\1[0-9]{3})*")
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_MONTH = r"(?:jan|feb|m[aá]r|[aá]pr|m[aá][yj]|j[uú][nl]|aug|s[z]?ep|o[ck]t|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"[0-9]{{1,2}}[-. ]+{_MONTH}.*|{_MONTH}[-. ]+[0-9]{{1,2}}.*"
    r"|[0-9]{4}[-./] ?[0-9]{1,2}[-./] ?[0-9]{1,2}.*|[0-9]{1,2}/[0-9]{1,2}/[0-9]{2,4}"
)
_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "⁄": "/", "’": "'"})
_OTHER = {".": ",", ",": "."}


def parse_number(text: str, decimal: str | None = None, *, whole: bool = False) -> Fraction:
    """`1/6`, `0,167`, `16.7%`, `1 500` or `1.500 Ft`, exactly.

    Only a lone mark before three digits, as in `1,500`, can be read two ways. `decimal` says which
    mark is the decimal one then, and `whole` that a count is expected; otherwise it is refused.
    """
    plain = _plain(text)
    top, slash, bottom = plain.partition("/")
    try:
        if slash:
            return _single(top.strip(), decimal, True) / _single(bottom.strip(), decimal, True)
        return _single(plain, decimal, whole)
    except BadInput:
        raise
    except (ValueError, ZeroDivisionError):
        kind = "date" if _DATE.fullmatch(plain) else "not_a_number" if text.strip() else "empty"
        raise BadInput(Phrase(f"sheets.number.{kind}", got=brief(text))) from None


def decimal_mark(text: str) -> str | None:
    """The decimal mark that a number shows beyond doubt."""
    if "," not in text and "." not in text:
        return None
    found = _DRESSED.fullmatch(_plain(text))
    if not found or _GROUPED.fullmatch(found["digits"]):
        return None
    mark = re.fullmatch(r"[^.]*(\.)[0-9]+|[^,]*(,)[0-9]+", found["digits"])
    return (mark[1] or mark[2]) if mark else None


def brief(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"


def _plain(text: str) -> str:
    # NFKC would turn 1½ into 11/2, and 10² into 102.
    if len(text) > MAX_NUMBER_LENGTH or (
        not text.isascii()
        and len(text.strip()) > 1
        and any(unicodedata.category(letter) == "No" for letter in text)
    ):
        return "?"
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN_SIGNS).lower().split())


def _single(text: str, decimal: str | None, whole: bool) -> Fraction:
    found = _DRESSED.fullmatch(text)
    if not found or (found["sign"] and found["inner_sign"]):
        raise ValueError(text)
    digits, unit = found["digits"], found["after"] or found["before"]
    if _EITHER_WAY.fullmatch(digits):
        mark = digits[-4]
        if unit == "%" or found["exponent"]:
            decimal = mark
        elif decimal is None:
            forint_dot = mark == "." and unit not in (None, "$", "£")
            dollar_comma = mark == "," and unit in ("$", "£")
            if not (forint_dot or dollar_comma or (whole and not digits.endswith("000"))):
                thousands = digits.replace(mark, "")
                small = f"{digits}0" if digits[-1] != "0" else digits.rstrip("0").rstrip(mark)
                raise BadInput(
                    Phrase("sheets.number.ambiguous", got=digits, large=thousands, small=small)
                )
            decimal = _OTHER[mark]
    elif _GROUPED.fullmatch(digits):
        decimal = None
    else:
        decimal = max(".,", key=digits.rfind)
    integer, _, decimals = digits.partition(decimal or "none")
    if _GROUPED.fullmatch(integer):
        integer = re.sub("[^0-9]", "", integer)
    if not (integer + decimals).isdigit():
        raise ValueError(text)
    power = int(found["exponent"] or 0) - len(decimals) - 2 * (unit == "%")
    sign = -1 if "-" in (found["sign"], found["inner_sign"]) else 1
    return sign * int(integer + decimals) * Fraction(10) ** power
