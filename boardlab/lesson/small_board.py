"""A Monopoly board small enough for a lesson: colours, counts and one token."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from boardlab._base.text import Language
from boardlab.lesson import pictures
from boardlab.monopoly.board import Board
from boardlab.monopoly.odds.walker import Trip
from boardlab.ui.markup import Child, el

_SIZE = 32
_MARKS = {
    "start": "M23 16H9m5-5-5 5 5 5",
    "jail": "M8 7v18m5-18v18m6-18v18m5-18v18M6 7h20M6 25h20",
    "go_to_jail": "M23 9 9 23m0-8v8h8",
    "railway": "M12 9v14m8-14v14M9 12h14M9 16h14M9 20h14",
}
_LETTERS = {"chance": "?", "chest": "!"}


def small_board(
    board: Board,
    say: Language,
    route: Sequence[int],
    counts: Sequence[int] = (),
    houses: Mapping[int, int] | None = None,
) -> Child:
    """The token walks along `route`, and rests on its last square."""
    side, colours = len(board.squares) // 4, {group.id: group.colour for group in board.groups}
    most = max(counts, default=0)

    def corner(square: int) -> tuple[int, int]:
        edge, along = divmod(square, side)
        x, y = [(side - along, side), (0, side - along), (along, 0), (side, along)][edge]
        return x * _SIZE, y * _SIZE

    def drawn(number: int) -> Child:
        square, count = board.squares[number], counts[number] if counts else 0
        title, colour = f"{number}. {say.show(square.name)}", square.group and colours[square.group]
        built, heat = (houses or {}).get(number, 0), count and count / most
        return _square(corner(number), square.kind, title, colour, built, count, heat)

    def beside(square: int) -> tuple[float, float]:
        """Inside the ring, so that the token hides no count."""
        x, y = corner(square)
        near, far = _SIZE + 9, side * _SIZE - 9
        return min(max(x + _SIZE / 2, near), far), min(max(y + _SIZE / 2, near), far)

    extent = (side + 1) * _SIZE
    return el(
        "svg.bl-small-board",
        map(drawn, range(len(board.squares))),
        pictures.token([beside(square) for square in route], 7, 55),
        viewBox=f"-1 -1 {extent + 2} {extent + 2}",
    )


def route_of(board: Board, start: int, trip: Trip) -> list[int]:
    """Square by square for the dice, and in one leap for each card and for jail."""
    steps = trip.throw.total if trip.stops and trip.throw else 0
    walked = [(start + step) % len(board.squares) for step in range(steps + 1)]
    leaps = [*trip.stops[1:], *([trip.place.square] if trip.jailed else [])]
    # A leap takes as long as one step, so the token waits a few before it.
    for square in leaps:
        walked += [walked[-1]] * 5 + [square]
    return walked


# A roll changes one square, and a whole class rolls.
@lru_cache(maxsize=2_000)
def _square(
    at: tuple[int, int], kind: str, title: str, colour: str, houses: int, count: int, heat: float
) -> Child:
    return el(
        "g",
        el("title", title),
        el("rect.square", width=_SIZE, height=_SIZE),
        count > 0 and el("rect.heat", width=_SIZE, height=_SIZE, fill_opacity=0.15 + 0.6 * heat),
        colour and el("rect", width=_SIZE, height=7, fill=colour),
        kind in _MARKS and el("path.mark", d=_MARKS[kind]),
        kind in _LETTERS and not count and el("text.mark", _LETTERS[kind], x=16, y=22),
        (el("path.home", d=f"M{2 + 10 * house} 27v-7l4-4 4 4v7z") for house in range(houses)),
        count > 0 and el("text.count", str(count), x=16, y=25),
        transform="translate({} {})".format(*at),
    )
