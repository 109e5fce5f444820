"""What all viewers of one game share. Its bots wait before each roll, so that people can follow."""

import secrets
from collections.abc import Callable, Hashable, Iterator, Set
from contextlib import contextmanager
from functools import partial
from typing import Any, Generic, Self, TypeAlias, TypeVar

from msgspec.structs import replace

from boardlab._base.errors import BoardlabError, BotError
from boardlab._base.observers import Observers
from boardlab._base.text import Phrase
from boardlab._games import game_type
from boardlab.engine import saves
from boardlab.engine.game import Game
from boardlab.engine.steps import Event, Move
from boardlab.engine.tables.live import keyed_uniform
from boardlab.ui.markup import Encoded

T = TypeVar("T")
G = TypeVar("G", bound=Game[Any])
#: By name: what some parts were drawn from, and the parts.
Drawings: TypeAlias = dict[Hashable, tuple[object, dict[str, Encoded]]]

#: Fast-forward goes on with further games up to this many turns in all.
MAX_EXTRA_TURNS = 30_000
#: More events than this at once are a jump, not something to walk tokens through.
_MOST_FRESH_EVENTS = 60
_BOT_PAUSE_MS, _READING_PAUSE_MS, _HOP_MS, _LONGEST_WALK_MS = 550, 2_000, 85, 1_300


