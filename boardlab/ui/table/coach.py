"""The coach's tab, for any game. It works only while it is open, a slice at a time."""

import math
import time
from collections.abc import Iterator
from typing import Any

from boardlab._base.errors import BoardlabError
from boardlab._base.text import Phrase
from boardlab.coach import Advice, Rollouts, advise
from boardlab.coach.advice import money
from boardlab.coach.by_game import hindsight
from boardlab.coach.hindsight import Hindsight
from boardlab.plots import theme
from boardlab.plots.luck import luck_figure
from boardlab.ui.markup import Child, Element, checkbox, el, note
from boardlab.ui.table.looks import Tab
from boardlab.ui.table.pieces import badge
from boardlab.ui.table.state import TableState

ROLLOUTS = 400
#: Until a position has this many rollouts, the bars of the one before stay, dimmed.
_FIRST_SHOWN = 5
_SLICE_SECONDS = 0.06
_LUCK_FIELD = "tab.coach_luck"


class CoachTab(Tab):
    LABEL = "coach.tab.label"

    def __init__(self) -> None:
        self._asked: object = None
        self._job: Iterator[None] | None = None
        self._advice: Advice | None = None
        self._rollouts: Rollouts | None = None
        self._rollouts_revision = -1
        self._luck: Hindsight | None = None
        self._trouble: str | Phrase = ""

    def is_busy(self, table: TableState[Any]) -> bool:
        self._follow(table)
        return self._job is not None

    def work(self, table: TableState[Any]) -> None:
        self._follow(table)
        job, self._job = self._job, None
        deadline = time.perf_counter() + _SLICE_SECONDS
        try:
            for _ in job or ():
                if time.perf_counter() >= deadline:
                    self._job = job
                    return
        except BoardlabError as error:
            self._trouble = error.message

    def figure(self, table: TableState[Any]) -> Any:
        self._follow(table)
        luck = self._luck
        return luck and luck_figure(luck.history, luck.players, luck.currency, table.say.code)

    def text(self, table: TableState[Any]) -> Child:
        self._follow(table)
        say = table.say
        switch = checkbox(_LUCK_FIELD, table.choices.get(_LUCK_FIELD), say("coach.tab.show_luck"))
        body: Child
        if _shows_luck(table):
            body = _luck_report(table, self._luck) if self._luck else self._waiting(table)
        else:
            advice = _advice(self._advice) if self._advice else self._waiting(table)
            body = [el("div", self._chances(table)), el("div.bl-coach-advice", advice)]
        return el(
            "div.bl-coach",
            not table.game.over and switch,
            bool(self._trouble) and el("p", say.show(self._trouble), role="alert"),
            el("div", body),
            aria_busy=self._job is not None,
        )

    def _follow(self, table: TableState[Any]) -> None:
        """Drop what was worked out for another position, and line up the work for this one."""
        asked = (table.game.journal.revision, table.say.code, _shows_luck(table))
        if asked != self._asked:
            self._asked, self._advice, self._luck, self._trouble = asked, None, None, ""
            self._job = self._review(table) if _shows_luck(table) else self._weigh(table)

    def _review(self, table: TableState[Any]) -> Iterator[None]:
        luck = hindsight(table.game)
        yield from luck.review()
        self._luck = luck

    def _weigh(self, table: TableState[Any]) -> Iterator[None]:
        game = table.game
        if not (table.bot_is_waiting and table.humans):
            self._advice = advise(game, table.say.code)
        yield
        known = self._rollouts if self._rollouts_revision == game.journal.revision else None
        rollouts = known or Rollouts(game)
        while True:
            rollouts.advance(ROLLOUTS, _SLICE_SECONDS / 4)
            if rollouts.games >= _FIRST_SHOWN:
                self._rollouts, self._rollouts_revision = rollouts, game.journal.revision
            if rollouts.games >= ROLLOUTS:
                return
            yield

    def _waiting(self, table: TableState[Any]) -> Child:
        for_bot = table.bot_is_waiting and table.humans and not _shows_luck(table)
        key = "coach.tab.bot_plays" if for_bot else "coach.tab.thinking"
        return not self._trouble and note(table.say(key))

    def _chances(self, table: TableState[Any]) -> Element:
        say, rollouts, seats = table.say, self._rollouts, table.game.view.seats_from(0)
        games = rollouts.games if rollouts else 0
        method = say("coach.tab.rollouts" if games else "coach.tab.thinking", games=games)
        if rollouts and rollouts.stopped:
            method += " " + say("coach.tab.stopped", stopped=rollouts.stopped)
        if len(table.game.players) > 1:
            rows = (_chance_row(table, seat, rollouts) for seat in seats)
            shown = [el("h3", say("coach.tab.chances")), el("table", el("tbody", rows))]
        else:
            rounds = say.number(rollouts.rounds_left) if rollouts else "…"
            shown = [el("h3", say("coach.tab.rounds_left", rounds=rounds))]
        return el(
            "div.bl-coach-chances",
            shown,
            note(method),
            data_games=games,
            data_stale=self._rollouts_revision != table.game.journal.revision,
        )


