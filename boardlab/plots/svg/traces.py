"""The kinds of plotly trace that can be drawn: lines and dots, bars, and heat maps."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from boardlab.plots.svg.axes import Axis
from boardlab.plots.svg.shapes import FONT_SIZE, INK, line, shown, tag, text

Point = tuple[float, float]
Axes = Mapping[str, Axis]

_DASHES = {"dot": "3 3", "dash": "9 9", "dashdot": "9 3 3 3", "longdash": "15 15"}
#: Each is the outline of a marker 10 wide. Any other symbol is drawn as a circle.
_SYMBOLS = {
    "circle": "M5 0A5 5 0 1 1-5 0 5 5 0 1 1 5 0z",
    "square": "M5 5H-5V-5H5z",
    "diamond": "M6.5 0 0 6.5-6.5 0 0-6.5z",
    "triangle-up": "M-6 3H6L0-6z",
    "triangle-down": "M-6-3H6L0 6z",
    "star": "M0-7 1.6-2.2H6.7L2.5.8 4.1 5.7 0 2.7-4.1 5.7-2.5.8-6.7-2.2H-1.6z",
    "cross": "M6 2H2V6H-2V2H-6V-2H-2V-6H2V-2H6z",
    "x": "M0 3 3 6 6 3 3 0 6-3 3-6 0-3-3-6-6-3-3 0-6 3-3 6z",
    "pentagon": "M4.8-1.5 2.9 4H-2.9L-4.8-1.5 0-5z",
    "hourglass": "M5 5H-5L5-5H-5z",
}
_SHADES = ((0, "#e6f1f9"), (1, "#0b66b0"))


class Trace:
    """`data` is the trace in plotly's format, and `colour` the one that it has by its order."""

    def __init__(self, data: Mapping[str, Any], colour: str) -> None:
        self.data, self.marker = data, data.get("marker", {})
        own = data.get("line", {}).get("color", self.marker.get("color"))
        self.colour = own if isinstance(own, str) else colour
        count = min((len(data[axis]) for axis in "xy" if axis in data), default=0)
        self.values = {axis: list(data.get(axis, range(count)))[:count] for axis in "xy"}

    def reach(self, name: str, axis: Axis) -> tuple[list[float], list[float]]:
        """Returns the places on an axis that need a margin round them, and those that do not."""
        ends = [end for _, *both in self._errors(name) for end in both]
        return list(map(axis.place, self.values[name] + ends)), []

    def drawn(self, axes: Axes) -> Iterator[str]:
        raise NotImplementedError

    def key(self, x: float, y: float) -> str:
        """Returns its sample in the legend, centred on this point."""
        return tag("rect", x=x - 6, y=y - 6, width=12, height=12, fill=self._colours()[0])

    def _points(self, axes: Axes) -> list[Point]:
        x, y = ([axes[n].pixel(axes[n].place(value)) for value in self.values[n]] for n in "xy")
        return list(zip(x, y, strict=True))

    def _each(self, setting: Any) -> list[Any]:
        """Plotly takes one setting for all points, or a list of them."""
        listed = isinstance(setting, list)
        return [*setting, *[None] * len(self.values["x"])] if listed else [setting] * self._count

    @property
    def _count(self) -> int:
        return len(self.values["x"]) or 1

    def _colours(self) -> list[str]:
        given = self._each(self.marker.get("color"))
        if any(isinstance(one, int | float) for one in given):
            given = Shades(given, self.marker, "c").of(given)
        return [one or self.colour for one in given]

    def _errors(self, name: str) -> Iterator[tuple[int, float, float]]:
        error = self.data.get(f"error_{name}", {})
        above = error.get("array", ())
        each = zip(self.values[name], error.get("arrayminus", above), above, strict=False)
        for index, (value, down, up) in enumerate(each):
            if None not in (value, down, up):
                yield index, value - down, value + up

    def _whiskers(self, axes: Axes, points: Sequence[Point]) -> Iterator[str]:
        for name, axis in axes.items():
            colour = self.data.get(f"error_{name}", {}).get("color", INK)
            for index, *ends in self._errors(name):
                (x, y), (a, b) = points[index], (axis.pixel(axis.place(end)) for end in ends)
                upright = f"M{x - 4:.1f} {a:.1f}h8m-4 0V{b:.1f}m-4 0h8"
                lying = f"M{a:.1f} {y - 4:.1f}v8m0-4H{b:.1f}m0-4v8"
                if math.isfinite(x + y + a + b):
                    path = upright if name == "y" else lying
                    yield tag("path", d=path, fill="none", stroke=colour, stroke_width=1.5)


