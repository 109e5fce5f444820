"""Live charts of a lottery: payouts, the jackpot and the running mean."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from boardlab._base.text import Language
from boardlab.plots import live, theme


def payouts(
    title: str, prizes: Sequence[str], chances: Sequence[float], counts: Sequence[int], lang: str
) -> live.Figure:
    """On a logarithmic axis, as each prize is some times rarer than the last."""
    tickets = max(sum(counts), 1)
    rows = list(range(len(prizes)))
    shares = [count / tickets for count in counts]
    figure = live.against_theory(title, prizes, chances, shares, lang)
    bars, marks = figure["data"]
    counted = "%{customdata} (%{y:.3~%})<extra></extra>"
    bars |= {"x": rows, "customdata": list(counts), "hovertemplate": counted}
    marks |= {"x": rows, "hovertemplate": "%{y:.3~%}<extra></extra>"}
    figure["layout"].pop("annotations", None)
    figure["layout"]["margin"]["r"] = 20
    figure["layout"]["xaxis"] = {"tickvals": rows, "ticktext": list(map(theme.plain, prizes))}
    lowest = math.log10(min(chances)) - 0.5
    figure["layout"]["yaxis"] |= {
        "type": "log",
        "range": [lowest, 0.1],
        "dtick": max(1, round(-lowest / 5)),
        "tickformat": ".1~p",
    }
    return figure


def jackpot(
    title: str, pots: Sequence[tuple[int, int]], limits: Mapping[str, float], lang: str
) -> live.Figure:
    """The pot after each (turn, amount), with a level line for each limit that it can reach."""
    turns, amounts = (list(values) for values in zip(*pots, strict=True))
    span = [0, max(turns[-1], 10)]
    pot = {"type": "scatter", "x": turns, "y": amounts, "mode": "lines", "showlegend": False}
    traces = [pot | {"line": {"shape": "hv", "color": theme.OBSERVED, "width": 3}}]
    for (name, level), dash in zip(limits.items(), theme.DASHES[1:], strict=False):
        if 0 <= level < math.inf:
            traces.append(_level(f"{name}: {Language(lang).number(level, 2)}", span, level, dash))
    axis = {"title": {"text": Language(lang)("table.chart.turn")}, "range": span}
    return live.figure(traces, lang, title, xaxis=axis, yaxis={"rangemode": "tozero"})


def running_mean(
    title: str,
    axis: str,
    means: Sequence[tuple[int, float]],
    levels: Mapping[str, float],
    lang: str,
) -> live.Figure:
    """The mean payout after each (tickets, mean), against the finite ones among `levels`."""
    span = [1, max(means[-1][0] if means else 1, 10)]
    line = {
        "type": "scatter",
        "x": [tickets for tickets, _ in means],
        "y": [mean for _, mean in means],
        "name": Language(lang)("table.chart.rolled"),
        "mode": "lines+markers" if len(means) < 30 else "lines",
        "line": {"color": theme.OBSERVED},
    }
    lines = zip(levels.items(), theme.DASHES[1:], strict=False)
    traces = [_level(name, span, level, dash) for (name, level), dash in lines if level < math.inf]
    return live.figure(
        [line, *traces],
        lang,
        title,
        xaxis={"type": "log", "dtick": 1, "tickformat": ",d", "title": {"text": axis}},
        yaxis={"rangemode": "tozero"},
    )


def _level(name: str, span: list[int], level: float, dash: str) -> dict[str, Any]:
    return {
        "type": "scatter",
        "x": span,
        "y": [level, level],
        "name": name,
        "mode": "lines",
        "line": {"color": theme.THEORY, "dash": dash},
        "hoverinfo": "skip",
    }
