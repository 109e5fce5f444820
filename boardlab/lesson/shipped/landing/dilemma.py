"""Lesson 8 at the table: one more house, on the dearest street or on the busiest."""

from typing import Any, ClassVar

from boardlab import monopoly
from boardlab._base.text import Language
from boardlab.lesson.dilemma import Dilemma, Players, Worth, monopoly_at
from boardlab.lesson.shipped.landing.activity import Landing

_STREETS = (21, 23, 24, 26, 27, 29)
_HOUSES, _ROLLS = 2, 100


class ThirdHouse(Dilemma[Landing]):
    CHOICES: ClassVar = {
        **{monopoly.Build(lot): str(lot) for lot in _STREETS},
        monopoly.Roll: "none",
    }
    STYLE = "money0"

    def game(self, players: Players, seed: int) -> monopoly.Game:
        board = self.activity.board
        ours = {"deeds": _STREETS, "cash": board.squares[_STREETS[0]].house * 3 // 2}
        return monopoly_at(
            players, seed, board, ours, {}, buildings=dict.fromkeys(_STREETS, _HOUSES)
        )

    def label(self, choice: str, lang: str) -> str:
        if choice == "none":
            return super().label(choice, lang)
        return Language(lang).show(self.activity.board.squares[int(choice)].name)

    def _rise(self, lot: int) -> int:
        rent = self.activity.board.squares[lot].rent
        return rent[_HOUSES + 1] - rent[_HOUSES]

    def _worth(self, game: monopoly.Game) -> Worth:
        shares = self.activity.long_run()
        return {**{str(lot): _ROLLS * shares[lot] * self._rise(lot) for lot in _STREETS}, "none": 0}

    def _figures(self, game: monopoly.Game) -> dict[str, Any]:
        squares, dearest = game.board.squares, max(_STREETS, key=self._rise)
        return {
            "rolls": _ROLLS,
            "dearest": squares[dearest].name,
            "busiest": squares[int(self.best)].name,
        }


DILEMMA = ThirdHouse
