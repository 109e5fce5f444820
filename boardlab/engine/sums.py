"""Sums of independent numbers. A number is given as the weight of each value that it can take."""

import math
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeAlias

from boardlab._base.errors import BadInput
from boardlab._base.progress import Meter
from boardlab._base.text import Phrase

Weights: TypeAlias = Mapping[Any, Any]

#: Past so many pairs of values, whole numbers are added as a product of polynomials.
_FEW_PAIRS = 100_000
MAX_PAIRS = 5_000_000
#: The most values that a sum may span, and the most bits that all their weights may take.
MAX_SPAN, MAX_BITS = 1_000_000, 10**9


def added(first: Weights, second: Weights) -> dict[Any, Any]:
    """The weights of the sum of two numbers."""
    pairs = len(first) * len(second)
    if pairs > _FEW_PAIRS and (product := _as_polynomials(first, second)) is not None:
        return product
    if pairs > MAX_PAIRS:
        raise _too_large()
    weights: dict[Any, Any] = {}
    for one, weight in first.items():
        for other, share in second.items():
            weights[one + other] = weights.get(one + other, 0) + weight * share
    return weights


def repeated(term: Weights, counts: Weights) -> Weights:
    """The weights of the sum of a random number of terms. `counts` weighs that number."""
    total, most = sum(term.values()), max(counts)
    # A sum of n terms has more than n values, whose weights have n times the digits.
    if len(term) > 1 and most * most * (len(term) - 1) * _bits(total) > MAX_BITS:
        raise _too_large()

    @cache
    def power(count: int) -> Weights:
        return term if count == 1 else added(power(count // 2), power(count - count // 2))

    def between(low: int, high: int) -> Weights:
        """The part for counts from `low` to `high`, each less `low`. Halving keeps it quick."""
        if low == high:
            meter(low in counts)
            return {0: counts[low]} if low in counts else {}
        if not any(low <= count <= high for count in counts):
            return {}
        middle = (low + high + 1) // 2
        fewer, more = between(low, middle - 1), between(middle, high)
        weights = added(power(middle - low), more) if more else {}
        scale = total ** (high - middle + 1)
        for value, weight in fewer.items():
            weights[value] = weights.get(value, 0) + weight * scale
        return weights

    with Meter("Adding", len(counts)) as meter:
        return between(0, most)


def _as_polynomials(first: Weights, second: Weights) -> dict[int, int] | None:
    """The same as `added`; None unless all are whole numbers that lie close together."""
    parts = first, second
    if any(type(number) is not int for part in parts for pair in part.items() for number in pair):
        return None
    lows = min(first), min(second)
    step = math.gcd(*(value - low for part, low in zip(parts, lows, strict=True) for value in part))
    span = (max(first) + max(second) - sum(lows)) // step
    if span > MAX_SPAN or span * sum(_bits(max(part.values())) for part in parts) > MAX_BITS:
        return None
    from flint import fmpz_poly

    one, other = (
        fmpz_poly([part.get(value, 0) for value in range(low, max(part) + 1, step)])
        for part, low in zip(parts, lows, strict=True)
    )
    product = enumerate((one * other).coeffs())
    return {sum(lows) + place * step: int(weight) for place, weight in product if weight}


def _bits(weight: Any) -> int:
    return weight.bit_length() if isinstance(weight, int) else 1


def _too_large() -> BadInput:
    return BadInput(Phrase("chance.large_sum"))
