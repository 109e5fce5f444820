"""Charts of any chain: its graph, its matrix, its distribution step by step, and convergence."""

import math
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from boardlab._base.errors import BadInput, language, whole_number
from boardlab._base.text import Language, Phrase
from boardlab.markov import Chain
from boardlab.markov.derived import groups_of
from boardlab.markov.labels import Labels
from boardlab.markov.limits import MAX_DENSE_STATES
from boardlab.plots import theme
from boardlab.plots.chains_graph import graph
from boardlab.plots.chains_text import chance, checked, name, short
from boardlab.plots.plot import Plot

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

__all__ = ["convergence", "graph", "hitting_time", "matrix", "steps", "visits"]

MAX_SHOWN_STATES = 500
MAX_SHOWN_STEPS = 200
MAX_CURVE_STEPS = 100_000
_MOST_TICKS = 21
_SHADES = [[0, "rgba(43,140,206,0.12)"], [1, "rgba(43,140,206,0.9)"]]


def matrix(chain: Chain, by: Any = None, lang: str = "en") -> "go.Figure":
    """A heat map whose rows are where a move starts. Impossible moves are left blank."""
    say = language(lang)
    shown = checked(chain) if by is None else checked(chain).lumped(by, average=True)
    states, chances = _few_enough(shown.states), shown.arrays.matrix()
    small = len(states) <= 12
    axes = say("markov.plot.to"), say("markov.plot.from")
    plot = Plot(lang, "", *axes, height=min(620, 130 + 48 * len(states))).add(
        "heatmap",
        z=np.where(chances > 0, chances, np.nan),
        zmin=0,
        # In a large chain, a few certain moves would leave all the others pale.
        zmax=1 if small else float(np.quantile(chances[chances > 0], 0.95)),
        colorscale=_SHADES,
        showscale=False,
        hoverongaps=False,
        hoverinfo="text",
        hovertext=_move_texts(states, chances, say),
        xgap=2 * small,
        ygap=2 * small,
    )
    if small:
        rows, columns = chances.nonzero()
        texts = [chance(value, say) for value in chances[rows, columns]]
        plot.add("scatter", columns, rows, text=texts, mode="text", hoverinfo="skip")
    axis = _state_axis(states, chances.sum(axis=0))
    axis |= {"showgrid": False, "zeroline": False, "constrain": "domain"}
    ends = [-0.5, len(states) - 0.5]
    return plot.set(
        xaxis=axis | {"side": "top", "range": ends},
        yaxis=axis | {"range": ends[::-1], "scaleanchor": "x", "scaleratio": 0.75 if small else 1},
    ).figure()


def steps(
    chain: Chain, start: Any, steps: int = 30, by: Any = None, lang: str = "en"
) -> "go.Figure":
    """The distribution after each step, on a slider, beside the long run. `by` sums over groups."""
    say, steps = language(lang), whole_number(steps, "steps", 1, MAX_SHOWN_STEPS)
    groups, group_of = groups_of(Labels(checked(chain).states), {} if by is None else by)
    states = _few_enough(groups.states)
    rows = np.vstack([chain.arrays.history(steps, start), chain.arrays.long_run(start)])
    *history, settled = (np.bincount(group_of, row) for row in rows)
    plot = state_bars(states, history[1], settled, "chance", say)

    def top(step: int) -> list[float]:
        """With many states, step 0's single bar would flatten all later ones."""
        tallest = np.max(history if len(states) <= 12 else history[step:])
        return [0, 1.08 * max(tallest, settled.max())]

    stops = [
        {
            "label": str(step),
            "method": "update",
            "args": [{"y": [shares.round(7).tolist()]}, {"yaxis.range": top(step)}, [0]],
        }
        for step, shares in enumerate(history)
    ]
    shown = {"prefix": say("markov.plot.steps_so_far")}
    slider = {"active": 1, "steps": stops, "currentvalue": shown, "pad": {"t": 36}}
    above = {"y": 1, "yref": "paper", "yanchor": "bottom"}
    return plot.set(sliders=[slider], yaxis={"range": top(1)}, height=420, legend=above).figure()


def visits(counts: "pd.Series[Any]", theory: "pd.Series[Any]", lang: str = "en") -> "go.Figure":
    """Each state's share of the counts, beside the share that `theory` gives it."""
    seen = np.array([counts.get(state, 0) for state in theory.index], dtype=float)
    shares = seen / max(1, counts.sum())
    states = _few_enough(list(theory.index))
    return state_bars(states, shares, theory.astype(float), "observed", language(lang)).figure()


