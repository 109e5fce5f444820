"""What the parts of First Flat's looks share. The game counts squares from 1, the ring from 0."""

from typing import TypeAlias

from boardlab.firstflat.game import Game
from boardlab.firstflat.names import START
from boardlab.ui.table.state import TableState

AtTable: TypeAlias = TableState[Game]


def text(table: AtTable, key: str, /, **values: object) -> str:
    return table.say(f"firstflat_table.{key}", **values)


def place(table: AtTable, number: int) -> str:
    """Many squares share a name, so the number goes with it."""
    return f"{number}. {table.square_name(number - START)}"


def thing(table: AtTable, what: str) -> str:
    return table.say.show(table.game.board.label(what))


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]
