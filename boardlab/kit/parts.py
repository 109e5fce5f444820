"""What the upper layers add to a small game. Each part is imported when it is first asked for."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardlab.ui.table.looks import Looks


def looks() -> "Looks":
    from boardlab.kit.screens import LOOKS

    return LOOKS


PARTS = (looks,)
