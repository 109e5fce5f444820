"""A chain's eigenvalues, each right to nine decimals or else left out.

Those of a drifting walk are so sensitive that floats turn real ones into a ring of complex ones.
"""

import math
from typing import Any

import numpy as np

from boardlab._base.errors import BadInput
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.markov import searches
from boardlab.markov.arithmetic import has_flint
from boardlab.markov.arrays import Array, Positions
from boardlab.markov.limits import LEAST_HELD, MAX_ERROR, MAX_EXACT_STATES
from boardlab.markov.model import Model
from boardlab.markov.notices import warn
from boardlab.markov.sparse import Sparse

#: For the exact characteristic polynomial: a class's states, and the digits of its coefficients.
_MOST_EXACT_STATES, _MOST_DIGITS = 250, 3_000
_MOST_FORMULA_STATES = 12
_BALANCING_ROUNDS = 50


def spectrum(model: Model, count: int) -> Array:
    """The `count` largest, found class by class, as the matrix is block triangular."""
    if model.has_formulas:
        return _as_formulas(model)[:count]
    structure = model.structure
    is_alone = np.bincount(structure.class_of)[structure.class_of] == 1
    parts = [(structure.moves.diagonal()[is_alone], np.ones(is_alone.sum(), dtype=bool))]
    larger = structure.by_class(np.flatnonzero(~is_alone))
    parts += [_of_class(model, states, count) for states in progress(larger, "Classes")]
    values, is_sure = (np.concatenate(part) for part in zip(*parts, strict=True))
    values = values.astype(complex)
    order = np.lexsort((-values.imag, -values.real.round(12), -np.abs(values).round(12)))
    values, is_sure = values[order[:count]], is_sure[order[:count]]
    if not is_sure.all():
        warn(Phrase("markov.answer.sensitive", count=(~is_sure).sum(), size=len(values)))
    return np.where(is_sure, values, np.nan)


def _of_class(model: Model, states: Positions, count: int) -> tuple[Array, Array]:
    """Its eigenvalues, and which of them can be trusted."""
    block, all_sure = model.floats.block(states, states), np.ones(len(states), dtype=bool)
    if _is_reversible(block):  # Then it is similar to this symmetric matrix, which is harmless.
        return np.linalg.eigvalsh(np.sqrt(block) * np.sqrt(block.T)), all_sure
    balanced = _balanced(block)
    (values, right), (_, left) = np.linalg.eig(balanced), np.linalg.eig(balanced.T)
    # An eigenvalue moves by the rounding error over the cosine between its two vectors. The left
    # vectors of all other eigenvalues are at right angles to its right one.
    rounding = 4 * np.finfo(float).eps * np.linalg.norm(balanced)
    is_sure = rounding <= MAX_ERROR * np.abs(left.T @ right).max(axis=0)
    is_wanted = np.abs(values) >= np.sort(np.abs(values))[-count:][0]
    if not is_sure[is_wanted].all() and (roots := _by_polynomial(model, states)) is not None:
        return roots, all_sure
    if not model.structure.is_transient[states[0]]:
        nearest = np.abs(values - 1).argmin()
        values[nearest], is_sure[nearest] = 1, True
    return values, is_sure


def _balanced(block: Array) -> Array:
    """A similar matrix in which each row is about as large as its column (Osborne's balancing)."""
    moves, scale = block - np.diag(block.diagonal()), np.ones(len(block))
    for _ in range(_BALANCING_ROUNDS):
        rows, columns = moves @ scale / scale, (1 / scale) @ moves * scale
        # All states change at once, so each takes only half of its step.
        steps = np.round((np.log2(rows.clip(LEAST_HELD)) - np.log2(columns.clip(LEAST_HELD))) / 4)
        if not steps.any():
            break
        scale = (scale * 2**steps).clip(2.0**-400, 2.0**400)
    return np.asarray(block * (scale / scale[:, None]))


def _is_reversible(block: Array) -> bool:
    """Whether each cycle is as likely one way round as the other (Kolmogorov's criterion)."""
    if ((block > 0) != (block.T > 0)).any():
        return False
    moves, logs = Sparse.of_dense(block), np.log(np.where(block > 0, block, 1))
    rises, sources, targets = logs - logs.T, moves.sources, moves.indices
    heights = searches.heights(moves, rises)
    gaps = heights[targets] - heights[sources] - rises[sources, targets]
    return bool(np.abs(gaps).max() < MAX_ERROR)


def _by_polynomial(model: Model, states: Positions) -> Array | None:
    """The roots of the exact characteristic polynomial, which FLINT encloses with proof."""
    if model.size > MAX_EXACT_STATES or len(states) > _MOST_EXACT_STATES or not has_flint():
        return None
    from flint import fmpq, fmpq_mat

    block = model.exact.block(states, states)
    if len(states) * math.log10(math.lcm(*(entry.denominator for entry in block.flat))) > (
        _MOST_DIGITS * max(1, (40 / len(states)) ** 3)
    ):
        return None
    entries = [fmpq(entry.numerator, entry.denominator) for entry in block.flat]
    roots = fmpq_mat(*block.shape, entries).charpoly().complex_roots()
    return np.array([complex(root) for root, times in roots for _ in range(times)])


def _as_formulas(model: Model) -> Array:
    import sympy

    values: list[Any] = []
    for states in model.structure.classes:
        found = []
        if len(states) <= _MOST_FORMULA_STATES:
            polynomial = sympy.Matrix(model.exact.block(states, states)).charpoly()
            found = sympy.roots(polynomial, multiple=True)
        if len(found) < len(states):
            raise BadInput(Phrase("markov.answer.needs_numbers"))
        values += found
    return np.fromiter(sorted(values, key=lambda value: value != 1), object, len(values))
