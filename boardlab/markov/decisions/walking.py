"""Run a rule down every roll and every choice, and number the positions that it reaches."""

from array import array
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from boardlab._base.progress import Meter
from boardlab.engine.chance import Chance
from boardlab.engine.distribution import UnfixedResult
from boardlab.engine.mistakes import checking_rule
from boardlab.engine.tables.exact import Branches
from boardlab.engine.weights import as_fraction
from boardlab.markov.decisions.seeing import Midstep, Rows, Unveiler
from boardlab.markov.decisions.steps import (
    MAX_CHOICES_A_STEP,
    End,
    Step,
    TooLarge,
    check_hashable,
    check_repeats,
    checked_choice,
    mistake,
    note_state,
    said,
    unwrapped,
)

MAX_BRANCHES = 50_000_000
#: The target of a branch that ends the game.
OVER = -1
#: So many positions are all tried twice, to see that the rule is pure; later ones by sample.
TRIED_TWICE, _SAMPLE = 1_000, 64
_CHUNK = 512
_NO_OPTIONS: tuple[Any, ...] = ()


class _Reached(BaseException):
    """Stops a step at a later choice, past any `except Exception` in the rule."""


class Expander:
    """Gives the rows of one position at a time. A state with no choice has one row."""

    def __init__(self, step: Step, players: int) -> None:
        self._step, self._players = step, players
        self.branches = Branches()
        self.seat, self.options = 0, _NO_OPTIONS

    def rows(self, position: Any, twice: bool = False) -> Rows:
        """It sets `seat` and `options`. With `twice`, each branch is checked by a second run."""
        state = position.state if type(position) is Midstep else position
        try:
            if not self.branches.has_hidden and (state is position or not position.asked):
                rows = self._open_rows(position, twice)
                if not self.branches.has_hidden:
                    return rows
            unveiler = Unveiler(self._step, self._players, self.branches, position)
            rows = unveiler.rows(twice)
        except UnfixedResult as error:
            unwrapped(state, self._players, error.result)
            raise
        except Exception as error:
            note_state(error, state)
            raise
        self.seat, self.options = unveiler.seat, unveiler.options
        return rows

    def _open_rows(self, position: Any, twice: bool) -> Rows:
        """A quicker way to the same rows, which holds until the rule makes a hidden roll."""
        if type(position) is Midstep:
            self._state, self._rolled = position.state, position.rolled
            self._chosen = list(position.chosen)
            self._roll: Callable[[Chance[Any]], Any] = self._roll_after_earlier
        else:
            self._state, self._rolled, self._chosen = position, (), []
            self._roll = self.branches.roll
        self.seat, self.options = 0, _NO_OPTIONS
        weigh, run = self.branches.weigh, self._run_twice if twice else self._run
        rows = [weigh(run)]
        for option in self.options[1:]:
            self._chosen[-1] = option
            rows.append(weigh(run))
        return rows

    def _run(self) -> Any:
        self._choices = self._rolls = 0
        try:
            return self._step(self._state, self._roll, self._choose)
        except _Reached:
            if len(self._chosen) >= MAX_CHOICES_A_STEP:
                raise mistake("many_choices", state=self._state, most=MAX_CHOICES_A_STEP) from None
            return Midstep(self._state, self._rolled + self.branches.rolled, (*self._chosen,))

    def _run_twice(self) -> Any:
        result = self._run()
        if type(result) is not Midstep:
            unwrapped(self._state, self._players, result)
            rolled = self._rolled + self.branches.rolled
            check_repeats(self._step, self._state, rolled, self._chosen, result)
        return result

    def _roll_after_earlier(self, chance: Chance[Any], hidden: bool = False) -> Any:
        self._rolls += 1
        if self._rolls <= len(self._rolled):
            return self._rolled[self._rolls - 1]
        return self.branches.roll(chance, hidden)

    def _choose(self, seat: Any, options: Any = None) -> Any:
        made = self._choices
        self._choices = made + 1
        if made == len(self._chosen):
            if self.options or self.branches.rolled:
                raise _Reached
            self.seat, self.options = (
                seat,
                checked_choice(self._state, self._players, seat, options),
            )
            self._chosen.append(self.options[0])
        return self._chosen[made]


