"""What the room sees. The teacher steers it from another window, or from a phone."""

from collections.abc import Callable, Mapping
from functools import partial

from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.dashboard.exercises import exercise_report
from boardlab.classroom.dashboard.pooled import LessonCharts
from boardlab.classroom.dashboard.table_charts import TableCharts
from boardlab.classroom.model.live_class import LiveClass
from boardlab.lesson.prose import markdown
from boardlab.ui.markup import Child, el
from boardlab.ui.panels import spaced
from boardlab.ui.screen import Host


class Projector(ClassScreen):
    def __init__(self, host: Host, live: LiveClass, invitation: Callable[[str], Child]) -> None:
        super().__init__(host, live)
        self._invitation = invitation

    def parts(self) -> Mapping[str, Child]:
        say, live, plan = self.say, self.live, self.live.plan
        at_lesson, quote = plan.doing == "lesson", self._quote()
        slide = "quote" if quote else plan.slide if at_lesson or plan.slide == "code" else "data"
        charts = partial(LessonCharts if at_lesson else TableCharts, self.host, live, True)
        body = self.nest("charts", charts if slide == "data" else None, at_lesson and self.lesson)
        if slide == "code":
            names = (el("li", student.nickname) for student in live.students.values())
            body = [self._invitation(live.code), not plan.names_hidden and el("ul.bl-names", names)]
        elif slide == "exercises" and (self.lesson.pace.revealed or self.lesson.pace.homework):
            body = exercise_report(say, self.lesson, named=False)
        elif slide == "exercises":
            body = el("p.bl-waiting", say("server.projector.after_the_model"))
        header = el(
            "header.bl-bar",
            el("h1", self.lesson.activity.title(say.code) if at_lesson else live.kept.name),
            plan.paused and el("b.bl-warning", say("server.projector.paused")),
            el("span", say("server.projector.joined", count=len(live.students))),
            plan.door_open and slide != "code" and el("b", spaced(live.code)),
        )
        return {"page": el("div.bl-projector", header, el("main", quote or body))}

    def _quote(self) -> Child:
        say, plan = self.say, self.live.plan
        session = plan.doing == "lesson" and self.lesson.sessions.get(plan.quoted or 0)
        if not session or session.work.prediction is None:
            return None
        found, work = self.lesson.activity, session.work
        guess = found.show(session.work.prediction, say.code)
        return el(
            "figure.bl-quote",
            markdown(found.question(say.code)),
            el("blockquote", work.reason),
            el("figcaption", guess if plan.names_hidden else f"{work.nickname}: {guess}"),
        )
