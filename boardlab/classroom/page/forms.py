"""The forms that every lesson has: a prediction to lock, and exercises that check themselves."""

from collections.abc import Callable, Sequence

from boardlab._base.text import Language
from boardlab.classroom.lessons.answers import check, right_answer
from boardlab.classroom.lessons.prose import Writer, markdown
from boardlab.classroom.lessons.source import Exercise
from boardlab.classroom.lessons.typed import MAX_LENGTH
from boardlab.classroom.markup import Content, tag
from boardlab.classroom.page.panel import button, field, form, note
from boardlab.classroom.student.work import MAX_REASON, Answer, Work


def prediction(
    say: Language, work: Work, guess: float | None, unit: str, written: Callable[[float], str]
) -> Content:
    """`guess` has been proposed, and waits to be locked."""
    if work.prediction is not None:
        value, why = tag("b", written(work.prediction)), work.reason and tag("q", work.reason)
        locked = note("locked", say("lesson.predict.locked"), " ", value, " ", why)
        return [locked, _teacher(say, "unlock")]
    if work.opened:
        return [note("locked", say("lesson.predict.opened")), _teacher(say, "unlock")]
    asking = form(
        f"guess {work.seat}",
        field(say("lesson.predict.guess") + (unit and f" ({unit})"), "guess", size=12),
        field(say("lesson.predict.reason"), "reason", size=44, maxlength=MAX_REASON),
        button(say("lesson.predict.propose"), "propose", look="bl-primary"),
    )
    return [
        tag("div", asking, hidden=guess is not None),
        guess is not None and _confirmation(say, written(guess)),
        _teacher(say, "open_gate"),
    ]


def _confirmation(say: Language, value: str) -> Content:
    return tag(
        "div.bl-row",
        tag("span", say("lesson.predict.confirm", value=value), role="status"),
        button(say("lesson.predict.lock"), "lock", look="bl-primary", data_focus=True),
        button(say("lesson.predict.change"), "rethink"),
        data_key="confirm",
    )


def _teacher(say: Language, action: str) -> Content:
    return tag(
        "details.bl-fold",
        tag("summary", say("lesson.teacher.fold")),
        form(
            action,
            field(say("lesson.teacher.number"), "number", size=8, inputmode="numeric"),
            button(say(f"lesson.teacher.{action}"), action),
        ),
        data_key=action,
    )


def solved(writer: Writer, work: Work, asked: Exercise) -> bool:
    answer = work.answers.get(asked.name)
    return answer is not None and check(asked, answer.text, writer).right


def exercise(writer: Writer, work: Work, listed: Sequence[Exercise], asked: Exercise) -> Content:
    """One of a lesson's `listed` exercises. The last of them is the exit question."""
    say, answer = writer.say, work.answers.get(asked.name)
    place, done = listed.index(asked) + 1, solved(writer, work, asked)
    return tag(
        "section.bl-exercise" + (".solved" if done else ""),
        tag("span.bl-number", "✓" if done else place),
        tag(
            "div",
            place == len(listed) and tag("h4", say("lesson.exercises.exit")),
            tag("div.bl-prose", writer.html(asked.ask)),
            _options(writer, asked, answer)
            if asked.options
            else form(
                f"{work.seat} {asked.name}",
                tag(
                    "input.bl-input",
                    name="answer",
                    value=answer and answer.text,
                    maxlength=MAX_LENGTH,
                    aria_label=say("lesson.exercises.answer", place=place),
                ),
                button(say("lesson.exercises.check"), "answer", asked.name, "bl-primary"),
            ),
            answer is not None and _feedback(writer, asked, answer),
        ),
        data_key=asked.name,
        data_exercise=asked.name,
    )


def _options(writer: Writer, asked: Exercise, answer: Answer | None) -> Content:
    return tag(
        "div.bl-options",
        (
            button(
                writer.line(option.text),
                "choose",
                f"{asked.name} {place}",
                aria_pressed=str(answer is not None and answer.text == str(place)).lower(),
            )
            for place, option in enumerate(asked.options)
        ),
    )


def _feedback(writer: Writer, asked: Exercise, answer: Answer) -> Content:
    right, reply = check(asked, answer.text, writer)
    said = tag(
        f"div.bl-note.{'good' if right else 'warn'}",
        markdown(reply),
        role="status",
        data_key=answer.attempts,
    )
    if asked.options:
        return said
    if not answer.solution_shown:
        label = writer.say("lesson.exercises.solution")
        return [said, button(label, "solution", asked.name, "quiet")]
    result = tag("b", right_answer(asked, writer))
    return [said, note("locked", result, writer.html(asked.solution))]
