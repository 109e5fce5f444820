"""The parts of a board, and the tables that follow from them."""

from functools import cached_property
from typing import Annotated, Literal, TypeAlias

import msgspec

from boardlab._base.text import Phrase, Translated
from boardlab.engine.boards.squares import SquareNames
from boardlab.engine.boards.validation import Word, numbered
from boardlab.monopoly import parts
from boardlab.monopoly.board.bits import Bits, bits_of
from boardlab.monopoly.rules import MAX_MONEY, Rules

MAX_SQUARES = 120
MAX_CARDS = 100
DECKS = ("chance", "chest")
DEED_KINDS = ("lot", "railway", "utility")
#: A lot's level is its number of houses, or this.
HOTEL = 5

Name: TypeAlias = str | Translated
Deeds: TypeAlias = tuple[int, ...]
Amount = Annotated[int, msgspec.Meta(ge=0, le=MAX_MONEY)]
Count = Annotated[int, msgspec.Meta(ge=0, le=1_000)]
SquareKind = Literal[
    "start", "lot", "railway", "utility", "tax", "chance", "chest", "jail", "go_to_jail", "parking"
]
Effect = Literal[
    "forward",
    "back_to",
    "ahead",
    "back",
    "next_railway",
    "next_utility",
    "jail",
    "free",
    "gain",
    "pay",
    "pay_each",
    "collect_each",
    "repairs",
    "pay_or_draw",
]


class _Entry(
    msgspec.Struct,
    frozen=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
    repr_omit_defaults=True,
):
    pass


