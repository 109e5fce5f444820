"""The value of each node under one policy: a system of linear equations."""

from typing import Any, SupportsInt

import numpy as np

from boardlab._base.errors import BadInput
from boardlab.markov import solving
from boardlab.markov.arrays import Array, mask_of
from boardlab.markov.decisions import graphs
from boardlab.markov.decisions.process import Process
from boardlab.markov.decisions.steps import TooLarge, said
from boardlab.markov.limits import MAX_EXACT_STATES
from boardlab.markov.sparse import Sparse


class Unsettled(Exception):
    """Play can come back to this node for ever, with points that keep changing."""

    def __init__(self, node: SupportsInt) -> None:
        self.node = int(node)


class Imprecise(Exception):
    """Floats cannot tell what is best, or how good it is."""


def evaluate(process: Process, policy: Array) -> Array:
    trapped = graphs.trapped(process, policy)
    if (earning := trapped & (process.points[policy] != 0)).any():
        raise Unsettled(earning.argmax())
    values = process.zeros()
    values[:-1] = np.where(trapped, process.endless, process.points[policy])
    branches, sources = process.branches(policy[~trapped])
    targets, chances = process.target[branches], process.chance[branches]
    (_solve_exactly if process.exact else _solve)(sources, targets, chances, values)
    return values


def _solve(sources: Array, targets: Array, chances: Array, values: Array) -> None:
    """Turn the points in `values` into their sums along the moves."""
    size, inside = len(values) - 1, targets < len(values) - 1
    moves = Sparse.of(sources[inside], targets[inside], chances[inside], (size, size))
    # A node with no moves is trapped, and keeps the value that it was given.
    leaks = np.bincount(sources[~inside], chances[~inside], size) + ~mask_of(sources, size)
    try:
        values[:-1] = solving.solve(moves, leaks.astype(float), values[:-1])
    except BadInput as error:
        raise Imprecise from error


def _solve_exactly(sources: Array, targets: Array, chances: Array, values: Array) -> None:
    from flint import fmpq_mat

    component, layer = graphs.layers(sources, targets, len(values))
    moves: list[list[tuple[int, Any]]] = [[] for _ in values]
    for source, target, chance in zip(sources.tolist(), targets.tolist(), chances, strict=True):
        moves[source].append((target, chance))
    order = np.lexsort((component, layer))
    for nodes in np.split(order, np.flatnonzero(np.diff(component[order])) + 1):
        if len(nodes) > MAX_EXACT_STATES:
            raise TooLarge(said("exact_cycle", most=MAX_EXACT_STATES))
        places = {node: place for place, node in enumerate(nodes.tolist())}
        matrix, known = fmpq_mat(len(nodes), len(nodes)), values[nodes].tolist()
        for node, place in places.items():
            matrix[place, place] = 1
            for target, chance in moves[node]:
                if target in places:
                    matrix[place, places[target]] -= chance
                else:
                    known[place] += chance * values[target]
        values[nodes] = matrix.solve(fmpq_mat(len(nodes), 1, known)).entries()
