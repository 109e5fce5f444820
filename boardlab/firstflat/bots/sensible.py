"""The sensible bot. Subclass it and override one decision to try an idea."""

from boardlab.engine import bots
from boardlab.engine.bots import Temper as Temper
from boardlab.engine.steps import Bid, Decision, Move, Pass, Roll
from boardlab.firstflat import moves as m
from boardlab.firstflat.bots.weights import Weights
from boardlab.firstflat.bots.worth import VISITS_A_LAP, Worth
from boardlab.firstflat.names import BOTH_VIPS, FLAT, HOUSING, NOTES, TICKETS
from boardlab.firstflat.view import View


class Bot(bots.Bot):
    """Weighs each choice in money. Each method gets the position and a decision of its kind."""

    NAME = "sensible"
    GAME = "firstflat"
    TRUSTED = True
    WEIGHTS = Weights()

    def worth(self, view: View, seat: int) -> Worth:
        return Worth(view, seat, self.WEIGHTS.in_temper(self.temper))

    def loan(self, view: View, decision: Decision) -> Move:
        """Borrow only what costs less in a lap than savings could earn."""
        earns = 2 * VISITS_A_LAP * view.rules.interest_percent / 100
        for loan in view.board.loans:
            if loan.instalment + loan.payoff - loan.amount < earns * loan.amount:
                return m.Borrow(loan.amount)
        return Pass()

    def roll(self, view: View, decision: Decision) -> Move:
        return Roll()

    def move(self, view: View, decision: Decision) -> Move:
        """Stay on the best square, unless a new roll is better by more than its ticket is worth."""
        worth = self.worth(view, decision.seat)

        def value(move: Move) -> float:
            if isinstance(move, m.UseTicket):
                return worth.new_roll(move.ticket) - worth.weights.ticket_spent * worth.card(
                    move.ticket
                )
            assert isinstance(move, m.Go)
            return worth.route(move.square, decision.about.routes[move.square])

        return max(view.options(decision), key=value)

    def salary(self, view: View, decision: Decision) -> Move:
        """Hand in a further card only if it pays more now than it would on a later lap."""
        worth, pay = self.worth(view, decision.seat), view.salaries(decision.seat)
        legal = {move.column for move in view.options(decision) if isinstance(move, m.DrawSalary)}
        keep = worth.card("work") if worth.laps_left > 1 else 0
        columns = [column for column in view.board.columns if column.id in legal]
        return m.DrawSalary(max(columns, key=lambda c: pay[c.id] - keep * (c.work + c.health)).id)

    def gift(self, view: View, decision: Decision) -> Move:
        return m.Take(
            max((g.what for g in view.board.gifts), key=self.worth(view, decision.seat).gift)
        )

    def card(self, view: View, decision: Decision) -> Move:
        return m.Take(max(decision.about, key=self.worth(view, decision.seat).card))

    def work(self, view: View, decision: Decision) -> Move:
        player = view.player(decision.seat)
        plenty = player.work >= 2 * max(column.work for column in view.board.columns)
        return m.Overtime() if player.health and not plenty else m.Take("work")

    def study(self, view: View, decision: Decision) -> Move:
        pays = self.worth(view, decision.seat).card("study") > view.board.prices.study
        return m.Buy("study") if pays else Pass()

    def career(self, view: View, decision: Decision) -> Move:
        steps = [move.levels for move in view.options(decision) if isinstance(move, m.Promote)]
        return m.Promote(max(steps))

    def shop(self, view: View, decision: Decision) -> Move:
        worth = self.worth(view, decision.seat)
        for move in view.options(decision):
            if isinstance(move, m.Buy) and move.what in worth.missing and worth.wants(move.what):
                return move
        return Pass()

    def offer(self, view: View, decision: Decision) -> Move:
        bargain = decision.amount <= view.board.list_prices[decision.about]
        return m.Buy(decision.about) if bargain else Pass()

    def auction(self, view: View, decision: Decision) -> Move:
        """Put up the item with the best likely gain, at the opening price: rivals may yet pass."""
        worth = self.worth(view, decision.seat)
        lots = worth.lots()
        return m.OpenAuction(max(lots.items(), key=worth.lot)[0]) if lots else Pass()

    def bid(self, view: View, decision: Decision) -> Move:
        """Raise by a tenth of the list price, so that an auction is short, up to the limit."""
        limit = self.worth(view, decision.seat).bid_limit(decision.about)
        if decision.amount > limit:
            return Pass()
        step = view.board.list_prices[decision.about] // 10
        return Bid(min(limit, max(decision.amount, decision.amount - 1 + step)))

    def tickets(self, view: View, decision: Decision) -> Move:
        seat, options = decision.seat, view.options(decision)
        worth, board = self.worth(view, seat), view.board
        ticket = "train" if view.square(seat).kind == "station" else "plane"
        # Pay rises and interest make the game shorter than the present salary says.
        to_come = view.rules.tickets_per_visit * VISITS_A_LAP * min(worth.laps_left / 2 + 1, 12)
        to_come *= worth.weights.vip
        saves = {t: to_come * (view.price(seat, t) - board.ticket_price(t, True)) for t in TICKETS}
        cards = {f"{ticket}_vip": saves[ticket], BOTH_VIPS: sum(saves.values())}
        gains = {card: saved - view.price(seat, card) for card, saved in cards.items()}
        for card in sorted(gains, key=gains.__getitem__, reverse=True):
            spare = view.cash(seat) - view.price(seat, card) >= 2 * view.price(seat, ticket)
            if gains[card] > 0 and spare and m.Buy(card) in options:
                return m.Buy(card)
        if worth.card(ticket) > view.price(seat, ticket) and m.Buy(ticket) in options:
            return m.Buy(ticket)
        return Pass()

    def lottery(self, view: View, decision: Decision) -> Move:
        """The ticket with the best exact mean gain, if that is above nothing."""
        worth = self.worth(view, decision.seat)
        return max(
            view.options(decision),
            key=lambda move: (
                worth.ticket_gain(move.jackpot) if isinstance(move, m.PlayLottery) else 0
            ),
        )

    def start(self, view: View, decision: Decision) -> Move:
        purchase = self.shop(view, decision)
        return self.bank(view, decision) if isinstance(purchase, Pass) else purchase

    def bank(self, view: View, decision: Decision) -> Move:
        seat, options = decision.seat, view.options(decision)
        worth, player, prices = self.worth(view, seat), view.player(seat), view.board.prices
        loan = view.board.loan(player.loan)
        if m.RepayLoan() in options and loan and loan.instalment:
            return m.RepayLoan()
        if m.Buy("bank_card") in options:
            earns = (worth.shortfall / 2 + view.funds(seat)) * VISITS_A_LAP * worth.laps_left
            pays = earns * view.rules.interest_percent / 100 > prices.bank_card
            if player.housing or (pays and worth.cash >= prices.bank_card + worth.reserve):
                return m.Buy("bank_card")
        risk = worth.fire_risk * VISITS_A_LAP * (worth.laps_left + 2)
        if m.Buy("insurance") in options and risk * view.property_value(seat) > prices.insurance:
            return m.Buy("insurance")
        return self._save(view, seat, worth) if view.can_bank(seat) else Pass()

    def _save(self, view: View, seat: int, worth: Worth) -> Move:
        """Keep the reserve in cash, the flat's price in housing savings, and the rest in notes."""
        player = view.player(seat)
        # Without the card, savings are out of reach in the shops.
        spare = worth.cash - worth.reserve if player.bank_card else -player.notes - player.housing
        if spare > 0:
            room = view.board.list_prices[FLAT] * (FLAT in worth.missing) - player.housing
            return m.Deposit(HOUSING, min(spare, room)) if room > 0 else m.Deposit(NOTES, spare)
        for account in (NOTES, HOUSING):
            if amount := min(-spare, view.withdrawable(seat, account)):
                return m.Withdraw(account, amount)
        return Pass()
