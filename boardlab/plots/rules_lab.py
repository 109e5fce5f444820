"""Charts of a rule change: each shows the game before it and after it."""

import pandas as pd
import plotly.graph_objects as go

from boardlab._base.errors import language, one_of
from boardlab.plots import theme
from boardlab.plots.games import still_going
from boardlab.plots.plot import Plot
from boardlab.simulation.house_rules import SIDES, Comparison

__all__ = ["landing", "length", "share"]

COLOURS = {"before": theme.MUTED, "after": theme.OBSERVED}


def landing(shares: pd.DataFrame, lang: str = "en", jail_row: bool = False) -> go.Figure:
    """From `Comparison.landing()`. With `jail_row`, each side's last row counts prisoners."""
    say, last = language(lang), int(shares.index[-1])
    plot = _plot(lang, "square", "landings").set(yaxis={"rangemode": "tozero"})
    for side in SIDES:
        column, name = shares[side].dropna().astype(float), say(f"simulation.side.{side}")
        squares = [*column.index[:-1], last] if jail_row else column.index
        if side == "before":
            plot.bars(squares, column, COLOURS[side], name, opacity=0.55)
        else:
            plot.dots(squares, column, COLOURS[side], name, size=6)
    if jail_row:
        ticks = range(0, last - last // 10, 5 if last > 15 else 1)
        names = [*map(str, ticks), say("simulation.chart.jail")]
        plot.set(xaxis={"tickvals": [*ticks, last], "ticktext": names, "tickangle": 0})
    return plot.figure()


def length(comparison: Comparison, lang: str = "en") -> go.Figure:
    """The share of games still going after each round. Those stopped by the limit never drop."""
    say, games = language(lang), comparison.games
    plot = _plot(lang, "round", "going").set(yaxis={"range": (0, 1.02), "hoverformat": ".1%"})
    for side in () if games.empty else SIDES:
        rounds, going = still_going(pd.DataFrame(games.loc[side]), games["rounds"].max())
        shares, name = [share.value for share in going], say(f"simulation.side.{side}")
        look = {"shape": "hv", "width": 4 if side == "before" else 2}
        plot.line(rounds, shares, COLOURS[side], name, line=look)
    return plot.figure()


def share(comparison: Comparison, measure: str, lang: str = "en") -> go.Figure:
    """The measure "first_wins" or "unfinished" on each side, with its interval."""
    say = language(lang)
    one_of(measure, "measure", ("first_wins", "unfinished"))
    plot = Plot(lang, x=say(f"simulation.chart.{measure}"), height=150).set(
        xaxis={"tickformat": ".1~%", "showgrid": True, "rangemode": "tozero", "zeroline": False},
        yaxis={
            "range": (1.6, -0.9),
            "showgrid": False,
            "type": "category",
            "ticklabelstandoff": 10,
        },
    )
    for side, (value, low, high) in zip(SIDES, comparison.estimates(measure), strict=False):
        whiskers = {"array": [high - value], "arrayminus": [value - low], "color": COLOURS[side]}
        place = [value], [say(f"simulation.side.{side}")]
        plot.dots(*place, COLOURS[side], size=11, error_x=whiskers, hoverinfo="x", cliponaxis=False)
    if measure == "first_wins":
        label = say("simulation.chart.par", share=say.percent(comparison.par))
        note = {"x": comparison.par, "y": 1, "yref": "paper", "yanchor": "bottom", "text": label}
        plot.across("x", comparison.par, dash="dot")
        plot.set(annotations=[note | {"showarrow": False}], margin={"t": 24})
    return plot.figure()


def _plot(lang: str, x: str, y: str) -> Plot:
    axes = (language(lang)(f"simulation.chart.{axis}") for axis in (x, y))
    return Plot(lang, "", *axes, percent=True, height=230, hovermode="x unified")
