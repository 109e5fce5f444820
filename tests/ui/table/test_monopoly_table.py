import json

import numpy as np
import plotly.graph_objects as go
import pytest

import boardlab
from boardlab import monopoly
from boardlab.monopoly.screens.drawing import zones
from boardlab.ui.table.ring import HEIGHT, WIDTH, Ring
from boardlab.ui.table.screen import TableScreen
from tests.ui.table.visit import TableVisit, visit

CROWDED = {
    "players": {
        "A": {"deeds": [1, 3, 6, 8, 9, 5, 12], "jail_cards": 1},
        "B": {"deeds": [11, 13, 14, 16, 18, 19, 15], "jail": 1},
        "C": {"deeds": [21, 23, 24, 37, 28]},
    },
    "buildings": {1: 4, 3: 4, 11: 3, 13: 3, 14: 3, 16: 2, 18: 2, 19: 2, 21: 2, 23: 2, 24: 2},
    "mortgaged": [5, 15, 37],
}


def seated(position=None, lang="en", players=("A", "B"), **options):
    game = monopoly.Game(list(players), seed=1, position=position or {}, **options)
    return game, visit(game, lang)


@pytest.mark.parametrize(
    ("lang", "options", "expected"),
    [
        ("en", {"position": CROWDED}, {"roll", "jail", "buy", "bid", "end_turn", "want"}),
        (
            "hu",
            {
                "position": CROWDED,
                "board": "uk",
                "bots": ["C"],
                "real_dice": True,
                "rules": monopoly.Rules(claim_rent=True, free_parking_pot=True, starting_cash=150),
            },
            {"roll", "debt"},
        ),
    ],
)
def test_whatever_is_offered_is_legal(lang, options, expected):
    _, page = seated(lang=lang, players="ABC", **options)
    assert page.monkey(seed=1, clicks=130) >= expected


@pytest.mark.parametrize("lang", ["en", "hu"])
def test_every_event_of_eventful_games_has_its_sentence(lang):
    kinds = set()
    for seed, variant in enumerate(["standard", "short", "timed"] * 2):
        rules = monopoly.Rules(
            variant=variant, claim_rent=seed % 2, free_parking_pot=True, cards_with_replacement=True
        )
        position = CROWDED if variant == "standard" else None
        game = monopoly.Game(
            list("ABC"), "uk", rules, seed, bots="random", position=position, max_rounds=60
        )
        screen = boardlab.play(game, lang).screen
        for event in game.journal.events:
            assert "{" not in screen.looks.describe(screen.table, event)
            kinds.add(event.kind)
    assert len(kinds) > 30


def test_a_plain_turn_takes_one_click_and_a_purchase_two():
    game, page = seated({"players": {"B": {"deeds": [3]}}}, real_dice=True)
    page.roll(1, 2)
    assert game.decision.player == "B"
    page.roll(2, 3)
    page.click("Buy for 20,000 Ft")
    assert game.decision.player == "A"


def test_a_deed_that_cannot_be_paid_for_is_not_offered():
    _, page = seated({"players": {"A": {"cash": 100}}}, real_dice=True)
    page.roll(1, 2)
    assert list(page.buttons("middle")) == ["To auction"]


def test_a_debt_is_met_by_mortgaging_in_its_dialog():
    game, page = seated({"players": {"A": {"cash": 100, "deeds": [39]}}}, real_dice=True)
    page.roll(1, 3)
    assert "Raise 19,900" in page.text("middle")
    assert "Go bankrupt" not in page.buttons()
    page.click("Mortgage +20,000: Dunakorzó")
    assert game.standings().loc["A", "cash"] == 100


def test_a_deal_says_what_stands_in_its_way():
    _, page = seated({"players": {"B": {"deeds": [39]}}})
    page.click("Make a deal")
    page.fill("deed39", True)
    assert "No gifts" in page.text("middle")
    page.fill("cash0", "a lot")
    assert "Make the offer" not in page.buttons()
    page.fill("cash0", "45 000 Ft")
    page.click("Make the offer")
    assert "45,000" in page.text("middle")


