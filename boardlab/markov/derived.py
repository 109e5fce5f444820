"""What is made from a chain: its graph, its classes, and smaller chains."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from boardlab._base.errors import BadInput, _brief
from boardlab.markov import longrun
from boardlab.markov.labels import Array, Labels, Positions, is_hashable
from boardlab.markov.model import Model


def graph(model: Model) -> Any:
    import networkx as nx

    if None in model.labels:
        raise BadInput("networkx cannot hold None as a node. Give that state another name.")
    names, sources, targets = model.labels.objects, model.structure.sources, model.structure.targets
    chances = model.matrix[sources, targets].tolist()
    result = nx.DiGraph()
    result.add_nodes_from(model.labels.states)
    result.add_weighted_edges_from(zip(names[sources], names[targets], chances, strict=True))
    return result


def classes(model: Model) -> pd.DataFrame:
    structure = model.structure
    rows = [
        (model.labels.at(states), not structure.is_transient[states[0]], structure.period(states))
        for states in structure.classes
    ]
    return pd.DataFrame(rows, columns=["states", "closed", "period"]).rename_axis("class")


def watched(model: Model, seen: Positions) -> Model:
    reached = model.structure.reached_from(seen)
    lost = np.flatnonzero(reached & ~model.structure.reaching(seen))
    if len(lost):
        raise BadInput(
            f"A walk can get to {model.labels.listed(lost)} and never come back to a watched "
            "state. Watch those too."
        )
    hidden = np.setdiff1d(np.flatnonzero(reached), seen)
    made = Model.from_formula(Labels(model.labels.at(seen)), partial(_watched, model, seen, hidden))
    made.home = model.home if model.home in made.labels else made.home
    return made


def _watched(model: Model, seen: Positions, hidden: Positions, exact: bool) -> Array:
    arithmetic = model.arithmetic(exact)
    direct = arithmetic.block(seen, seen)
    if not len(hidden):
        return direct
    back = arithmetic.gathered(hidden, arithmetic.block(hidden, seen))
    return np.asarray(direct + arithmetic.product(arithmetic.block(seen, hidden), back))


def groups_of(labels: Labels, by: Any) -> tuple[Labels, list[Positions]]:
    """The groups' names and members. A state that a mapping leaves out is a group of its own."""
    if isinstance(by, Mapping | pd.Series):
        named = {labels.position(state): name for state, name in by.items()}
        names = [named.get(position, state) for position, state in enumerate(labels.states)]
    elif callable(by):
        names = [by(state) for state in labels.states]
    else:
        raise BadInput(f"Give each state's group by a function or a mapping; got {_brief(by)}.")
    members: dict[Any, list[int]] = {}
    for position, name in enumerate(names):
        if not is_hashable(name):
            raise BadInput(f"Map each state to the name of its group; got {_brief(name)}.")
        members.setdefault(name, []).append(position)
    return Labels(members), [np.array(group) for group in members.values()]


def lumped(model: Model, by: Any, average: bool) -> Model:
    names, groups = groups_of(model.labels, by)
    into = _into_groups(model.matrix, groups)
    for group in groups:
        differs = ~np.isclose(into[group], into[group[0]], rtol=1e-10, atol=0)
        if differs.any() and not average:
            member, target = np.argwhere(differs)[0]
            raise BadInput(
                f"The states {model.labels.listed(group[[0, member]])} cannot be lumped: they "
                f"move to {_brief(names.states[target])} with chances {into[group[0], target]:.6g} "
                f"and {into[group[member], target]:.6g}. With average=True, each state counts by "
                "its share of the long run."
            )
    made = Model.from_formula(names, partial(_lumped, model, groups, average))
    home = model.labels.position(model.home)
    made.home = next(
        name for name, group in zip(names.states, groups, strict=True) if home in group
    )
    return made


def _lumped(model: Model, groups: list[Positions], average: bool, exact: bool) -> Array:
    arithmetic = model.arithmetic(exact)
    into = _into_groups(arithmetic.matrix, groups)
    even = arithmetic.full(model.size, 1)
    shares = longrun.long_run(model, even / model.size, exact) if average else even
    rows = []
    for group in groups:
        weights = shares[group] if shares[group].any() else even[group]
        rows.append(arithmetic.product(weights / weights.sum(), into[group]))
    return np.array(rows)


def _into_groups(matrix: Array, groups: list[Positions]) -> Array:
    return np.array([matrix[:, group].sum(axis=1) for group in groups]).T
