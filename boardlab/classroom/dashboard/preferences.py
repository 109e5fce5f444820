"""What a teacher's screen remembers through a reload."""

from contextlib import suppress

import msgspec

from boardlab._base.database import DatabaseStore
from boardlab._base.errors import BoardlabError
from boardlab.classroom.model.classes import Classes


class Preferences(msgspec.Struct):
    #: The class that a notebook opens. On a server, each tab remembers its own.
    opened: int | None = None
    theory: bool = True


def preferences(classes: Classes) -> Preferences:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(_store(classes).read("settings") or b"{}", type=Preferences)
    return Preferences()


def remember(classes: Classes, **changes: object) -> None:
    """A full disk must not keep her from looking, so a failure is passed over."""
    changed = msgspec.structs.replace(preferences(classes), **changes)
    with suppress(BoardlabError):
        _store(classes).write("settings", msgspec.json.encode(changed))


def _store(classes: Classes) -> DatabaseStore:
    return DatabaseStore(classes.records, f"dashboard/{classes.owner or 'owner'}")
