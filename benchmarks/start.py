"""The CPU time of a notebook's first cell, which imports boardlab and shows a table with its chart.

    python benchmarks/start.py [FOLDER]

FOLDER holds another version of boardlab. The two take turns, each time in a new process.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from timing import in_new_process

RUNS = 5
FIRST_CELL = """
import json, sys, time
import ipykernel.zmqshell  # A kernel has loaded this before its first cell.

sys.path.insert(0, sys.argv[1])
began = time.process_time()
import boardlab

table = boardlab.play(sys.argv[2])
table._page.redraw()
table._repr_svg_() if hasattr(table, "_repr_svg_") else None  # A saved notebook keeps this.
print(json.dumps({"seconds": time.process_time() - began}))
"""


def seconds(folder: Path, game: str) -> float:
    with tempfile.TemporaryDirectory() as home:
        found = in_new_process(sys.executable, "-c", FIRST_CELL, folder, game, BOARDLAB_HOME=home)
    return found["seconds"]


def main() -> None:
    folders = [Path(__file__).parents[1], *map(Path, sys.argv[1:])]
    for game in ("monopoly", "firstflat"):
        # The first run is left out, as it may compile the sources.
        _, *runs = ([seconds(folder, game) for folder in folders] for _ in range(RUNS + 1))
        for folder, times in zip(folders, zip(*runs, strict=True), strict=True):
            print(f"{game:10}{statistics.median(times):5.2f} s  {folder}")


if __name__ == "__main__":
    main()
