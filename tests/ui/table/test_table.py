import json
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

import boardlab
from boardlab import firstflat, monopoly
from boardlab._base import files
from boardlab.ui.screen import Viewer
from boardlab.ui.table import autosave
from boardlab.ui.table.screen import TableScreen
from boardlab.ui.table.terms import Terms
from tests.test_games import Race
from tests.ui.table.visit import TableVisit, visit

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def page():
    return visit(monopoly.Game(["A", "B"], seed=1, position={}))


def kept_games(page):
    return list(autosave.kept_games(page.page.store, "monopoly"))


def test_a_click_that_arrives_twice_moves_once(page):
    roll = page.buttons()["Roll"]
    page.send(roll)
    after_one = page.game.events()
    assert "moved on" in page.send(roll)
    assert page.game.events().equals(after_one)


def test_a_click_meant_for_the_last_game_does_not_move_the_next(page):
    roll = page.buttons()["Roll"]
    page.click("New game")
    page.click("Start")
    assert "moved on" in page.send(roll)


def test_two_tables_and_a_script_follow_one_game(page):
    game = page.game
    other = visit(game, "hu")
    stale = other.buttons()["Dobás"]
    page.click("Roll")
    assert "A dobása" in other.text("log")
    assert other.send(stale)
    game.undo()
    assert "rolls" not in page.text("log")
    other.screen.close()
    assert len(game.journal.watchers) == 1


def test_bots_wait_to_be_watched_and_two_views_step_them_once():
    game = monopoly.Game(["A", "B", "C"], seed=1, bots=["B", "C"], position={})
    page = visit(game)
    while page.due("step") is None:
        page.click(next(iter(page.buttons("middle"))))
    step = page.due("step")
    for _ in range(2):
        assert not page.send(step)
    assert game.events().query("kind == 'roll' and player != 'A'").shape[0] == 1
    page.click("Pause bots")
    assert page.due("step") is None
    assert not game.paced


def test_an_error_in_a_callback_is_shown_and_the_game_is_unchanged():
    class Broken(monopoly.Bot):
        def roll(self, view, decision):
            return 1 / 0

    game = monopoly.Game(["A", "B"], seed=1, bots={"A": Broken}, position={}, paced=True)
    page = visit(game)
    assert "Broken" in page.send(page.due("step"))
    assert game.events().empty
    assert "A waits" in page.text("middle")
    page.click("Pause bots")
    assert page.due("step") is not None


def test_an_error_stays_to_be_read_while_bots_and_the_coach_go_on():
    game = monopoly.Game(["A", "B"], seed=1, bots=True, position={}, paced=True)
    page = visit(game)
    page.click("Coach")
    error = page.upload("a.json", b"{}")
    assert "a.json" in error
    assert page.send(page.due("step")) == error
    assert page.send(page.due("work")) == error
    assert not game.events().empty
    page.click("Wealth")


def test_two_views_that_ask_for_one_slice_of_work_get_one(page):
    page.click("Coach")
    asked = page.due("work")
    page.send(asked)
    after_one = page.due("work")
    assert after_one != asked
    page.send(asked)
    assert page.due("work") == after_one


def test_a_pause_is_not_carried_into_the_next_game():
    page = visit(monopoly.Game(["A", "B"], seed=1, bots=True, paced=True))
    page.click("Pause bots")
    page.click("New game")
    page.click("Start")
    assert page.due("step") is not None


def test_a_deal_asked_for_just_as_the_game_ends_does_not_jam_the_table(page):
    while not page.game.over:
        page.click("1,000")
    assert "moved on" in page.send({"type": "dialog", "name": "deal", "seat": 0})
    page.click("New game")
    assert "Back to the game" in page.buttons()


def test_the_last_game_is_offered_again_and_moves_to_its_new_table(page):
    page.click("Roll")
    later = visit("monopoly")
    assert "A, B" in later.text("offer")
    later.click("Continue")
    assert later.game.events().equals(page.game.events())
    later.click("10")
    assert len(kept_games(page)) == 1


def test_an_untouched_or_finished_game_is_not_offered(page):
    boardlab.play("monopoly")
    assert visit("monopoly").text("offer") == ""
    while not page.game.over:
        page.click("1,000")
    assert visit("monopoly").text("offer") == ""