def convergence(
    chain: Chain, start: Any = None, steps: int | None = None, lang: str = "en"
) -> "go.Figure":
    """The distance from the stationary distribution, and the slope that the spectrum foretells."""
    say, settles = language(lang), checked(chain).period() == 1
    if steps is None:
        steps = min(max(10, chain.mixing_time(1e-3, start)), MAX_CURVE_STEPS) if settles else 20
    distances = chain.arrays.distance(whole_number(steps, "steps", 1, MAX_CURVE_STEPS), start)
    title = "" if settles else say("markov.plot.periodic", period=chain.period())
    plot = Plot(lang, title, say("markov.plot.steps"), say("markov.plot.distance"))
    label = say("markov.plot.worst_start" if start is None else "markov.plot.this_start")
    times = np.arange(len(distances))
    plot.line(times, distances, name=label, mode="lines+markers" if steps <= 60 else "lines")
    if not settles or distances.min() < 1e-13:  # A log scale cannot show zero.
        return plot.set(yaxis={"range": [0, 1.02]}).figure()
    if math.isfinite(second := _second_eigenvalue(chain)):
        label = say("markov.plot.second_eigenvalue", size=say.number(second, 3))
        plot.line(times, second**times, theme.THEORY, label, line={"dash": "dash"})
    span = [math.log10(min(distances.min(), 0.09)) - 0.2, 0.1]
    return plot.set(yaxis={"type": "log", "dtick": 1, "tickformat": "~g", "range": span}).figure()


def _second_eigenvalue(chain: Chain) -> float:
    """Its modulus, or NaN where it cannot be had; the chart then does without it."""
    if len(chain.states) > MAX_DENSE_STATES:
        return math.nan
    with warnings.catch_warnings(action="ignore"):
        return float(abs(chain.arrays.spectrum()[1]))


def hitting_time(chain: Chain, target: Any, start: Any, lang: str = "en") -> "go.Figure":
    """The chance that the first arrival takes each number of steps, up to 99.9% of arrivals."""
    say, chances = language(lang), checked(chain).arrays.hitting_time(target, start)
    ever = float(chances.sum())
    if ever > 1 - 1e-9:
        title = say("markov.plot.mean", mean=say.number(chances @ np.arange(len(chances)), 2))
    else:
        title = say("markov.plot.may_never", share=say.percent(1 - ever))
    shown = chances[: int(chances.cumsum().searchsorted(0.999 * ever)) + 1]
    plot = Plot(lang, title, say("markov.plot.steps"), say("markov.plot.chance"), percent=True)
    if len(shown) > 400:
        return plot.line(range(len(shown)), shown, theme.THEORY, fill="tozeroy").figure()
    return plot.bars(range(len(shown)), shown, theme.THEORY).figure()


def state_bars(states: list[Any], shares: Any, settled: Any, kind: str, say: Language) -> Plot:
    """A bar for each state's share, of the kind "chance" or "observed", beside the long run."""
    plot = Plot(say.code, percent=True, xaxis=_state_axis(states, settled))
    names = [theme.plain(name(state)) for state in states]
    hover: dict[str, Any] = {"hovertext": names, "hovertemplate": "%{hovertext}: %{y:.2%}"}
    plot.bars(None, shares, name=say(f"markov.plot.{kind}"), **hover)
    label, size = say("markov.plot.long_run"), 12 if len(states) <= 12 else 7
    return plot.dots(None, settled, theme.THEORY, label, symbol="diamond", size=size, **hover)


def _state_axis(states: Sequence[Any], weights: Any) -> dict[str, Any]:
    """States stand at 0, 1, 2, …, so that plotly never takes a name for a number or a date.

    If only some can be named, the one of the greatest weight is among them.
    """
    stride = math.ceil(len(states) / _MOST_TICKS)
    ticks = range(int(np.argmax(weights)) % stride, len(states), stride)
    return {
        "tickvals": list(ticks),
        "ticktext": [theme.plain(short(states[at], 16)) for at in ticks],
    }


def _move_texts(states: list[Any], chances: Any, say: Language) -> list[list[str]]:
    names = [theme.plain(name(state)) for state in states]
    texts = [[""] * len(states) for _ in states]
    written = {value: chance(value, say) for value in np.unique(chances).tolist()}
    for row, column in np.argwhere(chances).tolist():
        texts[row][column] = f"{names[row]} → {names[column]}: {written[chances[row, column]]}"
    return texts


def _few_enough(states: list[Any]) -> list[Any]:
    if len(states) > MAX_SHOWN_STATES:
        raise BadInput(Phrase("markov.plot.too_many", most=MAX_SHOWN_STATES, count=len(states)))
    return states
