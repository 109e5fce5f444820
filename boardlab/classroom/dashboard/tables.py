"""The tables' tab: dealing the class, following each table, and looking on at one."""

from collections.abc import Mapping
from functools import partial

from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.dashboard.order_form import OrderForm
from boardlab.classroom.dashboard.seat import Seat
from boardlab.classroom.dashboard.table_charts import TableCharts
from boardlab.classroom.model.table import LiveTable, Order
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import card, toggle
from boardlab.ui.screen import action
from boardlab.ui.table import terms


class TablesTab(ClassScreen):
    _dealing = False
    _watched_table: int | None = None

    @action
    def deal_anew(self, on: bool) -> None:
        self._dealing = on

    @action
    def deal_latecomers(self) -> None:
        if self.live.tables.in_use:
            self.live.deal(
                self._unseated(), self.live.tables.in_use[-1].seating.order, self.say, anew=False
            )

    @action
    def take_up(self) -> None:
        self.live.switch_to("tables")

    @action
    def excuse(self, id: int, on: bool) -> None:
        if place := self.live.tables.place_of(id):
            place[0].change_player(place[1], excused=on)

    @action
    def look_on(self, id: int, on: bool) -> None:
        self._watched_table = id if on else None

    def parts(self) -> Mapping[str, Child]:
        say, live, tables = self.say, self.live, self.live.tables.in_use
        dealing = self._dealing or not tables
        make_form = partial(OrderForm, self.host, "server.tables.deal", self._deal)
        form = self.nest("order", make_form if dealing else None)
        watched = next((table for table in tables if table.id == self._watched_table), None)
        board = self.nest(
            "board",
            partial(Seat, self.host, watched, None) if watched else None,
            watched,
        )
        charts = self.nest(
            "charts", partial(TableCharts, self.host, live, False) if tables else None
        )
        take_up = button(say("server.tables.take_up"), {"type": "take_up"}, primary=True)
        late = len(self._unseated())
        under_way = bool(tables) and card(
            terms.title(tables[0].seating.order.game, say),
            live.plan.doing != "tables"
            and el("p.bl-warning", say("server.tables.at_lesson"), take_up),
            el("ol.bl-table-list", (self._tile(n, table) for n, table in enumerate(tables, 1))),
            row(
                late > 0
                and button(
                    say("server.tables.latecomers", count=late),
                    {"type": "deal_latecomers"},
                    primary=True,
                ),
                toggle(say("server.tables.deal_anew"), self._dealing, "deal_anew"),
            ),
        )
        about = el("p", say("server.tables.about", here=len(self._present())))
        page = el(
            "div.bl-stack",
            under_way,
            form and card(say("server.tables.new"), about, form, key="form"),
            board,
            charts and card(say("server.tables.pooled"), charts, key="charts"),
        )
        return {"page": page}

    def _deal(self, order: Order) -> None:
        self.live.deal(self._present(), order, self.say, anew=True)
        self._dealing = False

    def _present(self) -> list[int]:
        """Those whose phones are all asleep are dealt in too."""
        students = list(self.live.students)
        return [id for id in students if id in self.live.presence] or students

    def _unseated(self) -> list[int]:
        seated = {player.person for table in self.live.tables.in_use for player in table.players}
        return [id for id in self.live.students if id in self.live.presence and id not in seated]

    def _tile(self, number: int, table: LiveTable) -> Child:
        say, shared = self.say, table.shared
        assert shared is not None
        game = shared.game
        if game.decision is None:
            state = say("server.tables.won", winners=game.winners or "–")
        else:
            state = say(
                "server.tables.waits",
                round=max(game.view.state.round, 1),
                player=game.decision.player,
            )
        players = (
            el(
                "li" if one.person in table.presence else "li.away",
                el("span", one.name),
                button(
                    say("server.tables.bot"),
                    {"type": "excuse", "id": one.person, "on": not one.excused},
                    aria_pressed=seat in shared.absent,
                    aria_label=say("server.table.excuse", name=one.name),
                ),
            )
            for seat, one in enumerate(table.players)
        )
        look = toggle(
            say("server.tables.look_on"), table.id == self._watched_table, "look_on", id=table.id
        )
        title = el("h3", say("server.tables.table", number=number))
        return el("li", title, el("p.bl-muted", state), el("ul.bl-people", players), look)
