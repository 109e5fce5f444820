"""Which moves are legal at each decision, and the rule that forbids each of the others.

A move is either an *answer* to the open decision, or *side business* such as building or
trading, after which the same decision is asked again.
"""

from collections.abc import Iterator

from boardlab._base.errors import IllegalMove, _brief
from boardlab._base.text import Money, Phrase
from boardlab.engine.auction import check_bid, sample_bids
from boardlab.engine.steps import Bid, Decision, EndTurn, Move, Pass, Roll
from boardlab.monopoly import moves
from boardlab.monopoly.referee import buildings, deals, deeds, shortage
from boardlab.monopoly.referee.rent import find_claim
from boardlab.monopoly.view import View

ANSWERS: dict[str, tuple[type[Move], ...]] = {
    "roll": (Roll,),
    "jail": (Roll, moves.PayFine, moves.UseCard),
    "end_turn": (EndTurn,),
    "buy": (moves.Buy, Pass),
    "bid": (Bid, Pass),
    "want": (moves.Want,),
    "bid_building": (Bid, Pass),
    "place": (moves.Build,),
    "deal": (moves.Accept, Pass),
    "lift": (moves.Lift, Pass),
    "debt": (moves.GoBankrupt,),
    "claim": (moves.ClaimRent, Pass),
    "pay_or_draw": (moves.Pay, moves.Draw),
}

_DEED_RULES = {
    moves.Build: buildings.why_not_build,
    moves.Lift: deeds.why_not_lift,
    moves.Sell: buildings.why_not_sell,
    moves.SellGroup: buildings.why_not_sell_group,
    moves.Mortgage: deeds.why_not_mortgage,
}
_RAISING = (moves.Sell, moves.SellGroup, moves.Mortgage)
_MANAGING = (*_RAISING, moves.Build, moves.Lift, moves.Offer)
#: The side business that each decision leaves room for.
_BUSINESS: dict[str, tuple[type[Move], ...]] = {
    "roll": (*_MANAGING, moves.ClaimRent),
    "jail": (*_MANAGING, moves.ClaimRent),
    "end_turn": (*_MANAGING, moves.ClaimRent),
    "buy": _MANAGING,
    "bid": _RAISING,
    "bid_building": (moves.Mortgage,),
    "debt": (*_RAISING, moves.Offer),
}
_ON_A_SQUARE = (*_RAISING, moves.Build, moves.Lift, moves.ClaimRent)


def leaves_room(decision: Decision, business: type[Move]) -> bool:
    return business in _BUSINESS.get(decision.kind, ())


def check(view: View, decision: Decision, seat: int, move: Move) -> None:
    if isinstance(move, _ON_A_SQUARE) and move.square not in view.board.siblings:
        raise IllegalMove(Phrase("monopoly.rule.no_such_deed", square=_brief(move.square)))
    if seat == decision.seat and type(move) in ANSWERS[decision.kind]:
        reason = _why_not_answer(view, decision, move)
    else:
        reason = _why_not_business(view, decision, seat, move)
    if reason:
        square = move.square if isinstance(move, _ON_A_SQUARE) else decision.square
        raise IllegalMove(
            Phrase(
                f"monopoly.rule.{reason}",
                name="" if square is None else view.board.squares[square].name,
                cash=Money(view.state.cash[seat], view.board.currency),
                full=view.full,
                most=decision.amount,
                question=Phrase(f"monopoly.question.{decision.kind}"),
            )
        )


def _why_not_answer(view: View, decision: Decision, move: Move) -> str | None:
    seat = decision.seat
    cash = view.state.cash[seat]
    match move:
        case Bid() if decision.kind == "bid":
            limit = cash if move.amount <= cash else view.raisable(seat)
            check_bid(decision, move, limit, view.board.currency)
        case Bid():
            check_bid(decision, move, cash, view.board.currency)
            return None if shortage.lots_for(view, seat, decision.about) else "room_to_bid"
        case moves.Buy() if cash < decision.amount:
            return "enough_cash"
        case moves.PayFine() if cash < view.fine:
            return "enough_cash"
        case moves.UseCard() if not view.state.jail_cards[seat]:
            return "no_jail_card"
        case moves.Want() if not 0 <= move.count <= decision.amount:
            return "want_count"
        case moves.Build() if move.square not in shortage.lots_for(view, seat, decision.about):
            return buildings.why_no_room(view, seat, move.square) or "place_building"
        case moves.Lift() | moves.ClaimRent() if move.square != decision.square:
            return "not_now"
        case moves.GoBankrupt() if view.raisable(seat) >= decision.amount:
            return "can_still_pay"
    return None


