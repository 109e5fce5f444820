"""The exact chance of each result, and what follows from it."""

import itertools
import math
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, NoReturn, TypeVar

from boardlab._base.errors import BadInput, brief_repr, whole_number
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.engine import bars, sums
from boardlab.engine.chance import Chance, Throw, as_chance
from boardlab.engine.mistakes import check_keys, checking_rule, is_checking_rule
from boardlab.engine.weights import as_fraction, exact_weights, is_formula, read_chance

S = TypeVar("S", bound=Hashable)
R = TypeVar("R", bound=Hashable)

MAX_TERMS = 100_000
_LONGEST_REPR = 5_000


class Distribution(dict[S, Fraction], Chance[S]):  # type: ignore[misc]  # It has no hash.
    """A dict from each result to its exact chance. A rule can roll it, like a die."""

    def __init__(self, *chances: Any) -> None:
        dict.__init__(self, *chances)

    @staticmethod
    def of(weights: Mapping[R, Any]) -> "Distribution[R]":
        """The distribution whose chances are in proportion to whole numbers or formulas."""
        if any(map(is_formula, weights.values())):
            shares = exact_weights(weights).items()
            return Distribution({result: share.factor() for result, share in shares})
        weights = exact_weights(weights)
        total, common = sum(weights.values()), math.gcd(*weights.values())
        pairs = progress(weights.items(), "Reducing fractions")
        made = Distribution[R]({result: Fraction(weight, total) for result, weight in pairs})
        made._set_weights(weights, (weight // common for weight in weights.values()))
        return made

    def mean(self) -> Any:
        """The expected value, as a Fraction."""
        return self._share(sum(value * weight for value, weight in self._numbers().items()))

    def variance(self) -> Any:
        """The mean squared distance from the mean, as a Fraction."""
        squares = sum(value**2 * weight for value, weight in self._numbers().items())
        variance = self._share(squares) - self.mean() ** 2
        return variance.factor() if is_formula(variance) else variance

    def quantile(self, share: Any) -> S:
        """The least result x for which the chance of x or less is at least `share`."""
        level = read_chance(share)
        if level is None or not 0 <= level <= 1:
            raise BadInput(Phrase("chance.quantile", got=brief_repr(share)))
        if self._has_formulas:
            raise BadInput(Phrase("chance.quantile_of_formulas"))
        try:
            pairs = sorted(zip(self.outcomes, self.weights, strict=True))
        except TypeError:
            raise BadInput(Phrase("chance.unordered", got=brief_repr(list(self)))) from None
        needed = math.ceil(as_fraction(level) * self.denominator)
        reached = itertools.accumulate(weight for _, weight in pairs)
        return next(pair[0] for pair, up in zip(pairs, reached, strict=True) if up >= needed)

    def chance(self, event: Callable[[S], object]) -> Any:
        """The chance that `event(result)` holds, as a Fraction."""
        return self._share(sum(self._where(event).values()))

    def given(self, event: Callable[[S], object]) -> "Distribution[S]":
        """The distribution on the condition that `event(result)` holds."""
        if not (weights := self._where(event)):
            raise BadInput(Phrase("chance.impossible"))
        return Distribution.of(weights)

    def map(self, function: Callable[[S], R]) -> "Distribution[R]":
        """The distribution of `function(result)`."""
        weights: dict[R, Any] = {}
        for value, weight in zip(self._applied(function), self.weights, strict=True):
            check_result(value)
            weights[value] = weights.get(value, 0) + weight
        with suppress(TypeError):
            weights = dict(sorted(weights.items()))
        return Distribution.of(weights)

    def sum_of(self, count: Any) -> "Distribution[Any]":
        """The sum of `count` independent results. `count` may be a distribution or a die too."""
        counts = {
            whole_number(int(n) if type(n) is bool else n, Phrase("chance.terms"), 0, MAX_TERMS): w
            for n, w in _as_distribution(count)._numbers().items()
        }
        return _summed(sums.repeated(self._numbers(), counts), self)

    def __add__(self, other: Any) -> "Distribution[Any]":
        """The sum of a result and an independent result of `other`, or a number."""
        other = _as_distribution(other)
        return _summed(sums.added(self._numbers(), other._numbers()), self, other)

    __radd__ = __add__

    def __neg__(self) -> "Distribution[Any]":
        return _summed({-value: weight for value, weight in self._numbers().items()}, self)

    def __sub__(self, other: Any) -> "Distribution[Any]":
        return self + -_as_distribution(other)

    def __rsub__(self, other: Any) -> "Distribution[Any]":
        return _as_distribution(other) - self

    def __mul__(self, other: Any) -> NoReturn:
        raise BadInput(Phrase("chance.product"))

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        self._refuse_comparison(other)
        return dict.__eq__(self, other)

    __ne__ = object.__ne__

    def __bool__(self) -> bool:
        """Libraries test a dict for being empty, so only a rule is refused."""
        return Chance.__bool__(self) if is_checking_rule() else len(self) > 0

    def __repr__(self) -> str:
        with suppress(ValueError):  # Python does not print whole numbers of over 4,300 digits.
            if len(self) < _LONGEST_REPR // 20 and len(text := dict.__repr__(self)) < _LONGEST_REPR:
                return text
        return f"<Distribution of {len(self):,} results>"

    def _repr_svg_(self) -> str | None:
        if self._has_formulas:
            return None
        if not all(map(_is_number, self)) or any(type(result) is bool for result in self):
            return bars.of_results(dict(zip(self.outcomes, self.weights, strict=True)))
        return bars.of_numbers(self._numbers(), self.mean(), self.variance())

    def __getattr__(self, name: str) -> Any:
        """What a `Chance` holds is worked out again after the dict has been changed."""
        if name not in ("outcomes", "weights", "denominator", "_has_formulas"):
            return object.__getattribute__(self, name)
        weights = exact_weights(self)
        self._set_weights(weights, weights.values())
        return getattr(self, name)

    def _numbers(self) -> dict[Any, Any]:
        """The weights by result, with each float as the fraction that it stands for."""
        weights: dict[Any, Any] = {}
        for result, weight in zip(self.outcomes, self.weights, strict=True):
            value = result if type(result) is int else _exactly(result)
            weights[value] = weights.get(value, 0) + weight
        return weights

    def _share(self, weight: Any) -> Any:
        if self._has_formulas and hasattr(weight, "factor"):
            return weight.factor()
        return Fraction(weight) / self.denominator

    def _where(self, event: Callable[[S], object]) -> dict[S, Any]:
        if not callable(event):
            raise BadInput(Phrase("chance.function", got=brief_repr(event)))
        holds = self._applied(lambda result: bool(event(result)))
        return dict(itertools.compress(zip(self.outcomes, self.weights, strict=True), holds))

    def _applied(self, function: Callable[[S], R]) -> list[R]:
        if not callable(function):
            raise BadInput(Phrase("chance.function", got=brief_repr(function)))
        with checking_rule():
            values = list(map(function, self.outcomes))
            check_keys(lambda: list(map(function, self.outcomes)))
        return values


def _forgetting(change: Callable[..., Any]) -> Callable[..., Any]:
    def changed(self: Distribution[Any], *arguments: Any, **named: Any) -> Any:
        vars(self).clear()
        return change(self, *arguments, **named)

    return changed


_CHANGES = "__setitem__ __delitem__ __ior__ clear pop popitem setdefault update"
for _name in _CHANGES.split():
    setattr(Distribution, _name, _forgetting(getattr(dict, _name)))


class UnfixedResult(BadInput):
    """A rule gave a list, say, which cannot be told from the other results."""

    def __init__(self, result: object) -> None:
        key = "chance.not_rolled" if isinstance(result, Chance) else "markov.rule.result"
        super().__init__(Phrase(key, got=brief_repr(result)))
        self.result = result


def check_result(result: object) -> None:
    if isinstance(result, Chance):
        raise UnfixedResult(result)
    if type(result) is tuple and (dice := [one for one in result if isinstance(one, Chance)]):
        raise UnfixedResult(dice[0])
    try:
        hash(result)
    except TypeError:
        raise UnfixedResult(result) from None


def of_chance(chance: Chance[S]) -> Distribution[S]:
    return Distribution.of(dict(zip(chance.outcomes, chance.weights, strict=True)))


def _as_distribution(other: Any) -> Distribution[Any]:
    if isinstance(other, Distribution):
        return other
    return Distribution.of({other: 1}) if _is_number(other) else of_chance(as_chance(other))


def _is_number(value: Any) -> bool:
    if isinstance(value, float | Decimal):
        return math.isfinite(value)
    return isinstance(value, Real) or getattr(value, "dtype", None) == "bool"


def _exactly(result: Any) -> int | Fraction:
    if not _is_number(result):
        key = "throw_as_number" if isinstance(result, Throw) else "not_a_number"
        raise BadInput(Phrase(f"chance.{key}", got=brief_repr(result)))
    if isinstance(result, Integral) or result == int(result):
        return int(result)
    return (
        Fraction(result) if isinstance(result, Fraction | Decimal) else as_fraction(float(result))
    )


def _summed(weights: Mapping[Any, Any], *terms: Distribution[Any]) -> Distribution[Any]:
    """Floats are added as fractions and rounded at the end, so that 0.1 + 0.2 is 0.3."""
    has_floats = any(isinstance(result, float) for term in terms for result in term)
    rounded: dict[Any, Any] = {}
    for value in sorted(weights):
        result = float(value) if has_floats else value
        rounded[result] = rounded.get(result, 0) + weights[value]
    return Distribution.of(rounded)
