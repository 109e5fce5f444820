"""What is made from a chain: its graph, its classes, and other chains."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from boardlab._base.errors import BadInput, brief_repr
from boardlab._base.text import Phrase
from boardlab.engine.weights import as_formula, exact_weights, is_formula, read_number, read_weight
from boardlab.markov import longrun
from boardlab.markov.arrays import RAREST, Array, Positions, Weights, mask_of
from boardlab.markov.labels import Labels, is_hashable, is_mapping
from boardlab.markov.limits import LEAST_HELD
from boardlab.markov.model import Model
from boardlab.markov.notices import warn
from boardlab.markov.sparse import Sparse

#: The product of two such chances may be 0 in floats.
_MAY_UNDERFLOW = 1e-150


def graph(model: Model) -> Any:
    import networkx as nx

    moves, names = model.structure.moves, model.labels.objects
    if None in model.labels:
        raise BadInput(Phrase("markov.answer.none_as_node"))
    sources, targets = moves.sources, moves.indices
    chances = model.exact.matrix[sources, targets] if model.has_formulas else moves.data
    result = nx.DiGraph()
    result.add_nodes_from(model.labels.states)
    edges = zip(names[sources], names[targets], chances.tolist(), strict=True)
    result.add_weighted_edges_from(edges)
    return result


class StateClass(NamedTuple):
    """States that can all be reached from each other."""

    states: list[Any]
    closed: bool
    period: int


def classes(model: Model) -> list[StateClass]:
    structure = model.structure
    return [
        StateClass(model.labels.at(at), not structure.is_transient[at[0]], structure.period(at))
        for at in structure.classes
    ]


def substituted(model: Model, values: Any) -> Model:
    """With numbers, or other formulas, in place of symbols or of their names."""
    if not model.has_formulas or not isinstance(values, Mapping):
        raise BadInput(Phrase("markov.input.no_symbols"))
    formulas = model.exact
    rows = [formulas.matrix[at, list(row)] for at, row in enumerate(formulas.weights)]
    symbols = {str(symbol): symbol for row in rows for one in row for symbol in one.free_symbols}
    for name, value in values.items():
        if str(name) not in symbols or not (is_formula(value) or read_number(value) is not None):
            given = {"name": str(name), "got": brief_repr(value), "known": sorted(symbols)}
            raise BadInput(Phrase("markov.input.bad_symbol", **given))
    numbers = {symbols[str(name)]: as_formula(value) for name, value in values.items()}
    weights = []
    for at, (targets, row) in enumerate(zip(formulas.weights, rows, strict=True)):
        chances = {to: one.xreplace(numbers) for to, one in zip(targets, row, strict=True)}
        for to, chance in chances.items():
            if read_weight(chance) is None:
                source, target = map(brief_repr, model.labels.at([at, to]))
                raise BadInput(Phrase("markov.input.entry", row=source, column=target, got=chance))
        weights.append(exact_weights(chances))
    made = Model.from_weights(model.labels, weights)
    made.home = model.home
    return made


def watched(model: Model, seen: Positions) -> Model:
    reached = model.structure.reached_from(seen)
    if len(lost := np.flatnonzero(reached & ~model.structure.reaching(seen))):
        raise BadInput(Phrase("markov.answer.unwatched", states=model.labels.listed(lost)))
    hidden = np.flatnonzero(reached & ~mask_of(seen, model.size))
    labels = Labels(model.labels.at(seen))
    made = _made_by(partial(_watched, model, seen, hidden), labels, model.has_formulas)
    made.home = model.home if model.home in made.labels else made.home
    return made


def _watched(model: Model, seen: Positions, hidden: Positions, exact: bool) -> Array:
    arithmetic = model.arithmetic(exact)
    direct = arithmetic.block(seen, seen)
    if not len(hidden):
        return direct
    back = arithmetic.gathered(hidden, arithmetic.block(hidden, seen))
    chances: Array = direct + arithmetic.product(arithmetic.block(seen, hidden), back)
    if chances.dtype == float and back[back > 0].min(initial=1) < _MAY_UNDERFLOW:
        chances = np.maximum(
            chances, RAREST * np.array([_next_seen(model, at, seen) for at in seen])
        )
    return chances


def _next_seen(model: Model, source: int, seen: Positions) -> Array:
    """A mask of the watched states that can be seen next, however rarely."""
    moves = model.structure.moves
    passed = model.structure.reached_from(moves.rows(np.array([source])).indices, avoiding=seen)
    passed[source] = True
    return mask_of(moves.rows(np.flatnonzero(passed)).indices, model.size)[seen]


def _made_by(matrix: Callable[[bool], Any], labels: Labels, has_formulas: bool) -> Model:
    """`matrix(exact)` gives the chances; the exact ones are worked out only when needed."""
    if has_formulas:
        return Model.from_weights(labels, _exactly(matrix))
    moves = matrix(False)
    moves = moves if isinstance(moves, Sparse) else Sparse.of_dense(moves)
    moves.data /= moves.row_sums()[moves.sources]
    return Model(labels, moves, partial(_exactly, matrix))


def _exactly(matrix: Callable[[bool], Array]) -> Weights:
    rows = matrix(True)
    return [exact_weights({to: row[to] for to in np.flatnonzero(row).tolist()}) for row in rows]


def groups_of(labels: Labels, by: Any) -> tuple[Labels, Positions]:
    """The groups, and each state's. A state that a mapping leaves out is a group of its own."""
    if is_mapping(by):
        named = {labels.position(state): name for state, name in by.items()}
        names = [named.get(position, state) for position, state in enumerate(labels.states)]
    elif callable(by):
        names = [by(state) for state in labels.states]
    else:
        raise BadInput(Phrase("markov.input.not_groups", got=brief_repr(by)))
    for name in names:
        if not is_hashable(name):
            raise BadInput(Phrase("markov.input.not_group", got=brief_repr(name)))
    groups = Labels(dict.fromkeys(names))
    return groups, np.array([groups.positions[name] for name in names])


