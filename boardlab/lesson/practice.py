"""A lesson's practice exercises with fresh numbers: for homework, and for a quiz."""

import random
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from boardlab.lesson.activity import Activity
from boardlab.lesson.answers import check_numbers
from boardlab.lesson.figures import Figures
from boardlab.lesson.mistakes import Mistake, at, mistake
from boardlab.lesson.prose import Writer
from boardlab.lesson.source import Formula, Span, texts_in

#: A seat's numbers are drawn again until they suit, or until `Figures` has done this much work.
MAX_WORK, _DRAW_WORK = 8_000, 30
#: The numbers of this seed are checked when a lesson is opened.
CHECKED_SEED = "quiz"


def practice_writer(activity: Activity, seed: str, lang: str) -> Writer:
    """Return the writer of the lesson's practice. One seed always gives the same numbers."""
    return activity.writer(lang, _figures(activity, seed))


@lru_cache(maxsize=1024)
def _figures(activity: Activity, seed: str) -> Figures:
    """Return numbers with which every answer has a value, and no usual mistake gives it."""
    source, draw = activity.practice_source, random.Random(seed)
    work = 0
    while work < MAX_WORK:
        figures = Figures(dict(_drawn(source.fresh, draw)), {}, lambda: activity.figures, MAX_WORK)
        try:
            _check(activity, figures)
        except Mistake as error:
            failure, work = error, work + figures.work + _DRAW_WORK
        else:
            return figures
    if seed == CHECKED_SEED:
        raise failure
    return _figures(activity, CHECKED_SEED)


def _check(activity: Activity, figures: Figures) -> None:
    """Raise a `Mistake` unless the practice can be marked and written with these figures."""
    source, writer = activity.practice_source, activity.writer("en", figures)
    for name in source.fresh:
        with at("fresh", name):
            figures[name]
    places = [("practice", source.practice.index(exercise)) for exercise in activity.practice]
    for exercise, place in zip(activity.practice, places, strict=True):
        check_numbers(exercise, writer, place)
    for exercise, place in zip(activity.practice, places, strict=True):
        for where, text in texts_in(exercise, place):
            with at(*where):
                writer.text(text)


def _drawn(fresh: dict[str, Any], draw: random.Random) -> Iterator[tuple[str, Formula]]:
    for name, stated in fresh.items():
        if isinstance(stated, Span):
            if stated.first is None or stated.last is None or stated.first > stated.last:
                raise mistake(("fresh", name), "span")
            stated = range(stated.first, stated.last + 1, stated.step)
        yield name, draw.choice(stated) if isinstance(stated, tuple | range) else stated
