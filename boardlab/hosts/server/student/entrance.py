"""The server's first page: the front page with a box for a code, and the class behind that."""

from collections.abc import Mapping
from functools import partial

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.records import read_code
from boardlab.hosts.server.frame import Visit
from boardlab.hosts.server.page import TabPage
from boardlab.hosts.server.student.in_class import InClass
from boardlab.hosts.server.student.lobby import Lobby
from boardlab.ui.markup import Child, button, el
from boardlab.ui.panels import Fields, ask, card
from boardlab.ui.screen import action


class Entrance(Lobby):
    GUESSES = Lobby.GUESSES | {"enter"}

    def __init__(self, page: TabPage, visit: Visit) -> None:
        super().__init__(page, visit)
        self._asks_own_code = False
        self._code = read_code(visit.query.get("code") or visit.query.get("table", ""))[:12]
        # A link to a game or to another class leads there, though this browser is in a class.
        joined = self._joined()
        other_class = joined and self._code and self._code != joined[0].code
        self._in_class = not (joined and (other_class or (self.place and self.may_visit)))

    @property
    def holds_inner(self) -> bool:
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
    def back_to_class(self) -> None:
        self._in_class = True

    def parts(self) -> Mapping[str, Child]:
        if joined := self._class_shown():
            self.viewer.role = "student"
            make = partial(InClass, self.page, self.visit, *joined)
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

    def _joined(self) -> tuple[LiveClass, int] | None:
        class_id, id = self.visit.browser.student or (None, 0)
        live = self.school.live_class(class_id) if id else None
        return (live, id) if live and not live.roll[id].removed else None

    def _join(self, live: LiveClass, nickname: str, own_code: str) -> None:
        browser, id = self.visit.browser, live.find(nickname)
        if (joined := self._joined()) and joined[0] is live:
            # One browser is one pupil of a class, however often it asks.
            id = joined[1]
        elif id is None:
            with self.school.enrolments.counting(browser.id, live.id):
                id = live.enrol(nickname)
        elif live.roll[id].removed:
            raise BadInput(Phrase("server.refused.removed"))
        elif not live.recognises(id, own_code):
            self._asks_own_code = True
            self.page.wrong_guesses += bool(own_code)
            raise BadInput(
                Phrase(f"server.refused.{'wrong_own_code' if own_code else 'is_it_you'}")
            )
        browser.sign_in_student(id)
        self._in_class, self._asks_own_code, self.place = True, False, {}

    def _box(self) -> Child:
        say, joined = self.say, self._joined()
        code = {"autocapitalize": "characters", "spellcheck": "false", "maxlength": "12"}
        form = el(
            "form.bl-stack",
            ask(say("server.enter.code"), "code", self._code, required=True, **code),
            ask(say("server.enter.nickname"), "nickname", required=True, maxlength=30),
            self._asks_own_code and ask(say("server.enter.own_code"), "own_code", **code),
            el("p.bl-muted", say("server.enter.privacy")),
            button(say("server.enter.join"), None, primary=True),
            send={"type": "enter"},
        )
        back = joined and button(
            say("server.enter.back_to", name=joined[0].kept.name), {"type": "back_to_class"}
        )
        return card(say("server.enter.title"), form, back, key="join")
