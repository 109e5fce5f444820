"""How often a token arrives on each deed in the long run, and the rent that this brings."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from boardlab.monopoly.board import Board, Card
from boardlab.monopoly.odds.landings import per_turn_of, step_chain
from boardlab.monopoly.odds.outlook import turn_odds
from boardlab.monopoly.odds.walker import Brancher
from boardlab.monopoly.rules import Rules
from boardlab.monopoly.view import View


class Traffic:
    """Counted per turn of one opponent, who keeps to one policy in jail."""

    def __init__(self, board: Board, rules: Rules, jail: str) -> None:
        brancher, pips_of = Brancher(board, rules, jail), turn_odds(board, rules).pips
        visits_a_turn = per_turn_of(step_chain(board, rules, jail, idle_turns=True))
        self.rolls = 0.0
        self.salaries = 0.0
        #: By deed: the arrivals, by the pips and the card that the rent may depend on.
        self.arrivals: dict[int, dict[tuple[float, Card | None], float]] = {
            deed: defaultdict(float) for deed in board.deeds
        }
        for place, visits in visits_a_turn.items():
            weights = brancher.trips(place, idle_turns=True)
            unit = visits / sum(weights.values())
            for trip, weight in weights.items():
                self.rolls += unit * weight * (trip.throw is not None)
                self.salaries += unit * weight * trip.salaries
                if (square := trip.place.row(board)) in self.arrivals:
                    kind = board.kinds[square]
                    pips = pips_of(trip) if kind == "utility" else 0
                    card = None if kind == "lot" else trip.card
                    self.arrivals[square][pips, card] += unit * weight

    def visits(self, deed: int) -> float:
        return sum(self.arrivals[deed].values())

    def income(self, view: View, deeds: Iterable[int]) -> float:
        """The rent that these deeds bring as they stand."""
        return sum(
            count * view.rent(deed, pips, card)
            for deed in deeds
            for (pips, card), count in self.arrivals[deed].items()
        )


traffic = lru_cache(maxsize=16)(Traffic)
