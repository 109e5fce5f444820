"""What the dashboard's parts show. Whoever nests them makes one, and may change it at any time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from boardlab._base.text import Language
from boardlab.classroom.classes import SchoolClass
from boardlab.lesson.catalogue import activity
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.pooling import Group, grouped
from boardlab.lesson.results.result import Result

STYLES = (Path(__file__).with_name("dashboard.css"),)
#: The name of the class that a teacher has before naming any.
FIRST_CLASS = "class"


@dataclass
class Showing:
    played: ClassCode
    #: Of any lesson, in the order of their arrival. One with no counts gives only its prediction.
    results: Callable[[], Sequence[Result]]
    #: Where results are added and removed. None while a simulated class is shown.
    kept: SchoolClass | None = None
    theory: bool = True
    names: bool = True
    projector: bool = False
    #: Marked in the charts.
    chosen: Result | None = None
    _grouped: tuple[list[Result], dict[ClassCode, Group]] = field(
        default_factory=lambda: ([], {}), repr=False
    )

    def groups(self) -> dict[ClassCode, Group]:
        results = list(self.results())
        if results != self._grouped[0]:
            self._grouped = results, grouped(results)
        return self._grouped[1]

    def group(self) -> Group | None:
        return self.groups().get(self.played)


def heading(played: ClassCode, say: Language) -> str:
    lesson = activity(played.lesson, played.setup)
    parts = [say("pooling.lesson", lesson=played.lesson, title=lesson.title(say.code))]
    if len(lesson.setups) > 1:
        parts.append(lesson.setup_name(say.code))
    if played.position:
        parts.append(say("pooling.position", position=played.position))
    return " · ".join(parts)


def lesson_choices(
    lessons: Sequence[int], played: ClassCode | None, say: Language
) -> dict[str, str]:
    offered = {ClassCode(number, setup) for number in lessons for setup in activity(number).setups}
    return {
        one.code(): heading(one, say) for one in sorted(offered | ({played} if played else set()))
    }


def shown(group: Group, value: float | None, say: Language) -> str:
    return "–" if value is None else group.lesson.show(value, say.code)


def class_label(kept: SchoolClass, say: Language) -> str:
    return say("pooling.classes.first") if kept.name == FIRST_CLASS else kept.name
