"""One axis of a chart: its range, its ticks, and where a value lies on the page."""

import math
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from boardlab._base.text import Language
from boardlab.plots.svg.shapes import shown

_MARGIN = 0.05
_MOST_TICKS = 200


class Axis:
    """A *place* is a value as a number: itself, its logarithm, or its category's index."""

    def __init__(self, layout: Mapping[str, Any], values: Iterable[Any], say: Language) -> None:
        self.layout, self._say = layout, say
        self.is_log = layout.get("type") == "log"
        self.is_visible = layout.get("visible", True)
        self.title = shown(layout.get("title")) if self.is_visible else ""
        given = [value for value in values if value is not None]
        is_named = layout.get("type") == "category" or not all(isinstance(v, Real) for v in given)
        names = dict.fromkeys(map(str, [*layout.get("categoryarray", ()), *given] * is_named))
        self.categories = {name: index for index, name in enumerate(names)}
        #: The places at its two ends, and the pixels that these lie at.
        self.low, self.high, self.start, self.end = 0.0, 1.0, 0.0, 1.0

    def place(self, value: Any) -> float:
        """Returns NaN for a value that cannot be shown."""
        if str(value) in self.categories:
            return self.categories[str(value)]
        if not isinstance(value, Real) or not math.isfinite(value):
            return math.nan
        if self.is_log:
            return math.log10(value) if float(value) > 0 else math.nan
        return float(value)

    def fit(self, loose: Iterable[float], tight: Iterable[float]) -> None:
        """Take in these places, the `loose` ones with a margin, unless the layout has a range."""
        padded, ends = (list(filter(math.isfinite, places)) for places in (loose, tight))
        ends += [0] * (self.layout.get("rangemode") == "tozero" and not self.is_log)
        low, high = min(padded + ends, default=0), max(padded + ends, default=1)
        margin = _MARGIN * (high - low) or 1
        self.low = low if low in ends and low < high else low - margin
        self.high = high if high in ends and low < high else high + margin
        if self.layout.get("autorange") == "reversed":
            self.low, self.high = self.high, self.low
        first, last = self.layout.get("range") or (None, None)
        self.low = self.low if first is None else float(first)
        self.high = self.high if last is None else float(last)
        self.high += self.low == self.high

    @property
    def pixels_a_unit(self) -> float:
        return abs((self.end - self.start) / (self.high - self.low))

    def narrow(self, pixels_a_unit: float) -> None:
        """Shrink about the middle to this scale."""
        middle, share = (self.start + self.end) / 2, pixels_a_unit / self.pixels_a_unit
        self.start, self.end = (middle + share * (end - middle) for end in (self.start, self.end))

    def pixel(self, place: float) -> float:
        return self.start + (place - self.low) / (self.high - self.low) * (self.end - self.start)

    def ticks(self, about: int) -> dict[float, str]:
        """Returns the labels by place: those of the layout, or about so many round ones."""
        low, high = sorted((self.low, self.high))
        values = self.layout.get("tickvals", list(self.categories) or None)
        if values is None:
            values = self._round_values(low, high, about)
        texts = self.layout.get("ticktext") or map(self._written, values)
        labelled = zip(map(self.place, values), map(shown, texts), strict=False)
        slack = 1e-9 * (high - low)
        ticks = {at: label for at, label in labelled if low - slack <= at <= high + slack}
        return ticks if self.is_visible else {}

    def _round_values(self, low: float, high: float, about: int) -> list[float]:
        if self.is_log and high - low < 1:
            return _multiples(_round_step((10**high - 10**low) / about), 10**low, 10**high)
        step = self.layout.get("dtick")
        if not isinstance(step, int | float) or step * _MOST_TICKS < high - low:
            step = max(_round_step((high - low) / about), self.is_log)
        return [10**at if self.is_log else at for at in _multiples(step, low, high)]

    def _written(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        is_share = str(self.layout.get("tickformat")).endswith(("%", "p"))
        number = 100 * float(value) if is_share else float(value)
        digits, _, power = f"{number:.9e}".partition("e")
        decimals = max(0, len(digits.rstrip("0").partition(".")[2]) - int(power))
        written = self._say.number(number, decimals) + "%" * is_share
        return f"{self.layout.get('tickprefix', '')}{written}{self.layout.get('ticksuffix', '')}"


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)


def _multiples(step: float, low: float, high: float) -> list[float]:
    return [step * n for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
