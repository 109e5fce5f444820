"""The luck, movement and money models against hand derivations and other libraries."""

import functools
import itertools
from fractions import Fraction as F

import icepool
import pytest
import sympy

from boardlab import BoardlabError, firstflat
from boardlab.firstflat import Go, Rules, UseTicket, odds
from boardlab.firstflat.odds.situation import situation
from boardlab.firstflat.odds.targets import Plan
from boardlab.firstflat.referee.movement import move_token
from tests.firstflat.helpers import anna, play, ring_board, start, throw

ALWAYS = {3: 4, 7: 8, 9: 10, 11: 13, 16: 18, 20: 21, 22: 1}
ARROWS = {3: [4], 7: [8], 9: [10], 11: [12, 13], 16: [17, 18], 20: [21], 22: [1]}


def on(square, steps):
    return (square + steps - 1) % 22 + 1


def test_the_luck_roll_is_three_dice():
    ways = [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1]
    assert dict(firstflat.luck()) == {total: F(n, 216) for total, n in enumerate(ways, 3)}


def test_other_luck_dice_agree_with_icepool():
    theirs = icepool.d4 + icepool.d8
    mine = firstflat.luck(rules=Rules(luck_dice=(4, 8)))
    assert dict(mine) == {total: F(count, 32) for total, count in theirs.items()}


def test_each_luck_result_has_its_worth_in_the_position():
    holding = {"cash": 2000, "items": ["kitchen"], "housing": 300, "jackpot": 90, "career": 2}
    table = odds.luck_table({**holding, "work": 7, "train": 2, "train_vip": True, "study": 1})
    by_hand = [-210, 20, 4, 55, 105, 30, 60, 0, 55, 0, 8, 0, 275, 7, 30, 500]
    assert list(table.worth) == by_hand
    assert dict(table.jackpot[table.jackpot != 0]) == {10: 15, 12: 90, 17: -30}
    assert table.chance.sum() == 1


def test_the_luck_table_reads_a_game_without_changing_it():
    game = start(5, items=["flat"], others={"Béla": {"items": ["flat"], "insurance": True}})
    assert odds.luck_table(game).loc[3, "worth"] == -2500
    assert odds.luck_table(game, "Béla", lang="hu").loc[3, ["text", "worth"]].tolist() == [
        "Lakástűz",
        0,
    ]
    assert anna(game).items == ["flat"]


def test_one_throw_can_be_given():
    assert odds.throw_luck(lambda dice: dice.showing([1, 1, 1])).effect == "fire"
    assert odds.throw_ticket(lambda dice: dice.showing([5, 2]), "plane") == (2, 5, 7)


def test_the_risk_of_fire_and_the_fair_price_of_insurance():
    risk = 1 - F(215, 216) ** 20
    assert (odds.fire_risk(0), odds.fire_risk(20)) == (0, risk)
    assert odds.insurance(20) == (risk, 3640, 3640 * risk, 60, 4)


@pytest.mark.parametrize("items", [["flat"], ["wardrobe"], ["bicycle", "kitchen"]])
def test_insurance_breaks_even_at_the_first_roll_that_makes_it_fair(items):
    rolls = odds.insurance(1, {"items": items}).break_even_rolls
    fair = [odds.insurance(count, {"items": items}).fair_price for count in (rolls - 1, rolls)]
    assert fair[0] < 60 <= fair[1]


def test_insuring_a_bicycle_never_pays():
    assert odds.insurance(500, {"items": ["bicycle"]}).break_even_rolls is None


def test_without_arrows_every_square_is_alike():
    assert dict(firstflat.landing(exact=True)) == dict.fromkeys(range(1, 23), F(1, 22))


def test_the_ring_with_every_arrow_taken_agrees_with_sympy():
    matrix = sympy.zeros(22)
    for square, steps in itertools.product(range(1, 23), range(1, 7)):
        landed = on(square, steps)
        matrix[square - 1, ALWAYS.get(landed, landed) - 1] += sympy.Rational(1, 6)
    (vector,) = (matrix.T - sympy.eye(22)).to_DM().to_field().nullspace().to_Matrix().tolist()
    theirs = [F(str(share / sum(vector))) for share in vector]
    assert list(firstflat.landing(arrows="always", exact=True)) == theirs
    assert list(firstflat.chain(arrows=ALWAYS).stationary(exact=True)) == theirs


