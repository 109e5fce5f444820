"""Results with a row for each step."""

from itertools import islice

import numpy as np

from boardlab._base.errors import BadInput, whole_number
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.markov import longrun
from boardlab.markov.arrays import Array, Positions
from boardlab.markov.limits import MAX_CELLS, MAX_ROWS
from boardlab.markov.model import Model

#: A hitting time's table ends where less than this chance is still to come.
_TAIL = 1e-12


def history(model: Model, shares: Array, steps: int, exact: bool) -> Array:
    steps = whole_number(steps, "steps", 0, min(MAX_ROWS, MAX_CELLS // model.size))
    arithmetic = model.arithmetic(exact)
    arithmetic.check_length(steps, steps * model.size // 2)
    rows = progress(islice(arithmetic.flow(shares), steps + 1), "Steps", steps + 1)
    return np.array(list(rows))


def distance(model: Model, shares: Array | None, steps: int, exact: bool) -> Array:
    """With no `shares`, from the worst start at each step."""
    steps = whole_number(steps, "steps", 0, MAX_ROWS)
    model.check_numbers()
    starts = longrun.worst_starts(model, exact) if shares is None else shares[None, :]
    arithmetic, goal = model.arithmetic(exact), longrun.stationary(model, exact)
    arithmetic.check_length(steps, steps * starts.size // 2)
    rows = progress(islice(arithmetic.flow(starts), steps + 1), "Steps", steps + 1)
    return np.array([longrun.distances(row, goal).max() for row in rows])


def hitting_time(
    model: Model, goals: Positions, shares: Array, steps: int | None, again: bool, exact: bool
) -> Array:
    arithmetic = model.arithmetic(exact)
    if steps is None:
        in_floats = _until_the_tail(model, goals, shares, again)
        if not exact:
            return np.array(in_floats)
        steps = len(in_floats) - 1
    steps = whole_number(steps, "steps", 0, MAX_ROWS)
    arithmetic.check_length(steps, steps * model.size // 2)
    chances = list(arithmetic.full(int(again), 0))
    flow = arithmetic.flow(arithmetic.after(shares, int(again)), stop_at=goals)
    rows = progress(islice(flow, steps + 1 - again), "Steps", steps + 1)
    chances += [row[goals].sum() for row in rows]
    return np.array(chances)


def _until_the_tail(model: Model, goals: Positions, shares: Array, again: bool) -> list[float]:
    floats, on_the_way = model.floats, model.structure.reaching(goals).astype(float)
    on_the_way[goals] = 0
    chances = [0.0] * again
    flow = floats.flow(floats.after(shares.astype(float), int(again)), stop_at=goals)
    for row in progress(islice(flow, MAX_ROWS), "Steps"):
        chances.append(row[goals].sum())
        if row @ on_the_way < _TAIL:
            return chances
    raise BadInput(Phrase("markov.answer.long_wait", most=MAX_ROWS))
