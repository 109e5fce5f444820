"""The chain of a rule: run it down every branch, from every state that it can reach."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any

from boardlab._base.errors import BadInput, brief_repr, whole_number
from boardlab._base.progress import Meter
from boardlab._base.text import Phrase
from boardlab.engine.chance import Chance
from boardlab.engine.distribution import UnfixedResult
from boardlab.engine.mistakes import checking_rule
from boardlab.engine.tables.exact import Branches
from boardlab.markov.decisions.steps import TooLarge
from boardlab.markov.labels import Labels, is_hashable, sorted_order
from boardlab.markov.limits import MAX_STATES
from boardlab.markov.model import Model, Rows

#: States that grow with each step would fill the memory long before there were too many.
_MOST_BYTES, _BYTES_A_STATE = 500_000_000, 200
_WEIGHED_EVERY = 512


def from_rule(step: Callable[[Any, Any], Hashable], start: Any, max_states: int) -> Model:
    max_states = whole_number(max_states, "max_states", 1, MAX_STATES)
    if not callable(step):
        raise BadInput(Phrase("markov.rule.not_a_rule", got=brief_repr(step)))
    is_several = isinstance(start, list | set | range | Mapping)
    starts = list(start) if is_several else [start]
    states = Labels(dict.fromkeys(starts) if all(map(is_hashable, starts)) else starts).states
    with checking_rule():
        rows = _explore(step, states, max_states)
    order = sorted_order(states)
    model = rows.model(Labels([states[number] for number in order]), order)
    model.home = dict(start) if isinstance(start, Mapping) else starts[0]
    model.start(model.home, exact=False)
    return model


def _explore(step: Callable[[Any, Any], Hashable], states: list[Any], max_states: int) -> Rows:
    """Adds to `states` all that they lead to."""
    numbers = {state: number for number, state in enumerate(states)}
    branches, rows = Branches(), Rows()
    most_bytes = max(_MOST_BYTES, _BYTES_A_STATE * max_states)
    with Meter("States", None, unit_scale=True, unit="") as meter:
        for done, state in enumerate(states):
            try:
                weights = branches.weigh_rule(partial(step, state, branches.roll))
            except UnfixedResult as error:
                if isinstance(error.result, Chance):
                    raise
                raise _no_state(state, error.result) from None
            row = {}
            for target, weight in weights.items():
                number = numbers.setdefault(target, len(states))
                if number == len(states):
                    if target is None:  # Most likely a `return` is missing.
                        raise _no_state(state, None)
                    if isinstance(target, Chance):
                        raise UnfixedResult(target)
                    states.append(target)
                row[number] = weight
            rows.add(row)
            if len(states) > max_states:
                found = {"most": max_states, "state": brief_repr(states[-1])}
                cause = Phrase("markov.rule.too_many_states", **found)
                raise TooLarge(Phrase("markov.rule.raise_limit", cause=cause, most=MAX_STATES))
            if not done % _WEIGHED_EVERY and len(states) * _bytes(states[-1]) > most_bytes:
                raise BadInput(Phrase("markov.rule.bulky", count=len(states)))
            meter(1)
    return rows


def _no_state(state: object, got: object) -> BadInput:
    return BadInput(Phrase("markov.rule.next_state", state=brief_repr(state), got=brief_repr(got)))


def _bytes(state: object) -> int:
    """Roughly, and without what every object takes."""
    if isinstance(state, tuple | frozenset):
        return sum(8 + (0 if isinstance(part, tuple) else _bytes(part)) for part in state)
    if isinstance(state, str):
        return len(state)
    parts = (getattr(state, name, 0) for name in ("numerator", "denominator"))
    return sum(int(part).bit_length() for part in parts) // 8
