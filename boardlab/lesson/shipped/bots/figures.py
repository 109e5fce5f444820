"""Lesson 12: how much of a score is luck, and how many games a claim needs."""

import math
from fractions import Fraction
from typing import Any

from boardlab.simulation import games_needed, share
from boardlab.simulation.intervals import Z

_GAMES, _LEAD = 20, 13
_MARGIN = Fraction(2, 100)
_CLASS = 15
_TRIED = 10
_WINS, _PLAYED = 56, 100


def _at_least(wins: int) -> Fraction:
    return Fraction(sum(math.comb(_GAMES, k) for k in range(wins, _GAMES + 1)), 2**_GAMES)


def figures() -> dict[str, Any]:
    lopsided, false_alarm = 2 * _at_least(_LEAD), Fraction(1, 40)
    _, low, high = share([True] * _WINS + [False] * (_PLAYED - _WINS))
    error = math.sqrt(_WINS / _PLAYED * (1 - _WINS / _PLAYED) / _PLAYED)
    convincing = next(wins for wins in range(_GAMES) if 2 * _at_least(wins) < Fraction(1, 20))
    return {
        "games": _GAMES,
        "lead": _LEAD,
        "trail": _GAMES - _LEAD,
        "lead_rate": Fraction(_LEAD, _GAMES),
        "lopsided": lopsided,
        "one_side": _at_least(_LEAD),
        "convincing": convincing,
        "pairs": _CLASS,
        "pairs_lopsided": _CLASS * lopsided,
        "some_pair": 1 - (1 - lopsided) ** _CLASS,
        "z": Z,
        "wins": _WINS,
        "played": _PLAYED,
        "half_width": Z * error,
        "one_error": error,
        "width": 2 * Z * error,
        "low": low,
        "high": high,
        "margin": _MARGIN,
        "needed": games_needed(float(_MARGIN)),
        "needed_linear": round(_PLAYED * Z / 2 / math.sqrt(_PLAYED) / _MARGIN),
        "needed_without_z": round(1 / (4 * _MARGIN**2)),
        "tried": _TRIED,
        "false_alarm": false_alarm,
        "some_alarm": 1 - (1 - false_alarm) ** _TRIED,
        "summed_alarm": _TRIED * false_alarm,
    }
