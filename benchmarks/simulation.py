"""How `boardlab.simulate` scales: with a second job, and with ten times the games.

Each long run is a new process, so `jobs=2` pays for starting its workers. It needs two idle cores.

    python benchmarks/simulation.py [--game monopoly] [--games 20000] [--repeats 3]
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time

import boardlab

RUN = """
import json, resource, sys, time
import pandas, boardlab
game, games, jobs, max_rounds = json.loads(sys.argv[1])
boardlab.simulate(game, 2)
peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
    1 if sys.platform == "darwin" else 1024
)
before, began, cpu = peak(), time.perf_counter(), time.process_time()
rows = boardlab.simulate(game, games, jobs=jobs, max_rounds=max_rounds, progress=False)
print(json.dumps({
    "seconds": time.perf_counter() - began,
    "cpu": time.process_time() - cpu,
    "growth": peak() - before,
    "result": int(rows.memory_usage(deep=False).sum()),
    "digest": int(pandas.util.hash_pandas_object(rows).sum()),
}))
"""


def run(game, games, jobs=1, max_rounds=None):
    arguments = json.dumps([game, games, jobs, max_rounds])
    done = subprocess.run(
        [sys.executable, "-c", RUN, arguments], stdout=subprocess.PIPE, check=True
    )
    return json.loads(done.stdout)


def with_workers_started(game, games, rounds=15):
    """Short runs in turns, so that a machine whose speed drifts slows both alike."""

    def seconds(jobs):
        began = time.perf_counter()
        boardlab.simulate(game, games, jobs=jobs, progress=False)
        return time.perf_counter() - began

    seconds(2)
    return [seconds(1) / seconds(2) for _ in range(rounds)]


def spread(ratios):
    return f"{statistics.median(ratios):.2f} × (from {min(ratios):.2f} to {max(ratios):.2f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", default="monopoly")
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    game, games = options.game, options.games
    print(f"{game}, four players; load on {os.cpu_count()} cores: {os.getloadavg()[0]:.1f}")

    speedups, costs = [], []
    for _ in range(options.repeats):
        tenth, one, two = run(game, games // 10), run(game, games), run(game, games, jobs=2)
        if one["digest"] != two["digest"]:
            sys.exit("jobs=2 gave other rows than jobs=1.")
        speedups.append(one["seconds"] / two["seconds"])
        costs.append(one["cpu"] / tenth["cpu"])
        print(f"  {games:,} games: {one['seconds']:.1f} s, and {two['seconds']:.1f} s on two jobs")
    print(f"jobs=2 against one job: {spread(speedups)}; the target is at least 1.7")
    print(f"CPU time of ten times the games: {spread(costs)}; the target is at most 11")

    # Games of one round, so that there can be enough of them for any leak to show.
    for count in (games, 10 * games):
        found = run(game, count, max_rounds=1)
        print(
            f"{count:,} games: peak memory grew by {found['growth'] / 1e6:.1f} MB; "
            f"the result takes {found['result'] / 1e6:.1f} MB"
        )
    # Last, as a new process would inherit the peak of memory that this leaves.
    print(f"jobs=2 with its workers started: {spread(with_workers_started(game, games // 10))}")


if __name__ == "__main__":
    main()
