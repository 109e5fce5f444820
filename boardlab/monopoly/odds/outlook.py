"""What the rest of one turn may bring to a token: its landings, jail, and the rent at risk."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import numpy.typing as npt

from boardlab.monopoly.board import Board, Card
from boardlab.monopoly.movement import Place
from boardlab.monopoly.odds.walker import Brancher, Trip
from boardlab.monopoly.rules import Rules
from boardlab.monopoly.view import View

#: With no limit on doubles a turn can go on for ever; it is followed until this much is left.
_NEGLIGIBLE = 1e-12


@dataclass(frozen=True)
class Outlook:
    #: By square, then in jail: the chance that at least one roll of the turn ends there.
    reach: npt.NDArray[np.float64]
    #: The chance of being sent to jail, by cause.
    jailed: dict[str, float]
    #: The expected number of arrivals on deeds, by square, pips and the card that led there.
    arrivals: dict[tuple[int, float, Card | None], float]

    def rent_at_risk(self, view: View, seat: int) -> dict[int, float]:
        """The expected rent that this player will owe in the turn, by square."""
        risk: dict[int, float] = defaultdict(float)
        for (square, pips, card), count in self.arrivals.items():
            if view.state.owner[square] != seat and (rent := view.rent(square, pips, card)):
                risk[square] += count * rent
        return dict(risk)


class TurnOdds:
    """Outlooks from any place. A prisoner is taken to roll for a double."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self._board = board
        self._mean_throw = sum(sides + 1 for sides in rules.dice) / 2
        self._brancher = Brancher(board, rules, "stay")
        self._trips: dict[Place, list[tuple[Trip, float]]] = {}
        self._outlooks: dict[Place, Outlook] = {}

    def trips(self, place: Place) -> list[tuple[Trip, float]]:
        """Each way that the next roll can go, with its chance."""
        if place not in self._trips:
            weights = self._brancher.trips(place)
            total = sum(weights.values())
            self._trips[place] = [(trip, weight / total) for trip, weight in weights.items()]
        return self._trips[place]

    def pips(self, trip: Trip) -> float:
        """What a utility's rent is counted on: the roll, or after a card the mean of a new one."""
        anew = self._board.rolls_for_rent(trip.place.square, trip.card)
        return self._mean_throw if anew or not trip.throw else trip.throw.total

    def outlook(self, start: Place) -> Outlook:
        if start not in self._outlooks:
            self._outlooks[start] = self._follow(start)
        return self._outlooks[start]

    def _follow(self, start: Place) -> Outlook:
        board, rows = self._board, len(self._board.squares) + 1
        outlook = Outlook(np.zeros(rows), defaultdict(float), defaultdict(float))
        # By place: for each row, the chance of being here without having stopped on that row
        # yet; and last, the plain chance of being here.
        rolling = {start: np.ones(rows + 1)}
        while sum(chances[-1] for chances in rolling.values()) > _NEGLIGIBLE:
            onward: dict[Place, npt.NDArray[np.float64]] = defaultdict(lambda: np.zeros(rows + 1))
            for place, chances in rolling.items():
                plain = float(chances[-1])
                for trip, chance in self.trips(place):
                    row = trip.place.row(board)
                    outlook.reach[row] += chances[row] * chance
                    if trip.jailed:
                        outlook.jailed[trip.jailed] += plain * chance
                    elif row in board.siblings:
                        pips = self.pips(trip) if board.kinds[row] == "utility" else 0
                        outlook.arrivals[row, pips, trip.card] += plain * chance
                    if trip.place.doubles:
                        onward[trip.place] += chances * chance
                        onward[trip.place][row] = 0
            rolling = onward
        return outlook


turn_odds = lru_cache(maxsize=8)(TurnOdds)
