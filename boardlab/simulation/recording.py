"""Noting what happens in a simulated game, without changing how it goes."""

from array import array
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

import msgspec

from boardlab.engine.chance import Chance, Dice, Throw
from boardlab.engine.referee import Referee
from boardlab.engine.spec import GameSpec
from boardlab.engine.steps import Decision, Event, Move
from boardlab.engine.tables.live import Answer
from boardlab.simulation.streams import StreamTable

T = TypeVar("T")

KINDS = ("wealth", "deeds", "events", "jackpot")
#: The kinds that are read from a game's events.
WITNESSED = frozenset({"events", "jackpot"})
#: By kind, packed: a game's records travel between processes, and thousands are kept.
Packed = dict[str, bytes]


def play_recorded(referee: Referee[Any], kinds: Collection[str], spec: GameSpec) -> Packed:
    """Play to the end, and note after each turn. Turn 0 is the set-up, or the stated position."""
    state, worth = referee.state, referee.wealth
    seats = range(len(state.cash))
    ledger = spec.part("ledger")(state) if "deeds" in kinds else None
    money = array("q")
    changes: list[tuple[object, ...]] = []

    def note(turn: int) -> None:
        if "wealth" in kinds:
            money.extend(state.cash)
            money.extend(map(worth, seats))
        if ledger and (found := ledger.changes()):
            changes.extend((turn, state.out.count(False), *change) for change in found)

    if state.turn:
        note(0)
    while not state.ending:
        turn = state.turn
        referee.play_turn()
        note(turn)
    events = referee.table.events if isinstance(referee.table, Witness) else ()
    pack = msgspec.msgpack.encode
    packed = {"wealth": money.tobytes(), "deeds": pack(changes), "events": pack(events)}
    if "jackpot" in kinds:
        packed["jackpot"] = pack(spec.part("jackpot")(events))
    return {kind: packed[kind] for kind in kinds}


class Witness:
    """Stands between the rules and a simulation's table, and keeps what a game in play would."""

    logs = True

    def __init__(self, table: StreamTable, state: Any) -> None:
        self._table, self._state = table, state
        self.is_bot, self.whim = table.is_bot, table.whim
        self.events: list[Event] = []
        #: By turn: the numbers in [0, 1) that its chance steps took, and the moves made in it.
        self.luck: dict[int, list[float]] = {}
        self.answers: dict[int, list[Answer]] = {}

    def roll(self, dice: Dice, seat: int, purpose: str) -> Throw:
        throw = self._table.roll(dice, seat, purpose)
        self._noted((dice.throws.index(throw) + 0.5) / dice.ways)
        self.events.append(Event.of_roll(self._state.turn, seat, purpose, throw))
        return throw

    def pick(self, chance: Chance[Any], purpose: str) -> Any:
        return chance.sample(self._noted(self._table.uniform(purpose)))

    def deal(self, cards: Sequence[T], pile: str) -> T:
        return cards[int(self._noted(self._table.uniform(pile)) * len(cards))]

    def ask(self, decision: Decision) -> Move:
        move = self._table.ask(decision)
        self.answers.setdefault(self._state.turn, []).append((decision.seat, move))
        return move

    def tell(self, kind: str, *details: Any, **named: Any) -> None:
        self.events.append(Event(self._state.turn, kind, *details, **named))

    def _noted(self, uniform: float) -> float:
        self.luck.setdefault(self._state.turn, []).append(uniform)
        return uniform
