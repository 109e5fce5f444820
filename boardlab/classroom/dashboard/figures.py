"""A class against the theory, as three charts."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from boardlab._base.text import Language
from boardlab.lesson.results.pooling import Group
from boardlab.plots import theme
from boardlab.plots.plot import Plot

#: More seats than this would be a smear of dots.
MAX_DOTS = 120
_RUNNING_POINTS = 60
_MANY_OUTCOMES, _TICK_LETTERS = 20, 18
#: From this standard deviation on, no eye can tell the binomial range from the normal one.
_NORMAL_SPREAD = 200
_HEIGHT = [-0.15, 2.0]
_CHOSEN = theme.PLAYERS[2]


class Look(NamedTuple):
    lang: str
    theory: bool = True
    names: bool = True
    #: The place of a seat to mark.
    chosen: int | None = None
    #: The chart has the width of a wall, and so room for the name of every square.
    wide: bool = False


def usual_shares(chances: Sequence[float], tries: int) -> list[tuple[float, float]]:
    """Where at least nine classes in ten find each outcome's share."""

    def usual(chance: float) -> tuple[float, float]:
        if not 0 < chance < 1:
            return min(chance, 1), min(chance, 1)
        mean, spread = tries * chance, math.sqrt(tries * chance * (1 - chance))
        if spread > _NORMAL_SPREAD:
            reach = NormalDist().inv_cdf(0.95) * spread
            return (mean - reach) / tries, (mean + reach) / tries
        # Counts further from the mean have no weight that a float could hold beside these.
        counts = np.arange(
            max(0, int(mean - 10 * spread) - 30), min(tries, int(mean + 10 * spread) + 30) + 1
        )
        ratios = (tries - counts[:-1]) / (counts[:-1] + 1) * chance / (1 - chance)
        logs = np.append(0, np.cumsum(np.log(ratios)))
        below = np.cumsum(np.exp(logs - logs.max()))
        low, high = counts[np.searchsorted(below, [0.05 * below[-1], 0.95 * below[-1]])]
        return int(low) / tries, int(high) / tries

    return list(map(usual, chances))


def outcomes_figure(group: Group, look: Look) -> Plot:
    """Each outcome's share at each seat, in the pooled class and in theory."""
    say, lesson = Language(look.lang), group.lesson
    labels = [theme.plain(label) for label in lesson.captions(look.lang)]
    places, total = list(range(len(labels))), sum(group.counts)
    ticks = _outcome_ticks(group, look) | {"range": [-0.6, len(labels) - 0.4]}
    # Else plotly.js hides the last name where it slants past the edge, and makes no room for it.
    ticks["ticklabeloverflow"] = "allow"
    plot = Plot(
        look.lang, "", lesson.axis(look.lang), say("pooling.chart.share"), percent=True, bargap=0.2
    )
    plot.set(xaxis=ticks | {"zeroline": False}, yaxis={"rangemode": "tozero"})
    if not (total or look.theory):
        plot.set(yaxis={"range": [0, 1]})
    shares = [count / (total or 1) for count in group.counts]
    hints = (f"{label}: {n} / {total}" for label, n in zip(labels, group.counts, strict=True))
    plot.bars(places, shares, name=say("pooling.chart.class"), opacity=0.75, **_hover(hints))

    def seat_dots(
        seats: Sequence[int], spread: float, colour: str, name: str, **style: Any
    ) -> None:
        x, y, hints = [], [], []
        for order, seat in enumerate(seats):
            counts, who = group.seats[seat], theme.plain(_name(group, seat, look))
            if tries := sum(counts):
                shift = spread * ((order + 0.5) / len(seats) - 0.5)
                x += [round(place + shift, 3) for place in places]
                y += [count / tries for count in counts]
                hints += [
                    f"{who}<br>{at}: {n} / {tries}" for at, n in zip(labels, counts, strict=True)
                ]
        plot.dots(x, y, colour, name, **style, **_hover(hints))

    seats, size = range(min(len(group.seats), MAX_DOTS)), 7 if len(labels) <= 6 else 4
    # Over a whole board the dots would bury the bars; a click on the legend shows them.
    visible = len(labels) <= _MANY_OUTCOMES or "legendonly"
    seat_dots(
        seats, 0.7, theme.MUTED, say("pooling.chart.seats"), size=size, opacity=0.7, visible=visible
    )
    if look.theory:
        chances = [float(share) for share in lesson.theory()]
        bounds = usual_shares(chances, total) if total else [(p, p) for p in chances]
        whiskers = {
            "array": [max(high - p, 0) for p, (_, high) in zip(chances, bounds, strict=True)],
            "arrayminus": [max(p - low, 0) for p, (low, _) in zip(chances, bounds, strict=True)],
            "color": theme.THEORY,
        }
        hints = (f"{at}: {say.percent(p, 2)}" for at, p in zip(labels, chances, strict=True))
        style = {"symbol": "diamond", "size": 11, "error_y": whiskers} | _hover(hints)
        plot.dots(places, chances, theme.THEORY, say("pooling.chart.theory"), **style)
    if look.chosen is not None:
        seat_dots(
            [look.chosen], 0, _CHOSEN, _name(group, look.chosen, look), symbol="star", size=14
        )
    return plot


