"""A user's game at the table, with no browser."""

import pickle

import cloudpickle
import pytest

from boardlab import BoardlabError
from boardlab._games import game_type
from boardlab.kit import Chance, Earn, End, Grid, Ruleset, analysis, die, hand
from boardlab.kit.games.pig import pig
from boardlab.kit.games.redblack import redblack
from boardlab.kit.games.snakes import JUMPS
from boardlab.kit.screens import known
from boardlab.kit.screens.controls import describe
from boardlab.ui.screen import Viewer
from boardlab.ui.table.screen import TableScreen
from boardlab.ui.table.shared import SharedGame
from boardlab.widgets import SmallGames
from tests.kit.test_game import crowd
from tests.screens import Visit
from tests.ui.table.visit import TableVisit, visit

PAIR = ["Anna", "Béla"]


def bare(state, roll, choose):
    left, _ = state
    if choose(0, ["<b>on</b>", ("stop", 1)]) != "<b>on</b>" or not left:
        return End(score=left == 0)
    return Earn(roll(die(6)) - 3, (left - 1, roll(Chance(["heads", "tails"]))))


def endless(state, roll, choose):
    return Earn(1, choose(0, [0, 1]))


OWN = {
    "pig": pig(15),
    "bare": Ruleset(bare, (4, "")),
    "crowd": Ruleset(
        crowd, (0, 0), 3, draw=lambda s: Grid(["abcdefg"], [(0, s[1])], {(0, 1): (0, 4)})
    ),
}


@pytest.mark.parametrize(
    ("name", "lang"),
    [*zip(["snakes", "shutbox", "redblack", *OWN], ["en", "hu"] * 3, strict=True), ("pig", "en")],
)
@pytest.mark.filterwarnings("ignore:The default bot chooses at random")
def test_a_game_is_played_to_its_end_with_every_tab(name, lang):
    kind = game_type(OWN.get(name, name))
    names = ["Anna", "Béla", "Cili"][: min(3, kind.SPEC.seats[-1])]
    table = visit(kind(names, bots=names[1:], seed=2, real_dice=lang == "hu"), lang)
    for clicks in (3, 12, 40):
        table.monkey(1, clicks)
        for tab in table.buttons("tabs"):
            table.click(tab)
            assert table.settled()
    table.click("1,000" if lang == "en" else "1 000")
    assert table.game.over
    assert table.screen.shared.extra_games and table.settled()


def test_a_rule_with_no_drawing_shows_its_state_its_options_and_a_log():
    table = visit(OWN["bare"].Game(["Anna"], seed=1))
    assert list(table.buttons("middle")) == ["<b>on</b>", "('stop', 1)"]
    table.click("<b>on</b>")
    assert f"(3, '{table.game.state[1]}')" in table.text("picture")
    assert "Anna chooses: <b>on</b>." in table.text("log") and "Anna rolls" in table.text("log")


def test_the_coach_gives_each_options_value_and_what_the_choices_cost():
    ruleset = redblack()
    best, table = ruleset.solve(), visit(ruleset.Game(["Anna"], seed=1))
    timid = 18 / 37 * best.value_of(8) + 19 / 37 * best.value_of(6)
    table.click("Coach")
    assert f"7 {best.value:.2%} best" in table.settled() and f"1 {timid:.2%}" in table.text("text")
    table.click("1")
    assert f"Anna: the best choice in 0 of 1 {100 * (best.value - timid):.2f} pp" in table.text(
        "text"
    )
    table.click("Undo")
    assert "best choice in" not in table.text("text")


def test_the_chances_follow_the_game_and_the_length_is_held_against_theory():
    ruleset = pig(10)
    best, table = ruleset.solve(), visit(ruleset.Game(PAIR, seed=1))
    table.click("Roll")
    table.settled()
    now = best.value_of(table.game.state)
    anna, bela = (line["y"] for line in table.figure["data"])
    assert anna == pytest.approx([best.value, now], abs=1e-6) and bela[1] == pytest.approx(
        1 - now, abs=1e-6
    )
    table.click("Length")
    table.click("1,000")
    mean = ruleset.chain("best").steps_to_absorption()[ruleset.start]
    assert f"Mean length in theory {mean:.1f}" in table.settled()
    seen, exact = table.figure["data"]
    assert seen["y"] == pytest.approx(exact["y"], abs=0.1) and max(exact["y"]) > 0.2


def test_a_large_game_opens_unsolved_and_only_its_owner_may_have_it_solved(monkeypatch):
    monkeypatch.setattr(analysis, "QUICK_STATES", 100)
    ruleset = pig(10)
    guest = TableVisit(lambda host: TableScreen.new(host, ruleset), Viewer(role="visitor"))
    guest.send({"type": "field", "name": "tab.solve", "value": True})
    assert "not solved unasked" in guest.settled() and not guest.buttons("text")
    owner = visit(ruleset)
    assert not ruleset.solutions
    owner.click(*owner.buttons("text"))
    assert f"Anna {pig(10).solve().value:.1%}" in owner.settled()


def test_a_game_with_no_value_or_a_broken_picture_is_still_played():
    table = visit(Ruleset(endless, 0, draw=lambda state: state[5]))
    assert "no limit" in table.settled() and "could not be drawn" in table.text("picture")
    table.click("1")
    assert table.game.turn == 2


def test_at_a_shared_table_each_moves_their_own_seat():
    shared = SharedGame(game_type("pig")(PAIR, seed=1, paced=True), save=lambda content: None)
    anna, bela = (
        TableVisit(
            lambda host: TableScreen(host, shared), Viewer(role="student", seats=frozenset({seat}))
        )
        for seat in (0, 1)
    )
    hold = anna.buttons()["Hold"]
    assert not bela.buttons("middle") and "another player" in bela.send(hold)
    assert not anna.send(hold) and "Hold" in bela.buttons("middle")
    assert SharedGame.reopen(shared.game.journal.pack()).game.state == shared.game.state


