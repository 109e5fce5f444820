"""Hidden rolls against published answers and against trying every policy."""

import itertools
import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

import boardlab
from boardlab import BoardlabError
from boardlab.kit import Chance, Decision, End, Roll, Ruleset, dice, die, distribution, hand
from tests.ui.table.visit import visit

DOORS = (1, 2, 3)


def monty_hall(host):
    def step(state, roll, choose):
        car = roll(die(3), hidden=True)
        pick = choose(0, DOORS)
        opened = roll(host(car, pick))
        if opened == car:
            return End()
        [other] = set(DOORS) - {pick, opened}
        final = other if choose(0, ["stay", "switch"]) == "switch" else pick
        return End(winner=0 if final == car else None)

    return Ruleset(step, "start")


def knowing(car, pick):
    return Chance([door for door in DOORS if door not in (car, pick)])


def ignorant(car, pick):
    return Chance([door for door in DOORS if door != pick])


def lazy(car, pick):
    return Chance([min(knowing(car, pick).outcomes)])


@pytest.mark.parametrize(
    ("host", "value", "if_2_is_opened", "if_3_is_opened"),
    [(knowing, "2/3", "2/3", "2/3"), (ignorant, "1/3", None, None), (lazy, "2/3", "1/2", "1")],
)
def test_monty_hall_with_each_host(host, value, if_2_is_opened, if_3_is_opened):
    """Rosenthal's "Monty Hall, Monty Fall, Monty Crawl"."""
    game = monty_hall(host)
    best = game.solve(exact=True)
    assert best.value == Fraction(value) == game.value("best", exact=True)
    for opened, switching in ((2, if_2_is_opened or "1/2"), (3, if_3_is_opened or "1/2")):
        decision = Decision(0, "start", ("stay", "switch"), rolled=(opened,), chosen=(1,))
        assert best.option_values(decision) == [1 - Fraction(switching), Fraction(switching)]


def test_a_policy_sees_no_hidden_roll_and_its_table_shows_what_it_sees():
    game, seen = monty_hall(knowing), set()

    def staying(decision):
        seen.add(decision.rolled)
        return decision.options[0]

    assert game.value(staying, exact=True) == Fraction(1, 3) and seen == {(), (2,), (3,)}
    assert game.scores("best") == {0: Fraction(1, 3), 1: Fraction(2, 3)}
    table = game.solve().table()
    assert list(table) == ["seat", "state", "options", "rolled", "chosen", "best", "value"]
    assert len(table) == 7 and set(table.best[table.chosen != ()]) == {"switch"}
    won = boardlab.simulate(game, games=900)["winner"].count() / 900
    assert won == pytest.approx(2 / 3, abs=0.05)


def test_what_was_offered_earlier_is_remembered():
    def step(state, roll, choose):
        coin = roll(die(2), hidden=True)
        choose(0, ["on", "odd"] if coin == 1 else ["on", "even"])
        return End(score=choose(0, [1, 2]) == coin)

    best = Ruleset(step, 0).solve()
    assert best.value == 1 and "asked" in best.table()


def any_game(rng, players):
    """Who is asked, the options, the signal's odds and the winner all depend on a secret."""
    prior = Chance({secret: rng.randint(1, 3) for secret in range(3)})
    offers = [rng.choice(["ab", "ab", "ac"]) for _ in range(3)]
    keys = list(itertools.product(range(3), "abc"))
    signals = {key: Chance({0: rng.randint(0, 3), 1: rng.randint(1, 3)}) for key in keys}
    winners = {(*key, last): rng.choice([0, players - 1, None]) for key in keys for last in "xy"}

    def step(state, roll, choose):
        secret = roll(prior, hidden=True)
        first = choose(0, offers[secret])
        roll(signals[secret, first])
        return End(winners[secret, first, choose(players - 1, "xy")])

    def by_trying_all():
        def total(offer, first, signal, last):
            worth = {0: 1, 1: 0, None: Fraction(players - 1, 2)}
            return sum(
                chance
                * distribution(signals[secret, first]).get(signal, 0)
                * worth[winners[secret, first, last]]
                for secret, chance in distribution(prior).items()
                if offers[secret] == offer
            )

        answer = max if players == 1 else min
        return sum(
            max(
                answer(
                    total(offer, first, 0, x) + total(offer, first, 1, y)
                    for x in "xy"
                    for y in "xy"
                )
                for first in offer
            )
            for offer in set(offers)
        )

    return Ruleset(step, 0, players), by_trying_all()


