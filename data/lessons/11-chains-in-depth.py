"""A published table, and the exact chain of a deck that is not reshuffled."""

import textwrap
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from boardlab import monopoly
from boardlab.lesson.figures import Later
from boardlab.lesson.inquiry import Inquiry
from boardlab.markov import Chain
from boardlab.monopoly.board import board_and_rules
from boardlab.monopoly.odds.decks import real_shares
from boardlab.monopoly.odds.landings import landing_shares

#: Truman Collins, "Probabilities in the Game of Monopoly": the percentage of rolls that end on each
#: square of the US board, for a player who leaves jail at once. The last is being in jail.
COLLINS = """
    3.0961 2.1314 1.8849 2.1624 2.3285 2.9631 2.2621 0.8650 2.3210 2.3003
    2.2695 2.7017 2.6040 2.3721 2.4649 2.9200 2.7924 2.5945 2.9356 3.0852
    2.8836 2.8358 1.0480 2.7357 3.1858 3.0659 2.7072 2.6789 2.8074 2.5861
    0.0000 2.6774 2.6252 2.3661 2.5006 2.4326 0.8669 2.1864 2.1799 2.6260
    3.9499
"""


def reaches(coins: int, goal: int, win: Fraction) -> Any:
    """Return the chance that a gambler who bets one coin at a time reaches the goal."""
    rows: dict[int, dict[int, Any]] = {n: {n + 1: win, n - 1: 1 - win} for n in range(1, goal)}
    # The rows are the states from 1 on, and the columns are ruin and the goal.
    chain = Chain.from_weights({0: {0: 1}, **rows, goal: {goal: 1}})
    return chain.arrays.absorption_probabilities(exact=True)[coins - 1, 1]


def figures(lesson: Inquiry) -> dict[str, Any]:
    board, rules = board_and_rules("us", None)
    chain, model = monopoly.chain("us"), np.array(landing_shares("us"))
    rolls = int(lesson.figures["rolls"])
    gaps = cache(lambda: rolls * abs(real_shares(board, rules, decks="chance") - model))
    return {
        "states": len(chain.states),
        "cards": len(board.chance),
        "usual": rolls / (len(model) - 1),
        "gap": Later(lambda: gaps().max()),
        "gap_square": Later(lambda: int(gaps().argmax())),
        "gap_base": Later(lambda: model[gaps().argmax()] * rolls),
        "collins": textwrap.dedent(COLLINS).strip(),
        "collins_gap": abs(100 * model - list(map(float, COLLINS.split()))).max(),
        "pay_jail": model[-1],
        "stay_jail": landing_shares("us", jail="stay")[-1],
        "second": Later(lambda: abs(chain.arrays.spectrum(2)[1])),
        "reaches": reaches,
    }
