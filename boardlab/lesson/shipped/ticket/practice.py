"""Lesson 4: expected values."""

import random
from fractions import Fraction
from typing import Any


def figures(draw: random.Random) -> dict[str, Any]:
    large, small = 60 * draw.randint(3, 12), 15 * draw.randint(1, 6)
    mean = Fraction(large + 2 * small, 6)
    price, games = 10 * (mean // 10 + draw.randint(1, 4)), 10 * draw.randint(2, 9)
    tickets, prize = 100 * draw.randint(2, 9), 3_000 * draw.randint(4, 30)
    return {
        "large": large,
        "small": small,
        "price": price,
        "games": games,
        "tickets": tickets,
        "prize": prize,
        "mean": mean,
        "mean_of_prizes": Fraction(large + small, 3),
        "loss": games * (price - mean),
        "paid_out": games * mean,
        "fair": Fraction(prize, tickets),
        "half": Fraction(prize, 2),
    }
