"""The shipped boards against facts of the printed sets, typed here apart from the board files."""

from collections import Counter
from itertools import pairwise

import pytest

from boardlab.monopoly.game import SPEC

SCALES = {"hungary": 100, "us": 1, "uk": 1}
#: square: price, house price, and the rents from a bare lot to a hotel
LOTS = {
    1: (60, 50, 2, 10, 30, 90, 160, 250),
    3: (60, 50, 4, 20, 60, 180, 320, 450),
    6: (100, 50, 6, 30, 90, 270, 400, 550),
    8: (100, 50, 6, 30, 90, 270, 400, 550),
    9: (120, 50, 8, 40, 100, 300, 450, 600),
    11: (140, 100, 10, 50, 150, 450, 625, 750),
    13: (140, 100, 10, 50, 150, 450, 625, 750),
    14: (160, 100, 12, 60, 180, 500, 700, 900),
    16: (180, 100, 14, 70, 200, 550, 750, 950),
    18: (180, 100, 14, 70, 200, 550, 750, 950),
    19: (200, 100, 16, 80, 220, 600, 800, 1000),
    21: (220, 150, 18, 90, 250, 700, 875, 1050),
    23: (220, 150, 18, 90, 250, 700, 875, 1050),
    24: (240, 150, 20, 100, 300, 750, 925, 1100),
    26: (260, 150, 22, 110, 330, 800, 975, 1150),
    27: (260, 150, 22, 110, 330, 800, 975, 1150),
    29: (280, 150, 24, 120, 360, 850, 1025, 1200),
    31: (300, 200, 26, 130, 390, 900, 1100, 1275),
    32: (300, 200, 26, 130, 390, 900, 1100, 1275),
    34: (320, 200, 28, 150, 450, 1000, 1200, 1400),
    37: (350, 200, 35, 175, 500, 1100, 1300, 1500),
    39: (400, 200, 50, 200, 600, 1400, 1700, 2000),
}
OTHERS = {
    "start": [0],
    "chest": [2, 17, 33],
    "tax": [4, 38],
    "railway": [5, 15, 25, 35],
    "chance": [7, 22, 36],
    "jail": [10],
    "utility": [12, 28],
    "parking": [20],
    "go_to_jail": [30],
}
_CHANCE = (
    "forward 0, forward 5, forward 11, forward 24, forward 39, back 3, next_railway 2, "
    "next_railway 2, gain 150, gain 50, pay 15, pay_each 50, repairs 25 100, "
)
_CHEST = "forward 0, gain 200, gain 100, gain 100, gain 25, gain 20, gain 10, pay 50, pay 100, "
DECKS = {
    ("hungary", "chance"): _CHANCE + "next_utility",
    ("us", "chance"): _CHANCE + "next_utility 10",
    ("uk", "chance"): "forward 0, forward 11, forward 15, forward 24, forward 39, back 3, "
    "gain 150, gain 100, gain 50, pay 15, pay 20, pay 150, repairs 25 100, repairs 40 115",
    ("hungary", "chest"): _CHEST + "gain 100, gain 50, pay 50, collect_each 10, repairs 40 115",
    ("us", "chest"): _CHEST + "gain 100, gain 45, pay 150, collect_each 50, repairs 40 115",
    ("uk", "chest"): _CHEST + "back_to 1, gain 50, pay 50, collect_each 10, pay_or_draw 10",
}


def board_of(name):
    return SPEC.board_and_rules(name, None)[0]


@pytest.mark.parametrize(("name", "scale"), SCALES.items())
def test_every_price_and_rent(name, scale):
    board = board_of(name)
    expected = {lot: list(figures) for lot, figures in LOTS.items()}
    expected |= {deed: [200, 0, 25, 50, 100, 200] for deed in OTHERS["railway"]}
    expected |= {deed: [150, 0, 4, 10] for deed in OTHERS["utility"]}
    assert set(board.deeds) == set(expected)
    for deed, figures in expected.items():
        square = board.squares[deed]
        assert [square.price, square.house, *square.rent] == [scale * each for each in figures]
    amounts = [board.starting_cash, board.salary, board.fine]
    amounts += [board.squares[tax].amount for tax in OTHERS["tax"]]
    assert amounts == [scale * each for each in (1_500, 200, 50, 200, 100)]


@pytest.mark.parametrize("name", SCALES)
def test_the_layout(name):
    board = board_of(name)
    assert (len(board.squares), board.houses, board.hotels) == (40, 32, 12)
    for kind, squares in OTHERS.items():
        assert [index for index, found in enumerate(board.kinds) if found == kind] == squares
    assert [len(group) for group in board.colour_groups] == [2, 3, 3, 3, 3, 3, 3, 2]
    assert [lot for group in board.colour_groups for lot in group] == list(LOTS)


@pytest.mark.parametrize("name", SCALES)
def test_every_deeds_rents_rise_with_each_building(name):
    assert all(a < b for square in board_of(name).squares for a, b in pairwise(square.rent))


@pytest.mark.parametrize(("name", "deck"), DECKS)
def test_every_card(name, deck):
    def effect(card):
        money = (card.amount, card.house, card.hotel, card.per_pip)
        figures = [card.to, card.steps or None, card.rent_factor if card.rent_factor > 1 else None]
        figures += [f"{amount / SCALES[name]:g}" for amount in money if amount]
        return " ".join([card.effect, *(str(each) for each in figures if each is not None)])

    cards = board_of(name).decks[deck]
    assert len(cards) == 16
    assert Counter(map(effect, cards)) == Counter([*DECKS[name, deck].split(", "), "jail", "free"])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("hungary", ["Piac tér", "Bethlen utca", "Dóm tér", "Dunakorzó"]),
        ("us", ["Mediterranean Avenue", "New York Avenue", "Illinois Avenue", "Boardwalk"]),
        ("uk", ["Old Kent Road", "Vine Street", "Trafalgar Square", "Mayfair"]),
    ],
)
def test_well_known_names(name, expected):
    assert [board_of(name).squares[square].name for square in (1, 19, 24, 39)] == expected
