"""A class's data against the exact models: a lesson's counts, or all the tables' dice."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from boardlab.classroom.dashboard.charts import ClassCharts
from boardlab.classroom.dashboard.entry import Entry
from boardlab.classroom.dashboard.roster import Roster
from boardlab.classroom.dashboard.showing import Showing
from boardlab.hosts.server.frame import Visit
from boardlab.hosts.server.page import TabPage
from boardlab.hosts.server.school.live_class import LiveClass
from boardlab.hosts.server.school.watchers import Soon
from boardlab.hosts.server.teacher.class_screen import ClassScreen
from boardlab.lesson.results import tally_sheet
from boardlab.ui.behaviours import chart, inner_screen, slot
from boardlab.ui.markup import Child, button, el
from boardlab.ui.screen import action
from boardlab.ui.table.looks import Counted
from boardlab.ui.table.pooled import pooled_saves

_POOLING_SECONDS = 3


class LessonCharts(ClassScreen):
    """On the projector the theory stays hidden until the model is revealed."""

    def __init__(self, page: TabPage, visit: Visit, live: LiveClass, projector: bool) -> None:
        super().__init__(page, visit, live)
        self._showing = Showing(self.lesson.played, self.lesson.results, projector=projector)
        self.inner["charts"] = ClassCharts(page, self._showing)

    def parts(self) -> Mapping[str, Child]:
        if self._showing.projector:
            self._showing.theory = self.lesson.pace.revealed
            self._showing.names = not self.live.plan.names_hidden
        return {"page": inner_screen("charts")}


class Tallies(ClassScreen):
    """Results of real dice, and codes from notebooks, which count beside the students' own."""

    def __init__(self, page: TabPage, visit: Visit, live: LiveClass) -> None:
        super().__init__(page, visit, live)
        showing = Showing(self.lesson.played, live.kept.results, kept=live.kept)
        self.inner = {"entry": Entry(page, showing), "roster": Roster(page, showing)}

    @action
    def sheet(self) -> None:
        played = self.lesson.played
        name = self.say("pooling.file.template", lesson=played.lesson)
        self.host.download(f"{name}.xlsx", tally_sheet.template(played, self.viewer.lang))

    def parts(self) -> Mapping[str, Child]:
        # Whatever the inner screens have added or removed is followed by this.
        self.lesson.reread_tallies()
        sheet = button(self.say("server.lesson.tally_sheet"), {"type": "sheet"})
        return {"page": el("div.bl-stack", sheet, map(inner_screen, self.inner))}


class TableCharts(ClassScreen):
    def __init__(self, page: TabPage, visit: Visit, live: LiveClass, projector: bool) -> None:
        super().__init__(page, visit, live)
        self._projector = projector
        self._counted: list[Counted] | None = None
        self._asked_for: object = None
        self._counting = False
        self._count_soon = Soon(_POOLING_SECONDS, self._count)
        self._count()

    def close(self) -> None:
        self._count_soon.cancel()
        super().close()

    def parts(self) -> Mapping[str, Child]:
        if self._sources() != self._asked_for:
            self._count_soon()
        return {"page": slot("charts")}

    def slow_parts(self) -> Mapping[str, Child]:
        if not self._counted:
            key = "counting" if self._counted is None else "no_charts"
            return {"charts": el("p.bl-muted", self.say(f"server.tables.{key}"))}
        figures = (
            el(
                "figure",
                el("h3", self.say(f"server.counted.{one.name}")),
                chart(_enlarged(one.figure) if self._projector else one.figure),
                el("figcaption", one.verdict),
            )
            for one in self._counted
        )
        return {
            "charts": el("div.bl-pooled.large" if self._projector else "div.bl-pooled", figures)
        }

    def _sources(self) -> object:
        return self.viewer.lang, [one.shared.revision for one in self.live.tables if one.shared]

    def _count(self) -> None:
        if self._counting:
            return

        def take(counted: list[Counted]) -> None:
            self._counted, self._counting = counted, False

        # Reading every event of every table would hold up the class.
        with self.showing_errors():
            saves = self.live.saved_games(in_use=True)
            self.host.offload(partial(pooled_saves, saves, self.viewer.lang), take)
            self._asked_for, self._counting = self._sources(), True


def _enlarged(figure: dict[str, Any]) -> dict[str, Any]:
    """A table's chart has a phone's small type, which the back row cannot read."""
    layout, large = figure["layout"], {"font": {"size": 18}}
    parts = {name: layout[name] | large for name in ("title", "legend")}
    ticks = {name: layout[name] | {"tickfont": large["font"]} for name in ("xaxis", "yaxis")}
    return figure | {"layout": layout | parts | ticks}
