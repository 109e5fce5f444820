"""Adding results to a class: a box to paste into, files, and what became of them."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated

import msgspec

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.classroom.dashboard.corrections import role_choices, table_form
from boardlab.classroom.dashboard.showing import STYLES, Showing, class_label
from boardlab.classroom.model.handed_in import Elsewhere, HandedIn, by_initials
from boardlab.lesson.catalogue import activity
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.intake import MAX_FILE_BYTES, Intake
from boardlab.lesson.results.pooling import identity, unsettled
from boardlab.lesson.results.result import Problem, Result
from boardlab.lesson.results.table_reading import Correction, first_few
from boardlab.ui.behaviours import MAX_UPLOAD_BYTES
from boardlab.ui.markup import Child, Element, button, el
from boardlab.ui.screen import Host, Screen, action

_MAX_NOTES = 50
_MAX_FILES = 500
_MAX_TABLES = 10


class Upload(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(max_length=300)]
    size: Annotated[int, msgspec.Meta(ge=0)]
    #: False for a folder, and for a file past a limit.
    sent: bool


@dataclass
class _Delivery:
    """A paste, or some files. It is held in memory only, so that it can be read another way."""

    played: ClassCode
    text: str = ""
    files: Sequence[Upload] = ()
    content: bytes = b""
    corrections: dict[int, Correction] = field(default_factory=dict)

    def read(self) -> Intake:
        intake, start = Intake(self.played, self.corrections), 0
        if self.text:
            intake.add_text(self.text, Phrase("pooling.pasted"))
        for file in self.files:
            try:
                if not file.sent:
                    raise BadInput(_too_large(file))
                start += file.size
                intake.add_file(self.content[start - file.size : start], file.name)
            except BadInput as error:
                intake.problems.append(Problem(error.message))
        return intake


class Entry(Screen):
    """Adds to `showing.kept`. `on_added` is told of the results that arrive."""

    STYLES = STYLES

    def __init__(
        self,
        host: Host,
        showing: Showing,
        on_added: Callable[[list[Result]], None] = lambda results: None,
    ) -> None:
        super().__init__(host)
        self.showing, self._on_added = showing, on_added
        #: Sentences on what was last done.
        self.report: list[Phrase] = []
        self._pastes = 0
        self._delivery = _Delivery(showing.played)
        self._intake = Intake()
        #: What the last delivery put into the class, and a correction may take out again.
        self._stored: list[Result] = []
        self._elsewhere: list[Elsewhere] = []
        self._earlier: list[Problem] = []
        self._unsure = False

    @action
    def paste(self, fields: dict[str, str]) -> None:
        if (text := fields.get("text", "")).strip():
            self._read(_Delivery(self.showing.played, text), again=False)

    @action
    def files(
        self, files: Annotated[list[Upload], msgspec.Meta(max_length=_MAX_FILES)], content: bytes
    ) -> None:
        self._read(_Delivery(self.showing.played, "", files, content), again=False)

    @action
    def set_role(self, table: int, column: int, value: str) -> None:
        correction, reading = self._correction(table), self._intake.tables[table]
        if not (
            0 <= column < len(reading.roles) and value in role_choices(reading.played, self.say)
        ):
            raise BadInput(Phrase("base.bad_message"))
        correction.choose(column, value)
        self._read(self._delivery, again=True)

    @action
    def set_counted(self, table: int, line: int, value: bool) -> None:
        correction, reading = self._correction(table), self._intake.tables[table]
        if line in reading.found or line in reading.left_out:
            correction.counted[line] = value
            self._read(self._delivery, again=True)

    @action
    def set_lesson(self, table: int, value: str) -> None:
        correction, played = self._correction(table), ClassCode.from_code(value)
        activity(played.lesson, played.setup)
        correction.played = played
        correction.roles = {
            at: r for at, r in correction.roles.items() if not r.startswith("count")
        }
        self._read(self._delivery, again=True)

    @action
    def take_over(self, move: bool) -> None:
        """Count here what was left out for being another class's."""
        if kept := self.showing.kept:
            added = kept.take_over(self._elsewhere, move)
            self.report = [Phrase("pooling.report.new", count=len(added.new + added.back))]
            self._elsewhere = []
            self._on_added(added.new + added.back)

    @action
    def dismiss(self) -> None:
        self._earlier, self._intake = [], Intake()
        self._delivery = _Delivery(self.showing.played)

    def parts(self) -> Mapping[str, Child]:
        say, words = self.say, self.say.section("pooling.page")
        box = el(
            "textarea.bl-input",
            name="text",
            rows=2,
            placeholder=words["paste"],
            aria_label=words["paste"],
            spellcheck="false",
            key=self._pastes,
        )
        form = el(
            "form.entry",
            box,
            button(words["add"], None, primary=True),
            el("button.bl-button", words["open"], type="button", data_choose=True),
            send={"type": "paste"},
            does="intake",
            props={"file": MAX_FILE_BYTES, "upload": MAX_UPLOAD_BYTES, "files": _MAX_FILES},
        )
        report = el("p", " ".join(map(say.show, self.report)), role="status")
        if self.showing.projector:
            waiting = (
                len(self._problems()) + len(self._intake.doubts_to_store) + len(self._elsewhere)
            )
            hint = bool(waiting) and el(
                "p.note.warning", say("pooling.page.waiting", count=waiting)
            )
            return {"page": el("div.stack.compact", form, hint)}
        tables = [(place, one) for place, one in enumerate(self._intake.tables) if not one.ours]
        return {
            "page": el(
                "div.stack",
                form,
                report,
                self._notes("problems", [problem.message for problem in self._problems()]),
                self._notes("doubts", self._intake.doubts_to_store),
                bool(self._elsewhere) and self._held_elsewhere(),
                (table_form(*pair, say, self._unsure) for pair in tables[:_MAX_TABLES]),
            )
        }

    def _correction(self, table: int) -> Correction:
        if not 0 <= table < len(self._intake.tables):
            raise BadInput(Phrase("base.bad_message"))
        return self._delivery.corrections.setdefault(table, Correction())

    def _read(self, delivery: _Delivery, again: bool) -> None:
        if kept := self.showing.kept:
            self.host.offload(deepcopy(delivery).read, partial(self._store, kept, delivery, again))

    def _store(self, kept: HandedIn, delivery: _Delivery, again: bool, intake: Intake) -> None:
        """A corrected reading takes the place of the earlier one, which leaves no trace."""
        if again and delivery is not self._delivery:
            return
        before = set(map(identity, self._intake.results)) if again else set()
        now = {result.code() for result in intake.results}
        wrong = [result for result in self._stored if again and result.code() not in now]
        # A name that an earlier delivery stored gives way to its initials too.
        renamed = set(map(identity, intake.results)) - before
        wrong += [one for one in self._intake.results if again and by_initials(one) in renamed]
        before -= set(map(identity, wrong))
        with kept.changing():
            if wrong:
                kept.erase_results(wrong)
            elsewhere = kept.held_elsewhere(intake.results)
            passed_over = before | {identity(one) for other in elsewhere for one in other.results}
            added = kept.add(one for one in intake.results if identity(one) not in passed_over)
        if again:
            self._stored = [result for result in self._stored if result not in wrong] + added.new
            self.report = [Phrase("pooling.report.again", count=len(intake.results))]
        else:
            self._earlier, self._stored = self._problems(), added.new
            self._unsure = bool(intake.problems or intake.doubts_to_store)
            self.report = [Phrase("pooling.report.new", count=len(added.new + added.back))]
            if repeats := [result.nickname for result in added.repeats]:
                names = first_few(list(dict.fromkeys(repeats)))
                self.report += [Phrase("pooling.report.repeats", count=len(repeats), names=names)]
            # A code that was typed wrong stays in the box, to be put right.
            self._pastes += bool(delivery.text and (intake.results or intake.tables))
        self._delivery, self._intake, self._elsewhere = delivery, intake, elsewhere
        self._on_added(added.new + added.back or added.repeats)

    def _problems(self) -> list[Problem]:
        told = {str(problem.message): problem for problem in self._earlier + self._intake.problems}
        kept = self.showing.kept
        return unsettled(told.values(), kept.results()) if told and kept else []

    def _notes(self, kind: str, notes: Sequence[str | Phrase]) -> Element | None:
        if not notes:
            return None
        say, more = self.say, len(notes) - _MAX_NOTES
        lines = [*notes[:_MAX_NOTES], *[Phrase("pooling.report.more", count=more)] * (more > 0)]
        return el(
            f"div.note.{kind}",
            el("b", say(f"pooling.page.{kind}")),
            button(say("pooling.page.dismiss"), {"type": "dismiss"}),
            el("ul", (el("li", say.show(line)) for line in lines), tabindex=0),
            key=kind,
        )

    def _held_elsewhere(self) -> Element:
        say = self.say
        classes = [f"{class_label(name, say)} ({len(held)})" for _, name, held in self._elsewhere]
        return el(
            "div.note.warning",
            el("p", say("pooling.page.elsewhere", classes=classes)),
            button(say("pooling.page.move_here"), {"type": "take_over", "move": True}),
            button(say("pooling.page.count_here"), {"type": "take_over", "move": False}),
        )


def _too_large(file: Upload) -> Phrase:
    if file.size > MAX_FILE_BYTES:
        return Phrase("engine.file.too_large", file=file.name, most=MAX_FILE_BYTES // 1000)
    return Phrase("pooling.problem.not_sent", file=file.name, most=MAX_UPLOAD_BYTES // 1000)
