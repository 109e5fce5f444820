"""What a game supplies to be played at the table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeAlias

import msgspec

from boardlab._base.text import Language
from boardlab.engine.spec import GameSpec
from boardlab.engine.steps import Decision, Event, Move, Roll
from boardlab.ui.markup import Child, Element
from boardlab.ui.table import pieces
from boardlab.ui.table.ring import Box, Cell, Ring
from boardlab.ui.table.state import TableState

AnyTable: TypeAlias = TableState[Any]


class Tab:
    """One of the panels beside the board. Each viewer gets new ones for each game."""

    #: The key of its label among the texts.
    LABEL: ClassVar[str]
    #: Whether it shows something about `TableState.pointed`, and so must hear of the pointer.
    FOLLOWS_POINTER: ClassVar[bool] = False
    #: Whether it sums up the whole game. At a shared table it is then drawn once a round.
    LONG_RUN: ClassVar[bool] = False
    #: Whether it looks the same from every seat. At a shared table it is then drawn once for all.
    SAME_FOR_ALL: ClassVar[bool] = False

    def label(self, table: AnyTable) -> str:
        return table.say(self.LABEL)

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

    def begin(self) -> None:
        """The job that it gave last is being handed over."""

    def take(self, result: Any) -> None:
        """What a job gave. The game may have moved on since."""


class Counted(NamedTuple):
    """What chance did in some games, against an exact model."""

    name: str
    labels: Sequence[str]
    counts: Sequence[float]
    expected: Sequence[float]
    #: A plotly figure, and a sentence to stand under it.
    figure: Any
    verdict: str


class Review(NamedTuple):
    """A player's game in hindsight."""

    #: Above 0 if chance brought more than was to be expected. It ranks the players of like games.
    luck: float | None = None
    luck_text: str = ""
    #: The choices that the player made in person, and how many of them were the best ones.
    choices: int = 0
    good: int = 0


class Dialog(NamedTuple):
    draw: Callable[[AnyTable], Element]
    #: Whether it is about the business of `TableState.seat`, which must be the viewer's own.
    for_seat: bool = False
    #: The kind of event that ends its business. Until then, what was typed into it is kept.
    done_by: str = ""
    #: Whether the dialog that was open comes back when this one closes.
    covers: bool = False


class RingLooks(NamedTuple):
    """A board that is a ring of squares, with the controls in its middle."""

    layout: Callable[[Any], Ring]
    #: The board as printed, from the board and its rules, and what play has put on it.
    drawing: Callable[[Any, Any, Language, Ring], Child]
    marks: Callable[[AnyTable, Ring], Child]
    #: Where on the ring a seat's token stands, and the places that an event takes it through.
    square_of: Callable[[AnyTable, int], int]
    route: Callable[[AnyTable, Event], Sequence[int]]
    #: All that `marks` depends on, but for the names. While it stays equal, they are not redrawn.
    marked: Callable[[AnyTable], object] = lambda table: table.shared.revision
    #: The places that the open decision is about.
    spotlight: Callable[[AnyTable], Iterable[int]] = lambda table: ()
    #: From the board, a place on the ring and its cell: where tokens hide no name.
    standing_room: Callable[[Any, int, Cell], Box] = lambda board, square, cell: cell.box
    #: From the board: the rows of a table of landings that are no squares, and where each is shown.
    other_rows: Callable[[Any], Mapping[object, int]] = lambda board: {}


def _plain_label(table: AnyTable, move: Move) -> str:
    if isinstance(move, Roll):
        return table.say("table.roll")
    return " ".join(map(str, (type(move).__name__, *msgspec.structs.astuple(move))))


def _plain_sentence(table: AnyTable, event: Event) -> str:
    if event.kind == "win":
        return table.say("table.wins", names=table.name(event.player))
    return (
        table.sentence("table", event.kind, event)
        if table.say.has(f"table.event.{event.kind}")
        else ""
    )


@dataclass(frozen=True, kw_only=True)
class Looks:
    """With no field given, a game shows its players, the dice, a button for each move and a log."""

    #: Whether work that all tables of this game need is under way. Bots and tabs wait for it.
    is_busy: Callable[[Any], bool] = lambda game: False
    #: Whether the bots need the result of a tab's job first, and the tab that does that job at a
    #: table which shows none.
    bots_wait: Callable[[Any], bool] = lambda game: False
    groundwork: Callable[[], Tab] = Tab
    #: With none, the game's name stands for it.
    title: Callable[[Language], str] = lambda say: ""
    styles: Sequence[Path] = ()
    ring: RingLooks | None = None
    #: For a game with no ring: what is drawn above the controls.
    picture: Callable[[AnyTable], Child] = lambda table: None
    #: What stands beside a player's name: small signs, and then a figure.
    badges: Callable[[AnyTable, int], Child] = lambda table, seat: None
    score: Callable[[AnyTable, int], str] = lambda table, seat: ""
    #: The dice and the open decision. By default each legal move has a button with its `label`.
    middle: Callable[[AnyTable], Element] | None = None
    label: Callable[[AnyTable, Move], str] = _plain_label
    #: By name. "square" is opened by a click on the ring.
    dialogs: Mapping[str, Dialog] = field(default_factory=dict)
    #: By name: the move that a form's fields describe. Those for dice and bids are always there.
    forms: Mapping[str, Callable[[AnyTable], Move]] = field(default_factory=dict)
    #: An event as a line of the log, or "" to leave it out. It must not depend on the position.
    describe: Callable[[AnyTable, Event], str] = _plain_sentence
    #: The kinds of event that bots wait longer after, so that people can read.
    worth_reading: frozenset[str] = frozenset()
    #: At the end: a winner's picture, each player's figure (the score by default), and why.
    trophy: Callable[[AnyTable, int], Child] = lambda table, seat: pieces.badge(seat)
    final_score: Callable[[AnyTable, int], str] | None = None
    why_ended: Callable[[AnyTable], str] = lambda table: ""
    #: Asked for late, so that the board is shown before the models' libraries are imported.
    tabs: Callable[[], Mapping[str, type[Tab]]] = dict
    #: What is counted over several games with the same board and rules.
    counts: Callable[[Sequence[Any], Language], Iterable[Counted]] = lambda games, say: ()
    #: From a game that is over: a review of each seat.
    review: Callable[[Any, Language], Iterable[Review]] = lambda game, say: (
        [Review()] * len(game.players)
    )
    #: About how long a pupil's turn takes, and from the rounds that there is time for, the fields
    #: of the set-up form with which a game fits them.
    seconds_a_turn: int = 10
    fitting: Callable[[int], Mapping[str, str]] = lambda rounds: {}
    #: The move that stands if a person's time runs out; with None, a bot chooses.
    unanswered: Callable[[Decision], Move | None] = lambda decision: None
    #: For set-up, the text area that holds `preset.<variant>` and `option.<field of Rules>`.
    texts: str = ""
    #: A board to its variants, each a name and its rules. The first is the default.
    variants: Callable[[Any], Mapping[str, Any]] = lambda board: {"": board.rules}
    #: Rules to those of their fields that the set-up screen offers.
    options: Callable[[Any], Sequence[str]] = lambda rules: ()
    #: Rules to the position, if any, from which the first seat starts with no roll for it.
    plain_start: Callable[[Any], Mapping[str, Any] | None] = lambda rules: None


def looks_of(spec: GameSpec) -> Looks:
    return spec.part("looks") or Looks()
