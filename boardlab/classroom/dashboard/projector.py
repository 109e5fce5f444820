"""What the room sees. The teacher steers it from another window, or from a phone."""

from collections.abc import Callable, Mapping
from functools import partial

from boardlab.classroom.dashboard.charts import ClassCharts
from boardlab.classroom.dashboard.exercises import wall_report
from boardlab.classroom.dashboard.room import SlideScreen
from boardlab.classroom.dashboard.showing import Showing, class_label, shown
from boardlab.classroom.dashboard.table_charts import TableCharts
from boardlab.classroom.model.coursework import Done
from boardlab.classroom.model.lesson import LiveLesson
from boardlab.classroom.model.live_class import LiveClass
from boardlab.lesson.prose import markdown
from boardlab.ui.behaviours import fitting
from boardlab.ui.markup import Child, el
from boardlab.ui.panels import spaced
from boardlab.ui.screen import Host, Screen

#: The tab of `ClassCharts` that each slide shows.
_CHARTS = {
    "data": "outcomes",
    "predictions": "predictions",
    "running": "running",
    "counts": "counts",
}


class Projector(SlideScreen):
    """It hides the theory until the model is revealed, and nicknames until she has seen them."""

    def __init__(self, host: Host, live: LiveClass, invitation: Callable[[str], Child]) -> None:
        super().__init__(host, live)
        self._invitation = invitation
        played = live.lesson(live.plan.lesson).played
        self._showing = Showing(played, lambda one: live.lesson_at(one).group(), projector=True)

    def parts(self) -> Mapping[str, Child]:
        say, live, plan = self.say, self.live, self.live.plan
        lesson, at_lesson = live.lesson(plan.lesson), plan.doing == "lesson"
        slide: str = plan.slide if at_lesson or plan.slide == "code" else "tables"
        if at_lesson and not self.has_loaded((lesson, say.code), lesson.load(say.code)):
            slide = "code"
        elif at_lesson and plan.quoted in live.students:
            slide = "quote"
        self._showing.played, self._showing.theory = lesson.played, lesson.pace.revealed
        self._showing.names = not (
            plan.names_hidden or any(one.new for one in live.students.values())
        )
        makers: dict[str, Callable[[], Screen]] = {
            **{
                name: partial(ClassCharts, self.host, self._showing, tab)
                for name, tab in _CHARTS.items()
            },
            "tables": partial(TableCharts, self.host, live, True),
        }
        charts = self.nest("charts", makers.get(slide), (slide, at_lesson and lesson))
        title = lesson.activity.title(say.code) if at_lesson else class_label(live.name, say)
        header = self.bar(
            title,
            plan.paused and el("b.bl-warning", say("classroom.projector.paused")),
            el("span", self.connected()),
            plan.door_open and slide != "code" and el("b", spaced(live.code)),
            self.slide_choice(aria_label=say("classroom.room.slide")),
        )
        body = el("main", self._slide(slide, lesson), charts)
        page = el if slide == "tables" else fitting
        return {"page": page("div.bl-projector", header, body)}

    def _slide(self, slide: str, lesson: LiveLesson) -> Child:
        say, live = self.say, self.live
        if slide == "code":
            # Those who are away are shown too, as that reminds them of their nickname.
            names = (
                el("li" if id in live.presence else "li.away", live.roll[id].nickname)
                for id in live.roll.in_order()
                if id in live.students and live.roll[id].joined and not live.roll[id].new
            )
            return [
                self._invitation(live.code),
                not live.plan.names_hidden and el("ul.bl-names", names),
            ]
        if slide in ("exercises", "mistakes"):
            if lesson.pace.revealed or lesson.pace.homework:
                return wall_report(say, lesson, mistakes=slide == "mistakes")
            return el("p.bl-waiting", say("classroom.projector.after_the_model"))
        if slide == "quote" or (slide in _CHARTS and not lesson.group()):
            question = markdown(lesson.activity.question(say.code))
            return el("figure.bl-quote", question, slide == "quote" and self._quote(lesson))
        return None

    def _quote(self, lesson: LiveLesson) -> Child:
        live, id = self.live, self.live.plan.quoted or 0
        done = lesson.done(id, self.say.code) or Done(None)
        guess = shown(lesson.activity, done.prediction, self.say)
        nameless = live.plan.names_hidden or live.roll[id].new
        return [
            el("blockquote", done.reason),
            el("figcaption", guess if nameless else f"{lesson.name_of(id)}: {guess}"),
        ]
