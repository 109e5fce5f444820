"""Lesson 8: from a model to expected counts."""

import random
from fractions import Fraction
from typing import Any

from boardlab.lesson import odds


def figures(draw: random.Random) -> dict[str, Any]:
    away, share = draw.randint(3, 11), Fraction(draw.choice((9, 21, 22, 29, 31, 32)), 1000)
    rolls, rent = 1_000 * draw.randint(2, 9), 1_000 * draw.randint(2, 30)
    return {
        "away": away,
        "share": share,
        "rolls": rolls,
        "rent": rent,
        "next": odds.sum_of_dice(away),
        "next_even": Fraction(1, 40),
        "visits": rolls * share,
        "visits_even": Fraction(rolls, 40),
        "income": 100 * rent * share,
        "income_even": Fraction(100 * rent, 40),
    }
