from fractions import Fraction

import pytest

import boardlab
from boardlab import BoardlabError, firstflat
from boardlab._base.text import Language
from boardlab.firstflat import Buy, DrawSalary, Game, Go, Rules, odds
from tests.firstflat.helpers import (
    BOARD_TEXT,
    anna,
    cash,
    edited_board,
    land,
    play,
    ring_board,
    start,
    throw,
    told,
)


def test_the_shipped_file_states_the_default_rules():
    assert Game(["Anna"]).rules == Rules()


def test_a_changed_price_changes_the_game_and_the_models(tmp_path):
    board = edited_board(
        tmp_path, ("price = 30,", "price = 45,"), ("train_vip = 25", "train_vip = 9")
    )
    assert cash(play(land(14, board=board), Buy("bicycle"))) == 5
    assert odds.insurance(1, board=board).payout == 3655
    assert odds.vip_payback(board).loc["train_vip", "tickets"] == 3


def test_changed_dice_change_the_game_and_the_chain(tmp_path):
    board = edited_board(tmp_path, ("dice = [6] ", "dice = [4, 4] "))
    assert anna(throw(start(1, board=board), 4, 3)).square == 8
    assert firstflat.chain(board).matrix(exact=True).loc[1, 6] == Fraction(4, 16)


def test_a_changed_lottery_and_luck_table_reach_the_models(tmp_path):
    board = edited_board(
        tmp_path,
        ("prizes = [5]", "prizes = [2, 10]"),
        ("cap = 5", "cap = 2"),
        ('effect = "cash", amount = 30', 'effect = "fire"'),
    )
    assert list(firstflat.lottery(board=board).index) == [0, 2, 10]
    assert odds.fire_risk(1, board) == Fraction(22, 216)


def test_a_sum_that_the_luck_table_lacks_does_nothing():
    game = throw(land(12, rules=Rules(luck_dice=(20,))), 20)
    assert [event.detail for event in told(game, "luck")] == ["nothing"]


@pytest.mark.parametrize("length", [4, 9, 200])
def test_a_board_of_another_length_is_played_and_modelled(tmp_path, length):
    kinds = (["work", "luck", "bank", "study", "career", "interest", "empty"] * 30)[: length - 1]
    board = ring_board(tmp_path, kinds)
    game = Game(["Anna"], board, Rules.quick(), seed=1, bots=True, max_rounds=5000)
    assert game.ending == "furnished"
    assert firstflat.landing(board).to_numpy() == pytest.approx([1 / length] * length)


def test_a_move_has_one_payday_however_small_the_ring(tmp_path):
    board = ring_board(tmp_path, ["work", "empty", "empty"])
    game = play(throw(start(4, board=board, work=9), 6), DrawSalary("a"))
    assert (anna(game).square, len(told(game, "salary"))) == (2, 1)


def test_an_arrow_goes_the_shorter_way_so_one_that_leads_back_pays_nothing(tmp_path):
    board = ring_board(tmp_path, ["work"] * 11, arrows={6: [3], 11: [2]})
    assert play(throw(start(5, board=board, work=2), 1), Go(3)).decision.player == "Béla"
    assert play(throw(start(10, board=board, work=2), 1), Go(2)).decision.kind == "salary"


def test_arrows_that_trap_the_token_are_explained(tmp_path):
    back = dict.fromkeys(range(6, 12), [5])  # noqa: RUF024
    board = ring_board(tmp_path, ["work"] * 19, arrows=back)
    with pytest.warns(UserWarning, match="traps the token: from squares 1, 2, 3, 4, 5 "):
        assert firstflat.landing(board, arrows="always")[5] == pytest.approx(1)
    for model in (odds.salary_chance, lambda **options: odds.bank_card_payback(100, **options)):
        with pytest.raises(BoardlabError, match="traps the token"):
            model(board=board, arrows="always")
    assert Game(["Anna"], board, Rules.quick(), seed=1, bots=True).over


def test_a_save_opens_after_its_board_file_has_gone(tmp_path):
    board = ring_board(tmp_path, ["work"] * 5)
    game = throw(start(1, board=board), 2)
    game.save(tmp_path / "game.json")
    board.unlink()
    assert boardlab.load(tmp_path / "game.json").board == game.board


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_a_file_as_windows_saves_it_reads_like_the_clean_one(tmp_path, encoding):
    path = tmp_path / "mine.toml"
    path.write_bytes(BOARD_TEXT.replace("\n", "\r\n").encode(encoding))
    assert Game(["Anna"], path).board == Game(["Anna"]).board


def test_other_letter_case_and_written_out_amounts_read_like_the_clean_file(tmp_path):
    board = edited_board(
        tmp_path,
        ("price = 2500", 'Price = "2 500 Ft"'),
        ("amount = 2000", 'amount = "2.000 Ft"'),
        ('kind = "work"', 'KIND = "Work "'),
        ('needs = "bicycle"', 'needs = "Bicycle"'),
        ("[rules.lottery]", "[rules.Lottery]"),
        ("study = 7", "study\u00a0=\u00a07"),
    )
    assert Game(["Anna"], board).board == Game(["Anna"]).board