class Walk:
    """All positions, from the start at 0: each has options, and each option has branches."""

    def __init__(self, step: Step, start: Any, players: int, max_states: int) -> None:
        check_hashable(start)
        self.players = players
        self.positions: list[Any] = [start]
        self.numbers: dict[Any, int] = {start: 0}
        #: By position. The options are () where nobody chooses.
        self.seats = array("b")
        self.options: list[tuple[Any, ...]] = []
        #: By option: where its branches end, and its points times their weights, if any.
        self.ends = array("i")
        self.points: dict[int, int | Fraction] = {}
        #: By branch.
        self.targets = array("i")
        self.weights: list[int] = []
        #: Whether there are points at all, and whether some can be gained before the end.
        self.has_points = self.earns = False
        expander = Expander(step, players)
        self._walk(expander, max_states)
        self.has_hidden = expander.branches.has_hidden
        if set(map(type, self.weights)) != {int}:
            raise mistake("formulas")

    def _walk(self, expander: Expander, max_states: int) -> None:
        with checking_rule():
            opening = expander.rows(self.positions[0], twice=True)
        with Meter("Running the rule", None, unit=" states", unit_scale=True) as meter:
            while len(self.options) < len(self.positions):
                with checking_rule():
                    added = self._add_some(expander, max_states)
                meter(added)
        if expander.rows(self.positions[0]) != opening:
            raise mistake("impure", state=self.positions[0])

    def _add_some(self, expander: Expander, max_states: int) -> int:
        positions, number_of, targets = self.positions, self.numbers.get, self.targets
        first, options = len(self.options), expander.options
        for number in range(first, first + _CHUNK):
            if number == len(positions):
                break
            position = positions[number]
            for row in expander.rows(position, number < TRIED_TWICE or not number % _SAMPLE):
                for result in row:
                    target = number_of(result)
                    targets.append(self._new(position, result, row) if target is None else target)
                self.weights += row.values()
                self.ends.append(len(targets))
            if options != expander.options:  # Equal ones are kept once.
                options = expander.options
            self.options.append(options)
            self.seats.append(int(expander.seat))
            if len(positions) > max_states:
                raise TooLarge(said("many_states", most=max_states, got=positions[-1]))
            if len(targets) > MAX_BRANCHES:
                raise TooLarge(said("many_branches", most=MAX_BRANCHES))
        return len(self.options) - first

    def _new(self, position: Any, result: Any, row: dict[Any, int]) -> int:
        """The target of a result that is no known position. Its points go to the open option."""
        after = result
        if type(result) not in (tuple, int, str, Midstep):
            state = position.state if type(position) is Midstep else position
            gain, after = worth(state, self.players, result)
            if gain:
                option = len(self.ends)
                self.points[option] = self.points.get(option, 0) + gain * row[result]
            self.has_points |= after is not result
            if isinstance(after, End):
                self.has_points |= after.score is not None
                return OVER
            self.earns |= bool(gain)
        number = self.numbers.setdefault(after, len(self.positions))
        if number == len(self.positions):
            self.positions.append(after)
        return number


def worth(state: Any, players: int, result: Any) -> tuple[int | Fraction, Any]:
    """What a step's result is worth at once to seat 0, and the next state or the `End`."""
    points, after = unwrapped(state, players, result)
    gain = sum(map(_exactly, points))
    if isinstance(after, End):
        gain += drawn(players) if after.winner is None else int(after.winner == 0)
    return gain, after


def drawn(players: int) -> int | Fraction:
    """What it is worth to seat 0 if nobody wins, or the game goes on for ever."""
    return Fraction(1, 2) if players == 2 else 0


@lru_cache(maxsize=4096)
def _exactly(points: Any) -> int | Fraction:
    if points == int(points):
        return int(points)
    return as_fraction(points if isinstance(points, Fraction) else float(points))
