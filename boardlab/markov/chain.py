"""The chain that users hold. Each method is a thin layer over one of the modules beside it."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any, Self

import pandas as pd

from boardlab._base.errors import whole_number
from boardlab._base.files import FilePath
from boardlab.markov import (
    building,
    count_test,
    derived,
    display,
    longrun,
    passage,
    rewards as paying,
    sampling,
    stepwise,
)
from boardlab.markov.limits import MAX_POWER, MAX_STATES
from boardlab.markov.model import Model


class Chain:
    """A finite Markov chain. Row i of `matrix` holds the chances of moving on from state i.

    Give rows of floats, Fractions or texts such as "1/6", or a DataFrame. States are 0, 1, 2, …
    unless named. Throughout, `exact=True` gives Fractions; a `start` is a state or
    `{state: chance}`; a `target` is a state or a list of states.
    """

    def __init__(self, matrix: Any, states: Iterable[Hashable] | None = None) -> None:
        self._model = building.from_matrix(matrix, states)

    @classmethod
    def from_weights(cls, rows: Mapping[Any, Mapping[Any, Any]]) -> Self:
        """From `{state: {next state: weight}}`. Each row is divided by its own sum."""
        return cls._of(building.from_weights(rows))

    @classmethod
    def from_rule(
        cls, step: Callable[[Any, Any], Hashable], start: Hashable, max_states: int = MAX_STATES
    ) -> Self:
        """The exact chain of `step(state, roll)`, which returns the next state.

        `roll(die(6))` gives an outcome. The rule is run once for every way that its rolls can
        fall, so it must take all its chance from `roll` and remember nothing between calls.
        """
        return cls._of(building.from_rule(step, start, max_states))

    @classmethod
    def read(cls, path: FilePath, sheet: str | None = None) -> Self:
        """From a matrix in a CSV or Excel file, with or without the states' names around it."""
        from boardlab.markov.reading import read

        return cls._of(read(path, sheet))

    @classmethod
    def _of(cls, model: Model) -> Self:
        chain = cls.__new__(cls)
        chain._model = model
        return chain

    # What it is

    @property
    def states(self) -> list[Any]:
        return list(self._model.labels.states)

    def matrix(self, exact: bool = False) -> pd.DataFrame:
        return self._model.labels.frame(self._model.arithmetic(exact).matrix)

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
        """The eigenvalues as complex numbers, from the largest modulus down."""
        return pd.Series(longrun.spectrum(self._model), name="eigenvalue")

    # Step by step

    def after(self, steps: int, start: Any, exact: bool = False) -> "pd.Series[Any]":
        """The chance of being in each state after this many steps."""
        model, steps = self._model, whole_number(steps, "steps", 0, MAX_POWER)
        shares = model.arithmetic(exact).after(model.start(start, exact), steps)
        return model.labels.series(shares, "probability")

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
        return self._model.labels.series(longrun.stationary(self._model, exact), "probability")

    def long_run(self, start: Any, exact: bool = False) -> "pd.Series[Any]":
        """The expected share of time in each state. Every chain has one, from every start."""
        shares = longrun.long_run(self._model, self._model.start(start, exact), exact)
        return self._model.labels.series(shares, "probability")

    def limit(self, start: Any, exact: bool = False) -> "pd.Series[Any]":
        """What `after` tends to. Where it keeps cycling instead, the error says so."""
        shares = longrun.limit(self._model, self._model.start(start, exact), exact)
        return self._model.labels.series(shares, "probability")

    def return_times(self, exact: bool = False) -> "pd.Series[Any]":
        """The mean steps from each state back to itself; infinite for a transient one."""
        return self._model.labels.series(passage.return_times(self._model, exact), "steps")

    # Getting there

    def first_passage(self, target: Any, exact: bool = False) -> "pd.Series[Any]":
        """The mean steps to the target: 0 at it, infinite from where a walk may never arrive."""
        steps = passage.mean_steps(self._model, self._model.labels.several(target), exact)
        return self._model.labels.series(steps, "steps")

    def hitting_probability(self, target: Any, exact: bool = False) -> "pd.Series[Any]":
        """The chance of ever arriving at the target, from each state."""
        chances = passage.chance_to_reach(self._model, self._model.labels.several(target), exact)
        return self._model.labels.series(chances, "probability")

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
        return model.labels.series(steps[transient], "steps", transient)

    def absorption_probabilities(self, exact: bool = False) -> pd.DataFrame:
        """The chance of ending in each absorbing state (columns) from each transient one (rows)."""
        model, chances = self._model, passage.absorption_probabilities(self._model, exact)
        return model.labels.frame(chances, model.structure.transient, model.structure.absorbing)

    def fundamental_matrix(self, exact: bool = False) -> pd.DataFrame:
        """N = (I − Q)⁻¹: the mean visits to each transient state from each, the start included.

        With no transient state it is Kemeny and Snell's Z = (I − P + Π)⁻¹.
        """
        at, matrix = passage.fundamental_matrix(self._model, exact)
        return self._model.labels.frame(matrix, at, at)

    # Rewards

    def total_reward(
        self, rewards: Any, steps: int | None = None, discount: Any = 1, exact: bool = False
    ) -> "pd.Series[Any]":
        """The expected total from each start, for `steps` steps or for ever.

        `rewards` maps states to numbers, or is a function. A step pays for the state it leaves.
        """
        model, values = self._model, self._model.numbers(rewards, "The reward", exact)
        return model.labels.series(paying.total(model, values, steps, discount, exact), "reward")

    def reward_rate(self, rewards: Any, start: Any = None, exact: bool = False) -> float | Fraction:
        """The mean reward a step in the long run. Several closed classes need a `start`."""
        shares = self.stationary(exact) if start is None else self.long_run(start, exact)
        rate: Any = shares.to_numpy() @ self._model.numbers(rewards, "The reward", exact)
        return Fraction(rate) if exact else float(rate)

    # Smaller chains

    def watched(self, states: Iterable[Hashable]) -> Self:
        """The chain seen only while it is in these states."""
        return self._of(derived.watched(self._model, self._model.labels.several(states)))

    def lumped(self, by: Any, average: bool = False) -> Self:
        """The chain of groups; `by` is a function or a mapping from state to group.

        A group's states must move to each group alike. If they do not, `average` weighs them by
        their long-run shares: that keeps the stationary distribution, but not waiting times.
        """
        return self._of(derived.lumped(self._model, by, average))

    # Trying it

    def walk(self, steps: int, start: Any = None, seed: int | None = None) -> list[Any]:
        """The states visited, the start included. By default: the rule's, or the first state."""
        return sampling.walk(self._model, steps, start, seed)

    def count_visits(
        self, steps: int, walkers: int = 1, start: Any = None, seed: int | None = None
    ) -> "pd.Series[int]":
        """The arrivals in each state when each walker takes `steps` steps. No walk is stored."""
        counts = sampling.count_visits(self._model, steps, walkers, start, seed)
        return self._model.labels.series(counts, "count")

    def test_counts(
        self, counts: Any, walkers: int = 1, start: Any = None, by: Any = None, seed: int | None = 0
    ) -> count_test.CountTest:
        """Could `count_visits` have given these counts? With `by`, they are counts of groups."""
        return count_test.run(self._model, counts, start, walkers, by, seed)

    def __repr__(self) -> str:
        return f"<Chain: {display.summary(self._model)}>"

    def _repr_html_(self) -> str:
        return display.html(self._model)
