"""Finite Markov chains, in floats and in exact fractions. It knows no game."""

from boardlab.engine.chance import Chance, dice, die
from boardlab.engine.tables.exact import distribution
from boardlab.markov.chain import Chain
from boardlab.markov.fitting import fit
from boardlab.markov.racing import race
from boardlab.markov.typesetting import latex

__all__ = ["Chain", "Chance", "dice", "die", "distribution", "fit", "latex", "race"]