class Scatter(Trace):
    def reach(self, name: str, axis: Axis) -> tuple[list[float], list[float]]:
        places, _ = super().reach(name, axis)
        if name == "x" and self._mode in ("lines", "none"):
            return [], places
        return places, [0] * (self.data.get("fill") == f"tozero{name}")

    def drawn(self, axes: Axes) -> Iterator[str]:
        points = self._points(axes)
        runs = [self._stepped(list(run)) for ok, run in groupby(points, _is_finite) if ok]
        if (fill := self.data.get("fill", "none")) != "none":
            zero = axes["y"].pixel(0)
            closed = (
                run if fill == "toself" else [(run[0][0], zero), *run, (run[-1][0], zero)]
                for run in runs
            )
            yield tag("path", d="".join(line(run) + "z" for run in closed), **self._fill)
        if "lines" in self._mode:
            yield stroke("".join(map(line, runs)), self.data.get("line", {}), self.colour)
        yield from self._whiskers(axes, points)
        if "markers" in self._mode:
            stride = math.ceil(self._count / (self.marker.get("maxdisplayed") or self._count))
            yield from list(self._markers(points))[::stride]
        if "text" in self._mode:
            size = self.data.get("textfont", {}).get("size", FONT_SIZE)
            shift = {"top": -size, "bot": size}.get(str(self.data.get("textposition"))[:3], 0)
            for (x, y), words in zip(points, self._each(self.data.get("text")), strict=False):
                if _is_finite((x, y)):
                    yield text(shown(words), x, y + shift, font_size=size)

    def key(self, x: float, y: float) -> str:
        look, ends = self.data.get("line", {}), [(x - 14, y), (x + 14, y)]
        if self._mode == "none":
            return tag("rect", x=x - 14, y=y - 5, width=28, height=10, **self._fill)
        drawn = stroke(line(ends), look, self.colour) * ("lines" in self._mode)
        return drawn + "".join(self._markers([(x, y)] * ("markers" in self._mode)))

    @property
    def _mode(self) -> str:
        return str(self.data.get("mode", "lines+markers" if self._count < 20 else "lines"))

    @property
    def _fill(self) -> dict[str, object]:
        given = self.data.get("fillcolor")
        return {"fill": given or self.colour, "fill_opacity": None if given else 0.5}

    def _stepped(self, run: list[Point]) -> list[Point]:
        shape, stepped = self.data.get("line", {}).get("shape"), run[:1]
        for (x, y), (to_x, to_y) in pairwise(run):
            middle = (x + to_x) / 2
            corners = {"hv": [(to_x, y)], "vh": [(x, to_y)], "hvh": [(middle, y), (middle, to_y)]}
            stepped += [*corners.get(shape, ()), (to_x, to_y)]
        return stepped

    def _markers(self, points: Sequence[Point]) -> Iterator[str]:
        symbols, sizes = (self._each(self.marker.get(name)) for name in ("symbol", "size"))
        for (x, y), symbol, size, colour in zip(
            points, symbols, sizes, self._colours(), strict=False
        ):
            if _is_finite((x, y)):
                kind, is_open, _ = str(symbol).partition("-open")
                yield tag(
                    "path",
                    d=_SYMBOLS.get(kind, _SYMBOLS["circle"]),
                    transform=f"translate({x:.1f} {y:.1f}) scale({(size or 6) / 10:g})",
                    fill="none" if is_open else colour,
                    stroke=colour if is_open else None,
                    opacity=self.marker.get("opacity"),
                )


class Bars(Trace):
    def __init__(self, data: Mapping[str, Any], colour: str) -> None:
        super().__init__(data, colour)
        is_lying = data.get("orientation", "v" if "y" in data else "h") == "h"
        #: The axis that the bars stand on, and the one that measures them.
        self.base, self.along = "yx" if is_lying else "xy"
        #: For each bar: its two sides as places on the first, and its two ends as values.
        self._boxes: list[tuple[float, float, float, float]] = []

    @staticmethod
    def arrange(traces: Sequence["Bars"], axes: Axes, layout: Mapping[str, Any]) -> None:
        """Put the bars of all traces beside, over or on top of each other."""
        places = [list(map(axes[one.base].place, one.values[one.base])) for one in traces]
        distinct = sorted({at for each in places for at in each if math.isfinite(at)})
        room = min((b - a for a, b in pairwise(distinct)), default=1)
        mode, tops = layout.get("barmode", "group"), dict[tuple[float, bool], float]()
        beside = len(traces) if mode == "group" and len(distinct) < sum(map(len, places)) else 1
        for order, (trace, own) in enumerate(zip(traces, places, strict=True)):
            wide = room * (1 - layout.get("bargap", 0.2)) / max(beside, 1)
            shift = wide * (order % beside - (beside - 1) / 2)
            widths = trace._each(trace.data.get("width"))
            for at, value, width in zip(own, trace.values[trace.along], widths, strict=False):
                value, half = math.nan if value is None else value, (width or wide) / 2
                pile = at, mode == "relative" and value < 0
                foot = tops.get(pile, 0) if mode in ("stack", "relative") else 0
                tops[pile] = foot + value if math.isfinite(value) else foot
                trace._boxes.append((at + shift - half, at + shift + half, foot, foot + value))

    def reach(self, name: str, axis: Axis) -> tuple[list[float], list[float]]:
        if name == self.base:
            return [], [side + way * (b - a) / 8 for a, b, *_ in self._boxes
                        for side, way in ((a, -1), (b, 1))]  # fmt: skip
        tops = [axis.place(box[3]) for box in self._boxes]
        return tops + super().reach(name, axis)[0], [axis.place(0)]

    def drawn(self, axes: Axes) -> Iterator[str]:
        base, along, tips = axes[self.base], axes[self.along], []
        labels = self._each(self.data.get("text"))
        for (a, b, foot, top), colour, label in zip(
            self._boxes, self._colours(), labels, strict=False
        ):
            start = along.start if along.is_log and not foot else along.pixel(along.place(foot))
            a, b, end = base.pixel(a), base.pixel(b), along.pixel(along.place(top))
            corners = [(a, start), (b, start), (b, end), (a, end), ((a + b) / 2, end)]
            *outline, (x, y) = corners if self.base == "x" else [(y, x) for x, y in corners]
            tips.append((x, y))
            if _is_finite((x, y)):
                yield tag("path", d=line(outline) + "z", fill=colour)
                beyond = (x, y - 9, "middle") if self.base == "x" else (x + 4, y, "start")
                yield text(shown(label), *beyond) * (self.data.get("textposition") != "none")
        yield from self._whiskers(axes, tips)


