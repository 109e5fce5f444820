"""Watching a user's bot for what the check of each move does not see: the dice, board and rules.

This catches mistakes and plain cheating. It is no sandbox: a bot is Python code, and can do
whatever its user can.
"""

import copy
import time
import traceback
import warnings
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any, NoReturn

import msgspec

from boardlab._base.errors import BotError
from boardlab.engine.bots import Bot, bot_move, is_shipped, who
from boardlab.engine.referee import Referee
from boardlab.engine.steps import Decision, Move
from boardlab.simulation.streams import Streams, StreamTable

_PACKAGE = Path(__file__).parent.parent
#: A bot that an interrupt finds at one decision for longer than this is named as the likely cause.
_SLOW_SECONDS = 2
_MEDDLED = "changed the position, which a bot may only read"
_PEEKED = "reached for the dice or the cards"


class Foul(Exception):
    """Ends a game that a watched bot has spoilt. Its text names the bot, and says what it did."""

    def __init__(self, seat: int, deed: str) -> None:
        super().__init__(deed)
        self.seat = seat


class WatchedTable(StreamTable):
    """Seats a fresh copy of each user's bot, so that no game depends on an earlier one."""

    def __init__(self, key: str, bots: Sequence[Bot], board: object) -> None:
        super().__init__(key, bots)
        self._watched = [None if is_shipped(bot) else copy.deepcopy(bot) for bot in bots]
        self._lookups = _lookups(board)
        self._whims = Streams(f"{key}/watched")
        self._caught = ""
        #: By seat, so that a bot which only answers endless offers is not blamed for them.
        self._asked = [(0, 0)] * len(bots)

    def ask(self, decision: Decision) -> Move:
        seat = decision.seat
        if (bot := self._watched[seat]) is None:
            return super().ask(decision)
        view, board = self.referee, self.referee.board
        turn, moves = self._asked[seat]
        moves = moves + 1 if turn == view.state.turn else 1
        self._asked[seat] = view.state.turn, moves
        wiring, shown = _Wiring(view), _own_copy(decision)
        failure: BaseException | None = None
        began, self.__class__ = time.monotonic(), _Curtain
        try:
            move = bot_move(bot, view, shown, moves)
        except (BotError, SystemExit) as error:
            failure = error
        except KeyboardInterrupt as interrupt:
            if (spent := time.monotonic() - began) > _SLOW_SECONDS:
                stuck = f"had not answered after {spent:.0f} s.{_where(interrupt)}"
                warnings.warn(f"{who(bot, decision)} {stuck}", stacklevel=1)
            raise
        finally:
            object.__setattr__(self, "__class__", WatchedTable)
        if not self._lookups.items() <= vars(board).items():
            # Later games share the board. It works its tables out again when they are gone.
            vars(board).clear()
            deed = "changed the board"
        elif not wiring.is_intact() or shown != decision:
            deed = _MEDDLED
        elif self._caught:
            deed = self._caught
        elif isinstance(failure, SystemExit):
            deed = f"raised {failure!r}"
        elif failure:
            raise Foul(seat, f"{failure}{_where(failure.__cause__)}") from failure.__cause__
        else:
            return move
        raise Foul(seat, f"{who(bot, decision)} {deed}.")


class _Curtain(WatchedTable):
    """The table's class while a watched bot thinks, so that every way to the dice ends here."""

    def __getattribute__(self, name: str) -> Any:
        if name == "whim":
            return object.__getattribute__(self, "_whims")["whim"]
        if name == "is_bot":
            return lambda seat: True
        if name == "__deepcopy__":
            return lambda memo: self
        return _Curtain if name == "__class__" else _refuse(self, name)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        _refuse(self, name)


def _refuse(table: _Curtain, name: str) -> NoReturn:
    # Noted first, as the bot may catch the error.
    object.__setattr__(table, "_caught", _MEDDLED if name == "tell" else _PEEKED)
    raise PermissionError("The dice and the cards are not for bots to touch.")


def _own_copy(decision: Decision) -> Decision:
    """What a decision is about may come from a cache, which a bot must not be able to spoil."""
    try:
        hash(decision.about)
    except TypeError:
        return msgspec.structs.replace(decision, about=copy.deepcopy(decision.about))
    return decision


class _Wiring:
    """The referee's own parts and rules, as they were before a bot was asked."""

    __slots__ = ("_attributes", "_rules", "_slots", "_view")

    def __init__(self, view: Referee[Any]) -> None:
        self._view, self._attributes = view, vars(view).copy()
        self._slots = _slots_of(type(view))(view)
        self._rules = getattr(view.rules, "__dict__", {}).copy()

    def is_intact(self) -> bool:
        view = self._view
        return (
            (vars(view) == self._attributes or _parts(vars(view)) == _parts(self._attributes))
            and _slots_of(type(view))(view) == self._slots
            and getattr(view.rules, "__dict__", {}) == self._rules
        )


def _parts(attributes: dict[str, object]) -> dict[str, object]:
    """A private attribute that is no method may be a cache."""
    return {name: part for name, part in attributes.items() if name[0] != "_" or callable(part)}


@cache
def _slots_of(kind: type) -> Callable[[object], object]:
    names = (name for base in kind.__mro__ for name in vars(base).get("__slots__", ()))
    return attrgetter("__class__", *names)


def _lookups(board: object) -> dict[str, object]:
    """Copies of the tables that a frozen board works out for itself: all that can change in it."""
    kind = type(board)
    names = [name for name in dir(kind) if isinstance(getattr(kind, name), cached_property)]
    tables = {name: getattr(board, name) for name in names}
    return {name: table.copy() for name, table in tables.items() if isinstance(table, dict | list)}


def _where(error: BaseException | None) -> str:
    """The last line of the user's own code that an error passed through."""
    frames = traceback.extract_tb(error.__traceback__) if error else []
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    theirs = [frame for frame in own if frame.filename == own[0].filename]
    return f" See line {theirs[-1].lineno}, in {theirs[-1].name}." if theirs else ""
