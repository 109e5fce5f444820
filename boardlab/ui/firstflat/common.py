"""What the parts of First Flat's looks share. The game counts squares from 1, the ring from 0."""

from typing import TypeAlias

from boardlab.firstflat.game import Game
from boardlab.firstflat.names import START
from boardlab.ui.table.sitting import Sitting

AtTable: TypeAlias = Sitting[Game]


def text(sitting: AtTable, key: str, /, **values: object) -> str:
    return sitting.say(f"firstflat_table.{key}", **values)


def place(sitting: AtTable, number: int) -> str:
    """Many squares share a name, so the number goes with it."""
    return f"{number}. {sitting.square_name(number - START)}"


def thing(sitting: AtTable, what: str) -> str:
    return sitting.say.show(sitting.game.board.label(what))


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]
