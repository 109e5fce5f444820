"""The jackpot as it goes in a game: the exact odds of a win, beside the games played."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from boardlab._base.errors import BadInput
from boardlab._base.text import Language
from boardlab.firstflat.board import Board
from boardlab.firstflat.game import Game
from boardlab.firstflat.jackpot_record import JackpotRecord, record_of
from boardlab.firstflat.odds.first_win import first_win
from boardlab.firstflat.odds.lottery_odds import LotteryOdds
from boardlab.firstflat.rules import MAX_MONEY, Rules
from boardlab.firstflat.screens import theory
from boardlab.firstflat.screens.common import AtTable, text
from boardlab.firstflat.screens.lottery import charts
from boardlab.firstflat.state import State
from boardlab.plots import live, theme
from boardlab.plots.plot import Plot
from boardlab.ui.markup import Child, el, facts, note, select
from boardlab.ui.table.tabs import ModelTab, extra_games

_VIEW_FIELD, _VIEWS = "tab.jackpot", ("pot", "won")
_BUYER_FIELD, _BUYERS = "tab.jackpot_buyer", ("better", "always")
#: Until a game has ended at the table, these games of bots tell when tickets and luck rolls come.
_BOT_GAMES, _BOT_ROUNDS = 10, 150
#: The chart leaves out this share of the wins, the largest ones.
_TAIL = 0.005
_POINTS = 200


class WinOdds(NamedTuple):
    """The first win of the pot, in a game with these mean counts."""

    tickets: float
    luck_rolls: float
    chance: float
    mean: float | None
    #: Some sizes, each with the chance that the first pot won is at least so large.
    at_least: dict[int, float]


class JackpotTab(ModelTab):
    LABEL = "firstflat_table.tab.jackpot"

    def figure(self, table: AtTable) -> Any:
        game, say = table.game, table.say
        if table.choice(_VIEW_FIELD, _VIEWS) == "won":
            # The text says why there is no chart, and keeps the menu that leads back.
            with suppress(BadInput):
                return won_chart(self._odds(table), _records(table), game.board.currency, say)
            return None
        start = game.journal.opening_state().jackpot
        changes = [(e.turn, e.amount or 0) for e in table.events if e.kind == "jackpot"]
        limits = theory.ticket_figures(game, self.ask).break_even
        lines = {text(table, f"beats.{name}"): float(pot) for name, pot in limits._asdict().items()}
        title = text(table, "chart.jackpot", currency=game.board.currency)
        pots = [(0, start), *changes, (game.turn, game.view.jackpot)]
        return charts.jackpot(title, pots, lines, say.code)

    def text(self, table: AtTable) -> Child:
        try:
            rows, method = self._wins(table)
        except BadInput as refusal:
            rows, method = [], table.say.show(refusal.message)
        return [
            el("p", _menu(table, _VIEW_FIELD, _VIEWS, "view")),
            facts([*rows, *self._gains(table)]),
            note(
                method, " ", _menu(table, _BUYER_FIELD, _BUYERS, "buyer"), " ", extra_games(table)
            ),
        ]

    def _gains(self, table: AtTable) -> list[tuple[str, str]]:
        model, design = theory.ticket_figures(table.game, self.ask), table.game.rules.lottery
        dear_gain = model.empty_gain + model.jackpot_chance * table.game.view.jackpot
        gains = (design.stake, model.mean - design.stake), (design.jackpot_stake, dear_gain)
        return [
            (text(table, "mean_gain", price=table.money(price)), table.money(gain, 2))
            for price, gain in gains
        ]

    def _wins(self, table: AtTable) -> tuple[list[tuple[str, str]], str]:
        odds, records, say = self._odds(table), _records(table), table.say
        rows = [(text(table, "jackpot.chance"), say.percent(odds.chance))]
        if odds.mean is not None:
            rows.append((text(table, "jackpot.mean"), table.money(odds.mean)))
        if records:
            won = sum(record.wins > 0 for record in records)
            rows.append((text(table, "jackpot.seen"), f"{won} / {len(records)}"))
        counts = {"tickets": say.number(odds.tickets), "rolls": say.number(odds.luck_rolls)}
        return rows, text(table, "jackpot.as_here" if records else "jackpot.as_bots", **counts)

    def _odds(self, table: AtTable) -> WinOdds:
        game = table.game
        always = table.choice(_BUYER_FIELD, _BUYERS) == "always"
        start, records = game.journal.opening_state().jackpot, _records(table)
        terms = game.board, game.rules, start, always, len(game.players), records
        return self.ask(False, _odds_at_table, *terms)


def _records(table: AtTable) -> tuple[JackpotRecord, ...]:
    """Of the games at this table that have ended."""
    ended = (game for game in table.shared.games if game.over)
    return table.shared.once("jackpots", lambda: tuple(record_of(g.journal.events) for g in ended))


def _menu(table: AtTable, field: str, choices: Sequence[str], key: str) -> Child:
    labels = {choice: text(table, f"jackpot.{key}.{choice}") for choice in choices}
    label = text(table, f"jackpot.{key}.label")
    return select(field, table.choice(field, choices), labels, aria_label=label)


@lru_cache(maxsize=16)
def _odds_at_table(
    board: Board,
    rules: Rules,
    start: int,
    always: bool,
    players: int,
    records: tuple[JackpotRecord, ...],
) -> WinOdds:
    threshold = 0 if always else better_buy_from(board, rules)
    return win_odds(board, rules, threshold, start, records or _of_bots(board, rules, players))


@lru_cache(maxsize=16)
def _of_bots(board: Board, rules: Rules, players: int) -> list[JackpotRecord]:
    names = list(map(str, range(players)))
    games = (
        Game(names, board, rules, seed, bots=True, max_rounds=_BOT_ROUNDS)
        for seed in range(_BOT_GAMES)
    )
    return [record_of(game.journal.events) for game in games]


def better_buy_from(board: Board, rules: Rules) -> int:
    """Return the least pot at which the jackpot ticket is the best buy. The bots go by it."""
    level = max(LotteryOdds(None, board, rules).break_even())
    return 0 if level < 0 else math.floor(min(level, MAX_MONEY)) + 1


def win_odds(
    board: Board, rules: Rules, threshold: int, start: int, records: Sequence[JackpotRecord]
) -> WinOdds:
    counts = [(record.tickets, record.luck_rolls) for record in records]
    win = first_win(board, rules, threshold, start, [record.order for record in records])
    sizes, chances = np.array(list(win.by_size), int), np.array(list(win.by_size.values()))
    at_least = np.append(chances[::-1].cumsum()[::-1], 0)
    last = max([10, *sizes[at_least[:-1] > _TAIL * win.chance], *(r.first_won for r in records)])
    shown = np.unique(np.linspace(1, last, _POINTS).astype(int))
    curve = dict(zip(shown.tolist(), at_least[np.searchsorted(sizes, shown)].tolist(), strict=True))
    tickets, luck_rolls = np.mean(counts, axis=0).tolist()
    return WinOdds(tickets, luck_rolls, win.chance, win.mean, curve)


def won_chart(
    odds: WinOdds, records: Sequence[JackpotRecord], currency: str, say: Language
) -> Plot:
    """The chance of winning a pot of at least each size, and the share of games that did."""
    title = say("firstflat_table.jackpot.title")
    axis = say("firstflat_table.chart.jackpot", currency=currency)
    plot = live.small(say.code, title, axis, percent=True, yaxis={"rangemode": "tozero"})
    plot.line(odds.at_least, odds.at_least.values(), theme.THEORY, say("table.chart.theory"))
    if records:
        won = np.array([record.first_won for record in records])
        seen = [(won >= size).mean() for size in odds.at_least]
        name = say("firstflat_table.jackpot.games", games=len(records))
        plot.line(odds.at_least, seen, name=name, line={"shape": "hv"})
    return plot.set(hovermode="x")


def simulated_chart(
    board: Board,
    rules: Rules,
    opening: State,
    rows: Sequence[Any],
    threshold: int | None,
    say: Language,
) -> Plot:
    """The same chart for the records of a simulation."""
    records = [JackpotRecord(*row) for row in rows]
    threshold = better_buy_from(board, rules) if threshold is None else threshold
    odds = win_odds(board, rules, threshold, opening.jackpot, records)
    return won_chart(odds, records, board.currency, say)
