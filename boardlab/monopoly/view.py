"""What a bot is given: the position and its legal moves, to read and not to change."""

import copy
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self, TypeVar, cast

import msgspec

from boardlab._base.errors import IllegalMove
from boardlab.engine.steps import Decision, Move
from boardlab.engine.view import BotTable, ReadOnlyList
from boardlab.monopoly import legal, parts
from boardlab.monopoly.board import Board, Deeds
from boardlab.monopoly.holdings import Holdings
from boardlab.monopoly.ladder import ladder_of
from boardlab.monopoly.position import Position
from boardlab.monopoly.rules import Rules
from boardlab.monopoly.state import State, TurnNotes

T = TypeVar("T")


class View(Position):
    """To try a change, make it in the `state` of a copy: all that the copy gives follows it."""

    table: BotTable
    max_rounds: int

    @classmethod
    def of(cls, board: Board, rules: Rules, state: State, table: BotTable, max_rounds: int) -> Self:
        ladder = ladder_of(rules.houses_for_hotel)
        return cls(
            board,
            rules,
            state,
            TurnNotes(),
            Holdings(board, ladder, state),
            ladder,
            board.titles,
            salary=board.salary if rules.salary is None else rules.salary,
            fine=board.fine if rules.fine is None else rules.fine,
            table=table,
            max_rounds=max_rounds,
        )

    @property
    def deeds(self) -> list[list[int]]:
        return self._by_seat(self.deeds_of)

    @property
    def loans(self) -> list[list[int]]:
        return self._by_seat(self.loans_of)

    @property
    def groups(self) -> list[list[Deeds]]:
        return self._by_seat(self.groups_of)

    def options(self, decision: Decision, seat: int | None = None) -> list[Move]:
        """The legal moves of the player asked, or of another seat stepping in."""
        seat = decision.seat if seat is None else seat
        moves = dict.fromkeys(legal.candidates(self, decision, seat))
        return [move for move in moves if self.allows(decision, move, seat)]

    check = legal.check

    def allows(self, decision: Decision, move: Move, seat: int | None = None) -> bool:
        try:
            legal.check(self, decision, decision.seat if seat is None else seat, move)
        except IllegalMove:
            return False
        return True

    def suppose(self, **changes: Mapping[int, Any]) -> Self:
        """The position with the `owner`, `level` or `mortgaged` of some squares changed."""
        lists = {
            name: [changed.get(square, now) for square, now in enumerate(getattr(self.state, name))]
            for name, changed in changes.items()
        }
        state = msgspec.structs.replace(self.state, **lists)
        holdings = Holdings(self.board, self.ladder, state)
        return msgspec.structs.replace(self, state=state, holdings=holdings)

    def __deepcopy__(self, memo: object = None) -> Self:
        state, notes = copy.deepcopy((self.state, self.notes))
        holdings = cast(Holdings, _Recounted(self.board, self.ladder, state))
        return msgspec.structs.replace(self, state=state, notes=notes, holdings=holdings)

    __copy__ = __deepcopy__

    def __repr__(self) -> str:
        return f"<view of a Monopoly game at turn {self.state.turn}>"

    def _repr_svg_(self) -> str | None:
        return parts.svg()(self)

    def _by_seat(self, held: Callable[[int], Sequence[T]]) -> list[list[T]]:
        return ReadOnlyList(map(ReadOnlyList, map(held, range(len(self.state.cash)))))


class _Recounted:
    """The holdings of a copy, whose state may be changed at any time: counted at each look."""

    def __init__(self, *source: Any) -> None:
        self._source = source

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(Holdings(*self._source), name)
