"""The teacher's dashboard in a notebook."""

from boardlab._base.database import Database
from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.places import home
from boardlab._base.text import Phrase
from boardlab.classroom.class_files import bring_in
from boardlab.classroom.classes import Classes
from boardlab.classroom.dashboard.screen import DashboardScreen
from boardlab.hosts.jupyter.host import ScreenWidget
from boardlab.ui.screen import Host


class Dashboard(ScreenWidget[DashboardScreen]):
    """Paste a chat or drop files, and see each seat, the pooled class and the theory.

    `lesson` fixes the lesson that is shown. Classes are kept on this machine; `name` opens one,
    and without it the class that was last chosen on the screen opens.
    """

    def __init__(
        self,
        lang: str = "en",
        lesson: int | None = None,
        *,
        name: str | None = None,
        projector: bool = False,
    ) -> None:
        def opened(host: Host, database: Database, *notices: Phrase) -> DashboardScreen:
            classes = Classes(database)
            unread = [] if notices else bring_in(classes)
            screen = DashboardScreen(host, classes, lesson, name, bool(projector))
            screen.notices = [*notices, *unread]
            return screen

        def make(host: Host) -> DashboardScreen:
            try:
                return opened(host, Database(home()))
            except BadInput:
                raise
            except BoardlabError as error:
                # A class is waiting, so the lesson goes on.
                unsaved = Phrase("pooling.classes.unsaved", cause=error.message)
                return opened(host, Database(b""), unsaved)

        super().__init__(make, lang)
