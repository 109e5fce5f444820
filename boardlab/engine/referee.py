"""What every game's rules have in common: turns, rounds, the round limit and the end."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic, NoReturn, TypeVar

import msgspec

from boardlab._base.errors import IllegalMove
from boardlab._base.text import Phrase
from boardlab.engine.steps import Decision, Move, Table
from boardlab.engine.view import BotTable

ROUND_LIMIT = "round_limit"


class State(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """A game between two turns, as plain data. Turn 0 is the set-up."""

    cash: list[int]
    out: list[bool]
    turn: int = 0
    round: int = 1
    first: int = 0
    current: int = 0
    ending: str | None = None
    winners: list[int] = []


S = TypeVar("S", bound=State)


class TurnOver(Exception):
    """Leaves a turn from any depth, when its player is out or the game has ended."""


def seats_from(state: State, seat: int) -> list[int]:
    """The players still in the game, in playing order from this seat."""
    out = state.out
    seats = [*range(seat, len(out)), *range(seat)]
    return [other for other in seats if not out[other]] if True in out else seats


class Referee(ABC, Generic[S]):
    """One game's rules, at work on a state.

    A live game stops a turn at an open decision by raising through the rules, and later plays the
    turn again from its start with a new referee. So rules use no `finally`, keep what outlives a
    turn in the state, and keep what lasts for one turn on the referee, for `take_turn` to reset.
    """

    #: The decisions at which a paced game holds a bot back, so that people can follow it.
    PAUSES: ClassVar[frozenset[str]] = frozenset({"roll"})
    #: The moves that the outside world makes, such as a clock, and so no bot may.
    NEWS: ClassVar[tuple[type[Move], ...]] = ()
    #: Purposes that take the throws of another, so that no choice between them changes the dice.
    SAME_DICE: ClassVar[Mapping[str, str]] = {}

    def __init__(self, board: Any, rules: Any, state: S, table: Table, max_rounds: int) -> None:
        self.board = board
        self.rules = rules
        self.state = state
        self.table = table
        #: As much of the table as a view may show to a bot.
        self.bot_table = BotTable(table)
        self.max_rounds = max_rounds
        #: Where nobody reads the events, the most frequent are not even told.
        self.logged = table.logs
        #: Whether the game may end with this turn, even if the round goes on.
        self.closing = False

    @property
    def view(self) -> Any:
        """What bots and `game.view` are given. Only a view of its own keeps them from the dice."""
        return self

    @abstractmethod
    def take_turn(self, seat: int) -> None: ...

    @abstractmethod
    def options(self, decision: Decision, seat: int | None = None) -> list[Move]:
        """Legal moves of the player asked, or of another seat stepping in."""

    def set_up(self) -> None:
        """Turn 0. It may choose `state.first`."""

    def check(self, decision: Decision, seat: int, move: Move) -> None:
        """Raise `IllegalMove` unless the move is legal. It changes nothing."""
        if seat != decision.seat or move not in self.options(decision, seat):
            raise IllegalMove(Phrase("engine.rule.not_an_option"))

    def wealth(self, seat: int) -> int:
        return self.state.cash[seat]

    def standing(self, seat: int) -> dict[str, object]:
        """A player's row of the standings."""
        return {"wealth": self.wealth(seat)}

    def audit(self) -> None:
        """Raise `BadInput` if a loaded state is not one that play could reach."""

    def snapshot(self) -> object:
        """All that a bot must leave as it found it, as plain data."""
        return self.state

    def unasked(self, decision: Decision) -> tuple[int, Move] | None:
        """A seat and a move that a human has to think of unasked, and a stand-in makes for them."""
        return None

    def play_turn(self) -> None:
        self._play(to_the_end=False)

    def play_to_the_end(self) -> None:
        if self.state.ending is None:
            self._play(to_the_end=True)

    def _play(self, to_the_end: bool) -> None:
        state = self.state
        if not state.turn:
            with suppress(TurnOver):
                self.set_up()
            if state.ending:
                return
            state.turn, state.current = 1, state.first
            if not to_the_end:
                return
        seat, first, out = state.current, state.first, state.out
        following = [*range(1, len(out)), 0]
        while True:
            try:
                self.take_turn(seat)
            except TurnOver:
                if state.ending:
                    return
            seat = following[seat]
            round_over = seat == first
            while out[seat]:
                seat = following[seat]
                if seat == first:
                    round_over = True
            if (round_over or self.closing) and (ending := self.ending_due()):
                self._record_ending(ending, self.richest())
                return
            state.turn += 1
            state.current = seat
            if round_over:
                state.round += 1
            if not to_the_end:
                return

    def ending_due(self) -> str | None:
        """Why the game ends, in favour of the richest, after a round or a `closing` turn."""
        return ROUND_LIMIT if self.state.round >= self.max_rounds else None

    def finish(self, ending: str, winners: Sequence[int]) -> NoReturn:
        self._record_ending(ending, winners)
        raise TurnOver

    def seats_from(self, seat: int) -> list[int]:
        return seats_from(self.state, seat)

    def richest(self) -> list[int]:
        wealth = {seat: self.wealth(seat) for seat in self.seats_from(0)}
        most = max(wealth.values())
        return [seat for seat, amount in wealth.items() if amount == most]

    def _record_ending(self, ending: str, winners: Sequence[int]) -> None:
        self.state.ending, self.state.winners = ending, list(winners)
        self.table.tell("game_over", detail=ending)
        for seat in winners if self.logged else ():
            self.table.tell("win", seat, amount=self.wealth(seat))


class RefereeWithView(Referee[S]):
    """A referee that only changes the position, and leaves all reading of it to its `view`."""

    def options(self, decision: Decision, seat: int | None = None) -> list[Move]:
        return list(self.view.options(decision, seat))

    def check(self, decision: Decision, seat: int, move: Move) -> None:
        self.view.check(decision, seat, move)

    def wealth(self, seat: int) -> int:
        return int(self.view.wealth(seat))

    def standing(self, seat: int) -> dict[str, object]:
        return dict(self.view.standing(seat))

    def audit(self) -> None:
        self.view.audit()
