"""A token that walks its ten dice round the board, and where to build before the bell."""

from collections.abc import Sequence
from typing import Any

from boardlab import monopoly
from boardlab.lesson import pictures
from boardlab.lesson.dilemma import OneMoreHouse, Worth, building_on
from boardlab.lesson.experiments.base import Experiment
from boardlab.lesson.experiments.draw_scene import DrawScene
from boardlab.lesson.experiments.draws import Draws
from boardlab.lesson.scene import Explorer
from boardlab.lesson.small_board import small_board
from boardlab.lesson.tries import Try
from boardlab.monopoly.board import board_and_rules
from boardlab.monopoly.movement import Place
from boardlab.ui.markup import Child, el

STREETS, ROLLS = (31, 32, 34, 37, 39), 3


class Laps(DrawScene[Draws]):
    def stage(self, tries: Sequence[Try]) -> Child:
        board = board_and_rules(None, None)[0]
        if not tries:
            return [small_board(board, self.say, [0]), el("div.bl-middle", self.waiting(2))]
        last, size = tries[-1], len(board.squares)
        dice = [pictures.die(face) for faces in last.throws for face in faces]
        said = self.text("round" if last.outcome >= size else "short", squares=last.outcome)
        return [
            small_board(board, self.say, [step % size for step in range(last.outcome + 1)]),
            el(
                "div.bl-middle",
                pictures.handful([dice[at : at + 2] for at in range(0, len(dice), 2)]),
                pictures.headline(said, self.mood(last), turn=3),
            ),
        ]

    def explorers(self) -> list[Explorer]:
        return []


class BeforeTheBell(OneMoreHouse[Experiment]):
    CHOICES = building_on(STREETS)
    BUILDINGS = dict.fromkeys(STREETS, 2)
    SQUARES = (0, 10)
    STYLE = "money0"

    def worth_in(self, game: monopoly.Game) -> Worth:
        visits = self.walk.by_square(ROLLS, Place(self.SQUARES[1]))[1:].sum(axis=0)
        return {**{str(lot): visits[lot] * self.rise(lot) for lot in STREETS}, "none": 0}

    def figures_in(self, game: monopoly.Game) -> dict[str, Any]:
        start = self.SQUARES[1]
        return {"rolls": ROLLS, "nearest": STREETS[0] - start, "furthest": STREETS[-1] - start}
