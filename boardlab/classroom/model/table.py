"""A table that several people play at, each from their own device."""

import secrets
import time
from collections.abc import Sequence
from itertools import count
from typing import Any

import msgspec

from boardlab._base.errors import BadInput, BoardlabError, whole_number
from boardlab._base.observers import Observers
from boardlab._base.text import Language, Phrase
from boardlab._base.timers import Timer
from boardlab._games import game_type
from boardlab.classroom.model import limits
from boardlab.classroom.model.presence import Presence
from boardlab.classroom.model.records import Records
from boardlab.engine import saves
from boardlab.ui.table.shared import SharedGame
from boardlab.ui.table.terms import Terms

#: A bot stands in for whoever has been gone so long. A reload or a short nap is not enough.
ABSENT_AFTER_SECONDS = 30
_RETRY_SECONDS = 5


class Player(msgspec.Struct, frozen=True):
    #: A student's id, or a visitor's browser's.
    person: int | str
    name: str
    #: A bot has been asked to play for them.
    excused: bool = False


class Order(msgspec.Struct, frozen=True):
    """What a table is to play. `terms` are the set-up form's fields."""

    game: str
    terms: dict[str, Any]
    seats: int
    bot: str

    def check(self) -> None:
        spec = game_type(self.game).SPEC
        whole_number(self.seats, Phrase("engine.input.players"), spec.seats[0], spec.seats[-1])
        rounds = Terms(self.game, self.terms).read()[2]
        whole_number(rounds, Phrase("engine.input.max_rounds"), 1, limits.ROUNDS)
        if self.bot not in spec.bots:
            raise BadInput(Phrase("base.bad_message"))


class Seating(msgspec.Struct, frozen=True):
    order: Order
    #: By seat. Bots have the seats after these.
    players: tuple[Player, ...]


class LiveTable:
    """Until it is started it has no game, and players may come and go."""

    def __init__(self, records: Records, id: int) -> None:
        self._records, self.id = records, id
        sql = "SELECT code, seating, save FROM game_tables WHERE id = ?"
        [(self.code, seating, save)] = records.run(sql, id)
        self.seating = msgspec.json.decode(seating, type=Seating)
        self.watchers = Observers()
        self.presence = Presence(self._look_round)
        self.shared: SharedGame[Any] | None = None
        self._paused = False
        self._gone_since: dict[int, float] = {}
        self._stepping: Timer | None = None
        self._looking: Timer | None = None
        if save is not None:
            self._take_up(save)

    @classmethod
    def create(
        cls,
        records: Records,
        seating: Seating,
        class_id: int | None = None,
        code: str | None = None,
    ) -> "LiveTable":
        sql = "INSERT INTO game_tables VALUES (NULL, ?, ?, ?, ?, NULL)"
        packed = msgspec.json.encode(seating)
        return cls(records, records.insert(sql, class_id, code, packed, time.time()))

    @property
    def players(self) -> tuple[Player, ...]:
        return self.seating.players

    def seat_of(self, person: int | str) -> int | None:
        return next((at for at, one in enumerate(self.players) if one.person == person), None)

    def set_players(self, players: Sequence[Player]) -> None:
        seating = Seating(self.seating.order, tuple(players))
        sql = "UPDATE game_tables SET seating = ?, modified = ? WHERE id = ?"
        self._records.run(sql, msgspec.json.encode(seating), time.time(), self.id)
        self.seating = seating
        self._look_round()

    def change_player(self, seat: int, **changes: object) -> None:
        players = list(self.players)
        players[seat] = msgspec.structs.replace(players[seat], **changes)
        self.set_players(players)

    def start(self, say: Language) -> None:
        order, people = self.seating.order, [player.name for player in self.players]
        bots = _bot_names(say, order.seats - len(people), people)
        board, rules, rounds = Terms(order.game, order.terms).read()
        # Far too many seeds to find this one from the first rolls.
        seed, seated = secrets.randbits(63), dict.fromkeys(bots, order.bot)
        game = game_type(order.game)(
            people + bots, board, rules, seed, bots=seated, max_rounds=rounds, paced=True
        )
        self._replace_game(game.journal.pack())

    def rename(self, seat: int, name: str) -> None:
        if self.shared is not None:
            saved = saves.unpack(self.shared.game.journal.pack().decode(), "table")
            if name in saved.players[:seat] + saved.players[seat + 1 :]:
                raise BadInput(Phrase("server.refused.name_taken", name=name))
            saved.players[seat] = name
            self._replace_game(saves.pack(saved))
        self.change_player(seat, name=name)

    def set_paused(self, paused: bool) -> None:
        self._paused = paused
        self._look_round()

    def close(self) -> None:
        for timer in filter(None, (self._stepping, self._looking)):
            timer.cancel()
        if self.shared is not None:
            self.shared.watchers.discard(self._game_changed)
            # A page that is not yet redrawn must not store a move over the game that follows.
            self.shared.set_paused(True)
        self.shared = None

    def _replace_game(self, save: bytes) -> None:
        self._save(save)
        self.close()
        self._take_up(save)

    def _save(self, save: bytes) -> None:
        sql = "UPDATE game_tables SET save = ?, modified = ? WHERE id = ?"
        self._records.run(sql, save, time.time(), self.id)

    def _take_up(self, save: bytes) -> None:
        self.shared = SharedGame.reopen(save, save=self._save)
        self.shared.watchers.add(self._game_changed)
        self._look_round()
        self._game_changed()

    def _look_round(self) -> None:
        """Stand bots in for those who are gone. With nobody there, the game waits."""
        now = time.monotonic()
        away = [seat for seat, one in enumerate(self.players) if one.person not in self.presence]
        deserted = len(away) == len(self.players)
        self._gone_since = {} if deserted else {at: self._gone_since.get(at, now) for at in away}
        due = {seat: since + ABSENT_AFTER_SECONDS - now for seat, since in self._gone_since.items()}
        if self._looking is not None:
            self._looking.cancel()
        if later := [seconds for seconds in due.values() if seconds > 0]:
            self._looking = self._records.call_later(min(later), self._look_round)
        if shared := self.shared:
            for seat, player in enumerate(self.players):
                absent = player.excused or due.get(seat, 1) <= 0
                if absent != (seat in shared.absent):
                    shared.set_absent(seat, absent)
            if shared.paused != (self._paused or deserted):
                shared.set_paused(self._paused or deserted)
        self.watchers.notify()

    def _game_changed(self) -> None:
        due = self.shared.step_due_ms() if self.shared else None
        self._step_in(None if due is None else due / 1000)
        self.watchers.notify()

    def _step_in(self, seconds: float | None) -> None:
        if self._stepping is not None:
            self._stepping.cancel()
        if seconds is not None:
            self._stepping = self._records.call_later(seconds, self._step)

    def _step(self) -> None:
        try:
            if self.shared is not None:
                self.shared.step()
        except BoardlabError:
            # The step could not be stored, and was taken back. `Records` has told the teacher.
            self._step_in(_RETRY_SECONDS)


def _bot_names(say: Language, wanted: int, taken: Sequence[str]) -> list[str]:
    numbered = (say("server.table.bot", number=number) for number in count(1))
    free = (name for name in numbered if name not in taken)
    return [next(free) for _ in range(wanted)]
