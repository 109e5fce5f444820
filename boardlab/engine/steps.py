"""What passes between rules and players: decisions, moves and events."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Protocol, Self, TypeVar

import msgspec

from boardlab.engine.chance import Chance, Dice, Throw

T = TypeVar("T")
#: What a column of a table can hold. It is checked when a save is read.
Int64 = Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]


class Move(msgspec.Struct, frozen=True, tag_field="move", forbid_unknown_fields=True):
    """A player's answer to a decision. Saves store the class name and the fields."""

    #: The fields that hold a seat, for which a caller may give the player's name.
    SEAT_FIELDS: ClassVar[tuple[str, ...]] = ()

    def numbered(self, board: Any) -> Self:
        """Return the move with a number in place of each square that it gives by name."""
        return self


class Roll(Move, frozen=True):
    """Throw the dice."""


class Rolled(Move, frozen=True):
    """What real dice showed."""

    faces: tuple[int, ...]


class Bid(Move, frozen=True):
    amount: int


class Pass(Move, frozen=True):
    """Decline what is on offer, or leave an auction for good."""


class EndTurn(Move, frozen=True):
    """Hand the dice on."""


class StepIn(Move, frozen=True):
    """How a table hands the rules a move by someone other than the player who was asked."""

    seat: int
    action: Move


class Decision(msgspec.Struct, frozen=True, repr_omit_defaults=True, gc=False):
    """Who must choose now, and what. Each game's manual says which kind fills which field."""

    kind: str
    seat: int
    square: int | None = None
    amount: int = 0
    other: int | None = None
    about: Any = None
    player: str = ""


class Event(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Something that happened. `player` gains `cash`; `other`, or else the bank, loses it."""

    turn: Int64
    kind: str
    player: int | None = None
    square: Int64 | None = None
    cash: Int64 = 0
    other: int | None = None
    amount: Int64 | None = None
    detail: str | None = None
    dice: tuple[int, ...] | None = None

    @classmethod
    def of_roll(cls, turn: int, seat: int, purpose: str, throw: Throw) -> "Event":
        return cls(turn, "roll", seat, amount=throw.total, detail=purpose, dice=throw.faces)


class Table(Protocol):
    """All that rules may ask of the world."""

    @property
    def logs(self) -> bool:
        """Whether `tell` has a reader."""

    def roll(self, dice: Dice, seat: int, purpose: str) -> Throw:
        """A throw by a player, who may use real dice. It is logged as a "roll" event."""

    def pick(self, chance: Chance[Any], purpose: str) -> Any:
        """Any other chance step."""

    def deal(self, cards: Sequence[T], pile: str) -> T:
        """The next of a shuffled pile's unseen cards, whichever turn draws it."""

    def ask(self, decision: Decision) -> Move:
        """A legal move."""

    def tell(
        self,
        kind: str,
        player: int | None = None,
        square: int | None = None,
        cash: int = 0,
        other: int | None = None,
        amount: int | None = None,
        detail: str | None = None,
    ) -> None:
        """Log an event."""

    def is_bot(self, seat: int) -> bool: ...

    def whim(self) -> float:
        """A number in [0, 1) for a bot that chooses at random."""
