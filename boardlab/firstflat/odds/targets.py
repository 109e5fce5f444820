"""The best use of tickets and arrows for reaching a square, by dynamic programming."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from boardlab._base.errors import BadInput, one_of, whole_number
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.engine import frames
from boardlab.engine.boards.squares import Naming
from boardlab.engine.steps import Move
from boardlab.firstflat.board import Board
from boardlab.firstflat.game import Game
from boardlab.firstflat.moves import Go, UseTicket
from boardlab.firstflat.names import START, TICKETS
from boardlab.firstflat.odds.situation import (
    At,
    BoardLike,
    board_and_rules,
    by_key,
    exact_series,
    seat_of,
    situation,
)
from boardlab.firstflat.referee.sandbox import ME, Roller, Sandbox
from boardlab.firstflat.routes import WALK, Rolling, dice_of, distance_odds, distances, routes
from boardlab.firstflat.rules import Rules

if TYPE_CHECKING:
    import pandas as pd

MAX_MOVES = 12
#: Positions times throws that one plan may weigh.
MAX_WORK = 600_000

#: A square by its number, every square of a name, or several of those.
Target = int | str | Iterable[int | str]
Held = tuple[int, ...]


def throw_ticket(
    roll: Roller, ticket: str, board: BoardLike = None, rules: Rules | None = None
) -> tuple[int, ...]:
    """The distances that one "train" or "plane" roll allows, with `roll(dice)` giving the throw."""
    ticket = one_of(ticket, "ticket", TICKETS)
    return distances(ticket, roll(dice_of(board_and_rules(board, rules)[1], ticket)))


def ticket_reach(
    ticket: str = "plane", board: BoardLike = None, rules: Rules | None = None
) -> "pd.Series[Any]":
    """The chance that one ticket's roll allows each distance. A plane's do not sum to 1."""
    return exact_series(distance_chances(ticket, board, rules), "distance")


def distance_chances(
    ticket: str, board: BoardLike = None, rules: Rules | None = None
) -> dict[int, Fraction]:
    throws = distance_odds(board_and_rules(board, rules)[1], one_of(ticket, "ticket", TICKETS))
    return by_key((steps, chance) for allowed, chance in throws.items() for steps in allowed)


class _Chances:
    """The best chance of staying on a target at the end of one of the next moves.

    A position is the square, the tickets held, the tickets used on this move and the moves left.
    The general solver gives the same fractions, but takes ten times as long and has a lower limit.
    """

    def __init__(self, board: Board, rules: Rules, targets: frozenset[int], minister: bool) -> None:
        self.board, self.rules, self.targets, self.minister = board, rules, targets, minister
        self.before_roll = cache(self._before_roll)

    def _before_roll(self, square: int, by: str, held: Held, used: int, moves: int) -> Fraction:
        again = max(self.with_tickets(square, held, used, moves).values(), default=Fraction(0))
        total = Fraction(0)
        for allowed, chance in distance_odds(self.rules, by).items():
            stops = routes(self.board, square, allowed, self.minister)
            total += chance * max(again, *(self.staying(stop, held, moves) for stop in stops))
        return total

    def staying(self, square: int, held: Held, moves: int) -> Fraction:
        if square in self.targets or moves == 1:
            return Fraction(square in self.targets)
        return self.before_roll(square, WALK, _usable(held, moves - 1, self.rules), 0, moves - 1)

    def with_tickets(self, square: int, held: Held, used: int, moves: int) -> dict[Move, Fraction]:
        chances: dict[Move, Fraction] = {}
        for kind, ticket in enumerate(TICKETS):
            if held[kind] and used < self.rules.tickets_per_move:
                left = tuple(count - (other == kind) for other, count in enumerate(held))
                chances[UseTicket(ticket)] = self.before_roll(square, ticket, left, used + 1, moves)
        return chances


#: A table asks after every move, and most positions are those of the move before.
_chances = lru_cache(maxsize=100)(_Chances)


def _usable(held: Held, moves: int, rules: Rules) -> Held:
    return tuple(min(count, moves * rules.tickets_per_move) for count in held)


class Plan:
    """One player's way to a target, from where they stand."""

    def __init__(self, sandbox: Sandbox, target: Target, moves: int) -> None:
        board, rules, self.square = sandbox.board, sandbox.rules, sandbox.player.square
        size = len(board.squares)
        several = target if isinstance(target, list | tuple | set | range) else [target]
        targets = frozenset(
            at for one in several for at in board.square_names.numbers(one, "target")
        )
        self.moves = whole_number(moves, "moves", 1, MAX_MOVES)
        self.held = _usable(tuple(map(sandbox.player.count, TICKETS)), self.moves, rules)
        positions = (1 + size * (self.moves - 1)) * (self.held[0] + 1) * (self.held[1] + 1)
        throws = sum(len(distance_odds(rules, by)) for by in (WALK, *TICKETS))
        self.work = positions * throws * max(1, rules.tickets_per_move)
        if self.work > MAX_WORK:
            raise BadInput(Phrase("firstflat.odds.too_much", what="moves"))
        self.chances = _chances(board, rules, targets, sandbox.view.is_minister(ME))

    def choices(self, rolling: Rolling) -> dict[Move, Fraction]:
        """Staying comes first and the train before the plane, so a tie spends the least."""
        chances, held, moves = self.chances, self.held, self.moves
        stays: dict[Move, Fraction] = {
            Go(stop): chances.staying(stop, held, moves) for stop in rolling.routes
        }
        return stays | chances.with_tickets(self.square, held, rolling.tickets_used, moves)

    def best(self, rolling: Rolling | None) -> Fraction:
        if rolling is None:
            return self.chances.before_roll(self.square, WALK, self.held, 0, self.moves)
        return max(self.choices(rolling).values())


