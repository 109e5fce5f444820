"""Whether a class of some size will see what the lesson is to show, by simulating many."""

import math
import statistics
from numbers import Real
from typing import NamedTuple

from boardlab._base.text import Phrase
from boardlab.lesson.activity import Activity
from boardlab.lesson.editor.menus import whole
from boardlab.lesson.editor.places import refusal
from boardlab.lesson.mistakes import at
from boardlab.lesson.prose import in_both
from boardlab.lesson.source import MAX_TRIES

CLASSES = 200
MAX_PAIRS = 60
#: A class shows the effect if so many of the simulated ones do.
ENOUGH = 0.9

_GUESS = ("prediction", "guess")
#: The estimates of the last experiment and class size, as most changes are to the texts.
_last: dict[tuple[str, int], list[float | None]] = {}


class Effect(NamedTuple):
    pairs: int
    #: Of each simulated class that got one, in order of size.
    estimates: list[float]
    truth: float
    guess: float | None
    #: The share of the classes whose data show the effect.
    shown_in: float
    verdict: Phrase

    @property
    def is_weak(self) -> bool:
        return self.shown_in < ENOUGH


def effect_of(lesson: Activity, typed_pairs: str) -> Effect:
    """A class shows the effect if its result is nearer to the truth than to the usual guess.

    With no guess, its result must be within half of the truth, or of a chance's complement.
    """
    pairs = whole(typed_pairs, ("pairs",), "pairs", 1, MAX_PAIRS)
    truth, guess = lesson.truth(), _guess(lesson)
    estimates = sorted(one for one in _estimates(lesson, pairs) if one is not None)
    if guess is None:
        size = min(truth, 1 - truth) if lesson.unit == "share" else abs(truth)
        # A fair game's mean is zero, and no result is within half of that.
        room = size / 2 or (lesson.most - lesson.least) / 10
        hits = sum(abs(one - truth) <= room for one in estimates)
    else:
        room = abs(guess - truth) / 2
        hits = sum(abs(one - truth) < abs(one - guess) for one in estimates)
    share, key = hits / CLASSES, "near" if guess is None else "nearer"

    def shown(value: float) -> object:
        return in_both(lambda say: lesson.show(value, say.code))

    said = {"pairs": pairs, "count": round(100 * share), "truth": shown(truth)}
    said |= {"guess": shown(guess or 0), "room": shown(room)}
    verdict = Phrase(f"writing.effect.{key}", **said)
    if share < ENOUGH:
        # A guess can be missed on one side only, and the truth on both.
        z = statistics.NormalDist().inv_cdf(ENOUGH if guess is not None else (1 + ENOUGH) / 2)
        advice = _advice(lesson, z * statistics.pstdev(estimates or [0]) / room if room else 0)
        verdict = Phrase("writing.effect.weak", verdict=verdict, advice=advice)
    return Effect(pairs, estimates, truth, guess, share, verdict)


def _advice(lesson: Activity, too_wide: float) -> Phrase:
    """The spread of a class's result shrinks with the root of its tries."""
    tries = 10 * math.ceil(max(1.2 * too_wide**2, 1.25) * lesson.tries / 10)
    if too_wide and lesson.converges and lesson.independent and tries <= MAX_TRIES:
        return Phrase("writing.effect.more_tries", tries=tries)
    return Phrase("writing.effect.no_tries")


def _guess(lesson: Activity) -> float | None:
    if not str(typed := lesson.source.prediction.guess).strip():
        return None
    with at(*_GUESS):
        guess = lesson.figures.value(typed)
    if not isinstance(guess, Real) or not lesson.least <= float(guess) <= lesson.most:
        key = "guess_chance" if lesson.unit == "share" else "guess"
        raise refusal(_GUESS, key, least=lesson.least, most=lesson.most)
    return float(guess)


def _estimates(lesson: Activity, pairs: int) -> list[float | None]:
    if (key := (lesson.fingerprint, pairs)) not in _last:
        classes = (
            [*map(lesson.sample, range(n, n + pairs))] for n in range(0, CLASSES * pairs, pairs)
        )
        _last.clear()
        _last[key] = list(map(lesson.class_estimate, classes))
    return _last[key]
