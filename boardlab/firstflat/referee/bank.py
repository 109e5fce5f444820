"""Cash, the loan, savings and interest."""

from collections.abc import Sequence

from boardlab.firstflat.moves import Borrow
from boardlab.firstflat.names import HOUSING, NOTES
from boardlab.firstflat.referee.play import Play
from boardlab.firstflat.rules import interest_on


def offer_loan(play: Play, seat: int) -> None:
    move = play.choose("loan", seat)
    if isinstance(move, Borrow):
        play.player(seat).loan = move.amount
        play.transfer("loan", seat, move.amount)


def pay_instalment(play: Play, seat: int) -> None:
    player = play.player(seat)
    if loan := play.board.loan(player.loan):
        paid = min(loan.instalment, play.view.cash(seat))
        player.arrears += loan.instalment - paid
        play.transfer("instalment", seat, -paid, amount=player.arrears)


def end_loan(play: Play, seat: int) -> None:
    play.transfer("loan_ended", seat, -play.view.debt(seat))
    play.player(seat).loan = 0


def deposit(play: Play, seat: int, account: str, amount: int) -> None:
    player = play.player(seat)
    player.add(account, amount)
    play.transfer("deposit", seat, -amount, amount=player.count(account), detail=account)


def withdraw(play: Play, seat: int, account: str, amount: int) -> None:
    player = play.player(seat)
    player.add(account, -amount)
    if account == HOUSING:
        taken = play.view.visit.housing_taken
        taken[seat] = taken.get(seat, 0) + amount
    play.transfer("withdraw", seat, amount, amount=player.count(account), detail=account)


def raise_cash(play: Play, seat: int, price: int) -> None:
    """Withdraw what a purchase within the player's means lacks: notes first, as they earn less."""
    player = play.player(seat)
    for account in (NOTES, HOUSING):
        lacking = price + player.arrears - play.view.cash(seat)
        if (amount := min(lacking, player.count(account))) > 0:
            withdraw(play, seat, account, amount)


def pay_interest(play: Play, seat: int, accounts: Sequence[str], percent: int) -> None:
    balance = sum(map(play.player(seat).count, accounts))
    if balance:
        play.transfer("interest", seat, interest_on(balance, percent), amount=balance)
