"""Adding results to a class: a box to paste into, files, and what became of them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated

import msgspec

from boardlab._base.errors import BadInput, one_of
from boardlab._base.text import Phrase
from boardlab.classroom.dashboard.corrections import (
    code_page_field,
    question,
    role_choices,
    table_form,
)
from boardlab.classroom.dashboard.inbox import Inbox
from boardlab.classroom.dashboard.showing import STYLES, Showing, class_label
from boardlab.classroom.model.handed_in import Elsewhere, by_initials
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.work_files import Handed, is_work, read_work, unzipped
from boardlab.lesson.catalogue import activity
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.headings import folded, initials
from boardlab.lesson.results.intake import MAX_FILE_BYTES, Intake
from boardlab.lesson.results.pooling import identity, unsettled
from boardlab.lesson.results.result import Problem, Result
from boardlab.lesson.results.table_reading import (
    CODE_PAGES,
    Corrections,
    Doubt,
    TableReading,
    field_of,
    first_few,
)
from boardlab.ui.behaviours import MAX_UPLOAD_BYTES, inner_screen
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

    played: ClassCode | None
    text: str = ""
    files: Sequence[Upload] = ()
    content: bytes = b""
    corrections: Corrections = field(default_factory=Corrections)

    def read(self) -> tuple[Intake, list[Handed]]:
        """Returns the results, and the files of lesson work."""
        intake, works, start = Intake(self.played, self.corrections), [], 0
        if self.text:
            intake.add_text(self.text, Phrase("pooling.pasted"))
        files: list[tuple[bytes, str]] = []
        for file in self.files:
            with _noting_problems(intake):
                if not file.sent:
                    raise BadInput(_too_large(file))
                start += file.size
                files += unzipped(self.content[start - file.size : start], file.name)
        for content, name in files:
            if is_work(content, name):
                with _noting_problems(intake, name):
                    works.append(read_work(content))
            else:
                with _noting_problems(intake):
                    intake.add_file(content, name)
        return intake, works


class Entry(Screen):
    """A tally that names no lesson is of the one in `showing`. `on_added` hears what arrives."""

    STYLES = STYLES

    def __init__(
        self,
        host: Host,
        live: LiveClass,
        showing: Showing | None = None,
        on_added: Callable[[list[ClassCode]], None] = lambda lessons: None,
    ) -> None:
        super().__init__(host)
        self._kept, self._showing, self._on_added = live.handed_in, showing, on_added
        self._live = live
        self.inner["inbox"] = self._inbox = Inbox(host, live)
        #: Sentences on what was last done.
        self.report: list[Phrase] = []
        self._pastes = 0
        self._delivery = _Delivery(None)
        self._intake = Intake()
        self._doubts: list[Doubt] = []
        #: What the last delivery put into the class, and a correction may take out again.
        self._stored: list[Result] = []
        #: The older rows that it took the place of.
        self._replaced: list[Result] = []
        self._elsewhere: list[Elsewhere] = []
        self._earlier: list[Problem] = []
        self._form_open = False

    @property
    def _played(self) -> ClassCode | None:
        return self._showing.played if self._showing else None

    @action
    def paste(self, fields: dict[str, str]) -> None:
        if (text := fields.get("text", "")).strip():
            self._read(_Delivery(self._played, text), again=False)

    @action
    def files(self, files: list[Upload], content: bytes) -> None:
        if len(files) > _MAX_FILES:
            raise BadInput(Phrase("pooling.problem.too_many_files", most=_MAX_FILES))
        self._read(_Delivery(self._played, "", files, content), again=False)

    @action
    def settle(self, number: int, asked: str, answer: int) -> None:
        """Takes the answer to a question, unless another has taken its place meanwhile."""
        doubt = dict(enumerate(self._doubts)).get(number)
        if doubt and str(doubt.message) == asked and 0 <= answer < len(doubt.answers):
            self._correct(doubt.answers[answer][1])

    @action
    def set_role(self, table: int, column: int, value: str) -> None:
        reading = self._table(table)
        choices = role_choices(reading.played, self.say)
        if not (0 <= column < len(reading.columns) and value in choices):
            raise BadInput(Phrase("base.bad_message"))
        # The column that had this role loses it.
        same = [
            at
            for at, (_, had) in enumerate(reading.columns)
            if had and field_of(had) == field_of(value)
        ]
        roles = dict.fromkeys(same, "") | {column: value}
        self._correct(Corrections(columns={f"{table}:{at + 1}": one for at, one in roles.items()}))

    @action
    def set_counted(self, key: str, value: bool) -> None:
        self._correct(Corrections({key: value}))

    @action
    def set_code_page(self, value: str) -> None:
        self._correct(Corrections(encoding=one_of(value, "encoding", CODE_PAGES)))

    @action
    def set_lesson(self, table: int, value: str) -> None:
        played, said = ClassCode.from_code(value), self._delivery.corrections
        activity(played.lesson, played.setup)
        own = f"{self._table(table).number}:"
        said.columns = {
            key: role
            for key, role in said.columns.items()
            if not (key.startswith(own) and role.startswith("count_"))
        }
        self._correct(Corrections(played={table: played}))

    @action
    def take_over(self, move: bool) -> None:
        """Count here what was left out for being another class's."""
        added = self._kept.take_over(self._elsewhere, move)
        self.report = [Phrase("pooling.report.new", count=len(added.new + added.back))]
        self._elsewhere = []
        self._on_added([one.played for one in added.new + added.back])

    @action
    def dismiss(self) -> None:
        self._earlier, self._intake, self._doubts = [], Intake(), []
        self._delivery = _Delivery(None)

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
        if self._showing and self._showing.projector:
            waiting = len(self._problems()) + len(self._doubts) + len(self._elsewhere)
            hint = bool(waiting) and el(
                "p.note.warning", say("pooling.page.waiting", count=waiting)
            )
            return {"page": el("div.stack.compact", form, hint)}
        tables = [table for table in self._intake.tables if not table.ours]
        problems = [el("li", say.show(one.message)) for one in self._problems()]
        code_page = next(iter(self._intake.code_pages.values()), "")
        return {
            "page": el(
                "div.stack",
                form,
                report,
                inner_screen("inbox"),
                self._notes("problems", problems),
                self._notes("doubts", [question(*one, say) for one in enumerate(self._doubts)]),
                bool(self._elsewhere) and self._held_elsewhere(),
                code_page and code_page_field(code_page, say),
                (table_form(table, say, self._form_open) for table in tables[:_MAX_TABLES]),
            )
        }

    def _table(self, number: int) -> TableReading:
        if not 0 < number <= len(self._intake.tables):
            raise BadInput(Phrase("base.bad_message"))
        return self._intake.tables[number - 1]

    def _correct(self, said: Corrections) -> None:
        if not self._intake.tables:
            raise BadInput(Phrase("base.bad_message"))
        self._delivery.corrections.update(said)
        self._read(self._delivery, again=True)

    def _read(self, delivery: _Delivery, again: bool) -> None:
        if not again:
            # An old success must not stand beside a new refusal.
            self.report = []
            self._inbox.take(())
        self.host.offload(deepcopy(delivery).read, partial(self._store, delivery, again))

    def _store(self, delivery: _Delivery, again: bool, read: tuple[Intake, list[Handed]]) -> None:
        """A corrected reading takes the place of the earlier one, which leaves no trace."""
        if again and delivery is not self._delivery:
            return
        intake, works = read
        kept, results = self._kept, intake.results
        earlier, stored, replaced = (
            (self._intake.results, self._stored, self._replaced) if again else ([], [], [])
        )
        now, before = {one.code() for one in results}, set(map(identity, earlier))
        # A row that an earlier delivery stored changes between its name and its initials too.
        fresh = [one for one in results if earlier and identity(one) not in before]
        renamed, spelt_out = set(map(identity, fresh)), set(map(by_initials, fresh))
        wrong = [one for one in stored if one.code() not in now] + [
            one for one in earlier if by_initials(one) in renamed or identity(one) in spelt_out
        ]
        before -= set(map(identity, wrong))
        with kept.changing():
            if wrong:
                kept.erase_results(wrong)
            elsewhere = kept.held_elsewhere(results)
            foreign = {identity(one) for other in elsewhere for one in other.results}
            own = [one for one in results if not foreign or identity(one) not in foreign]
            if worked := self._live.in_students_work(own):
                own = _without(own, worked)
            self._replaced = _outdated(kept.results() + replaced, own)
            kept.remove(self._replaced)
            kept.add(_without(replaced, self._replaced))
            added = kept.add(one for one in own if not before or identity(one) not in before)
            added.repeats += worked
            if not again:
                self._inbox.take(works)
        self._stored = _without(stored, wrong) + added.new
        self._doubts = intake.doubts
        if again:
            self.report = [Phrase("pooling.report.again", count=len(results))]
        else:
            self._earlier, self._form_open = self._problems(), bool(intake.problems)
            counted = Phrase("pooling.report.new", count=len(added.new + added.back))
            self.report = [counted] * bool(results or not works)
            self._tell("repeats", added.repeats)
            # A code that was typed wrong stays in the box, to be put right.
            self._pastes += bool(delivery.text and (results or intake.tables))
        self._tell("replaced", self._replaced)
        self._delivery, self._intake, self._elsewhere = delivery, intake, elsewhere
        arrived = [one.played for one in added.new + added.back or added.repeats]
        self._on_added(arrived + [ClassCode(one.work.lesson, one.work.setup) for one in works])

    def _tell(self, key: str, results: list[Result]) -> None:
        if names := first_few([*dict.fromkeys(one.nickname for one in results)]):
            self.report.append(Phrase(f"pooling.report.{key}", count=len(results), names=names))

    def _problems(self) -> list[Problem]:
        told = {str(problem.message): problem for problem in self._earlier + self._intake.problems}
        return unsettled(told.values(), self._kept.results()) if told else []

    def _notes(self, kind: str, notes: Sequence[Element]) -> Element | None:
        if not notes:
            return None
        say, more = self.say, len(notes) - _MAX_NOTES
        rest = more > 0 and el("li", say("pooling.report.more", count=more))
        return el(
            f"div.note.{kind}",
            el("b", say(f"pooling.page.{kind}")),
            button(say("pooling.page.dismiss"), {"type": "dismiss"}),
            el("ul", notes[:_MAX_NOTES], rest, tabindex=0),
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


def _without(results: list[Result], others: list[Result]) -> list[Result]:
    codes = {one.code() for one in others}
    return [one for one in results if one.code() not in codes]


def _outdated(stored: list[Result], arrived: list[Result]) -> list[Result]:
    """Returns the stored tallies whose pair has a row in `arrived`, but not this one."""

    def pair(result: Result, spell: Callable[[str], str] = str) -> object:
        return result.played, folded(spell(result.nickname))

    # A pair's row may be stored under its name, and arrive under its initials, or the reverse.
    typed = [one for one in arrived if not one.seat]
    same = set(map(identity, typed))
    others = [one for one in stored if typed and not one.seat and identity(one) not in same]
    if not others:
        return []
    names = set(map(pair, typed))
    either = names | {pair(one, initials) for one in typed}
    named = [one for one in others if pair(one) in either or pair(one, initials) in names]
    same |= set(map(by_initials, typed if named else ()))
    return [one for one in named if identity(one) not in same and by_initials(one) not in same]


@contextmanager
def _noting_problems(intake: Intake, file: str = "") -> Iterator[None]:
    """One bad file does not stop the others. `file` is named if the message does not name it."""
    try:
        yield
    except BadInput as error:
        named = Phrase("pooling.problem.about", what=file, cause=error.message)
        intake.problems.append(Problem(named if file else error.message))


def _too_large(file: Upload) -> Phrase:
    if file.size > MAX_FILE_BYTES:
        return Phrase("engine.file.too_large", file=file.name, most=MAX_FILE_BYTES // 1000)
    return Phrase("pooling.problem.not_sent", file=file.name, most=MAX_UPLOAD_BYTES // 1000)
