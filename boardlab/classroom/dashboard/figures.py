"""A class against the theory, as plotly's plain dicts: a live class is drawn again and again."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from boardlab._base.text import Language
from boardlab.lesson.results.pooling import Group
from boardlab.plots import theme

Figure = dict[str, Any]

#: More seats than this would be a smear of dots.
MAX_DOTS = 120
_RUNNING_POINTS = 60
_CHOSEN = theme.PLAYERS[2]


class Look(NamedTuple):
    lang: str
    theory: bool = True
    names: bool = True
    #: The place of a seat to mark.
    chosen: int | None = None


def usual_shares(chances: Sequence[float], tries: int) -> list[tuple[float, float]]:
    """Where at least nine classes in ten find each outcome's share."""
    # Unlike the lessons' own sums, this takes any number of tries.
    from scipy.special import bdtr

    def share(chance: float, below: float) -> float:
        return bisect_left(range(tries), below, key=lambda k: bdtr(k, tries, chance)) / tries

    return [(share(min(chance, 1), 0.05), share(min(chance, 1), 0.95)) for chance in chances]


def outcomes_figure(group: Group, look: Look) -> Figure:
    """Each outcome's share at each seat, in the pooled class and in theory."""
    say, lesson = Language(look.lang), group.lesson
    labels = [theme.plain(label) for label in lesson.labels(look.lang)]
    places, total = list(range(len(labels))), sum(group.counts)
    layout = theme.base_layout(
        look.lang, "", lesson.axis(look.lang), say("pooling.chart.share"), True
    )
    layout["xaxis"] |= {"range": [-0.6, len(labels) - 0.4], "zeroline": False}
    layout["xaxis"] |= {"tickvals": places, "ticktext": labels}
    layout["yaxis"]["rangemode"] = "tozero"
    shares = [count / (total or 1) for count in group.counts]
    hints = (f"{label}: {n} / {total}" for label, n in zip(labels, group.counts, strict=True))
    bars = _dots(
        places, shares, hints, say("pooling.chart.class"), color=theme.OBSERVED, opacity=0.75
    )
    data = [bars | {"type": "bar", "mode": None}]

    def seat_dots(seats: Sequence[int], spread: float, name: str, **marker: object) -> Figure:
        x, y, hints = [], [], []
        for order, seat in enumerate(seats):
            counts, who = group.seats[seat], _name(group, seat, look)
            if tries := sum(counts):
                x += [
                    round(place + spread * ((order + 0.5) / len(seats) - 0.5), 3)
                    for place in places
                ]
                y += [count / tries for count in counts]
                hints += [
                    f"{who}<br>{at}: {n} / {tries}" for at, n in zip(labels, counts, strict=True)
                ]
        return _dots(x, y, hints, name, **marker)

    seats, size = range(min(len(group.seats), MAX_DOTS)), 7 if len(labels) <= 6 else 4
    dots = seat_dots(
        seats, 0.7, say("pooling.chart.seats"), color=theme.MUTED, size=size, opacity=0.7
    )
    # Over a whole board the dots would bury the bars; a click on the legend shows them.
    data.append(dots | {"visible": len(labels) <= 20 or "legendonly"})
    if look.theory:
        chances = [float(share) for share in lesson.theory()]
        bounds = usual_shares(chances, total) if total else [(p, p) for p in chances]
        whiskers = {
            "array": [max(high - p, 0) for p, (_, high) in zip(chances, bounds, strict=True)],
            "arrayminus": [max(p - low, 0) for p, (low, _) in zip(chances, bounds, strict=True)],
            "color": theme.THEORY,
        }
        hints = (f"{at}: {say.percent(p, 2)}" for at, p in zip(labels, chances, strict=True))
        name = say("pooling.chart.theory")
        dots = _dots(places, chances, hints, name, color=theme.THEORY, symbol="diamond", size=11)
        data.append(dots | {"error_y": whiskers})
    if look.chosen is not None:
        name = _name(group, look.chosen, look)
        data.append(seat_dots([look.chosen], 0, name, color=_CHOSEN, symbol="star", size=14))
    return {"data": data, "layout": layout | {"bargap": 0.2, "showlegend": True}}


