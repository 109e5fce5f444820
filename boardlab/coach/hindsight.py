"""Luck in hindsight: what each roll brought, against what it was expected to bring just then."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

import msgspec

from boardlab._base.errors import BoardlabError, IllegalMove
from boardlab._base.text import Phrase
from boardlab.engine.chance import Dice, Throw
from boardlab.engine.game import Game
from boardlab.engine.steps import Event
from boardlab.engine.tables.live import LiveTable, Paused
from boardlab.engine.timeline import nobody


class Hindsight(ABC):
    """A snapshot of a game's record. `review` plays it again, and keeps the accounts.

    Amounts are as the player feels them: what is paid is negative.
    """

    SOURCES: ClassVar[tuple[str, ...]]
    #: The sources that only ever take.
    COSTS: ClassVar[tuple[str, ...]] = ()

    def __init__(self, game: Game[Any]) -> None:
        self._record = game.journal.fork()
        self.players = list(game.players)
        self.currency: str = game.board.currency
        self.got: dict[tuple[int, str], float] = defaultdict(float)
        self.expected: dict[tuple[int, str], float] = defaultdict(float)
        #: By seat. Each roll's luck has mean 0 whatever went before, so the variances add up.
        self.variance = [0.0] * len(self.players)
        #: By turn: each player's luck so far.
        self.history: dict[int, list[float]] = {}

    @abstractmethod
    def notice(self, view: Any, event: Event) -> None:
        """Called as each event happens. At a roll, the position is still that before it."""

    def luck(self, seat: int) -> float:
        return sum(self.got[seat, name] - self.expected[seat, name] for name in self.SOURCES)

    def expect(self, seat: int, source: str, odds: Iterable[tuple[float, float]]) -> None:
        """Enter a chance step by its (amount, chance) pairs. Amounts of 0 may be left out."""
        mean = square = 0.0
        for amount, chance in odds:
            mean += chance * amount
            square += chance * amount * amount
        self.expected[seat, source] += mean
        self.variance[seat] += max(0.0, square - mean * mean)

    def review(self) -> Iterator[None]:
        """Pauses after each turn, so that a long game can be gone through in slices."""
        record, settings = self._record, self._record.settings
        state = msgspec.json.decode(record.opening, type=settings.spec.state_type)
        events: list[Event] = []
        table = _Watched(settings, state.turn, [], events, nobody)
        table.watcher, table.referee = self, settings.referee(state, table)
        for answers in record.answers:
            if state.ending:
                break
            table.begin(state.turn, answers)
            try:
                table.referee.play_turn()
            except Paused:
                break
            except IllegalMove as error:
                raise BoardlabError(Phrase("engine.rule.no_replay")) from error
            self._note(table.turn)
            yield
        if events != record.events:
            raise BoardlabError(Phrase("engine.rule.no_replay"))
        self._note(state.turn)

    def _note(self, turn: int) -> None:
        self.history[turn] = [self.luck(seat) for seat in range(len(self.players))]


class _Watched(LiveTable):
    watcher: Hindsight

    def roll(self, dice: Dice, seat: int, purpose: str) -> Throw:
        throw = super().roll(dice, seat, purpose)
        self.watcher.notice(self.referee.view, self._events[-1])
        return throw

    def tell(self, *details: Any, **named: Any) -> None:
        super().tell(*details, **named)
        self.watcher.notice(self.referee.view, self._events[-1])
