"""One long game, played by the real engine, against the exact models."""

from collections import Counter

import pytest
from scipy.stats import chisquare

from boardlab import firstflat
from boardlab.firstflat import Game, Go, Overtime, Pass, PlayLottery, Rules, Take, odds

HABIT = {9: 10, 11: 12, 22: 1}


class Wanderer(firstflat.Bot):
    """Takes some arrows, plays the lottery, hands in all it can, and buys nothing."""

    def decide(self, view, decision):
        options = view.options(decision)
        if decision.kind == "move":
            return Go(HABIT.get(options[0].square, options[0].square))
        if decision.kind == "salary":
            return options[-2]
        wishes = (PlayLottery(jackpot=True), Take("study"), Pass())
        return next((wish for wish in wishes if wish in options), options[0])


@pytest.fixture(scope="module")
def events():
    rules = Rules(start_cash=100_000)
    return Game(["Anna"], None, rules, seed=1, bots=Wanderer, max_rounds=20_000).events()


def fits(observed, chances):
    counts = Counter(observed)
    assert counts.keys() <= set(chances.index)
    expected = [float(chance) * counts.total() for chance in chances]
    return chisquare([counts[key] for key in chances.index], expected).pvalue > 0.001


def test_landings_agree_with_the_chain(events):
    shares = events[events.kind == "rest"].square.value_counts(normalize=True)
    theory = firstflat.landing(arrows=HABIT)
    assert (shares.reindex(theory.index, fill_value=0) - theory).abs().max() < 0.005
    assert (firstflat.landing() - theory).abs().max() > 0.03


def test_luck_rolls_agree_with_their_odds(events):
    assert fits(events[events.kind == "luck"].amount, firstflat.luck())


def test_lottery_tickets_agree_with_their_odds(events):
    hits = odds.LotteryOdds().hits()
    assert fits(
        events[events.kind == "lottery"].amount.clip(upper=2),
        hits.groupby(lambda count: min(count, 2)).sum(),
    )


def test_each_payout_is_one_that_the_model_lists_for_its_pot(events):
    pots, payouts = events[events.kind == "stake"].amount, events[events.kind == "lottery"].cash
    assert payouts.max() > 25
    for pot, payout in list(zip(pots, payouts, strict=True))[:300]:
        assert payout in firstflat.lottery(int(pot)).index


def test_first_paydays_agree_with_the_chance_of_a_salary():
    class Worker(Wanderer):
        def decide(self, view, decision):
            if decision.kind in ("work", "card"):
                helps = Overtime() in view.options(decision) and view.player(0).work < 2
                return Overtime() if helps else Take("work")
            return super().decide(view, decision)

    def first_payday(seed):
        game = Game(["Anna"], seed=seed, bots=Worker, max_rounds=15)
        paydays = (e for e in game.journal.events if e.kind in ("salary", "no_salary"))
        return next(paydays).detail or "none"

    theory = odds.salary_chance(arrows=HABIT)
    assert fits(map(first_payday, range(600)), theory[theory > 0])
