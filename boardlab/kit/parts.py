"""What the upper layers add to a small game. Each part is imported when it is first asked for."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardlab.ui.table.looks import Looks


def looks() -> "Looks":
    from boardlab.kit.screens import LOOKS

    return LOOKS


def svg() -> Callable[[object], str | None]:
    from boardlab.ui.pictures.games import svg_of

    return svg_of


PARTS = (looks, svg)
