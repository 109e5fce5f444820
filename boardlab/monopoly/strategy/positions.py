"""Positions to reason about: a game's own, and copies of it with something changed."""

from collections.abc import Mapping
from typing import Any

import msgspec

from boardlab._base.errors import BadInput
from boardlab.engine.tables.fast import FastTable
from boardlab.monopoly.board import HOTEL, Board
from boardlab.monopoly.game import Game
from boardlab.monopoly.odds.walker import Place
from boardlab.monopoly.opening import opening
from boardlab.monopoly.referee.turn import Referee
from boardlab.monopoly.rules import Rules
from boardlab.monopoly.view import View


def seat_of(game: Game, player: str | int | None) -> int:
    """The player named, or else the one who must choose now."""
    if not isinstance(game, Game):
        raise BadInput(f"game must be a monopoly.Game; got {game!r}.")
    if player is None:
        if game.decision is None:
            raise BadInput("The game is over, so name the player.")
        return game.decision.seat
    seat = game.journal.settings.seat(player)
    if game.view.state.out[seat]:
        raise BadInput(f"{game.players[seat]} is bankrupt.")
    return seat


def place_of(view: View, seat: int) -> Place:
    token = view.state.tokens[seat]
    return Place(token.square, token.doubles, token.jail)


def bare_board(board: Board, rules: Rules) -> View:
    """Two players, and every deed with the bank."""
    return Referee(board, rules, opening(board, rules, ("A", "B"), {}), FastTable(0, ()), 1)


def suppose(
    view: View,
    owner: Mapping[int, int | None] | None = None,
    level: Mapping[int, int] | None = None,
    mortgaged: Mapping[int, bool] | None = None,
) -> View:
    """The position with some squares changed. It is for reading rents off, not for playing."""
    state = view.state

    def changed(squares: list[Any], changes: Mapping[int, Any] | None) -> list[Any]:
        return [(changes or {}).get(square, now) for square, now in enumerate(squares)]

    supposed = msgspec.structs.replace(
        state,
        owner=changed(state.owner, owner),
        level=changed(state.level, level),
        mortgaged=changed(state.mortgaged, mortgaged),
    )
    return Referee(view.board, view.rules, supposed, view.table, view.max_rounds)


def levels(rules: Rules) -> list[int]:
    """A lot's levels in the order they are built, from bare to the hotel."""
    return [*range(rules.houses_for_hotel + 1), HOTEL]
