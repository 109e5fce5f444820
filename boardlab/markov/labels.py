"""The names of a chain's states, and their positions."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from boardlab._base.errors import BadInput, _brief, suggestion
from boardlab._base.text import Phrase
from boardlab.markov.limits import MAX_STATES

Array = NDArray[Any]
Positions = NDArray[np.intp]


class Labels:
    def __init__(self, states: Iterable[Hashable]) -> None:
        self.states: list[Any] = []
        self.positions: dict[Any, int] = {}
        for given in each(states, "states"):
            state = given.item() if isinstance(given, np.generic) else given
            if not is_hashable(state):
                raise BadInput(
                    f"A state must be a fixed value, such as a number, a text or a tuple; "
                    f"got {_brief(state)}."
                )
            if state in self.positions:
                raise BadInput(Phrase("markov.input.state_twice", state=_brief(state)))
            self.positions[state] = len(self.states)
            self.states.append(state)
            if len(self.states) > MAX_STATES:
                raise BadInput(Phrase("markov.input.too_many", most=MAX_STATES))
        if not self.states:
            raise BadInput(Phrase("markov.input.empty"))

    def __len__(self) -> int:
        return len(self.states)

    def __contains__(self, state: object) -> bool:
        return is_hashable(state) and state in self.positions

    @cached_property
    def objects(self) -> Array:
        return np.fromiter(self.states, dtype=object, count=len(self))

    @cached_property
    def index(self) -> "pd.Index[Any]":
        """Left to itself pandas would split tuples into levels, and turn None into NaN."""
        index: pd.Index[Any] = (
            pd.Index(self.states)
            if {type(state) for state in self.states} in ({int}, {str})
            else pd.Index(self.objects, dtype=object, tupleize_cols=False)
        )
        return index.rename("state")

    def position(self, state: object) -> int:
        if state in self:
            return self.positions[state]
        names = [name for name in self.states if isinstance(name, str)]
        raise BadInput(
            Phrase(
                "markov.input.unknown_state",
                state=_brief(state),
                known=self.listed(range(len(self))),
                hint=suggestion(state, names) if isinstance(state, str) else "",
            )
        )

    def several(self, states: object) -> Positions:
        """The positions of one state, or of a collection of them."""
        # A tuple is one state, unless it is none and all that it holds are.
        is_tuple_of_states = isinstance(states, tuple) and all(state in self for state in states)
        is_one = isinstance(states, str | tuple) or not isinstance(states, Iterable)
        if states in self or (is_one and not is_tuple_of_states):
            return np.array([self.position(states)])
        assert isinstance(states, Iterable)
        found = dict.fromkeys(self.position(state) for state in states)
        if not found:
            raise BadInput("Name at least one state.")
        return np.array(list(found))

    def at(self, positions: Iterable[Any]) -> list[Any]:
        return [self.states[position] for position in positions]

    def listed(self, positions: Iterable[Any], most: int = 6) -> str:
        """A few of these states, for a message."""
        states = self.at(positions)
        return ", ".join([_brief(state) for state in states[:most]] + ["…"] * (len(states) > most))

    def series(self, values: Array, name: str, at: Positions | None = None) -> "pd.Series[Any]":
        return pd.Series(values, self.index if at is None else self.index[at], name=name)

    def frame(
        self, values: Array, rows: Positions | None = None, columns: Positions | None = None
    ) -> pd.DataFrame:
        return pd.DataFrame(
            values,
            (self.index if rows is None else self.index[rows]).rename("from"),
            (self.index if columns is None else self.index[columns]).rename("to"),
            copy=True,
        )


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def each(values: object, what: str) -> Iterable[Any]:
    try:
        return iter(values)  # type: ignore[call-overload, no-any-return]
    except TypeError:
        raise BadInput(f"{what} must be a list; got {_brief(values)}.") from None
