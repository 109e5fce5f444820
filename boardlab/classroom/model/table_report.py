"""What the stored games of a class came to. It reads every event, so it runs as a job."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from boardlab._base.errors import BoardlabError
from boardlab._base.sheets import Cell
from boardlab._base.text import Language
from boardlab._games import unpack_game
from boardlab.classroom.model.order import game_named
from boardlab.classroom.model.table import Seating
from boardlab.engine.game import Game
from boardlab.ui.table import debrief, terms
from boardlab.ui.table.debrief import PlayerResult
from boardlab.ui.table.looks import Counted

_PLAYER_COLUMNS = (
    *("game", "dealt", "table", "nickname", "bot", "rounds", "over", "place", "winner"),
    *("score", "luck", "luck_size", "choices", "good"),
)
_COUNT_COLUMNS = ("game", "dealt", "chart", "outcome", "count", "expected")


class StoredTable(NamedTuple):
    seating: Seating
    save: bytes


class Result(NamedTuple):
    #: Counted from 1 in each deal.
    table: int
    #: A student's id; None for a bot.
    person: int | str | None
    rounds: int
    over: bool
    own: PlayerResult


class Deal(NamedTuple):
    """The tables that were dealt together."""

    title: str
    #: A timestamp; 0 if it is not known.
    dealt: float
    counted: list[Counted]
    players: list[Result]


def report(tables: Iterable[StoredTable], lang: str) -> list[Deal]:
    """Returns the deals in their order. A table that no longer opens is left out."""
    say, deals = Language(lang), []
    for stored in by_deal(tables):
        dealt, name, _ = _deal_of(stored[0])
        games: list[Game[Any]] = []
        players: list[Result] = []
        for number, table in enumerate(stored, 1):
            with suppress(BoardlabError, ValueError):
                games.append(game := _opened(name, table.save))
                players += _results(number, table, game, lang)
        if games:
            title = terms.title(type(games[0]), say)
            deals.append(Deal(title, dealt, debrief.pooled(games, lang), players))
    return deals


def by_deal(tables: Iterable[StoredTable]) -> list[list[StoredTable]]:
    return [list(dealt_together) for _, dealt_together in groupby(tables, _deal_of)]


@lru_cache(maxsize=64)
def results_of_save(game: str, save: bytes, lang: str) -> list[PlayerResult]:
    return debrief.player_results(_opened(game, save), lang)


def sheets(deals: list[Deal], say: Language) -> dict[str, list[list[Cell]]]:
    """Returns the workbook's sheets about the tables by their titles, each with its headings."""
    players: list[list[Cell]] = [[say(f"live.column.{name}") for name in _PLAYER_COLUMNS]]
    counts: list[list[Cell]] = [[say(f"live.column.{name}") for name in _COUNT_COLUMNS]]
    yes = {True: say("live.sheet.yes"), False: say("live.sheet.no")}
    for deal in deals:
        when = f"{datetime.fromtimestamp(deal.dealt):%Y-%m-%d %H:%M}" if deal.dealt else ""
        for table, person, rounds, over, own in deal.players:
            where: list[Cell] = [deal.title, when, table, own.name, yes[person is None], rounds]
            result: list[Cell] = [yes[over], own.place if over else None, yes[own.won], own.score]
            luck = None if own.luck is None else round(own.luck, 2)
            players.append([*where, *result, own.luck_text, luck, own.choices, own.good])
        for one in deal.counted:
            chart = say(f"live.counted.{one.name}")
            for label, count, expected in zip(one.labels, one.counts, one.expected, strict=True):
                counts.append(
                    [deal.title, when, chart, label, float(count), round(float(expected), 2)]
                )
    return {say("live.sheet.players"): players, say("live.sheet.counts"): counts}


def _deal_of(table: StoredTable) -> tuple[float, str, object]:
    order = table.seating.order
    return table.seating.dealt, order.game, (order.terms, order.seats)


def _opened(game: str, save: bytes) -> Game[Any]:
    return unpack_game(save.decode(), "table", game=game_named(game))


def _results(number: int, table: StoredTable, game: Game[Any], lang: str) -> Iterator[Result]:
    people, rounds = table.seating.players, game.journal.referee.state.round
    for seat, own in enumerate(results_of_save(table.seating.order.game, table.save, lang)):
        person = people[seat].person if seat < len(people) else None
        yield Result(number, person, rounds, game.over, own)