class SharedGame(Generic[G]):
    """save: is given each change's save before any watcher hears of it. If it raises, the game
    goes back to the last one that it took.
    saved: the save that the game was opened from, if there is one.
    """

    def __init__(
        self, game: G, save: Callable[[bytes], None] | None = None, saved: bytes = b""
    ) -> None:
        self.game = game
        self._save, self._saved = save, (saved or game.journal.pack()) if save else b""
        #: The seats of people who are away. A bot stands in for them.
        self.absent: Set[int] = frozenset()
        #: The seat of the person whose move the last change was, if it was one.
        self.mover: int | None = None
        self.watchers = Observers()
        self.paused = False
        #: The events of the last change.
        self.fresh: list[Event] = []
        #: Games that bots played after this one ended, so that fast-forward could go on.
        self.extra_games: list[G] = []
        #: For each fast-forward into those: how many there were, and whether the last had ended.
        self._skips: list[tuple[int, bool]] = []
        self._id, self._changes = secrets.token_hex(4), 0
        self._seen = len(game.journal.events)
        self._in_own_call = False
        self._worked_out: dict[Hashable, Any] = {}
        self._memos: dict[Hashable, tuple[object, Any]] = {}
        #: Of the tabs that all viewers see alike.
        self.drawings: Drawings = {}
        #: The change after which a job went to another process. Bots wait for its answer.
        self._lent: int | None = None
        game.journal.watchers.add(self._follow)

    @classmethod
    def reopen(
        cls, content: bytes, save: Callable[[bytes], None] | None = None, game: object = None
    ) -> Self:
        """`game` is needed only for one that does not ship."""
        saved = saves.unpack(content.decode(), "table")
        kind: Any = game_type(game or saved.game)
        return cls(reopened(kind, saved, "table"), save, content)

    def close(self) -> None:
        self.game.journal.start_clock()
        self.game.journal.watchers.discard(self._follow)

    @property
    def revision(self) -> str:
        """Names the position. No other game's position has this name."""
        # A script's move counts from the moment that it is made, before the watchers hear of it.
        return f"{self._id}/{self._changes}/{self.game.journal.revision}"

    @property
    def games(self) -> list[G]:
        """All whose rolls the charts count."""
        return [self.game, *self.extra_games]

    @property
    def bot_is_waiting(self) -> bool:
        decision = self.game.decision
        return decision is not None and (self.is_bot(decision.seat) or decision.seat in self.absent)

    @property
    def turns_to_spare(self) -> int:
        return MAX_EXTRA_TURNS - sum(game.turn for game in self.extra_games)

    def is_bot(self, seat: int) -> bool:
        return self.game.journal.settings.bots[seat] is not None

    def once(self, name: Hashable, work_out: Callable[[], T]) -> T:
        """What is the same for all viewers is worked out once for each position."""
        if name not in self._worked_out:
            self._worked_out[name] = work_out()
        known: T = self._worked_out[name]
        return known

    def memo(self, name: Hashable, sources: object, work_out: Callable[[], T]) -> T:
        """Like `once`, but it outlasts moves for as long as its sources stay equal."""
        if name not in self._memos or self._memos[name][0] != sources:
            self._memos[name] = sources, work_out()
        known: T = self._memos[name][1]
        return known

    def step_due_ms(self) -> int | None:
        """How long after a change the next bot should play: tokens walk, and people read."""
        if self.paused or self._lent == self._changes or not self.bot_is_waiting:
            return None
        slow = getattr(self.game.SPEC.part("looks"), "worth_reading", ())
        to_read = any(event.kind in slow for event in self.fresh)
        walk = _HOP_MS * sum(sum(event.dice or ()) for event in self.fresh)
        return min(walk, _LONGEST_WALK_MS) + (_READING_PAUSE_MS if to_read else _BOT_PAUSE_MS)

    def step(self) -> None:
        if self.step_due_ms() is None:
            return
        if self.bots_wait:
            self._changes += 1  # So that the step is asked for again.
            self._tell()
            return
        try:
            with self._changing():
                journal = self.game.journal
                if self.is_bot(journal.open_decision().seat):
                    self.game.step()
                else:
                    self.game.stand_in()
        except BotError:
            # Nothing would ask for this step again, and the bot would seem to think for ever.
            self.set_paused(True)
            raise

    def act(self, move: Move, seat: int) -> None:
        with self._changing(seat):
            self.game.act(move, seat)

    def stand_in(self, move: Move | None) -> None:
        """Answer the open decision for its player: with this move, or else with a bot's."""
        self._check_bots_are_ready()
        with self._changing():
            self.game.stand_in(move)

    def play_on(self, turns: int) -> None:
        """Let bots play a few turns here and now, for the people too."""
        self._check_bots_are_ready()
        with self._changing():
            self.game.fast_forward(turns)

    @property
    def bots_wait(self) -> bool:
        """Whether they need the result of the game's `groundwork` first."""
        looks = self.game.SPEC.part("looks")
        return bool(looks and looks.bots_wait(self.game))

    def _check_bots_are_ready(self) -> None:
        if self.bots_wait:
            raise BoardlabError(Phrase("table.bots_wait"))

    def amend(self, **changes: object) -> None:
        """Change what a save states, such as `players` or `max_rounds`, and play on from there."""
        saved = saves.decode(self.game.journal.body())
        self._replace(reopened(type(self.game), replace(saved, **changes), "table"))
        self._changed()

    def undo(self) -> None:
        with self._changing():
            count, had_ended = self._skips.pop() if self._skips else (0, False)
            del self.extra_games[count:]
            if not had_ended:
                self.games[-1].undo()

    def fast_forward(self, turns: int, offload: Callable[..., None]) -> None:
        last, count = self.games[-1], len(self.extra_games)
        skip, was_paced = (count, last.over), self.game.paced

        def take(played: list[G]) -> None:
            """From another process come copies, which take the place of what was sent."""
            first, *self.extra_games = *self.games[:-1], *played
            self._replace(first)
            first.paced = was_paced
            if self.extra_games:
                self._skips.append(skip)
            self._changed()

        self._lend(last, offload, partial(_play_on, last, turns, self.game.seed, count), take)

    def replay(self, turn: int, offload: Callable[..., None], then: Callable[[G], None]) -> None:
        self._lend(self.game, offload, partial(self.game.replay, turn), then)

    def note_fresh(self, since: int) -> None:
        events = self.game.journal.events
        self.fresh = events[since:] if len(events) - since <= _MOST_FRESH_EVENTS else []
        self._seen = len(events)

    def set_paused(self, paused: bool) -> None:
        self.paused, self._lent = paused, None
        self.run_clock(not paused)
        self._tell()

    def set_absent(self, seats: Set[int]) -> None:
        if seats != self.absent:
            self.absent = seats
            self._tell()

    def run_clock(self, running: bool) -> None:
        journal = self.game.journal
        (journal.start_clock if running and not self.paused else journal.stop_clock)()

    def _lend(
        self, game: G, offload: Callable[..., None], job: Callable[[], T], then: Callable[[T], None]
    ) -> None:
        """The result is dropped if a person has moved on meanwhile."""
        asked, answered = self._changes, False

        def take(result: T) -> None:
            nonlocal answered
            answered, self._lent = True, None
            if self._changes == asked:
                then(result)

        def give_up() -> None:
            nonlocal answered
            answered, self._lent = True, None

        with self._own_call(game):
            offload(job, take, give_up)
        self._lent = None if answered else asked

    def _replace(self, game: G) -> None:
        self.close()
        self.game = game
        game.journal.watchers.add(self._follow)
        self.run_clock(True)

    def _keep(self, save: Callable[[bytes], None]) -> None:
        # Nobody may undo such a game, and the points to return to would be most of each save.
        self.game.journal.undo_points.clear()
        try:
            save(content := self.game.journal.pack())
        except Exception:
            saved = saves.unpack(self._saved.decode(), "table")
            saved.seconds = round(self.game.journal.seconds)
            self._replace(reopened(type(self.game), saved, "table"))
            raise
        self._saved = content

    @contextmanager
    def _own_call(self, game: G) -> Iterator[None]:
        """Only here is the game paced: to a script or a save, it is as it always was."""
        with game.journal.lock:
            was_paced, game.paced, self._in_own_call = game.paced, True, True
            try:
                yield
            finally:
                game.paced, self._in_own_call = was_paced, False

    @contextmanager
    def _changing(self, mover: int | None = None) -> Iterator[None]:
        with self._own_call(self.game):
            yield
        self._changed(mover)

    def _follow(self) -> None:
        """The game was moved by a script, or at another table."""
        if not self._in_own_call:
            self._changed()

    def _changed(self, mover: int | None = None) -> None:
        if self._save:
            self._keep(self._save)
        with self.game.journal.lock:
            self.note_fresh(since=self._seen)
            self._changes += 1
            self.mover, self._worked_out = mover, {}
            if not self.game.over:
                self.extra_games, self._skips = [], []
        self._tell()

    def _tell(self) -> None:
        self.watchers.notify()


def reopened(kind: type[G], saved: saves.Saved, file: str) -> G:
    """With its bots held where they were."""
    was_paced, saved.paced = saved.paced, True
    game = kind.from_saved(saved, file)
    game.paced = was_paced
    return game


def _play_on(game: G, turns: int, seed: int, extra_games: int) -> list[G]:
    """Most games end long before the bars settle, so bots play the turns left over in new ones."""
    played = [game]
    while turns > 0:
        if game.over:
            drawn = int(keyed_uniform(seed, "sequel", extra_games + len(played) - 1) * 2**32)
            game = type(game)(game.players, game.board, game.rules, drawn, bots=True, paced=True)
            played.append(game)
        before = game.turn
        if not game.over:
            game.fast_forward(turns)
        turns -= game.turn - before + game.over
    return played
