"""The options and house rules. `Rules.by_the_book()` is the Hungarian rulebook to the letter."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

from boardlab._base.errors import BadInput, flag, one_of, whole_number
from boardlab._base.text import Phrase
from boardlab.engine.chance import checked_sides
from boardlab.engine.options import Options
from boardlab.engine.spec import MAX_ROUNDS

VARIANTS = ("standard", "short", "timed")
MAX_PLAYERS = 10
MAX_MONEY = 10**12
DEFAULT_MINUTES = 45
#: How many deeds each player is dealt in a short or a timed game.
DEALT_DEEDS = 2

_RANGES = {
    "doubles_limit": (1, 10),
    "jail_turns": (1, 20),
    "salary": (0, MAX_MONEY),
    "fine": (0, MAX_MONEY),
    "starting_cash": (0, MAX_MONEY),
    "minutes": (1, 10_000),
    "rounds": (1, MAX_ROUNDS),
}


@dataclass(frozen=True)
class Rules(Options):
    """How a game is played. Whatever touches movement changes the exact chain too.

    dice: the sides of each die. A double is two or more dice, all equal.
    roll_again_after_jail: a double that frees a prisoner also earns another roll.
    extra_roll_on_double: a double earns another roll.
    doubles_limit: this many doubles in a row send a token to jail; None for no limit.
    jail_turns: the tries for a double before the fine must be paid.
    fine_ends_turn: paying the fine by choice uses up the turn.
    cards_with_replacement: every draw is from the whole deck, as the chain assumes.
    claim_rent: rent is lost unless the owner claims it before the next player rolls.
    double_rent_with_mortgage: a whole group earns double even while part of it is mortgaged.
    free_parking_pot: taxes, fines and card charges are won by landing on Free Parking.
    double_salary_on_start: stopping on START pays the salary twice.
    auctions: a deed that is declined, or left by a bankrupt to the bank, is auctioned.
    salary, fine, starting_cash: None takes the board's amount.
    variant: "standard", "short" or "timed".
    minutes, rounds: the length of a timed game, by the clock (45 by default) or in rounds.
    """

    dice: tuple[int, ...] = (6, 6)
    roll_again_after_jail: bool = False
    extra_roll_on_double: bool = True
    doubles_limit: int | None = 3
    jail_turns: int = 3
    fine_ends_turn: bool = False
    cards_with_replacement: bool = False
    claim_rent: bool = False
    double_rent_with_mortgage: bool = True
    free_parking_pot: bool = False
    double_salary_on_start: bool = False
    auctions: bool = True
    salary: int | None = None
    fine: int | None = None
    starting_cash: int | None = None
    variant: str = "standard"
    minutes: int | None = None
    rounds: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "dice", checked_sides(self.dice))
        one_of(self.variant, "variant", VARIANTS)
        for field in fields(self):
            name, value = field.name, getattr(self, field.name)
            if isinstance(field.default, bool):
                object.__setattr__(self, name, flag(value, name))
            elif name in _RANGES and (value is not None or name == "jail_turns"):
                what = Phrase(f"monopoly.number.{name}")
                object.__setattr__(self, name, whole_number(value, what, *_RANGES[name]))
        if self.variant != "timed" and (self.minutes or self.rounds):
            raise BadInput('minutes and rounds set the length of a game with variant="timed".')
        if self.minutes and self.rounds:
            raise BadInput(Phrase("monopoly.input.one_length"))

    @classmethod
    def by_the_book(cls, **changes: Any) -> Self:
        """The defaults, but rent must be claimed, and paying the fine uses up the turn."""
        return replace(cls(claim_rent=True, fine_ends_turn=True), **changes)

    @property
    def houses_for_hotel(self) -> int:
        return 3 if self.variant == "short" else 4
