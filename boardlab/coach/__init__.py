"""The coach: the odds behind a choice, the chances of winning, and who was lucky."""

from boardlab.coach.advice import Advice
from boardlab.coach.by_game import advise, luck, luck_history
from boardlab.coach.causes import compare_moves, effects
from boardlab.coach.rollouts import Rollouts, winning_chances

__all__ = [
    "Advice",
    "Rollouts",
    "advise",
    "compare_moves",
    "effects",
    "luck",
    "luck_history",
    "winning_chances",
]
