"""A chain as circles and arrows."""

import math
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from boardlab._base.errors import BadInput, language
from boardlab._base.text import Language, Phrase
from boardlab.markov import Chain
from boardlab.plots import chains_layout as layout, theme
from boardlab.plots.chains_text import chance, checked, name, short

MAX_NODES = 50
_RUNS = 20
_MOST_ARROWS = 130


def graph(chain: Chain, by: Any = None, lang: str = "en") -> go.Figure:
    """Thick arrows are likely moves, and dark circles are where a walk spends its time.

    `by` lumps the states first, as `Chain.lumped(by, average=True)` does. More than 50 states are
    lumped in any case: tuples by their first part, others in runs of neighbours.
    """
    say, size = language(lang), len(checked(chain).states)
    if by is not None or size > MAX_NODES:
        chain = chain.lumped(_groups(chain.states) if by is None else by, average=True)
    states, matrix = chain.states, chain.matrix().to_numpy()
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
    figure = theme.figure(
        lang,
        " ".join(notes),
        height=int(np.clip(high[1] - low[1] + 20, 160, 560 if len(states) <= 20 else 680)),
        showlegend=False,
        hovermode="closest",
        xaxis=hidden | {"range": [low[0], high[0]]},
        yaxis=hidden | {"range": [low[1], high[1]], "scaleanchor": "x"},
    )
    figure.add_traces(_arrow_traces(arrows) + _circles(chain, points, say))
    _label_arrows(figure, arrows, states, say)
    return figure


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


def _joined(shapes: list[layout.Points]) -> dict[str, list[float | None]]:
    """Many lines as one trace, which plotly draws far sooner."""
    return {
        axis: [value for shape in shapes for value in [*shape[:, at].round(1).tolist(), None]]
        for at, axis in enumerate("xy")
    }


def _arrow_traces(arrows: list[layout.Arrow]) -> list[go.Scatter]:
    lines: dict[int, list[layout.Points]] = {}
    for arrow in arrows:
        lines.setdefault(round(6 * arrow.chance), []).append(arrow.line)
    thinnest = 1 if len(arrows) <= 2 * layout.MOST_LABELS else 0.3
    style = {"mode": "lines", "hoverinfo": "skip"}
    heads = _joined([arrow.head[[0, 1, 2, 0]] for arrow in arrows])
    return [
        *(
            go.Scatter(
                **_joined(alike),
                **style,
                line={"color": theme.MUTED, "width": thinnest + level / 2},
            )
            for level, alike in lines.items()
        ),
        go.Scatter(**heads, **style, fill="toself", fillcolor=theme.MUTED, line={"width": 0}),
    ]


def _circles(chain: Chain, points: layout.Points, say: Language) -> list[go.Scatter]:
    states = chain.states
    shares = chain.long_run([1 / len(states)] * len(states)).to_numpy()
    turns = np.linspace(0, 2 * np.pi, 41)
    rim = layout.RADIUS * np.array([np.cos(turns), np.sin(turns)]).T
    red, green, blue = hex_to_rgb(theme.OBSERVED)
    circles = [
        go.Scatter(
            **_joined([centre + rim]),
            mode="lines",
            fill="toself",
            fillcolor=f"rgba({red},{green},{blue},{0.05 + 0.45 * share / shares.max():.2f})",
            line={"color": theme.OBSERVED, "width": 1.5},
            hoverinfo="skip",
        )
        for centre, share in zip(points, shares, strict=True)
    ]
    hovers = [theme.plain(name(state)) for state in states]
    if chain.classes()["closed"].sum() == 1:
        hovers = [
            say("markov.plot.share_of", state=hover, share=say.percent(share, 2))
            for hover, share in zip(hovers, shares, strict=True)
        ]
    names = go.Scatter(
        x=points[:, 0],
        y=points[:, 1],
        mode="text",
        text=[theme.plain(short(state, 10)) for state in states],
        textfont={"size": 13 if len(states) <= 12 else 11},
        hovertext=hovers,
        hoverinfo="text",
    )
    return [*circles, names]


def _label_arrows(
    figure: go.Figure, arrows: list[layout.Arrow], states: list[Any], say: Language
) -> None:
    names = [theme.plain(name(state)) for state in states]
    x, y = np.array([arrow.label for arrow in arrows]).T
    texts = [chance(arrow.chance, say) for arrow in arrows]
    hovers = [
        f"{names[arrow.source]} → {names[arrow.target]}: {text}"
        for arrow, text in zip(arrows, texts, strict=True)
    ]
    figure.add_scatter(x=x, y=y, mode="markers", opacity=0, hovertext=hovers, hoverinfo="text")
    if len(arrows) <= layout.MOST_LABELS:
        # A plate of its own keeps a label readable over a line, in a light or a dark page.
        plate = {"showarrow": False, "bgcolor": "#eef1f4", "font": {"color": "#1c2128", "size": 11}}
        labels = zip(x.tolist(), y.tolist(), texts, strict=True)
        figure.update_layout(
            annotations=[plate | {"x": a, "y": b, "text": t} for a, b, t in labels]
        )