def test_a_name_may_be_one_text_or_left_out(tmp_path):
    board = edited_board(
        tmp_path,
        ('name = { en = "Work", hu = "Munka" }\n', ""),
        ('{ en = "Interest", hu = "Kamat" }', '"<b>{x}</b>"'),
    )
    squares = Game(["Anna"], board).board.squares
    assert [Language("hu").show(square.label) for square in squares[1:3]] == ["Munka", "<b>{x}</b>"]


MISTAKES = [
    ('kind = "work"', 'kind = "wrok"', "square 2: kind must be one of.*Did you mean “work”"),
    ('kind = "work"', 'kind = "start"', "square 2: square 1, and no other"),
    ("number = 5\n", "number = 6\n", "square 5: its number is 6"),
    ("arrows = [4]", "arrows = [23]", "square 3: arrows must be a whole number from 1 to 22"),
    ("arrows = [4]", "arrows = [4, 4]", "square 3: arrows lists 4 twice"),
    ("arrows = [4]", "arrows = [3]", "arrows 3 → 3 lead round in a circle"),
    ("number = 8\n", "number = 8\narrows = [7]\n", "arrows (7 → 8 → 7|8 → 7 → 8) lead round"),
    ('"kitchen", "bathroom"]', '"kitchen", "bathrom"]', "square 4: .*Did you mean “bathroom”"),
    ('"kitchen", "bathroom"]', '"kitchen"]', "No square sells “bathroom”"),
    ('needs = "bicycle"', 'needs = "bike"', "square 17: needs must be one of"),
    ("number = 2\n", 'number = 2\nsells = ["flat"]\n', "square 2: sells has no meaning for work"),
    ('{ id = "flat"', '{ id = "house"', 'one entry with id = "flat"'),
    ('{ id = "bicycle"', '{ id = "train"', "“train” is empty or has another meaning"),
    ("[80, 100, 120]", "[80, 100]", "novice cage fighter: it has 2 salaries"),
    ('effect = "fire"', 'effect = "fier"', "luck, sum 3: .*Did you mean “fire”"),
    ('"cash", amount = 30', '"cash"', "luck, sum 8: cash needs a value for amount"),
    ('cards = ["plane"]', 'cards = ["plain"]', "luck, sum 4: .*Did you mean “plane”"),
    ("sum = 4,", "sum = 3,", "luck lists 3 twice"),
    ('what = "train"', 'what = "trains"', "gifts: .*Did you mean “train”"),
    ("price = 30,", "price = -30,", "items, entry 2 .“bicycle”., price must be a whole number"),
    ("price = 30,", 'price = "cheap",', "items, entry 2 .*price: .*cheap"),
    ("price = 30,", 'price = "2,5",', "price: a whole number is needed"),
    ("percent = 10", 'percent = "100%"', "interest_percent: a whole number is needed"),
    ("price = 30,", "", "items, entry 2 .*the key “price” is missing"),
    ("price = 30,", "price = 30, PRICE = 31,", "the key “price” is given twice"),
    ("amount = 2000", "amount = 2.000", "luck, entry 16, amount: .*without a point"),
    ("amount = 2000", "amount = 2 000", "amount = 2 000.*digits only"),
    ("arrows = [4]", "arrows = 4", "square 3 .*arrows: a list in square brackets"),
    ('kind = "work"', "kind = 5", "square 2 .*kind: a text in quotation marks"),
    ('hu = "Munka"', 'hun = "Munka"', "square 2 .*Did you mean “hu”"),
    ("dice = [6] ", "dice = [1] ", "dice: The number of sides"),
    ("cap = 5", "cap = 50", "top prize"),
    ("format = 1", "format = 2", "format"),
    ('hu = "Munka"', f'hu = "{"x" * 81}"', "longer than 80 characters"),
    ("[prices]", "[prices", "line 7[0-9]"),
    ("arrows = [4]", "arows = [4]", "arows.*Did you mean “arrows”"),
    ("start_cash = 50", "start_cahs = 50", "start_cahs.*Did you mean “start_cash”"),
    ("jackpot_hits = 2", "jackpot_hit = 2", "jackpot_hit.*Did you mean “jackpot_hits”"),
]


@pytest.mark.parametrize(("old", "new", "complaint"), MISTAKES)
def test_a_mistake_is_reported_with_its_file_place_and_cause(tmp_path, old, new, complaint):
    with pytest.raises(BoardlabError, match=f"mine.toml.*{complaint}") as caught:
        Game(["Anna"], edited_board(tmp_path, (old, new)))
    assert Language("hu").show(caught.value.message) != str(caught.value)


@pytest.mark.parametrize(
    ("kinds", "complaint"),
    [
        (["work"] * 2, "squares must be a whole number from 4 to 200; got 3"),
        (["work"] * 200, "from 4 to 200; got 201"),
        (["luck"] * 5, "No square gives work cards"),
    ],
)
def test_a_ring_that_cannot_be_played_is_refused(tmp_path, kinds, complaint):
    with pytest.raises(BoardlabError, match=complaint):
        Game(["Anna"], ring_board(tmp_path, kinds))
