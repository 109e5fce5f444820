"""Chance steps: what can happen, with exact weights."""

import itertools
import math
import warnings
from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, Literal, TypeVar, overload

import msgspec

from boardlab._base.errors import BadInput, brief_repr, whole_number
from boardlab._base.text import Phrase
from boardlab.engine.weights import exact_weights, is_formula, read_weight

T = TypeVar("T", bound=Hashable)

MAX_DICE = 6
MAX_UNORDERED_DICE = 100
MAX_SIDES = 100
MAX_THROWS = 50_000


class Chance(Generic[T]):
    """A random step: equally likely outcomes, or a mapping from outcome to weight.

    Weights need not sum to 1. Write them as in a `Chain`: 2, 0.4, "2/5", or a formula of sympy.
    Equal outcomes are merged.
    """

    def __init__(self, outcomes: Mapping[T, Any] | Iterable[T]) -> None:
        try:
            given = dict(outcomes.items()) if hasattr(outcomes, "items") else Counter(outcomes)
        except TypeError:
            raise BadInput(Phrase("markov.rule.outcomes", got=brief_repr(outcomes))) from None
        for outcome, weight in given.items():
            given[outcome] = weight if type(weight) is int and weight > 0 else read_weight(weight)
            if given[outcome] is None:
                raise BadInput(
                    Phrase("markov.rule.weight", of=brief_repr(outcome), got=brief_repr(weight))
                )
        weights = exact_weights(given)
        if not weights:
            raise BadInput(Phrase("markov.rule.no_outcome"))
        self.outcomes: tuple[T, ...] = tuple(weights)
        self.weights: tuple[int, ...] = tuple(weights.values())
        self._bounds = tuple(itertools.accumulate(self.weights))
        self._has_formulas = any(map(is_formula, self.weights))
        self.total = 1 if self._has_formulas else self._bounds[-1]

    def sample(self, uniform: float) -> T:
        """The outcome that a number in [0, 1) stands for."""
        if self._has_formulas:
            raise BadInput(Phrase("markov.rule.formula_drawn"))
        point = (uniform if self.total < 1e300 else Fraction(uniform)) * self.total
        return self.outcomes[bisect_right(self._bounds, point)]

    def __eq__(self, other: object) -> bool:
        _warn_if_number(other, "markov.rule.chance_compared")
        return self is other

    __hash__ = object.__hash__


class Throw(msgspec.Struct, frozen=True, gc=False):
    """How the dice fell. A double is two or more dice, all equal."""

    faces: tuple[int, ...]
    total: int
    double: bool

    def __eq__(self, other: object) -> bool:
        _warn_if_number(other, "markov.rule.throw_compared")
        return msgspec.Struct.__eq__(self, other)

    __ne__, __hash__ = object.__ne__, msgspec.Struct.__hash__


def _warn_if_number(other: object, mistake: str) -> None:
    """No error, as a state that is sometimes a number may be compared so on purpose."""
    if isinstance(other, int):
        warnings.warn(str(Phrase(mistake, number=other)), stacklevel=3)


def throw_of(faces: tuple[int, ...]) -> Throw:
    return Throw(faces, sum(faces), len(faces) > 1 and len(set(faces)) == 1)


def _highest_first(faces: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(faces, reverse=True))


class Dice(Chance[Throw]):
    """Dice thrown together. Get them from `dice`, which keeps one copy of each set."""

    def __init__(self, sides: tuple[int, ...], by_total: bool, ordered: bool = True) -> None:
        self.sides, self._by_total = sides, by_total
        self._arranged = tuple if ordered else _highest_first
        falls = itertools.product(*(range(1, count + 1) for count in sides))
        self.throws = tuple(throw_of(self._arranged(faces)) for faces in falls)
        self.ways = float(len(self.throws))
        self._first_alike: dict[tuple[int, bool], Throw] = {}
        super().__init__(map(self.merged, self.throws))

    def sample(self, uniform: float) -> Throw:
        return self.throws[math.floor(uniform * self.ways)]

    def showing(self, faces: Sequence[int]) -> Throw | None:
        """The throw with these faces, if these dice can show them."""
        arranged = self._arranged(faces)
        return next((throw for throw in self.throws if throw.faces == arranged), None)

    def merged(self, throw: Throw) -> Throw:
        """The outcome that exact odds follow in place of this throw."""
        if self._by_total:
            return self._first_alike.setdefault((throw.total, throw.double), throw)
        return throw


@overload
def dice(*sides: int, by_total: bool = False, ordered: Literal[True] = True) -> Dice: ...
@overload
def dice(*sides: int, by_total: bool = False, ordered: bool) -> Chance[Throw]: ...
def dice(*sides: int, by_total: bool = False, ordered: bool = True) -> Chance[Throw]:
    """Dice with these numbers of sides.

    With `ordered=False` the faces come highest first, so that far fewer throws are told apart.
    A rule that looks only at the total and at doubles may set `by_total`. Exact odds then follow
    one throw of each kind, which is much quicker; a game still sees every face.
    """
    try:
        return _dice(by_total, ordered, *sides)
    except TypeError:  # Such as dice([6, 6]), which the cache cannot look up.
        return Dice(checked_sides(sides), by_total, ordered)


@lru_cache(maxsize=64, typed=True)
def _dice(by_total: bool, ordered: bool, *sides: int) -> Chance[Throw]:
    if ordered and len(sides) > MAX_DICE:
        raise BadInput(Phrase("markov.rule.ordered_dice", count=len(sides), most=MAX_DICE))
    if ordered:
        return Dice(checked_sides(sides), by_total)
    whole_number(len(sides), Phrase("engine.input.dice"), 1, MAX_UNORDERED_DICE)
    sides = tuple(checked_sides([count])[0] for count in sides)
    if len(sides) <= MAX_DICE and math.prod(sides) <= MAX_THROWS:
        return Dice(sides, by_total, ordered=False)
    return _handful(sides)


def _handful(sides: tuple[int, ...]) -> Chance[Throw]:
    """More unordered dice than `Dice` can list the falls of."""
    ways: Counter[tuple[int, ...]] = Counter({(): 1})
    for count in sides:
        before, ways = ways, Counter()
        for faces, face in itertools.product(before, range(1, count + 1)):
            ways[_highest_first((*faces, face))] += before[faces]
            if len(ways) > MAX_THROWS:
                raise BadInput(Phrase("markov.rule.handful", most=MAX_THROWS))
    return Chance({throw_of(faces): weight for faces, weight in ways.items()})


def die(sides: int = 6) -> Chance[int]:
    """One fair die, whose outcome is the number shown."""
    return _die(sides) if type(sides) is int else _die(_die_sides(sides))


@lru_cache(maxsize=32)
def _die(sides: int) -> Chance[int]:
    return Chance(range(1, _die_sides(sides) + 1))


def _die_sides(sides: object) -> int:
    return whole_number(sides, Phrase("engine.input.sides"), 1, MAX_THROWS)


def checked_sides(sides: object) -> tuple[int, ...]:
    if not isinstance(sides, tuple | list):
        raise BadInput(Phrase("engine.input.dice_list", got=brief_repr(sides)))
    whole_number(len(sides), Phrase("engine.input.dice"), 1, MAX_DICE)
    what = Phrase("engine.input.sides")
    checked = tuple(whole_number(count, what, 2, MAX_SIDES) for count in sides)
    if math.prod(checked) > MAX_THROWS:
        raise BadInput(Phrase("engine.input.throws", count=math.prod(checked), most=MAX_THROWS))
    return checked
