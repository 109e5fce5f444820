"""Who holds each deed and what stands on it, for a simulation's records."""

from typing import TYPE_CHECKING, ClassVar

from boardlab.monopoly.board import Board
from boardlab.monopoly.state import State

if TYPE_CHECKING:
    import pandas as pd


class Ledger:
    #: No seat is the bank, and level 5 a hotel.
    COLUMNS: ClassVar = {"square": "int64", "seat": "Int64", "level": "int64", "mortgaged": "bool"}

    def __init__(self, state: State) -> None:
        size = len(state.owner)
        self._state = state
        self._seen: tuple[list[int | None], list[int], list[bool]]
        self._seen = [None] * size, [0] * size, [False] * size

    def changes(self) -> list[tuple[object, ...]]:
        """The deeds that differ from the last time of asking."""
        state, before = self._state, self._seen
        if (state.owner, state.level, state.mortgaged) == before:
            return []
        self._seen = state.owner[:], state.level[:], state.mortgaged[:]
        pairs = zip(zip(*before, strict=True), zip(*self._seen, strict=True), strict=True)
        return [(square, *now) for square, (was, now) in enumerate(pairs) if now != was]

    @staticmethod
    def labelled(changes: "pd.DataFrame", board: Board) -> "pd.DataFrame":
        groups = [square.group or square.kind for square in board.squares]
        return changes.assign(group=[groups[square] for square in changes["square"]])
