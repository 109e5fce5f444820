"""Monopoly's luck: the rent that fell due at each roll, against its mean from that place."""

from collections import defaultdict

from boardlab.coach.hindsight import Hindsight
from boardlab.engine.steps import Event
from boardlab.monopoly.board import Card
from boardlab.monopoly.movement import Place
from boardlab.monopoly.odds.outlook import turn_odds
from boardlab.monopoly.view import View

PAID, RECEIVED = "rent_paid", "rent_received"


class RentLuck(Hindsight):
    """Rent counts in full as it falls due, even if it bankrupts the visitor or is never claimed."""

    SOURCES = (PAID, RECEIVED)
    COSTS = (PAID,)

    _pips = 0
    _card: Card | None = None
    _from = Place(0)

    def notice(self, view: View, event: Event) -> None:
        seat = event.player
        if seat is None:
            return
        match event:
            case Event(kind="roll", detail="move" | "jail", amount=int(pips)):
                self._pips, self._card = pips, None
                self._from = view.state.tokens[seat].place
            case Event(kind="card", detail=str(deck), amount=int(index)):
                self._card = view.board.decks[deck][index]
            case Event(kind="blank_card"):
                self._card = None
            case Event(kind="roll", detail="utility", amount=int(pips)):
                self._owe(view, seat, view.state.tokens[seat].square, pips)
            case Event(kind="rest", square=int(square)):
                self._expect_rent(view, seat)
                if not view.board.rolls_for_rent(square, self._card):
                    self._owe(view, seat, square, self._pips)

    def _owe(self, view: View, seat: int, square: int, pips: int) -> None:
        owner = view.state.owner[square]
        if owner is not None and owner != seat:
            rent = view.rent(square, pips, self._card)
            self.got[seat, PAID] -= rent
            self.got[owner, RECEIVED] += rent

    def _expect_rent(self, view: View, seat: int) -> None:
        """Entered once the token rests, so that a roll cut short counts on neither side."""
        odds = turn_odds(view.board, view.rules)
        rents: dict[int, list[tuple[float, float]]] = defaultdict(list)
        for trip, chance in odds.trips(self._from):
            owner = view.state.owner[trip.place.square]
            if owner is not None and owner != seat:
                rent = view.rent(trip.place.square, odds.pips(trip), trip.card)
                rents[owner].append((rent, chance))
        for owner, owed in rents.items():
            self.expect(owner, RECEIVED, owed)
        self.expect(seat, PAID, ((-rent, p) for owed in rents.values() for rent, p in owed))
