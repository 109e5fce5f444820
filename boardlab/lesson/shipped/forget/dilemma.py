"""Lesson 9 at the table: the railway that the opponent is near, or the one that is busier."""

from typing import Any, ClassVar

from boardlab import monopoly
from boardlab._base.text import Language
from boardlab.lesson.dilemma import Dilemma, Players, Worth, monopoly_at
from boardlab.lesson.shipped.forget.activity import Forget
from boardlab.monopoly.movement import Place

_BUSY, _NEAR, _OPPONENT, _ROLLS = 25, 35, 28, 100


class WhichRailway(Dilemma[Forget]):
    CHOICES: ClassVar = {
        monopoly.Lift(_BUSY): "busy",
        monopoly.Lift(_NEAR): "near",
        monopoly.Roll: "none",
    }
    STYLE = ".2"

    def game(self, players: Players, seed: int) -> monopoly.Game:
        board, railways = self.activity.real.board, [_BUSY, _NEAR]
        ours = {"deeds": railways, "cash": board.squares[_BUSY].price}
        return monopoly_at(players, seed, board, ours, {"square": _OPPONENT}, mortgaged=railways)

    def label(self, choice: str, lang: str) -> str:
        if choice == "none":
            return super().label(choice, lang)
        return Language(lang).show(self.figures[choice])

    def _worth(self, game: monopoly.Game) -> Worth:
        visits = self.activity.by_square(_ROLLS, Place(_OPPONENT))[1:].sum(axis=0)
        return {"busy": visits[_BUSY], "near": visits[_NEAR], "none": 0}

    def _figures(self, game: monopoly.Game) -> dict[str, Any]:
        squares = game.board.squares
        names = {"busy": squares[_BUSY].name, "near": squares[_NEAR].name}
        return {**names, "rolls": _ROLLS, "away": _NEAR - _OPPONENT}


DILEMMA = WhichRailway
