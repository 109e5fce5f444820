"""First Flat's moves. `Roll`, `Rolled`, `Bid` and `Pass` are the engine's."""

from typing import Any, Self, TypeAlias

from boardlab.engine.steps import Bid as Bid, Move, Pass as Pass, Roll as Roll, Rolled as Rolled


class Borrow(Move, frozen=True):
    amount: int


class RepayLoan(Move, frozen=True):
    """End the loan for good."""


class Go(Move, frozen=True):
    """Keep the roll, and stay on this square: where the dice lead, or along arrows from there."""

    square: int

    def numbered(self, board: Any) -> Self:
        return type(self)(board.square_names.if_named(self.square))


class UseTicket(Move, frozen=True):
    """Hand in a "train" or a "plane" ticket for a new roll."""

    ticket: str


class DrawSalary(Move, frozen=True):
    column: str


class Take(Move, frozen=True):
    """Choose among gifts: a kind of card or ticket, or "luck" for a luck roll."""

    what: str


class Overtime(Move, frozen=True):
    """Hand in a health card for a second work card."""


class Promote(Move, frozen=True):
    levels: int


class Buy(Move, frozen=True):
    """An item by its id, or one of `names.EXTRAS`. Only tickets come by more than one."""

    what: str
    count: int = 1


class OpenAuction(Move, frozen=True):
    """Put an item up and make the first bid, which is by default the opening price."""

    item: str
    amount: int | None = None


class PlayLottery(Move, frozen=True):
    """Buy the plain ticket, or the dearer one that can win the jackpot too."""

    jackpot: bool = False


class Deposit(Move, frozen=True):
    """Move cash to "notes" or "housing"."""

    account: str
    amount: int


class Withdraw(Move, frozen=True):
    account: str
    amount: int


AnyMove: TypeAlias = (
    Bid
    | Borrow
    | Buy
    | Deposit
    | DrawSalary
    | Go
    | OpenAuction
    | Overtime
    | Pass
    | PlayLottery
    | Promote
    | RepayLoan
    | Roll
    | Rolled
    | Take
    | UseTicket
    | Withdraw
)
