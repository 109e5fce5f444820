"""Numbers that neither overflow nor underflow: a float's digits, and an exponent of any size."""

from typing import Any

import numpy as np

from boardlab.markov.arrays import Array

_ZEROS_EXPONENT = -(2**50)


class Wide:
    """An array of `digits` × 2 ** `exponents`, none of them negative."""

    def __init__(self, digits: Array, exponents: Array) -> None:
        self.digits, self.exponents = digits, exponents

    @classmethod
    def of(cls, values: Array, exponents: Any = 0) -> "Wide":
        digits, more = np.frexp(values)
        return cls(digits, np.where(digits, more.astype(np.int64) + exponents, _ZEROS_EXPONENT))

    def floats(self, unit_exponents: Any = 0) -> Array:
        exponents = (self.exponents - unit_exponents).clip(-2_000, 2_000).astype(np.int32)
        return np.asarray(np.ldexp(self.digits, exponents))

    def __getitem__(self, at: Any) -> "Wide":
        return Wide(self.digits[at], self.exponents[at])

    def __setitem__(self, at: Any, values: "Wide") -> None:
        self.digits[at], self.exponents[at] = values.digits, values.exponents

    def __add__(self, other: "Wide") -> "Wide":
        unit = np.maximum(self.exponents, other.exponents)
        return Wide.of(self.floats(unit) + other.floats(unit), unit)

    def __mul__(self, other: "Wide") -> "Wide":
        return Wide.of(self.digits * other.digits, self.exponents + other.exponents)

    def __truediv__(self, other: "Wide") -> "Wide":
        return Wide.of(self.digits / other.digits, self.exponents - other.exponents)

    def followed_by(self, other: "Wide") -> "Wide":
        digits, exponents = (self.digits, other.digits), (self.exponents, other.exponents)
        return Wide(np.concatenate(digits), np.concatenate(exponents))

    def sums(self, groups: Array, count: int) -> "Wide":
        """A row for each of `count` groups; `groups` says to which each row here belongs."""
        shape = (count, *self.digits.shape[1:])
        units, totals = np.full(shape, _ZEROS_EXPONENT), np.zeros(shape)
        np.maximum.at(units, groups, self.exponents)
        np.add.at(totals, groups, self.floats(units[groups]))
        return Wide.of(totals, units)