def test_arrows_can_be_taken_by_chance_and_by_a_minister():
    row = firstflat.chain(arrows={11: {12: 1, 13: 2}}).matrix(exact=True).loc[10]
    assert list(row[[11, 12, 13]]) == [0, F(4, 18), F(5, 18)]
    row = firstflat.chain(arrows="always", minister=True).matrix(exact=True).loc[15]
    assert row[1] == F(2, 6)


def test_arrow_habits_are_read_from_the_game():
    game = throw(play(throw(start(8), 3), Go(13)), 1)
    assert odds.arrow_habits(game) == {2: {2: 1}, 11: {13: 1}}
    assert odds.arrow_habits(game, "Anna") == {11: {13: 1}}


@functools.cache
def best_column_by_hand(square, work, health):
    """No arrows and no bicycle; overtime while it can help."""
    chances = dict.fromkeys(["none", "a", "b", "c"], F(0))

    def add(chance, *state):
        for column, p in best_column_by_hand(*state).items():
            chances[column] += chance * p

    for to in range(square + 1, square + 7):
        if to > 22:
            paid = "none" if work < 2 else "a" if work < 3 else "b" if health < 2 else "c"
            chances[paid] += F(1, 6)
        elif to in (2, 5, 10, 13, 22):
            overtime = health > 0 and work < 2
            add(F(1, 6), to, work + 1 + overtime, health - overtime)
        elif to == 12:
            add(F(10, 1296), to, work + 1, health)
            add(F(27, 1296), to, work, health + 1)
            add(F(15, 1296), to, work, 2 * health)
            add(F(10, 1296), to, 2 * work, health)
            add(F(154, 1296), to, work, health)
        else:
            add(F(1, 6), to, work, health)
    return chances


@pytest.mark.parametrize(("square", "work", "health"), [(1, 0, 0), (9, 1, 2), (21, 1, 0)])
def test_the_chance_of_a_salary_in_a_lap(square, work, health):
    mine = odds.salary_chance({"square": square, "work": work, "health": health})
    assert dict(mine) == best_column_by_hand(square, work, health)


def test_what_one_ticket_can_reach():
    ways = [11, 12, 13, 14, 15, 16, 6, 5, 4, 3, 2, 1]
    assert dict(odds.ticket_reach()) == {steps: F(n, 36) for steps, n in enumerate(ways, 1)}
    assert dict(odds.ticket_reach("train")) == dict.fromkeys(range(1, 7), F(1, 6))


@pytest.mark.parametrize(
    ("target", "tickets", "miss"),
    [
        (2, {}, F(5, 6)),
        (4, {}, F(4, 6)),
        (5, {"train": 9}, F(5, 6) ** 3),
        (5, {"train": 2, "plane": 1}, F(5, 6) * F(5, 6) * F(22, 36)),
        (5, {"train": 2, "plane": 2}, F(5, 6) * F(22, 36) ** 2),
        (14, {"plane": 2}, 1),
        ([2, 5], {}, F(4, 6)),
    ],
)
def test_the_chance_of_a_target_on_this_move(target, tickets, miss):
    assert odds.reach(target, tickets) == 1 - miss


@functools.cache
def reach_by_hand(target, square, train, plane, moves):
    def stay(distances, train, plane):
        stops = [s for d in distances for s in [on(square, d), *ARROWS.get(on(square, d), [])]]
        if target in stops or moves == 1:
            return F(target in stops)
        return max(reach_by_hand(target, stop, train, plane, moves - 1) for stop in stops)

    @functools.cache
    def roll(dice, train, plane, used):
        again = [roll(1, train - 1, plane, used + 1)] if train and used < 2 else []
        again += [roll(2, train, plane - 1, used + 1)] if plane and used < 2 else []
        throws = list(itertools.product(range(1, 7), repeat=dice))
        return sum(max([stay({*t, sum(t)}, train, plane), *again]) for t in throws) / len(throws)

    return roll(1, train, plane, 0)


