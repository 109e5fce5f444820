"""A student's page in a class: one step of the lesson at a time, or their table."""

from collections.abc import Mapping

from boardlab._base.errors import one_of
from boardlab.classroom.dashboard.seat import Seat
from boardlab.classroom.model.live_class import LiveClass
from boardlab.hosts.server.frame import ServerScreen, Visit
from boardlab.hosts.server.page import TabPage
from boardlab.lesson.steps import STEPS
from boardlab.lesson.steps.navigation import step_with_navigation
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import card, spaced
from boardlab.ui.screen import action

_STEPS = list(STEPS)
_SHOW_THE_CLASS = ("share", "model")


class InClass(ServerScreen):
    def __init__(self, page: TabPage, visit: Visit, live: LiveClass, id: int) -> None:
        super().__init__(page, visit)
        self._live, self._id = live, id
        self._menu_open = False
        self.watch(live.watchers)
        self.watch(live.poolers, when=lambda: live.roll[id].step in _SHOW_THE_CLASS)
        live.presence.arrive(id, page)

    def close(self) -> None:
        super().close()
        self._live.presence.leave(self._id, self.page)

    @property
    def holds_inner(self) -> bool:
        return self._live.is_held(self._id)

    @action
    def menu(self) -> None:
        self._menu_open = not self._menu_open

    @action
    def leave(self) -> None:
        self.visit.browser.sign_in_student(None)
        self._live.notify_all()

    @action
    def go(self, lesson: str, step: str) -> None:
        """With no lesson, back to what the class is doing."""
        if lesson:
            one_of(lesson, "lesson", self._lessons)
        self._live.move(self._id, lesson, one_of(step, "step", ["", *STEPS]))
        self._menu_open = False

    def parts(self) -> Mapping[str, Child]:
        say, live, me = self.say, self._live, self._live.roll[self._id]
        key = live.lesson_of(self._id)
        menu = button(me.nickname, {"type": "menu"}, aria_expanded=self._menu_open)
        title = live.lesson(key).activity.title(say.code) if key else live.kept.name
        held = live.is_held(self._id)
        work = self._lesson(key, live.step_of(self._id)) if key else self._table()
        return {
            "page": el(
                "div.bl-narrow" if key else "div.bl-wide",
                self.bar(title, menu),
                self._menu_open and self._menu(),
                self._other_work(key),
                held and el("p.bl-waiting", say("server.student.paused"), role="status"),
                el("main", work, hidden=held),
            )
        }

    @property
    def _lessons(self) -> list[str]:
        plan = self._live.plan
        return [*self._live.homework, *([plan.lesson] if plan.doing == "lesson" else [])]

    def _menu(self) -> Child:
        say, live = self.say, self._live
        return card(
            live.kept.name,
            el("p", say("server.student.own_code", code=spaced(live.code))),
            el("p.bl-big-code", spaced(live.roll[self._id].code)),
            button(say("server.student.leave"), {"type": "leave"}),
        )

    def _other_work(self, shown: str) -> Child:
        say, live = self.say, self._live
        current = live.plan.lesson if live.plan.doing == "lesson" else ""
        buttons = [
            button(
                say("server.student.homework", title=live.lesson(key).activity.title(say.code)),
                {"type": "go", "lesson": key, "step": ""},
            )
            for key in live.homework
            if key not in (shown, current)
        ]
        if shown != current:
            back = {"type": "go", "lesson": "", "step": ""}
            buttons.append(button(say("server.student.back_to_class"), back))
        return bool(buttons) and row(buttons)

    def _table(self) -> Child:
        place = self._live.tables.place_of(self._id)
        if place is None:
            self.nest("work", None)
            return el("p.bl-waiting", self.say("server.student.no_table"))
        return self.nest("work", lambda: Seat(self.page, place[0], self._id), place[0])

    def _lesson(self, key: str, step: str) -> Child:
        say, lesson = self.say, self._live.lesson(key)
        session = lesson.sessions[self._id]
        shown = self.nest("work", lambda: STEPS[step](self.page, session), (session, step))
        reachable = [other for other in _STEPS[1:] if session.gate_open and lesson.is_open(other)]
        waiting = session.gate_open and el("p.bl-muted", say("server.student.next_shut"))
        go = {"type": "go", "lesson": key}
        return step_with_navigation(say, _STEPS, step, reachable, shown, go, waiting)
