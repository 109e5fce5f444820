"""What the teacher's screens about one class have in common."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.model.classes import Classes
from boardlab.classroom.model.live_class import LiveClass
from boardlab.lesson.results.class_code import ClassCode
from boardlab.ui.markup import Child
from boardlab.ui.panels import PanelScreen
from boardlab.ui.screen import Host


class Setting(NamedTuple):
    """What a host gives the teacher's screen."""

    classes: Classes
    #: It draws the way in by a class's code. Only a host that phones can reach has one.
    invitation: Callable[[str], Child] | None = None
    #: The screen stays on this lesson, and gives nothing of it away.
    only: ClassCode | None = None
    #: A class opens in large type.
    projector: bool = False
    #: The page around it has a title bar, with the language switch.
    framed: bool = False
    #: A class opens at the lesson that it is taught, wherever this browser tab last stood.
    afresh: bool = False

    @property
    def served(self) -> bool:
        return self.invitation is not None


class ClassScreen(PanelScreen):
    """It is made only for the class's own teacher."""

    def __init__(self, host: Host, live: LiveClass) -> None:
        super().__init__(host)
        self.live = live
        self._loaded: object = None
        self.watch(live.overseers)

    def student(self, id: int) -> int:
        """Returns an id from a message, if it is of this class."""
        if id not in self.live.roll:
            raise BadInput(Phrase("base.bad_message"))
        return id

    def has_loaded(self, what: object, steps: Iterator[None]) -> bool:
        """Whether the steps are done for `what`. If not, the screen is drawn once they are."""

        def done() -> None:
            self._loaded = what
            self.host.redraw()

        if self._loaded != what and self.live.records.backlog.run((self, what), steps, done):
            self._loaded = what
        return self._loaded == what
