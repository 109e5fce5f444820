"""What leaving jail costs on two boards, and which house pays back first."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from statistics import NormalDist
from typing import Any, ClassVar

from boardlab import monopoly
from boardlab._base.text import Language
from boardlab.lesson import pictures
from boardlab.lesson.activity import Activity
from boardlab.lesson.dilemma import Dilemma, Players, Worth, gain_by_paying, monopoly_at
from boardlab.lesson.experiments.base import PAIRS, Number
from boardlab.lesson.experiments.walk import OnBoard
from boardlab.lesson.figures import Later
from boardlab.lesson.prose import in_both, markdown_table
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.small_board import route_of, small_board
from boardlab.lesson.tries import Roll, Try
from boardlab.markov import distribution
from boardlab.monopoly.board import HOTEL, Group
from boardlab.monopoly.movement import Place
from boardlab.monopoly.odds.walker import Walker
from boardlab.monopoly.strategy.earnings import building_stages
from boardlab.monopoly.view import View
from boardlab.plots import theme
from boardlab.ui.markup import Child, el

#: On the built-up board the opponent has this many houses on the next so many colour groups.
HOUSES, GROUPS = 3, 3
STREET = 19


class LeavingJail(OnBoard):
    """The outcome is the sum of the dice, and its value the mean rent that follows it."""

    @cached_property
    def lots(self) -> list[int]:
        ahead = [group for group in self.board.colour_groups if group[0] > self.jail]
        return [lot for group in ahead[:GROUPS] for lot in group]

    def position(self, houses: int | None) -> monopoly.Game:
        """Return the game with so many houses on each street. None is the empty board."""
        deeds = [] if houses is None else self.lots
        stated = {"players": {"B": {"deeds": deeds}}, "buildings": dict.fromkeys(deeds, houses)}
        return monopoly.Game(["A", "B"], board=self.board, seed=0, position=stated)

    @cached_property
    def built(self) -> View:
        return self.position(HOUSES).view

    def is_built(self, played: int) -> bool:
        return played >= self.tries // 2

    def choices(self, past: Sequence[Try]) -> tuple[str, ...]:
        return ("pay", "stay")

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        """The state is the rent paid."""
        trip = Walker(self.board, self.board.rules, choice, roll).trip(Place(self.jail, jail=1))
        rent = self.built.rent(trip.place.square) if self.is_built(len(past)) else 0
        fine = self.board.fine if trip.freed == "fine" else 0
        assert trip.throw is not None
        return Try(trip.throw.total, -fine - rent, state=rent, detail=trip)

    @cached_property
    def values(self) -> Mapping[int, Number]:
        def paid(roll: Roll) -> tuple[int, int]:
            made = self.attempt(roll, (), "pay")
            return made.outcome, self.built.rent(made.detail.place.square)

        rents: dict[int, Number] = dict.fromkeys(self.outcomes, 0)
        for (total, rent), chance in distribution(paid).items():
            rents[total] += rent * chance / self.odds[total]
        return rents

    @cached_property
    def gains(self) -> dict[int | None, float]:
        """What paying at once gains over staying, by the opponent's houses."""
        return {n: gain_by_paying(self.position(n), 1) for n in (None, *range(HOUSES + 1))}

    @cached_property
    def paybacks(self) -> dict[str, list[float]]:
        """For each colour group, the opponent's turns that each round of building needs."""
        return {
            self.board.squares[lots[0]].group: [
                stage["payback_turns"] for stage in building_stages(self.board, lots).values()
            ]
            for lots in self.board.colour_groups
        }


def rent_table(jail: LeavingJail, say: Language) -> str:
    rents = {total: jail.built.rent(jail.jail + total) for total in jail.outcomes}
    due = {str(total): say.money(rent, jail.currency) for total, rent in rents.items() if rent}
    return markdown_table(list(due), [list(due.values())])


def third_houses(jail: LeavingJail) -> dict[str, Any]:
    board, street = jail.board, jail.board.squares[STREET]
    lots = (lot for group in board.colour_groups for lot in group)
    thirds = {lot: building_stages(board, (lot,))[HOUSES] for lot in lots}
    fastest = [turns.index(min(turns)) + 1 for turns in jail.paybacks.values()]
    return {
        "street": street.name,
        "house_price": street.house,
        "rent_before": street.rent[HOUSES - 1],
        "rent_after": street.rent[HOUSES],
        # The exercise states the visits to one place, and is answered from what it states.
        "visits": Fraction(round(1000 * thirds[STREET]["per_turn"] / street.rent[HOUSES]), 10),
        "best_third_house": min(thirds, key=lambda lot: thirds[lot]["payback_turns"]),
        "third_best": fastest.count(HOUSES),
    }


