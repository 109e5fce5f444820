"""What the parts of Monopoly's looks share: their texts, and how a colour group is shown."""

import string
from typing import NamedTuple, TypeAlias

from boardlab.monopoly.board import Board
from boardlab.monopoly.game import Game
from boardlab.ui.table.state import TableState

AtTable: TypeAlias = TableState[Game]


def text(table: AtTable, key: str, /, **values: object) -> str:
    return table.say(f"monopoly_table.{key}", **values)


class Paint(NamedTuple):
    """A group's colour, and the letter that names the group to those who cannot tell colours."""

    colour: str
    letter: str

    @property
    def is_light(self) -> bool:
        """By WCAG's luminance. What is not light takes white type, once `style` has dimmed it."""
        shares = (value / 255 for value in bytes.fromhex(self.colour[1:7]))
        red, green, blue = (((v + 0.055) / 1.055) ** 2.4 if v > 0.04 else v / 12.92 for v in shares)
        return bool(0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.25)

    @property
    def style(self) -> str:
        if self.is_light:
            return f"background:{self.colour};color:#000"
        dimmed = bytes(round(0.85 * value) for value in bytes.fromhex(self.colour[1:7]))
        return f"background:#{dimmed.hex()};color:#fff"


def paint(board: Board, square: int) -> Paint | None:
    letters = string.ascii_uppercase
    for number, group in enumerate(board.groups):
        if group.id == board.squares[square].group:
            return Paint(group.colour, letters[number] if number < len(letters) else str(number))
    return None
