"""Lesson 7: a fire is rare for one flat and common in a class."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from boardlab.firstflat.odds import fire_risk, insurance, landing, throw_luck
from boardlab.firstflat.referee.fortune import obey
from boardlab.firstflat.referee.sandbox import ME, Sandbox
from boardlab.firstflat.state import Player
from boardlab.lesson import odds
from boardlab.lesson.activity import PAIRS, Activity, Shares
from boardlab.lesson.shipped.luck.activity import BOARD, ITEMS, RULES
from boardlab.lesson.tries import Roll, Try

FIRE = fire_risk(1, BOARD)


class Insure(Activity):
    tries = 20
    names = ("fire", "safe")
    policy = insurance(tries, {"items": ITEMS}, board=BOARD)

    @cached_property
    def turns_a_roll(self) -> float:
        """For a token that follows no arrows."""
        square = next(at for at, one in enumerate(BOARD.squares, 1) if one.kind == "luck")
        return float(1 / landing(BOARD)[square])

    def theory(self) -> tuple[Fraction, ...]:
        return (FIRE, 1 - FIRE)

    def quantity(self, shares: Shares) -> float:
        return odds.at_least_once(float(shares[0]), PAIRS * self.tries)

    def choices(self, past: Sequence[Try]) -> tuple[str, ...]:
        return ("",) if past else ("insure", "risk")

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        """The state is the player afterwards. Of the table's lines, only the fire is obeyed."""
        line, insures = throw_luck(roll, BOARD), choice == "insure"
        owner = past[-1].state if past else Player(items=ITEMS, insurance=insures)
        premium = self.policy.price if insures else 0
        if line.effect != "fire":
            return Try(1, -premium, owner, line.sum)
        alone = Sandbox(BOARD, RULES, owner)
        before, after = alone.view.wealth(ME), alone.after(partial(obey, line=line))
        return Try(0, after.wealth(ME) - before - premium, after.player(ME), line.sum)

    def _figures(self) -> dict[str, Any]:
        policy, rolls = self.policy, PAIRS * self.tries
        everything = sum(BOARD.list_prices.values())
        low, high = odds.usual_counts(rolls, FIRE)
        return {
            "worth": policy.payout,
            "premium": policy.price,
            "fire_sum": next(line.sum for line in BOARD.luck if line.effect == "fire"),
            "fire": FIRE,
            "safe": 1 - FIRE,
            "pair_fire": policy.risk,
            "mean_loss": policy.fair_price,
            "fire_in_hundred": fire_risk(100, BOARD),
            "safe_in_hundred": 1 - fire_risk(100, BOARD),
            "hundred_added": 100 * FIRE,
            "other_rolls": rolls - 1,
            "exactly_one": odds.binomial(rolls, float(FIRE))[1],
            "one_given_roll": FIRE * (1 - FIRE) ** (rolls - 1),
            "one_roll_loss": FIRE * everything,
            "everything": everything,
            "break_even": policy.break_even_rolls,
            "turns_a_roll": self.turns_a_roll,
            "break_even_turns": (policy.break_even_rolls or 0) * self.turns_a_roll,
            "all_rolls_loss": policy.risk * everything,
            "loss_by_lines": Fraction(everything, len(BOARD.luck)),
            "rolls_for_half": odds.least(lambda count: odds.at_least_once(FIRE, count) > 0.5),
            "class_mean": rolls * FIRE,
            "fires_low": low,
            "fires_high": high,
            "no_fire": 1 - fire_risk(rolls, BOARD),
            "estimate_one": self.estimate((1, rolls - 1)),
        }


ACTIVITY = Insure
