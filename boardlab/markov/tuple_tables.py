"""pandas tables in which `.loc[(0, 0)]` finds the state (0, 0).

Left to itself, pandas takes a tuple for one key on each axis. Its MultiIndex would mend that, but
it forgets the type of a named tuple, and cannot hold a state such as "won" beside the tuples.
"""

from typing import Any

import pandas as pd


class _ByState:
    """`table.loc`, but for keys that are tuple states."""

    def __init__(self, table: Any, loc: Any) -> None:
        self._table, self._loc = table, loc

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loc, name)

    def __call__(self, axis: Any = None) -> Any:
        return self._loc(axis)

    def __getitem__(self, key: Any) -> Any:
        table = self._table
        if (row := _place(key, table.index)) is not None:
            return table.iloc[row]
        if table.ndim == 2 and type(key) is tuple and len(key) == 2:
            if (row := _place(key[0], table.index)) is not None:
                return table.iloc[row].loc[key[1]]
            if (column := _place(key[1], table.columns)) is not None:
                return table.iloc[:, column].loc[key[0]]
        return self._loc[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        if (row := _place(key, self._table.index)) is None:
            self._loc[key] = value
        else:
            self._table.iloc[row] = value


def _place(key: Any, index: Any) -> Any:
    try:
        is_state = isinstance(key, tuple) and index.nlevels == 1 and key in index
    except TypeError:  # It holds a list or a slice.
        return None
    return index.get_loc(key) if is_state else None


class Series(pd.Series):
    _constructor: Any = property(lambda _: Series)
    _constructor_expanddim: Any = property(lambda _: DataFrame)

    @property
    def loc(self) -> Any:
        return _ByState(self, super().loc)


class DataFrame(pd.DataFrame):
    _constructor: Any = property(lambda _: DataFrame)
    _constructor_sliced: Any = property(lambda _: Series)

    @property
    def loc(self) -> Any:
        return _ByState(self, super().loc)
