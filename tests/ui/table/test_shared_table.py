"""Several viewers of one game, as on the class server."""

import pickle
import random

import pytest

from boardlab import BoardlabError, firstflat, monopoly
from boardlab._games import game_type
from boardlab.ui.screen import Viewer
from boardlab.ui.table import coach
from boardlab.ui.table.messages import moving
from boardlab.ui.table.screen import TableScreen
from boardlab.ui.table.shared import SharedGame
from tests.ui.table.visit import TableVisit

HOLDINGS = {"players": {"A": {"deeds": [1, 3]}, "B": {"deeds": [6, 8, 9]}}}


def viewing(shared, *seats, **options):
    viewer = Viewer(id=str(seats), role="student", seats=frozenset(seats))
    return TableVisit(lambda host: TableScreen(host, shared, **options), viewer)


def three_at_a_table(save=None, **options):
    options = {"position": HOLDINGS, "real_dice": True} | options
    shared = SharedGame(monopoly.Game(list("ABC"), seed=1, paced=True, **options), save)
    return shared, *(viewing(shared, seat) for seat in range(3))


def forged(page, message):
    return page.send(message | {"revision": page.screen.shared.revision})


def test_only_the_player_who_is_asked_has_the_buttons_of_an_auction():
    shared, a, b, c = three_at_a_table()
    assert "A is playing" in b.text("middle")
    a.roll(2, 3)
    a.click("To auction")
    asked, *others = sorted((a, b, c), key=lambda page: not page.screen.table.is_asked)
    assert "Bid" in asked.buttons()
    for other in (*others, viewing(shared)):
        assert "Bid" not in other.buttons()
        assert "another player's" in forged(other, asked.buttons()["Bid"])
        assert "another player's" in forged(other, asked.buttons()["Pass"])
    assert shared.game.decision.other is None


def test_a_deal_is_answered_by_its_partner_alone():
    shared, a, b, c = three_at_a_table()
    a.click("Make a deal")
    a.fill("deed6", True)
    a.fill("cash0", "100")
    a.click("Make the offer")
    for other in (a, c):
        assert "Waiting for B to answer" in other.text("middle")
        assert forged(other, b.buttons()["Accept"])
        assert forged(other, moving(monopoly.Accept(), *other.screen.viewer.seats))
    b.click("Refuse")
    a.click("Make the offer")
    b.click("Accept")
    assert shared.game.view.state.owner[6] == 0
    assert "Make the offer" not in a.buttons()


def test_nobody_deals_or_builds_in_another_name():
    shared, _, b, _ = three_at_a_table()
    assert b.send({"type": "dialog", "name": "deal", "seat": 0})
    b.click("Make a deal")
    b.send({"type": "field", "name": "seat", "value": "0"})
    assert b.screen.table.seat == 1
    assert forged(b, moving(monopoly.Build(1), 0))
    assert forged(b, moving(monopoly.Build(1), -2))
    assert not shared.game.journal.events


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize(
    "kind", ["undo", "fast_forward", "pause", "look_back", "set_up", "resume", "upload", "download"]
)
def test_a_shared_or_a_lessons_game_is_only_played(kind, compact):
    shared, a, *_ = three_at_a_table()
    if compact:
        a = TableVisit(lambda host: TableScreen(host, shared, compact=True, tabs=()))
    a.roll(1, 2)
    revision, content = shared.revision, shared.game.journal.pack()
    message = {
        "type": kind,
        "turns": 10,
        "value": "1",
        "key": "a",
        "file": "a",
        "size": len(content),
    }
    assert "cannot be done" in a.send(message, content)
    assert (a.screen.shared.revision, shared.paused, a.downloads) == (revision, False, {})
    assert not a.page.store.entries("games/monopoly")


def test_a_player_cannot_say_that_time_is_up():
    rules = monopoly.Rules(variant="timed")
    shared, a, *_ = three_at_a_table(rules=rules)
    assert forged(a, {"type": "move", "move": {"move": "TimeUp"}, "seat": 0})
    assert not shared.game.view.state.time_up


