"""A lone token with no money: the movement rules under the chain's two assumptions.

It has one policy in jail, and it draws cards with replacement.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from boardlab._base.errors import BadInput, one_of
from boardlab._base.text import Phrase
from boardlab.engine.chance import Chance, Throw, dice
from boardlab.engine.tables.exact import Branches
from boardlab.monopoly.board import Board, Card
from boardlab.monopoly.movement import Movement, Place as Place, Token
from boardlab.monopoly.rules import Rules

#: "pay" at once, "stay" as long as allowed, or the chance of doing the first, not the second.
Policy: TypeAlias = str | Fraction
JAIL_POLICIES = {"pay": Fraction(1), "stay": Fraction(0)}
#: The branches of a whole chain. So many take about a second.
MAX_WAYS = 100_000


class Trip(NamedTuple):
    """One roll in full. `throw` is None for a turn that the fine used up."""

    place: Place
    throw: Throw | None
    #: The last card drawn, which may have set the rent or a payment.
    card: Card | None
    #: Every square stopped on, those left at once by a card or for jail too.
    stops: tuple[int, ...]
    salaries: int
    freed: str | None
    jailed: str | None


class Walker(Movement):
    """`roll` answers its chance steps. With `merge`, outcomes that move alike are one branch."""

    _throw: Throw | None
    _card: Card | None
    _stops: tuple[int, ...]
    _salaries: int
    _freed: str | None
    _jailed: str | None

    def __init__(
        self,
        board: Board,
        rules: Rules,
        jail: Policy,
        roll: Callable[[Chance[Any]], Any],
        merge: bool = False,
    ) -> None:
        self.board, self.rules, self.logged = board, rules, True
        self.sends_on = board.sends_on
        if not isinstance(jail, Fraction):
            jail = JAIL_POLICIES[one_of(jail, "jail", JAIL_POLICIES)]
        self._ways_out = Chance({"fine": jail, None: 1 - jail})
        self._roll = roll
        self._dice = dice(*rules.dice, by_total=True)
        self._decks = {
            deck: Chance(card if self._moves(card) or not merge else None for card in cards)
            for deck, cards in board.decks.items()
            if cards
        }
        self._begin()

    def step(self, place: Place, idle_turns: bool = False) -> Place:
        """Where the next roll ends. With `idle_turns`, a turn with no roll is a step too."""
        token, self._stops, self._try = Token(*place), (), place.jail
        if self.start_turn(token) or not idle_turns:
            self.play_roll(token)
        return token.place

    def trip(self, place: Place, idle_turns: bool = False) -> Trip:
        self._begin()
        end = self.step(place, idle_turns)
        return Trip(
            end, self._throw, self._card, self._stops, self._salaries, self._freed, self._jailed
        )

    def way_out(self) -> str | None:
        if self._try > 1 and None in self._ways_out.outcomes:
            return None
        ways = self._ways_out
        return self._roll(ways) if len(ways.outcomes) > 1 else ways.outcomes[0]

    def throw(self, purpose: str) -> Throw:
        throw: Throw = self._roll(self._dice)
        return throw

    def draw(self, deck: str) -> Card | None:
        card: Card | None = self._roll(self._decks[deck])
        return card

    def draws_instead(self, card: Card) -> bool:
        return False

    def freed(self, how: str) -> None:
        self._freed = how

    def jailed(self, cause: str) -> None:
        self._jailed = cause

    def moved(self, token: Token, steps: int, salaries: int) -> None:
        self._stops += (token.square,)
        self._salaries += salaries

    def rested(self, token: Token, throw: Throw, card: Card | None) -> None:
        self._throw, self._card = throw, card

    def _moves(self, card: Card) -> bool:
        return card.effect == "jail" or self.board.steps_of(card, 0) is not None

    def _begin(self) -> None:
        self._throw = self._card = self._freed = self._jailed = None
        self._salaries = 0


def count_ways(board: Board, rules: Rules) -> int:
    """About how many branches the chain has: its states, times throws, times chains of cards."""
    size = len(board.squares)

    @cache
    def from_square(square: int) -> int:
        moves = {board.steps_of(card, square) for card in board.decks.get(board.kinds[square], ())}
        return (
            sum(1 if steps is None else from_square((square + steps) % size) for steps in moves)
            or 1
        )

    throws = dice(*rules.dice, by_total=True).outcomes
    rolls_again = rules.extra_roll_on_double and any(throw.double for throw in throws)
    counts_doubles = rules.doubles_limit if board.jail is not None else None
    levels = (counts_doubles or 2) if rolls_again else 1
    return levels * len(throws) * sum(map(from_square, range(size)))


class Brancher:
    """The exact weights of what one step can bring, from any place."""

    def __init__(self, board: Board, rules: Rules, jail: Policy, merge: bool = True) -> None:
        if (ways := count_ways(board, rules)) > MAX_WAYS:
            raise BadInput(Phrase("monopoly_board.too_much", ways=ways, most=MAX_WAYS))
        self._branches = Branches()
        self._walker = Walker(board, rules, jail, self._branches, merge)

    def places(self, place: Place, idle_turns: bool = False) -> dict[Place, int]:
        return self._branches.weigh(lambda: self._walker.step(place, idle_turns))

    def trips(self, place: Place, idle_turns: bool = False) -> dict[Trip, int]:
        return self._branches.weigh(lambda: self._walker.trip(place, idle_turns))
