"""Shared tables by a clock that the test turns: whatever the players do, every game ends."""

import random
import time
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

import pytest

from boardlab import BoardlabError, monopoly
from boardlab._base.observers import Observers
from boardlab._base.text import Language
from boardlab.classroom.dashboard.order_form import OrderForm
from boardlab.classroom.dashboard.seat import Seat
from boardlab.classroom.model.order import Order
from boardlab.classroom.model.table import LiveTable, Player, Seating
from boardlab.ui.screen import Viewer
from tests.screens import Clock, Visit

EN = Language("en")


class Rows:
    """The one row of the database that a table reads and writes."""

    def __init__(self, clock):
        self.call_later, self.seating, self.save, self.code = clock.call_later, None, None, None
        self.is_full = False

    def insert(self, sql, class_id, code, seating, modified):
        self.code, self.seating = code, seating
        return 1

    def run(self, sql, *values):
        if sql.startswith("SELECT"):
            return [(self.code, self.seating, self.save)]
        if self.is_full:
            raise BoardlabError("The disk is full.")
        setattr(self, "save" if "SET save" in sql else "seating", values[0])
        return []


@dataclass(eq=False)
class Phone:
    online: bool = True
    presence: Observers = field(default_factory=Observers)

    def switch(self, online):
        self.online = online
        self.presence.notify()


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(time, "monotonic", lambda: clock.now)
    seeds = count(1)
    monkeypatch.setattr("secrets.randbits", lambda bits: next(seeds))
    return clock


def dealt(clock, game="monopoly", people=3, seats=3, code=None, terms=None, **order):
    players = tuple(Player(seat, name) for seat, name in enumerate("ABCD"[:people]))
    order = Order(game, terms or {"max_rounds": ""}, seats, "random", **order)
    table = LiveTable.create(Rows(clock), Seating(order, players), code=code)
    table.start(EN)
    return table, sit_down(table)


def sit_down(table):
    phones = [Phone() for _ in table.players]
    for seat, phone in enumerate(phones):
        table.presence.arrive(seat, phone)
    return phones


def awaited(table):
    return table.shared.game.decision.seat


def moves_made(table):
    return sum(map(len, table.shared.game.journal.timeline.answers))


def test_a_bot_makes_only_the_decision_that_ran_out_of_time(clock):
    table, _ = dealt(clock)
    clock.wait(29)
    assert not moves_made(table) and table.clock.wait.spent == 29
    clock.wait(2)
    assert moves_made(table) == 1 and not table.shared.absent
    assert table.clock.wait.spent == 1 and table.shared.game.journal.stood_in


def test_whoever_misses_two_decisions_has_a_bot_until_they_ask_to_play(clock):
    table, _ = dealt(clock, people=1)
    page = Visit(lambda host: Seat(host, table, 0), Viewer(role="student"), clock=clock)
    while not table.shared.absent:
        page.wait(1)
    assert len(table.shared.game.journal.stood_in) == 2 and "A bot plays for you." in page.text()
    page.click("I will play")
    while not table.clock.wait:
        page.wait(1)
    assert "Your move" in page.text()


def test_a_locked_phones_time_counts_from_when_it_is_awaited(clock):
    table, phones = dealt(clock, seconds=120)
    first = awaited(table)
    phones[sleeper := (first + 1) % 3].switch(False)
    clock.wait(100)
    while awaited(table) != sleeper:
        table.shared.act(table.shared.game.options[0], awaited(table))
    before = moves_made(table)
    clock.wait(119)
    assert moves_made(table) == before
    clock.wait(2)
    assert table.shared.absent == {sleeper}
    phones[sleeper].switch(True)
    assert not table.shared.absent


def test_an_offer_that_is_not_answered_lapses_and_stops_its_makers_clock(clock):
    table, _ = dealt(clock, terms={"preset": "short"})
    maker, game = awaited(table), table.shared.game
    deeds = game.view.deeds[partner := (maker + 1) % 3]
    clock.wait(5)
    generous = monopoly.Offer(partner, monopoly.Bundle(cash=60_000), monopoly.Bundle(deeds[:1]))
    table.shared.act(generous, maker)
    clock.wait(31)
    assert game.view.deeds[partner] == deeds and game.journal.events[-1].kind == "refuse"
    assert (awaited(table), table.clock.wait.spent) == (maker, 6)


def test_a_pause_stops_every_clock(clock):
    table, _ = dealt(clock, minutes=1)
    table.set_paused(True)
    clock.wait(3600)
    table.set_paused(False)
    assert not moves_made(table) and table.clock.seconds_left == 60


def test_friends_find_their_game_as_they_left_it(clock):
    table, phones = dealt(clock, code="BCDFGH", minutes=1)
    for phone in phones:
        phone.switch(False)
    clock.wait(3600)
    assert not moves_made(table) and table.clock.seconds_left == 60


@pytest.mark.parametrize("how", [LiveTable.call_last_round, LiveTable.play_out])
def test_the_teacher_can_end_a_table_that_all_have_left(clock, how):
    table, phones = dealt(clock, terms={"max_rounds": "12"})
    for phone in phones:
        phone.switch(False)
    clock.wait(600)
    assert table.is_deserted and not moves_made(table)
    how(table)
    clock.wait(5)
    assert table.shared.game.winners


