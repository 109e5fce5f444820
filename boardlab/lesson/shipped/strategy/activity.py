"""Lesson 10: what leaving jail costs on two boards, and which house pays back first."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from statistics import NormalDist
from typing import Any

import pandas as pd

from boardlab import monopoly
from boardlab._base.text import Language
from boardlab.engine.tables.exact import as_fractions
from boardlab.lesson.activity import PAIRS, Shares
from boardlab.lesson.prose import in_both, markdown_table
from boardlab.lesson.shipped.landing.activity import OnBoard
from boardlab.lesson.tries import Roll, Try
from boardlab.monopoly import strategy
from boardlab.monopoly.movement import Place
from boardlab.monopoly.odds.walker import Brancher, Trip, Walker
from boardlab.monopoly.view import View

#: On the built-up board the opponent has this many houses on the next so many colour groups.
HOUSES, GROUPS = 3, 3
_STREET = 19


class Strategy(OnBoard):
    tries = 20
    unit = "money"
    decimals = 0
    most = 200_000

    @cached_property
    def lots(self) -> list[int]:
        ahead = [group for group in self.board.colour_groups if group[0] > self.jail]
        return [lot for group in ahead[:GROUPS] for lot in group]

    def position(self, houses: int | None) -> monopoly.Game:
        """None is the empty board."""
        deeds = [] if houses is None else self.lots
        stated = {"players": {"B": {"deeds": deeds}}, "buildings": dict.fromkeys(deeds, houses)}
        return monopoly.Game(["A", "B"], board=self.board, seed=0, position=stated)

    @cached_property
    def built(self) -> View:
        return self.position(HOUSES).view

    @cached_property
    def _trips(self) -> dict[Trip, Fraction]:
        brancher = Brancher(self.board, self.board.rules, "pay")
        return as_fractions(brancher.trips(Place(self.jail, jail=1)))

    @cached_property
    def _by_total(self) -> dict[int, tuple[Fraction, Fraction]]:
        """The chance of each sum of the dice, and the mean rent that follows it."""
        chances: dict[int, Fraction] = {}
        rents: dict[int, Fraction] = {}
        for trip, chance in self._trips.items():
            total = _total(trip)
            chances[total] = chances.get(total, 0) + chance
            rents[total] = rents.get(total, 0) + chance * self.built.rent(trip.place.square)
        return {total: (chances[total], rents[total] / chances[total]) for total in sorted(chances)}

    @property
    def outcomes(self) -> tuple[int, ...]:
        return tuple(self._by_total)

    def theory(self) -> tuple[Fraction, ...]:
        return tuple(chance for chance, _ in self._by_total.values())

    def quantity(self, shares: Shares) -> Fraction | float:
        rents = (rent for _, rent in self._by_total.values())
        return sum(share * rent for share, rent in zip(shares, rents, strict=True))

    def is_built(self, played: int) -> bool:
        return played >= self.tries // 2

    def choices(self, past: Sequence[Try]) -> tuple[str, ...]:
        return ("pay", "stay")

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        """The state is the rent paid."""
        trip = Walker(self.board, self.board.rules, choice, roll).trip(Place(self.jail, jail=1))
        rent = self.built.rent(trip.place.square) if self.is_built(len(past)) else 0
        fine = self.board.fine if trip.freed == "fine" else 0
        return Try(_total(trip), -fine - rent, state=rent, detail=trip)

    @cached_property
    def gains(self) -> dict[int | None, float]:
        """What paying at once gains over staying, by the opponent's houses."""
        games = {houses: self.position(houses) for houses in (None, *range(HOUSES + 1))}
        return {
            n: float(strategy.pay_or_stay(game, "A")["pay"].iloc[0]) for n, game in games.items()
        }

    @cached_property
    def paybacks(self) -> dict[str, "pd.Series[float]"]:
        """For each colour group, the opponent's turns that each round of building needs."""
        table = strategy.group_payback(self.board)
        built = table[table["level"] > 0].set_index("level", append=True)["payback_turns"]
        return {group.id: built.loc[group.id].droplevel("stage") for group in self.board.groups}

    def _rents(self, say: Language) -> str:
        rents = {total: self.built.rent(self.jail + total) for total in self.outcomes}
        due = {str(n): say.money(rent, self.currency) for n, rent in rents.items() if rent}
        return markdown_table(list(due), [list(due.values())])

    def _house(self) -> dict[str, Any]:
        table, street = strategy.payback(self.board), self.board.squares[_STREET]
        before, after = street.rent[HOUSES - 1], street.rent[HOUSES]
        thirds = table[table["level"] == HOUSES].droplevel("stage")
        # The exercise states the visits to one place, and is answered from what it states.
        visits = Fraction(round(1000 * thirds["per_turn"][_STREET] / after), 10)
        return {
            "street": street.name,
            "house_price": street.house,
            "rent_before": before,
            "rent_after": after,
            "visits": visits,
            "house_payback": 100 * street.house / ((after - before) * visits),
            "payback_by_whole_rent": 100 * street.house / (after * visits),
            "payback_in_visits": Fraction(street.house, after - before),
            "best_third_house": int(thirds.sort_values("payback_turns").index[0]),
            "groups": len(self.paybacks),
            "third_best": sum(turns.idxmin() == HOUSES for turns in self.paybacks.values()),
        }

    def _spread(self) -> dict[str, float]:
        """Ranges by the normal approximation, to two digits."""
        mean = self.truth()
        square = sum(chance * rent**2 for chance, rent in self._by_total.values())
        reach = NormalDist().inv_cdf(0.95) * math.sqrt(square - mean**2)
        return {
            f"{who}_{end}": float(f"{mean + sign * reach / math.sqrt(tries):.2g}")
            for who, tries in (("pair", self.tries), ("class", PAIRS * self.tries))
            for end, sign in (("low", -1), ("high", 1))
        }

    def _figures(self) -> dict[str, Any]:
        rents, size = [self.built.rent(lot) for lot in self.lots], len(self.board.squares)
        sums = dict(zip(self.outcomes, self.theory(), strict=True))
        doubles = {total: self.built.rent(self.jail + total) for total in (4, 6, 8)}
        return {
            **self._house(),
            **self._spread(),
            **{f"sum_{total}": chance for total, chance in sums.items()},
            **{f"rent_{total}": rent for total, rent in doubles.items()},
            "fine": self.board.fine,
            "houses": HOUSES,
            "lots": len(rents),
            "least_rent": min(rents),
            "most_rent": max(rents),
            "mean_rent": Fraction(sum(rents), len(rents)),
            "lots_share": Fraction(len(rents), size),
            "by_board_share": Fraction(sum(rents), size),
            "rent_table": in_both(self._rents),
            "pay_empty": self.gains[None],
            "stay_built": -self.gains[HOUSES],
            "three_streets": sums[6] + sums[8] + sums[9],
            "three_of_the_sums": Fraction(3, len(sums)),
            "three_of_the_squares": Fraction(3, size),
            "stay_rent": sum(doubles.values()) * sums[2],
            "stay_rent_given_double": Fraction(sum(doubles.values()), self.board.rules.dice[0]),
            "stay_rent_given_rent": Fraction(sum(doubles.values()), len(doubles)),
        }


def _total(trip: Trip) -> int:
    assert trip.throw is not None
    return trip.throw.total


ACTIVITY = Strategy
