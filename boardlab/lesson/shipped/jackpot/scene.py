"""Lesson 5: a growing pot, two lines that cross, and a series."""

import math
from collections.abc import Sequence

from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.shipped.jackpot.activity import Jackpot, mean_payout
from boardlab.lesson.shipped.ticket.activity import DESIGN, LOTTERY
from boardlab.lesson.shipped.ticket.scene import streak
from boardlab.lesson.tries import Try
from boardlab.plots import theme
from boardlab.ui.markup import Child, el

_POTS = range(0, 401, 5)
_CAPS = range(1, 16)
_COIN = 15


class JackpotScene(Scene[Jackpot]):
    def stage(self, tries: Sequence[Try]) -> Child:
        coins = el("div.bl-pot", (el("i") for _ in range(self.activity.pot(tries) // _COIN)))
        if not tries:
            return [self.waiting(1, face=DESIGN.face), coins]
        last = tries[-1]
        key = "won" if last.outcome else "nothing"
        if last.outcome >= DESIGN.jackpot_hits:
            key = "took" if last.choice == "jackpot" else "missed"
        return [streak(last, self.text(key, prize=self.money(last.detail))), coins]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        return [
            (self.text("pot"), self.money(self.activity.pot(tries))),
            (self.text("balance"), self.money(sum(made.cash for made in tries))),
        ]

    def mood(self, made: Try) -> str:
        return "good" if made.outcome else ""

    def prompt(self, tries: Sequence[Try]) -> str:
        return self.text("prompt", pot=self.money(self.activity.pot(tries)))

    def choice_label(self, choice: str) -> str:
        return self.text(f"choice.{choice}", price=self.money(DESIGN.price(choice == "jackpot")))

    def hindsight(self, tries: Sequence[Try]) -> str:
        crossing = self.activity.truth()
        pots = (self.activity.pot(tries[:visit]) for visit in range(len(tries)))
        good = sum(
            pot == crossing or (pot > crossing) == (made.choice == "jackpot")
            for pot, made in zip(pots, tries, strict=True)
        )
        return self.text("hindsight", good=good, visits=len(tries))

    def explorers(self) -> list[Explorer]:
        return [
            Explorer("lines", self._lines, Slider(_POTS, 100, self.money)),
            Explorer("series", self._series, Slider(range(2, 8), DESIGN.factor)),
        ]

    def _lines(self, pot: int) -> Drawn:
        pots = [0, pot, max(_POTS[-1], math.ceil(self.guess or 0))]
        gains = {
            "plain": [float(LOTTERY.gain())] * len(pots),
            "jackpot": [float(LOTTERY.gain(amount)) for amount in pots],
        }
        plot = self.plot("lines", guess_on="x")
        for ticket, colour in (("plain", theme.OBSERVED), ("jackpot", theme.THEORY)):
            plot.line(pots, gains[ticket], colour, self.text(f"lines.{ticket}"))
            plot.diamonds([pot], gains[ticket][1:2], colour)
        now = {ticket: self.money(line[1], 2) for ticket, line in gains.items()}
        return el("p", self.text("lines.says", **now)), plot

    def _series(self, factor: int) -> Drawn:
        plot = self.plot("series")
        plot.bars(_CAPS, (mean_payout(factor, cap) for cap in _CAPS), theme.THEORY)
        limit = mean_payout(factor, None)
        if limit == math.inf:
            return el("p", self.text("series.infinite")), plot
        plot.across("y", float(limit), theme.MUTED)
        return el("p", self.text("series.finite", mean=self.money(limit, 2))), plot


SCENE = JackpotScene
