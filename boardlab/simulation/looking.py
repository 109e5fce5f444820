"""Looking into the games of a run: their records as tables, and any one of them as a game."""

import dataclasses
import pickle
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from boardlab._base.errors import BadInput, BoardlabError, one_of, whole_number
from boardlab._base.text import Phrase
from boardlab.engine import frames, saves
from boardlab.engine.game import Game
from boardlab.engine.journal import Journal
from boardlab.engine.steps import Decision, Event
from boardlab.engine.tables.live import Answer, LiveTable
from boardlab.engine.timeline import Timeline
from boardlab.simulation.plan import Plan
from boardlab.simulation.recording import KINDS, Packed

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray


class Run(NamedTuple):
    game_type: type[Game[Any]]
    plan: Plan
    #: By game. The turns tell whether a table's rows are still this run's.
    turns: "NDArray[Any]"
    records: list[Packed]


class Seed(int):
    """A table's `attrs["seed"]`, which brings the run along wherever pandas takes the attrs.

    pandas copies and compares attrs at every step, and writes them to files: for all that it is a
    plain number.
    """

    run: Run

    def __deepcopy__(self, memo: object) -> "Seed":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle

        try:
            return _unpickled_seed, (int(self), cloudpickle.dumps(self.run))
        except (pickle.PicklingError, TypeError):  # a bot that cannot be stored
            return int, (int(self),)


def seed_of(run: Run) -> Seed:
    seed = Seed(run.plan.seed)
    seed.run = run
    return seed


def _unpickled_seed(_: int, run: bytes) -> Seed:
    return seed_of(pickle.loads(run))


def run_of(games: "pd.DataFrame") -> Run:
    """The run that these rows, all or some, are from."""
    seed = getattr(games, "attrs", {}).get("seed")
    if isinstance(seed, Seed) and "turns" in getattr(games, "columns", ()):
        numbers, turns = games.index, seed.run.turns
        known = numbers.is_unique and numbers.dtype.kind == "i" and numbers.name == "game"
        known = known and bool(((numbers >= 0) & (numbers < len(turns))).all())
        if known and (turns[numbers] == games["turns"]).all():
            return seed.run
    raise BadInput(Phrase("simulation.input.not_a_run"))


def records(games: "pd.DataFrame", kind: str) -> "pd.DataFrame":
    """What `simulate(..., record=kind)` noted of these games, which may be some of its rows.

    "wealth": `game`, `turn`, `seat`, `cash` and `wealth`, after every turn.
    "deeds": `game`, `turn`, `players` (still in) and what changed in that turn, a row each.
    "events": `game`, the columns of `Game.events`, and the player's `seat`.
    "jackpot": `game`, `tickets`, `jackpot_tickets`, `luck_rolls`, `wins`, `first_won`, `order`.
    """
    import numpy as np

    run, kind = run_of(games), one_of(kind, "kind", KINDS)
    if not run.records or kind not in run.records[0]:
        raise BadInput(Phrase("simulation.input.not_recorded", kind=kind))
    packed = [run.records[number][kind] for number in games.index]
    unpack = {"wealth": _wealth, "deeds": _deeds, "events": _events, "jackpot": _jackpot}
    frame, sizes = unpack[kind](run.plan, packed)
    frame.insert(0, "game", np.repeat(games.index.to_numpy(), sizes))
    return frame


def _wealth(plan: Plan, packed: list[bytes]) -> tuple["pd.DataFrame", list[int]]:
    import numpy as np
    import pandas as pd

    seats = len(plan.names)
    money = np.frombuffer(b"".join(packed), np.int64).reshape(-1, 2, seats)
    sizes = [len(game) // (2 * money.itemsize) for game in packed]
    place = np.concatenate([np.arange(size) for size in (0, *sizes)])
    columns = {"cash": money[:, 0].flatten(), "wealth": money[:, 1].flatten()}
    return pd.DataFrame({"turn": place // seats, "seat": place % seats, **columns}), sizes


def _deeds(plan: Plan, packed: list[bytes]) -> tuple["pd.DataFrame", list[int]]:
    import pandas as pd

    ledger, changes = plan.spec.part("ledger"), list(map(msgspec.msgpack.decode, packed))
    rows = [row for game in changes for row in game]
    frame = pd.DataFrame(rows, columns=["turn", "players", *ledger.COLUMNS])
    frame = frame.astype({"turn": "int64", "players": "int64", **ledger.COLUMNS})
    return ledger.labelled(frame, plan.setups[0].board), list(map(len, changes))


def _jackpot(plan: Plan, packed: list[bytes]) -> tuple["pd.DataFrame", list[int]]:
    import pandas as pd

    columns = plan.spec.part("jackpot")([])._fields
    rows = list(map(msgspec.msgpack.decode, packed))
    return pd.DataFrame(rows, columns=columns), [1] * len(rows)


def _events(plan: Plan, packed: list[bytes]) -> tuple["pd.DataFrame", list[int]]:
    import pandas as pd

    logs = [msgspec.msgpack.decode(game, type=list[Event]) for game in packed]
    events = [event for log in logs for event in log]
    seats = pd.array([event.player for event in events], "Int64")
    return frames.events_frame(events, plan.names).assign(seat=seats), list(map(len, logs))


def replay(games: "pd.DataFrame", number: int, turn: int | None = None) -> Game[Any]:
    """The game with this number in the table's index, played again to its end, or to a `turn`.

    From a turn the bots are paced: `step()` or `boardlab.play` takes them on, with the same dice.
    """
    run = run_of(games)
    number = whole_number(number, Phrase("simulation.input.number"), 0, len(run.turns) - 1)
    if number not in games.index:
        raise BadInput(Phrase("simulation.input.not_among", number=str(number)))
    witness, settings = run.plan.witnessed(number)
    settings = dataclasses.replace(settings, luck=witness.luck)

    def recorded(table: LiveTable, decision: Decision) -> Answer:
        return witness.answers[table.turn][table.answers_used]

    timeline = Timeline(settings, saves.raw(settings.opening(run.plan.position)))
    timeline.run(recorded)
    if timeline.referee.state.turn != run.turns[number]:
        raise BoardlabError(Phrase("simulation.input.plays_otherwise"))
    game = run.game_type.from_journal(Journal(timeline, paced=True))
    return game if turn is None else game.replay(turn)