def test_what_one_types_and_clicks_outlasts_the_moves_of_others():
    shared, a, b, c = three_at_a_table()
    c.click("Make a deal")
    c.fill("cash2", "700")
    b.click("Build or mortgage")
    a.fill("die0", "1")
    a.fill("die1", "1")
    enter = a.buttons()["Enter"]
    b.click("House −5,000: Lestár tér")
    build = b.buttons()["House −5,000: Nagykőrösi út"]
    assert not a.send(enter)
    assert "moved on" in a.send(enter)
    assert not b.send(build)
    assert "moved on" in b.send(build)
    assert shared.game.standings().loc["B", "houses"] == 2
    assert c.screen.table.values == {"cash2": "700"}


def test_the_host_paces_bots_and_stand_ins_and_can_stop_everybody():
    shared, a, b, _ = three_at_a_table(real_dice=False, bots=["C"])
    assert shared.step_due_ms() is None
    shared.set_absent({0})
    assert "stands in" in b.text("players")
    assert a.due("step") is None
    forged(a, {"type": "step"})
    assert not shared.game.journal.events
    while shared.step_due_ms() is not None:
        shared.step()
    assert shared.game.decision.player == "B"
    answer = b.buttons()["Roll"]
    shared.set_paused(True)
    assert "paused" in b.text("middle")
    assert "paused" in b.send(answer)
    shared.set_paused(False)
    assert not b.send(answer)


def test_a_move_is_saved_before_it_is_seen_and_taken_back_if_that_fails():
    kept, full = [], False

    def save(content):
        if full:
            raise BoardlabError("The disk is full.")
        kept.append((content, b.text("log")))

    shared, a, b, _ = three_at_a_table(save)
    a.roll(2, 3)
    content, seen_then = kept[-1]
    assert "rolls" not in seen_then
    assert SharedGame.reopen(content).game.events().equals(shared.game.events())
    full = True
    assert "disk is full" in a.press("Buy for 20,000 Ft")
    assert shared.game.decision.kind == "buy"
    full = False
    a.click("Buy for 20,000 Ft")
    assert "A buys" in b.text("log")


@pytest.mark.parametrize("game", [monopoly, firstflat])
def test_viewers_who_click_anything_are_never_refused_or_all_left_waiting(game):
    shared = SharedGame(game.Game(list("ABC"), seed=3, bots=["C"], paced=True))
    pages, chance = [viewing(shared, seat, tabs=()) for seat in (0, 1)], random.Random(1)
    for _ in range(200):
        shared.step()
        chance.choice(pages).click_anything(chance)
    assert shared.game.turn > 15


@pytest.mark.parametrize("game", [monopoly, firstflat])
def test_long_work_can_be_done_later_in_another_process(game, monkeypatch):
    monkeypatch.setattr(coach, "ROLLOUTS", 6)
    page = TableVisit(lambda host: TableScreen(host, game.Game(["A", "B"], seed=1, max_rounds=40)))
    waiting = []
    page.page.offload = lambda job, then, failed=None: waiting.append((pickle.dumps(job), then))

    def finish():
        while waiting or page.due("work"):
            if not waiting:
                page.send(page.due("work"))
            job, then = waiting.pop()
            then(pickle.loads(pickle.dumps(pickle.loads(job)())))

    page.click("10")
    assert page.game.turn <= 1
    finish()
    assert (page.game.turn, page.game.paced) == (11, False)
    page.click("Coach")
    finish()
    assert "From 6 games" in page.text("text")
    page.click("100")
    finish()
    assert "standard deviation" in page.text("text")
    page.click("Undo")
    assert page.game.turn == 11


def test_bots_wait_while_another_process_fast_forwards():
    game = monopoly.Game(["A", "B"], seed=1, bots=True, paced=True)
    page, waiting = TableVisit(lambda host: TableScreen(host, game)), []
    page.page.offload = lambda job, then, failed=None: waiting.append((pickle.dumps(job), then))
    step = page.due("step")
    page.click("10")
    page.send(step)
    ((job, then),) = waiting
    then(pickle.loads(job)())
    assert page.game.turn == 11
    assert page.due("step")


