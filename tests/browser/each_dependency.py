"""A short use of each library that boardlab stands on. `test_install` runs it on the oldest."""

import importlib
import pkgutil
from fractions import Fraction

import openpyxl
import sympy

import boardlab
from boardlab import cli, firstflat, markov, monopoly
from boardlab.classroom import answer_key
from boardlab.engine.boards import board_text
from boardlab.plots import chains

for module in pkgutil.walk_packages(boardlab.__path__, "boardlab."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)

for game in (monopoly, firstflat):
    played = game.Game(["Anna", "Béla"], bots=True, seed=1, max_rounds=20)
    played.save("game.json")
    assert boardlab.load("game.json").standings().equals(played.standings())
    assert "format = 1" in board_text(played.board)
assert len(boardlab.simulate("monopoly", games=4, max_rounds=20, jobs=2)) == 4
assert sum(monopoly.landing(exact=True)) == 1
assert sum(firstflat.odds.LotteryOdds().balance(20)) == 1

book = openpyxl.Workbook()
for row in (["", "jó", "eső"], ["jó", 0.9, 0.1], ["eső", 0.5, 0.5]):
    book.active.append(row)
book.save("weather.xlsx")
with open("weather.csv", "w", encoding="cp1250") as file:  # noqa: PTH123
    file.write(";jó;eső\njó;0,9;0,1\neső;0,5;0,5\n")
for name in ("weather.xlsx", "weather.csv"):
    weather = markov.Chain.read(name)
    assert weather.stationary(exact=True)["eső"] == Fraction(1, 6)
assert abs(weather.stationary()["jó"] - 5 / 6) < 1e-9
assert chains.graph(weather).data
p = sympy.Symbol("p")
assert markov.Chance({"won": p, "lost": 1 - p}).outcomes == ("won", "lost")

for lesson in (*range(1, 11), *range(14, 18)):
    assert answer_key(lesson, "hu")
assert cli.main(["print", "monopoly"]) == 0
assert cli.main(["copy", "--folder=course"]) == 0