@pytest.mark.parametrize(("target", "square", "moves"), [(14, 1, 2), (1, 10, 3), (4, 17, 2)])
def test_the_plan_over_several_moves_agrees_with_a_plain_search(target, square, moves):
    mine = odds.reach(target, {"square": square, "train": 2, "plane": 1}, moves=moves)
    assert mine == reach_by_hand(target, square, 2, 1, moves)


def test_following_the_plan_under_the_real_rules_gives_its_chance():
    at, left = {"square": 15, "train": 1, "plane": 1, "career": 7}, [0]

    def follow(play, decision):
        me = play.player(0)
        choices = plan(me.square, me.train, me.plane, left[0]).choices(decision.about)
        return max(choices, key=choices.get)

    @functools.cache
    def plan(square, train, plane, moves):
        now = {**at, "square": square, "train": train, "plane": plane}
        return Plan(situation(now, None, None, None), 5, moves)

    def two_moves(view):
        for left[0] in (2, 1):
            move_token(view, 0)
            if view.player(0).square == 5:
                return True
        return False

    sandbox = situation(at, None, None, None)
    sandbox.policy = follow
    assert sandbox.odds(two_moves)[True] == odds.reach(5, at, moves=2)


def test_advice_counts_the_roll_that_stands_and_spends_no_ticket_on_a_tie():
    game = throw(start(1, train=1, plane=1), 1)
    both = 1 - F(5, 6) * F(22, 36)
    assert list(odds.advise(5, game).items()) == [
        (UseTicket("train"), both),
        (UseTicket("plane"), both),
        (Go(2), 0),
    ]
    assert (odds.reach(5, game), odds.reach(2, game)) == (both, 1)
    assert next(iter(odds.advise(20, game))) == Go(2)
    assert odds.reach_table(game)[5] == both
    assert odds.reach(2, game, "Béla") == F(1, 6)


def test_the_real_rate_of_the_loan():
    table = odds.loan_costs(3)
    assert list(table.loc[50, "paid"]) == [65, 75, 85]
    assert table.loc[(100, 1), "cost"] == F(31, 100)
    assert table.loc[(100, 1), "rate"] == pytest.approx(0.31)
    x = sympy.Symbol("x", positive=True)
    (growth,) = sympy.solve(10 / x + 65 / x**2 - 50)
    assert table.loc[(50, 2), "rate"] == pytest.approx(float(growth) - 1)
    assert odds.loan_costs(200).loc[(50, 200), "rate"] == pytest.approx(10 / 50)


def test_when_a_vip_card_has_paid_for_itself():
    assert dict(odds.vip_payback().tickets) == {"train_vip": 7, "plane_vip": 8, "both_vips": 7}


def test_when_the_bank_card_has_paid_for_itself(tmp_path):
    # Every move of a d4 on this ring is uniform. Paydays end on 1, 2, 3, 4 as 4 : 3 : 2 : 1.
    # Once banked, the money meets the interest square once on average before the bank square;
    # from the work square it is banked first with chance 2/3.
    board = ring_board(tmp_path, ["work", "interest", "bank"], changes=[('{ what = "luck" },', "")])
    card = odds.bank_card_payback(1000, board=board, rules=Rules(dice=(4,)))
    gain = 100 * (F(4, 10) + F(3, 10) * F(2, 3) + F(2, 10))
    assert card == (60, gain, 1)


@pytest.mark.parametrize(
    ("ask", "complaint"),
    [
        (lambda: firstflat.chain(arrows="allways"), "Did you mean “always”"),
        (lambda: firstflat.chain(arrows={7: 9}), "No arrows lead from square 7 to square 9"),
        (lambda: firstflat.chain(arrows={6: 10}), "No arrows lead"),
        (lambda: odds.reach(23), "target must be a whole number from 1 to 22"),
        (lambda: odds.reach(5, {"sqaure": 1}), "Did you mean “square”"),
        (lambda: odds.reach(5, 1), "Give a firstflat.Game"),
        (lambda: odds.reach(5, {"train": 50, "plane": 50}, moves=12), "too much"),
        (lambda: odds.reach(5, start(1), rules=Rules()), "its own board and rules"),
        (lambda: odds.advise(5, start(1)), "has rolled"),
    ],
)
def test_bad_questions_are_refused(ask, complaint):
    with pytest.raises(BoardlabError, match=complaint):
        ask()
