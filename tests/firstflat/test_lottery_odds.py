import itertools
import math
from fractions import Fraction as F

import icepool
import pytest
import sympy

from boardlab import BoardlabError, firstflat
from boardlab.firstflat import Lottery, Rules, odds

STANDARD = odds.LotteryOdds()
HITS = [F(5, 6), F(5, 36), F(5, 216), F(5, 1296), F(5, 7776), F(1, 7776)]


def icepool_ticket(prizes, sides=6):
    hits = (icepool.d(sides) == 1).if_else(1, 0).explode([1], depth=len(prizes) - 1)
    return hits.map(lambda count: [0, *prizes][count])


def chances(die):
    return {outcome: F(count, die.denominator()) for outcome, count in die.items()}


def test_the_plain_ticket():
    assert dict(firstflat.lottery()) == dict(zip([0, 5, 25, 125, 625, 3125], HITS, strict=True))
    assert list(STANDARD.hits()) == HITS
    assert (STANDARD.mean(), STANDARD.variance()) == (F(4975, 1944), F(5966171375, 3779136))


@pytest.mark.parametrize("pot", [0, 100])
def test_the_pot_that_is_won_includes_the_stake(pot):
    payouts = [0, 5, *(prize + pot + 5 for prize in (25, 125, 625, 3125))]
    assert dict(firstflat.lottery(pot)) == dict(zip(payouts, HITS, strict=True))


def test_the_break_even_pots():
    assert STANDARD.jackpot_chance() == F(1, 36)
    assert STANDARD.break_even() == (F(4475, 54), 139)
    assert STANDARD.gain(139) == STANDARD.gain()
    assert STANDARD.gain(82) < 0 < STANDARD.gain(83)


def test_a_pot_that_needs_more_hits_than_the_cap_never_breaks_even():
    assert odds.LotteryOdds(Lottery(jackpot_hits=6)).break_even() == (math.inf, math.inf)


def test_the_streak_is_an_absorbing_chain():
    chain = STANDARD.chain()
    assert list(chain.absorption_probabilities(exact=True).iloc[0]) == HITS
    assert chain.steps_to_absorption(exact=True).iloc[0] == sum(F(1, 6**n) for n in range(5))
    assert chain.graph().number_of_nodes() == 11
    assert STANDARD.chain("hu").states[-2] == "625\u00a0Ft (4 találat)"


def test_another_design_agrees_with_icepool():
    mine = odds.LotteryOdds(Lottery(sides=4, prizes=(1, 7), factor=3, cap=4))
    theirs = icepool_ticket([1, 7, 21, 63], sides=4)
    assert dict(mine.payouts()) == chances(theirs)
    assert (mine.mean(), mine.variance()) == (theirs.mean(), theirs.variance())


def test_a_fair_lottery_can_be_designed():
    assert odds.LotteryOdds(Lottery(prizes=(6,), factor=6, stake=5, cap=5)).gain() == F(-2, 3)
    assert odds.LotteryOdds(Lottery(prizes=(6,), factor=1)).gain() == 0


def test_without_a_cap_the_variance_is_infinite_and_with_factor_6_the_mean_too():
    endless = odds.LotteryOdds(Lottery(cap=None))
    assert (endless.mean(), endless.variance()) == (F(25, 6), math.inf)
    wild = odds.LotteryOdds(Lottery(cap=None, factor=6))
    assert (wild.mean(), wild.variance()) == (math.inf, math.inf)
    with pytest.raises(BoardlabError, match="set a high cap"):
        endless.payouts()


def test_endless_moments_agree_with_sympy():
    n = sympy.Symbol("n", integer=True)

    def moment(power):
        tail = sympy.expand((3 * 2 ** (n - 1) + 45) ** power * sympy.Rational(5, 6) / 6**n)
        series = sum(sympy.summation(term, (n, 2, sympy.oo)) for term in tail.as_ordered_terms())
        return F(str(sympy.nsimplify(series))) + F(5, 36) * 3**power

    endless = odds.LotteryOdds(Lottery(prizes=(3,), factor=2, cap=None))
    assert (endless.mean(40), endless.variance(40)) == (moment(1), moment(2) - moment(1) ** 2)


@pytest.mark.parametrize("tickets", [1, 5, 7, 20])
@pytest.mark.parametrize("pot", [None, 12])
def test_the_chance_of_being_ahead_agrees_with_icepool(tickets, pot):
    extra, spent = (0, tickets) if pot is None else (pot + 5, 5 * tickets)
    one = icepool_ticket([5, *(prize + extra for prize in (25, 125, 625, 3125))])
    total = chances(tickets @ one.clip(max_outcome=spent + 1))
    behind = sum(p for payout, p in total.items() if payout < spent)
    even = total.get(spent, 0)
    assert STANDARD.balance(tickets, pot) == (behind, even, 1 - behind - even)


