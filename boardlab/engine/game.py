"""A game in play: what a script, a notebook or a widget holds."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, cast, get_args

import msgspec

from boardlab._base.errors import (
    BadInput,
    BoardlabError,
    IllegalMove,
    _brief,
    flag,
    one_of,
    whole_number,
)
from boardlab._base.files import FilePath, write_atomically
from boardlab._base.text import Phrase
from boardlab.engine import frames, saves
from boardlab.engine.boards import convert
from boardlab.engine.bots import DEFAULT_BOT, Bots, bot_move
from boardlab.engine.chance import dice
from boardlab.engine.kit import Kit
from boardlab.engine.live import DICE, Answer, LiveTable, check_answer
from boardlab.engine.referee import Referee
from boardlab.engine.reopen import reopen
from boardlab.engine.steps import Decision, Move, Roll, Rolled
from boardlab.engine.timeline import Respond, Timeline

if TYPE_CHECKING:
    import pandas as pd

R = TypeVar("R", bound=Referee[Any])

MAX_FAST_FORWARD = 100_000


class Game(Generic[R]):
    """A game in play. Each call that changes it either succeeds or leaves it as it was.

    players: the names, in playing order.
    board: a shipped board's name, or the path of a TOML file.
    rules: the game's `Rules`; by default those that the board file states.
    seed: fixes all dice and cards; by default a new one.
    bots: the names of the players who are bots, or a mapping from name to bot, or one bot for all.
    position: where to start, as the game's manual describes, in place of the usual set-up.
    max_rounds: the round limit, 1,000 by default. At the limit the richest wins.
    real_dice: the human players throw their own dice, and answer with `Rolled`.
    paced: bots wait for `step` before each roll, so that people can watch them or step in.
    """

    KIT: ClassVar[Kit]

    def __init__(
        self,
        players: Sequence[str],
        board: FilePath | object | None = None,
        rules: object | None = None,
        seed: int | None = None,
        *,
        bots: Bots = None,
        position: Mapping[str, Any] | None = None,
        max_rounds: int | None = None,
        real_dice: bool = False,
        paced: bool = False,
    ) -> None:
        settings = self.KIT.settings(players, board, rules, seed, bots, max_rounds, real_dice)
        self._adopt(Timeline(settings, saves.raw(settings.opening(position))), paced)
        self._timeline.run(self._bots_answer())

    def _adopt(self, timeline: Timeline, paced: bool, seconds: float = 0.0) -> None:
        self._timeline = timeline
        self._undo: list[saves.Checkpoint] = []
        self._started = time.monotonic() - seconds
        self._notices: list[Phrase] = []
        #: Called after each change, so that every view of this game can follow it.
        self._watchers: list[Callable[[], None]] = []
        self._revision = 0
        self.paced = flag(paced, "paced")
        self.players = list(timeline.settings.players)
        self.board = timeline.settings.board
        self.rules = timeline.settings.rules
        self.seed = timeline.settings.seed
        self.real_dice = timeline.settings.real_dice

    @property
    def view(self) -> R:
        """The position as bots see it. Read it afresh after each move, and do not change it."""
        return cast(R, self._timeline.referee)

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def ending(self) -> str | None:
        """Why the game ended, such as "round_limit"; None while it goes on."""
        return cast(str | None, self.view.state.ending)

    @property
    def winners(self) -> list[str]:
        return [self.players[seat] for seat in self.view.state.winners]

    @property
    def turn(self) -> int:
        """The number of the turn under way, all players' counted together. The set-up is 0."""
        return int(self.view.state.turn)

    @property
    def decision(self) -> Decision | None:
        """Who must choose now, and what; None when the game is over."""
        return self._timeline.decision

    @property
    def options(self) -> list[Move]:
        """The legal moves of the player who must choose. Amounts and deals are a sample."""
        return self.options_for(self.decision.seat) if self.decision else []

    def options_for(self, player: str | int) -> list[Move]:
        """The legal moves of any player, who may have to step in to make them."""
        seat, decision = self._seat(player), self.decision
        if decision is None:
            return []
        if decision.kind == DICE:
            throws = dice(*decision.about[0]).throws if seat == decision.seat else ()
            return [Rolled(throw.faces) for throw in throws]
        return self.view.options(decision, seat)

    def act(self, move: Move, player: str | int | None = None) -> None:
        """Make a move, and run on to the next human choice. `player` steps in out of turn."""
        decision = self._open_decision()
        seat = decision.seat if player is None else self._seat(player)
        # With real dice, saying what they showed stands for the roll too.
        rolls_first = isinstance(move, Rolled) and decision.kind != DICE and self.real_dice
        moves = [self._checked(Roll() if rolls_first else move, seat)]
        if rolls_first:
            moves.append(convert(move, Rolled, "Rolled"))
        with self._change(undoable=True):
            if decision.kind != DICE and (news := self._news()) and news != move:
                self._timeline.answers[-1].append((decision.seat, news))
            self._timeline.answers[-1].extend((seat, move) for move in moves)
            self._timeline.run(self._bots_answer())

    def step(self) -> None:
        """In a paced game, let the waiting bot play up to the next roll."""
        self._open_decision()
        with self._change(undoable=False):
            self._timeline.run(self._bots_answer(release=True))

    def fast_forward(self, turns: int) -> None:
        """Let bots play this many turns, for the human players too. One undo takes it back."""
        self._open_decision()
        until = max(self.turn, 1) + whole_number(turns, "turns", 1, MAX_FAST_FORWARD)
        stand_in, afterwards = self.KIT.bots[DEFAULT_BOT](), self._bots_answer()

        def respond(table: LiveTable, decision: Decision) -> Answer | None:
            if table.turn >= until:
                return afterwards(table, decision)
            if decision.kind == DICE:
                return decision.seat, Rolled(dice(*decision.about[0]).sample(table.whim()).faces)
            if unasked := table.referee.unasked(decision):
                return unasked
            bot = self._timeline.settings.bots[decision.seat] or stand_in
            move = self._news() or bot_move(bot, table.referee, decision, table.answers_used)
            return decision.seat, move

        with self._change(undoable=True):
            self._timeline.run(respond)

    def undo(self) -> None:
        """Go back to before the last `act`. The same dice will fall again."""
        if not self._undo:
            raise IllegalMove(Phrase("engine.rule.nothing_to_undo"))
        earlier = self._timeline.fork()
        try:
            earlier.restore(self._undo[-1])
        except IllegalMove as error:
            raise BoardlabError(Phrase("engine.rule.no_replay")) from error
        self._timeline = earlier
        self._undo.pop()
        self._announce()

    def replay(self, turn: int | None = None) -> Self:
        """A new game, played again from the recorded moves up to now or to a turn's start."""
        last = None if turn is None else whole_number(turn, "turn", 0, self.turn)
        game = object.__new__(type(self))
        game._adopt(self._timeline.replayed(last), self.paced, self._seconds)
        return game

    def events(self) -> "pd.DataFrame":
        """A row for each event so far."""
        return frames.events_frame(self._timeline.events, self.players)

    def standings(self) -> "pd.DataFrame":
        """A row for each player, by name."""
        return frames.standings_frame(self.view, self.players)

    def save(self, path: FilePath) -> None:
        """Write the game to a JSON file, which `boardlab.load` opens."""
        write_atomically(path, self._packed())

    def __repr__(self) -> str:
        if self.decision:
            now = f"{self.decision.player} to decide: {self.decision.kind}"
        else:
            now = f"over ({self.ending}), won by {', '.join(self.winners)}"
        return f"<{self.KIT.name} game, turn {self.turn}, {now}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy, or a game sent to another process, goes by way of a save: it shares nothing."""
        saved = saves.unpack(self._packed().decode(), "copy")
        return self._unpacked, (saved, "copy", list(self._timeline.settings.bots))

    def _news(self) -> Move | None:
        """A move that the outside world makes, such as time running out."""
        return None

    def _checked(self, move: Move, seat: int) -> Move:
        """The move with its fields in their stored types, if it is legal now."""
        if type(move) not in get_args(self.KIT.moves):
            raise BadInput(f"{_brief(move)} is not a move of {self.KIT.name}: see game.options.")
        move = convert(move, type(move), type(move).__name__)
        check_answer(self.view, self._open_decision(), seat, move)
        return move

    @property
    def _seconds(self) -> float:
        return time.monotonic() - self._started

    def _seat(self, player: str | int) -> int:
        if isinstance(player, str):
            return self.players.index(one_of(player, "player", self.players))
        return whole_number(player, "A seat", 0, len(self.players) - 1)

    def _open_decision(self) -> Decision:
        if self.decision is None:
            raise IllegalMove(Phrase("engine.rule.game_over"))
        return self.decision

    def _bots_answer(self, release: bool = False) -> Respond:
        """Answers for the bots. When paced they stop before a roll, except once if released."""
        timeline = self._timeline
        free_until = len(timeline.events) if release else -1

        def respond(table: LiveTable, decision: Decision) -> Answer | None:
            bot = timeline.settings.bots[decision.seat]
            held = decision.kind in table.referee.PAUSES and len(timeline.events) > free_until
            if bot is None or (self.paced and held):
                return None
            move = self._news() or bot_move(bot, table.referee, decision, table.answers_used)
            return decision.seat, move

        return respond

    @contextmanager
    def _change(self, undoable: bool) -> Iterator[None]:
        before = self._timeline.checkpoint()
        try:
            yield
        except BaseException:
            self._timeline.restore(before)
            raise
        if undoable:
            self._undo.append(before)
        self._announce()

    def _announce(self) -> None:
        self._revision += 1
        for watcher in list(self._watchers):
            watcher()

    def _packed(self) -> bytes:
        timeline, settings = self._timeline, self._timeline.settings
        return saves.pack(
            saves.Saved(
                game=self.KIT.name,
                players=list(settings.players),
                bots=[None if bot is None else bot.name for bot in settings.bots],
                board=saves.raw(settings.board),
                rules=saves.raw(settings.rules),
                seed=settings.seed,
                max_rounds=settings.max_rounds,
                real_dice=settings.real_dice,
                paced=self.paced,
                seconds=round(self._seconds),
                opening=timeline.opening,
                answers=saves.raw(timeline.answers),
                events=timeline.events,
                wealth=timeline.wealth,
                now=timeline.checkpoint(),
                undo=self._undo[-saves.UNDO_STEPS_SAVED :],
            )
        )

    @classmethod
    def _unpacked(cls, saved: saves.Saved, file: str, bots: Bots = None) -> Self:
        try:
            timeline, undo, notices = reopen(cls.KIT, saved, bots)
        except (msgspec.ValidationError, BadInput) as error:
            raise BadInput(Phrase("engine.file.mistake", file=file, cause=str(error))) from error
        game = object.__new__(cls)
        game._adopt(timeline, saved.paced, saved.seconds)
        game._undo, game._notices = undo, notices
        timeline.run(game._bots_answer())
        return game
