"""Simulated classes, for trying the dashboard before a real one has played."""

import random

from boardlab._base.text import Language
from boardlab.lesson.activity import PAIRS
from boardlab.lesson.catalogue import activity
from boardlab.lesson.results.class_code import MAX_SEAT, ClassCode
from boardlab.lesson.results.result import Result


def simulated_class(
    played: ClassCode, seats: int = PAIRS, seed: int = 1, lang: str = "en"
) -> list[Result]:
    """Counts drawn from the lesson's model. The predictions are mere noise round the truth."""
    lesson, chance = activity(played.lesson, played.setup), random.Random(seed)
    decimals = {"share": 2, "number": 0, "money": lesson.decimals}[lesson.unit]
    truth, results = lesson.truth(), []
    for number in range(1, seats + 1):
        seat = chance.randint(1, MAX_SEAT)
        guess = chance.uniform(0.3 * truth, min(1.4 * truth, lesson.most))
        counts = lesson.sample(played.dice_seed(seat))
        results.append(
            Result(
                lesson=played.lesson,
                setup=played.setup,
                position=played.position,
                nickname=Language(lang)("pooling.simulated", number=number),
                counts=dict(zip(lesson.outcomes, counts, strict=True)),
                seat=seat,
                prediction=round(guess, decimals),
            )
        )
    return results
