"""A whole chart: its traces within their axes, under a title and over a legend."""

import base64
import math
import re
import textwrap
import zlib
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import cycle, pairwise
from typing import Any

import numpy as np

from boardlab._base.errors import BadInput
from boardlab._base.text import Language, Phrase
from boardlab.plots.svg.axes import Axis
from boardlab.plots.svg.shapes import GRID, MUTED, Picture, line, shown, tag, text, text_width
from boardlab.plots.svg.traces import KINDS, Bars, Heatmap, Trace, stroke

WIDTH = 680
_HEIGHT, _EDGE, _LINE, _KEY = 360, 12, 19, 36
_SHADES_SHOWN = 60
#: How far a note's middle lies from its anchor, as a share of its size.
_ANCHORS = {"left": 0.5, "right": -0.5, "top": 0.5, "bottom": -0.5}
#: For a figure that names none.
_COLOURS = ("#1f77b4", "#ff7f0e", "#2ca02c", "#d62728", "#9467bd", "#8c564b", "#e377c2")


def chart_picture(figure: Any) -> Picture:
    """Returns the picture of a plotly figure, or of a dict of its `data` and `layout`."""
    parts = figure if isinstance(figure, dict) else figure.to_dict()
    try:
        return _Chart(_plain(parts.get("data", [])), _plain(parts.get("layout", {}))).picture()
    except BadInput:
        raise
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        # Plotly has thousands of settings, and one that is not known here must not break a cell.
        raise BadInput(Phrase("pictures.cannot_draw", feature=str(error))) from error


