"""The parts of a board file, as types."""

from functools import cached_property
from typing import Annotated, Literal, TypeAlias

import msgspec

from boardlab._base.text import Money, Phrase, Translated
from boardlab.engine.boards.squares import SquareNames
from boardlab.engine.boards.validation import Word, numbered
from boardlab.firstflat import parts
from boardlab.firstflat.names import EXTRAS, FLAT, START, TICKETS
from boardlab.firstflat.rules import MAX_MONEY, Rules

Name: TypeAlias = Translated | str
Amount: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=MAX_MONEY)]
Few: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=100)]
Some: TypeAlias = Annotated[int, msgspec.Meta(ge=1, le=100)]


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A part of a board file."""


class Square(Part, frozen=True):
    """`reconstructed` names what the rulebook's text does not fix: "kind", "arrows" or both."""

    number: int
    kind: Word
    name: Name = ""
    arrows: tuple[int, ...] = ()
    #: Arrows for a player at the top of the career ladder.
    minister_arrows: tuple[int, ...] = ()
    sells: tuple[Word, ...] = ()
    #: The item without which a health square gives nothing.
    needs: Word = ""
    reconstructed: tuple[Word, ...] = ()

    @property
    def label(self) -> Name | Phrase:
        return self.name or Phrase(f"firstflat.square.{self.kind}")


class Item(Part, frozen=True):
    id: Word
    price: Amount
    name: Name = ""


class Career(Part, frozen=True):
    name: Name
    #: One for each of the board's salary columns.
    salaries: tuple[Amount, ...]


class Column(Part, frozen=True):
    """A column of the salary table, and the cards that it takes."""

    id: Word
    work: Few
    health: Few = 0


class Promotion(Part, frozen=True):
    levels: Some
    study: Few


class Gift(Part, frozen=True):
    """What a landing on the start may give: cards of one kind, or "luck" for a luck roll."""

    what: Word
    count: Some = 1


class Loan(Part, frozen=True):
    amount: Annotated[int, msgspec.Meta(ge=1, le=MAX_MONEY)]
    instalment: Amount
    payoff: Amount


class Luck(Part, frozen=True):
    """A line of the luck table. The board file says what `amount` means for each effect."""

    sum: int
    effect: Word
    amount: Amount = 0
    cards: tuple[Word, ...] = ()
    item: Word = ""


class Prices(Part, frozen=True):
    study: Amount
    insurance: Amount
    bank_card: Amount
    train: Amount
    train_with_vip: Amount
    train_vip: Amount
    plane: Amount
    plane_with_vip: Amount
    plane_vip: Amount
    both_vips: Amount
    #: An auction opens at the list price divided by this.
    auction_divisor: Some = 3


class Layout(
    msgspec.Struct,
    frozen=True,
    kw_only=True,
    forbid_unknown_fields=True,
    dict=True,
    cache_hash=True,
):
    format: Literal[1] = 1
    name: Name
    currency: Annotated[str, msgspec.Meta(min_length=1, max_length=8)] = "Ft"
    squares: Annotated[tuple[Square, ...], numbered("square", START)]
    items: tuple[Item, ...]
    columns: tuple[Column, ...]
    careers: tuple[Career, ...]
    promotions: tuple[Promotion, ...] = ()
    gifts: tuple[Gift, ...] = ()
    loans: tuple[Loan, ...] = ()
    luck: tuple[Luck, ...] = ()
    prices: Prices
    rules: Rules = Rules()

    def __repr__(self) -> str:
        name = self.name if isinstance(self.name, str) else self.name.en
        return f"<firstflat board {name!r}, {len(self.squares)} squares>"

    def _repr_svg_(self) -> str | None:
        return parts.svg()(self)

    def square(self, number: int) -> Square:
        return self.squares[number - 1]

    @cached_property
    def square_names(self) -> SquareNames:
        labels = {square.number: square.label for square in self.squares}
        kinds = {at: Phrase(f"firstflat.square.{self.square(at).kind}") for at in labels}
        return SquareNames(self.name, labels, kinds)

    def money(self, amount: int) -> Money:
        return Money(amount, self.currency)

    @cached_property
    def list_prices(self) -> dict[str, int]:
        """The flat and the items: all that a winner must hold."""
        return {item.id: item.price for item in self.items}

    def opening_bid(self, item: str) -> int:
        return max(1, self.list_prices[item] // self.prices.auction_divisor)

    def loan(self, amount: int) -> Loan | None:
        return next((loan for loan in self.loans if loan.amount == amount), None)

    def luck_result(self, total: int) -> Luck:
        return next((line for line in self.luck if line.sum == total), Luck(total, "nothing"))

    def label(self, what: str) -> Name | Phrase:
        """The name of an item, a card, a ticket, an account or anything else that is bought."""
        item = next((item for item in self.items if item.id == what), None)
        return (item.name or item.id) if item else Phrase(f"firstflat.thing.{what}")

    def luck_label(self, line: Luck) -> Phrase:
        """What a line of the luck table does, in a few words."""
        cards = [self.label(card) for card in line.cards]
        either: object = cards[0] if cards else ""
        for card in cards[1:]:
            either = Phrase("firstflat.either", one=either, other=card)
        return Phrase(
            f"firstflat.luck.{line.effect}",
            amount=line.amount,
            money=self.money(line.amount),
            cards=either,
            item=self.label(line.item) if line.item else "",
        )

    def goods(self, number: int) -> tuple[str, ...]:
        """All that `Buy` can name on a square."""
        square = self.square(number)
        return square.sells + EXTRAS.get(square.kind, ())

    @property
    def furniture(self) -> list[str]:
        """The items other than the flat."""
        return [item.id for item in self.items if item.id != FLAT]

    def ticket_price(self, ticket: str, vip: bool) -> int:
        assert ticket in TICKETS
        price: int = getattr(self.prices, f"{ticket}_with_vip" if vip else ticket)
        return price
