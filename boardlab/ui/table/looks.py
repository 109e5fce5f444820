"""What a game supplies to be played at the table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeAlias

from boardlab._base.text import Language
from boardlab.engine.steps import Event, Move
from boardlab.ui.markup import Child, Element
from boardlab.ui.table.ring import Ring
from boardlab.ui.table.state import TableState

AnyTable: TypeAlias = TableState[Any]


class Tab:
    """One of the panels beside the board. Each viewer gets new ones for each game."""

    #: The key of its label among the texts.
    LABEL: ClassVar[str]
    #: Whether it shows something about `TableState.pointed`, and so must hear of the pointer.
    FOLLOWS_POINTER: ClassVar[bool] = False

    def figure(self, table: AnyTable) -> Any:
        """A plotly figure, or None. It is asked for first, so `text` may use what it found."""
        return None

    def text(self, table: AnyTable) -> Child:
        """What stands under the chart. Fields named "tab.…" arrive in `TableState.choices`."""
        return None

    def overlay(self, table: AnyTable, ring: Ring) -> Child:
        """What is drawn over the board while the tab is open."""
        return None

    def job(self, table: AnyTable) -> Callable[[], Any] | None:
        """The next piece of long work, if any. It must pickle, as it may go to another process."""
        return None

    def take(self, result: Any) -> None:
        """What a job gave. The game may have moved on since."""


class Dialog(NamedTuple):
    draw: Callable[[AnyTable], Element]
    #: The kind of event that ends its business. Until then, what was typed into it is kept.
    done_by: str = ""


class RingLooks(NamedTuple):
    """A board that is a ring of squares, with the controls in its middle."""

    layout: Callable[[Any], Ring]
    #: The board as printed, from the board and its rules, and what play has put on it.
    drawing: Callable[[Any, Any, Language, Ring], Child]
    marks: Callable[[AnyTable, Ring], Child]
    #: Where on the ring a seat's token stands, and the places that an event takes it through.
    square_of: Callable[[AnyTable, int], int]
    route: Callable[[AnyTable, Event], Sequence[int]]


@dataclass(frozen=True, kw_only=True)
class Looks:
    #: The text area that holds `title`, `ending.*`, `preset.*` and `option.<field of Rules>`.
    texts: str
    styles: Sequence[Path] = ()
    ring: RingLooks
    #: What stands beside a player's name, and what a winner is shown with.
    badges: Callable[[AnyTable, int], Child]
    trophy: Callable[[AnyTable, int], Child]
    #: The dice and the open decision.
    middle: Callable[[AnyTable], Element]
    #: By name. "square" is opened by a click on the ring.
    dialogs: Mapping[str, Dialog]
    #: By name: the move that a form's fields describe. Those for dice and bids are always there.
    forms: Mapping[str, Callable[[AnyTable], Move]]
    #: An event as a line of the log, or "" to leave it out.
    describe: Callable[[AnyTable, Event], str]
    #: The kinds of event that bots wait longer after, so that people can read.
    worth_reading: frozenset[str]
    #: Asked for late, so that the board is shown before the models' libraries are imported.
    tabs: Callable[[], Mapping[str, type[Tab]]]
    #: A board to its variants, each a name and its rules. The first is the default.
    variants: Callable[[Any], Mapping[str, Any]]
    #: Rules to those of their fields that the set-up screen offers.
    options: Callable[[Any], Sequence[str]]
