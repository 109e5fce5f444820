"""Many games with the same bots in the same seats."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from boardlab.simulation import plan as planning
from boardlab.simulation.rows import Rows
from boardlab.simulation.running import Jobs, run, warn_interrupted

if TYPE_CHECKING:
    import pandas as pd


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
) -> "pd.DataFrame":
    """Let bots play "monopoly", "firstflat" or a `Ruleset` many times. Returns a row a game.

    players: how many, or their names. By default one for each bot listed, or else four.
    seed: a seed gives the same rows whatever `jobs` is. None takes a new one.
    jobs: the number of processes; -1 for every core; "dask" for the current Dask client's cluster.
    bots: one bot for all seats, a list by seat, or a mapping from some seats to bots.
    rules, board, max_rounds, position: as for a single game.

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
    rows = Rows()
    complete = run(planning.make_plan(settings, [setup], position), games, jobs, progress, rows.add)
    if not complete:
        warn_interrupted(len(rows), games)
    frame = rows.frame(last=True)
    frame.attrs = {"seed": settings.seed, "interrupted": not complete}
    return frame