def predictions_figure(group: Group, look: Look) -> Figure:
    """A dot plot of the predictions above a dot plot of the results, on one scale."""
    say, lesson, chosen = Language(look.lang), group.lesson, look.chosen
    rows = [
        (say("pooling.chart.results"), group.estimates, theme.OBSERVED),
        (say("pooling.chart.predictions"), [one.prediction for one in group.counted], theme.GUESS),
    ]
    values = [value for _, row, _ in rows for value in row if value is not None]
    step = (max(values, default=0) - min(values, default=0)) / 40 or 1
    layout = theme.base_layout(look.lang, "", lesson.quantity_name(look.lang), "", False)
    layout["xaxis"] |= _quantity_axis(group) | {"showgrid": True}
    layout["yaxis"] |= {"tickvals": [0, 1], "ticktext": [name for name, _, _ in rows]}
    layout["yaxis"] |= {"range": [-0.15, 2], "zeroline": False}
    data = []
    for level, (name, row, colour) in enumerate(rows):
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
        dots = _dots(
            list(shown.values()),
            [level + rise * height for height in heights],
            (f"{_name(group, s, look)}: {lesson.show(v, look.lang)}" for s, v in shown.items()),
            name,
            color=[_CHOSEN if seat == chosen else colour for seat in shown],
            symbol=["star" if seat == chosen else "circle" for seat in shown],
            size=[18 if seat == chosen else 10 for seat in shown],
            line={"width": 0},
        )
        data.append(dots | {"showlegend": False})
    if group.estimate is not None:
        data.append(_line([group.estimate] * 2, [-0.15, 2], say, "class"))
    if look.theory:
        data.append(_line([group.truth] * 2, [-0.15, 2], say, "theory"))
    return {"data": data, "layout": layout | {"showlegend": True}}


def running_figure(group: Group, look: Look) -> Figure:
    """The class's figure as one seat after another is added."""
    say, lesson, last = Language(look.lang), group.lesson, len(group.seats)
    sizes = [*range(1, last, 1 + last // _RUNNING_POINTS), last]
    estimates = [lesson.class_estimate(group.seats[:size]) for size in sizes]
    layout = theme.base_layout(look.lang, "", say("pooling.chart.pooled"), "", False)
    layout["xaxis"] |= {"dtick": 1 if last < 8 else None, "zeroline": False}
    layout["yaxis"] |= _quantity_axis(group)
    hints = ("" if value is None else lesson.show(value, look.lang) for value in estimates)
    dots = _dots(sizes, estimates, hints, say("pooling.chart.class"), color=theme.OBSERVED)
    data = [dots | {"mode": "lines+markers"}]
    if look.theory:
        truths = [lesson.class_truth(group.seats[:size]) for size in sizes]
        data.append(
            _line([0.5, *sizes, last + 0.5], [truths[0], *truths, truths[-1]], say, "theory")
        )
    return {"data": data, "layout": layout | {"showlegend": True}}


def enlarged(figure: Figure) -> Figure:
    """For the back row of a classroom."""
    layout, large = figure["layout"], {"font": {"size": 20}}
    layout |= large | {"hoverlabel": large}
    for axis in ("xaxis", "yaxis"):
        layout[axis]["title"] |= large
    for trace in figure["data"]:
        if size := trace.get("marker", {}).get("size"):
            trace["marker"]["size"] = (
                [1.4 * s for s in size] if isinstance(size, list) else 1.4 * size
            )
    return figure


def _dots(x: object, y: object, hints: Iterable[str], name: str, **marker: object) -> Figure:
    hover = {"hovertext": list(hints), "hoverinfo": "text"}
    return {"x": x, "y": y, "mode": "markers", "name": name, "marker": marker} | hover


def _line(x: list[float], y: list[float], say: Language, of: str) -> Figure:
    line = {"color": theme.THEORY, "dash": "dash"} if of == "theory" else {"color": theme.OBSERVED}
    name = say(f"pooling.chart.{of}")
    return {"x": x, "y": y, "mode": "lines", "name": name, "line": line, "hoverinfo": "skip"}


def _quantity_axis(group: Group) -> dict[str, Any]:
    lesson = group.lesson
    units = {"share": {"tickformat": ".2~%"}, "money": {"ticksuffix": f" {lesson.currency}"}}
    return units.get(lesson.unit, {})


def _name(group: Group, seat: int, look: Look) -> str:
    if look.names:
        return theme.plain(group.counted[seat].nickname)
    return Language(look.lang)("pooling.chart.seats")
