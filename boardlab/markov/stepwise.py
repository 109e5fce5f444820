"""Tables with a row for each step."""

from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from boardlab._base.errors import BadInput, whole_number
from boardlab._base.progress import progress
from boardlab.markov import longrun
from boardlab.markov.labels import Array, Positions
from boardlab.markov.limits import MAX_CELLS, MAX_ROWS
from boardlab.markov.model import Model

#: A hitting time's table ends where less than this chance is still to come.
_TAIL = 1e-12


def history(model: Model, shares: Array, steps: int, exact: bool) -> pd.DataFrame:
    steps = whole_number(steps, "steps", 0, min(MAX_ROWS, MAX_CELLS // model.size))
    arithmetic = model.arithmetic(exact)
    arithmetic.check_length(steps, steps * model.size // 2)
    rows = progress(islice(arithmetic.flow(shares), steps + 1), "Steps", steps + 1)
    index = pd.RangeIndex(steps + 1, name="step")
    return pd.DataFrame(np.array(list(rows)), index, model.labels.index)


def distance(model: Model, shares: Array | None, steps: int, exact: bool) -> "pd.Series[Any]":
    """With no `shares`, from the worst start at each step."""
    steps = whole_number(steps, "steps", 0, MAX_ROWS)
    arithmetic, goal = model.arithmetic(exact), longrun.stationary(model, exact)
    starts = model.identity(model.size, exact) if shares is None else shares[None, :]
    arithmetic.check_length(steps, steps * starts.size // 2)
    rows = progress(islice(arithmetic.flow(starts), steps + 1), "Steps", steps + 1)
    return _by_step([longrun.distances(row, goal).max() for row in rows], "distance")


def hitting_time(
    model: Model, goals: Positions, shares: Array, steps: int | None, again: bool, exact: bool
) -> "pd.Series[Any]":
    arithmetic = model.arithmetic(exact)
    if steps is None:
        steps = _steps_to_the_tail(model, goals, shares.astype(float), again)
    steps = whole_number(steps, "steps", 0, MAX_ROWS)
    arithmetic.check_length(steps, steps * model.size // 2)
    chances = list(arithmetic.full(int(again), 0))
    flow = arithmetic.flow(arithmetic.after(shares, int(again)), stop_at=goals)
    rows = progress(islice(flow, steps + 1 - again), "Steps", steps + 1)
    return _by_step(chances + [row[goals].sum() for row in rows], "probability")


def _steps_to_the_tail(model: Model, goals: Positions, shares: Array, again: bool) -> int:
    floats, on_the_way = model.arithmetic(False), model.structure.reaching(goals).astype(float)
    on_the_way[goals] = 0
    flow = floats.flow(floats.after(shares, int(again)), stop_at=goals)
    for step, row in enumerate(progress(islice(flow, MAX_ROWS), "Steps"), start=int(again)):
        if row @ on_the_way < _TAIL:
            return step
    raise BadInput(
        f"The walk may take over {MAX_ROWS:,} steps to arrive. Give steps= to stop sooner."
    )


def _by_step(values: list[Any], name: str) -> "pd.Series[Any]":
    return pd.Series(values, pd.RangeIndex(len(values), name="step"), name=name)