def test_one_viewer_has_the_game_solved_elsewhere_while_other_tables_and_bots_wait():
    ruleset, sent = pig(10), []
    first, second = (visit(ruleset.Game(PAIR, bots=["Anna"], paced=True)) for _ in range(2))
    for table in (first, second):
        table.page.offload = lambda job, then: sent.append((cloudpickle.dumps(job), then))
        table.send(table.due("work"))
    second.step()
    assert len(sent) == 1 and not ruleset.solutions and not second.game.journal.events
    job, then = sent.pop()
    then(pickle.loads(pickle.dumps(pickle.loads(job)())))
    assert ruleset.solutions and "Anna" in second.settled() and not sent
    second.step()
    assert second.game.journal.events


def test_an_unfinished_game_is_offered_again_only_under_the_same_rules():
    visit(pig(10)).click("Roll")
    assert visit(pig(10)).text("offer") and not visit(pig(11)).text("offer")


def test_the_labs_offer_every_small_game():
    shelf = Visit(SmallGames("hu"))
    assert list(shelf.buttons()) == [
        "Malac",
        "Kígyók és létrák",
        "Csukd be a dobozt",
        "Piros vagy fekete",
    ]
    shelf.click("Csukd be a dobozt")
    shelf.click("Dobás")
    assert "Anna dobása" in shelf.text()


def test_a_new_table_does_not_show_the_chances_of_the_rule_as_it_was():
    sides = [2]
    ruleset = Ruleset(lambda _, roll, __: End(0 if roll(die(sides[0])) == 1 else None), 0)
    assert "50.0%" in visit(ruleset).settled()
    sides[0] = 4
    assert "25.0%" in visit(ruleset).settled()


def test_the_coach_values_every_one_of_many_options():
    table = visit(Ruleset(lambda state, roll, choose: End(score=choose(0, range(1, 31))), 0))
    table.click("Coach")
    assert "30 30.00 best" in table.settled() and " 1 1.00 −29.00" in table.text("text")


@pytest.mark.parametrize("tabs", [None, ()])
@pytest.mark.parametrize("bot", ["sensible", "best", None])
def test_no_bot_solves_the_game_itself_however_late_the_worker_is(tabs, bot, monkeypatch):
    monkeypatch.setattr(known, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(analysis, "QUICK_STATES", 100 if bot == "best" else 10_000)
    ruleset, sent = pig(10), []
    game = ruleset.Game(PAIR, bots={"Anna": bot}, paced=True)
    table = TableVisit(lambda host: TableScreen(host, game, tabs=tabs))
    table.screen.shared.set_absent(set() if bot else {0})
    table.page.offload = lambda job, then: sent.append((cloudpickle.dumps(job), then))
    table.step()
    table.send(table.due("work"))
    table.step()
    for hurry in (lambda shared: shared.play_on(1), lambda shared: shared.stand_in(None)):
        with pytest.raises(BoardlabError, match="waiting for the exact odds"):
            hurry(table.screen.shared)
    assert not ruleset.solutions and not game.journal.events
    job, then = sent.pop()
    then(pickle.loads(pickle.dumps(pickle.loads(job)())))
    table.step()
    assert game.journal.events


def test_a_bot_that_chooses_at_random_is_called_so_until_the_game_is_solved(monkeypatch):
    assert visit(OWN["crowd"]).text("players").count("random bot") == 2
    assert "random" not in visit("snakes").text("players")
    monkeypatch.setattr(analysis, "QUICK_STATES", 100)
    table = visit(pig(10))
    table.settled()
    table.click("Hold")
    assert "random bot" in table.text("players")
    table.click(*table.buttons("text"))
    table.settled()
    table.step()
    assert "random bot" not in table.text("players")


def test_the_coach_leaves_out_the_choices_of_a_fast_forward():
    table = visit(pig(15).Game(PAIR, bots=["Béla"], seed=1))
    table.click("Coach")
    table.settled()
    table.click("Hold")
    table.click("10")
    assert table.game.journal.stood_in and "Anna: the best choice in 0 of 1 " in table.settled()


def test_the_log_names_each_snake_and_ladder():
    game = game_type("snakes")(PAIR, bots=True, seed=3)
    table, places, told = visit(game).screen.table, [0, 0], []
    for event in game.journal.events:
        if event.kind == "roll" and (ahead := places[event.player] + event.amount) <= 100:
            places[event.player] = end = JUMPS.get(ahead, ahead)
            way = "climbs the ladder" if end > ahead else "slides down the snake"
            told += [f"{PAIR[event.player]} {way} from {ahead} to {end}."] * (end != ahead)
    lines = [describe(table, event) for event in game.journal.events if event.kind == "state"]
    assert list(filter(None, lines)) == told and "snake" in str(told) and "ladder" in str(told)


@pytest.mark.parametrize(
    ("end", "players", "said"),
    [(End(), 1, "Anna has lost"), (End(), 2, "a draw"), (End(score=7), 1, "Points in all: 7")],
)
def test_an_end_with_no_winner_says_what_it_means(end, players, said):
    game = Ruleset(lambda *_: end, 0, players).Game(PAIR[:players])
    assert said in visit(game).text("middle")


def test_a_hand_is_logged_card_by_card():
    ruleset = Ruleset(
        lambda _, roll, __: End(state=roll(hand("AA", 2))), 0, words={"A": ("ace", "ász")}
    )
    assert "ász, ász" in visit(ruleset.Game(["Anna"], bots=True), "hu").text("log")
