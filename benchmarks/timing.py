"""Timing helpers. They need only the standard library, so a peer's environment can use them."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable
from pathlib import Path

ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}


def once(job: Callable[[], object]) -> float:
    """CPU seconds, which other programs disturb less than they do the clock."""
    began = time.process_time()
    result = job()
    seconds = time.process_time() - began
    del result  # Freeing a large result is not part of the job.
    return seconds


def median(job: Callable[[], object], repeats: int = 7) -> float:
    """After one call to warm up."""
    job()
    return statistics.median(once(job) for _ in range(repeats))


def in_new_process(python: str | Path, *arguments: object, **environment: str) -> dict[str, float]:
    """Run a script on one thread, and return the JSON that it prints last."""
    done = subprocess.run(
        [python, *map(str, arguments)],
        env=os.environ | ONE_THREAD | environment,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return json.loads(done.stdout.splitlines()[-1])


def report(rows: Iterable[tuple[str, float, str, float, float | None]]) -> bool:
    """Print (work, our seconds, peer, its seconds, target ratio) rows. True if all targets hold."""
    print("| work | boardlab | peer | its time | ratio | target |\n|---|---|---|---|---|---|")
    all_met = True
    for work, ours, peer, theirs, target in rows:
        is_met = target is None or theirs / ours >= target
        all_met &= is_met
        verdict = "" if target is None else f"{target:.3g} ×: {'met' if is_met else 'MISSED'}"
        print(f"| {work} | {_short(ours)} | {peer} | {_short(theirs)} ", end="")
        print(f"| {theirs / ours:,.2f} × | {verdict} |")
    return all_met


def _short(seconds: float) -> str:
    return f"{seconds:,.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"
