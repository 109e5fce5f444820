"""Lesson 9: a chain of two states."""

import random
from fractions import Fraction
from typing import Any


def figures(draw: random.Random) -> dict[str, Any]:
    stays, clears = Fraction(draw.randint(5, 9), 10), Fraction(draw.randint(1, 4), 10)
    clouds = 1 - stays
    return {
        "stays": stays,
        "clears": clears,
        "clouds": clouds,
        "lasts": 1 - clears,
        "from_sun": stays * stays + clouds * clears,
        "sun_all_along": stays * stays,
        "from_rain": clears * stays + (1 - clears) * clears,
        "clears_at_once": clears * stays,
        "long_run": clears / (clears + clouds),
        "half": Fraction(1, 2),
    }
