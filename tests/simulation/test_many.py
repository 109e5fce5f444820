import os
import random
import signal
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import psutil
import pytest
from scipy.stats import chisquare, ks_2samp

import boardlab
from boardlab import BoardlabError, firstflat, monopoly, simulate
from boardlab.engine.chance import dice
from boardlab.simulation.streams import StreamTable

QUICK = {"monopoly": monopoly.Rules(starting_cash=40_000), "firstflat": firstflat.Rules.quick()}


def notebook_bot():
    """A class that no worker can import, with a memory and both global generators."""

    class Moody(monopoly.Bot):
        def __init__(self):
            self.asked = 0

        def buy(self, view, decision):
            self.asked += 1
            if self.asked % 3 and random.random() < np.random.random():
                return monopoly.Pass()
            return super().buy(view, decision)

    return Moody


@pytest.mark.parametrize("game", QUICK)
def test_a_row_for_each_game(game):
    rows = simulate(game, games=6, players=3, rules=QUICK[game])
    assert list(rows.index) == list(range(6))
    assert rows.finished.all()
    assert rows.winner.isin([0, 1, 2]).all()
    assert (rows.rounds <= rows.turns).all() and (rows.turns <= 3 * rows.rounds).all()
    assert rows.turns.nunique() > 1
    assert rows.attrs == {"seed": 1, "interrupted": False}


@pytest.mark.parametrize("game", QUICK)
def test_games_stopped_by_the_limit_are_kept(game):
    rows = simulate(game, games=5, max_rounds=3)
    assert len(rows) == 5
    assert not rows.finished.any()
    assert set(zip(rows.ending, rows.turns, rows.rounds, strict=True)) == {("round_limit", 12, 3)}


def test_a_tie_has_no_winner():
    class Miser(monopoly.Bot):
        def buy(self, view, decision):
            return monopoly.Pass()

    rows = simulate("monopoly", 30, 2, monopoly.Rules(auctions=False), bots=Miser, max_rounds=1)
    assert 0 < rows.winner.isna().sum() < 30


@pytest.mark.parametrize("game", QUICK)
def test_the_number_of_jobs_changes_nothing(game):
    alone = simulate(game, 7, 2, QUICK[game], seed=5)
    pd.testing.assert_frame_equal(simulate(game, 7, 2, QUICK[game], seed=5, jobs=2), alone)
    pd.testing.assert_frame_equal(simulate(game, 3, 2, QUICK[game], seed=5), alone[:3])
    assert not set(simulate(game, 7, 2, QUICK[game], seed=6).turns) >= set(alone.turns)


def test_a_notebooks_bot_plays_the_same_in_any_process():
    bots = [notebook_bot()(), "sensible"]
    random.seed(1)
    np.random.seed(1)
    alone = simulate("monopoly", 8, bots=bots, max_rounds=40)
    assert random.random() == random.Random(1).random()
    assert np.random.random() == np.random.RandomState(1).random()
    assert bots[0].asked == 0
    pd.testing.assert_frame_equal(simulate("monopoly", 8, bots=bots, max_rounds=40, jobs=2), alone)


def test_no_seed_takes_a_new_one_and_says_which():
    rows = simulate("monopoly", 3, 2, QUICK["monopoly"], seed=None)
    again = simulate("monopoly", 3, 2, QUICK["monopoly"], seed=rows.attrs["seed"])
    pd.testing.assert_frame_equal(rows, again)


def test_a_local_dask_cluster_gives_the_same_rows():
    import distributed

    arguments = {"games": 6, "bots": [notebook_bot(), "sensible"], "max_rounds": 30}
    with pytest.raises(BoardlabError, match="needs a cluster"):
        simulate("monopoly", jobs="dask")
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        rows = simulate("monopoly", jobs="dask", **arguments)
        done = client.run(lambda dask_worker: dask_worker.state.executed_count)
        ours = [psutil.Process(), *psutil.Process().children(recursive=True)]
        sockets = [socket for process in ours for socket in process.net_connections()]
        listening = {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"}
    assert listening and all(address.startswith("127.") for address in listening)
    assert sum(done.values()) >= 6
    pd.testing.assert_frame_equal(rows, simulate("monopoly", **arguments))


def test_dask_without_the_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BoardlabError, match=r"boardlab\[dask\]"):
        simulate("monopoly", jobs="dask")


def test_an_interrupt_keeps_the_finished_games():
    class Impatient(monopoly.Bot):
        games = 0

        def roll(self, view, decision):
            Impatient.games += not vars(self)
            self.began = True
            if Impatient.games == 4:
                raise KeyboardInterrupt
            return super().roll(view, decision)

    with pytest.warns(UserWarning, match="first 3 of 1,000 games"):
        rows = simulate("monopoly", bots=[Impatient, None], max_rounds=20)
    assert rows.attrs["interrupted"]
    pd.testing.assert_frame_equal(rows, simulate("monopoly", 3, 2, max_rounds=20))


