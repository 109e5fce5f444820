"""The front page on the server, which adds a door with a token and the tables of friends."""

from functools import partial

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.model.records import read_code
from boardlab.classroom.model.table import LiveTable
from boardlab.hosts.front.pictures import picture
from boardlab.hosts.front.screen import Destination, FrontPage, tile
from boardlab.hosts.server.frame import Visit
from boardlab.hosts.server.page import TabPage
from boardlab.hosts.server.student.friends import FriendsTable, NewTable
from boardlab.ui.markup import Child, button, el
from boardlab.ui.panels import Fields, ask, card, spaced
from boardlab.ui.screen import action
from boardlab.ui.table import terms

_NEW_TABLE = "new"


class Lobby(FrontPage):
    PLACE_NAMES = (*FrontPage.PLACE_NAMES, "table")
    GUESSES = frozenset({"admit"})

    def __init__(self, page: TabPage, visit: Visit) -> None:
        super().__init__(page, visit.query)
        self.page, self.visit, self.school = page, visit, visit.school
        self.watch(self.school.watchers)
        if not self.place and (table := self._own_table(visit.query.get("code", ""))):
            self.show_table(table)

    @property
    def may_visit(self) -> bool:
        browser, visitors = self.visit.browser, self.school.visitors
        by_setting = visitors.token is None
        allowed = self.school.visitors_allowed if by_setting else visitors.is_admitted(browser.id)
        return allowed or browser.teacher is not None

    @action
    def admit(self, fields: Fields) -> None:
        token = fields.get("token", "").rpartition("token=")[2].partition("&")[0].strip()
        if not self.school.visitors.admit(self.visit.browser.id, token) and not self.may_visit:
            self.page.wrong_guesses += 1
            raise BadInput(Phrase("server.refused.wrong_token"))

    @action
    def go_to(self, place: dict[str, str]) -> None:
        before = self.place
        super().go_to(place)
        if self.place != before:
            self.page.jobs.cancel()

    def show_table(self, table: LiveTable) -> None:
        self.place = {"table": table.code}

    def destination(self) -> Destination | None:
        if not self.may_visit:
            return None
        if self.place.get("table") == _NEW_TABLE:
            make = partial(NewTable, self.page, self.visit, self.show_table)
            return Destination(self.say("front.friends.title"), make, is_wide=False)
        if table := self._own_table(self.place.get("table", "")):
            title = self._title_of(table)
            return Destination(title, partial(FriendsTable, self.page, self.visit, table))
        return super().destination()

    def panels(self) -> list[Child]:
        if not self.may_visit:
            return [el("p.bl-motto", self.say("server.enter.motto")), self._door()]
        say = self.say
        tables = (
            tile({"table": table.code}, picture(table.seating.order.game), self._title_of(table))
            for table in self.school.friends.of(self.visit.browser.id)
        )
        new = tile({"table": _NEW_TABLE}, picture("die"), say("live.friends.new"))
        return [*super().panels(), self.tiles("friends", [new, *tables])]

    def _door(self) -> Child:
        say = self.say
        form = el(
            "form.bl-stack",
            el("p", say("server.token.about")),
            ask(say("server.token.label"), "token", required=True, autocapitalize="off"),
            button(say("server.token.enter"), None, primary=True),
            send={"type": "admit"},
        )
        return bool(self.school.visitors.token) and card(say("server.token.title"), form)

    def _own_table(self, code: str) -> LiveTable | None:
        """Only one's own is found, or the answer would tell a guesser which codes exist."""
        table = self.school.friends.with_code(read_code(code))
        return table if table and table.seat_of(self.visit.browser.id) is not None else None

    def _title_of(self, table: LiveTable) -> str:
        return f"{terms.title(table.seating.order.kind, self.say)} · {spaced(table.code)}"
