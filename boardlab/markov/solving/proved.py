"""Solve a large sparse system roughly, refine the answer, and then prove how near it is.

With A = I − Q, no entry of A⁻¹ is negative. So if x leaves a residual of at most s, and A y ≥ s,
then no entry of x is off by more than y's. How x and y were found does not matter.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from boardlab._base.progress import Meter
from boardlab.markov.arrays import Array
from boardlab.markov.solving.equations import Equations, Matrix
from boardlab.markov.solving.system import NOISE, System

#: Takes a right-hand side and the size to expect of each unknown, if that is known.
Rough = Callable[[Array, Array | None], Array]

#: Factoring is affordable if the states fit in a band this wide, and of this area.
_WIDEST_BAND, _LARGEST_BAND = 2_500, 2.5e9
_MOST_ROUNDS = 60
_MOST_ITERATIONS = 3_000
#: The system is scaled up by this, to lift its residuals clear of underflow.
_LIFT = 2.0**50


class _Unsolved(Exception):
    pass


def solve(system: System, tolerance: float, in_order: bool) -> Array | None:
    """None if it cannot be proved. `in_order` says that the matrix is nearly triangular."""
    equations = Equations(system)
    try:
        with Meter("Solving", None) as meter:
            rough = _rough(equations.matrix, in_order, meter)
            columns = []
            for gains in system.gains.T:
                columns.append(_refined(equations, rough, _LIFT * gains, tolerance) / _LIFT)
                meter(1)
    except _Unsolved:
        return None
    return np.array(columns).T


def _refined(equations: Equations, rough: Rough, gains: Array, tolerance: float) -> Array:
    """The answer is proved as `found` + `change`, which has twice the digits of a float."""
    found, last_change = rough(gains, None).clip(0), np.inf
    for _ in range(_MOST_ROUNDS):
        residual, unseen = equations.residual(gains, found)
        unseen += _LIFT * 1e-18 * NOISE
        change = rough(residual, found)
        if not np.abs(change).sum() < 1e3 * last_change:
            raise _Unsolved
        last_change = min(last_change, np.abs(change).sum() + unseen.sum())
        left = np.abs(residual - equations.matrix @ change) + equations.rounding(change)
        found = (found + change).clip(0)
        if (left <= 3 * unseen).all():
            break
    else:
        raise _Unsolved
    slack = 5 * unseen
    bound = 2 * rough(slack, found)
    is_bound = (equations.matrix @ bound - equations.rounding(bound) >= slack).all()
    if not is_bound or not (bound <= tolerance * found + _LIFT * NOISE).all():
        raise _Unsolved
    return np.asarray(found)


def _rough(matrix: Matrix, in_order: bool, meter: Meter) -> Rough:
    ordering = "NATURAL" if in_order else _ordering(matrix)
    if ordering is None:
        return _iterating(matrix, meter)
    factors = _factored(matrix, ordering)
    return lambda gains, _: factors.solve(gains)


def _ordering(matrix: Matrix) -> str | None:
    """How to order the states for factoring, or None if the factors would be too large."""
    from scipy.sparse.csgraph import reverse_cuthill_mckee

    size, links = matrix.shape[0], (abs(matrix) + abs(matrix.T)).tocsr()
    # A few hubs, such as a start that all fall back to, cost little.
    ordinary = np.flatnonzero(np.diff(links.indptr) < 10 * np.sqrt(size))
    links = links[ordinary][:, ordinary]
    places = np.argsort(reverse_cuthill_mckee(links, symmetric_mode=True))
    width = np.abs(np.repeat(places, np.diff(links.indptr)) - places[links.indices]).max(initial=0)
    width += size - len(ordinary)
    if width > _WIDEST_BAND or width * size > _LARGEST_BAND:
        return None
    return "MMD_AT_PLUS_A" if len(ordinary) == size else "COLAMD"


def _factored(matrix: Matrix, ordering: str) -> Any:
    from scipy.sparse.linalg import splu

    try:
        # Pivots on the diagonal keep the signs, and so the digits of tiny entries.
        return splu(matrix.tocsc(), ordering, 0, panel_size=4, options={"SymmetricMode": True})
    except RuntimeError:  # Rounding has made it singular.
        raise _Unsolved from None


def _iterating(matrix: Matrix, meter: Meter) -> Rough:
    """By LGMRES, after a Gauss–Seidel sweep each way. Each unknown counts by its own size."""
    from scipy.sparse import tril, triu
    from scipy.sparse.linalg import LinearOperator, lgmres

    lower, upper = _factored(tril(matrix), "NATURAL"), _factored(triu(matrix), "NATURAL")
    diagonal, iterations = matrix.diagonal(), 0

    def swept(vector: Array) -> Array:
        return np.asarray(upper.solve(diagonal * lower.solve(vector)))

    scale = np.ones(len(diagonal))

    def rough(gains: Array, sizes: Array | None) -> Array:
        nonlocal iterations
        iterations = 0 if sizes is None else iterations
        # A round settles the unknowns down to a millionth of their scale. Smaller ones are noise.
        scale[:] = 1 if sizes is None else sizes + 1e-6 * scale + NOISE
        first = swept(gains)

        def times(vector: Array) -> Array:
            nonlocal iterations
            meter(1)
            if (iterations := iterations + 1) > _MOST_ITERATIONS:
                raise _Unsolved
            return swept(matrix @ (scale * vector)) / scale

        unit = np.abs(first / scale).max() or 1.0
        operator = LinearOperator(matrix.shape, times, dtype=float)
        scaled, unfinished = lgmres(
            operator, first / scale / unit, rtol=1e-8, inner_m=20, maxiter=50
        )
        if unfinished:
            raise _Unsolved
        found: Array = unit * scaled * scale
        if sizes is None:
            scale[:] = np.abs(found).max()
        return found

    return rough
