"""A teacher's screen about one class. Only `Office` makes these, for the class's own teacher."""

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.hosts.server.frame import ServerScreen, Visit
from boardlab.hosts.server.page import TabPage
from boardlab.hosts.server.school.lesson import LiveLesson
from boardlab.hosts.server.school.live_class import LiveClass


class ClassScreen(ServerScreen):
    def __init__(self, page: TabPage, visit: Visit, live: LiveClass) -> None:
        super().__init__(page, visit)
        self.live = live
        self.watch(live.overseers)

    @property
    def lesson(self) -> LiveLesson:
        return self.live.lesson(self.live.plan.lesson)

    def student(self, id: int) -> int:
        """An id from a message, if it is of this class."""
        if id not in self.live.roll:
            raise BadInput(Phrase("base.bad_message"))
        return id
