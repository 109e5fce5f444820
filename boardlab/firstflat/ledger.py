"""What each player has come to own, for a simulation's records."""

from operator import attrgetter
from typing import TYPE_CHECKING, ClassVar

from boardlab.firstflat.board import Board
from boardlab.firstflat.state import Player, State

if TYPE_CHECKING:
    import pandas as pd

_FIELDS = ("career", "loan", "insurance", "bank_card", "train_vip", "plane_vip")
_holdings = attrgetter("items", *_FIELDS)


class Ledger:
    #: An item's id or one of a player's fields, and its new value: 1 for owned, 0 for lost.
    COLUMNS: ClassVar = {"seat": "int64", "thing": "str", "amount": "int64"}

    def __init__(self, state: State) -> None:
        self._state = state
        self._seen = [_holdings(Player()) for _ in state.players]

    def changes(self) -> list[tuple[object, ...]]:
        """What differs from the last time of asking."""
        found: list[tuple[object, ...]] = []
        for seat, now in enumerate(map(_holdings, self._state.players)):
            if now != self._seen[seat]:
                (had, *was), (has, *fields) = self._seen[seat], now
                found += [(seat, item, int(item in has)) for item in sorted({*had} ^ {*has})]
                named = zip(_FIELDS, was, fields, strict=True)
                found += [(seat, name, int(new)) for name, old, new in named if new != old]
                self._seen[seat] = has[:], *fields
        return found

    @staticmethod
    def labelled(changes: "pd.DataFrame", board: Board) -> "pd.DataFrame":
        return changes
