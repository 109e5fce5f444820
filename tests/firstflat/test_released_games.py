"""A seed gives the game that it gave in the first release."""

import hashlib

import boardlab
from boardlab.firstflat import Game, Rules
from boardlab.firstflat.bots.levels import Classic
from tests.firstflat.test_whole_games import SAMPLE

#: Of the games below, as the first release played them.
FINGERPRINT = "f29fd0cb1222a967"


def test_seeded_games_play_as_they_did():
    digest = hashlib.sha256()
    for seed in range(12):
        bots = ["classic" if (seed + seat) % 3 else "random" for seat in range(1 + seed % 4)]
        rules = Rules.quick() if seed % 3 else None
        game = Game(list("ABCD")[: len(bots)], rules=rules, seed=seed, bots=bots, max_rounds=100)
        digest.update(game.events().to_csv(lineterminator="\n").encode())
    assert digest.hexdigest()[:16] == FINGERPRINT


def test_a_saved_game_goes_on_as_it_would_have():
    game = boardlab.load(SAMPLE)
    assert game.journal.settings.bots[1].name == "classic"
    for _ in range(150):
        if not game.over:
            game.act(Classic().decide(game.view, game.decision))
    events = game.events().to_csv(lineterminator="\n")
    assert hashlib.sha256(events.encode()).hexdigest()[:16] == "da0efee0257b4888"
