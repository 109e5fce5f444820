"""The default bot. To write your own, subclass it and override one decision."""

from math import floor, inf

from boardlab.engine import bots
from boardlab.engine.steps import Bid, Decision, EndTurn, Move, Pass, Roll
from boardlab.monopoly import moves
from boardlab.monopoly.bots import bargaining
from boardlab.monopoly.referee import buildings, shortage
from boardlab.monopoly.view import View

_ROLL, _END_TURN = Roll(), EndTurn()
#: The roll by which a utility's rent is judged.
MEAN_ROLL = 7
#: It looks for deals once in so many rounds, and then makes this many offers at most.
ROUNDS_BETWEEN_DEALS = 4
OFFERS_A_TURN = 2


class Bot(bots.Bot):
    """Buys what it can afford, trades to complete groups, and builds with what it can spare.

    Each kind of decision is answered by the method of that name, which is given the position
    (`view`) and the `decision`, and returns a move.
    """

    NAME = "sensible"
    GAME = "monopoly"
    TRUSTED = True

    def reserve(self, view: View, seat: int) -> int:
        """The cash to keep for rents: little while the board is bare, more as it is built up."""
        return view.estimates.reserves[view.built]

    def roll(self, view: View, decision: Decision) -> Move:
        seat = decision.seat
        if type(self) is not Bot or not (view.state.round + seat) % ROUNDS_BETWEEN_DEALS:
            return self.propose(view, seat) or self.invest(view, seat) or _ROLL
        # Most rolls find this very bot with no deal due and no cash to spare.
        outlays = view.outlays[seat]
        if not outlays or view.cash[seat] - outlays[0] < view.estimates.reserves[view.built]:
            return _ROLL
        return self.invest(view, seat) or _ROLL

    def end_turn(self, view: View, decision: Decision) -> Move:
        return self.invest(view, decision.seat) or _END_TURN

    def jail(self, view: View, decision: Decision) -> Move:
        """Leave while there are deeds to buy; stay once others have built."""
        seat, state = decision.seat, view.state
        if business := self.propose(view, seat) or self.invest(view, seat):
            return business
        for other, groups in enumerate(view.groups):
            for group in groups:
                if other != seat and view.any_built(group[0]):
                    return _ROLL
        if state.jail_cards[seat]:
            return moves.UseCard()
        spare = state.cash[seat] - self.reserve(view, seat)
        return moves.PayFine() if spare >= view.fine else _ROLL

    def buy(self, view: View, decision: Decision) -> Move:
        seat, deed, price = decision.seat, decision.square, decision.amount
        assert deed is not None
        if view.cash[seat] - price >= self.reserve(view, seat):
            return moves.Buy()
        if self.top_bid(view, seat, deed) < price:
            return Pass()
        if view.cash[seat] >= price:
            return moves.Buy()
        return self.mortgage_one(view, seat, view.titles[deed].siblings) or Pass()

    def bid(self, view: View, decision: Decision) -> Move:
        assert decision.square is not None
        return _jump(view, decision, self.top_bid(view, decision.seat, decision.square))

    def top_bid(self, view: View, seat: int, deed: int) -> int:
        """The most that a deed is worth paying, within the player's means."""
        title, cash, reserve = view.titles[deed], view.cash[seat], self.reserve(view, seat)
        price, shares = title.price, view.shares[deed]
        worth = view.estimates.change(title.siblings, shares.get(seat, ()), (deed,), ())
        if view.mortgaged[deed]:
            worth -= title.lift_cost
        for other, owned in shares.items():
            if len(owned) - (deed in owned) == len(title.siblings) - 1 > 0 and other != seat:
                worth = max(worth, 1.3 * price)
        if worth <= price:
            most, means = price, cash - reserve
        else:
            most, means = floor((worth + price) / 2), cash + view.assets[seat] // 3 - reserve // 2
        return most if most < means else means

    def want(self, view: View, decision: Decision) -> Move:
        seat = decision.seat
        price = _dearest_building(view, decision)
        spare = view.cash[seat] - self.reserve(view, seat)
        return moves.Want(max(0, min(decision.amount, spare // price)))

    def bid_building(self, view: View, decision: Decision) -> Move:
        spare = view.cash[decision.seat] - self.reserve(view, decision.seat)
        return _jump(view, decision, min(spare, 3 * _dearest_building(view, decision) // 2))

    def place(self, view: View, decision: Decision) -> Move:
        lots = shortage.lots_for(view, decision.seat, decision.about)
        best = next(site for site in view.open_sites[decision.seat] if site.lot in lots)
        return moves.Build(best.lot)

    def deal(self, view: View, decision: Decision) -> Move:
        seat, offer = decision.seat, decision.about
        assert decision.other is not None
        outlay = offer.take.cash - offer.give.cash
        if outlay > 0 and view.cash[seat] - outlay < self.reserve(view, seat) // 2:
            return Pass()
        return moves.Accept() if bargaining.is_fair(view, seat, decision.other, offer) else Pass()

    def lift(self, view: View, decision: Decision) -> Move:
        seat, deed = decision.seat, decision.square
        assert deed is not None
        spare = view.cash[seat] - 2 * self.reserve(view, seat)
        return moves.Lift(deed) if spare >= decision.amount and not view.debt else Pass()

    def debt(self, view: View, decision: Decision) -> Move:
        """Mortgage stray deeds first, and sell the buildings that earn least last."""
        seat = decision.seat
        if view.means(seat) < decision.amount:
            return moves.GoBankrupt()
        if mortgage := self.mortgage_one(view, seat):
            return mortgage
        level, by_level, losses = view.level, view.estimates.losses, []
        for group in view.groups[seat]:
            for lot in group:
                if level[lot]:
                    losses.append(by_level[lot][level[lot]])
        losses.sort()
        for _, lot in losses:
            if not buildings.why_not_sell(view, seat, lot):
                return moves.Sell(lot)
        return moves.SellGroup(min(lot for _, lot in losses))

    def claim(self, view: View, decision: Decision) -> Move:
        assert decision.square is not None
        return moves.ClaimRent(decision.square)

    def pay_or_draw(self, view: View, decision: Decision) -> Move:
        return moves.Pay()

    def propose(self, view: View, seat: int) -> Move | None:
        """A deal to offer before rolling, if it is time to look for one."""
        if (view.state.round + seat) % ROUNDS_BETWEEN_DEALS or view.offers >= OFFERS_A_TURN:
            return None
        if not (possible := bargaining.exchanges(view, seat)):
            return None
        spare = view.cash[seat] - self.reserve(view, seat)
        offers = bargaining.best_offers(view, seat, possible, spare)
        return offers[view.offers] if view.offers < len(offers) else None

    def invest(self, view: View, seat: int) -> Move | None:
        """Free a whole group of its mortgages, else build, else lift any other mortgage."""
        if not (outlays := view.outlays[seat]) or view.cash[seat] < outlays[0]:
            return None
        reserve = self.reserve(view, seat)
        spare = view.cash[seat] - reserve
        if spare < outlays[0] or spare <= 0:
            return None
        for deed in view.group_loans[seat]:
            if view.titles[deed].lift_cost <= spare:
                return moves.Lift(deed)
        if (lot := buildings.best_site(view, seat, spare)) is not None:
            return moves.Build(lot)
        if (spare := spare - reserve) >= outlays[0]:
            for deed in view.loans[seat]:
                if view.titles[deed].lift_cost <= spare:
                    return moves.Lift(deed)
        return None

    def mortgage_one(self, view: View, seat: int, sparing: tuple[int, ...] = ()) -> Move | None:
        """The mortgage that hurts least: outside whole groups, and on the lowest rent."""
        best, least = None, inf
        for deed in view.strays[seat]:
            title = view.titles[deed]
            harm = (title.rent[0] if title.is_lot else view.rent(deed, MEAN_ROLL)) / title.price
            if harm < least and deed not in sparing:
                best, least = deed, harm
        if best is not None:
            return moves.Mortgage(best)
        harms = []
        for group in view.groups[seat]:
            if not (view.level[group[0]] or view.any_built(group[0])):
                for lot in group:
                    if not (view.mortgaged[lot] or lot in sparing):
                        harms.append((view.rent(lot) / view.titles[lot].price, lot))
        return moves.Mortgage(min(harms)[1]) if harms else None


def _jump(view: View, decision: Decision, most: int) -> Move:
    """Bid halfway to the most one would pay, so that an auction is over in a few bids."""
    least, step = decision.amount, view.board.bid_step
    if most < least:
        return Pass()
    halfway = ((least + most) // 2 // step + 1) * step
    return Bid(halfway if halfway < most else most)


def _dearest_building(view: View, decision: Decision) -> int:
    lots = shortage.lots_for(view, decision.seat, decision.about)
    return max((view.board.squares[lot].house for lot in lots), default=0)
