"""From a save's contents back to a journal. Only the open turn is played again."""

import dataclasses
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any, cast

import msgspec

from boardlab._base.errors import BadInput, IllegalMove
from boardlab._base.text import Phrase
from boardlab.engine.bots import Bots
from boardlab.engine.journal import Journal
from boardlab.engine.saves import Checkpoint, Saved
from boardlab.engine.spec import MAX_ROUNDS, GameSpec, Settings
from boardlab.engine.tables.fast import FastTable
from boardlab.engine.timeline import Timeline

#: Room is left for sums of these in a table's column.
_MAX_NUMBER = 2**62


def reopen(spec: GameSpec, saved: Saved, file: str, bots: Bots) -> Journal:
    if saved.game != spec.name:
        raise BadInput(
            Phrase("engine.file.other_game", file=file, saved=saved.game[:60], game=spec.name)
        )
    try:
        timeline, undo_points, notices = _resumed(spec, saved, bots)
    except (msgspec.ValidationError, BadInput) as error:
        cause = error.message if isinstance(error, BadInput) else str(error)
        raise BadInput(Phrase("engine.file.mistake", file=file, cause=cause)) from error
    journal = Journal(timeline, saved.paced, saved.seconds)
    journal.undo_points, journal.notices = undo_points, notices
    return journal


def _resumed(
    spec: GameSpec, saved: Saved, bots: Bots
) -> tuple[Timeline, list[Checkpoint], list[Phrase]]:
    """The timeline, the points that undo can return to, and what the player should be told."""
    notices = []
    if bots is None or isinstance(bots, Mapping):
        # A save holds no code, so it can only name a user's own bot.
        given = bots or {}
        seats = dict(zip(saved.players, saved.bots, strict=False))
        kept = {name: bot for name, bot in seats.items() if bot and name not in given}
        missing = sorted(set(kept.values()) - set(spec.bots))
        notices += [Phrase("engine.notice.bot_replaced", bot=bot) for bot in missing]
        known = {name: spec.default_bot if bot in missing else bot for name, bot in kept.items()}
        bots = {**known, **given}
    settings = spec.settings(
        saved.players,
        _board(bytes(saved.board), cast(type, spec.board_type)),
        msgspec.json.decode(saved.rules, type=spec.rules_type),
        saved.seed,
        bots,
        saved.max_rounds,
        saved.real_dice,
    )
    settings = dataclasses.replace(settings, luck=dict(saved.luck))
    answers_type: Any = list[list[tuple[int, spec.moves]]]  # type: ignore[name-defined]
    timeline = Timeline(settings, saved.opening)
    timeline.answers = msgspec.json.decode(saved.answers, type=answers_type)
    timeline.events, timeline.wealth = list(saved.events), saved.wealth
    timeline.stood_in = set(saved.stood_in)
    _audit(saved, settings, timeline)
    try:
        resumed = timeline.fork()
        resumed.restore(saved.now)
        if resumed.events == saved.events:
            return resumed, saved.undo, notices
    except IllegalMove:
        pass
    timeline.restore(msgspec.structs.replace(saved.now, answers=0))
    earlier = [point for point in saved.undo if point.turns < saved.now.turns]
    return timeline, earlier, [*notices, Phrase("engine.notice.turn_restarted")]


@lru_cache(maxsize=16)
def _board(content: bytes, kind: Any) -> Any:
    """Checking a board is most of the work of opening a short game, and a class shares one."""
    return msgspec.json.decode(content, type=kind)


def _audit(saved: Saved, settings: Settings, timeline: Timeline) -> None:
    seats = range(len(saved.players))
    points = [*saved.undo, saved.now]
    named = {seat for event in saved.events for seat in (event.player, event.other)} - {None}
    named |= {seat for turn in timeline.answers for seat, _ in turn}
    if not (
        len(saved.bots) == len(seats)
        and len(timeline.answers) == len(saved.wealth) + 1 == saved.now.turns + 1
        and all(seat in seats for seat in named)
        and all(len(row) == len(seats) for row in saved.wealth)
        and all(a.turns <= b.turns and a.events <= b.events for a, b in pairwise(points))
        and saved.now.events <= len(saved.events)
    ):
        raise BadInput(Phrase("engine.file.logs_misfit"))
    for stored in (saved.opening, *(point.state for point in points)):
        state = msgspec.json.decode(stored, type=settings.spec.state_type)
        if not (
            len(state.cash) == len(state.out) == len(seats)
            and all(seat in seats for seat in (state.first, state.current, *state.winners))
            and (state.ending or not state.out[state.current])
            and (state.ending or not state.winners)
            and state.ending != ""
            and all(0 <= number <= _MAX_NUMBER for number in (state.turn, *state.cash))
            and 1 <= state.round <= MAX_ROUNDS
        ):
            raise BadInput(Phrase("engine.file.players_misfit"))
        try:
            # A referee may index the state as it sits down, before it has audited it.
            referee = settings.referee(state, FastTable(0, ()))
        except LookupError as error:
            raise BadInput(Phrase("engine.file.board_misfit")) from error
        referee.audit()
