"""The room: the way in, who asks to come in, and the switches for every phone and the wall."""

from collections.abc import Callable, Mapping
from typing import get_args

from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.model.knocks import Knock
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.plan import Slide
from boardlab.ui.markup import Child, Element, button, el, labelled, row, select
from boardlab.ui.panels import card, spaced, toggle
from boardlab.ui.screen import Host, action


class SlideScreen(ClassScreen):
    """It chooses what the projector shows, on the teacher's page or on the wall itself."""

    @action
    def slide(self, value: Slide) -> None:
        self.live.change(slide=value, quoted=None)

    def slide_choice(self, **attributes: object) -> Element:
        plan, words = self.live.plan, self.say.section("classroom.slide")
        names = get_args(Slide) if plan.doing == "lesson" else ("code", "data")
        choices, shown = {name: words[name] for name in names}, plan.slide
        chosen = shown if shown in names else "data"
        return select("slide", chosen, choices, live={"type": "slide"}, **attributes)

    def connected(self) -> str:
        live = self.live
        here = sum(id in live.presence for id in live.students)
        return self.say("classroom.room.here", here=here, joined=len(live.students))


class Room(SlideScreen):
    def __init__(self, host: Host, live: LiveClass, invitation: Callable[[str], Child]) -> None:
        super().__init__(host, live)
        self._invitation, self._is_new = invitation, not live.roll
        #: Over her records, it shows only who asks to come in.
        self.brief = False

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
        return {"page": el("div.bl-stack", not self.brief and self._switches(), self._knocks())}

    def _switches(self) -> Child:
        say, live, plan = self.say, self.live, self.live.plan
        words, link = say.section("classroom.room"), f"teacher?projector={live.id}&lang={say.code}"
        door = words["close_door" if plan.door_open else "open_door"]
        switches = row(
            el("h2", self.connected()),
            toggle(words["go_on" if plan.paused else "pause"], plan.paused, "pause"),
            toggle(door, not plan.door_open, "close_door"),
        )
        wall = row(
            el("a.bl-button", words["projector"], href=link, target="_blank"),
            labelled(words["slide"], self.slide_choice()),
            toggle(words["hide_names"], plan.names_hidden, "hide_names"),
        )
        way_in = el(
            "details",
            el("summary", say("classroom.room.way_in", code=spaced(live.code))),
            self._invitation(live.code),
            open=self._is_new and plan.doing != "tables",
        )
        return card(None, el("div.bl-room", switches, wall), way_in, self._new_names())

    def _new_names(self) -> Child:
        say = self.say
        new = {id: student.nickname for id, student in self.live.students.items() if student.new}

        def entry(id: int, name: str) -> Child:
            label = f"{say('server.remove')}: {name}"
            cross = button("×", {"type": "remove", "id": id}, aria_label=label, title=label)
            return el("li", name, cross, key=id)

        show = button(say("classroom.room.show_names"), {"type": "show_names", "ids": list(new)})
        names = el("ul.bl-names", (entry(*pair) for pair in new.items()))
        about = el("span.bl-muted", say("classroom.room.new_names"))
        return bool(new) and [row(show, about), names]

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
