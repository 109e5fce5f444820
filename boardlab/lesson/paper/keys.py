"""A school lesson's answers as plain text."""

import re
import textwrap

from boardlab._base.errors import language
from boardlab.lesson.answers import right_answer
from boardlab.lesson.catalogue import activity

_WIDTH = 100


def answer_key(lesson: int, lang: str = "en", setup: str = "") -> str:
    """The prediction's true value, what a class will plausibly get, and the exercises' answers.

    `setup` is "us" or "uk" for a Monopoly lesson that is played on that board.
    """
    say, found = language(lang), activity(lesson, setup)
    writer, school, guide = found.writer(lang), found.school, found.source.guide
    assert guide is not None
    truth = found.show(found.truth(), lang)
    blocks = [
        f"{say('lesson.key.prediction')}: {found.quantity_name(lang)} → {truth}",
        *writer.text(guide.expect).split("\n\n"),
        *(
            f"{place}. {writer.text(exercise.ask)} → {right_answer(exercise, writer)}"
            for place, exercise in enumerate(school.exercises, 1)
        ),
    ]
    return "\n\n".join(textwrap.fill(re.sub(r"\*+", "", block), _WIDTH) for block in blocks)
