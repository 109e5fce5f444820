"""School probability, exactly: repeated tries, means and ranges."""

import itertools
import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TypeVar

from boardlab.engine.chance import dice
from boardlab.engine.tables.exact import distribution

N = TypeVar("N", Fraction, float)


def binomial(tries: int, chance: N) -> dict[int, N]:
    return {
        hits: math.comb(tries, hits) * chance**hits * (1 - chance) ** (tries - hits)
        for hits in range(tries + 1)
    }


def at_least(hits: int, tries: int, chance: N) -> N:
    return sum((p for count, p in binomial(tries, chance).items() if count >= hits), chance * 0)


def at_least_once(chance: N, tries: int) -> N:
    return 1 - (1 - chance) ** tries


def sum_of_dice(total: int, count: int = 2) -> Fraction:
    return distribution(lambda roll: roll(dice(*[6] * count, by_total=True)).total)[total]


def least(is_enough: Callable[[int], bool]) -> int:
    return next(count for count in itertools.count(1) if is_enough(count))


def mean(odds: Mapping[int, Fraction]) -> Fraction:
    return sum((value * chance for value, chance in odds.items()), Fraction(0))


def usual_range(odds: Mapping[int, float], tail: float = 0.05) -> tuple[int, int]:
    """The least and the greatest value once at most `tail` is cut from each end."""

    def first_past_tail(values: list[int]) -> int:
        passed = 0.0
        for value in values:
            passed += odds[value]
            if passed > tail:
                break
        return value

    return first_past_tail(sorted(odds)), first_past_tail(sorted(odds, reverse=True))


def usual_counts(tries: int, chance: Fraction | float) -> tuple[int, int]:
    return usual_range(binomial(tries, float(chance)))


def usual_shares(tries: int, chance: Fraction | float) -> tuple[float, float]:
    low, high = usual_counts(tries, chance)
    return low / tries, high / tries
