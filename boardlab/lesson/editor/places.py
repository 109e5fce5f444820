"""Reaching into a draft, and saying what is wrong at a place in it."""

from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from boardlab._base.errors import BadInput
from boardlab._base.text import Language, Phrase
from boardlab.lesson.mistakes import Mistake
from boardlab.lesson.source import Place

#: Plain data, as JSON holds it.
Data: TypeAlias = dict[str, Any]


class Problem(NamedTuple):
    """Something that keeps a lesson from being published."""

    place: Place
    message: Phrase | str
    #: It has only not been written yet.
    is_blank: bool = False


def get(data: Any, place: Place, default: Any = None) -> Any:
    with suppress(LookupError, TypeError):
        for step in place:
            data = data[step]
        return data
    return default


def put(data: Any, place: Place, value: object) -> None:
    for step in place[:-1]:
        data = data.setdefault(step, {}) if isinstance(data, dict) else data[step]
    data[place[-1]] = value


def drop(data: Any, place: Place) -> None:
    with suppress(LookupError, TypeError):
        del get(data, place[:-1])[place[-1]]


def refusal(place: Place, key: str, /, **values: object) -> Mistake:
    return Mistake(place, Phrase(f"writing.problem.{key}", **values))


def problem_of(error: BadInput) -> Problem:
    """Return a lesson's mistake with no file or line, and in the editor's words if it has any."""
    if not isinstance(error, Mistake) and isinstance(error.__cause__, Mistake):
        error = error.__cause__
    message = error.message
    if isinstance(message, Phrase):
        starts = ("writing.problem.", "writing.problem.blank.")
        keys = (message.key.replace("lesson_file.", start) for start in starts)
        message = Phrase(next(filter(Language("en").has, keys), message.key), **message.values)
    is_blank = getattr(message, "key", "").startswith("writing.problem.blank.")
    return Problem(getattr(error, "place", ()), message, is_blank)
