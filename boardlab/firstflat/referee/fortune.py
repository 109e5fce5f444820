"""The luck roll and its effects."""

from collections.abc import Mapping
from typing import NamedTuple

from boardlab.engine.chance import dice
from boardlab.firstflat.board import Luck
from boardlab.firstflat.moves import Buy, Take
from boardlab.firstflat.names import LUCK
from boardlab.firstflat.position import Position
from boardlab.firstflat.referee.lottery import change_jackpot
from boardlab.firstflat.referee.play import Play
from boardlab.firstflat.referee.shops import acquire
from boardlab.firstflat.rules import interest_on

JACKPOT_CAUSES = {"jackpot_add": "added", "jackpot_double": "doubled", "jackpot_share": "shared"}


class Fortune(NamedTuple):
    """What a line of the luck table brings a player. The referee does it; a bot weighs it."""

    #: The list price of what burns.
    loss: int = 0
    cash: int = 0
    #: The player picks one kind, and gets this many.
    cards: Mapping[str, int] = {}
    #: The change in the pot.
    jackpot: int = 0


def fortune_of(view: Position, seat: int, line: Luck) -> Fortune:
    player, amount = view.player(seat), line.amount
    match line.effect:
        case "fire":
            loss = view.property_value(seat)
            return Fortune(loss=loss, cash=loss if player.insurance else 0)
        case "cards":
            return Fortune(cards=dict.fromkeys(line.cards, amount))
        case "double":
            return Fortune(cards={card: min(player.count(card), amount) for card in line.cards})
        case "cash":
            return Fortune(cash=amount)
        case "interest":
            return Fortune(cash=interest_on(player.housing, amount))
        case "jackpot_add":
            return Fortune(jackpot=amount)
        case "jackpot_double":
            return Fortune(jackpot=min(view.jackpot, amount))
        case "jackpot_share":
            return Fortune(cash=view.jackpot // amount, jackpot=-(view.jackpot // amount))
    return Fortune()


def throw_for_luck(play: Play, seat: int) -> Luck:
    throw = play.table.roll(dice(*play.rules.luck_dice, by_total=True), seat, LUCK)
    return play.board.luck_result(throw.total)


def luck_roll(play: Play, seat: int) -> None:
    obey(play, seat, throw_for_luck(play, seat))


def obey(play: Play, seat: int, line: Luck) -> None:
    player, fortune = play.player(seat), fortune_of(play.view, seat, line)
    play.table.tell("luck", seat, player.square, amount=line.sum, detail=line.effect)
    match line.effect:
        case "fire":
            burnt, player.items = player.items, []
            play.table.tell("fire", seat, amount=fortune.loss)
            if burnt and player.insurance:
                player.insurance = False
                play.transfer("claim", seat, fortune.cash)
        case "cards" | "double":
            move = play.choose("card", seat, amount=line.amount, about=line.cards)
            assert isinstance(move, Take)
            if count := fortune.cards[move.what]:
                play.give_cards(seat, move.what, count)
        case "offer":
            if isinstance(play.choose("offer", seat, amount=line.amount, about=line.item), Buy):
                acquire(play, seat, line.item, line.amount)
        case "interest" if player.housing:
            play.transfer("interest", seat, fortune.cash, amount=player.housing)
        case "cash" | "jackpot_share" if fortune.cash:
            play.transfer("windfall" if line.effect == "cash" else line.effect, seat, fortune.cash)
    if fortune.jackpot:
        change_jackpot(play, seat, fortune.jackpot, JACKPOT_CAUSES[line.effect])
