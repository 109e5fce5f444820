"""The room: the way in, who asks to come in, and the switches for every phone and the wall."""

from collections.abc import Callable, Mapping
from typing import get_args

from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.model.knocks import Knock
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.plan import Slide
from boardlab.ui.markup import Child, button, el, labelled, row, select
from boardlab.ui.panels import card, toggle
from boardlab.ui.screen import Host, action


class Room(ClassScreen):
    def __init__(self, host: Host, live: LiveClass, invitation: Callable[[str], Child]) -> None:
        super().__init__(host, live)
        self._invitation = invitation

    @action
    def pause(self, on: bool) -> None:
        self.live.set_paused(on)

    @action
    def close_door(self, on: bool) -> None:
        self.live.change(door_open=not on)

    @action
    def hide_names(self, on: bool) -> None:
        self.live.change(names_hidden=on)

    @action
    def slide(self, value: Slide) -> None:
        self.live.change(slide=value, quoted=None)

    @action
    def show_names(self, ids: list[int]) -> None:
        """The message names those that she saw, so one that has just come is not let through."""
        self.live.change_students(list(map(self.student, ids)), new=False)

    @action
    def remove(self, id: int) -> None:
        self.live.set_removed(self.student(id), True)

    @action
    def answer(self, knocks: list[int], let_in: bool) -> None:
        for number in knocks:
            self.live.knocks.answer(number, let_in)

    def parts(self) -> Mapping[str, Child]:
        columns = el(
            "div.bl-columns", card(None, self._invitation(self.live.code)), self._switches()
        )
        return {"page": el("div.bl-stack", columns, self._knocks())}

    def _switches(self) -> Child:
        say, live, plan = self.say, self.live, self.live.plan
        words, slides = say.section("classroom.room"), say.section("classroom.slide")
        here = sum(id in live.presence for id in live.students)
        link = f"teacher?projector={live.id}&lang={say.code}"
        choices = {name: slides[name] for name in get_args(Slide)}
        return card(
            say("classroom.room.here", here=here, joined=len(live.students)),
            row(
                toggle(words["go_on" if plan.paused else "pause"], plan.paused, "pause"),
                toggle(
                    words["close_door" if plan.door_open else "open_door"],
                    not plan.door_open,
                    "close_door",
                ),
            ),
            el(
                "div.bl-fields",
                el("a.bl-button", words["projector"], href=link, target="_blank"),
                labelled(
                    words["slide"], select("slide", plan.slide, choices, live={"type": "slide"})
                ),
                toggle(words["hide_names"], plan.names_hidden, "hide_names"),
            ),
            self._new_names(),
        )

    def _new_names(self) -> Child:
        say = self.say
        new = {id: student.nickname for id, student in self.live.students.items() if student.new}

        def entry(id: int, name: str) -> Child:
            label = f"{say('server.remove')}: {name}"
            cross = button("×", {"type": "remove", "id": id}, aria_label=label, title=label)
            return el("li", name, cross, key=id)

        show = button(say("classroom.room.show_names"), {"type": "show_names", "ids": list(new)})
        return bool(new) and [
            row(el("span.bl-muted", say("classroom.room.new_names")), show),
            el("ul.bl-names", (entry(*pair) for pair in new.items())),
        ]

    def _knocks(self) -> Child:
        say, live, knocks = self.say, self.live, list(self.live.knocks)
        words = say.section("classroom.knock")
        sure = [one.number for one in knocks if not live.knocks.is_doubtful(one, live.presence)]

        def entry(knock: Knock) -> Child:
            who = say(
                "classroom.knock.who", name=live.roll[knock.student].nickname, number=knock.number
            )
            answers = (
                button(
                    words[key],
                    {"type": "answer", "knocks": [knock.number], "let_in": key == "let_in"},
                    aria_label=f"{words[key]}: {who}",
                )
                for key in ("let_in", "refuse")
            )
            doubt = knock.number not in sure and el("span.bl-warning", words["doubtful"])
            return el("li", el("b", who), doubt, row(answers), key=knock.number)

        everyone = {"type": "answer", "knocks": sure, "let_in": True}
        return bool(knocks) and card(
            words["title"],
            len(sure) > 1 and button(say("classroom.knock.all", count=len(sure)), everyone, True),
            el("ul.bl-people", map(entry, knocks)),
        )
