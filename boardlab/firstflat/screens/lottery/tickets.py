"""The tickets that have been bought, boiled down to what the charts need."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from boardlab.firstflat.odds import LotteryOdds
from boardlab.firstflat.rules import Lottery

_POINTS_A_BATCH = 150
_MOST_POINTS = 3_000


class Tickets(NamedTuple):
    hits: Counter[int]
    paid: float = 0.0
    best: float = 0.0
    #: (tickets, mean payout): spread over a logarithmic axis, and at the largest prizes.
    means: tuple[tuple[int, float], ...] = ()

    def and_sample(self, design: Lottery, count: int, seed: int) -> "Tickets":
        return self.and_these(*LotteryOdds(design).sample_arrays(count, seed=seed))

    def and_these(self, hits: Any, payouts: Any) -> "Tickets":
        before, count = self.hits.total(), len(payouts)
        means = (self.paid + payouts.cumsum()) / np.arange(before + 1, before + count + 1)
        spread = np.geomspace(before + 1, before + count, _POINTS_A_BATCH).round() - before - 1
        jumps = np.argsort(-payouts, kind="stable")[:20]
        kept = np.unique(np.concatenate([spread, jumps, jumps - 1]).clip(0, count - 1)).astype(int)
        points = (*self.means, *((before + 1 + at, float(means[at])) for at in kept.tolist()))
        return Tickets(
            self.hits + Counter(dict(enumerate(np.bincount(hits).tolist()))),
            self.paid + float(payouts.sum()),
            max(self.best, float(payouts.max())),
            points[::-2][::-1] if len(points) > _MOST_POINTS else points,
        )
