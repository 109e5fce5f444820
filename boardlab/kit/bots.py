"""The bots of a user's game. Each is a policy, and rolls when it is asked to."""

import warnings

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.engine import bots
from boardlab.engine.steps import Decision, Move, Roll
from boardlab.kit.analysis import check_takes, is_large
from boardlab.kit.referee import Choose, View
from boardlab.markov.decisions.policies import Policy, is_mixed, place_of


class RandomBot(bots.Bot):
    NAME = "random"
    TRUSTED = True

    def roll(self, view: View, decision: Decision) -> Move:
        return Roll()

    def choose(self, view: View, decision: Decision) -> Move:
        return Choose(int(view.table.whim() * len(decision.about.options)))


class BestBot(RandomBot):
    """It has the game solved when it first has a choice."""

    NAME = "best"
    TRUSTED = True

    def choose(self, view: View, decision: Decision) -> Move:
        rules = view.analysis
        if False not in rules.solutions and rules.why_unsolved and not is_large(rules.why_unsolved):
            raise BadInput(rules.why_unsolved)
        best = rules.solutions.get(False) or rules.solve()
        return Choose(place_of(best.policy(decision.about), decision.about))


class SensibleBot(BestBot):
    """At its best once the game is solved, or if that takes a moment. Otherwise it is random."""

    NAME = "sensible"
    TRUSTED = True

    _may_be_random = True

    def for_simulation(self) -> "SensibleBot":
        """Figures from random play must not pass for those of sensible play."""
        strict = SensibleBot()
        strict._may_be_random = False
        return strict

    def choose(self, view: View, decision: Decision) -> Move:
        if len(decision.about.options) == 1:
            return Choose(0)
        if view.analysis.quick_solution() is not None:
            return super().choose(view, decision)
        cause = view.analysis.why_unsolved
        if not self._may_be_random:
            raise BadInput(Phrase("kit.input.which_bots", cause=cause))
        warnings.warn(str(Phrase("kit.notice.random", cause=cause)), stacklevel=1)
        return RandomBot.choose(self, view, decision)


class PolicyBot(RandomBot):
    def __init__(self, policy: Policy) -> None:
        check_takes(policy, "policy", "decision")
        self.policy = policy

    @property
    def name(self) -> str:
        """Never that of a shipped bot, which a save would seat in its place without a word."""
        name = getattr(self.policy, "__name__", "")
        return "policy" if name in ("", "<lambda>", "policy") else f"policy {name}"

    def choose(self, view: View, decision: Decision) -> Move:
        answer = self.policy(decision.about)
        answer = answer.sample(view.table.whim()) if is_mixed(answer, decision.about) else answer
        return Choose(place_of(answer, decision.about))
