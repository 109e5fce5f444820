"""A quiz in two variants, a page each, and their key on a third."""

from boardlab.lesson.activity import Activity
from boardlab.lesson.paper.guides import answers
from boardlab.lesson.paper.names import title
from boardlab.lesson.paper.page import page
from boardlab.lesson.paper.worksheets import to_answer
from boardlab.lesson.practice import CHECKED_SEED, practice_writer
from boardlab.lesson.prose import Writer
from boardlab.ui.markup import Child, el

#: Variant B is the best of at most so many draws.
_DRAWS = 50


def variants(found: Activity, lang: str) -> dict[str, Writer]:
    """Return two writers. As far as can be, no answer of one is right in the other."""
    first = practice_writer(found, CHECKED_SEED, lang)
    answers = [exercise.answer for exercise in found.practice if exercise.answer != ""]

    def alike(other: Writer) -> int:
        pairs = ((first.figure(answer), other.figure(answer)) for answer in answers)
        return sum(abs(theirs - ours) <= abs(ours) / 10 for ours, theirs in pairs)

    others = []
    for number in range(_DRAWS if answers else 1):
        others.append(practice_writer(found, f"quiz {number}", lang))
        if not alike(others[-1]):
            break
    return {"A": first, "B": min(others, key=alike)}


def quiz(found: Activity, lang: str) -> str:
    heading, writers, exercises = title(found, "quiz", lang), variants(found, lang), found.practice
    say = writers["A"].say

    def sheet(variant: str) -> Child:
        asked = (to_answer(one, writers[variant], "div.room.tall") for one in exercises)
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
    return page(lang, heading, sheet("A"), second, sheet("B"), key, el("div.key", keys))
