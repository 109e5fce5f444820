"""What follows from which moves are possible, whatever their chances."""

from functools import cached_property
from typing import Any

import numpy as np

from boardlab.markov.labels import Array, Positions


class Structure:
    def __init__(self, matrix: Array) -> None:
        from scipy.sparse import csr_array

        self.size = len(matrix)
        # In the types that scipy's graph routines would otherwise convert it to at each call.
        cells = np.flatnonzero(matrix > 0).astype(np.int32)
        self.sources, self.targets = np.divmod(cells, self.size)
        starts = np.searchsorted(self.sources, np.arange(self.size + 1, dtype=np.int32))
        parts = np.ones(len(self.targets)), self.targets, starts.astype(np.int32)
        self.moves: Any = csr_array(parts, shape=matrix.shape)

    @cached_property
    def classes(self) -> list[Positions]:
        """The communicating classes, in the order of their first states."""
        from scipy.sparse.csgraph import connected_components

        members: dict[int, list[int]] = {}
        _, numbers = connected_components(self.moves, connection="strong")
        for state, number in enumerate(numbers.tolist()):
            members.setdefault(number, []).append(state)
        return [np.array(states) for states in members.values()]

    @cached_property
    def class_of(self) -> Positions:
        numbers = np.empty(self.size, dtype=np.intp)
        for number, states in enumerate(self.classes):
            numbers[states] = number
        return numbers

    @cached_property
    def is_transient(self) -> Array:
        sources, targets = self.class_of[self.sources], self.class_of[self.targets]
        leaks = np.zeros(len(self.classes), dtype=bool)
        leaks[sources[sources != targets]] = True
        return leaks[self.class_of]

    @cached_property
    def closed(self) -> list[Positions]:
        return [states for states in self.classes if not self.is_transient[states[0]]]

    @property
    def transient(self) -> Positions:
        return np.flatnonzero(self.is_transient)

    @property
    def absorbing(self) -> Positions:
        return np.array([states[0] for states in self.closed if len(states) == 1], dtype=np.intp)

    def period(self, states: Positions) -> int:
        """Of one class; 0 for a state that can never be seen twice."""
        if len(states) == 1:
            return int(self.moves[states[0], states[0]])
        depths = self.depths(states)
        sources, targets = self.moves[states][:, states].nonzero()
        return int(np.gcd.reduce(depths[sources] + 1 - depths[targets]))

    def depths(self, states: Positions) -> Positions:
        """The fewest moves from the first state of a class to each of its states."""
        from scipy.sparse.csgraph import dijkstra

        found = dijkstra(self.moves[states][:, states], indices=0, unweighted=True)
        return np.asarray(found, dtype=np.intp)

    def reached_from(self, starts: Positions) -> Array:
        """A mask of the states that a walk from `starts` can visit, those included."""
        return _reached(self.moves, starts)

    def reaching(self, goals: Positions, avoiding: Positions | None = None) -> Array:
        """A mask of the states from which a walk can come to `goals`, those included."""
        from scipy.sparse import csr_array

        usable = ~np.isin(self.sources, [] if avoiding is None else avoiding)
        ends = (self.targets[usable], self.sources[usable])
        return _reached(csr_array((np.ones(len(ends[0])), ends), shape=self.moves.shape), goals)

    def sure_to_reach(self, goals: Positions) -> Array:
        """A mask of the states from which a walk comes to `goals` with probability 1."""
        lost = np.flatnonzero(~self.reaching(goals))
        return ~self.reaching(lost, avoiding=goals)


def _reached(moves: Any, starts: Positions) -> Array:
    from scipy.sparse.csgraph import dijkstra

    if not len(starts):
        return np.zeros(moves.shape[0], dtype=bool)
    return np.asarray(np.isfinite(dijkstra(moves, indices=starts, unweighted=True, min_only=True)))
