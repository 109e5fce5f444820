import errno
import json
import os
import random
import shutil
import subprocess
import sys

import numpy as np
import pytest

import boardlab
from boardlab import BoardlabError, monopoly
from boardlab._base.places import DATA
from boardlab._games import game_type
from boardlab.engine import saves
from boardlab.engine.tables.live import keyed_uniform
from boardlab.monopoly import Bid, Bot, Game, Mortgage, Pass, Roll, Sell
from tests.engine.forging import AUCTION, DEBT, forged, sealed
from tests.random_play import snapshot

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


def load_bytes(file, content):
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return boardlab.load(file)


def test_a_version_1_save_opens_in_the_middle_of_an_auction():
    game = boardlab.load(AUCTION)
    decision = game.decision
    assert (game.players, game.turn) == (["Anna", "Béla", "Cili"], 9)
    assert (decision.player, decision.kind, decision.square) == ("Anna", "bid", 31)
    assert (decision.amount, decision.other) == (16_001, 2)
    game.act(Bid(100_000))
    game.act(Pass())
    assert game.standings().loc["Anna", "cash"] == 48_000
    assert game.view.state.owner[31] == 0
    for _ in range(4):
        game.undo()
    assert (game.decision.player, game.decision.kind) == ("Béla", "buy")


def test_a_version_1_save_opens_in_the_middle_of_a_debt():
    game = boardlab.load(DEBT)
    assert game.rules == monopoly.Rules(free_parking_pot=True, variant="short")
    assert (game.decision.player, game.decision.kind, game.real_dice) == ("Anna", "debt", True)
    assert (game.view.state.pot, game.standings().loc["Anna", "mortgaged"]) == (20_000, (39,))
    game.act(Mortgage(37))
    game.act(Sell(1))
    assert list(game.standings()["cash"]) == [0, 210_000, 130_000]


@pytest.mark.parametrize("sample", [AUCTION, DEBT], ids=["auction", "debt"])
def test_a_save_replays_from_its_first_turn(sample):
    game = boardlab.load(sample)
    assert snapshot(game.replay()) == snapshot(game)


def test_the_dice_come_from_a_hash_and_from_no_librarys_generator(monkeypatch):
    # `printf 1/2/move/1 | b2sum -l 64`
    assert keyed_uniform(1, 2, "move", 1) == (0x5394195AFCEE0146 >> 11) / 2**53
    expected = snapshot(Game(["A", "B"], seed=1, bots=["random", "sensible"], max_rounds=9))
    for name in ("Random", "random", "shuffle", "choice", "randrange"):
        monkeypatch.delattr(random, name)
    monkeypatch.delattr(np.random, "default_rng")
    assert snapshot(Game(["A", "B"], seed=1, bots=["random", "sensible"], max_rounds=9)) == expected


def test_a_loaded_game_goes_on_as_the_first_would(file):
    game = Game(["A", "B", "C"], seed=2**64 - 1)
    game.fast_forward(30)
    game.save(file)
    loaded = boardlab.load(str(file))
    for each in (game, loaded):
        each.fast_forward(60)
    assert snapshot(loaded) == snapshot(game)


@pytest.mark.parametrize("gone", [False, True])
def test_a_save_opens_after_its_board_file_has_changed_or_gone(file, tmp_path, gone):
    board = shutil.copy(DATA / "boards" / "monopoly" / "us.toml", tmp_path / "mine.toml")
    game = Game(["A", "B"], board, seed=1)
    game.fast_forward(9)
    game.save(file)
    board.write_text(board.read_text("utf-8").replace("salary = 200", "salary = 1"), "utf-8")
    if gone:
        board.unlink()
    loaded = boardlab.load(file)
    assert (loaded.board, loaded.board.salary, snapshot(loaded)) == (
        game.board,
        200,
        snapshot(game),
    )


