"""A bot that weighs its choices by the exact odds of the board that it plays on."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from boardlab.engine.steps import Bid, Decision, Move, Pass, Roll
from boardlab.monopoly import moves
from boardlab.monopoly.board.bits import squares_in
from boardlab.monopoly.bots import bargaining
from boardlab.monopoly.bots.sensible import Bot
from boardlab.monopoly.bots.thumb import GOAL_LEVEL
from boardlab.monopoly.view import View

if TYPE_CHECKING:
    from boardlab.monopoly.bots.appraisal import Appraiser

#: A building must earn more in this many rounds than a forced sale is expected to lose on it.
ROUNDS_OF_RISK = 1.0
#: It mortgages a deed for a building only if the money then earns this many times as much.
BETTER_USE = 1.5
#: The part of a deed's worth that it will bid, and of a rival's gain that it will pay to prevent.
BID_SHARE = 0.8
BLOCKING = 0.3


def appraiser_for(view: View) -> "Appraiser":
    # Late, as the models need numpy and pandas, and a game without this bot does not.
    from boardlab.monopoly.bots.appraisal import appraiser

    return appraiser(view.board, view.rules)


class OddsBot(Bot):
    """Values deeds and deals by the rent they can earn, and builds where money pays back soonest.

    It mortgages stray deeds to build, and holds back only the cash that its next turn puts at risk.
    """

    NAME = "odds"
    TRUSTED = True

    def jail(self, view: View, decision: Decision) -> Move:
        """Leave if a mean turn in freedom, with its chances to buy, is worth half the fine."""
        seat, state, appraiser = decision.seat, view.state, appraiser_for(view)
        if business := self.propose(view, seat) or self.invest(view, seat):
            return business
        flow, squares = appraiser.traffic, view.board.squares
        others = [deed for deed in view.board.deeds if state.owner[deed] not in (None, seat)]
        free = [deed for deed in view.board.deeds if state.owner[deed] is None]
        worth = flow.salaries * view.salary - flow.income(view, others)
        worth += sum(flow.visits(deed) * squares[deed].price / 2 for deed in free)
        tries_left = view.rules.jail_turns - state.tokens[seat].jail
        if state.jail_cards[seat] and (worth > 0 or not tries_left):
            return moves.UseCard()
        pays = tries_left and worth > view.fine / 2 and not view.rules.fine_ends_turn
        return moves.PayFine() if pays and state.cash[seat] >= 2 * view.fine else Roll()

    def buy(self, view: View, decision: Decision) -> Move:
        seat, deed, price = decision.seat, decision.square, decision.amount
        assert deed is not None
        if self.deed_worth(view, seat, deed, price) < price * BID_SHARE:
            return Pass()
        if view.state.cash[seat] >= price:
            return moves.Buy()
        if self.liquid(view, seat) < price:
            return Pass()
        sparing = view.board.siblings[deed]
        if self.liquid(view, seat, sparing) < price:
            sparing = ()
        return self.mortgage_one(view, seat, sparing) or Pass()

    def deed_worth(self, view: View, seat: int, deed: int, price: int) -> float:
        """What a deed bought at this price adds to the holding, and keeps from a rival."""
        appraiser = appraiser_for(view)
        rivals = {view.state.owner[sibling] for sibling in view.board.siblings[deed]}
        denied = [
            appraiser.exchange(view, rival, [deed])(-price)
            for rival in rivals
            if rival is not None and rival != seat
        ]
        own = appraiser.exchange(view, seat, [deed])(-price)
        return price + own + BLOCKING * max([0, *denied])

    def bid(self, view: View, decision: Decision) -> Move:
        """Raise in small steps, so as to pay little more than the runner-up would."""
        seat, deed, least = decision.seat, decision.square, decision.amount
        assert deed is not None
        amount = least + max(view.board.squares[deed].price, least) // 20
        return Bid(amount) if self.would_bid(view, seat, deed, amount) else Pass()

    def would_bid(self, view: View, seat: int, deed: int, amount: int) -> bool:
        share = BID_SHARE * self.temper.bidding
        can_pay = amount <= self.liquid(view, seat)
        return can_pay and amount <= share * self.deed_worth(view, seat, deed, amount)

    def deal(self, view: View, decision: Decision) -> Move:
        assert decision.other is not None
        offer = decision.about
        gain = self.deal_worth(view, decision.seat, decision.other, offer.give, offer.take)
        return moves.Accept() if self.temper.trading and gain > 0 else Pass()

    def deal_worth(
        self, view: View, seat: int, other: int, gets: moves.Bundle, gives: moves.Bundle
    ) -> float:
        cash = bargaining.money_in(view, gets, gives)
        return appraiser_for(view).deal(view, seat, other, gets.deeds, gives.deeds)(cash)

    def offers(self, view: View, seat: int) -> Iterable[moves.Offer]:
        """Of the deals that look even by list prices, those that the odds say are good."""
        gains = {
            offer: self.deal_worth(view, seat, offer.to, offer.take, offer.give)
            for offer in bargaining.fair_offers(view, seat, view.state.cash[seat])
        }
        return sorted((offer for offer in gains if gains[offer] > 0), key=lambda o: -gains[o])

    def invest(self, view: View, seat: int) -> Move | None:
        """Put money where it earns the most rent, mortgaging stray deeds if that earns more."""
        if not view.holdings.owned[seat] & (view.holdings.whole | view.holdings.mortgaged):
            return None
        cash, liquid = view.state.cash[seat], self.liquid(view, seat)
        uses = self.uses(view, seat)
        if not uses:
            spare = cash - self.reserve(view, seat)
            loans = [deed for deed in view.loans_of(seat) if view.lift_cost(deed) <= spare]
            best = max(loans, key=lambda deed: self.deed_yield(view, deed), default=None)
            return None if best is None else moves.Lift(best)
        earns, cost, move = max(uses, key=lambda use: use[0])
        if cost > liquid:
            return None
        opponents = len(view.seats_from(seat)) - 1
        # A building that has to be sold brings back half its price.
        risk = self.temper.reserve * self.chance_short(view, seat, liquid - cost) / 2
        if risk > earns * opponents * ROUNDS_OF_RISK:
            return None
        if cost <= cash:
            return move
        cheap = [
            d for d in self.strays(view, seat) if BETTER_USE * self.deed_yield(view, d) < earns
        ]
        if cash + sum(view.board.squares[deed].loan for deed in cheap) < cost:
            return None
        return moves.Mortgage(min(cheap, key=lambda deed: self.deed_yield(view, deed)))

    def uses(self, view: View, seat: int) -> list[tuple[float, int, Move]]:
        """The next steps in building up the player's groups: each one's yield, cost and move."""
        appraiser, state = appraiser_for(view), view.state
        found: list[tuple[float, int, Move]] = []
        for group in view.groups_of(seat):
            price, squares = appraiser.steps[group][0], view.board.squares
            loans = sum(view.lift_cost(lot) for lot in group if state.mortgaged[lot])
            for lot in group:
                earns = appraiser.building_yield(view, lot)
                if state.mortgaged[lot]:
                    # Lifting earns by letting houses be built, so the loans add to their price.
                    earns /= 1 + loans / (GOAL_LEVEL * price)
                    found.append((earns, view.lift_cost(lot), moves.Lift(lot)))
                elif view.holdings.sites >> lot & 1 and self.may_have(view, seat, lot):
                    found.append((earns, squares[lot].house, moves.Build(lot)))
        return found

    def may_have(self, view: View, seat: int, lot: int) -> bool:
        """A hotel hands houses back, so it waits while a rival is short of them."""
        building = view.next_building(lot)
        if building == "hotel" and view.state.houses < 2 * view.ladder.full:
            rivals = view.seats_from(seat)[1:]
            if any(view.sites_for(rival, "house") for rival in rivals):
                return False
        return view.in_stock(building) > 0

    def place(self, view: View, decision: Decision) -> Move:
        lots = view.sites_for(decision.seat, decision.about)
        return moves.Build(max(lots, key=lambda lot: appraiser_for(view).building_yield(view, lot)))

    def lift(self, view: View, decision: Decision) -> Move:
        """Keep a stray deed mortgaged while the money can build."""
        assert decision.square is not None
        in_group = view.board.siblings[decision.square] in view.groups_of(decision.seat)
        if not in_group and self.uses(view, decision.seat):
            return Pass()
        return super().lift(view, decision)

    def mortgage_one(self, view: View, seat: int, sparing: tuple[int, ...] = ()) -> Move | None:
        if strays := self.strays(view, seat, sparing):
            return moves.Mortgage(min(strays, key=lambda deed: self.deed_yield(view, deed)))
        return super().mortgage_one(view, seat, sparing)

    def strays(self, view: View, seat: int, sparing: tuple[int, ...] = ()) -> list[int]:
        """The deeds outside whole groups that could be mortgaged."""
        holdings = view.holdings
        free = holdings.owned[seat] & ~(holdings.whole | holdings.mortgaged)
        return [deed for deed in squares_in(free) if deed not in sparing]

    def liquid(self, view: View, seat: int, sparing: tuple[int, ...] = ()) -> int:
        """What the player can pay without touching a whole group."""
        loans = (view.board.squares[deed].loan for deed in self.strays(view, seat, sparing))
        return view.state.cash[seat] + sum(loans)

    def deed_yield(self, view: View, deed: int) -> float:
        """The rent that an unbuilt deed earns for each unit of its mortgage."""
        owner = view.state.owner
        owned = sum(owner[sibling] == owner[deed] for sibling in view.board.siblings[deed])
        return appraiser_for(view).unbuilt[deed][owned - 1] / max(1, view.board.squares[deed].loan)

    def chance_short(self, view: View, seat: int, cash: int) -> float:
        """How often, in the player's next turn, a single rent is expected to be more than this."""
        owner = view.state.owner
        outlook = appraiser_for(view).turns.outlook(view.state.tokens[seat].place)
        return sum(
            count
            for (square, pips, card), count in outlook.arrivals.items()
            if owner[square] != seat and view.rent(square, pips, card) > cash
        )