def standing_roll(at: At, player: str | int | None) -> Rolling | None:
    """The roll that stands, if this player of a game is in the middle of a move."""
    if not isinstance(at, Game) or at.decision is None or at.decision.kind != "move":
        return None
    return at.decision.about if at.decision.seat == seat_of(at, player) else None


def reach(
    target: Target,
    at: At = None,
    player: str | int | None = None,
    *,
    moves: int = 1,
    board: BoardLike = None,
    rules: Rules | None = None,
) -> Fraction:
    """The chance of staying on a square, or on one of several, within some moves.

    The tickets in hand and the arrows are used at their best, and none are gained on the way. In
    the middle of a move, the roll that stands counts.
    """
    return Plan(situation(at, player, board, rules), target, moves).best(standing_roll(at, player))


def reach_table(
    at: At = None,
    player: str | int | None = None,
    *,
    moves: int = 1,
    board: BoardLike = None,
    rules: Rules | None = None,
    names: Naming = False,
) -> "pd.Series[Any]":
    """`reach` for each square in turn. Each has its own best play, so they do not sum to 1."""
    sandbox = situation(at, player, board, rules)
    chances = reach_chances(sandbox, standing_roll(at, player), moves)
    return frames.named(exact_series(chances, "square"), sandbox.board, names)


def reach_chances(sandbox: Sandbox, rolling: Rolling | None, moves: int = 1) -> dict[int, Fraction]:
    if len(sandbox.board.squares) * Plan(sandbox, START, 1).work > MAX_WORK:
        raise BadInput(Phrase("firstflat.odds.too_many_throws"))
    squares = progress(range(START, len(sandbox.board.squares) + 1), "Squares")
    return {square: Plan(sandbox, square, moves).best(rolling) for square in squares}


def advise(target: Target, game: Game, *, moves: int = 1) -> dict[Move, Fraction]:
    """Each legal move after a roll with its chance of the target, the best and cheapest first."""
    rolling = standing_roll(game, None)
    if rolling is None:
        raise BadInput(Phrase("firstflat.odds.roll_first"))
    chances = Plan(situation(game, None, None, None), target, moves).choices(rolling)
    return dict(sorted(chances.items(), key=lambda choice: -choice[1]))
