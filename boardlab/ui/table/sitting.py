"""A game at the table, with all that the people round it have opened, typed and chosen."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, SupportsFloat, TypeVar

from boardlab._base.errors import BadInput
from boardlab._base.numbers import parse_number
from boardlab._base.text import Language, Phrase
from boardlab.engine.game import Game
from boardlab.engine.steps import Event

G = TypeVar("G", bound=Game[Any])


@dataclass
class Sitting(Generic[G]):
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
    sequels: list[G] = field(default_factory=list)
    #: Whether they were asked for after its end, so that taking them back leaves the game alone.
    encore: bool = False

    @property
    def events(self) -> list[Event]:
        return self.game._timeline.events

    @property
    def games(self) -> list[G]:
        """All whose rolls the charts count."""
        return [self.game, *self.sequels]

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


def read_whole_number(text: str) -> int:
    number = parse_number(text, whole=True)
    if number.denominator != 1:
        raise BadInput(Phrase("table.whole_number", got=text))
    return int(number)


@contextmanager
def naming_fields(labels: Mapping[str, Phrase]) -> Iterator[None]:
    """Let a refusal call a field by its label on the form, not by its name in Python."""
    try:
        yield
    except BadInput as error:
        said = error.message
        if isinstance(said, Phrase) and (label := labels.get(str(said.values.get("what")))):
            what = Phrase("table.setup.field", label=label)
            raise BadInput(Phrase(said.key, **said.values | {"what": what})) from error
        raise


@contextmanager
def reading(label: Phrase) -> Iterator[None]:
    """Say which field it was that could not be read."""
    try:
        yield
    except BadInput as error:
        raise BadInput(Phrase("table.setup.mistake", field=label, cause=error.message)) from error