class Square(_Entry, frozen=True):
    """`rent` is by level for a lot, by number owned for a railway, and per pip for a utility."""

    kind: SquareKind
    name: Name
    group: Word = ""
    price: Amount = 0
    house: Amount = 0
    rent: tuple[Amount, ...] = ()
    amount: Amount = 0

    @property
    def label(self) -> Name:
        return self.name

    @property
    def loan(self) -> int:
        """What a mortgage brings."""
        return self.price // 2

    @property
    def interest(self) -> int:
        """A tenth of the loan, rounded up."""
        return -(-self.loan // 10)

    @property
    def resale(self) -> int:
        """What the bank pays for one building: half its price."""
        return self.house // 2


class Title(msgspec.Struct, frozen=True, gc=False):
    """What the rules look up about a deed many times a turn, worked out once."""

    kind: str
    siblings: Deeds
    #: The siblings again, and once more if they are a colour group.
    family: Bits
    group: Bits
    price: int
    rent: tuple[int, ...]
    house: int
    resale: int
    loan: int
    interest: int
    lift_cost: int


class Group(_Entry, frozen=True):
    id: Word
    name: Name
    colour: Annotated[str, msgspec.Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]


class Card(_Entry, frozen=True):
    """`text` is only the story: what the card does is worded from its effect, so it cannot lie."""

    effect: Effect
    text: Name = ""
    to: Count | None = None
    steps: Count = 0
    amount: Amount = 0
    house: Amount = 0
    hotel: Amount = 0
    rent_factor: Count = 1
    per_pip: Amount = 0


Deck: TypeAlias = Annotated[
    tuple[Card, ...], msgspec.Meta(max_length=MAX_CARDS), numbered("card", 0)
]


class Layout(_Entry, frozen=True, dict=True, cache_hash=True):
    name: Name
    starting_cash: Amount
    salary: Amount
    fine: Amount
    squares: Annotated[
        tuple[Square, ...],
        msgspec.Meta(min_length=4, max_length=MAX_SQUARES),
        numbered("square", 0),
    ]
    groups: Annotated[tuple[Group, ...], msgspec.Meta(max_length=MAX_SQUARES)] = ()
    chance: Deck = ()
    chest: Deck = ()
    currency: Annotated[str, msgspec.Meta(min_length=1, max_length=8)] = "Ft"
    #: The starting cash as (value, count) of each banknote. They are shown, not tracked.
    notes: Annotated[tuple[tuple[Amount, Count], ...], msgspec.Meta(max_length=20)] = ()
    houses: Count = 32
    hotels: Count = 12
    rules: Rules = Rules()
    format: Literal[1] = 1

    def __repr__(self) -> str:
        name = self.name.en if isinstance(self.name, Translated) else self.name
        return f"<Monopoly board {name!r}, {len(self.squares)} squares>"

    def _repr_svg_(self) -> str | None:
        return parts.svg()(self)

    @cached_property
    def square_names(self) -> SquareNames:
        labels = {at: square.name for at, square in enumerate(self.squares)}
        jails = [] if self.jail is None else [self.jail]
        visiting = {at: Phrase("monopoly_board.visiting", jail=labels[at]) for at in jails}
        return SquareNames(self.name, labels, visiting)

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        return tuple(square.kind for square in self.squares)

    @cached_property
    def sends_on(self) -> tuple[str | None, ...]:
        """By square: its kind, if a token may leave it again within the same roll."""
        return tuple(kind if kind in (*DECKS, "go_to_jail") else None for kind in self.kinds)

    @cached_property
    def jail(self) -> int | None:
        return self.kinds.index("jail") if "jail" in self.kinds else None

    @cached_property
    def decks(self) -> dict[str, tuple[Card, ...]]:
        return {"chance": self.chance, "chest": self.chest}

    @cached_property
    def deeds(self) -> tuple[int, ...]:
        return tuple(index for index, kind in enumerate(self.kinds) if kind in DEED_KINDS)

    @cached_property
    def siblings(self) -> dict[int, tuple[int, ...]]:
        """For each deed: its whole colour group, or all the railways, or all the utilities."""
        sets: dict[tuple[str, str], list[int]] = {}
        for deed in self.deeds:
            sets.setdefault((self.kinds[deed], self.squares[deed].group), []).append(deed)
        return {deed: tuple(members) for members in sets.values() for deed in members}

    @cached_property
    def colour_groups(self) -> tuple[tuple[int, ...], ...]:
        lots = (deed for deed in self.deeds if self.kinds[deed] == "lot")
        return tuple(dict.fromkeys(self.siblings[lot] for lot in lots))

    @cached_property
    def titles(self) -> tuple[Title, ...]:
        """By square. One with no deed has no siblings, and every amount 0."""
        return tuple(
            Title(
                square.kind,
                siblings := self.siblings.get(index, ()),
                bits_of(siblings),
                bits_of(siblings) if square.kind == "lot" else 0,
                square.price,
                square.rent,
                square.house,
                square.resale,
                square.loan,
                square.interest,
                square.loan + square.interest,
            )
            for index, square in enumerate(self.squares)
        )

    @cached_property
    def cheapest_house(self) -> int:
        return min((square.house for square in self.squares if square.house), default=0)

    @cached_property
    def bid_step(self) -> int:
        """A round amount that suits this board's prices, for jumps in bids and offers."""
        cheapest = min((self.squares[deed].price for deed in self.deeds), default=1)
        return int(10 ** (len(str(cheapest)) - 1))

    def rolls_for_rent(self, square: int, card: Card | None) -> bool:
        """Who comes to a utility by a card rolls anew for its rent."""
        return card is not None and self.kinds[square] == "utility"

    def steps_of(self, card: Card, square: int) -> int | None:
        """How far a card drawn on this square moves a token: negative if back, None if not."""
        size = len(self.squares)
        match card.effect:
            case "forward" if card.to is not None:
                return (card.to - square) % size or size
            case "back_to" if card.to is not None:
                return -((square - card.to) % size or size)
            case "ahead":
                return card.steps
            case "back":
                return -card.steps
            case "next_railway" | "next_utility":
                onward = self.kinds[square + 1 :] + self.kinds[: square + 1]
                return onward.index(card.effect.removeprefix("next_")) + 1
        return None
