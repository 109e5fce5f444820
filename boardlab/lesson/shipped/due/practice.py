"""Lesson 3: independent tries."""

import random
from fractions import Fraction
from typing import Any

from boardlab.lesson import odds


def figures(draw: random.Random) -> dict[str, Any]:
    sides, missed = draw.choice((8, 10, 12, 20)), draw.randint(2, 6)
    tries, first = draw.randint(2, 5), draw.randint(2, 4)
    hit = Fraction(1, sides)
    return {
        "sides": sides,
        "missed": missed,
        "tries": tries,
        "first": first,
        "hit": hit,
        "miss": 1 - hit,
        "before": first - 1,
        "due": (missed + 1) * hit,
        "once": odds.at_least_once(hit, tries),
        "added": tries * hit,
        "path": (1 - hit) ** (first - 1) * hit,
    }
