"""Lesson 5: where two expected gains cross, and a series."""

import random
from fractions import Fraction
from typing import Any


def figures(draw: random.Random) -> dict[str, Any]:
    extra, one_in = draw.randint(2, 9), draw.choice((10, 20, 25, 40, 50))
    pot = one_in * (extra + draw.randint(1, 8))
    first, ratio = draw.randint(2, 12), Fraction(draw.randint(1, 3), draw.randint(4, 6))
    return {
        "extra": extra,
        "one_in": one_in,
        "pot": pot,
        "first": first,
        "ratio": ratio,
        "crossing": extra * one_in,
        "upside_down": Fraction(extra, one_in),
        "advantage": Fraction(pot, one_in) - extra,
        "without_price": Fraction(pot, one_in),
        "series": first / (1 - ratio),
        "by_ratio": first / ratio,
    }
