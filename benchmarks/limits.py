"""Time and memory at a usual size and at ten times that, and how quickly limits refuse.

OMP_NUM_THREADS=1 python benchmarks/limits.py
"""

import contextlib
import io
import itertools
import os
import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import numpy as np
from timing import median, once

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import boardlab
from boardlab import firstflat, monopoly
from boardlab.engine.boards import board_text, parse_board
from boardlab.markov import Chain
from boardlab.widgets import BoardEditor
from tests.own_boards import long_firstflat, long_monopoly, monopoly_board

Job = Callable[[], object]
#: A new number for each run, so that no cache answers it.
FRESH = itertools.count(1)


def reading(squares: int) -> Job:
    board = long_monopoly(squares)
    text = board_text(board)
    return lambda: parse_board(text, f"{next(FRESH)}.toml", type(board))


def writing(squares: int) -> Job:
    board = long_monopoly(squares)
    return lambda: board_text(board)


def monopoly_landing(squares: int) -> Job:
    board = long_monopoly(squares)
    return lambda: monopoly.landing(board)


def firstflat_landing(squares: int) -> Job:
    return lambda: firstflat.landing(long_firstflat(squares, str(next(FRESH))), arrows="always")


def editing(squares: int) -> Job:
    editor = BoardEditor("monopoly", long_monopoly(squares))
    field = {"type": "field", "name": "squares.1.price", "revision": 0}

    def change() -> None:
        editor._page.receive(field | {"value": str(next(FRESH))})
        assert not editor.error, editor.error

    return change


def endless_game(rounds: int) -> monopoly.Game:
    board = monopoly_board(["parking"] * 39)
    return monopoly.Game(list("ABCD"), board, seed=1, bots=True, max_rounds=rounds)


def playing(rounds: int) -> Job:
    return lambda: endless_game(rounds)


def saving(rounds: int) -> Job:
    game, path = endless_game(rounds), Path(os.environ["BOARDLAB_HOME"], "game.json")
    return lambda: (game.save(path), boardlab.load(path))


def simulating(games: int) -> Job:
    return lambda: boardlab.simulate("monopoly", games=games, board="tiny", progress=False)


def walking(steps: int) -> Job:
    chain = monopoly.chain()
    return lambda: chain.walk(steps, seed=1)


def solving(states: int) -> Job:
    weights = np.random.default_rng(1).random((states, states))
    return lambda: Chain(weights / weights.sum(axis=1, keepdims=True)).stationary()


SCALED: list[tuple[str, Callable[[int], Job], int]] = [
    ("read a Monopoly board: squares", reading, 12),
    ("write a Monopoly board: squares", writing, 12),
    ("`monopoly.landing`: squares", monopoly_landing, 12),
    ("`firstflat.landing`: squares", firstflat_landing, 20),
    ("one change in the editor: squares", editing, 12),
    ("a game of four bots: rounds", playing, 100),
    ("save and load it: rounds", saving, 100),
    ("`simulate` on the tiny board: games", simulating, 50),
    ("`walk`: steps", walking, 100_000),
    ("`stationary` of a full matrix: states", solving, 120),
]


def refusals(folder: Path) -> dict[str, Job]:
    def board_file(text: str) -> Job:
        path = folder / f"{next(FRESH)}.toml"
        path.write_text(text)
        return lambda: monopoly.landing(path)

    huge = long_monopoly(120, dice=(100, 100), doubles_limit=10)
    return {
        "a board file of 50 MB": board_file("#" * 50_000_000),
        "400,000 nested lists": board_file("a = " + "[" * 400_000),
        "a key 200,000 levels deep": board_file("a." * 200_000 + "a = 1"),
        "a list of 160,000 squares": board_file("squares = [" + "{}," * 160_000 + "]"),
        "the chain of 120 squares and two dice of 100 sides": lambda: monopoly.landing(huge),
    }


def heaviest_allowed() -> dict[str, Job]:
    board = long_monopoly(120, dice=(6,) * 6, doubles_limit=10, jail_turns=20)
    ring = long_firstflat(200, dice=(50,))
    return {
        "`monopoly.landing`: 120 squares, six dice, ten doubles": lambda: monopoly.landing(board),
        "`firstflat.landing`: 200 squares, a die of 50 sides": lambda: firstflat.landing(ring),
    }


def peak_megabytes(job: Job) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def refused(job: Job) -> None:
    try:
        job()
    except boardlab.BoardlabError:
        return
    raise AssertionError("It was not refused.")


def main(folder: Path) -> None:
    print("| job | size | time, ms | × | peak memory, MB | × |\n|---|---|---|---|---|---|")
    for name, make, size in SCALED:
        jobs = make(size), make(10 * size)
        quick, slow = (1000 * median(job, 3) for job in jobs)
        small, large = map(peak_megabytes, jobs)
        print(
            f"| {name} | {size:,} → {10 * size:,} | {quick:.1f} → {slow:.1f} | {slow / quick:.1f} "
            f"| {small:.2f} → {large:.2f} | {large / small:.1f} |"
        )
    print("\n| at or past a limit | result | time, ms |\n|---|---|---|")
    for name, job in heaviest_allowed().items():
        print(f"| {name} | done | {1000 * once(job):,.0f} |")
    for name, job in refusals(folder).items():
        print(f"| {name} | refused | {1000 * once(lambda job=job: refused(job)):,.0f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, contextlib.redirect_stderr(io.StringIO()):
        os.environ["BOARDLAB_HOME"] = home
        main(Path(home))
