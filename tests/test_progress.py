"""Only a long job shows a bar, and a notebook's outputs are the same as if it had been quick."""

import itertools
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from jupyter_client.manager import run_kernel

from boardlab import coach, firstflat, monopoly, simulate
from boardlab.markov import Chain

WIDGET = "application/vnd.jupyter.widget-view+json"


def played(kind=monopoly):
    game = kind.Game(["Anna", "Béla"], seed=1, max_rounds=8)
    game.fast_forward(6)
    return game


#: The label of a job's bar, and a function that gets the job ready.
JOBS = {
    "monopoly": ("Turns", lambda: partial(played().fast_forward, 5)),
    "firstflat": ("Turns", lambda: partial(played(firstflat).fast_forward, 5)),
    "luck": ("Turns", lambda: partial(coach.luck, played())),
    "rollouts": ("Games", lambda: partial(coach.winning_chances, played(), 5)),
    "simulate": ("Games", lambda: partial(simulate, "monopoly", 5, max_rounds=3)),
    "solve": ("Solving", lambda: Chain(np.full((300, 300), 1 / 300)).stationary),
}


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize(("seconds_a_step", "shown"), [(0, False), (1, True)])
def test_only_a_long_job_shows_a_bar(job, seconds_a_step, shown, monkeypatch, capsys):
    label, prepare = JOBS[job]
    work = prepare()
    capsys.readouterr()
    clock = itertools.count(0, seconds_a_step)
    monkeypatch.setattr("boardlab._base.progress.time", SimpleNamespace(monotonic=clock.__next__))
    work()
    printed = capsys.readouterr()
    assert not printed.out
    assert label in printed.err if shown else not printed.err


@pytest.mark.parametrize("kind", [monopoly, firstflat])
def test_a_game_goes_on_as_usual_behind_its_bar(kind, monkeypatch, capsys):
    game = kind.Game(["Anna", "Béla"], seed=1)
    game.fast_forward(5)
    monkeypatch.setattr("boardlab._base.progress._QUIET_SECONDS", -1)
    game.fast_forward(15)
    assert "Turns" in capsys.readouterr().err and game.turn == 21


@pytest.fixture(scope="module")
def kernel():
    with run_kernel() as client:
        client.execute_interactive(
            "from boardlab import markov\n"
            "from boardlab._base import progress; progress._QUIET_SECONDS = -1"
        )
        yield client


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("for _ in progress.progress(range(3), 'Steps'): pass", "ok"),
        ("for _ in progress.progress(iter('ab'), 'Short of its total', 3): pass", "ok"),
        ("_ = markov.Chain([[0.25] * 4] * 4).stationary()", "ok"),
        ("for n in progress.progress(range(3), 'Fails'): _ = 1 / (1 - n)", "error"),
    ],
)
def test_a_bar_leaves_nothing_in_a_notebook(kernel, code, status):
    messages = []
    reply = kernel.execute_interactive(code, stop_on_error=False, output_hook=messages.append)
    assert reply["content"]["status"] == status

    def sent(kind):
        return [message["content"] for message in messages if message["msg_type"] == kind]

    (shown,), (emptied,) = sent("display_data"), sent("update_display_data")
    assert list(shown["data"]) == [WIDGET] and not sent("stream")
    assert emptied["data"] == {} and emptied["transient"] == shown["transient"]
    assert shown["data"][WIDGET]["model_id"] in [closed["comm_id"] for closed in sent("comm_close")]