def test_rent_is_claimed_by_stepping_in_or_when_asked_before_a_bot_rolls():
    position, rules = {"players": {"B": {"deeds": [3]}}}, monopoly.Rules(claim_rent=True)
    for bots, label in (([], "B: claim rent!"), (["C"], "Claim 400 Ft")):
        game, page = seated(position, players="ACB", rules=rules, real_dice=True, bots=bots)
        page.roll(1, 2)
        page.click(label)
        assert game.standings().loc["B", "cash"] == 150_400


def test_another_person_steps_in_to_build():
    game, page = seated({"players": {"A": {"deeds": [5]}, "B": {"deeds": [1, 3]}}})
    page.click("Build or mortgage")
    page.fill("seat", "1")
    page.click("House −5,000: Piac tér")
    assert game.standings().loc["B", "houses"] == 1
    assert game.decision.player == "A"


def test_the_landings_chart_shows_the_chain_and_the_games_own_rolls():
    game, page = seated(rules=monopoly.Rules(dice=(4, 4)))
    page.fill("tab.jail", "stay")
    page.click("10")
    rests = game.events().query("kind == 'rest'")
    rows = np.where(rests["detail"] == "jail", 40, rests["square"].astype(int))
    bars, _, theory = page.figure["data"]
    assert bars["y"] == pytest.approx(np.bincount(rows, minlength=41) / len(rests))
    assert theory["y"] == pytest.approx(list(monopoly.landing(rules=game.rules, jail="stay")))


def test_every_live_chart_is_a_valid_plotly_figure():
    _, page = seated()
    page.click("10")
    for tab in ("Landings", "Heat map", "This turn", "Jail", "Wealth"):
        assert page.chart(tab) and go.Figure(page.figure).data


def test_the_rent_at_risk_is_chance_times_rent():
    # With one die there are no doubles: a sixth of the time square 3 costs 400 Ft, and square 5
    # costs 2,500 Ft; the Surprise card on square 2 leads to neither.
    _, page = seated({"players": {"B": {"deeds": [3, 5]}}}, rules=monopoly.Rules(dice=(6,)))
    page.click("This turn")
    assert f"Expected rent to pay {round(2900 / 6)} Ft" in page.text("text")


def test_the_jail_tab_gives_the_hand_derived_odds():
    _, page = seated()
    page.click("Jail")
    assert f"{91 / 216:.1%}" in page.settled()
    assert f"{91 / 36:.2f}" in page.text("text")


def test_fast_forward_goes_on_in_further_games_and_one_undo_takes_it_back():
    game, page = seated(players="ABCD")
    page.click("1,000")
    assert game.over
    assert sum(played.turn for played in page.screen.shared.games) in (1000, 1001)
    assert "Further games" in page.text("text")
    page.click("Undo")
    assert game.turn == 1
    assert "Further games" not in page.text("text")


def test_a_visitor_fast_forwards_one_game_only_so_far(monkeypatch):
    monkeypatch.setattr("boardlab.ui.table.screen.MAX_GUESTS_TURNS", 15)
    game, page = seated(players="ABCD")
    page.screen.viewer.role = "visitor"
    for _ in range(3):
        page.send({"type": "fast_forward", "turns": 10})
    assert game.turn == 21 and "up to turn 15" in page.error


def test_a_game_stopped_by_the_round_limit_says_so():
    _, page = seated(max_rounds=2)
    page.click("10")
    assert "round limit (2)" in page.text("middle")


def test_names_are_text_on_the_board_and_in_the_chart():
    name = "<b>$x$</b>"
    _, page = seated({"players": {name: {"deeds": [1]}}}, players=(name, "B"))
    assert name in page.text("players")
    for tab in ("This turn", "Wealth"):
        page.click(tab)
        shown = json.dumps(page.figure)
        assert "<b>" not in shown
        assert "$x$" not in shown


def test_tokens_walk_square_by_square():
    game, page = seated({"players": {"A": {"square": 38}}}, real_dice=True)
    page.roll(1, 2)
    centres = [list(zones(game.board, at, Ring(40).cells[at]).picture.centre) for at in (39, 0)]
    assert page.props("walk")[0][1] == centres


def test_houses_hotels_and_mortgages_are_drawn():
    position = {"players": {"A": {"deeds": [1, 3, 5]}}, "buildings": {1: 4, 3: 5}, "mortgaged": [5]}
    _, page = seated(position)
    classes = [given.get("class") for given in page.attributes("marks")]
    assert [classes.count(f"bl-{mark}") for mark in ("house", "hotel", "mortgaged")] == [4, 1, 1]


