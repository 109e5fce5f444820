"""Games kept after each move, so that a restarted kernel can offer them again."""

import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import msgspec

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.store import Store
from boardlab._base.text import Phrase
from boardlab.engine import saves

GAMES_KEPT = 30


class Kept(NamedTuple):
    key: str
    when: datetime
    players: list[str]
    turn: int
    over: bool


class _Progress(msgspec.Struct):
    turn: int
    ending: str | None


class Autosave:
    """One table's entry. Its key is new for each game, so two tables never share one."""

    def __init__(self, store: Store, game: str, replaces: str | None = None) -> None:
        self._store, self._folder, self._replaces = store, _folder(game), replaces
        self._replaced = replaces and store.read(replaces)
        self._key, self._written = f"{self._folder}/{secrets.token_hex(8)}.json", False

    def write(self, content: bytes) -> None:
        store = self._store
        try:
            store.write(self._key, content)
        except BoardlabError as error:
            raise BoardlabError(Phrase("table.autosave_failed", cause=error.message)) from error
        if not self._written:
            self._written = True
            # If the entry has changed, its game is still being played at another table.
            if self._replaces and store.read(self._replaces) == self._replaced:
                store.delete(self._replaces)
            for stale in store.entries(self._folder)[GAMES_KEPT:]:
                store.delete(stale.key)


def kept_games(store: Store, game: str) -> Iterator[Kept]:
    """The newest first. One that cannot be read is passed over."""
    for key, modified in store.entries(_folder(game)):
        with suppress(BoardlabError, msgspec.ValidationError):
            saved = read_kept(store, game, key)
            now = msgspec.json.decode(saved.now.state, type=_Progress)
            when = datetime.fromtimestamp(modified)
            yield Kept(key, when, saved.players, now.turn, bool(now.ending))


def read_kept(store: Store, game: str, key: str) -> saves.Saved:
    if key.rpartition("/")[0] != _folder(game):
        raise BadInput(Phrase("base.bad_message"))
    return saves.unpack((store.read(key) or b"").decode(errors="replace"), key)


def _folder(game: str) -> str:
    # A user's game may be called anything.
    return "games/" + re.sub(r"[^\w-]", "_", game)[:60]
