"""Lesson 10: leaving jail on two boards, and payback times."""

from collections.abc import Sequence

from boardlab.lesson import pictures
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.shipped.strategy.activity import HOUSES, Strategy
from boardlab.lesson.small_board import route_of, small_board
from boardlab.lesson.tries import Try
from boardlab.monopoly.board import HOTEL, Group
from boardlab.plots import theme
from boardlab.ui.markup import Child, el


class StrategyScene(Scene[Strategy]):
    def stage(self, tries: Sequence[Try]) -> Child:
        found = self.activity
        board, jail = found.board, found.jail
        # The houses go up as soon as the next choice is about them.
        houses = dict.fromkeys(found.lots, HOUSES) if found.is_built(len(tries)) else {}
        if not tries:
            return [small_board(board, self.say, [jail]), el("div.bl-middle", self.waiting(2))]
        last = tries[-1]
        trip, name = last.detail, self.say.show(board.squares[last.detail.place.square].name)
        if trip.jailed:
            text = self.text(f"jailed.{trip.jailed}")
        elif not trip.freed:
            text = self.text("stayed")
        elif last.state:
            text = self.text("rent", square=name, rent=self.money(last.state))
        else:
            text = self.text("deed", square=name) if self._deed(tries, len(tries) - 1) else name
        return [
            small_board(board, self.say, route_of(board, jail, trip), houses=houses),
            el(
                "div.bl-middle",
                pictures.row(pictures.throw(last.throws[0])),
                pictures.headline(text, self.beads(tries)[-1]),
            ),
        ]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        rents = sum(made.state for made in tries)
        return [
            (self.text("deeds"), str(self.beads(tries).count("good"))),
            (self.text("fines"), self.money(-sum(made.cash for made in tries) - rents)),
            (self.text("rents"), self.money(rents)),
        ]

    def mood(self, made: Try) -> str:
        return "bad" if made.state else ""

    def beads(self, tries: Sequence[Try]) -> list[str]:
        return [
            "good" if self._deed(tries, at) else self.mood(made) for at, made in enumerate(tries)
        ]

    def prompt(self, tries: Sequence[Try]) -> str:
        return self.text("built" if self.activity.is_built(len(tries)) else "empty")

    def choice_label(self, choice: str) -> str:
        return self.text(f"choice.{choice}", fine=self.money(self.activity.board.fine))

    def hindsight(self, tries: Sequence[Try]) -> str:
        gains = (
            self.activity.gains[HOUSES if self.activity.is_built(at) else None]
            for at in range(len(tries))
        )
        good = sum(
            (gain > 0) == (made.choice == "pay") for gain, made in zip(gains, tries, strict=True)
        )
        return self.text("hindsight", good=good, visits=len(tries))

    def explorers(self) -> list[Explorer]:
        groups = self.activity.board.groups
        group = Slider(groups, groups[3], lambda one: self.say.show(one.name))
        return [Explorer("jail", self._jail), Explorer("house", self._house, group)]

    def _deed(self, tries: Sequence[Try], at: int) -> bool:
        found = self.activity
        return not found.is_built(at) and tries[at].detail.place.square in found.board.deeds

    def _jail(self) -> Drawn:
        plot, gains = self.plot("jail"), self.activity.gains
        plot.bars(
            (self.text("jail.empty" if n is None else "jail.houses", houses=n) for n in gains),
            gains.values(),
            [theme.OBSERVED if gain > 0 else theme.THEORY for gain in gains.values()],
        )
        plot.data[0]["text"] = [theme.plain(self.money(gain)) for gain in gains.values()]
        return el("p", self.text("jail.says")), plot

    def _house(self, group: Group) -> Drawn:
        turns = self.activity.paybacks[group.id].tolist()
        names = [
            self.text("house.hotel" if level == HOTEL else "house.nth", level=level)
            for level in range(1, len(turns) + 1)
        ]
        plot = self.plot("house")
        plot.bars(names, turns, group.colour)
        best = names[turns.index(min(turns))]
        return el(
            "p", self.text("house.says", best=best, turns=self.say.number(min(turns), 1))
        ), plot


SCENE = StrategyScene
