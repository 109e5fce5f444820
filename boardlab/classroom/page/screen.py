"""What a lesson's page shows beyond the saved work, and forgets with the student."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from boardlab._base.text import Language, Phrase
from boardlab.classroom.lessons.activity import Counts
from boardlab.classroom.lessons.prose import Writer
from boardlab.classroom.scenes import Scene, scene
from boardlab.classroom.student.session import Desk
from boardlab.classroom.student.work import Work


@dataclass
class Screen:
    desk: Desk
    lang: str
    projector: bool = False
    #: A sign-in that waits, because this machine has work under the same nickname.
    newcomer: Work | None = None
    namesakes: list[Work] = field(default_factory=list)
    notice: Phrase | str = ""
    #: A prediction that has been read, and waits to be locked.
    guess: float | None = None
    reason: str = ""
    #: The counts of each seat of the class.
    seats: Sequence[Counts] = ()
    class_notes: list[str] = field(default_factory=list)
    class_is_simulated: bool = False
    #: Counts of the computer's further tries, which are never handed in.
    extra: tuple[int, ...] = ()
    #: The place of each slider that has been moved.
    knobs: dict[str, int] = field(default_factory=dict)

    @property
    def say(self) -> Language:
        return Language(self.lang)

    @property
    def writer(self) -> Writer:
        return self.desk.activity.writer(self.lang)

    @property
    def scene(self) -> Scene:
        return scene(self.desk.activity, self.lang)

    @property
    def pooled(self) -> list[int]:
        return [sum(column) for column in zip(*self.seats, strict=True)]