def test_a_save_outlives_a_rule_fix(file, monkeypatch):
    game = Game(["A", "B"], seed=1, position={"players": {"A": {"square": 39}}})
    game.act(Roll())
    game.save(file)
    played_by_old_rules = monopoly.referee.turn.Referee.moved

    def moved(self, token, steps, salaries):
        played_by_old_rules(self, token, steps, 3 * salaries)

    assert game.turn == 1
    monkeypatch.setattr(monopoly.referee.turn.Referee, "moved", moved)
    with pytest.warns(UserWarning, match="start of the open turn"):
        loaded = boardlab.load(file)
    assert (loaded.decision.kind, list(loaded.standings()["cash"])) == ("roll", [150_000] * 2)

    monkeypatch.undo()
    game.fast_forward(5)
    game.save(file)
    monkeypatch.setattr(monopoly.referee.turn.Referee, "moved", moved)
    loaded = boardlab.load(file)
    assert snapshot(loaded) == snapshot(game)
    with pytest.raises(BoardlabError, match="earlier version of the rules"):
        loaded.replay()


@pytest.mark.parametrize("open_turn", [True, False])
def test_a_save_outlives_a_fix_that_forbids_one_of_its_moves(file, monkeypatch, open_turn):
    game = Game(["A", "B"], seed=1, position={"players": {"A": {"deeds": [1, 3]}}})
    game.act(Mortgage(1))
    game.act(Mortgage(3))
    if not open_turn:
        game.fast_forward(2)
    game.save(file)
    monkeypatch.setitem(monopoly.legal._DEED_RULES, Mortgage, lambda *_: "mortgage_once")
    if open_turn:
        with pytest.warns(UserWarning, match="start of the open turn"):
            assert boardlab.load(file).view.loans == [[], []]
        return
    loaded = boardlab.load(file)
    for call in (loaded.undo, loaded.replay):
        with pytest.raises(BoardlabError, match="earlier version of the rules"):
            call()
    assert snapshot(loaded) == snapshot(game)


def test_a_users_bot_is_named_but_never_stored(file):
    class Mine(Bot):
        pass

    def seated(game):
        return [bot and bot.name for bot in game.journal.settings.bots]

    Game(["A", "B", "C"], seed=1, bots={"B": Mine, "C": "random"}).save(file)
    with pytest.warns(UserWarning, match="takes the place of Mine"):
        assert seated(boardlab.load(file)) == [None, "sensible", "random"]
    assert seated(boardlab.load(file, bots={"B": Mine})) == [None, "Mine", "random"]
    assert seated(boardlab.load(file, bots={"B": None, "C": None})) == [None] * 3


def test_any_name_survives(file):
    names = ["<img onerror=x>", "=1+1", '"\\$x$', "Ősz 🎲\u2028"]
    Game(names, seed=1).save(file)
    assert boardlab.load(file).players == names


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: json.dumps(json.loads(text), indent=2).replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1250"),
        lambda text: sealed(json.loads(text)).encode(),
    ],
    ids=["indented", "sorted", "bom", "utf-16", "windows", "documented checksum"],
)
def test_a_save_as_an_editor_writes_it_again_is_the_same_game(file, resave):
    loaded = load_bytes(file, resave(AUCTION.read_text("utf-8")))
    assert snapshot(loaded) == snapshot(boardlab.load(AUCTION))


def test_a_save_cut_off_anywhere_is_refused_as_such(file):
    whole = AUCTION.read_bytes().rstrip()
    for length in [*range(40), *range(40, len(whole), 331), len(whole) - 1]:
        with pytest.raises(BoardlabError, match=r"game\.json is cut off"):
            load_bytes(file, whole[:length])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"salary":20000', '"salary":90000', "changed after it was saved"),
        ('"checksum":"', '"checksum":"0', "changed after it was saved"),
        ('"version":1', '"version":99', "version 99.*Update"),
        ('"version":1', '"version":"1"', "format version is not"),
        ("boardlab save", "other", "not a saved"),
    ],
)
def test_an_edited_save_is_refused_with_its_cause(file, old, new, cause):
    with pytest.raises(BoardlabError, match=cause):
        load_bytes(file, AUCTION.read_text("utf-8").replace(old, new))


