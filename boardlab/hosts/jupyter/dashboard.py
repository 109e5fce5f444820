"""The teacher's screen in a notebook."""

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.places import home
from boardlab._base.text import Phrase
from boardlab.classroom.dashboard.class_screen import Setting
from boardlab.classroom.dashboard.preferences import preferences
from boardlab.classroom.dashboard.screen import TeacherScreen
from boardlab.classroom.model.class_files import bring_in
from boardlab.classroom.model.classes import Classes
from boardlab.classroom.model.records import Records
from boardlab.hosts.jupyter.host import ScreenWidget
from boardlab.lesson.catalogue import LessonRef, activity
from boardlab.lesson.results.class_code import ClassCode
from boardlab.ui.screen import Host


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

        def opened(host: Host, records: Records, *notices: Phrase) -> TeacherScreen:
            classes = Classes(records)
            unread = [] if notices else bring_in(classes)
            last = preferences(classes).opened
            if name is not None:
                last = classes.named(name)
            setting = Setting(classes, only=only, projector=bool(projector))
            screen = TeacherScreen(host, setting, last if classes.has(last) else classes.first())
            screen.notices = [*notices, *unread]
            return screen

        def make(host: Host) -> TeacherScreen:
            try:
                return opened(host, Records(home(), host.call_later))
            except BadInput:
                raise
            except BoardlabError as error:
                # A class is waiting, so the lesson goes on.
                unsaved = Phrase("classroom.classes.unsaved", cause=error.message)
                return opened(host, Records(b"", host.call_later), unsaved)

        super().__init__(make, lang)
