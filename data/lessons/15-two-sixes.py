"""The move at the table: a friend says what the top Chance card is."""

from fractions import Fraction
from typing import Any

from boardlab import monopoly
from boardlab.lesson.dilemma import TopCard
from boardlab.markov import Chance, distribution

RELIABLE = Fraction(9, 10)


class Glimpsed(TopCard):
    SQUARES = (23, 14)

    def top_card(self) -> Chance[int]:
        """Each card weighs as much as her chance of saying yes to it, which is Bayes' rule."""
        yes, mistaken = RELIABLE.numerator, RELIABLE.denominator - RELIABLE.numerator
        return Chance(dict.fromkeys(range(len(self.deck)), mistaken) | {self.wanted: yes})

    def figures_in(self, game: monopoly.Game) -> dict[str, Any]:
        on_top = distribution(self.top_card())[self.wanted]
        return super().figures_in(game) | {"reliable": RELIABLE, "on_top": on_top}
