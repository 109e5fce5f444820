"""What `simulate(record=...)` costs, as CPU time against the plain run on the same games.

python -m benchmarks.recording
"""

import os
import statistics
from functools import partial

import boardlab
from benchmarks.timing import once

GAMES = {"monopoly": 60, "firstflat": 12}
RECORDS = (["wealth"], ["deeds"], ["wealth", "deeds"], ["events"])

if __name__ == "__main__":
    print(
        f"load on {os.cpu_count()} cores: {os.getloadavg()[0]:.1f}; the target is 2, events apart"
    )
    for game, games in GAMES.items():
        play = partial(boardlab.simulate, game, games, progress=False)
        play()
        for record in RECORDS:
            ratios = [once(partial(play, record=record)) / once(play) for _ in range(5)]
            print(f"{game}, {' and '.join(record)}: {statistics.median(ratios):.2f} ×")
