"""The pace of one lesson: which steps are open, who is at each, the model, and homework."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from boardlab._base.errors import one_of
from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.model.lesson import LiveLesson
from boardlab.classroom.model.live_class import LiveClass
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.panels import toggle
from boardlab.ui.screen import Host, action

_FEW_NAMES = 6


class PacePanel(ClassScreen):
    def __init__(self, host: Host, live: LiveClass, lesson: LiveLesson) -> None:
        super().__init__(host, live)
        self._lesson, self._steps = lesson, lesson.activity.steps

    @action
    def open_step(self, step: str, on: bool) -> None:
        opened, chosen = self._lesson.pace.opened, {one_of(step, "step", self._steps)}
        self.live.set_pace(self._lesson.key, opened=opened | chosen if on else opened - chosen)

    @action
    def gather(self, step: str) -> None:
        self.live.gather(self._lesson.key, one_of(step, "step", self._steps))

    @action
    def reveal(self, on: bool) -> None:
        """It turns the room to the model only if the room is at this lesson."""
        key, plan = self._lesson.key, self.live.plan
        with self.live.changing():
            if on and (plan.doing, plan.lesson) == ("lesson", key):
                self.live.gather(key, "model")
            self.live.set_pace(key, revealed=on)

    @action
    def homework(self, on: bool) -> None:
        self.live.set_homework(self._lesson.key, on)

    def parts(self) -> Mapping[str, Child]:
        say, live, lesson, pace = self.say, self.live, self._lesson, self._lesson.pace
        words = say.section("classroom.pace")
        at_step: defaultdict[str, list[int]] = defaultdict(list)
        at_homework: defaultdict[str, list[int]] = defaultdict(list)
        for id in live.roll.in_order()[: len(live.students)]:
            if (key := live.lesson_of(id)) == lesson.key:
                at_step[live.step_of(id, lesson)].append(id)
            elif key and live.pace(key).homework:
                at_homework[key].append(id)
        elsewhere = (
            row(
                el(
                    "span",
                    say(
                        "server.student.homework", title=live.lesson(key).activity.heading(say.code)
                    ),
                ),
                self._names(ids),
            )
            for key, ids in at_homework.items()
        )
        page = el(
            "div.bl-stack",
            row(
                toggle(words["hide" if pace.revealed else "reveal"], pace.revealed, "reveal"),
                toggle(words["homework"], pace.homework, "homework"),
                pace.homework and el("span.bl-muted", words["about_homework"]),
            ),
            el("ol.bl-pace", (self._tile(step, at_step[step]) for step in self._steps)),
            elsewhere,
        )
        return {"page": page}

    def _tile(self, step: str, students: list[int]) -> Child:
        lesson, words, number = (
            self._lesson,
            self.say.section("classroom.pace"),
            self._steps.index(step),
        )
        is_open, title = lesson.is_open(step), lesson.activity.step_title(step, self.say.code)
        state = words["is_open" if is_open else "is_shut"]
        reached = max((at for at, one in enumerate(self._steps) if lesson.is_open(one)), default=-1)
        needs_model = step in ("model", *lesson.activity.after_model)
        is_next = number == reached + 1 and (lesson.pace.revealed or not needs_model)
        return el(
            "li.open" if is_open else "li",
            el("h3", f"{number + 1}. {title}", el("span.bl-count", str(len(students)))),
            button(
                state,
                {"type": "open_step", "step": step, "on": not is_open},
                aria_label=f"{title}: {state}",
                disabled=lesson.pace.homework,
            ),
            button(
                words["gather"],
                {"type": "gather", "step": step},
                primary=is_next and lesson.key == self.live.plan.lesson,
                aria_label=f"{title}: {words['gather']}",
            ),
            self._names(students),
        )

    def _names(self, ids: Sequence[int]) -> Child:
        """She looks for the few who lag or lead, so a crowd is folded away."""
        live = self.live
        names = (
            el("li" if id in live.presence else "li.away", live.roll[id].nickname) for id in ids
        )
        listed = el("ul.bl-names", names)
        summary = el("summary", self.say("classroom.pace.names"))
        return el("details", summary, listed) if len(ids) > _FEW_NAMES else listed
