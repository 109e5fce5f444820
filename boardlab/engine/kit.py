"""How a game plugs into the engine, and the settings that one game is played with."""

import secrets
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from boardlab._base.errors import BadInput, flag, whole_number
from boardlab._base.text import Phrase
from boardlab.engine.boards import read_board
from boardlab.engine.bots import Bot, Bots, seat_bots
from boardlab.engine.referee import Referee, State
from boardlab.engine.steps import Table

MAX_NAME_LENGTH = 30
MAX_ROUNDS = 100_000
DEFAULT_ROUNDS = 1_000


@dataclass(frozen=True)
class Kit:
    """A game's parts. Its board type has a `rules` field: the rules it is played by unless told."""

    name: str
    seats: range
    default_board: str
    board_type: type[Any]
    rules_type: type[Any]
    state_type: type[State]
    #: The union of the game's move classes, `Rolled` among them.
    moves: Any
    referee: type[Referee[Any]]
    bots: Mapping[str, type[Bot]]
    #: (board, rules, players, position or None) to the state that the game starts in.
    opening: Callable[[Any, Any, Sequence[str], Any], State]

    def board_and_rules(self, board: object, rules: object) -> tuple[Any, Any]:
        found: Any = read_board(
            self.name, self.default_board if board is None else board, self.board_type
        )
        if rules is not None and not isinstance(rules, self.rules_type):
            raise BadInput(f"rules must be a {self.name}.Rules; got {rules!r}.")
        return found, found.rules if rules is None else rules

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
        max_rounds = DEFAULT_ROUNDS if max_rounds is None else max_rounds
        board, rules = self.board_and_rules(board, rules)
        return Settings(
            kit=self,
            players=names,
            board=board,
            rules=rules,
            seed=whole_number(seed, Phrase("engine.input.seed"), -(2**63), 2**64 - 1),
            bots=tuple(seat_bots(bots, names, self.bots)),
            max_rounds=whole_number(max_rounds, Phrase("engine.input.max_rounds"), 1, MAX_ROUNDS),
            real_dice=flag(real_dice, "real_dice"),
        )

    def _names(self, players: Sequence[str]) -> tuple[str, ...]:
        if not isinstance(players, list | tuple):
            raise BadInput(f"players must be a list of names; got {players!r}.")
        whole_number(len(players), Phrase("engine.input.players"), self.seats[0], self.seats[-1])
        for seat, name in enumerate(players):
            if not _is_name(name):
                got = repr(name)[: 2 * MAX_NAME_LENGTH]
                raise BadInput(Phrase("engine.input.name", most=MAX_NAME_LENGTH, got=got))
            if name in players[:seat]:
                raise BadInput(Phrase("engine.input.name_twice", name=name))
        return tuple(map(str, players))


def _is_name(name: object) -> bool:
    return (
        isinstance(name, str)
        and len(name) <= MAX_NAME_LENGTH
        and bool(name.strip())
        and all(unicodedata.category(letter) not in ("Cc", "Cs") for letter in name)
    )


@dataclass(frozen=True)
class Settings:
    """What is fixed for the length of one game."""

    kit: Kit
    players: tuple[str, ...]
    board: Any
    rules: Any
    seed: int
    bots: tuple[Bot | None, ...]
    max_rounds: int
    real_dice: bool

    def opening(self, position: object = None) -> State:
        return self.kit.opening(self.board, self.rules, self.players, position)

    def referee(self, state: State, table: Table) -> Referee[Any]:
        return self.kit.referee(self.board, self.rules, state, table, self.max_rounds)
