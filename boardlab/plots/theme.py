"""The look that every chart shares, and a way to keep users' text as text."""

from typing import TYPE_CHECKING, Any

from boardlab._base.errors import language

if TYPE_CHECKING:
    import plotly.graph_objects as go

# After Okabe and Ito's colours for colour-blind readers; each reads on white and on near-black.
THEORY = "#d55e00"
OBSERVED = "#2b8cce"
BAND = "rgba(213, 94, 0, 0.2)"
GUESS = "#b05fa8"
MUTED = "#8a8f98"

#: By seat. No ten colours are distinct to every eye, so pair them with `DASHES` or `SYMBOLS`.
PLAYERS = (
    *("#d55e00", "#2b8cce", "#009e73", "#e69f00", "#cc79a7"),
    *("#7b68ee", "#56b4e9", "#999933", "#b03a5b", "#8a8f98"),
)
DASHES = ("solid", "dash", "dot", "dashdot", "longdash") * 2
SYMBOLS = (
    *("circle", "square", "diamond", "triangle-up", "star"),
    *("cross", "x", "triangle-down", "pentagon", "hourglass"),
)

_SEPARATORS = {"en": ".,", "hu": ",\u00a0"}
_CLEAR = "rgba(0,0,0,0)"
_GRID = "rgba(128,128,128,0.25)"
_AXIS = {"automargin": True, "gridcolor": _GRID, "zerolinecolor": _GRID}

# For a figure shown by itself. In a widget, plot.js puts the page's own colours in its place.
_TEMPLATE = {
    "layout": {
        "paper_bgcolor": _CLEAR,
        "plot_bgcolor": _CLEAR,
        "font": {"color": "#777"},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    }
}

# Plotly reads tags, entities, $maths$ and %{fields} in any text.
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "$": "&#36;", "{": "&#123;"})


def figure(
    lang: str = "en",
    title: str = "",
    x: str = "",
    y: str = "",
    *,
    percent: bool = False,
    **layout: Any,
) -> "go.Figure":
    """Return an empty plotly figure in our look, for a notebook to draw on.

    `x` and `y` name the axes, `percent` shows shares on the y axis as percentages, and any other
    keyword is plotly's own layout (`height=240`, `barmode="overlay"`, `xaxis_dtick=1`).
    """
    return plotly_figure([], base_layout(lang, title, x, y, percent)).update_layout(layout)


def plotly_figure(data: list[dict[str, Any]], layout: dict[str, Any]) -> "go.Figure":
    # The import is late because screens do without plotly, which is slow to load.
    from boardlab.plots.figure import Figure

    return Figure(data, layout | {"template": _TEMPLATE})


def base_layout(lang: str, title: str, x: str, y: str, percent: bool) -> dict[str, Any]:
    return {
        "separators": _SEPARATORS[language(lang).code],
        "colorway": (OBSERVED, THEORY, *PLAYERS[2:]),
        "margin": {"l": 8, "r": 12, "t": 34 if title else 10, "b": 8},
        "title": {"text": title, "x": 0.01, "font": {"size": 14}},
        "legend": {"orientation": "h", "x": 0, "y": 0, "yref": "container"},
        "xaxis": {"title": {"text": x}},
        "yaxis": {"title": {"text": y}, "tickformat": ".2~%" if percent else None},
    }


def plain(text: object) -> str:
    """A user's text, such as a name, made safe for any title, label or hover text of a chart."""
    return str(text).translate(_ESCAPES)
