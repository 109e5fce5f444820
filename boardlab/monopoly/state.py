"""A Monopoly game between two turns, as plain data."""

import msgspec

from boardlab.engine import referee
from boardlab.monopoly.movement import Token


class Deck(msgspec.Struct, forbid_unknown_fields=True):
    """Cards by their index on the board, from top to bottom.

    The order of the cards not yet seen is left open until each is drawn. So neither a save nor a
    bot can know it, and a rollout shuffles them anew.
    """

    top: list[int]
    unseen: list[int]
    bottom: list[int]

    def take_out(self, card: int) -> bool:
        """Remove a card from wherever it is. Returns False if a player holds it."""
        for pile in (self.unseen, self.bottom, self.top):
            if card in pile:
                pile.remove(card)
                return True
        return False


class Claim(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Rent that is due under `claim_rent`, and not asked for yet."""

    owner: int
    debtor: int
    square: int
    amount: int


class State(referee.State, kw_only=True):
    """Lists are by seat, but `owner`, `level` and `mortgaged` are by square."""

    tokens: list[Token]
    jail_cards: list[list[tuple[str, int]]]
    owner: list[int | None]
    level: list[int]
    mortgaged: list[bool]
    houses: int
    hotels: int
    decks: dict[str, Deck]
    pot: int = 0
    claims: list[Claim] = []  # noqa: RUF012 - msgspec copies a default
    time_up: bool = False
    #: False in a game from a version 1 save, whose recorded moves must stay legal: it has neither
    #: the limits on a doomed debtor nor the offer to lift a mortgage with money still to be raised.
    later_rulings: bool = False


class Debt(msgspec.Struct):
    """A payment that waits for its debtor to raise the money. No creditor means the bank."""

    debtor: int
    creditor: int | None
    amount: int


class TurnNotes(msgspec.Struct):
    """What lasts for one turn only, and so is in no save."""

    #: One debt can open within another, to lift a mortgage on a deed taken in a deal.
    debts: list[Debt] = []
    #: The offers made, by anyone.
    offers: int = 0
    #: For "house" and "hotel": how many each player asked has said they want.
    wanted: dict[str, dict[int, int]] = {}
