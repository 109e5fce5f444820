"""The editor's first page: a teacher's lessons, and the ways to begin another."""

import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from boardlab._base.errors import BadInput
from boardlab._base.files import decode_text
from boardlab._base.text import Language, Phrase
from boardlab.lesson import catalogue
from boardlab.lesson.activity import Activity
from boardlab.lesson.editor.draft import blank_draft, copy_of, draft_of
from boardlab.lesson.editor.editing import Editing
from boardlab.lesson.editor.places import Data, problem_of
from boardlab.lesson.editor.preview import STYLES
from boardlab.lesson.editor.sharing import Desk
from boardlab.lesson.editor.written import Kept, Listed, WrittenLessons, digest, new_id
from boardlab.lesson.files import MAX_FILE_BYTES, name_of
from boardlab.lesson.source import in_language
from boardlab.ui.behaviours import tab_memory, upload_button
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import PanelScreen, card
from boardlab.ui.screen import Host, action


class LessonEditorScreen(PanelScreen):
    STYLES = STYLES
    UNPROMPTED = frozenset({"recall"})

    def __init__(self, host: Host, desk: Desk) -> None:
        super().__init__(host)
        self._desk, self._written = desk, WrittenLessons(desk.owner)
        #: The open lesson's id; "" for the list, and None until the tab has said where it was.
        self._id: str | None = None
        self._opening: tuple[Kept, str] | None = None
        #: The removed lesson whose deletion waits to be confirmed.
        self._doomed = ""
        self._written.recover(self.say)

    @action
    def recall(self, value: str) -> None:
        if self._id is None:
            self.open(value)

    @action
    def open(self, id: str) -> None:
        if (kept := self._written.read(id)) and not kept.removed:
            self._id, self._opening = id, (kept, "publish" if kept.published else "question")

    @action
    def begin(self) -> None:
        self._begin(Kept(1, blank_draft(self.say)), "experiment")

    @action
    def copy(self, number: int) -> None:
        for lesson in _shipped():
            if lesson.lesson == number:
                self._begin(Kept(1, copy_of(lesson.file.source, self.say)), "question")

    @action
    def duplicate(self, id: str) -> None:
        if kept := self._written.read(id):
            self._begin(Kept(1, kept.draft), "question")

    @action
    def upload(self, file: str, size: int, content: bytes) -> None:
        if max(size, len(content)) > MAX_FILE_BYTES:
            most = MAX_FILE_BYTES // 1000
            raise BadInput(Phrase("engine.file.too_large", file=file[:100], most=most))
        # A browser numbers a download whose name is taken.
        stem = re.sub(r"( ?\(\d+\))?(\.toml|\.txt)*$", "", file[:100], flags=re.IGNORECASE)
        name = name_of(Path(re.sub(r"\W", " ", stem) + ".toml"))
        job = partial(_uploaded, name, content, self.viewer.lang)
        self.host.offload(job, partial(self._take_up, name))

    @action
    def set_removed(self, id: str, on: bool) -> None:
        self._written.set_removed(id, on)

    @action
    def erase(self, id: str) -> None:
        if id == self._doomed:
            self._written.erase(id)
        self._doomed = id

    def parts(self) -> Mapping[str, Child]:
        make = None
        if self._id and self._opening:
            make = partial(Editing, self.host, self._desk, self._id, *self._opening, self._leave)
        inside = self.nest("lesson", make, self._id)
        memory = tab_memory("boardlab editor", self._id, {"type": "recall"})
        return {"page": [inside or self._list(), memory]}

    def _leave(self) -> None:
        self._id = ""

    def _begin(self, kept: Kept, tab: str) -> None:
        """It is stored at its first change, so that a look at a lesson leaves nothing behind."""
        self._written.check_room()
        self._id, self._opening = new_id(), (kept, tab)

    def _take_up(self, name: str, draft: Data) -> None:
        """A file keeps its name, and so its results, unless a lesson here has that name."""
        for one in self._written.all():
            if digest(one.kept.draft) == digest(draft) and not one.kept.removed:
                self.open(one.id)
                return
        self._begin(kept := Kept(1, draft, name), "publish")
        self._written.write(str(self._id), kept)

    def _list(self) -> Child:
        say, listed = self.say, self._written.all()
        own, removed = ([one for one in listed if one.kept.removed == on] for on in (False, True))
        upload = upload_button(
            say("writing.list.upload"), {"type": "upload"}, ".toml,.txt", MAX_FILE_BYTES
        )
        begin = button(say("writing.list.begin"), {"type": "begin"}, primary=True)
        bin = (
            el("summary", say("writing.list.removed")),
            el("ul.bl-lessons", map(self._removed, removed)),
        )
        return el(
            "div.bl-stack.bl-shelf",
            card(say("writing.list.new"), el("p", say("writing.list.pitch")), row(begin, upload)),
            bool(own) and card(say("writing.title"), el("ul.bl-lessons", map(self._entry, own))),
            card(say("writing.list.copy"), el("div.bl-copies", map(self._to_copy, _shipped()))),
            bool(removed) and el("details.bl-panel", bin),
        )

    def _entry(self, listed: Listed) -> Child:
        say, title = self.say, listed.kept.title(self.say)
        about = f"{say(f'writing.list.{listed.kept.state}')} · {listed.changed:%Y-%m-%d %H:%M}"
        actions = row(
            self._action(listed, "edit", "open"),
            self._action(listed, "duplicate", "duplicate"),
            self._action(listed, "remove", "set_removed", on=True),
        )
        return el("li", el("div", el("b", title), el("small", about)), actions, key=listed.id)

    def _removed(self, listed: Listed) -> Child:
        actions = row(
            self._action(listed, "bring_back", "set_removed", on=False),
            self._action(listed, "sure" if listed.id == self._doomed else "erase", "erase"),
        )
        return el("li", el("b", listed.kept.title(self.say)), actions, key=listed.id)

    def _action(self, listed: Listed, key: str, kind: str, **more: object) -> Child:
        label = self.say(f"writing.list.{key}")
        named = f"{label}: {listed.kept.title(self.say)}"
        return button(label, {"type": kind, "id": listed.id, **more}, aria_label=named)

    def _to_copy(self, lesson: Activity) -> Child:
        lang = self.viewer.lang
        words = el("b", lesson.heading(lang)), el("small", in_language(lesson.source.topic, lang))
        return button(
            words, {"type": "copy", "number": lesson.lesson}, aria_label=lesson.heading(lang)
        )


def _shipped() -> list[Activity]:
    return [lesson for lesson in catalogue.shipped() if isinstance(lesson, Activity)]


def _uploaded(name: str, content: bytes, lang: str) -> Data:
    """The file is checked as it stands, as the menus would drop a mistake in silence."""
    try:
        source = catalogue.checked(catalogue.unlisted(name, decode_text(content))).file.source
    except BadInput as error:
        if (problem := problem_of(error)).place == ("python",):
            raise BadInput(problem.message) from error
        raise
    is_in_both = isinstance(source.question, dict) and len(source.question) > 1
    return draft_of(source, Language(lang)) | {"both": is_in_both}
