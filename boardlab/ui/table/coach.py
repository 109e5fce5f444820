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
from boardlab.ui.table.pieces import badge
from boardlab.ui.table.sitting import Sitting
from boardlab.ui.table.skin import Tab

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

    def is_busy(self, sitting: Sitting[Any]) -> bool:
        self._follow(sitting)
        return self._job is not None

    def work(self, sitting: Sitting[Any]) -> None:
        self._follow(sitting)
        job, self._job = self._job, None
        deadline = time.perf_counter() + _SLICE_SECONDS
        try:
            for _ in job or ():
                if time.perf_counter() >= deadline:
                    self._job = job
                    return
        except BoardlabError as error:
            self._trouble = error.message

    def figure(self, sitting: Sitting[Any]) -> Any:
        self._follow(sitting)
        luck = self._luck
        return luck and luck_figure(luck.history, luck.players, luck.currency, sitting.say.code)

    def text(self, sitting: Sitting[Any]) -> Child:
        self._follow(sitting)
        say = sitting.say
        switch = checkbox(_LUCK_FIELD, sitting.choices.get(_LUCK_FIELD), say("coach.tab.show_luck"))
        body: Child
        if _shows_luck(sitting):
            body = _luck_report(sitting, self._luck) if self._luck else self._waiting(sitting)
        else:
            advice = _advice(self._advice) if self._advice else self._waiting(sitting)
            body = [el("div", self._chances(sitting)), el("div.bl-coach-advice", advice)]
        return el(
            "div.bl-coach",
            not sitting.game.over and switch,
            bool(self._trouble) and el("p", say.show(self._trouble), role="alert"),
            el("div", body),
            aria_busy=self._job is not None,
        )

    def _follow(self, sitting: Sitting[Any]) -> None:
        """Drop what was worked out for another position, and line up the work for this one."""
        asked = (sitting.game._revision, sitting.say.code, _shows_luck(sitting))
        if asked != self._asked:
            self._asked, self._advice, self._luck, self._trouble = asked, None, None, ""
            self._job = self._review(sitting) if _shows_luck(sitting) else self._weigh(sitting)

    def _review(self, sitting: Sitting[Any]) -> Iterator[None]:
        luck = hindsight(sitting.game)
        yield from luck.review()
        self._luck = luck

    def _weigh(self, sitting: Sitting[Any]) -> Iterator[None]:
        game = sitting.game
        if not (sitting.bot_is_waiting and sitting.humans):
            self._advice = advise(game, sitting.say.code)
        yield
        known = self._rollouts if self._rollouts_revision == game._revision else None
        rollouts = known or Rollouts(game)
        while True:
            rollouts.advance(ROLLOUTS, _SLICE_SECONDS / 4)
            if rollouts.games >= _FIRST_SHOWN:
                self._rollouts, self._rollouts_revision = rollouts, game._revision
            if rollouts.games >= ROLLOUTS:
                return
            yield

    def _waiting(self, sitting: Sitting[Any]) -> Child:
        for_bot = sitting.bot_is_waiting and sitting.humans and not _shows_luck(sitting)
        key = "coach.tab.bot_plays" if for_bot else "coach.tab.thinking"
        return not self._trouble and note(sitting.say(key))

    def _chances(self, sitting: Sitting[Any]) -> Element:
        say, rollouts, seats = sitting.say, self._rollouts, sitting.game.view.seats_from(0)
        games = rollouts.games if rollouts else 0
        method = say("coach.tab.rollouts" if games else "coach.tab.thinking", games=games)
        if rollouts and rollouts.stopped:
            method += " " + say("coach.tab.stopped", stopped=rollouts.stopped)
        if len(sitting.game.players) > 1:
            rows = (_chance_row(sitting, seat, rollouts) for seat in seats)
            shown = [el("h3", say("coach.tab.chances")), el("table", el("tbody", rows))]
        else:
            rounds = say.number(rollouts.rounds_left) if rollouts else "…"
            shown = [el("h3", say("coach.tab.rounds_left", rounds=rounds))]
        return el(
            "div.bl-coach-chances",
            shown,
            note(method),
            data_games=games,
            data_stale=self._rollouts_revision != sitting.game._revision,
        )


def _shows_luck(sitting: Sitting[Any]) -> bool:
    return sitting.game.over or bool(sitting.choices.get(_LUCK_FIELD))


def _player(sitting: Sitting[Any], seat: int) -> Element:
    return el("th", el("div", badge(seat), el("span.bl-name", sitting.name(seat))), scope="row")


def _chance_row(sitting: Sitting[Any], seat: int, rollouts: Rollouts | None) -> Element:
    percent = sitting.say.percent
    chance, low, high = rollouts.chance(seat) if rollouts else (0, 0, 1)
    bar = el(
        "div.bl-coach-bar",
        el("span", style=f"width:{chance:.1%};background:{theme.PLAYERS[seat]}"),
        el("i", style=f"left:{low:.1%};right:{1 - high:.1%}"),
        aria_hidden=True,
    )
    return el(
        "tr",
        _player(sitting, seat),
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
    for table in advice.tables:
        rows = (
            el("tr", el("th", first, scope="row"), (el("td", cell) for cell in rest))
            for first, *rest in table.rows
        )
        yield _table(table.title, table.columns, rows)
    yield note(" ".join(advice.notes))


def _luck_report(sitting: Sitting[Any], luck: Hindsight) -> Iterator[Child]:
    say, seats = sitting.say, range(len(luck.players))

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
        return el("tr", _player(sitting, seat), sources, total)

    names = ("player", *luck.SOURCES, "luck")
    yield _table("", [say(f"coach.tab.column.{name}") for name in names], map(row, seats))
    yield note(say("coach.tab.luck_key"), " ", say(f"coach.tab.luck_{sitting.game.KIT.name}"))
