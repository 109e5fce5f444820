"""The teacher's screen on her own machine, with no server: in a notebook, or on the site."""

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.places import home
from boardlab._base.text import Phrase
from boardlab.classroom.dashboard.class_screen import Setting
from boardlab.classroom.dashboard.preferences import preferences
from boardlab.classroom.dashboard.screen import TeacherScreen
from boardlab.classroom.model.class_files import bring_in
from boardlab.classroom.model.classes import Classes
from boardlab.classroom.model.records import Records
from boardlab.lesson.results.class_code import ClassCode
from boardlab.ui.screen import Host


def local_screen(
    host: Host,
    only: ClassCode | None = None,
    name: str | None = None,
    projector: bool = False,
    framed: bool = False,
) -> TeacherScreen:
    """Returns the screen, open at the class of that name, or else at the one last chosen."""

    def opened(records: Records, *notices: Phrase) -> TeacherScreen:
        classes = Classes(records)
        unread = [] if notices else bring_in(classes)
        last = preferences(classes).opened if name is None else classes.named(name)
        setting = Setting(classes, only=only, projector=projector, framed=framed)
        screen = TeacherScreen(host, setting, last if classes.has(last) else classes.first())
        screen.notices = [*notices, *unread]
        return screen

    try:
        return opened(Records(home(), host.call_later))
    except BadInput:
        raise
    except BoardlabError as error:
        # A class is waiting, so the lesson goes on.
        unsaved = Phrase("classroom.classes.unsaved", cause=error.message)
        return opened(Records(b"", host.call_later), unsaved)
