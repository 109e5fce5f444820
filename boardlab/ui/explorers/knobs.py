"""The controls of the rules lab. A game offers its own as the part "knobs"."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from boardlab._base.errors import one_of
from boardlab._base.numbers import parse_whole
from boardlab._base.text import Language
from boardlab.ui import markup
from boardlab.ui.markup import Element, el


class Knobs(NamedTuple):
    #: By rule: `bool` for a switch, `int` for an amount of money, or else the choices.
    rules: Mapping[str, Any]
    #: The keyword by which the game's chain takes a player's habit, and its values.
    habit: str
    habits: tuple[str, ...]
    #: Whether the last row of its `landing` counts prisoners.
    jail_row: bool = False


class Knob(NamedTuple):
    """One control. `usual` is its value before any change, and `value` its value now."""

    name: str
    kind: type | Collection[Any]
    value: Any
    usual: Any

    def read(self, sent: str | bool) -> Any:
        if self.kind is bool:
            return bool(sent)
        if self.kind is int:
            return parse_whole(str(sent)) if str(sent).strip() else self.usual
        return self._choices()[one_of(sent, self.name, self._choices())]

    def drawn(self, say: Language, currency: str, typed: str | None) -> Element:
        label = say(f"simulation.knob.{self.name}", currency=currency)
        if self.kind is bool:
            control = markup.checkbox(self.name, self.value, label)
        elif self.kind is int:
            shown = say.show(self.value) if typed is None else typed
            control = el("label", label, markup.number_field(self.name, shown))
        else:
            labels = {key: _label(choice, say) for key, choice in self._choices().items()}
            control = el("label", label, markup.select(self.name, self.value, labels))
        tag = "div.bl-lab-knob.bl-switch" if self.kind is bool else "div.bl-lab-knob"
        return el(tag, control, data_changed=self.value != self.usual)

    def _choices(self) -> dict[str, Any]:
        """A value that was set from Python is offered too."""
        listed = () if isinstance(self.kind, type) else self.kind
        return {str(choice): choice for choice in (*listed, self.usual, self.value)}


def _label(choice: Any, say: Language) -> str:
    if isinstance(choice, tuple):
        if len(set(choice)) > 1:
            return say("simulation.choice.mixed_dice", sides=choice)
        return say("simulation.choice.dice", count=len(choice), sides=choice[0])
    key = f"simulation.choice.{str(choice).lower()}"
    return say(key) if say.has(key) else say.show(choice)
