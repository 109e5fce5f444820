import plotly.graph_objects as go
import pytest

import boardlab
from boardlab import firstflat
from boardlab.firstflat.screens import LOOKS
from tests.ui.table.visit import visit


def seated(player=None, lang="en", jackpot=0, **options):
    position = {"players": {"A": player or {}}, "jackpot": jackpot}
    game = firstflat.Game(["A", "B"], seed=1, position=position, real_dice=True, **options)
    return game, visit(game, lang)


@pytest.mark.parametrize(("lang", "real_dice"), [("en", False), ("hu", True)])
def test_whatever_is_offered_is_legal(lang, real_dice):
    rules = firstflat.Rules.quick()
    game = firstflat.Game(list("ABC"), rules=rules, seed=2, bots=["C"], real_dice=real_dice)
    seen = visit(game, lang).monkey(seed=2, clicks=220)
    assert seen >= {"loan", "roll", "move", "bank", "shop", "salary"}


@pytest.mark.parametrize("lang", ["en", "hu"])
def test_every_event_of_eventful_games_has_its_sentence(lang):
    kinds = set()
    for seed, bots in enumerate(["random", "random", "sensible"]):
        game = firstflat.Game(list("ABCD"), seed=seed, bots=bots, max_rounds=150)
        screen = boardlab.play(game, lang).screen
        for event in game.journal.events:
            assert "{" not in screen.looks.describe(screen.table, event)
            kinds.add(event.kind)
    assert len(kinds) >= 30


@pytest.mark.parametrize("lang", ["en", "hu"])
def test_every_square_explains_itself_and_says_what_is_reconstructed(lang):
    game, page = seated(lang=lang)
    for index, square in enumerate(game.board.squares):
        assert not page.send({"type": "dialog", "name": "square", "square": index})
        assert (
            "reconstructed" in page.text("middle") or "rekonstruált" in page.text("middle")
        ) == bool(square.reconstructed)


def test_the_board_has_the_rulebooks_corners_and_every_arrow():
    game, page = seated()
    corners = [
        index + 1 for index, cell in enumerate(LOOKS.ring.layout(game.board).cells) if cell.corner
    ]
    assert corners == [1, 8, 12, 19]
    drawn = [given.get("class", "") for given in page.attributes("drawing")]
    arrows = sum(len(square.arrows + square.minister_arrows) for square in game.board.squares)
    assert sum("bl-arrow" in name for name in drawn) == arrows
    assert drawn.count("bl-arrow bl-minister") == 3


def test_the_flat_fills_up_with_what_is_bought():
    def owned():
        parts = page.attributes("middle")
        return {part["data-item"] for part in parts if part.get("class") == "bl-owned"}

    _, page = seated({"cash": 900, "items": ["flat"]})
    page.roll(3)
    assert owned() == {"flat"}
    page.click("Kitchen: 210 Ft")
    assert owned() == {"flat", "kitchen"}


def test_savings_move_by_a_typed_amount_or_all_that_is_allowed():
    game, page = seated({"square": 20, "cash": 300})
    page.roll(1)
    page.fill("amount", "1 00")
    assert page.send(page.buttons()["To housing"])
    page.fill("amount", "200")
    page.click("To housing")
    page.click("From housing")
    assert list(game.standings().loc["A", ["cash", "housing"]]) == [200, 100]


def test_a_streak_is_shown_die_by_die_and_enters_the_charts():
    _, page = seated({"square": 19}, jackpot=100)
    page.roll(1)
    page.click("20. Lottery")
    page.click("With the pot of 100 Ft: 5 Ft")
    for face in (5, 5, 2):
        page.roll(face)
    dice = [part for part in page.attributes("middle") if part.get("class") == "bl-dice"]
    assert dice[0]["aria-label"] == "5 + 5 + 2"
    assert "Hits: 2, paying 130" in page.text("middle")

    seen, exact = page.chart("Lottery")
    assert seen["customdata"] == [0, 0, 1, 0, 0, 0]
    assert exact["y"] == pytest.approx([5 / 6, 5 / 36, 5 / 216, 5 / 1296, 5 / 7776, 1 / 7776])
    pot, beats_nothing, beats_plain = page.chart("Jackpot")
    assert pot["y"] == [100, 105, 0, 0]
    assert [beats_nothing["y"][0], beats_plain["y"][0]] == pytest.approx([4475 / 54, 139])


def test_the_luck_chart_counts_the_rolls_against_three_dice():
    _, page = seated({"square": 11})
    page.roll(1)
    page.roll(1, 3, 4)
    seen, _, exact = page.chart("Luck")
    assert seen["y"].index(1) == 8 - 3
    assert exact["y"][8 - 3] == pytest.approx(21 / 216)


def test_pointing_at_a_square_gives_the_chance_of_reaching_it():
    _, page = seated({"square": 1, "train": 1})
    page.click("Reach")
    assert not page.send({"type": "point", "square": 1})
    assert page.figure["data"][0]["x"][0] == pytest.approx(1 - (5 / 6) ** 2)


def test_the_landings_theory_follows_the_chosen_way_with_arrows():
    _, page = seated()
    page.fill("tab.arrows", "always")
    assert page.chart("Landings")[2]["y"] == pytest.approx(list(firstflat.landing(arrows="always")))


def test_every_live_chart_is_a_valid_plotly_figure():
    _, page = seated()
    page.click("100")
    for tab in ("Landings", "Reach", "Luck", "Lottery", "Jackpot", "Wealth"):
        page.click(tab)
        assert go.Figure(page.figure).data


def test_set_up_offers_the_quick_game():
    _, page = seated()
    page.click("New game")
    page.fill("preset", "quick")
    page.click("Start")
    assert page.game.rules == firstflat.Rules.quick()


def test_the_lottery_says_that_further_games_are_counted():
    page = visit(firstflat.Game(["A", "B"], seed=1, max_rounds=20))
    page.click("100")
    page.click("Lottery")
    assert "Further games by bots counted in: 1." in page.text("text")
    assert "this table" not in page.text("text")
