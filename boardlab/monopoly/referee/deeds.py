"""Buying deeds, auctioning them, and mortgages."""

from collections.abc import Iterable

from boardlab.engine.auction import hold_auction
from boardlab.engine.steps import Decision
from boardlab.monopoly.moves import Buy, Lift
from boardlab.monopoly.referee.play import Play


def offer_for_sale(game: Play, seat: int, deed: int) -> None:
    price = game.view.titles[deed].price
    if isinstance(game.ask(Decision("buy", seat, deed, price)), Buy):
        game.credit(seat, -price, "buy", None, deed)
        game.holdings.set_owner(deed, seat)
    else:
        game.table.tell("decline", seat, deed)
        auction(game, deed, seat)


def auction(game: Play, deed: int, first: int) -> None:
    """Bidding starts at `first`. The winner may have to raise the money, and always can."""
    if not game.rules.auctions:
        return
    game.table.tell("auction", square=deed)
    sale = hold_auction(
        game.table,
        game.seats_from(first),
        1,
        game.view.raisable,
        lambda seat, least, leader: game.ask(Decision("bid", seat, deed, least, leader)),
    )
    if sale is None:
        game.table.tell("unsold", square=deed)
    elif game.charge(sale[0], sale[1], "auction_won", square=deed):
        game.holdings.set_owner(deed, sale[0])


def mortgage(game: Play, seat: int, deed: int) -> None:
    game.holdings.set_mortgaged(seat, deed, True)
    game.credit(seat, game.view.titles[deed].loan, "mortgage", None, deed)


def lift(game: Play, seat: int, deed: int) -> None:
    game.holdings.set_mortgaged(seat, deed, False)
    game.credit(seat, -game.view.lift_cost(deed), "lift", None, deed)


def offer_to_lift(game: Play, seat: int, deeds: Iterable[int]) -> None:
    """Having paid the interest, a new owner may lift each mortgage for the loan alone.

    They may raise the money for it, unless they are raising money for a debt already.
    """
    state, view = game.state, game.view
    for deed in deeds:
        if state.owner[deed] == seat and state.mortgaged[deed]:
            loan, may_raise = view.titles[deed].loan, state.later_rulings and not view.debt_of(seat)
            can_pay = state.cash[seat] >= loan or (may_raise and view.raisable(seat) >= loan)
            if can_pay and isinstance(game.ask(Decision("lift", seat, deed, loan)), Lift):
                game.holdings.set_mortgaged(seat, deed, False)
                game.charge(seat, loan, "lift", square=deed)
