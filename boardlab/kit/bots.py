"""The bots of a user's game. Each is a policy, and rolls when it is asked to."""

import warnings

from boardlab._base.text import Phrase
from boardlab.engine import bots
from boardlab.engine.chance import Chance
from boardlab.engine.steps import Decision, Move, Roll
from boardlab.kit.model import check_takes
from boardlab.kit.referee import Choose, View
from boardlab.markov.decisions.policies import Policy, place_of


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
        best = view.ruleset.solutions.get(False) or view.ruleset.solve()
        return Choose(place_of(best.policy(decision.about), decision.about))


class SensibleBot(BestBot):
    """At its best where that takes a moment to find, and otherwise at random."""

    NAME = "sensible"
    TRUSTED = True

    def choose(self, view: View, decision: Decision) -> Move:
        if not (cause := view.ruleset.why_unsolved):
            return super().choose(view, decision)
        if view.ruleset.players <= 2:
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
        answer = answer.sample(view.table.whim()) if isinstance(answer, Chance) else answer
        return Choose(place_of(answer, decision.about))
