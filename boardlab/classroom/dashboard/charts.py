"""A class against the theory, as plotly figures."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from boardlab._base.text import Language
from boardlab.classroom.results.pooling import Group
from boardlab.plots import theme

#: More seats than this would be a smear of dots.
MAX_DOTS = 120
_RUNNING_POINTS = 60


def usual_shares(chance: float, tries: int) -> tuple[float, float]:
    """Where at least nine classes in ten find an outcome's share."""
    # Unlike the lessons' own sums, this takes any number of tries.
    from scipy.stats import binom

    low, high = binom.interval(0.9, tries, min(chance, 1))
    return float(low) / tries, float(high) / tries


def outcomes_figure(
    group: Group, lang: str, *, theory: bool = True, chosen: int | None = None
) -> go.Figure:
    """Each outcome's share at each seat, in the pooled class and in theory."""
    say, lesson = Language(lang), group.lesson
    labels = [theme.plain(label) for label in lesson.labels(lang)]
    places, total = range(len(labels)), sum(group.counts)
    ticks = {"tickvals": list(places), "ticktext": labels, "range": [-0.6, len(labels) - 0.4]}
    figure = theme.figure(lang, x=lesson.axis(lang), y=say("pooling.chart.share"), percent=True)
    figure.update_layout(xaxis=ticks | {"zeroline": False}, yaxis_rangemode="tozero", bargap=0.2)
    figure.add_bar(
        x=list(places),
        y=[count / total for count in group.counts],
        name=say("pooling.chart.class"),
        marker={"color": theme.OBSERVED, "opacity": 0.75},
        **_hover(
            f"{label}: {say.number(count)} / {say.number(total)} = {say.percent(count / total)}"
            for label, count in zip(labels, group.counts, strict=True)
        ),
    )

    def seat_dots(seats: Sequence[int], spread: float, **look: Any) -> None:
        dots = [
            (
                place + spread * ((order + 0.5) / len(seats) - 0.5),
                count / group.counted[seat].total,
                f"{_name(group, seat)}<br>{labels[place]}: {count} / {group.counted[seat].total}",
            )
            for order, seat in enumerate(seats)
            for place, count in enumerate(group.seats[seat])
        ]
        x, y, texts = zip(*dots, strict=True)
        figure.add_scatter(x=x, y=y, mode="markers", **_hover(texts), **look)

    seat_dots(
        range(min(len(group.seats), MAX_DOTS)),
        0.7,
        name=say("pooling.chart.seats"),
        # Over a whole board the dots would bury the bars; a click on the legend shows them.
        visible=len(labels) <= 20 or "legendonly",
        marker={"color": theme.MUTED, "size": 7 if len(labels) <= 6 else 4, "opacity": 0.7},
    )
    if theory:
        shares = [float(share) for share in lesson.theory()]
        bounds = [usual_shares(share, total) for share in shares]
        whiskers = {
            "array": [max(high - p, 0) for p, (_, high) in zip(shares, bounds, strict=True)],
            "arrayminus": [max(p - low, 0) for p, (low, _) in zip(shares, bounds, strict=True)],
            "color": theme.THEORY,
        }
        figure.add_scatter(
            x=list(places),
            y=shares,
            mode="markers",
            name=say("pooling.chart.theory"),
            marker={"color": theme.THEORY, "symbol": "diamond", "size": 11},
            error_y=whiskers,
            **_hover(f"{at}: {say.percent(p, 2)}" for at, p in zip(labels, shares, strict=True)),
        )
    if chosen is not None:
        marker = {"color": theme.PLAYERS[2], "symbol": "star", "size": 14}
        seat_dots([chosen], 0, name=_name(group, chosen), marker=marker)
    return figure


