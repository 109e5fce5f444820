"""The chain that users hold: the ways to make one, and its results as pandas tables."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from boardlab._base.files import FilePath
from boardlab.markov import derived, display, passage, sampling
from boardlab.markov.arrays import Array, Positions
from boardlab.markov.building import matrices, rules
from boardlab.markov.limits import DEFAULT_MAX_STATES
from boardlab.markov.model import Model
from boardlab.markov.questions import ArrayChain, Questions

if TYPE_CHECKING:
    import pandas as pd

    from boardlab.markov.count_test import CountTest
    from boardlab.markov.tables import Tables


class CanonicalForm(NamedTuple):
    #: The transient states first, and then the closed classes one by one.
    matrix: "pd.DataFrame"
    #: From transient to transient.
    Q: "pd.DataFrame"
    #: From transient to the others.
    R: "pd.DataFrame"


class Chain(Questions["pd.Series[Any]", "pd.DataFrame"]):
    """A finite Markov chain. Row i of `matrix` holds the chances of moving on from state i.

    Give rows of floats, Fractions, formulas or texts such as "1/6"; a DataFrame; a sparse matrix;
    or a list of `(from, to, chance)`. States are 0, 1, 2, … unless named. `rescale` divides each
    row by its sum, and a `final` state gets a row that leads to itself.

    Throughout, `exact=True` gives Fractions; a `start` is a state or `{state: chance}`; a `target`
    is a state, a list of states, or a function that is true of them.
    """

    def __init__(
        self,
        matrix: Any,
        states: Iterable[Hashable] | None = None,
        rescale: bool = False,
        final: Any = (),
    ) -> None:
        self._model = matrices.from_matrix(matrix, states, rescale, final)

    @classmethod
    def from_weights(
        cls, rows: "Mapping[Any, Mapping[Any, Any]] | pd.DataFrame", final: Any = ()
    ) -> Self:
        """From `{state: {next state: weight}}`, or a table. Each row is divided by its own sum."""
        return cls._of(matrices.from_weights(rows, final))

    @classmethod
    def from_rule(
        cls, step: Callable[[Any, Any], Hashable], start: Any, max_states: int = DEFAULT_MAX_STATES
    ) -> Self:
        """The exact chain of `step(state, roll)`, which returns the next state.

        `roll(die(6))` gives an outcome. The rule is run once for every way that its rolls can
        fall, so it must take all its chance from `roll` and remember nothing between calls.
        `start` may also be a list of states.
        """
        return cls._of(rules.from_rule(step, start, max_states))

    @classmethod
    def read(
        cls,
        path: FilePath,
        sheet: str | None = None,
        rescale: bool = False,
        final: Any = (),
        columns: Sequence[str] | None = None,
    ) -> Self:
        """From a matrix or a list of moves in a text file or a workbook.

        `columns` has the headings of a list's source, target and weight. With only the first two,
        each line counts 1.
        """
        from boardlab.markov.building import files

        return cls._of(files.read(path, sheet, rescale, final, columns))

    @classmethod
    def _of(cls, model: Model) -> Self:
        chain = cls.__new__(cls)
        chain._model = model
        return chain

    @property
    def arrays(self) -> ArrayChain:
        """This chain, with numpy arrays for results in place of pandas tables."""
        return ArrayChain(self._model)

    # Its shape

    def canonical_form(self, exact: bool = False) -> CanonicalForm:
        """The `matrix` with the transient states first, and its blocks `Q` and `R`."""
        arithmetic, structure = self._model.arithmetic(exact), self._model.structure
        transient, closed = structure.transient, np.concatenate(structure.closed)
        every = np.append(transient, closed)
        blocks = (every, every), (transient, transient), (transient, closed)
        return CanonicalForm(*(self._matrix(arithmetic.block(*at), *at) for at in blocks))

    def graph(self) -> Any:
        """A `networkx.DiGraph` with an edge for each possible move; its `weight` is the chance."""
        return derived.graph(self._model)

    def classes(self) -> "pd.DataFrame":
        """The communicating classes: their `states`, whether `closed`, and their `period`."""
        import pandas as pd

        return pd.DataFrame(derived.classes(self._model)).rename_axis("class")

    # Other chains

    def subs(self, values: Mapping[Any, Any]) -> Self:
        """A chain of formulas, with these numbers in place of its symbols."""
        return self._of(derived.substituted(self._model, values))

    def watched(self, states: Any) -> Self:
        """The chain seen only while it is in these states."""
        return self._of(derived.watched(self._model, self._model.labels.several(states)))

    def lumped(self, by: Any, average: bool = False) -> Self:
        """The chain of groups; `by` is a function or a mapping from state to group.

        A group's states must move to each group alike. If they do not, `average` weighs them by
        their long-run shares: that keeps the stationary distribution, but not waiting times.
        """
        return self._of(derived.lumped(self._model, by, average))

    # Trying it

    def walk(
        self,
        steps: int | None = None,
        start: Any = None,
        seed: int | None = None,
        *,
        until: Any = None,
    ) -> list[Any]:
        """The states visited, the start included. By default: the rule's, or the first state.

        It ends after `steps`, or on arriving at the target `until`; with neither, when absorbed.
        """
        model, goals = self._model, None
        if until is not None or steps is None:
            goals = passage.absorbing(model) if until is None else model.labels.several(until)
        return sampling.walk(model, steps, start, seed, goals)

    def test_counts(
        self, counts: Any, walkers: int = 1, start: Any = None, by: Any = None, seed: int | None = 0
    ) -> "CountTest":
        """Could `count_visits` have given these counts? With `by`, they are counts of groups."""
        from boardlab.markov import count_test

        return count_test.run(self._model, counts, start, walkers, by, seed)

    def __repr__(self) -> str:
        return f"<Chain: {display.summary(self._model)}>"

    def _repr_html_(self) -> str:
        return display.html(self._model)

    # Results as pandas tables

    @cached_property
    def _tables(self) -> "Tables":
        from boardlab.markov.tables import Tables

        return Tables(self._model.labels)

    def _vector(self, values: Array, name: str, at: Positions | None = None) -> "pd.Series[Any]":
        return self._tables.series(self._model.shown(values), name, at)

    def _matrix(
        self, values: Array, rows: Positions | None = None, columns: Positions | None = None
    ) -> "pd.DataFrame":
        return self._tables.frame(self._model.shown(values), rows, columns)

    def _list(self, values: Array, name: str, by: str | None = None) -> "pd.Series[Any]":
        return self._tables.numbered(self._model.shown(values), name, by)

    def _history(self, values: Array) -> "pd.DataFrame":
        return self._tables.history(self._model.shown(values))
