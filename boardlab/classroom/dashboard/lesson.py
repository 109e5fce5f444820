"""The lesson's tab. The teacher may look at any lesson, and only teaching it moves the room."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from boardlab._base.errors import BadInput, one_of
from boardlab._base.text import Phrase
from boardlab.classroom.dashboard.class_screen import ClassScreen, Setting
from boardlab.classroom.dashboard.exercises import (
    exercise_report,
    practice_report,
    prediction_report,
    table_choices,
)
from boardlab.classroom.dashboard.pace import PacePanel
from boardlab.classroom.dashboard.results import ResultsPanel
from boardlab.classroom.dashboard.showing import heading, lesson_choices
from boardlab.classroom.model.lesson import LiveLesson
from boardlab.classroom.model.live_class import LiveClass
from boardlab.lesson.catalogue import activity, mistakes, named
from boardlab.lesson.paper import paper, paper_name, papers_of
from boardlab.lesson.prose import markdown
from boardlab.lesson.results.class_code import ClassCode
from boardlab.ui.behaviours import inner_screen, slot, tab_memory
from boardlab.ui.markup import Child, button, el, labelled, select
from boardlab.ui.panels import card, toggle
from boardlab.ui.screen import Host, action


class LessonTab(ClassScreen):
    UNPROMPTED = frozenset({"recall"})

    def __init__(self, host: Host, live: LiveClass, setting: Setting) -> None:
        super().__init__(host, live)
        self._setting, self._taught = setting, live.plan.lesson
        self.inner["results"] = self._results = ResultsPanel(host, live, setting)
        #: The class code of the lesson that a reload returns to, if that is not the room's.
        self._remembered = "" if setting.afresh else None

    @property
    def lesson(self) -> LiveLesson:
        return self.live.lesson_at(self._results.showing.played)

    @action
    def look_at(self, value: str) -> None:
        played = ClassCode.from_code(value)
        key = activity(played.lesson, played.setup).key
        self._results.turn_to(played)
        if self._setting.served and not self.live.roll:
            # With nobody in the class yet, there is nobody to disturb.
            self.live.teach(key)

    @action
    def recall(self, value: str) -> None:
        with suppress(BadInput):
            self._results.turn_to(ClassCode.from_code(value))

    @action
    def teach(self) -> None:
        self.live.teach(self.lesson.key)

    @action
    def quote(self, id: int, on: bool) -> None:
        if self.lesson.key != self.live.plan.lesson:
            raise BadInput(Phrase("base.bad_message"))
        self.live.change(quoted=self.student(id) if on else None)

    @action
    def download_paper(self, kind: str) -> None:
        lesson, lang = self.lesson.activity, self.viewer.lang
        name = paper_name(lesson, one_of(kind, "paper", papers_of(lesson)), lang)
        self.host.offload(
            partial(_paper, lesson.key, kind, lang), partial(self.host.download, name)
        )

    def parts(self) -> Mapping[str, Child]:
        self._follow_the_room()
        say, lesson, served = self.say, self.lesson, self._setting.served
        in_the_room = not lesson.played.position and (served or bool(self.live.students))
        pacing = (
            partial(PacePanel, self.host, self.live, lesson) if served and in_the_room else None
        )
        cards = [
            card(say("classroom.lesson.predictions"), slot("predictions"), key="predictions"),
            bool(lesson.activity.dilemma)
            and card(say("lesson.step.table"), slot("moves"), key="moves"),
            bool(lesson.activity.exercises)
            and card(say("classroom.lesson.exercises"), slot("exercises"), key="exercises"),
        ]
        # What the class is working on stands at the top.
        at_exercises = lesson.pace.gathered in ("exercises", "practice")
        thinking = in_the_room and el("div.bl-stack", cards[::-1] if at_exercises else cards)
        data = card(say("classroom.lesson.data"), inner_screen("results"), key="data")
        page = el(
            "div.bl-stack",
            card(None, self._choice(), self.nest("pace", pacing, lesson)),
            el("div.bl-columns", thinking, data),
        )
        if lesson.key != self._taught or self._remembered:
            self._remembered = lesson.played.code() * (lesson.key != self._taught)
        memory = tab_memory(f"boardlab lesson {self.live.id}", self._remembered, {"type": "recall"})
        return {
            "page": [page, served and memory],
            "predictions": in_the_room and self._predictions(),
        }

    def slow_parts(self) -> Mapping[str, Child]:
        say, lesson = self.say, self.lesson
        report = exercise_report(say, lesson)
        return {
            "moves": bool(lesson.activity.dilemma) and table_choices(say, lesson),
            "exercises": [report, practice_report(say, lesson)],
        }

    def _follow_the_room(self) -> None:
        """She may have turned the room to another lesson from her phone."""
        before, self._taught = self._taught, self.live.plan.lesson
        if before != self._taught and self.lesson.key == before:
            self._results.turn_to(self.live.lesson(self._taught).played)

    def _choice(self) -> Child:
        say, live, lesson, only = self.say, self.live, self.lesson, self._setting.only
        choices = lesson_choices(lesson.played, say, self._setting.classes.owner)
        for used in live.used_so_far():
            if isinstance(used, LiveLesson) and used.is_begun:
                choices[used.played.code()] = f"{heading(used.played, say)} ✓"
        if only:
            choices = {
                code: name
                for code, name in choices.items()
                if self._results.may_show(ClassCode.from_code(code))
            }
        field = select("lesson", lesson.played.code(), choices, live={"type": "look_at"})
        pick = (
            labelled(say("classroom.tab.lesson"), field)
            if len(choices) > 1
            else el("h2", heading(lesson.played, say))
        )
        if live.plan.doing == "tables":
            elsewhere = say("classroom.lesson.at_tables")
        else:
            taught = named(live.plan.lesson).heading(say.code)
            elsewhere = say("classroom.lesson.at_another", lesson=taught) * (
                lesson.key != live.plan.lesson
            )
        teach = button(say("classroom.lesson.teach"), {"type": "teach"}, primary=True)
        return [
            el("div.bl-fields", pick, not only and self._papers()),
            self._setting.served and elsewhere and el("p.bl-warning", elsewhere, teach),
            [el("p.bl-warning", say.show(mistake)) for mistake in mistakes()],
        ]

    def _papers(self) -> Child:
        """A server opens a paper in a new tab. Other hosts have no address for it."""
        say, lesson = self.say, self.lesson
        labels = {kind: say(f"classroom.paper.{kind}") for kind in papers_of(lesson.activity)}
        return [
            el(
                "a.bl-button",
                f"{label} ↗",
                href=f"paper/{lesson.key}/{kind}?lang={say.code}",
                target="_blank",
            )
            if self._setting.served
            else button(label, {"type": "download_paper", "kind": kind})
            for kind, label in labels.items()
        ]

    def _predictions(self) -> Child:
        say, lesson, plan = self.say, self.lesson, self.live.plan
        on_the_wall = self._setting.served and (plan.doing, plan.lesson) == ("lesson", lesson.key)

        def quoting(id: int) -> Child:
            label = say("classroom.lesson.quote")
            return on_the_wall and toggle(label, plan.quoted == id, "quote", id=id)

        return [
            self.memo("question", lesson, lambda: markdown(lesson.activity.question(say.code))),
            prediction_report(say, lesson, quoting)
            if lesson.students
            else el("p.bl-muted", say("classroom.room.nobody")),
        ]


def _paper(key: str, kind: str, lang: str) -> bytes:
    return paper(named(key), kind, lang).encode()
