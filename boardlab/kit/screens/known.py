"""What has been worked out for some rules. All their tables share it, so it is found only once."""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from boardlab._base.text import Phrase
from boardlab.kit.analysis import Analysis, is_large
from boardlab.kit.bots import BestBot
from boardlab.kit.game import Game
from boardlab.kit.ruleset import Race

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


_KNOWN: WeakKeyDictionary[Analysis, Known] = WeakKeyDictionary()


def known_of(ruleset: Analysis) -> Known:
    if ruleset not in _KNOWN or _KNOWN[ruleset].revision != ruleset.revision:
        _KNOWN[ruleset] = Known(revision=ruleset.revision)
    return _KNOWN[ruleset]


def analysis_of(game: Game) -> Analysis:
    """The rules whose odds hold for the game now, as a notebook may have changed them."""
    game.ruleset.refresh()
    return game.view.analysis


def needs_solving(rules: Analysis) -> bool:
    return rules.players <= 2 and not isinstance(rules, Race)


def is_busy(game: Game) -> bool:
    return time.monotonic() < known_of(game.view.analysis).busy_until


def wants_best(game: Game) -> bool:
    """Whether a bot at this table needs the solution, however long that takes."""
    return any(type(bot) is BestBot for bot in game.journal.settings.bots)


def bots_wait(game: Game) -> bool:
    """A bot would solve the game itself and hold up the host, so it waits for the table's job."""
    rules = analysis_of(game)
    if not needs_solving(rules) or False in rules.solutions:
        return False
    return not rules.why_unsolved or (is_large(rules.why_unsolved) and wants_best(game))
