"""The story and its question. A prediction is read back, and then locked."""

from collections.abc import Iterator

from boardlab.lesson.pictures import notice
from boardlab.lesson.session import Session
from boardlab.lesson.steps.step import Step, form
from boardlab.lesson.work import MAX_REASON
from boardlab.ui.markup import Child, button, el
from boardlab.ui.screen import Message, action


class Predict(Step[Session]):
    NAME = "predict"

    def reset(self) -> None:
        #: What the guess can mean, and its reason, while they wait to be locked.
        self._proposed: tuple[list[float], str] | None = None

    def content(self) -> Child:
        inquiry = self.session.inquiry
        return [
            bool(inquiry.source.story) and self.prose(inquiry.source.story),
            el("div.bl-question", self.writer.tree(inquiry.source.question)),
            self._locked() if self.session.gate_open else self._form(),
            not self.session.in_class and self._for_the_teacher(),
        ]

    def needs_a_look(self, message: Message) -> bool:
        return message.get("type") == "override"

    @action
    def propose(self, fields: dict[str, str]) -> None:
        guess = self.session.read_guess(fields.get("guess", ""), self.viewer.lang)
        self._proposed = guess, fields.get("reason", "")[:MAX_REASON]

    @action
    def rethink(self) -> None:
        self._proposed = None

    @action
    def other_reading(self) -> None:
        if self._proposed:
            self._proposed[0].reverse()

    @action
    def lock(self) -> None:
        proposed, self._proposed = self._proposed, None
        if proposed:
            self.session.lock(proposed[0][0], proposed[1])

    @action
    def override(self, fields: dict[str, str]) -> None:
        self.session.override(fields.get("number", ""))
        self._proposed = None

    def _locked(self) -> Child:
        work = self.session.work
        if work.prediction is None:
            return notice("locked", self.say("lesson.predict.opened"))
        value = el("b", self.session.inquiry.show(work.prediction, self.viewer.lang))
        why = work.reason and el("q", work.reason)
        return notice("locked", self.say("lesson.predict.locked"), " ", value, " ", why)

    def _form(self) -> Iterator[Child]:
        say, inquiry = self.say, self.session.inquiry
        unit = inquiry.unit_sign and f" ({inquiry.unit_sign})"
        asking = form(
            "propose",
            self.field(say("lesson.predict.guess") + unit, "guess", size=12),
            self.field(say("lesson.predict.reason"), "reason", size=44, maxlength=MAX_REASON),
            button(say("lesson.predict.propose"), None, primary=True),
        )
        # Hidden, not gone: "Change it" finds what was typed.
        yield el("div", asking, hidden=bool(self._proposed))
        if self._proposed:
            value, *others = (inquiry.show(one, say.code) for one in self._proposed[0])
            yield el(
                "div.bl-row",
                el("span", say("lesson.predict.confirm", value=value), role="status"),
                button(say("lesson.predict.lock"), {"type": "lock"}, True, data_first=True),
                bool(others)
                and button(
                    say("lesson.predict.other", value=others[-1]), {"type": "other_reading"}
                ),
                button(say("lesson.predict.change"), {"type": "rethink"}),
                key="confirm",
            )

    def _for_the_teacher(self) -> Child:
        what = "unlock" if self.session.gate_open else "open_gate"
        number = self.field(self.say("lesson.teacher.number"), "number", inputmode="numeric")
        asking = form("override", number, button(self.say(f"lesson.teacher.{what}"), None))
        return self.fold("lesson.teacher.fold", asking, key=what)
