"""Where a roll can take a token: the dice, and the arrows."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from boardlab.engine.chance import Dice, Throw, dice
from boardlab.engine.tables.exact import distribution
from boardlab.firstflat.board import Board
from boardlab.firstflat.names import START
from boardlab.firstflat.rules import Rules

#: The purpose of the roll that needs no ticket. The other two are the tickets' names.
WALK = "move"


class Route(NamedTuple):
    """One way to use a roll. `path` starts where the dice lead, and goes on along arrows."""

    steps: int
    path: tuple[int, ...]
    payday: bool


class Rolling(NamedTuple):
    """A move under way: the roll that stands, and the tickets that it took."""

    by: str
    faces: tuple[int, ...]
    tickets_used: int
    #: By the square where the token would stay.
    routes: dict[int, Route]


@lru_cache(maxsize=64)
def _dice(sides: tuple[int, ...], by_total: bool) -> Dice:
    return dice(*sides, by_total=by_total)


def dice_of(rules: Rules, by: str) -> Dice:
    return _dice(rules.plane_dice, False) if by == "plane" else _dice(rules.dice, True)


def distances(by: str, throw: Throw) -> tuple[int, ...]:
    """How far a roll may take the token."""
    return tuple(sorted({*throw.faces, throw.total})) if by == "plane" else (throw.total,)


@lru_cache(maxsize=64)
def distance_odds(rules: Rules, by: str) -> dict[tuple[int, ...], Fraction]:
    """The chance of each choice of distances. Do not change it."""
    return distribution(lambda roll: distances(by, roll(dice_of(rules, by))))


def arrows_from(board: Board, number: int, minister: bool) -> tuple[int, ...]:
    square = board.square(number)
    return square.arrows + square.minister_arrows if minister else square.arrows


@lru_cache(maxsize=50_000)
def routes(board: Board, start: int, choices: tuple[int, ...], minister: bool) -> dict[int, Route]:
    """Each square where the token may stay, by the way with the fewest arrows. Do not change it."""
    size = len(board.squares)
    found: dict[int, Route] = {}
    # `offset` counts squares on from the start square without wrapping, to tell a new lap.
    waiting: list[tuple[int, tuple[int, ...], int]]
    waiting = [(steps, (), start - START + steps) for steps in choices]
    for steps, before, offset in waiting:
        here = offset % size + START
        if here in found:
            continue
        path = (*before, here)
        found[here] = Route(steps, path, payday=offset >= size or here == START)
        for target in arrows_from(board, here, minister):
            ahead = (target - here) % size
            # An arrow goes the shorter way round, so on an own board it may lead back.
            waiting.append((steps, path, offset + (ahead if 2 * ahead <= size else ahead - size)))
    return found