@pytest.mark.parametrize("players", [1, 2])
def test_the_value_is_that_of_the_best_of_all_policies(players):
    rng = random.Random(players)
    for _ in range(40):
        game, value = any_game(rng, players)
        assert game.solve(exact=True).value == value == game.value("best", exact=True)


def test_a_hole_card_is_weighed_by_the_cards_that_are_dealt_after_it():
    deck = Counter({"ace": 2, "king": 3})

    def step(state, roll, choose):
        [hole] = roll(hand(deck, 1), hidden=True)
        roll(hand(deck - Counter([hole]), 2))
        return End(score=choose(0, ["ace", "king"]) == hole)

    best = Ruleset(step, 0).solve(exact=True)
    values = {
        decision.rolled[0]: best.option_values(decision)[0] for decision, _, _ in best.decisions()
    }
    assert values == {
        ("ace", "ace"): 0,
        ("ace", "king"): Fraction(1, 3),
        ("king", "king"): Fraction(2, 3),
    }


def test_a_hidden_roll_that_goes_into_the_state_is_seen_in_the_next_step():
    def step(coin, roll, choose):
        return End(score=choose(0, [1, 2]) == coin) if coin else roll(die(2), hidden=True)

    assert Ruleset(step, 0).solve().value == 1


def test_options_that_cannot_be_compared_are_refused_after_a_hidden_roll():
    def step(state, roll, choose):
        roll(die(2), hidden=True)
        return End(score=choose(0, [lambda: 1, lambda: 2])())

    with pytest.raises(BoardlabError, match="can be compared"):
        Ruleset(step, 0).solve()


def which_die(state, roll, choose):
    sides = roll(Chance(["four", "eight"]), hidden=True)
    if sides == "eight":
        roll(dice(6, 6, by_total=True), hidden=True)
    roll(icepool.d4 if sides == "four" else Chance([8, 7, 6, 5, 4, 3, 2, 1]))
    return End(
        winner=0
        if choose(0, ["small", "large"]) == ("small" if sides == "four" else "large")
        else None
    )


@pytest.mark.parametrize("lang", ["en", "hu"])
def test_games_that_differ_only_in_their_secret_look_the_same(lang, tmp_path):
    ruleset, looks = Ruleset(which_die, 0), {}
    for seed in range(40):
        game = ruleset.Game(["Anna"], seed=seed, real_dice=True)
        game.act(Roll())
        if game.decision.about.rolled != (3,):
            continue
        table = visit(game, lang)
        pages = []
        for tab in table.buttons("tabs"):
            table.click(tab)
            pages.append(table.settled() + table.text("log") + table.text("middle"))
        shown = repr((pages, game.journal.events, game.decision, game.view.state))
        game.save(path := tmp_path / "game.json")
        game = boardlab.load(path, game=ruleset)
        game.act("small")
        secret = next(event.detail for event in game.journal.events if event.kind == "reveal")
        assert bool(game.winners) == (secret == "four") and secret in visit(game).text("log")
        game.save(path)
        assert boardlab.load(path, game=ruleset).replay().winners == game.winners
        looks[secret] = shown
    assert looks["four"] == looks["eight"] and "four" not in looks["four"]
    assert ("66.67%" if lang == "en" else "66,67%") in looks["four"]


def test_a_die_may_be_an_option():
    def step(state, roll, choose):
        taken = choose(0, [3, die(6), die(4)])
        return End(score=taken if isinstance(taken, int) else roll(taken))

    game = Ruleset(step, 0)
    assert game.solve(exact=True).value == game.value("best", exact=True) == 3.5
    assert game.Game(["Anna"], bots=True).over
