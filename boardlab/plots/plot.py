"""The one way to build a chart: plotly's own format, as plain dicts and lists.

A chart beside a board is made anew on every click, and plotly's checked objects would take longer
than the rest of that click. So plotly is imported only by `Plot.figure`, for public functions.
"""

from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, Self

from boardlab.plots import theme

if TYPE_CHECKING:
    import plotly.graph_objects as go

_USUAL_FONT_SIZE = 14


class Plot(dict[str, Any]):
    """A chart in our look: a dict of `data` and `layout`, which a screen shows as it is.

    The title, the axes' titles and the names of traces are shown as text. Any other keyword is
    plotly's own, as nested dicts; a user's text in one of those must go through `theme.plain`.
    Each method that adds or sets something returns the plot itself.
    """

    def __init__(
        self,
        lang: str = "en",
        title: str = "",
        x: str = "",
        y: str = "",
        *,
        percent: bool = False,
        **layout: Any,
    ) -> None:
        """`percent` shows the shares on the y axis as percentages."""
        base = theme.base_layout(lang, theme.plain(title), theme.plain(x), theme.plain(y), percent)
        super().__init__(data=[], layout=_merged(base | {"showlegend": False}, layout))

    def set(self, **layout: Any) -> Self:
        """Merge these into the layout, at any depth."""
        self["layout"] = _merged(self["layout"], layout)
        return self

    def add(
        self,
        kind: str,
        x: Iterable[Any] | None = None,
        y: Iterable[Any] | None = None,
        name: str = "",
        **trace: Any,
    ) -> Self:
        """Add a trace of any kind. One with a name is listed in the legend."""
        axes = ("x", x), ("y", y)
        points = {axis: list(map(_number, values)) for axis, values in axes if values is not None}
        self["data"].append({"type": kind, **points, **self._legend_entry(name), **trace})
        return self

    def bars(
        self,
        x: Iterable[Any] | None,
        y: Iterable[Any] | None,
        colour: object = theme.OBSERVED,
        name: str = "",
        **trace: Any,
    ) -> Self:
        """`colour` is one colour, or a list with one for each bar."""
        return self.add("bar", x, y, name, **_merged({"marker": {"color": colour}}, trace))

    def line(
        self,
        x: Iterable[Any],
        y: Iterable[Any],
        colour: str = theme.OBSERVED,
        name: str = "",
        **trace: Any,
    ) -> Self:
        """Style it as in plotly: `line={"dash": "dot"}`, `mode="lines+markers"`."""
        look = {"mode": "lines", "line": {"color": colour}}
        return self.add("scatter", x, y, name, **_merged(look, trace))

    def dots(
        self,
        x: Iterable[Any] | None,
        y: Iterable[Any],
        colour: object = theme.OBSERVED,
        name: str = "",
        *,
        symbol: object = "circle",
        size: object = 10,
        **trace: Any,
    ) -> Self:
        """Exact values are drawn with `theme.THEORY` and `symbol="diamond"` throughout."""
        look = {"mode": "markers", "marker": {"color": colour, "symbol": symbol, "size": size}}
        return self.add("scatter", x, y, name, **_merged(look, trace))

    def band(
        self,
        x: Iterable[Any],
        low: Iterable[Any],
        high: Iterable[Any],
        colour: str = theme.BAND,
        name: str = "",
        **trace: Any,
    ) -> Self:
        """Shade the area between two curves."""
        places, outline = list(x), [*high, *reversed(list(low))]
        look = {"mode": "none", "fill": "toself", "fillcolor": colour, "hoverinfo": "skip"}
        return self.add("scatter", places + places[::-1], outline, name, **look | trace)

    def across(
        self, axis: str, at: float, colour: str = theme.THEORY, name: str = "", **line: Any
    ) -> Self:
        """Draw a dashed line over the whole chart, at this place of the axis "x" or "y"."""
        other, at = "y" if axis == "x" else "x", _number(at)
        ends = {f"{axis}0": at, f"{axis}1": at, f"{other}0": 0, f"{other}1": 1}
        look = {"line": {"color": colour, "dash": "dash", **line}, f"{other}ref": "paper"}
        shape = {"type": "line", **ends, **look, **self._legend_entry(name)}
        return self.set(shapes=[*self["layout"].get("shapes", ()), shape])

    def enlarged(self, font_size: int = 20) -> "Plot":
        """Return a copy for the projector, with all its text at this size and larger markers."""
        font, scale = {"font": {"size": font_size}}, font_size / _USUAL_FONT_SIZE
        axis = {"title": font, "tickfont": font["font"]}
        large = Plot()
        margin = {side: round(scale * width) for side, width in self["layout"]["margin"].items()}
        large["layout"] = self["layout"] | {"margin": margin}
        large.set(**font, title=font, legend=font, hoverlabel=font, xaxis=axis, yaxis=axis)
        if notes := self["layout"].get("annotations"):
            large.set(annotations=[_merged(note, font) for note in notes])
        large["data"] = [_with_larger_markers(trace, scale) for trace in self["data"]]
        return large

    def figure(self) -> "go.Figure":
        """Return the chart as plotly's own object, which is what public functions give."""
        return theme.plotly_figure(self["data"], self["layout"])

    def _legend_entry(self, name: str) -> dict[str, Any]:
        if name:
            self["layout"]["showlegend"] = True
        return {"name": theme.plain(name), "showlegend": bool(name)}


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        both_are_dicts = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_are_dicts else value
    return merged


def _number(value: Any) -> Any:
    """Return a fraction or one of numpy's numbers as a plain one, and anything else as it is."""
    if type(value) in (int, float, str) or not isinstance(value, Real):
        return value
    return int(value) if isinstance(value, Integral) else float(value)


def _with_larger_markers(trace: dict[str, Any], scale: float) -> dict[str, Any]:
    size = trace.get("marker", {}).get("size")
    if not size:
        return trace
    larger = [scale * one for one in size] if isinstance(size, list) else scale * size
    return _merged(trace, {"marker": {"size": larger}})
