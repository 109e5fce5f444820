"""A position of the real game, in which a lesson's question decides the next move."""

import itertools
import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, ClassVar, Generic, TypeVar

from boardlab import firstflat, monopoly
from boardlab.engine.game import Game
from boardlab.engine.steps import Move, Roll
from boardlab.lesson.activity import Activity
from boardlab.lesson.prose import Writer
from boardlab.monopoly.board import Board

A = TypeVar("A", bound=Activity)

#: The student, who is to move, and a bot.
Players = Sequence[str]
Worth = Mapping[str, Fraction | float]


class Dilemma(ABC, Generic[A]):
    """Its texts are the source's `school.dilemma`, and a choice's label is `move.<choice>`."""

    #: The choice that each move, or each kind of move, makes. Any other leaves it open.
    CHOICES: ClassVar[Mapping[Move | type[Move], str]]
    #: How a choice's worth is written, as a text would write a figure.
    STYLE: ClassVar[str]

    def __init__(self, activity: A) -> None:
        self.activity = activity

    @abstractmethod
    def game(self, players: Players, seed: int) -> Game[Any]:
        """At the decision. The seed changes only what the dice will do."""

    @abstractmethod
    def _worth(self, game: Any) -> Worth:
        """Of each choice, by the game's exact models. More is better."""

    def _figures(self, game: Any) -> dict[str, Any]:
        return {}

    @cached_property
    def worth(self) -> Worth:
        return self._worth(self.game("AB", 0))

    @cached_property
    def figures(self) -> dict[str, Any]:
        return self.activity.figures | self._figures(self.game("AB", 0))

    @property
    def best(self) -> str:
        return max(self.worth, key=self.worth.__getitem__)

    def choice(self, move: Move) -> str | None:
        return self.CHOICES.get(type(move)) or next(
            (choice for listed, choice in self.CHOICES.items() if listed == move), None
        )

    def label(self, choice: str, lang: str) -> str:
        return self.activity.text(lang, f"move.{choice}")

    def show(self, choice: str, lang: str) -> str:
        return self.writer(lang, worth=self.worth[choice]).text(f"{{{{worth:{self.STYLE}}}}}")

    def writer(self, lang: str, **known: object) -> Writer:
        return Writer(lang, lambda: self.figures, **known)


@cache
def dilemma_of(activity: Activity) -> Dilemma[Any]:
    kind: type[Dilemma[Any]] = pkgutil.resolve_name(
        f"{__package__}.shipped.{activity.name}.dilemma:DILEMMA"
    )
    return kind(activity)


def monopoly_at(
    players: Players, seed: int, board: Board, ours: object, theirs: object, **rest: object
) -> monopoly.Game:
    position = {"players": dict(zip(players, (ours, theirs), strict=True)), **rest}
    names, bots = list(players), [players[1]]
    return monopoly.Game(names, board, seed=seed, bots=bots, position=position, paced=True)


def first_flat_after_roll(
    players: Players,
    seed: int,
    holding: Mapping[str, object],
    goes_as_wanted: Callable[[firstflat.Game], bool],
    jackpot: int = 0,
) -> firstflat.Game:
    """The game of the first seed from this one on whose opening roll leads to the position."""
    position = {"players": {players[0]: holding}, "jackpot": jackpot}
    names, bots = list(players), [players[1]]
    for tried in itertools.count(seed):
        game = firstflat.Game(names, seed=tried, bots=bots, position=position, paced=True)
        game.act(Roll())
        if goes_as_wanted(game):
            break
    return game


def landing_on(square: int) -> Callable[[firstflat.Game], bool]:
    def lands(game: firstflat.Game) -> bool:
        if firstflat.Go(square) in game.options:
            game.act(firstflat.Go(square))
        return game.view.player(0).square == square

    return lands
