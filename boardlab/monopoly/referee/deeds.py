"""Buying deeds, auctioning them, and mortgages."""

from collections.abc import Iterable

from boardlab.engine.auction import hold_auction
from boardlab.engine.steps import Decision
from boardlab.monopoly.moves import Buy, Lift
from boardlab.monopoly.referee.play import Play
from boardlab.monopoly.view import View


def offer_for_sale(game: Play, seat: int, deed: int) -> None:
    price = game.titles[deed].price
    if isinstance(game.ask(Decision("buy", seat, deed, price)), Buy):
        game.credit(seat, -price, "buy", None, deed)
        game.set_owner(deed, seat)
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
        game.means,
        lambda seat, least, leader: game.ask(Decision("bid", seat, deed, least, leader)),
    )
    if sale is None:
        game.table.tell("unsold", square=deed)
    elif game.charge(sale[0], sale[1], "auction_won", square=deed):
        game.set_owner(deed, sale[0])


def why_not_mortgage(view: View, seat: int, deed: int) -> str | None:
    if view.state.owner[deed] != seat:
        return "own_deed"
    if view.mortgaged[deed]:
        return "mortgage_once"
    return "mortgage_unbuilt" if view.any_built(deed) else None


def mortgage(game: Play, seat: int, deed: int) -> None:
    game.take_loan(seat, deed)
    game.credit(seat, game.titles[deed].loan, "mortgage", None, deed)


def why_not_lift(view: View, seat: int, deed: int) -> str | None:
    if view.state.owner[deed] != seat:
        return "own_deed"
    if not view.mortgaged[deed]:
        return "lift_mortgaged"
    return "enough_cash" if view.cash[seat] < view.lift_cost(deed) else None


def lift(game: Play, seat: int, deed: int, interest_paid: bool = False) -> None:
    cost = game.titles[deed].loan if interest_paid else game.lift_cost(deed)
    game.end_loan(seat, deed)
    game.credit(seat, -cost, "lift", square=deed)


def interest_on(view: View, deeds: Iterable[int]) -> int:
    """What taking over these deeds costs at once."""
    total = 0
    for deed in deeds:
        if view.mortgaged[deed]:
            total += view.titles[deed].interest
    return total


def offer_to_lift(game: Play, seat: int, deeds: Iterable[int]) -> None:
    """Having paid the interest, a new owner may lift each mortgage for the loan alone."""
    state = game.state
    for deed in deeds:
        loan = game.titles[deed].loan
        if state.owner[deed] == seat and state.mortgaged[deed] and state.cash[seat] >= loan:
            answer = game.ask(Decision("lift", seat, deed, loan))
            if isinstance(answer, Lift):
                lift(game, seat, deed, interest_paid=True)
