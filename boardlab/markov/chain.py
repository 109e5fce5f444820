"""The chain that users hold. Each method is a thin layer over one of the modules beside it."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Self

import pandas as pd

from boardlab._base.errors import whole_number
from boardlab._base.files import FilePath
from boardlab.markov import (
    count_test,
    derived,
    display,
    longrun,
    passage,
    rewards as paying,
    sampling,
    spectrum,
    stepwise,
)
from boardlab.markov.building import files, matrices, rules
from boardlab.markov.limits import DEFAULT_MAX_STATES, MAX_POWER
from boardlab.markov.model import Model


class Chain:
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
        cls, rows: Mapping[Any, Mapping[Any, Any]] | pd.DataFrame, final: Any = ()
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
        cls, path: FilePath, sheet: str | None = None, rescale: bool = False, final: Any = ()
    ) -> Self:
        """From a matrix or a list of moves in a CSV file or a workbook."""
        return cls._of(files.read(path, sheet, rescale, final))

    @classmethod
    def _of(cls, model: Model) -> Self:
        chain = cls.__new__(cls)
        chain._model = model
        return chain

    # What it is

    @property
    def states(self) -> list[Any]:
        return list(self._model.labels.states)

    def matrix(self, exact: bool = False, *, steps: int = 1) -> pd.DataFrame:
        """The chance of being in each state (columns) so many steps after each (rows)."""
        model, arithmetic = self._model, self._model.arithmetic(exact)
        if whole_number(steps, "steps", 0, MAX_POWER) == 1:
            return model.frame(arithmetic.matrix)
        return model.frame(arithmetic.after(model.identity(model.size, exact), steps))

    def canonical_form(self, exact: bool = False) -> passage.CanonicalForm:
        """The `matrix` with the transient states first, and its blocks `Q` and `R`."""
        return passage.canonical_form(self._model, exact)

    def graph(self) -> Any:
        """A `networkx.DiGraph` with an edge for each possible move; its `weight` is the chance."""
        return derived.graph(self._model)

    def classes(self) -> pd.DataFrame:
        """The communicating classes: their `states`, whether `closed`, and their `period`."""
        return derived.classes(self._model)

    def period(self) -> int:
        """The length of the cycle that the distribution settles into; 1 if aperiodic."""
        return longrun.period(self._model)

    def spectrum(self) -> "pd.Series[Any]":
        """The eigenvalues as complex numbers, from the largest modulus down.

        One that is too sensitive to be worked out is NaN, with a warning.
        """
        return pd.Series(self._model.shown(spectrum.spectrum(self._model)), name="eigenvalue")

    # Step by step

    def after(self, steps: int, start: Any, exact: bool = False) -> "pd.Series[Any]":
        """The chance of being in each state after this many steps."""
        model, steps = self._model, whole_number(steps, "steps", 0, MAX_POWER)
        shares = model.arithmetic(exact).after(model.start(start, exact), steps)
        return model.series(shares, "probability")

    def history(self, steps: int, start: Any, exact: bool = False) -> pd.DataFrame:
        """`after` for each step from 0 to `steps`, a row each."""
        return stepwise.history(self._model, self._model.start(start, exact), steps, exact)

    def distance(self, steps: int, start: Any = None, exact: bool = False) -> "pd.Series[Any]":
        """Total variation distance from `stationary` by step; by default from the worst start."""
        shares = None if start is None else self._model.start(start, exact)
        return stepwise.distance(self._model, shares, steps, exact)

    def mixing_time(self, within: float = 0.25, start: Any = None) -> int:
        """The first step at which `distance` is `within` or less."""
        shares = None if start is None else self._model.start(start, False)
        return longrun.mixing_time(self._model, within, shares)

    # The long run

    def stationary(self, exact: bool = False) -> "pd.Series[Any]":
        """The distribution that a step leaves as it is. If there are several, see `long_run`."""
        return self._model.series(longrun.stationary(self._model, exact), "probability")

    def long_run(self, start: Any, exact: bool = False) -> "pd.Series[Any]":
        """The expected share of time in each state. Every chain has one, from every start."""
        shares = longrun.long_run(self._model, self._model.start(start, exact), exact)
        return self._model.series(shares, "probability")

    def limit(self, start: Any, exact: bool = False) -> "pd.Series[Any]":
        """What `after` tends to. Where it keeps cycling instead, the error says so."""
        shares = longrun.limit(self._model, self._model.start(start, exact), exact)
        return self._model.series(shares, "probability")

    def return_times(self, exact: bool = False) -> "pd.Series[Any]":
        """The mean steps from each state back to itself; infinite for a transient one."""
        return self._model.series(passage.return_times(self._model, exact), "steps")

    # Getting there

    def first_passage(self, target: Any, exact: bool = False) -> "pd.Series[Any]":
        """The mean steps to the target: 0 at it, infinite from where a walk may never arrive."""
        steps = passage.mean_steps(self._model, self._model.labels.several(target), exact)
        return self._model.series(steps, "steps")

    def first_passages(self, exact: bool = False) -> pd.DataFrame:
        """`first_passage` from each state (rows) to each (columns)."""
        return self._model.frame(passage.all_mean_steps(self._model, exact))

    def time_variance(self, target: Any = None, exact: bool = False) -> "pd.Series[Any]":
        """The variance of the steps to the target; by default, of `steps_to_absorption`."""
        model = self._model
        if target is not None:
            goals = model.labels.several(target)
            return model.series(passage.variance_of_steps(model, goals, exact), "variance")
        variances = passage.variance_of_steps(model, passage.absorbing(model), exact)
        transient = model.structure.transient
        return model.series(variances[transient], "variance", transient)

    def hitting_probability(self, target: Any, exact: bool = False) -> "pd.Series[Any]":
        """The chance of ever arriving at the target, from each state."""
        chances = passage.chance_to_reach(self._model, self._model.labels.several(target), exact)
        return self._model.series(chances, "probability")

    def hitting_time(
        self,
        target: Any,
        start: Any,
        steps: int | None = None,
        exact: bool = False,
        *,
        again: bool = False,
    ) -> "pd.Series[Any]":
        """The chance that the first arrival is at step 0, 1, 2, …; by default until 1e-12 is left.

        With `again`, standing on the target at the start does not count: that is a return time.
        """
        model = self._model
        goals, shares = model.labels.several(target), model.start(start, exact)
        return stepwise.hitting_time(model, goals, shares, steps, bool(again), exact)

    def steps_to_absorption(self, exact: bool = False) -> "pd.Series[Any]":
        """The mean steps from each transient state; infinite if a walk may never be absorbed."""
        model, transient = self._model, self._model.structure.transient
        steps = passage.mean_steps(model, passage.absorbing(model), exact)
        return model.series(steps[transient], "steps", transient)

    def absorption_probabilities(self, exact: bool = False) -> pd.DataFrame:
        """The chance of ending in each absorbing state (columns) from each transient one (rows)."""
        model, chances = self._model, passage.absorption_probabilities(self._model, exact)
        return model.frame(chances, model.structure.transient, model.structure.absorbing)

    def fundamental_matrix(self, exact: bool = False) -> pd.DataFrame:
        """N = (I − Q)⁻¹: the mean visits to each transient state from each, the start included.

        With no transient state it is Kemeny and Snell's Z = (I − P + Π)⁻¹.
        """
        at, matrix = passage.fundamental_matrix(self._model, exact)
        return self._model.frame(matrix, at, at)

    # Rewards

    def total_reward(
        self, rewards: Any, steps: int | None = None, discount: Any = 1, exact: bool = False
    ) -> "pd.Series[Any]":
        """The expected total from each start, for `steps` steps or for ever.

        `rewards` maps states to numbers, or is a function. A step pays for the state it leaves.
        """
        rewards = self._model.by_state(rewards, "rewards")
        model = self._model.taking([discount, *rewards.values()])
        values = model.numbers(rewards, "rewards", exact)
        return model.series(paying.total(model, values, steps, discount, exact), "reward")

    def reward_rate(self, rewards: Any, start: Any = None, exact: bool = False) -> Any:
        """The mean reward a step in the long run. Several closed classes need a `start`."""
        rewards = self._model.by_state(rewards, "rewards")
        model = self._model.taking(rewards.values())
        if start is None:
            shares = longrun.stationary(model, exact)
        else:
            shares = longrun.long_run(model, model.start(start, exact), exact)
        rate: Any = shares @ model.numbers(rewards, "rewards", exact)
        return model.shown(rate) if exact or model.has_formulas else float(rate)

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

    def count_visits(
        self, steps: int, walkers: int = 1, start: Any = None, seed: int | None = None
    ) -> "pd.Series[int]":
        """The arrivals in each state when each walker takes `steps` steps. No walk is stored."""
        counts = sampling.count_visits(self._model, steps, walkers, start, seed)
        return self._model.series(counts, "count")

    def test_counts(
        self, counts: Any, walkers: int = 1, start: Any = None, by: Any = None, seed: int | None = 0
    ) -> count_test.CountTest:
        """Could `count_visits` have given these counts? With `by`, they are counts of groups."""
        return count_test.run(self._model, counts, start, walkers, by, seed)

    def __repr__(self) -> str:
        return f"<Chain: {display.summary(self._model)}>"

    def _repr_html_(self) -> str:
        return display.html(self._model)