@pytest.mark.parametrize(
    "content",
    [
        b"[]",
        b"name = 'x'",
        b"\x80\x04\x95cos\nsystem\n",
        b"[" * 100_000,
        b"\xff\xfe\x00\xd8",
        b"1e999",
    ],
    ids=["list", "toml", "pickle", "nested", "broken utf-16", "huge"],
)
def test_another_kind_of_file_is_refused(file, content):
    with pytest.raises(BoardlabError, match="not a saved"):
        load_bytes(file, content)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    game = Game(["A", "B"])
    for path in (tmp_path / "nowhere" / "game.json", tmp_path):
        with pytest.raises(BoardlabError, match="Cannot read"):
            boardlab.load(path)
        with pytest.raises(BoardlabError, match="Cannot write"):
            game.save(path)
    assert not list(tmp_path.iterdir())


def test_what_is_too_large_to_open_is_not_saved(file, monkeypatch):
    monkeypatch.setattr(saves, "MAX_SAVE_BYTES", 10_000)
    with pytest.raises(BoardlabError, match="over the limit"):
        boardlab.load(AUCTION)
    with pytest.raises(BoardlabError, match="too long to save"):
        Game(["A", "B"]).save(file)
    assert not file.exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda body: body["now"]["state"].update(houses=33), "32 houses"),
        (lambda body: body["now"]["state"].update(turn=0), "set-up"),
        (lambda body: body["now"]["state"].update(round=-(10**9)), "does not fit"),
        (lambda body: body["now"]["state"].update(winners=[0]), "does not fit"),
        (lambda body: body["now"]["state"].update(cash=[10**30, 0, 0]), "does not fit"),
        (lambda body: body["now"]["state"]["decks"]["chest"]["unseen"].pop(), "one place"),
        (lambda body: body["now"]["state"].update(owner=[7] * 40), "does not fit"),
        (lambda body: body["now"]["state"].update(mortgaged=[]), "does not fit"),
        (lambda body: body["undo"].reverse(), "do not fit"),
        (lambda body: body["players"].pop(), "do not fit"),
        (lambda body: body["rules"].update(dice=[0]), "sides"),
        (lambda body: body.update(game="chess"), "chess, which boardlab does not ship"),
    ],
)
def test_a_fitting_checksum_does_not_let_an_impossible_game_in(file, change, cause):
    with pytest.raises(BoardlabError, match=cause):
        load_bytes(file, forged(AUCTION, change))


def test_a_full_disk_leaves_the_last_good_file(file, monkeypatch):
    def full(descriptor):
        os.ftruncate(descriptor, 100)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    shutil.copy(DEBT, file)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BoardlabError, match=r"No space left.*unchanged"):
        Game(["A", "B"]).save(file)
    assert list(file.parent.iterdir()) == [file] and file.read_bytes() == DEBT.read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_kill_in_the_middle_of_a_save_leaves_the_last_good_file(file):
    shutil.copy(DEBT, file)
    script = (
        "import resource, signal, sys; from boardlab import monopoly\n"
        "game = monopoly.Game(['A', 'B'])\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))\n"
        "signal.signal(signal.SIGXFSZ, signal.SIG_DFL)\n"
        "game.save(sys.argv[1])"
    )
    # The system kills the process as the file passes 5,000 bytes.
    assert subprocess.run([sys.executable, "-c", script, file], check=False).returncode < 0
    assert file.read_bytes() == DEBT.read_bytes()
    assert [path.stat().st_size for path in file.parent.iterdir() if path != file] == [5_000]


@pytest.mark.parametrize("name", ["monopoly", "firstflat", "pig"])
def test_the_moves_of_stand_ins_stay_marked_through_save_replay_and_undo(name, tmp_path):
    game = game_type(name)(["Anna", "Béla"], bots=["Béla"], seed=1)
    own = game.journal.timeline.next_place
    game.act(game.options[0])
    game.stand_in()
    first = set(game.journal.stood_in)
    game.fast_forward(6)
    answers = enumerate(game.journal.timeline.answers)
    annas = {(turn, at) for turn, made in answers for at, (seat, _) in enumerate(made) if not seat}
    assert len(first) == 1 and game.journal.stood_in == annas - {own} > first
    game.save(tmp_path / "game.json")
    again = boardlab.load(tmp_path / "game.json")
    assert again.journal.stood_in == again.replay().journal.stood_in == annas - {own}
    again.undo()
    assert again.journal.stood_in == first