@pytest.mark.parametrize("squares", [8, 9, 10, 11, 12, 22, 40, 120])
def test_the_squares_of_any_board_fill_the_rim_in_order(squares):
    ring = Ring(squares)
    boxes = [cell.box for cell in ring.cells]
    assert len(boxes) == squares
    assert sum(box.width * box.height for box in [*boxes, ring.middle]) == pytest.approx(
        WIDTH * HEIGHT
    )
    for one, other in zip(boxes, boxes[1:] + boxes[:1], strict=True):
        apart = np.abs(np.subtract(one.centre, other.centre))
        touching = [(one.width + other.width) / 2, (one.height + other.height) / 2]
        assert np.isclose(apart, touching).any()


def against_a_bot(**more):
    players = {"A": {"deeds": [1]}, "B": {"deeds": [5, 39]}}
    game = monopoly.Game(["A", "B"], seed=1, bots=["B"], position={"players": players}, **more)
    return visit(game)


def test_a_look_at_a_square_keeps_the_deal_being_put_together():
    page = against_a_bot()
    page.click("Make a deal")
    page.fill("deed39", True)
    page.fill("cash0", "100")
    for square in (39, 5):
        page.send({"type": "dialog", "name": "square", "square": square})
    page.click("Close")
    page.click("Make the offer")
    assert "B refuses the deal." in page.text("middle")


def test_rent_paid_is_told_on_the_board_until_the_next_roll():
    page = against_a_bot(real_dice=True)
    page.fill("die0", "2")
    page.fill("die1", "3")
    page.click("Enter")
    assert "A pays B a rent of 2,500" in page.text("middle")
    page.send(page.due("step"))
    assert "A pays B" not in page.text("middle")


def test_a_timed_game_shows_what_is_left_while_a_bot_plays():
    def watched(**length):
        rules = monopoly.Rules(variant="timed", **length)
        return visit(monopoly.Game(["A", "B"], None, rules, 1, bots=True, paced=True))

    assert "round 1 of 20" in watched(rounds=20).text()
    page = watched(minutes=5)
    page.game.journal._seconds_before += 600
    page.page.redraw()
    assert [clock[:2] for clock in page.props("clock")] == [[0, -1]]


@pytest.mark.parametrize("typed", ["5,000", "5.000", "5 000 Ft"])
def test_a_bid_is_read_as_the_buttons_print_it(typed):
    game, page = seated(real_dice=True)
    page.roll(1, 2)
    page.click("To auction")
    page.fill("bid", typed)
    page.click("Bid")
    assert game.decision.amount == 5001


@pytest.mark.parametrize(
    ("faces", "reason"),
    [
        (("7", "0"), "Die 1 shows a number from 1 to 6, so it cannot be 7."),
        (("1", "0"), "Die 2 shows a number from 1 to 6, so it cannot be 0."),
        (("3", ""), "Type what die 2 shows, from 1 to 6."),
    ],
)
def test_real_dice_that_cannot_be_get_a_plain_reason(faces, reason):
    _, page = seated(real_dice=True)
    for die, face in enumerate(faces):
        page.fill(f"die{die}", face)
    assert page.press("Enter") == reason


def test_odds_are_called_the_next_turns_once_no_roll_is_left():
    game, page = seated(real_dice=True, max_rounds=1)

    def said(tab):
        page.click(tab)
        title = page.figure["layout"]["title"]["text"]
        page.click("Jail")
        return title, page.settled().partition(" turn")[0]

    page.roll(3, 3)
    assert said("This turn") == ("Where A may land this turn", "A is jailed this")
    page.click("Buy for 10,000 Ft")
    page.roll(1, 2)
    assert said("Next turn") == ("Where A may land next turn", "A is jailed next")
    game.fast_forward(10)
    assert "is jailed" not in page.text("text")
    page.click("Next turn")
    assert (page.figure, page.text("overlay")) == (None, "")


