"""How the sensible bot values deeds, and the deals that it looks for."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from math import trunc
from operator import itemgetter

import msgspec

from boardlab.monopoly.board import Deeds
from boardlab.monopoly.board.bits import Bits, bits_of, squares_in
from boardlab.monopoly.bots.thumb import RulesOfThumb, rules_of_thumb
from boardlab.monopoly.moves import Bundle, Offer
from boardlab.monopoly.refusals import why_not_afford
from boardlab.monopoly.view import View

#: By list prices, a deal is fair to a player who gains this share of what the other side gains.
FAIR_SHARE = 0.5
#: What money gains, for each unit, when it is built into a group that has just become whole.
BUILDING_GAIN = 3.0
#: A jail card is worth this share of the fine.
JAIL_CARD = 0.6


class Exchange(msgspec.Struct, frozen=True, gc=False):
    """The deeds that we get and give, and what each side gains by them before any cash."""

    gets: Deeds
    gives: Deeds
    mine: float
    theirs: float


def change_in_worth(view: View, seat: int, gets: Sequence[int], gives: Sequence[int]) -> float:
    """What a player's deeds gain in worth by an exchange, the cost of lifting mortgages counted."""
    return _appraise(view, seat, gets, gives)[0]


def _appraise(
    view: View, seat: int, gets: Sequence[int], gives: Sequence[int]
) -> tuple[float, int, int]:
    """The change in worth; and the room for building in the groups concerned, before and after."""
    families = 0
    for deed in (*gets, *gives):
        families |= view.titles[deed].family
    held, mortgaged = view.holdings.owned[seat] & families, view.holdings.mortgaged & families
    return _appraised(rules_of_thumb(view.board, view.ladder), held, mortgaged, (*gets,), (*gives,))


@lru_cache(maxsize=4_096)
def _appraised(
    thumb: RulesOfThumb, before: Bits, mortgaged: Bits, gets: Deeds, gives: Deeds
) -> tuple[float, int, int]:
    after = before & ~bits_of(gives) | bits_of(gets)
    families = dict.fromkeys(thumb.titles[deed].family for deed in gets + gives)
    change = sum(thumb.worth(after & family) - thumb.worth(before & family) for family in families)
    burden = thumb.burden(mortgaged & after & ~before) - thumb.burden(mortgaged & before & ~after)
    return change - burden, thumb.room(before), thumb.room(after)


def money_in(view: View, gets: Bundle, gives: Bundle) -> float:
    """What a deal brings beside its deeds: cash, jail cards and debts."""
    money = gets.cash - gives.cash + gets.debt
    # A debt that cannot be paid in full is worth less than its face to the creditor.
    if gives.debt and view.debt:
        money -= gives.debt * min(1, view.wealth(view.debt.debtor) // view.debt.amount)
    return (gets.jail_cards - gives.jail_cards) * view.fine * JAIL_CARD + money


def prospect(view: View, seat: int, gets: Bundle, gives: Bundle) -> Callable[[int], float]:
    """A player's gain by a deal, if they get so much more cash with it.

    A whole group is worth the more, the more cash its owner has left to build on it.
    """
    change, room_lost, room = _appraise(view, seat, gets.deeds, gives.deeds)
    cash = view.state.cash[seat]
    plain = change + money_in(view, gets, gives) - BUILDING_GAIN * min(cash, room_lost)
    left = cash + gets.cash - gives.cash
    return lambda more: plain + more + BUILDING_GAIN * min(left + more, room)


def split(
    view: View, seat: int, other: int, gets: Deeds, gives: Deeds, spare_cash: int, share: float = 1
) -> Offer | None:
    """An exchange, for the cash by which the other side comes nearest to this share of our gain."""
    give, take = Bundle(gives), Bundle(gets)
    mine, theirs = prospect(view, seat, take, give), prospect(view, other, give, take)
    prices = affordable_prices(view, other, spare_cash)
    last = len(prices) - 1
    at = bisect_left(prices, True, hi=last, key=lambda price: theirs(price) >= share * mine(-price))
    return priced(view, seat, other, gets, gives, prices[at])


def affordable_prices(view: View, other: int, spare_cash: int) -> range:
    """Round amounts, from getting half of the other player's cash to paying all that is spare."""
    step = view.board.bid_step
    return range(-(view.state.cash[other] // 2 // step) * step, max(spare_cash, 0) + 1, step)


def priced(view: View, seat: int, other: int, gets: Deeds, gives: Deeds, cash: int) -> Offer | None:
    """The offer of an exchange in which `seat` pays this cash, if it is legal."""
    give, take = Bundle(gives, max(cash, 0)), Bundle(gets, max(-cash, 0))
    # The deeds are the players' own and unbuilt, so only the money can be in the way.
    if not (gives or cash > 0) or why_not_afford(view, seat, other, give, take):
        return None
    return None if why_not_afford(view, other, seat, take, give) else Offer(other, give, take)


def exchanges(view: View, seat: int) -> list[tuple[int, Exchange]]:
    """With whom: their share of a group that is split between us, for cash or for our share."""
    thumb, holdings = rules_of_thumb(view.board, view.ladder), view.holdings
    ours = holdings.owned[seat]
    if not (groups := thumb.groups_of(ours & thumb.lots & ~holdings.whole)):
        return []
    partners, found = [], []
    for other, owned in enumerate(holdings.owned):
        if other != seat and (theirs := owned & groups):
            partners.append((theirs & -theirs, other, theirs))
    # In the order of each one's first lot on the board.
    for _, other, theirs in sorted(partners):
        shared = thumb.groups_of(theirs)
        for exchange in _gainful(thumb, ours & shared, theirs, holdings.mortgaged & shared):
            found.append((other, exchange))
    return found


@lru_cache(maxsize=2_048)
def _gainful(thumb: RulesOfThumb, ours: Bits, theirs: Bits, mortgaged: Bits) -> list[Exchange]:
    """Only the exchanges that gain the two players something together."""
    shared, found = [group for group in thumb.groups if group & ours], []
    for wanted, offered in product(shared, (0, *shared)):
        if wanted != offered:
            gets, gives = squares_in(theirs & wanted), squares_in(ours & offered)
            both = wanted | offered
            mine = _appraised(thumb, ours & both, mortgaged & both, gets, gives)[0]
            their_gain = _appraised(thumb, theirs & both, mortgaged & both, gives, gets)[0]
            if mine + their_gain >= thumb.step:
                found.append(Exchange(gets, gives, mine, their_gain))
    return found


def fair_offers(view: View, seat: int, spare_cash: int) -> list[Offer]:
    """The exchanges that cash can make fair to both by list prices, the most gainful first."""
    found: list[tuple[float, Offer]] = []
    step, most = view.board.bid_step, spare_cash if spare_cash > 0 else 0
    for other, exchange in exchanges(view, seat):
        mine, theirs = exchange.mine, exchange.theirs
        if theirs + most < FAIR_SHARE * (mine - most):
            continue
        cash = trunc((mine - theirs) / 2 / step) * step
        if cash > most:
            cash = trunc(most / step) * step
        elif cash < (least := -view.state.cash[other] // 2):
            cash = trunc(least / step) * step
        mine, theirs = mine - cash, theirs + cash
        is_fair = mine >= FAIR_SHARE * theirs and theirs >= FAIR_SHARE * mine
        if is_fair and (offer := priced(view, seat, other, exchange.gets, exchange.gives, cash)):
            found.append((mine, offer))
    found.sort(key=itemgetter(0), reverse=True)
    return [offer for _, offer in found]
