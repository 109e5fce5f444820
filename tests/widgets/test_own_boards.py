"""Boards at the edges of what a file allows, in every part of the product."""

import math
import warnings

import pytest

import boardlab
from boardlab import BoardlabError, firstflat, monopoly
from boardlab.monopoly.board import Card
from boardlab.monopoly.odds.walker import count_ways
from boardlab.ui.printables.sheets import print_sheet
from boardlab.widgets import BoardEditor
from tests.own_boards import firstflat_board, long_firstflat, long_monopoly, monopoly_board
from tests.screens import Visit
from tests.ui.table.visit import visit
from tests.widgets.page import walk

LONG = "<b>$x$</b> " + "Wő" * 34
ALL_ROLLS_JAIL = monopoly_board(["jail", *["go_to_jail"] * 12, "lot"])
BOARDS = {
    "four squares, no jail": ("monopoly", monopoly_board(["lot", "tax", "lot"])),
    "no deeds, one die": ("monopoly", monopoly_board(["parking"] * 4, dice=(6,))),
    "six dice": ("monopoly", long_monopoly(12, dice=(6,) * 6)),
    "120 squares, long names": ("monopoly", long_monopoly(120, LONG)),
    "a trap": ("monopoly", ALL_ROLLS_JAIL),
    "a flat on four squares, six dice": ("firstflat", firstflat_board(["work"] * 3, dice=(6,) * 6)),
    "a flat on 120 squares": ("firstflat", long_firstflat(120, LONG)),
}


def check_drawing(tree, squares):
    boxes = [element[1] for element in walk(tree) if element[0] == "rect"]
    assert sum(box.get("class") == "bl-cell" for box in boxes) == squares
    assert all(box["width"] >= 0 and box["height"] >= 0 for box in boxes)


@pytest.mark.parametrize("name", BOARDS)
def test_it_is_played_drawn_charted_simulated_and_printed(name):
    game, board = BOARDS[name]
    with warnings.catch_warnings(action="ignore" if name == "a trap" else "error"):
        assert math.isclose(getattr(boardlab, game).landing(board).sum(), 1)
    assert len(boardlab.simulate(game, games=2, board=board, max_rounds=20, seed=1)) == 2
    assert "<b>$x$" not in print_sheet(game, board)

    page = visit(getattr(boardlab, game).Game(["A", "B"], board, seed=1))
    check_drawing(page.trees("drawing")[0], len(board.squares))
    assert not page.send({"type": "fast_forward", "turns": 10})
    for label, message in page.buttons("tabs").items():
        assert not page.send(message)
        if label != "Coach":
            said = page.settled()
            assert page.figure or label == "Jail", said
    editor = BoardEditor(game, board)
    assert not editor.error
    check_drawing(Visit(editor).trees("drawing")[0], len(board.squares))


@pytest.mark.parametrize(
    ("board", "squares"),
    [
        (ALL_ROLLS_JAIL, "1"),
        (monopoly_board(["lot", *["chance"] * 2, "tax"], [Card("back_to", to=1)], dice=(2,)), "1"),
    ],
)
def test_a_trap_is_explained(board, squares):
    explained = f"traps a token. It ends up among squares {squares}, and never again"
    for per in ("roll", "turn"):
        with pytest.warns(UserWarning, match=explained):
            monopoly.landing(board, per=per)
    assert explained in visit("monopoly", board=board).settled()
    assert monopoly.Game(["A", "B"], board, bots=True, seed=1, max_rounds=50).over


def test_a_square_that_nobody_stays_on_is_no_trap():
    board = monopoly_board(["chance", "lot", "lot"], [Card("ahead", steps=1)], dice=(2,))
    with warnings.catch_warnings(action="error"):
        assert monopoly.landing(board)[1] == 0


def test_the_estimate_of_branches_is_right_on_the_tiny_board():
    board, rules = monopoly.Game.SPEC.board_and_rules("tiny", None)
    # Six throws for each square, and on Chance a card that moves or one that does not.
    assert count_ways(board, rules) == 6 * (12 + 1)


@pytest.mark.parametrize(
    ("game", "board"),
    [
        (monopoly, long_monopoly(120, dice=(100, 100), doubles_limit=10)),
        (firstflat, long_firstflat(200, dice=(100, 100))),
    ],
)
def test_a_chain_too_large_is_refused_and_the_game_goes_on(game, board):
    with pytest.raises(BoardlabError, match="can still be played"):
        game.chain(board)
    page = visit(game.Game(["A", "B"], board, seed=1))
    assert not page.send({"type": "fast_forward", "turns": 10})
    assert "can still be played" in page.settled()
    assert "can still be played" in Visit(BoardEditor(game.Game.SPEC.name, board)).text()
