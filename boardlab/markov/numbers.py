"""Read one number as people write it: 0.25, "1/4", "0,25" or "25%"."""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

from boardlab._base.errors import BadInput
from boardlab._base.numbers import parse_number

_SIMPLE_DENOMINATOR = 10**6


def read_number(value: object, decimal: str | None = None) -> Fraction | float | None:
    """A Fraction if the value is exact, a float if it may be rounded, None if it is no number."""
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Real):
        return float(value) if math.isfinite(value) else None
    if not isinstance(value, str | Decimal):
        return None
    try:
        number = parse_number(str(value), "." if isinstance(value, Decimal) else decimal)
    except BadInput:
        return None
    may_be_rounded = "/" not in str(value) and number.denominator > 1 and abs(number) < 1e300
    return float(number) if may_be_rounded else number


def read_chance(value: object) -> Fraction | float | None:
    """No chance is in the thousands, so "1,000" and "1.000" are both 1."""
    if not isinstance(value, str):
        return read_number(value)
    return read_number(value, None if "/" in value else "," if "," in value else ".")


def as_fraction(number: Fraction | float) -> Fraction:
    """The fraction that a float stands for: 1/10 for 0.1, and 1/3 for 0.3333333333333333."""
    if isinstance(number, Fraction):
        return number
    simple = Fraction(number).limit_denominator(_SIMPLE_DENOMINATOR)
    close = math.isclose(simple, number, rel_tol=4e-15)
    return simple if close else Fraction(repr(float(number)))


def whole_weights(row: dict[int, Fraction]) -> dict[int, int]:
    """Whole numbers in the same proportions, without the zeros."""
    scale = math.lcm(*(share.denominator for share in row.values()))
    return {
        key: share.numerator * (scale // share.denominator) for key, share in row.items() if share
    }
