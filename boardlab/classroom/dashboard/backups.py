"""Backup and restore, a button each."""

from collections.abc import Iterator, Mapping
from datetime import date
from functools import partial

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.model import limits
from boardlab.classroom.model.backup import ClassCopy, backup, read_backup, restore, too_large
from boardlab.classroom.model.classes import OWNER, Classes
from boardlab.lesson.editor.backups import LessonsCopy
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import PanelScreen
from boardlab.ui.screen import Host, action

#: A file comes in parts that every host takes as one message.
PART_BYTES = 500_000


class Backups(PanelScreen):
    def __init__(self, host: Host, classes: Classes) -> None:
        super().__init__(host)
        self._classes = classes
        self._received = bytearray()
        #: The text key of what is under way.
        self._doing = ""
        self._report: list[Phrase] = []

    @action
    def back_up(self) -> None:
        def hand_over(content: bytes) -> None:
            self._finish()
            self.host.download(self.say("classroom.backup.file", day=date.today()), content)

        self._doing, records = "writing", self._classes.records
        job = partial(backup, records.path.parent, self._classes.owner)
        self.host.offload(job, hand_over, self._finish)

    @action
    def take_part(self, file: str, size: int, start: int, content: bytes) -> None:
        received, self._received, self._report = self._received, bytearray(), []
        del received[start:]
        if max(size, start + len(content)) > limits.BACKUP_BYTES:
            raise too_large(file[:100])
        if start != len(received):
            raise BadInput(Phrase("classroom.backup.broken_off"))
        received += content
        if len(received) < size:
            self._received = received
        else:
            self._doing = "restoring"
            job = partial(read_backup, bytes(received), file[:100])
            self.host.offload(job, self._restore, self._finish)

    def parts(self) -> Mapping[str, Child]:
        say, classes = self.say, self._classes
        props = {"part": PART_BYTES, "received": len(self._received), "accept": ".zip,.sqlite"}
        upload = el(
            "button.bl-button",
            say("classroom.backup.restore"),
            type="button",
            does="uploadInParts",
            props=props,
            disabled=bool(self._doing),
        )
        idle = not (self._doing or classes.records.in_memory)
        doing = "sending" if self._received else self._doing
        status = doing and say(f"classroom.backup.{doing}", size=len(self._received) // 1000)
        page = el(
            "div.bl-stack",
            el("p", say(f"classroom.backup.{'about_all' if self._has_colleagues() else 'about'}")),
            row(
                button(say("classroom.backup.download"), {"type": "back_up"}, disabled=not idle),
                upload,
                el("span", status, role="status"),
            ),
            bool(self._report) and el("ul", (el("li", say.show(line)) for line in self._report)),
        )
        return {"page": page}

    def _has_colleagues(self) -> bool:
        sql = "SELECT 1 FROM classes WHERE owner != ?"
        return self._classes.owner == OWNER and bool(self._classes.records.value(sql, OWNER))

    def _restore(self, copies: list[LessonsCopy | ClassCopy]) -> None:
        def steps() -> Iterator[None]:
            with self.showing_errors():
                yield from restore(self._classes, copies, self._report)

        if self._classes.records.backlog.run(object(), steps(), self._finish):
            self._finish()

    def _finish(self) -> None:
        self._doing = ""
        self.host.redraw()
