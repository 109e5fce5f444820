"""How often a square's count of landings falls inside the 95% band of chance.

    python benchmarks/band.py

Each line gives the coverage averaged over the squares, and that of the worst square. Square 30,
where nobody rests, is left out.
"""

import argparse
import sys
from collections import defaultdict
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
from tqdm import trange

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from boardlab.markov.count_band import CountBand
from boardlab.monopoly import Bot, Rules
from boardlab.monopoly.odds.landings import START, step_chain
from tests.monopoly.helpers import HUNGARY
from tests.monopoly.watching import Stays, tally, walk_counts, watch

ROLLS = (10, 30, 100, 300, 1_000, 5_000)


@cache
def band_for(paying: Fraction) -> CountBand:
    return CountBand(step_chain(HUNGARY, Rules(), paying), lambda place: place.row(HUNGARY), 41)


def show(title: str, inside: dict[int, list[np.ndarray]]) -> None:
    print(title)
    for rolls, trials in inside.items():
        coverage = np.mean(trials, axis=0)
        coverage[30] = np.nan
        print(
            f"{rolls:8,} rolls{len(trials):8,} trials   mean {np.nanmean(coverage):.1%}"
            f"   worst {np.nanmin(coverage):.1%} (row {np.nanargmin(coverage)})"
        )


def walks(paying: Fraction, count: int) -> dict[int, list[np.ndarray]]:
    chain, inside = step_chain(HUNGARY, Rules(), paying), {}
    rows = [place.row(HUNGARY) for place in chain.states]
    for rolls, counts in walk_counts(chain, rows, START, ROLLS, count, seed=1):
        _, low, high = band_for(paying).after([(START, rolls)])
        inside[rolls] = list((low <= counts) & (counts <= high))
    return inside


def games(bot: type[Bot], rules: Rules, count: int) -> dict[int, list[np.ndarray]]:
    """A trial is the first rolls of four-player games played one after another.

    As in the live chart, the chain pays at once as often as the players did, to a tenth.
    """
    inside, seed = defaultdict(list), 0
    for _ in trange(count, leave=False, disable=None):
        tables, played = [], 0
        while played < ROLLS[-1]:
            tables.append(watch(bot, HUNGARY, rules, seed, rounds=1_100))
            played, seed = played + len(tables[-1].rests), seed + 1
        for rolls in ROLLS:
            counts, lengths, paid = np.zeros(41), [], []
            for table in tables:
                if rests := table.rests[: rolls - sum(lengths)]:
                    more, by_seat = tally(rests)
                    counts, lengths = counts + more, lengths + by_seat
                    paid += [at_once for after, at_once in table.stays if after < len(rests)]
            paying = Fraction(round(10 * np.mean(paid)), 10) if paid else Fraction(1)
            _, low, high = band_for(paying).after((START, steps) for steps in lengths)
            inside[rolls].append((low <= counts) & (counts <= high))
    return inside


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--walks", type=int, default=10_000)
    parser.add_argument("--trials", type=int, default=200, help="of real games")
    arguments = parser.parse_args()
    show("Walks of the chain, paying", walks(Fraction(1), arguments.walks))
    show("Walks of the chain, staying", walks(Fraction(0), arguments.walks))
    assumed = Rules(cards_with_replacement=True, starting_cash=10**12)
    show("Games under the chain's assumptions", games(Stays, assumed, arguments.trials))
    show("Games by the rulebook, sensible bots", games(Bot, Rules(), arguments.trials))


if __name__ == "__main__":
    main()
