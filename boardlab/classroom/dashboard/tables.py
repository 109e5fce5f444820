"""The tables' tab: dealing the class, seeing which table needs the teacher, and looking on."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Literal

from boardlab.classroom.dashboard import seat
from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.dashboard.order_form import OrderForm
from boardlab.classroom.dashboard.table_charts import TableCharts
from boardlab.classroom.model.order import Order
from boardlab.classroom.model.table import LiveTable
from boardlab.ui.behaviours import clock
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import card, toggle
from boardlab.ui.screen import action
from boardlab.ui.table import terms
from boardlab.ui.table.looks import looks_of
from boardlab.ui.table.side import Side
from boardlab.ui.table.state import TableState

_MORE_MINUTES = 5
#: In a message, this stands for the id of every table.
_ALL = 0


class TablesTab(ClassScreen):
    STYLES = seat.STYLES

    _dealing = False
    _watched_table: int | None = None
    #: The id of the table whose ending is being asked about.
    _ending: int | None = None

    @action
    def deal_anew(self, on: bool) -> None:
        self._dealing = on

    @action
    def deal_latecomers(self) -> None:
        if self.live.tables.in_use:
            order = self.live.tables.order_for_latecomers()
            self.live.deal(self._unseated(), order, self.say, anew=False)

    @action
    def take_up(self) -> None:
        self.live.switch_to("tables")

    @action
    def excuse(self, id: int, on: bool) -> None:
        if place := self.live.tables.place_of(id):
            place[0].excuse(place[1], on)

    @action
    def look_on(self, id: int, on: bool) -> None:
        self._watched_table = id if on else None

    @action
    def add_minutes(self) -> None:
        self._at_tables(_ALL, lambda table: table.add_minutes(_MORE_MINUTES))

    @action
    def ask_to_end(self, id: int, on: bool) -> None:
        self._ending = id if on else None

    @action
    def end(self, id: int, how: Literal["last_round", "play_out"]) -> None:
        self._ending = None
        self._at_tables(
            id, LiveTable.call_last_round if how == "last_round" else LiveTable.play_out
        )

    def parts(self) -> Mapping[str, Child]:
        say, live, tables = self.say, self.live, self.live.tables.in_use
        make_form = partial(OrderForm, self.host, "live.tables.deal", self._deal)
        form = self.nest("order", make_form if self._dealing or not tables else None)
        watched = next((table for table in tables if table.id == self._watched_table), None)
        board = self.nest(
            "board", partial(seat.Seat, self.host, watched, None) if watched else None, watched
        )
        charts = self.nest(
            "charts", partial(TableCharts, self.host, live, False) if tables else None
        )
        about = el("p", say("live.tables.about", here=len(self._present())))
        playing, damaged = len(self._playing()), len(live.tables.damaged)
        cost = playing > 0 and el("p.bl-warning", say("live.tables.unfinished", tables=playing))
        page = el(
            "div.bl-stack",
            damaged > 0 and el("p.bl-warning", say("live.tables.damaged", tables=damaged)),
            bool(tables) and self._overview(tables),
            form and card(say("live.tables.new"), about, cost, form, key="form"),
            board,
            charts and card(say("live.tables.pooled"), charts, key="charts"),
        )
        return {"page": page}

    def slow_parts(self) -> Mapping[str, Child]:
        """Solve a small game for the bots of a deserted table, as a player's page would."""
        for table in self._playing():
            if (shared := table.shared) and table.is_deserted and shared.bots_wait:
                side = Side(looks_of(shared.game.SPEC), offered=())
                side.work(TableState(shared, self.viewer), self.host, 0)
        return {}

    def _at_tables(self, id: int, change: Callable[[LiveTable], None]) -> None:
        """A change may replay a whole game, so the tables take it one by one."""

        def steps() -> Iterator[None]:
            with self.showing_errors():
                for table in self._playing():
                    if id in (_ALL, table.id) and table.shared is not None:
                        change(table)
                        yield

        self.live.records.backlog.run(object(), steps(), self.host.redraw)

    def _deal(self, order: Order) -> None:
        self.live.deal(self._present(), order, self.say, anew=True)
        self._dealing = False

    def _playing(self) -> list[LiveTable]:
        return [table for table in self.live.tables.in_use if not table.is_over]

    def _present(self) -> list[int]:
        """Returns the connected students, or all if every phone is asleep."""
        students = list(self.live.students)
        return [id for id in students if id in self.live.presence] or students

    def _unseated(self) -> list[int]:
        seated = {player.person for table in self.live.tables.in_use for player in table.players}
        return [id for id in self.live.students if id in self.live.presence and id not in seated]

    def _overview(self, tables: list[LiveTable]) -> Child:
        say, order, playing = self.say, tables[0].seating.order, bool(self._playing())
        take_up = button(say("live.tables.take_up"), {"type": "take_up"}, primary=True)
        late = len(self._unseated())
        more = say("live.tables.more_minutes", minutes=_MORE_MINUTES)
        end = say("live.tables.end_all")
        states = {number: self._state(table) for number, table in enumerate(tables, 1)}
        calling = [
            say("live.tables.table", number=number)
            for number, (mood, _) in states.items()
            if mood in ("slow", "stuck")
        ]
        call = bool(calling) and el("span.bl-idle", say("live.tables.need_you", tables=calling))
        return card(
            [terms.title(order.kind, say), " ", el("span", call, role="status")],
            self.live.plan.doing != "tables"
            and el("p.bl-warning", say("live.tables.at_lesson"), take_up),
            row(
                toggle(say("live.tables.deal_anew"), self._dealing, "deal_anew"),
                playing and toggle(end, self._ending == _ALL, "ask_to_end", id=_ALL),
                playing and order.minutes is not None and button(more, {"type": "add_minutes"}),
                late > 0
                and button(
                    say("live.tables.latecomers", count=late), {"type": "deal_latecomers"}, True
                ),
            ),
            playing and self._endings(_ALL),
            el("ol.bl-table-list", map(self._tile, states, tables, states.values())),
            key="tables",
        )

    def _endings(self, id: int) -> Child:
        """Returns the two ways to end games early, each with what it will do."""
        if self._ending != id:
            return None
        ways = (
            [
                button(
                    self.say(f"live.tables.{how}"),
                    {"type": "end", "id": id, "how": how},
                    does="wary",
                ),
                el("span", self.say(f"live.tables.about_{how}")),
            ]
            for how in ("last_round", "play_out")
        )
        return el("div.bl-endings", ways)

    def _tile(self, number: int, table: LiveTable, doing: tuple[str, Child]) -> Child:
        say, title = self.say, self.say("live.tables.table", number=number)
        mood, state = doing
        end = button(
            say("live.tables.end"),
            {"type": "ask_to_end", "id": table.id, "on": self._ending != table.id},
            aria_pressed=self._ending == table.id,
            aria_label=f"{say('live.tables.end')}: {title}",
            disabled=table.is_over,
        )
        look = say("live.tables.look_on")
        return el(
            f"li.{mood}",
            el("header", el("h3", title), not table.is_over and seat.progress(say, table)),
            el("p.bl-state", state),
            el("ul.bl-people", (self._player(table, at) for at in range(len(table.players)))),
            row(toggle(look, table.id == self._watched_table, "look_on", id=table.id), end),
            not table.is_over and self._endings(table.id),
            key=table.id,
        )

    def _state(self, table: LiveTable) -> tuple[str, Child]:
        """Returns the class that colours a table's tile, and what the table is doing."""
        say, shared, keeper = self.say, table.shared, table.clock
        assert shared is not None and keeper is not None
        if table.is_over:
            return "over", say("live.tables.won", winners=shared.game.winners or "–")
        if keeper.trouble:
            return "stuck", say("live.tables.trouble", cause=keeper.trouble)
        if shared.paused:
            return "over", say("table.paused")
        if keeper.is_hurried:
            return "playing", say("live.hurried")
        if table.is_deserted:
            return "stuck", say("live.tables.deserted")
        missing = any(keeper.misses[at] and not one.excused for at, one in enumerate(table.players))
        mood, decision = "slow" if missing else "playing", shared.game.decision
        if (wait := keeper.wait) is None:
            return mood, say("table.bot_plays", player=decision.player)
        waited = clock(wait.spent, True, about=shared.revision, counts_up=True)
        return mood, [say("live.tables.waits", player=decision.player), " ", waited]

    def _player(self, table: LiveTable, at: int) -> Child:
        say, player = self.say, table.players[at]
        is_here = player.person in table.presence
        is_idle = table.clock is not None and table.clock.misses[at] and not table.is_over
        remark = "away" if not is_here else "idle" if is_idle and not player.excused else ""
        return el(
            "li" if is_here else "li.away",
            el("span.bl-who", player.name, title=player.name),
            remark and el(f"b.bl-{remark}", say(f"live.tables.{remark}")),
            button(
                say("live.tables.bot"),
                {"type": "excuse", "id": player.person, "on": not player.excused},
                aria_pressed=player.excused,
                aria_label=say("live.excuse", name=player.name),
                disabled=table.is_over,
            ),
        )