INTERRUPTED = """
import signal, boardlab
signal.signal(signal.SIGINT, signal.default_int_handler)
rows = boardlab.simulate("monopoly", 10**6, 2, jobs=2, max_rounds=5)
count = min(len(rows), 40)
again = boardlab.simulate("monopoly", count, 2, jobs=2, max_rounds=5)
print(len(rows), rows.attrs["interrupted"], rows[:count].equals(again))
"""


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
def test_ctrl_c_on_several_jobs_keeps_the_first_games_and_shows_progress():
    with subprocess.Popen(
        [sys.executable, "-c", INTERRUPTED],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as child:
        try:
            seen = ""
            while "/1000000" not in seen and child.poll() is None:
                seen += child.stderr.read(1)
            # To the whole group, as a terminal and Jupyter both do.
            os.killpg(child.pid, signal.SIGINT)
            output, errors = child.communicate(timeout=120)
        finally:
            child.kill()
    count, interrupted, same = output.split() or pytest.fail(errors)
    assert 0 < int(count) < 10**6
    assert interrupted == same == "True"


def test_simulated_games_are_like_played_ones():
    rules = monopoly.Rules(starting_cash=20_000, salary=0)
    played = [monopoly.Game(["A", "B"], rules=rules, seed=n, bots=True).turn for n in range(80)]
    assert ks_2samp(played, simulate("monopoly", 160, 2, rules).turns).pvalue > 0.01


def test_a_seats_dice_do_not_depend_on_anything_else():
    pair, bots = dice(6, 6), [monopoly.Bot()] * 2
    calm, busy = StreamTable("1/0", bots), StreamTable("1/0", bots)
    throws, others = [], []
    for _ in range(3600):
        others.append(busy.roll(pair, 1, "move"))
        busy.roll(pair, 0, "jail"), busy.whim(), busy.deal([1, 2], "chance")
        throws.append(busy.roll(pair, 0, "move"))
    assert throws == [calm.roll(pair, 0, "move") for _ in throws] != others
    assert chisquare([throws.count(throw) for throw in pair.throws]).pvalue > 0.01


def test_bots_by_seat_or_name_and_a_stated_position():
    listed = simulate("monopoly", 3, bots=["sensible", "random"], max_rounds=15)
    for players, bots in ((2, {1: "random"}), (["Anna", "Béla"], {"Béla": "random"})):
        assert simulate("monopoly", 3, players, bots=bots, max_rounds=15).equals(listed)
    position = {"players": {"Anna": {"cash": 0}}, "turn": "Béla"}
    rows = simulate("monopoly", 5, ["Anna", "Béla"], position=position, max_rounds=2)
    assert (rows["first"] == 1).all() and (rows.winner == 1).all()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": "monopoli"}, "Did you mean “monopoly”"),
        ({"games": 0}, "number of games"),
        ({"games": 10**7 + 1}, "10,000,000"),
        ({"games": 2.5}, "number of games"),
        ({"players": 1}, "number of players"),
        ({"players": "4"}, "number of players"),
        ({"jobs": 0}, "jobs must be"),
        ({"jobs": 10_000}, "jobs must be"),
        ({"jobs": "two"}, "jobs must be"),
        ({"seed": "x"}, "seed"),
        ({"max_rounds": 0}, "round limit"),
        ({"board": "mars"}, "board must be one of"),
        ({"rules": firstflat.Rules()}, "monopoly.Rules"),
        ({"rules": monopoly.Rules(variant="timed")}, "no clock"),
        ({"bots": ["sensible"] * 3, "players": 4}, "3 bots"),
        ({"bots": "human"}, "Only bots"),
        ({"bots": "sensibel"}, "Did you mean"),
        ({"bots": firstflat.Bot}, "plays firstflat"),
        ({"bots": {7: "random"}}, "A seat in bots"),
        ({"position": {"pot": -1}}, "position"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(BoardlabError, match=cause):
        simulate(**{"game": "monopoly", **arguments})


def test_a_bot_that_cannot_travel_is_named():
    lock = threading.Lock()

    class Tied(monopoly.Bot):
        def buy(self, view, decision):
            with lock:
                return monopoly.Pass()

    with pytest.raises(BoardlabError, match=r"Tied cannot be sent.*jobs=1"):
        simulate("monopoly", 2, bots=Tied, jobs=2)


def test_the_public_names_stay_functions_after_the_package_is_imported():
    import boardlab.simulation as package

    assert boardlab.simulate is package.simulate is simulate
    assert callable(package.tournament)
