"""The base of a game's `Rules` and of its parts."""

import dataclasses
from typing import Any, Self

from boardlab._base.errors import BadInput, suggestion
from boardlab._base.text import Phrase


class Options:
    """A dataclass that answers an option which it does not have with those that it has."""

    def __new__(cls, *_: Any, **named: Any) -> Self:
        known = [field.name for field in dataclasses.fields(cls)]  # type: ignore[arg-type]
        for name in named:
            if name not in known:
                about = {"kind": cls.__name__, "got": name, "known": known}
                raise BadInput(Phrase("engine.input.option", hint=suggestion(name, known), **about))
        return super().__new__(cls)
