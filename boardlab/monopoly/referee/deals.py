"""Deals between two players."""

from boardlab.engine.steps import Decision
from boardlab.monopoly.moves import Accept, Bundle, Offer
from boardlab.monopoly.referee.deeds import interest_on, offer_to_lift
from boardlab.monopoly.referee.play import Play
from boardlab.monopoly.view import View

_NOTHING = Bundle()


def why_not_deal(view: View, seat: int, offer: Offer) -> str | None:
    state, give, take = view.state, offer.give, offer.take
    if offer.to == seat or not 0 <= offer.to < len(state.out) or state.out[offer.to]:
        return "deal_partner"
    if _NOTHING in (give, take):
        return "no_gifts"
    if not (give.deeds or give.jail_cards or take.deeds or take.jail_cards):
        return "no_loans"
    if give.cash and take.cash and _is_gift(give, take):
        return "no_gifts"
    sides = ((seat, offer.to, give, take), (offer.to, seat, take, give))
    for giver, taker, given, _ in sides:
        if reason := _why_not_give(view, giver, taker, given):
            return reason
    for giver, _, given, taken in sides:
        if reason := why_not_afford(view, giver, given, taken):
            return reason
    return None


def _is_gift(give: Bundle, take: Bundle) -> bool:
    """Cash that goes both ways counts only by its balance."""
    both = min(give.cash, take.cash)
    return Bundle(cash=both) in (give, take)


def _why_not_give(view: View, giver: int, taker: int, given: Bundle) -> str | None:
    state, debt = view.state, view.debt
    if min(given.cash, given.jail_cards, given.debt) < 0:
        return "deal_amounts"
    if given.jail_cards > len(state.jail_cards[giver]):
        return "deal_own"
    for deed in given.deeds:
        if deed not in view.deeds[giver] or given.deeds.count(deed) > 1:
            return "deal_own"
        if view.any_built(deed):
            return "deal_unbuilt"
    owed = debt.amount if debt and (debt.creditor, debt.debtor) == (giver, taker) else 0
    return "deal_debt" if given.debt > owed else None


def why_not_afford(view: View, seat: int, given: Bundle, taken: Bundle) -> str | None:
    cash_change = taken.cash - given.cash - interest_on(view, taken.deeds)
    if view.cash[seat] + cash_change < 0:
        return "deal_cash"
    if view.debt is None or view.debt.debtor != seat:
        return None
    change = cash_change + taken.debt + _loans(view, taken) - _loans(view, given)
    if change < 0 and view.raisable(seat) + change < view.debt.amount:
        return "deal_solvency"
    return None


def _loans(view: View, bundle: Bundle) -> int:
    free = (deed for deed in bundle.deeds if not view.mortgaged[deed])
    return sum(view.board.squares[deed].loan for deed in free)


def propose(game: Play, seat: int, offer: Offer) -> None:
    game.offers += 1
    game.table.tell("offer", seat, other=offer.to)
    if not isinstance(game.ask(Decision("deal", offer.to, other=seat, about=offer)), Accept):
        game.table.tell("refuse", offer.to, other=seat)
        return
    game.table.tell("accept", offer.to, other=seat)
    if balance := offer.take.cash - offer.give.cash:
        payee, payer = (seat, offer.to) if balance > 0 else (offer.to, seat)
        game.credit(payee, abs(balance), "deal_cash", payer)
    sides = ((seat, offer.to, offer.give), (offer.to, seat, offer.take))
    for giver, taker, given in sides:
        hand_over(game, giver, taker, given)
        if interest := interest_on(game, given.deeds):
            game.credit(taker, -interest, "interest")
    for _, taker, given in sides:
        offer_to_lift(game, taker, given.deeds)


def hand_over(game: Play, giver: int, taker: int, given: Bundle) -> None:
    """All of a bundle but its cash."""
    for deed in given.deeds:
        game.set_owner(deed, taker)
        if game.logged:
            game.table.tell("deed", taker, deed, other=giver)
    for _ in range(given.jail_cards):
        game.state.jail_cards[taker].append(game.state.jail_cards[giver].pop())
        game.table.tell("jail_card", taker, other=giver)
    if given.debt and game.debt:
        game.debt.amount -= given.debt
        game.table.tell("write_off", giver, other=taker, amount=given.debt)
