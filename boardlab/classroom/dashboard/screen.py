"""The teacher's dashboard: a class's results in, the pooled class against the theory out."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Literal

import msgspec

from boardlab._base.database import DatabaseStore
from boardlab._base.errors import one_of
from boardlab._base.sheets import csv_bytes
from boardlab._base.text import Phrase
from boardlab._games import games_with
from boardlab.classroom.classes import Classes, SchoolClass
from boardlab.classroom.dashboard.charts import ClassCharts
from boardlab.classroom.dashboard.entry import Entry
from boardlab.classroom.dashboard.export import workbook
from boardlab.classroom.dashboard.roster import Roster
from boardlab.classroom.dashboard.showing import (
    STYLES,
    Showing,
    class_label,
    heading,
    lesson_choices,
)
from boardlab.classroom.dashboard.switch import ClassSwitch, named_class, some_class
from boardlab.engine.boards import shipped_boards
from boardlab.lesson.activity import LESSONS
from boardlab.lesson.catalogue import activity
from boardlab.lesson.results import tally_sheet
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.result import Result, result_rows
from boardlab.lesson.results.samples import simulated_class
from boardlab.ui.behaviours import full_screen, inner_screen
from boardlab.ui.markup import Child, Element, button, el, row, select
from boardlab.ui.printables.sheets import print_sheet
from boardlab.ui.screen import Host, Screen, action

Format = Literal["xlsx", "csv"]


class _Settings(msgspec.Struct):
    """What a reload keeps."""

    opened: int | None = None
    theory: bool = True


class DashboardScreen(Screen):
    STYLES = STYLES

    def __init__(
        self,
        host: Host,
        classes: Classes,
        lesson: int | None = None,
        name: str | None = None,
        projector: bool = False,
    ) -> None:
        super().__init__(host)
        #: Stay in view, such as that nothing can be saved.
        self.notices: list[str | Phrase] = []
        self._lessons = LESSONS if lesson is None else [activity(lesson).lesson]
        self._store = DatabaseStore(classes.database, f"dashboard/{classes.owner or 'owner'}")
        self._sample: list[Result] = []
        self._samples = 0
        settings = self._settings()
        last = [one for one in classes.all() if one.id == settings.opened]
        kept = (
            named_class(classes, name) if name is not None else (last or [some_class(classes)])[0]
        )
        self.showing = Showing(
            ClassCode(self._lessons[0]), self._results, kept, settings.theory, projector=projector
        )
        self._switch = ClassSwitch(host, classes, kept, self._switched)
        self._open(kept)

    @action
    def show(self, value: str) -> None:
        played = ClassCode.from_code(value)
        activity(played.lesson, played.setup)
        self.showing.played = played
        self.simulate(bool(self._sample))

    @action
    def show_theory(self, on: bool) -> None:
        self.showing.theory = on
        self._remember(theory=on)

    @action
    def project(self, on: bool) -> None:
        self.showing.projector = on

    @action
    def simulate(self, on: bool) -> None:
        self._samples += on
        played, lang = self.showing.played, self.viewer.lang
        self._sample = simulated_class(played, seed=self._samples, lang=lang) if on else []

    @action
    def export(self, kind: Format) -> None:
        results = [result for group in self.showing.groups().values() for result in group.counted]
        name = self.say(f"pooling.file.{'simulated' if self._sample else 'results'}")
        if not self._sample:
            name += f" {class_label(self._switch.kept, self.say)}"
        rows = result_rows(results)
        content = (
            workbook(results, self.say) if kind == "xlsx" else csv_bytes(rows, self.viewer.lang)
        )
        self.host.download(f"{name}.{kind}", content)

    @action
    def template(self, kind: Format) -> None:
        played = self.showing.played
        name = self.say("pooling.file.template", lesson=played.lesson)
        self.host.download(f"{name}.{kind}", tally_sheet.template(played, self.viewer.lang, kind))

    @action
    def print(self, kind: str) -> None:
        game, setup, lang = (
            one_of(kind, "game", games_with("printables")),
            self.showing.played.setup,
            self.viewer.lang,
        )
        board = setup if setup in shipped_boards(game) else None
        self.host.download(f"{game}-{lang}.html", print_sheet(game, board, lang).encode())

    def parts(self) -> Mapping[str, Child]:
        projector, entry = self.showing.projector, inner_screen("entry")
        content = (
            not projector and inner_screen("switch"),
            self._top(),
            not projector and entry,
            self._notes(),
            inner_screen("charts"),
            entry if projector else [inner_screen("roster"), self._tools()],
        )
        look = "div.stack.dashboard" + ".projector" * projector
        return {"page": full_screen(look, projector, {"type": "project", "on": False}, content)}

    def _results(self) -> Sequence[Result]:
        return self._sample or self._switch.kept.results()

    def _settings(self) -> _Settings:
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(self._store.read("settings") or b"{}", type=_Settings)
        return _Settings()

    def _remember(self, **changes: object) -> None:
        settings = msgspec.structs.replace(self._settings(), **changes)
        self._store.write("settings", msgspec.json.encode(settings))

    def _switched(self, kept: SchoolClass) -> None:
        self._open(kept)
        self._remember(opened=kept.id)

    def _open(self, kept: SchoolClass) -> None:
        host, showing = self.host, self.showing
        showing.kept, showing.chosen, self._sample = kept, None, []
        entry = Entry(host, showing, self._follow)
        charts, roster = ClassCharts(host, showing), Roster(host, showing)
        self.inner = {"switch": self._switch, "entry": entry, "charts": charts, "roster": roster}
        if (day := kept.last_added()) and (results := kept.results()):
            if results[-1].lesson in self._lessons:
                showing.played = results[-1].played
            entry.report = [Phrase("pooling.report.restored", count=len(results), day=day)]

    def _follow(self, arrived: list[Result]) -> None:
        """Turn to what most of these results played. One stray result does not turn the page."""
        self._sample, showing = [], self.showing
        played = [result.played for result in arrived if result.lesson in self._lessons]
        most = max(sorted(set(played)), key=played.count, default=showing.played)
        more = played.count(most) > played.count(showing.played)
        if more and (len(played) > 1 or not showing.group()):
            showing.played = most

    def _class_code(self) -> Element:
        code, hint = self.showing.played.code(), self.say("pooling.page.code_hint")
        return el("span.code", self.say("pooling.page.code"), " ", el("b", code), title=hint)

    def _top(self) -> Element:
        say, words, showing = self.say, self.say.section("pooling.page"), self.showing
        choices, projector = lesson_choices(self._lessons, showing.played, say), showing.projector
        chooser = select(
            "lesson",
            showing.played.code(),
            choices,
            live={"type": "show"},
            aria_label=words["lesson"],
        )
        theory = "hide_theory" if showing.theory else "show_theory"
        return el(
            "div.top",
            el("h3", heading(showing.played, say)) if projector or len(choices) == 1 else chooser,
            not (projector and not showing.group()) and self._class_code(),
            row(
                button(words[theory], {"type": "show_theory", "on": not showing.theory}),
                button(
                    words["leave" if projector else "projector"],
                    {"type": "project", "on": not projector},
                    data_full_screen=not projector,
                ),
            ),
        )

    def _notes(self) -> Iterator[Element]:
        say, words, showing = self.say, self.say.section("pooling.page"), self.showing

        def simulating(label: str, on: bool) -> Element:
            return button(words[label], {"type": "simulate", "on": on})

        yield from (el("p.note.problems", say.show(notice)) for notice in self.notices)
        if self._sample:
            ways = simulating("again", True), simulating("real", False)
            yield el("div.note.warning", el("b", words["simulated"]), ways)
        apart = [
            button(
                f"{heading(other, say)} ({len(group.counted)})",
                {"type": "show", "value": other.code()},
            )
            for other, group in showing.groups().items()
            if other != showing.played
        ]
        if apart and not showing.projector:
            yield el("div.note.apart", words["apart"], apart)
        if not showing.group():
            lesson = activity(showing.played.lesson, showing.played.setup)
            yield el(
                "div.note.empty",
                el("p.question", tally_sheet.plain_question(lesson, say.code)),
                showing.projector and self._class_code(),
                el("p.bl-muted", words["empty"]),
                # Inside a lesson, a simulated class would give the answer away.
                len(self._lessons) > 1 and simulating("simulate", True),
            )

    def _tools(self) -> Element:
        say, formats = self.say, {"xlsx": "Excel", "csv": "CSV"}

        def downloads(what: str, kinds: Mapping[str, str], disabled: bool = False) -> Element:
            label = say(f"pooling.page.{what}")
            buttons = (
                button(
                    name,
                    {"type": what, "kind": kind},
                    disabled=disabled,
                    aria_label=f"{label} {name}",
                )
                for kind, name in kinds.items()
            )
            return row(el("span", label), buttons)

        games = {game: say(f"printables.game.{game}") for game in games_with("printables")}
        return el(
            "div.tools",
            downloads("export", formats, disabled=not self.showing.groups()),
            downloads("template", formats),
            len(self._lessons) > 1 and downloads("print", games),
        )
