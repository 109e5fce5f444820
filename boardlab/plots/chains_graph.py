"""A chain as circles and arrows."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from boardlab._base.errors import BadInput, language
from boardlab._base.text import Language, Phrase
from boardlab.markov import Chain
from boardlab.plots import chains_layout as layout, theme
from boardlab.plots.chains_text import chance, checked, name, short
from boardlab.plots.plot import Plot

if TYPE_CHECKING:
    import plotly.graph_objects as go

MAX_NODES = 50
_RUNS = 20
_MOST_ARROWS = 130


def graph(chain: Chain, by: Any = None, lang: str = "en") -> "go.Figure":
    """Thick arrows are likely moves, and dark circles are where a walk spends its time.

    `by` lumps the states first, as `Chain.lumped(by, average=True)` does. More than 50 states are
    lumped in any case: tuples by their first part, others in runs of neighbours.
    """
    say, size = language(lang), len(checked(chain).states)
    if by is not None or size > MAX_NODES:
        chain = chain.lumped(_groups(chain.states) if by is None else by, average=True)
    states, matrix = chain.states, chain.arrays.matrix()
    if len(states) > MAX_NODES:
        raise BadInput(Phrase("markov.plot.too_many_groups", most=MAX_NODES, count=len(states)))
    notes = [say("markov.plot.lumped", states=size, groups=len(states))] * (len(states) < size)
    if np.count_nonzero(matrix) > _MOST_ARROWS:
        kept = _MOST_ARROWS // len(states)
        ranks = (-matrix).argsort(axis=1, kind="stable").argsort(axis=1)
        matrix = np.where(ranks < kept, matrix, 0)
        notes.append(say("markov.plot.likeliest", count=kept))
    points = layout.places(matrix)
    arrows = layout.arrows(matrix, points)
    low, high = layout.bounds(points, arrows)
    hidden = {"visible": False, "fixedrange": True}
    plot = Plot(
        lang,
        " ".join(notes),
        height=int(np.clip(high[1] - low[1] + 20, 160, 560 if len(states) <= 20 else 680)),
        hovermode="closest",
        xaxis=hidden | {"range": [low[0], high[0]]},
        yaxis=hidden | {"range": [low[1], high[1]], "scaleanchor": "x"},
    )
    _draw_arrows(plot, arrows)
    _draw_circles(plot, chain, points, say)
    _label_arrows(plot, arrows, states, say)
    return plot.figure()


def _groups(states: list[Any]) -> dict[Any, Any]:
    if all(isinstance(state, tuple) and state for state in states):
        firsts = {state: state[0] for state in states}
        if 3 < len(set(firsts.values())) <= MAX_NODES:
            return firsts
    length = math.ceil(len(states) / _RUNS)
    runs = [states[first : first + length] for first in range(0, len(states), length)]
    return {
        state: f"{name(run[0])}–{name(run[-1])}" if len(run) > 1 else run[0]
        for run in runs
        for state in run
    }


def _outline(plot: Plot, shapes: list[layout.Points], colour: str, **look: Any) -> None:
    """Draw many lines as one trace, which plotly paints far sooner."""
    x, y = (
        [value for shape in shapes for value in [*shape[:, axis].round(1).tolist(), None]]
        for axis in (0, 1)
    )
    plot.line(x, y, colour, hoverinfo="skip", **look)


def _draw_arrows(plot: Plot, arrows: list[layout.Arrow]) -> None:
    lines: dict[int, list[layout.Points]] = {}
    for arrow in arrows:
        lines.setdefault(round(6 * arrow.chance), []).append(arrow.line)
    thinnest = 1 if len(arrows) <= 2 * layout.MOST_LABELS else 0.3
    for level, alike in lines.items():
        _outline(plot, alike, theme.MUTED, line={"width": thinnest + level / 2})
    heads = [arrow.head[[0, 1, 2, 0]] for arrow in arrows]
    _outline(plot, heads, theme.MUTED, fill="toself", fillcolor=theme.MUTED, line={"width": 0})


def _draw_circles(plot: Plot, chain: Chain, points: layout.Points, say: Language) -> None:
    states = chain.states
    shares = chain.arrays.long_run([1 / len(states)] * len(states))
    turns = np.linspace(0, 2 * np.pi, 41)
    rim = layout.RADIUS * np.array([np.cos(turns), np.sin(turns)]).T
    red, green, blue = bytes.fromhex(theme.OBSERVED[1:])
    for centre, share in zip(points, shares, strict=True):
        shade = f"rgba({red},{green},{blue},{0.05 + 0.45 * share / shares.max():.2f})"
        look = {"fill": "toself", "fillcolor": shade, "line": {"width": 1.5}}
        _outline(plot, [centre + rim], theme.OBSERVED, **look)
    hovers = [theme.plain(name(state)) for state in states]
    if sum(each.closed for each in chain.arrays.classes()) == 1:
        hovers = [
            say("markov.plot.share_of", state=hover, share=say.percent(share, 2))
            for hover, share in zip(hovers, shares, strict=True)
        ]
    plot.add(
        "scatter",
        points[:, 0],
        points[:, 1],
        mode="text",
        text=[theme.plain(short(state, 10)) for state in states],
        textfont={"size": 13 if len(states) <= 12 else 11},
        hovertext=hovers,
        hoverinfo="text",
    )


def _label_arrows(plot: Plot, arrows: list[layout.Arrow], states: list[Any], say: Language) -> None:
    names = [theme.plain(name(state)) for state in states]
    x, y = np.array([arrow.label for arrow in arrows]).T
    texts = [chance(arrow.chance, say) for arrow in arrows]
    hovers = [
        f"{names[arrow.source]} → {names[arrow.target]}: {text}"
        for arrow, text in zip(arrows, texts, strict=True)
    ]
    plot.dots(x, y, opacity=0, hovertext=hovers, hoverinfo="text")
    if len(arrows) <= layout.MOST_LABELS:
        # A plate of its own keeps a label readable over a line, in a light or a dark page.
        plate = {"showarrow": False, "bgcolor": "#eef1f4", "font": {"color": "#1c2128", "size": 11}}
        labels = zip(x.tolist(), y.tolist(), texts, strict=True)
        plot.set(annotations=[plate | {"x": a, "y": b, "text": t} for a, b, t in labels])
