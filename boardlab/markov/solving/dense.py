"""Solve a small or full system by inverting it, in a way that keeps tiny chances' digits."""

import numpy as np

from boardlab._base.progress import Meter
from boardlab.markov.arrays import Array
from boardlab.markov.limits import MAX_ERROR
from boardlab.markov.solving.system import NOISE, System

_LARGEST_BLOCK = 256
_MOST_RETURNS = 5_000
#: More than all the underflows of an inversion can add up to.
_UNDERFLOW = 1e-312


def solve(system: System) -> Array | None:
    """None if numbers beyond the range of floats could have mattered."""
    size = len(system.leaks)
    with Meter("Solving", size**3, bar_format="{l_bar}{bar}| {elapsed}") as meter:
        visits = _visits(system.moves.toarray(), system.leaks, meter)
    found: Array = (visits.T if system.transposed else visits) @ system.gains
    largest = found.max(axis=0)
    allowed = np.maximum(MAX_ERROR * found.min(axis=0), NOISE * largest)
    is_safe = np.isfinite(largest) & (_UNDERFLOW * visits.max() * largest <= allowed)
    return found if is_safe.all() else None


def _visits(moves: Array, leaks: Array, meter: Meter) -> Array:
    """(I − moves)⁻¹.

    It eliminates half of the states at a time and never subtracts (the idea of Grassmann, Taksar
    and Heyman), so that even a chance of 1e-20 keeps its digits.
    """
    size = len(leaks)
    if size == 1:
        return (1 / leaks).reshape(1, 1)
    if size <= _LARGEST_BLOCK and (visits := _by_lapack(moves, leaks)) is not None:
        meter(size**3)
        return visits
    half = size // 2
    out, back = moves[:half, half:], moves[half:, :half]
    first = _visits(moves[:half, :half], leaks[:half] + out.sum(axis=1), meter)
    exits, entries = first @ out, back @ first
    work = (size**3 - half**3 - (size - half) ** 3) // 2
    meter(work)
    rest_leaks = leaks[half:] + entries @ leaks[:half]
    second = _visits(moves[half:, half:] + back @ exits, rest_leaks, meter)
    visits = np.empty((size, size))
    visits[half:, half:] = second
    visits[:half, half:] = exits @ second
    visits[half:, :half] = second @ entries
    visits[:half, :half] = first + exits @ visits[half:, :half]
    meter(work)
    return visits


def _by_lapack(moves: Array, leaks: Array) -> Array | None:
    """The quick way, if its result checks.

    If each entry meets its equation to within a share s of itself, it is off by at most s times
    the sum of the mean returns to each state.
    """
    moves = moves - np.diag(moves.diagonal())
    leaving = leaks + moves.sum(axis=1)
    try:
        # Transposed, no entry of a column is larger than its diagonal's, so no rows are swapped.
        visits: Array = np.linalg.inv(np.diag(leaving) - moves.T).T
    except np.linalg.LinAlgError:
        return None
    entries, exits = visits @ moves + np.eye(len(leaks)), visits * leaving
    returns = exits.trace()
    is_met = np.abs(entries - exits) * returns <= MAX_ERROR / 10 * exits + _UNDERFLOW / 1_000
    return visits if 0 < returns < _MOST_RETURNS and is_met.all() else None
