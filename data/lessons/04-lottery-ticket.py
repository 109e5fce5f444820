"""What many lottery tickets pay together, and the move at the table with an empty pot."""

import dataclasses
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


def totals(ticket: Ticket, tickets: int) -> dict[int, float]:
    """Return the chance of each sum that so many tickets can pay."""
    design, one = ticket.lottery.design, np.zeros(TOTALS)
    unit = design.prize(1)
    for hits, chance in ticket.odds.items():
        one[design.prize(hits) // unit] = chance
    many = np.fft.irfft(np.fft.rfft(one) ** tickets)
    return {unit * total: float(chance) for total, chance in enumerate(many)}


def figures(lesson: Activity) -> dict[str, Any]:
    ticket, tries = lesson.experiment, lesson.tries
    assert isinstance(ticket, Ticket)
    design, tickets = ticket.lottery.design, PAIRS * tries
    of_pair, of_class = totals(ticket, tries), totals(ticket, tickets)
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