def test_undoing_a_fast_forward_after_the_end_leaves_the_game_ended(page):
    game = page.game
    while not game.over:
        game.fast_forward(1000)
    page.click("10")
    assert "Further games" in page.text("text")
    page.click("Undo")
    assert game.over
    assert "Further games" not in page.text("text")
    page.click("Undo")
    assert not game.over


def test_two_open_games_keep_a_file_each(page):
    other = visit(monopoly.Game(["C", "D"], seed=1, position={}))
    page.click("Roll")
    other.click("Roll")
    kept = kept_games(page)
    assert sorted(game.players for game in kept) == [["A", "B"], ["C", "D"]]


def test_a_damaged_autosave_is_passed_over(page, boardlab_home):
    page.click("Roll")
    (boardlab_home / "games" / "monopoly" / "cut.json").write_text('{"format":"boardlab save"')
    assert "A, B" in visit("monopoly").text("offer")


def test_no_unfinished_game_is_deleted_but_by_its_player(page):
    for _ in range(autosave.FINISHED_GAMES_KEPT + 5):
        autosave.Autosave(page.page.store, page.game).write(page.game)
    page.click("New game")
    page.click(next(label for label in page.buttons() if label.startswith("Delete: ")))
    assert "for good?" in page.text() and len(kept_games(page)) == 35
    page.click("Delete")
    assert len(kept_games(page)) == 34


def test_the_offer_of_a_kept_game_names_its_board():
    visit(monopoly.Game(["A", "B"], "uk", seed=1, position={})).click("Roll")
    board = monopoly.Game(["A", "B"], "uk").board
    assert board.name.en in visit("monopoly").text("offer")


def test_a_visitors_reload_comes_back_to_the_same_game():
    def opened():
        return TableVisit(lambda host: TableScreen.new(host, "monopoly"), Viewer(role="visitor"))

    first = opened()
    first.click("Roll")
    [memory] = first.props("memory")
    second = opened()
    assert not second.send(memory["recall"] | {"value": memory["value"]})
    assert second.game.journal.events == first.game.journal.events
    assert not opened().send(memory["recall"] | {"value": "games/monopoly/gone.json"})


def test_a_full_disk_is_reported_and_the_move_stands(page, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(files.os, "fsync", full)
    assert "No space left" in page.send(page.buttons()["Roll"])
    assert "A rolls" in page.text("log")


def test_a_file_that_is_no_save_leaves_the_game_at_the_table(page):
    game = page.game
    upload = {"type": "upload", "file": "notes.json", "size": 2}
    assert "notes.json is not a saved" in page.send(upload, b"{}")
    assert "over 8 MB" in page.send({**upload, "size": 10**7})
    assert page.game is game


def test_set_up_starts_the_game_that_was_filled_in(page):
    page.click("New game")
    typed = {
        "count": "3",
        "name2": " Cili ",
        "bot2": "random",
        "rule.dice": "4, 4 4",
        "rule.free_parking_pot": True,
        "board": "us",
        "preset": "timed",
        "rule.rounds": "20",
        "rule.starting_cash": "2 000",
        "rule.doubles_limit": "",
        "seed": "7",
    }
    for name, value in typed.items():
        page.fill(name, value)
    page.click("Start")
    game = page.game
    assert (game.players, game.seed, game.board.currency) == (["A", "B", "Cili"], 7, "$")
    assert [game.view.table.is_bot(seat) for seat in range(3)] == [False, False, True]
    assert game.rules == monopoly.Rules(
        dice=(4, 4, 4),
        free_parking_pot=True,
        variant="timed",
        rounds=20,
        starting_cash=2000,
        doubles_limit=None,
    )


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("name1", "A", "Two players are called A"),
        ("rule.jail_turns", "many", "Tries in jail"),
        ("rule.jail_turns", "", "Tries in jail: A number is missing."),
        ("rule.dice", " ", "Sides of each die: A number is missing."),
        ("rule.dice", "6 1", "sides of a die"),
        ("max_rounds", "0", "round limit"),
        ("max_rounds", "many", "Round limit"),
        ("seed", "lucky", "Seed"),
    ],
)
def test_a_mistake_in_set_up_is_named_and_the_form_stays(page, name, value, cause):
    page.click("New game")
    page.fill(name, value)
    assert cause in page.press("Start")
    assert "Back to the game" in page.buttons()


