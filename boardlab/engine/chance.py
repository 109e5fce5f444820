"""Chance steps: what can happen, with exact weights."""

import itertools
import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, ItemsView, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from numbers import Integral, Real
from typing import Any, Generic, Literal, TypeVar, overload

import msgspec

from boardlab._base.errors import BadInput, brief_repr, whole_number
from boardlab._base.text import Phrase
from boardlab.engine.mistakes import Confusion, hash_for_checking
from boardlab.engine.weights import are_chances, checked_weights, is_formula

T = TypeVar("T", bound=Hashable)

MAX_DICE = 6
MAX_UNORDERED_DICE = 100
MAX_SIDES = 100
MAX_THROWS = 50_000


class Chance(Generic[T]):
    """A random step: equally likely outcomes, or a mapping from outcome to weight.

    Write weights as in a `Chain`: 2, 0.4, "2/5", or a formula of sympy. If all are under 1 they
    are chances, and must sum to 1. Equal outcomes are merged.
    """

    def __init__(self, outcomes: Mapping[T, Any] | Iterable[T]) -> None:
        try:
            given = dict(outcomes.items()) if hasattr(outcomes, "items") else _counted(outcomes)
        except TypeError:
            raise BadInput(Phrase("markov.rule.outcomes", got=brief_repr(outcomes))) from None
        weights = checked_weights(given)
        self._set_weights(weights, weights.values())

    @staticmethod
    def of_weights(outcomes: Iterable[T], weights: Iterable[int]) -> "Chance[T]":
        """A chance step from distinct outcomes and positive whole weights, which are trusted."""
        chance: Chance[T] = object.__new__(Chance)
        chance._set_weights(outcomes, weights)
        return chance

    def _set_weights(self, outcomes: Iterable[T], weights: Iterable[int]) -> None:
        self.outcomes: tuple[T, ...] = tuple(outcomes)
        self.weights: tuple[int, ...] = tuple(weights)
        self._has_formulas = any(map(is_formula, set(self.weights)))
        #: The sum of the weights.
        self.denominator = 1 if self._has_formulas else sum(self.weights)

    @cached_property
    def _bounds(self) -> tuple[int, ...]:
        return tuple(itertools.accumulate(self.weights))

    def sample(self, uniform: float) -> T:
        """The outcome that a number in [0, 1) stands for."""
        if self._has_formulas:
            raise BadInput(Phrase("markov.rule.formula_drawn"))
        point = (uniform if self.denominator < 1e300 else Fraction(uniform)) * self.denominator
        return self.outcomes[bisect_right(self._bounds, point)]

    @cached_property
    def _lookalikes(self) -> list[Any]:
        """What a rule that forgets to roll may take this for."""
        seen = (one.total if isinstance(one, Throw) else one for one in self.outcomes)
        return list(dict.fromkeys(seen))

    def _refuse_comparison(self, other: object) -> None:
        if isinstance(other, Real | str | tuple) and other in self._lookalikes:
            raise Confusion(Phrase("chance.not_rolled_compared", got=brief_repr(other)))

    def __eq__(self, other: object) -> bool:
        self._refuse_comparison(other)
        return self is other

    def __hash__(self) -> int:
        return hash_for_checking(object.__hash__(self), lambda: self._lookalikes)

    def __bool__(self) -> bool:
        raise Confusion(Phrase("chance.not_rolled_tested"))


def _counted(outcomes: Iterable[T]) -> Counter[T]:
    """Pairs of an outcome and its chance are refused, as each would be an outcome of its own."""
    listed: list[Any] = list(outcomes)
    if listed and all(type(one) in (tuple, list) and len(one) == 2 for one in listed):
        first, second = zip(*listed, strict=True)
        if (
            isinstance(outcomes, ItemsView)
            or are_chances(second, first)
            or are_chances(first, second)
        ):
            raise BadInput(Phrase("chance.pairs", got=brief_repr(listed)))
    return Counter(listed)


def as_chance(step: Any) -> Chance[Any]:
    """What a rule rolls, as a `Chance`. It may also be a die of icepool."""
    if isinstance(step, Chance):
        return step
    if type(step).__module__.startswith("icepool.") and isinstance(step, Mapping):
        return _from_icepool(step)
    raise BadInput(Phrase("markov.rule.not_chance", got=brief_repr(step)))


_from_icepool = lru_cache(maxsize=64)(Chance)


class Throw(msgspec.Struct, frozen=True, gc=False):
    """How the dice fell. A double is two or more dice, all equal."""

    faces: tuple[int, ...]
    total: int
    double: bool

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Throw):
            return self.faces == other.faces
        if isinstance(other, tuple | list | set | frozenset):
            is_meant = bool(other) and all(isinstance(face, Integral) for face in other)
        else:
            is_meant = isinstance(other, Real) and (other == self.total or other in self.faces)
        if is_meant:
            raise Confusion(Phrase("chance.throw_compared", got=brief_repr(other)))
        return False

    __ne__ = object.__ne__

    def __hash__(self) -> int:
        # It has the hash of its faces, so that a set of tuples compares it too.
        return hash_for_checking(hash(self.faces), lambda: (self.total,))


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
