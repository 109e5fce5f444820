"""How much of a score is luck, and how many games a claim needs."""

from fractions import Fraction
from typing import Any

import numpy as np

from boardlab.lesson import odds
from boardlab.lesson.inquiry import Inquiry
from boardlab.simulation import games_needed, share
from boardlab.simulation.intervals import Z


def figures(lesson: Inquiry) -> dict[str, Any]:
    games, wins, played = (int(lesson.figures[name]) for name in ("games", "wins", "played"))
    _, low, high = share(np.arange(played) < wins)
    lopsided = (2 * odds.at_least(lead, games, Fraction(1, 2)) for lead in range(games + 1))
    return {
        "z": Z,
        "low": low,
        "high": high,
        "needed": games_needed(float(lesson.figures["margin"])),
        "convincing": next(lead for lead, chance in enumerate(lopsided) if chance < 0.05),
    }
