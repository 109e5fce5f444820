"""Check that the rows of a matrix are chances, and say what is wrong if they are not."""

import math
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from boardlab._base.errors import BadInput, brief_repr, flag
from boardlab._base.text import Phrase
from boardlab.engine.weights import (
    RESIDUE,
    as_formula,
    as_fraction,
    exact_weights,
    is_formula,
    read_chance,
)
from boardlab.markov.arrays import RAREST, Array, Positions, Weights, mask_of
from boardlab.markov.labels import Labels, plain
from boardlab.markov.limits import SUM_TOLERANCE
from boardlab.markov.model import Model
from boardlab.markov.notices import warn
from boardlab.markov.sparse import Sparse

_PERCENT = 100
#: Rounding explains a sum only where a chance has this many decimals.
_LEAST_DECIMALS = 3


@dataclass
class Entries:
    """A matrix as it was given, without its zeros, in the order of the rows."""

    labels: Labels
    sources: Array
    targets: Array
    #: Floats, or else objects of any kind.
    values: Array
    #: For each state that has a row in a file, its line.
    places: dict[int, int] = field(default_factory=dict)
    #: The states that only a column names, and those that only a row names.
    rowless: list[int] = field(default_factory=list)
    columnless: list[int] = field(default_factory=list)


def checked(entries: Entries, rescale: bool, final: Any) -> Model:
    """Each row is divided by its sum, which without `rescale` must be 1, or 100 in every row."""
    return _Check(entries, flag(rescale, "rescale")).model(finals(entries.labels, final))


def is_given(final: Any) -> bool:
    return final is not None and not (isinstance(final, list | tuple | set) and not final)


def finals(labels: Labels, final: Any) -> Positions:
    return labels.several(final) if is_given(final) else np.array([], dtype=np.intp)


