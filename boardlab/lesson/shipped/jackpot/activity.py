"""Lesson 5: the pot at which the dearer ticket becomes the better one."""

import dataclasses
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from typing import Any

from boardlab.firstflat.odds import LotteryOdds
from boardlab.firstflat.referee.fortune import obey
from boardlab.firstflat.referee.sandbox import Sandbox, one_ticket
from boardlab.lesson import odds
from boardlab.lesson.activity import PAIRS, Shares
from boardlab.lesson.shipped.luck.activity import BOARD, RULES
from boardlab.lesson.shipped.ticket.activity import DESIGN, LOTTERY, Streaks
from boardlab.lesson.tries import Roll, Try

#: Before each visit the pot grows as it does when another player's luck roll adds to it.
GROWS = next(line for line in BOARD.luck if line.effect == "jackpot_add")
_BIG_POT = 400
_LOWER_FACTOR = 4


@cache
def mean_payout(factor: int, cap: int | None) -> Fraction | float:
    """Of a lottery whose first prize is `factor`, and each further one that many times more."""
    return LotteryOdds(dataclasses.replace(DESIGN, prizes=(factor,), factor=factor, cap=cap)).mean()


class Jackpot(Streaks):
    decimals = 0
    most = 10_000

    def quantity(self, shares: Shares) -> Fraction | float | None:
        return self._crossing(sum(shares[DESIGN.jackpot_hits :]))

    def choices(self, past: Sequence[Try]) -> tuple[str, ...]:
        return ("plain", "jackpot")

    def pot(self, past: Sequence[Try]) -> int:
        """Before the next visit's stake."""
        alone = Sandbox(BOARD, RULES, jackpot=past[-1].state if past else 0)
        return alone.after(partial(obey, line=GROWS)).jackpot

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        """The state is what is left in the pot."""
        alone, buy = one_ticket(BOARD, DESIGN, self.pot(past), choice == "jackpot")
        draw = alone.once(buy, roll)
        return Try(draw.hits, draw.payout - alone.cash, draw.pot_left, detail=draw.payout)

    def _crossing(self, chance: Fraction | float) -> Fraction | float | None:
        if not chance:
            return None
        return max(0, (DESIGN.jackpot_stake - DESIGN.stake) / chance - DESIGN.jackpot_stake)

    def _figures(self) -> dict[str, Any]:
        chance, hit, visits = LOTTERY.jackpot_chance(), 1 - self.chances[0], PAIRS * self.tries
        low, high = odds.usual_counts(visits, chance)
        beats_nothing, dear = LOTTERY.break_even().against_not_playing, DESIGN.jackpot_stake
        ratio, first = hit * _LOWER_FACTOR, self.chances[1] * _LOWER_FACTOR
        # Each further hit adds the same amount to this mean, so two caps give the whole line.
        even = [mean_payout(DESIGN.sides, cap) for cap in (1, 2)]
        return self._rule() | {
            "dear_price": dear,
            "extra_price": dear - DESIGN.stake,
            "pot_hits": DESIGN.jackpot_hits,
            "growth": GROWS.amount,
            "sides": DESIGN.sides,
            "factor": DESIGN.factor,
            "hit": hit,
            "ratio": hit * DESIGN.factor,
            "lower_ratio": ratio,
            "first_by_ratio": first / ratio,
            "pot_chance": chance,
            "three_or_more": sum(self.theory()[3:]),
            "exactly_three": self.chances[3],
            "three_added": 3 * hit,
            "prize_mean": LOTTERY.mean(),
            "beats_nothing": beats_nothing,
            "beats_nothing_with_stake": beats_nothing + dear,
            "beats_nothing_without_prizes": dear / chance - dear,
            "first_part": first,
            "endless_mean": mean_payout(_LOWER_FACTOR, None),
            "series_from_one": 1 / (1 - ratio),
            "big_pot": _BIG_POT,
            "limit_for_hundred": odds.least(
                lambda cap: even[0] + (cap - 1) * (even[1] - even[0]) > 100
            ),
            "streaks_low": low,
            "streaks_high": high,
            "estimate_low": self._crossing(Fraction(high, visits)),
            "estimate_high": self._crossing(Fraction(low, visits)),
            "pair_none": (1 - chance) ** self.tries,
        }


ACTIVITY = Jackpot
