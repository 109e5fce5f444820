"""A decision process as arrays, in floats or in exact fractions."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

import numpy as np

from boardlab.markov.arrays import Array, spans, starts
from boardlab.markov.decisions.walking import OVER, Walk, drawn
from boardlab.markov.sparse import Sparse


@dataclass(frozen=True)
class Process:
    """Nodes have options, and options have branches; each has at least one.

    The node numbered `size` is the outside, where a branch goes that ends the game or leaves this
    part of it. All that is gained from there on is in the option's `points`, so an array of
    values has a last 0 for it. A policy is an array that holds an option for each node.
    """

    #: By node, and one more: where its options begin.
    first_option: Array
    #: By node: 1 where the value is to be raised, and -1 where it is to be lowered.
    side: Array
    #: By option, and one more: where its branches begin.
    first_branch: Array
    #: By option: its mean points, and their size before gains and losses cancel.
    points: Array
    bulk: Array
    #: By branch.
    target: Array
    chance: Array
    #: The value of going on for ever with no more points.
    endless: Any

    @classmethod
    def of(cls, walk: Walk, exact: bool) -> Self:
        first_branch = np.append(np.int32(0), walk.ends)
        small = not exact and max(walk.weights) < 2**32
        weights = np.array(walk.weights, dtype=float if small else object)
        totals = np.add.reduceat(weights, first_branch[:-1])
        number = rational if exact else float
        points = np.full(len(totals), number(0))
        for option, weighted in walk.points.items():
            points[option] = number(Fraction(weighted, int(totals[option])))
        if exact:
            weights = weights * rational(1)
        weights /= np.repeat(totals, np.diff(first_branch))
        target = np.array(walk.targets)
        target[target == OVER] = len(walk.positions)
        return cls(
            first_option=starts(np.fromiter(map(len, walk.options), int).clip(1)),
            side=1 - 2 * np.array(walk.seats),
            first_branch=first_branch,
            points=points,
            bulk=abs(points),
            target=target,
            chance=weights if exact else weights.astype(float, copy=False),
            endless=number(drawn(walk.players)),
        )

    @property
    def size(self) -> int:
        return len(self.side)

    @property
    def exact(self) -> bool:
        return bool(self.chance.dtype == object)

    @cached_property
    def owner(self) -> Array:
        """By option: its node."""
        return np.repeat(np.arange(self.size), np.diff(self.first_option))

    @cached_property
    def option_side(self) -> Array:
        return np.asarray(self.side[self.owner].astype(object if self.exact else float))

    @cached_property
    def _moves(self) -> Sparse:
        return Sparse(self.chance, self.target, self.first_branch, self.size + 1)

    def zeros(self) -> Array:
        return np.full(self.size + 1, rational(0) if self.exact else 0.0)

    def expected(self, values: Array) -> Array:
        """By option: the mean value of where it leads."""
        if self.exact:
            return np.add.reduceat(self.chance * values[self.target], self.first_branch[:-1])
        return self._moves @ values

    def worths(self, values: Array) -> Array:
        return np.asarray(self.points + self.expected(values))

    def touches(self, nodes: Array) -> Array:
        """By option: whether it may lead to a node that is marked."""
        return np.logical_or.reduceat(nodes[self.target], self.first_branch[:-1])

    def greatest(self, scores: Array) -> Array:
        """By node: the greatest score of its options."""
        return np.maximum.reduceat(scores, self.first_option[:-1])

    def best(self, scores: Array) -> Array:
        """By node: the first option with the greatest score."""
        tops = np.flatnonzero(scores == self.greatest(scores)[self.owner])
        return tops[np.searchsorted(tops, self.first_option[:-1])]

    def branches(self, options: Array) -> tuple[Array, Array]:
        """The branches of these options, and for each the node that it starts from."""
        counts = self.first_branch[options + 1] - self.first_branch[options]
        return spans(self.first_branch, options), np.repeat(self.owner[options], counts)

    def part(self, nodes: Array, options: Array, values: Array) -> "Process":
        """These nodes with these options, both sorted. `values` holds those of all beyond them."""
        branches = spans(self.first_branch, options)
        first_branch = starts(self.first_branch[options + 1] - self.first_branch[options])
        target, chance = self.target[branches], self.chance[branches]
        place = np.searchsorted(nodes, target)
        inside = nodes[place.clip(max=len(nodes) - 1)] == target
        beyond = chance * values[target] * ~inside
        return Process(
            first_option=np.append(
                np.searchsorted(options, self.first_option[nodes]), len(options)
            ),
            side=self.side[nodes],
            first_branch=first_branch,
            points=self.points[options] + np.add.reduceat(beyond, first_branch[:-1]),
            bulk=self.bulk[options] + np.add.reduceat(abs(beyond), first_branch[:-1]),
            target=np.where(inside, place, len(nodes)),
            chance=chance,
            endless=self.endless,
        )

    def in_floats(self) -> "Process":
        if not self.exact:
            return self
        points, bulk, chance = (a.astype(float) for a in (self.points, self.bulk, self.chance))
        return replace(self, points=points, bulk=bulk, chance=chance, endless=float(self.endless))


def rational(number: int | Fraction) -> Any:
    """FLINT's fractions are many times quicker than Python's."""
    from flint import fmpq

    return fmpq(number.numerator, number.denominator)
