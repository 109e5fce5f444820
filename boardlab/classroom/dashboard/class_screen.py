"""A teacher's screen about one class. Only `Office` makes these, for the class's own teacher."""

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.model.lesson import LiveLesson
from boardlab.classroom.model.live_class import LiveClass
from boardlab.ui.panels import PanelScreen
from boardlab.ui.screen import Host


class ClassScreen(PanelScreen):
    def __init__(self, host: Host, live: LiveClass) -> None:
        super().__init__(host)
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
