"""The charts beside a small game: the chances as it goes, and its length."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from boardlab._base.text import Language
from boardlab.plots import live, theme
from boardlab.plots.plot import Plot

_MOST_BARS = 40
#: The share of games that the length's axis leaves out at most.
_TAIL = 0.005


def chances(
    players: Sequence[str], by_turn: Sequence[Sequence[float]], are_points: bool, lang: str
) -> Plot:
    """Each player's chance to win, or one player's expected total, after each turn."""
    title = Language(lang)("kit.chart.total" if are_points else "kit.chart.chances")
    return live.by_player(title, players, by_turn, lang, percent=not are_points).set(
        xaxis={"range": [-0.2, max(len(by_turn), 10)]},
        yaxis={} if are_points else {"range": [-0.03, 1.03]},
    )


def lengths(theory: Sequence[float], seen: Sequence[int], now: int, lang: str) -> Plot:
    """The exact chance of each length, the games that have ended, and where this one stands."""
    say = Language(lang)
    reach = int(np.searchsorted(np.cumsum(theory), sum(theory) - _TAIL))
    last = max(reach, now, *seen, 5)
    width = -(-last // _MOST_BARS)
    firsts = range(1, last + 1, width)
    middles = [first + (width - 1) / 2 for first in firsts]
    title = say("kit.chart.length" if width == 1 else "kit.chart.length_by", width=width)
    plot = live.small(lang, title, say("kit.chart.turns"), percent=True)
    if len(seen) > 1:
        counts = Counter((turns - 1) // width for turns in seen)
        shares = [counts[bar] / len(seen) for bar in range(len(firsts))]
        plot.bars(middles, shares, name=say("kit.chart.seen", games=len(seen)))
    exact = [round(sum(theory[first : first + width]), 6) for first in firsts]
    label = say("kit.chart.exact")
    plot.line(middles, exact, theme.THEORY, label, mode="lines+markers", marker={"size": 5})
    plot.across("x", now, theme.GUESS, say("kit.chart.this_game"))
    return plot.set(xaxis={"range": [-0.02 * last, last + width]}, yaxis={"rangemode": "tozero"})
