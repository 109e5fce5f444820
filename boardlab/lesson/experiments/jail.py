"""A stay in Monopoly's jail, for a prisoner who tries for a double as long as the rules allow."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from boardlab.lesson import odds, pictures
from boardlab.lesson.experiments.base import Number, after_steps
from boardlab.lesson.experiments.walk import OnBoard
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.tries import Roll, Try
from boardlab.monopoly.movement import Place
from boardlab.monopoly.odds.walker import Walker
from boardlab.plots import theme
from boardlab.ui.markup import Child, el

_ORDINALS = ("first", "second", "third")
_MOST_TRIES = 15


class JailStay(OnBoard):
    KIND = "jail"

    @cached_property
    def names(self) -> tuple[str, ...]:  # type: ignore[override]
        later = (str(attempt) for attempt in range(len(_ORDINALS) + 1, self.turns + 1))
        return (*_ORDINALS[: self.turns], *later, "fine")

    @property
    def turns(self) -> int:
        return self.board.rules.jail_turns

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        state: Place | int = Place(self.jail, jail=1)
        for number in range(self.turns):
            state = self._one_turn(state, number, roll)
        assert isinstance(state, int)
        return Try(state, cash=-self.board.fine if state == self.turns else 0)

    @cached_property
    def odds(self) -> Mapping[int, Number]:
        ends: dict[Any, Fraction] = after_steps(
            self._one_turn, Place(self.jail, jail=1), self.turns
        )
        return ends

    def figures(self) -> dict[str, Any]:
        return super().figures() | {"attempts": self.turns, "fine": self.board.fine}

    def _one_turn(self, state: Place | int, number: int, roll: Roll) -> Place | int:
        """The state is the prisoner's place, and once the stay is over its outcome."""
        if isinstance(state, int):
            return state
        trip = Walker(self.board, self.board.rules, "stay", roll).trip(state)
        if not trip.freed:
            return trip.place
        return number if trip.freed == "double" else self.turns


class JailScene(Scene[JailStay]):
    def stage(self, tries: Sequence[Try]) -> Child:
        if not tries:
            return [el("div.bl-cell"), self.waiting(len(self.experiment.board.rules.dice))]
        last = tries[-1]
        mood, count = self.mood(last), len(last.throws)
        throws = (
            pictures.throw(faces, "good" if mood == "good" and turn == count - 1 else "", turn)
            for turn, faces in enumerate(last.throws)
        )
        paid = mood == "bad"
        text = self.text("paid" if paid else "free", attempt=count, fine=self.money(-last.cash))
        return [
            el("div.bl-cell" + ("" if paid else ".open"), style=f"--turn:{count}"),
            pictures.row(throws),
            pictures.headline(text, mood, count),
        ]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        *_, last, fined = self.experiment.counts(tries)
        return [
            (self.text("freed"), str(len(tries) - fined)),
            (self.text("last_tries"), f"{last} / {last + fined}"),
            (self.text("fines"), self.money(-sum(made.cash for made in tries))),
        ]

    def mood(self, made: Try) -> str:
        return "bad" if made.outcome == self.experiment.turns else "good"

    def explorers(self) -> list[Explorer]:
        return [
            Explorer("tree", self._tree, Slider(range(216, 2161, 216), 216)),
            Explorer("tries", self._tries, Slider(range(1, _MOST_TRIES + 1), 3)),
        ]

    def _tree(self, prisoners: int) -> Drawn:
        *freed, fined = self.experiment.theory()
        levels = []
        waiting: Number = 1
        for attempt, share in enumerate(freed, 1):
            chance, count = share / waiting, round(waiting * prisoners)
            levels += [
                el("b", self.text("tree.try", attempt=attempt, count=count)),
                el("span", self.text("tree.double", chance=chance)),
                el("b.good", self.text("tree.free", count=round(share * prisoners))),
                el("span.down", self.text("tree.miss", chance=1 - chance)),
            ]
            waiting -= share
        end = el("b.bad", self.text("tree.fine", count=round(fined * prisoners)))
        return el("div.bl-tree", levels, end), None

    def _tries(self, allowed: int) -> Drawn:
        double, counts = float(self.experiment.theory()[0]), list(range(1, _MOST_TRIES + 1))
        added = [double * count for count in counts]
        true = [odds.at_least_once(double, count) for count in counts]
        plot = self.plot("tries", percent=True, top=1.3)
        plot.line(counts, added, theme.MUTED, self.text("tries.added"), line={"dash": "dot"})
        plot.line(counts, true, theme.THEORY, self.text("tries.true"))
        plot.dots([allowed], [true[allowed - 1]], theme.THEORY, symbol="diamond")
        by_adding, in_truth = (self.say.percent(line[allowed - 1]) for line in (added, true))
        return el("p", self.text("tries.says", added=by_adding, true=in_truth)), plot
