"""A game's turns as its rule saw them, found by running the rule on the logged answers."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from boardlab.engine.chance import Chance, as_chance
from boardlab.engine.journal import Journal
from boardlab.engine.steps import Event
from boardlab.kit.analysis import Analysis
from boardlab.kit.referee import Choose, outcome_label, outcome_of
from boardlab.markov.decisions.seeing import Onlooker
from boardlab.markov.decisions.steps import Decision, End, unwrapped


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
    """The log ends in the middle of this turn, or does not tell its hidden roll yet."""


def history(ruleset: Analysis, events: Sequence[Event]) -> Iterator[Turn]:
    state, is_over = ruleset.start, False
    for _, logged in groupby(events, lambda event: event.turn):
        if is_over:
            raise Misfit
        turn = _replayed(ruleset, state, list(logged))
        yield turn
        state, is_over = turn.after, turn.after is None or isinstance(turn.after, End)


def made_by_people(journal: Journal, turn: int) -> list[bool]:
    """For each choice of a turn: whether a person made it, and not a bot in their place."""
    return [
        journal.settings.bots[seat] is None and (turn, place) not in journal.stood_in
        for place, (seat, move) in enumerate(journal.timeline.answers[turn])
        if isinstance(move, Choose)
    ]


def _replayed(ruleset: Analysis, state: Any, events: list[Event]) -> Turn:
    answers = [event for event in reversed(events) if event.kind in ("roll", "draw", "choose")]
    secrets = [event for event in reversed(events) if event.kind == "reveal"]
    seen = Onlooker(state, ruleset.players)
    choices: list[tuple[Decision, int]] = []

    def roll(chance: Chance[Any], hidden: bool = False) -> Any:
        event = _next(secrets, "reveal") if hidden else _next(answers, "roll", "draw")
        return seen.note_roll(_outcome(as_chance(chance), event), hidden)

    def choose(seat: Any, offered: Any) -> Any:
        decision = seen.decision(seat, offered)
        choices.append((decision, _place(_next(answers, "choose"), decision.options)))
        seen.chosen.append(decision.options[choices[-1][1]])
        return seen.chosen[-1]

    try:
        points, after = unwrapped(state, ruleset.players, ruleset.step(state, roll, choose))
    except _Open:
        return Turn(state, choices, [], None)
    if answers or secrets:
        raise Misfit
    return Turn(state, choices, points, after)


def _next(events: list[Event], *kinds: str) -> Event:
    if not events:
        raise _Open
    if events[-1].kind not in kinds:
        raise Misfit
    return events.pop()


def _place(event: Event, among: Sequence[Any]) -> int:
    if event.amount is None or not 0 <= event.amount < len(among):
        raise Misfit
    return event.amount


def _outcome(chance: Chance[Any], event: Event) -> Any:
    if event.dice:
        shown = outcome_of(chance, event.dice)
        fitting = (one for one in chance.outcomes if type(one) is type(shown) and one == shown)
    elif event.amount is None:
        fitting = (one for one in chance.outcomes if outcome_label(one) == event.detail)
    else:
        return chance.outcomes[_place(event, chance.outcomes)]
    for outcome in fitting:
        return outcome
    raise Misfit
