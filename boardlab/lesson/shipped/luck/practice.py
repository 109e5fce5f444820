"""Lesson 1: sample spaces."""

import random
from fractions import Fraction
from typing import Any

from boardlab.lesson import odds


def figures(draw: random.Random) -> dict[str, Any]:
    sides, other = draw.choice((4, 8, 10, 12, 20)), draw.choice((6, 8, 10))
    total, low, rolls = draw.randint(3, 11), draw.randint(4, 7), 432 * draw.randint(1, 5)
    return {
        "sides": sides,
        "other": other,
        "total": total,
        "low": low,
        "rolls": rolls,
        "ways": sides * other,
        "ways_added": sides + other,
        "two": odds.sum_of_dice(total),
        "two_by_sums": Fraction(1, 11),
        "three": odds.sum_of_dice(low, 3),
        "mean": rolls * odds.sum_of_dice(low, 3),
        "mean_by_sums": Fraction(rolls, 16),
    }
