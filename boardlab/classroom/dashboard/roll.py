"""The students' tab: who has joined, their own codes, renaming and removing."""

from collections.abc import Mapping

from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.ui.markup import Child, button, el, row, text_field
from boardlab.ui.panels import Fields, card, grid, spaced, toggle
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

    def parts(self) -> Mapping[str, Child]:
        say, live = self.say, self.live
        if not live.roll:
            return {"page": card(None, el("p", say("classroom.room.nobody")))}
        order = live.roll.in_order()
        headings = (say(f"classroom.column.{name}") for name in ("nickname", "own_code", "state"))
        codes = toggle(say("classroom.roll.codes"), self._codes_shown, "show_codes")
        about = el("p.bl-muted", say("classroom.roll.about"))
        return {"page": card(None, about, row(codes), grid(headings, map(self._entry, order)))}

    def _entry(self, id: int) -> list[Child]:
        say, student = self.say, self.live.roll[id]

        def about_them(key: str, message: Mapping[str, object]) -> Child:
            return button(
                say(key), {**message, "id": id}, aria_label=f"{say(key)}: {student.nickname}"
            )

        if student.removed:
            back = about_them("classroom.bring_back", {"type": "remove", "on": False})
            return [
                el("s", student.nickname),
                "",
                row(el("span", say("classroom.roll.removed")), back),
            ]
        name: Child = student.nickname
        if self._renaming == id:
            label = say("server.enter.nickname")
            name = el(
                "form.bl-row",
                text_field(
                    "nickname",
                    student.nickname,
                    live=None,
                    maxlength=30,
                    aria_label=label,
                    data_first=True,
                ),
                button(say("server.save"), None, primary=True),
                button(say("server.cancel"), {"type": "edit"}),
                send={"type": "rename", "id": id},
            )
        state = row(
            el("span", say(f"classroom.roll.{'here' if id in self.live.presence else 'away'}")),
            about_them("server.rename", {"type": "edit"}),
            about_them("server.remove", {"type": "remove", "on": True}),
        )
        return [name, spaced(student.code) if self._codes_shown else "••• •••", state]
