"""Checking an answer, without giving the right one away."""

import math
from fractions import Fraction
from numbers import Rational, Real
from typing import NamedTuple

from boardlab._base.errors import BadInput
from boardlab._base.numbers import Reading, readings
from boardlab.lesson.prose import Writer
from boardlab.lesson.source import Exercise, Kind

#: Room for rounding on the way to an answer.
TOLERANCE = Fraction(1, 200)


class Verdict(NamedTuple):
    right: bool
    #: Markdown.
    reply: str
    #: The usual mistake that the answer shows: a slip's figure, or an option's place.
    misconception: str = ""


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
    try:
        meant = _readings(answer, typed_in or say.code)
    except BadInput as error:
        return Verdict(False, say.show(error.message))

    def is_near(figure: str, scale: int = 1) -> bool:
        wanted = writer.figure(figure) * scale
        return any(_matches(read, wanted, exercise.kind) for read in meant)

    if is_near(exercise.figure):
        return Verdict(True, say("lesson.verdict.right"))
    for slip in exercise.slips:
        if is_near(slip.figure):
            return Verdict(False, writer.text(slip.hint), slip.figure)
    read = meant[0]
    if exercise.kind == "chance":
        if not read.percent and is_near(exercise.figure, 100):
            return Verdict(False, say("lesson.verdict.percent_sign"))
        if not 0 <= read.value <= 1:
            return Verdict(False, say("lesson.verdict.not_a_chance"))
    if exercise.kind == "count":
        if read.value.denominator != 1:
            return Verdict(False, say("lesson.verdict.not_whole"))
    elif read.value and read.step and _rounds_to(read, Fraction(writer.figure(exercise.figure))):
        return Verdict(False, say("lesson.verdict.more_digits"))
    return Verdict(False, f"{say('lesson.verdict.wrong')} {writer.text(exercise.hint)}")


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
    return f"{value} {sign} {percent}" if _is_simple(value) else percent


def _is_simple(value: Fraction | float) -> bool:
    return isinstance(value, Rational) and value.denominator <= 10_000


def _readings(answer: object, lang: str) -> list[Reading]:
    if isinstance(answer, Rational):
        return [Reading(Fraction(int(answer.numerator), int(answer.denominator)))]
    if isinstance(answer, Real) and math.isfinite(answer):
        return [Reading(Fraction(float(answer)), exact=False)]
    return readings(str(answer), lang)


def _matches(read: Reading, wanted: Fraction | float, kind: Kind) -> bool:
    target = Fraction(wanted)
    # A fraction is meant exactly: 92/216 is a miscount, not a rounding of 91/216.
    if kind == "count" or (read.exact and read.step is None and _is_simple(wanted)):
        return read.value == target
    # Nor is 301 a rounding of 300.
    both_whole = read.step is not None and read.exact and target.denominator == 1
    if abs(read.value - target) <= (0 if both_whole else TOLERANCE * abs(target)):
        return True
    # The zeros at the end of 850000 may be its digits, or may stand for a rounding.
    step = read.step
    while step and step >= 1 and abs(read.value) >= 100 * step and not read.value % (10 * step):
        step *= 10
    two_digits = step is not None and abs(read.value) >= 10 * step
    return two_digits and _rounds_to(read._replace(step=step), target)


def _rounds_to(read: Reading, target: Fraction) -> bool:
    return read.step is not None and abs(read.value - target) <= read.step / 2
