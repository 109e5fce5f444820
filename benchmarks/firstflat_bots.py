"""How often each of First Flat's bots wins against three sensible ones. The expert should win 35%.

    python benchmarks/firstflat_bots.py [BOT ...] [--games 2000] [--jobs 1] [--quick]

Seats rotate within each deal. The expert's weights were fitted on other dice, by
`firstflat_fitting.py`.
"""

import argparse
import sys

import boardlab
from boardlab.firstflat import Rules

TARGET = 0.35
SEED = 20_261


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bots", nargs="*", default=["expert"])
    parser.add_argument("--games", type=int, default=2_000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--quick", action="store_true", help="play by Rules.quick()")
    given = parser.parse_args()
    rules = Rules.quick() if given.quick else None
    result = boardlab.tournament(
        "firstflat",
        given.bots,
        given.games,
        against="sensible",
        rules=rules,
        seed=SEED,
        jobs=given.jobs,
    )
    print(result)
    return int(not given.quick and result.standings.win_rate.get("expert", 1) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
