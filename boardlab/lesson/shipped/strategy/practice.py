"""Lesson 10: mean rents, and the time that a house takes to pay."""

import random
from fractions import Fraction
from typing import Any

from boardlab.lesson import odds


def figures(draw: random.Random) -> dict[str, Any]:
    near, far = draw.choice((3, 4, 6)), draw.choice((8, 9, 11))
    low, high = 1_800 * draw.randint(2, 9), 1_800 * draw.randint(10, 20)
    price, rise, visits = (
        5_000 * draw.randint(1, 4),
        2_500 * draw.randint(4, 16),
        draw.randint(2, 4),
    )
    to_near, to_far = odds.sum_of_dice(near), odds.sum_of_dice(far)
    return {
        "near": near,
        "far": far,
        "low": low,
        "high": high,
        "to_near": to_near,
        "to_far": to_far,
        "price": price,
        "rise": rise,
        "visits": visits,
        "moving": low * to_near + high * to_far,
        "by_squares": Fraction(low + high, 40),
        "staying": Fraction(high, 36),
        "any_double": Fraction(high, 6),
        "payback": Fraction(100 * price, rise * visits),
        "in_visits": Fraction(price, rise),
    }
