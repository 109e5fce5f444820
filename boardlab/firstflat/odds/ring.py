"""The token on the ring, under one way of taking arrows and with no tickets."""

import warnings
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from boardlab._base.errors import BadInput, one_of, whole_number
from boardlab._base.text import Phrase
from boardlab.engine import frames
from boardlab.engine.boards.squares import Naming
from boardlab.engine.chance import Chance
from boardlab.engine.steps import Decision, Move
from boardlab.engine.tables.exact import explore
from boardlab.firstflat.board import Board
from boardlab.firstflat.game import Game
from boardlab.firstflat.moves import Go
from boardlab.firstflat.names import START
from boardlab.firstflat.odds.situation import BoardLike, board_and_rules, seat_of
from boardlab.firstflat.referee.movement import move_token
from boardlab.firstflat.referee.sandbox import ME, Sandbox, decline
from boardlab.firstflat.referee.turn import Referee
from boardlab.firstflat.routes import WALK, arrows_from, dice_of, routes
from boardlab.firstflat.rules import Rules
from boardlab.firstflat.state import Player
from boardlab.markov import Chain

if TYPE_CHECKING:
    import pandas as pd

#: "never", "always", or for squares where the dice may lead: where to stay, or weights for that.
Arrows: TypeAlias = str | Mapping[Any, int | str | Mapping[Any, int | Fraction]]

#: Squares times the different throws of a move. So many take about a second.
MAX_WAYS = 10_000
MAX_TURNS = 10_000


class Arrival(NamedTuple):
    square: int
    payday: bool


class Walker:
    """A player who takes arrows in one way, uses no tickets and declines all else."""

    def __init__(self, board: Board, rules: Rules, arrows: Arrows, minister: bool) -> None:
        self.board, self.rules, self.minister = board, rules, bool(minister)
        self.squares = range(START, len(board.squares) + 1)
        if len(self.squares) * len(dice_of(rules, WALK).outcomes) > MAX_WAYS:
            raise BadInput(Phrase("firstflat.odds.too_many_throws"))
        if not isinstance(arrows, Mapping):
            follow = one_of(arrows, "arrows", ("never", "always")) == "always"
            arrows = {square: self._last_stop(square) for square in self.squares if follow}
        landed = {self._number(square): stay for square, stay in arrows.items()}
        self._stays = {square: self._checked(square, stay) for square, stay in landed.items()}

    def __call__(self, play: Referee, decision: Decision) -> Move:
        if decision.kind != "move":
            return decline(play, decision)
        landed = next(iter(decision.about.routes))
        stay = self._stays.get(landed)
        return Go(landed if stay is None else play.table.pick(stay, "arrows"))

    def _last_stop(self, square: int) -> int:
        while ahead := arrows_from(self.board, square, self.minister):
            square = ahead[-1]
        return square

    def _number(self, square: object) -> int:
        return self.board.square_names.number(square, "A square in arrows")

    def _checked(self, square: int, stay: int | str | Mapping[Any, int | Fraction]) -> Chance[int]:
        given = stay if isinstance(stay, Mapping) else {stay: 1}
        weights = {self._number(target): weight for target, weight in given.items()}
        reachable = routes(self.board, square, (0,), self.minister)
        for target in weights:
            if target not in reachable:
                raise BadInput(Phrase("firstflat.odds.no_arrow", source=square, target=target))
        return Chance(weights)

    def sandbox(self, player: Player) -> Sandbox:
        if self.minister:
            player.career = len(self.board.careers)
        return Sandbox(self.board, self.rules, player, policy=self)

    def arrivals(self, square: int) -> dict[Arrival, int]:
        def move(play: Referee) -> Arrival:
            payday = move_token(play, ME).payday
            return Arrival(play.player(ME).square, payday)

        return self.sandbox(Player(square)).weights(move)

    def step(self, square: int) -> dict[int, int]:
        weights: Counter[int] = Counter()
        for arrival, weight in self.arrivals(square).items():
            weights[arrival.square] += weight
        return weights

    def chain(self) -> Chain:
        return Chain.from_weights({square: self.step(square) for square in self.squares})

    def trap(self, start: int = START) -> Phrase | None:
        """The explanation, if the token can come to squares from which no payday follows."""
        rows = explore(self.step, [start])
        free = {s for s in rows if any(arrival.payday for arrival in self.arrivals(s))}
        while fresh := {s for s in rows.keys() - free if not free.isdisjoint(rows[s])}:
            free |= fresh
        stuck = sorted(rows.keys() - free)
        return Phrase("firstflat.odds.trap", squares=stuck) if stuck else None


def chain(
    board: BoardLike = None,
    rules: Rules | None = None,
    arrows: Arrows = "never",
    minister: bool = False,
) -> Chain:
    """The ring's chain: a state is the square where the token stays, a step is a move.

    arrows: "never"; "always", which takes each square's last arrow until there is none; or a dict
        such as `{7: 8, 11: {12: 1, 13: 2}}`, from where the dice lead to where the token stays.
    minister: whether the top career's arrows are open too.
    """
    return Walker(*board_and_rules(board, rules), arrows, minister).chain()


def landing(
    board: BoardLike = None,
    rules: Rules | None = None,
    arrows: Arrows = "never",
    minister: bool = False,
    exact: bool = False,
    *,
    turns: int | None = None,
    start: int | str = START,
    names: Naming = False,
) -> "pd.Series[Any]":
    """The long-run share of moves that end on each square, for a token that sets out from `start`.

    turns: gives where the token stands after so many moves, in place of the long run.
    names: True or a language, for the squares' names in place of their numbers.
    """
    found, rules = board_and_rules(board, rules)
    shares = landing_shares(found, rules, arrows, minister, exact, turns, start)
    return frames.named(frames.series(shares, "square"), found, names)


def landing_shares(
    board: BoardLike = None,
    rules: Rules | None = None,
    arrows: Arrows = "never",
    minister: bool = False,
    exact: bool = False,
    turns: int | None = None,
    start: int | str = START,
) -> dict[int, Any]:
    walker = Walker(*board_and_rules(board, rules), arrows, minister)
    ring, first = walker.chain().arrays, walker.board.square_names.number(start, "start")
    if turns is not None:
        return ring.by_state(ring.after(whole_number(turns, "turns", 0, MAX_TURNS), first, exact))
    if trap := walker.trap(first):
        warnings.warn(str(trap), stacklevel=3)
    return ring.by_state(ring.long_run(first, exact))


def arrow_habits(game: Game, player: str | int | None = None) -> dict[int, dict[int, int]]:
    """How a game's players, or one, have taken arrows so far: `arrows=` with `minister=True`."""
    seat = None if player is None else seat_of(game, player)
    habits: dict[int, Counter[int]] = {}
    landed = START
    for event in game.journal.events:
        if event.square is None or seat not in (None, event.player):
            continue
        if event.kind == "move":
            landed = event.square
        elif event.kind == "rest":
            habits.setdefault(landed, Counter())[event.square] += 1
    return {square: dict(stays) for square, stays in sorted(habits.items())}
