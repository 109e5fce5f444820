"""Lesson 9: a ring small enough to walk by hand forgets its start, and so does the real board."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

import numpy as np
import numpy.typing as npt

from boardlab.engine.chance import die
from boardlab.lesson.activity import Activity, Shares
from boardlab.lesson.catalogue import activity
from boardlab.lesson.shipped.landing.activity import START, Landing
from boardlab.lesson.tries import Roll, Try
from boardlab.markov import Chain
from boardlab.monopoly.movement import Place

SQUARES, JAIL, TRAP = 6, 2, 5
TOSSES = 8
#: How many rolls of the real board are followed.
ROLLS = 40


def stops(square: int, roll: Roll, sides: int = 2) -> tuple[int, int]:
    """Where a toss takes the token, and where it then rests."""
    landed = (square + roll(die(sides))) % SQUARES
    return landed, JAIL if landed == TRAP else landed


def toss(square: int, roll: Roll, sides: int = 2) -> int:
    return stops(square, roll, sides)[-1]


class Forget(Activity):
    tries = 10

    @cached_property
    def ring(self) -> Chain:
        return Chain.from_rule(toss, 0)

    @property
    def outcomes(self) -> tuple[int, ...]:
        return tuple(range(SQUARES))

    def after(self, tosses: int, start: int) -> tuple[Fraction, ...]:
        chances = self.ring.after(tosses, start, exact=True)
        return tuple(chances.get(square, Fraction(0)) for square in self.outcomes)

    @cached_property
    def long_run(self) -> tuple[Fraction, ...]:
        chances = self.ring.stationary(exact=True)
        return tuple(chances.get(square, Fraction(0)) for square in self.outcomes)

    def theory(self) -> tuple[Fraction, ...]:
        return self.after(TOSSES, JAIL)

    def quantity(self, shares: Shares) -> Fraction | float:
        return shares[JAIL]

    def attempt(self, roll: Roll, past: Sequence[Try], choice: str) -> Try:
        path = [JAIL]
        for _ in range(TOSSES):
            path += stops(path[-1], roll)
        return Try(path[-1], detail=tuple(path))

    @cached_property
    def real(self) -> Landing:
        return Landing(self.lesson, "")

    def by_square(self, rolls: int, start: Place) -> npt.NDArray[np.float64]:
        """The real board's chances by square, a row for each number of rolls."""
        chain = self.real.chain
        squares, size = [place.square for place in chain.states], len(self.real.outcomes)
        rows = chain.history(rolls, start).to_numpy()
        return np.array([np.bincount(squares, row, size) for row in rows])

    @cached_property
    def real_history(self) -> npt.NDArray[np.float64]:
        return self.by_square(ROLLS, START)

    @cached_property
    def real_long_run(self) -> list[float]:
        return self.real.long_run()

    def distance(self, rolls: int) -> float:
        """The share of the chance that would have to move to other squares to be the long run."""
        return float(np.abs(self.real_history[rolls] - self.real_long_run).sum() / 2)

    def _figures(self) -> dict[str, Any]:
        with_three = Chain.from_rule(partial(toss, sides=3), 0).stationary(exact=True)
        double = activity(2).theory()[0]
        return self.ranges(self.theory()[JAIL]) | {
            "distance_20": self.distance(20),
            "squares": SQUARES,
            "jail": JAIL,
            "trap": TRAP,
            "tosses": TOSSES,
            "from_start": self.after(TOSSES, 0)[JAIL],
            "long_run": self.long_run,
            "long_jail": self.long_run[JAIL],
            "long_start": self.long_run[0],
            "long_four": self.long_run[4],
            "even": Fraction(1, SQUARES),
            "states": len(self.real.chain.states),
            "two_from_jail": self.after(2, JAIL)[JAIL],
            "two_from_start": self.after(2, 0)[JAIL],
            "two_from_one": self.after(2, 1)[JAIL],
            "one_from_one": self.after(1, 1)[JAIL],
            "nothing": 0,
            "double": double,
            "three_doubles": double**3,
            "long_start_with_three": with_three[0],
        }


ACTIVITY = Forget
