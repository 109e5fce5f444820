"""What the room sees. The teacher steers it from another window, or from a phone."""

from collections.abc import Callable, Mapping
from functools import partial

from boardlab.classroom.dashboard.charts import ClassCharts
from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.dashboard.exercises import exercise_report
from boardlab.classroom.dashboard.showing import Showing, class_label, shown
from boardlab.classroom.dashboard.table_charts import TableCharts
from boardlab.classroom.model.coursework import Done
from boardlab.classroom.model.lesson import LiveLesson
from boardlab.classroom.model.live_class import LiveClass
from boardlab.lesson.prose import markdown
from boardlab.ui.markup import Child, el
from boardlab.ui.panels import spaced
from boardlab.ui.screen import Host, Screen


class Projector(ClassScreen):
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
            "data": partial(ClassCharts, self.host, self._showing),
            "tables": partial(TableCharts, self.host, live, True),
        }
        charts = self.nest("charts", makers.get(slide), (slide, at_lesson and lesson))
        title = lesson.activity.title(say.code) if at_lesson else class_label(live.name, say)
        header = self.bar(
            title,
            plan.paused and el("b.bl-warning", say("classroom.projector.paused")),
            el("span", say("classroom.projector.joined", count=len(live.students))),
            plan.door_open and slide != "code" and el("b", spaced(live.code)),
        )
        body = el("main", self._slide(slide, lesson), charts)
        return {"page": el("div.bl-projector", header, body)}

    def _slide(self, slide: str, lesson: LiveLesson) -> Child:
        say, live = self.say, self.live
        if slide == "code":
            names = (el("li", one.nickname) for one in live.students.values() if not one.new)
            return [
                self._invitation(live.code),
                not live.plan.names_hidden and el("ul.bl-names", names),
            ]
        if slide == "exercises":
            if lesson.pace.revealed or lesson.pace.homework:
                return exercise_report(say, lesson, named=False)
            return el("p.bl-waiting", say("classroom.projector.after_the_model"))
        if slide == "quote" or (slide == "data" and not lesson.group()):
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
