"""Watching a user's bot for what the check of each move does not see: the board and the rules.

This catches mistakes and plain cheating. It is no sandbox: a bot is Python code, and can do
whatever its user can.
"""

import copy
import time
import traceback
import warnings
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import msgspec

from boardlab._base.errors import BotError
from boardlab._base.text import Phrase
from boardlab.engine.bots import Bot, accusation, bot_move, is_shipped
from boardlab.engine.steps import Decision, Move
from boardlab.simulation.streams import StreamTable

_PACKAGE = Path(__file__).parent.parent
#: A bot that an interrupt finds at one decision for longer than this is named as the likely cause.
_SLOW_SECONDS = 2
#: What a subclass may set without running code in a decision.
_NOT_PLAY = frozenset({"__module__", "__doc__", "__init__", "__annotations__", "NAME", "temper"})


class Foul(Exception):
    """Ends a game that a watched bot has spoilt. Its text names the bot, and says what it did."""

    def __init__(self, seat: int, deed: str | Phrase) -> None:
        super().__init__(deed)
        self.seat = seat


class WatchedTable(StreamTable):
    """Seats a fresh copy of each user's bot, so that no game depends on an earlier one."""

    def __init__(self, key: str, bots: Sequence[Bot], board: object, rules: object) -> None:
        super().__init__(key, bots)
        self._watched = [None if is_shipped(bot) else copy.deepcopy(bot) for bot in bots]
        self._inherited = [_inherited(bot) for bot in bots]
        self._board, self._lookups = getattr(board, "__dict__", {}), _lookups(board).items()
        self._rules = getattr(rules, "__dict__", {})
        self._rules_agreed = self._rules.copy()
        self._seat_asked = 0
        #: By seat, so that a bot which only answers endless offers is not blamed for them.
        self._moves_made = [(0, 0)] * len(bots)

    def whim(self) -> float:
        """Users' bots have whims of their own, so that they cannot shift those of the others."""
        return self._others["watched/whim" if self._watched[self._seat_asked] else "whim"]()

    def ask(self, decision: Decision) -> Move:
        self._seat_asked = seat = decision.seat
        if (bot := self._watched[seat]) is None:
            return super().ask(decision)
        if decision.kind in self._inherited[seat]:
            move: Move = getattr(bot, decision.kind)(self.referee.view, decision)
            return move
        turn, (last_turn, moves) = self.referee.state.turn, self._moves_made[seat]
        moves = moves + 1 if turn == last_turn else 1
        self._moves_made[seat] = turn, moves
        shown = decision if decision.about is None else _own_copy(decision)
        began = time.monotonic()
        try:
            move = bot_move(bot, self.referee, shown, moves)
        except BotError as error:
            self._inspect(bot, decision, shown)
            raise Foul(seat, _placed(error.message, error.__cause__)) from error.__cause__
        except SystemExit as error:
            self._inspect(bot, decision, shown)
            raise Foul(seat, accusation(bot, decision, "raised", error=repr(error))) from None
        except KeyboardInterrupt as interrupt:
            if (spent := time.monotonic() - began) > _SLOW_SECONDS:
                stuck = accusation(bot, decision, "stuck", seconds=round(spent))
                warnings.warn(str(_placed(stuck, interrupt)), stacklevel=1)
            raise
        self._inspect(bot, decision, shown)
        if self._inherited[seat]:
            # Its own code has run, and may have replaced a method.
            self._inherited[seat] = _inherited(bot)
        return move

    def _inspect(self, bot: Bot, decision: Decision, shown: Decision) -> None:
        if not self._lookups <= self._board.items():
            # Later games share the board. It works its tables out again when they are gone.
            self._board.clear()
            raise Foul(decision.seat, accusation(bot, decision, "board"))
        if self._rules != self._rules_agreed or shown != decision:
            raise Foul(decision.seat, accusation(bot, decision, "meddled"))


def _inherited(bot: Bot) -> frozenset[str]:
    """The decisions in which none of a user's code runs, so that there is nothing to watch."""
    kinds = type(bot).__mro__
    shipped = next(kind for kind in kinds if kind.__module__.startswith("boardlab."))
    own = set(vars(bot)).union(*(vars(kind) for kind in kinds if kind not in shipped.__mro__))
    replaced = {name for name in own - _NOT_PLAY if hasattr(shipped, name)}
    decisions: frozenset[str] = getattr(shipped, "DECISIONS", frozenset())
    is_known = vars(shipped).get("TRUSTED") and replaced <= decisions
    return decisions - replaced if is_known else frozenset()


def _own_copy(decision: Decision) -> Decision:
    """What a decision is about may come from a cache, which a bot must not be able to spoil."""
    try:
        hash(decision.about)
    except TypeError:
        return msgspec.structs.replace(decision, about=copy.deepcopy(decision.about))
    return decision


def _lookups(board: object) -> dict[str, object]:
    """Copies of the tables that a frozen board works out for itself: all that can change in it."""
    parts = (part for kind in type(board).__mro__ for part in vars(kind).items())
    names = [name for name, part in parts if isinstance(part, cached_property)]
    tables = {name: getattr(board, name) for name in names}
    return {name: table.copy() for name, table in tables.items() if isinstance(table, dict | list)}


def _placed(foul: str | Phrase, error: BaseException | None) -> str | Phrase:
    """Adds the last line of the user's own code that an error passed through."""
    frames = traceback.extract_tb(error.__traceback__) if error else []
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    theirs = [frame for frame in own if frame.filename == own[0].filename]
    if not theirs:
        return foul
    line, function = str(theirs[-1].lineno), theirs[-1].name
    return Phrase("engine.foul.where", foul=foul, line=line, function=function)
