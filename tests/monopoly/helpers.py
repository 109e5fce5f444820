"""Games from stated positions, with the dice typed in. Amounts are the Hungarian board's."""

import msgspec
import pytest

from boardlab._base.errors import IllegalMove
from boardlab._base.text import Language
from boardlab.monopoly import Bundle, Game, Offer, Pass, Rolled, Rules
from boardlab.monopoly.game import SPEC
from tests.random_play import check_position, snapshot

CASH = 150_000
BROWN, LIGHT_BLUE, PINK, ORANGE = (1, 3), (6, 8, 9), (11, 13, 14), (16, 18, 19)
RED, YELLOW, GREEN, DARK_BLUE = (21, 23, 24), (26, 27, 29), (31, 32, 34), (37, 39)
RAILWAYS, UTILITIES = (5, 15, 25, 35), (12, 28)
HUNGARY = SPEC.board_and_rules("hungary", None)[0]


def start(a=None, b=None, c=None, d=None, *, rules=None, board="hungary", bots=None, **position):
    """A is to roll. C and D play only if they are described, if only by `{}`."""
    people = {"A": a or {}, "B": b or {}, "C": c, "D": d}
    people = {name: holding for name, holding in people.items() if holding is not None}
    return Game(
        list(people),
        board,
        Rules(**rules or {}),
        seed=1,
        bots=bots,
        position={"players": people, **position},
        real_dice=True,
    )


def with_stock(houses=32, hotels=12):
    return msgspec.structs.replace(HUNGARY, houses=houses, hotels=hotels)


def on_top(deck, effect, board=HUNGARY, **fields):
    """The `next_cards` of a position in which this card is drawn next."""
    for index, card in enumerate(board.decks[deck]):
        if card.effect == effect and all(getattr(card, k) == v for k, v in fields.items()):
            return {deck: [index]}
    raise LookupError(effect)


def play(game, *moves, by=None):
    """Make moves; a tuple stands for the faces of a roll."""
    for move in moves:
        game.act(Rolled(move) if isinstance(move, tuple) else move, by)
        check_position(game.view)
    return game


def pass_all(game):
    while game.decision and Pass() in game.options:
        play(game, Pass())


def refused(game, move, rule, by=None):
    """The move breaks this rule, which is worded in both languages, and changes nothing."""
    before = snapshot(game)
    with pytest.raises(IllegalMove) as caught:
        game.act(Rolled(move) if isinstance(move, tuple) else move, by)
    assert caught.value.rule == rule
    assert Language("hu").show(caught.value.message) != str(caught.value)
    assert snapshot(game) == before
    if game.decision:
        assert move not in game.options_for(by or game.decision.player)


def sale(to, deeds, cash):
    return Offer(to, Bundle(tuple(deeds)), Bundle(cash=cash))


def asked(game):
    return game.decision.player, game.decision.kind


def cash(game):
    return game.view.state.cash


def gains(game):
    """Of players who began with the usual cash."""
    return [amount - CASH for amount in cash(game)]


def square(game, seat=0):
    return game.view.state.tokens[seat].square


def in_jail(game, seat=0):
    return bool(game.view.state.tokens[seat].jail)


def owner(game, deed):
    seat = game.view.state.owner[deed]
    return None if seat is None else game.players[seat]


def levels(game, group):
    return [game.view.state.level[lot] for lot in group]


def built(group, *counts):
    return dict(zip(group, counts * len(group) if len(counts) == 1 else counts, strict=True))


def logged(game, kind):
    return [event for event in game.journal.events if event.kind == kind]
