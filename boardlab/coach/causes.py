"""What a move, or something owned, adds to the chance of winning.

Winners own more, so counting what winners own says little about its use. Here one position is
played out with the thing and without it, on the same dice.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from boardlab._base.errors import BadInput, brief_repr, one_of, whole_number
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.coach.rollouts import MAX_ROLLOUTS, Rollouts, checked_game
from boardlab.engine import saves
from boardlab.engine.game import Game
from boardlab.engine.steps import Move
from boardlab.engine.tables.fast import FastTable
from boardlab.simulation.intervals import bounded_mean
from boardlab.simulation.plan import seated_bots

if TYPE_CHECKING:
    import pandas as pd

MAX_COMPARED = 100
_MAX_CASH = 10**12


def compare_moves(
    game: Game[Any],
    moves: Sequence[Move] | None = None,
    games: int = 400,
    *,
    bots: object = None,
    seed: int | None = 1,
) -> "pd.DataFrame":
    """By move at the open decision: the chooser's `chance` of winning, and its `gain` on the first.

    `low` and `high` are the gain's 95% interval. `moves` are by default all of `game.options`.
    `bots` play on from there, as in `simulate`; by default the game's own, and the default bot
    for people. Each move gets the same `games` sets of dice.
    """
    seat = checked_game(game).journal.open_decision().seat
    moves = game.options if moves is None else moves
    if not isinstance(moves, list | tuple):
        raise BadInput(Phrase("coach.input.moves", got=brief_repr(moves)))
    _check_count(moves)
    seed = _shared(seed)
    sides = {move: Rollouts(game, move, seed) for move in moves}
    return _compared(game, sides, next(iter(sides.values())), seat, games, bots).rename_axis("move")


def effects(
    game: Game[Any],
    changes: Mapping[Hashable, Mapping[str, Any]],
    player: str | int | None = None,
    games: int = 400,
    *,
    bots: object = None,
    seed: int | None = 1,
) -> "pd.DataFrame":
    """By change: a player's `chance` of winning with it, and its `gain` on the game as it stands.

    changes: by a label of your choice, what the player is handed at the start of the open turn,
        such as {"insured": {"insurance": True, "cash": -60}}. With players' names for keys, one
        change is made to several: {"deal": {"Anna": {"deeds": [19]}, "Béla": {"cash": 50_000}}}.
    player: by default the one who must choose.

    The rest is as for `compare_moves`. `.attrs["chance"]` is the chance with no change.
    """
    journal = checked_game(game).journal
    seat = journal.open_decision().seat if player is None else journal.settings.seat(player)
    if not isinstance(changes, Mapping):
        raise BadInput(Phrase("coach.input.changes", got=brief_repr(changes)))
    _check_count(changes)
    seed = _shared(seed)
    as_it_stands = _changed(game, seat, {}, seed)
    sides = {label: _changed(game, seat, change, seed) for label, change in changes.items()}
    return _compared(game, sides, as_it_stands, seat, games, bots).rename_axis("change")


def _check_count(compared: Sequence[object] | Mapping[Any, object]) -> None:
    whole_number(len(compared), Phrase("coach.input.compared"), 1, MAX_COMPARED)


def _shared(seed: int | None) -> int:
    return int(np.random.default_rng().integers(2**63)) if seed is None else seed


def _changed(game: Game[Any], seat: int, change: object, seed: int) -> Rollouts:
    settings = game.journal.settings
    if not isinstance(change, Mapping):
        raise BadInput(Phrase("coach.input.changes", got=brief_repr(change)))
    to_several = all(isinstance(given, Mapping) for given in change.values())
    rollouts = Rollouts(game, seed=seed)
    state = rollouts.turn_start()
    for who, given in change.items() if to_several else [(seat, change)]:
        _hand_over(game, state, settings.seat(who), dict(given))
    settings.referee(state, FastTable(0, ())).audit()
    rollouts.start_from(saves.raw(state))
    return rollouts


def _hand_over(game: Game[Any], state: Any, seat: int, given: dict[str, Any]) -> None:
    if state.out[seat]:
        raise BadInput(Phrase("coach.input.out", player=game.players[seat]))
    cash = given.pop("cash", 0)
    if hand_over := game.SPEC.part("hand_over"):
        hand_over(game.board, state, seat, given)
    else:
        for key in given:
            one_of(key, Phrase("coach.input.change"), ["cash"])
    state.cash[seat] += whole_number(cash, "cash", -state.cash[seat], _MAX_CASH)


def _compared(
    game: Game[Any],
    sides: Mapping[Any, Rollouts],
    base: Rollouts,
    seat: int,
    games: int,
    bots: object,
) -> "pd.DataFrame":
    import pandas as pd

    games = whole_number(games, Phrase("simulation.input.games"), 1, MAX_ROLLOUTS // len(sides))
    everyone = [base, *sides.values()]
    for rollouts in everyone if bots is not None else ():
        rollouts.bots = list(seated_bots(game.SPEC, bots, game.players))
    for done in progress(range(1, games + 1), "Games"):
        for rollouts in everyone:
            rollouts.advance(done)
    rows = []
    for side in sides.values():
        gaps = side.won(seat).astype(float) - base.won(seat)
        gain = (0.0, 0.0, 0.0) if side is base else bounded_mean(gaps, -1, 1)
        rows.append((side.chance(seat).value, *gain, games, side.stopped))
    columns = ["chance", "gain", "low", "high", "games", "stopped"]
    frame = pd.DataFrame(rows, pd.Index(list(sides), tupleize_cols=False), columns)
    frame.attrs["chance"] = base.chance(seat).value
    return frame
