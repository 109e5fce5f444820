"""A class's data against a lesson's exact model."""

from collections.abc import Mapping

from boardlab.classroom.dashboard.charts import ClassCharts
from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.dashboard.entry import Entry
from boardlab.classroom.dashboard.roster import Roster
from boardlab.classroom.dashboard.showing import Showing
from boardlab.classroom.model.live_class import LiveClass
from boardlab.lesson.results import tally_sheet
from boardlab.ui.behaviours import inner_screen
from boardlab.ui.markup import Child, button, el
from boardlab.ui.screen import Host, action


class LessonCharts(ClassScreen):
    """On the projector the theory stays hidden until the model is revealed."""

    def __init__(self, host: Host, live: LiveClass, projector: bool) -> None:
        super().__init__(host, live)
        self._showing = Showing(self.lesson.played, self.lesson.results, projector=projector)
        self.inner["charts"] = ClassCharts(host, self._showing)

    def parts(self) -> Mapping[str, Child]:
        if self._showing.projector:
            self._showing.theory = self.lesson.pace.revealed
            self._showing.names = not self.live.plan.names_hidden
        return {"page": inner_screen("charts")}


class Tallies(ClassScreen):
    """Results of real dice, and codes from notebooks, which count beside the students' own."""

    def __init__(self, host: Host, live: LiveClass) -> None:
        super().__init__(host, live)
        showing = Showing(self.lesson.played, live.kept.results, kept=live.kept)
        self.inner = {"entry": Entry(host, showing), "roster": Roster(host, showing)}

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
