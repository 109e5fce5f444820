"""Charts of many games, from what `simulate` and `sweep` return. Every interval is a 95% one."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from boardlab._base.errors import BadInput, language, one_of, whole_number
from boardlab._base.text import Phrase
from boardlab.plots import theme
from boardlab.plots.plot import Plot
from boardlab.simulation import intervals
from boardlab.simulation.house_rules import MEASURES
from boardlab.simulation.intervals import Estimate
from boardlab.simulation.looking import records, run_of

__all__ = ["inequality", "jackpot", "length", "sweep", "wealth", "wins_by_group", "wins_by_seat"]

_MOST_POINTS = 120
#: Past the end of this share of the games, a chart by turn would show little but old results.
_SHOWN = 0.9


def length(games: pd.DataFrame, lang: str = "en") -> go.Figure:
    """The share of games still going after each round. Those stopped by the limit never drop."""
    plot = _plot(games, lang, "length", "round", "going", percent=True)
    return _band(plot, *still_going(games, games["rounds"].max()), theme.OBSERVED).figure()


def still_going(games: pd.DataFrame, last: int) -> tuple[list[int], list[Estimate]]:
    """Return rounds spread from 0 to `last`, and the share of games still going after each."""
    ends, rounds = np.where(games["finished"], games["rounds"], np.inf), _spread(last)
    return rounds, [intervals.share(ends > at) for at in rounds]


def wealth(games: pd.DataFrame, lang: str = "en") -> go.Figure:
    """The mean wealth of those who go on to win, and of the others. It needs `record="wealth"`."""
    plot, say = _plot(games, lang, "wealth", "turn", "mean_wealth"), language(lang)
    turns, worth = _wealth_at_turns(games)
    won = games["winner"].fillna(-1).to_numpy(int)[:, None] == np.arange(worth.shape[2])
    for name, whose, colour in (("winner", won, theme.OBSERVED), ("others", ~won, theme.THEORY)):
        # One value a game, as the players of one game are not independent.
        counted = whose.any(axis=1)
        means = (worth * whose[:, None]).sum(axis=2)[counted] / whose[counted].sum(axis=1)[:, None]
        estimates = list(map(intervals.mean, means.T))
        _band(plot, turns, estimates, colour, say(f"simulation.chart.{name}"))
    return plot.figure()


def inequality(games: pd.DataFrame, lang: str = "en") -> go.Figure:
    """The mean Gini index of wealth: 0 if all have the same, 1 if one has all. Debt is 0."""
    plot = _plot(games, lang, "inequality", "turn", "gini", yaxis={"range": (0, 1)})
    turns, worth = _wealth_at_turns(games)
    ranked, seats = np.sort(worth.clip(0), axis=2), worth.shape[2]
    gaps = (ranked * (2 * np.arange(seats) - seats + 1)).sum(axis=2)
    gini = gaps / np.maximum((seats - 1) * ranked.sum(axis=2), 1)
    return _band(plot, turns, list(map(intervals.mean, gini.T)), theme.OBSERVED).figure()


def wins_by_seat(games: pd.DataFrame, lang: str = "en", by: str = "seat") -> go.Figure:
    """Each seat's share of the wins; with `by="order"`, by place in the order of play."""
    one_of(by, "by", ("seat", "order"))
    plot = _plot(games, lang, f"wins_by_{by}", by, "won", percent=True)
    seats = len(run_of(games).plan.names)
    winner = games["winner"] if by == "seat" else (games["winner"] - games["first"]) % seats + 1
    places = range(seats) if by == "seat" else range(1, seats + 1)
    shares = {str(place): intervals.share(winner == place) for place in places}
    return _par(_dots(plot, shares), seats, lang).figure()


def wins_by_group(games: pd.DataFrame, lang: str = "en") -> go.Figure:
    """How often whoever first held a whole group won. It needs `record="deeds"`.

    Only groups made while all players were still in count: a winner ends up with every deed.
    This is correlation; `coach.effects` gives the cause.
    """
    plot = _plot(games, lang, "wins_by_group", "group", "won", percent=True)
    plan, deeds = run_of(games).plan, records(games, "deeds")
    if "group" not in deeds:
        raise BadInput(Phrase("simulation.input.no_groups", game=plan.spec.name))
    board, shares = plan.setups[0].board, {}
    early = deeds[deeds["players"] == len(plan.names)].fillna({"seat": -1})
    for group in board.groups:
        lots = [at for at, square in enumerate(board.squares) if square.group == group.id]
        changes = early[early["group"] == group.id]
        owners = changes.pivot(index=["game", "turn"], columns="square", values="seat")
        owners = owners.reindex(columns=lots).astype(float).groupby("game").ffill().fillna(-1)
        whole = owners.min(axis=1)[owners.min(axis=1) == owners.max(axis=1)]
        first = whole[whole >= 0].groupby("game").first()
        if len(first):
            name = f"{theme.plain(language(lang).show(group.name))} ({len(first)})"
            shares[name] = intervals.share(games["winner"][first.index] == first)
    return _par(_dots(plot, shares), len(plan.names), lang).figure()


