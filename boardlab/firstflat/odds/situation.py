"""What the models share: reading "where" from their arguments, and handing back exact tables."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias

from boardlab._base.errors import BadInput, brief_repr, whole_number
from boardlab._base.files import FilePath
from boardlab._base.text import Phrase
from boardlab.engine import frames
from boardlab.firstflat.board import Board
from boardlab.firstflat.game import SPEC, Game
from boardlab.firstflat.referee.sandbox import Sandbox
from boardlab.firstflat.rules import MAX_MONEY, Rules
from boardlab.firstflat.state import stated_player

if TYPE_CHECKING:
    import pandas as pd

BoardLike: TypeAlias = Board | FilePath | None
#: A game in play, or one player's entry of a position, which may also give the "jackpot".
At: TypeAlias = Game | Mapping[str, Any] | None


def board_and_rules(board: BoardLike, rules: Rules | None) -> tuple[Board, Rules]:
    return SPEC.board_and_rules(board, rules)


def seat_of(game: Game, player: str | int | None) -> int:
    return game.view.state.current if player is None else game.journal.settings.seat(player)


def situation(at: At, player: str | int | None, board: BoardLike, rules: Rules | None) -> Sandbox:
    """A sandbox with one player's position in it. The game, if one is given, is not touched."""
    if isinstance(at, Game):
        if board is not None or rules is not None:
            raise BadInput(Phrase("firstflat.input.own_rules"))
        view, seat = at.view, seat_of(at, player)
        return Sandbox(at.board, at.rules, view.player(seat), view.cash(seat), view.jackpot)
    if player is not None or not isinstance(at, Mapping | None):
        raise BadInput(Phrase("firstflat.input.situation", got=brief_repr(at)))
    board, rules = board_and_rules(board, rules)
    holding = dict(at or {})
    pot = whole_number(holding.pop("jackpot", rules.start_jackpot), "jackpot", 0, MAX_MONEY)
    cash, alone = stated_player(board, rules, holding)
    return Sandbox(board, rules, alone, cash, pot)


def exact_series(
    values: Mapping[Any, Fraction], index: str, name: str = "probability"
) -> "pd.Series[Any]":
    return frames.series(values, index, name).astype(object)


def by_key(pairs: Any) -> dict[Any, Fraction]:
    """The chances of equal keys added up, in the keys' order."""
    total: dict[Any, Fraction] = {}
    for key, chance in pairs:
        total[key] = total.get(key, 0) + chance
    return dict(sorted(total.items()))
