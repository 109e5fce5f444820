"""Exercises that check themselves."""

from collections.abc import Iterator, Sequence

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.lesson.answers import right_answer
from boardlab.lesson.pictures import notice
from boardlab.lesson.prose import Writer, markdown
from boardlab.lesson.reading import MAX_ANSWER_LENGTH
from boardlab.lesson.school import SchoolSession
from boardlab.lesson.session import Session
from boardlab.lesson.source import Exercise
from boardlab.lesson.steps.step import S, Step, form
from boardlab.lesson.work import MAX_REASON
from boardlab.ui.markup import Child, button, el, text_field
from boardlab.ui.screen import Host, Message, action


class Exercises(Step[S]):
    NAME = "exercises"

    @property
    def listed(self) -> Sequence[Exercise]:
        return self.session.inquiry.exercises

    def content(self) -> Child:
        say, total, solved = self.say, len(self.listed), sum(map(self._solved, self.listed))
        key = "all_solved" if solved == total else "solved"
        return [
            any(exercise.answer != "" for exercise in self.listed)
            and el("p.bl-muted", say("lesson.exercises.forms")),
            map(self._exercise, self.listed),
            el("p.bl-solved", say(f"lesson.exercises.{key}", solved=solved, all=total)),
        ]

    @action
    def answer(self, name: str, fields: dict[str, str]) -> None:
        if fields.get("answer", "").strip():
            self.session.answer(self._named(name), fields["answer"], self.writer)

    @action
    def solution(self, name: str) -> None:
        self.session.show_solution(self._named(name))

    def _named(self, name: str) -> Exercise:
        for exercise in self.listed:
            if exercise.name == name:
                return exercise
        raise BadInput(Phrase("base.bad_message"))

    def _solved(self, exercise: Exercise) -> bool:
        mark = self.session.mark(exercise, self.writer)
        return mark is not None and (mark.right or exercise.is_open)

    def _exercise(self, exercise: Exercise) -> Child:
        place, done = self.listed.index(exercise) + 1, self._solved(exercise)
        return el(
            "section.bl-exercise" + (".solved" if done else ""),
            el("span.bl-number", "✓" if done else str(place)),
            el(
                "div",
                exercise.name == "exit" and el("h4", self.say("lesson.exercises.exit")),
                self.prose(exercise.ask),
                self._asking(exercise, place),
                self._feedback(exercise),
            ),
            key=exercise.name,
            data_exercise=exercise.name,
        )

    def _asking(self, exercise: Exercise, place: int) -> Child:
        answer = self.session.work.answers.get(exercise.name)
        given, name = answer.attempts[-1].text if answer else "", exercise.name
        if exercise.options:
            options = (
                button(
                    self.writer.line(option.text),
                    {"type": "answer", "name": name, "fields": {"answer": str(at)}},
                    aria_pressed=given == str(at),
                )
                for at, option in enumerate(exercise.options)
            )
            return el("div.bl-options", options)
        label = self.say("lesson.exercises.answer", place=place)
        if exercise.is_open:
            limits = {"rows": 3, "maxlength": MAX_REASON}
            box = el("textarea.bl-input", name="answer", value=given, aria_label=label, **limits)
            keeping = button(self.say("lesson.exercises.keep"), None, primary=True)
            return form("answer", box, keeping, key=name, name=name)
        field = text_field(
            "answer", given, live=None, maxlength=MAX_ANSWER_LENGTH, aria_label=label
        )
        checking = button(self.say("lesson.exercises.check"), None, primary=True)
        unit = self.writer.text(exercise.unit)
        return form("answer", field, unit and el("span", unit), checking, key=name, name=name)

    def _feedback(self, exercise: Exercise) -> Iterator[Child]:
        writer = self.writer
        if not (verdict := self.session.verdict(exercise, writer)):
            return
        answer = self.session.work.answers[exercise.name]
        mood = "locked" if exercise.is_open else "good" if verdict.right else "warn"
        said = notice(mood, markdown(verdict.reply))
        read = verdict.reading and el("p.bl-muted", verdict.reading)
        yield el("div", read, said, key=len(answer.attempts))
        if not exercise.solution and exercise.answer == "":
            return
        if answer.solution_after is not None:
            result = not exercise.is_open and el("b", right_answer(exercise, writer))
            yield notice("locked", result, writer.tree(exercise.solution))
        else:
            showing = {"type": "solution", "name": exercise.name}
            yield el("button.bl-quiet", self.say("lesson.exercises.solution"), send=showing)


class Practice(Exercises[SchoolSession]):
    NAME = "practice"

    @property
    def listed(self) -> Sequence[Exercise]:
        return self.session.activity.practice

    @property
    def writer(self) -> Writer:
        return self.session.practice_writer(self.viewer.lang)

    def content(self) -> Child:
        say, number = self.say, self.session.work.practice_round
        return [
            el(
                "p", say("lesson.practice.intro", round=number, solved=self.session.practice_solved)
            ),
            el("div", map(self._exercise, self.listed), key=number),
            button(say("lesson.practice.fresh"), {"type": "fresh"}),
        ]

    def needs_a_look(self, message: Message) -> bool:
        return True

    @action
    def fresh(self) -> None:
        self.session.practise_again()


class OneExercise(Exercises[Session]):
    """A lesson with code has its exercises between its cells."""

    def __init__(self, host: Host, session: Session, name: str) -> None:
        super().__init__(host, session)
        self._name = name

    def content(self) -> Child:
        return self._exercise(self._named(self._name))
