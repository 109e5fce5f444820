"""A table that several people play at, each from their own device."""

import secrets
import time
from collections.abc import Sequence
from itertools import count
from typing import Any

import msgspec
from msgspec.structs import replace

from boardlab._base.errors import BadInput
from boardlab._base.observers import Observers
from boardlab._base.text import Language, Phrase
from boardlab.classroom.model import limits
from boardlab.classroom.model.order import Order
from boardlab.classroom.model.presence import Presence
from boardlab.classroom.model.records import Records
from boardlab.classroom.model.timekeeper import Timekeeper
from boardlab.ui.table.shared import SharedGame


class Player(msgspec.Struct, frozen=True):
    #: A student's id, or a visitor's browser's.
    person: int | str
    name: str
    #: A bot has been asked to play for them.
    excused: bool = False


class Seating(msgspec.Struct, frozen=True):
    order: Order
    #: By seat. Bots have the seats after these.
    players: tuple[Player, ...]
    #: When a class's tables were dealt, latecomers' too; 0 if that is not known.
    dealt: float = 0
    #: Bots have been asked to play the game to its end.
    played_out: bool = False


class LiveTable:
    """Until it is started it has no game, and players may come and go."""

    def __init__(self, records: Records, id: int) -> None:
        self._records, self.id = records, id
        sql = "SELECT code, seating, save FROM game_tables WHERE id = ?"
        [(self.code, seating, save)] = records.run(sql, id)
        self.seating = msgspec.json.decode(seating, type=Seating)
        self.watchers = Observers()
        self.presence = Presence(self._arrange)
        self.shared: SharedGame[Any] | None = None
        self.clock: Timekeeper | None = None
        self._paused = False
        if save is not None:
            self._open(save)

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

    @property
    def is_over(self) -> bool:
        return self.shared is not None and self.shared.game.over

    @property
    def is_deserted(self) -> bool:
        return not any(player.person in self.presence for player in self.players)

    def seat_of(self, person: int | str) -> int | None:
        return next((at for at, one in enumerate(self.players) if one.person == person), None)

    def set_players(self, players: Sequence[Player]) -> None:
        self._change(players=tuple(players))

    def change_player(self, seat: int, **changes: object) -> None:
        players = list(self.players)
        players[seat] = replace(players[seat], **changes)
        self.set_players(players)

    def excuse(self, seat: int, excused: bool) -> None:
        """Have a bot play for a person, or give them their seat back."""
        self.change_player(seat, excused=excused)
        if self.clock is not None and not excused:
            self.clock.welcome_back(seat)

    def start(self, say: Language) -> None:
        """Start the table's first game, or another in the place of the last."""
        save = self.store_new_game(say, *self.seating.order.read_terms())
        self.close()
        if self.seating.played_out:
            self._change(played_out=False)
        self._open(save)

    def store_new_game(self, say: Language, board: Any, rules: Any, rounds: int) -> bytes:
        """Returns its save, which is not opened yet."""
        order, people = self.seating.order, [player.name for player in self.players]
        bots = _bot_names(say, order.seats - len(people), people)
        # Far too many seeds to find this one from the first rolls.
        seed = secrets.randbits(63)
        # A stored order may name a bot that no longer ships.
        seated = dict.fromkeys(bots, order.bot if order.bot in order.kind.SPEC.bots else True)
        game = order.kind(
            people + bots, board, rules, seed, bots=seated, max_rounds=rounds, paced=True
        )
        self._save(save := game.journal.pack())
        return save

    def rename(self, seat: int, name: str) -> None:
        if self.shared is not None:
            names = list(self.shared.game.players)
            if name in names[:seat] + names[seat + 1 :]:
                raise BadInput(Phrase("server.refused.name_taken", name=name))
            names[seat] = name
            self.shared.amend(players=names)
        self.change_player(seat, name=name)

    def add_minutes(self, minutes: int) -> None:
        """This also takes back a last round that has been called."""
        order = self.seating.order
        if self.shared is not None and order.minutes is not None and not self.is_over:
            longer = min(order.minutes + minutes, limits.MINUTES)
            self._change(order=replace(order, minutes=longer))
            self.shared.amend(max_rounds=order.read_terms()[2])

    def call_last_round(self) -> None:
        if self.clock is not None:
            self.clock.call_last_round()

    def play_out(self) -> None:
        self._change(played_out=True)

    def set_paused(self, paused: bool) -> None:
        self._paused = paused
        self._arrange()

    def close(self) -> None:
        if self.shared is not None and self.clock is not None:
            self.clock.close()
            # A page that is not yet redrawn must not store a move over the game that follows.
            self.shared.set_paused(True)
        self.shared = self.clock = None

    def _change(self, **changes: object) -> None:
        seating = replace(self.seating, **changes)
        sql = "UPDATE game_tables SET seating = ?, modified = ? WHERE id = ?"
        self._records.run(sql, msgspec.json.encode(seating), time.time(), self.id)
        self.seating = seating
        self._arrange()

    def _save(self, save: bytes) -> None:
        sql = "UPDATE game_tables SET save = ?, modified = ? WHERE id = ?"
        self._records.run(sql, save, time.time(), self.id)

    def _open(self, save: bytes) -> None:
        self.shared = SharedGame.reopen(save, self._save, self.seating.order.kind)
        self.clock = Timekeeper(self.shared, self._records.call_later, self.watchers.notify)
        self._arrange()

    def _arrange(self) -> None:
        if self.shared is None or self.clock is None:
            self.watchers.notify()
            return
        seating, seats, deserted = self.seating, list(enumerate(self.players)), self.is_deserted
        self.clock.arrange(
            minutes=seating.order.minutes,
            seconds=seating.order.seconds,
            away={seat for seat, player in seats if player.person not in self.presence},
            excused={seat for seat, player in seats if player.excused},
            deserted=deserted,
            played_out=seating.played_out,
        )
        # Friends may go on another day, but a lesson's minutes pass whoever is at the table.
        paused = self._paused or (deserted and self.code is not None)
        if self.shared.paused != paused:
            self.shared.set_paused(paused)


def _bot_names(say: Language, wanted: int, taken: Sequence[str]) -> list[str]:
    numbered = (say("live.bot", number=number) for number in count(1))
    free = (name for name in numbered if name not in taken)
    return [next(free) for _ in range(wanted)]