def predictions_figure(group: Group, look: Look) -> Plot:
    """A dot plot of the predictions above a dot plot of the results, on one scale."""
    say, lesson, chosen = Language(look.lang), group.lesson, look.chosen
    seats = [seat for seat in range(len(group.seats)) if seat < MAX_DOTS or seat == chosen]
    rows = [
        ("results", {seat: lesson.estimate(group.seats[seat]) for seat in seats}, theme.OBSERVED),
        ("predictions", {seat: group.counted[seat].prediction for seat in seats}, theme.GUESS),
    ]
    values = [value for _, row, _ in rows for value in row.values() if value is not None]
    step = (max(values, default=0) - min(values, default=0)) / 40 or 1
    names = [say(f"pooling.chart.{name}") for name, _, _ in rows]
    plot = Plot(look.lang, x=lesson.quantity_name(look.lang), showlegend=True)
    plot.set(
        xaxis=_quantity_axis(group, [*values, *[group.truth] * look.theory]) | {"showgrid": True}
    )
    plot.set(yaxis={"tickvals": [0, 1], "ticktext": names, "range": _HEIGHT, "zeroline": False})
    for level, (_, row, colour) in enumerate(rows):
        shown = {seat: value for seat, value in row.items() if value is not None}
        piles: Counter[int] = Counter()
        heights = []
        for value in shown.values():
            heights.append(piles[round(value / step)])
            piles[round(value / step)] += 1
        rise = min(0.1, 0.8 / max(piles.values(), default=1))
        hints = (f"{_name(group, s, look)}: {lesson.show(v, look.lang)}" for s, v in shown.items())
        plot.dots(
            shown.values(),
            [level + rise * height for height in heights],
            [_CHOSEN if seat == chosen else colour for seat in shown],
            symbol=["star" if seat == chosen else "circle" for seat in shown],
            size=[18 if seat == chosen else 10 for seat in shown],
            marker={"line": {"width": 0}},
            **_hover(map(theme.plain, hints)),
        )
    if group.estimate is not None:
        plot.line([group.estimate] * 2, _HEIGHT, name=say("pooling.chart.class"), hoverinfo="skip")
    if look.theory:
        _theory_line(plot, [group.truth] * 2, _HEIGHT, say)
    return plot


def running_figure(group: Group, look: Look) -> Plot:
    """The class's figure as one result after another is added."""
    say, lesson, seats = Language(look.lang), group.lesson, group.played_seats
    last = len(seats)
    if last <= MAX_DOTS:
        sizes = [*range(1, last, 1 + last // _RUNNING_POINTS), last] if seats else []
    else:
        # Each point adds all its seats up, so a very large class gets only its halves.
        sizes = [last >> halved for halved in reversed(range(last.bit_length()))]
    estimates = [lesson.class_estimate(seats[:size]) for size in sizes]
    truths = [lesson.class_truth(seats[:size]) for size in sizes if look.theory]
    plot = Plot(look.lang, x=say("pooling.chart.pooled"), showlegend=True)
    plot.set(xaxis={"dtick": 1 if last < 8 else None, "zeroline": False})
    plot.set(yaxis=_quantity_axis(group, [*estimates, *truths]))
    hints = ("" if value is None else lesson.show(value, look.lang) for value in estimates)
    plot.line(
        sizes, estimates, name=say("pooling.chart.class"), mode="lines+markers", **_hover(hints)
    )
    if truths:
        _theory_line(plot, [0.5, *sizes, last + 0.5], [truths[0], *truths, truths[-1]], say)
    return plot


def _outcome_ticks(group: Group, look: Look) -> dict[str, Any]:
    lesson = group.lesson
    labels = lesson.captions(look.lang) if look.wide else lesson.labels(look.lang)
    many = len(labels) > _MANY_OUTCOMES
    every = 5 if many and not (look.wide or lesson.names) else 1
    texts = [
        theme.plain(f"{one[: _TICK_LETTERS - 1]}…" if many and one[_TICK_LETTERS:] else one)
        for one in labels[::every]
    ]
    ticks = {"tickvals": list(range(0, len(labels), every)), "ticktext": texts}
    if many and look.wide and max(map(len, labels)) > 3:
        return ticks | {"tickangle": -50, "title": {"text": ""}}
    return ticks


def _hover(hints: Iterable[str]) -> dict[str, Any]:
    return {"hovertext": list(hints), "hoverinfo": "text"}


def _theory_line(plot: Plot, x: list[float], y: list[float], say: Language) -> None:
    name = say("pooling.chart.theory")
    plot.line(x, y, theme.THEORY, name, line={"dash": "dash"}, hoverinfo="skip")


def _quantity_axis(group: Group, values: Iterable[float | None]) -> dict[str, Any]:
    lesson = group.lesson
    if lesson.unit != "share":
        return {"ticksuffix": f" {lesson.currency}"} if lesson.unit == "money" else {}
    # Round one value or none, plotly would run the axis past 0% and 100%.
    fixed = {"range": [-0.02, 1.02]} if len({*values} - {None}) < 2 else {}
    return {"tickformat": ".2~%"} | fixed


def _name(group: Group, seat: int, look: Look) -> str:
    if look.names:
        return group.counted[seat].nickname
    return Language(look.lang)("pooling.chart.seats")