class _Check:
    def __init__(self, entries: Entries, rescale: bool) -> None:
        self.entries, self.rescale, self.labels = entries, rescale, entries.labels
        self.size = len(self.labels)
        self.is_plain = entries.values.dtype != object
        self.tolerance = 1e-6 if entries.values.dtype == np.float32 else SUM_TOLERANCE
        if self.is_plain:
            self.numbers = self.floats = entries.values.astype(float)
        else:
            self.numbers = np.fromiter(map(_read, entries.values), object, len(entries.values))
            self.floats = np.fromiter(map(_roughly, self.numbers), float, len(self.numbers))
        self.ends = np.searchsorted(entries.sources, np.arange(self.size + 1))
        self._drop_residues()
        self.totals = np.bincount(entries.sources, self.floats, self.size)
        is_percent = (np.abs(self.totals - _PERCENT) < 1.5).sum() > (self.totals > 0).sum() / 2
        self.unit = _PERCENT if is_percent else 1
        self.rounded: list[int] = []

    def model(self, final: Positions) -> Model:
        sources, targets = self.entries.sources, self.entries.targets
        is_final, is_empty = mask_of(final, self.size), self.totals == 0
        self._check_rows(is_final & is_empty)
        if len(left := sources[is_final[sources] & (sources != targets) & (self.floats != 0)]):
            raise self._fault(left[0], Phrase("markov.input.not_final", state=self._name(left[0])))
        if self.rounded:
            warn(Phrase("markov.input.rescaled", rows=self.labels.listed(self.rounded)))
        numbers, floats, added = self.numbers, self.floats, np.flatnonzero(is_empty)
        if len(added) or not floats.all():
            kept = floats != 0
            sources, targets = (np.append(ends[kept], added) for ends in (sources, targets))
            numbers, floats = (np.append(one[kept], [1] * len(added)) for one in (numbers, floats))
        weights = partial(_weights, self.size, sources, targets, numbers)
        if not ((self.totals < 1e300) & (is_empty | (self.totals > 1e-20))).all():
            # Formulas, or weights near the ends of what floats can hold.
            return Model.from_weights(self.labels, weights())
        chances = (floats / np.where(is_empty, 1, self.totals)[sources]).clip(RAREST)
        cells = np.asarray(sources, np.int32), np.asarray(targets, np.int32)
        return Model(self.labels, Sparse.of(*cells, chances, (self.size, self.size)), weights)

    def _drop_residues(self) -> None:
        """1 - 0.8 - 0.2 and 1 - 0.7 - 0.3 mean 0, though floats make them ∓5.6e-17."""
        for at in np.flatnonzero(np.abs(self.floats) < RESIDUE).tolist():
            number, source = self.numbers[at], self.entries.sources[at]
            if isinstance(number, float) and number > 0 and (number * 2**58).is_integer():
                row = self.numbers[self.ends[source] : self.ends[source + 1]].tolist()
                rest = [one for one in row if isinstance(one, float | Fraction) and one > RESIDUE]
                if len(rest) > 1 and sum(map(as_fraction, rest)) == 1:
                    self.numbers[at] = self.floats[at] = 0
            elif isinstance(number, float) and number < 0:
                self.numbers[at] = self.floats[at] = 0

    def _check_rows(self, skipped: Array) -> None:
        doubtful = np.ones(self.size, dtype=bool)
        if self.is_plain:
            is_bad = ~((self.floats >= 0) & (self.floats < math.inf))
            doubtful = mask_of(self.entries.sources[is_bad], self.size) | (self.totals == 0)
            if not self.rescale:
                doubtful |= np.abs(self.totals - self.unit) > self.unit * self.tolerance
        else:
            is_bad = ~(self.floats >= 0)
        skipped = skipped & ~mask_of(self.entries.sources[is_bad], self.size)
        # A missing row is the likelier cause of any other fault.
        for source in self.entries.rowless:
            if not skipped[source]:
                raise self._no_row(source)
        for source in np.flatnonzero(doubtful & ~skipped).tolist():
            self._check_row(source)

    def _check_row(self, source: int) -> None:
        first, name = self.ends[source], self._name(source)
        row = self.numbers[first : self.ends[source + 1]].tolist()
        for at, number in enumerate(row, first):
            if not is_formula(number) and (number is None or not 0 <= number < math.inf):
                raise self._fault(source, self._not_a_chance(at))
        if not any(row):
            raise self._fault(source, Phrase("markov.input.empty_row", state=name))
        if self.rescale:
            return
        hint = Phrase("markov.input.rescale")
        if any(map(is_formula, row)):
            if (total := sum(map(as_formula, row), as_formula(0)).simplify()) != 1:
                raise self._fault(
                    source, Phrase("markov.input.row_sum", row=name, total=total), hint
                )
            return
        for at, number in enumerate(row, first):
            if number > self.unit * (1 + self.tolerance):
                raise self._fault(source, self._not_a_chance(at), hint)
        total = sum(row)
        is_exact = isinstance(total, Fraction | int)
        if abs(total - self.unit) <= (0 if is_exact else self.unit * self.tolerance):
            return
        if not is_exact and self._is_rounding(row, total):
            self.rounded.append(source)
            return
        shown = str(total) if is_exact and total.denominator < 10**60 else _decimal(float(total))
        kind = "row_sum" if self.unit == 1 else "percent_sum"
        raise self._fault(source, Phrase(f"markov.input.{kind}", row=name, total=shown), hint)

    def _is_rounding(self, row: list[Any], total: float) -> bool:
        """Whether printing to so many decimals, or to so many digits, can leave this sum."""
        printed = [
            (Decimal(f"{number:.15g}") / self.unit).normalize()
            for number in row
            if isinstance(number, float) and number
        ]
        decimals = max(-int(number.as_tuple().exponent) for number in printed)
        digits = max(_LEAST_DECIMALS, *(len(number.as_tuple().digits) for number in printed))
        slack = sum(10.0 ** max(-decimals, number.adjusted() + 1 - digits) for number in printed)
        if total < self.unit:  # A few zeros may have been rounded down too.
            slack += min(self.size - len(row), len(row)) * 10.0**-decimals
        return decimals >= _LEAST_DECIMALS and abs(total / self.unit - 1) <= slack / 2 + 1e-12

    def _not_a_chance(self, at: int) -> Phrase:
        got = plain(self.entries.values[at])
        got = int(got) if isinstance(got, float) and got.is_integer() and got < 1e15 else got
        row, column = self._name(self.entries.sources[at]), self._name(self.entries.targets[at])
        return Phrase("markov.input.entry", row=row, column=column, got=brief_repr(got))

    def _no_row(self, source: int) -> BadInput:
        others = self.entries.columnless
        hint = Phrase("markov.input.other_name", state=self._name(others[-1])) if others else ""
        return self._fault(source, Phrase("markov.input.no_row", state=self._name(source)), hint)

    def _fault(self, source: int, cause: Phrase, hint: Phrase | str = "") -> BadInput:
        columns = np.bincount(self.entries.targets, self.floats, self.size)
        if self.size > 1 and any(np.allclose(columns, unit, 0.002) for unit in (1, _PERCENT)):
            hint = Phrase("markov.input.transposed")
        place = self.entries.places.get(int(source), "")
        return BadInput(Phrase("markov.input.fault", place=place, cause=cause, hint=hint))

    def _name(self, position: int) -> str:
        return brief_repr(self.labels.states[position])


def _read(value: Any) -> Any:
    number = read_chance(value)
    return value if number is None and is_formula(value) else number


def _roughly(number: Any) -> float:
    """As a float that is 0 only for 0. NaN for a formula, or for what is no number."""
    if not isinstance(number, Fraction):
        return number if isinstance(number, float) else math.nan
    if not number or 1e-320 < abs(number) < 1e300:
        return float(number)
    return (RAREST if abs(number) < 1 else 1e300) * (1 if number > 0 else -1)


def _weights(size: int, sources: Array, targets: Array, numbers: Array) -> Weights:
    """A move that is listed twice counts twice."""
    rows: Weights = [{} for _ in range(size)]
    for source, target, number in zip(sources.tolist(), targets.tolist(), numbers, strict=True):
        weight = number if is_formula(number) else as_fraction(plain(number))
        rows[source][target] = rows[source].get(target, 0) + weight
    return [exact_weights(row) for row in rows]


def _decimal(value: float) -> Phrase:
    whole, _, decimals = f"{value:.9f}".rstrip("0").partition(".")
    return Phrase("markov.decimal" if decimals else "markov.whole", whole=whole, decimals=decimals)
