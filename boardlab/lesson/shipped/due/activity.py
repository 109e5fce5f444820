"""Lesson 3: three tries for a double, none of them likelier than the first."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from boardlab import monopoly
from boardlab.lesson import odds
from boardlab.lesson.activity import PAIRS, Activity, Shares
from boardlab.lesson.tries import Roll, Try
from boardlab.monopoly.game import SPEC
from boardlab.monopoly.movement import Place
from boardlab.monopoly.odds.walker import Walker

BOARD, RULES = SPEC.board_and_rules(None, None)


class Due(Activity):
    tries = 15
    names = ("first", "second", "third", "fine")

    @cached_property
    def _stay(self) -> tuple[Fraction, ...]:
        stay = monopoly.jail_stay(exact=True)
        return (*stay["double"], sum(stay["fine"], Fraction(0)))

    def theory(self) -> tuple[Fraction, ...]:
        return self._stay

    def quantity(self, shares: Shares) -> Fraction | float | None:
        *_, third, fine = shares
        return third / (third + fine) if third + fine else None

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        walker, place = Walker(BOARD, RULES, "stay", roll), Place(BOARD.jail, jail=1)
        while not (trip := walker.trip(place)).freed:
            place = trip.place
        if trip.freed == "double":
            return Try(place.jail - 1)
        return Try(place.jail, cash=-BOARD.fine)

    def _figures(self) -> dict[str, Any]:
        double, second, third, none = self.theory()
        miss, third_tries = 1 - double, PAIRS * self.tries * (third + none)
        low, high = odds.usual_shares(round(third_tries), double)
        for_half = odds.least(lambda tries: odds.at_least_once(double, tries) > 0.5)
        return self.ranges(1 - none) | {
            "attempts": RULES.jail_turns,
            "fine": BOARD.fine,
            "double": double,
            "miss": miss,
            "third": third,
            "none": none,
            "free": 1 - none,
            "added": RULES.jail_turns * double,
            "within_two": double + second,
            "added_two": 2 * double,
            "two_doubles": double**2,
            "two_misses": miss**2,
            "tries_for_half": for_half,
            "past_half": odds.at_least_once(double, for_half),
            "first_given_free": double / (1 - none),
            "one_of_the_tries": Fraction(1, RULES.jail_turns),
            "tries_for_nearly_all": odds.least(lambda n: odds.at_least_once(double, n) >= 0.99),
            "third_tries": third_tries,
            "third_low": low,
            "third_high": high,
        }


ACTIVITY = Due
