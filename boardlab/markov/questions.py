"""What a chain can be asked. `ArrayChain` answers in numpy arrays, and `Chain` in pandas tables."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from boardlab._base.errors import whole_number
from boardlab.markov import (
    derived,
    longrun,
    passage,
    rewards as paying,
    sampling,
    spectrum,
    stepwise,
)
from boardlab.markov.arrays import Array, Positions
from boardlab.markov.limits import MAX_POWER, MAX_STATES
from boardlab.markov.model import Model

Vector = TypeVar("Vector")
Matrix = TypeVar("Matrix")


class Questions(ABC, Generic[Vector, Matrix]):
    """Each method is a thin layer over one of the modules beside this one."""

    _model: Model

    # What it is

    @property
    def states(self) -> list[Any]:
        return list(self._model.labels.states)

    def matrix(self, exact: bool = False, *, steps: int = 1) -> Matrix:
        """The chance of being in each state (columns) so many steps after each (rows)."""
        model, arithmetic = self._model, self._model.arithmetic(exact)
        if whole_number(steps, "steps", 0, MAX_POWER) == 1:
            return self._matrix(arithmetic.matrix)
        return self._matrix(arithmetic.after(model.identity(model.size, exact), steps))

    def period(self) -> int:
        """The length of the cycle that the distribution settles into; 1 if aperiodic."""
        return longrun.period(self._model)

    def spectrum(self, count: int | None = None) -> Vector:
        """The eigenvalues as complex numbers, from the largest modulus down: all, or `count`.

        One that is too sensitive to be worked out is NaN, with a warning.
        """
        count = self._model.size if count is None else whole_number(count, "count", 1, MAX_STATES)
        return self._list(spectrum.spectrum(self._model, count), "eigenvalue")

    # Step by step

    def after(self, steps: int, start: Any, exact: bool = False) -> Vector:
        """The chance of being in each state after this many steps."""
        model, steps = self._model, whole_number(steps, "steps", 0, MAX_POWER)
        shares = model.arithmetic(exact).after(model.start(start, exact), steps)
        return self._vector(shares, "probability")

    def history(self, steps: int, start: Any, exact: bool = False) -> Matrix:
        """`after` for each step from 0 to `steps`, a row each."""
        shares = self._model.start(start, exact)
        return self._history(stepwise.history(self._model, shares, steps, exact))

    def distance(self, steps: int, start: Any = None, exact: bool = False) -> Vector:
        """Total variation distance from `stationary` by step; by default from the worst start."""
        shares = None if start is None else self._model.start(start, exact)
        return self._list(stepwise.distance(self._model, shares, steps, exact), "distance", "step")

    def mixing_time(self, within: float = 0.25, start: Any = None) -> int:
        """The first step at which `distance` is `within` or less."""
        shares = None if start is None else self._model.start(start, False)
        return longrun.mixing_time(self._model, within, shares)

    # The long run

    def stationary(self, exact: bool = False) -> Vector:
        """The distribution that a step leaves as it is. If there are several, see `long_run`."""
        return self._vector(longrun.stationary(self._model, exact), "probability")

    def long_run(self, start: Any, exact: bool = False) -> Vector:
        """The expected share of time in each state. Every chain has one, from every start."""
        shares = longrun.long_run(self._model, self._model.start(start, exact), exact)
        return self._vector(shares, "probability")

    def limit(self, start: Any, exact: bool = False) -> Vector:
        """What `after` tends to. Where it keeps cycling instead, the error says so."""
        shares = longrun.limit(self._model, self._model.start(start, exact), exact)
        return self._vector(shares, "probability")

    def return_times(self, exact: bool = False) -> Vector:
        """The mean steps from each state back to itself; infinite for a transient one."""
        return self._vector(passage.return_times(self._model, exact), "steps")

    # Getting there

    def first_passage(self, target: Any, exact: bool = False) -> Vector:
        """The mean steps to the target: 0 at it, infinite from where a walk may never arrive."""
        steps = passage.mean_steps(self._model, self._model.labels.several(target), exact)
        return self._vector(steps, "steps")

    def first_passages(self, exact: bool = False) -> Matrix:
        """`first_passage` from each state (rows) to each (columns)."""
        return self._matrix(passage.all_mean_steps(self._model, exact))

    def time_variance(self, target: Any = None, exact: bool = False) -> Vector:
        """The variance of the steps to the target; by default, of `steps_to_absorption`."""
        model = self._model
        if target is not None:
            goals = model.labels.several(target)
            return self._vector(passage.variance_of_steps(model, goals, exact), "variance")
        variances = passage.variance_of_steps(model, passage.absorbing(model), exact)
        transient = model.structure.transient
        return self._vector(variances[transient], "variance", transient)

    def hitting_probability(self, target: Any, exact: bool = False) -> Vector:
        """The chance of ever arriving at the target, from each state."""
        chances = passage.chance_to_reach(self._model, self._model.labels.several(target), exact)
        return self._vector(chances, "probability")

    def hitting_time(
        self,
        target: Any,
        start: Any,
        steps: int | None = None,
        exact: bool = False,
        *,
        again: bool = False,
    ) -> Vector:
        """The chance that the first arrival is at step 0, 1, 2, …; by default until 1e-12 is left.

        With `again`, standing on the target at the start does not count: that is a return time.
        """
        model = self._model
        goals, shares = model.labels.several(target), model.start(start, exact)
        chances = stepwise.hitting_time(model, goals, shares, steps, bool(again), exact)
        return self._list(chances, "probability", "step")

    def steps_to_absorption(self, exact: bool = False) -> Vector:
        """The mean steps from each transient state; infinite if a walk may never be absorbed."""
        model, transient = self._model, self._model.structure.transient
        steps = passage.mean_steps(model, passage.absorbing(model), exact)
        return self._vector(steps[transient], "steps", transient)

    def absorption_probabilities(self, exact: bool = False) -> Matrix:
        """The chance of ending in each absorbing state (columns) from each transient one (rows)."""
        model, chances = self._model, passage.absorption_probabilities(self._model, exact)
        return self._matrix(chances, model.structure.transient, model.structure.absorbing)

    def fundamental_matrix(self, exact: bool = False) -> Matrix:
        """N = (I − Q)⁻¹: the mean visits to each transient state from each, the start included.

        With no transient state it is Kemeny and Snell's Z = (I − P + Π)⁻¹.
        """
        at, matrix = passage.fundamental_matrix(self._model, exact)
        return self._matrix(matrix, at, at)

    # Rewards

    def total_reward(
        self, rewards: Any, steps: int | None = None, discount: Any = 1, exact: bool = False
    ) -> Vector:
        """The expected total from each start, for `steps` steps or for ever.

        `rewards` maps states to numbers, or is a function. A step pays for the state it leaves.
        """
        rewards = self._model.by_state(rewards, "rewards")
        model = self._model.taking([discount, *rewards.values()])
        values = model.numbers(rewards, "rewards", exact)
        return self._vector(paying.total(model, values, steps, discount, exact), "reward")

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

    # Trying it

    def count_visits(
        self, steps: int, walkers: int = 1, start: Any = None, seed: int | None = None
    ) -> Vector:
        """The arrivals in each state when each walker takes `steps` steps. No walk is stored."""
        counts = sampling.count_visits(self._model, steps, walkers, start, seed)
        return self._vector(counts, "count")

    # The forms of a result

    @abstractmethod
    def _vector(self, values: Array, name: str, at: Positions | None = None) -> Vector:
        """A value for each state, or for each of those `at` these positions."""

    @abstractmethod
    def _matrix(
        self, values: Array, rows: Positions | None = None, columns: Positions | None = None
    ) -> Matrix:
        """A value for each pair of states."""

    @abstractmethod
    def _list(self, values: Array, name: str, by: str | None = None) -> Vector:
        """Values that are numbered from 0, and `by` what."""

    @abstractmethod
    def _history(self, values: Array) -> Matrix:
        """A row for each step, and a column for each state."""


class ArrayChain(Questions[Array, Array]):
    """A chain whose results are numpy arrays, in the order of `states`. It needs no pandas."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def position(self, state: Any) -> int:
        return self._model.labels.position(state)

    def by_state(self, values: Array) -> dict[Any, Any]:
        return dict(zip(self._model.labels.states, values.tolist(), strict=True))

    @property
    def transient(self) -> list[Any]:
        """The states of the rows, in results about absorption."""
        return self._model.labels.at(self._model.structure.transient)

    @property
    def absorbing(self) -> list[Any]:
        """The states of the columns of `absorption_probabilities`."""
        return self._model.labels.at(self._model.structure.absorbing)

    def classes(self) -> list[derived.StateClass]:
        return derived.classes(self._model)

    def _bare(self, values: Array, *_: Any, **__: Any) -> Array:
        """A copy, as the model keeps its exact matrix."""
        return self._model.shown(values).copy()

    _vector = _matrix = _list = _history = _bare
