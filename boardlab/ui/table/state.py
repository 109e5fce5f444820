"""One viewer at a table: the game, and all that they have opened, typed and chosen."""

from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Generic, SupportsFloat

from boardlab._base.numbers import parse_whole
from boardlab._base.text import Language
from boardlab.engine.steps import Event
from boardlab.ui.screen import Viewer
from boardlab.ui.table.fields import Typed
from boardlab.ui.table.shared import G, SharedGame, T


@dataclass
class TableState(Generic[G]):
    shared: SharedGame[G]
    viewer: Viewer
    #: Whether this viewer may undo, fast-forward, pause, and put another game on the table.
    in_charge: bool = True
    #: False where a lesson asks for a move, which neither odds nor a highlight may steer.
    shows_odds: bool = True
    #: Whether this is an earlier turn, which is only looked at.
    is_past: bool = False
    #: The open dialog's name, and that of the one which it has covered.
    dialog: str = ""
    covered: str = ""
    #: The square that a dialog is about, and the seat whose business it is.
    square: int = 0
    seat: int = 0
    #: The fields of each dialog, and under "" those of the open question.
    typed: dict[str, Typed] = field(default_factory=dict)
    #: The position whose news a dialog no longer repeats, as the viewer has gone on from it.
    read: str = ""
    #: The fields whose names start with "tab.", which outlast moves.
    choices: Typed = field(default_factory=dict)
    #: The square that the pointer or the keyboard was last on.
    pointed: int | None = None

    @property
    def game(self) -> G:
        return self.shared.game

    @property
    def say(self) -> Language:
        return Language(self.viewer.lang)

    @property
    def events(self) -> list[Event]:
        return self.game.journal.events

    @property
    def values(self) -> Typed:
        """The fields of the open form."""
        return self.typed.setdefault(self.dialog, {})

    @property
    def own_seats(self) -> list[int]:
        """Those still in the game that this viewer moves for."""
        out, seats = self.game.journal.referee.state.out, self.viewer.seats
        candidates = range(len(out)) if seats is None else sorted(seats)
        return [seat for seat in candidates if self.may_move(seat) and not out[seat]]

    def may_move(self, seat: int) -> bool:
        seats = self.viewer.seats
        if self.is_past or (seats is not None and (seat not in seats or self.shared.paused)):
            return False
        return (
            0 <= seat < len(self.game.players)
            and not self.shared.is_bot(seat)
            and seat not in self.shared.absent
        )

    @property
    def is_asked(self) -> bool:
        decision = self.game.decision
        return decision is not None and self.may_move(decision.seat)

    @property
    def is_called(self) -> bool:
        """Whether the others at a shared table wait for this viewer."""
        return self.viewer.seats is not None and self.is_asked

    @property
    def question(self) -> str:
        """Names the open question, also after a restart. As a form's key, it clears the form."""
        decision, answers = self.game.decision, self.game.journal.timeline.answers[-1]
        asked = decision and decision.seat
        return f"{self.game.turn}/{asked}/{sum(seat == asked for seat, _ in answers)}"

    def once(self, name: Hashable, draw: Callable[[], T]) -> T:
        """Returns what all who read this language see alike, drawn once for each position."""
        return self.shared.once((name, self.viewer.lang), draw)

    def open(self, dialog: str, covers: bool = False) -> None:
        """Open a dialog, or close it with "". One that `covers` another keeps its fields."""
        self.read = self.shared.revision
        if not dialog:
            if not self.is_called:
                self.typed.pop(self.dialog, None)
            self.dialog, self.covered = self.covered, ""
        elif dialog != self.dialog:
            self.dialog, self.covered = dialog, self.dialog if covers else ""

    def clear_answer(self) -> None:
        self.typed.pop("", None)

    def choice(self, name: str, among: Collection[str]) -> str:
        """What was chosen in a tab's menu; at first, its first line."""
        chosen = str(self.choices.get(name))
        return chosen if chosen in among else next(iter(among))

    def name(self, seat: int | None) -> str:
        return self.say("table.bank") if seat is None else self.game.players[seat]

    def money(self, amount: SupportsFloat, decimals: int = 0) -> str:
        return self.say.money(amount, self.game.board.currency, decimals)

    def cash(self, seat: int) -> str:
        return self.money(self.game.view.state.cash[seat])

    def wealth(self, seat: int) -> str:
        return self.money(self.game.view.wealth(seat))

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
        return parse_whole(text) if text else default

    def sentence(self, texts: str, key: str, event: Event, **more: object) -> str:
        """An event as a line of the log, from `log.<key>` of a game's texts or of the table's."""
        shared = f"table.event.{key}"
        return self.say(
            shared if self.say.has(shared) else f"{texts}.log.{key}",
            player=self.name(event.player),
            other=self.name(event.other),
            cash=self.money(abs(event.cash)),
            amount=self.money(event.amount or 0),
            count=event.amount,
            dice=" + ".join(map(str, event.dice or ())),
            **more,
        )
