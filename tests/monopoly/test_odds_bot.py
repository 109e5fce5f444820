import contextlib
import random

import boardlab
from boardlab import monopoly
from boardlab._base.errors import BadInput
from boardlab.monopoly import Bundle, Offer
from tests.monopoly.strategy.helpers import HUNGARY, game_at
from tests.random_setups import monopoly_setup


def choice(game):
    return monopoly.OddsBot().decide(game.view, game.decision)


def test_it_makes_only_legal_moves_on_any_board_against_any_bot():
    """A live game checks every move, and raises at an illegal one or an endless turn."""
    draw, kinds = random.Random(1), set()

    class Watched(monopoly.OddsBot):
        def decide(self, view, decision):
            kinds.add(decision.kind)
            return super().decide(view, decision)

    for seed in range(45):
        setup = monopoly_setup(draw)
        others = draw.choices(["odds", "sensible", "random"], k=len(setup["players"]) - 1)
        # A drawn set-up may be one that the game refuses. A bot's fault is a BotError.
        with contextlib.suppress(BadInput):
            monopoly.Game(**setup, seed=seed, bots=[Watched, *others], max_rounds=20)
    assert kinds >= {"roll", "jail", "buy", "bid", "deal", "debt", "lift", "want", "end_turn"}


def test_it_plays_on_alike_after_a_load(tmp_path):
    game = monopoly.Game([*"ABC"], seed=3, bots="odds", paced=True, max_rounds=50)
    game.fast_forward(60)
    game.save(tmp_path / "game.json")
    loaded = boardlab.load(tmp_path / "game.json")
    for each in (game, loaded):
        each.fast_forward(40)
    assert game.turn > 60
    assert loaded.events().equals(game.events())


def test_it_mortgages_a_stray_deed_to_build_where_it_pays_most():
    levels = {16: 2, 18: 2, 19: 2}
    game = game_at({"deeds": [1, 3, 31, *levels], "cash": 0}, {}, levels)
    assert choice(game) == monopoly.Mortgage(31)
    game.act(choice(game))
    assert choice(game) == monopoly.Build(19)


def test_it_keeps_its_cash_in_front_of_a_rivals_houses():
    levels = dict.fromkeys([21, 23, 24], 2)

    def on(square):
        anna = {"deeds": [1, 3], "cash": 30_000, "square": square}
        return choice(game_at(anna, {"deeds": [*levels]}, levels))

    assert isinstance(on(0), monopoly.Build)
    assert on(16) == monopoly.Roll()


def test_it_will_not_give_the_orange_group_for_the_brown_one():
    def answer(bot_gets, bot_gives, bot_has, person_has):
        game = game_at({"deeds": [bot_gets, *person_has]}, {"deeds": [bot_gives, *bot_has]})
        game.act(Offer(1, Bundle((bot_gets,)), Bundle((bot_gives,))))
        return choice(game)

    assert answer(1, 19, [3], [16, 18]) == monopoly.Pass()
    assert answer(19, 1, [16, 18], [3]) == monopoly.Accept()


def test_it_leaves_jail_on_an_empty_board_and_stays_on_a_built_one():
    levels = dict.fromkeys([16, 18, 19], 3)
    assert choice(game_at({"jail": 1}, {})) == monopoly.PayFine()
    assert choice(game_at({"jail": 1}, {"deeds": HUNGARY.deeds}, levels)) == monopoly.Roll()


def test_it_wins_well_over_its_share():
    bots = ["odds", "sensible", "sensible", "sensible"]
    games = boardlab.simulate("monopoly", games=150, players=4, bots=bots, seed=5)
    assert (games.winner == 0).sum() > 0.37 * 150
