"""Run a rule down every branch of its chance steps, to get its exact odds."""

import math
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import Any, TypeVar

from boardlab._base.errors import BadInput
from boardlab.engine.chance import Chance

T = TypeVar("T", bound=Hashable)
S = TypeVar("S", bound=Hashable)

MAX_DEPTH = 200
MAX_BRANCHES = 1_000_000
MAX_STATES = 5_000


class Branches:
    """Answers a rule's chance steps so that repeated runs take every path once, as an odometer."""

    def __init__(self) -> None:
        self._steps: list[Chance[Any]] = []
        self._taken: list[int] = []
        self._odds = [(1, 1)]
        self._depth = 0

    def __call__(self, chance: Chance[T]) -> T:
        depth = self._depth
        self._depth = depth + 1
        if depth < len(self._taken):
            return chance.outcomes[self._taken[depth]]
        if depth == MAX_DEPTH:
            raise BadInput(f"One step of the rule asks chance more than {MAX_DEPTH} times.")
        if not isinstance(chance, Chance):
            raise BadInput(f"A rule can only roll a chance step, such as die(6); got {chance!r}.")
        weight, total = self._odds[depth]
        self._steps.append(chance)
        self._taken.append(0)
        self._odds.append((weight * chance.weights[0], total * chance.total))
        return chance.outcomes[0]

    def weigh(self, run: Callable[[], S]) -> dict[S, int]:
        """Each result of `run`, which asks this object, with a weight in proportion to its odds."""
        steps, taken, odds = self._steps, self._taken, self._odds
        found: list[tuple[S, tuple[int, int]]] = []
        for _ in range(MAX_BRANCHES):
            self._depth = 0
            found.append((run(), odds[-1]))
            while taken and taken[-1] + 1 == len(steps[-1].weights):
                del steps[-1], taken[-1], odds[-1]
            if not taken:
                return _on_common_denominator(found)
            taken[-1] += 1
            weight, total = odds[-2]
            odds[-1] = (weight * steps[-1].weights[taken[-1]], total * steps[-1].total)
        raise BadInput(f"One step of the rule can go more than {MAX_BRANCHES:,} ways.")


def _on_common_denominator(found: list[tuple[S, tuple[int, int]]]) -> dict[S, int]:
    common = math.lcm(*{total for _, (_, total) in found})
    weights: dict[S, int] = {}
    for result, (weight, total) in found:
        weights[result] = weights.get(result, 0) + weight * (common // total)
    return weights


def as_fractions(weights: dict[S, int]) -> dict[S, Fraction]:
    total = sum(weights.values())
    return {result: Fraction(weight, total) for result, weight in weights.items()}


def distribution(rule: Callable[[Branches], S]) -> dict[S, Fraction]:
    """The exact chance of each result of `rule(roll)`, where `roll(chance)` gives an outcome."""
    branches = Branches()
    return as_fractions(branches.weigh(lambda: rule(branches)))


def explore(
    step: Callable[[S], dict[S, int]], starts: Iterable[S], max_states: int = MAX_STATES
) -> dict[S, dict[S, int]]:
    """Every state that `step` can reach from `starts`, with the weights of its next states."""
    waiting = list(dict.fromkeys(starts))
    seen = set(waiting)
    rows: dict[S, dict[S, int]] = {}
    for state in waiting:
        rows[state] = step(state)
        fresh = [target for target in rows[state] if target not in seen]
        seen.update(fresh)
        waiting.extend(fresh)
        if len(seen) > max_states:
            raise BadInput(
                f"The rule reaches more than {max_states:,} states, such as {waiting[-1]!r}. "
                "Does something in its state grow without end?"
            )
    return rows