@pytest.mark.parametrize("game", [monopoly, firstflat])
def test_a_lessons_table_highlights_no_move(game):
    shared = SharedGame(game.Game(list("AB"), seed=1, position={}))
    assert viewing(shared, 0).elements("bl-primary")
    in_a_lesson = viewing(shared, 0, compact=True, tabs=())
    assert in_a_lesson.buttons() and not in_a_lesson.elements("bl-primary")


@pytest.mark.parametrize("game", ["monopoly", "firstflat", "pig"])
def test_a_copy_of_a_table_of_bots_stands_where_the_table_does(game):
    waiting = game_type(game)(["A", "B"], seed=1, bots="random", paced=True)
    waiting.paced = False
    copy = pickle.loads(pickle.dumps(waiting))
    assert (copy.journal.events, copy.paced) == (waiting.journal.events, False)


def test_fast_forward_in_another_process_plays_ten_turns_at_a_table_of_bots():
    game = monopoly.Game(["A", "B"], seed=1, bots=True, paced=True)
    game.paced = False
    shared = SharedGame(game)
    shared.fast_forward(10, lambda job, then, _: then(pickle.loads(pickle.dumps(job))()))
    assert shared.game.turn == 11


def offer(page, partner, **fields):
    page.click("Make a deal")
    for name, value in ({"with": str(partner)} | fields).items():
        page.fill(name, value)
    page.click("Make the offer")


def test_an_offer_leaves_an_open_deal_as_it_is():
    _, a, b, _ = three_at_a_table(real_dice=False)
    b.click("Make a deal")
    b.fill("deed6", True)
    offer(a, 1, cash0="1", deed8=True)
    assert "Accept" not in b.buttons() and "Your move" in b.text("middle")
    b.click("Close")
    assert b.props("wary") and "Accept" in b.buttons()
    b.click("Refuse")
    b.click("Make a deal")
    assert b.screen.table.values == {"deed6": True}


def test_an_offer_is_withdrawn_by_its_maker_alone_and_cannot_be_accepted_afterwards():
    shared, a, b, c = three_at_a_table(real_dice=False)
    offer(a, 1, cash0="100", deed8=True)
    accept, withdraw = b.buttons()["Accept"], a.buttons()["Withdraw the offer"]
    assert forged(c, withdraw | {"seat": 2}) and forged(b, withdraw | {"seat": 1})
    a.click("Withdraw the offer")
    assert "A withdraws the offer." in c.text("log")
    a.click("Make a deal")
    a.fill("cash0", "1")
    a.click("Make the offer")
    assert b.send(accept) and shared.game.view.state.owner[8] == 1
    assert SharedGame.reopen(shared.game.journal.pack()).game.replay().decision.kind == "deal"


def test_a_refusal_is_told_until_the_deal_is_changed():
    _, a, b, _ = three_at_a_table(real_dice=False)
    offer(a, 1, cash0="1", deed8=True)
    b.click("Refuse")
    assert "B refuses the deal." in a.text("middle")
    a.fill("cash0", "2")
    assert "refuses" not in a.text("middle")


def after_a_restart(page, seat):
    """Returns the same tab's page on a server that has only the stored game."""
    [memory] = page.props("memory")
    again = viewing(SharedGame.reopen(page.game.journal.pack()), seat)
    assert again.props("memory")[0]["value"] is None
    assert not again.send(memory["recall"] | {"value": memory["value"]})
    return again


def test_a_typed_deal_and_a_typed_bid_outlast_a_restart():
    shared, a, *others = three_at_a_table()
    a.click("Make a deal")
    a.fill("cash0", "777")
    a.fill("deed8", True)
    again = after_a_restart(a, 0)
    again.click("Make the offer")
    assert again.game.decision.about == monopoly.Offer(
        1, monopoly.Bundle(cash=777), monopoly.Bundle((8,))
    )
    a.click("Close")
    a.roll(2, 3)
    a.click("To auction")
    seat = shared.game.decision.seat
    bidder = (a, *others)[seat]
    bidder.fill("bid", "4321")
    again = after_a_restart(bidder, seat)
    again.click("Bid")
    assert again.game.decision.amount == 4322
