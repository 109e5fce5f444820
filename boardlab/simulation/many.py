"""Many games with the same bots in the same seats."""

import dataclasses
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from boardlab._base.errors import BadInput, one_of
from boardlab._base.text import Phrase
from boardlab._games import game_type
from boardlab.engine.spec import GameSpec
from boardlab.simulation import plan as planning
from boardlab.simulation.looking import Run, seed_of
from boardlab.simulation.recording import KINDS
from boardlab.simulation.rows import Rows
from boardlab.simulation.running import Jobs, run, warn_interrupted

if TYPE_CHECKING:
    import pandas as pd

#: The games of one run, by kind of record. Records are kept in memory.
MAX_RECORDED = {"wealth": 20_000, "deeds": 100_000, "events": 5_000, "jackpot": 100_000}


def simulate(
    game: object = "monopoly",
    games: int = 1000,
    players: int | Sequence[str] | None = None,
    rules: object = None,
    seed: int | None = 1,
    jobs: Jobs = 1,
    *,
    board: object = None,
    bots: object = None,
    max_rounds: int | None = None,
    position: Mapping[str, Any] | None = None,
    progress: bool = True,
    record: str | Collection[str] | None = None,
) -> "pd.DataFrame":
    """Let bots play "monopoly", "firstflat" or a `Ruleset` many times. Returns a row a game.

    players: how many, or their names. By default one for each bot listed, or else four.
    seed: a seed gives the same rows whatever `jobs` is. None takes a new one.
    jobs: the number of processes; -1 for every core; "dask" for the current Dask client's cluster.
    bots: one bot for all seats, a list by seat, or a mapping from some seats to bots.
    rules, board, max_rounds, position: as for a single game.
    record: any of "wealth", "deeds", "events" and "jackpot", for `simulation.records`.

    The columns are `winner` (a seat; missing after a tie), `turns` (all players' together),
    `rounds`, `finished`, `ending` and `first` (the seat that began). A game that the round limit
    stopped is not `finished`, and its winner is the richest player.

    An interrupt returns the games played so far, with a warning. `.attrs` holds the `seed` and
    whether the run was `interrupted`.
    """
    spec = planning.spec_of(game)
    games = planning.checked_games(games)
    names = planning.player_names(spec, players, bots)
    settings = planning.checked_settings(spec, names, board, rules, seed, max_rounds, position)
    setup = planning.Setup(settings.board, settings.rules, planning.seated_bots(spec, bots, names))
    plan = planning.make_plan(settings, [setup], position)
    plan = dataclasses.replace(plan, record=_checked_kinds(record, spec, games))
    rows = Rows()
    complete = run(plan, games, jobs, progress, rows.add)
    if not complete:
        warn_interrupted(len(rows), games)
    frame = rows.frame(last=True)
    played = Run(game_type(game), plan, frame["turns"].to_numpy("int32"), rows.records)
    frame.attrs = {"seed": seed_of(played), "interrupted": not complete}
    return frame


def _checked_kinds(record: object, spec: GameSpec, games: int) -> tuple[str, ...]:
    named = record if isinstance(record, list | tuple | set) else [] if record is None else [record]
    kinds = tuple(sorted({one_of(kind, "record", KINDS) for kind in named}))
    if "deeds" in kinds and not spec.part("ledger"):
        raise BadInput(Phrase("simulation.input.no_deeds", game=spec.name))
    if "jackpot" in kinds and not spec.has_part("jackpot"):
        raise BadInput(Phrase("simulation.input.no_jackpot", game=spec.name))
    for kind in kinds:
        if games > MAX_RECORDED[kind]:
            raise BadInput(Phrase("simulation.input.too_many", kind=kind, most=MAX_RECORDED[kind]))
    return kinds
