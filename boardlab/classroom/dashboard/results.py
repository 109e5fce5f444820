"""A lesson's results, live and handed in alike: the paste box, the charts and the list."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from functools import partial
from typing import Literal

from boardlab._base.errors import one_of
from boardlab._base.sheets import csv_bytes
from boardlab._base.text import Phrase
from boardlab._games import games_with
from boardlab.classroom.dashboard.charts import ClassCharts
from boardlab.classroom.dashboard.class_screen import ClassScreen, Setting
from boardlab.classroom.dashboard.entry import Entry
from boardlab.classroom.dashboard.preferences import preferences, remember
from boardlab.classroom.dashboard.roster import Roster
from boardlab.classroom.dashboard.showing import STYLES, Showing, heading
from boardlab.classroom.model.live_class import LiveClass
from boardlab.engine.boards import shipped_boards
from boardlab.lesson.catalogue import activity
from boardlab.lesson.results import tally_sheet
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.pooling import Group, grouped
from boardlab.lesson.results.result import result_rows
from boardlab.lesson.results.samples import simulated_class
from boardlab.ui.behaviours import fitting, full_screen, inner_screen
from boardlab.ui.markup import Child, Element, button, el, row
from boardlab.ui.printables.sheets import print_sheet
from boardlab.ui.screen import Host, action


class ResultsPanel(ClassScreen):
    STYLES = STYLES

    def __init__(self, host: Host, live: LiveClass, setting: Setting) -> None:
        super().__init__(host, live)
        self._setting, self._samples = setting, 0
        self._sample: Group | None = None
        self._wanted: ClassCode | None = None
        played, theory = (
            setting.only or live.lesson(live.plan.lesson).played,
            preferences(setting.classes).theory,
        )
        self.showing = showing = Showing(
            played, self._group, live.handed_in, theory, projector=setting.projector
        )
        entry = Entry(host, live, showing, self._follow)
        self.inner = {
            "entry": entry,
            "charts": ClassCharts(host, showing),
            "roster": Roster(host, showing),
        }
        #: The lessons that results have come in for, since this page was opened.
        self._arrived: set[ClassCode] = set()
        if not setting.served and (last := live.last_used()):
            if seconds := live.handed_in.last_added():
                count, day = len(live.results()), date.fromtimestamp(seconds)
                entry.report = [Phrase("pooling.report.restored", count=count, day=day)]
            if self.may_show(last) and not live.lock.held_by_a_server:
                showing.played = last

    def may_show(self, played: ClassCode) -> bool:
        only = self._setting.only
        return self.live.knows(played) and (only is None or _name(only) == _name(played))

    def turn_to(self, played: ClassCode) -> None:
        """The page turns once that lesson's work has been read."""

        def turn() -> None:
            if self._wanted == played:
                self.showing.played, self.showing.chosen = played, None
                self.simulate(bool(self._sample))
                self.host.redraw()

        self._wanted, steps = played, self.live.lesson_at(played).load(self.viewer.lang)
        if self.live.records.backlog.run(object(), steps, turn):
            turn()

    @action
    def show(self, value: str) -> None:
        self.turn_to(ClassCode.from_code(value))

    @action
    def show_theory(self, on: bool) -> None:
        self.showing.theory = on
        remember(self._setting.classes, theory=on)

    @action
    def project(self, on: bool) -> None:
        self.showing.projector = on

    @action
    def simulate(self, on: bool) -> None:
        self._samples += on
        played, lang = self.showing.played, self.viewer.lang
        seats = simulated_class(played, seed=self._samples, lang=lang) if on else []
        self._sample = grouped(seats).get(played)

    @action
    def save_sample(self) -> None:
        rows = result_rows(self._sample.counted if self._sample else [])
        self.host.download(
            f"{self.say('pooling.file.simulated')}.csv", csv_bytes(rows, self.viewer.lang)
        )

    @action
    def template(self, kind: Literal["xlsx", "csv"]) -> None:
        played = self.showing.played
        name = self.say("pooling.file.template", lesson=self.live.lesson_at(played).activity.label)
        job = partial(tally_sheet.template, played, self.viewer.lang, kind)
        self.host.offload(job, partial(self.host.download, f"{name}.{kind}"))

    @action
    def print(self, kind: str) -> None:
        game, setup = one_of(kind, "game", games_with("printables")), self.showing.played.setup
        job = partial(
            _printable, game, setup if setup in shipped_boards(game) else None, self.viewer.lang
        )
        self.host.offload(job, partial(self.host.download, f"{game}-{self.viewer.lang}.html"))

    def parts(self) -> Mapping[str, Child]:
        projector, entry = self.showing.projector, inner_screen("entry")
        content = (
            self._top(),
            not projector and entry,
            self._notes(),
            inner_screen("charts"),
            entry if projector else [inner_screen("roster"), self._tools()],
        )
        look = "div.stack.dashboard" + ".projector" * projector
        inside = fitting("div.stack", content) if projector else content
        return {"page": full_screen(look, projector, {"type": "project", "on": False}, inside)}

    def _group(self, played: ClassCode) -> Group | None:
        return self._sample or self.live.lesson_at(played).group()

    def _follow(self, arrived: list[ClassCode]) -> None:
        """Turn to what most of these results played. One stray result does not turn the page."""
        self._sample, showing = None, self.showing
        counts = Counter(arrived)
        self._arrived.update(arrived)
        most = max(sorted(filter(self.may_show, counts)), key=counts.__getitem__, default=None)
        if (
            most
            and counts[most] > counts[showing.played]
            and (len(arrived) > 1 or not showing.group())
        ):
            self.turn_to(most)

    def _class_code(self) -> Element:
        code, hint = self.showing.played.code(), self.say("pooling.page.code_hint")
        return el("span.code", self.say("pooling.page.code"), " ", el("b", code), title=hint)

    def _top(self) -> Element:
        say, words, showing = self.say, self.say.section("pooling.page"), self.showing
        projector, theory = showing.projector, "hide_theory" if showing.theory else "show_theory"
        enlarge = "full_screen" if self._setting.served else "projector"
        return el(
            "div.top",
            projector and el("h3", heading(showing.played, say)),
            not (projector and not showing.group()) and self._class_code(),
            row(
                button(words[theory], {"type": "show_theory", "on": not showing.theory}),
                button(
                    words["leave" if projector else enlarge],
                    {"type": "project", "on": not projector},
                    data_full_screen=not projector,
                ),
            ),
        )

    def _notes(self) -> Iterator[Element]:
        say, words, showing = self.say, self.say.section("pooling.page"), self.showing

        def simulating(label: str, on: bool) -> Element:
            return button(words[label], {"type": "simulate", "on": on})

        if self._sample:
            ways = simulating("again", True), simulating("real", False)
            save = button("CSV", {"type": "save_sample"})
            yield el("div.note.warning", el("b", words["simulated"]), ways, save)
        elif not showing.projector and (others := list(self._other_lessons())):
            yield el("div.note.apart", words["apart"], others)
        if not showing.group():
            lesson = activity(showing.played.lesson, showing.played.setup)
            yield el(
                "div.note.empty",
                el("p.question", tally_sheet.plain_question(lesson, say.code)),
                showing.projector and self._class_code(),
                el("p.bl-muted", words["empty"]),
                # Inside a lesson, a simulated class would give the answer away.
                not self._setting.only and simulating("simulate", True),
            )

    def _other_lessons(self) -> Iterator[Element]:
        for played in filter(self.live.knows, sorted(self._arrived - {self.showing.played})):
            if group := self.live.lesson_at(played).group():
                label = f"{heading(played, self.say)} ({len(group.played_seats)})"
                yield button(label, {"type": "show", "value": played.code()})

    def _tools(self) -> Element:
        say = self.say

        def downloads(what: str, kinds: Mapping[str, str]) -> Element:
            label = say(f"pooling.page.{what}")
            buttons = (
                button(name, {"type": what, "kind": kind}, aria_label=f"{label} {name}")
                for kind, name in kinds.items()
            )
            return row(el("span", label), buttons)

        games = {game: say(f"printables.game.{game}") for game in games_with("printables")}
        return el(
            "div.tools",
            downloads("template", {"xlsx": "Excel", "csv": "CSV"}),
            not self._setting.only and downloads("print", games),
        )


def _name(played: ClassCode) -> str:
    return activity(played.lesson, played.setup).name


def _printable(game: str, board: str | None, lang: str) -> bytes:
    return print_sheet(game, board, lang).encode()
