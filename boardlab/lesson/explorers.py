"""The pictures that a lesson file can add to its model, under `[[explorers]]`."""

import math
from fractions import Fraction
from functools import partial
from statistics import NormalDist
from typing import Any

import numpy as np

from boardlab.lesson import odds
from boardlab.lesson.activity import PAIRS, Activity
from boardlab.lesson.experiments.base import Experiment
from boardlab.lesson.prose import plain, significant_places
from boardlab.lesson.scene import Drawn, Explorer, Scene, Slider
from boardlab.plots import theme
from boardlab.ui.markup import el

_TERMS = (1, 2, 3, 5, 10, 30, 100)
#: Values are rounded to so many steps, and their sums are drawn in at most so many bars.
_STEPS, _BARS = 1_000, 300
_SAMPLES = 40


def explorers_of(lesson: Activity, scene: Scene[Any]) -> list[Explorer]:
    """Return the scene's own explorers, and then those that the file asks for."""
    found = scene.explorers()
    for at, setting in enumerate(lesson.source.explorers):
        experiment, title = (
            lesson.explored[at],
            plain(lesson.writer(scene.lang).text(setting.title)),
        )
        if setting.show == "sums":
            one = Explorer("sums", partial(_sums, scene, experiment), Slider(_TERMS, 1))
        else:
            sizes = [factor * lesson.tries for factor in (1, 4, PAIRS, 50)]
            one = Explorer("intervals", partial(_intervals, scene), Slider(sizes, sizes[0]), True)
        found.append(one._replace(name=f"{one.name}-{at}", title=title))
    return found


def _terms(experiment: Experiment) -> dict[Fraction, float]:
    """Return the chance of each value. Named outcomes with no values count 1 for the event."""
    has_none = experiment.names and experiment.event and experiment.setting.values is None
    chances: dict[Fraction, float] = {}
    for one, chance in experiment.odds.items():
        value = Fraction(one in (experiment.event or ()) if has_none else experiment.values[one])
        chances[value] = chances.get(value, 0) + float(chance)
    return chances


def _sums(scene: Scene[Any], experiment: Experiment, count: int) -> Drawn:
    terms, say = _terms(experiment), scene.say
    least, scale = min(terms), math.lcm(*(value.denominator for value in terms))
    common = Fraction(math.gcd(*(int((value - least) * scale) for value in terms)), scale)
    step = max(common, (max(terms) - least) / _STEPS) or 1
    places = [round((value - least) / step) for value in terms]
    size = count * max(places) + 1
    chances = odds.sum_of_many(np.bincount(places, [*terms.values()]), count, size)
    sums = float(count * least) + float(step) * np.arange(size)
    mean = float(chances @ sums)
    spread = math.sqrt(chances @ (sums - mean) ** 2)
    curve = NormalDist(mean, spread or float(step))

    shown = np.flatnonzero(abs(sums - mean) <= 4 * curve.stdev)
    width = -(-len(shown) // _BARS)
    starts, bar = np.arange(0, len(shown), width), width * float(step)
    middles = sums[shown][starts] + (bar - float(step)) / 2
    along = np.linspace(mean - 3.5 * curve.stdev, mean + 3.5 * curve.stdev, 71)
    plot = scene.plot("sums", percent=True).set(bargap=0.05 if len(starts) < 60 else 0)
    exact = np.add.reduceat(chances[shown], starts).round(6)
    plot.bars(
        middles, exact, theme.OBSERVED, scene.text("sums.exact"), marker={"line": {"width": 0}}
    )
    heights = (round(bar * curve.pdf(x), 6) for x in along)
    plot.line(along.round(4), heights, theme.THEORY, scene.text("sums.curve"))
    places_shown = significant_places(spread)
    said = scene.text(
        "sums.says",
        mean=say.number(mean, 0 if abs(mean - round(mean)) < 1e-6 else places_shown),
        spread=say.number(spread, places_shown),
        within=say.percent(chances[abs(sums - mean) <= spread + 1e-9].sum(), 0),
        normal=say.percent(2 * odds.normal_below(1) - 1, 0),
    )
    return el("p", said), plot


def _intervals(scene: Scene[Any], tries: int, presses: int) -> Drawn:
    chance = float(scene.experiment.chance(scene.experiment.event))

    def holds(hits: int) -> bool:
        return abs(hits / tries - chance) <= odds.margin(hits, tries) + 1e-12

    samples = (
        np.random.default_rng([scene.seed, presses]).binomial(tries, chance, _SAMPLES).tolist()
    )
    # The axis stays as it is for the smallest sample, so that the intervals are seen to shrink.
    reach = 6 * math.sqrt(chance * (1 - chance) / scene.experiment.tries)
    plot = scene.plot("intervals", percent=True)
    plot.set(yaxis={"range": (max(0, chance - reach), min(1, chance + reach))})
    for key, colour in (("holds", theme.OBSERVED), ("misses", theme.THEORY)):
        chosen = {at: n for at, n in enumerate(samples, 1) if holds(n) == (key == "holds")}
        margins = [round(odds.margin(hits, tries), 4) for hits in chosen.values()]
        whiskers = {"array": margins, "color": colour, "width": 0}
        shares = (round(hits / tries, 4) for hits in chosen.values())
        plot.dots(chosen, shares, colour, scene.text(f"intervals.{key}"), size=5, error_y=whiskers)
    plot.across("y", chance, theme.MUTED, scene.text("intervals.chance"))
    covered = sum(share for hits, share in odds.likely(tries, chance).items() if holds(hits))
    missed = sum(not holds(hits) for hits in samples)
    said = {"missed": missed, "samples": _SAMPLES, "covered": scene.say.percent(covered)}
    return el("p", scene.text("intervals.says", **said)), plot