def lumped(model: Model, by: Any, average: bool) -> Model:
    groups, group_of = groups_of(model.labels, by)
    differing = _differing(model, group_of)
    if differing and not average:
        first, other, target = differing
        into = _into_groups(model, group_of, exact=False)
        pair = np.array([first, other])
        chances = (into[pair] if model.has_formulas else into.rows(pair).toarray())[:, target]
        one, two = (chance if model.has_formulas else f"{chance:.6g}" for chance in chances)
        states, group = model.labels.listed([first, other]), brief_repr(groups.states[target])
        raise BadInput(
            Phrase("markov.answer.unlumpable", states=states, to=group, one=one, two=two)
        )
    made = _made_by(partial(_lumped, model, group_of, average), groups, model.has_formulas)
    home = model.home if isinstance(model.home, dict) else {model.home: 1}
    made.home = groups.states[group_of[model.labels.position(next(iter(home)))]]
    return made


def _differing(model: Model, group_of: Positions) -> tuple[int, int, int] | None:
    """Two states of a group that move to some group with other chances, and that group."""
    into = _into_groups(model, group_of, exact=False)
    firsts = np.unique(group_of, return_index=True)[1][group_of]
    if model.has_formulas:
        states, targets = model.shown(into - into[firsts]).nonzero()
    else:
        first = into.rows(firsts)
        cells = np.append(into.sources, first.sources), np.append(into.indices, first.indices)
        gaps = Sparse.of(*cells, np.append(into.data, -first.data), into.shape)
        sums = Sparse.of(*cells, np.append(into.data, first.data), into.shape)
        differing = gaps.where(abs(gaps.data) > 5e-11 * sums.data)
        states, targets = differing.sources, differing.indices
    return (firsts[states[0]], states[0], targets[0]) if len(states) else None


def _lumped(model: Model, group_of: Positions, average: bool, exact: bool) -> Any:
    """The grouped weights, before each row is normalised."""
    arithmetic, into = model.arithmetic(exact), _into_groups(model, group_of, exact)
    weights = arithmetic.full(model.size, 1)
    if average:
        shares = longrun.long_run(model, weights / model.size, exact)
        is_held = shares > LEAST_HELD if shares.dtype == float else shares != 0
        has_share = mask_of(group_of[is_held], model.size)[group_of]
        rare = np.flatnonzero(~has_share & ~model.structure.is_transient)
        if len(rare) and _differing(model, group_of):
            warn(Phrase("markov.answer.rare_group", states=model.labels.listed(rare)))
        weights[has_share] = shares[has_share]
    if weights.dtype == float:
        weights /= np.bincount(group_of, weights)[group_of]
        chances = weights[into.sources] * into.data
        grouped = Sparse.of(group_of[into.sources], into.indices, chances, (into.shape[1],) * 2)
        return grouped.where(grouped.data > 0)
    rows = arithmetic.full((into.shape[1], into.shape[1]), 0)
    np.add.at(rows, group_of, (into.T * weights).T)
    return rows


def _into_groups(model: Model, group_of: Positions, exact: bool) -> Any:
    """Each state's chance of moving to each group. Sparse, in floats."""
    if not exact and not model.has_formulas:
        moves, shape = model.floats.moves, (model.size, int(group_of.max()) + 1)
        return Sparse.of(moves.sources, group_of[moves.indices], moves.data, shape)
    into = model.exact.full((group_of.max() + 1, model.size), 0)
    np.add.at(into, group_of, model.exact.matrix.T)
    return into.T
