"""The lesson's tab: the pace, and what the class thinks and rolls."""

from collections.abc import Mapping
from functools import partial

from boardlab._base.errors import one_of
from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.dashboard.exercises import exercise_report, practice_report, table_choices
from boardlab.classroom.dashboard.pooled import LessonCharts, Tallies
from boardlab.classroom.model.lesson import experiments
from boardlab.lesson.paper.names import papers_of
from boardlab.lesson.prose import markdown
from boardlab.lesson.steps import STEPS
from boardlab.ui.behaviours import slot
from boardlab.ui.markup import Child, button, el, labelled, row, select
from boardlab.ui.panels import card, grid, toggle
from boardlab.ui.screen import action


class LessonTab(ClassScreen):
    _adding_tallies = False

    @action
    def pick(self, value: str) -> None:
        self.live.pick_lesson(one_of(value, "lesson", experiments()))

    @action
    def take_up(self) -> None:
        self.live.switch_to("lesson")

    @action
    def open_step(self, step: str, on: bool) -> None:
        opened, chosen = self.lesson.pace.opened, {one_of(step, "step", STEPS)}
        self.live.set_pace(opened=opened | chosen if on else opened - chosen)

    @action
    def gather(self, step: str) -> None:
        self.live.gather(one_of(step, "step", STEPS))

    @action
    def reveal(self, on: bool) -> None:
        if on:
            self.live.gather(next(name for name in STEPS if STEPS[name].needs_model))
        self.live.set_pace(revealed=on)

    @action
    def homework(self, on: bool) -> None:
        self.live.set_pace(homework=on)

    @action
    def quote(self, id: int, on: bool) -> None:
        self.live.change(quoted=self.student(id) if on else None)

    @action
    def add_tallies(self, on: bool) -> None:
        self._adding_tallies = on

    def parts(self) -> Mapping[str, Child]:
        say, lesson = self.say, self.lesson
        charts = self.nest("charts", partial(LessonCharts, self.host, self.live, False), lesson)
        adding = partial(Tallies, self.host, self.live)
        tallies = [
            row(toggle(say("server.lesson.tallies"), self._adding_tallies, "add_tallies")),
            self.nest("tallies", adding if self._adding_tallies else None, lesson),
        ]
        page = el(
            "div.bl-stack",
            card(
                None,
                self.memo("choice", (lesson, self.live.plan.doing), self._choice),
                slot("pace"),
            ),
            el(
                "div.bl-columns",
                el(
                    "div.bl-stack",
                    card(say("server.lesson.predictions"), slot("predictions")),
                    card(say("lesson.step.table"), slot("moves")),
                    card(say("server.lesson.exercises"), slot("exercises")),
                ),
                card(say("server.lesson.data"), charts, tallies),
            ),
        )
        return {"page": page, "pace": self._pace(), "predictions": self._predictions()}

    def slow_parts(self) -> Mapping[str, Child]:
        say, lesson = self.say, self.lesson
        report = exercise_report(say, lesson, named=True)
        return {
            "moves": table_choices(say, lesson),
            "exercises": [report, practice_report(say, lesson)],
        }

    def _choice(self) -> Child:
        say, key, number = self.say, self.lesson.key, self.lesson.played.lesson
        names = {
            key: f"{one.lesson}. {one.title(say.code)}"
            + (f" ({one.setup_name(say.code)})" * bool(one.setup))
            for key, one in experiments().items()
        }
        files = {kind: f"{key}/{kind}?lang={say.code}" for kind in papers_of(number)}
        papers = (
            el("a.bl-button", say(f"server.paper.{kind}"), href=f"paper/{file}", target="_blank")
            for kind, file in files.items()
        )
        pick = labelled(
            say("server.tab.lesson"), select("lesson", key, names, live={"type": "pick"})
        )
        take_up = button(say("server.lesson.take_up"), {"type": "take_up"}, primary=True)
        elsewhere = el("p.bl-warning", say("server.lesson.at_tables"), take_up)
        return [el("div.bl-fields", pick, papers), self.live.plan.doing != "lesson" and elsewhere]

    def _pace(self) -> Child:
        say, live, lesson = self.say, self.live, self.lesson
        at_it = [id for id in live.students if live.lesson_of(id) == lesson.key]
        reached = max((at for at, step in enumerate(STEPS, 1) if lesson.is_open(step)), default=0)

        def tile(number: int, step: str) -> Child:
            here = [id for id in at_it if live.step_of(id) == step]
            names = (
                el("li" if id in live.presence else "li.away", live.roll[id].nickname)
                for id in here
            )
            is_open, title = lesson.is_open(step), STEPS[step].title(say)
            state = say(f"server.lesson.{'is_open' if is_open else 'is_shut'}")
            switch = {"type": "open_step", "step": step, "on": not is_open}
            gather = say("server.lesson.gather")
            return el(
                "li.open" if is_open else "li",
                el("h3", f"{number}. {title}", el("span.bl-count", str(len(here)))),
                button(
                    state, switch, aria_label=f"{title}: {state}", disabled=lesson.pace.homework
                ),
                button(
                    gather,
                    {"type": "gather", "step": step},
                    primary=number == reached + 1
                    and (lesson.pace.revealed or not STEPS[step].needs_model),
                    aria_label=f"{title}: {gather}",
                ),
                el("ul.bl-names", names),
            )

        pace = lesson.pace
        return [
            el("ol.bl-pace", (tile(number, step) for number, step in enumerate(STEPS, 1))),
            row(
                toggle(
                    say(f"server.lesson.{'hide' if pace.revealed else 'reveal'}"),
                    pace.revealed,
                    "reveal",
                ),
                toggle(say("server.lesson.homework"), pace.homework, "homework"),
                pace.homework and el("span.bl-muted", say("server.lesson.about_homework")),
            ),
        ]

    def _predictions(self) -> Child:
        say, lesson = self.say, self.lesson
        found = lesson.activity

        def entry(id: int) -> list[Child]:
            session = lesson.sessions[id]
            work, quoted = session.work, self.live.plan.quoted == id
            show = toggle(say("server.lesson.quote"), quoted, "quote", id=id)
            guess = "–" if work.prediction is None else found.show(work.prediction, say.code)
            return [
                work.nickname,
                el("span.bl-figure", guess),
                el("div.bl-reason", el("span", work.reason), work.reason and show),
                el("span.bl-figure", f"{len(session.tries)}/{found.tries}"),
            ]

        headings = (
            say(f"server.column.{name}") for name in ("nickname", "prediction", "reason", "tries")
        )
        question = self.memo("question", lesson, lambda: markdown(found.question(say.code)))
        if not lesson.sessions:
            return [question, el("p.bl-muted", say("server.class.nobody"))]
        return [question, grid(headings, map(entry, lesson.sessions))]
