"""The names of a chain's states, and their positions."""

import sys
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sized
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from boardlab._base.errors import BadInput, brief_repr, suggestion
from boardlab._base.text import Phrase
from boardlab.markov.arrays import Array, Positions
from boardlab.markov.limits import MAX_STATES


class Labels:
    def __init__(self, states: Iterable[Hashable]) -> None:
        too_many = isinstance(states, Sized) and len(states) > MAX_STATES
        self.states: list[Any] = [] if too_many else list(islice(each(states), MAX_STATES + 1))
        if too_many or len(self.states) > MAX_STATES:
            raise BadInput(Phrase("markov.input.too_many", most=MAX_STATES))
        if not self.states:
            raise BadInput(Phrase("markov.input.empty"))
        self.kinds = set(map(type, self.states))
        if any(issubclass(kind, np.generic) for kind in self.kinds):
            self.states = list(map(plain, self.states))
            self.kinds = set(map(type, self.states))
        try:
            self.positions = dict(zip(self.states, range(len(self)), strict=True))
        except TypeError:
            odd = next(state for state in self.states if not is_hashable(state))
            raise BadInput(Phrase("markov.input.unfixed_state", got=brief_repr(odd))) from None
        if len(self.positions) < len(self):
            twice, _ = Counter(self.states).most_common(1)[0]
            raise BadInput(Phrase("markov.input.state_twice", state=brief_repr(twice)))

    def __len__(self) -> int:
        return len(self.states)

    def __contains__(self, state: object) -> bool:
        return is_hashable(state) and state in self.positions

    @cached_property
    def objects(self) -> Array:
        return np.fromiter(self.states, dtype=object, count=len(self))

    def position(self, state: object) -> int:
        if state in self:
            return self.positions[state]
        names = [name for name in self.states[:5_000] if isinstance(name, str)]
        raise BadInput(
            Phrase(
                "markov.input.unknown_state",
                state=brief_repr(state),
                known=self.listed(range(len(self))),
                hint=suggestion(state, names) if isinstance(state, str) else "",
            )
        )

    def several(self, states: Any) -> Positions:
        """The positions of one state, of a collection of them, or of those that pass a test."""
        if callable(states) and states not in self:
            return self._passing(states)
        if is_pandas(states, "Series") and states.dtype == bool:
            return self._passing(states.to_dict().get)
        if isinstance(states, np.ndarray) and states.dtype == bool and states.shape == (len(self),):
            return self._passing(lambda state: states[self.positions[state]])
        # A tuple is one state, unless it is none and all that it holds are.
        is_tuple_of_states = isinstance(states, tuple) and all(state in self for state in states)
        is_one = isinstance(states, str | tuple) or not isinstance(states, Iterable)
        if states in self or (is_one and not is_tuple_of_states):
            return np.array([self.position(states)])
        found = dict.fromkeys(self.position(state) for state in states)
        if not found:
            raise BadInput(Phrase("markov.input.no_states"))
        return np.array(list(found))

    def _passing(self, test: Any) -> Positions:
        found = np.flatnonzero(np.fromiter((bool(test(state)) for state in self.states), bool))
        if not len(found):
            known = self.listed(range(len(self)))
            raise BadInput(Phrase("markov.input.none_passes", known=known))
        return found

    def at(self, positions: Iterable[Any]) -> list[Any]:
        return [self.states[position] for position in positions]

    def listed(self, positions: Iterable[Any], most: int = 6) -> str:
        """A few of these states, for a message."""
        states = self.at(islice(positions, most + 1))
        return ", ".join(
            [brief_repr(state) for state in states[:most]] + ["…"] * (len(states) > most)
        )


def is_pandas(value: object, kind: str) -> bool:
    """Whether it is a "Series" or a "DataFrame". Asking does not import pandas."""
    return isinstance(value, getattr(sys.modules.get("pandas"), kind, ()))


def is_mapping(value: object) -> bool:
    return isinstance(value, Mapping) or is_pandas(value, "Series")


def plain(value: Any) -> Any:
    """Python's own number or text, for one of numpy's."""
    return value.item() if isinstance(value, np.generic) else value


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def each(values: object, what: str = "states") -> Iterable[Any]:
    try:
        return iter(values)  # type: ignore[call-overload, no-any-return]
    except TypeError:
        raise BadInput(Phrase("markov.input.not_list", what=what, got=brief_repr(values))) from None


def sorted_order(states: list[Any]) -> list[int]:
    """The positions of these states when sorted if they can be, else as they came."""
    try:
        return sorted(range(len(states)), key=states.__getitem__)
    except TypeError:
        return list(range(len(states)))
