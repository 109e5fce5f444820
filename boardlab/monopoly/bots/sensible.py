"""The default bot. To write your own, subclass it and override one decision."""

from collections.abc import Iterable
from itertools import islice
from math import ceil, floor, inf

from boardlab.engine import bots
from boardlab.engine.steps import Bid, Decision, EndTurn, Move, Pass, Roll
from boardlab.monopoly import moves
from boardlab.monopoly.board import HOTEL
from boardlab.monopoly.board.bits import squares_in
from boardlab.monopoly.bots import bargaining
from boardlab.monopoly.bots.thumb import rules_of_thumb
from boardlab.monopoly.legal import ANSWERS
from boardlab.monopoly.moves import Bundle, Offer
from boardlab.monopoly.refusals import why_not_sell
from boardlab.monopoly.view import View

_ROLL, _END_TURN = Roll(), EndTurn()
#: The roll by which a utility's rent is judged.
MEAN_ROLL = 7
OFFERS_A_TURN = 2
#: It lets the other side of a deal gain this much more than it does itself.
CONCESSION = 0.2
#: The last deed that a rival lacks is worth at least this many times its price.
BLOCKING = 1.3


class Bot(bots.Bot):
    """Buys what it can afford, trades to complete groups, and builds with what it can spare.

    Each kind of decision is answered by the method of that name, which is given the position
    (`view`) and the `decision`, and returns a move.
    """

    NAME = "sensible"
    GAME = "monopoly"
    TRUSTED = True
    DECISIONS = frozenset(ANSWERS)
    ROUNDS_BETWEEN_DEALS = 4

    def reserve(self, view: View, seat: int) -> int:
        """The cash to keep for rents: little while the board is bare, more as it is built up."""
        board, state = view.board, view.state
        built = board.houses - state.houses + HOTEL * (board.hotels - state.hotels)
        percent = 4 + built // 2 if built < 32 else 20
        return floor(board.starting_cash * percent // 100 * self.temper.reserve)

    def roll(self, view: View, decision: Decision) -> Move:
        """Offer a deal, or else build, or else roll. After a deal or a house it is asked again."""
        return self.propose(view, decision.seat) or self.invest(view, decision.seat) or _ROLL

    def end_turn(self, view: View, decision: Decision) -> Move:
        return self.invest(view, decision.seat) or _END_TURN

    def jail(self, view: View, decision: Decision) -> Move:
        """Leave while there are deeds to buy; stay once others have built."""
        seat, state = decision.seat, view.state
        if business := self.propose(view, seat) or self.invest(view, seat):
            return business
        if view.holdings.built & ~view.holdings.owned[seat]:
            return _ROLL
        if state.jail_cards[seat]:
            return moves.UseCard()
        spare = state.cash[seat] - self.reserve(view, seat)
        return moves.PayFine() if spare >= view.fine else _ROLL

    def buy(self, view: View, decision: Decision) -> Move:
        seat, deed, price = decision.seat, decision.square, decision.amount
        assert deed is not None
        if view.state.cash[seat] - price >= self.reserve(view, seat):
            return moves.Buy()
        if min(self.top_bid(view, seat, deed), view.raisable(seat)) < price:
            return Pass()
        if view.state.cash[seat] >= price:
            return moves.Buy()
        return self.mortgage_one(view, seat, view.titles[deed].siblings) or self.raise_money(
            view, seat
        )

    def bid(self, view: View, decision: Decision) -> Move:
        assert decision.square is not None
        return _jump(view, decision, self.top_bid(view, decision.seat, decision.square))

    def top_bid(self, view: View, seat: int, deed: int) -> int:
        """The most that a deed is worth paying, within the player's means."""
        title, cash, reserve = view.titles[deed], view.state.cash[seat], self.reserve(view, seat)
        price, owned = title.price, view.holdings.owned
        worth = bargaining.change_in_worth(view, seat, (deed,), ())
        if (rest := title.family ^ 1 << deed) and not owned[seat] & rest:
            for theirs in owned:
                if theirs & rest == rest:
                    worth = max(worth, BLOCKING * price)
        if worth <= price:
            most, means = price, cash - reserve
        else:
            most = floor((worth + price) / 2)
            means = cash + view.holdings.assets[seat] // 3 - reserve // 2
        return min(int(most * self.temper.bidding), means)

    def want(self, view: View, decision: Decision) -> Move:
        seat = decision.seat
        price = _dearest_building(view, decision)
        spare = view.state.cash[seat] - self.reserve(view, seat)
        return moves.Want(max(0, min(decision.amount, spare // price)))

    def bid_building(self, view: View, decision: Decision) -> Move:
        spare = view.state.cash[decision.seat] - self.reserve(view, decision.seat)
        most = 1.5 * _dearest_building(view, decision) * self.temper.bidding
        return _jump(view, decision, min(spare, int(most)))

    def place(self, view: View, decision: Decision) -> Move:
        rank, level = rules_of_thumb(view.board, view.ladder).rank, view.state.level
        lots = view.sites_for(decision.seat, decision.about)
        return moves.Build(min(lots, key=lambda lot: rank[lot][level[lot]]))

    def deal(self, view: View, decision: Decision) -> Move:
        seat, offer = decision.seat, decision.about
        assert decision.other is not None
        outlay = offer.take.cash - offer.give.cash
        if outlay > 0 and view.state.cash[seat] - outlay < self.reserve(view, seat) // 2:
            return Pass()
        likes = self.likes(view, seat, decision.other, offer.give, offer.take)
        return moves.Accept() if likes else Pass()

    def likes(self, view: View, seat: int, other: int, gets: Bundle, gives: Bundle) -> bool:
        """Whether it gains by a deal, and nearly as much as the other side does."""
        mine = bargaining.prospect(view, seat, gets, gives)(0)
        theirs = bargaining.prospect(view, other, gives, gets)(0)
        trading = self.temper.trading
        return trading > 0 and mine > 0 and mine >= (1 - CONCESSION * trading) * theirs

    def lift(self, view: View, decision: Decision) -> Move:
        seat, deed = decision.seat, decision.square
        assert deed is not None
        spare = view.state.cash[seat] - 2 * self.reserve(view, seat)
        return moves.Lift(deed) if spare >= decision.amount and not view.debt else Pass()

    def debt(self, view: View, decision: Decision) -> Move:
        if view.raisable(decision.seat) < decision.amount:
            return moves.GoBankrupt()
        return self.raise_money(view, decision.seat)

    def raise_money(self, view: View, seat: int) -> Move:
        """Mortgage what can be mortgaged, and only then sell the buildings that earn least."""
        if mortgage := self.mortgage_one(view, seat):
            return mortgage
        loss, level = rules_of_thumb(view.board, view.ladder).loss, view.state.level
        built = view.holdings.owned[seat] & view.holdings.built
        tops = squares_in(built & view.holdings.tops)
        for _, lot in sorted([(loss[lot][level[lot]], lot) for lot in tops]):
            if not why_not_sell(view, seat, lot):
                return moves.Sell(lot)
        return moves.SellGroup(squares_in(built)[0])

    def claim(self, view: View, decision: Decision) -> Move:
        assert decision.square is not None
        return moves.ClaimRent(decision.square)

    def pay_or_draw(self, view: View, decision: Decision) -> Move:
        return moves.Pay()

    def propose(self, view: View, seat: int) -> Move | None:
        """A deal to offer before rolling, if it is time to look for one."""
        trading = self.temper.trading
        if not trading or (view.state.round + seat) % ceil(self.ROUNDS_BETWEEN_DEALS / trading):
            return None
        if (made := view.notes.offers) >= OFFERS_A_TURN:
            return None
        return next(islice(self.offers(view, seat), made, None), None)

    def offers(self, view: View, seat: int) -> Iterable[Offer]:
        """It opens by list prices. If that is refused, it offers to split the whole gain."""
        spare = view.state.cash[seat] - self.reserve(view, seat)
        for opening in bargaining.fair_offers(view, seat, spare):
            other = opening.to
            if self.likes(view, seat, other, opening.take, opening.give):
                yield opening
            even = bargaining.split(
                view, seat, other, opening.take.deeds, opening.give.deeds, spare
            )
            if even and even != opening and self.likes(view, seat, other, even.take, even.give):
                yield even

    def invest(self, view: View, seat: int) -> Move | None:
        """Free a whole group of its mortgages, else build, else lift any other mortgage."""
        holdings = view.holdings
        if not (deeds := holdings.owned[seat] & (holdings.mortgaged | holdings.sites)):
            return None
        reserve = self.reserve(view, seat)
        spare = view.state.cash[seat] - reserve
        if spare <= 0:
            return None
        site, best_rank, other_loan = None, inf, None
        rank, state = rules_of_thumb(view.board, view.ladder).rank, view.state
        for deed in squares_in(deeds):
            title = view.titles[deed]
            if not state.mortgaged[deed]:
                is_better = title.house <= spare and rank[deed][state.level[deed]] < best_rank
                if is_better and view.in_stock(view.next_building(deed)):
                    site, best_rank = deed, rank[deed][state.level[deed]]
            elif title.lift_cost <= spare and holdings.whole & title.group:
                return moves.Lift(deed)
            elif title.lift_cost <= spare - reserve and other_loan is None:
                other_loan = deed
        if site is not None:
            return moves.Build(site)
        return None if other_loan is None else moves.Lift(other_loan)

    def mortgage_one(self, view: View, seat: int, sparing: tuple[int, ...] = ()) -> Move | None:
        """The mortgage that hurts least: outside whole groups, and on the lowest rent."""
        holdings = view.holdings
        built_up = rules_of_thumb(view.board, view.ladder).groups_of(holdings.built)
        free = holdings.owned[seat] & ~(holdings.mortgaged | built_up)
        for deeds in (free & ~holdings.whole, free & holdings.whole):
            best, least = None, inf
            for deed in squares_in(deeds):
                harm = view.rent(deed, MEAN_ROLL) / view.titles[deed].price
                if harm < least and deed not in sparing:
                    best, least = deed, harm
            if best is not None:
                return moves.Mortgage(best)
        return None


def _jump(view: View, decision: Decision, most: int) -> Move:
    """Bid halfway to the most one would pay, so that an auction is over in a few bids."""
    least, step = decision.amount, view.board.bid_step
    if most < least:
        return Pass()
    halfway = ((least + most) // 2 // step + 1) * step
    return Bid(halfway if halfway < most else most)


def _dearest_building(view: View, decision: Decision) -> int:
    lots = view.sites_for(decision.seat, decision.about)
    return max((view.board.squares[lot].house for lot in lots), default=0)
