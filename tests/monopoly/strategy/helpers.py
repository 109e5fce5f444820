"""Boards simple enough to work out by hand, and a bot that lets the board stand still."""

from msgspec.structs import replace

from boardlab import monopoly
from boardlab.monopoly.board import Square
from boardlab.monopoly.game import SPEC

HUNGARY, _ = SPEC.board_and_rules("hungary", None)
RICH = 10**10
#: The rules under which a real game meets the models' assumptions.
STILL = monopoly.Rules(cards_with_replacement=True, auctions=False)


def without(*kinds):
    """The Hungarian board with squares of these kinds, and the cards, made harmless."""
    blank = Square("parking", "Nothing")
    gone = ("chance", "chest", *kinds)
    squares = tuple(blank if square.kind in gone else square for square in HUNGARY.squares)
    return replace(HUNGARY, squares=squares, chance=(), chest=())


class Stayer(monopoly.Bot):
    def roll(self, view, decision):
        return monopoly.Roll()

    jail = roll

    def buy(self, view, decision):
        return monopoly.Pass()

    def end_turn(self, view, decision):
        return monopoly.EndTurn()


class Payer(Stayer):
    def jail(self, view, decision):
        return monopoly.PayFine()


def game_at(anna, bela, buildings=None, board="hungary", rules=None, **settings):
    position = {"players": {"Anna": anna, "Béla": bela}, "buildings": buildings or {}}
    return monopoly.Game(["Anna", "Béla"], board, rules, position=position, **settings)