class _Chart:
    def __init__(self, data: Sequence[dict[str, Any]], layout: dict[str, Any]) -> None:
        self.layout = layout
        self.say = Language("hu" if layout.get("separators", ".").startswith(",") else "en")
        coloured = zip(data, cycle(layout.get("colorway") or _COLOURS))
        self.traces = [
            _trace(layout.get("coloraxis", {}) | one if "coloraxis" in one else one, colour)
            for one, colour in coloured
            if one.get("visible", True) is True
        ]
        self.axes = {
            name: Axis(
                layout.get(f"{name}axis", {}),
                (value for trace in self.traces for value in trace.values[name]),
                self.say,
            )
            for name in "xy"
        }
        Bars.arrange([one for one in self.traces if isinstance(one, Bars)], self.axes, layout)
        for name, axis in self.axes.items():
            reach = [trace.reach(name, axis) for trace in self.traces]
            marked = [
                axis.place(shape.get(f"{name}{end}"))
                for shape in layout.get("shapes", ())
                for end in "01"
                if shape.get(f"{name}ref", name) == name
            ]
            loose = [at for places, _ in reach for at in places] + marked
            axis.fit(loose, (at for _, places in reach for at in places))
        scales = (one for one in self.traces if isinstance(one, Heatmap))
        self.scale = next((one for one in scales if one.data.get("showscale", True)), None)

    def picture(self) -> Picture:
        x, y = self.axes.values()
        heading = shown(self.layout.get("title"))
        lines = [part for whole in heading.split("\n") for part in textwrap.wrap(whole, 85)]
        height = self.layout.get("height") or _HEIGHT
        y_ticks, x_ticks = y.ticks(max(3, height // 55)), x.ticks(9)
        self._place_across(y_ticks, x_ticks)
        x_ticks, turn = _spaced(x, x_ticks)
        longest = max(map(text_width, x_ticks.values()), default=0)
        if turn and x_ticks:
            first = next(iter(x_ticks.values()))
            self._place_across(y_ticks, x_ticks, overhang=0.7 * text_width(first))
        rows = max((label.count("\n") + 1 for label in x_ticks.values()), default=0)
        depth = 0.72 * longest + 16 if turn else 15 * rows + 6
        under, top = depth + _LINE * bool(x.title), _EDGE + _LINE * len(lines) + 12
        is_above = x.layout.get("side") == "top"
        y.end = top + under * is_above
        y.start = y.end + max(height - (80 if x.is_visible else 20), 70)
        bottom = y.start + under * (not is_above) + 6
        if y.layout.get("scaleanchor") == "x":
            ratio = y.layout.get("scaleratio", 1)
            unit = min(x.pixels_a_unit, y.pixels_a_unit / ratio)
            x.narrow(unit)
            y.narrow(unit * ratio)
        legend, bottom = self._legend(bottom)
        body = [
            text("\n".join(lines), _EDGE, _EDGE + _LINE * len(lines) / 2, "start", font_size=15),
            *self._y_axis(y_ticks),
            *self._x_axis(x_ticks, turn, depth),
            self._within_axes(),
            *map(self._note, self.layout.get("annotations", ())),
            *self._colour_bar(),
            *legend,
        ]
        title = heading or "; ".join(filter(None, (y.title, x.title)))
        return Picture(WIDTH, round(bottom + _EDGE / 2), title, "".join(body))

    def _place_across(
        self, y_ticks: Mapping[float, str], x_ticks: Mapping[float, str], overhang: float = 0
    ) -> None:
        x, y = self.axes.values()
        labels = min(max(map(text_width, y_ticks.values()), default=0), WIDTH / 3)
        x.start = _EDGE + max(_LINE * bool(y.title) + labels + 8, min(overhang, WIDTH / 4))
        shades = max(map(text_width, self._shade_ticks()[1].values()), default=-40) + 40
        x.end = WIDTH - _EDGE - max(min(shades, WIDTH / 3), 16 * bool(x_ticks))

    def _y_axis(self, ticks: Mapping[float, str]) -> Iterator[str]:
        x, y = self.axes.values()
        last = math.inf
        for at, label in ticks.items():
            pixel = y.pixel(at)
            if y.layout.get("showgrid", True):
                yield tag("path", d=line([(x.start, pixel), (x.end, pixel)]), stroke=GRID)
            if abs(pixel - last) >= 12:
                yield text(label, x.start - 6, last := pixel, "end")
        labels = min(max(map(text_width, ticks.values()), default=0), WIDTH / 3)
        yield text(y.title, x.start - labels - 20, (y.start + y.end) / 2, turn=-90, fill=MUTED)

    def _x_axis(self, ticks: Mapping[float, str], turn: int, depth: float) -> Iterator[str]:
        x, y = self.axes.values()
        edge, way = (y.end, -1) if x.layout.get("side") == "top" else (y.start, 1)
        anchor = "middle" if not turn else "end" if way > 0 else "start"
        for at, label in ticks.items():
            pixel = x.pixel(at)
            if x.layout.get("showgrid"):
                yield tag("path", d=line([(pixel, y.start), (pixel, y.end)]), stroke=GRID)
            yield text(label, pixel, edge + way * (8 if turn else depth / 2 + 1), anchor, turn)
        yield text(x.title, (x.start + x.end) / 2, edge + way * (depth + _LINE / 2), fill=MUTED)

    def _within_axes(self) -> str:
        x, y = self.axes.values()
        drawn = [_faded(trace, "".join(trace.drawn(self.axes))) for trace in self.traces]
        drawn += map(self._shape, self.layout.get("shapes", ()))
        # A marker on the edge stays whole.
        box = tag("rect", x=x.start - 6, y=y.end - 2, width=x.end - x.start + 12,
                  height=y.start - y.end + 6)  # fmt: skip
        # Pictures that share a page must not share a name for different boxes.
        name = f"box{zlib.crc32(box.encode())}"
        return tag("clipPath", box, id=name) + tag("g", *drawn, clip_path=f"url(#{name})")

    def _pixel(self, item: Mapping[str, Any], name: str, key: str) -> float:
        axis = self.axes[name]
        if item.get(f"{name}ref", name) != name:
            return float(axis.start + item.get(key, 0.5) * (axis.end - axis.start))
        # Plotly places a note on a log axis by its logarithm, and a shape by its value.
        return axis.pixel(item[key] if axis.is_log and key == name else axis.place(item.get(key)))

    def _shape(self, shape: Mapping[str, Any]) -> str:
        (x0, y0), (x1, y1) = ([self._pixel(shape, n, n + end) for n in "xy"] for end in "01")
        if not math.isfinite(x0 + y0 + x1 + y1):
            return ""
        if shape.get("type") == "line":
            return stroke(line([(x0, y0), (x1, y1)]), shape.get("line", {}), MUTED)
        outline = line([(x0, y0), (x1, y0), (x1, y1), (x0, y1)]) + "z"
        fill = shape.get("fillcolor", "none")
        return tag("path", d=outline, fill=fill, opacity=shape.get("opacity"))

    def _note(self, note: Mapping[str, Any]) -> str:
        words, font = shown(note), note.get("font", {})
        size = min(font.get("size", 12), 14)
        x, y = (self._pixel(note, name, name) for name in "xy")
        wide, high = text_width(words, size) + 4, 1.2 * size * (words.count("\n") + 1) + 2
        x += wide * _ANCHORS.get(note.get("xanchor", ""), 0) + note.get("xshift", 0)
        y += high * _ANCHORS.get(note.get("yanchor", ""), 0) - note.get("yshift", 0)
        if not math.isfinite(x + y):
            return ""
        box = {"x": x - wide / 2, "y": y - high / 2, "width": wide, "height": high}
        plate = tag("rect", **box, fill=note.get("bgcolor", "none"))
        return plate + text(words, x, y, font_size=size, fill=font.get("color", MUTED))

    def _legend(self, top: float) -> tuple[list[str], float]:
        """Returns its entries, in as many rows as they need, and where it ends."""
        named = [one for one in self.traces if one.data.get("name")]
        entries: list[tuple[str, Trace | Mapping[str, Any]]] = [
            *((one.data["name"], one) for one in named if one.data.get("showlegend", True)),
            *((s["name"], s) for s in self.layout.get("shapes", ()) if s.get("showlegend")),
        ]
        if not entries or not self.layout.get("showlegend", len(entries) > 1):
            return [], top
        drawn, x, y = [], float(_EDGE), top + _LINE / 2
        for name, entry in entries:
            label = shown(name).replace("\n", " ")
            if x > _EDGE and x + _KEY + text_width(label) > WIDTH:
                x, y = _EDGE, y + _LINE
            if isinstance(entry, Trace):
                drawn.append(_faded(entry, entry.key(x + 15, y)))
            else:
                drawn.append(stroke(line([(x, y), (x + 30, y)]), entry.get("line", {}), MUTED))
            drawn.append(text(label, x + _KEY, y, "start"))
            x += _KEY + text_width(label) + 10
        return drawn, y + _LINE / 2

    def _shade_ticks(self) -> tuple[Axis, dict[float, str]]:
        if not self.scale:
            return Axis({}, (), self.say), {}
        ends = {"range": (self.scale.shades.low, self.scale.shades.high)}
        axis = Axis(self.scale.data.get("colorbar", {}) | ends, (), self.say)
        axis.fit((), ())
        return axis, axis.ticks(6)

    def _colour_bar(self) -> Iterator[str]:
        if not self.scale:
            return
        (axis, ticks), (x, y) = self._shade_ticks(), self.axes.values()
        axis.start, axis.end = y.start, y.end
        steps = np.linspace(axis.low, axis.high, _SHADES_SHOWN + 1).tolist()
        colours = self.scale.shades.of([(low + high) / 2 for low, high in pairwise(steps)])
        for at, colour in zip(map(axis.pixel, steps), colours, strict=False):
            yield tag("rect", x=x.end + 16, y=y.end, width=16, height=at - y.end, fill=colour)
        for at, label in ticks.items():
            yield text(label, x.end + 37, axis.pixel(at), "start")


def _trace(data: dict[str, Any], colour: str) -> Trace:
    kind = data.get("type", "scatter")
    is_dated = any(re.match(r"\d{4}-\d\d-\d\d", str(data.get(n, ())[:1])[2:]) for n in "xy")
    beyond = {
        kind: kind not in KINDS,
        "date": is_dated,
        "xaxis2, yaxis2": data.get("xaxis", "x") + data.get("yaxis", "y") != "xy",
        "stackgroup": "stackgroup" in data,
        "base": "base" in data,
        "tonext": data.get("fill", "none") not in ("none", "toself", "tozeroy"),
    }
    for feature in filter(beyond.get, beyond):
        raise BadInput(Phrase("pictures.cannot_draw", feature=feature))
    return KINDS[kind](data, colour)


def _faded(trace: Trace, drawn: str) -> str:
    opacity = trace.data.get("opacity", 1)
    return tag("g", drawn, opacity=opacity) if opacity < 1 else drawn


def _spaced(axis: Axis, ticks: dict[float, str]) -> tuple[dict[float, str], int]:
    """Returns the labels that there is room for, and by how many degrees they must be turned."""
    placed = sorted((axis.pixel(at), text_width(label)) for at, label in ticks.items())
    if all(b - a > (one + other) / 2 + 2 for (a, one), (b, other) in pairwise(placed)):
        return ticks, 0
    widest = max(width for _, width in placed)
    turn, room = (-45, 17) if widest > 30 else (0, widest + 6)
    stride = math.ceil(room * (len(placed) - 1) / (placed[-1][0] - placed[0][0] or 1))
    return dict(list(ticks.items())[::stride]), turn


def _plain(value: Any) -> Any:
    """Returns a part of a figure as lists and dicts, with no None among a dict's values."""
    if isinstance(value, Mapping) and "bdata" in value:
        numbers = np.frombuffer(base64.b64decode(value["bdata"]), value["dtype"])
        return numbers.reshape([*map(int, str(value.get("shape", -1)).split(","))]).tolist()
    if isinstance(value, Mapping):
        return {k: _plain(one) for k, one in value.items() if one is not None and k != "template"}
    if getattr(getattr(value, "dtype", None), "kind", "") == "M":
        return list(map(str, value))
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple | range):
        return list(map(_plain, value))
    return float(value) if isinstance(value, Fraction) else value
