"""Lesson 11: a published table, and the exact chain of a deck that is not reshuffled."""

import math
import random
from fractions import Fraction
from functools import cache
from typing import Any

import pandas as pd

from boardlab import monopoly
from boardlab.engine.tables.exact import Branches, explore
from boardlab.markov import Chain
from boardlab.monopoly.board import Board, Card
from boardlab.monopoly.movement import Place
from boardlab.monopoly.odds.walker import Walker

#: Truman Collins, "Probabilities in the Game of Monopoly": the percentage of rolls that end on each
#: square of the US board, for a player who leaves jail at once. The last is being in jail.
_COLLINS = """
    3.0961 2.1314 1.8849 2.1624 2.3285 2.9631 2.2621 0.8650 2.3210 2.3003
    2.2695 2.7017 2.6040 2.3721 2.4649 2.9200 2.7924 2.5945 2.9356 3.0852
    2.8836 2.8358 1.0480 2.7357 3.1858 3.0659 2.7072 2.6789 2.8074 2.5861
    0.0000 2.6774 2.6252 2.3661 2.5006 2.4326 0.8669 2.1864 2.1799 2.6260
    3.9499
"""
COLLINS = pd.Series([float(percent) for percent in _COLLINS.split()]).rename_axis("square")

_ROLLS = 10_000
_COINS, _GOAL, _WIN = 3, 10, Fraction(9, 20)


class _Stacked(Walker):
    """Takes Chance cards from `order`, starting at `top`, and puts each back underneath."""

    order: list[Card]
    top = 0

    def draw(self, deck: str) -> Card | None:
        if deck != "chance":
            return super().draw(deck)
        card, self.top = self.order[self.top], (self.top + 1) % len(self.order)
        return card


def real_deck(shuffle: int = 1, jail_card_held: bool = False) -> "pd.Series[float]":
    """`monopoly.landing("us")`, but the Chance deck is shuffled once and then cycles. It is exact.

    shuffle: picks the order of the cards.
    jail_card_held: a player keeps the deck's get-out-of-jail card for good.
    The Community Chest, in which only two cards move a token, is still drawn with replacement.
    """
    board, _ = monopoly.Game.SPEC.board_and_rules("us", None)
    order = list(board.chance)
    random.Random(shuffle).shuffle(order)
    kept = tuple(card for card in order if not (jail_card_held and card.effect == "free"))
    return _cycling(board, kept).copy()


@cache
def _cycling(board: Board, order: tuple[Card, ...]) -> "pd.Series[float]":
    branches = Branches()
    walker = _Stacked(board, board.rules, "pay", branches, merge=True)
    walker.order = list(order)

    def step(place: Place, top: int) -> tuple[Place, int]:
        walker.top = top
        return walker.step(place), walker.top

    rows = explore(lambda state: branches.weigh(lambda: step(*state)), [(Place(0), 0)])
    shares = [0.0] * (len(board.squares) + 1)
    state: Any
    for state, share in Chain.from_weights(rows).stationary().items():
        shares[state[0].row(board)] += share
    return pd.Series(shares, name="probability").rename_axis("square")


def _ruin(win: Fraction) -> Any:
    rows: dict[int, dict[int, Any]] = {n: {n + 1: win, n - 1: 1 - win} for n in range(1, _GOAL)}
    chain = Chain.from_weights({0: {0: 1}, **rows, _GOAL: {_GOAL: 1}})
    return chain.absorption_probabilities(exact=True)[_GOAL][_COINS]


def figures() -> dict[str, Any]:
    chain, model = monopoly.chain("us"), monopoly.landing("us")
    gaps = (real_deck() - model) * _ROLLS
    second = abs(chain.spectrum()[1])
    caught, freed = Fraction(1, 20), Fraction(1, 6)
    jail = Chain([[1 - caught, caught], [freed, 1 - freed]]).stationary(exact=True)
    return {
        "rolls": _ROLLS,
        "states": len(chain.states),
        "cards": len(monopoly.Game.SPEC.board_and_rules("us", None)[0].chance),
        "usual": _ROLLS / (len(model) - 1),
        "gap": gaps.abs().max(),
        "gap_square": gaps.abs().idxmax(),
        "gap_base": model[int(gaps.abs().argmax())] * _ROLLS,
        "collins_gap": (100 * model - COLLINS).abs().max(),
        "caught": caught,
        "freed": freed,
        "free_share": jail[0],
        "jail_share": jail[1],
        "pay_jail": model.iloc[-1],
        "stay_jail": monopoly.landing("us", jail="stay").iloc[-1],
        "second": second,
        "tenfold": math.log(0.1) / math.log(second),
        "linear": 0.9 / (1 - second),
        "coins": _COINS,
        "goal": _GOAL,
        "win": _WIN,
        "ruin_fair": _ruin(Fraction(1, 2)),
        "ruin_reached": _ruin(_WIN),
        "ruin_broke": 1 - _ruin(_WIN),
    }
