"""Lesson 2: relative frequency."""

import random
from fractions import Fraction
from typing import Any

from boardlab.lesson import odds


def figures(draw: random.Random) -> dict[str, Any]:
    doubles, throws = draw.randint(3, 14), draw.choice((25, 40, 50, 80))
    many, run, double = 36 * draw.randint(2, 25), draw.randint(2, 9), Fraction(1, 6)
    return {
        "doubles": doubles,
        "throws": throws,
        "many": many,
        "run": run,
        "share": Fraction(doubles, throws),
        "against_others": Fraction(doubles, throws - doubles),
        "mean": many * double,
        "one_double": Fraction(many, 36),
        "none": (1 - double) ** run,
        "some": odds.at_least_once(double, run),
    }
