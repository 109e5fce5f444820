"""What can be told from which moves are possible, whatever their chances."""

from collections.abc import Iterator

import numpy as np

from boardlab.markov import searches
from boardlab.markov.arrays import Array, starts
from boardlab.markov.decisions.process import Process
from boardlab.markov.sparse import Sparse

_NEAR = 20


def _edges(sources: Array, targets: Array, size: int) -> Sparse:
    return Sparse.of(sources, targets, np.ones(len(sources), bool), (size, size))


def _components(sources: Array, targets: Array, size: int) -> Array:
    """By node: a number that it shares with the nodes that it can reach and return from."""
    return searches.components(_edges(sources, targets, size))


def layers(sources: Array, targets: Array, size: int) -> tuple[Array, Array]:
    """By node: its component, and its layer. A move out of a component goes down."""
    component = _components(sources, targets, size)
    count = int(component.max()) + 1
    above, below = component[sources], component[targets]
    leaves = above != below
    upwards = _edges(below[leaves], above[leaves], count)
    first, uppers = upwards.indptr.data, upwards.indices.data
    waiting = np.bincount(upwards.indices, minlength=count).tolist()
    layer = [0] * count
    ready = [lowest for lowest in range(count) if not waiting[lowest]]
    for lower in ready:
        for upper in uppers[first[lower] : first[lower + 1]]:
            waiting[upper] -= 1
            if not waiting[upper]:
                layer[upper] = layer[lower] + 1
                ready.append(upper)
    return component, np.array(layer)[component]


def stages(process: Process, nodes: Array, least: int) -> Iterator[tuple[Array, int]]:
    """The marked nodes in runs of whole layers, the lowest first, each with its count of layers."""
    counts = np.diff(process.first_branch[process.first_option])
    sources = np.repeat(np.arange(process.size, dtype=np.int32), counts)
    layer = layers(sources, process.target, process.size + 1)[1][:-1]
    del sources
    order = np.flatnonzero(nodes)[np.argsort(layer[nodes], kind="stable")]
    layer, begin = layer[order], 0
    while begin < len(order):
        top = layer[min(begin + least, len(order)) - 1]
        end = int(np.searchsorted(layer, top, side="right"))
        yield np.sort(order[begin:end]), int(top - layer[begin]) + 1
        begin = end


def trapped(process: Process, policy: Array) -> Array:
    """By node: whether it is in a class that play by this policy never leaves."""
    branches, sources = process.branches(policy)
    targets = process.target[branches]
    # Mostly every node is a few moves from the outside, which is far quicker to see.
    leaving = np.arange(process.size + 1) == process.size
    for _ in range(_NEAR):
        leaving[sources[leaving[targets]]] = True
        if leaving.all():
            return np.zeros(process.size, bool)
    component = _components(sources, targets, process.size + 1)
    closed = np.ones(process.size + 1, bool)
    closed[component[sources[component[sources] != component[targets]]]] = False
    return np.asarray(closed[component[:-1]])


def attractor(process: Process, allowed: Array, willing: Array, goal: Array) -> tuple[Array, Array]:
    """The nodes from which play by allowed options may reach the goal, the outside among them.

    At a `willing` node one option that may lead there is enough, and the second array holds it.
    At any other, every allowed option must. Elsewhere the second array holds -1.
    """
    options = np.flatnonzero(allowed)
    targets = process.target[process.branches(options)[0]]
    entering = np.repeat(options, np.diff(process.first_branch)[options])[np.argsort(targets)].data
    first = starts(np.bincount(targets, minlength=process.size + 1)).data
    needed = np.where(willing, 1, np.bincount(process.owner[options], minlength=process.size))
    reached = np.append(goal | (needed == 0), True)
    needed[reached[:-1]] = 0
    way = np.full(process.size, -1)
    left, owner, seen = needed.data, process.owner.data, bytearray(len(allowed))
    found = np.flatnonzero(reached).tolist()
    for node in found:
        for option in entering[first[node] : first[node + 1]]:
            if not seen[option] and left[source := owner[option]]:
                seen[option] = True
                left[source] -= 1
                if not left[source]:
                    way[source] = option
                    found.append(source)
    reached[found] = True
    return reached, way


def lasting(process: Process, allowed: Array) -> Array:
    """Those of the allowed options with which play can be kept from the outside for ever."""
    nowhere = np.zeros(process.size, bool)
    forced_out, _ = attractor(process, allowed, nowhere, nowhere)
    return np.asarray(allowed & ~process.touches(forced_out))


def circuits(process: Process, allowed: Array) -> tuple[Array, Array]:
    """Where play can go round for ever by allowed options: the maximal end components.

    Gives the options that can be taken again and again, and by node the number of its component.
    """
    while True:
        allowed = lasting(process, allowed)
        options = np.flatnonzero(allowed)
        branches, sources = process.branches(options)
        targets = process.target[branches]
        component = _components(sources, targets, process.size)
        leaving = branches[component[sources] != component[targets]]
        if not len(leaving):
            return allowed, component
        allowed[np.searchsorted(process.first_branch, leaving, side="right") - 1] = False
