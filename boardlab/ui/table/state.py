"""A game at the table, with all that the people round it have opened, typed and chosen."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, SupportsFloat, TypeVar

from boardlab._base.text import Language
from boardlab.engine.game import Game
from boardlab.engine.steps import Event
from boardlab.ui.table.fields import read_whole_number

G = TypeVar("G", bound=Game[Any])


@dataclass
class TableState(Generic[G]):
    game: G
    say: Language
    #: The fields of the open form, by name. A move clears them.
    values: dict[str, Any] = field(default_factory=dict)
    #: The fields whose names start with "tab.", which outlast moves.
    choices: dict[str, Any] = field(default_factory=dict)
    #: The open dialog's name, and what it is about. A field named "about.…" changes that.
    dialog: str = ""
    about: dict[str, Any] = field(default_factory=dict)
    #: The dialog that a look at a square has covered: its name, subject and fields.
    draft: tuple[str, dict[str, Any], dict[str, Any]] | None = None
    paused: bool = False
    #: The square that the pointer or the keyboard was last on.
    pointed: int | None = None
    #: Games that bots played after this one ended, so that fast-forward could go on.
    extra_games: list[G] = field(default_factory=list)
    #: Whether they were asked for after its end, so that taking them back leaves the game alone.
    extras_only: bool = False

    @property
    def events(self) -> list[Event]:
        return self.game.journal.events

    @property
    def games(self) -> list[G]:
        """All whose rolls the charts count."""
        return [self.game, *self.extra_games]

    @property
    def humans(self) -> list[int]:
        """The seats of the people still in the game."""
        view = self.game.view
        return [seat for seat in view.seats_from(0) if not view.table.is_bot(seat)]

    @property
    def bot_is_waiting(self) -> bool:
        decision = self.game.decision
        return decision is not None and self.game.view.table.is_bot(decision.seat)

    def open(self, dialog: str, about: dict[str, Any]) -> None:
        """Open a dialog, or close it with "". A look at a square loses nothing that was typed."""
        draft = self.draft
        if dialog != "square":
            self.draft = None
        elif self.dialog != "square":
            self.draft = self.dialog, self.about, self.values
        back = draft if not dialog else None
        self.dialog, self.about, self.values = back or (dialog, about, {})

    def name(self, seat: int | None) -> str:
        return self.say("table.bank") if seat is None else self.game.players[seat]

    def money(self, amount: SupportsFloat, decimals: int = 0) -> str:
        return self.say.money(amount, self.game.board.currency, decimals)

    def square_name(self, index: int | None) -> str:
        """By its place on the ring, counted from 0."""
        return "" if index is None else self.say.show(self.game.board.squares[index].label)

    def latest(self) -> Iterator[tuple[int, Event]]:
        """The events with their numbers, the newest first."""
        events = self.events
        return ((number, events[number]) for number in range(len(events) - 1, -1, -1))

    def whole_number(self, name: str, default: int = 0) -> int:
        """What was typed in a field; the default if nothing was."""
        text = str(self.values.get(name, "")).strip()
        return read_whole_number(text) if text else default
