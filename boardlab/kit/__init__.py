"""Any game from one function: play it, simulate it, and solve it exactly."""

from boardlab.engine.cards import hand
from boardlab.engine.chance import Chance, dice, die
from boardlab.engine.steps import Roll, Rolled
from boardlab.engine.tables.exact import distribution
from boardlab.kit.drawing import Grid, Track
from boardlab.kit.game import game_of
from boardlab.kit.referee import Choose
from boardlab.kit.ruleset import Race, Ruleset
from boardlab.markov.decisions.steps import Decision, Earn, End

__all__ = [
    "Chance",
    "Choose",
    "Decision",
    "Earn",
    "End",
    "Grid",
    "Race",
    "Roll",
    "Rolled",
    "Ruleset",
    "Track",
    "dice",
    "die",
    "distribution",
    "game_of",
    "hand",
]
