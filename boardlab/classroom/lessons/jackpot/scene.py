"""Lesson 5: a growing pot, two lines that cross, and a series."""

import math
from collections.abc import Sequence

from boardlab.classroom.lessons.jackpot.activity import Jackpot, mean_payout
from boardlab.classroom.lessons.scene import Explorer, Knob, Scene, Score, View
from boardlab.classroom.lessons.ticket.activity import DESIGN, LOTTERY
from boardlab.classroom.lessons.ticket.scene import streak
from boardlab.classroom.lessons.tries import Try
from boardlab.classroom.markup import Content, tag
from boardlab.classroom.student.session import Desk
from boardlab.plots import theme

_POTS = range(0, 401, 5)
_CAPS = range(1, 16)
_COIN = 15


class JackpotScene(Scene[Jackpot]):
    def stage(self, tries: Sequence[Try]) -> Content:
        coins = tag("div.bl-pot", (tag("i") for _ in range(self.activity.pot(tries) // _COIN)))
        if not tries:
            return [self.waiting(1, self.say("activity.ticket.ready", face=DESIGN.face)), coins]
        last = tries[-1]
        key = "ticket.won" if last.outcome else "ticket.nothing"
        if last.outcome >= DESIGN.jackpot_hits:
            key = "jackpot.took" if last.choice == "jackpot" else "jackpot.missed"
        return [streak(last, self.say(f"activity.{key}", prize=self.money(last.detail))), coins]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        return [
            (self.text("pot"), self.money(self.activity.pot(tries))),
            (self.say("activity.ticket.balance"), self.money(sum(made.cash for made in tries))),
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

    def explorers(self, desk: Desk) -> list[Explorer]:
        pot = Knob(self.text("lines.knob"), _POTS, 100, self.money)
        factor = Knob(self.text("series.knob"), range(2, 8), DESIGN.factor)
        return [
            self.explorer("lines", lambda amount: self._lines(desk, amount), pot),
            self.explorer("series", self._series, factor),
        ]

    def _lines(self, desk: Desk, pot: int) -> View:
        pots = [0, pot, max(_POTS[-1], math.ceil(desk.work.prediction or 0))]
        gains = {
            "plain": [float(LOTTERY.gain())] * len(pots),
            "jackpot": [float(LOTTERY.gain(amount)) for amount in pots],
        }
        figure = self.figure("lines")
        for (ticket, line), colour in zip(
            gains.items(), (theme.OBSERVED, theme.THEORY), strict=True
        ):
            name = self.text(f"lines.{ticket}")
            figure.add_scatter(x=pots, y=line, name=name, line_color=colour, marker_size=[0, 13, 0])
        self.mark_guess(figure, desk, "x")
        now = {ticket: self.money(line[1], 2) for ticket, line in gains.items()}
        return tag("p", self.text("lines.says", **now)), figure

    def _series(self, factor: int) -> View:
        figure = self.figure("series", xaxis_dtick=1)
        means = [float(mean_payout(factor, cap)) for cap in _CAPS]
        figure.add_bar(x=list(_CAPS), y=means, marker_color=theme.THEORY)
        limit = mean_payout(factor, None)
        if limit == math.inf:
            return tag("p", self.text("series.infinite")), figure
        line = {"color": theme.MUTED, "dash": "dot"}
        figure.add_shape(
            type="line", xref="paper", x0=0, x1=1, y0=float(limit), y1=float(limit), line=line
        )
        return tag("p", self.text("series.finite", mean=self.money(limit, 2))), figure


SCENE = JackpotScene
