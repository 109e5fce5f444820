"""What a player has begun at a shared table. Their browser tab keeps it through a restart."""

from contextlib import suppress
from typing import Annotated

import msgspec

from boardlab.ui.table.fields import MOST_FIELDS, Typed
from boardlab.ui.table.looks import AnyTable, Looks


class _Draft(msgspec.Struct):
    players: list[str]
    question: str
    dialog: str
    #: By dialog, as in `TableState.typed`.
    typed: dict[str, Annotated[Typed, msgspec.Meta(max_length=MOST_FIELDS)]]


def packed(table: AnyTable) -> str:
    """Returns the open dialog and all that is typed, as JSON; "" if nothing is typed."""
    typed = {dialog: fields for dialog, fields in table.typed.items() if fields}
    if not typed:
        return ""
    draft = _Draft(table.game.players, table.question, table.dialog, typed)
    return msgspec.json.encode(draft).decode()


def restore(table: AnyTable, looks: Looks, kept: str) -> None:
    """A draft from another game is passed over, and so is the answer to an earlier question."""
    with suppress(msgspec.DecodeError):
        draft = msgspec.json.decode(kept, type=_Draft)
        if draft.players != table.game.players or table.game.over or not table.viewer.seats:
            return
        table.seat = min(table.viewer.seats)
        if table.game.journal.referee.state.out[table.seat]:
            return
        forms = {*looks.dialogs, *([""] if draft.question == table.question else [])}
        table.typed = {name: fields for name, fields in draft.typed.items() if name in forms}
        if draft.dialog in table.typed:
            table.dialog = draft.dialog
