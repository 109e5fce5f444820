"""Lesson 6: a plane ticket reaches a square by either die or by their sum."""

import itertools
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

from boardlab.engine.chance import Throw, dice
from boardlab.engine.tables.exact import distribution
from boardlab.firstflat.odds import throw_ticket, ticket_reach
from boardlab.lesson import odds
from boardlab.lesson.activity import PAIRS, Activity, Shares
from boardlab.lesson.shipped.luck.activity import BOARD
from boardlab.lesson.tries import Roll, Try

TARGETS = (3, 6, 7, 1, 9, 5, 12, 4, 8, 6)
BUDGET = 120
PRICES = {
    "train": BOARD.ticket_price("train", vip=False),
    "plane": BOARD.ticket_price("plane", vip=False),
    "skip": 0,
}
DICE = dice(6, 6)


def allowed(ticket: str, faces: Sequence[int]) -> tuple[int, ...]:
    """The distances that a ticket allows when the dice show this. The train takes the first."""

    def shown(thrown: Any) -> Any:
        return thrown.showing(faces[: len(thrown.sides)])

    return () if ticket == "skip" else throw_ticket(shown, ticket, BOARD)


@cache
def reach(ticket: str, distance: int) -> Fraction:
    return Fraction(0 if ticket == "skip" else ticket_reach(ticket, BOARD).get(distance, 0))


@cache
def best_hits(played: int, cash: int) -> Fraction:
    """The most hits, on average, that the targets still to come can bring."""
    if played == len(TARGETS):
        return Fraction(0)
    return max(
        reach(ticket, TARGETS[played]) + best_hits(played + 1, cash - price)
        for ticket, price in PRICES.items()
        if price <= cash
    )


class Travel(Activity):
    tries = len(TARGETS)
    names = ("six", "both", "seven", "neither")

    @cached_property
    def _chances(self) -> dict[int, Fraction]:
        return distribution(lambda roll: self.attempt(roll, (), "skip").outcome)

    def theory(self) -> tuple[Fraction, ...]:
        return tuple(self._chances[outcome] for outcome in self.outcomes)

    def quantity(self, shares: Shares) -> Fraction | float:
        return shares[0] + shares[1]

    def cash(self, past: Sequence[Try]) -> int:
        return BUDGET + sum(made.cash for made in past)

    def choices(self, past: Sequence[Try]) -> tuple[str, ...]:
        return tuple(ticket for ticket, price in PRICES.items() if price <= self.cash(past))

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        faces = roll(DICE).faces
        by_plane = allowed("plane", faces)
        six, seven = 6 in by_plane, 7 in by_plane
        name = "both" if six and seven else "six" if six else "seven" if seven else "neither"
        hit = TARGETS[len(past)] in allowed(choice, faces)
        return Try(self.names.index(name), -PRICES[choice], detail=hit)

    def _figures(self) -> dict[str, Any]:
        def chance(event: Callable[[Throw], bool]) -> Fraction:
            return distribution(lambda roll: event(roll(DICE)))[True]

        ways, six, seven = len(DICE.throws), reach("plane", 6), reach("plane", 7)
        one, either = reach("train", 6), chance(lambda throw: 6 in throw.faces)
        sum_four = chance(lambda throw: throw.total == 4)
        sum_six = chance(lambda throw: throw.total == 6)
        low, high = odds.usual_shares(PAIRS * self.tries, seven)
        plane, train = PRICES["plane"], PRICES["train"]
        return self.ranges(six) | {
            "train_price": train,
            "plane_price": plane,
            "budget": BUDGET,
            "targets": TARGETS,
            "ways": ways,
            "ways_either": either * ways,
            "ways_sum": sum_six * ways,
            "either": either,
            "six": six,
            "six_counted_twice": 2 * one + sum_six,
            "seven": seven,
            "both": self.theory()[1],
            "six_or_seven": 1 - self.theory()[3],
            "six_plus_seven": six + seven,
            "four": reach("plane", 4),
            "sum_four": sum_four,
            "four_counted_twice": 2 * one + sum_four,
            "cost_of_seven": plane / seven,
            "cost_times_chance": plane * seven,
            "plane_is_cheaper": [
                steps
                for steps in range(1, 7)
                if reach("plane", steps) * train > reach("train", steps) * plane
            ],
            "best_hits": best_hits(0, BUDGET),
            "seven_low": low,
            "seven_high": high,
            "rocket_seven": distribution(lambda roll: 7 in _rocket(roll(dice(6, 6, 6))))[True],
        }


def _rocket(throw: Throw) -> set[int]:
    return {sum(some) for size in (1, 2, 3) for some in itertools.combinations(throw.faces, size)}


ACTIVITY = Travel
