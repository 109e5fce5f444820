"""What one roll can do to a player's cash: the game's own referee, run down every branch.

The board stands still meanwhile: nobody buys, builds or goes bankrupt. As in the chain, cards are
drawn with replacement.
"""

import dataclasses
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from boardlab.engine.chance import Chance, Throw, dice
from boardlab.engine.steps import Decision, Move, Pass
from boardlab.engine.tables.exact import Branches
from boardlab.engine.tables.fast import FastTable
from boardlab.monopoly.board import Card
from boardlab.monopoly.movement import Place, Token
from boardlab.monopoly.referee.turn import Referee
from boardlab.monopoly.view import View

#: So much cash that no payment ever waits for money to be raised.
_PLENTY = 10**18


class RollResult(NamedTuple):
    place: Place
    #: The change in the player's cash.
    gain: int
    #: The cash that it takes to meet every payment as it falls due.
    needed: int
    rent: int


class Trials:
    """The results of one player's next roll, from any place."""

    def __init__(self, view: View, seat: int) -> None:
        self._referee = _Trial(view, seat)
        self._known: dict[tuple[Place, str | None], list[tuple[RollResult, float]]] = {}

    def results(self, place: Place, way_out: str | None = None) -> list[tuple[RollResult, float]]:
        """Each with its chance. A prisoner leaves by "fine" or "card", or else rolls."""
        if (place, way_out) not in self._known:
            self._known[place, way_out] = self._weigh(lambda: self._referee.roll(place, way_out))
        return self._known[place, way_out]

    def chance_card(self, place: Place) -> list[tuple[RollResult, float]]:
        """The results of drawing a Chance card where the token stands."""
        return self._weigh(lambda: self._referee.chance_card(place))

    def _weigh(self, run: Callable[[], RollResult]) -> list[tuple[RollResult, float]]:
        weights = self._referee.branches.weigh(run)
        total = sum(weights.values())
        return [(result, weight / total) for result, weight in weights.items()]


class _Trial(Referee):
    def __init__(self, view: View, seat: int) -> None:
        # The pot is won once, so it is no part of a board that stands still.
        rules = dataclasses.replace(
            view.rules, auctions=False, claim_rent=False, free_parking_pot=False
        )
        cash = [_PLENTY] * len(view.state.cash)
        state = msgspec.structs.replace(view.state, cash=cash, current=seat, pot=0)
        super().__init__(view.board, rules, state, FastTable(0, ()), view.max_rounds)
        self.branches = Branches()
        self._throws = dice(*rules.dice, by_total=True)
        self._decks = {name: Chance(cards) for name, cards in view.board.decks.items() if cards}

    def roll(self, place: Place, way_out: str | None) -> RollResult:
        token, self._way_out = self._begin(place), way_out
        if self.start_turn(token):
            self.play_roll(token)
        return self._result(token)

    def chance_card(self, place: Place) -> RollResult:
        token = self._begin(place)
        # After a card, no rule looks at the throw that came before it.
        self.rested(token, self._throws.outcomes[0], self._draw_and_obey(token, "chance"))
        return self._result(token)

    def _begin(self, place: Place) -> Token:
        self.state.cash[self.state.current] = self._lowest = _PLENTY
        self._rent = 0
        return Token(*place)

    def _result(self, token: Token) -> RollResult:
        gain = self.state.cash[self.state.current] - _PLENTY
        return RollResult(token.place, gain, _PLENTY - self._lowest, self._rent)

    def charge(
        self, seat: int, amount: int, kind: str, to: int | None = None, square: int | None = None
    ) -> bool:
        super().charge(seat, amount, kind, to, square)
        self._lowest = min(self._lowest, self.state.cash[self.state.current])
        self._rent += amount if kind == "rent" else 0
        return True

    def ask(self, decision: Decision) -> Move:
        return Pass()

    def way_out(self) -> str | None:
        return self._way_out

    def freed(self, how: str) -> None:
        if how != "card":
            super().freed(how)

    def throw(self, purpose: str) -> Throw:
        return self.branches(self._throws)

    def draw(self, deck: str) -> Card | None:
        return self.branches(self._decks[deck])
