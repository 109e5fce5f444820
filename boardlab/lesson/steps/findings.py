"""What a cell's code has found, written with the reader's own decimal mark."""

import math
from collections.abc import Sequence
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

from boardlab._base.text import Language
from boardlab.lesson.pictures import notice
from boardlab.lesson.prose import table
from boardlab.lesson.session import Session
from boardlab.lesson.steps.step import Step
from boardlab.simulation import Estimate, Tournament
from boardlab.ui.behaviours import chart
from boardlab.ui.markup import Child, el, flat
from boardlab.ui.screen import Host

MAX_ROWS = 45
_DIGITS, _LONGEST_FRACTION = 4, 12


class Findings(Step[Session]):
    NAME = "findings"

    def __init__(self, host: Host, session: Session, results: Sequence[object]) -> None:
        super().__init__(host, session)
        # Drawn now, as a later cell may change what the results hold.
        self._drawn = flat(drawn(result, self.say) for result in results)

    def content(self) -> Child:
        return self._drawn


def drawn(result: object, say: Language) -> Child:
    import pandas as pd

    if isinstance(result, Tournament):
        return [
            drawn(result.standings, say),
            (notice("warn", line) for line in result.accusations()),
        ]
    if hasattr(result, "to_plotly_json"):
        return chart(result)
    if isinstance(result, dict):
        rows = ([el("b", str(name)), written(value, say)] for name, value in result.items())
        return el("div.bl-prose", table([], rows))
    if isinstance(result, pd.Series | pd.DataFrame):
        frame = result.to_frame(result.name or "") if isinstance(result, pd.Series) else result
        head = [str(frame.index.name or ""), *map(str, frame.columns)]
        cells = (
            [el("b", str(label)), *(written(value, say) for value in row)]
            for label, *row in frame.head(MAX_ROWS).itertuples()
        )
        more = len(frame) > MAX_ROWS and el("p", "…")
        return el("div.bl-prose", table(head, cells), more)
    return el("p", written(result, say))


def written(value: Any, say: Language) -> str:
    if isinstance(value, Estimate):
        found, low, high = (written(part, say) for part in value)
        return say("lesson.estimate", value=found, low=low, high=high)
    if isinstance(value, Fraction) and value.denominator < 10**_LONGEST_FRACTION:
        decimal = "" if value.denominator == 1 else f" ≈ {written(float(value), say)}"
        return f"{value}{decimal}".replace("-", "−")
    if isinstance(value, Integral) and not isinstance(value, bool):
        return say.show(value)
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        return str(value)
    size = abs(float(value))
    if size < 1e-12 or size == int(size):
        return say.number(value)
    return say.number(value, max(0, _DIGITS - 1 - math.floor(math.log10(size))))
