"""Deals between two players."""

from boardlab.engine.steps import Decision, StepIn
from boardlab.monopoly.moves import Accept, Bundle, Offer
from boardlab.monopoly.referee.deeds import offer_to_lift
from boardlab.monopoly.referee.play import Play


def propose(game: Play, seat: int, offer: Offer) -> None:
    game.view.notes.offers += 1
    game.table.tell("offer", seat, other=offer.to)
    answer = game.ask(Decision("deal", offer.to, other=seat, about=offer))
    if isinstance(answer, StepIn):
        game.table.tell("withdraw_offer", seat, other=offer.to)
        return
    if not isinstance(answer, Accept):
        game.table.tell("refuse", offer.to, other=seat)
        return
    game.table.tell("accept", offer.to, other=seat)
    if balance := offer.take.cash - offer.give.cash:
        payee, payer = (seat, offer.to) if balance > 0 else (offer.to, seat)
        game.credit(payee, abs(balance), "deal_cash", payer)
    sides = ((seat, offer.to, offer.give), (offer.to, seat, offer.take))
    for giver, taker, given in sides:
        hand_over(game, giver, taker, given)
        if interest := game.view.interest_on(given.deeds):
            game.credit(taker, -interest, "interest")
    for _, taker, given in sides:
        offer_to_lift(game, taker, given.deeds)


def hand_over(game: Play, giver: int, taker: int, given: Bundle) -> None:
    """All of a bundle but its cash."""
    for deed in given.deeds:
        game.holdings.set_owner(deed, taker)
        if game.logged:
            game.table.tell("deed", taker, deed, other=giver)
    for _ in range(given.jail_cards):
        game.state.jail_cards[taker].append(game.state.jail_cards[giver].pop())
        game.table.tell("jail_card", taker, other=giver)
    if given.debt and (debt := game.view.debt):
        debt.amount -= given.debt
        game.table.tell("write_off", giver, other=taker, amount=given.debt)
