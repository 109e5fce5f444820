"""What the table's buttons send."""

import msgspec

from boardlab.engine.steps import Move


def moving(move: Move, seat: int) -> dict[str, object]:
    """The message that makes a move."""
    return {"type": "move", "move": msgspec.to_builtins(move), "seat": seat}


def submitting(form: str) -> dict[str, object]:
    """The message that makes the move which a form's fields describe."""
    return {"type": "submit", "form": form}


def opening(dialog: str, **about: object) -> dict[str, object]:
    return {"type": "dialog", "name": dialog, **about}
