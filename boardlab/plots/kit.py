"""The best policy of a user's game, as a map."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from boardlab._base.text import Language
from boardlab.plots import theme
from boardlab.plots.plot import Plot

if TYPE_CHECKING:
    import plotly.graph_objects as go

    from boardlab.markov.decisions import Decision, Solution

__all__ = ["policy_map"]


def policy_map(
    best: "Solution",
    x: Callable[[Any], Any] | str | int,
    y: Callable[[Any], Any] | str | int,
    where: "Callable[[Decision], bool] | None" = None,
    lang: str = "en",
) -> "go.Figure":
    """`best.map(x, y, where)` in colours: one for each option, or a scale if they are numbers."""
    frame = best.map(x, y, where)
    cells = frame.to_numpy().tolist()
    options = {str(cell): cell for row in cells for cell in row if cell is not None}
    names = [[None if cell is None else theme.plain(cell) for cell in row] for row in cells]
    if len(options) > 4 and all(type(option) in (int, float) for option in options.values()):
        colours: dict[str, Any] = {"z": cells, "colorscale": "Viridis"}
    else:
        codes = {name: code for code, name in enumerate(sorted(options))}
        colours = {
            "z": [[None if cell is None else codes[str(cell)] for cell in row] for row in cells],
            "zmin": -0.5,
            "zmax": len(codes) - 0.5,
            "colorscale": [
                ((code + edge) / len(codes), theme.PLAYERS[code % len(theme.PLAYERS)])
                for code in codes.values()
                for edge in (0, 1)
            ],
            "colorbar": {"tickvals": [*codes.values()], "ticktext": [*map(theme.plain, codes)]},
        }
    across, down = (str(axis.name or "") for axis in (frame.columns, frame.index))
    plot = Plot(lang, Language(lang)("kit.chart.policy"), across, down)
    hover = {"text": names, "hovertemplate": "%{x}, %{y}: %{text}<extra></extra>"}
    colours["hoverongaps"] = False
    plot.add("heatmap", _ticks(frame.columns), _ticks(frame.index), "", **hover, **colours)
    return plot.figure()


def _ticks(values: Any) -> list[Any]:
    return [value if type(value) in (int, float) else theme.plain(value) for value in values]
