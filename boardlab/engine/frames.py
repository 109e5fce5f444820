"""Plain data as pandas tables. pandas is imported late, as only public results need it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from boardlab.engine.referee import Referee
from boardlab.engine.steps import Event

if TYPE_CHECKING:
    import pandas as pd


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
