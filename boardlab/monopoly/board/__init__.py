"""A board as its TOML file states it: squares, colour groups, decks and amounts."""

from boardlab.monopoly.board.checks import check_board
from boardlab.monopoly.board.layout import (
    DECKS,
    HOTEL,
    Amount,
    Card,
    Count,
    Deeds,
    Effect,
    Group,
    Layout,
    Square,
    SquareKind,
    Title,
)

__all__ = [
    "DECKS",
    "HOTEL",
    "Amount",
    "Board",
    "Card",
    "Count",
    "Deeds",
    "Effect",
    "Group",
    "Square",
    "SquareKind",
    "Title",
]


class Board(Layout, frozen=True):
    """A layout that has been checked: a game can be played on it."""

    def __post_init__(self) -> None:
        check_board(self)
