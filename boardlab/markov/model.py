"""What a chain is made of: labels, floats at once, and exact weights when they are asked for."""

from array import array
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np

from boardlab._base.errors import BadInput, brief_repr
from boardlab._base.text import Phrase
from boardlab.engine.weights import exact_weights, is_formula, read_number
from boardlab.markov.arithmetic import Arithmetic, Exact, Floats, Formulas, WithFlint, has_flint
from boardlab.markov.arithmetic.formulas import factored
from boardlab.markov.arrays import RAREST, Array, Positions, Weights
from boardlab.markov.labels import Labels, is_mapping
from boardlab.markov.limits import MAX_EXACT_STATES, SUM_TOLERANCE, check_cells
from boardlab.markov.sparse import Sparse
from boardlab.markov.structure import Structure

T = TypeVar("T")


class Model:
    """`weights` must pickle, as chains travel to other processes: no lambdas.

    Each row of `moves` is sorted. With formulas, it tells only which moves are possible.
    """

    def __init__(
        self,
        labels: Labels,
        moves: Sparse,
        weights: Callable[[], Weights],
        has_formulas: bool = False,
    ) -> None:
        self.labels = labels
        self.size = len(labels)
        self.structure = Structure(moves)
        self.has_formulas = has_formulas
        #: Where a walk begins if no start is given: a state, or the chance of each.
        self.home = labels.states[0]
        self._weights = weights

    @classmethod
    def from_weights(cls, labels: Labels, weights: Iterable[dict[int, Any]]) -> "Model":
        rows = Rows()
        for row in weights:
            rows.add(row)
        return rows.model(labels)

    def check_numbers(self) -> None:
        if self.has_formulas:
            raise BadInput(Phrase("markov.answer.needs_numbers"))

    @property
    def floats(self) -> Floats:
        self.check_numbers()
        return Floats(self.structure.moves)

    @cached_property
    def exact(self) -> Exact:
        if self.size > MAX_EXACT_STATES:
            kind = "formula_states" if self.has_formulas else "exact_states"
            raise BadInput(Phrase(f"markov.answer.{kind}", most=MAX_EXACT_STATES, count=self.size))
        fractions = WithFlint if has_flint() else Exact
        return (Formulas if self.has_formulas else fractions)(self._weights())

    def arithmetic(self, exact: bool) -> Arithmetic:
        return self.exact if exact or self.has_formulas else self.floats

    def taking(self, numbers: Iterable[Any]) -> "Model":
        """This chain, in formulas if one of these numbers is a formula."""
        if self.has_formulas or not any(map(is_formula, numbers)):
            return self
        return Model(self.labels, self.structure.moves, self._weights, has_formulas=True)

    def identity(self, size: int, exact: bool) -> Array:
        check_cells(size, size)
        matrix = self.arithmetic(exact).full((size, size), 0)
        matrix[np.diag_indices(size)] += 1
        return matrix

    def indicator(self, states: Positions, exact: bool) -> Array:
        values = self.arithmetic(exact).full(self.size, 0)
        values[states] += 1
        return values

    def by_state(self, given: Any, what: str) -> dict[Any, Any]:
        """From a mapping, a list in the order of the states, or a function."""
        if callable(given):
            return {state: given(state) for state in self.labels.states}
        if isinstance(given, list | tuple) or (isinstance(given, np.ndarray) and given.ndim):
            if len(given) != self.size:
                sizes = {"count": len(given), "size": self.size}
                raise BadInput(Phrase("markov.input.number_count", what=what, **sizes))
            return dict(zip(self.labels.states, given, strict=True))
        if not is_mapping(given):
            raise BadInput(Phrase("markov.input.not_by_state", what=what, got=brief_repr(given)))
        return dict(given.items())

    def numbers(self, given: object, what: str, exact: bool) -> Array:
        """A number for each state; 0 where a mapping is silent."""
        arithmetic = self.arithmetic(exact)
        values = arithmetic.full(self.size, 0)
        for state, value in self.by_state(given, what).items():
            number = value.item() if isinstance(value, np.generic) else value
            if not (self.has_formulas and is_formula(number)):
                number = number if type(number) in (int, float) else read_number(number)
                if number is None or not abs(number) <= 1e300:
                    found = {"state": brief_repr(state), "got": brief_repr(value)}
                    raise BadInput(Phrase("markov.input.not_number", what=what, **found))
            values[self.labels.position(state)] += arithmetic.number(number)
        return values

    def start(self, start: Any, exact: bool) -> Array:
        """The distribution at step 0, from one state or from the chance of each."""
        if start in self.labels or not (is_mapping(start) or isinstance(start, list | np.ndarray)):
            return self.indicator(np.array([self.labels.position(start)]), exact)
        shares = self.numbers(start, "start", exact)
        total, known = shares.sum(), shares
        if self.has_formulas:
            total, known = total.cancel(), shares[[not is_formula(share) for share in shares]]
        if is_formula(total) or (known < 0).any() or abs(total - 1) > SUM_TOLERANCE:
            shown = str(total) if is_formula(total) else f"{float(total):.10g}"
            raise BadInput(Phrase("markov.input.start_sum", total=shown))
        return np.asarray(shares / total)

    def start_or_home(self, start: Any) -> Array:
        """In floats, where a start may be left out."""
        return self.start(self.home if start is None and None not in self.labels else start, False)

    def shown(self, values: T) -> T:
        return factored(values) if self.has_formulas else values


class Rows:
    """A chain's rows as they are found, kept in a few bytes for each move."""

    def __init__(self) -> None:
        self._ends, self._targets, self._chances = array("i", [0]), array("i"), array("d")
        #: Kept only while the chain is small enough for exact answers.
        self._weights: Weights = []
        self._has_formulas = False

    def add(self, row: dict[int, Any]) -> None:
        """The next state's row: whole weights above 0, or formulas."""
        total = sum(row.values())
        if type(total) is not int:
            # Twice, as the symbols may cancel: every outcome of a roll may lead to one state.
            row = exact_weights(exact_weights(row))
            total = sum(row.values())
        if type(total) is int:
            self._chances.extend([weight / total for weight in row.values()])
        else:
            self._chances.extend([1.0] * len(row))
            self._has_formulas = True
        if len(self._weights) < MAX_EXACT_STATES:
            self._weights.append(row)
        self._targets.extend(row)
        self._ends.append(len(self._targets))

    def model(self, labels: Labels, order: list[int] | None = None) -> Model:
        """`order` has, for each of the labels, the number of its row here."""
        size, weights = len(labels), self._weights if len(labels) <= MAX_EXACT_STATES else []
        chances = np.frombuffer(self._chances).clip(RAREST)
        sources = np.repeat(np.arange(size, dtype=np.int32), np.diff(self._ends))
        targets = np.array(self._targets)
        if order is not None:
            places = np.argsort(order).astype(np.int32)
            sources, targets = places[sources], places[targets]
            rows = (weights[number] for number in order) if weights else ()
            weights = [{int(places[to]): weight for to, weight in row.items()} for row in rows]
        moves = Sparse.of(sources, targets, chances, (size, size))
        return Model(labels, moves, partial(list, weights), self._has_formulas)
