"""Playing a plan's games here, on several cores or on a Dask cluster, always in their order."""

import dataclasses
import pickle
import warnings
from collections.abc import Callable, Generator
from contextlib import closing
from functools import lru_cache
from typing import Any, TypeAlias

from boardlab._base.errors import BadInput, BoardlabError, BotError, brief_repr, whole_number
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.simulation.plan import Outcome, Plan

Jobs: TypeAlias = int | str

MAX_JOBS = 256
#: Enough to outweigh the cost of sending a task, and few enough that an interrupt loses little.
MAX_GAMES_A_TASK = 32
_TASKS_A_WORKER = 16


def run(
    plan: Plan, games: int, jobs: Jobs, with_bar: bool, keep: Callable[[Outcome], None]
) -> bool:
    """Hand each game's outcome to `keep`. Returns False if the user interrupted the run.

    What is kept is then the first games of the whole run. Taking whichever games had ended would
    favour the short ones.
    """
    options = _joblib_options(jobs)
    if options is None:
        outcomes = (plan.play(number) for number in range(games))
    else:
        outcomes = _in_parallel(plan, games, options)
    try:
        with closing(outcomes):
            for outcome in progress(outcomes, "Games", games) if with_bar else outcomes:
                keep(outcome)
    except KeyboardInterrupt:
        return False
    return True


def warn_interrupted(kept: int, wanted: int) -> None:
    warnings.warn(f"Interrupted: the first {kept:,} of {wanted:,} games are kept.", stacklevel=3)


def _joblib_options(jobs: Jobs) -> dict[str, Any] | None:
    if jobs == "dask":
        _require_cluster()
        return {"n_jobs": -1, "backend": "dask"}
    try:
        count = whole_number(jobs, "jobs", -1, MAX_JOBS)
    except BadInput:
        count = 0
    if not count:
        raise BadInput(Phrase("simulation.input.jobs", most=MAX_JOBS, got=brief_repr(jobs)))
    return None if count == 1 else {"n_jobs": count}


def _require_cluster() -> None:
    try:
        from distributed import default_client
    except ImportError as error:
        raise BoardlabError('jobs="dask" needs the extra: pip install "boardlab[dask]".') from error
    try:
        default_client()  # type: ignore[no-untyped-call,unused-ignore]
    except ValueError as error:
        raise BadInput('jobs="dask" needs a cluster: make a distributed.Client first.') from error


def _in_parallel(plan: Plan, games: int, options: dict[str, Any]) -> Generator[Outcome, None, None]:
    import joblib

    packed = _packed(plan)
    with joblib.parallel_config(**options):
        size = games // (_TASKS_A_WORKER * joblib.effective_n_jobs(options["n_jobs"]))
        parallel = joblib.Parallel(return_as="generator", batch_size=1)
    size = max(1, min(size, MAX_GAMES_A_TASK))
    batches = parallel(
        joblib.delayed(_play_batch)(packed, start, min(start + size, games))
        for start in range(0, games, size)
    )
    try:
        for outcomes, error in batches:
            yield from outcomes
            if error:
                raise error
    except joblib.externals.loky.BrokenProcessPool as error:
        raise BoardlabError(Phrase("simulation.input.worker_died")) from error
    finally:
        with warnings.catch_warnings():
            # joblib warns of the tasks that we drop on purpose.
            warnings.simplefilter("ignore")
            batches.close()


def _packed(plan: Plan) -> bytes:
    """cloudpickle sends a class that a notebook defines by value, as no worker could import it."""
    import cloudpickle

    for bot in (bot for setup in plan.setups for bot in setup.bots):
        try:
            cloudpickle.dumps(bot)
        except Exception as error:
            raise BadInput(
                Phrase("simulation.input.not_sent", bot=bot.name, cause=str(error))
            ) from error
    return bytes(cloudpickle.dumps(plan))


def _play_batch(packed: bytes, start: int, stop: int) -> tuple[list[Outcome], BotError | None]:
    """An error travels as a value, so that the first one by game is the one that is raised."""
    plan, outcomes = _unpacked(packed), []
    try:
        for number in range(start, stop):
            outcomes.append(plan.play(number))
    except BotError as error:
        return outcomes, error
    return outcomes, None


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Plan:
    plan: Plan = pickle.loads(packed)
    setups = tuple(setup._replace(board=_one_copy(setup.board)) for setup in plan.setups)
    return dataclasses.replace(plan, setups=setups)


@lru_cache(maxsize=16)
def _one_copy(board: object) -> object:
    """Bots cache by board, and would compare an equal copy square by square at each look-up."""
    return board
