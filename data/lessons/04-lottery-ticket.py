"""What many lottery tickets pay together, and the move at the table with an empty pot."""

import dataclasses
import math
from typing import Any

import numpy as np

from boardlab.firstflat.odds import LotteryOdds
from boardlab.lesson import odds
from boardlab.lesson.activity import Activity
from boardlab.lesson.dilemma import AtTheLottery
from boardlab.lesson.experiments.base import PAIRS
from boardlab.lesson.experiments.first_flat import Ticket

#: Totals are followed up to so many least prizes; more has no chance worth a digit.
TOTALS = 2**13


def figures(lesson: Activity) -> dict[str, Any]:
    ticket, tries = lesson.experiment, lesson.tries
    assert isinstance(ticket, Ticket)
    design, tickets = ticket.lottery.design, PAIRS * tries
    prizes = ticket.lottery.payout_chances()
    step = math.gcd(*prizes)
    one = np.bincount([prize // step for prize in prizes], [*map(float, prizes.values())])
    of_pair, of_class = (
        {step * at: p for at, p in enumerate(odds.sum_of_many(one, count, TOTALS).tolist())}
        for count in (tries, tickets)
    )
    low, high = odds.usual_range(of_class)
    return {
        "lose": sum(p for total, p in of_pair.items() if total < tries * design.stake),
        "class_low": low / tickets,
        "class_high": high / tickets,
        "class_below": sum(p for total, p in of_class.items() if total < tickets * lesson.truth()),
        "cut_mean": LotteryOdds(dataclasses.replace(design, prizes=(3,), factor=3)).mean(),
    }


class EmptyPot(AtTheLottery):
    POT = 0
