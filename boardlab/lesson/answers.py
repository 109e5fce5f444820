"""The verdict on an exercise, and its answer as a key shows it."""

import math
import re
from fractions import Fraction
from typing import NamedTuple

from boardlab.lesson.marking import Kind, Question, is_simple, judge
from boardlab.lesson.prose import Writer
from boardlab.lesson.source import Exercise


class Verdict(NamedTuple):
    right: bool
    #: Markdown.
    reply: str
    #: The usual mistake that the answer shows: a slip's figure, or an option's place.
    misconception: str = ""
    #: How a typed answer was read, as plain text.
    reading: str = ""


def check(exercise: Exercise, answer: object, writer: Writer, typed_in: str = "") -> Verdict:
    """`answer` is typed text, a number from code, or the place of a chosen option.

    `typed_in` is the language that it was typed in, if that is not the writer's.
    """
    say = writer.say
    if exercise.options:
        options = {str(place): option for place, option in enumerate(exercise.options)}
        chosen = options.get(str(answer))
        if chosen is None:
            return Verdict(False, say("lesson.verdict.choose"))
        return Verdict(chosen.right, writer.text(chosen.reply), "" if chosen.right else str(answer))
    judged = judge(question(exercise, writer), answer, typed_in or say.code)
    if judged.right:
        reply = say("lesson.verdict.right")
    elif judged.slip:
        reply = next(writer.text(one.hint) for one in exercise.slips if one.figure == judged.slip)
    elif judged.remark:
        reply = say.show(judged.remark)
    else:
        reply = f"{say('lesson.verdict.wrong')} {writer.text(exercise.hint)}"
    return Verdict(judged.right, reply, judged.slip, say.show(judged.reading or ""))


def question(exercise: Exercise, writer: Writer) -> Question:
    """Returns a numeric exercise with its figures filled in."""
    unit = re.sub(r"[\d\s]", "", writer.money(0)) if exercise.kind == "money" else ""
    slips = {slip.figure: writer.figure(slip.figure) for slip in exercise.slips}
    right = writer.figure(exercise.figure)
    return Question(right, exercise.kind, unit, slips, writer.text(exercise.ask))


def misconceptions(exercise: Exercise, writer: Writer) -> dict[str, str]:
    """Each usual mistake in words, by the name that a verdict gives it."""
    words = {str(at): writer.text(option.text) for at, option in enumerate(exercise.options)}
    for slip in exercise.slips:
        value = written(writer.figure(slip.figure), exercise.kind, writer)
        words[slip.figure] = f"{value}: {writer.text(slip.hint)}"
    return words


def right_answer(exercise: Exercise, writer: Writer) -> str:
    """As a key shows it. Typing any one of its forms passes `check`."""
    if exercise.options:
        return next(writer.text(option.text) for option in exercise.options if option.right)
    return written(writer.figure(exercise.figure), exercise.kind, writer)


def written(value: Fraction | float, kind: Kind, writer: Writer) -> str:
    scaled = abs(Fraction(value)) * (100 if kind == "chance" else 1)
    places = max(0, 2 - math.floor(math.log10(scaled))) if scaled else 0
    if kind == "count" or scaled == int(scaled):
        places = 0
    if kind == "money":
        return writer.money(value, places)
    if kind != "chance":
        return writer.say.number(value, places)
    percent = writer.say.percent(value, places)
    sign = "=" if (scaled * 10**places).denominator == 1 else "≈"
    return f"{value} {sign} {percent}" if is_simple(value) else percent
