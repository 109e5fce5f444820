"""The moves of Monopoly, beside those that the engine gives every game."""

from typing import Any, Self

import msgspec

from boardlab.engine.steps import Bid, EndTurn, Move, Pass, Roll, Rolled


class Buy(Move, frozen=True):
    """Buy the deed just landed on, at its price."""


class PayFine(Move, frozen=True):
    """Pay to leave jail."""


class UseCard(Move, frozen=True):
    """Leave jail with a get-out-of-jail card."""


class Pay(Move, frozen=True):
    """Pay, on a card that offers a Chance card in its place."""


class Draw(Move, frozen=True):
    """Take the Chance card in place of paying."""


class OnDeed(Move, frozen=True):
    square: int

    def numbered(self, board: Any) -> Self:
        return type(self)(board.square_names.if_named(self.square))


class Build(OnDeed, frozen=True):
    """Add a house to a lot, or turn its full set of houses into a hotel."""


class Sell(OnDeed, frozen=True):
    """Sell one house to the bank, or break a hotel down to houses."""


class SellGroup(OnDeed, frozen=True):
    """Sell every building in this square's colour group, hotels whole."""


class Mortgage(OnDeed, frozen=True):
    """Borrow from the bank on a deed."""


class Lift(OnDeed, frozen=True):
    """Pay off a mortgage."""


class Want(Move, frozen=True):
    """How many of the bank's last buildings a player would buy now."""

    count: int


class Bundle(msgspec.Struct, frozen=True, forbid_unknown_fields=True, repr_omit_defaults=True):
    """One side of a deal. `debt` is what a creditor writes off the debt that is open."""

    deeds: tuple[int, ...] = ()
    cash: int = 0
    jail_cards: int = 0
    debt: int = 0

    def numbered(self, board: Any) -> Self:
        deeds = board.square_names.each_if_named(self.deeds)
        return msgspec.structs.replace(self, deeds=deeds)


class Offer(Move, frozen=True):
    """Propose a deal to another seat. `Game.act` takes a player's name for `to` as well."""

    SEAT_FIELDS = ("to",)

    to: int
    give: Bundle = Bundle()
    take: Bundle = Bundle()

    def numbered(self, board: Any) -> Self:
        give, take = (
            side.numbered(board) if isinstance(side, Bundle) else side
            for side in (self.give, self.take)
        )
        return type(self)(self.to, give, take)


class Accept(Move, frozen=True):
    """Agree to the deal on offer."""


class ClaimRent(OnDeed, frozen=True):
    """Ask for the rent that is due on a deed."""


class GoBankrupt(Move, frozen=True):
    """Leave the game, owing more than can be raised."""


class WithdrawOffer(Move, frozen=True):
    """Take back one's own offer of a deal, before it is answered."""


class TimeUp(Move, frozen=True):
    """The agreed time is over: a timed game ends with the turn under way."""


AnyMove = (
    Accept
    | Bid
    | Build
    | Buy
    | ClaimRent
    | Draw
    | EndTurn
    | GoBankrupt
    | Lift
    | Mortgage
    | Offer
    | Pass
    | Pay
    | PayFine
    | Roll
    | Rolled
    | Sell
    | SellGroup
    | TimeUp
    | UseCard
    | Want
    | WithdrawOffer
)