def test_the_last_round_is_called_ahead_and_gives_all_as_many_turns(clock):
    table, _ = dealt(clock, minutes=5)
    notice = None
    while not table.is_over:
        if table.clock.is_last_round and notice is None:
            notice = table.clock.seconds_left
        table.shared.act(table.shared.game.journal.stand_in_move(), awaited(table))
        clock.wait(3)
    game = table.shared.game
    assert game.turn % 3 == 0 and notice > 25 and 200 < clock.now < 305


def test_more_minutes_take_back_a_last_round(clock):
    table, _ = dealt(clock, minutes=5)
    table.call_last_round()
    table.add_minutes(5)
    assert not table.clock.is_last_round and table.clock.seconds_left == 600


def test_a_table_names_its_trouble_and_goes_on_when_it_is_over(clock):
    table, _ = dealt(clock)
    table._records.is_full = True
    clock.wait(45)
    assert "disk is full" in table.clock.trouble and not moves_made(table)
    table._records.is_full = False
    clock.wait(6)
    assert moves_made(table) and not table.clock.trouble


def test_side_business_buys_no_time_without_end(clock):
    table, _ = dealt(clock, terms={"preset": "short"})
    seat, game = awaited(table), table.shared.game
    offer = monopoly.Offer(
        (seat + 1) % 3, monopoly.Bundle(game.view.deeds[seat][:1]), monopoly.Bundle(cash=1)
    )
    while not game.journal.stood_in:
        table.shared.act(offer, seat)
        table.shared.act(monopoly.WithdrawOffer(), seat)
        clock.wait(2)
    assert clock.now <= 92


def anything(chance, table, phones):
    """One player does something, allowed or not."""
    seat, game = chance.randrange(len(phones)), table.shared.game
    match chance.choice(["move"] * 6 + ["own move"] * 4 + ["phone", "excuse", "idle"]):
        case "phone":
            phones[seat].switch(not phones[seat].online)
        case "excuse":
            table.excuse(seat, chance.random() < 0.5)
        case "move" if awaited(table) < len(phones):
            table.shared.act(chance.choice(game.options), awaited(table))
        case "own move":
            table.shared.act(chance.choice(game.options_for(seat) or game.options), seat)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("game", "seats"), [("monopoly", 4), ("firstflat", 3), ("snakes", 3), ("shutbox", 1)]
)
def test_every_table_ends_in_its_minutes_whatever_the_players_do(clock, game, seats, seed):
    chance, minutes = random.Random(seed), 4
    table, phones = dealt(clock, game, chance.randint(1, seats), seats, minutes=minutes, seconds=15)
    lost_in_restarts = 0
    while not table.is_over:
        assert clock.now < 60 * minutes + lost_in_restarts + 2
        if chance.random() < 0.02:
            # The seconds since the last move are not stored, so they are played again.
            left = table.clock.seconds_left
            table.close()
            table = LiveTable(table._records, table.id)
            lost_in_restarts += table.clock.seconds_left - left
            phones = sit_down(table)
        try:
            anything(chance, table, phones)
        except BoardlabError:
            assert not table.clock.trouble
        clock.wait(chance.choice([0, 0.1, 1, 1, 2, 2, 3, 20]))
    assert table.shared.game.replay().winners == table.shared.game.winners


@pytest.mark.parametrize("seed", range(4))
def test_with_no_minutes_a_table_ends_while_anyone_is_at_it(clock, seed):
    chance = random.Random(seed)
    table, phones = dealt(clock, terms={"preset": "short", "max_rounds": "3"}, seconds=15)
    table.presence.arrive(0, Phone())
    while not table.is_over:
        assert clock.now < 9 * 20 * 15
        with suppress(BoardlabError):
            anything(chance, table, phones)
        clock.wait(chance.choice([0, 1, 10]))


def ordered(**fields):
    orders = []
    page = Visit(lambda host: OrderForm(host, "live.tables.deal", orders.append))
    for name, value in fields.items():
        assert not page.fill(name, value)
    page.click("Deal")
    orders[0].check()
    return page, orders[0]


@pytest.mark.parametrize(("minutes", "seats"), [("25", "4"), ("15", "4"), ("40", "4"), ("15", "2")])
def test_first_flat_is_dealt_so_that_a_flat_is_furnished_in_time(minutes, seats):
    page, order = ordered(game="firstflat", minutes=minutes, seats=seats)
    rounds = 60 * int(minutes) // (15 * int(seats))
    assert f"about {rounds} rounds" in page.text()
    board, rules, _ = order.read_terms()
    names = list("ABCD"[: int(seats)])
    games = [order.kind(names, board, rules, n, bots=True, max_rounds=rounds) for n in range(10)]
    assert sum(game.ending == "furnished" for game in games) >= 8


def test_a_variant_that_was_chosen_by_hand_stays():
    assert ordered()[1].terms["preset"] == "short"
    assert ordered(minutes="")[1].terms["preset"] == "standard"
    assert ordered(preset="standard", minutes="10")[1].terms["preset"] == "standard"
