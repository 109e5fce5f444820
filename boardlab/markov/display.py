"""How a chain shows itself: a line of text, and a shaded table in a notebook."""

from html import escape
from typing import Any

import numpy as np

from boardlab.engine.weights import as_fraction
from boardlab.markov import longrun
from boardlab.markov.model import Model

_SHOWN = 12


def summary(model: Model) -> str:
    structure = model.structure
    facts = [f"{model.size:,} state" + "s" * (model.size > 1)]
    if not structure.class_of.any():
        facts.append("irreducible")
    else:
        absorbing = len(structure.absorbing)
        others = len(structure.closed) - absorbing
        counts = {
            "transient": len(structure.transient),
            "absorbing": absorbing,
            "closed class" + "es" * (others > 1): others,
        }
        facts += [f"{count:,} {kind}" for kind, count in counts.items() if count]
    period = longrun.period(model)
    return ", ".join([*facts, "aperiodic" if period == 1 else f"period {period}"])


def chance_text(chance: float) -> str:
    """A short decimal or a simple fraction where one is exact, else three digits."""
    fraction = as_fraction(float(chance))
    if 100 % fraction.denominator and fraction.denominator < 1000:
        return str(fraction)
    text = f"{chance:.3g}"
    return f"{chance:.15g}" if text == "1" else text


def html(model: Model) -> str:
    names = [_name(state) for state in model.labels.states[:_SHOWN]]
    more = "<td>…</td>" if model.size > _SHOWN else ""
    rows = ["<th>→</th>" + "".join(names) + more]
    first = np.arange(len(names))
    for name, chances in zip(names, model.arithmetic(False).block(first, first), strict=True):
        rows.append(name + "".join(map(_cell, chances)) + more)
    if more:
        rows.append("<td>⋮</td>")
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<p><b>Chain</b>: {summary(model)}</p><table>{body}</table>"


def _name(state: object) -> str:
    # Jupyter looks for maths between two dollar signs of one text; an element parts them.
    text = escape(str(state)[:40]).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
    return f"<th>{text}</th>"


def _cell(chance: Any) -> str:
    if not chance:
        return '<td style="opacity:0.35">0</td>'
    if not isinstance(chance, float):
        return f"<td>{escape(str(chance))}</td>"
    shade = f"background-color:rgba(0,114,178,{0.08 + 0.42 * chance:.2f})"
    return f'<td style="{shade}">{chance_text(chance)}</td>'
