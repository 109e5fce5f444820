"""A pot that grows, and the size at which the dearer ticket becomes the better one."""

import dataclasses
import math
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from boardlab.firstflat.odds import LotteryOdds
from boardlab.firstflat.referee.fortune import obey
from boardlab.firstflat.referee.sandbox import Sandbox, one_ticket
from boardlab.lesson.dilemma import AtTheLottery
from boardlab.lesson.experiments.base import Counts, Number, Shares
from boardlab.lesson.experiments.first_flat import Ticket, TicketScene
from boardlab.lesson.scene import Drawn, Explorer, Score, Slider
from boardlab.lesson.tries import Roll, Try
from boardlab.plots import theme
from boardlab.ui.markup import Child, el

LOTTERY = LotteryOdds()
DESIGN = LOTTERY.design
POTS = range(0, 401, 5)
CAPS = range(1, 16)
COIN = 15


@cache
def mean_payout(factor: int, cap: int | None = None) -> Number:
    """Return it for a lottery whose first prize is `factor`, and each next that many times more."""
    return LotteryOdds(dataclasses.replace(DESIGN, prizes=(factor,), factor=factor, cap=cap)).mean()


class Jackpot(Ticket):
    OPTIONS = ()

    def choices(self, past: Sequence[Try]) -> tuple[str, ...]:
        return ("plain", "jackpot")

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        """The state is what is left in the pot."""
        alone, buy = one_ticket(self.board, DESIGN, self.pot(past), choice == "jackpot")
        draw = alone.once(buy, roll)
        return Try(draw.hits, draw.payout - alone.cash, draw.pot_left, detail=draw.payout)

    def pot(self, past: Sequence[Try]) -> int:
        """Return the pot before the next stake. It has grown as by another player's luck roll."""
        grows = next(line for line in self.board.luck if line.effect == "jackpot_add")
        alone = Sandbox(self.board, self.board.rules, jackpot=past[-1].state if past else 0)
        return alone.after(partial(obey, line=grows)).jackpot

    def quantity(self, shares: Shares) -> Number | None:
        return crossing(sum(shares[DESIGN.jackpot_hits :]))

    def figures(self) -> dict[str, Any]:
        return super().figures() | {
            "dear_price": DESIGN.jackpot_stake,
            "pot_hits": DESIGN.jackpot_hits,
            "growth": self.pot(()),
            "sides": DESIGN.sides,
            "factor": DESIGN.factor,
            "crossing": crossing,
            "mean_payout": mean_payout,
        }


def crossing(chance: Number) -> Number | None:
    """Return the pot at which the two tickets are equal, if it is taken with this chance."""
    if not chance:
        return None
    return max(0, (DESIGN.jackpot_stake - DESIGN.stake) / chance - DESIGN.jackpot_stake)


class GrowingPot(TicketScene):
    experiment: Jackpot

    def stage(self, tries: Sequence[Try]) -> Child:
        coins = el("div.bl-pot", (el("i") for _ in range(self.experiment.pot(tries) // COIN)))
        if not tries:
            return [self.waiting(1, face=DESIGN.face), coins]
        last = tries[-1]
        key = "won" if last.outcome else "nothing"
        if last.outcome >= DESIGN.jackpot_hits:
            key = "took" if last.choice == "jackpot" else "missed"
        return [self.streak(last, key), coins]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        return [
            (self.text("pot"), self.money(self.experiment.pot(tries))),
            (self.text("balance"), self.money(sum(made.cash for made in tries))),
        ]

    def pair_by_pair(self, seats: Sequence[Counts]) -> Child:
        return None

    def prompt(self, tries: Sequence[Try]) -> str:
        return self.text("prompt", pot=self.money(self.experiment.pot(tries)))

    def choice_label(self, choice: str) -> str:
        return self.text(f"choice.{choice}", price=self.money(DESIGN.price(choice == "jackpot")))

    def hindsight(self, tries: Sequence[Try]) -> str:
        crossing = self.lesson.truth()
        pots = (self.experiment.pot(tries[:visit]) for visit in range(len(tries)))
        good = sum(
            pot == crossing or (pot > crossing) == (made.choice == "jackpot")
            for pot, made in zip(pots, tries, strict=True)
        )
        return self.text("hindsight", good=good, visits=len(tries))

    def explorers(self) -> list[Explorer]:
        return [
            Explorer("lines", self._lines, Slider(POTS, 100, self.money)),
            Explorer("series", self._series, Slider(range(2, 8), DESIGN.factor)),
        ]

    def _lines(self, pot: int) -> Drawn:
        pots = [0, pot, max(POTS[-1], math.ceil(self.guess or 0))]
        gains = {
            "plain": [float(LOTTERY.gain())] * len(pots),
            "jackpot": [float(LOTTERY.gain(amount)) for amount in pots],
        }
        plot = self.plot("lines", guess_on="x")
        for ticket, colour in (("plain", theme.OBSERVED), ("jackpot", theme.THEORY)):
            plot.line(pots, gains[ticket], colour, self.text(f"lines.{ticket}"))
            plot.dots([pot], gains[ticket][1:2], colour, symbol="diamond")
        now = {ticket: self.money(line[1], 2) for ticket, line in gains.items()}
        return el("p", self.text("lines.says", **now)), plot

    def _series(self, factor: int) -> Drawn:
        plot = self.plot("series")
        plot.bars(CAPS, (mean_payout(factor, cap) for cap in CAPS), theme.THEORY)
        limit = mean_payout(factor, None)
        if limit == math.inf:
            return el("p", self.text("series.infinite")), plot
        plot.across("y", float(limit), theme.MUTED, width=3)
        return el("p", self.text("series.finite", mean=self.money(limit, 2))), plot


class TemptingPot(AtTheLottery):
    """The dearer ticket gains at this pot, but less than the plain one."""

    POT = 100
