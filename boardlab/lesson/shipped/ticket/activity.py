"""Lesson 4: the expected value of a lottery ticket, and its spread."""

import dataclasses
import math
import operator
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from boardlab._base.text import Language
from boardlab.firstflat.odds import LotteryOdds
from boardlab.lesson import odds
from boardlab.lesson.activity import PAIRS, Activity, Shares
from boardlab.lesson.prose import in_both, markdown_table
from boardlab.lesson.tries import Roll, Try

LOTTERY = LotteryOdds()
DESIGN = LOTTERY.design
_STALL_PRIZE = 120
_REAL_TICKETS = math.comb(90, 5)
#: Totals of a class are followed up to so many least prizes; more has no chance worth a digit.
_TOTALS = 2**13


class Streaks(Activity):
    """What both lottery lessons count: the hits of a ticket."""

    tries = 20
    unit = "money"

    @cached_property
    def chances(self) -> dict[int, Fraction]:
        return dict(zip(map(int, (hits := LOTTERY.hits()).index), hits, strict=True))

    @property
    def outcomes(self) -> tuple[int, ...]:
        return tuple(self.chances)

    def theory(self) -> tuple[Fraction, ...]:
        return tuple(self.chances.values())

    def _rule(self) -> dict[str, Any]:
        def prizes(say: Language) -> str:
            # In two halves side by side, which fit a phone and a worksheet.
            cells = [[str(hits), say.money(DESIGN.prize(hits))] for hits in self.outcomes]
            head = [self.text(say.code, key) for key in ("axis", "prize")]
            half = len(cells) // 2
            return markdown_table(head * 2, map(operator.add, cells[:half], cells[half:]))

        return {"price": DESIGN.stake, "hit_face": DESIGN.face, "prize_table": in_both(prizes)}


class Ticket(Streaks):
    decimals = 2
    most = max(LOTTERY.payouts().index.tolist())

    def quantity(self, shares: Shares) -> Fraction | float:
        return sum(share * DESIGN.prize(hits) for hits, share in enumerate(shares))

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        draw = LOTTERY.play(roll)
        return Try(draw.hits, cash=draw.payout - DESIGN.stake, detail=draw.payout)

    def _class_totals(self) -> dict[int, float]:
        unit = DESIGN.prize(1)
        one = np.zeros(_TOTALS)
        for hits, chance in self.chances.items():
            one[DESIGN.prize(hits) // unit] = chance
        many = np.fft.irfft(np.fft.rfft(one) ** (PAIRS * self.tries))
        return {unit * total: float(chance) for total, chance in enumerate(many)}

    def _values(self, say: Language) -> str:
        rows = [
            [
                str(hits),
                say.money(prize := DESIGN.prize(hits)),
                str(p),
                say.money(p * prize, "Ft", 3),
            ]
            for hits, p in self.chances.items()
        ]
        total = [self.text(say.code, "total"), "", "1", f"**{say.money(self.truth(), 'Ft', 3)}**"]
        head = [self.text(say.code, f"{key}") for key in ("axis", "prize", "chance", "product")]
        return markdown_table(head, [*rows, total])

    def _figures(self) -> dict[str, Any]:
        tickets, totals, mean = PAIRS * self.tries, self._class_totals(), LOTTERY.mean()
        lose = LOTTERY.balance(self.tries).behind
        losers, (low, high) = odds.usual_counts(PAIRS, lose), odds.usual_range(totals)
        cut = dataclasses.replace(DESIGN, prizes=(3,), factor=3)
        return self._rule() | {
            "value_table": in_both(self._values),
            "lose": lose,
            "spread": math.sqrt(LOTTERY.variance()),
            "real_tickets": _REAL_TICKETS,
            "real_years": Fraction(_REAL_TICKETS, 52),
            "stall_prize": _STALL_PRIZE,
            "stall_mean": Fraction(_STALL_PRIZE, 6),
            "stall_midpoint": Fraction(_STALL_PRIZE, 2),
            "nothing": 0,
            "hundred_profit": 100 * LOTTERY.gain(),
            "hundred_payout": 100 * mean,
            "cut_mean": LotteryOdds(cut).mean(),
            "losers_low": losers[0],
            "losers_high": losers[1],
            "class_low": low / tickets,
            "class_high": high / tickets,
            "class_below": sum(p for total, p in totals.items() if total < tickets * float(mean)),
        }


ACTIVITY = Ticket
