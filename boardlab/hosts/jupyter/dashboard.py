"""The teacher's screen in a notebook."""

from boardlab.classroom.dashboard.local import local_screen
from boardlab.classroom.dashboard.screen import TeacherScreen
from boardlab.hosts.jupyter.host import ScreenWidget
from boardlab.hosts.jupyter.saving import Still
from boardlab.lesson.catalogue import LessonRef, activity
from boardlab.lesson.results.class_code import ClassCode
from boardlab.plots.svg.shapes import Picture


class Dashboard(ScreenWidget[TeacherScreen]):
    """A teacher's classes. Paste a chat or drop files, and see the pooled class and the theory.

    `lesson` fixes the lesson that is shown. Classes are kept on this machine; `name` opens one,
    and without it the class that was last chosen on the screen opens.
    """

    def __init__(
        self,
        lang: str = "en",
        lesson: LessonRef | None = None,
        *,
        name: str | None = None,
        projector: bool = False,
    ) -> None:
        fixed = None if lesson is None else activity(lesson)
        only = None if fixed is None else ClassCode(fixed.lesson, fixed.setup)
        super().__init__(lambda host: local_screen(host, only, name, bool(projector)), lang)

    def _kept(self) -> Still:
        """Only the charts, as a notebook may be handed on and pupils' names and marks may not."""
        return [part for part in self._shown() if isinstance(part, Picture)]
