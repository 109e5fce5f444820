"""The memory that one student costs: a JupyterLab server, and a kernel for each open notebook.

    python -m benchmarks.memory [PAGE ...]        such as monopoly, or en/00-start.ipynb

Each page runs in real JupyterLab and Chromium, in a kernel of its own. Resident memory counts
shared libraries in full, as a limit per student does; private memory is what one more student adds.
"""

import sys
import time

import psutil
from tqdm import tqdm

from boardlab._base.places import NOTEBOOKS
from boardlab._games import games_with
from tests.browser.harness import open_lab

GAMES = games_with("landing")
GAME = """
import boardlab
game = boardlab.{name}.Game(["Anna", "Béla", "Csilla", "Dani"], seed=1)
for _ in range(300):
    if not game.over:
        game.act(game.options[0])
boardlab.play(game)
"""


def line(name, usage, seconds=None):
    resident, private = sum(each.rss for each in usage), sum(each.uss for each in usage)
    took = "" if seconds is None else f"{seconds:.1f}"
    return f"| {name} | {resident / 1e6:.0f} | {private / 1e6:.0f} | {took} |"


def kernel_row(lab, name, seconds=None):
    """Measure the open notebook's kernel and its workers, then stop it."""
    kernel = psutil.Process(int(lab.execute("import os; print(os.getpid())")))
    family = (kernel, *kernel.children(recursive=True))
    measured = line(f"kernel: {name}", [each.memory_full_info() for each in family], seconds)
    lab.stop_kernels()
    return measured


def main(names):
    names = names or [
        *GAMES,
        *(
            path.relative_to(NOTEBOOKS).as_posix()
            for path in sorted(NOTEBOOKS.glob("en/**/*.ipynb"))
        ),
    ]
    with open_lab() as lab:
        lab.run("pass")
        rows = [kernel_row(lab, "empty notebook")]
        for name in tqdm(names, unit="page"):
            if name in GAMES:
                lab.new(GAME.format(name=name))
            else:
                lab.open(name)
            began = time.perf_counter()
            lab.run_all()
            seconds = time.perf_counter() - began
            if name in GAMES:
                lab.wait_for_charts()
            rows.append(kernel_row(lab, name, seconds))
        server = line("server", [psutil.Process(lab.server.process.pid).memory_full_info()])
    print(
        "| process | resident, MB | private, MB | Run All, s |",
        "|---" * 4 + "|",
        server,
        *rows,
        sep="\n",
    )


if __name__ == "__main__":
    main(sys.argv[1:])
