"""A rule that is changed in a notebook, or between saving and loading."""

import os
import subprocess
import sys

import pytest

import boardlab
from boardlab import BoardlabError
from boardlab.kit import Ruleset
from boardlab.kit.digest import digest, is_changed
from tests.ui.table.visit import visit

PAIR = ["Anna", "Béla"]
PIG = """
import dataclasses, enum, functools, math, types
from typing import NamedTuple
import numpy as np
from boardlab.kit import Chance, End, Ruleset, die

GOAL = 20
BAD = {1}
SIDES = np.array([6])
MEMO = {}

class Seat(enum.Enum):
    FIRST = "first"

@dataclasses.dataclass(frozen=True)
class House:
    names: frozenset = frozenset({"a", "b", "c"})
    bonus: int = 0

HOUSE = House()

class State(NamedTuple):
    seat: int = 0
    scores: tuple = (0, 0)
    pot: int = 0

    def total(self):
        return self.scores[self.seat] + self.pot

@functools.cache
def other(seat):
    return 1 - seat

def banked(state):
    if state not in MEMO:
        seats = enumerate(state.scores)
        MEMO[state] = tuple(s + state.pot * (who == state.seat) for who, s in seats)
    return MEMO[state]

def step(state, roll, choose):
    if choose(state.seat, ["roll", "hold"]) == "hold" and Seat.FIRST:
        return state._replace(seat=other(state.seat), scores=banked(state), pot=0)
    face = roll(die(int(SIDES[0])))
    if face in BAD or face in {"x", "y", "z"}:
        return state._replace(seat=other(state.seat), pot=0)
    if state.total() + face + HOUSE.bonus >= math.floor(GOAL):
        return End(winner=state.seat)
    return state._replace(pot=state.pot + face)

pig = Ruleset(step, State(), 2)
"""


def notebook(source=PIG):
    cells = {"__name__": "__main__"}
    exec(compile(source, "cell", "exec"), cells)
    return cells


def digest_of(cells):
    return digest(cells["step"], cells["pig"].start)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("GOAL = 20", "GOAL = 21"),
        ("BAD = {1}", "BAD = {1, 2}"),
        ("[6]", "[8]"),
        ("bonus: int = 0", "bonus: int = 1"),
        ("+ self.pot", "+ 2 * self.pot"),
        ("1 - seat", "seat"),
        ("s + state.pot", "s - state.pot"),
        (">= math", "> math"),
        ("math.floor", "math.ceil"),
        ("State(), 2", "State(1), 2"),
    ],
)
def test_a_change_anywhere_in_the_rule_changes_its_digest(old, new):
    assert is_changed(digest_of(notebook()), digest_of(notebook(PIG.replace(old, new))))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("face", "shown"),
        ("GOAL", "TARGET"),
        ("banked", "kept"),
        ("    face = ", "    # Roll.\n\n    face = "),
        ("choose):\n", 'choose):\n    "One turn."\n'),
        ("pig = ", "total = pot = 5\npig = "),
        ("pig = ", "banked(State(pot=3))\npig = "),
    ],
)
def test_names_comments_and_memos_do_not(old, new):
    assert digest_of(notebook()) == digest_of(notebook(PIG.replace(old, new))) != ""


def test_the_digest_is_the_same_in_another_process(tmp_path):
    (tmp_path / "pig.py").write_text(PIG + "pig.refresh()\nprint(pig.code)", "utf-8")
    seeded = os.environ | {"PYTHONHASHSEED": "7"}
    done = subprocess.run([sys.executable, tmp_path / "pig.py"], env=seeded, capture_output=True)
    assert done.stdout.decode().strip() == digest_of(notebook()), done.stderr
    assert not is_changed("python3.11:a", "python3.12:b")


@pytest.mark.parametrize("score", [7, 13, 17])
def test_a_save_asks_before_it_goes_on_by_a_rule_that_changed_at_one_score(score, tmp_path):
    game = notebook()["pig"].Game(PAIR, seed=1)
    game.act("roll")
    game.save(path := tmp_path / "pig.json")
    assert boardlab.load(path, game=notebook()["pig"]).state == game.state
    changed = PIG.replace("face in BAD", f"face in BAD or state.scores == ({score}, 11)")
    rules = notebook(changed)["pig"]
    with pytest.raises(BoardlabError, match=r"rule has changed.*\?.*changed=True"):
        boardlab.load(path, game=rules)
    table = visit(rules)
    table.screen.upload("pig.json", 1, path.read_bytes())
    assert "The rule has changed" in table.screen.error
    boardlab.load(path, game=rules, changed=True).save(path)
    assert boardlab.load(path, game=rules).state == game.state


def test_a_new_game_at_an_open_table_has_the_odds_of_the_changed_rule():
    cells = notebook(PIG.replace("GOAL = 20", "GOAL = 8"))
    table = visit(cells["pig"])
    table.settled()
    cells["GOAL"] = 12
    table.click("New game")
    table.click("Start")
    right = notebook(PIG.replace("GOAL = 20", "GOAL = 12"))["pig"].solve().value
    assert f"Anna {right:.1%}" in table.settled() and "changed" not in table.settled()
    table.click("1,000")
    assert table.game.over


@pytest.mark.parametrize("goal", [5, 14])
@pytest.mark.parametrize("solves", [False, True])
def test_a_game_goes_on_with_the_odds_of_a_rule_that_is_changed_in_its_middle(goal, solves):
    cells = notebook(PIG.replace("GOAL = 20", "GOAL = 11"))
    game = cells["pig"].Game(PAIR, bots={"Béla": "best"}, seed=9)
    while game.state.scores[0] < 6:
        game.act("hold" if game.state.pot else "roll")
    table = visit(game)
    table.settled()
    cells["GOAL"] = goal
    right = notebook(PIG.replace("GOAL = 20", f"GOAL = {goal}"))["pig"]
    if solves:
        assert cells["pig"].solve().value == right.solve().value
    table.click("hold")
    from_here = Ruleset(right.step, game.state, 2).solve()
    assert f"Anna {from_here.value:.1%}" in table.settled() and "has changed" in table.settled()
    for tab in table.buttons("tabs"):
        table.click(tab)
        assert "has changed" in table.settled()
    table.click("Chances")
    game.fast_forward(100)
    assert game.ending == "won" and "100.0%" in table.settled()
