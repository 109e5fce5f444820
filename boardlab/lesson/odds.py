"""School probability: repeated tries, sums of dice, and ranges."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

import numpy as np
import numpy.typing as npt

from boardlab._base.errors import BadInput, whole_number
from boardlab._base.text import Phrase

N = TypeVar("N", Fraction, float)

MAX_REPEATS = 10_000
MAX_DICE = 100
#: Beyond so many tries, an exact binomial chance has too many digits to be of use.
_EXACT_TRIES, _EXACT_TAIL = 300, 50


def exactly(hits: int, tries: int, chance: Fraction | float) -> Fraction | float:
    """Return the binomial chance of so many hits in so many tries."""
    whole_number(tries, Phrase("lesson_file.repeats"), 0, MAX_REPEATS)
    if not 0 <= chance <= 1:
        raise BadInput(Phrase("lesson_file.not_a_chance", got=f"{float(chance):.4g}"))
    if not 0 <= hits <= tries:
        return Fraction(0)
    is_short = not isinstance(chance, float) and chance.denominator < 10**9
    if chance in (0, 1) or (is_short and tries <= _EXACT_TRIES):
        return math.comb(tries, hits) * chance**hits * (1 - chance) ** (tries - hits)
    ways = math.lgamma(tries + 1) - math.lgamma(hits + 1) - math.lgamma(tries - hits + 1)
    return math.exp(ways + hits * math.log(chance) + (tries - hits) * math.log1p(-chance))


def binomial(tries: int, chance: float) -> dict[int, float]:
    return {hits: float(exactly(hits, tries, chance)) for hits in range(tries + 1)}


def at_least(hits: int, tries: int, chance: Fraction | float) -> Fraction | float:
    exactly(0, tries, chance)
    if tries <= _EXACT_TAIL:
        return sum(exactly(count, tries, chance) for count in range(max(hits, 0), tries + 1))
    return math.fsum(
        share for count, share in likely(tries, float(chance)).items() if count >= hits
    )


def at_least_once(chance: N, tries: int) -> N:
    return 1 - (1 - chance) ** tries


def sum_of_dice(total: int, count: int = 2) -> Fraction:
    """Return the chance that so many ordinary dice add up to `total`."""
    whole_number(count, Phrase("engine.input.dice"), 1, MAX_DICE)
    # By inclusion and exclusion, over the dice that would have to show more than six.
    over = range((total - count) // 6 + 1 if total <= 6 * count else 0)
    ways = ((-1) ** n * math.comb(count, n) * math.comb(total - 6 * n - 1, count - 1) for n in over)
    return Fraction(sum(ways), 6**count)


def dice_at_least(total: int, count: int = 2) -> Fraction:
    """Return the chance that so many ordinary dice add up to `total` or more."""
    whole_number(count, Phrase("engine.input.dice"), 1, MAX_DICE)
    # Counted from the top: by symmetry, as many sums are at most `mirrored`.
    mirrored = min(7 * count - total, 6 * count)
    over = range((mirrored - count) // 6 + 1)
    ways = ((-1) ** n * math.comb(count, n) * math.comb(mirrored - 6 * n, count) for n in over)
    return Fraction(sum(ways), 6**count)


def sum_of_many(chances: npt.ArrayLike, count: int, size: int) -> npt.NDArray[np.floating]:
    """Return the chance of each sum of so many independent draws, from 0 to below `size`.

    `chances` are those of 0, 1, 2 and so on. Larger sums must be too rare to matter.
    """
    length = 2 ** size.bit_length()
    return np.fft.irfft(np.fft.rfft(chances, length) ** count, length)[:size].clip(0)


def normal_below(z: Fraction | float) -> float:
    """Return the area under the standard normal curve to the left of `z`."""
    return math.erfc(-z / math.sqrt(2)) / 2


def margin(hits: int, tries: int) -> float:
    """Return two standard errors of a relative frequency, which give about a 95% interval."""
    return 2 * math.sqrt(hits * (tries - hits) / tries**3)


def usual_range(odds: Mapping[int, float], tail: float = 0.05) -> tuple[int, int]:
    """Return the least and the greatest value once at most `tail` is cut from each end."""

    def first_past_tail(values: list[int]) -> int:
        passed = 0.0
        for value in values:
            passed += odds[value]
            if passed > tail:
                break
        return value

    return first_past_tail(sorted(odds)), first_past_tail(sorted(odds, reverse=True))


def usual_counts(tries: int, chance: Fraction | float) -> tuple[int, int]:
    """Return the range that holds the number of hits at least nine times in ten."""
    exactly(0, tries, float(chance))
    return usual_range(likely(tries, float(chance)))


@lru_cache(maxsize=256)
def likely(tries: int, chance: float) -> dict[int, float]:
    """Return the binomial chances, without the far counts whose chance is below 10⁻²⁰."""
    mean, reach = tries * chance, 10 * math.sqrt(tries * chance * (1 - chance)) + 30
    near = range(max(0, int(mean - reach)), min(tries, int(mean + reach)) + 1)
    return {hits: float(exactly(hits, tries, chance)) for hits in near}
