"""The teacher's dashboard: a class's results in, the pooled class against the theory out."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import traitlets

from boardlab._base.errors import BadInput, one_of
from boardlab._base.places import home
from boardlab._base.sheets import csv_bytes
from boardlab._base.text import Phrase
from boardlab._games import GAMES
from boardlab.classroom.dashboard import charts, tables
from boardlab.classroom.dashboard.store import Store
from boardlab.classroom.lessons.activity import LESSONS, activity
from boardlab.classroom.printables.sheets import print_sheet
from boardlab.classroom.results import tally_sheet as tallies
from boardlab.classroom.results.class_code import ClassCode
from boardlab.classroom.results.intake import MAX_FILE_BYTES, Intake
from boardlab.classroom.results.pooling import Group, distinct, grouped, identity, unsettled
from boardlab.classroom.results.result import Problem, Result, result_rows
from boardlab.classroom.results.samples import simulated_class
from boardlab.engine.boards import shipped_boards
from boardlab.widgets.base import MAX_UPLOAD_BYTES, Message, Widget, bundle, figure_json

_MAX_PROBLEMS = 50


class Dashboard(Widget):
    """Paste a chat or drop files, and see each seat, the pooled class and the theory.

    `lesson` fixes the lesson that is shown. The results are kept on this machine under `name`, so
    that they outlive a reload; a teacher with several classes can give each a name.
    """

    _esm = bundle("dom.js", "plot.js", "dashboard.js", "base.css", "dashboard.css")

    _words = traitlets.Dict().tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        lang: str = "en",
        lesson: int | None = None,
        *,
        name: str = "class",
        projector: bool = False,
    ) -> None:
        super().__init__(lang)
        self._store = Store(home() / "classes", name)
        self._fixed = None if lesson is None else activity(lesson).lesson
        self._played = ClassCode(self._fixed or LESSONS[0])
        self._switches = {"projector": bool(projector), "theory": True}
        self._sample_seed = 0
        self._chosen = ""
        self._problems: list[Problem] = []
        self._report = ""
        self._words = self.say.section("pooling.page")
        with self.showing_errors(), self._redrawing():
            if found := self._store.load():
                self._follow(found[-1:])
                day = self._store.saved_on().isoformat()
                self._report = self.say("pooling.report.restored", count=len(found), day=day)

    @contextmanager
    def _redrawing(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._view = self._described()

    def _on_paste(self, message: Message) -> None:
        intake = Intake(self._played)
        intake.add_text(message["text"], Phrase("pooling.pasted"))
        self._add(intake)
        # A code that was typed wrong stays in the box, to be put right.
        if intake.results:
            self.send({"type": "taken", "ticket": message.get("ticket")})

    def _on_files(self, message: Message) -> None:
        """The page sends no content for a file that is over a limit."""
        intake = Intake(self._played)
        contents = iter(message.get("buffers", ()))
        for file in message["files"]:
            try:
                if not file["sent"]:
                    raise BadInput(_too_large(file["name"], file["size"]))
                intake.add_file(bytes(next(contents)), file["name"])
            except BadInput as error:
                intake.problems.append(Problem(error.message))
        self._add(intake)

    def _add(self, intake: Intake) -> None:
        with self._redrawing():
            before = self._store.load()
            after = distinct(before + intake.results)
            known = {identity(result) for result in before}
            repeats = []
            for result in intake.results:
                if identity(result) in known:
                    repeats.append(result.nickname)
                known.add(identity(result))
            self._report = self._reported(len(after) - len(before), repeats)
            told = {str(problem.message): problem for problem in self._problems + intake.problems}
            self._problems = list(told.values())
            self._sample_seed = 0
            self._follow(after[len(before) :] or intake.results)
            if len(after) > len(before):
                self._store.save(after)

    def _reported(self, new: int, repeats: list[str]) -> str:
        report = self.say("pooling.report.new", count=new)
        if not repeats:
            return report
        names = list(dict.fromkeys(repeats))
        shown = names[:5] + ["…"] * (len(names) > 5)
        return f"{report} {self.say('pooling.report.repeats', count=len(repeats), names=shown)}"

    def _follow(self, arrived: list[Result]) -> None:
        """Turn to what most of these results played. One stray result does not turn the page."""
        played = [result.played for result in arrived if self._fixed in (None, result.lesson)]
        most = max(sorted(set(played)), key=played.count, default=self._played)
        if played.count(most) > played.count(self._played):
            showing_others = any(result.played == self._played for result in self._store.load())
            if len(played) > 1 or not showing_others:
                self._played = most

    def _on_show(self, message: Message) -> None:
        played = ClassCode.from_code(message["code"])
        activity(played.lesson, played.setup)
        with self._redrawing():
            self._played, self._chosen = played, ""

    def _on_switch(self, message: Message) -> None:
        with self._redrawing():
            self._switches[one_of(message["name"], "switch", self._switches)] = bool(message["on"])

    def _on_choose(self, message: Message) -> None:
        with self._redrawing():
            self._chosen = message["code"]

    def _on_simulate(self, message: Message) -> None:
        with self._redrawing():
            self._sample_seed = self._sample_seed + 1 if message["on"] else 0

    def _on_dismiss(self, _message: Message) -> None:
        with self._redrawing():
            self._problems = []

    def _on_remove(self, message: Message) -> None:
        unwanted = Result.from_code(message["code"])
        self._remove([result for result in self._store.load() if result == unwanted])

    def _on_clear(self, _message: Message) -> None:
        self._problems = []
        self._remove(self._store.load())

    def _remove(self, unwanted: list[Result]) -> None:
        with self._redrawing():
            # A double click must not replace what can be brought back with nothing.
            if unwanted:
                self._report = self.say("pooling.report.removed", count=len(unwanted))
                self._store.remove(unwanted)

    def _on_undo(self, _message: Message) -> None:
        if removed := self._store.removed():
            self._add(Intake(results=removed))
        with self._redrawing():
            self._store.forget_removed()

    def _on_download(self, message: Message) -> None:
        name, content = self._file(message["what"], message["kind"])
        self.send({"type": "download", "ticket": message.get("ticket"), "name": name}, [content])

    def _file(self, what: str, kind: str) -> tuple[str, bytes]:
        if what == "template":
            name = self.say("pooling.file.template", lesson=self._played.lesson)
            return f"{name}.{kind}", tallies.template(self._played, self.lang, kind)
        if what == "print":
            board = self._played.setup if self._played.setup in shipped_boards(kind) else None
            return f"{kind}-{self.lang}.html", print_sheet(kind, board, self.lang).encode()
        groups = self._groups().values()
        name = self.say(f"pooling.file.{'simulated' if self._sample_seed else 'results'}")
        if kind == "xlsx":
            return f"{name}.xlsx", tables.workbook(groups, self.say)
        rows = result_rows(result for group in groups for result in group.counted)
        return f"{name}.csv", csv_bytes(rows, self.lang)

    def _groups(self) -> dict[ClassCode, Group]:
        if self._sample_seed:
            return grouped(simulated_class(self._played, seed=self._sample_seed, lang=self.lang))
        return grouped(self._store.load())

    def _described(self) -> dict[str, Any]:
        say, played, groups = self.say, self._played, self._groups()
        lessons = [self._fixed] if self._fixed else LESSONS
        offered = {ClassCode(n, setup) for n in lessons for setup in activity(n).setups}
        problems = unsettled(self._problems, self._store.load())
        messages = [say.show(problem.message) for problem in problems[:_MAX_PROBLEMS]]
        if len(problems) > _MAX_PROBLEMS:
            messages.append(say("pooling.report.more", count=len(problems) - _MAX_PROBLEMS))
        return self._switches | {
            "code": played.code(),
            "heading": tables.heading(played, say),
            "question": tallies.plain_question(activity(played.lesson, played.setup), self.lang),
            "lessons": [
                [one.code(), tables.heading(one, say)] for one in sorted(offered | {played})
            ],
            "apart": [
                [other.code(), f"{tables.heading(other, say)} ({len(group.counted)})"]
                for other, group in groups.items()
                if other != played
            ],
            "report": self._report,
            "problems": messages,
            "any": bool(groups),
            "undo": self._store.can_undo(),
            "simulated": bool(self._sample_seed),
            # Inside a lesson, a simulated class would give the answer away.
            "teacher": self._fixed is None,
            "printables": [[game, say(f"printables.game.{game}")] for game in GAMES],
            "limits": {"file": MAX_FILE_BYTES, "upload": MAX_UPLOAD_BYTES},
            "group": self._group_view(groups[played]) if played in groups else None,
        }

    def _group_view(self, group: Group) -> dict[str, Any]:
        lang, theory = self.lang, self._switches["theory"]
        rows = tables.seat_rows(group, self.say)
        codes = [row["code"] for row in rows if row["counted"]]
        chosen = codes.index(self._chosen) if self._chosen in codes else None
        figures = {
            "outcomes": charts.outcomes_figure(group, lang, theory=theory, chosen=chosen),
            "predictions": charts.predictions_figure(group, lang, theory=theory, chosen=chosen),
            "running": charts.running_figure(group, lang, theory=theory),
        }
        if self._switches["projector"]:
            figures = {name: charts.enlarged(figure) for name, figure in figures.items()}
        caption = "band" if group.lesson.independent else "rough_band"
        return {
            "quantity": group.lesson.quantity_name(lang),
            "tiles": tables.tiles(group, self.say, theory),
            "rows": rows,
            "chosen": self._chosen,
            "caption": self.say(f"pooling.chart.{caption}") if theory else "",
            "figures": {name: figure_json(figure) for name, figure in figures.items()},
        }


def _too_large(name: str, size: int) -> Phrase:
    if size > MAX_FILE_BYTES:
        return Phrase("engine.file.too_large", file=name, most=MAX_FILE_BYTES // 1000)
    return Phrase("pooling.problem.not_sent", file=name, most=MAX_UPLOAD_BYTES // 1000)
