"""What follows from which moves are possible, whatever their chances."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from boardlab.markov.arrays import Array, Positions, Sparse, mask_of, sources_of


class Structure:
    def __init__(self, moves: Sparse) -> None:
        self.moves = moves
        self.size: int = moves.shape[0]

    @cached_property
    def class_of(self) -> Positions:
        """Each state's communicating class, numbered in the order of their first states."""
        from scipy.sparse.csgraph import connected_components

        count, numbers = connected_components(self.moves, connection="strong")
        if count == 1:
            return np.asarray(numbers)
        _, firsts = np.unique(numbers, return_index=True)
        return np.asarray(firsts.argsort().argsort().astype(np.int32)[numbers])

    @cached_property
    def classes(self) -> list[Positions]:
        return self.by_class(np.arange(self.size))

    @cached_property
    def is_transient(self) -> Array:
        sources, targets = self.class_of[sources_of(self.moves)], self.class_of[self.moves.indices]
        return mask_of(sources[sources != targets], self.size)[self.class_of]

    @cached_property
    def closed(self) -> list[Positions]:
        return self.by_class(np.flatnonzero(~self.is_transient))

    @property
    def transient(self) -> Positions:
        return np.flatnonzero(self.is_transient)

    @property
    def absorbing(self) -> Positions:
        return np.flatnonzero(self._may_stay & (np.diff(self.moves.indptr) == 1))

    def period(self, states: Positions) -> int:
        """Of one class; 0 for a state that can never be seen twice."""
        if (may_stay := self._may_stay[states].any()) or len(states) == 1:
            return int(may_stay)
        depths = self.depths(states)
        sources, targets = self.moves[states][:, states].nonzero()
        return int(np.gcd.reduce(depths[sources] + 1 - depths[targets]))

    def depths(self, states: Positions) -> Positions:
        """The fewest moves from the first state of a class to each of its states."""
        from scipy.sparse.csgraph import dijkstra

        found = dijkstra(self.moves[states][:, states], indices=0, unweighted=True)
        return np.asarray(found, dtype=np.intp)

    def reached_from(self, starts: Positions, avoiding: Positions | None = None) -> Array:
        """A mask of the states that a walk from `starts` can visit, those included."""
        return _reached(self.moves, starts, avoiding)

    def reaching(self, goals: Positions, avoiding: Positions | None = None) -> Array:
        """A mask of the states from which a walk can come to `goals`, those included."""
        return _reached(self.moves.T.tocsr(), goals, avoiding)

    def sure_to_reach(self, goals: Positions) -> Array:
        """A mask of the states from which a walk comes to `goals` with probability 1."""
        lost = np.flatnonzero(~self.reaching(goals))
        return ~self.reaching(lost, avoiding=goals)

    @cached_property
    def _may_stay(self) -> Array:
        return np.asarray(self.moves.diagonal() > 0)

    def by_class(self, states: Positions) -> list[Positions]:
        in_order = states[self.class_of[states].argsort(kind="stable")]
        firsts = np.flatnonzero(np.diff(self.class_of[in_order], prepend=-1)).tolist()
        return [in_order[first:end] for first, end in pairwise([*firsts, len(states)])]


def _reached(moves: Sparse, starts: Positions, avoiding: Positions | None) -> Array:
    """One more state leads to all the starts, and takes the place of those to avoid."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order

    size = moves.shape[0]
    targets = np.append(moves.indices, starts.astype(moves.indices.dtype))
    if avoiding is not None:
        targets[mask_of(avoiding, size)[targets]] = size
    ends = np.append(moves.indptr, np.array(len(targets), dtype=moves.indptr.dtype))
    graph = csr_array((np.ones(len(targets)), targets, ends), shape=(size + 1, size + 1))
    return mask_of(breadth_first_order(graph, size, return_predecessors=False), size + 1)[:size]
