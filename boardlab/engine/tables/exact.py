"""Run a rule down every branch of its chance steps, to get its exact odds."""

import math
import random
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import Any, TypeVar

from boardlab._base.errors import BadInput, brief_repr
from boardlab._base.progress import Meter
from boardlab._base.text import Phrase
from boardlab.engine.chance import Chance, as_chance
from boardlab.engine.distribution import Distribution, UnfixedResult, check_result, of_chance
from boardlab.engine.mistakes import check_keys, checking_rule, has_keys_to_check

T = TypeVar("T", bound=Hashable)
S = TypeVar("S", bound=Hashable)

MAX_DEPTH = 200
MAX_BRANCHES = 3_000_000
MAX_STATES = 5_000
#: After so many branches of one step, random probes tell whether it is hopelessly wide.
_PROBED_AFTER = 20_000
_PROBES = 1_000
#: At most so many runs are repeated to check what the rule uses as keys.
_RUNS_CHECKED = 50_000
#: So many paths of a rule's first step are run twice. Later steps get fewer, down to one in eight.
_REPEATS, _RAREST_REPEAT = 100, 8


class _TooDeep(BadInput):
    pass


class Branches:
    """Answers a rule's chance steps so that repeated runs take every path once, as an odometer."""

    def __init__(self) -> None:
        #: For each roll on the path: what was rolled, and the place of the outcome that it gives.
        self._steps: list[Chance[Any]] = []
        self._taken: list[int] = []
        self._depth = 0
        self._probing = False
        self._checks_left, self._rules_weighed = _RUNS_CHECKED, 0
        self._sampler = random.Random(0)
        #: Whether any run so far has made a hidden roll.
        self.has_hidden = False

    def roll(self, chance: Chance[T], hidden: bool = False) -> T:
        """A hidden roll has the odds of any other. It matters only to those who choose."""
        if hidden:
            self.has_hidden = True
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._steps) or chance is not self._steps[depth]:
            chance = self._meet(chance, depth)
        return chance.outcomes[self._taken[depth]]

    __call__ = roll

    @property
    def rolled(self) -> tuple[Any, ...]:
        """The outcomes that this run has had so far."""
        path = zip(self._steps[: self._depth], self._taken, strict=False)
        return tuple([chance.outcomes[place] for chance, place in path])

    def weigh(self, run: Callable[[], S]) -> dict[S, int]:
        """Each result of `run`, which asks this object, with a weight in proportion to its odds."""
        weights = self._weigh(run)
        if self._checks_left > 0 and has_keys_to_check():
            check_keys(lambda: self._weigh(lambda: self._run_to_check(run)))
        return weights

    def weigh_rule(self, run: Callable[[], S]) -> dict[S, int]:
        """As `weigh`, for a user's rule, which must give the same result for the same rolls."""
        weights = self.weigh(run)
        count = self._rules_weighed = self._rules_weighed + 1
        for _ in range(_REPEATS // count or count % _RAREST_REPEAT == 0):
            result = self._probe(run)
            self._depth = 0
            if run() != result or result not in weights:
                check_result(result)
                raise BadInput(Phrase("markov.rule.impure"))
        return weights

    def _probe(self, run: Callable[[], S]) -> S:
        """Returns the result of a new, random path."""
        self._steps, self._taken, self._depth, self._probing = [], [], 0, True
        try:
            return run()
        finally:
            self._probing = False

    def _run_to_check(self, run: Callable[[], object]) -> None:
        self._checks_left -= 1
        if self._checks_left < 0:
            raise StopIteration
        run()

    def _weigh(self, run: Callable[[], S]) -> dict[S, int]:
        steps, taken = self._steps, self._taken
        steps.clear()
        taken.clear()
        weights: dict[S, int] = {}
        # The weights are out of `common`. `odds[d]` is the (weight, total) of the first d rolls.
        common, odds = 1, [(1, 1)]
        for branch in range(MAX_BRANCHES):
            self._depth = 0
            result = run()
            depth = len(steps) - 1
            if self._depth <= depth:
                raise BadInput(Phrase("markov.rule.impure"))
            try:
                so_far = weights.get(result, 0)
            except TypeError:
                raise UnfixedResult(result) from None
            if depth < 0:
                return {result: 1}
            while (known := len(odds) - 1) < depth:
                (weight, total), step = odds[known], steps[known]
                odds.append((weight * step.weights[taken[known]], total * step.denominator))
            (weight, total), step, place = odds[depth], steps[depth], taken[depth]
            total *= step.denominator
            if common % total:
                factor = total // math.gcd(common, total)
                weights = {found: share * factor for found, share in weights.items()}
                common, so_far = common * factor, so_far * factor
            weights[result] = so_far + weight * step.weights[place] * (common // total)
            while place + 1 == len(step.weights):
                if not depth:
                    return weights
                del steps[depth], taken[depth], odds[depth]
                depth -= 1
                step, place = steps[depth], taken[depth]
            taken[depth] = place + 1
            if branch == _PROBED_AFTER and self._is_hopeless(run):
                break
        raise BadInput(Phrase("markov.rule.too_wide", most=MAX_BRANCHES))

    def _meet(self, chance: Chance[Any], depth: int) -> Chance[Any]:
        chance = as_chance(chance)
        if depth < len(self._steps):  # A rule may make its chance step anew at each run.
            if chance.weights != self._steps[depth].weights:
                raise BadInput(Phrase("markov.rule.impure"))
        elif depth == MAX_DEPTH:
            raise _TooDeep(Phrase("markov.rule.too_deep", most=MAX_DEPTH))
        else:
            self._steps.append(chance)
            self._taken.append(self._sampler.randrange(len(chance.weights)) if self._probing else 0)
        return chance

    def _is_hopeless(self, run: Callable[[], object]) -> bool:
        """The product of the forks on a random path is, on average, the number of paths (Knuth)."""
        path, found = (self._steps, self._taken), 0
        for _ in range(_PROBES):
            self._probe(run)
            # The cap keeps one rare, long path from deciding.
            found += min(math.prod(len(step.weights) for step in self._steps), 5 * MAX_BRANCHES)
        self._steps, self._taken = path
        return found / _PROBES > 1.5 * MAX_BRANCHES


def as_fractions(weights: dict[S, int]) -> dict[S, Fraction]:
    total = sum(weights.values())
    return {result: Fraction(weight, total) for result, weight in weights.items()}


def distribution(rule: Callable[[Branches], S] | Chance[S]) -> Distribution[S]:
    """The exact chance of each result of `rule(roll)`, where `roll(chance)` gives an outcome.

    In place of a rule it takes a chance step, such as `die(6)`, and gives that of its outcomes.
    """
    if not callable(rule):
        return of_chance(as_chance(rule))
    branches = Branches()

    def run() -> S:
        meter(1)
        return rule(branches)

    try:
        with checking_rule(), Meter("Branches", None, unit_scale=True, unit="") as meter:
            weights = branches.weigh_rule(run)
    except _TooDeep:
        raise BadInput(Phrase("chance.endless", most=MAX_DEPTH)) from None
    for result in weights:
        check_result(result)
    return Distribution.of(weights)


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
                Phrase(
                    "markov.rule.too_many_states", most=max_states, state=brief_repr(waiting[-1])
                )
            )
    return rows
