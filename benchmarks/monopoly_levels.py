"""How strong Monopoly's levels are in four-player games, where par is 25%.

    python benchmarks/monopoly_levels.py [--games 2000] [--jobs 1] [ROW ...]

Seats rotate within each deal, and no bot was tuned on this seed. It exits with 1 if a target is
missed.
"""

import argparse
import sys

import boardlab
from boardlab.monopoly import Bot, Bundle, Offer

SEED = 20_260
#: By row: the bot, the three that it plays against, and the least share that it must win.
WINS = {
    "odds": ("odds", "sensible", 0.40),
    "expert": ("expert", "odds", 0.33),
    "expert-sensible": ("expert", "sensible", 0.40),
}
MOST_GAINED_BY_BUYING = 0.05


class Buyer(Bot):
    """Before each roll it offers more and more cash for a lot that would complete a group."""

    def propose(self, view, seat):
        offers = []
        for group in view.board.colour_groups:
            lacking = [lot for lot in group if view.state.owner[lot] != seat]
            if len(lacking) == 1 and (owner := view.state.owner[lacking[0]]) is not None:
                listed = view.board.squares[lacking[0]].price
                prices = (int(listed * times) for times in (1.5, 2, 2.7, 3.5, 5, 7))
                offers += [Offer(owner, Bundle(cash=p), Bundle((*lacking,))) for p in prices]
        offers = [offer for offer in offers if offer.give.cash + view.fine <= view.state.cash[seat]]
        if view.notes.offers < len(offers):
            return offers[view.notes.offers]
        return super().propose(view, seat)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", default=[*WINS, "buyer"])
    parser.add_argument("--games", type=int, default=2_000)
    parser.add_argument("--jobs", type=int, default=1)
    given, missed = parser.parse_args(), False

    def play(bots, against):
        options = {"against": against, "players": 4, "seed": SEED, "jobs": given.jobs}
        result = boardlab.tournament("monopoly", bots, given.games, **options)
        print(f"Against three {against} bots:", result.standings.to_string(), sep="\n", flush=True)
        return result

    for row in given.rows:
        if row == "buyer":
            result = play({"buyer": Buyer, "sensible": "sensible"}, "expert")
            gain = result.lead("buyer", over="sensible")
            print(f"Buying gains {gain}; the target is at most {MOST_GAINED_BY_BUYING}.")
            missed |= gain.value > MOST_GAINED_BY_BUYING
        else:
            bot, against, target = WINS[row]
            missed |= play([bot], against).standings.win_rate[bot] < target
            print(f"The target is {target:.0%}.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
