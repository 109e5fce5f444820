"""All that boardlab knows of a game, stated once; and the settings that one game is played with."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from boardlab._base.errors import BadInput, brief_repr, flag, one_of, whole_number
from boardlab._base.names import MAX_LETTERS, is_name
from boardlab._base.text import Phrase
from boardlab.engine.boards import read_board
from boardlab.engine.bots import Bot, BotMakers, Bots, PolicyBot, RandomBot, seat_bots
from boardlab.engine.referee import Referee, State
from boardlab.engine.steps import Table

MAX_ROUNDS = 100_000
DEFAULT_ROUNDS = 1_000


@dataclass(frozen=True)
class NoRules:
    """The rules of a game that has no options."""


class NoBoard(msgspec.Struct, frozen=True):
    """The board of a game that has no board file. Every board has these two fields."""

    #: What the board is played by, unless other rules are given.
    rules: NoRules = NoRules()
    currency: str = ""


def _no_clock(rules: object) -> None:
    """Not a lambda, as a game's settings are pickled for other processes."""


@dataclass(frozen=True, kw_only=True, eq=False)
class GameSpec:
    """A game's registration. Only its name, its referee and its moves have no default."""

    name: str
    referee: type[Referee[Any]]
    #: The union of the game's move classes, with `Rolled` if real dice may be used.
    moves: Any
    state_type: type[State] = State
    #: (board, rules, players, position or None) to the state that the game starts in.
    opening: Callable[[Any, Any, Sequence[str], Any], State] | None = None
    seats: range = range(1, 7)
    default_rounds: int = DEFAULT_ROUNDS
    board_type: type[Any] = NoBoard
    #: The name of a shipped board, or a board.
    default_board: Any = field(default_factory=NoBoard)
    rules_type: type[Any] = NoRules
    #: Rules to the seconds that a game by them may last, or None if it has no clock.
    time_limit: Callable[[Any], int | None] = _no_clock
    #: By the name that users and saves know it by. The first is the default.
    bots: BotMakers = field(default_factory=lambda: {RandomBot.NAME: RandomBot})
    policy_bot: PolicyBot = None
    #: Names in `bots`: opponents from weakest to strongest, and the default bot in other moods.
    levels: tuple[str, ...] = ()
    tempers: tuple[str, ...] = ()
    #: For a game that a user wrote: a digest of its code, which saves keep.
    code: str = ""
    #: What a table calls the game, if its looks give no title.
    title: object = None
    #: What the layers above add. Each is a function named after its role, such as `looks` or
    #: `adviser`, which imports the part and returns it. So a script that only plays loads none.
    parts: Sequence[Callable[[], object]] = ()

    @property
    def default_bot(self) -> str:
        return next(iter(self.bots))

    @property
    def edition(self) -> str:
        """Games that are kept under one edition can all be opened by this registration."""
        return self.name

    def has_part(self, role: str) -> bool:
        return any(load.__name__ == role for load in self.parts)

    def part(self, role: str) -> Any:
        """Return the game's part in this role, or None if it has none of its own."""
        return next((load() for load in self.parts if load.__name__ == role), None)

    def board_and_rules(self, board: object, rules: object) -> tuple[Any, Any]:
        found: Any = self.default_board if board is None else board
        if not isinstance(found, self.board_type):
            if not isinstance(self.default_board, str):
                raise BadInput(Phrase("engine.input.no_boards", game=self.name))
            found = read_board(self.name, found, self.board_type)
        return found, rules_for(self.name, found, rules, self.rules_type)

    def settings(
        self,
        players: Sequence[str],
        board: object = None,
        rules: object = None,
        seed: int | None = None,
        bots: Bots = None,
        max_rounds: int | None = None,
        real_dice: bool = False,
    ) -> "Settings":
        """A caller's arguments, checked and with their defaults filled in."""
        names = self._names(players)
        seed = secrets.randbits(32) if seed is None else seed
        max_rounds = self.default_rounds if max_rounds is None else max_rounds
        board, rules = self.board_and_rules(board, rules)
        return Settings(
            spec=self,
            players=names,
            board=board,
            rules=rules,
            seed=whole_number(seed, Phrase("engine.input.seed"), -(2**63), 2**64 - 1),
            bots=tuple(seat_bots(bots, names, self.bots, self.policy_bot)),
            max_rounds=whole_number(max_rounds, Phrase("engine.input.max_rounds"), 1, MAX_ROUNDS),
            real_dice=flag(real_dice, "real_dice"),
        )

    def _names(self, players: Sequence[str]) -> tuple[str, ...]:
        if not isinstance(players, list | tuple):
            raise BadInput(Phrase("engine.input.names", got=brief_repr(players)))
        for seat, name in enumerate(players[: self.seats[-1] + 1]):
            if not is_name(name):
                got = repr(name)[: 2 * MAX_LETTERS]
                raise BadInput(Phrase("engine.input.name", most=MAX_LETTERS, got=got))
            if name in players[:seat]:
                raise BadInput(Phrase("engine.input.name_twice", name=name))
        if len(self.seats) == 1 and len(players) not in self.seats:
            raise BadInput(Phrase("engine.input.seats", seats=self.seats[0], got=len(players)))
        whole_number(len(players), Phrase("engine.input.players"), self.seats[0], self.seats[-1])
        return tuple(map(str, players))


def rules_for(game: str, board: Any, rules: object, rules_type: type[Any]) -> Any:
    """The rules that a caller gave, or else the board's own."""
    if rules is not None and not isinstance(rules, rules_type):
        key = "no_rules" if rules_type is NoRules else "rules"
        raise BadInput(Phrase(f"engine.input.{key}", game=game, got=brief_repr(rules)))
    return board.rules if rules is None else rules


@dataclass(frozen=True)
class Settings:
    """What is fixed for the length of one game."""

    spec: GameSpec
    players: tuple[str, ...]
    board: Any
    rules: Any
    seed: int
    bots: tuple[Bot | None, ...]
    max_rounds: int
    real_dice: bool
    #: For a game from a simulation: by turn, the numbers that its chance steps take, in order.
    luck: Mapping[int, Sequence[float]] = field(default_factory=dict)

    def opening(self, position: object = None) -> State:
        if self.spec.opening:
            return self.spec.opening(self.board, self.rules, self.players, position)
        if position is not None:
            raise BadInput(Phrase("engine.input.no_position", game=self.spec.name))
        return self.spec.state_type(cash=[0] * len(self.players), out=[False] * len(self.players))

    def seat(self, player: str | int) -> int:
        if isinstance(player, str):
            return self.players.index(one_of(player, Phrase("engine.input.player"), self.players))
        return whole_number(player, Phrase("engine.input.seat"), 0, len(self.players) - 1)

    def bots_with_stand_ins(self) -> list[Bot]:
        """By seat, with the default bot for each person."""
        return [bot or self.spec.bots[self.spec.default_bot]() for bot in self.bots]

    def referee(self, state: State, table: Table) -> Referee[Any]:
        return self.spec.referee(self.board, self.rules, state, table, self.max_rounds)
