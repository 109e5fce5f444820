"""Which moves are legal at each decision, and the rule that forbids each of the others.

A move is either an *answer* to the open decision, or *side business* such as building or
trading, after which the same decision is asked again.
"""

from collections.abc import Iterator

from boardlab._base.errors import IllegalMove, brief_repr
from boardlab._base.text import Money, Phrase
from boardlab.engine.auction import check_bid, sample_bids
from boardlab.engine.steps import Bid, Decision, EndTurn, Move, Pass, Roll
from boardlab.monopoly import moves, refusals
from boardlab.monopoly.board.bits import squares_in
from boardlab.monopoly.position import Position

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

#: The answers that nearly every turn has, and that no position forbids.
_ALWAYS_LEGAL = {"roll": Roll, "end_turn": EndTurn}
_DEED_RULES = {
    moves.Build: refusals.why_not_build,
    moves.Lift: refusals.why_not_lift,
    moves.Sell: refusals.why_not_sell,
    moves.SellGroup: refusals.why_not_sell_group,
    moves.Mortgage: refusals.why_not_mortgage,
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


def leaves_room(decision: Decision, business: type[Move]) -> bool:
    return business in _BUSINESS.get(decision.kind, ())


def check(position: Position, decision: Decision, seat: int, move: Move) -> None:
    if type(move) is _ALWAYS_LEGAL.get(decision.kind) and seat == decision.seat:
        return
    if isinstance(move, moves.OnDeed) and move.square not in position.board.siblings:
        raise IllegalMove(Phrase("monopoly.rule.no_such_deed", square=brief_repr(move.square)))
    if seat == decision.seat and type(move) in ANSWERS[decision.kind]:
        reason = _why_not_answer(position, decision, move)
    else:
        reason = _why_not_business(position, decision, seat, move)
    if reason:
        square = move.square if isinstance(move, moves.OnDeed) else decision.square
        raise IllegalMove(
            Phrase(
                f"monopoly.rule.{reason}",
                name="" if square is None else position.board.squares[square].name,
                cash=Money(position.state.cash[seat], position.board.currency),
                full=position.ladder.full,
                most=decision.amount,
                question=Phrase(f"monopoly.question.{decision.kind}"),
            )
        )


def _why_not_answer(position: Position, decision: Decision, move: Move) -> str | None:
    seat = decision.seat
    cash = position.state.cash[seat]
    match move:
        case Bid() if decision.kind == "bid":
            check_bid(decision, move, position.raisable(seat), position.board.currency)
        case Bid():
            check_bid(decision, move, cash, position.board.currency)
            return None if position.sites_for(seat, decision.about) else "room_to_bid"
        case moves.Buy() if cash < decision.amount:
            return "enough_cash"
        case moves.PayFine() if cash < position.fine:
            return "enough_cash"
        case moves.UseCard() if not position.state.jail_cards[seat]:
            return "no_jail_card"
        case moves.Want() if not 0 <= move.count <= decision.amount:
            return "want_count"
        case moves.Build() if move.square not in position.sites_for(seat, decision.about):
            return refusals.why_no_room(position, seat, move.square) or "place_building"
        case moves.Lift() | moves.ClaimRent() if move.square != decision.square:
            return "not_now"
        case moves.GoBankrupt() if position.raisable(seat) >= decision.amount:
            return "can_still_pay"
    return None


def _why_not_business(position: Position, decision: Decision, seat: int, move: Move) -> str | None:
    kind = decision.kind
    if position.state.out[seat]:
        return "out_of_game"
    if type(move) not in _BUSINESS.get(kind, ()):
        if isinstance(move, moves.TimeUp):
            is_running = position.rules.variant == "timed" and not position.state.time_up
            return None if is_running else "no_clock"
        if isinstance(move, moves.WithdrawOffer) and kind == "deal" and seat == decision.other:
            return None
        answers_for_another = seat != decision.seat and type(move) in ANSWERS[kind]
        return "not_your_decision" if answers_for_another else "not_now"
    if kind == "bid_building" and seat != decision.seat:
        return "not_now"
    if isinstance(move, moves.Offer):
        if kind == "debt" and decision.seat not in (seat, move.to):
            return "not_now"
        return refusals.why_not_deal(position, seat, move)
    if isinstance(move, moves.ClaimRent):
        return None if position.claim(seat, move.square) else "nothing_to_claim"
    assert isinstance(move, moves.OnDeed)
    return _DEED_RULES[type(move)](position, seat, move.square)


def can_invest(position: Position, seat: int) -> bool:
    """Whether a player could build, or lift a mortgage, now."""
    state, holdings = position.state, position.holdings
    for deed in squares_in(holdings.owned[seat] & (holdings.mortgaged | holdings.sites)):
        title = position.titles[deed]
        if state.mortgaged[deed]:
            if state.cash[seat] >= title.lift_cost:
                return True
        elif state.cash[seat] >= title.house and position.in_stock(position.next_building(deed)):
            return True
    return False


def candidates(position: Position, decision: Decision, seat: int) -> Iterator[Move]:
    """The moves worth checking: answers first, the plainest in front; then side business."""
    if seat == decision.seat:
        yield from answers(position, decision)
    yield from _business(position, decision, seat)


def answers(position: Position, decision: Decision) -> Iterator[Move]:
    """Yields the answers that are worth checking."""
    seat = decision.seat
    for kind in ANSWERS[decision.kind]:
        if kind is Bid:
            limit = position.raisable(seat) if decision.kind == "bid" else position.state.cash[seat]
            yield from sample_bids(decision.amount, limit, position.board.bid_step)
        elif kind is moves.Want:
            yield from map(moves.Want, range(decision.amount + 1))
        elif kind is moves.Build:
            yield from map(moves.Build, position.deeds_of(seat))
        elif issubclass(kind, moves.Lift | moves.ClaimRent):
            assert decision.square is not None
            yield kind(decision.square)
        else:
            yield kind()


def _business(position: Position, decision: Decision, seat: int) -> Iterator[Move]:
    room = _BUSINESS.get(decision.kind, ())
    if moves.ClaimRent in room:
        yield from (moves.ClaimRent(claim.square) for claim in position.state.claims)
    for kind, why_not in _DEED_RULES.items():
        if kind in room:
            held = position.deeds_of(seat)
            if kind is moves.SellGroup:
                held = tuple(group[0] for group in position.groups_of(seat))
            yield from (kind(deed) for deed in held if not why_not(position, seat, deed))
    if moves.Offer in room:
        for other in position.seats_from(seat)[1:]:
            yield from _sample_offers(position, seat, other)


def _sample_offers(position: Position, seat: int, other: int) -> Iterator[moves.Offer]:
    """A purchase, a sale and a swap at list prices, a jail card, and a deed for a debt."""
    squares, bundle, debt = position.board.squares, moves.Bundle, position.debt
    mine, theirs = (
        [deed for deed in position.deeds_of(holder) if not position.any_built(deed)][:1]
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
    if position.state.jail_cards[other]:
        yield moves.Offer(other, bundle(cash=position.fine // 2), bundle(jail_cards=1))
