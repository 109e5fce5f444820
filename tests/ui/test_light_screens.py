"""Screens work without the large libraries, and leave slow models to a job."""

import subprocess
import sys
from pathlib import Path

import pytest

from boardlab import firstflat, monopoly
from boardlab.engine.tables.exact import Branches
from boardlab.ui.table.screen import TableScreen
from tests.screens import Visit


def test_every_tab_dialog_and_lab_opens_without_pandas_scipy_plotly_or_flint():
    command = [sys.executable, "-m", "tests.ui.every_screen"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert done.returncode == 0, done.stderr
    tried = set(done.stdout.split())
    assert {"monopoly/jail", "firstflat/coach", "pig/length", "editor"} <= tried
    assert {"dialog/square", "tab.heat_turns", "tab.jackpot"} <= tried


@pytest.mark.parametrize(
    ("game", "rules", "tabs"),
    [
        (monopoly, {"dice": (20, 20)}, ["landings", "heat", "turn", "jail"]),
        (monopoly, {"dice": (2, 2), "doubles_limit": None}, ["turn"]),
        (firstflat, {"dice": (20, 20), "luck_dice": (20, 20)}, ["landings", "luck"]),
    ],
)
def test_a_slow_model_runs_only_in_a_job(game, rules, tabs, monkeypatch):
    weigh, weighed = Branches.weigh, []
    monkeypatch.setattr(Branches, "weigh", lambda *given: weighed.append(1) or weigh(*given))
    played = game.Game(["Anna", "Béla"], rules=game.Rules(**rules), seed=1, position={})
    visit = Visit(lambda host: TableScreen(host, played))
    for tab in tabs:
        weighed.clear()
        visit.send({"type": "tab", "name": tab})
        assert not weighed and "Working it out" in visit.text()
        while timers := visit.props("timer"):
            visit.send(timers[0][1])
        assert visit.props("chart") and "Working it out" not in visit.text()


def test_a_slow_models_refusal_is_shown_in_place_of_its_chart():
    rules = monopoly.Rules(dice=(100, 100), doubles_limit=10)
    visit = Visit(lambda host: TableScreen(host, monopoly.Game(["Anna", "Béla"], rules=rules)))
    visit.send(visit.props("timer")[0][1])
    assert "100,000" in visit.text() and not visit.props("timer")
