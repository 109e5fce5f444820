"""Which moves are legal. The options are the candidates that no rule refuses."""

from collections.abc import Iterator

from boardlab._base.errors import IllegalMove
from boardlab._base.text import Phrase
from boardlab.engine.auction import check_bid, sample_bids
from boardlab.engine.steps import Bid, Decision, Move, Pass, Roll
from boardlab.firstflat import moves as m
from boardlab.firstflat.names import ACCOUNTS, TICKETS
from boardlab.firstflat.position import Position
from boardlab.firstflat.refusals import gifts, refusal, rule

_BANKING = (m.Buy, m.Deposit, m.Withdraw, m.RepayLoan, Pass)

#: Each kind of decision, with the kinds of move that answer it.
ANSWERS: dict[str, tuple[type[Move], ...]] = {
    "loan": (m.Borrow, Pass),
    "roll": (Roll,),
    "move": (m.Go, m.UseTicket),
    "salary": (m.DrawSalary, Pass),
    "gift": (m.Take,),
    "start": _BANKING,
    "bank": _BANKING,
    "work": (m.Take, m.Overtime),
    "study": (m.Buy, Pass),
    "career": (m.Promote, Pass),
    "shop": (m.Buy, Pass),
    "tickets": (m.Buy, Pass),
    "auction": (m.OpenAuction, Pass),
    "bid": (Bid, Pass),
    "lottery": (m.PlayLottery, Pass),
    "card": (m.Take,),
    "offer": (m.Buy, Pass),
}

#: The rule to cite for a move that is out of its place.
_PLACES: dict[type[Move], str] = {
    m.Borrow: "loan_at_start",
    m.UseTicket: "tickets_for_moves",
    m.RepayLoan: "repay_at_bank",
    m.Deposit: "bank_here",
    m.Withdraw: "bank_here",
}


def options(view: Position, decision: Decision) -> Iterator[Move]:
    for move in _candidates(view, decision):
        if refusal(view, decision, move) is None:
            yield move
    if Pass in ANSWERS[decision.kind]:
        yield Pass()


def _candidates(view: Position, decision: Decision) -> Iterator[Move]:
    board, seat = view.board, decision.seat
    match decision.kind:
        case "roll":
            yield Roll()
        case "move":
            yield from map(m.Go, decision.about.routes)
            yield from map(m.UseTicket, TICKETS)
        case "work":
            yield from map(m.Take, gifts(view, decision))
            yield m.Overtime()
        case "gift" | "card":
            yield from map(m.Take, gifts(view, decision))
        case "salary":
            yield from (m.DrawSalary(column.id) for column in board.columns)
        case "loan":
            yield from (m.Borrow(loan.amount) for loan in board.loans)
        case "career":
            yield from (m.Promote(promotion.levels) for promotion in board.promotions)
        case "auction":
            yield from map(m.OpenAuction, board.furniture)
        case "bid":
            yield from sample_bids(decision.amount, view.means(seat, decision.about), 10)
        case "lottery":
            yield from (m.PlayLottery(False), m.PlayLottery(True))
        case "offer":
            yield m.Buy(decision.about)
        case _:
            yield from _at_counter(view, decision)


def _at_counter(view: Position, decision: Decision) -> Iterator[Move]:
    seat = decision.seat
    for what in view.board.goods(view.player(seat).square):
        most = view.rules.tickets_per_visit if what in TICKETS else 1
        yield from (m.Buy(what, count) for count in range(1, most + 1))
    if m.RepayLoan in ANSWERS[decision.kind]:
        yield m.RepayLoan()
    if view.can_bank(seat):
        for account in ACCOUNTS:
            yield from (m.Deposit(account, part) for part in _parts(view.cash(seat)))
        for account in ACCOUNTS:
            most = view.withdrawable(seat, account)
            yield from (m.Withdraw(account, part) for part in _parts(most))


def _parts(amount: int) -> list[int]:
    return sorted({amount // 2, amount} - {0})


def check(view: Position, decision: Decision, seat: int, move: Move) -> None:
    if seat != decision.seat:
        raise IllegalMove(rule("wait_your_turn"))
    if type(move) not in ANSWERS[decision.kind]:
        now = Phrase(f"firstflat.decision.{decision.kind}")
        raise IllegalMove(rule(_PLACES.get(type(move), "not_now"), now=now))
    if isinstance(move, Bid):
        check_bid(decision, move, view.means(seat, decision.about), view.board.currency)
    elif reason := refusal(view, decision, move):
        raise IllegalMove(reason)
