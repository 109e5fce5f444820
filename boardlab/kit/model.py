"""The exact side of a user's game: its value, its chain and its best play."""

import hashlib
import inspect
import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import cloudpickle

from boardlab._base.errors import BadInput, brief_repr, flag, one_of, whole_number
from boardlab._base.text import Phrase, Translated
from boardlab.kit.fingerprint import fingerprint
from boardlab.markov import decisions
from boardlab.markov.decisions.policies import Policy, at_random, following
from boardlab.markov.decisions.steps import (
    End,
    Step,
    TooLarge,
    check_hashable,
    check_repeats,
    unwrapped,
)

if TYPE_CHECKING:
    from boardlab.markov import Chain

Policies: TypeAlias = Policy | str | Sequence[Policy | str | None] | None

MAX_PLAYERS = 6
MAX_NAME_LENGTH = 40
#: A game of up to so many positions is solved in a few seconds, and so without being asked.
QUICK_STATES = 120_000
LARGE = Phrase("kit.notice.large", most=QUICK_STATES)
_RUNS_TRIED_TWICE = 5_000


class Model:
    """All of a `Ruleset` but its `Game`, which is built on this."""

    def __init__(
        self,
        step: Step,
        start: Any,
        players: int = 1,
        name: str = "game",
        *,
        whose: Callable[[Any], int] | None = None,
        draw: Callable[[Any], Any] | None = None,
        about: str = "",
        words: Mapping[str, tuple[str, str]] | None = None,
    ) -> None:
        check_takes(step, "step", "state", "roll", "choose")
        for what, function in {"whose": whose, "draw": draw}.items():
            if function is not None:
                check_takes(function, what, "state")
        check_hashable(start)
        if not (isinstance(name, str) and name.strip() and name.isprintable()) or (
            len(name) > MAX_NAME_LENGTH
        ):
            raise BadInput(Phrase("kit.input.name", most=MAX_NAME_LENGTH, got=brief_repr(name)))
        self.step, self.start, self.name = step, start, name
        self.players = whole_number(players, Phrase("engine.input.players"), 1, MAX_PLAYERS)
        self.whose, self.draw, self.about = whose, draw, str(about)
        self.words = _checked_words({} if words is None else words)
        #: By whether they are exact.
        self.solutions: dict[bool, decisions.Solution] = {}
        #: How often the rule has been seen to change, and what it was when last seen.
        self.revision = 0
        self._seen: bytes | None = None

    def solve(self, exact: bool = False) -> "decisions.Solution":
        """The best play of one or two players. `exact=True` gives fractions, for a small game."""
        self._check_has_value()
        self._forget_if_changed()
        if (exact := flag(exact, "exact")) not in self.solutions:
            self.solutions[exact] = decisions.solve(self.step, self.start, self.players, exact)
            self._seen = self._snapshot()  # The rule may have filled a memo of its own.
        return self.solutions[exact]

    def value(self, policy: Policies = None, exact: bool = False) -> Any:
        """One player's mean points, a win being 1; or, of two, seat 0's chance to win.

        With two, a game that nobody wins or that never ends counts a half.
        policy: a function from a decision to an option or a `Chance` of options, "best" or
        "random"; or a list with one for each seat. None if nobody chooses.
        """
        self._check_has_value()
        return decisions.solve(self._following(policy), self.start, self.players, exact).value

    def chain(self, policy: Policies = None) -> "Chain":
        """The game's chain under a policy. Each `End` is absorbing; points are left out."""
        from boardlab.markov import Chain
        from boardlab.markov.decisions.solution import MAX_STATES

        followed, runs = self._following(policy), itertools.count()

        def step(state: Any, roll: Any) -> Any:
            if isinstance(state, End):
                return state
            rolled: list[Any] = []
            result = followed(state, lambda chance: _noted(rolled, roll(chance)), None)
            after = unwrapped(state, self.players, result)[1]
            if next(runs) < _RUNS_TRIED_TWICE:
                check_repeats(followed, state, rolled, (), result)
            return End(after.winner, after.score) if isinstance(after, End) else after

        try:
            return Chain.from_rule(step, self.start, MAX_STATES)
        except TooLarge:  # Its advice, to raise max_states=, cannot be followed here.
            raise TooLarge(Phrase("kit.notice.large_chain", most=MAX_STATES)) from None

    def word(self, text: str) -> Translated:
        """A name, an option or a label in both languages, as far as `words` has it."""
        return Translated(*self.words.get(text, (text, text)))

    @property
    def title(self) -> Translated:
        return self.word(self.name)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.step, self.start, self.players)

    @cached_property
    def why_unsolved(self) -> str | Phrase:
        """Empty if the best play takes a moment to find. It depends on the rules alone."""
        try:
            self._check_has_value()
            if False not in self.solutions:
                solution = decisions.solve(self.step, self.start, self.players, False, QUICK_STATES)
                self.solutions[False] = solution
        except TooLarge:
            return LARGE
        except BadInput as error:
            return error.message
        return "" if len(self.solutions[False]) <= QUICK_STATES else LARGE

    def _forget_if_changed(self) -> None:
        """In a notebook, `GOAL = 100` or a helper written anew changes the rule under its name."""
        seen, self._seen = self._seen, self._snapshot()
        if seen not in (None, self._seen):
            self.solutions, self.revision = {}, self.revision + 1
            for name in ("fingerprint", "why_unsolved"):
                vars(self).pop(name, None)

    def _snapshot(self) -> bytes | None:
        """cloudpickle writes a notebook's function together with all that it refers to."""
        try:
            return hashlib.sha256(cloudpickle.dumps((self.step, self.start))).digest()
        except Exception:
            return None

    def _check_has_value(self) -> None:
        if self.players > 2:
            raise BadInput(Phrase("kit.input.too_many_to_solve", players=self.players))

    def _following(self, given: Policies) -> Step:
        by_seat = list(given) if isinstance(given, list | tuple) else [given] * self.players
        if len(by_seat) != self.players:
            raise BadInput(Phrase("kit.input.policies", count=len(by_seat), players=self.players))
        return following(self.step, [self._policy(policy) for policy in by_seat])

    def _policy(self, given: Any) -> Policy | None:
        if isinstance(given, str):
            is_best = one_of(given, Phrase("kit.input.policy"), ("best", "random")) == "best"
            return self.solve().policy if is_best else at_random
        if given is not None:
            check_takes(given, "policy", "decision")
        policy: Policy | None = given
        return policy

    def __deepcopy__(self, memo: object) -> Self:
        """Copies of a game share its rules, whose solution may be large."""
        return self

    def __repr__(self) -> str:
        players = "1 player" if self.players == 1 else f"{self.players} players"
        return f"<{type(self).__name__} {self.name!r}: {players}, from {brief_repr(self.start)}>"


def check_takes(function: Any, what: str, *parameters: str) -> None:
    try:
        inspect.signature(function).bind(*parameters)
    except ValueError:
        return  # Some built-in functions do not tell.
    except TypeError:
        shape, got = f"{what}({', '.join(parameters)})", getattr(function, "__name__", None)
        raise BadInput(
            Phrase("kit.input.function", shape=shape, got=got or brief_repr(function))
        ) from None


def _checked_words(words: Any) -> dict[str, tuple[str, str]]:
    if isinstance(words, Mapping) and all(
        isinstance(pair, tuple | list) and list(map(type, pair)) == [str, str]
        for pair in words.values()
    ):
        return {str(text): (pair[0], pair[1]) for text, pair in words.items()}
    raise BadInput(Phrase("kit.input.words", got=brief_repr(words)))


def _noted(outcomes: list[Any], outcome: Any) -> Any:
    outcomes.append(outcome)
    return outcome
