"""Live charts of a lottery: payouts, the jackpot and the running mean."""

import math
from collections.abc import Mapping, Sequence

from boardlab._base.text import Language
from boardlab.plots import live, theme
from boardlab.plots.plot import Plot


def payouts(
    title: str, prizes: Sequence[str], chances: Sequence[float], counts: Sequence[int], lang: str
) -> Plot:
    """The axis is logarithmic, as each prize is some times rarer than the last."""
    say, tickets, rows = Language(lang), max(sum(counts), 1), list(range(len(prizes)))
    plot = live.small(lang, title, margin={"r": 20}).bars(
        rows,
        [count / tickets for count in counts],
        name=say("table.chart.rolled"),
        customdata=list(counts),
        hovertemplate="%{customdata} (%{y:.3~%})<extra></extra>",
    )
    lowest = math.log10(min(chances)) - 0.5
    shares = {"range": [lowest, 0.1], "dtick": max(1, round(-lowest / 5)), "tickformat": ".1~p"}
    return live.exact_marks(plot, rows, chances, say).set(
        xaxis={"tickvals": rows, "ticktext": list(map(theme.plain, prizes))},
        yaxis={"type": "log", **shares},
    )


def jackpot(
    title: str, pots: Sequence[tuple[int, int]], limits: Mapping[str, float], lang: str
) -> Plot:
    """The pot after each (turn, amount), with a level line for each limit that it can reach."""
    say, (turns, amounts) = Language(lang), zip(*pots, strict=True)
    span = [0, max(turns[-1], 10)]
    plot = live.small(lang, title, say("table.chart.turn"), xaxis={"range": span})
    plot.line(turns, amounts, line={"shape": "hv", "width": 3})
    levels = {f"{name}: {say.number(pot, 2)}": pot for name, pot in limits.items() if _shows(pot)}
    return _with_levels(plot, span, levels)


def running_mean(
    title: str,
    axis: str,
    means: Sequence[tuple[int, float]],
    levels: Mapping[str, float],
    lang: str,
) -> Plot:
    """The mean payout after each (tickets, mean), against the finite ones among `levels`."""
    plot = live.small(lang, title, axis, xaxis={"type": "log", "dtick": 1, "tickformat": ",d"})
    plot.line(
        [tickets for tickets, _ in means],
        [mean for _, mean in means],
        name=Language(lang)("table.chart.rolled"),
        mode="lines+markers" if len(means) < 30 else "lines",
    )
    span = [1, max(means[-1][0] if means else 1, 10)]
    return _with_levels(plot, span, {name: at for name, at in levels.items() if _shows(at)})


def _shows(level: float) -> bool:
    return 0 <= level < math.inf


def _with_levels(plot: Plot, span: list[int], levels: Mapping[str, float]) -> Plot:
    for (name, level), dash in zip(levels.items(), theme.DASHES[1:], strict=False):
        plot.line(span, [level, level], theme.THEORY, name, line={"dash": dash}, hoverinfo="skip")
    return plot.set(yaxis={"rangemode": "tozero"})
