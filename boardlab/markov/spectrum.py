"""A chain's eigenvalues, each right to nine decimals or else left out.

Those of a drifting walk are so sensitive that floats turn real ones into a ring of complex ones.
"""

import math
from typing import Any

import numpy as np

from boardlab._base.errors import BadInput
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.markov.arrays import Array, Positions
from boardlab.markov.limits import MAX_ERROR, MAX_EXACT_STATES
from boardlab.markov.model import Model
from boardlab.markov.notices import warn

#: For the exact characteristic polynomial: a class's states, and the digits of its coefficients.
_MOST_EXACT_STATES, _MOST_DIGITS = 250, 3_000
_MOST_FORMULA_STATES = 12


def spectrum(model: Model) -> Array:
    """Class by class, which is quicker and spares rounding: the matrix is block triangular."""
    if model.has_formulas:
        return _as_formulas(model)
    structure = model.structure
    is_alone = np.bincount(structure.class_of)[structure.class_of] == 1
    parts = [(structure.moves.diagonal()[is_alone], np.ones(is_alone.sum(), dtype=bool))]
    larger = structure.by_class(np.flatnonzero(~is_alone))
    parts += [_of_class(model, states) for states in progress(larger, "Classes")]
    values, is_sure = (np.concatenate(part) for part in zip(*parts, strict=True))
    values = values.astype(complex)
    order = np.lexsort((-values.imag, -values.real.round(12), -np.abs(values).round(12)))
    if not is_sure.all():
        warn(Phrase("markov.answer.sensitive", count=(~is_sure).sum(), size=model.size))
    return np.asarray(np.where(is_sure, values, np.nan)[order])


def _of_class(model: Model, states: Positions) -> tuple[Array, Array]:
    """Its eigenvalues, and which of them can be trusted."""
    from scipy.linalg import eig, matrix_balance

    block, all_sure = model.floats.block(states, states), np.ones(len(states), dtype=bool)
    if _is_reversible(block):  # Then it is similar to this symmetric matrix, which is harmless.
        return np.linalg.eigvalsh(np.sqrt(block) * np.sqrt(block.T)), all_sure
    balanced = matrix_balance(block, permute=False)[0]
    values, left, right = eig(balanced, left=True)
    # An eigenvalue moves by the rounding error over the cosine between its two vectors.
    rounding = 4 * np.finfo(float).eps * np.linalg.norm(balanced)
    is_sure = rounding <= MAX_ERROR * np.abs((left.conj() * right).sum(axis=0))
    if not is_sure.all() and (roots := _by_polynomial(model, states)) is not None:
        return roots, all_sure
    if not model.structure.is_transient[states[0]]:
        nearest = np.abs(values - 1).argmin()
        values[nearest], is_sure[nearest] = 1, True
    return values, is_sure


def _is_reversible(block: Array) -> bool:
    """Whether each cycle is as likely one way round as the other (Kolmogorov's criterion)."""
    from scipy.sparse.csgraph import breadth_first_order

    if ((block > 0) != (block.T > 0)).any():
        return False
    heights = np.zeros(len(block))
    order, parents = breadth_first_order(block > 0, 0)
    for state, parent in zip(order[1:], parents[order[1:]], strict=True):
        rise = math.log(block[parent, state]) - math.log(block[state, parent])
        heights[state] = heights[parent] + rise
    sources, targets = np.nonzero(block)
    rises = np.log(block[sources, targets]) - np.log(block[targets, sources])
    return bool(np.abs(heights[targets] - heights[sources] - rises).max() < MAX_ERROR)


def _by_polynomial(model: Model, states: Positions) -> Array | None:
    """The roots of the exact characteristic polynomial, which FLINT encloses with proof."""
    from flint import fmpq, fmpq_mat

    if model.size > MAX_EXACT_STATES or len(states) > _MOST_EXACT_STATES:
        return None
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
