"""A game in play: what a script, a notebook or a widget holds."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, cast

from boardlab._base.errors import BoardlabError, IllegalMove, flag, whole_number
from boardlab._base.files import FilePath, write_atomically
from boardlab._base.text import Phrase
from boardlab.engine import frames, saves
from boardlab.engine.boards import convert
from boardlab.engine.boards.squares import Naming
from boardlab.engine.bots import Bots, bot_move
from boardlab.engine.chance import dice
from boardlab.engine.journal import Journal
from boardlab.engine.reopen import reopen
from boardlab.engine.spec import GameSpec
from boardlab.engine.steps import Decision, Move, Roll, Rolled
from boardlab.engine.tables.live import DICE, Answer, LiveTable, any_throw
from boardlab.engine.timeline import Respond, Timeline

if TYPE_CHECKING:
    import pandas as pd

#: The type of the game's `view`.
V = TypeVar("V")

MAX_FAST_FORWARD = 100_000


class Game(Generic[V]):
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

    SPEC: ClassVar[GameSpec]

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
        settings = self.SPEC.settings(players, board, rules, seed, bots, max_rounds, real_dice)
        timeline = Timeline(settings, saves.raw(settings.opening(position)))
        self._adopt(Journal(timeline, flag(paced, "paced")))
        timeline.run(self._bots_answer())

    def _adopt(self, journal: Journal) -> Self:
        self.journal, settings = journal, journal.settings
        self.players = list(settings.players)
        self.board, self.rules = settings.board, settings.rules
        self.seed, self.real_dice = settings.seed, settings.real_dice
        return self

    @classmethod
    def from_journal(cls, journal: Journal) -> Self:
        """For boardlab's own use."""
        return object.__new__(cls)._adopt(journal)

    @classmethod
    def from_saved(cls, saved: saves.Saved, file: str, bots: Bots = None) -> Self:
        """For boardlab's own use; `boardlab.load` opens a file."""
        game = cls.from_journal(reopen(cls._spec_for(saved, file), saved, file, bots))
        game.journal.timeline.run(game._bots_answer())
        return game

    @classmethod
    def _spec_for(cls, saved: saves.Saved, file: str) -> GameSpec:
        return cls.SPEC

    @property
    def paced(self) -> bool:
        return self.journal.paced

    @paced.setter
    def paced(self, paced: bool) -> None:
        self.journal.paced = paced

    @property
    def view(self) -> V:
        """The position as bots see it. Read it afresh after each move, and do not change it."""
        return cast(V, self.journal.referee.view)

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def ending(self) -> str | None:
        """Why the game ended, such as "round_limit"; None while it goes on."""
        return cast(str | None, self.journal.referee.state.ending)

    @property
    def winners(self) -> list[str]:
        return [self.players[seat] for seat in self.journal.referee.state.winners]

    @property
    def turn(self) -> int:
        """The number of the turn under way, all players' counted together. The set-up is 0."""
        return int(self.journal.referee.state.turn)

    @property
    def seconds_left(self) -> float | None:
        """What the clock of a timed game shows; None if the game has no clock."""
        limit = self.SPEC.time_limit(self.rules)
        return None if limit is None else max(0.0, limit - self.journal.seconds)

    @property
    def decision(self) -> Decision | None:
        """Who must choose now, and what; None when the game is over."""
        with self.journal.lock:
            return self.journal.timeline.decision

    @property
    def options(self) -> list[Move]:
        """The legal moves of the player who must choose. Amounts and deals are a sample."""
        with self.journal.lock:
            return self.options_for(self.decision.seat) if self.decision else []

    def options_for(self, player: str | int) -> list[Move]:
        """The legal moves of any player, who may have to step in to make them."""
        with self.journal.lock:
            seat, decision = self.journal.settings.seat(player), self.decision
            if decision is None:
                return []
            if decision.kind == DICE:
                throws = dice(*decision.about[0]).throws if seat == decision.seat else ()
                return [Rolled(throw.faces) for throw in throws]
            return self.journal.referee.options(decision, seat)

    def act(self, move: Move, player: str | int | None = None) -> None:
        """Make a move, and run on to the next human choice. `player` steps in out of turn."""
        self._act(move, player)

    def stand_in(self, move: Move | None = None) -> None:
        """For boardlab's own use: a bot answers for a person, who is not credited with it."""
        self._act(self.journal.stand_in_move() if move is None else move, None, standing_in=True)

    def _act(self, move: Move, player: str | int | None, standing_in: bool = False) -> None:
        journal = self.journal
        with journal.changing():
            decision, timeline = journal.open_decision(), journal.timeline
            seat = decision.seat if player is None else journal.settings.seat(player)
            # With real dice, saying what they showed stands for the roll too.
            rolls_first = isinstance(move, Rolled) and decision.kind != DICE and self.real_dice
            moves = [journal.checked(Roll() if rolls_first else move, seat)]
            if rolls_first:
                moves.append(convert(move, Rolled, "Rolled"))
            with journal.all_or_nothing(undoable=True):
                if decision.kind != DICE and (news := self._news()) and news != move:
                    timeline.answers[-1].append((decision.seat, news))
                if standing_in:
                    timeline.stood_in.add(timeline.next_place)
                timeline.answers[-1].extend((seat, move) for move in moves)
                timeline.run(self._bots_answer())

    def step(self) -> None:
        """In a paced game, let the waiting bot play up to the next roll."""
        journal = self.journal
        with journal.changing():
            journal.open_decision()
            with journal.all_or_nothing(undoable=False):
                journal.timeline.run(self._bots_answer(release=True))

    def fast_forward(self, turns: int) -> None:
        """Let bots play this many turns, for the human players too. One undo takes it back."""
        journal = self.journal
        with journal.changing():
            journal.open_decision()
            turns = whole_number(turns, Phrase("engine.input.turns"), 1, MAX_FAST_FORWARD)
            with journal.all_or_nothing(undoable=True):
                journal.timeline.run(self._stand_ins_answer(until=max(self.turn, 1) + turns))

    def undo(self) -> None:
        """Go back to before the last `act`. The same dice will fall again."""
        journal = self.journal
        with journal.changing():
            if not journal.can_undo:
                raise IllegalMove(Phrase("engine.rule.nothing_to_undo"))
            earlier = journal.fork()
            try:
                earlier.restore(journal.undo_points[-1])
            except IllegalMove as error:
                raise BoardlabError(Phrase("engine.rule.no_replay")) from error
            journal.timeline = earlier
            journal.undo_points.pop()

    def replay(self, turn: int | None = None) -> Self:
        """A new game, played again from the recorded moves up to now or to a turn's start."""
        what = Phrase("engine.input.turn")
        last = None if turn is None else whole_number(turn, what, 0, self.turn)
        journal = Journal(self.journal.fork().replayed(last), self.paced, self.journal.seconds)
        return self.from_journal(journal)

    def events(self, names: Naming = False) -> "pd.DataFrame":
        """A row for each event so far. With `names`, True or a language, squares go by name."""
        with self.journal.lock:
            return frames.named(
                frames.events_frame(self.journal.events, self.players), self.board, names
            )

    def standings(self, names: Naming = False) -> "pd.DataFrame":
        """A row for each player. With `names`, True or a language, squares go by name."""
        standings = frames.standings_frame(self.journal.referee, self.players)
        return frames.named(standings, self.board, names)

    def save(self, path: FilePath) -> None:
        """Write the game to a JSON file, which `boardlab.load` opens."""
        write_atomically(path, self.journal.pack())

    def __repr__(self) -> str:
        if decision := self.decision:
            now = f"{decision.player} to decide: {decision.kind}"
        else:
            now = f"over ({self.ending}), won by {', '.join(self.winners) or 'nobody'}"
        return f"<{self.SPEC.name} game, turn {self.turn}, {now}>"

    def _repr_svg_(self) -> str | None:
        draw: Callable[[object], str | None] | None = self.SPEC.part("svg")
        return draw(self) if draw else None

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy, or a game sent to another process, goes by way of a save: it shares nothing."""
        arguments = self.from_saved, self.journal.body(), list(self.journal.settings.bots)
        return _copy, arguments, (None, {"paced": self.paced})

    def _news(self) -> Move | None:
        """A move that the outside world makes, such as time running out."""
        return None

    def _bots_answer(self, release: bool = False) -> Respond:
        """Answers for the bots. When paced they stop before a roll, except once if released."""
        timeline = self.journal.timeline
        free_until = len(timeline.events) if release else -1

        def respond(table: LiveTable, decision: Decision) -> Answer | None:
            bot = timeline.settings.bots[decision.seat]
            held = decision.kind in table.referee.PAUSES and len(timeline.events) > free_until
            if bot is None or (self.paced and held):
                return None
            move = self._news() or bot_move(bot, table.referee, decision, table.answers_used)
            return decision.seat, move

        return respond

    def _stand_ins_answer(self, until: int) -> Respond:
        """Answers for everyone up to a turn, with the default bot in each person's place."""
        bots, afterwards = self.journal.settings.bots_with_stand_ins(), self._bots_answer()
        timeline = self.journal.timeline

        def respond(table: LiveTable, decision: Decision) -> Answer | None:
            if table.turn >= until:
                return afterwards(table, decision)
            seat, move = answer(table, decision)
            if not table.is_bot(seat):
                timeline.stood_in.add(timeline.next_place)
            return seat, move

        def answer(table: LiveTable, decision: Decision) -> Answer:
            if decision.kind == DICE:
                return decision.seat, any_throw(decision, table.whim())
            if unasked := table.referee.unasked(decision):
                return unasked
            bot = bots[decision.seat]
            move = self._news() or bot_move(bot, table.referee, decision, table.answers_used)
            return decision.seat, move

        return respond


def _copy(from_saved: Callable[..., Game[Any]], body: bytes, bots: object) -> Game[Any]:
    saved = saves.decode(body)
    saved.paced = True  # Otherwise the bots that wait at a table would play on in the copy.
    return from_saved(saved, "copy", bots)
