"""A chain's results as pandas tables. This module is imported only when one is asked for."""

from typing import Any

import pandas as pd

from boardlab.markov.arrays import Array, Positions
from boardlab.markov.labels import Labels


class Tables:
    """Makes tables that are indexed by these states."""

    def __init__(self, labels: Labels) -> None:
        # Left to itself pandas would split tuples into levels, and turn None into NaN.
        self.index: pd.Index[Any] = (
            pd.Index(labels.states, name="state")
            if labels.kinds in ({int}, {str})
            else pd.Index(labels.objects, dtype=object, tupleize_cols=False, name="state")
        )
        has_tuples = any(issubclass(kind, tuple) for kind in labels.kinds)
        self._series: Any = Series if has_tuples else pd.Series
        self._frame: Any = DataFrame if has_tuples else pd.DataFrame

    def series(self, values: Array, name: str, at: Positions | None = None) -> "pd.Series[Any]":
        made: pd.Series[Any] = self._series(values, self._index_at(at), name=name)
        return made

    def frame(
        self, values: Array, rows: Positions | None = None, columns: Positions | None = None
    ) -> pd.DataFrame:
        axes = self._index_at(rows).rename("from"), self._index_at(columns).rename("to")
        made: pd.DataFrame = self._frame(values, *axes, copy=True)
        return made

    def numbered(self, values: Array, name: str, by: str | None) -> "pd.Series[Any]":
        return pd.Series(values, pd.RangeIndex(len(values), name=by), name=name)

    def history(self, values: Array) -> pd.DataFrame:
        steps = pd.RangeIndex(len(values), name="step")
        made: pd.DataFrame = self._frame(values, steps, self.index)
        return made

    def _index_at(self, at: Positions | None) -> "pd.Index[Any]":
        return self.index if at is None else self.index[at]


class _ByState:
    """A `table.loc` in which `.loc[(0, 0)]` finds the state (0, 0).

    Left to itself, pandas takes a tuple for one key on each axis. Its MultiIndex would mend that,
    but it forgets the type of a named tuple, and cannot hold a state such as "won" beside tuples.
    """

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
