"""The best play of a rule: its value, its policy, and the policy as a table."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import cloudpickle
import numpy as np

from boardlab._base.errors import flag, whole_number
from boardlab.engine.tables.exact import as_fractions
from boardlab.markov.decisions.evaluation import Imprecise, Unsettled
from boardlab.markov.decisions.policies import place_of
from boardlab.markov.decisions.process import Process
from boardlab.markov.decisions.seeing import Midstep, as_midstep, position_of
from boardlab.markov.decisions.solving import Doomed, Solved, solve_process
from boardlab.markov.decisions.steps import (
    Decision,
    End,
    NeverEnds,
    Step,
    TooLarge,
    find,
    mistake,
    said,
)
from boardlab.markov.decisions.walking import Expander, Walk, worth

if TYPE_CHECKING:
    import pandas as pd

MAX_STATES = 3_000_000
MAX_EXACT_POSITIONS = 20_000
#: As shares of the largest value: the error past which a small game is solved in fractions
#: instead, and that past which no answer is given.
_FINE, _USELESS = 1e-9, 1e-6


def solve(
    step: Step, start: Any, players: int = 1, exact: bool = False, max_states: int = MAX_STATES
) -> "Solution":
    """One player raises the mean of their points. Of two, each raises their chance to win."""
    exact = flag(exact, "exact")
    max_states = whole_number(max_states, "max_states", 1, MAX_STATES)
    most = min(max_states, MAX_EXACT_POSITIONS) if exact else max_states
    try:
        walk = Walk(step, start, players, most)
    except TooLarge:
        if most < max_states:
            raise TooLarge(said("exact_states", most=MAX_EXACT_POSITIONS)) from None
        raise
    try:
        solved = _in_fractions(walk) if exact else _in_floats(walk)
    except Unsettled as error:
        state = as_midstep(walk.positions[error.node]).state
        if isinstance(error, Doomed):
            raise NeverEnds(said("doomed", state=state), state) from None
        raise mistake("unsettled", state=state) from None
    return Solution(step, walk, solved, exact)


def _in_fractions(walk: Walk) -> Solved:
    solved = solve_process(Process.of(walk, exact=True), walk.earns)
    values = (v if isinstance(v, float) else Fraction(int(v.p), int(v.q)) for v in solved.values)
    return solved._replace(values=np.fromiter(values, object))


def _in_floats(walk: Walk) -> Solved:
    rough = None
    try:
        rough = solve_process(Process.of(walk, exact=False), walk.earns)
        if rough.error <= _FINE * _scale(rough.values):
            return rough
    except Imprecise:
        pass
    if len(walk.positions) <= MAX_EXACT_POSITIONS:
        try:
            exact = _in_fractions(walk)
            values = exact.values.astype(float)
            return Solved(values, exact.picks, float(np.spacing(_scale(values))))
        except TooLarge:
            pass
    if rough is None or rough.error > _USELESS * _scale(rough.values):
        raise mistake("imprecise")
    return rough


def _scale(values: Any) -> float:
    return float(abs(values[np.isfinite(values)]).max(initial=1e-200))


class Solution:
    """The best play from every state that the start can reach.

    value: the mean points of one player, or seat 0's chance to win against the other's best.
    error: a proved bound on how far any value here is from the true one; 0 if it is exact.
    policy: a function from a decision to the best option. It attains `value`.
    """

    def __init__(self, step: Step, walk: Walk, solved: Solved, exact: bool) -> None:
        self._step, self._numbers = step, walk.numbers
        self._seats, self._options = walk.seats, walk.options
        self._values, self._picks = solved.values, solved.picks
        self.players, self.exact = walk.players, exact
        #: If not, every value is a chance to win.
        self.has_points = walk.has_points
        self.has_hidden = walk.has_hidden
        self.has_choices = any(walk.options)
        self.value = self._values.item(0)
        self.error = solved.error

    def __len__(self) -> int:
        """The number of positions: the states, and the choices that come in mid-step."""
        return len(self._numbers)

    def value_of(self, state: Any) -> Any:
        """The value of a game that starts from this state."""
        return self._values.item(self._number(state))

    def policy(self, decision: Decision) -> Any:
        """The best option. Of equally good ones, it takes one that brings the game to an end."""
        decision = _about(decision)
        number = self._number(self._position(decision))
        return self._as_offered(number, decision)[self._picks[number]]

    def option_values(self, decision: Decision) -> list[Any]:
        """For each option, the value of taking it and playing at best afterwards."""
        decision = _about(decision)
        position = self._position(decision)
        options = self._as_offered(self._number(position), decision)
        rows = Expander(self._step, self.players).rows(position)
        values = [self._mean(decision.state, as_fractions(row)) for row in rows]
        if options != tuple(decision.options):
            own = decision._replace(options=options)
            values = [values[place_of(option, own)] for option in decision.options]
        return values if self.exact else list(map(float, values))

    def decisions(self) -> Iterator[tuple[Decision, Any, Any]]:
        """Every decision of the game, with its best option and its value."""
        for position, number in self._numbers.items():
            if options := self._options[number]:
                at = as_midstep(position)
                decision = Decision(
                    self._seats[number], at.state, options, at.rolled, at.chosen, at.asked
                )
                yield decision, options[self._picks[number]], self._values.item(number)

    def table(self, where: Callable[[Decision], bool] | None = None) -> "pd.DataFrame":
        """A row for each decision, or for those of which `where(decision)` holds.

        The columns before `best` are all that the policy can see.
        """
        from boardlab.markov.decisions import frames

        return frames.table(self._where(where), self.exact)

    def map(
        self,
        x: Callable[[Any], Any] | str | int,
        y: Callable[[Any], Any] | str | int,
        where: Callable[[Decision], bool] | None = None,
    ) -> "pd.DataFrame":
        """The best option by two parts of the state: `x` across, and `y` down.

        A part is a function of the state, or the name or place of one of its fields. Where the
        decisions of a cell differ in their best options, it names them all.
        """
        from boardlab.markov.decisions import frames

        return frames.policy_map(self._where(where), x, y)

    def _position(self, decision: Decision) -> Any:
        """A decision that was written by hand may lack `asked`, if only one position fits it."""
        position = position_of(decision)
        if self.has_hidden and not as_midstep(position).asked:
            behind = self._behind_secrets.get(as_midstep(position), [])
            fitting = [
                at for at in behind if at.asked[-1][:2] == (decision.seat, (*decision.options,))
            ]
            position = fitting[0] if len(fitting) == 1 else position
        return position

    @cached_property
    def _behind_secrets(self) -> dict[Midstep, list[Midstep]]:
        """The choices that follow a hidden roll, by their positions without `asked`."""
        found: dict[Midstep, list[Midstep]] = {}
        for at in self._numbers:
            if type(at) is Midstep and at.asked:
                found.setdefault(Midstep(at.state, at.rolled, at.chosen), []).append(at)
        return found

    def _as_offered(self, number: int, decision: Decision) -> tuple[Any, ...]:
        """The options in the rule's order. A variant of the game may offer others, or reorder them.

        Objects that a step makes anew each time are equal to none, and go by their place.
        """
        own, given = self._options[number], tuple(decision.options)
        if not own:
            raise mistake("unreached", state=decision.state)
        return (
            given
            if len(own) == len(given) and all(find(one, own) is None for one in given)
            else own
        )

    def _where(
        self, holds: Callable[[Decision], bool] | None
    ) -> Iterator[tuple[Decision, Any, Any]]:
        return (row for row in self.decisions() if holds is None or holds(row[0]))

    def _mean(self, state: Any, results: dict[Any, Fraction]) -> Any:
        mean: Any = 0
        for result, chance in results.items():
            gain, after = worth(state, self.players, result)
            mean += chance * (gain if isinstance(after, End) else gain + self.value_of(after))
        return mean

    def _number(self, position: Any) -> int:
        try:
            return self._numbers[position]
        except (KeyError, TypeError):
            raise mistake("unreached", state=as_midstep(position).state) from None

    def __deepcopy__(self, memo: object) -> Self:
        """It never changes, and a simulation copies each bot for each game."""
        return self

    def __getstate__(self) -> dict[str, Any]:
        """A rule is often defined inside a function, where plain pickle cannot find it."""
        return vars(self) | {"_step": cloudpickle.dumps(self._step)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _step=cloudpickle.loads(state["_step"]))

    def __repr__(self) -> str:
        value = str(self.value) if self.exact else f"{self.value:.10g} ± {self.error:.1g}"
        return f"<Best play in {len(self):,} positions: value {value}>"


def _about(decision: Any) -> Decision:
    """A game's own `decision` holds the rule's."""
    about: Decision = getattr(decision, "about", decision)
    if not hasattr(about, "rolled"):
        raise mistake("not_a_decision", got=decision)
    return about