def jackpot(games: pd.DataFrame, lang: str = "en", threshold: int | None = None) -> go.Figure:
    """The jackpots won, beside the exact odds of the same games. It needs `record="jackpot"`.

    threshold: the pot from which the model's players buy the jackpot ticket. By default it is the
        one from which that ticket is the best buy, as for the bots.
    """
    _check_run(games)
    plan, rows = run_of(games).plan, records(games, "jackpot").drop(columns="game")
    settings = plan.settings(plan.setups[0], plan.setups[0].bots)
    if threshold is not None:
        whole_number(threshold, "threshold", 0, 10**9)
    terms = (
        settings.board,
        settings.rules,
        settings.opening(plan.position),
        rows.to_numpy().tolist(),
    )
    plot: Plot = plan.spec.part("jackpot_chart")(*terms, threshold, language(lang))
    return plot.set(height=320).figure()


def sweep(table: pd.DataFrame, measure: str = "median_rounds", lang: str = "en") -> go.Figure:
    """One measure of what `simulation.sweep` found, at each value of its rule."""
    one_of(measure, "measure", MEASURES)
    if not isinstance(table, pd.DataFrame) or (measure, "low") not in table.columns:
        raise BadInput(Phrase("simulation.input.not_a_sweep"))
    titles = str(table.index.name), language(lang)(f"simulation.chart.{measure}")
    plot = Plot(lang, "", *titles, percent=not measure.endswith("rounds"), height=320)
    found = zip(table.index, table[measure].to_numpy(), strict=True)
    return _dots(plot, {theme.plain(value): Estimate(*ends) for value, ends in found}).figure()


def _check_run(games: pd.DataFrame) -> None:
    columns = getattr(games, "columns", ())
    if not {"winner", "rounds", "finished", "first"} <= set(columns):
        raise BadInput(Phrase("simulation.input.not_a_run"))
    if games.empty:
        raise BadInput(Phrase("simulation.input.no_rows"))


def _plot(games: pd.DataFrame, lang: str, title: str, x: str, y: str, **layout: Any) -> Plot:
    _check_run(games)
    say = language(lang)
    heading = say(f"simulation.title.{title}", games=len(games))
    axes = (say(f"simulation.chart.{axis}") for axis in (x, y))
    return Plot(lang, heading, *axes, height=320, **layout)


def _spread(last: float) -> list[int]:
    return sorted(set(np.linspace(0, last, _MOST_POINTS).round().astype(int).tolist()))


def _wealth_at_turns(games: pd.DataFrame) -> tuple[list[int], Any]:
    """By game, turn and seat. An ended game keeps its last figures, or long ones would rule."""
    table, seats = records(games, "wealth"), len(run_of(games).plan.names)
    turns, last = _spread(float(games["turns"].quantile(_SHOWN))), games["turns"].to_numpy()
    starts = np.flatnonzero(table["turn"].to_numpy()[::seats] == 0)
    rows = starts[:, None] + np.minimum(turns, last[:, None])
    return turns, table["wealth"].to_numpy(float).reshape(-1, seats)[rows]


def _band(
    plot: Plot, x: list[int], estimates: Sequence[Estimate], colour: str, name: str = ""
) -> Plot:
    values, lows, highs = zip(*estimates, strict=True)
    return plot.band(x, lows, highs, colour, opacity=0.25).line(x, values, colour, name)


def _dots(plot: Plot, estimates: Mapping[str, Estimate]) -> Plot:
    """An interval with no upper end runs off the chart."""
    values, lows, highs = np.array(list(estimates.values()), float).reshape(-1, 3).T
    top = 1.1 * max([0, *values, *highs[np.isfinite(highs)]])
    lows, highs = lows.clip(0), highs.clip(max=2 * top)
    whiskers = {"array": (highs - values).tolist(), "arrayminus": (values - lows).tolist()}
    plot.dots(estimates, values, error_y=whiskers)
    return plot.set(xaxis={"type": "category"}, yaxis={"range": (0, top or 1)})


def _par(plot: Plot, seats: int, lang: str) -> Plot:
    say = language(lang)
    label = say("simulation.chart.par", share=say.percent(1 / seats))
    return plot.across("y", 1 / seats, name=label, dash="dot")
