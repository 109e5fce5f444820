"""Why a player may not build, sell, mortgage, lift or deal: the rule's key, or None if they may."""

from boardlab.monopoly.board import HOTEL
from boardlab.monopoly.moves import Bundle, Offer
from boardlab.monopoly.position import Position

_NOTHING = Bundle()


def why_no_room(position: Position, seat: int, lot: int) -> str | None:
    """Why this lot is not one of the player's sites."""
    holdings, group = position.holdings, position.titles[lot].group
    if position.state.owner[lot] != seat:
        return "own_deed"
    if holdings.sites >> lot & 1:
        return None
    if not group:
        return "build_on_lots"
    if not holdings.whole & group:
        return "whole_group"
    if holdings.mortgaged & group:
        return "build_unmortgaged"
    if position.state.level[lot] == HOTEL:
        return "one_hotel"
    return "houses_before_hotel" if position.next_building(lot) == "hotel" else "build_evenly"


def why_not_build(position: Position, seat: int, lot: int) -> str | None:
    if reason := why_no_room(position, seat, lot):
        return reason
    building = position.next_building(lot)
    if not position.in_stock(building):
        return f"no_{building}_left"
    return "enough_cash" if position.state.cash[seat] < position.titles[lot].house else None


def why_not_sell(position: Position, seat: int, lot: int) -> str | None:
    state = position.state
    if state.owner[lot] != seat:
        return "own_deed"
    if not position.holdings.tops >> lot & 1:
        return "sell_evenly" if state.level[lot] else "sell_buildings_only"
    too_few = state.level[lot] == HOTEL and state.houses < position.ladder.full
    return "houses_for_hotel" if too_few else _why_keep_buildings(position, seat)


def why_not_sell_group(position: Position, seat: int, lot: int) -> str | None:
    if position.state.owner[lot] != seat:
        return "own_deed"
    return _why_keep_buildings(position, seat) if position.any_built(lot) else "sell_buildings_only"


def _why_keep_buildings(position: Position, seat: int) -> str | None:
    """Any other bankruptcy sells the buildings anyway, and a deal may need them gone."""
    return "doomed" if position.is_doomed(seat) and position.is_last_bankruptcy(seat) else None


def why_not_mortgage(position: Position, seat: int, deed: int) -> str | None:
    if position.state.owner[deed] != seat:
        return "own_deed"
    if position.state.mortgaged[deed]:
        return "mortgage_once"
    if position.any_built(deed):
        return "mortgage_unbuilt"
    return "doomed" if position.is_doomed(seat) else None


def why_not_lift(position: Position, seat: int, deed: int) -> str | None:
    if position.state.owner[deed] != seat:
        return "own_deed"
    if not position.state.mortgaged[deed]:
        return "lift_mortgaged"
    return "enough_cash" if position.state.cash[seat] < position.lift_cost(deed) else None


def why_not_deal(position: Position, seat: int, offer: Offer) -> str | None:
    out, give, take = position.state.out, offer.give, offer.take
    if offer.to == seat or not 0 <= offer.to < len(out) or out[offer.to]:
        return "deal_partner"
    if _NOTHING in (give, take):
        return "no_gifts"
    if not (give.deeds or give.jail_cards or take.deeds or take.jail_cards):
        return "no_loans"
    # Cash that goes both ways counts only by its balance.
    if give.cash and take.cash and Bundle(cash=min(give.cash, take.cash)) in (give, take):
        return "no_gifts"
    return (
        _why_not_give(position, seat, offer.to, give)
        or _why_not_give(position, offer.to, seat, take)
        or why_not_afford(position, seat, offer.to, give, take)
        or why_not_afford(position, offer.to, seat, take, give)
    )


def _why_not_give(position: Position, giver: int, taker: int, given: Bundle) -> str | None:
    if min(given.cash, given.jail_cards, given.debt) < 0:
        return "deal_amounts"
    if given.jail_cards > len(position.state.jail_cards[giver]):
        return "deal_own"
    for deed in given.deeds:
        if deed not in position.deeds_of(giver) or given.deeds.count(deed) > 1:
            return "deal_own"
        if position.any_built(deed):
            return "deal_unbuilt"
    debt = position.debt
    owed = debt.amount if debt and (debt.creditor, debt.debtor) == (giver, taker) else 0
    return "deal_debt" if given.debt > owed else None


def why_not_afford(
    position: Position, seat: int, other: int, given: Bundle, taken: Bundle
) -> str | None:
    cash_change = taken.cash - given.cash - position.interest_on(taken.deeds)
    if position.state.cash[seat] + cash_change < 0:
        return "deal_cash"
    if (debt := position.debt_of(seat)) is None:
        return None
    change = cash_change + taken.debt + _loans(position, taken) - _loans(position, given)
    if position.raisable(seat) + change >= debt.amount:
        return None
    if change < 0:
        return "deal_solvency"
    return "deal_doomed" if other != debt.creditor and position.is_doomed(seat) else None


def _loans(position: Position, bundle: Bundle) -> int:
    free = (deed for deed in bundle.deeds if not position.state.mortgaged[deed])
    return sum(position.titles[deed].loan for deed in free)
