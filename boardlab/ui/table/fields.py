"""Reading what was typed into a form, and naming the field that was wrong."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from boardlab._base.errors import BadInput
from boardlab._base.numbers import parse_number
from boardlab._base.text import Phrase


def read_whole_number(text: str) -> int:
    number = parse_number(text, whole=True)
    if number.denominator != 1:
        raise BadInput(Phrase("table.whole_number", got=text))
    return int(number)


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
