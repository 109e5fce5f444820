"""Searches of a directed graph, whose edges are the entries of a square matrix."""

import numpy as np

from boardlab.markov.arrays import Array, Positions
from boardlab.markov.sparse import Sparse, uses_scipy


def components(moves: Sparse) -> Positions:
    """Each node's strongly connected component, numbered after all those that it leads to."""
    if uses_scipy(moves.shape[0]):
        from scipy.sparse.csgraph import connected_components

        numbers: Positions = connected_components(moves.csr, connection="strong")[1]
        # scipy numbers them in this order, though it does not promise to.
        if (numbers[moves.sources] >= numbers[moves.indices]).all():
            return numbers
    return _tarjan(moves.indptr.tolist(), moves.indices.tolist())


def _tarjan(first: list[int], targets: list[int]) -> Positions:
    """Tarjan's depth-first search, with a list for its path in place of recursion."""
    size = len(first) - 1
    # By node: 0 if unseen; else the lowest place on the stack, from 1, that it is known to reach;
    # and once its component is complete, a number past every place, which tells the component.
    low, stack, complete = [0] * size, [], size + 1
    for root in range(size):
        if low[root]:
            continue
        stack.append(root)
        low[root] = 1
        path = [(root, 1, iter(targets[first[root] : first[root + 1]]))]
        while path:
            node, place, ahead = path[-1]
            for target in ahead:
                if not low[target]:
                    stack.append(target)
                    low[target] = len(stack)
                    onward = iter(targets[first[target] : first[target + 1]])
                    path.append((target, len(stack), onward))
                    break
                if low[target] < low[node]:
                    low[node] = low[target]
            else:
                path.pop()
                if low[node] == place:
                    while len(stack) >= place:
                        low[stack.pop()] = complete
                    complete += 1
                elif low[node] < low[parent := path[-1][0]]:
                    low[parent] = low[node]
    return np.array(low, dtype=np.intp) - (size + 1)


def breadth_first(moves: Sparse, start: int) -> tuple[Array, Array]:
    """The nodes that `start` reaches, the nearest first; and by node, where it was reached from."""
    if uses_scipy(moves.shape[0]):
        from scipy.sparse.csgraph import breadth_first_order

        order, parents = breadth_first_order(moves.csr, start)
        return order, parents
    first, targets = moves.indptr.tolist(), moves.indices.tolist()
    order, parents = [start], [-1] * moves.shape[0]
    parents[start] = start
    for node in order:
        for target in targets[first[node] : first[node + 1]]:
            if parents[target] < 0:
                parents[target] = node
                order.append(target)
    return np.array(order), np.array(parents)


def heights(moves: Sparse, rises: Array | None = None) -> Array:
    """By node: the moves on a shortest path from node 0, or the sum of `rises[from, to]` on it."""
    order, parents = breadth_first(moves, 0)
    later, earlier = order[1:], parents[order[1:]]
    steps = [1] * len(later) if rises is None else rises[earlier, later].tolist()
    found = [0] * moves.shape[0]
    for node, parent, step in zip(later.tolist(), earlier.tolist(), steps, strict=True):
        found[node] = found[parent] + step
    return np.array(found)
