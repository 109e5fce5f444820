"""The clocks of a shared table, by which its game reaches an end whatever the players do."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import Any

from boardlab._base.errors import BoardlabError
from boardlab._base.text import Phrase
from boardlab._base.timers import CallLater, Timer
from boardlab.engine.steps import Decision
from boardlab.ui.table.looks import looks_of
from boardlab.ui.table.shared import SharedGame

#: After so many decisions missed in a row, a bot plays for a person until they ask to play again.
MISSES_ALLOWED = 2
#: Side business such as building buys time, up to this many times a decision's seconds.
_LONGEST_DECISION = 3
#: Bots finish a turn that has taken this many times a decision's seconds, or this many moves.
_LONGEST_TURN, _MOST_MOVES_A_TURN = 20, 400
#: A round is the last if there is time for fewer than this many rounds of the mean length.
_ROUNDS_TO_SPARE = 1.5
#: Failing that, the round that is under way so long before the end is the last.
_LAST_CALL_SECONDS = 30
#: Bots that play a game out take a few turns at a time, so that other tables are served between.
_HURRIED_TURNS, _HURRIED_SECONDS = 12, 0.25
_RETRY_SECONDS = 5


@dataclass
class Wait:
    """The clock of one decision. It stands while another is asked, as when a deal is offered."""

    decision: Decision
    #: Tells apart two like decisions of one turn, such as the rolls before and after a double.
    rolls_before: int
    allowed: float
    spent: float = 0
    missed: bool = False


class Timekeeper:
    """It counts in the game's own seconds, which are stored with it and stand in a pause.

    changed: is called whenever what a page shows of the table may have changed.
    """

    def __init__(
        self, shared: SharedGame[Any], call_later: CallLater, changed: Callable[[], None]
    ) -> None:
        self._shared, self._call_later, self._changed = shared, call_later, changed
        self._minutes: int | None = None
        self._seconds = 0
        self._away: Collection[int] = ()
        self._excused: Collection[int] = ()
        self._deserted, self._played_out = True, False
        #: By seat: the decisions missed since the last move.
        self.misses: Counter[int] = Counter()
        #: Why the last step of a bot or a clock failed; empty once one has succeeded.
        self.trouble: Phrase | str = ""
        self._waits: list[Wait] = []
        self._wait: Wait | None = None
        self._revision, self._turn, self._round = "", -1, 0
        self._moved_at = self._turn_began = self._counted_to = self._now
        self._last_round_due = False
        self._timer: Timer | None = None
        shared.watchers.add(self._follow)

    def arrange(
        self,
        *,
        minutes: int | None,
        seconds: int,
        away: Collection[int],
        excused: Collection[int],
        deserted: bool,
        played_out: bool,
    ) -> None:
        """Take up the table's order, and who is at it."""
        self._count_time()
        for seat in {*self._away} - {*away}:
            del self.misses[seat]
        self._minutes, self._seconds, self._away, self._excused = minutes, seconds, away, excused
        self._deserted, self._played_out = deserted, played_out
        self._follow()

    def welcome_back(self, seat: int) -> None:
        del self.misses[seat]
        self._follow()

    def call_last_round(self) -> None:
        """The game ends with the round under way, so that everyone has had as many turns."""
        if not self._shared.game.over and not self.is_last_round:
            self._shared.amend(max_rounds=self._shared.game.journal.referee.state.round)
        self._last_round_due = False

    def close(self) -> None:
        self._shared.watchers.discard(self._follow)
        if self._timer is not None:
            self._timer.cancel()

    @property
    def seconds_left(self) -> float | None:
        """Of the playing time; None if the table has none."""
        return None if self._minutes is None else max(0, 60 * self._minutes - self._now)

    @property
    def wait(self) -> Wait | None:
        """The clock of the person whom the table waits for, if it waits for one."""
        self._count_time()
        return None if self.is_hurried or self._shared.bot_is_waiting else self._wait

    @property
    def is_last_round(self) -> bool:
        journal = self._shared.game.journal
        return bool(journal.referee.state.round >= journal.settings.max_rounds)

    @property
    def is_hurried(self) -> bool:
        """Whether bots play out what is left of the game."""
        abandoned = self._deserted and self.is_last_round
        return self._played_out or abandoned or self.seconds_left == 0

    @property
    def _now(self) -> float:
        return float(self._shared.game.journal.seconds)

    def _count_time(self) -> None:
        now = self._now
        if self._wait is not None and not self._deserted:
            self._wait.spent += now - self._counted_to
        self._counted_to = now

    def _follow(self) -> None:
        shared = self._shared
        self._count_time()
        if shared.revision != self._revision:
            self._note_move()
        # One missed decision is enough to tell that a phone which is not connected has gone.
        shared.set_absent(
            {
                seat
                for seat in range(len(shared.game.players))
                if seat in self._excused
                or self.misses[seat] >= (1 if seat in self._away else MISSES_ALLOWED)
            }
        )
        if self._timer is not None:
            self._timer.cancel()
        if due := self._next_step():
            self._timer = self._call_later(max(0, due[0]), partial(self._take, due[1]))
        self._changed()

    def _note_move(self) -> None:
        shared, before = self._shared, self._wait
        game, now = shared.game, self._now
        self._revision, self._moved_at = shared.revision, now
        if shared.mover is not None:
            del self.misses[shared.mover]
            if before is not None and before.decision.seat == shared.mover:
                more = max(before.allowed, before.spent + self._seconds / 2)
                before.allowed = min(more, _LONGEST_DECISION * self._seconds)
        if game.turn != self._turn:
            self._turn, self._turn_began, self._waits = game.turn, now, []
        if (round := game.journal.referee.state.round) != self._round:
            self._round, left = round, self.seconds_left
            self._last_round_due = (
                left is not None and round > 1 and left < _ROUNDS_TO_SPARE * now / (round - 1)
            )
        self._wait = game.decision and self._wait_for(game.decision)

    def _wait_for(self, decision: Decision) -> Wait:
        events = reversed(self._shared.game.journal.events)
        this_turn = takewhile(lambda event: event.turn == self._turn, events)
        rolls = sum(bool(event.dice) for event in this_turn)
        for wait in self._waits:
            if (wait.rolls_before, wait.decision) == (rolls, decision):
                return wait
        self._waits.append(Wait(decision, rolls, self._seconds))
        return self._waits[-1]

    def _next_step(self) -> tuple[float, Callable[[], None]] | None:
        """Returns the seconds until the table must go on by itself, and what it does then."""
        shared, wait, left = self._shared, self._wait, self.seconds_left
        if wait is None or shared.paused:
            return None
        since_move = self._now - self._moved_at
        if self.is_hurried:
            return _HURRIED_SECONDS - since_move, self._hurry
        if self._last_round_due:
            return 0, self.call_last_round
        steps: list[tuple[float, Callable[[], None]]] = []
        if left is not None:
            steps.append((left, self._hurry))
            if not self.is_last_round:
                steps.append((left - _LAST_CALL_SECONDS, self.call_last_round))
        if not self._deserted:
            too_many = len(shared.game.journal.timeline.answers[-1]) > _MOST_MOVES_A_TURN
            turn_left = self._turn_began + _LONGEST_TURN * self._seconds - self._now
            steps.append((0 if too_many else turn_left, partial(shared.play_on, 1)))
            if (due_ms := shared.step_due_ms()) is not None:
                steps.append((due_ms / 1000 - since_move, shared.step))
            else:
                steps.append((wait.allowed - wait.spent, partial(self._stand_in, wait)))
        return min(steps, key=lambda step: step[0], default=None)

    def _hurry(self) -> None:
        if (left := self.seconds_left) is not None and left < 1:
            self.call_last_round()
        self._shared.play_on(_HURRIED_TURNS)

    def _stand_in(self, wait: Wait) -> None:
        self.misses[wait.decision.seat] += not wait.missed
        wait.missed = True
        self._shared.stand_in(looks_of(self._shared.game.SPEC).unanswered(wait.decision))

    def _take(self, step: Callable[[], None]) -> None:
        try:
            self.trouble = ""
            step()
        except Exception as error:
            # The disk may be full, or a teacher's own rule may have a mistake in it.
            self.trouble = error.message if isinstance(error, BoardlabError) else repr(error)
            if self._timer is not None:
                self._timer.cancel()
            self._timer = self._call_later(_RETRY_SECONDS, self._follow)
            self._changed()
