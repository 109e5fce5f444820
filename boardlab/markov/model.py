"""What a chain is made of: labels, floats at once, and exact weights when they are asked for."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from boardlab._base.errors import BadInput, _brief
from boardlab.engine.weights import as_fraction, exact_weights, read_number
from boardlab.markov.exact import Exact, Weights
from boardlab.markov.floats import Floats
from boardlab.markov.labels import Array, Labels
from boardlab.markov.limits import MAX_EXACT_STATES
from boardlab.markov.structure import Structure

Arithmetic = Floats | Exact
#: How far from 1 a sum of rounded numbers may be.
TOLERANCE = 1e-8


class Model:
    """`weights` must pickle, as chains travel to other processes: no lambdas."""

    def __init__(self, labels: Labels, matrix: Array, weights: Callable[[], Weights]) -> None:
        self.labels = labels
        self.matrix = matrix
        self.size = len(labels)
        #: Where a walk begins if no start is given.
        self.home = labels.states[0]
        self._weights = weights

    @classmethod
    def from_weights(cls, labels: Labels, weights: Weights) -> "Model":
        matrix = np.zeros((len(labels), len(labels)))
        for source, row in enumerate(weights):
            total = sum(row.values())
            matrix[source, list(row)] = [weight / total for weight in row.values()]
        return cls(labels, matrix, partial(list, weights))

    @classmethod
    def from_formula(cls, labels: Labels, formula: Callable[[bool], Array]) -> "Model":
        """`formula(exact)` gives the matrix; the exact one is worked out only when needed."""
        matrix = formula(False)
        return cls(labels, matrix / matrix.sum(axis=1, keepdims=True), partial(_exactly, formula))

    @cached_property
    def structure(self) -> Structure:
        return Structure(self.matrix)

    def arithmetic(self, exact: bool) -> Arithmetic:
        return self._exact if exact else Floats(self.matrix)

    @cached_property
    def _exact(self) -> Exact:
        if self.size > MAX_EXACT_STATES:
            raise BadInput(
                f"Exact answers are limited to {MAX_EXACT_STATES:,} states, and this chain has "
                f"{self.size:,}. Leave out exact=True."
            )
        return Exact(self._weights())

    def identity(self, size: int, exact: bool) -> Array:
        matrix = self.arithmetic(exact).full((size, size), 0)
        matrix[np.diag_indices(size)] += 1
        return matrix

    def numbers(self, given: object, what: str, exact: bool) -> Array:
        """A number for each state, from a mapping (0 where it is silent), a list or a function."""
        if callable(given):
            given = {state: given(state) for state in self.labels.states}
        elif isinstance(given, list | tuple) or (isinstance(given, np.ndarray) and given.ndim):
            if len(given) != self.size:
                raise BadInput(f"{what} has {len(given)} numbers for {self.size} states.")
            given = dict(zip(self.labels.states, given, strict=True))
        if not isinstance(given, Mapping | pd.Series):
            raise BadInput(f"{what} must map states to numbers; got {_brief(given)}.")
        values = self.arithmetic(exact).full(self.size, 0)
        for state, value in given.items():
            number = read_number(bool(value) if isinstance(value, np.bool_) else value)
            if number is None or number > 1e300 or number < -1e300:
                raise BadInput(f"{what} of {_brief(state)} must be a number; got {_brief(value)}.")
            values[self.labels.position(state)] += as_fraction(number) if exact else float(number)
        return values

    def start(self, start: Any, exact: bool) -> Array:
        """The distribution at step 0, from one state or from the chance of each."""
        if start in self.labels or not isinstance(start, Mapping | pd.Series | list | np.ndarray):
            start = {self.labels.states[self.labels.position(start)]: 1}
        shares = self.numbers(start, "start", exact)
        if (shares < 0).any() or abs(shares.sum() - 1) > TOLERANCE:
            raise BadInput(
                "The chances in start must be 0 or more and sum to 1; "
                f"they sum to {float(shares.sum()):.10g}."
            )
        return np.asarray(shares / shares.sum())

    def first_or(self, start: Any) -> Any:
        """The start to use where it may be left out."""
        return self.home if start is None and None not in self.labels else start


def weights_of(matrix: Iterable[Array]) -> Weights:
    """From rows of Fractions or floats."""
    rows: list[dict[int, Fraction]] = [
        {target: as_fraction(row[target]) for target in np.flatnonzero(row).tolist()}
        for row in matrix
    ]
    return [exact_weights(row) for row in rows]


def _exactly(formula: Callable[[bool], Array]) -> Weights:
    return weights_of(formula(True))
