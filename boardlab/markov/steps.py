"""The engine's chance steps, under the names by which a rule of one's own imports them."""

from boardlab.engine.cards import hand
from boardlab.engine.chance import Chance, dice, die
from boardlab.engine.tables.exact import distribution

__all__ = ["Chance", "dice", "die", "distribution", "hand"]