def _why_not_business(view: View, decision: Decision, seat: int, move: Move) -> str | None:
    kind = decision.kind
    if view.state.out[seat]:
        return "out_of_game"
    if isinstance(move, moves.TimeUp):
        return None if view.rules.variant == "timed" and not view.state.time_up else "no_clock"
    if type(move) not in _BUSINESS.get(kind, ()):
        answers_for_another = seat != decision.seat and type(move) in ANSWERS[kind]
        return "not_your_decision" if answers_for_another else "not_now"
    if kind == "bid_building" and seat != decision.seat:
        return "not_now"
    if isinstance(move, moves.Offer):
        if kind == "debt" and decision.seat not in (seat, move.to):
            return "not_now"
        return deals.why_not_deal(view, seat, move)
    if isinstance(move, moves.ClaimRent):
        return None if find_claim(view, seat, move.square) else "nothing_to_claim"
    assert isinstance(move, _ON_A_SQUARE)
    return _DEED_RULES[type(move)](view, seat, move.square)


def options(view: View, decision: Decision, seat: int) -> list[Move]:
    """Answers first, the plainest of them in front; then side business."""
    answers = _answers(view, decision) if seat == decision.seat else ()
    candidates = dict.fromkeys([*answers, *_business(view, decision, seat)])
    return [move for move in candidates if view.allows(decision, move, seat)]


def _answers(view: View, decision: Decision) -> Iterator[Move]:
    seat = decision.seat
    for kind in ANSWERS[decision.kind]:
        if kind is Bid:
            limit = view.raisable(seat) if decision.kind == "bid" else view.state.cash[seat]
            yield from sample_bids(decision.amount, limit, view.board.bid_step)
        elif kind is moves.Want:
            yield from map(moves.Want, range(decision.amount + 1))
        elif kind is moves.Build:
            yield from map(moves.Build, view.deeds[seat])
        elif issubclass(kind, moves.Lift | moves.ClaimRent):
            assert decision.square is not None
            yield kind(decision.square)
        else:
            yield kind()


def _business(view: View, decision: Decision, seat: int) -> Iterator[Move]:
    room = _BUSINESS.get(decision.kind, ())
    if moves.ClaimRent in room:
        yield from (moves.ClaimRent(claim.square) for claim in view.state.claims)
    for kind, why_not in _DEED_RULES.items():
        if kind in room:
            held = view.deeds[seat]
            if kind is moves.SellGroup:
                held = [group[0] for group in view.groups[seat]]
            yield from (kind(deed) for deed in held if not why_not(view, seat, deed))
    if moves.Offer in room:
        for other in view.seats_from(seat)[1:]:
            yield from _sample_offers(view, seat, other)


def _sample_offers(view: View, seat: int, other: int) -> Iterator[moves.Offer]:
    """A purchase, a sale and a swap at list prices, a jail card, and a deed for a debt."""
    squares, bundle, debt = view.board.squares, moves.Bundle, view.debt
    mine, theirs = (
        [deed for deed in view.deeds[holder] if not view.any_built(deed)][:1]
        for holder in (seat, other)
    )
    for deed in theirs:
        yield moves.Offer(other, bundle(cash=squares[deed].price), bundle((deed,)))
    for deed in mine:
        yield moves.Offer(other, bundle((deed,)), bundle(cash=squares[deed].price))
        if debt and debt.creditor == other:
            written_off = bundle(debt=min(debt.amount, squares[deed].price))
            yield moves.Offer(other, bundle((deed,)), written_off)
    if mine and theirs:
        yield moves.Offer(other, bundle(tuple(mine)), bundle(tuple(theirs)))
    if view.state.jail_cards[other]:
        yield moves.Offer(other, bundle(cash=view.fine // 2), bundle(jail_cards=1))
