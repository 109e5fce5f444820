"""The exact distribution of all the points of a game in which nobody chooses.

The chance of being in each state with each total so far is pushed forward, through one strongly
connected part of the states at a time.
"""

from collections import defaultdict
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from boardlab._base.progress import Meter, progress
from boardlab.engine.distribution import Distribution
from boardlab.engine.mistakes import checking_rule
from boardlab.markov.decisions import graphs
from boardlab.markov.decisions.process import rational
from boardlab.markov.decisions.steps import End, Step, TooLarge, mistake, said
from boardlab.markov.decisions.walking import TRIED_TWICE, Expander, worth
from boardlab.markov.limits import MAX_EXACT_STATES

MAX_STATES = 200_000
#: How often a chance may be moved on, over all states and totals.
MAX_MOVES = 20_000_000
#: The number of the state that stands for the end of the game.
_OVER = 0

#: The chance of each total of points so far.
Totals: TypeAlias = defaultdict[Any, Any]


class _Move(NamedTuple):
    target: int
    gain: int | Fraction
    chance: Any


def scores(step: Step, start: Any) -> Distribution[Any]:
    """A win counts 1. A game that goes on for ever with no more points keeps those that it has."""
    states, moves = _explore(step, start)
    arriving: defaultdict[int, Totals] = defaultdict(lambda: defaultdict(int))
    arriving[1][0], work = rational(1), 0
    for part in progress(_parts(moves), "Adding up points"):
        entering = {state: arriving.pop(state) for state in part if state in arriving}
        inside = set(part)
        leads_out = any(move.target not in inside for state in part for move in moves[state])
        if any(move.target in inside for state in part for move in moves[state]):
            level = _levels(part, moves, states, leads_out)
            entering = _visits(part, moves, entering, level) if leads_out else entering
        for state, totals in entering.items():
            for target, gain, chance in moves[state] if leads_out else [(_OVER, 0, 1)]:
                if target not in inside:
                    onward, work = arriving[target], work + len(totals)
                    for total, reached in totals.items():
                        onward[total + gain] += reached * chance
            if work > MAX_MOVES:
                raise TooLarge(said("many_totals"))
    return Distribution(
        (int(total) if total == int(total) else total, Fraction(int(chance.p), int(chance.q)))
        for total, chance in sorted(arriving[_OVER].items())
        if chance
    )


def _explore(step: Step, start: Any) -> tuple[list[Any], list[list[_Move]]]:
    """The states, with the start at 1, and the moves from each."""
    states, numbers, expander = [End(), start], {start: 1}, Expander(step, 1)
    moves: list[list[_Move]] = [[]]
    with checking_rule(), Meter("Running the rule", None, unit=" states") as meter:
        while len(moves) < len(states):
            state = states[len(moves)]
            [row] = expander.rows(state, twice=len(moves) < TRIED_TWICE)
            if any(type(weight) is not int for weight in row.values()):
                raise mistake("formulas")
            total, own = sum(row.values()), []
            for result, weight in row.items():
                gain, after = worth(state, 1, result)
                target = _OVER if isinstance(after, End) else numbers.setdefault(after, len(states))
                if target == len(states):
                    states.append(after)
                own.append(_Move(target, gain, rational(weight) / total))
            moves.append(own)
            meter(1)
            if len(numbers) > MAX_STATES:
                raise TooLarge(said("many_states", most=MAX_STATES, got=states[-1]))
    return states, moves


def _parts(moves: list[list[_Move]]) -> list[list[int]]:
    """The strongly connected parts but the end, each before all that it leads to."""
    pairs = [(state, move.target) for state, own in enumerate(moves) for move in own]
    sources, targets = np.array(pairs).T
    component, layer = graphs.layers(sources, targets, len(moves))
    order = np.lexsort((component, -layer))
    order = order[order != _OVER]
    return [
        part.tolist() for part in np.split(order, np.flatnonzero(np.diff(component[order])) + 1)
    ]


def _levels(
    part: list[int], moves: list[list[_Move]], states: list[Any], leads_out: bool
) -> dict[int, Any]:
    """By state: the points on any way to it from the part's first state.

    If two ways differ then a cycle changes the total, which can thus take endlessly many values.
    """
    inside, level, found = set(part), {part[0]: Fraction(0)}, part[:1]
    for state in found:
        for target, gain, _ in moves[state]:
            if target in inside and target not in level:
                level[target] = level[state] + gain
                found.append(target)
            if gain and not leads_out:
                raise mistake("no_total", state=states[state])
            if target in inside and level[target] != level[state] + gain:
                raise mistake("endless_totals", state=states[state])
    return level


def _visits(
    part: list[int], moves: list[list[_Move]], entering: dict[int, Totals], level: dict[int, Any]
) -> dict[int, Totals]:
    """By state and total: the mean number of visits before play leaves this part."""
    from flint import fmpq_mat

    if len(part) > MAX_EXACT_STATES:
        raise TooLarge(said("scores_cycle", most=MAX_EXACT_STATES))
    # A total less its state's level stays the same within the part, so each is one column.
    bases = list({total - level[state] for state, totals in entering.items() for total in totals})
    rows = {state: row for row, state in enumerate(part)}
    matrix, known = fmpq_mat(len(part), len(part)), fmpq_mat(len(part), len(bases))
    for state, row in rows.items():
        matrix[row, row] += 1
        for target, _, chance in moves[state]:
            if target in rows:
                matrix[rows[target], row] -= chance
        for column, base in enumerate(bases if state in entering else ()):
            known[row, column] = entering[state].get(base + level[state], 0)
    return {
        state: defaultdict(int, zip((base + level[state] for base in bases), visits, strict=True))
        for state, visits in zip(part, matrix.solve(known).tolist(), strict=True)
    }
