"""An auction: bids go round in order, each above the last, and a pass is final."""

from collections import deque
from collections.abc import Callable, Sequence

from boardlab._base.errors import IllegalMove
from boardlab._base.text import Money, Phrase
from boardlab.engine.steps import Bid, Decision, Move, Table


def hold_auction(
    table: Table,
    bidders: Sequence[int],
    opening: int,
    limit: Callable[[int], int],
    ask: Callable[[int, int, int | None], Move],
) -> tuple[int, int] | None:
    """The winner and the price, or None if nobody bids.

    `ask(seat, least_bid, leader)` gets a `Bid` or a `Pass`. Whoever cannot reach the least bid
    within `limit(seat)` is out without being asked.
    """
    waiting = deque(bidders)
    leader, least = None, opening
    while waiting and waiting[0] != leader:
        seat = waiting.popleft()
        move = ask(seat, least, leader) if limit(seat) >= least else None
        if isinstance(move, Bid):
            leader, least = seat, move.amount + 1
            waiting.append(seat)
            table.tell("bid", seat, amount=move.amount)
        else:
            table.tell("pass", seat)
    return None if leader is None else (leader, least - 1)


def check_bid(decision: Decision, bid: Bid, limit: int, currency: str) -> None:
    if bid.amount < decision.amount:
        raise IllegalMove(Phrase("engine.rule.bid_higher", least=Money(decision.amount, currency)))
    if bid.amount > limit:
        raise IllegalMove(Phrase("engine.rule.bid_within_means", most=Money(limit, currency)))


def sample_bids(least: int, limit: int, step: int) -> list[Move]:
    """The least bid, a few round jumps above it, and the most that the bidder can pay."""
    jumps = ((least // step + count) * step for count in (1, 2, 5, 10))
    return [Bid(amount) for amount in sorted({least, limit, *jumps}) if least <= amount <= limit]