def test_a_house_rule_out_of_range_is_called_what_the_form_calls_it():
    page = visit("firstflat", "hu")
    page.click("Új játék")
    page.fill("rule.start_cash", "-5")
    assert page.press("Kezdjük!").startswith("„Kezdőtőke”")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("monopolly",), "Did you mean “monopoly”"), (("monopoly", "de"), "lang"), ((7,), "game")],
)
def test_play_refuses_what_it_does_not_know(arguments, cause):
    with pytest.raises(boardlab.BoardlabError, match=cause):
        boardlab.play(*arguments)


def test_an_unfinished_game_is_listed_after_many_others_and_outlasts_finished_ones(monkeypatch):
    monkeypatch.setattr(autosave, "FINISHED_GAMES_KEPT", 5)
    page = visit(monopoly.Game(["Left", "Behind"], seed=1, position={}))
    page.click("Roll")
    for seed in range(7):
        visit(monopoly.Game(["A", f"B{seed}"], seed=seed, max_rounds=1)).click("10")
    later = visit("monopoly")
    later.click("New game")
    listed = [label for label in later.buttons() if " · " in label and "Delete" not in label]
    assert len(listed) == 6
    later.click(listed[0])
    assert later.game.players == ["Left", "Behind"]


def test_opening_a_file_adds_no_copy_of_its_game(page):
    page.click("10")
    page.click("Save")
    (content,) = page.downloads.values()
    for _ in range(3):
        assert not page.upload("game.json", content)
    assert len(kept_games(page)) == 1
    page.click("10")
    assert [kept.turn for kept in kept_games(page)] == [21]


def test_opening_an_older_save_leaves_the_later_game_kept(page):
    page.click("10")
    page.click("Save")
    page.click("10")
    page.click("10")
    page.upload("game.json", *page.downloads.values())
    page.click("10")
    assert sorted(kept.turn for kept in kept_games(page)) == [21, 31]


def test_each_undo_takes_back_one_fast_forward():
    page = visit(monopoly.Game(["A", "B"], seed=1, max_rounds=60))

    def turns():
        return [game.turn for game in page.screen.shared.games]

    before = []
    for skipped in ("100", "100", "10", "1,000", "10"):
        before.append(turns())
        page.click(skipped)
    while before:
        page.click("Undo")
        assert turns() == before.pop()
    assert "Undo" not in page.buttons()


def test_a_pause_and_the_set_up_stop_the_clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("boardlab.engine.journal.time", SimpleNamespace(monotonic=lambda: now[0]))
    page = visit(
        monopoly.Game(["A", "B"], rules=monopoly.Rules(variant="timed", minutes=5), seed=1)
    )
    for stop, go_on in (("Pause", "Pause"), ("New game", "Back to the game")):
        page.click(stop)
        now[0] += 600
        page.click(go_on)
        now[0] += 10
    assert page.game.seconds_left == 280
    page.click("Pause")
    assert page.props("clock") == [[280, 0, None]]


def test_the_person_starts_the_first_game_with_no_roll_for_it():
    page = visit("monopoly")
    assert (page.game.decision.player, page.game.journal.events) == ("Anna", [])
    short = monopoly.Rules(variant="short")
    starters = {boardlab.play("monopoly", rules=short).game.view.state.first for _ in range(40)}
    assert len(starters) > 1  # all the same has a chance of 3 in 10^19


def test_a_click_while_a_cell_plays_waits_for_it_and_is_then_refused():
    thinking, clicked = threading.Event(), threading.Event()

    class Slow(monopoly.Bot):
        def roll(self, view, decision):
            thinking.set()
            clicked.wait()
            return super().roll(view, decision)

    game = monopoly.Game(["A", "B"], seed=1, bots={"B": Slow}, position={})
    table = boardlab.play(game)
    page = TableVisit(table)
    roll = page.buttons()["Roll"]
    cell = threading.Thread(target=game.fast_forward, args=(4,))
    cell.start()
    thinking.wait()
    threading.Timer(0.1, clicked.set).start()
    table._receive(None, roll, [])
    cell.join()
    assert (game.turn, page.error) == (5, "The game had moved on, so that click was not counted.")


