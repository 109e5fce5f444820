"""The lottery and its jackpot."""

from typing import NamedTuple

from boardlab.engine.chance import dice
from boardlab.engine.steps import Table
from boardlab.firstflat.moves import PlayLottery
from boardlab.firstflat.referee.play import Play
from boardlab.firstflat.rules import Lottery


class Streak(NamedTuple):
    hits: int = 0
    over: bool = False


def roll_on(lottery: Lottery, streak: Streak, table: Table, seat: int) -> Streak:
    """One die of a streak."""
    hit = table.roll(dice(lottery.sides), seat, "lottery").total == lottery.face
    hits = streak.hits + hit
    return Streak(hits, over=not hit or hits == lottery.cap)


def change_jackpot(play: Play, seat: int, change: int, cause: str) -> None:
    play.state.jackpot += change
    play.table.tell("jackpot", seat, amount=play.state.jackpot, detail=cause)


def play_ticket(play: Play, seat: int, lottery: Lottery, jackpot: bool) -> Streak:
    state, ticket, stake = play.state, "jackpot" if jackpot else "plain", lottery.price(jackpot)
    play.transfer("stake", seat, -stake, amount=state.jackpot, detail=ticket)
    change_jackpot(play, seat, stake, "stake")
    streak = Streak()
    while not streak.over:
        streak = roll_on(lottery, streak, play.table, seat)
    pot = state.jackpot if jackpot and streak.hits >= lottery.jackpot_hits else 0
    payout = lottery.prize(streak.hits) + pot
    play.transfer("lottery", seat, payout, amount=streak.hits, detail=ticket)
    if pot:
        change_jackpot(play, seat, -pot, "won")
    return streak


def offer_ticket(play: Play, seat: int) -> None:
    move = play.choose("lottery", seat, amount=play.state.jackpot)
    if isinstance(move, PlayLottery):
        play_ticket(play, seat, play.rules.lottery, move.jackpot)
