"""What a game supplies to be played at the table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from boardlab._base.text import Language
from boardlab.engine.game import Game
from boardlab.engine.steps import Event, Move
from boardlab.ui.markup import Child, Element
from boardlab.ui.table.ring import Ring
from boardlab.ui.table.state import TableState


class Tab:
    """One of the panels beside the board. Each game at the table gets new ones."""

    #: The key of its label among the texts.
    LABEL: ClassVar[str]
    #: Whether it shows something about `TableState.pointed`, and so must hear of the pointer.
    FOLLOWS_POINTER: ClassVar[bool] = False

    def figure(self, table: TableState[Any]) -> Any:
        """A plotly figure, or None. It is asked for first, so `text` may use what it found."""
        return None

    def text(self, table: TableState[Any]) -> Child:
        """What stands under the chart. Fields named "tab.…" arrive in `TableState.choices`."""
        return None

    def overlay(self, table: TableState[Any], ring: Ring) -> Child:
        """What is drawn over the board while the tab is open."""
        return None

    def is_busy(self, table: TableState[Any]) -> bool:
        """While this holds, `work` is called again and again, with clicks served in between."""
        return False

    def work(self, table: TableState[Any]) -> None:
        """A slice of some long work, of a few hundredths of a second."""


@dataclass(frozen=True)
class Looks:
    game_type: type[Game[Any]]
    #: The text area that holds `title`, `ending.*`, `preset.*` and `option.<field of Rules>`.
    texts: str
    #: A board to its variants, each a name and its rules. The first is the default.
    presets: Callable[[Any], Mapping[str, Any]]
    #: Rules to those of their fields that the set-up screen offers.
    options: Callable[[Any], Sequence[str]]
    ring: Callable[[Any], Ring]
    #: The board as printed, from the board and its rules, and what play has put on it.
    drawing: Callable[[Any, Any, Language, Ring], Child]
    marks: Callable[[TableState[Any], Ring], Child]
    #: Where on the ring a seat's token stands, and the places that an event takes it through.
    square_of: Callable[[TableState[Any], int], int]
    route: Callable[[TableState[Any], Event], Sequence[int]]
    #: What stands beside a player's name and cash.
    badges: Callable[[TableState[Any], int], Child]
    #: What a winner is shown with.
    trophy: Callable[[TableState[Any], int], Child]
    #: The middle of the board: the open dialog, or else the dice and the open decision.
    middle: Callable[[TableState[Any]], Element]
    #: The name of a form to the move that its fields describe, and the seat that makes it.
    form_move: Callable[[TableState[Any], str], tuple[Move, int]]
    #: An event as a line of the log, or "" to leave it out.
    describe: Callable[[TableState[Any], Event], str]
    #: The kinds of event that bots wait longer after, so that people can read.
    worth_reading: frozenset[str]
    #: Asked for late, so that the board is shown before the models' libraries are imported.
    tabs: Callable[[], Mapping[str, type[Tab]]]
