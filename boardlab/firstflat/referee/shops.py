"""Buying: at a counter, where one visit may hold many moves, and at the auction."""

from boardlab.engine.auction import hold_auction
from boardlab.engine.steps import Bid, Move
from boardlab.firstflat.moves import Buy, Deposit, OpenAuction, RepayLoan, Withdraw
from boardlab.firstflat.names import BOTH_VIPS, CARDS, PERKS
from boardlab.firstflat.referee import bank
from boardlab.firstflat.referee.play import Play

FURNISHED = "furnished"


def acquire(play: Play, seat: int, item: str, price: int, how: str = "buy") -> None:
    """Pay for the flat or an item. The last one wins at once."""
    bank.raise_cash(play, seat, price)
    play.player(seat).items.append(item)
    play.transfer(how, seat, -price, amount=1, detail=item)
    if not play.view.missing(seat):
        play.finish(FURNISHED, [seat])


def buy(play: Play, seat: int, what: str, count: int) -> None:
    player, price = play.player(seat), play.view.price(seat, what) * count
    if what in CARDS:
        player.add(what, count)
        play.view.visit.cards_bought += count
    elif what == BOTH_VIPS:
        player.train_vip = player.plane_vip = True
    elif what in PERKS:
        setattr(player, what, True)
    else:
        acquire(play, seat, what, price)
        return
    play.transfer("buy", seat, -price, amount=count, detail=what)


def serve(play: Play, seat: int, counter: str) -> None:
    """Ask until the player passes, or has nothing else left to do."""
    while True:
        match play.choose(counter, seat):
            case Buy(what, count):
                buy(play, seat, what, count)
            case Deposit(account, amount):
                bank.deposit(play, seat, account, amount)
            case Withdraw(account, amount):
                bank.withdraw(play, seat, account, amount)
            case RepayLoan():
                bank.end_loan(play, seat)
            case _:
                return


def auction(play: Play, opener: int) -> None:
    move = play.choose("auction", opener)
    if not isinstance(move, OpenAuction):
        return
    item, opening = move.item, play.board.opening_bid(move.item)
    first_bid = Bid(opening if move.amount is None else move.amount)

    def ask(seat: int, least: int, leader: int | None) -> Move:
        if leader is None:
            return first_bid
        return play.choose("bid", seat, amount=least, other=leader, about=item)

    play.table.tell("auction", opener, play.player(opener).square, amount=opening, detail=item)
    bidders = [seat for seat in play.seats_from(opener) if item not in play.player(seat).items]
    sale = hold_auction(play.table, bidders, opening, lambda seat: play.view.means(seat, item), ask)
    assert sale is not None
    winner, price = sale
    acquire(play, winner, item, price, "auction_won")
