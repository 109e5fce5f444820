"""The best play of two-player Pig: against OpenSpiel to 30, and by itself to 100.

    python benchmarks/solver.py [--openspiel FOLDER]

OpenSpiel gets a virtual environment of its own in FOLDER, which is made and filled by pip if it is
not there. Each job runs in a new process on one thread, is timed by CPU time, and has its answer
checked. Imports are not timed. It exits with 1 while a target is missed.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
import venv
from pathlib import Path

from timing import in_new_process, report

#: Neller and Presser (2004), to two decimals of a per cent.
PUBLISHED = 0.5306


def pig(goal):
    from boardlab.kit import End, Ruleset, die

    def step(state, roll, choose):
        seat, scores, pot = state
        if choose(seat, ["roll", "hold"]) == "hold":
            first, second = scores
            return 1 - seat, (first, second + pot) if seat else (first + pot, second), 0
        face = roll(die(6))
        if face == 1:
            return 1 - seat, scores, 0
        if scores[seat] + pot + face >= goal:
            return End(winner=seat)
        return seat, scores, pot + face

    return Ruleset(step, (0, (0, 0), 0), players=2)


def ours(goal):
    import resource

    from boardlab.markov.decisions import solution

    walked = []

    class TimedWalk(solution.Walk):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            walked.append(time.process_time())

    solution.Walk, ruleset, began = TimedWalk, pig(goal), time.process_time()
    best = ruleset.solve()
    return {
        "seconds": time.process_time() - began,
        "walk": walked[0] - began,
        "value": best.value,
        "error": best.error,
        "states": len(best),
        "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6,
    }


def openspiel(goal):
    import pyspiel
    from open_spiel.python.algorithms.value_iteration import value_iteration

    sys.setrecursionlimit(10**6)  # It lists the states depth first.
    game = pyspiel.load_game("pig", {"winscore": goal, "horizon": 10**6})
    began = time.process_time()
    values = value_iteration(game, depth_limit=-1, threshold=1e-6, cyclic_game=True)
    lead = values[str(game.new_initial_state())]
    return {"seconds": time.process_time() - began, "value": (1 + lead) / 2}


def openspiel_python(folder):
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(folder, with_pip=True)
    if not any(folder.glob("**/site-packages/open_spiel")):
        # Its value iteration imports cvxpy, which it does not ask for.
        wanted = "open_spiel>=2,<3", "cvxpy"
        subprocess.run([python, "-m", "pip", "install", "--quiet", *wanted], check=True)
    return python


def main():
    from platformdirs import user_cache_path

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--openspiel", type=Path, default=user_cache_path("boardlab") / "openspiel")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    peer = openspiel_python(arguments.openspiel)
    times = []
    for _ in range(arguments.rounds):
        own = in_new_process(sys.executable, __file__, "ours", 30)
        theirs = in_new_process(peer, __file__, "openspiel", 30)
        assert abs(own["value"] - theirs["value"]) < 1e-5, (own, theirs)
        times.append((own["seconds"], theirs["seconds"]))
    own_time, their_time = map(statistics.median, zip(*times, strict=True))
    full = in_new_process(sys.executable, __file__, "ours", 100)
    is_met = report(
        [
            ("Pig to 30, from the rule", own_time, "OpenSpiel", their_time, 15),
            ("solving Pig to 100", full["seconds"] - full["walk"], "its walk", full["walk"], 1),
        ]
    )
    print("\nPig to 100: {value:.10f} ± {error:.0e}, {states:,} states, ".format(**full), end="")
    print(f"{full['megabytes']:.0f} MB at the peak")
    is_right = round(full["value"], 4) == PUBLISHED and full["error"] < 1e-9
    return is_met and is_right and full["megabytes"] < 1000


if __name__ == "__main__":
    if job := {"ours": ours, "openspiel": openspiel}.get(" ".join(sys.argv[1:2])):
        print(json.dumps(job(int(sys.argv[2]))))
    else:
        sys.exit(not main())
