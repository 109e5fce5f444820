"""Lesson 7: the binomial distribution, and a fair premium."""

import math
import random
from fractions import Fraction
from typing import Any

from boardlab.lesson import odds


def figures(draw: random.Random) -> dict[str, Any]:
    rolls, throws = 10 * draw.randint(4, 20), draw.randint(4, 9)
    worth, one_in = 20_000 * draw.randint(3, 15), draw.choice((20, 25, 40, 50))
    fire, two = odds.sum_of_dice(3, 3), odds.binomial(throws, Fraction(1, 6))[2]
    return {
        "rolls": rolls,
        "throws": throws,
        "worth": worth,
        "one_in": one_in,
        "others": throws - 2,
        "choices": math.comb(throws, 2),
        "fire": odds.at_least_once(fire, rolls),
        "fire_added": rolls * fire,
        "two": two,
        "two_in_one_order": two / math.comb(throws, 2),
        "premium": Fraction(worth, one_in),
        "kept": worth - Fraction(worth, one_in),
    }
