"""Open every game's every tab, and the labs, where the large libraries cannot be imported."""

# ruff: noqa: E402
import sys

sys.modules |= dict.fromkeys(["pandas", "scipy", "plotly", "flint"])

from boardlab import coach
from boardlab._games import GAMES, game_type, games_with
from boardlab.firstflat.screens.lottery.explorer import LotteryScreen
from boardlab.ui.editor.screen import EditorScreen
from boardlab.ui.explorers.chain import ChainScreen
from boardlab.ui.explorers.chain_draft import EXAMPLES
from boardlab.ui.position.screen import PositionScreen
from boardlab.ui.table.looks import looks_of
from boardlab.ui.table.screen import TableScreen
from tests.screens import Visit

OTHER_VIEWS = {"heat": [("tab.heat_turns", "3")], "jackpot": [("tab.jackpot", "won")]}


def work(visit, jobs=4):
    for _ in range(jobs):
        for _, message in visit.props("timer"):
            assert not visit.send(message)


def open_tabs(name):
    kind = game_type(name)
    game = kind(["Anna", "Béla"][: kind.SPEC.seats[-1]], seed=1)
    visit = Visit(lambda host: TableScreen(host, game))
    work(visit)
    game.fast_forward(30 if name in games_with("adviser") else 1)
    for tab in looks_of(kind.SPEC).tabs():
        assert not visit.send({"type": "tab", "name": tab})
        work(visit)
        assert visit.props("chart") or visit.text("text")
        print(f"{name}/{tab}")
        for field, value in OTHER_VIEWS.get(tab, ()):
            assert not visit.fill(field, value) and visit.props("chart")
    if name in games_with("adviser"):
        visit.fill("tab.coach_luck", True)
        work(visit)
        assert visit.props("chart")
        advise_each_kind_of_decision(game)


def advise_each_kind_of_decision(game):
    advised = set()
    while not game.over and game.turn < 150:
        if game.decision.kind not in advised:
            advised.add(game.decision.kind)
            coach.advise(game)
        game.act(game.journal.stand_in_move())


for name in GAMES:
    open_tabs(name)
coach.advise(game_type("firstflat")(["Anna"]))
chain = Visit(ChainScreen)
for example in EXAMPLES:
    chain.send({"type": "example", "value": example})
    assert not chain.send({"type": "walk", "steps": 100}) and chain.props("chart")
lottery = Visit(LotteryScreen)
assert not lottery.send({"type": "buy", "tickets": 100}) and len(lottery.props("chart")) == 2
for name in games_with("position_form"):
    form = Visit(lambda host, name=name: PositionScreen(host, name))
    assert not form.send({"type": "ask"})
for name in games_with("editor"):
    editor = Visit(lambda host, name=name: EditorScreen(host, name))
    assert "%" in editor.text()
    print("editor")
