"""Watching a user's bot for what the check of each move does not see: the dice, board and rules.

This catches mistakes and plain cheating. It is no sandbox: a bot is Python code, and can do
whatever its user can.
"""

import copy
import traceback
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn

import msgspec

from boardlab._errors import BotError
from boardlab.engine.bots import Bot, bot_move, is_shipped
from boardlab.engine.referee import Referee
from boardlab.engine.steps import Decision, Move
from boardlab.simulation.streams import Streams, StreamTable

_PACKAGE = Path(__file__).parent.parent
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
        wiring, shown = _wiring(view), _own_copy(decision)
        failure: BaseException | None = None
        self.__class__ = _Curtain
        try:
            move = bot_move(bot, view, shown, moves)
        except (BotError, SystemExit) as error:
            failure = error
        finally:
            object.__setattr__(self, "__class__", WatchedTable)
        if not self._lookups.items() <= vars(board).items():
            # Later games share the board. It works its tables out again when they are gone.
            vars(board).clear()
            deed = "changed the board"
        elif _wiring(view) != wiring or shown != decision:
            deed = _MEDDLED
        elif self._caught:
            deed = self._caught
        elif isinstance(failure, SystemExit):
            deed = f"raised {failure!r}"
        elif failure:
            raise Foul(seat, f"{failure}{_where(failure.__cause__)}") from failure.__cause__
        else:
            return move
        raise Foul(seat, f"The bot {bot.name} in seat {seat}, asked {decision.kind!r}, {deed}.")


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


def _wiring(view: Referee[Any]) -> object:
    """The referee's own parts and rules. A private part that is no method may be a cache."""
    held: Any = view.__getstate__()
    named = held[0] | held[1] if isinstance(held, tuple) else held  # With slots there are two.
    parts = [part for name, part in named.items() if name[0] != "_" or callable(part)]
    return parts, dict(vars(view.rules)) if hasattr(view.rules, "__dict__") else None


def _lookups(board: object) -> dict[str, object]:
    """Copies of the tables that a frozen board works out for itself: all that can change in it."""
    names = [name for name, part in vars(type(board)).items() if isinstance(part, cached_property)]
    tables = {name: getattr(board, name) for name in names}
    return {name: table.copy() for name, table in tables.items() if isinstance(table, dict | list)}


def _where(error: BaseException | None) -> str:
    """The last line of the user's own code that an error passed through."""
    frames = traceback.extract_tb(error.__traceback__) if error else []
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    theirs = [frame for frame in own if frame.filename == own[0].filename]
    return f" See line {theirs[-1].lineno}, in {theirs[-1].name}." if theirs else ""
