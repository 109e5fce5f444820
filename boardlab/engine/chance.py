"""Chance steps: what can happen, with exact whole-number weights."""

import itertools
import math
from bisect import bisect_right
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from numbers import Rational
from typing import Generic, TypeVar

import msgspec

from boardlab._base.errors import BadInput, whole_number
from boardlab._base.text import Phrase

T = TypeVar("T", bound=Hashable)

MAX_DICE = 6
MAX_SIDES = 100
MAX_THROWS = 50_000


class Chance(Generic[T]):
    """A random step: equally likely outcomes, or a mapping from outcome to weight.

    Weights are whole numbers or Fractions and need not sum to 1. Equal outcomes are merged.
    """

    def __init__(self, outcomes: Mapping[T, int | Fraction] | Iterable[T]) -> None:
        merged: dict[T, int | Fraction] = {}
        if isinstance(outcomes, Mapping):
            merged.update(outcomes)
        else:
            for outcome in outcomes:
                merged[outcome] = merged.get(outcome, 0) + 1
        for outcome, weight in merged.items():
            if not isinstance(weight, Rational) or weight < 0:
                raise BadInput(
                    f"The weight of {outcome!r} must be a whole number or a Fraction, "
                    f"0 or more; got {weight!r}."
                )
        scale = math.lcm(*(weight.denominator for weight in merged.values()))
        self.outcomes = tuple(outcome for outcome, weight in merged.items() if weight)
        self.weights = tuple(int(merged[outcome] * scale) for outcome in self.outcomes)
        if not self.outcomes:
            raise BadInput("A chance step needs at least one possible outcome.")
        self._bounds = tuple(itertools.accumulate(self.weights))
        self.total = self._bounds[-1]

    def sample(self, uniform: float) -> T:
        """The outcome that a number in [0, 1) stands for."""
        return self.outcomes[bisect_right(self._bounds, uniform * self.total)]


class Throw(msgspec.Struct, frozen=True, gc=False):
    """How the dice fell. A double is two or more dice, all equal."""

    faces: tuple[int, ...]
    total: int
    double: bool


class Dice(Chance[Throw]):
    """Dice thrown together. Get them from `dice`, which keeps one copy of each set."""

    def __init__(self, sides: tuple[int, ...], by_total: bool) -> None:
        self.sides = sides
        self.throws = tuple(
            Throw(faces, sum(faces), len(faces) > 1 and len(set(faces)) == 1)
            for faces in itertools.product(*(range(1, count + 1) for count in sides))
        )
        self.ways = float(len(self.throws))
        alike: dict[tuple[int, bool], Throw] = {}
        super().__init__(
            alike.setdefault((throw.total, throw.double), throw) if by_total else throw
            for throw in self.throws
        )

    def sample(self, uniform: float) -> Throw:
        return self.throws[math.floor(uniform * self.ways)]

    def showing(self, faces: Sequence[int]) -> Throw | None:
        """The throw with these faces, if these dice can show them."""
        return next((throw for throw in self.throws if throw.faces == tuple(faces)), None)


def dice(*sides: int, by_total: bool = False) -> Dice:
    """Dice with these numbers of sides.

    A rule that looks only at the total and at doubles may set `by_total`. Exact odds then follow
    one throw of each kind, which is much quicker; a game still sees every face.
    """
    return _dice(checked_sides(sides), by_total)


_dice = lru_cache(maxsize=32)(Dice)


def die(sides: int = 6) -> Chance[int]:
    """One fair die, whose outcome is the number shown."""
    return _die(whole_number(sides, Phrase("engine.input.sides"), 1, MAX_THROWS))


@lru_cache(maxsize=32)
def _die(sides: int) -> Chance[int]:
    return Chance(range(1, sides + 1))


def checked_sides(sides: object) -> tuple[int, ...]:
    if not isinstance(sides, tuple | list):
        raise BadInput(f"dice lists the sides of each die, such as (6, 6); got {sides!r}.")
    whole_number(len(sides), Phrase("engine.input.dice"), 1, MAX_DICE)
    what = Phrase("engine.input.sides")
    checked = tuple(whole_number(count, what, 2, MAX_SIDES) for count in sides)
    if math.prod(checked) > MAX_THROWS:
        raise BadInput(Phrase("engine.input.throws", count=math.prod(checked), most=MAX_THROWS))
    return checked
