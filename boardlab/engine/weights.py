"""One chance or weight as people write it: 0.25, "1/4", "0,25", "25%", or a formula of sympy."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Rational, Real
from typing import Any, TypeVar

from boardlab._base.errors import BadInput, brief_repr
from boardlab._base.numbers import parse_number
from boardlab._base.text import Phrase

K = TypeVar("K")

#: What float arithmetic may leave of a zero, as in 1 - 0.8 - 0.2.
RESIDUE = 1e-14
#: Chances in single precision sum to 1 only so nearly.
_FLOAT_NOISE = 1e-6
_SIMPLE_DENOMINATOR = 10**6


def is_formula(value: object) -> bool:
    """Whether it is an expression of sympy with a symbol in it."""
    return bool(getattr(value, "free_symbols", None))


def read_number(value: Any, decimal: str | None = None) -> Fraction | float | None:
    """A Fraction if the value is exact, a float if it may be rounded, None if it is no number."""
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Real) or (getattr(value, "is_real", False) and not is_formula(value)):
        return float(value) if math.isfinite(value) else None
    if not isinstance(value, str | Decimal):
        return None
    try:
        number = parse_number(str(value), "." if isinstance(value, Decimal) else decimal)
    except BadInput:
        return None
    may_be_rounded = "/" not in str(value) and number.denominator > 1
    return float(number) if may_be_rounded and 1e-300 < abs(number) < 1e300 else number


def read_chance(value: object) -> Fraction | float | None:
    """No chance is in the thousands, so "1,000" and "1.000" are both 1."""
    return read_number(value, None if isinstance(value, str) and "/" in value else ".,")


def read_weight(value: Any) -> Any:
    """A number that is not negative, or a formula. None if it is neither."""
    number = read_number(value)
    if number is None:
        return value if is_formula(value) else None
    return number if number >= 0 else 0 if type(number) is float and number > -RESIDUE else None


@lru_cache(maxsize=4096, typed=True)
def as_fraction(number: Fraction | float) -> Fraction:
    """The fraction that a float stands for: 1/10 for 0.1, and 1/3 for 0.3333333333333333."""
    if isinstance(number, Fraction | int):
        return Fraction(number)
    simple = Fraction(number).limit_denominator(_SIMPLE_DENOMINATOR)
    close = math.isclose(simple, number, rel_tol=4e-15)
    return simple if close else Fraction(repr(float(number)))


def as_formula(value: Any) -> Any:
    """A number or a formula in sympy's terms, with fractions for its floats."""
    import sympy

    if not is_formula(value):
        return sympy.Rational(as_fraction(read_number(value)))
    return value.xreplace({number: as_formula(number) for number in value.atoms(sympy.Float)})


def checked_weights(given: Mapping[K, Any]) -> dict[K, Any]:
    """The `exact_weights` of a chance step, from weights as a user wrote them."""
    row = {key: w if type(w) is int and w > 0 else read_weight(w) for key, w in given.items()}
    for key, weight in row.items():
        if weight is None:
            got = brief_repr(given[key])
            raise BadInput(Phrase("markov.rule.weight", of=brief_repr(key), got=got))
    row = without_residues(row)
    if not any(map(is_formula, row.values())):
        chances = [weight for weight in row.values() if weight]
        if chances and max(chances) < 1 and not _sums_to_one(chances):
            raise BadInput(Phrase("chance.sum", total=f"{float(sum(chances)):.6g}"))
    if not (weights := exact_weights(row)):
        raise BadInput(Phrase("markov.rule.no_outcome"))
    return weights


def are_chances(values: Sequence[Any], outcomes: Sequence[Any]) -> bool:
    """Whether `values` look like the chances of the outcomes beside them."""
    numbers: list[Any] = [read_number(value) for value in values]
    if None in numbers or min(numbers) < 0 or len(set(map(repr, outcomes))) < len(outcomes):
        return False
    are_named = all(isinstance(outcome, str) for outcome in outcomes)
    if 0 < max(numbers) < 1:
        return are_named or _sums_to_one(numbers)
    return are_named and min(numbers) > 0 and sum(numbers) == 100


def without_residues(row: dict[K, Any]) -> dict[K, Any]:
    """1 - 0.7 - 0.3 means 0, though floats make it 5.6e-17. A rare chance such as 1e-17 stays."""
    rest = {
        key: weight
        for key, weight in row.items()
        if not (type(weight) is float and weight < 10 * RESIDUE and (weight * 2**58).is_integer())
    }
    others = [weight for weight in rest.values() if weight]
    if len(rest) == len(row) or len(others) < 2 or any(map(is_formula, others)):
        return row
    return rest if sum(map(as_fraction, others)) in (1, 100) else row


def _sums_to_one(chances: Sequence[Fraction | float]) -> bool:
    """Each decimal may be off by half a unit in the last place of the longest, or in the second."""
    decimals = [Decimal(repr(chance)) for chance in chances if isinstance(chance, float)]
    places = max([2, *(-int(decimal.as_tuple().exponent) for decimal in decimals)])
    rounding = len(decimals) * 10.0**-places / 2 - 1e-12
    return abs(math.fsum(chances) - 1) < max(rounding, _FLOAT_NOISE)


def exact_weights(row: Mapping[K, Any]) -> dict[K, Any]:
    """Whole numbers in the same proportions, or formulas that sum to 1. Zeros are left out."""
    if all(type(weight) is int for weight in row.values()):
        return {key: weight for key, weight in row.items() if weight}
    if any(map(is_formula, row.values())):
        formulas = zip(row, _shares(tuple(row.values())), strict=True)
        return {key: formula for key, formula in formulas if formula != 0}
    shares = {key: as_fraction(read_number(weight)) for key, weight in row.items() if weight}
    scale = math.lcm(*(share.denominator for share in shares.values()))
    return {key: share.numerator * (scale // share.denominator) for key, share in shares.items()}


@lru_cache(maxsize=256)
def _shares(weights: tuple[Any, ...]) -> list[Any]:
    formulas = [as_formula(weight) for weight in weights]
    total = sum(formulas[1:], formulas[0]).cancel()
    return [formula if total == 1 else (formula / total).cancel() for formula in formulas]
