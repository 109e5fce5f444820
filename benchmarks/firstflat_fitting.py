"""Fit the expert bot's weights, starting from those that it has.

    python benchmarks/firstflat_fitting.py [--steps 10] [--games 700]

Each game nudges every weight up or down at random. The rounds that the expert needs are regressed
on the nudges, and the weights take a step against the slopes. A sensible bot plays beside it, to
bid at auctions, and cannot end the game: the expert's own time says more than who won.
"""

import argparse

import numpy as np

from boardlab.firstflat.bots.expert import Expert
from boardlab.firstflat.bots.sensible import Bot
from boardlab.firstflat.bots.weights import Weights
from boardlab.firstflat.game import SPEC
from boardlab.firstflat.referee.turn import Referee
from boardlab.simulation.streams import StreamTable

#: Both are of a weight's logarithm; the step is for each round of slope.
NUDGE, STEP = 0.35, 0.16
SETTINGS = SPEC.settings(["expert", "sensible"], max_rounds=130)


class UntilTheExpertIsDone(Referee):
    def take_turn(self, seat):
        if self.view.missing(seat):
            super().take_turn(seat)

    def finish(self, ending, winners):
        if winners == [0]:
            super().finish(ending, winners)


def rounds_needed(weights: Weights, dice: str) -> int:
    bot, state = Expert(), SETTINGS.opening()
    bot.WEIGHTS = weights
    table = StreamTable(dice, [bot, Bot()])
    table.play_out(
        UntilTheExpertIsDone(SETTINGS.board, SETTINGS.rules, state, table, SETTINGS.max_rounds)
    )
    return state.round


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=10)
    parser.add_argument("--games", type=int, default=700)
    given = parser.parse_args()
    random, logs = np.random.default_rng(1), np.log(Expert.WEIGHTS)
    for step in range(given.steps):
        nudges = random.choice([-1, 1], (given.games, len(logs)))
        rounds = [
            rounds_needed(Weights(*np.exp(logs + NUDGE * nudge).tolist()), f"fit/{step}/{game}")
            for game, nudge in enumerate(nudges)
        ]
        slopes = np.linalg.lstsq(np.c_[nudges, np.ones(given.games)], rounds)[0][:-1]
        logs -= np.clip(STEP * slopes, -NUDGE, NUDGE)
        print(f"Step {step + 1}: {np.mean(rounds):.1f} rounds", flush=True)
    print(Weights(*np.exp(logs).round(2).tolist()))


if __name__ == "__main__":
    main()
