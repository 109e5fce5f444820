"""The server's first page: the front page with a box for a code, and the class behind that."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.dashboard.showing import class_label
from boardlab.classroom.model.knocks import Knock
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.records import read_code
from boardlab.hosts.server.frame import Visit
from boardlab.hosts.server.page import TabPage
from boardlab.hosts.server.student.in_class import InClass
from boardlab.hosts.server.student.lobby import Lobby
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import Fields, ask, card
from boardlab.ui.screen import action


class _Doubt(NamedTuple):
    class_id: int
    student: int
    nickname: str
    #: What was typed, if it only resembles the student's nickname.
    free_name: str


class Entrance(Lobby):
    GUESSES = Lobby.GUESSES | {"enter"}

    def __init__(self, page: TabPage, visit: Visit) -> None:
        super().__init__(page, visit)
        self._asks_own_code = False
        #: The student whom this tab may be, while it asks whether it is.
        self._doubt: _Doubt | None = None
        self._knock: tuple[LiveClass, Knock] | None = None
        self._code = read_code(visit.query.get("code") or visit.query.get("table", ""))[:12]
        own = {one.class_code: one.student for one in visit.browser.memberships.values()}
        if self._code in own:
            with self.showing_errors():
                visit.browser.sign_in_student(own[self._code])
        # A link to a game or to another class leads there, though this browser is in a class.
        other_class = self._code and self._code not in own
        self._in_class = not (self._joined() and (other_class or (self.place and self.may_visit)))

    def close(self) -> None:
        self._stop_knocking()
        super().close()

    @property
    def blocks_input(self) -> bool:
        """Whoever has been shown out cannot act in the moment before their page is drawn again."""
        return not (self._class_shown() or (self.place and self.may_visit))

    @action
    def enter(self, fields: Fields) -> None:
        code, nickname = read_code(fields.get("code", "")), fields.get("nickname", "")
        if live := self.school.class_with_code(code):
            self._join(live, nickname, fields.get("own_code", ""))
        elif self.may_visit and (table := self.school.friends.with_code(code)):
            friends, browser = self.school.friends, self.visit.browser.id
            own_code = read_code(fields.get("own_code", ""))
            if not friends.give_seat_back(table, browser, nickname, own_code):
                self._asks_own_code = True
                self.page.wrong_guesses += bool(own_code)
                raise BadInput(Phrase("live.friends.is_it_you"))
            friends.sit_down(table, browser, nickname)
            self.show_table(table)
        else:
            self.page.wrong_guesses += 1
            raise BadInput(Phrase("server.refused.no_such_code"))

    @action
    def back_to_class(self, id: int) -> None:
        if membership := self.visit.browser.memberships.get(id):
            self._come_in(membership.student)

    @action
    def it_is_me(self) -> None:
        if self._doubt and (live := self.school.classes.of_anyone(self._doubt.class_id)):
            self._stop_knocking()
            student = self._doubt.student
            self._knock = live, live.knocks.add(student, partial(self._hear_answer, student))

    @action
    def someone_else(self) -> None:
        """A nickname that only resembles another is theirs to take."""
        doubt, self._doubt = self._doubt, None
        self._stop_knocking()
        if doubt and doubt.free_name and (live := self.school.classes.of_anyone(doubt.class_id)):
            self._enrol(live, doubt.free_name)

    def parts(self) -> Mapping[str, Child]:
        if joined := self._class_shown():
            self.viewer.role = "student"
            make = partial(InClass, self.page, self.visit, *joined, self._step_out)
            return {"page": [self.nest("inside", make, joined), self.address({}, "boardlab")]}
        self.viewer.role = "visitor"
        return super().parts()

    def panels(self) -> list[Child]:
        """Whoever has come with a code, or to a class server, finds the box at the top."""
        panels = super().panels()
        on_top = self._code or self.school.visitors.token is None
        panels.insert(int(not self.may_visit) if on_top else len(panels), self._box())
        return [*panels, el("p", el("a", self.say("server.enter.teacher"), href="teacher"))]

    def _class_shown(self) -> tuple[LiveClass, int] | None:
        return self._joined() if self._in_class else None

    def _joined(self, removed: bool = False) -> tuple[LiveClass, int] | None:
        class_id, id = self.visit.browser.student or (None, 0)
        live = self.school.classes.of_anyone(class_id) if id else None
        return (live, id) if live and live.roll[id].removed == removed else None

    def _join(self, live: LiveClass, nickname: str, own_code: str) -> None:
        self._stop_knocking()
        # One browser is one pupil of a class, however often it asks and whatever name it gives.
        membership = self.visit.browser.memberships.get(live.id)
        id = membership.student if membership else live.roll.find(nickname)
        meant = id or live.roll.resembling(nickname)
        if meant is None:
            self._enrol(live, nickname)
        elif live.roll[meant].removed:
            raise BadInput(
                Phrase(f"server.refused.{'you_are_removed' if membership else 'removed'}")
            )
        elif membership or live.roll.recognises(meant, own_code):
            self._come_in(meant)
        else:
            self._doubt = _Doubt(live.id, meant, live.roll[meant].nickname, "" if id else nickname)
            if own_code:
                self.page.wrong_guesses += 1
                raise BadInput(Phrase("server.refused.wrong_own_code"))

    def _enrol(self, live: LiveClass, nickname: str) -> None:
        with self.school.enrolments.counting(self.visit.browser.id, live.id):
            self._come_in(live.enrol(nickname))

    def _come_in(self, student: int) -> None:
        self.visit.browser.sign_in_student(student)
        self._in_class, self._doubt, self.place = True, None, {}

    def _step_out(self) -> None:
        self._in_class, self._code = False, ""

    def _hear_answer(self, student: int, let_in: bool) -> None:
        self._knock = None
        if let_in:
            self._come_in(student)
        else:
            self._doubt, self.error = None, Phrase("server.refused.not_let_in")
        self.host.redraw()

    def _stop_knocking(self) -> None:
        if self._knock is not None:
            (live, knock), self._knock = self._knock, None
            live.knocks.withdraw(knock.number)

    def _box(self) -> Child:
        say = self.say
        code = {"autocapitalize": "characters", "spellcheck": "false", "maxlength": "12"}
        form = el(
            "form.bl-stack",
            ask(say("server.enter.code"), "code", self._code, required=True, **code),
            ask(say("server.enter.nickname"), "nickname", required=True, maxlength=30),
            self._doubt and self._is_it_you(self._doubt),
            bool(self._doubt or self._asks_own_code)
            and ask(say("server.enter.own_code"), "own_code", **code),
            el("p.bl-muted", say("server.enter.privacy")),
            button(say("server.enter.join"), None, primary=not self._doubt),
            send={"type": "enter"},
        )
        removed = self._joined(removed=True)
        back = [
            button(
                say("server.enter.back_to", name=class_label(one.class_name, say)),
                {"type": "back_to_class", "id": id},
            )
            for id, one in self.visit.browser.memberships.items()
            if not (removed and removed[0].id == id)
        ]
        told = removed and el("p.bl-warning", say("server.refused.you_are_removed"), role="status")
        return card(say("server.enter.title"), told, bool(back) and row(back), form, key="join")

    def _is_it_you(self, doubt: _Doubt) -> Child:
        say = self.say
        if self._knock:
            waiting = say("server.enter.knocked", number=self._knock[1].number)
            return el("p.bl-waiting", waiting, role="status")
        return el(
            "div.bl-warning",
            el("p", say("server.enter.is_it_you", name=doubt.nickname), role="status"),
            button(say("server.enter.it_is_me"), {"type": "it_is_me"}, primary=True),
            button(
                say(f"server.enter.{'i_am_new' if doubt.free_name else 'another_name'}"),
                {"type": "someone_else"},
            ),
        )
