"""What has been worked out for some rules. All their tables share it, so it is found only once."""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from boardlab._base.text import Phrase
from boardlab.kit.game import Game
from boardlab.kit.model import Model

if TYPE_CHECKING:
    from boardlab.kit.outlook import Lengths, Outlook

#: Work that has not come back by then is taken as lost with its viewer.
_PATIENCE_SECONDS = 15


@dataclass
class Known:
    """Each is None until it is asked for, and may then be the reason why there is none."""

    outlook: "Outlook | Phrase | str | None" = None
    lengths: "Lengths | Phrase | str | None" = None
    busy_until: float = 0
    revision: int = 0

    def begin(self) -> None:
        self.busy_until = time.monotonic() + _PATIENCE_SECONDS


_KNOWN: WeakKeyDictionary[Model, Known] = WeakKeyDictionary()


def known_of(ruleset: Model) -> Known:
    if ruleset not in _KNOWN or _KNOWN[ruleset].revision != ruleset.revision:
        _KNOWN[ruleset] = Known(revision=ruleset.revision)
    return _KNOWN[ruleset]


def is_busy(game: Game) -> bool:
    return time.monotonic() < known_of(game.ruleset).busy_until
