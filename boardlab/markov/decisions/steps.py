"""What a rule `step(state, roll, choose)` may ask and return, and the checks of both."""

import math
from collections.abc import Callable, Iterable, Set
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeAlias

import msgspec

from boardlab._base.errors import BadInput, BoardlabError, brief_repr
from boardlab._base.text import Phrase
from boardlab.engine.chance import Chance

Step: TypeAlias = Callable[[Any, Any, Any], Any]

MAX_OPTIONS = 10_000
MAX_CHOICES_A_STEP = 200
MAX_POINTS = 10**15


class End(msgspec.Struct, frozen=True, repr_omit_defaults=True):
    """The game is over. `winner` is a seat, counted from 0; one player may get a last `score`.

    `state` is only drawn: it is the position that the table shows at the end.
    """

    winner: int | None = None
    score: Any = None
    state: Any = None

    def __post_init__(self) -> None:
        if isinstance(self.winner, bool):
            raise mistake("true_winner", got=self.winner)


class Earn(msgspec.Struct, frozen=True):
    """The one player gains `points`, and goes on from `state`. A cost is a negative gain."""

    points: Any
    state: Any


class Ask(NamedTuple):
    """Who was asked, with which options, and after how many open rolls of the step."""

    seat: int
    options: tuple[Any, ...]
    rolls: int


class Decision(NamedTuple):
    """A choice as a policy sees it. `rolled` and `chosen` are what came earlier in this step.

    A hidden roll is not in `rolled`. What is offered after one may tell something about it, so
    `asked` holds each choice from then on, this one too.
    """

    seat: int
    state: Any
    options: tuple[Any, ...]
    rolled: tuple[Any, ...] = ()
    chosen: tuple[Any, ...] = ()
    asked: tuple[Ask, ...] = ()


class TooLarge(BadInput):
    """The rule may be right, but it reaches more than can be solved."""


class NeverEnds(BadInput):
    """However it is played, the game may come back to `state` for ever and lose without limit."""

    def __init__(self, message: Phrase, state: Any = None) -> None:
        super().__init__(message)
        self.state = state


def mistake(key: str, /, **values: object) -> BadInput:
    return BadInput(said(key, **values))


def said(key: str, /, **values: object) -> Phrase:
    """Limits are written as numbers, and what the rule gave is quoted as Python writes it."""
    quoted = {
        name: value if name in ("most", "last", "players") else brief_repr(value)
        for name, value in values.items()
    }
    return Phrase(f"decisions.{key}", **quoted)


def checked_choice(state: Any, players: int, seat: Any, options: Any) -> tuple[Any, ...]:
    """The options of `choose(seat, options)`, in an order that is the same in every process."""
    if options is None and isinstance(seat, Iterable):
        raise mistake("no_seat", state=state)
    if not is_seat(seat, players):
        raise mistake("seat", state=state, got=seat, last=players - 1)
    if type(options) not in (list, tuple):
        if not isinstance(options, Iterable):
            raise mistake("options", state=state, got=options)
        if isinstance(options, Set):
            options = sorted(options, key=repr)
        options = [option for option, _ in zip(options, range(MAX_OPTIONS + 1), strict=False)]
    if not options:
        raise mistake("no_options", state=state)
    if len(options) > MAX_OPTIONS:
        raise mistake("many_options", state=state, most=MAX_OPTIONS)
    return tuple(options)


def find(option: Any, options: tuple[Any, ...]) -> int | None:
    """The place of an option, if it is there. A die may be one, and is never compared."""
    for place, one in enumerate(options):
        if one is option or (
            isinstance(one, Chance) == isinstance(option, Chance) and one == option
        ):
            return place
    return None


def is_seat(seat: Any, players: int) -> bool:
    return (type(seat) is int or isinstance(seat, Integral)) and 0 <= int(seat) < players


def unwrapped(
    state: Any, players: int, result: Any, most: float = MAX_POINTS
) -> tuple[list[Any], Any]:
    """What a step returned: the points in it, and the next state or the `End`."""
    points = []
    while isinstance(result, Earn):
        points.append(result.points)
        result = result.state
    if isinstance(result, End):
        if result.winner is not None and not is_seat(result.winner, players):
            raise mistake("winner", state=state, got=result.winner, last=players - 1)
        if result.score is not None:
            points.append(result.score)
        check_hashable(result.state)
    elif result is None:
        raise mistake("nothing_returned", state=state)
    elif result is End or result is Earn:
        raise mistake("not_called", state=state)
    else:
        check_hashable(result)
    if points and players > 1:
        raise mistake("points_for_one", state=state, players=players)
    for gain in points:
        if isinstance(gain, Chance):
            raise BadInput(Phrase("chance.not_rolled"))
        is_number = isinstance(gain, Real | Decimal)
        if not (is_number and abs(gain) <= most and math.isfinite(gain)):
            raise mistake("points", state=state, got=gain, most=MAX_POINTS)
    return points, result


def check_hashable(state: Any) -> None:
    if isinstance(state, Chance):
        raise BadInput(Phrase("chance.not_rolled"))
    try:
        hash(state)
    except TypeError:
        raise mistake("unhashable", got=state) from None
    kind: Any = type(state)
    if kind.__eq__ is object.__eq__ and hasattr(state, "__dict__") and _is_instance(state):
        raise mistake("incomparable", got=state)


def _is_instance(state: Any) -> bool:
    """Enums, classes and functions are rightly told apart by identity."""
    return not callable(state) and type(type(state)) is type


def check_repeats(step: Step, state: Any, rolled: Any, chosen: Any, result: Any) -> None:
    """Run a step again with the same answers: a pure rule asks for just those, and ends alike."""
    rolls, choices = list(rolled)[::-1], list(chosen)[::-1]

    def answer(answers: list[Any]) -> Any:
        if not answers:
            raise mistake("impure", state=state)
        return answers.pop()

    again = step(state, lambda *_, **__: answer(rolls), lambda *_, **__: answer(choices))
    if rolls or choices or again != result:
        raise mistake("impure", state=state)


def note_state(error: Exception, state: Any) -> None:
    """An error of the rule's own making is passed on, with where it happened."""
    if not isinstance(error, BoardlabError):
        error.add_note(f"The rule was run from the state {brief_repr(state)}.")
