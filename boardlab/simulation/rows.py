"""The results of a run, packed as they come in."""

from array import array
from typing import TYPE_CHECKING

from boardlab.engine.referee import ROUND_LIMIT
from boardlab.simulation.plan import Outcome
from boardlab.simulation.recording import Packed

if TYPE_CHECKING:
    import pandas as pd

_NOBODY = -1


class Rows:
    """The columns of the table to come. A row counts once it is whole, so an interrupt is safe."""

    def __init__(self) -> None:
        self._count = 0
        self._winner, self._turns, self._rounds, self._first = (array("q") for _ in range(4))
        self._ending, self._score = array("b"), array("d")
        self._codes = {ROUND_LIMIT: 0}
        #: By game, for the games that had any: the seats that fouled, a bit each.
        self._fouls: dict[int, int] = {}
        #: By game, if the plan keeps any.
        self.records: list[Packed] = []

    def __len__(self) -> int:
        return self._count

    def add(self, outcome: Outcome) -> None:
        if len(self._winner) > self._count:
            self._keep(self._count)
        self._winner.append(_NOBODY if outcome.winner is None else outcome.winner)
        self._turns.append(outcome.turns)
        self._rounds.append(outcome.rounds)
        self._first.append(outcome.first)
        self._ending.append(self._codes.setdefault(outcome.ending, len(self._codes)))
        if outcome.score is not None:
            self._score.append(outcome.score)
        if outcome.fouls:
            self._fouls[self._count] = sum(1 << seat for seat, _ in outcome.fouls)
        if outcome.records:
            self.records.append(outcome.records)
        self._count += 1

    def keep_whole_deals(self, games_a_deal: int) -> None:
        self._keep(self._count - self._count % games_a_deal)

    def _keep(self, count: int) -> None:
        self._count = count
        for column in (self._turns, self._rounds, self._first, self._ending, self._winner):
            del column[count:]
        del self._score[count:]
        del self.records[count:]
        self._fouls = {game: seats for game, seats in self._fouls.items() if game < count}

    def fouled(self, number: int, seat: int) -> bool:
        return bool(self._fouls.get(number, 0) >> seat & 1)

    def frame(self, start: int = 0, step: int = 1, *, last: bool = False) -> "pd.DataFrame":
        """With `last` the table takes the columns' own memory, and no row can be added after."""
        import numpy as np
        import pandas as pd

        winner, turns, rounds, first, codes = (
            np.array(np.asarray(column)[start : self._count : step], copy=not last)
            for column in (self._winner, self._turns, self._rounds, self._first, self._ending)
        )
        ending = np.empty(len(codes), dtype=object)
        for name, code in self._codes.items():
            ending[codes == code] = name
        columns = {
            "winner": pd.arrays.IntegerArray(winner, winner == _NOBODY),
            "turns": turns,
            "rounds": rounds,
            "finished": codes != 0,
            "ending": pd.Series(ending, dtype=str, copy=False).array,
            "first": first,
        }
        if self._score:
            columns["score"] = np.array(self._score)[start : self._count : step]
        return pd.DataFrame(columns, pd.RangeIndex(len(codes), name="game"), copy=False)
