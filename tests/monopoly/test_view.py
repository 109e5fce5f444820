"""What a bot, or a script, reads off a position."""

import copy
import pickle

import cloudpickle
import pytest
from msgspec.structs import replace

from boardlab import monopoly
from tests.monopoly.helpers import BROWN, CASH, ORANGE, start
from tests.own_boards import monopoly_board


def test_a_change_tried_on_a_copy_shows_in_its_amounts_and_not_in_the_game():
    view = start({"deeds": [*BROWN, *ORANGE]}).view
    tried = copy.deepcopy(view)
    tried.state.mortgaged[1] = True
    tried.state.level = [3 * (square == 19) for square in range(40)]
    assert (view.rent(1), view.rent(19)) == (400, 3_200)
    assert (tried.rent(1), tried.rent(19)) == (0, 60_000)
    assert view.raisable(0) == CASH + (12_000 + 56_000) // 2
    assert tried.raisable(0) - view.raisable(0) == -3_000 + 15_000
    assert tried.wealth(0) - view.wealth(0) == -3_000 + 30_000


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy])
def test_an_owner_changed_on_a_copy_shows_in_all_that_it_gives(copied):
    game = start({"deeds": [16, 18, 5]}, {"deeds": [19]})
    tried = copied(game.view)
    assert tried.rent(16) == 1_400
    tried.state.owner[19] = tried.state.owner[15] = 0
    assert (tried.rent(16), tried.rent(15)) == (2_800, 5_000)
    assert (tried.deeds, tried.groups) == ([[5, 15, *ORANGE], []], [[ORANGE], []])
    assert (tried.sites(0), tried.wealth(1), tried.raisable(0)) == (ORANGE, CASH, CASH + 48_000)
    assert tried.allows(game.decision, monopoly.Build(19))
    assert (game.view.rent(16), game.view.deeds[1]) == (1_400, [19])


def test_a_view_can_be_sent_to_another_process():
    view = start({"deeds": ORANGE}).view
    sent = pickle.loads(cloudpickle.dumps(view))
    assert (sent.rent(19), sent.sites(0)) == (3_200, ORANGE)


def test_groups_that_interleave_are_listed_and_built_one_after_the_other():
    board = monopoly_board(["lot"] * 4)
    lots = (replace(lot, group=f"g{at % 2}") for at, lot in enumerate(board.squares[1:]))
    board = replace(board, squares=(board.squares[0], *lots))
    game = start({"deeds": [1, 2, 3, 4]}, board=board)
    assert game.view.sites(0) == (1, 3, 2, 4)
    game.fast_forward(1)
    assert game.events().query("kind == 'house'").square.tolist()[:4] == [1, 3, 1, 3]


def test_the_default_bot_weighs_an_offer_whose_deeds_are_a_list():
    game = start({"deeds": [1]}, {"deeds": [3]})
    game.act(monopoly.Offer(1, monopoly.Bundle((1,)), monopoly.Bundle(cash=100)))
    listed = replace(game.decision.about, give=monopoly.Bundle([1]))
    assert monopoly.Bot().deal(game.view, replace(game.decision, about=listed)) == monopoly.Accept()
