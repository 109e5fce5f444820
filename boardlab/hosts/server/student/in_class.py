"""A student's page in a class: one step of the lesson at a time, or their table."""

from collections.abc import Callable, Mapping
from functools import partial

from boardlab._base.errors import one_of
from boardlab._base.text import Phrase
from boardlab.classroom.dashboard.seat import Seat
from boardlab.classroom.dashboard.showing import class_label, title_of
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.roll import Student
from boardlab.classroom.model.work_files import Handed, WorkFiles, read_work
from boardlab.hosts.server.frame import ServerScreen, Visit
from boardlab.hosts.server.page import TabPage
from boardlab.lesson.steps import STEPS
from boardlab.lesson.steps.navigation import step_with_navigation
from boardlab.lesson.work import MAX_BYTES
from boardlab.ui.behaviours import upload_button
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import card, spaced
from boardlab.ui.screen import action

_SHOW_THE_CLASS = ("share", "model")


class InClass(ServerScreen):
    def __init__(
        self, page: TabPage, visit: Visit, live: LiveClass, id: int, step_out: Callable[[], None]
    ) -> None:
        super().__init__(page, visit)
        self._live, self._id, self._step_out = live, id, step_out
        self._menu_open, self._step = False, ""
        self.watch(live.watchers)
        self.watch(live.poolers, when=lambda: self._step in _SHOW_THE_CLASS)
        if not live.roll[id].joined:
            live.roll.change(id, joined=True)
        live.presence.arrive(id, page)

    def close(self) -> None:
        super().close()
        self._live.presence.leave(self._id, self.page)

    @property
    def blocks_input(self) -> bool:
        return self._live.is_held(self._id)

    @action
    def menu(self) -> None:
        self._menu_open = not self._menu_open

    @action
    def leave(self) -> None:
        self.visit.browser.sign_out_student(self._id)
        self._live.notify_all()

    @action
    def other_classes(self) -> None:
        self._step_out()

    @action
    def read_remark(self, remark: str) -> None:
        """The message quotes it, so that one which has just come is not put away unread."""
        if remark == self._live.roll[self._id].remark:
            self._live.roll.change(self._id, remark_read=True)
            self._live.overseers.notify()

    @action
    def hand_in(self, content: bytes) -> None:
        def keep(file: Handed) -> None:
            [placed] = WorkFiles(self._live).add([file], self._id)
            if placed.outcome == "refused":
                self.error = placed.cause
            else:
                lesson = title_of(self._live.coursework(file.key), self.say)
                self.notice = Phrase("server.student.handed_in", lesson=lesson)

        self.host.offload(partial(read_work, content), keep)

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
        title = live.lesson(key).activity.title(say.code) if key else class_label(live.name, say)
        held = live.is_held(self._id)
        work = self._lesson(key) if key else self._table()
        return {
            "page": el(
                "div.bl-narrow" if key else "div.bl-wide",
                self.bar(title, menu),
                self._menu_open and self._menu(),
                self._other_work(key),
                (self._menu_open or not me.remark_read) and self._remark(me),
                held and el("p.bl-waiting", say("server.student.paused"), role="status"),
                el("main", work, hidden=held),
            )
        }

    @property
    def _lessons(self) -> list[str]:
        plan = self._live.plan
        return [*self._live.homework, *([plan.lesson] if plan.doing == "lesson" else [])]

    def _remark(self, me: Student) -> Child:
        say, read = self.say, {"type": "read_remark", "remark": me.remark}
        return me.remark and el(
            "div.bl-remark",
            el("p", el("b", say("server.student.remark")), " ", me.remark),
            not me.remark_read and button(say("server.student.read"), read),
        )

    def _menu(self) -> Child:
        say, live = self.say, self._live
        return card(
            class_label(live.name, say),
            el("p", say("server.student.own_code", code=spaced(live.code))),
            el("p.bl-big-code", spaced(live.roll[self._id].code)),
            row(
                upload_button(
                    say("server.student.hand_in"), {"type": "hand_in"}, ".json", MAX_BYTES
                ),
                button(say("server.student.other_classes"), {"type": "other_classes"}),
                button(say("server.student.leave"), {"type": "leave"}),
            ),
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
        summary = el("summary", say("server.student.all_homework", count=len(buttons)))
        homework = el("details", summary, row(buttons), key=shown) if len(buttons) > 1 else buttons
        back = {"type": "go", "lesson": "", "step": ""}
        ways = [shown != current and button(say("server.student.back_to_class"), back), homework]
        return any(ways) and row(ways)

    def _table(self) -> Child:
        place = self._live.tables.place_of(self._id)
        if place is None:
            self.nest("work", None)
            return el("p.bl-waiting", self.say("server.student.no_table"))
        return self.nest("work", lambda: Seat(self.page, place[0], self._id), place[0])

    def _lesson(self, key: str) -> Child:
        say, lesson = self.say, self._live.lesson(key)
        session, steps = lesson.session(self._id), lesson.activity.steps
        step = self._step = self._live.step_of(self._id, lesson)
        shown = self.nest("work", lambda: STEPS[step](self.page, session), (session, step))
        reachable = [other for other in steps[1:] if session.gate_open and lesson.is_open(other)]
        waiting = session.gate_open and el("p.bl-muted", say("server.student.next_shut"))
        go = {"type": "go", "lesson": key}
        return step_with_navigation(say, lesson.activity, step, reachable, shown, go, waiting)
