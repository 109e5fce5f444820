"""The verdict on an exercise, and its answer as a key shows it."""

import re
from fractions import Fraction
from numbers import Real
from typing import NamedTuple

from boardlab.lesson.marking import Kind, Question, is_simple, judge, tells_slips_apart
from boardlab.lesson.mistakes import at, mistake
from boardlab.lesson.prose import Writer, significant_places
from boardlab.lesson.source import Exercise, Formula, Place

#: A key could not write a larger answer, nor a smaller one that is not zero.
MAX_ANSWER = 10**100


class Verdict(NamedTuple):
    right: bool
    #: Markdown.
    reply: str
    #: The usual mistake that the answer shows: a slip's key, or an option's place.
    misconception: str = ""
    #: How a typed answer was read, as plain text.
    reading: str = ""


def check(exercise: Exercise, answer: object, writer: Writer, typed_in: str = "") -> Verdict:
    """`answer` is typed text, a number from code, or the place of a chosen option.

    `typed_in` is the language that it was typed in, if that is not the writer's.
    """
    say = writer.say
    if exercise.is_open:
        return Verdict(False, say("lesson.verdict.open"))
    if exercise.options:
        options = {str(place): option for place, option in enumerate(exercise.options)}
        chosen = options.get(str(answer))
        if chosen is None:
            return Verdict(False, say("lesson.verdict.choose"))
        usual = say(f"lesson.verdict.{'right' if chosen.right else 'wrong'}")
        reply = writer.text(chosen.reply) or usual
        return Verdict(chosen.right, reply, "" if chosen.right else str(answer))
    judged = judge(question(exercise, writer), answer, typed_in or say.code)
    if judged.right:
        reply = say("lesson.verdict.right")
    elif judged.slip:
        reply = next(writer.text(one.hint) for one in exercise.slips if one.key == judged.slip)
    elif judged.remark:
        reply = say.show(judged.remark)
    else:
        reply = f"{say('lesson.verdict.wrong')} {writer.text(exercise.hint)}"
    return Verdict(judged.right, reply, judged.slip, say.show(judged.reading or ""))


def question(exercise: Exercise, writer: Writer) -> Question:
    """Return a numeric exercise with its figures filled in."""
    kind, unit = kind_of(exercise, writer), writer.text(exercise.unit)
    unit = unit or (re.sub(r"[\d\s]", "", writer.money(0)) if kind == "money" else "")
    slips = {slip.key: writer.figure(slip.answer) for slip in exercise.slips}
    return Question(writer.figure(exercise.answer), kind, unit, slips, writer.text(exercise.ask))


def kind_of(exercise: Exercise, writer: Writer) -> Kind:
    is_a_chance = not exercise.unit and 0 < writer.figure(exercise.answer) < 1
    return exercise.kind or ("chance" if is_a_chance else "number")


def check_numbers(exercise: Exercise, writer: Writer, place: Place) -> None:
    """Raise a `Mistake` unless its answer and slips are numbers that can be told apart."""

    def number(formula: Formula, *within: str | int) -> Fraction | float:
        with at(*place, *within, "answer"):
            value: Fraction | float = writer.figure(formula)
        if not isinstance(value, Real) or (value and not 1 / MAX_ANSWER < abs(value) < MAX_ANSWER):
            raise mistake((*place, *within, "answer"), "no_number", got=str(formula))
        return value

    if exercise.answer == "":
        return
    right, kind = number(exercise.answer), kind_of(exercise, writer)
    if (kind == "chance" and not 0 <= right <= 1) or (kind == "count" and right != int(right)):
        raise mistake((*place, "answer"), "not_of_kind", got=f"{float(right):.6g}", kind=kind)
    for index, slip in enumerate(exercise.slips):
        wrong = {slip.key: number(slip.answer, "slips", index)}
        if not tells_slips_apart(Question(right, kind, slips=wrong)):
            raise mistake((*place, "slips", index), "slip_is_right", got=str(slip.answer))


def misconceptions(exercise: Exercise, writer: Writer) -> dict[str, str]:
    """Return each usual mistake in words, by the name that a verdict gives it."""
    words = {str(at): writer.text(option.text) for at, option in enumerate(exercise.options)}
    for slip in exercise.slips:
        words[slip.key] = f"{shown(slip.answer, exercise, writer)}: {writer.text(slip.hint)}"
    return words


def right_answer(exercise: Exercise, writer: Writer) -> str:
    """Return it as a key shows it. Typing any one of its forms passes `check`."""
    if exercise.is_open:
        return writer.say("lesson.key.open")
    if exercise.options:
        return " / ".join(writer.text(option.text) for option in exercise.options if option.right)
    return shown(exercise.answer, exercise, writer)


def shown(formula: Formula, exercise: Exercise, writer: Writer) -> str:
    """Return an exercise's answer, or one of its slips, with its unit."""
    value, kind = writer.figure(formula), kind_of(exercise, writer)
    unit = writer.text(exercise.unit)
    if unit and kind != "chance":
        return f"{written(value, 'number' if kind == 'money' else kind, writer)} {unit}"
    return written(value, kind, writer)


def written(value: Fraction | float, kind: Kind, writer: Writer) -> str:
    scaled = abs(Fraction(value)) * (100 if kind == "chance" else 1)
    places = 0 if kind == "count" or scaled == int(scaled) else significant_places(scaled)
    if kind == "money":
        return writer.money(value, places)
    if kind != "chance":
        return writer.say.number(int(value) if value == int(value) else value, places)
    percent = writer.say.percent(value, places)
    sign = "=" if (scaled * 10**places).denominator == 1 else "≈"
    return f"{value} {sign} {percent}" if is_simple(value) else percent
