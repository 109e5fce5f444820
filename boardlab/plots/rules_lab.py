"""Charts of a rule change: each shows the game before it and after it."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from boardlab._base.errors import language, one_of
from boardlab.plots import theme
from boardlab.simulation.house_rules import SIDES, Comparison

__all__ = ["landing", "length", "share"]

COLOURS = {"before": theme.MUTED, "after": theme.OBSERVED}
_HEIGHT = 230


def landing(shares: pd.DataFrame, lang: str = "en", jail_row: bool = False) -> go.Figure:
    """From `Comparison.landing()`. With `jail_row`, each side's last row counts prisoners."""
    say = language(lang)
    figure = theme.figure(
        lang,
        x=say("simulation.chart.square"),
        y=say("simulation.chart.landings"),
        percent=True,
        height=_HEIGHT,
        hovermode="x unified",
        yaxis_rangemode="tozero",
    )
    last = int(shares.index[-1])
    for side in SIDES:
        column = shares[side].dropna().astype(float)
        squares = column.index.tolist()
        if jail_row:
            squares[-1] = last
        line = {"x": squares, "y": column.tolist(), "name": say(f"simulation.side.{side}")}
        if side == "before":
            figure.add_bar(**line, marker_color=COLOURS[side], opacity=0.55)
        else:
            figure.add_scatter(**line, mode="markers", marker={"color": COLOURS[side], "size": 6})
    if jail_row:
        ticks = range(0, last - last // 10, 5 if last > 15 else 1)
        names = [*map(str, ticks), say("simulation.chart.jail")]
        figure.update_xaxes(tickvals=[*ticks, last], ticktext=names, tickangle=0)
    return figure


def length(comparison: Comparison, lang: str = "en") -> go.Figure:
    """The share of games still going after each round. Those stopped by the limit never drop."""
    say = language(lang)
    figure = theme.figure(
        lang,
        x=say("simulation.chart.round"),
        y=say("simulation.chart.going"),
        percent=True,
        height=_HEIGHT,
        hovermode="x unified",
        yaxis_range=(0, 1.02),
        yaxis_hoverformat=".1%",
    )
    if comparison.games.empty:
        return figure
    rounds = np.arange(comparison.games["rounds"].max() + 1)
    rounds = np.union1d(rounds[:: len(rounds) // 1000 + 1], rounds[-1:])
    for side in SIDES:
        games = pd.DataFrame(comparison.games.loc[side])
        ends = np.sort(games["rounds"][games["finished"]].to_numpy())
        figure.add_scatter(
            x=rounds.tolist(),
            y=(1 - np.searchsorted(ends, rounds, side="right") / len(games)).tolist(),
            name=say(f"simulation.side.{side}"),
            mode="lines",
            line={"color": COLOURS[side], "shape": "hv", "width": 4 if side == "before" else 2},
        )
    return figure


def share(comparison: Comparison, measure: str, lang: str = "en") -> go.Figure:
    """ "first_wins" or "unfinished" on each side, with its interval."""
    say = language(lang)
    one_of(measure, "measure", ("first_wins", "unfinished"))
    figure = theme.figure(
        lang,
        x=say(f"simulation.chart.{measure}"),
        height=150,
        showlegend=False,
        xaxis={"tickformat": ".1~%", "showgrid": True, "rangemode": "tozero", "zeroline": False},
        yaxis={
            "range": (1.6, -0.9),
            "showgrid": False,
            "type": "category",
            "ticklabelstandoff": 10,
        },
    )
    for side, (value, low, high) in zip(SIDES, comparison.estimates(measure), strict=False):
        figure.add_scatter(
            x=[value],
            y=[say(f"simulation.side.{side}")],
            mode="markers",
            marker={"color": COLOURS[side], "size": 11},
            error_x={"array": [high - value], "arrayminus": [value - low], "color": COLOURS[side]},
            hoverinfo="x",
            cliponaxis=False,
        )
    if measure == "first_wins":
        par = comparison.par
        line = {"color": theme.THEORY, "dash": "dot"}
        figure.add_shape(type="line", x0=par, x1=par, y0=0, y1=0.82, yref="paper", line=line)
        label = say("simulation.chart.par", share=say.percent(par))
        figure.add_annotation(x=par, y=1, yref="paper", text=label, showarrow=False)
    return figure
