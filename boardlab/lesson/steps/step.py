"""What the steps share. One that is shut shows only why, and takes no message."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.lesson import pictures
from boardlab.lesson.prose import Writer
from boardlab.lesson.scene import Scene
from boardlab.lesson.school import SchoolSession
from boardlab.lesson.session import Session
from boardlab.lesson.source import Text
from boardlab.ui.behaviours import inner_screen
from boardlab.ui.markup import Child, el, labelled, text_field
from boardlab.ui.screen import Host, Message, Screen

S = TypeVar("S", bound=Session)


class Step(Screen, Generic[S]):
    STYLES = (Path(__file__).with_name("steps.css"), Path(pictures.__file__).with_suffix(".css"))
    NAME: ClassVar[str]

    def __init__(self, host: Host, session: S) -> None:
        super().__init__(host)
        self.session, self._seat = session, session.seat
        self.reset()
        session.watchers.add(self._follow)

    def content(self) -> Child:
        raise NotImplementedError

    def reset(self) -> None:
        """Set what the step keeps beside the work, which goes when another student sits down."""

    def needs_a_look(self, message: Message) -> bool:
        """Whether this, pressed on an outdated page, would wipe or choose something unseen."""
        return False

    def parts(self) -> Mapping[str, Child]:
        session, shut = self.session, self.session.why_shut(self.NAME)
        # Where there is no first step on the page, another one holds it.
        start = "start" in self.inner and inner_screen("start")
        body = self.content() if not shut else bool(session.seat or not start) and self.shut(shut)
        look = "div.bl-step.projector" if session.projector else "div.bl-step"
        whose = None if session.in_class else session.seat
        return {"page": [start, el(look, body, key=whose)]}

    def handle(self, message: Message, content: bytes = b"") -> None:
        outdated = self.session.catch_up() and self.needs_a_look(message)
        refusal = Phrase("lesson.work.went_on") if outdated else self.session.why_shut(self.NAME)
        if refusal:
            self.error = refusal
        else:
            super().handle(message, content)

    def close(self) -> None:
        self.session.watchers.discard(self._follow)
        super().close()

    @property
    def is_self_contained(self) -> bool:
        """In a class, the teacher and the prediction decide which steps are open, and no try."""
        return self.session.in_class and self.NAME in ("play", "model")

    @property
    def writer(self) -> Writer:
        return self.session.inquiry.writer(self.viewer.lang)

    def prose(self, text: Text) -> Child:
        return el("div.bl-prose", self.writer.tree(text))

    def shut(self, reason: Phrase) -> Child:
        return pictures.notice("shut", self.say.show(reason))

    def field(self, label: str, name: str, **attributes: object) -> Child:
        return labelled(label, text_field(name, "", live=None, **attributes))

    def fold(self, summary: str, *children: Child, key: object = None) -> Child:
        return el("details.bl-fold", el("summary", self.say(summary)), children, key=key)

    def download(self, ending: str, content: bytes) -> None:
        if self.session.in_class:
            raise BadInput(Phrase("base.bad_message"))
        work = self.session.work
        name = re.sub(r"\W+", "-", work.nickname).strip("-") or work.seat
        self.host.download(
            f"boardlab-{self.session.inquiry.label.zfill(2)}-{name}.{ending}", content
        )

    def _follow(self) -> None:
        if self._seat != self.session.seat:
            self._seat, self.error = self.session.seat, ""
            self.reset()
        elif isinstance(self.error, Phrase) and ".shut." in self.error.key:
            self.error = ""
        if self.is_self_contained:
            self.host.redraw_only(self)
        else:
            self.host.redraw()


class SchoolStep(Step[SchoolSession]):
    @property
    def scene(self) -> Scene[Any]:
        session = self.session
        scene: Scene[Any] = session.activity.scene(
            self.viewer.lang, session.seed, session.work.prediction
        )
        return scene

    @property
    def pooled(self) -> list[int]:
        return [sum(column) for column in zip(*self.session.classmates, strict=True)]


def form(action: str, *children: Child, key: object = None, **about: object) -> Child:
    """What is typed into it stays until its key changes."""
    return el("form.bl-row", children, send={"type": action, **about}, key=key or action)
