"""A board as its TOML file states it: squares, colour groups, decks and amounts."""

from typing import Any

from boardlab.engine.boards import read_board
from boardlab.engine.spec import rules_for
from boardlab.monopoly.board.checks import check_board
from boardlab.monopoly.board.layout import (
    DECKS as DECKS,
    HOTEL as HOTEL,
    Amount as Amount,
    Card as Card,
    Count as Count,
    Deeds as Deeds,
    Effect as Effect,
    Group as Group,
    Layout,
    Square as Square,
    SquareKind as SquareKind,
    Title as Title,
)
from boardlab.monopoly.rules import Rules

DEFAULT_BOARD = "hungary"


class Board(Layout, frozen=True):
    """A layout that has been checked: a game can be played on it."""

    def __post_init__(self) -> None:
        check_board(self)


def board_and_rules(board: Any, rules: object) -> tuple[Board, Rules]:
    """From a caller's arguments, as a game takes them."""
    found = read_board("monopoly", DEFAULT_BOARD if board is None else board, Board)
    return found, rules_for("monopoly", found, rules, Rules)
