"""Lesson 2: how far fair dice stray in twenty throws."""

import random
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from boardlab import monopoly
from boardlab.engine.chance import Chance, dice, die
from boardlab.engine.tables.exact import distribution
from boardlab.lesson import odds
from boardlab.lesson.activity import PAIRS, Activity, Counts, Shares
from boardlab.lesson.tries import Roll, Try

DICE = dice(*monopoly.Rules().dice)
#: So many doubles in a seat's tries look like cheating.
SUSPICIOUS = 6
LOADED_DIE = Chance({1: 3, 2: 3, 3: 3, 4: 3, 5: 3, 6: 5})
_DORA = (7, 25)


class Loaded(Activity):
    tries = 20
    unit = "number"
    most = tries
    converges = False
    names = ("double", "other")

    @cached_property
    def double(self) -> Fraction:
        return distribution(lambda roll: self.attempt(roll, (), "").outcome)[0]

    def theory(self) -> tuple[Fraction, ...]:
        return (self.double, 1 - self.double)

    def quantity(self, shares: Shares) -> Fraction | float:
        return shares[0] * self.tries

    def truth(self) -> float:
        return self._mean_record(PAIRS)

    def class_truth(self, seats: Sequence[Counts]) -> float:
        return self._mean_record(len(self._contenders(seats)))

    def class_estimate(self, seats: Sequence[Counts]) -> float | None:
        estimates = [self.estimate(counts) for counts in self._contenders(seats)]
        return max((value for value in estimates if value is not None), default=None)

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        return Try(0 if roll(DICE).double else 1)

    def record(self, pairs: int) -> dict[int, float]:
        """The chance of each number of doubles being the most that any of these pairs throws."""
        chances, at_most = {}, 0.0
        for count, chance in odds.binomial(self.tries, float(self.double)).items():
            chances[count] = (at_most + chance) ** pairs - at_most**pairs
            at_most += chance
        return chances

    def mystery(self, seed: int, rolls: int) -> tuple[bool, list[int]]:
        """Whether a seat's mystery die is loaded, and its first rolls."""
        uniform = random.Random(f"{seed} mystery").random
        loaded = uniform() < 0.5
        thrown = LOADED_DIE if loaded else die(6)
        return loaded, [thrown.sample(uniform()) for _ in range(rolls)]

    def _contenders(self, seats: Sequence[Counts]) -> Sequence[Counts]:
        # A seat that stopped early, or went on, has no count out of `tries` to set a record with.
        return [counts for counts in seats if sum(counts) == self.tries] or seats

    def _mean_record(self, pairs: int) -> float:
        return sum(count * chance for count, chance in self.record(pairs).items())

    def _figures(self) -> dict[str, Any]:
        double, throws, record = self.double, PAIRS * self.tries, self.record(PAIRS)
        one_pair = odds.at_least(SUSPICIOUS, self.tries, double)
        doubles, of = _DORA
        low, high = odds.usual_range(record)
        return self.ranges(double) | {
            "double": double,
            "no_double": 1 - double,
            "suspicious": SUSPICIOUS,
            "suspicious_share": Fraction(SUSPICIOUS, self.tries),
            "class_suspicious_count": SUSPICIOUS * PAIRS,
            "class_suspicious": odds.at_least_once(one_pair, PAIRS),
            "no_suspect": (1 - one_pair) ** PAIRS,
            "record_low": low,
            "record_high": high,
            "loaded_six": distribution(lambda roll: roll(LOADED_DIE))[6],
            "dora_doubles": doubles,
            "dora_throws": of,
            "dora_share": Fraction(doubles, of),
            "dora_odds": Fraction(doubles, of - doubles),
            "class_mean": double * throws,
            "class_double_sixes": Fraction(throws, len(DICE.throws)),
            "none_in_ten": (1 - double) ** 10,
            "some_in_ten": odds.at_least_once(double, 10),
            "thirty_in_hundred": odds.at_least(30, 100, double),
        }


ACTIVITY = Loaded