def test_the_jail_tab_follows_the_mixed_policy_and_names_it():
    _, page = seated({"players": {name: {"square": 27} for name in "AB"}}, real_dice=True)
    for _ in "AB":
        page.roll(1, 2)
    page.click("Pay 5,000 Ft")
    page.roll(4, 6)
    page.roll(1, 2)
    mixed = sum(page.chart("Jail")[1]["y"])
    assert "pay as here (50%)" in page.text("text")
    staying, paying = (monopoly.jail_risk(jail=way).sum() for way in ("stay", "pay"))
    assert staying + 1e-4 < mixed < paying - 1e-4
    page.fill("tab.jail", "stay")
    assert sum(page.chart("Jail")[1]["y"]) == pytest.approx(staying)


def test_the_interest_on_a_mortgaged_deed_is_shown_before_it_is_taken():
    game, page = seated({"players": {"A": {"deeds": [9]}}, "mortgaged": [9]})
    page.click("Make a deal")
    page.fill("deed9", True)
    page.fill("cash1", "15,000")
    assert "B also pays the bank 600 Ft" in page.text("middle")
    page.click("Make the offer")
    assert "B also pays the bank 600 Ft" in page.text("middle")
    page.click("Accept")
    assert game.view.state.cash[1] == 150_000 - 15_600


def test_a_deal_that_a_bot_refuses_stays_for_haggling():
    page = against_a_bot()
    page.click("Make a deal")
    page.fill("deed39", True)
    page.fill("cash0", "100")
    page.click("Make the offer")
    page.fill("cash0", "140,000")
    page.click("Make the offer")
    assert page.game.view.state.owner[39] == 0
    assert "Roll" in page.buttons()


def test_the_theory_can_be_read_after_the_first_roll():
    _, page = seated({"players": {"A": {"square": 27}}}, real_dice=True)
    page.roll(1, 2)
    for tab, row in (("Landings", 40), ("Jail", 0)):
        exact = page.chart(tab)[-1]["y"]
        layout = page.figure["layout"]
        assert max(exact) / layout["yaxis"]["range"][1] > 0.3
        assert [arrow["x"] for arrow in layout["annotations"]] == [row]


@pytest.mark.parametrize("board", ["hungary", "us", "tiny"])
def test_no_token_stands_on_the_name_of_a_square(board):
    for square in (0, 1, 5, 11):
        position = {"players": {name: {"square": square} for name in "ABCD"}}
        game, page = seated(position, players="ABCD", board=board)
        name = zones(game.board, square, Ring(len(game.board.squares)).cells[square]).name
        for (x, y), *_ in page.props("walk"):
            assert x + 18 <= name.x or y + 18 <= name.y


def test_a_lessons_table_shows_no_odds():
    game = monopoly.Game(["A", "B"], seed=1, position={})
    page = TableVisit(lambda host: TableScreen(host, game, compact=True, tabs=()))
    page.click("Dunakorzó")
    assert "Price" in page.text()
    assert "%" not in page.text()
    assert page.figure is None


def first_button_of_a_deed(page, deed=0):
    """Returns the message of whatever stands in a deed's first place."""
    [button] = page.elements("bl-deed-buttons")[deed][2][0][2]
    return json.loads(button[1]["data-send"]) | {"revision": page.screen.shared.revision}


def test_two_taps_on_house_build_two_houses():
    game, page = seated({"players": {"A": {"deeds": [1, 3]}}})
    page.click("Build or mortgage")
    for _ in range(2):
        assert not page.send(first_button_of_a_deed(page))
    assert [game.view.state.level[lot] for lot in (1, 3)] == [1, 1]


def test_sell_all_asks_first_and_names_what_it_brings():
    game, page = seated({"players": {"A": {"deeds": [1, 3]}}, "buildings": {1: 5, 3: 5}})
    cash = game.view.state.cash[0]
    page.click("Build or mortgage")
    page.click("Sell all: Piac tér")
    assert "for 25,000 Ft? Building them again would cost 50,000 Ft" in page.text("middle")
    assert game.view.state.level[1] == 5
    page.click("Sell for 25,000 Ft")
    assert game.view.state.cash[0] == cash + 25_000 and "A's deeds" in page.text("middle")


def test_the_log_tells_a_landing_before_its_card():
    _, page = seated(real_dice=True)
    page.roll(3, 4)
    log = page.text("log")
    assert log.index("A lands on Chance") < log.index("A draws")
