"""Games kept after each move, so that a restarted kernel can offer them again."""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

import msgspec

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.store import Store
from boardlab._base.text import Phrase, Translated
from boardlab.engine import saves
from boardlab.engine.game import Game

#: An unfinished game is deleted only by its player.
FINISHED_GAMES_KEPT = 30


class Kept(NamedTuple):
    key: str
    when: datetime
    players: list[str]
    turn: int
    over: bool
    #: The board's name; empty in a game that has no board file.
    board: Translated | str


# The little of a save that a list of games shows.
_State = msgspec.defstruct("_State", [("turn", int), ("ending", str | None)])
_Now = msgspec.defstruct("_Now", [("state", _State)])
_Board = msgspec.defstruct("_Board", [("name", Translated | str, "")])
_Body = msgspec.defstruct("_Body", [("players", list[str]), ("now", _Now), ("board", _Board)])
_Outline: Any = msgspec.defstruct("_Outline", [("body", _Body)])


class Autosave:
    """One table's entry. Its key is new for each game, so two tables never share one.

    came_from: the key of the entry that the game was opened from.
    """

    def __init__(self, store: Store, game: Game[Any], came_from: str = "") -> None:
        self._store, self._name, self._came_from = store, game.SPEC.edition, came_from
        self._events_at_first = list(game.journal.events)
        self._moves_at_first = len(game.journal.undo_points)
        # Copies of one game share the start of their keys, by which they are found.
        setting = repr((game.seed, game.players, game.rules)).encode()
        self._family = f"{_folder(self._name)}/{hashlib.sha256(setting).hexdigest()[:8]}-"
        self._key, self._written = f"{self._family}{secrets.token_hex(8)}.json", False

    @property
    def key(self) -> str:
        """Where the game can be opened from; empty while it is not kept."""
        return self._key if self._written else self._came_from

    def follow(self, game: Game[Any]) -> None:
        """A game that was only opened, and in which only bots have moved, is not worth keeping."""
        if self._written or len(game.journal.undo_points) != self._moves_at_first:
            self.write(game)

    def write(self, game: Game[Any]) -> None:
        try:
            self._store.write(self._key, game.journal.pack())
        except BoardlabError as error:
            raise BoardlabError(Phrase("table.autosave_failed", cause=error.message)) from error
        if not self._written:
            self._written = True
            self._drop_earlier_copies()
            self._make_room()

    def _drop_earlier_copies(self) -> None:
        for key, _ in self._store.entries(_folder(self._name)):
            if key != self._key and (key.startswith(self._family) or key == self._came_from):
                with suppress(BoardlabError):
                    events = read_kept(self._store, self._name, key).events
                    if events == self._events_at_first[: len(events)] and self._events_at_first:
                        self._store.delete(key)

    def _make_room(self) -> None:
        if len(self._store.entries(_folder(self._name))) > FINISHED_GAMES_KEPT:
            finished = [kept.key for kept in kept_games(self._store, self._name) if kept.over]
            for key in finished[FINISHED_GAMES_KEPT:]:
                self._store.delete(key)


def kept_games(store: Store, game: str) -> Iterator[Kept]:
    """The newest first. One that cannot be read is passed over."""
    for key, modified in store.entries(_folder(game)):
        with suppress(BoardlabError, msgspec.DecodeError, RecursionError):
            body = msgspec.json.decode(store.read(key) or b"", type=_Outline).body
            state, when = body.now.state, datetime.fromtimestamp(modified)
            yield Kept(key, when, body.players, state.turn, bool(state.ending), body.board.name)


def delete_kept(store: Store, game: str, key: str) -> None:
    if key.rpartition("/")[0] == _folder(game):
        store.delete(key)


def read_kept(store: Store, game: str, key: str) -> saves.Saved:
    content = store.read(key) if key.rpartition("/")[0] == _folder(game) else None
    if content is None:
        raise BadInput(Phrase("table.no_longer_kept"))
    return saves.unpack(content.decode(errors="replace"), key)


def _folder(game: str) -> str:
    # A user's game may be called anything.
    return "games/" + re.sub(r"[^\w-]", "_", game)[:60]
