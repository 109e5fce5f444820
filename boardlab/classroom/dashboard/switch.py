"""Choosing a class; making, renaming and removing one, and bringing it back."""

from collections.abc import Callable, Mapping
from typing import Literal

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.classes import MAX_NAME, Classes, SchoolClass
from boardlab.classroom.dashboard.showing import FIRST_CLASS, STYLES, class_label
from boardlab.ui.markup import Child, Element, button, el, labelled, row, select, text_field
from boardlab.ui.screen import Host, Screen, action


class ClassSwitch(Screen):
    STYLES = STYLES

    def __init__(
        self,
        host: Host,
        classes: Classes,
        kept: SchoolClass,
        on_switch: Callable[[SchoolClass], None],
    ) -> None:
        super().__init__(host)
        self.classes, self.kept, self._on_switch = classes, kept, on_switch
        self._asking = ""
        self._doomed: int | None = None

    @action
    def switch(self, value: str) -> None:
        self._open(self.classes.get(int(value) if value.isdecimal() and len(value) < 19 else 0))

    @action
    def ask(self, what: Literal["", "create", "manage"]) -> None:
        self._asking, self._doomed = "" if what == self._asking else what, None

    @action
    def create(self, fields: dict[str, str]) -> None:
        self._open(self.classes.create(fields.get("name", "")))

    @action
    def rename(self, fields: dict[str, str]) -> None:
        self.classes.rename(self.kept.id, fields.get("name", ""))
        self.kept.name, self._asking = self.classes.get(self.kept.id).name, ""

    @action
    def remove(self, number: int) -> None:
        self.classes.set_removed(number, True)
        if number == self.kept.id:
            self._open(some_class(self.classes))
        self._asking = "manage"

    @action
    def bring_back(self, number: int) -> None:
        self.classes.set_removed(number, False)
        self._open(self.classes.get(number))

    @action
    def erase(self, number: int, sure: bool = False) -> None:
        if not self.classes.get(number).removed:
            raise BadInput(Phrase("base.bad_message"))
        if sure:
            self.classes.erase(number)
        self._doomed = None if sure else number

    def parts(self) -> Mapping[str, Child]:
        say, words, kept = self.say, self.say.section("pooling.classes"), self.kept
        choices = {one.id: class_label(one, say) for one in self.classes.all()}
        choices.setdefault(kept.id, class_label(kept, say))
        top = row(
            labelled(words["class"], select("class", kept.id, choices, live={"type": "switch"})),
            (
                button(
                    words[what], {"type": "ask", "what": what}, aria_expanded=what == self._asking
                )
                for what in ("create", "manage")
            ),
        )
        panel = self._asking and (self._creating if self._asking == "create" else self._managing)()
        return {"page": el("div.stack.switch", top, panel and el("div.stack.panel", panel))}

    def _open(self, kept: SchoolClass) -> None:
        self.kept, self._asking, self._doomed = kept, "", None
        self._on_switch(kept)

    def _name_form(self, kind: str, name: str, submit: str) -> Element:
        words = self.say.section("pooling.classes")
        field = text_field(
            "name", name, live=None, maxlength=MAX_NAME, placeholder="9.b", does="focus"
        )
        return el(
            "form.bl-row",
            labelled(words["name_label"], field),
            button(words[submit], None, primary=True),
            button(words["close"], {"type": "ask", "what": ""}),
            send={"type": kind},
            key=f"{kind} {self.kept.id}",
        )

    def _creating(self) -> list[Child]:
        return [
            self._name_form("create", "", "make"),
            el("p.bl-muted", self.say("pooling.classes.stay")),
        ]

    def _managing(self) -> list[Child]:
        say, removed = self.say, self.classes.all(removed=True)
        name = class_label(self.kept, say)
        return [
            self._name_form("rename", name, "rename"),
            row(
                button(
                    say("pooling.classes.remove", name=name),
                    {"type": "remove", "number": self.kept.id},
                ),
                el("span.bl-muted", say("pooling.classes.remove_hint")),
            ),
            bool(removed) and el("h4", say("pooling.classes.removed")),
            el("ul.list", map(self._removed, removed)),
        ]

    def _removed(self, kept: SchoolClass) -> Element:
        say, name = self.say, class_label(kept, self.say)

        def offer(key: str, kind: str, **more: object) -> Element:
            send = {"type": kind, "number": kept.id, **more}
            return button(say(key), send, aria_label=f"{say(key)}: {name}")

        if kept.id == self._doomed:
            count = len(kept.results()) + len(kept.results(removed=True))
            return el(
                "li.note.problems",
                say("pooling.classes.sure", name=name, count=count, **kept.live_counts()),
                button(say("pooling.classes.keep"), {"type": "ask", "what": ""}),
                offer("pooling.classes.erase_now", "erase", sure=True),
            )
        back = offer("pooling.page.bring_back", "bring_back")
        return el("li.bl-row", name, back, offer("pooling.classes.erase", "erase"))


def named_class(classes: Classes, name: str) -> SchoolClass:
    """It is made, or brought back, if need be."""
    with classes.database.transaction():
        kept = classes.find(name) or classes.create(name)
        if kept.removed:
            classes.set_removed(kept.id, False)
        return classes.get(kept.id)


def some_class(classes: Classes) -> SchoolClass:
    """The first class, or else any other, or else a new one."""
    with classes.database.transaction():
        found = sorted(classes.all(), key=lambda one: one.name != FIRST_CLASS)
        return found[0] if found else classes.create(classes.unused_name(FIRST_CLASS))