def test_being_ahead_without_a_cap_counts_the_long_streaks():
    endless = odds.LotteryOdds(Lottery(prizes=(1,), factor=2, cap=None))
    capped = odds.LotteryOdds(Lottery(prizes=(1,), factor=2, cap=12))
    assert endless.balance(30) == capped.balance(30)


def test_a_free_ticket_or_an_empty_prize_has_a_balance_too():
    assert odds.LotteryOdds(Lottery(stake=0)).balance(2) == (0, F(25, 36), F(11, 36))
    assert odds.LotteryOdds(Lottery(prizes=(0,), cap=5)).balance(3) == (1, 0, 0)


@pytest.mark.parametrize("cap", [5, None])
def test_samples_follow_the_exact_odds(cap):
    tickets = odds.LotteryOdds(Lottery(cap=cap)).sample(300_000, jackpot=10, seed=1)
    for hits in range(5):
        expected = 300_000 * HITS[hits]
        assert abs((tickets.hits == hits).sum() - expected) < 4 * math.sqrt(expected)
    assert (
        tickets.payout == 5.0**tickets.hits * (tickets.hits > 0) + 15 * (tickets.hits > 1)
    ).all()


def test_one_ticket_can_be_played_with_given_dice():
    faces = iter([5, 5, 2])
    assert STANDARD.play(lambda dice: dice.showing([next(faces)]), jackpot=10) == (2, 40, 0)


def test_the_pot_grows_as_derived_by_hand():
    pot = odds.JackpotOdds()
    assert dict(pot.after(2)) == {0: F(1, 36), 5: F(35, 36**2), 10: F(35, 36) ** 2}
    assert list(pot.growth(30)) == [175 * (1 - F(35, 36) ** n) for n in range(31)]


def test_the_pot_when_won_is_geometric():
    pot = odds.JackpotOdds()
    assert dict(pot.when_won(2)) == {5: F(1, 36), 10: F(35, 36**2)}
    assert pot.mean_when_won() == 180
    waiting = odds.JackpotOdds(threshold=140, start=20)
    assert (waiting.when_won().index[0], waiting.mean_when_won()) == (145, 320)
    assert dict(waiting.after(7)) == {27: 1}


def test_luck_rolls_move_the_pot_too():
    pots = dict.fromkeys([61, 91, 106, 181], F(0))
    for throw in itertools.product(range(1, 7), repeat=3):
        pots[{10: 106, 12: 181, 17: 61}.get(sum(throw), 91)] += F(1, 216)
    assert dict(odds.JackpotOdds(threshold=1000, start=90).after(1, luck_rolls=1)) == pots


@pytest.mark.parametrize(
    ("ask", "complaint"),
    [
        (lambda: firstflat.lottery(-1), "jackpot must be a whole number"),
        (lambda: firstflat.lottery(True), "jackpot must be a whole number"),
        (lambda: odds.LotteryOdds(Rules()), "must be a firstflat.Lottery"),
        (lambda: STANDARD.sample(10**9), "tickets must be a whole number"),
        (lambda: odds.LotteryOdds(Lottery(stake=10**9)).balance(99), "too much"),
        (
            lambda: odds.JackpotOdds(9, rules=Rules(lottery=Lottery(stake=0))).mean_when_won(),
            "nobody ever wins",
        ),
    ],
)
def test_bad_questions_are_refused(ask, complaint):
    with pytest.raises(BoardlabError, match=complaint):
        ask()


def test_every_prize_listed_is_paid_unless_a_cap_says_otherwise():
    six = (1, 2, 3, 4, 5, 600)
    assert odds.LotteryOdds(Lottery(prizes=six)).payouts()[600] == F(1, 6**6)
    assert odds.LotteryOdds(Lottery(prizes=six, cap=5)).payouts().index.max() == 5


def test_a_list_of_prizes_goes_on_only_if_a_factor_or_a_cap_says_so():
    two = odds.LotteryOdds(Lottery(prizes=(100, 200)))
    assert two.payouts().to_dict() == {0: F(5, 6), 100: F(5, 36), 200: F(1, 36)}
    assert Lottery(prizes=(5,)).cap == 1
    assert Lottery(prizes=(6,), factor=5) == Lottery(prizes=(6,), cap=5)
    assert Lottery(prizes=(6,), factor=5).prize(5) == 3750
