"""A game's turns as its rule saw them, found by running the rule on the logged answers."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from boardlab.engine.chance import Chance, as_chance
from boardlab.engine.steps import Event
from boardlab.kit.model import Model
from boardlab.kit.referee import outcome_of
from boardlab.markov.decisions.steps import Decision, End, checked_choice, unwrapped


class Turn(NamedTuple):
    state: Any
    #: Each decision that was made, with the place of the option taken.
    choices: list[tuple[Decision, int]]
    points: list[Any]
    #: The next state or the `End`; None in the turn that is still open.
    after: Any


class Misfit(Exception):
    """The log was not made by these rules."""


class _Open(BaseException):
    """The log ends in the middle of this turn."""


def history(ruleset: Model, events: Sequence[Event]) -> Iterator[Turn]:
    state, is_over = ruleset.start, False
    for _, logged in groupby(events, lambda event: event.turn):
        if is_over:
            raise Misfit
        turn = _replayed(
            ruleset, state, [e for e in logged if e.kind in ("roll", "draw", "choose")]
        )
        yield turn
        state, is_over = turn.after, turn.after is None or isinstance(turn.after, End)


def _replayed(ruleset: Model, state: Any, answers: list[Event]) -> Turn:
    rolled: list[Any] = []
    choices: list[tuple[Decision, int]] = []
    answers.reverse()

    def answer(*kinds: str) -> Event:
        if not answers:
            raise _Open
        if answers[-1].kind not in kinds:
            raise Misfit
        return answers.pop()

    def place(event: Event, among: Sequence[Any]) -> int:
        if event.amount is None or not 0 <= event.amount < len(among):
            raise Misfit
        return event.amount

    def roll(chance: Chance[Any]) -> Any:
        chance = as_chance(chance)
        event, outcomes = answer("roll", "draw"), chance.outcomes
        rolled.append(
            outcome_of(chance, event.dice) if event.dice else outcomes[place(event, outcomes)]
        )
        if rolled[-1] not in outcomes:
            raise Misfit
        return rolled[-1]

    def choose(seat: Any, offered: Any) -> Any:
        options = checked_choice(state, ruleset.players, seat, offered)
        chosen = tuple(earlier.options[taken] for earlier, taken in choices)
        decision = Decision(seat, state, options, tuple(rolled), chosen)
        choices.append((decision, place(answer("choose"), options)))
        return options[choices[-1][1]]

    try:
        points, after = unwrapped(state, ruleset.players, ruleset.step(state, roll, choose))
    except _Open:
        return Turn(state, choices, [], None)
    if answers:
        raise Misfit
    return Turn(state, choices, points, after)
