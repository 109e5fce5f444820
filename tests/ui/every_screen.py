"""Use every game's table, and the labs, where the large libraries cannot be imported."""

# ruff: noqa: E402
import sys

sys.modules |= dict.fromkeys(["pandas", "scipy", "plotly", "flint", "vl_convert"])

from boardlab import coach, monopoly
from boardlab._games import GAMES, game_type, games_with
from boardlab.firstflat.screens.lottery.explorer import LotteryScreen
from boardlab.plots.svg.chart import chart_picture
from boardlab.ui.editor.screen import EditorScreen
from boardlab.ui.explorers.chain import ChainScreen
from boardlab.ui.explorers.chain_draft import EXAMPLES
from boardlab.ui.position.screen import PositionScreen
from boardlab.ui.table.looks import looks_of
from boardlab.ui.table.screen import TableScreen
from tests.screens import Visit, walk


def work(visit, jobs=4):
    for _ in range(jobs):
        for _, message in visit.props("timer"):
            assert not visit.send(message)


def try_each_field(visit):
    """Set each menu and slider of the open tab to each value. Every chart must draw as SVG too."""
    for (tag, given, options), _ in list(walk(visit.trees("tab"))):
        if tag == "select":
            values = [option[1]["value"] for option in options]
        else:
            values = [given["min"], given["max"]] if given.get("type") == "range" else []
        for value in [*values, given["value"]] if values else ():
            assert not visit.fill(given["name"], str(value))
            work(visit)
            assert all(map(chart_picture, visit.props("chart")))
            print(given["name"])


def open_each_dialog(visit):
    """Those of all the squares, and any that a button opens."""
    for message in visit.buttons().values():
        if message["type"] == "dialog":
            assert not visit.send(message)
            print(f"dialog/{message['name']}")
    visit.send({"type": "dialog", "name": ""})


def open_tabs(name):
    kind = game_type(name)
    game = kind(["Anna", "Béla"][: kind.SPEC.seats[-1]], seed=1)
    visit = Visit(lambda host: TableScreen(host, game))
    work(visit)
    game.fast_forward(30 if name in games_with("adviser") else 1)
    open_each_dialog(visit)
    for tab in looks_of(kind.SPEC).tabs():
        assert not visit.send({"type": "tab", "name": tab})
        work(visit)
        assert visit.props("chart") or visit.text("text")
        print(f"{name}/{tab}")
        assert all(map(chart_picture, visit.props("chart")))
        try_each_field(visit)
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
# This chain is large enough for scipy, if that were there.
large = monopoly.Game(["Anna", "Béla"], rules=monopoly.Rules(dice=(2, 3), doubles_limit=10))
table = Visit(lambda host: TableScreen(host, large))
work(table)
assert table.props("chart")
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