def ranges(jail: LeavingJail) -> dict[str, float]:
    """Return them by the normal approximation, to two digits."""
    reach = NormalDist().inv_cdf(0.95) * math.sqrt(jail.variance())
    return {
        f"{who}_{end}": float(f"{jail.truth() + sign * reach / math.sqrt(tries):.2g}")
        for who, tries in (("pair", jail.tries), ("class", PAIRS * jail.tries))
        for end, sign in (("low", -1), ("high", 1))
    }


def figures(lesson: Activity) -> dict[str, Any]:
    jail = lesson.experiment
    assert isinstance(jail, LeavingJail)
    rents = [jail.built.rent(lot) for lot in jail.lots]
    return {
        **third_houses(jail),
        **ranges(jail),
        **{f"rent_{total}": jail.built.rent(jail.jail + total) for total in (4, 6, 8)},
        "fine": jail.board.fine,
        "houses": HOUSES,
        "lots": len(rents),
        "least_rent": min(rents),
        "most_rent": max(rents),
        "mean_rent": Fraction(sum(rents), len(rents)),
        "rent_table": in_both(lambda say: rent_table(jail, say)),
        "pay_empty": Later(lambda: jail.gains[None]),
        "stay_built": Later(lambda: -jail.gains[HOUSES]),
    }


class TwoBoards(Scene[LeavingJail]):
    def stage(self, tries: Sequence[Try]) -> Child:
        found = self.experiment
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
        return self.text("built" if self.experiment.is_built(len(tries)) else "empty")

    def choice_label(self, choice: str) -> str:
        return self.text(f"choice.{choice}", fine=self.money(self.experiment.board.fine))

    def hindsight(self, tries: Sequence[Try]) -> str:
        gains = (
            self.experiment.gains[HOUSES if self.experiment.is_built(at) else None]
            for at in range(len(tries))
        )
        good = sum(
            (gain > 0) == (made.choice == "pay") for gain, made in zip(gains, tries, strict=True)
        )
        return self.text("hindsight", good=good, visits=len(tries))

    def explorers(self) -> list[Explorer]:
        groups = self.experiment.board.groups
        group = Slider(groups, groups[3], lambda one: self.say.show(one.name))
        return [Explorer("jail", self._jail), Explorer("house", self._house, group)]

    def _deed(self, tries: Sequence[Try], at: int) -> bool:
        found = self.experiment
        return not found.is_built(at) and tries[at].detail.place.square in found.board.deeds

    def _jail(self) -> Drawn:
        plot, gains = self.plot("jail"), self.experiment.gains
        plot.bars(
            (self.text("jail.empty" if n is None else "jail.houses", houses=n) for n in gains),
            gains.values(),
            [theme.OBSERVED if gain > 0 else theme.THEORY for gain in gains.values()],
            text=[self.say.number(gain) for gain in gains.values()],
            constraintext="none",
            textposition="outside",
            cliponaxis=False,
        )
        # The labels stand outside the bars, and need room.
        low, high = min(0, *gains.values()), max(0, *gains.values())
        plot.set(yaxis={"range": (low - 0.15 * (high - low), high + 0.15 * (high - low))})
        return el("p", self.text("jail.says")), plot

    def _house(self, group: Group) -> Drawn:
        turns = self.experiment.paybacks[group.id]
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


class BuiltUp(Dilemma[LeavingJail]):
    CHOICES: ClassVar = {monopoly.PayFine: "pay", monopoly.Roll: "roll"}
    STYLE = "money0"

    def game(self, players: Players, seed: int) -> monopoly.Game:
        board, lots = self.experiment.board, self.experiment.lots
        buildings = dict.fromkeys(lots, HOUSES)
        return monopoly_at(players, seed, board, {"jail": 1}, {"deeds": lots}, buildings=buildings)

    def worth_in(self, game: monopoly.Game) -> Worth:
        return {"pay": self.experiment.gains[HOUSES], "roll": 0}
