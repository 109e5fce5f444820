"""The engine's chance steps, under the names by which a rule of one's own imports them."""

from collections.abc import Callable

from boardlab.engine.chance import Chance, dice, die
from boardlab.engine.tables import exact
from boardlab.markov.decisions.steps import without_hidden_chance

__all__ = ["Chance", "dice", "die", "distribution"]


def distribution(rule: Callable[[exact.Branches], exact.S]) -> exact.Distribution[exact.S]:
    """The exact chance of each result of `rule(roll)`, where `roll(chance)` gives an outcome."""
    with without_hidden_chance():
        return exact.distribution(rule)
