"""Each player's chance of winning, estimated by playing the game out many times."""

import dataclasses
import math
import secrets
import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
import numpy as np

from boardlab._base.errors import BadInput, brief_repr, whole_number
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.engine.bots import Bot, bot_move
from boardlab.engine.chance import Chance, Dice, Throw
from boardlab.engine.game import Game
from boardlab.engine.referee import ROUND_LIMIT
from boardlab.engine.spec import Settings
from boardlab.engine.steps import Decision, Move
from boardlab.engine.tables.fast import FastTable
from boardlab.engine.tables.live import DICE, Answer, LiveTable, any_throw
from boardlab.simulation.intervals import Estimate, share
from boardlab.simulation.streams import StreamTable

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

T = TypeVar("T")

MAX_ROLLOUTS = 1_000_000
#: A rollout that is still going after this many more rounds is won by the richest.
ROUNDS_AHEAD = 200
#: Until a game by the clock has shown its own pace, a round is taken to last this long.
_SECONDS_A_ROUND = 60


def checked_game(game: object) -> Game[Any]:
    if not isinstance(game, Game):
        raise BadInput(Phrase("engine.input.a_game", got=brief_repr(game)))
    return game


class Rollouts:
    """A snapshot of a game at its open decision, and the tally of the games played on from it.

    The game is never touched again, and may go on meanwhile. Rollouts have dice of their own and
    shuffle the unseen cards anew. Bots play as they do, and the default bot plays for people.
    `move` answers the open decision first. With one `seed`, each seat gets the same throws in
    the same order whatever is chosen, so two moves can be compared rollout by rollout.
    """

    def __init__(self, game: Game[Any], move: Move | None = None, seed: int | None = None) -> None:
        journal = checked_game(game).journal
        with journal.lock:
            self._turn_start = journal.timeline.checkpoint().state
            self._answers: list[Answer] | None = list(journal.timeline.answers[-1])
            if move is not None:
                move = journal.checked(move, journal.open_decision().seat)
            self._first_round = journal.referee.state.round
        self.players, self._move, self._live = list(game.players), move, journal.settings
        ahead = _rounds_ahead(game, self._first_round)
        last_round = min(self._live.max_rounds, self._first_round + ahead)
        self._settings = dataclasses.replace(self._live, max_rounds=last_round)
        self.bots = self._live.bots_with_stand_ins()
        seed = secrets.randbits(63) if seed is None else seed
        self._seed = whole_number(seed, Phrase("engine.input.seed"), -(2**63), 2**64 - 1)
        self._playing: Iterator[None] | None = None
        #: The rollouts finished, and those of them that a round limit stopped.
        self.games = self.stopped = 0
        #: By seat. A shared win counts for each who shares it.
        self.wins = [0] * len(self.players)
        self._winners: list[list[int]] = []
        self._rounds = 0

    def turn_start(self) -> Any:
        """A copy of the state at the start of the open turn."""
        return msgspec.json.decode(self._turn_start, type=self._live.spec.state_type)

    def start_from(self, state: msgspec.Raw) -> None:
        """Play from this state between two turns, in place of the open decision."""
        self._turn_start, self._answers = state, None

    def advance(self, games: int = MAX_ROLLOUTS, seconds: float = math.inf) -> None:
        """Play on until `games` are finished in all, or for about `seconds`, whichever is first."""
        games = whole_number(games, "games", 1, MAX_ROLLOUTS)
        deadline = time.perf_counter() + seconds
        while self.games < games:
            playing, self._playing = self._playing or self._play_one(), None
            for _ in playing:
                if time.perf_counter() >= deadline:
                    self._playing = playing
                    return

    def chance(self, seat: int) -> Estimate:
        """A seat's share of the wins so far, and the ends of its 95% Wilson interval."""
        return share(self.won(seat))

    def won(self, seat: int) -> "NDArray[np.bool_]":
        """Whether the seat won, for each rollout."""
        return np.array([seat in winners for winners in self._winners], dtype=bool)

    @property
    def rounds_left(self) -> float:
        """The mean number of rounds that the rollouts went on for after the present one."""
        return self._rounds / self.games if self.games else math.nan

    def table(self) -> "pd.DataFrame":
        import pandas as pd

        rows = [(*self.chance(seat), self.games, self.stopped) for seat in range(len(self.wins))]
        columns = ["chance", "low", "high", "games", "stopped"]
        return pd.DataFrame(rows, index=pd.Index(self.players, name="player"), columns=columns)

    def _play_one(self) -> Iterator[None]:
        """Pauses after each turn."""
        settings = self._settings
        state = self.turn_start()
        fast = StreamTable(f"{self._seed}/rollout/{self.games}", self.bots)
        if state.ending is None and self._answers is not None:
            table = _Branching(self._live, state.turn, self._answers, self._move, self.bots, fast)
            table.referee = settings.referee(state, table)
            table.referee.play_turn()
        yield
        fast.referee = settings.referee(state, fast)
        while state.ending is None:
            fast.referee.play_turn()
            yield
        for seat in state.winners:
            self.wins[seat] += 1
        self.stopped += state.ending == ROUND_LIMIT
        self._rounds += state.round - self._first_round
        self._winners.append(state.winners)
        self.games += 1


def winning_chances(
    game: Game[Any], games: int = 400, move: Move | None = None, seed: int | None = None
) -> "pd.DataFrame":
    """By player: the `chance` of winning from here, with a 95% interval from `low` to `high`.

    `stopped` of the `games` rollouts met a round limit, where the richest wins. See `Rollouts`.
    """
    games = whole_number(games, "games", 1, MAX_ROLLOUTS)
    rollouts = Rollouts(game, move, seed)
    for done in progress(range(1, games + 1), "Games"):
        rollouts.advance(done)
    return rollouts.table()


def _rounds_ahead(game: Game[Any], rounds_so_far: int) -> int:
    """A rollout reads no clock, so the time that is left is turned into rounds."""
    if (seconds_left := game.seconds_left) is None:
        return ROUNDS_AHEAD
    pace = (game.journal.seconds + _SECONDS_A_ROUND) / rounds_so_far
    return min(ROUNDS_AHEAD, int(seconds_left / pace))


class _Branching(LiveTable):
    """Repeats the open turn as it went up to the open decision, and from there goes its own way."""

    def __init__(
        self,
        live: Settings,
        turn: int,
        answers: Sequence[Answer],
        move: Move | None,
        bots: Sequence[Bot],
        own: FastTable,
    ) -> None:
        super().__init__(live, turn, [*answers], [], self._answer)
        self._move, self._bots, self._own = move, bots, own
        self._branched = False

    def _answer(self, table: LiveTable, decision: Decision) -> Answer:
        self._branched = True
        move, self._move = self._move, None
        if move is None and decision.kind == DICE:
            move = any_throw(decision, self._own.whim())
        elif move is None:
            move = bot_move(self._bots[decision.seat], self.referee, decision, self.answers_used)
        return decision.seat, move

    def roll(self, dice: Dice, seat: int, purpose: str) -> Throw:
        roll = self._own.roll if self._branched else super().roll
        return roll(dice, seat, purpose)

    def pick(self, chance: Chance[Any], purpose: str) -> Any:
        return self._own.pick(chance, purpose) if self._branched else super().pick(chance, purpose)

    def deal(self, cards: Sequence[T], pile: str) -> T:
        return self._own.deal(cards, pile) if self._branched else super().deal(cards, pile)

    def is_bot(self, seat: int) -> bool:
        return self._branched or super().is_bot(seat)

    def whim(self) -> float:
        return self._own.whim()
