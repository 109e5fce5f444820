"""The record of a game, and the loop that plays it forward."""

import copy
import itertools
from collections.abc import Callable
from typing import Any, TypeAlias

import msgspec

from boardlab._base.errors import BoardlabError, IllegalMove
from boardlab._base.progress import progress
from boardlab._base.text import Phrase
from boardlab.engine.referee import Referee
from boardlab.engine.saves import Checkpoint, raw
from boardlab.engine.spec import Settings
from boardlab.engine.steps import Decision, Event
from boardlab.engine.tables.live import Answer, LiveTable, Paused, check_answer

Respond: TypeAlias = Callable[[LiveTable, Decision], Answer | None]


def nobody(table: LiveTable, decision: Decision) -> None:
    """Gives no new answer, so that play stops where the record does."""


class Timeline:
    """A game is the state at the open turn's start, plus the answers given since.

    After `run`, `referee.state` is the state at the open decision, in the middle of its turn.
    """

    referee: Referee[Any]

    def __init__(self, settings: Settings, opening: msgspec.Raw) -> None:
        self.settings = settings
        self.opening = opening
        #: A list for each turn played; the last is the open turn's.
        self.answers: list[list[Answer]] = [[]]
        #: The (turn, place) in `answers` of each one that a bot gave for a person.
        self.stood_in: set[tuple[int, int]] = set()
        self.events: list[Event] = []
        #: Each player's wealth after each turn played.
        self.wealth: list[tuple[int, ...]] = []
        self.decision: Decision | None = None
        self._turn_start = opening
        self._events_before_turn = 0

    @property
    def next_place(self) -> tuple[int, int]:
        """The (turn, place) in `answers` that the next answer takes."""
        return len(self.wealth), len(self.answers[-1])

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(
            self._turn_start, len(self.wealth), self._events_before_turn, len(self.answers[-1])
        )

    def restore(self, point: Checkpoint) -> None:
        self._turn_start, self._events_before_turn = point.state, point.events
        del self.wealth[point.turns :]
        del self.answers[point.turns + 1 :]
        del self.answers[-1][point.answers :]
        self.stood_in = {at for at in self.stood_in if at < self.next_place}
        self.run(nobody)

    def fork(self) -> "Timeline":
        """A copy that can be played on or taken back without touching this one."""
        twin = copy.copy(self)
        twin.answers = [list(turn) for turn in self.answers]
        twin.events, twin.wealth = list(self.events), list(self.wealth)
        twin.stood_in = set(self.stood_in)
        return twin

    def replayed(self, until_turn: int | None) -> "Timeline":
        """A new timeline, played from the opening with the recorded answers."""
        twin = Timeline(self.settings, self.opening)

        def recorded(table: LiveTable, decision: Decision) -> Answer | None:
            turn = self.answers[len(twin.wealth)] if len(twin.wealth) < len(self.answers) else []
            stop = until_turn is not None and table.turn >= until_turn
            if stop or table.answers_used == len(turn):
                return None
            check_answer(table.referee, decision, *turn[table.answers_used])
            return turn[table.answers_used]

        try:
            twin.run(recorded)
        except IllegalMove as error:
            raise BoardlabError(Phrase("engine.rule.no_replay")) from error
        expected = self.events if until_turn is None else self.events[: len(twin.events)]
        if twin.events != expected:
            raise BoardlabError(Phrase("engine.rule.no_replay"))
        twin.stood_in = {at for at in self.stood_in if at < twin.next_place}
        return twin

    def run(self, respond: Respond) -> None:
        """Play the open turn again from its start, and go on while `respond` has answers."""
        settings = self.settings
        state = msgspec.json.decode(self._turn_start, type=settings.spec.state_type)
        del self.events[self._events_before_turn :]
        self.decision = None
        table = LiveTable(settings, state.turn, self.answers[-1], self.events, respond)
        table.referee = self.referee = settings.referee(state, table)
        for _ in progress(itertools.count(), "Turns"):
            if state.ending:
                return
            try:
                self.referee.play_turn()
            except Paused as paused:
                name = settings.players[paused.decision.seat]
                self.decision = msgspec.structs.replace(paused.decision, player=name)
                return
            if table.answers_used < len(table.answers):
                raise IllegalMove(Phrase("engine.rule.turn_is_over"))
            self.wealth.append(tuple(map(self.referee.wealth, range(len(settings.players)))))
            self.answers.append([])
            table.begin(state.turn, self.answers[-1])
            self._turn_start, self._events_before_turn = raw(state), len(self.events)
