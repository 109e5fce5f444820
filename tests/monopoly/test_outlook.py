from collections import Counter

import numpy as np
import pytest

from boardlab.engine.tables.fast import FastTable
from boardlab.monopoly import Bot, Pass, Place, Roll, Rules
from boardlab.monopoly.board import Board, Square
from boardlab.monopoly.game import SPEC
from boardlab.monopoly.odds.outlook import turn_odds
from tests.monopoly import oracle
from tests.monopoly.helpers import HUNGARY, ORANGE, RAILWAYS, UTILITIES, built, start


@pytest.mark.parametrize(
    "place", [Place(0), Place(29), Place(24, doubles=2), Place(10, jail=1), Place(10, jail=3)]
)
@pytest.mark.parametrize("again", [False, True])
def test_landings_and_jail_equal_brute_force(place, again):
    reach, jailed = np.zeros(41), Counter()
    for path, cause, chance in oracle.whole_turns(place, "hungary", pay=False, again=again):
        reach[list({40 if attempt else square for square, _, attempt in path})] += float(chance)
        jailed[cause] += float(chance)
    del jailed[None]
    outlook = turn_odds(HUNGARY, Rules(roll_again_after_jail=again)).outlook(place)
    assert np.allclose(outlook.reach, reach, atol=1e-12)
    assert outlook.jailed == pytest.approx(jailed)


def test_with_no_limit_on_doubles_the_turn_is_followed_to_its_end():
    ring = Board("Ring", 1, 1, 1, (Square("start", "S"), *[Square("parking", "P")] * 119))
    reach = turn_odds(ring, Rules(dice=(2, 2), doubles_limit=None)).outlook(Place(0)).reach
    # A turn is doubles of 2 or 4, each with chance 1/4, until a 3 ends it on an odd square.
    assert reach[[3, 5, 7]] == pytest.approx([1 / 2, 1 / 8, 1 / 8 + 1 / 32])
    assert reach[1::2].sum() == pytest.approx(1, abs=1e-11)


def test_the_rent_at_risk_of_a_last_roll_by_hand():
    view = start({"deeds": [13]}, {"deeds": [11, 12, 15]}, mortgaged=[11]).view
    risk = turn_odds(HUNGARY, Rules()).outlook(Place(4, doubles=2)).rent_at_risk(view, 0)
    # A double now means jail. A 3 draws a card: 1 leads to the utility, 2 to the railway.
    by_card = 2 / 36 / 16
    utility = 4 / 36 * 8 * 400 + by_card * 7 * 400
    assert risk == pytest.approx({12: utility, 15: 2 / 36 * 2_500 + 2 * by_card * 5_000})


class Idler(Bot):
    def decide(self, view, decision):
        return Roll() if decision.kind == "roll" else Pass()


def test_the_rent_at_risk_is_the_mean_rent_of_real_turns():
    landlord = {"deeds": [*ORANGE, *RAILWAYS, *UTILITIES]}
    position = {"players": {"A": {"cash": 10**9}, "B": landlord}, "buildings": built(ORANGE, 1)}
    rules = Rules(cards_with_replacement=True, auctions=False)
    settings, rents = SPEC.settings(["A", "B"], rules=rules), []

    class Table(FastTable):
        def ask(self, decision):
            return Idler().decide(self.referee.view, decision)

        def tell(
            self, kind, player=None, square=None, cash=0, other=None, amount=None, detail=None
        ):
            rents[-1] -= cash if kind == "rent" else 0

    table = Table(1, ())
    table.referee = settings.referee(settings.opening(position), table)
    view = table.referee.view
    token = view.state.tokens[0]
    for _ in range(20_000):
        token.square, token.jail = 2, 0
        rents.append(0)
        table.referee.take_turn(0)
    risk = sum(turn_odds(HUNGARY, rules).outlook(Place(2)).rent_at_risk(view, 0).values())
    assert abs(np.mean(rents) - risk) < 3.5 * np.std(rents) / len(rents) ** 0.5 < 0.06 * risk
