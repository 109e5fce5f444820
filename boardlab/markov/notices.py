"""Warnings that point at the user's own line."""

import sys
import warnings

from boardlab._base.text import Phrase


def warn(message: Phrase) -> None:
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("boardlab."):
        level, frame = level + 1, frame.f_back
    warnings.warn(str(message), stacklevel=level)
