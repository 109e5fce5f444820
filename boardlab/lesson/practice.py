"""A lesson's practice exercises with fresh numbers: for homework, and for a quiz."""

import pkgutil
import random
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from boardlab.lesson.activity import Activity
from boardlab.lesson.answers import question
from boardlab.lesson.marking import tells_slips_apart
from boardlab.lesson.prose import Writer


def practice_writer(activity: Activity, seed: str, lang: str) -> Writer:
    """For the lesson's `school.practice`. One seed always gives the same numbers."""
    return Writer(lang, lambda: _figures(activity, seed))


@lru_cache(maxsize=1024)
def _figures(activity: Activity, seed: str) -> dict[str, Any]:
    fresh: Callable[[random.Random], dict[str, Any]] = pkgutil.resolve_name(
        f"{__package__}.shipped.{activity.name}.practice:figures"
    )
    draw = random.Random(seed)
    while True:
        figures = {"currency": activity.currency} | fresh(draw)
        writer = Writer("en", figures.copy)
        # With some numbers, a usual mistake happens to give the right answer.
        if all(tells_slips_apart(question(one, writer)) for one in activity.school.practice):
            return figures
