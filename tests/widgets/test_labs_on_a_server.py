"""The labs under a host that, like the class server, pickles long work and answers later."""

import pickle

import pytest

from boardlab.firstflat.screens.lottery.explorer import LotteryScreen
from boardlab.ui.editor.screen import EditorScreen
from boardlab.ui.explorers.chain import ChainScreen
from boardlab.ui.explorers.rules_lab import RulesLabScreen
from boardlab.ui.page import Page
from boardlab.ui.screen import Viewer
from tests.screens import Visit


@pytest.mark.parametrize(
    ("screen", "name", "typed", "shown"),
    [
        (ChainScreen, "example", ["ruin", "ring", "seesaw"], "left 50.00%"),
        (LotteryScreen, "prizes", ["1", "12", "120"], "Expected prize 61.420"),
        (RulesLabScreen, "doubles_limit", ["4", "2", "1"], "Being in jail changes most"),
        (EditorScreen, "squares.1.kind", ["tax", "parking", "go_to_jail"], "→ 0.00%"),
    ],
)
def test_quick_changes_queue_no_work_and_the_last_one_is_shown(
    monkeypatch, screen, name, typed, shown
):
    jobs = []
    monkeypatch.setattr(
        Page, "offload", lambda _, job, then, failed=None: jobs.append((pickle.dumps(job), then))
    )
    page = Visit(screen, Viewer(role="visitor"))
    waiting = len(jobs)
    for value in typed:
        assert not page.fill(name, value)
    assert len(jobs) == waiting > 0
    for job, then in jobs:
        then(pickle.loads(pickle.dumps(pickle.loads(job)())))
        page.page.redraw()
    assert shown in page.text() and not page.error
