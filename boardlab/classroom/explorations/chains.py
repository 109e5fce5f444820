"""The path by which lesson 11's notebooks import its table and its deck."""

from boardlab.lesson.shipped.chains.figures import COLLINS, real_deck

__all__ = ["COLLINS", "real_deck"]
