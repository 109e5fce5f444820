"""Monopoly's chain in boardlab, quantecon, sympy and PyDTMC.

    python benchmarks/chains.py [--pydtmc FOLDER]

PyDTMC pins an old numpy, so it gets a virtual environment of its own in FOLDER, which is made and
filled by pip if it is not there. Each contender runs in a new process on one thread, is timed by
CPU time, and has its answer checked. Imports are not timed.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from chains_jobs import SHORT_WALK, STEPS, WALKERS
from platformdirs import user_cache_path
from timing import in_new_process, report
from tqdm import tqdm

from boardlab import monopoly

JOBS = Path(__file__).with_name("chains_jobs.py")


def pydtmc_python(folder: Path) -> Path:
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(folder, with_pip=True)
    if not any(folder.glob("**/site-packages/pydtmc")):
        subprocess.run([python, "-m", "pip", "install", "--quiet", "PyDTMC==8.7.0"], check=True)
    return python


def measure(pydtmc: Path, rounds: int) -> dict[str, dict[str, float]]:
    """Each contender's median seconds by job, over rounds in which they take turns."""
    chain = monopoly.chain(jail="stay")
    problem = {
        "matrix": chain.matrix(exact=True).map(str).to_numpy().tolist(),
        "stationary": chain.stationary(exact=True).map(str).tolist(),
    }
    contenders = {
        "boardlab": (sys.executable, "boardlab", {}),
        "quantecon": (sys.executable, "quantecon", {}),
        "loop": (sys.executable, "loop", {}),
        "pydtmc": (pydtmc, "pydtmc", {}),
        "sympy": (sys.executable, "sympy", {"SYMPY_GROUND_TYPES": "python"}),
        "sympy on flint": (sys.executable, "sympy", {"SYMPY_GROUND_TYPES": "flint"}),
    }
    runs: dict[str, list[dict[str, float]]] = {name: [] for name in contenders}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "problem.json")
        path.write_text(json.dumps(problem))
        for name in tqdm(list(contenders) * rounds, leave=False, disable=None):
            python, job, environment = contenders[name]
            runs[name].append(in_new_process(python, JOBS, job, path, **environment))
    return {
        name: {job: statistics.median(run[job] for run in done) for job in done[0]}
        for name, done in runs.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pydtmc", type=Path, default=user_cache_path("boardlab") / "pydtmc")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    times = measure(pydtmc_python(options.pydtmc), options.rounds)
    ours, quantecon, pydtmc = times["boardlab"], times["quantecon"], times["pydtmc"]

    def sympy(name: str, target: float | None) -> tuple[str, float, str, float, float | None]:
        way = min(times[name], key=times[name].__getitem__)
        return "exact stationary vector", ours["exact"], f"{name}, {way}", times[name][way], target

    walk, counts = (
        f"walk of {STEPS:,} steps",
        f"counts, {WALKERS:,} walkers, {STEPS:,} steps in all",
    )
    scaled = pydtmc["walk"] * STEPS / SHORT_WALK
    met = report(
        [
            ("built from the rules and solved", ours["rules"], "PyDTMC", pydtmc["solve"], 1),
            ("a ready matrix solved", ours["solve"], "PyDTMC", pydtmc["solve"], None),
            ("a ready matrix solved", ours["solve"], "quantecon, warm", quantecon["solve"], 1 / 3),
            sympy("sympy", 10),
            sympy("sympy on flint", None),
            (f"{walk}, first call", ours["first"], "quantecon", quantecon["first"], 1),
            (f"{walk}, warm", ours["walk"], "quantecon", quantecon["walk"], None),
            (f"{walk}, first call", ours["first"], f"PyDTMC, from {SHORT_WALK:,}", scaled, 20),
            (counts, ours["counts"], "table loop", times["loop"]["counts"], 30),
            (counts, ours["counts"], "quantecon, warm", quantecon["counts"], 3),
            (
                "the same steps by 1,000,000 walkers",
                ours["crowd"],
                "table loop",
                times["loop"]["counts"],
                None,
            ),
        ]
    )
    sys.exit(not met)


if __name__ == "__main__":
    main()