def predictions_figure(
    group: Group, lang: str, *, theory: bool = True, chosen: int | None = None
) -> go.Figure:
    """A dot plot of the predictions above a dot plot of the results, on one scale."""
    say, lesson = Language(lang), group.lesson
    rows = [
        ("results", group.estimates, theme.OBSERVED),
        ("predictions", [result.prediction for result in group.counted], theme.GUESS),
    ]
    values = [value for _, row, _ in rows for value in row if value is not None]
    step = (max(values, default=0) - min(values, default=0)) / 40 or 1
    names = [say(f"pooling.chart.{name}") for name, _, _ in rows]
    figure = theme.figure(lang, x=lesson.quantity_name(lang), xaxis_showgrid=True)
    figure.update_layout(
        xaxis=_quantity_axis(group),
        yaxis={"tickvals": [0, 1], "ticktext": names, "range": [-0.15, 2], "zeroline": False},
    )
    for level, (_, row, colour) in enumerate(rows):
        shown = {
            seat: value
            for seat, value in enumerate(row)
            if value is not None and (seat < MAX_DOTS or seat == chosen)
        }
        piles: Counter[int] = Counter()
        heights = []
        for value in shown.values():
            heights.append(piles[round(value / step)])
            piles[round(value / step)] += 1
        rise = min(0.1, 0.8 / max(piles.values(), default=1))
        figure.add_scatter(
            x=list(shown.values()),
            y=[level + rise * height for height in heights],
            mode="markers",
            name=names[level],
            showlegend=False,
            marker={
                "color": [theme.PLAYERS[2] if seat == chosen else colour for seat in shown],
                "symbol": ["star" if seat == chosen else "circle" for seat in shown],
                "size": [18 if seat == chosen else 10 for seat in shown],
                "line": {"width": 0},
            },
            **_hover(f"{_name(group, s)}: {lesson.show(v, lang)}" for s, v in shown.items()),
        )
    if group.estimate is not None:
        _line(figure, [group.estimate] * 2, [-0.15, 2], say("pooling.chart.class"), False)
    if theory:
        _line(figure, [group.truth] * 2, [-0.15, 2], say("pooling.chart.theory"), True)
    return figure


def running_figure(group: Group, lang: str, *, theory: bool = True) -> go.Figure:
    """The class's figure as one seat after another is added."""
    say, lesson, last = Language(lang), group.lesson, len(group.seats)
    sizes = [*range(1, last, 1 + last // _RUNNING_POINTS), last]
    estimates = [lesson.class_estimate(group.seats[:size]) for size in sizes]
    figure = theme.figure(lang, x=say("pooling.chart.pooled"))
    figure.update_layout(
        yaxis=_quantity_axis(group), xaxis={"dtick": 1 if last < 8 else None, "zeroline": False}
    )
    figure.add_scatter(
        x=sizes,
        y=estimates,
        mode="lines+markers",
        name=say("pooling.chart.class"),
        line={"color": theme.OBSERVED},
        **_hover("" if value is None else lesson.show(value, lang) for value in estimates),
    )
    if theory:
        truths = [lesson.class_truth(group.seats[:size]) for size in sizes]
        x, y = [0.5, *sizes, last + 0.5], [truths[0], *truths, truths[-1]]
        _line(figure, x, y, say("pooling.chart.theory"), True)
    return figure


def enlarged(figure: go.Figure) -> go.Figure:
    """For the back row of a classroom."""
    axis = {"title": {"font": {"size": 20}}}
    figure.update_layout(font_size=20, xaxis=axis, yaxis=axis, hoverlabel_font_size=20)
    for trace in figure.data:
        if trace.type == "scatter" and (size := trace.marker.size):
            trace.marker.size = [1.4 * s for s in size] if isinstance(size, tuple) else 1.4 * size
    return figure


def _line(figure: go.Figure, x: list[float], y: list[float], name: str, theory: bool) -> None:
    look = {"color": theme.THEORY, "dash": "dash"} if theory else {"color": theme.OBSERVED}
    figure.add_scatter(x=x, y=y, mode="lines", name=name, line=look, hoverinfo="skip")
    figure.update_layout(showlegend=True)


def _quantity_axis(group: Group) -> dict[str, str]:
    lesson = group.lesson
    units = {"share": {"tickformat": ".2~%"}, "money": {"ticksuffix": f" {lesson.currency}"}}
    return units.get(lesson.unit, {})


def _name(group: Group, seat: int) -> str:
    return theme.plain(group.counted[seat].nickname)


def _hover(texts: Any) -> dict[str, Any]:
    return {"hovertext": list(texts), "hoverinfo": "text"}
