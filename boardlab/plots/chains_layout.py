"""Where a chain's circles and arrows go. The chart and the explorer both draw from this."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]

RADIUS = 30.0
#: With more arrows than this, their chances are not written on them.
MOST_LABELS = 30
_LINE_STATES = 9
_CROWDED = 12


class Arrow(NamedTuple):
    source: int
    target: int
    chance: float
    #: From the rim of one circle to the base of the arrowhead.
    line: Points
    head: Points
    label: Points


def places(matrix: NDArray[Any]) -> Points:
    """A small chain that is a line or a tree is laid out as one; others stand in a ring."""
    size = len(matrix)
    if size <= 2:
        return np.array([[0.0, 0.0], [7 * RADIUS, 0.0]][:size])
    links = (matrix + matrix.T > 0) & ~np.eye(size, dtype=bool)
    # Clockwise from the top, as a board is read.
    turns = 2 * np.pi * np.arange(size) / size
    points = np.column_stack([np.sin(turns), np.cos(turns)])
    gap = 6.0 if size <= 6 else 4.5 if size <= _CROWDED else 3.0
    is_sparse = size <= _LINE_STATES and links.sum() < 2 * size
    if is_sparse and np.isfinite(steps := _steps_apart(links)).all():
        points, gap = _widest_across(_stretched(points, steps)), 4.0
    apart = np.linalg.norm(points[:, None] - points, axis=2) + np.diag([np.inf] * size)
    return np.asarray(points * gap * RADIUS / apart.min())


def _steps_apart(links: NDArray[Any]) -> Points:
    """Return the length of the shortest path between each two states (Floyd and Warshall)."""
    steps = np.where(links, 1.0, np.inf)
    np.fill_diagonal(steps, 0)
    for via in range(len(steps)):
        steps = np.minimum(steps, steps[:, via, None] + steps[via])
    return np.asarray(steps)


def _stretched(points: Points, steps: Points) -> Points:
    """Move the points until they are about as far apart as their `steps` (stress majorisation)."""
    size = len(points)
    # It starts from the best flat picture of those distances, nudged so that no two points meet.
    centred = np.eye(size) - 1 / size
    values, vectors = np.linalg.eigh(-centred @ steps**2 @ centred / 2)
    points = vectors[:, -2:] * np.sqrt(values[-2:].clip(0)) + points / 1000
    for _ in range(100):
        offsets = points[:, None] - points
        apart = np.linalg.norm(offsets, axis=2) + np.eye(size)
        points = (offsets * (steps / apart)[:, :, None]).sum(axis=1) / size
    return np.asarray(points)


def arrows(matrix: NDArray[Any], points: Points) -> list[Arrow]:
    found = []
    for source, target in np.argwhere(matrix > 0).tolist():
        if source == target:
            curve = _loop(points[source], _free_side(matrix, points, source))
        elif len(points) > _CROWDED and 1 < abs(source - target) < len(points) - 1:
            curve = _inward(
                points[source],
                points[target],
                deeper=source > target and matrix[target, source] > 0,
            )
        else:
            curve = _bow(points[source], points[target], both_ways=matrix[target, source] > 0)
        rims = np.linalg.norm(curve[:, None] - points[[source, target]], axis=2).min(axis=1)
        curve = curve[rims > RADIUS + 1]
        tip, line = curve[-1], curve[np.linalg.norm(curve - curve[-1], axis=1) > 13]
        across = 0.45 * _left(tip - line[-1])
        head = np.array([tip, line[-1] + across, line[-1] - across])
        kept = np.linspace(0, len(line) - 1, 20).round().astype(int)
        chance, middle = float(matrix[source, target]), curve[len(curve) // 2]
        found.append(Arrow(source, target, chance, line[kept], head, middle))
    if len(found) <= MOST_LABELS:
        for at, arrow in enumerate(found):
            found[at] = arrow._replace(label=_clear_spot(arrow, found[:at], found[at + 1 :]))
    return found


def _clear_spot(arrow: Arrow, labelled: list[Arrow], others: list[Arrow]) -> Points:
    """The point nearest an arrow's middle where no other line or label would confuse its label."""
    spots = np.vstack([arrow.label, arrow.line[2:-2]])
    score = -0.03 * np.linalg.norm(spots - arrow.label, axis=1)
    lines = [other.line for other in labelled + others]
    for obstacles, room in ((lines, 16), ([other.label[None] for other in labelled], 34)):
        if obstacles:
            gaps = np.linalg.norm(spots[:, None] - np.concatenate(obstacles), axis=2)
            score += gaps.min(axis=1).clip(max=room)
    return np.asarray(spots[score.argmax()])


def bounds(points: Points, drawn: list[Arrow]) -> tuple[Points, Points]:
    every = np.concatenate([points - RADIUS, points + RADIUS, *(arrow.line for arrow in drawn)])
    return every.min(axis=0) - 20, every.max(axis=0) + 20


def _widest_across(points: Points) -> Points:
    centred = points - points.mean(axis=0)
    turned = centred @ np.linalg.svd(centred)[2].T
    return np.asarray(-turned if turned[0, 0] > turned[-1, 0] else turned)


def _left(vector: Points) -> Points:
    return np.array([-vector[1], vector[0]])


def _bow(start: Points, end: Points, both_ways: bool) -> Points:
    along = end - start
    bend = _left(along) / np.linalg.norm(along) * RADIUS * (0.85 if both_ways else 0.0)
    return _bezier(start, start + along / 3 + bend, end - along / 3 + bend, end)


def _inward(start: Points, end: Points, deeper: bool) -> Points:
    """In a crowded ring, a straight arrow would run through the circles between its ends."""
    depth = (4.5 if deeper else 3.0) * RADIUS / np.linalg.norm(start)
    first, second = (3 * start + end) / 4, (start + 3 * end) / 4
    return _bezier(start, first - depth * start, second - depth * end, end)


def _loop(centre: Points, outward: Points) -> Points:
    far, side = centre + 3.1 * RADIUS * outward, 1.9 * RADIUS * _left(outward)
    return _bezier(centre, far + side, far - side, centre)


def _free_side(matrix: NDArray[Any], points: Points, state: int) -> Points:
    """The direction that is farthest from the state's arrows and from the circles near it."""
    offsets = points - points[state]
    lengths = np.linalg.norm(offsets, axis=1)
    in_the_way = (lengths > 0) & ((matrix[state] + matrix[:, state] > 0) | (lengths < 7 * RADIUS))
    turns = np.arange(24) * np.pi / 12
    sides = np.array([np.sin(turns), np.cos(turns)]).T
    taken = offsets[in_the_way] / lengths[in_the_way, None]
    crowding = (sides @ taken.T).max(axis=1, initial=-1) - 0.01 * sides[:, 1]
    return np.asarray(sides[crowding.argmin()])


def _bezier(*controls: Points) -> Points:
    t = np.linspace(0, 1, 400)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return np.asarray(weights @ np.array(controls))
