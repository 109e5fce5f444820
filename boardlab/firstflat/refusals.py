"""Why a move is not legal. Each function gives the rule that forbids it, or None."""

from collections.abc import Callable, Sequence
from typing import Any

from boardlab._base.errors import suggestion
from boardlab._base.text import Phrase
from boardlab.engine.steps import Decision, Move
from boardlab.firstflat import moves as m
from boardlab.firstflat.names import ACCOUNTS, BOTH_VIPS, CARDS, EXTRAS, FLAT, PERKS, TICKETS
from boardlab.firstflat.position import Position


def rule(name: str, **values: object) -> Phrase:
    return Phrase(f"firstflat.rule.{name}", **values)


def refusal(view: Position, decision: Decision, move: Move) -> Phrase | None:
    """For a move of a kind that answers the decision. Bids are the engine's to check."""
    judge = _JUDGES.get(type(move))
    return judge(view, decision, move) if judge else None


def gifts(view: Position, decision: Decision) -> tuple[str, ...]:
    """What `Take` may name."""
    if decision.kind == "gift":
        return tuple(gift.what for gift in view.board.gifts)
    if decision.kind == "card":
        return tuple(decision.about)
    return ("work", "health") if view.square(decision.seat).kind == "work_or_health" else ("work",)


def _unknown(word: str, known: Sequence[str]) -> Phrase | None:
    if word in known:
        return None
    return rule("choose_from", known=list(known), hint=suggestion(str(word), known))


def _lacks(view: Position, decision: Decision, card: str, needed: int) -> Phrase | None:
    held = view.player(decision.seat).count(card)
    if held >= needed:
        return None
    return rule("too_few_cards", card=Phrase(f"firstflat.thing.{card}"), needed=needed, held=held)


def _too_dear(view: Position, price: int, means: int) -> Phrase | None:
    if price <= means:
        return None
    return rule("cannot_pay", price=view.board.money(price), means=view.board.money(means))


def _go(view: Position, decision: Decision, move: m.Go) -> Phrase | None:
    stops = decision.about.routes
    return None if move.square in stops else rule("out_of_reach", squares=sorted(stops))


def _ticket(view: Position, decision: Decision, move: m.UseTicket) -> Phrase | None:
    if decision.about.tickets_used >= view.rules.tickets_per_move:
        return rule("tickets_per_move", most=view.rules.tickets_per_move)
    return _unknown(move.ticket, TICKETS) or _lacks(view, decision, move.ticket, 1)


def _take(view: Position, decision: Decision, move: m.Take) -> Phrase | None:
    return _unknown(move.what, gifts(view, decision))


def _overtime(view: Position, decision: Decision, move: m.Overtime) -> Phrase | None:
    return _lacks(view, decision, "health", 1)


def _salary(view: Position, decision: Decision, move: m.DrawSalary) -> Phrase | None:
    for column in view.board.columns:
        if column.id == move.column:
            short = _lacks(view, decision, "work", column.work)
            return short or _lacks(view, decision, "health", column.health)
    return _unknown(move.column, [column.id for column in view.board.columns])


def _promotion(view: Position, decision: Decision, move: m.Promote) -> Phrase | None:
    board = view.board
    cost = next((step.study for step in board.promotions if step.levels == move.levels), None)
    if cost is None:
        return rule("promotion_steps", levels=[step.levels for step in board.promotions])
    if view.player(decision.seat).career + move.levels > len(board.careers):
        return rule("top_career", career=board.careers[-1].name)
    return _lacks(view, decision, "study", cost)


def _purchase(view: Position, decision: Decision, move: m.Buy) -> Phrase | None:
    seat, board, what = decision.seat, view.board, move.what
    player, offer = view.player(seat), decision.kind == "offer"
    goods = (decision.about,) if offer else board.goods(player.square)
    if what not in goods:
        known = [*board.list_prices, *(extra for sold in EXTRAS.values() for extra in sold)]
        if what in known:
            return rule("not_sold_here", what=board.label(what))
        return _unknown(what, goods)
    if what in CARDS:
        most = view.rules.tickets_per_visit if what in TICKETS else 1
        if not 1 <= move.count <= most - view.visit.cards_bought:
            return rule("per_visit", what=board.label(what), most=most)
    elif what == BOTH_VIPS and (player.train_vip or player.plane_vip):
        held = "train_vip" if player.train_vip else "plane_vip"
        return rule("one_of_each", what=board.label(held))
    elif move.count != 1 or what in player.items or (what in PERKS and getattr(player, what)):
        return rule("one_of_each", what=board.label(what))
    if offer:
        return _too_dear(view, decision.amount, view.cash(seat))
    return _too_dear(view, view.price(seat, what) * move.count, view.means(seat, what))


def _banking(view: Position, decision: Decision, move: m.Deposit | m.Withdraw) -> Phrase | None:
    if not view.can_bank(decision.seat):
        return rule("bank_here")
    if move.account not in ACCOUNTS:
        return _unknown(move.account, ACCOUNTS)
    if move.amount < 1:
        return rule("whole_numbers")
    if isinstance(move, m.Deposit):
        return _too_dear(view, move.amount, view.cash(decision.seat))
    most = view.withdrawable(decision.seat, move.account)
    if move.amount > most:
        return rule(f"{move.account}_limit", most=view.board.money(most))
    return None


def _borrowing(view: Position, decision: Decision, move: m.Borrow) -> Phrase | None:
    if view.board.loan(move.amount):
        return None
    return rule("loan_sizes", amounts=[view.board.money(loan.amount) for loan in view.board.loans])


def _repayment(view: Position, decision: Decision, move: m.RepayLoan) -> Phrase | None:
    seat = decision.seat
    if not view.player(seat).loan:
        return rule("no_loan")
    if view.square(seat).kind not in ("bank", "start"):
        return rule("repay_at_bank")
    return _too_dear(view, view.debt(seat), view.cash(seat))


def _lottery(view: Position, decision: Decision, move: m.PlayLottery) -> Phrase | None:
    return _too_dear(view, view.rules.lottery.price(move.jackpot), view.cash(decision.seat))


def _opening(view: Position, decision: Decision, move: m.OpenAuction) -> Phrase | None:
    board, item = view.board, move.item
    if item == FLAT:
        return rule("flat_not_auctioned")
    if item not in board.list_prices:
        return _unknown(item, board.furniture)
    if item in view.player(decision.seat).items:
        return rule("one_of_each", what=board.label(item))
    least = board.opening_bid(item)
    amount = least if move.amount is None else move.amount
    if amount < least:
        return Phrase("engine.rule.bid_higher", least=board.money(least))
    return _too_dear(view, amount, view.means(decision.seat, item))


_JUDGES: dict[type[Move], Callable[[Position, Decision, Any], Phrase | None]] = {
    m.Go: _go,
    m.UseTicket: _ticket,
    m.Take: _take,
    m.Overtime: _overtime,
    m.DrawSalary: _salary,
    m.Promote: _promotion,
    m.Buy: _purchase,
    m.Deposit: _banking,
    m.Withdraw: _banking,
    m.Borrow: _borrowing,
    m.RepayLoan: _repayment,
    m.PlayLottery: _lottery,
    m.OpenAuction: _opening,
}