def _shows_luck(table: TableState[Any]) -> bool:
    return table.game.over or bool(table.choices.get(_LUCK_FIELD))


def _player(table: TableState[Any], seat: int) -> Element:
    return el("th", el("div", badge(seat), el("span.bl-name", table.name(seat))), scope="row")


def _chance_row(table: TableState[Any], seat: int, rollouts: Rollouts | None) -> Element:
    percent = table.say.percent
    chance, low, high = rollouts.chance(seat) if rollouts else (0, 0, 1)
    bar = el(
        "div.bl-coach-bar",
        el("span", style=f"width:{chance:.1%};background:{theme.PLAYERS[seat]}"),
        el("i", style=f"left:{low:.1%};right:{1 - high:.1%}"),
        aria_hidden=True,
    )
    return el(
        "tr",
        _player(table, seat),
        el("td", bar),
        el("td", el("b", percent(chance, 0) if rollouts else "…")),
        el("td.bl-muted", f"{percent(low, 0)[:-1]}–{percent(high, 0)}"),
    )


def _table(title: str, columns: list[str], rows: Child) -> Element:
    head = el("thead", el("tr", (el("th", name, scope="col") for name in columns)))
    return el("table.bl-coach-table", title and el("caption", title), head, el("tbody", rows))


def _advice(advice: Advice) -> Iterator[Child]:
    yield el("h3", advice.title)
    yield (el("p", line) for line in advice.lines)
    for figures in advice.tables:
        rows = (
            el("tr", el("th", first, scope="row"), (el("td", cell) for cell in rest))
            for first, *rest in figures.rows
        )
        yield _table(figures.title, figures.columns, rows)
    yield note(" ".join(advice.notes))


def _luck_report(table: TableState[Any], luck: Hindsight) -> Iterator[Child]:
    say, seats = table.say, range(len(luck.players))

    def amount(value: float, signed: bool = False) -> str:
        return money(say, round(value), luck.currency, signed)

    def row(seat: int) -> Element:
        sources = (
            el(
                "td",
                amount(abs(got) if source in luck.COSTS else got),
                el("small", amount(abs(mean) if source in luck.COSTS else mean)),
            )
            for source in luck.SOURCES
            for got, mean in [(luck.got[seat, source], luck.expected[seat, source])]
        )
        spread = el("small", "±" + amount(math.sqrt(luck.variance[seat])))
        total = el("td", el("b", amount(luck.luck(seat), signed=True)), spread)
        return el("tr", _player(table, seat), sources, total)

    names = ("player", *luck.SOURCES, "luck")
    yield _table("", [say(f"coach.tab.column.{name}") for name in names], map(row, seats))
    yield note(say("coach.tab.luck_key"), " ", say(f"coach.tab.luck_{table.game.SPEC.name}"))