class Heatmap(Trace):
    def __init__(self, data: Mapping[str, Any], colour: str) -> None:
        super().__init__(data, colour)
        self._rows = data.get("z", [])
        counts = {"x": max(map(len, self._rows), default=0), "y": len(self._rows)}
        self.values = {axis: list(data.get(axis, range(counts[axis]))) for axis in "xy"}
        self.shades = Shades([cell for row in self._rows for cell in row], data, "z")

    def reach(self, name: str, axis: Axis) -> tuple[list[float], list[float]]:
        return [], self._edges(name, axis)

    def drawn(self, axes: Axes) -> Iterator[str]:
        across, down = (list(map(axes[n].pixel, self._edges(n, axes[n]))) for n in "xy")
        gap = self.data.get("xgap", 0) / 2
        for row, (bottom, top) in zip(self._rows, map(sorted, pairwise(down)), strict=False):
            cells = zip(self.shades.of(row), map(sorted, pairwise(across)), strict=False)
            for colour, (left, right) in cells:
                if colour:
                    box = f"M{left + gap:.1f} {bottom + gap:.1f}H{right - gap:.1f}V{top - gap:.1f}"
                    path = f"{box}H{left + gap:.1f}z"
                    yield tag("path", d=path, fill=colour, shape_rendering="crispEdges")

    def _edges(self, name: str, axis: Axis) -> list[float]:
        places = list(map(axis.place, self.values[name])) or [0]
        inner = [(a + b) / 2 for a, b in pairwise(places)] or [places[0] + 0.5]
        first, last = 2 * places[0] - inner[0], 2 * places[-1] - inner[-1]
        return [first, *inner, last][: len(places) + 1]


class Shades:
    """A colour scale. `letter` is "z" for a heat map's settings and "c" for a marker's."""

    def __init__(self, values: Sequence[Any], settings: Mapping[str, Any], letter: str) -> None:
        known = [value for value in values if value is not None and math.isfinite(value)]
        self.low = settings.get(f"{letter}min", min(known, default=0))
        self.high = settings.get(f"{letter}max", max(known, default=1))
        scale = settings.get("colorscale")
        stops, colours = zip(*(scale if isinstance(scale, list) else _SHADES), strict=True)
        self._stops, self._channels = stops, list(zip(*map(_on_white, colours), strict=True))

    def of(self, values: Sequence[Any]) -> list[str]:
        """Returns "" for a value that is missing."""
        shares = (np.array(values, float) - self.low) / (self.high - self.low or 1)
        mixed = np.array([np.interp(shares, self._stops, one) for one in self._channels]).T
        return ["" if math.isnan(rgb[0]) else f"#{bytes(map(round, rgb)).hex()}" for rgb in mixed]


def stroke(path: str, look: Mapping[str, Any], colour: str) -> str:
    return tag(
        "path",
        d=path,
        fill="none",
        stroke=look.get("color", colour),
        stroke_width=look.get("width", 2),
        stroke_dasharray=_DASHES.get(look.get("dash", "")),
        stroke_linejoin="round",
    )


def _is_finite(point: Point) -> bool:
    return math.isfinite(sum(point))


def _on_white(colour: str) -> list[float]:
    if re.fullmatch("#[0-9a-fA-F]{6}", colour):
        return list(bytes.fromhex(colour[1:]))
    red, green, blue, alpha = [*map(float, re.findall(r"[\d.]+", colour)), 1][:4]
    return [255 + alpha * (channel - 255) for channel in (red, green, blue)]


KINDS: dict[str, type[Trace]] = {
    "scatter": Scatter,
    "scattergl": Scatter,
    "bar": Bars,
    "heatmap": Heatmap,
}
