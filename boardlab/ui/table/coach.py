"""The coach's tab, for any game. It works only while it is open, a job at a time."""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from boardlab._base.errors import BoardlabError
from boardlab._base.text import Language, Phrase
from boardlab.coach import Advice, Rollouts, advise
from boardlab.coach.advice import money
from boardlab.coach.by_game import hindsight
from boardlab.coach.hindsight import Hindsight
from boardlab.engine.game import Game
from boardlab.plots import live, theme
from boardlab.ui.markup import Child, Element, checkbox, el, note
from boardlab.ui.table.looks import AnyTable, Tab
from boardlab.ui.table.pieces import badge

ROLLOUTS = 400
#: Until a position has this many rollouts, the bars of the one before stay, dimmed.
_FIRST_SHOWN = 5
_JOB_SECONDS = 0.06
_LUCK_FIELD = "tab.coach_luck"


class _Found(NamedTuple):
    """What has been worked out for one question: a position, a language, and luck or advice."""

    question: object = None
    report: Element | None = None
    figure: Any = None
    rollouts: Rollouts | None = None
    trouble: str | Phrase = ""
    done: bool = False


class CoachTab(Tab):
    LABEL = "coach.tab.label"

    def __init__(self) -> None:
        self._found = self._charted = _Found()

    def job(self, table: AnyTable) -> Callable[[], _Found] | None:
        found, game, say = self._now(table), table.game, table.say
        if found.done:
            return None
        if _shows_luck(table):
            return partial(_attempt, _review, found, game, say)
        if found.rollouts:
            return partial(_attempt, _play_out, found)
        return partial(_attempt, _weigh, found, game, None if _waits(table) else say)

    def take(self, result: _Found) -> None:
        self._found = result
        if result.rollouts and result.rollouts.games >= _FIRST_SHOWN:
            self._charted = result

    def figure(self, table: AnyTable) -> Any:
        return self._now(table).figure

    def text(self, table: AnyTable) -> Child:
        found, say = self._now(table), table.say
        switch = checkbox(_LUCK_FIELD, table.choices.get(_LUCK_FIELD), say("coach.tab.show_luck"))
        waiting = "bot_plays" if _waits(table) and not _shows_luck(table) else "thinking"
        report = found.report or (not found.trouble and note(say(f"coach.tab.{waiting}")))
        return el(
            "div.bl-coach",
            not table.game.over and switch,
            bool(found.trouble) and el("p", say.show(found.trouble), role="alert"),
            not _shows_luck(table) and self._chances(table),
            report,
            aria_busy=not found.done,
        )

    def _now(self, table: AnyTable) -> _Found:
        question = table.shared.revision, table.say.code, _shows_luck(table)
        return self._found if self._found.question == question else _Found(question)

    def _chances(self, table: AnyTable) -> Element:
        say, rollouts, seats = table.say, self._charted.rollouts, table.game.view.seats_from(0)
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
            data_stale=self._charted.question != self._now(table).question,
        )


def _attempt(job: Callable[..., _Found], found: _Found, *arguments: object) -> _Found:
    try:
        return job(found, *arguments)
    except BoardlabError as error:
        return found._replace(trouble=error.message, done=True)


def _review(found: _Found, game: Game[Any], say: Language) -> _Found:
    luck = hindsight(game)
    list(luck.review())
    figure = live.luck(luck.history, luck.players, luck.currency, say.code)
    report = el("div", _luck_report(say, luck, game.SPEC.name))
    return found._replace(report=report, figure=figure, done=True)


def _weigh(found: _Found, game: Game[Any], say: Language | None) -> _Found:
    report = el("div.bl-coach-advice", _advice(advise(game, say.code))) if say else None
    return found._replace(report=report, rollouts=Rollouts(game))


def _play_out(found: _Found) -> _Found:
    rollouts, deadline = found.rollouts, time.perf_counter() + _JOB_SECONDS
    assert rollouts is not None
    while rollouts.games < ROLLOUTS and time.perf_counter() < deadline:
        rollouts.advance(rollouts.games + 1)
    return found._replace(done=rollouts.games >= ROLLOUTS)


def _shows_luck(table: AnyTable) -> bool:
    return table.game.over or bool(table.choices.get(_LUCK_FIELD))


def _waits(table: AnyTable) -> bool:
    return bool(table.own_seats) and not table.is_asked


def _player(name: str, seat: int) -> Element:
    return el("th", el("div", badge(seat), el("span.bl-name", name)), scope="row")


def _chance_row(table: AnyTable, seat: int, rollouts: Rollouts | None) -> Element:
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
        _player(table.name(seat), seat),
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


def _luck_report(say: Language, luck: Hindsight, game: str) -> Iterator[Child]:
    seats = range(len(luck.players))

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
        return el("tr", _player(luck.players[seat], seat), sources, total)

    names = ("player", *luck.SOURCES, "luck")
    yield _table("", [say(f"coach.tab.column.{name}") for name in names], map(row, seats))
    yield note(say("coach.tab.luck_key"), " ", say(f"coach.tab.luck_{game}"))
