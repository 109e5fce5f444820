"""How often the jail leads in simulated classes, and where to build one more house."""

import dataclasses
from typing import Any

import numpy as np
import numpy.typing as npt

from boardlab import monopoly
from boardlab.lesson import odds
from boardlab.lesson.activity import Activity
from boardlab.lesson.dilemma import OneMoreHouse, Worth, building_on
from boardlab.lesson.experiments.base import PAIRS
from boardlab.lesson.experiments.walk import Walk

SIMULATED_CLASSES = 2_000


def simulated(walk: Walk) -> dict[str, Any]:
    pairs, size, jail = walk.samples(SIMULATED_CLASSES * PAIRS), len(walk.outcomes), walk.jail
    classes = pairs.reshape(-1, PAIRS, size).sum(axis=1)

    def leads(counts: npt.NDArray[np.intp]) -> float:
        return float(np.mean(counts[:, jail] > np.delete(counts, jail, 1).max(axis=1)))

    def usual(counts: npt.NDArray[np.intp]) -> tuple[int, int]:
        return odds.usual_range(dict(enumerate(np.bincount(counts[:, jail]) / len(counts))))

    return {
        "leads_pair": leads(pairs),
        "leads_class": leads(classes),
        "never_corner": float(np.mean(pairs[:, jail] == 0)),
        "pair_low": usual(pairs)[0],
        "pair_high": usual(pairs)[1],
        "class_low": usual(classes)[0] / (PAIRS * walk.tries),
        "class_high": usual(classes)[1] / (PAIRS * walk.tries),
    }


def figures(lesson: Activity) -> dict[str, Any]:
    walk = lesson.experiment
    assert isinstance(walk, Walk)
    squares, shares = walk.board.squares, walk.long_run()
    _, second, third, *_ = sorted(walk.outcomes, key=lambda square: -shares[square])
    small_dice = walk.long_run(rules=dataclasses.replace(walk.board.rules, dice=(4, 4)))
    return simulated(walk) | {
        "second": shares[second],
        "second_name": squares[second].name,
        "third": shares[third],
        "third_name": squares[third].name,
        "corner_with_small_dice": small_dice[walk.jail],
    }


STREETS = (21, 23, 24, 26, 27, 29)
HOUSES, ROLLS = 2, 100


class ThirdHouse(OneMoreHouse[Walk]):
    CHOICES = building_on(STREETS)
    BUILDINGS = dict.fromkeys(STREETS, HOUSES)
    STYLE = "money0"

    def worth_in(self, game: monopoly.Game) -> Worth:
        shares = self.experiment.long_run()
        return {**{str(lot): ROLLS * shares[lot] * self.rise(lot) for lot in STREETS}, "none": 0}

    def figures_in(self, game: monopoly.Game) -> dict[str, Any]:
        squares, dearest = game.board.squares, max(STREETS, key=self.rise)
        return {
            "rolls": ROLLS,
            "dearest": squares[dearest].name,
            "busiest": squares[int(self.best)].name,
        }
