"""The exact side of a user's game: its value, its chain and its best play."""

import copy
import inspect
import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from boardlab._base.errors import BadInput, brief_repr, flag, one_of, whole_number
from boardlab._base.text import Phrase, Translated
from boardlab.engine.distribution import Distribution
from boardlab.kit.digest import digest, is_changed
from boardlab.kit.fingerprint import fingerprint
from boardlab.markov import decisions
from boardlab.markov.decisions.policies import Policy, at_random, following
from boardlab.markov.decisions.steps import (
    End,
    NeverEnds,
    Step,
    TooLarge,
    check_hashable,
    check_repeats,
    mistake,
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


class Analysis:
    """A rule, and what can be worked out from it. `Ruleset` adds the `Game`."""

    def __init__(
        self,
        step: Step,
        start: Any,
        players: int = 1,
        name: str = "game",
        *,
        whose: Callable[[Any], int] | None = None,
        standing: Callable[[Any], Sequence[Any]] | None = None,
        draw: Callable[[Any], Any] | None = None,
        about: str = "",
        words: Mapping[str, tuple[str, str]] | None = None,
    ) -> None:
        check_takes(step, "step", "state", "roll", "choose")
        for what, function in {"whose": whose, "standing": standing, "draw": draw}.items():
            if function is not None:
                check_takes(function, what, "state")
        check_hashable(start)
        if not (isinstance(name, str) and name.strip() and name.isprintable()) or (
            len(name) > MAX_NAME_LENGTH
        ):
            raise BadInput(Phrase("kit.input.name", most=MAX_NAME_LENGTH, got=brief_repr(name)))
        self.step, self.start, self.name = step, start, name
        self.players = whole_number(players, Phrase("engine.input.players"), 1, MAX_PLAYERS)
        self.whose, self.standing, self.draw, self.about = whose, standing, draw, str(about)
        self.words = _checked_words({} if words is None else words)
        #: How often the rule has been seen to change, and its digest when it was last seen.
        self.revision, self.code = 0, ""
        #: By whether they are exact.
        self.solutions: dict[bool, decisions.Solution] = {}
        self.why_unsolved: str | Phrase = ""

    def solve(self, exact: bool = False) -> "decisions.Solution":
        """The best play of one or two players. `exact=True` gives fractions, for a small game."""
        self._check_has_value()
        self.refresh()
        if (exact := flag(exact, "exact")) not in self.solutions:
            self.solutions[exact] = decisions.solve(self.step, self.start, self.players, exact)
            self._note_own_changes()
        return self.solutions[exact]

    def value(self, policy: Policies = None, exact: bool = False) -> Any:
        """One player's mean points, a win being 1; or, of two, seat 0's chance to win.

        With two, a game that nobody wins or that never ends counts a half.
        policy: a function from a decision to an option or a `Chance` of options, "best" or
        "random"; or a list with one for each seat. None if nobody chooses.
        """
        self._check_has_value()
        try:
            return decisions.solve(self._following(policy), self.start, self.players, exact).value
        except NeverEnds as error:
            if policy in (None, "best"):
                raise
            raise mistake("stalls", state=error.state) from None

    def scores(self, policy: Policies = None) -> Distribution[Any]:
        """The exact distribution of all the points of one player, a win being 1."""
        from boardlab.markov.decisions.scoring import scores

        if self.players > 1:
            raise BadInput(Phrase("kit.input.scores_for_one", players=self.players))
        return scores(self._following(policy), self.start)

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
        found = fingerprint(self.step, self.start, self.players)
        self._note_own_changes()
        return found

    def quick_solution(self) -> "decisions.Solution | None":
        """The best play if it is known, or takes a moment to find. Otherwise see `why_unsolved`."""
        if False not in self.solutions and not self.why_unsolved:
            try:
                self._check_has_value()
                found = decisions.solve(self.step, self.start, self.players, False, QUICK_STATES)
                self.solutions[False] = found
            except BadInput as error:
                self.why_unsolved = LARGE if isinstance(error, TooLarge) else error.message
            self._note_own_changes()
        return self.solutions.get(False)

    def refresh(self) -> None:
        """In a notebook, `GOAL = 100` or a helper written anew changes the rule under its name."""
        before, self.code = self.code, digest(self.step, self.start)
        if is_changed(before, self.code):
            self.revision += 1
            self._forget()

    def _note_own_changes(self) -> None:
        """A rule that has just been run may have filled a memo, which is no change of the rule."""
        self.code = digest(self.step, self.start)

    def starting_at(self, state: Any) -> Self:
        """The same rules from another start."""
        other = copy.copy(self)
        other.start, other.code = state, ""
        other._forget()
        return other

    def _forget(self) -> None:
        self.solutions, self.why_unsolved = {}, ""
        vars(self).pop("fingerprint", None)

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


def is_large(cause: object) -> bool:
    """Whether the only reason for having no solution is that nobody has asked for it."""
    return isinstance(cause, Phrase) and cause.key == LARGE.key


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
