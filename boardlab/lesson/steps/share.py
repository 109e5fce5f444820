"""The class's data. Outside the class server, results travel as codes."""

import secrets

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.lesson.activity import PAIRS
from boardlab.lesson.pictures import notice
from boardlab.lesson.results.intake import Intake
from boardlab.lesson.results.pooling import grouped, unsettled
from boardlab.lesson.steps.step import SchoolStep, form
from boardlab.ui.behaviours import copy_button
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.screen import Message, action

_PROBLEMS_SHOWN = 5


class Share(SchoolStep):
    NAME = "share"

    def reset(self) -> None:
        self._problems: list[Phrase | str] = []

    def content(self) -> Child:
        if self.session.in_class:
            return self._class() or self.shut(Phrase("lesson.share.waiting"))
        say, paste = self.say, self.say("lesson.share.paste")
        pasting = form(
            "pool",
            el("textarea.bl-input", name="codes", rows=3, aria_label=paste, placeholder=paste),
            button(say("lesson.share.pool"), None, primary=True),
            button(say("lesson.share.simulate"), {"type": "simulate"}),
        )
        return [
            self._code() if self.session.tries else self.shut(Phrase("lesson.share.nothing_yet")),
            self.fold("lesson.share.class_fold", pasting),
            [notice("warn", say.show(problem)) for problem in self._problems],
            self._class(),
        ]

    def handle(self, message: Message, content: bytes = b"") -> None:
        if self.session.in_class:
            self.error = Phrase("base.bad_message")
        else:
            super().handle(message, content)

    @action
    def save(self) -> None:
        self.download("csv", self.session.result().csv(self.viewer.lang))

    @action
    def pool(self, fields: dict[str, str]) -> None:
        played, intake = self.session.result().played, Intake()
        intake.add_text(fields.get("codes", ""), Phrase("lesson.share.pasted"))
        groups, problems = grouped(intake.results), unsettled(intake.problems, intake.results)
        self._problems = [problem.message for problem in problems[:_PROBLEMS_SHOWN]]
        if others := sum(len(group.seats) for key, group in groups.items() if key != played):
            self._problems.append(Phrase("lesson.share.other_rules", count=others))
        if played not in groups:
            raise BadInput(Phrase("lesson.share.no_codes"))
        self.session.set_classmates(groups[played].seats, simulated=False)

    @action
    def simulate(self) -> None:
        seats = [self.session.activity.sample(secrets.randbits(48)) for _ in range(PAIRS)]
        self._problems = []
        self.session.set_classmates(seats, simulated=True)

    def _code(self) -> Child:
        say, code, left = self.say, self.session.result().code(), self.session.tries_left
        return [
            el("p", say("lesson.share.how")),
            el("code.bl-code", code),
            row(
                copy_button(say("lesson.share.copy"), code, say("lesson.share.copied")),
                button(say("lesson.share.csv"), {"type": "save"}),
                left > 0 and el("span.bl-muted", say("lesson.share.partial", left=left)),
            ),
        ]

    def _class(self) -> Child:
        seats, pooled, scene = self.session.classmates, self.pooled, self.scene
        key = "simulated" if self.session.work.classmates_simulated else "pooled"
        said = el(
            "p", el("b", self.say(f"lesson.share.{key}", seats=len(seats), tries=sum(pooled)))
        )
        return bool(seats) and el(
            "div.bl-class", said, scene.tally(pooled, None), scene.pair_by_pair(seats), key="class"
        )
