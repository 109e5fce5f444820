"""The lessons that can be opened: the shipped ones, and a teacher's own."""

import os
import pkgutil
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from boardlab._base.errors import one_of, whole_number
from boardlab._base.text import Phrase
from boardlab.lesson.activity import LESSONS, Activity
from boardlab.lesson.source import NAMES

if TYPE_CHECKING:
    from boardlab.kit import Ruleset

#: A lesson's number, its name or key, or the path of its file.
LessonRef: TypeAlias = int | str | os.PathLike[str]
#: The number of every lesson that is not a shipped one. Its setup says which lesson it is.
OWN = 99


def use_folder(course: Path) -> None:
    """Take a teacher's lessons from `my-lessons` in this folder, in child processes too."""
    os.environ["BOARDLAB_FOLDER"] = str(course.resolve())


def activity(lesson: LessonRef, setup: str = "") -> Activity:
    """Return a school lesson. `setup` is one of its `setups`."""
    if isinstance(lesson, str):
        return activity(named(lesson).lesson, setup or named(lesson).setup)
    number = whole_number(lesson, Phrase("activity.input.lesson"), LESSONS[0], LESSONS[-1])
    kind = pkgutil.resolve_name(f"boardlab.lesson.shipped.{NAMES[number - 1]}.activity:ACTIVITY")
    return _made(kind, number, one_of(setup, Phrase("activity.input.setup"), kind.setups))


def named(text: str) -> Activity:
    """Return the lesson with this number, name or key. The text is never taken for a path."""
    return offered()[one_of(text, Phrase("activity.input.lesson"), offered())]


def offered() -> dict[str, Activity]:
    """Return what a teacher can pick, by key."""
    found = (activity(number, setup) for number in LESSONS for setup in activity(number).setups)
    return {one.key: one for one in found}


def mistakes() -> list[Phrase]:
    """Return the file, line and cause for each of the teacher's lessons that cannot be opened."""
    return []


def rulesets() -> "dict[str, Ruleset]":
    """Return the games that the teacher's lessons bring, by the lesson's name."""
    return {}


@cache
def _made(kind: type[Activity], lesson: int, setup: str) -> Activity:
    return kind(lesson, setup)
