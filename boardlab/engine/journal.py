"""What boardlab's own parts need of a game in play, beyond the public members of `Game`."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, get_args

import msgspec

from boardlab._base.errors import BadInput, IllegalMove, brief_repr
from boardlab._base.observers import Observers
from boardlab._base.text import Phrase
from boardlab.engine import saves
from boardlab.engine.boards import convert
from boardlab.engine.bots import bot_move
from boardlab.engine.referee import Referee
from boardlab.engine.steps import Decision, Event, Move
from boardlab.engine.tables.live import DICE, any_throw, check_answer
from boardlab.engine.timeline import Timeline


class Journal:
    """A game's record, its clock, and those who follow it. It is no public interface."""

    def __init__(self, timeline: Timeline, paced: bool, seconds: float = 0.0) -> None:
        self.timeline = timeline
        self.settings = timeline.settings
        self.paced = paced
        #: A click may arrive in another thread while a cell plays. Hold this to read several
        #: things at one moment, or to go through `events` or `wealth`.
        self.lock = threading.RLock()
        self.undo_points: list[saves.Checkpoint] = []
        #: What the player should be told about the save that this game came from.
        self.notices: list[Phrase] = []
        #: Whether that save was made before a change in a user's rule.
        self.has_other_rule = False
        #: Called after each change, outside the lock, so that they may take locks of their own.
        self.watchers = Observers()
        self.revision = 0
        self._seconds_before = seconds
        self._clock_started: float | None = time.monotonic()

    @property
    def referee(self) -> Referee[Any]:
        """At the open decision. Each change makes a new one, and leaves this one as it is."""
        with self.lock:
            return self.timeline.referee

    @property
    def events(self) -> list[Event]:
        with self.lock:
            return self.timeline.events

    @property
    def wealth(self) -> list[tuple[int, ...]]:
        """Each player's wealth after each turn played."""
        with self.lock:
            return self.timeline.wealth

    @property
    def stood_in(self) -> set[tuple[int, int]]:
        """The (turn, place) in the timeline's `answers` of each that a bot gave for a person."""
        with self.lock:
            return self.timeline.stood_in

    @property
    def can_undo(self) -> bool:
        return bool(self.undo_points)

    @property
    def seconds(self) -> float:
        """How long the game has been played for."""
        started = self._clock_started
        return self._seconds_before + (0 if started is None else time.monotonic() - started)

    def stop_clock(self) -> None:
        self._seconds_before, self._clock_started = self.seconds, None

    def start_clock(self) -> None:
        self._seconds_before, self._clock_started = self.seconds, time.monotonic()

    def opening_state(self) -> Any:
        return msgspec.json.decode(self.timeline.opening, type=self.settings.spec.state_type)

    def fork(self) -> Timeline:
        with self.lock:
            return self.timeline.fork()

    def open_decision(self) -> Decision:
        with self.lock:
            if self.timeline.decision is None:
                raise IllegalMove(Phrase("engine.rule.game_over"))
            return self.timeline.decision

    def checked(self, move: Move, seat: int) -> Move:
        """The move with its fields in their stored types, if it is legal now."""
        spec = self.settings.spec
        if type(move) not in (get_args(spec.moves) or (spec.moves,)):
            raise BadInput(Phrase("engine.input.not_a_move", got=brief_repr(move), game=spec.name))
        named = {name: getattr(move, name) for name in move.SEAT_FIELDS}
        seats = {name: self.settings.seat(who) for name, who in named.items() if type(who) is str}
        move = msgspec.structs.replace(move, **seats).numbered(self.settings.board)
        move = convert(move, type(move), type(move).__name__)
        with self.lock:
            check_answer(self.referee, self.open_decision(), seat, move)
        return move

    def stand_in_move(self) -> Move:
        """What the default bot would answer to the open decision, for a player who is away."""
        with self.lock:
            decision, timeline = self.open_decision(), self.timeline
            if decision.kind == DICE:
                return any_throw(decision, timeline.referee.table.whim())
            bot = self.settings.bots_with_stand_ins()[decision.seat]
            return bot_move(bot, timeline.referee, decision, len(timeline.answers[-1]))

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Holds the lock for one change, and tells the watchers if it succeeds."""
        with self.lock:
            yield
            self.revision += 1
        self.watchers.notify()

    @contextmanager
    def all_or_nothing(self, undoable: bool) -> Iterator[None]:
        before = self.timeline.checkpoint()
        try:
            yield
        except BaseException:
            self.timeline.restore(before)
            raise
        if undoable:
            self.undo_points.append(before)

    def pack(self) -> bytes:
        """The content of a save."""
        return saves.pack(self.body())

    def body(self) -> bytes:
        """A save without its envelope, which `saves.decode` reads."""
        with self.lock:
            timeline, settings = self.timeline, self.settings
            saved = saves.Saved(
                game=settings.spec.name,
                players=list(settings.players),
                bots=[None if bot is None else bot.name for bot in settings.bots],
                board=saves.raw(settings.board),
                rules=saves.raw(settings.rules),
                seed=settings.seed,
                max_rounds=settings.max_rounds,
                real_dice=settings.real_dice,
                paced=self.paced,
                seconds=round(self.seconds),
                opening=timeline.opening,
                answers=saves.raw(timeline.answers),
                events=timeline.events,
                wealth=timeline.wealth,
                now=timeline.checkpoint(),
                undo=self.undo_points[-saves.UNDO_STEPS_SAVED :],
                luck=[(turn, list(numbers)) for turn, numbers in settings.luck.items()],
                code=settings.spec.code,
                stood_in=sorted(timeline.stood_in),
            )
            return saves.encode(saved)