def test_set_up_offers_the_rules_by_the_book_and_keeps_the_house_rules_chosen(page):
    page.click("New game")
    page.fill("rule.salary", "5,000")
    page.fill("preset", "book")
    page.click("Start")
    assert page.game.rules == monopoly.Rules.by_the_book(salary=5000)


def test_terms_that_were_stored_are_read_again():
    terms = Terms("monopoly")
    for name, value in {"rule.auctions": False, "preset": "timed", "rule.rounds": "12"}.items():
        terms.change(name, value)
    stored = json.loads(json.dumps(terms.values, sort_keys=True))
    _, rules, limit = Terms("monopoly", stored).read()
    assert (rules, limit) == (monopoly.Rules(auctions=False, variant="timed", rounds=12), 1000)


@pytest.mark.parametrize("kind", [monopoly, firstflat])
def test_a_finished_game_is_stepped_through_and_stays_as_it_is(kind):
    game = kind.Game(["A", "B"], seed=1, bots=True, max_rounds=4)
    page = visit(game)
    page.click("Step through it")
    for turn in range(1, game.turn + 1):
        assert f"turn {turn}:" in page.text("middle")
        for cash in game.replay(turn).view.state.cash:
            assert f"{cash:,} Ft" in page.text("players")
        page.click("A turn on")
    assert "wins!" in page.text("middle")
    page.click("Look back")
    page.fill("turn", "3")
    page.click("A turn back")
    assert "turn 2" in page.text("log")
    assert page.game is game and game.over


def test_a_game_that_says_nothing_of_its_looks_is_played_set_up_and_saved():
    page = visit(Race)
    assert list(page.buttons("middle")) == ["Roll", "Pass"]
    page.click("New game")
    page.fill("count", "1")
    page.click("Start")
    page.click("Save")
    page.monkey(seed=1, clicks=99)
    assert "Anna rolls" in page.text("log")
    assert ("Anna wins!" if page.game.winners else "The game is over.") in page.text("middle")
    assert "Ft" not in page.text()
    assert not page.upload("race.json", *page.downloads.values())
    assert not page.game.over


@pytest.mark.parametrize("name", ["monopoly", "firstflat"])
def test_set_up_offers_each_level_of_bot(name):
    page = visit(name)
    page.click("New game")
    levels = page.game.SPEC.levels
    assert "Person Easy bot Medium bot Hard bot" in page.text()
    page.fill("bot1", levels[0])
    page.fill("bot2", levels[-1])
    page.click("Start")
    assert [bot.name for bot in page.game.journal.settings.bots[1:]] == [levels[0], levels[-1]]


def test_a_game_that_the_release_kept_is_offered_and_gives_way_to_its_later_self(boardlab_home):
    old = boardlab_home / "games" / "monopoly" / "0123456789abcdef.json"
    old.parent.mkdir(parents=True)
    old.write_bytes((SAMPLES / "monopoly-auction-v1.json").read_bytes())
    page = visit("monopoly")
    page.click("Continue")
    assert "Auction" in page.text("middle")
    page.click("Pass")
    assert (old.exists(), len(kept_games(page))) == (False, 1)


def test_a_simulated_game_can_be_stepped_through():
    games = boardlab.simulate("monopoly", games=2, max_rounds=5, seed=1)
    page = visit(boardlab.simulation.replay(games, 1))
    page.click("Step through it")
    page.click("A turn on")
    assert "turn 2:" in page.text("middle")


def test_a_visitors_tab_recalls_no_game_over_an_opened_file_or_another_board():
    def opened(board=None):
        return TableVisit(
            lambda host: TableScreen.new(host, "monopoly", board), Viewer(role="visitor")
        )

    page = opened()
    page.click("Roll")
    [earlier] = page.props("memory")
    assert opened("uk").props("memory")[0]["name"] != earlier["name"]
    assert not page.upload("game.json", monopoly.Game(["X", "Y"], seed=1).journal.pack())
    assert not page.send(earlier["recall"] | {"value": earlier["value"]})
    [memory] = page.props("memory")
    reloaded = opened()
    assert not reloaded.send(memory["recall"] | {"value": memory["value"]})
    assert page.game.players == reloaded.game.players == ["X", "Y"]
