"""The server's first page: the box for a code, and what a visitor may do without one."""

from collections.abc import Callable, Mapping
from functools import partial

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab._games import GAMES
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.records import read_code
from boardlab.classroom.model.table import LiveTable
from boardlab.firstflat.screens.lottery.explorer import LotteryScreen
from boardlab.hosts.server.frame import ServerScreen, Visit
from boardlab.hosts.server.page import TabPage
from boardlab.hosts.server.student.friends import FriendsTable, NewTable
from boardlab.hosts.server.student.in_class import InClass
from boardlab.ui.behaviours import tab_memory
from boardlab.ui.editor.screen import EditorScreen
from boardlab.ui.explorers.chain import ChainScreen
from boardlab.ui.explorers.rules_lab import RulesLabScreen
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import Fields, ask, card, spaced
from boardlab.ui.screen import Host, Screen, action
from boardlab.ui.table import terms
from boardlab.ui.table.fields import Name
from boardlab.ui.table.screen import TableScreen

_NEW_TABLE = "friends"
_LABS: dict[str, Callable[[Host], Screen]] = {
    "chain": ChainScreen,
    "lottery": LotteryScreen,
    "rules": RulesLabScreen,
    "editor": EditorScreen,
}


class Entrance(ServerScreen):
    GUESSES = frozenset({"enter"})
    UNPROMPTED = frozenset({"visit_place"})

    def __init__(self, page: TabPage, visit: Visit) -> None:
        super().__init__(page, visit)
        #: A game, a lab or a friends' table by its code. None until the tab has said where it was.
        self._place: str | None = None
        self._asks_own_code = False
        self._code = read_code(visit.query.get("code", ""))[:12]
        self.watch(self.school.watchers)
        # Another class's QR code leads to the box, though this browser is in a class.
        joined = self._joined()
        self._in_class = not (joined and self._code and self._code != joined[0].code)
        if self._code and self._own_table(self._code):
            self._place = self._code

    @property
    def holds_inner(self) -> bool:
        """Whoever has been shown out cannot act in the moment before their page is drawn again."""
        return not (self._class_shown() or (self._place and self._may_visit))

    @action
    def enter(self, fields: Fields) -> None:
        code, nickname = read_code(fields.get("code", "")), fields.get("nickname", "")
        if live := self.school.class_with_code(code):
            self._join(live, nickname, fields.get("own_code", ""))
        elif self._may_visit and (table := self.school.friends.with_code(code)):
            self.school.friends.sit_down(table, self.visit.browser.id, nickname)
            self._place = code
        else:
            self.page.wrong_guesses += 1
            raise BadInput(Phrase("server.refused.no_such_code"))

    @action
    def visit_place(self, value: Name) -> None:
        self._place, self.error = value, ""

    @action
    def back_to_class(self) -> None:
        self._in_class = True

    def parts(self) -> Mapping[str, Child]:
        if joined := self._class_shown():
            self.viewer.role = "student"
            make = partial(InClass, self.page, self.visit, *joined)
            return {"page": self.nest("inside", make, joined)}
        self.viewer.role = "visitor"
        memory = tab_memory("boardlab place", self._place, {"type": "visit_place"})
        title, open_place = self._chosen()
        inside = self.nest("inside", open_place, self._place)
        if inside is None:
            return {"page": [el("div.bl-narrow", self.bar("boardlab"), self._lobby()), memory]}
        home = button(self.say("server.back"), {"type": "visit_place", "value": ""})
        return {"page": [el("div.bl-wide", self.bar(title, home), el("main", inside)), memory]}

    @property
    def _may_visit(self) -> bool:
        return self.school.visitors_allowed or self.visit.browser.teacher is not None

    def _class_shown(self) -> tuple[LiveClass, int] | None:
        return self._joined() if self._in_class else None

    def _joined(self) -> tuple[LiveClass, int] | None:
        class_id, id = self.visit.browser.student or (None, 0)
        live = self.school.live_class(class_id) if id else None
        return (live, id) if live and not live.roll[id].removed else None

    def _own_table(self, code: str) -> LiveTable | None:
        """Only one's own, or the answer would tell a guesser which codes exist."""
        table = self.school.friends.with_code(code)
        return table if table and table.seat_of(self.visit.browser.id) is not None else None

    def _join(self, live: LiveClass, nickname: str, own_code: str) -> None:
        browser, id = self.visit.browser, live.find(nickname)
        if id is None:
            id = live.enrol(nickname)
        elif live.roll[id].removed:
            raise BadInput(Phrase("server.refused.removed"))
        elif browser.student != (live.id, id) and not live.recognises(id, own_code):
            self._asks_own_code = True
            self.page.wrong_guesses += bool(own_code)
            raise BadInput(
                Phrase(f"server.refused.{'wrong_own_code' if own_code else 'is_it_you'}")
            )
        browser.sign_in_student(id)
        self._in_class, self._asks_own_code, self._place = True, False, ""

    def _chosen(self) -> tuple[str, Callable[[], Screen] | None]:
        say, place, page = self.say, self._place or "", self.page
        if not (place and self._may_visit):
            return "", None
        if place == _NEW_TABLE:
            return "boardlab", partial(NewTable, page, self.visit, self._show_table)
        if table := self._own_table(place):
            title = f"{terms.title(table.seating.order.game, say)} · {spaced(place)}"
            return title, partial(FriendsTable, page, self.visit, table)
        if place in GAMES:
            return terms.title(place, say), partial(TableScreen.new, page, place)
        if place in _LABS:
            return say(f"server.labs.{place}"), partial(_LABS[place], page)
        return "", None

    def _show_table(self, table: LiveTable) -> None:
        self._place = table.code

    def _lobby(self) -> Child:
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
        return el(
            "main.bl-stack",
            el("p.bl-motto", say("server.enter.motto")),
            card(say("server.enter.title"), form, back),
            self._may_visit and self._visitors_menu(),
            el("p", el("a", say("server.enter.teacher"), href="teacher")),
        )

    def _visitors_menu(self) -> Child:
        say = self.say

        def to(place: str, label: str) -> Child:
            return button(label, {"type": "visit_place", "value": place})

        tables = (
            to(table.code, f"{terms.title(table.seating.order.game, say)} · {spaced(table.code)}")
            for table in self.school.friends.of(self.visit.browser.id)
        )
        friends = row(to(_NEW_TABLE, say("server.friends.new")), tables)
        return [
            card(say("server.enter.play"), row(to(name, terms.title(name, say)) for name in GAMES)),
            card(say("server.friends.title"), friends),
            card(say("server.enter.labs"), row(to(n, say(f"server.labs.{n}")) for n in _LABS)),
        ]
