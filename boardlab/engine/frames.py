"""Plain data as pandas tables. pandas is imported late, as only public results need it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, cast

import msgspec

from boardlab.engine.boards.squares import Naming
from boardlab.engine.referee import Referee
from boardlab.engine.steps import Event

if TYPE_CHECKING:
    import pandas as pd

Table = TypeVar("Table", "pd.DataFrame", "pd.Series[Any]")


def series(values: Mapping[Any, Any], index: str, name: str = "probability") -> "pd.Series[Any]":
    import pandas as pd

    return pd.Series(list(values.values()), pd.Index(list(values), name=index), name=name)


def frame(
    rows: Mapping[Any, Any], index: str | list[str], columns: Sequence[str]
) -> "pd.DataFrame":
    """`rows` holds a tuple under each key. Keys that are tuples need a name for each part."""
    import pandas as pd

    if isinstance(index, str):
        keys = pd.Index(list(rows), name=index)
    else:
        keys = pd.MultiIndex.from_tuples(list(rows), names=index)
    return pd.DataFrame(list(rows.values()), keys, list(columns))


def named(table: Table, board: Any, names: Naming) -> Table:
    """Return the table with a name for each square in its index and columns, if `names` is set."""
    if names is False or not hasattr(board, "square_names"):
        return table
    name = board.square_names.by_number(names)
    shown: Any = table
    if "square" in shown.index.names:
        shown = shown.rename(index=name, level="square")
    for column in {"square", "deeds", "mortgaged"}.intersection(getattr(shown, "columns", ())):
        shown[column] = [
            tuple(map(name.get, cell)) if isinstance(cell, tuple) else name.get(cell)
            for cell in shown[column]
        ]
    return cast(Table, shown)


def events_frame(events: Sequence[Event], players: Sequence[str]) -> "pd.DataFrame":
    import pandas as pd

    rows = [msgspec.structs.astuple(event) for event in events]
    frame = pd.DataFrame(rows, columns=list(Event.__struct_fields__), dtype=object)
    for column in ("player", "other"):
        names = [None if seat is None else players[seat] for seat in frame[column]]
        # Left to guess, pandas would choose the type, and None or NaN, by what the column holds.
        frame[column] = pd.Series(names, dtype=object)
    return frame.astype({"turn": "int64", "cash": "int64", "square": "Int64", "amount": "Int64"})


def standings_frame(referee: Referee[Any], players: Sequence[str]) -> "pd.DataFrame":
    import pandas as pd

    rows = [referee.standing(seat) for seat in range(len(players))]
    return pd.DataFrame(rows, index=pd.Index(players, name="player"))
