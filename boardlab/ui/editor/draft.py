"""A board being edited: what the forms hold, the last board that they made, and the way back."""

import copy
import secrets
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.engine.boards import from_data
from boardlab.engine.boards.validation import as_data
from boardlab.ui.history import History

#: What a board file holds, with numbers as they were typed.
BoardData: TypeAlias = dict[str, Any]
#: For each square, where it stood in the original; None for a new one.
Origins: TypeAlias = tuple[int | None, ...]

T = TypeVar("T")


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


class Draft(History[Step]):
    def good_board(self) -> Any:
        if self.now.mistake:
            raise BadInput(Phrase("editor.mend_first"))
        return self.now.board

    def change(self, edit: Callable[[BoardData], object], typing_in: str | None = None) -> None:
        """A mistake stays in the forms, as the next change may put it right."""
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

    def go(self, state: Step, typing_in: str | None = None) -> None:
        if state._replace(mistake=None) != self.now._replace(mistake=None):
            super().go(state, typing_in)
