"""How a token moves: dice, doubles, cards and jail.

This is the only statement of those rules. The game runs it with seeded or real dice, and the
exact chain runs it down every branch; each fills in the hooks in its own way.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import msgspec

from boardlab.engine.chance import Throw
from boardlab.monopoly.board import Board, Card
from boardlab.monopoly.rules import Rules


class Place(NamedTuple):
    """A state of the chain. `jail` is 0 for a free token, else the try that comes next."""

    square: int
    doubles: int = 0
    jail: int = 0

    def row(self, board: Board) -> int:
        """Where a table of landings counts this place: at its square, or in jail after them."""
        return len(board.squares) if self.jail else self.square

    def __str__(self) -> str:
        return f"jail {self.jail}" if self.jail else f"{self.square}" + "′" * self.doubles


class Token(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    """`doubles` counts those rolled so far in this turn. `jail` is the try that comes next."""

    square: int = 0
    doubles: int = 0
    jail: int = 0

    @property
    def place(self) -> Place:
        return Place(self.square, self.doubles, self.jail)


class Movement(ABC):
    board: Board
    rules: Rules
    #: Whether `moved` is told of every move, or only of those that earn a salary.
    logged: bool
    #: The board's, which takes longer to look up there.
    sends_on: tuple[str | None, ...]

    @abstractmethod
    def way_out(self) -> str | None:
        """A prisoner's choice as the turn starts: "fine", "card", or None to try for a double."""

    @abstractmethod
    def throw(self, purpose: str) -> Throw: ...

    @abstractmethod
    def draw(self, deck: str) -> Card | None: ...

    @abstractmethod
    def draws_instead(self, card: Card) -> bool:
        """The choice on a card that offers a Chance card in place of a payment."""

    @abstractmethod
    def freed(self, how: str) -> None:
        """The prisoner leaves by "fine", "card", "double" or "last_try"."""

    @abstractmethod
    def jailed(self, cause: str) -> None:
        """The token has been put in jail by "square", "card" or "doubles"."""

    @abstractmethod
    def moved(self, token: Token, steps: int, salaries: int) -> None: ...

    @abstractmethod
    def rested(self, token: Token, throw: Throw, card: Card | None) -> None:
        """The roll has ended. `card` is the last one drawn, whether or not it moved the token."""

    def start_turn(self, token: Token) -> bool:
        """Let a prisoner buy their freedom. Returns whether the turn has a roll."""
        if token.jail and (how := self.way_out()):
            self._free(token, how)
            return not (how == "fine" and self.rules.fine_ends_turn)
        return True

    def play_roll(self, token: Token) -> None:
        """One roll and all that follows. The turn goes on while `token.doubles` is not 0."""
        if token.jail:
            throw = self.throw("jail")
            card = self._try_for_double(token, throw)
        elif (throw := self.throw("move")).double:
            card = self._move_by_double(token, throw)
        else:
            if token.doubles:
                token.doubles = 0
            card = self._move(token, throw.total, None)
        self.rested(token, throw, card)

    def _move_by_double(self, token: Token, throw: Throw) -> Card | None:
        rules = self.rules
        if rules.doubles_limit is None or self.board.jail is None:
            # With no limit there is nothing to count, and the chain stays finite.
            token.doubles = int(rules.extra_roll_on_double)
        elif token.doubles + 1 < rules.doubles_limit:
            token.doubles += rules.extra_roll_on_double
        else:
            self._jail(token, "doubles")
            return None
        return self._move(token, throw.total, None)

    def _try_for_double(self, token: Token, throw: Throw) -> Card | None:
        rules = self.rules
        if throw.double:
            self._free(token, "double")
            token.doubles = int(rules.roll_again_after_jail and rules.extra_roll_on_double)
        elif token.jail < rules.jail_turns:
            token.jail += 1
            return None
        else:
            self._free(token, "last_try")
        return self._move(token, throw.total, None)

    def _move(self, token: Token, steps: int, card: Card | None) -> Card | None:
        sends_on = self.sends_on
        token.square = square = token.square + steps
        if square < 0 or square >= len(sends_on):
            laps, square = divmod(square, len(sends_on))
            token.square = square
            bonus = not square and self.rules.double_salary_on_start
            self.moved(token, steps, laps + bonus if laps > 0 else 0)
        elif self.logged:
            self.moved(token, steps, 0)
        if (kind := sends_on[square]) is None:
            return card
        if kind == "go_to_jail":
            self._jail(token, "square")
            return card
        return self._draw_and_obey(token, kind)

    def _draw_and_obey(self, token: Token, deck: str) -> Card | None:
        card = self.draw(deck)
        if card is None:
            return None
        if (steps := self.board.steps_of(card, token.square)) is not None:
            return self._move(token, steps, card)
        if card.effect == "pay_or_draw" and self.draws_instead(card):
            return self._draw_and_obey(token, "chance")
        if card.effect == "jail":
            self._jail(token, "card")
        return card

    def _jail(self, token: Token, cause: str) -> None:
        assert self.board.jail is not None
        token.square, token.doubles, token.jail = self.board.jail, 0, 1
        self.jailed(cause)

    def _free(self, token: Token, how: str) -> None:
        self.freed(how)
        token.jail = 0
