"""A position of the real game, in which a lesson's question decides the next move."""

import itertools
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace

from boardlab import firstflat, monopoly
from boardlab._base.text import Language
from boardlab.engine.chance import Chance
from boardlab.engine.game import Game
from boardlab.engine.steps import Move, Roll
from boardlab.engine.tables.exact import distribution
from boardlab.firstflat.odds import LotteryOdds, advise
from boardlab.firstflat.odds.situation import board_and_rules
from boardlab.lesson.experiments.base import Experiment
from boardlab.lesson.experiments.walk import Walk
from boardlab.lesson.figures import Figures
from boardlab.lesson.inquiry import Inquiry
from boardlab.lesson.prose import Writer
from boardlab.monopoly.board import Board, Card
from boardlab.monopoly.movement import Place
from boardlab.monopoly.odds.walker import Walker
from boardlab.monopoly.strategy.jail import HORIZON, JailProcess

E = TypeVar("E", bound=Experiment)

SHOP = 14

#: The student, who is to move, and a bot.
Players = Sequence[str]
Worth = Mapping[str, Fraction | float]


class Dilemma(ABC, Generic[E]):
    """Its texts are the lesson's `[table]`, and a choice's label is `move.<choice>`."""

    #: The choice that each move, or each kind of move, makes. Any other leaves it open.
    CHOICES: ClassVar[Mapping[Move | type[Move], str]]
    #: How a choice's worth is written, as a text would write a figure.
    STYLE: ClassVar[str]

    def __init__(self, lesson: Inquiry, experiment: E) -> None:
        assert lesson.source.table is not None
        self.lesson, self.experiment, self.texts = lesson, experiment, lesson.source.table

    @abstractmethod
    def game(self, players: Players, seed: int) -> Game[Any]:
        """Return the game at the decision. The seed changes only what the dice will do."""

    @abstractmethod
    def worth_in(self, game: Any) -> Worth:
        """Return the worth of each choice, by the game's exact models. More is better."""

    def figures_in(self, game: Any) -> dict[str, Any]:
        """Return what its texts quote, beside the lesson's figures."""
        return {}

    @cached_property
    def worth(self) -> Worth:
        return self.worth_in(self.game("AB", 0))

    @cached_property
    def figures(self) -> Figures:
        return Figures({}, self.figures_in(self.game("AB", 0)), lambda: self.lesson.figures)

    @property
    def best(self) -> str:
        return max(self.worth, key=self.worth.__getitem__)

    def choice(self, move: Move) -> str | None:
        return self.CHOICES.get(type(move)) or next(
            (choice for listed, choice in self.CHOICES.items() if listed == move), None
        )

    def label(self, choice: str, lang: str) -> str:
        return self.experiment.text(lang, f"move.{choice}")

    def show(self, choice: str, lang: str) -> str:
        return self.writer(lang).shown(self.worth[choice], self.STYLE)

    def writer(self, lang: str) -> Writer:
        return self.lesson.writer(lang, self.figures)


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
    """Return the game of the first seed from this one whose opening roll leads to the position."""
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


def one_short() -> dict[str, object]:
    """Return the holding of a player who wins by staying on the square of the `SHOP`."""
    prices = board_and_rules(None, None)[0].list_prices
    return {"items": [item for item in prices if item != "bicycle"], "cash": prices["bicycle"]}


def gain_by_paying(game: monopoly.Game, attempt: int) -> float:
    """Return what the first player gains by paying the fine at this try, over rolling."""
    values = JailProcess(game.view, 0).values(HORIZON)
    return float(values["pay"][attempt - 1] - values["roll"][attempt - 1])


class AtTheLottery(Dilemma[Experiment]):
    """First Flat's two tickets, or none. A subclass says what the pot holds."""

    CHOICES: ClassVar = {
        firstflat.PlayLottery(): "plain",
        firstflat.PlayLottery(jackpot=True): "jackpot",
        firstflat.Pass: "none",
    }
    STYLE = "money2"
    POT: ClassVar[int]
    _SQUARE = 20

    def game(self, players: Players, seed: int) -> firstflat.Game:
        holding = {"square": self._SQUARE - 2}
        return first_flat_after_roll(players, seed, holding, landing_on(self._SQUARE), self.POT)

    def worth_in(self, game: firstflat.Game) -> Worth:
        lottery = LotteryOdds()
        return {"plain": lottery.gain(), "jackpot": lottery.gain(game.view.jackpot), "none": 0}

    def figures_in(self, game: firstflat.Game) -> dict[str, Any]:
        return {"pot": self.POT}


