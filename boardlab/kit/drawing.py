"""What a game's `draw` may give: pictures as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from boardlab._base.errors import BadInput, brief_repr, whole_number
from boardlab._base.text import Phrase

MAX_CELLS = 400


@dataclass(frozen=True)
class Track:
    """Squares from 0 to `last`, in rows that wind upwards.

    tokens: each seat's square, or None. One that is past an end stands at that end.
    jumps: from square to square, such as snakes and ladders.
    """

    last: int
    tokens: Sequence[int | None] = ()
    jumps: Mapping[int, int] = field(default_factory=dict)
    columns: int = 10

    def __post_init__(self) -> None:
        whole_number(self.last, Phrase("kit.input.last"), 1, MAX_CELLS)
        whole_number(self.columns, Phrase("kit.input.columns"), 1, 20)
        _check_listed(self.tokens, "tokens")
        for token in self.tokens:
            whole_number(token or 0, Phrase("kit.input.token"), -(10**9), 10**9)
        for square in (*dict(self.jumps), *dict(self.jumps).values()):
            whole_number(square, Phrase("kit.input.jump"), 0, self.last)


@dataclass(frozen=True)
class Grid:
    """Rows of cells from the top, each a short text or a number. None leaves a cell dark.

    tokens: each seat's (row, column), or None.
    jumps: from (row, column) to (row, column).
    """

    rows: Sequence[Sequence[Any]]
    tokens: Sequence[tuple[int, int] | None] = ()
    jumps: Mapping[tuple[int, int], tuple[int, int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _check_listed(self.rows, "rows")
        _check_listed(self.tokens, "tokens")
        for row in self.rows:
            _check_listed(row, "rows")
        whole_number(sum(map(len, self.rows)), Phrase("kit.input.cells"), 1, MAX_CELLS)
        cells = [(y, x) for y, row in enumerate(self.rows) for x in range(len(row))]
        for cell in (*self.tokens, *dict(self.jumps), *dict(self.jumps).values()):
            if cell is not None and cell not in cells:
                raise BadInput(Phrase("kit.input.cell", got=brief_repr(cell)))


def _check_listed(value: object, what: str) -> None:
    if not isinstance(value, Sequence):
        raise BadInput(Phrase("kit.input.listed", what=what, got=brief_repr(value)))
