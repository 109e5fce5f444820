"""Turns a second in whole games of Monopoly: four players, all rules on, no log, one core.

    python benchmarks/games.py [PEER]

PEER is the folder of a copy of github.com/gamescomputersplay/monopoly. The two then play in
alternating rounds of one process and are timed by CPU time, so that a busy machine slows both.
Ours are whole calls of `simulate`. It exits with 1 if the target is missed.
A turn is one player's go, with the extra rolls that doubles earn.
"""

import argparse
import itertools
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tqdm import trange

from boardlab import simulate
from boardlab.monopoly import Bot

TARGET = 1.0
#: The peer's games run much longer than ours, so the ratio is of this stretch of a game.
ROUNDS = 35


class Round(NamedTuple):
    games: int
    turns: int
    seconds: float


Contender = Callable[[range], Round]


class OwnBuying(Bot):
    """The same play, with one decision in a user's code, as in the manual."""

    def buy(self, view, decision):
        return super().buy(view, decision)


class AllOwn(Bot):
    """The same play, all through a user's code: each move is checked, and the position too."""

    def decide(self, view, decision):
        return super().decide(view, decision)


def ours(bot: type[Bot], times: int, rounds: int = 1_000) -> Contender:
    """It plays `times` games for each seed, so that all take about as long over a round."""
    simulate("monopoly", games=1, bots=bot)  # Imports are not timed.

    def play(seeds: range) -> Round:
        start = time.process_time()
        games = times * len(seeds)
        rows = simulate(games=games, seed=seeds.start, bots=bot, max_rounds=rounds, progress=False)
        seconds = time.process_time() - start
        return Round(len(rows), int(rows["turns"].sum()), seconds)

    return play


def peer(folder: Path, rounds: int) -> Contender:
    sys.path.insert(0, str(folder))
    from monopoly.core.game import monopoly_game
    from monopoly.core.player import Player
    from monopoly.log import Log
    from monopoly.log_settings import LogSettings
    from settings import SimulationSettings

    LogSettings.KEEP_GAME_LOG = False
    Log.save = lambda self: None  # It would still write a file of bankruptcies.
    make_a_move = Player.make_a_move

    def count_turns(seeds: range) -> int:
        """In a run of its own, so that counting costs the peer no time."""
        turns, depth = itertools.count(), 0

        def counted(*arguments: object) -> object:
            nonlocal depth
            if not depth:  # It calls itself for the roll after a double.
                next(turns)
            depth += 1
            result = make_a_move(*arguments)
            depth -= 1
            return result

        Player.make_a_move = counted
        for seed in seeds:
            monopoly_game((seed, seed))
        Player.make_a_move = make_a_move
        return next(turns)

    def play(seeds: range) -> Round:
        SimulationSettings.n_moves = rounds
        turns, start = count_turns(seeds), time.process_time()
        for seed in seeds:
            monopoly_game((seed, seed))
        return Round(len(seeds), turns, time.process_time() - start)

    return play


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("peer", nargs="?", type=Path)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--games", type=int, default=20, help="the peer's, in each round")
    arguments = parser.parse_args()
    contenders = {
        "boardlab": ours(Bot, 2),
        "users' bots, own buying": ours(OwnBuying, 2),
        "users' bots, all their own": ours(AllOwn, 1),
    }
    if arguments.peer:
        contenders["peer"] = peer(arguments.peer, rounds=1_000)
        contenders["boardlab, first rounds"] = ours(Bot, 3, ROUNDS)
        contenders["peer, first rounds"] = peer(arguments.peer, ROUNDS)
    results: dict[str, list[Round]] = {name: [] for name in contenders}
    for index in trange(arguments.rounds, desc="Rounds", leave=False, disable=None):
        seeds = range(index * arguments.games, (index + 1) * arguments.games)
        for name, play in contenders.items():
            results[name].append(play(seeds))
    speed = {}
    for name, rounds in results.items():
        games, turns, seconds = map(sum, zip(*rounds, strict=True))
        speed[name] = turns / seconds
        print(
            f"{name:28}{speed[name]:9,.0f} turns/s{games / seconds:7,.0f} games/s"
            f"{turns / games:7,.0f} turns a game"
        )
    if arguments.peer:
        us, them = "boardlab, first rounds", "peer, first rounds"
        pairs = zip(results[us], results[them], strict=True)
        ratios = [(we.turns / we.seconds) / (they.turns / they.seconds) for we, they in pairs]
        low, _, high = statistics.quantiles(ratios)
        print(
            f"ratio over {ROUNDS} rounds {speed[us] / speed[them]:.2f} (target {TARGET}); "
            f"the middle half of the rounds gave {low:.2f} to {high:.2f}"
        )
        sys.exit(speed[us] < TARGET * speed[them])


if __name__ == "__main__":
    main()
