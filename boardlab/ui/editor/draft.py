"""A board being edited: what the forms hold, the last board that they made, and the way back."""

import copy
import secrets
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.engine.boards import from_data
from boardlab.engine.boards.validation import as_data

#: What a board file holds, with numbers as they were typed.
BoardData: TypeAlias = dict[str, Any]
#: For each square, where it stood in the original; None for a new one.
Origins: TypeAlias = tuple[int | None, ...]

T = TypeVar("T")

MAX_UNDO = 200


def drafts_folder(game: str) -> str:
    return f"games/{game}-drafts"


class Step(NamedTuple):
    game: str
    table: BoardData
    #: The last good board. It always has as many squares as the table.
    board: Any
    mistake: str | Phrase | None
    original: Any
    origins: Origins
    #: Each board that is opened has a draft of its own, so that opening another loses nothing.
    key: str

    @classmethod
    def of(cls, game: str, board: Any) -> "Step":
        key = f"{drafts_folder(game)}/{secrets.token_hex(8)}.json"
        origins = tuple(range(len(board.squares)))
        return cls(game, as_data(board), board, None, board, origins, key)


class Draft:
    def __init__(self, start: Step) -> None:
        self.now = start
        self._before: deque[Step] = deque(maxlen=MAX_UNDO)
        self._after: list[Step] = []
        self._typing_in: str | None = None

    @property
    def can_undo(self) -> bool:
        return bool(self._before)

    @property
    def can_redo(self) -> bool:
        return bool(self._after)

    def good_board(self) -> Any:
        if self.now.mistake:
            raise BadInput(Phrase("editor.mend_first"))
        return self.now.board

    def change(self, edit: Callable[[BoardData], object], typing_in: str | None = None) -> None:
        """A mistake stays in the forms, as the next change may put it right.

        The keystrokes in one field are undone together.
        """
        table = copy.deepcopy(self.now.table)
        edit(table)
        try:
            board = from_data(table, type(self.now.board))
        except BadInput as error:
            self.go(self.now._replace(table=table, mistake=error.message), typing_in)
        else:
            self.go(self.now._replace(table=table, board=board, mistake=None), typing_in)

    def rearrange(self, order: Origins, edit: Callable[[BoardData, Origins], T]) -> T:
        """`order` says where each square stands now. What would be a mistake is refused."""
        table = copy.deepcopy(self.now.table)
        remark = edit(table, order)
        board = from_data(table, type(self.now.board))
        origins = tuple(None if old is None else self.now.origins[old] for old in order)
        self.go(self.now._replace(table=table, board=board, mistake=None, origins=origins))
        return remark

    def go(self, step: Step, typing_in: str | None = None) -> None:
        if step._replace(mistake=None) == self.now._replace(mistake=None):
            return
        if typing_in is None or typing_in != self._typing_in:
            self._before.append(self.now)
        self.now, self._typing_in = step, typing_in
        self._after.clear()

    def undo(self) -> None:
        if self._before:
            self._after.append(self.now)
            self.now, self._typing_in = self._before.pop(), None

    def redo(self) -> None:
        if self._after:
            self._before.append(self.now)
            self.now = self._after.pop()