class LastTicket(Dilemma[Experiment]):
    """A train, a plane or neither, for a player who has missed the winning square twice."""

    _TRAIN, _PLANE = firstflat.UseTicket("train"), firstflat.UseTicket("plane")
    CHOICES: ClassVar = {_TRAIN: "train", _PLANE: "plane", firstflat.Go: "none"}
    STYLE = "%1"
    DISTANCE: ClassVar[int]

    def game(self, players: Players, seed: int) -> firstflat.Game:
        holding = {**one_short(), "square": SHOP - self.DISTANCE, "train": 2, "plane": 1}
        return first_flat_after_roll(players, seed, holding, self._misses_twice)

    def worth_in(self, game: firstflat.Game) -> Worth:
        return {str(self.choice(move)): chance for move, chance in advise(SHOP, game).items()}

    def figures_in(self, game: firstflat.Game) -> dict[str, Any]:
        return {"shop": SHOP, "distance": self.DISTANCE}

    def _misses_twice(self, game: firstflat.Game) -> bool:
        if firstflat.Go(SHOP) in game.options:
            return False
        game.act(self._TRAIN)
        return firstflat.Go(SHOP) not in game.options


def building_on(streets: Sequence[int]) -> Mapping[Move | type[Move], str]:
    """Return the choices of `OneMoreHouse`."""
    return {**{monopoly.Build(lot): str(lot) for lot in streets}, monopoly.Roll: "none"}


class OneMoreHouse(Dilemma[E]):
    """The student can afford one house. A choice is a street's square, or "none"."""

    #: The houses on each of the student's streets.
    BUILDINGS: ClassVar[Mapping[int, int]]
    #: Where the student and the opponent stand.
    SQUARES: ClassVar = (0, 0)

    @cached_property
    def walk(self) -> Walk:
        """A token's walk on the lesson's board, or on the standard one if it has none."""
        return self.experiment if isinstance(self.experiment, Walk) else Walk(self.lesson.source)

    def game(self, players: Players, seed: int, **position: object) -> monopoly.Game:
        board, (ours, theirs) = self.walk.board, ({"square": at} for at in self.SQUARES)
        price = min(board.squares[lot].house for lot in self.BUILDINGS)
        holding = {**ours, "deeds": [*self.BUILDINGS], "cash": price * 3 // 2}
        return monopoly_at(
            players, seed, board, holding, theirs, buildings=self.BUILDINGS, **position
        )

    def label(self, choice: str, lang: str) -> str:
        if choice == "none":
            return super().label(choice, lang)
        return Language(lang).show(self.walk.board.squares[int(choice)].name)

    def rise(self, lot: int) -> int:
        """Return what the house would add to a street's rent."""
        rent, houses = self.walk.board.squares[lot].rent, self.BUILDINGS[lot]
        return rent[houses + 1] - rent[houses]


class TopCard(OneMoreHouse[Experiment]):
    """One house on a red street, when something is known of the top Chance card."""

    STREETS = (21, 23, 24)
    CHOICES = building_on(STREETS)
    BUILDINGS = dict.fromkeys(STREETS, 2)
    STYLE = "%1"

    @abstractmethod
    def top_card(self) -> Chance[int]:
        """Return the chance of each card of the deck, by its place, being on top."""

    @property
    def deck(self) -> Sequence[Card]:
        return self.walk.board.decks["chance"]

    @property
    def wanted(self) -> int:
        """The place of the card that leads to the last of the streets."""
        return next(at for at, card in enumerate(self.deck) if card.to == self.STREETS[-1])

    def next_cards(self, seed: int) -> list[int]:
        return [self.top_card().sample(random.Random(seed).random())]

    def game(self, players: Players, seed: int, **position: object) -> monopoly.Game:
        return super().game(players, seed, next_cards={"chance": self.next_cards(seed)})

    def worth_in(self, game: monopoly.Game) -> Worth:
        board, start = self.walk.board, Place(self.SQUARES[1])

        def next_square(roll: Callable[[Chance[Any]], Any]) -> int:
            return Walker(with_top[roll(top)], board.rules, "pay", roll).step(start).square

        top = self.top_card()
        with_top = {at: replace(board, chance=(self.deck[at],)) for at in top.outcomes}
        ends = distribution(next_square)
        return {**{str(lot): ends[lot] for lot in self.STREETS}, "none": 0}

    def figures_in(self, game: monopoly.Game) -> dict[str, Any]:
        squares, start = game.board.squares, self.SQUARES[1]
        to_deck = next(at for at, one in enumerate(squares[start:]) if one.kind == "chance")
        return {"street": squares[self.STREETS[-1]].name, "cards": len(self.deck), "away": to_deck}
