"""A quiz in two variants, a page each, and their key on a third."""

import itertools

from boardlab.lesson.activity import Activity
from boardlab.lesson.catalogue import activity
from boardlab.lesson.paper.guides import answers
from boardlab.lesson.paper.names import title
from boardlab.lesson.paper.page import page
from boardlab.lesson.practice import practice_writer
from boardlab.lesson.prose import Writer
from boardlab.ui.markup import Child, el


def variants(found: Activity, lang: str) -> dict[str, Writer]:
    """No answer of one is right in the other, so a neighbour's is no help."""
    first = practice_writer(found, "quiz", lang)
    names = [exercise.figure for exercise in found.school.practice]
    others = (practice_writer(found, f"quiz {number}", lang) for number in itertools.count())
    second = next(
        other
        for other in others
        if all(abs(other.figure(name) / first.figure(name) - 1) > 0.1 for name in names)
    )
    return {"A": first, "B": second}


def quiz(number: int, lang: str) -> str:
    found, heading = activity(number), title(number, lang, "quiz")
    writers, exercises = variants(found, lang), found.school.practice
    say = writers["A"].say

    def sheet(variant: str) -> Child:
        asked = (el("li", writers[variant].tree(one.ask), el("div.room.tall")) for one in exercises)
        return [
            el("h2", say("lesson.quiz.variant", variant=variant)),
            el("p", say("lesson.quiz.name")),
            el("p.small", say("lesson.quiz.how")),
            el("ol", asked),
        ]

    keys = (
        [el("h2", say("lesson.quiz.variant", variant=variant)), answers(exercises, writer)]
        for variant, writer in writers.items()
    )
    second, key = el("h1.turn", heading), el("h1.turn", say("lesson.quiz.key", quiz=heading))
    return page(lang, heading, sheet("A"), second, sheet("B"), key, keys)
