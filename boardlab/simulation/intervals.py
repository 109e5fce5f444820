"""Estimates with 95% intervals. Each function takes one value for each independent trial."""

import math
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, NamedTuple

from boardlab._base.errors import BadInput, brief_repr
from boardlab._base.text import Phrase

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """A value, and the ends of its 95% interval."""

    value: float
    low: float
    high: float

    def __repr__(self) -> str:
        return f"{self.value:.4g} (95%: {self.low:.4g} to {self.high:.4g})"


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def share(happened: "ArrayLike") -> Estimate:
    """The share of true values, with Wilson's interval. A missing value counts as false."""
    values = _numbers(happened, missing=0)
    if ((values != 0) & (values != 1)).any():
        raise BadInput(Phrase("simulation.input.share"))
    if not (count := len(values)):
        return UNKNOWN
    found, pull = float(values.mean()), Z * Z / count
    centre = (found + pull / 2) / (1 + pull)
    half = Z * math.sqrt((found * (1 - found) + pull / 4) / count) / (1 + pull)
    low, high = centre - half, centre + half
    return Estimate(found, low if found else 0.0, high if found < 1 else 1.0)


def mean(values: "ArrayLike") -> Estimate:
    """The mean, with Student's interval. It is too short if rare values are huge and unseen."""
    from scipy.special import stdtrit

    numbers = _numbers(values)
    if not (count := len(numbers)):
        return UNKNOWN
    found = float(numbers.mean())
    if count == 1:
        return Estimate(found, -math.inf, math.inf)
    half = float(stdtrit(count - 1, 0.975) * numbers.std(ddof=1)) / math.sqrt(count)
    return Estimate(found, found - half, found + half)


def median(values: "ArrayLike") -> Estimate:
    """The median, between the order statistics that hold it whatever the distribution is."""
    import numpy as np
    from scipy.special import bdtr

    numbers = np.sort(_numbers(values))
    if not (count := len(numbers)):
        return UNKNOWN
    found = float(np.median(numbers))
    rank = min(count // 2, int(count / 2 - Z * math.sqrt(count) / 2) + 2)
    while rank > 0 and bdtr(rank - 1, count, 0.5) > 0.025:
        rank -= 1
    if rank <= 0:
        return Estimate(found, -math.inf, math.inf)
    return Estimate(found, float(numbers[rank - 1]), float(numbers[-rank]))


def bounded_mean(values: "ArrayLike", least: float, most: float) -> Estimate:
    """The mean of values between two bounds, such as a bot's share of the wins on each deal.

    It adds about two made-up trials at each bound, so that a sample with no spread gets no interval
    of width 0. For values of 0 and 1 that is Agresti and Coull's interval.
    """
    numbers = _numbers(values)
    if not len(numbers):
        return UNKNOWN
    extra = Z * Z / 2
    count = len(numbers) + 2 * extra
    centre = (float(numbers.sum()) + extra * (least + most)) / count
    squares = float(((numbers - centre) ** 2).sum())
    squares += extra * ((least - centre) ** 2 + (most - centre) ** 2)
    half = Z * math.sqrt(squares) / count
    found = float(numbers.mean())
    return Estimate(found, float(max(least, centre - half)), float(min(most, centre + half)))


def games_needed(margin: float, chance: float = 0.5) -> int:
    """The independent games that pin a share near `chance` down to ± `margin`, at 95%."""
    for name, value in (("margin", margin), ("chance", chance)):
        if not (hasattr(value, "__float__") and 1e-9 <= value < 1):
            raise BadInput(Phrase("simulation.input.a_share", name=name, got=brief_repr(value)))
    return math.ceil(Z * Z * chance * (1 - chance) / margin**2)


def _numbers(values: Any, missing: float = math.nan) -> "NDArray[Any]":
    import numpy as np

    if isinstance(values, np.ndarray) and values.dtype == bool and values.ndim == 1:
        return values.astype(float)  # The coach gives these, and its tab does without pandas.
    import pandas as pd

    try:
        if not pd.api.types.is_list_like(values):
            raise TypeError("it is a single value")
        numbers = pd.Series(values).astype("Float64").to_numpy(float, na_value=missing)
    except (TypeError, ValueError) as error:
        raise BadInput(Phrase("simulation.input.numbers", cause=str(error))) from error
    if not np.isfinite(numbers).all():
        raise BadInput(Phrase("simulation.input.finite"))
    return numbers
