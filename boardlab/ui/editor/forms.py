"""Fields that show a part of a board's table. A field's name is its path: "squares.5.price"."""

from collections.abc import Mapping
from typing import Any

from boardlab._base.errors import BadInput
from boardlab._base.text import Language, Phrase
from boardlab.ui import markup
from boardlab.ui.editor.draft import BoardData, Step
from boardlab.ui.markup import Child, Element, button, el, labelled

_USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20)
_LABELS = tuple(f"editor.{area}" for area in ("field", "card", "price", "lottery", "tab"))
#: The values of a message that name keys of the file.
_HOLD_KEYS = ("place", "key", "field", "what", "table")
#: The keystrokes in such a field are undone together.
TYPED = {"type": "field", "typed": True}


def put(table: BoardData, path: str, value: object) -> None:
    """An empty field takes its key away, so that the default holds or the lack is reported."""
    *way, last = path.split(".")
    holder: Any = table
    for key, following in zip(way, [*way[1:], last], strict=False):
        if isinstance(holder, list):
            holder = holder[int(key)]
        else:
            holder = holder.setdefault(key, [] if following.isdigit() else {})
    if isinstance(value, str) and not value.strip():
        value = ""
    if isinstance(holder, list):
        holder += [""] * (int(last) + 1 - len(holder))
        holder[int(last)] = value
        # Rents keep their places. In other lists, an emptied entry is one fewer.
        while "" in (holder[-1:] if way[-1] in ("rent", "salaries") else holder):
            del holder[len(holder) - 1 - holder[::-1].index("")]
    elif value == "":
        holder.pop(last, None)
    else:
        holder[last] = value


def check_offered(form: Child, name: str, value: str | bool = "") -> None:
    """A path comes from the page, so it counts only if the form has a control by that name."""
    waiting = markup.flat([form])
    while waiting:
        if isinstance(element := waiting.pop(), str):
            continue
        tag, attributes, children = element
        waiting += children
        if attributes.get("name") == name:
            listed = tag != "select" or any(option[1]["value"] == value for option in children)
            if listed and len(str(value)) <= attributes.get("maxlength", 100):
                return
    raise BadInput(Phrase("editor.stale"))


def relabelled(mistake: object, texts: str) -> object:
    """A mistake with the forms' labels in place of the file's keys."""
    if not isinstance(mistake, Phrase):
        return mistake

    def label(key: object) -> object:
        if isinstance(key, tuple):
            return tuple(map(label, key))
        if not isinstance(key, str):
            return relabelled(key, texts)
        known = (f"{area}.{key}" for area in (f"{texts}.option", *_LABELS))
        return next((Phrase(text) for text in known if Language("en").has(text)), key)

    values = {
        name: label(value) if name in _HOLD_KEYS else relabelled(value, texts)
        for name, value in mistake.values.items()
    }
    return Phrase(mistake.key, **values)


class Form:
    def __init__(self, step: Step, say: Language) -> None:
        self.table, self.board, self.say = step.table, step.board, say

    def words(self, key: str, /, **values: object) -> str:
        return self.say(f"editor.{key}", **values)

    def value(self, path: str, default: Any = "") -> Any:
        found: Any = self.table
        try:
            for key in path.split("."):
                found = found[int(key) if isinstance(found, list) else key]
        except LookupError:
            return default
        return found[self.say.code] if isinstance(found, dict) else found

    def text(self, path: str, label: str = "", most: int = 80, default: str = "") -> Element:
        field = markup.text_field(
            path, self.value(path), maxlength=most, placeholder=default, data_wide=True, live=TYPED
        )
        return labelled(label or self._label(path), field)

    def number(self, path: str, label: str = "", default: object = "") -> Element:
        field = markup.number_field(path, self.value(path), placeholder=str(default), live=TYPED)
        return labelled(label or self._label(path), field)

    def flag(self, path: str, label: str, default: bool) -> Element:
        return markup.checkbox(path, self.value(path, default), label)

    def choice(
        self, path: str, choices: Mapping[Any, str], label: str = "", default: object = ""
    ) -> Element:
        label = label or self._label(path)
        chosen = self.value(path, default)
        return labelled(label, markup.select(path, chosen, choices, aria_label=label))

    def several(self, path: str, choices: Mapping[Any, str], most: int, label: str = "") -> Element:
        """A list: a choice for each entry, and an empty one to add another."""
        label, chosen = label or self._label(path), self.value(path, [])
        lists = (
            markup.select(
                f"{path}.{at}",
                value,
                {"": "–" if value else "+", **choices},
                aria_label=f"{label} {at + 1}",
                key=len(chosen),
            )
            for at, value in enumerate([*chosen, ""][:most])
        )
        return el("div.bl-field", el("span", label), el("span.bl-several", lists))

    def dice(self, path: str, label: str, most: int) -> Element:
        sides = sorted({*_USUAL_SIDES, *map(int, self.value(path))})
        return self.several(path, {count: str(count) for count in sides}, most, label)

    def entry(self, path: str, title: str, *fields: Child, removable: bool = True) -> Element:
        """One card, group or line of a list."""
        remove = removable and button(
            "✕",
            {"type": "remove", "path": path},
            name=f"remove {path}",
            aria_label=self.words("remove", what=title),
            title=self.words("remove", what=title),
        )
        return el("section.bl-entry", el("header", el("b", title), remove), *fields)

    def adder(self, key: str) -> Element:
        return button(self.words(f"add.{key}"), {"type": "add", "path": key}, name=f"add {key}")

    def heading(self, key: str) -> Element:
        return el("h3", self.words(f"heading.{key}"))

    def _label(self, path: str) -> str:
        return self.words(f"field.{path.rpartition('.')[2]}")
