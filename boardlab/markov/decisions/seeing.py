"""What those who choose can see of a step, and the odds behind what they cannot.

All choosers see the same: the state, the open rolls, and each choice with its options. A choice
after a hidden roll is therefore one position, whatever was rolled. Its branches are all the runs
of the step that look the same up to it, each with its own chance, which is Bayes' rule.
"""

from typing import Any, TypeAlias

import msgspec

from boardlab.engine.chance import Chance, as_chance
from boardlab.engine.tables.exact import Branches
from boardlab.markov.decisions.steps import (
    MAX_CHOICES_A_STEP,
    Ask,
    Decision,
    Step,
    check_repeats,
    checked_choice,
    find,
    mistake,
    unwrapped,
)

#: For each option of a position: what the step may return, with whole weights.
Rows: TypeAlias = list[dict[Any, int]]


class Onlooker:
    """Follows one run of a step, and makes each `Decision` of what a chooser has seen by then."""

    def __init__(self, state: Any, players: int) -> None:
        self._state, self._players = state, players
        #: The outcomes of all rolls, and those of the open ones.
        self.outcomes: list[Any] = []
        self.rolled: list[Any] = []
        self.chosen: list[Any] = []
        self._asked: list[Ask] = []

    @property
    def has_secret(self) -> bool:
        return len(self.outcomes) > len(self.rolled)

    def note_roll(self, outcome: Any, hidden: bool) -> Any:
        """Return the outcome."""
        self.outcomes.append(outcome)
        if not hidden:
            self.rolled.append(outcome)
        return outcome

    def decision(self, seat: Any, offered: Any) -> Decision:
        """Return the decision for a call of `choose`. Add the option taken to `chosen`."""
        options = checked_choice(self._state, self._players, seat, offered)
        if self.has_secret:
            self._asked.append(Ask(int(seat), options, len(self.rolled)))
        seen = tuple(self.rolled), tuple(self.chosen), tuple(self._asked)
        return Decision(int(seat), self._state, options, *seen)


class Midstep(msgspec.Struct, frozen=True, gc=False):
    """A choice that comes after a roll, or after another choice, of the same step."""

    state: Any
    rolled: tuple[Any, ...] = ()
    chosen: tuple[Any, ...] = ()
    asked: tuple[Ask, ...] = ()

    def __hash__(self) -> int:
        # Options may be lists, which have no hash.
        return hash((self.state, self.rolled, repr((self.chosen, self.asked))))


def position_of(decision: Decision) -> Any:
    """The state, if the decision opens its step, and otherwise a `Midstep`."""
    seen = [tuple(getattr(decision, part, ())) for part in ("rolled", "chosen", "asked")]
    return Midstep(decision.state, *seen) if any(seen) else decision.state


def as_midstep(position: Any) -> Midstep:
    return position if type(position) is Midstep else Midstep(position)


class _Stop(BaseException):
    """Ends a run with the result that it holds, past any `except Exception` in the rule."""


#: The result of a run that does not look like the position.
_UNLIKE = object()


class Unveiler:
    """Works out the rows of one position of a step that has hidden rolls."""

    def __init__(self, step: Step, players: int, branches: Branches, position: Any) -> None:
        self._step, self._players, self._branches = step, players, branches
        self._at, self._opens_step = as_midstep(position), type(position) is not Midstep
        self.seat, self._place = 0, 0
        self.options: tuple[Any, ...] = ()

    def rows(self, twice: bool) -> Rows:
        """It sets `seat` and `options`. With `twice`, each branch is checked by a second run."""
        rows: Rows = []
        while not rows or len(rows) < len(self.options):
            self._place = len(rows)
            rows.append(self._branches.weigh(lambda: self._run(twice)))
            rows[-1].pop(_UNLIKE, None)
            if not rows[-1]:
                raise mistake("unlike_options", state=self._at.state)
        return rows

    def _run(self, twice: bool) -> Any:
        state = self._at.state
        self._seen = seen = Onlooker(state, self._players)
        try:
            result = self._step(state, self._roll, self._choose)
        except _Stop as stop:
            return stop.args[0]
        if not self._has_arrived:
            return _UNLIKE
        if twice:
            unwrapped(state, self._players, result)
            check_repeats(self._step, state, seen.outcomes, seen.chosen, result)
        return result

    @property
    def _has_arrived(self) -> bool:
        """Whether this run has come to the position."""
        return self._opens_step or len(self._seen.chosen) > len(self._at.chosen)

    def _roll(self, chance: Chance[Any], hidden: bool = False) -> Any:
        if hidden or self._has_arrived:
            return self._seen.note_roll(self._branches.roll(chance), hidden)
        chance, count = as_chance(chance), len(self._seen.rolled)
        try:
            place = chance.outcomes.index(self._at.rolled[count])
        except (IndexError, ValueError):
            raise _Stop(_UNLIKE) from None
        # The roll gives what was seen, or it does not. That weighs the run by its likelihood.
        weight = chance.weights[place]
        others = chance.denominator - weight
        if others and not self._branches.roll(Chance.of_weights((True, False), (weight, others))):
            raise _Stop(_UNLIKE)
        return self._seen.note_roll(chance.outcomes[place], hidden=False)

    def _choose(self, seat: Any, offered: Any = None) -> Any:
        at, made = self._at, len(self._seen.chosen)
        decision = self._seen.decision(seat, offered)
        if made == MAX_CHOICES_A_STEP:
            raise mistake("many_choices", state=at.state, most=MAX_CHOICES_A_STEP)
        if made < len(at.chosen):
            place = find(at.chosen[made], decision.options)
        elif made == len(at.chosen) and as_midstep(position_of(decision)) == at:
            self.seat, self.options, place = decision.seat, decision.options, self._place
        else:
            raise _Stop(position_of(decision) if self._has_arrived else _UNLIKE)
        if place is None:
            raise _Stop(_UNLIKE)
        self._seen.chosen.append(decision.options[place])
        return decision.options[place]
