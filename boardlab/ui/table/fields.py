"""Reading what was typed into a form, and naming the field that was wrong."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, TypeAlias

import msgspec

from boardlab._base.errors import BadInput
from boardlab._base.numbers import parse_whole
from boardlab._base.text import Phrase

Name: TypeAlias = Annotated[str, msgspec.Meta(max_length=200)]
Value: TypeAlias = Name | bool
Typed: TypeAlias = dict[str, Value]

MOST_FIELDS = 500


def put(typed: Typed, name: str, value: Value) -> None:
    if name not in typed and len(typed) >= MOST_FIELDS:
        raise BadInput(Phrase("base.bad_message"))
    typed[name] = value


def optional_number(typed: Value) -> int | None:
    return parse_whole(str(typed)) if str(typed).strip() else None


@contextmanager
def naming_fields(labels: Mapping[str, Phrase]) -> Iterator[None]:
    """Let a refusal call a field by its label on the form, not by its name in Python."""
    try:
        yield
    except BadInput as error:
        said = error.message
        if isinstance(said, Phrase) and (label := labels.get(str(said.values.get("what")))):
            what = Phrase("table.setup.field", label=label)
            raise BadInput(Phrase(said.key, **said.values | {"what": what})) from error
        raise


@contextmanager
def reading(label: Phrase) -> Iterator[None]:
    """Say which field it was that could not be read."""
    try:
        yield
    except BadInput as error:
        raise BadInput(Phrase("table.setup.mistake", field=label, cause=error.message)) from error
