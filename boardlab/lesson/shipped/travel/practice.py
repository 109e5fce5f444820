"""Lesson 6: unions and complements."""

import random
from fractions import Fraction
from typing import Any

from boardlab.lesson import odds


def figures(draw: random.Random) -> dict[str, Any]:
    distance, dice = draw.choice((1, 2, 3, 5)), draw.randint(3, 5)
    pupils, both = draw.choice((28, 30, 32, 36)), draw.randint(2, 6)
    swim, cycle = draw.randint(8, 13), draw.randint(7, 14)
    by_sum = Fraction(distance - 1, 36)
    return {
        "distance": distance,
        "dice": dice,
        "by_sum": by_sum,
        "pupils": pupils,
        "both": both,
        "swim": swim,
        "cycle": cycle,
        "plane": odds.at_least_once(Fraction(1, 6), 2) + by_sum,
        "plane_added": Fraction(2, 6) + by_sum,
        "either": Fraction(swim + cycle - both, pupils),
        "either_added": Fraction(swim + cycle, pupils),
        "six": odds.at_least_once(Fraction(1, 6), dice),
        "six_added": Fraction(dice, 6),
    }
