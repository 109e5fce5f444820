"""Games with scripted dice, and boards changed the way a user changes the file."""

from contextlib import contextmanager

import pytest

from boardlab._base.errors import IllegalMove
from boardlab._base.places import DATA
from boardlab._base.text import Language
from boardlab.firstflat import Game, Go, Roll, Rolled

FURNITURE = [
    "bicycle",
    "wardrobe",
    "home_cinema",
    "study_room",
    "living_room",
    "kitchen",
    "bathroom",
]
BOARD_TEXT = (DATA / "boards" / "firstflat" / "hungary.toml").read_text("utf-8")


def start(square, *, others=None, jackpot=0, board=None, rules=None, **anna):
    """Anna is about to roll real dice. `others` are her rivals' positions."""
    players = {"Anna": {"square": square, **anna}, **(others or {"Béla": {}})}
    position = {"players": players, "jackpot": jackpot}
    return Game(list(players), board, rules, seed=1, position=position, real_dice=True)


def throw(game, *faces):
    if game.decision.kind == "roll":
        game.act(Roll())
    game.act(Rolled(faces))
    return game


def land(square, **position):
    """Anna has just stepped on a square from the one before, and stays there."""
    game = throw(start(square - 1 or 22, **position), 1)
    if game.decision and game.decision.kind == "move":
        game.act(Go(square))
    return game


def lucky(total, **position):
    """Anna has just thrown this sum on the luck square."""
    low = (total - 3) // 3
    faces = [1 + low + (extra < (total - 3) % 3) for extra in range(3)]
    assert sum(faces) == total
    return throw(land(12, **position), *faces)


def play(game, *moves):
    for move in moves:
        game.act(move)
    return game


def anna(game):
    return game.view.player(0)


def cash(game, seat=0):
    return game.view.cash(seat)


def turn_is_over(game):
    return (game.decision.player, game.decision.kind) == ("Béla", "roll")


def told(game, kind):
    return [event for event in game.journal.events if event.kind == kind]


@contextmanager
def refused(rule):
    with pytest.raises(IllegalMove) as caught:
        yield
    assert caught.value.rule == rule
    assert Language("hu").show(caught.value.message) != str(caught.value)


def edited_board(folder, *changes, text=BOARD_TEXT):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    path = folder / "mine.toml"
    path.write_text(text, "utf-8")
    return path


def ring_board(folder, kinds, arrows=None, changes=()):
    """The shipped tables with other squares. The start sells everything."""
    text = BOARD_TEXT[: BOARD_TEXT.index("[[squares]]")]
    for number, kind in enumerate(["start", *kinds], 1):
        text += f'[[squares]]\nnumber = {number}\nkind = "{kind}"\n'
        text += f"sells = {['flat', *FURNITURE]}\n" if number == 1 else ""
        text += f"arrows = {(arrows or {}).get(number, [])}\n"
    return edited_board(folder, *changes, text=text)
