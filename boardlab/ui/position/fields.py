"""The fields of a position. Asking for a field's value also draws it, so a form is written once."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from boardlab._base.errors import BadInput, whole_number
from boardlab._base.text import Language, Phrase
from boardlab.ui import markup
from boardlab.ui.markup import Child, Element, el
from boardlab.ui.table.fields import Typed, optional_number, reading

T = TypeVar("T")


class Fields:
    """One card of the form. A field that cannot be read gives its default, and notes a mistake."""

    def __init__(self, typed: Typed, say: Language, prefix: str = "") -> None:
        self.say, self._typed, self._prefix = say, typed, prefix
        self.drawn: list[Child] = []
        self.mistakes: list[Phrase | str] = []

    def text(self, name: str, label: str, default: str, most: int) -> str:
        typed = str(self._typed.get(self._prefix + name, default))
        self._add(label, markup.text_field(self._prefix + name, typed, maxlength=most))
        return " ".join(typed.split()) or default

    def number(self, name: str, label: str, default: int, most: int) -> int:
        """An empty field is 0."""
        typed = self._typed.get(self._prefix + name, self.say.number(default))
        self._add(label, markup.number_field(self._prefix + name, typed))
        called = Phrase("table.setup.field", label=label)
        try:
            with reading(called):
                number = optional_number(typed) or 0
            return whole_number(number, called, 0, most)
        except BadInput as error:
            self.mistakes.append(error.message)
            self.drawn.append(el("p.bl-error", self.say.show(error.message), role="alert"))
            return default

    def flag(self, name: str, label: str) -> bool:
        ticked = self._typed.get(self._prefix + name) is True
        self.drawn.append(markup.checkbox(self._prefix + name, ticked, label))
        return ticked

    def choice(self, name: str, label: str, choices: Mapping[T, str]) -> T:
        chosen, menu = self.menu(name, choices)
        self._add(label, menu)
        return chosen

    def menu(self, name: str, choices: Mapping[T, str], **attributes: object) -> tuple[T, Element]:
        """Return what is chosen, at first the first choice, and a menu for the caller to place."""
        typed = self._typed.get(self._prefix + name)
        chosen = next((choice for choice in choices if str(choice) == typed), next(iter(choices)))
        return chosen, markup.select(self._prefix + name, chosen, choices, **attributes)

    def _add(self, label: str, field: Element) -> None:
        self.drawn.append(markup.labelled(label, field))


class PositionForm(NamedTuple):
    """What a game supplies as its part "position_form"."""

    #: (fields, board, rules) to one player's entry of a position.
    player: Callable[[Fields, Any, Any], dict[str, Any]]
    #: (fields, board, rules, the players' entries by name) to the position's other keys. It may
    #: add to the entries.
    table: Callable[[Fields, Any, Any, dict[str, dict[str, Any]]], dict[str, Any]]
