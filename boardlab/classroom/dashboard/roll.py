"""The students' tab: who has joined, their own codes, renaming and removing."""

from collections.abc import Mapping

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.model.duplicates import merge_students
from boardlab.ui.markup import Child, button, el, labelled, row, select
from boardlab.ui.panels import Fields, ask, card, spaced, toggle
from boardlab.ui.screen import action


class Roll(ClassScreen):
    _renaming: int | None = None
    _codes_shown = False

    @action
    def show_codes(self, on: bool) -> None:
        self._codes_shown = on

    @action
    def edit(self, id: int | None = None) -> None:
        self._renaming = id

    @action
    def rename(self, id: int, fields: Fields) -> None:
        self.live.rename(self.student(id), fields.get("nickname", ""))
        self._renaming = None

    @action
    def remove(self, id: int, on: bool) -> None:
        self.live.set_removed(self.student(id), on)

    @action
    def merge(self, id: int, fields: Fields) -> None:
        into = next((one for one in self.live.students if str(one) == fields.get("into")), None)
        if into is None:
            raise BadInput(Phrase("classroom.roll.choose"))
        merge_students(self.live, self.student(id), into)
        self._renaming = None

    def parts(self) -> Mapping[str, Child]:
        say, live = self.say, self.live
        if not live.roll:
            return {"page": card(None, el("p", say("classroom.room.nobody")))}
        order = live.roll.in_order()
        codes = toggle(say("classroom.roll.codes"), self._codes_shown, "show_codes")
        about = el("p.bl-muted", say("classroom.roll.about"))
        entries = (el("li", self._entry(id), key=id) for id in order)
        return {"page": card(None, about, row(codes), el("ul.bl-people.bl-roll", entries))}

    def _entry(self, id: int) -> list[Child]:
        say, student = self.say, self.live.roll[id]

        def about_them(key: str, message: Mapping[str, object]) -> Child:
            return button(
                say(key), {**message, "id": id}, aria_label=f"{say(key)}: {student.nickname}"
            )

        if student.removed:
            back = about_them("classroom.bring_back", {"type": "remove", "on": False})
            return [row(el("s", student.nickname), self._state("removed")), back]
        who = row(
            el("b", student.nickname),
            self._codes_shown and el("code", spaced(student.code)),
            self._state("here" if id in self.live.presence else "away"),
        )
        tools = row(
            about_them("classroom.roll.edit", {"type": "edit"}),
            about_them("server.remove", {"type": "remove", "on": True}),
        )
        return [who, self._forms(id) if self._renaming == id else tools]

    def _state(self, state: str) -> Child:
        return el("span.bl-muted", self.say(f"classroom.roll.{state}"))

    def _forms(self, id: int) -> Child:
        say, roll = self.say, self.live.roll
        nickname = roll[id].nickname
        rename = el(
            "form.bl-fields",
            ask(say("server.enter.nickname"), "nickname", nickname, maxlength=30, data_first=True),
            button(say("server.save"), None, primary=True),
            button(say("server.cancel"), {"type": "edit"}),
            send={"type": "rename", "id": id},
        )
        others = {one: roll[one].nickname for one in roll.in_order() if not roll[one].removed}
        others.pop(id)
        choice = select("into", 0, {0: "–"} | others, live=None)
        merge = el(
            "form.bl-fields",
            labelled(say("classroom.roll.same_as", name=nickname), choice),
            button(say("classroom.roll.merge"), None),
            el("p.bl-note", say("classroom.roll.about_merge", name=nickname)),
            send={"type": "merge", "id": id},
        )
        return el("div.bl-stack", rename, bool(others) and merge)
