"""The first win of the jackpot within a game: by hand, by the real rules, and in simulations."""

from collections import Counter
from fractions import Fraction

import pytest

import boardlab
from boardlab import BoardlabError, firstflat, simulation
from boardlab.firstflat import Lottery, PlayLottery, Rules
from boardlab.firstflat.odds import JackpotOdds
from boardlab.firstflat.referee.fortune import luck_roll
from boardlab.firstflat.referee.lottery import play_ticket
from boardlab.firstflat.referee.sandbox import ME, Sandbox
from boardlab.plots import games as plots
from tests.ui.table.visit import visit


def test_with_no_luck_rolls_the_wait_is_geometric():
    win = JackpotOdds().within(10, exact=True)
    assert win.chance == 1 - Fraction(35, 36) ** 10
    assert win.sizes.to_dict() == {5 * n + 5: Fraction(35**n, 36 ** (n + 1)) for n in range(10)}


def test_one_luck_roll_before_a_ticket_by_hand():
    # Of 216 throws, 27 add 15, 25 double the pot and 3 take a third of it.
    win = JackpotOdds(start=90).in_order("LT", exact=True)
    ways = {65: 3, 95: 161, 110: 27, 185: 25}
    assert win.by_size == {pot: Fraction(count, 216 * 36) for pot, count in ways.items()}
    assert JackpotOdds(140, start=90).in_order("LT", exact=True)[:2] == (Fraction(25, 7776), 185)
    assert JackpotOdds(140, start=90).in_order("TL")[:2] == (0, None)


def test_it_agrees_with_the_referee_run_down_every_branch():
    rules, order = Rules(lottery=Lottery(sides=2, cap=2)), "LTLT"

    def first_pot_won(play):
        for step in order:
            pot = play.view.jackpot
            if step == "L":
                luck_roll(play, ME)
            elif play_ticket(play, ME, rules.lottery, pot >= 30) and not play.view.jackpot:
                return pot + 5
        return None

    odds = Sandbox(firstflat.Game(["A"]).board, rules, cash=50, jackpot=20).odds(first_pot_won)
    del odds[None]
    model = JackpotOdds(30, 20, rules=rules)
    assert model.in_order(order, exact=True).by_size == odds
    assert model.within(2, 2).by_size == pytest.approx({pot: float(p) for pot, p in odds.items()})


def test_several_orders_give_the_mean_of_their_chances():
    model = JackpotOdds()
    chance = model.in_order(["T", "T", "TT", ""], exact=True).chance
    assert chance == (2 * Fraction(1, 36) + 1 - Fraction(35, 36) ** 2) / 4


@pytest.mark.parametrize("order", ["LXT", [], 7, [3]])
def test_an_order_is_checked(order):
    with pytest.raises(BoardlabError, match="T for each ticket"):
        JackpotOdds().in_order(order)


class Gambler(firstflat.Bot):
    def lottery(self, view, decision):
        ticket = PlayLottery(jackpot=True)
        return ticket if ticket in view.options(decision) else firstflat.Pass()


def test_a_simulation_records_what_its_events_show_and_what_the_model_foretells():
    rules = Rules(lottery=Lottery(sides=3, prizes=(1, 2)), start_cash=1000)
    terms = {"rules": rules, "bots": Gambler, "max_rounds": 12, "record": ["jackpot", "events"]}
    games = boardlab.simulate("firstflat", 150, **terms)
    rows, events = simulation.records(games, "jackpot"), simulation.records(games, "events")
    for column, which in [("wins", events.detail == "won"), ("luck_rolls", events.kind == "luck")]:
        assert +Counter(rows[column].to_dict()) == Counter(events.game[which])
    assert rows.tickets.equals(rows.jackpot_tickets)
    seen, model = simulation.share(rows.wins > 0), JackpotOdds(rules=rules).in_order(rows.order)
    assert 0 < seen.low < model.chance < seen.high
    size = simulation.mean(rows.first_won[rows.wins > 0])
    assert size.low < model.mean < size.high
    exact, played = plots.jackpot(games, threshold=0).data
    assert (exact.y[0], played.y[0]) == pytest.approx((model.chance, seen.value))


def test_a_game_with_no_jackpot_says_so():
    with pytest.raises(BoardlabError, match="no jackpot"):
        boardlab.simulate("monopoly", 1, record="jackpot")


def test_the_tab_holds_the_games_played_against_their_exact_odds():
    game = firstflat.Game(list("ABCD"), seed=2, max_rounds=25)
    page = visit(game)
    game.fast_forward(200)
    page.click("Jackpot")
    page.fill("tab.jackpot_buyer", "always")
    page.fill("tab.jackpot", "won")
    chance = 1 - (35 / 36) ** (game.events().kind == "stake").sum()
    assert chance and f"is won in a game {chance:.1%}" in page.settled()
    exact, played = page.figure["data"]
    assert exact["y"][0] == pytest.approx(chance) and played["name"] == "Games played (1)"
