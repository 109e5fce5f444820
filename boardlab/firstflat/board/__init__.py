"""The board as its TOML file states it: squares, prices and tables. Squares count from 1."""

from boardlab.firstflat.board.checks import check_board
from boardlab.firstflat.board.layout import Career, Layout, Loan, Luck, Prices, Square

__all__ = ["Board", "Career", "Loan", "Luck", "Prices", "Square"]


class Board(Layout, frozen=True):
    """A layout that has been checked: a game can be played on it."""

    def __post_init__(self) -> None:
        check_board(self)
