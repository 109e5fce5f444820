"""The steps of a school lesson, and the orders that they can stand in."""

from collections.abc import Sequence
from typing import get_args

from boardlab.lesson.source import MAX_PAGES, StepName

PAGES = tuple(f"page_{number}" for number in range(1, MAX_PAGES + 1))
_BUILT_IN: tuple[str, ...] = get_args(StepName)
_AFTER_PAGES = _BUILT_IN.index("exercises")
#: Every step that a school lesson can have, in the usual order.
ORDER = (*_BUILT_IN[:_AFTER_PAGES], *PAGES, *_BUILT_IN[_AFTER_PAGES:])

#: The second of each pair builds on the first.
_BEFORE = (
    *(("predict", step) for step in ORDER[1:]),
    ("play", "share"),
    ("play", "model"),
    ("table", "model"),
    ("model", "table_again"),
)


def in_order(stated: Sequence[str], pages: int) -> list[str]:
    """Return every step of a lesson with so many pages: first the stated ones, then the rest."""
    return [step for step in dict.fromkeys((*stated, *ORDER)) if step not in PAGES[pages:]]


def out_of_order(steps: Sequence[str]) -> tuple[str, str] | None:
    """Return a step and one that needs it but stands before it, if there are any."""
    pairs = (pair for pair in _BEFORE if {*pair} <= {*steps})
    return next((pair for pair in pairs if steps.index(pair[0]) > steps.index(pair[1])), None)
