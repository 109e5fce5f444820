"""The small charts that stand beside a board and follow its game."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from boardlab._base.text import Language
from boardlab.markov.count_band import Band
from boardlab.plots import theme
from boardlab.plots.plot import Plot

_MOST_POINTS = 300
#: An axis goes up to so many times the largest exact share, so that the theory can be read.
_HEADROOM = 3


def small(lang: str, title: str, x: str = "", **layout: Any) -> Plot:
    """Return an empty plot with type small enough for a phone."""
    plot = Plot(lang, title, x, **layout)
    return plot.set(title={"font": {"size": 13}}, legend={"font": {"size": 11}})


def landings(
    names: Sequence[str],
    theory: Sequence[float],
    counts: Sequence[int],
    band: Band,
    lang: str,
    ticks: dict[int, str],
    title: str = "",
) -> Plot:
    """The share of rolls that ended on each square, against the long run and the chance band."""
    say, rolls, rows = Language(lang), max(sum(counts), 1), range(len(names))
    shares = [count / rolls for count in counts]
    title = title or say("table.chart.landings", rolls=sum(counts))
    plot = small(lang, title, percent=True, bargap=0.25, hovermode="x", margin={"r": 20})
    plot.bars(
        rows,
        shares,
        name=say("table.chart.rolled"),
        customdata=list(zip(map(theme.plain, names), counts, strict=True)),
        hovertemplate="%{customdata[0]}: %{customdata[1]} (%{y:.2%})<extra></extra>",
    )
    edges = [row + side for row in rows for side in (-0.5, 0.5)]
    low, high = ((np.repeat(end, 2) / rolls).round(6).tolist() for end in (band.low, band.high))
    plot.band(edges, low, high, name=say("table.chart.band"))
    exact_marks(plot, rows, theory, say, size=6)
    axis = {"tickvals": list(ticks), "ticktext": list(map(theme.plain, ticks.values()))}
    plot.set(xaxis=axis | {"ticklabeloverflow": "allow", "range": [-0.7, len(rows) - 0.3]})
    return _fit_share_axis(plot, theory, shares, max(band.high) / rolls)


def against_theory(
    title: str, names: Sequence[str], theory: Sequence[float], seen: Sequence[float], lang: str
) -> Plot:
    """A few shares as they came out, each beside its exact value."""
    say, labels = Language(lang), [theme.plain(name) for name in names]
    plot = small(lang, title, percent=True, xaxis={"type": "category"})
    plot.bars(labels, seen, name=say("table.chart.rolled"))
    return _fit_share_axis(exact_marks(plot, labels, theory, say), theory, seen)


def ranking(title: str, names: Sequence[str], chances: Sequence[float], lang: str) -> Plot:
    """Chances as labelled bars, in the order given from the top down."""
    texts = [Language(lang).percent(chance, 2) for chance in chances]
    plot = small(lang, title, hovermode=False)
    plot.bars(chances, None, theme.THEORY, orientation="h", text=texts, textposition="outside")
    return plot.set(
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
) -> Plot:
    """Each player's wealth after each turn."""
    plot = by_player(
        Language(lang)("table.chart.wealth", currency=currency), players, by_turn, lang
    )
    return plot.set(xaxis={"range": [0, max(len(by_turn), 5)]}, yaxis={"rangemode": "tozero"})


def by_player(
    title: str,
    players: Sequence[str],
    by_turn: Sequence[Sequence[float]],
    lang: str,
    percent: bool = False,
) -> Plot:
    """A line for each player. A long game is thinned, so that it is drawn quickly."""
    plot = small(lang, title, Language(lang)("table.chart.turn"), percent=percent, hovermode="x")
    turns = np.unique(np.linspace(0, len(by_turn) - 1, _MOST_POINTS).astype(int)).tolist()
    for seat, name in enumerate(players):
        plot.line(
            turns,
            [round(by_turn[turn][seat], 6) for turn in turns],
            theme.PLAYERS[seat],
            name,
            mode="lines+markers",
            line={"dash": theme.DASHES[seat]},
            marker={"symbol": theme.SYMBOLS[seat], "maxdisplayed": 6, "size": 7},
        )
    return plot


def luck(
    history: Mapping[int, Sequence[float]], players: Sequence[str], currency: str, lang: str
) -> Plot:
    """How each player's luck added up. `history` has the sums so far, by turn."""
    say = Language(lang)
    axes = say("coach.tab.turn"), say("coach.tab.luck_axis", currency=currency)
    plot = Plot(lang, "", *axes, hovermode="x unified", yaxis={"tickformat": ",~f"})
    turns = list(history)
    turns = turns[:-1][:: len(turns) // _MOST_POINTS + 1] + turns[-1:]
    for seat, name in enumerate(players):
        sums = [round(history[turn][seat]) for turn in turns]
        look = {"dash": theme.DASHES[seat], "shape": "hv"}
        plot.line(turns, sums, theme.PLAYERS[seat], name, line=look)
    return plot.set(showlegend=False)


def exact_marks(
    plot: Plot, places: Sequence[object], shares: Sequence[float], say: Language, size: int = 11
) -> Plot:
    """Add a diamond for each exact share."""
    name = say("table.chart.theory")
    hover = name + ": %{y:.3~%}<extra></extra>"
    return plot.dots(
        places, shares, theme.THEORY, name, symbol="diamond", size=size, hovertemplate=hover
    )


def _fit_share_axis(
    plot: Plot, theory: Sequence[float], seen: Sequence[float], band: float = 0
) -> Plot:
    """After a few rolls a bar can reach 100%. It is cut off then, and an arrow says so."""
    top = _HEADROOM * max(theory, default=0)
    if not 0 < top < max(band, *seen):
        return plot.set(yaxis={"rangemode": "tozero"})
    arrow = {"text": "▲", "showarrow": False, "yref": "paper", "y": 1, "yanchor": "bottom"}
    arrow |= {"font": {"size": 10, "color": theme.OBSERVED}, "borderpad": 0}
    arrows = [arrow | {"x": row} for row, share in enumerate(seen) if share > top]
    return plot.set(yaxis={"range": [0, top]}, annotations=arrows)
