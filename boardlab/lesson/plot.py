"""A lesson's chart as plain data, which takes a hundredth of the time of plotly's objects."""

from collections.abc import Iterable
from typing import Any

from boardlab.plots import theme


class Plot:
    def __init__(self, lang: str, x: str, y: str, percent: bool = False, top: float = 0) -> None:
        """`top` fixes the y axis, so that it stays still under a slider."""
        self.data: list[dict[str, Any]] = []
        self.layout: dict[str, Any] = theme.base_layout(lang, "", x, y, percent) | {"shapes": []}
        if top:
            self.layout["yaxis"]["range"] = (0, top)

    def bars(self, x: Iterable[Any], y: Iterable[Any], colour: object, name: str = "") -> None:
        self._add("bar", x, y, name, marker={"color": colour})

    def line(
        self, x: Iterable[Any], y: Iterable[Any], colour: str, name: str = "", **style: object
    ) -> None:
        self._add("scatter", x, y, name, mode="lines", line={"color": colour, **style})

    def diamonds(
        self, x: Iterable[Any], y: Iterable[Any], colour: str = theme.THEORY, name: str = ""
    ) -> None:
        marker = {"color": colour, "symbol": "diamond", "size": 10}
        self._add("scatter", x, y, name, mode="markers", marker=marker)

    def across(self, axis: str, at: float, colour: str, name: str = "") -> None:
        """A dashed line over the whole chart, at this place of the axis "x" or "y"."""
        other = "y" if axis == "x" else "x"
        place = {f"{axis}0": at, f"{axis}1": at, f"{other}0": 0, f"{other}1": 1}
        look = {"line": {"color": colour, "dash": "dash", "width": 3}, f"{other}ref": "paper"}
        self.layout["shapes"].append({"type": "line", **place, **look, **self._named(name)})

    def figure(self, font_size: int | None = None) -> dict[str, Any]:
        layout = self.layout
        if font_size:
            font = {"font": {"size": font_size}}
            axes = {a: layout[a] | {"title": layout[a]["title"] | font} for a in ("xaxis", "yaxis")}
            layout = layout | font | axes | {"height": 22 * font_size}
        return {"data": self.data, "layout": layout}

    def _add(self, kind: str, x: Iterable[Any], y: Iterable[Any], name: str, **look: Any) -> None:
        points = {"x": list(x), "y": [round(float(value), 6) for value in y]}
        self.data.append({"type": kind, **points, **look, **self._named(name)})

    def _named(self, name: str) -> dict[str, Any]:
        self.layout["showlegend"] = bool(name or self.layout.get("showlegend"))
        return {"name": theme.plain(name), "showlegend": bool(name)}
