"""A table that friends have opened: its lobby, and then its game."""

from collections.abc import Callable, Mapping

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.dashboard.order_form import OrderForm
from boardlab.classroom.dashboard.seat import Seat
from boardlab.classroom.model.order import Order
from boardlab.classroom.model.table import LiveTable
from boardlab.hosts.server.frame import ServerScreen, Visit
from boardlab.hosts.server.page import TabPage
from boardlab.hosts.server.school.friends import own_code
from boardlab.ui.markup import Child, button, el, labelled, row, text_field
from boardlab.ui.panels import card, spaced, toggle
from boardlab.ui.screen import action
from boardlab.ui.table import terms
from boardlab.ui.table.fields import Name


class NewTable(ServerScreen):
    def __init__(self, page: TabPage, visit: Visit, opened: Callable[[LiveTable], None]) -> None:
        super().__init__(page, visit)
        self._opened, self._nickname = opened, ""

    @action
    def field(self, value: Name) -> None:
        self._nickname = value

    def parts(self) -> Mapping[str, Child]:
        name = text_field("nickname", self._nickname, maxlength=30)
        form = self.nest("order", lambda: OrderForm(self.page, "live.friends.open", self._open))
        title = self.say("live.friends.title")
        return {"page": card(title, labelled(self.say("server.enter.nickname"), name), form)}

    def _open(self, order: Order) -> None:
        self._opened(self.school.friends.open(self.visit.browser.id, self._nickname, order))


class FriendsTable(ServerScreen):
    """Whoever opened it has the first seat, and the say."""

    def __init__(self, page: TabPage, visit: Visit, table: LiveTable) -> None:
        super().__init__(page, visit)
        self._table, self._me = table, visit.browser.id
        self._clearing, self._opener = False, table.players[0].name
        self.watch(table.watchers)

    def close(self) -> None:
        super().close()
        if not self._table.players:
            self.page.screen.notice = Phrase("live.friends.cleared", name=self._opener)

    @action
    def start(self) -> None:
        self._check_opener()
        if self._table.shared is None:
            self._table.start(self.say)

    @action
    def play_again(self) -> None:
        if self._table.is_over and self._table.seat_of(self._me) is not None:
            self._table.start(self.say)

    @action
    def send_away(self, name: str) -> None:
        self._check_opener()
        if self._table.shared is None:
            opener, *others = self._table.players
            self._table.set_players([opener, *(one for one in others if one.name != name)])

    @action
    def excuse(self, name: str, on: bool) -> None:
        self._check_opener()
        for seat, player in enumerate(self._table.players):
            if player.name == name:
                self._table.excuse(seat, on)

    @action
    def ask_to_clear(self, on: bool) -> None:
        self._clearing = on

    @action
    def clear_away(self) -> None:
        self._check_opener()
        self.school.friends.delete(self._table)

    def parts(self) -> Mapping[str, Child]:
        say, table = self.say, self._table
        opener = table.seat_of(self._me) == 0
        clear = opener and self._clear()
        if table.shared is None:
            return {"page": self._lobby(opener, clear)}
        seat = self.nest("seat", lambda: Seat(self.page, table, self._me))
        again = button(say("live.friends.again"), {"type": "play_again"}, True, does="wary")
        stand_ins = (
            toggle(say("live.excuse", name=one.name), one.excused, "excuse", name=one.name)
            for one in table.players
        )
        codes = (
            el("li", f"{one.name}: {spaced(own_code(table, at))}")
            for at, one in enumerate(table.players)
            if opener or one.person == self._me
        )
        manage = el(
            "div.bl-stack",
            el("p", say("live.friends.own_code", code=spaced(table.code))),
            el("ul", codes),
            opener and [row(stand_ins), clear],
        )
        more = el("details", el("summary", say("live.friends.manage")), manage)
        return {"page": [table.is_over and el("p", again), seat, more]}

    def _clear(self) -> Child:
        say = self.say
        ask = toggle(say("live.friends.clear_away"), self._clearing, "ask_to_clear")
        sure = button(say("live.friends.clear_for_good"), {"type": "clear_away"}, does="wary")
        # The focus brings the question into view, at the foot of a phone's page.
        cost = el("p.bl-warning", say("live.friends.clear_sure"), sure, does="focus", tabindex=-1)
        return [ask, self._clearing and cost]

    def _lobby(self, opener: bool, clear: Child) -> Child:
        say, table = self.say, self._table
        away = say("live.friends.send_away")
        players = (
            el(
                "li",
                one.name,
                opener and seat > 0 and button(away, {"type": "send_away", "name": one.name}),
            )
            for seat, one in enumerate(table.players)
        )
        start = button(say("live.friends.start"), {"type": "start"}, primary=True)
        return card(
            terms.title(table.seating.order.kind, say),
            self.invitation(table.code),
            el("ol.bl-people", players),
            el("p", say("live.friends.seats", seats=table.seating.order.seats)),
            row(start, clear) if opener else el("p.bl-waiting", say("live.friends.waiting")),
        )

    def _check_opener(self) -> None:
        if self._table.seat_of(self._me) != 0:
            raise BadInput(Phrase("base.bad_message"))
