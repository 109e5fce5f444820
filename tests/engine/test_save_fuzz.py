"""Whatever a save holds, opening it gives a clear refusal or a game that can be played."""

import contextlib
import copy
import json
import random
from functools import cache

import pytest

from boardlab import BoardlabError
from boardlab._base.errors import BotError
from boardlab._base.files import decode_text
from boardlab._base.text import Language
from boardlab._games import unpack_game
from tests.engine.forging import AUCTION, sealed
from tests.random_play import check_position, random_answer
from tests.random_setups import GAMES, random_game

JUNK = [None, True, False, -1, 0, 1, 2, 5, 39, 40, 10**9, 2**63, -(10**40), 0.5, "", "x", [], {}]


@cache
def saved(name, number):
    rng = random.Random(number)
    game = random_game(name, rng, rounds=(6,), bot_seats=number % 2, real_dice=number % 5 == 0)
    for _ in range(rng.choice([0, 3, 15, 40])):
        if not game.over:
            seat, move = random_answer(rng, name, game.view, game.decision)
            game.act(move, seat)
    del game.journal.undo_points[:-2]
    return game.journal.pack()


def mutate(rng, body):
    """Change one value somewhere, or drop it, double it, or copy another over it."""
    holder = body
    key = rng.choice([*body, *["now"] * 6, "answers", "answers", "rules", "board", "opening"])
    while isinstance(holder.get(key) if isinstance(holder, dict) else holder[key], dict | list):
        if not holder[key] or rng.random() < 0.08:
            break
        holder = holder[key]
        key = rng.choice([*holder] if isinstance(holder, dict) else range(len(holder)))
        key = (
            "state"
            if isinstance(holder, dict) and "state" in holder and rng.random() < 0.7
            else key
        )
    if isinstance(holder, dict) and key not in holder:
        return
    value, luck = holder[key], rng.random()
    if luck < 0.1:
        del holder[key]
    elif luck < 0.2 and isinstance(holder, list):
        holder.insert(key, copy.deepcopy(rng.choice(holder)))
    elif luck < 0.6 and isinstance(value, int):
        holder[key] = not value if isinstance(value, bool) else value + rng.choice([-1, 1, -value])
    else:
        holder[key] = copy.deepcopy(rng.choice(JUNK))


def opens(text):
    try:
        game = unpack_game(text, "fuzz.json")
    except BoardlabError as refusal:
        assert not isinstance(refusal, BotError)
        assert str(refusal) and Language("hu").show(refusal.message)
        return False
    assert game.over or game.options
    assert len(game.standings()) == len(game.players) and "kind" in game.events()
    if not game.over:
        game.fast_forward(4)
        game.undo()
    check_position(game.view)
    unpack_game(game.journal.pack().decode(), "again.json")
    for call in (game.replay, game.undo, game.undo):
        with contextlib.suppress(BoardlabError):
            call()
    return True


def fuzz_forged(name, seed):
    rng = random.Random(seed)
    envelope = json.loads(saved(name, seed % 20))
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        mutate(rng, envelope["body"])
    return opens(sealed(envelope))


@pytest.mark.parametrize("name", GAMES)
def test_changed_contents_under_a_fitting_checksum(name):
    assert 15 < sum(fuzz_forged(name, seed) for seed in range(250)) < 200


def test_changed_bytes_are_always_refused():
    rng, whole = random.Random(1), AUCTION.read_bytes().rstrip()
    for _ in range(300):
        at = rng.choice([rng.randrange(120), rng.randrange(len(whole))])
        noise = bytes(rng.choices(b'"{}[]:,\\019e-\x00\xc3\xff', k=rng.randint(1, 3)))
        changed = whole[:at] + noise + whole[at + rng.randint(0, 3) :]
        assert changed == whole or not opens(decode_text(changed))
