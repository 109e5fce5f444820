"""A turn of Monopoly from start to end: the movement rules, with money and choices attached."""

from collections.abc import Callable
from types import MappingProxyType
from typing import Any

from boardlab.engine.chance import Throw, dice
from boardlab.engine.steps import Decision, Move, Roll, StepIn, Table
from boardlab.monopoly import legal, moves
from boardlab.monopoly.board import Board, Card
from boardlab.monopoly.movement import Movement, Token
from boardlab.monopoly.referee import buildings, cards, deals, debt, deeds, rent
from boardlab.monopoly.referee.play import Play
from boardlab.monopoly.rules import DEALT_DEEDS, MAX_PLAYERS, Rules
from boardlab.monopoly.state import Claim, State
from boardlab.monopoly.view import View

_ON_A_SQUARE: dict[type[Move], Callable[[Play, int, int], None]] = {
    moves.Build: buildings.buy,
    moves.Mortgage: deeds.mortgage,
    moves.Lift: deeds.lift,
    moves.Sell: buildings.sell,
    moves.SellGroup: buildings.sell_group,
    moves.ClaimRent: rent.collect,
}
#: By seat: the two questions of nearly every turn, made once.
_TO_ROLL = tuple(Decision("roll", seat) for seat in range(MAX_PLAYERS))
_TO_END = tuple(Decision("end_turn", seat) for seat in range(MAX_PLAYERS))


class Referee(Play, Movement):
    PAUSES = frozenset({"roll", "jail"})
    NEWS = (moves.TimeUp,)
    SAME_DICE = MappingProxyType({"jail": "move"})

    def __init__(
        self, board: Board, rules: Rules, state: State, table: Table, max_rounds: int
    ) -> None:
        super().__init__(board, rules, state, table, max_rounds)
        self.view = View.of(board, rules, state, self.bot_table, max_rounds)
        self.holdings = self.view.holdings
        self._dice, self.sends_on = dice(*rules.dice), board.sends_on
        self._seat, self.closing = state.current, state.time_up

    charge = debt.charge

    def snapshot(self) -> object:
        return self.state, self.view.notes, self.holdings.tables()

    def unasked(self, decision: Decision) -> tuple[int, Move] | None:
        if decision.kind in ("roll", "jail", "end_turn") and self.state.claims:
            claim = self.state.claims[0]
            return claim.owner, moves.ClaimRent(claim.square)
        return None

    def set_up(self) -> None:
        tied = self.seats_from(0)
        while len(tied) > 1:
            totals = [self.table.roll(self._dice, seat, "order").total for seat in tied]
            highest = max(totals)
            tied = [seat for seat, total in zip(tied, totals, strict=True) if total == highest]
        self.state.first = tied[0]
        self.table.tell("first", tied[0])
        if self.rules.variant != "standard":
            undealt = list(self.board.deeds)
            for seat in self.seats_from(tied[0]) * DEALT_DEEDS:
                deed = self.table.deal(undealt, "deeds")
                undealt.remove(deed)
                self.holdings.set_owner(deed, seat)
                self.credit(seat, -self.board.squares[deed].price, "dealt", square=deed)

    def take_turn(self, seat: int) -> None:
        self._seat, state, notes = seat, self.state, self.view.notes
        if notes.offers or notes.wanted:
            notes.offers, notes.wanted = 0, {}
        token = state.tokens[seat]
        if state.claims:
            rent.last_call(self, seat)
        rolls = not token.jail or self.start_turn(token)
        while rolls:
            # A prisoner has just chosen to roll, and is not asked twice.
            if not token.jail:
                self.ask(_TO_ROLL[seat])
            if state.claims:
                rent.lapse(self, seat)
            self.play_roll(token)
            rolls = token.doubles > 0
        if legal.can_invest(self.view, seat):
            self.ask(_TO_END[seat])

    def ending_due(self) -> str | None:
        state, rounds = self.state, self.rules.rounds
        if state.time_up or (rounds and state.round >= rounds):
            return "time_up"
        return super().ending_due()

    def ask(self, decision: Decision) -> Move:
        while type(move := self.table.ask(decision)) not in legal.ANSWERS[decision.kind]:
            if type(move) is StepIn and type(move.action) is moves.WithdrawOffer:
                break
            self.carry_out(decision.seat, move)
        return move

    def way_out(self) -> str | None:
        answer = self.ask(Decision("jail", self._seat, None, self.view.fine))
        if type(answer) is Roll:
            return None
        return "card" if type(answer) is moves.UseCard else "fine"

    def throw(self, purpose: str) -> Throw:
        return self.table.roll(self._dice, self._seat, purpose)

    def draw(self, deck: str) -> Card | None:
        return cards.draw(self, self._seat, deck)

    def draws_instead(self, card: Card) -> bool:
        answer = self.ask(Decision("pay_or_draw", self._seat, amount=card.amount))
        return isinstance(answer, moves.Draw)

    def freed(self, how: str) -> None:
        if how == "card":
            cards.give_back(self, self._seat)
        elif how != "double":
            self.charge(self._seat, self.view.fine, "fine")
        self.table.tell("freed", self._seat, detail=how)

    def jailed(self, cause: str) -> None:
        self.table.tell("jailed", self._seat, self.board.jail, detail=cause)

    def moved(self, token: Token, steps: int, salaries: int) -> None:
        if self.logged:
            self.table.tell("move", self._seat, token.square, 0, None, steps)
        if salaries:
            self.credit(self._seat, salaries * self.view.salary, "salary")

    def rested(self, token: Token, throw: Throw, card: Card | None) -> None:
        seat, square = self._seat, token.square
        if token.jail:
            self.table.tell("rest", seat, square, amount=token.jail, detail="jail")
            return
        if self.logged:
            self.table.tell("rest", seat, square)
        if (owner := self.state.owner[square]) is not None:
            if owner == seat or self.state.mortgaged[square]:
                return
            if card and self.board.rolls_for_rent(square, card):
                throw = self.throw("utility")
            amount = self.view.rent(square, throw.total, card)
            if self.rules.claim_rent:
                rent.open_claim(self, Claim(owner, seat, square, amount))
            else:
                self.charge(seat, amount, "rent", owner, square)
        elif (title := self.view.titles[square]).siblings:
            deeds.offer_for_sale(self, seat, square)
        elif title.kind == "tax":
            self.charge(seat, self.board.squares[square].amount, "tax", None, square)
        elif title.kind == "parking" and self.state.pot:
            pot, self.state.pot = self.state.pot, 0
            self.credit(seat, pot, "pot", square=square)
        elif card:
            cards.settle(self, seat, card)

    def carry_out(self, seat: int, move: Any) -> None:
        if (act := _ON_A_SQUARE.get(type(move))) is not None:
            act(self, seat, move.square)
        elif isinstance(move, moves.Offer):
            deals.propose(self, seat, move)
        elif isinstance(move, StepIn):
            self.carry_out(move.seat, move.action)
        else:
            assert isinstance(move, moves.TimeUp)
            self.state.time_up = self.closing = True
            self.table.tell("time_up")
