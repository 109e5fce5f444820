"""What the charts, the list of results and the paste box show. Their owner may change it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from boardlab._base.text import Language
from boardlab.classroom.model.classes import shown_name
from boardlab.classroom.model.coursework import Coursework
from boardlab.classroom.model.handed_in import HandedIn
from boardlab.lesson.catalogue import activity, offered
from boardlab.lesson.inquiry import Inquiry
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.pooling import Group
from boardlab.lesson.results.result import Result

STYLES = (Path(__file__).with_name("dashboard.css"),)


@dataclass
class Showing:
    played: ClassCode
    group_of: Callable[[ClassCode], Group | None]
    #: Where results are added and removed.
    kept: HandedIn | None = None
    theory: bool = True
    names: bool = True
    projector: bool = False
    #: It is marked in the charts.
    chosen: Result | None = None

    def group(self) -> Group | None:
        return self.group_of(self.played)


def heading(played: ClassCode, say: Language) -> str:
    return heading_of(activity(played.lesson, played.setup), say, played.position)


def heading_of(lesson: Inquiry, say: Language, position: int = 0) -> str:
    parts = [lesson.heading(say.code)]
    if lesson.retired:
        parts.append(say("classroom.lesson.retired"))
    if position:
        parts.append(say("pooling.position", position=position))
    return " · ".join(parts)


def title_of(lesson: Coursework, say: Language) -> str:
    return heading_of(lesson.inquiry, say, lesson.played.position)


def lesson_choices(
    played: ClassCode | None, say: Language, owner: str | None = None
) -> dict[str, str]:
    """Returns the heading of each lesson on offer, and of the played one, by class code."""
    lessons = [ClassCode(one.lesson, one.setup) for one in offered(owner).values()]
    return {one.code(): heading(one, say) for one in (*lessons, played) if one}


def shown(lesson: Inquiry, value: float | None, say: Language) -> str:
    return "–" if value is None else lesson.show(value, say.code)


def class_label(name: str, say: Language) -> str:
    return say.show(shown_name(name))
