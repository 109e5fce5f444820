"""The controls of a draft's forms. Each is drawn together with the change that it makes."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from boardlab._base.errors import BadInput
from boardlab._base.text import LANGUAGES, Language, Phrase
from boardlab.lesson.editor.places import Data, Problem, drop, get, put
from boardlab.lesson.editor.review import Review
from boardlab.lesson.source import MAX_TEXT, Place, in_language
from boardlab.ui.markup import Child, Element, button, checkbox, el, labelled, select, text_field

Edit = Callable[[Data], object]

_FIELD = {"type": "field"}
_LETTERS_A_LINE = 70
_MOST_LINES = 12


class Control(NamedTuple):
    #: It changes a copy of the draft, and is given the field's value.
    change: Callable[[Data, Any], object]
    #: What it changes.
    place: Place
    is_typed: bool = False
    #: The place of what it adds, whose first field then gets the keyboard.
    adds: Place = ()


class Form:
    """Only the controls that it has drawn can change the draft."""

    def __init__(self, say: Language, draft: Data, review: Review, is_in_use: bool) -> None:
        self.say, self.draft, self.review = say, draft, review
        #: Pupils may have answered the lesson.
        self.is_in_use = is_in_use
        self.controls: dict[str, Control] = {}
        #: The problems that stand beside a control.
        self.shown: list[Problem] = []

    def words(self, key: str, /, **values: object) -> str:
        return self.say(f"writing.{key}", **values)

    def help(self, key: str, /, **values: object) -> Element:
        return el("p.bl-help", self.words(key, **values))

    def text(self, label: str, *place: str | int, lines: int = 1, example: str = "") -> Child:
        """A text that pupils read, in one language or in both."""
        stated = get(self.draft, place, "")
        if not self.draft.get("both"):
            shown = in_language(stated, self.say.code)
            area = self._area(self._add(place, True), shown, lines, example)
            return el("div.bl-written", labelled(label, area), self.problems(*place))
        texts = stated if isinstance(stated, dict) else {self.draft["lang"]: stated}

        def field(lang: str) -> Child:
            def change(draft: Data, typed: str) -> None:
                both = {
                    code: text for code, text in (texts | {lang: typed}).items() if text.strip()
                }
                put(draft, place, both or "")

            name = self._add(place, True, change, lang)
            area = self._area(
                name, texts.get(lang, ""), lines, in_language(stated, lang) or example
            )
            return labelled(f"{label} ({self.words(f'language.{lang}')})", area)

        return el("div.bl-written", el("div.bl-pair", map(field, LANGUAGES)), self.problems(*place))

    def line(self, label: str, *place: str | int, look: str = "", **more: object) -> Element:
        """A name or a number. A label that begins with a space is for screen readers alone."""
        given: Any = {"maxlength": 60, "data_look": look or None} | more
        given["data_needed"] = self._is_needed(place)
        field = text_field(self._add(place, True), get(self.draft, place, ""), **given)
        return self._labelled(label, field)

    def formula(self, label: str, *place: str | int, example: str = "") -> Child:
        """A calculation, with what it comes to."""
        more = {"maxlength": 200, "placeholder": example or None, "spellcheck": "false"}
        field = self.line(label, *place, data_takes="formula", **more)  # type: ignore[arg-type]
        return el("div.bl-formula", field, self.value(*place), self.problems(*place))

    def value(self, *place: str | int) -> Child:
        value = self.review.values.get(place)
        return el("output.bl-value", value is not None and f"→ {self.say.show(value)}")

    def menu(
        self,
        label: str,
        choices: Mapping[str, str],
        *place: str | int,
        value: object = None,
        change: Callable[[Data, str], object] | None = None,
        name: str = "",
    ) -> Element:
        def choose(draft: Data, chosen: str) -> None:
            if chosen not in choices:
                raise BadInput(Phrase("base.bad_message"))
            change(draft, chosen) if change else put(draft, place, chosen)

        value = get(self.draft, place, "") if value is None else value
        return self._labelled(label, select(self._add(place, False, choose, name), value, choices))

    def check(self, label: Child, *place: str | int) -> Element:
        name = self._add(place, False, lambda draft, on: put(draft, place, bool(on)))
        return checkbox(name, get(self.draft, place), label)

    def tick(self, label: Child, one: str, ticked: list[str], *place: str | int) -> Element:
        """A box that puts a name into the list at a place, or takes it out."""

        def change(draft: Data, on: object) -> None:
            put(draft, place, [name for name in ticked if name != one] + [one] * bool(on))

        name, on = self._add(place, False, change, one), one in ticked
        box = el(
            "input", type="checkbox", name=name, id=tick_id(one, *place), checked=on, live=_FIELD
        )
        return el("label.bl-check", box, label)

    def button(
        self, label: Child, verb: str, edit: Edit, *place: str | int, adds: Place = (), **more: Any
    ) -> Element:
        name = _name(place, verb)
        if not more.get("disabled"):
            self.controls[name] = Control(lambda draft, _: edit(draft), place, adds=adds)
        return button(label, {"type": "field", "name": name, "value": ""}, **more)

    def adder(self, label: str, entry: object, most: int, *place: str | int) -> Child:
        """A button that adds to the list at a place."""
        entries = get(self.draft, place, [])
        add, full = partial(put, place=place, value=[*entries, entry]), len(entries) >= most
        adds = (*place, len(entries))
        return self.button(f"+ {label}", "add", add, *place, adds=adds, disabled=full)

    def fold(self, title: str, keys: tuple[str, ...], *children: Child) -> Child:
        """A closed panel, which is marked if there is a problem under these keys of the draft."""
        found = (one for one in self.review.problems if one.place and one.place[0] in keys)
        summary = el("summary", self.words(title), data_badge=badge(list(found)))
        return el("details.bl-panel", summary, el("div.bl-stack", children), key=title)

    def remover(
        self, what: str, *place: str | int, least: int = 0, edit: Edit | None = None
    ) -> Child:
        few = len(get(self.draft, place[:-1])) <= least
        remove = edit or (lambda draft: drop(draft, place))
        return self.icon("✕", "remove", what, remove, *place, disabled=few)

    def icon(
        self, sign: str, verb: str, what: str, edit: Edit, *place: str | int, **more: Any
    ) -> Child:
        label = self.words(f"do.{verb.split()[0]}", what=what)
        return self.button(
            sign, verb, edit, *place, aria_label=label, title=label, data_icon=True, **more
        )

    def problems(self, *place: str | int) -> Child:
        """Return those at or under a place that have not been shown yet."""
        found = [one for one in self.unshown() if one.place[: len(place)] == place]
        self.shown += found
        return [self.note(problem) for problem in found]

    def unshown(self) -> Iterable[Problem]:
        return (one for one in self.review.problems if not any(one is old for old in self.shown))

    def note(self, problem: Problem, *more: Child) -> Element:
        look = "p.bl-to-do" if problem.is_blank else "p.bl-problem"
        return el(look, el("span", self.say.show(problem.message)), more, role="status")

    def _is_needed(self, place: Place) -> bool:
        return any(one.is_blank and one.place == place for one in self.review.problems)

    def _labelled(self, label: str, field: Element) -> Element:
        if not label.startswith(" "):
            return labelled(label, field)
        field[1]["aria-label"] = label.strip()
        return field

    def _area(self, name: str, text: str, lines: int, example: str) -> Element:
        needed = sum(1 + len(line) // _LETTERS_A_LINE for line in (text or example).split("\n"))
        return el(
            "textarea.bl-input",
            name=name,
            value=text,
            rows=min(max(lines, needed), _MOST_LINES),
            style=f"--lines:{lines}",
            maxlength=MAX_TEXT,
            placeholder=example or None,
            live=_FIELD,
            data_takes="prose",
            data_needed=self._is_needed(self.controls[name].place),
        )

    def _add(
        self,
        place: Place,
        is_typed: bool,
        change: Callable[[Data, Any], object] | None = None,
        part: str = "",
    ) -> str:
        """Return the name of a new control, which by default puts its value at the place."""
        name = _name(place, part)
        plain = change or (lambda draft, typed: put(draft, place, typed))
        self.controls[name] = Control(plain, place, is_typed)
        return name


def badge(problems: list[Problem]) -> str | None:
    if not problems:
        return None
    return "blank" if all(one.is_blank for one in problems) else "wrong"


def tick_id(one: str, *place: str | int) -> str:
    return _name(place, one).replace(" ", "_")


def _name(place: Place, part: str) -> str:
    return " ".join(map(str, (*place, part))).strip()
