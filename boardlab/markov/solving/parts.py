"""Cut a system into parts that can be solved one after another, and choose a method for each."""

from itertools import pairwise

import numpy as np

from boardlab._base.errors import BadInput
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.markov import searches
from boardlab.markov.arrays import Array
from boardlab.markov.limits import LEAST_HELD, MAX_DENSE_STATES, MAX_ERROR
from boardlab.markov.solving import dense, elimination, proved
from boardlab.markov.solving.system import NOISE, System
from boardlab.markov.solving.wide import Wide
from boardlab.markov.sparse import SMALL, Sparse, uses_scipy

#: Classes of up to so many states are solved together, in batches of about so many states.
_SMALL_CLASS, _BATCH = 200, 40_000
#: Without scipy a batch is a dense matrix, and so far smaller.
_DENSE_BATCH = 64
_STEPS_TO_A_LIKELY_STATE = 12


def solve(moves: Sparse, leaks: Array, gains: Array, transposed: bool = False) -> Array:
    """x in x = gains + Q x, or in x = gains + x Q. Every walk must leak in the end.

    `moves` is Q, whose diagonal does not matter, and `leaks` is each state's chance of leaving.
    """
    if not gains.size:
        return gains
    if gains.min() < 0:
        paid, lost = gains.clip(0), (-gains).clip(0)
        return solve(moves, leaks, paid, transposed) - solve(moves, leaks, lost, transposed)
    system = System(_off_diagonal(moves), leaks, gains.reshape(len(leaks), -1), transposed)
    with np.errstate(all="ignore"):
        found = _solved(system).floats()
    if not np.isfinite(found).all():
        raise BadInput(Phrase("markov.answer.overflow"))
    return found.reshape(gains.shape)


def balance(moves: Sparse) -> Array:
    """The stationary distribution of an irreducible chain."""
    if (size := moves.shape[0]) == 1:
        return np.ones(1)
    # Count the visits between two to one state. Any would do, but a likely one is far quicker.
    arriving, shares = moves.transposed(), np.ones(size)
    for _ in range(_STEPS_TO_A_LIKELY_STATE):
        shares += arriving @ shares
    is_home = np.arange(size) == shares.argmax()
    # The moves into it become leaks, so that it is visited just once, at the start.
    leaks, start = moves @ is_home.astype(float), is_home.astype(float)[:, None]
    with np.errstate(all="ignore"):
        visits = _solved(System(_off_diagonal(moves, ~is_home), leaks, start, transposed=True))
        shares = visits.floats(visits.exponents.max()).ravel()
        return np.asarray(shares / shares.sum())


def _off_diagonal(moves: Sparse, targets: Array | None = None) -> Sparse:
    kept = (moves.indices != moves.sources) & (moves.data > 0)
    return moves.where(kept if targets is None else kept & targets[moves.indices])


def _solved(system: System) -> Wide:
    found = None if _is_dense(system) else _part_by_part(system)
    return _whole(system, MAX_ERROR) if found is None else Wide.of(found)


def _is_dense(system: System) -> bool:
    size, problems = system.gains.shape
    is_full = max(problems * size, system.moves.nnz) > size**2 / 10
    return bool(size <= SMALL or (is_full and size <= MAX_DENSE_STATES))


def _whole(system: System, tolerance: float, in_order: bool = False) -> Wide:
    size, is_dense = len(system.leaks), _is_dense(system)
    found = dense.solve(system) if is_dense else proved.solve(system, tolerance, in_order)
    if found is None and (wide := elimination.solve(system)) is not None:
        return wide
    if found is None and size <= MAX_DENSE_STATES and not is_dense:
        found = dense.solve(system)
    if found is None:
        raise BadInput(Phrase("markov.answer.unproved", states=size))
    return Wide.of(found)


def _part_by_part(system: System, check_tiny: bool = True) -> Array | None:
    """None if it is all one class, or if floats cannot carry the values from part to part."""
    order, cuts, sizes = _parts(system.moves, system.transposed)
    if sizes[0] == len(order):
        return None
    moves, gains = system.moves.rows(order).columns(order), system.gains[order]
    part_of = np.repeat(np.arange(len(cuts) - 1, dtype=np.int32), np.diff(cuts))
    crossing = part_of[moves.sources] != part_of[moves.indices]
    between, moves = moves.where(crossing), moves.where(~crossing)
    leaks = system.leaks[order] + between.row_sums()
    drawing = between.transposed() if system.transposed else between
    found = np.zeros(gains.shape)
    for first, end in progress(list(pairwise(cuts.tolist())), "Solving"):
        at = slice(first, end)
        rows = moves.run(first, end)
        own = Sparse(rows.data, rows.indices - first, rows.indptr, end - first)
        part = System(
            own, leaks[at], gains[at] + drawing.run(first, end) @ found, system.transposed
        )
        tolerance = max(MAX_ERROR * (end - first) / len(order), MAX_ERROR / len(cuts)) / 2
        found[at] = _whole(part, tolerance, sizes[first] <= _SMALL_CLASS).floats()
        if not np.isfinite(found[at]).all():
            return None
    if check_tiny and found.min() < LEAST_HELD:
        # What underflowed in one part must not be multiplied up again in a later one.
        growth = _part_by_part(system._replace(gains=np.ones((len(order), 1))), check_tiny=False)
        if growth is None or growth.max() * NOISE > MAX_ERROR * LEAST_HELD:
            return None
    return found[np.argsort(order)]


def _parts(moves: Sparse, transposed: bool) -> tuple[Array, Array, Array]:
    """The states in the order of solving, where each part begins, and each state's class's size."""
    numbers = searches.components(moves)
    numbers = numbers.max() - numbers if transposed else numbers
    sizes = np.bincount(numbers)
    firsts, is_large = sizes.cumsum() - sizes, sizes > _SMALL_CLASS
    batch = _BATCH if uses_scipy(len(numbers)) else _DENSE_BATCH
    begins = is_large | np.roll(is_large, 1) | (np.diff(firsts // batch, prepend=-1) > 0)
    cuts = np.append(firsts[begins], len(numbers))
    return np.argsort(numbers, kind="stable"), cuts, np.repeat(sizes, sizes)
