"""What follows from which moves are possible, whatever their chances."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from boardlab.markov import searches
from boardlab.markov.arrays import Array, Positions, mask_of
from boardlab.markov.sparse import Sparse


class Structure:
    def __init__(self, moves: Sparse) -> None:
        self.moves = moves
        self.size: int = moves.shape[0]

    @cached_property
    def class_of(self) -> Positions:
        """Each state's communicating class, numbered in the order of their first states."""
        numbers = searches.components(self.moves)
        if not numbers.any():
            return numbers
        _, firsts = np.unique(numbers, return_index=True)
        return np.asarray(firsts.argsort().argsort().astype(np.int32)[numbers])

    @cached_property
    def classes(self) -> list[Positions]:
        return self.by_class(np.arange(self.size))

    @cached_property
    def is_transient(self) -> Array:
        sources, targets = self.class_of[self.moves.sources], self.class_of[self.moves.indices]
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
        inside = self.moves.rows(states).columns(states)
        return int(np.gcd.reduce(depths[inside.sources] + 1 - depths[inside.indices]))

    def depths(self, states: Positions) -> Positions:
        """The fewest moves from the first state of a class to each of its states."""
        return searches.heights(self.moves.rows(states).columns(states))

    def reached_from(self, starts: Positions, avoiding: Positions | None = None) -> Array:
        """A mask of the states that a walk from `starts` can visit, those included."""
        return _reached(self.moves, starts, avoiding)

    def reaching(self, goals: Positions, avoiding: Positions | None = None) -> Array:
        """A mask of the states from which a walk can come to `goals`, those included."""
        return _reached(self.moves.transposed(), goals, avoiding)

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
    size = moves.shape[0]
    targets = np.append(moves.indices, starts.astype(moves.indices.dtype))
    if avoiding is not None:
        targets[mask_of(avoiding, size)[targets]] = size
    graph = Sparse(np.ones(len(targets)), targets, np.append(moves.indptr, len(targets)), size + 1)
    return mask_of(searches.breadth_first(graph, size)[0], size + 1)[:size]
