"""A mistake in a lesson file, and the line that it is on."""

import re
import tomllib
import traceback
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from boardlab._base.errors import BadInput, BoardlabError, brief_repr, suggestion
from boardlab._base.text import Phrase
from boardlab.lesson.source import Place, Source

#: A value that runs over more lines than this is taken to hold the mistake.
_LONGEST_VALUE = 100


class Mistake(BadInput):
    """A cause, and the place in a lesson's data that it is about."""

    def __init__(self, place: Place, cause: str | Phrase) -> None:
        super().__init__(cause)
        self.place = place


def mistake(place: Place, key: str, /, **values: object) -> Mistake:
    return Mistake(place, Phrase(f"lesson_file.{key}", **values))


@contextmanager
def at(*place: str | int) -> Iterator[None]:
    """Report whatever fails inside, a teacher's Python too, as a mistake at this place."""
    try:
        yield
    except Mistake:
        raise
    except (Exception, SystemExit) as error:
        raise Mistake(place, _cause(error)) from error


@contextmanager
def within(*place: str | int) -> Iterator[None]:
    """Report the mistakes of a part that is read like a whole lesson as lying under this place."""
    try:
        yield
    except Mistake as error:
        raise Mistake((*place, *error.place), error.message) from error


def _cause(error: BaseException) -> str | Phrase:
    cause = error.message if isinstance(error, BoardlabError) else repr(error)[:200]
    if isinstance(error, SyntaxError):
        lines = [(error.filename or "", error.lineno)]
        cause = error.msg
    else:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [(one.f_code.co_filename, n) for one, n in frames if "__lesson__" in one.f_globals]
    if not lines:
        return cause
    file, line = lines[-1]
    return Phrase("lesson_file.at", file=Path(file).name, line=str(line), cause=cause)


def from_validation(error: msgspec.ValidationError, data: Any) -> Mistake:
    """Return msgspec's complaint in a teacher's words, with its place."""
    cause, _, path = str(error).partition(" - at ")
    steps = re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", path)
    place: Place = ()
    kind: Any = msgspec.inspect.type_info(Source)
    for key, index in steps:
        if index == "...":
            # msgspec does not say which entry of a table is wrong.
            break
        place, kind = (*place, key or int(index)), _inner(kind, key)
    field = re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", cause, re.S)
    if field and field[1] == "missing required":
        return mistake(place, "missing", key=field[2])
    if field:
        known = [one.encode_name for one in getattr(_record(kind), "fields", ())]
        hint = suggestion(field[2], [*known, "based_on"] if not place else known)
        return mistake((*place, field[2]), "unknown", key=field[2][:60], hint=hint, known=known)
    key, got = _last_key(place), _value_at(data, place)
    if "`key`" in path:
        return mistake(place, "language", key=key)
    choices = getattr(_member(kind, msgspec.inspect.LiteralType), "values", None)
    if choices:
        hint = suggestion(str(got), choices)
        return mistake(place, "choice", key=key, got=brief_repr(got), hint=hint, known=choices)
    if bound := re.search(r"(of length )?([<>])= (-?\d+)$", cause):
        which = ("long" if bound[2] == "<" else "empty") if bound[1] else f"number{bound[2]}"
        return mistake(
            place, which.replace("<", "_most").replace(">", "_least"), key=key, n=bound[3]
        )
    wanted = re.match(r"Expected `(.*?)`", cause)
    words = {"str", "int", "float", "bool", "array", "object"}
    shapes = [word for word in (wanted[1] if wanted else "").split(" | ") if word in words]
    said = [Phrase(f"lesson_file.shape.{shape}") for shape in shapes]
    return mistake(place, "wrong_shape", key=key, wanted=said or cause)


def _last_key(place: Place) -> str:
    return next((step for step in reversed(place) if isinstance(step, str)), "")


def _member(kind: Any, wanted: type) -> Any:
    members = getattr(kind, "types", [kind])
    return next((member for member in members if isinstance(member, wanted)), None)


def _record(kind: Any) -> Any:
    return _member(kind, msgspec.inspect.StructType)


def _inner(kind: Any, key: str) -> Any:
    """Return the type of a table's key, or with no key of a list's entries."""
    if not key:
        return getattr(_member(kind, msgspec.inspect.VarTupleType), "item_type", None)
    fields = getattr(_record(kind), "fields", ())
    return next((field.type for field in fields if field.encode_name == key), None)


def _value_at(data: Any, place: Place) -> Any:
    with suppress(LookupError, TypeError):
        for step in place:
            data = data[step]
        return data
    return None


def line_of(text: str, data: dict[str, Any], place: Place) -> int:
    """Return the line of a place in a TOML text, or of as much of the place as the text has."""
    while place and _value_at(data, place) is None:
        place = place[:-1]
    lines = text.replace("\u00a0", " ").split("\n")

    def has_place(count: int) -> bool:
        """Whether the first lines hold the place, once the value that they cut is complete."""
        for end in islice(range(count, len(lines) + 1), _LONGEST_VALUE):
            with suppress(tomllib.TOMLDecodeError):
                return _value_at(tomllib.loads("\n".join(lines[:end]) + "\n"), place) is not None
        return True

    return 1 + bisect_left(range(1, len(lines) + 1), True, key=has_place)
