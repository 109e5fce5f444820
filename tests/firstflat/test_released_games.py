"""A seed gives the game that it gave in the first release."""

import hashlib

from boardlab.firstflat import Game, Rules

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
