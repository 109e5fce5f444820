"""The small charts that stand beside a board and follow its game.

They are made anew on every click, so they are plotly's plain dictionaries, which `go.Figure`
takes as they are. Building its checked objects took longer than all the rest of a click.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from boardlab._base.text import Language
from boardlab.markov.count_band import Band
from boardlab.plots import theme

Figure: TypeAlias = dict[str, Any]

_MOST_POINTS = 300
#: An axis goes up to so many times the largest exact share, so that the theory can be read.
_HEADROOM = 3


def figure(
    traces: list[dict[str, Any]], lang: str, title: str, percent: bool = False, **layout: Any
) -> Figure:
    """Traces in our look, with small type. A part of `layout` is merged into the usual one."""
    merged = theme.base_layout(lang, title, "", "", percent)
    merged["title"]["font"] = {"size": 13}
    merged["legend"] |= {"font": {"size": 11}}
    for key, value in layout.items():
        merged[key] = merged.get(key, {}) | value if isinstance(value, dict) else value
    return {"data": traces, "layout": merged}


def landings(
    names: Sequence[str],
    theory: Sequence[float],
    counts: Sequence[int],
    band: Band,
    lang: str,
    ticks: dict[int, str],
    title: str = "",
) -> Figure:
    """The share of rolls that ended on each square, against the long run and the chance band."""
    say, rolls = Language(lang), max(sum(counts), 1)
    rows = list(range(len(names)))
    edges = [row + side for row in rows for side in (-0.5, 0.5)]
    shares = [count / rolls for count in counts]
    bars = _seen(rows, shares, say) | {
        "customdata": list(zip(map(theme.plain, names), counts, strict=True)),
        "hovertemplate": "%{customdata[0]}: %{customdata[1]} (%{y:.2%})<extra></extra>",
    }
    shaded = {
        "type": "scatter",
        "x": edges + edges[::-1],
        "y": (np.repeat([*band.high, *band.low[::-1]], 2) / rolls).round(6).tolist(),
        "name": say("table.chart.band"),
        "mode": "none",
        "fill": "toself",
        "fillcolor": theme.BAND,
        "hoverinfo": "skip",
    }
    return figure(
        [bars, shaded, _exact(rows, theory, say, 6)],
        lang,
        title or say("table.chart.landings", rolls=sum(counts)),
        percent=True,
        bargap=0.25,
        hovermode="x",
        margin={"r": 20},
        xaxis={
            "tickvals": list(ticks),
            "ticktext": list(map(theme.plain, ticks.values())),
            "ticklabeloverflow": "allow",
            "range": [-0.7, len(rows) - 0.3],
        },
        **_share_axis(theory, shares, max(band.high) / rolls),
    )


def against_theory(
    title: str, names: Sequence[str], theory: Sequence[float], seen: Sequence[float], lang: str
) -> Figure:
    """A few shares as they came out, each beside its exact value."""
    say, labels = Language(lang), [theme.plain(name) for name in names]
    traces = [_seen(labels, seen, say), _exact(labels, theory, say, 11)]
    return figure(
        traces, lang, title, percent=True, xaxis={"type": "category"}, **_share_axis(theory, seen)
    )


def ranking(title: str, names: Sequence[str], chances: Sequence[float], lang: str) -> Figure:
    """Chances as labelled bars, in the order given from the top down."""
    bars = {
        "type": "bar",
        "x": list(chances),
        "orientation": "h",
        "marker": {"color": theme.THEORY},
        "text": [Language(lang).percent(chance, 2) for chance in chances],
        "textposition": "outside",
    }
    return figure(
        [bars],
        lang,
        title,
        showlegend=False,
        hovermode=False,
        xaxis={"visible": False, "range": [0, 1.6 * max(chances, default=1)]},
        yaxis={
            "autorange": "reversed",
            "showgrid": False,
            "tickvals": list(range(len(names))),
            "ticktext": [theme.plain(name[:24]) for name in names],
            "tickfont": {"size": 11},
        },
    )


def wealth(
    players: Sequence[str], by_turn: Sequence[Sequence[int]], currency: str, lang: str
) -> Figure:
    """Each player's wealth after each turn. A long game is thinned, so that it draws as fast."""
    say = Language(lang)
    turns = np.unique(np.linspace(0, len(by_turn) - 1, _MOST_POINTS).astype(int)).tolist()
    lines = [
        {
            "type": "scatter",
            "x": turns,
            "y": [by_turn[turn][seat] for turn in turns],
            "name": theme.plain(name),
            "mode": "lines+markers",
            "line": {"color": theme.PLAYERS[seat], "dash": theme.DASHES[seat]},
            "marker": {"symbol": theme.SYMBOLS[seat], "maxdisplayed": 4, "size": 7},
        }
        for seat, name in enumerate(players)
    ]
    return figure(
        lines,
        lang,
        say("table.chart.wealth", currency=theme.plain(currency)),
        hovermode="x",
        xaxis={"title": {"text": say("table.chart.turn")}, "range": [0, max(len(by_turn), 5)]},
        yaxis={"rangemode": "tozero"},
    )


def _share_axis(theory: Sequence[float], seen: Sequence[float], band: float = 0) -> dict[str, Any]:
    """After a few rolls a bar can reach 100%. It is cut off then, and an arrow says so."""
    top = _HEADROOM * max(theory, default=0)
    if not 0 < top < max(band, *seen):
        return {"yaxis": {"rangemode": "tozero"}}
    arrow = {"text": "▲", "showarrow": False, "yref": "paper", "y": 1, "yanchor": "bottom"}
    arrow |= {"font": {"size": 10, "color": theme.OBSERVED}, "borderpad": 0}
    arrows = [arrow | {"x": row} for row, share in enumerate(seen) if share > top]
    return {"yaxis": {"range": [0, top]}, "annotations": arrows}


def _seen(places: Sequence[object], shares: Sequence[float], say: Language) -> dict[str, Any]:
    return {
        "type": "bar",
        "x": list(places),
        "y": list(shares),
        "name": say("table.chart.rolled"),
        "marker": {"color": theme.OBSERVED},
    }


def _exact(
    places: Sequence[object], shares: Sequence[float], say: Language, size: int
) -> dict[str, Any]:
    return {
        "type": "scatter",
        "x": list(places),
        "y": list(shares),
        "name": say("table.chart.theory"),
        "mode": "markers",
        "marker": {"color": theme.THEORY, "symbol": "diamond", "size": size},
        "hovertemplate": say("table.chart.theory") + ": %{y:.2%}<extra></extra>",
    }
