import html
import re

import pytest

from boardlab import BoardlabError, firstflat, monopoly
from boardlab._base.places import DATA
from boardlab._base.text import Language
from boardlab.engine.boards import shipped_boards
from boardlab.firstflat.names import SQUARE_KINDS
from boardlab.ui.printables.layout import ring
from boardlab.ui.printables.sheets import print_sheet, save_print_sheet

BOARDS = [(game, board) for game in ("monopoly", "firstflat") for board in shipped_boards(game)]


def words(page):
    body = page.partition("<body>")[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())


@pytest.mark.parametrize("lang", ["en", "hu"])
@pytest.mark.parametrize(("game", "board"), BOARDS)
def test_every_shipped_board_prints_with_no_gap_in_its_texts(game, board, lang):
    page = print_sheet(game, board, lang)
    assert not re.search(r"[{}]|None", words(page))
    assert not re.search("<script|href|src=|url", page)


def test_monopoly_has_every_square_card_and_deed():
    page = print_sheet("monopoly", lang="hu")
    assert (page.count('class="face"'), page.count('class="card"')) == (40, 16 + 16 + 28)
    assert (page.count('class="house"'), page.count('class="hotel"')) == (32, 12)
    deed = "Dunakorzó Vételár 40 000 Ft Bérleti díj 5 000 Ft teljes csoporttal 10 000 Ft"
    assert deed in words(page)
    assert "Jelzálog 20 000 Ft Kiváltása 22 000 Ft" in words(page)


def test_first_flat_has_its_tables_and_keeps_the_chances_back():
    text = words(print_sheet("firstflat"))
    assert "3 Fire 4 " in text
    assert "foreign minister 260 Ft 280 Ft 300 Ft" in text
    assert "4 625 Ft 5 3,125 Ft" in text
    assert "216" not in text


def test_the_sheet_follows_the_rules():
    rules = monopoly.Rules(dice=(8,), salary=777)
    text = words(print_sheet("monopoly", rules=rules))
    assert "Throw one 8-sided die" in text
    assert "pays 777 Ft" in text
    assert "A double earns" not in text
    quick = words(print_sheet("firstflat", rules=firstflat.Rules(salary_factor=5)))
    assert "foreign minister 1,300 Ft" in quick


@pytest.mark.parametrize(("game", "name"), [("monopoly", "Piac tér"), ("firstflat", "bicycle")])
def test_a_board_files_text_stays_text(game, name, tmp_path):
    nasty = "<img src=x onerror=f()>{a}$x$"
    source = (DATA / "boards" / game / "hungary.toml").read_text("utf-8")
    source = re.sub(f'((?:name|en) = "){name}', rf"\g<1>{nasty}", source)
    (tmp_path / "own.toml").write_text(source.replace('"Ft"', '"<i>"'), "utf-8")
    page = save_print_sheet(tmp_path / "own.html", game, tmp_path / "own.toml").read_text("utf-8")
    assert nasty in words(page)
    assert "<img" not in page
    assert "<i>" not in page


@pytest.mark.parametrize("squares", [4, 7, 8, 12, 13, 22, 40, 119, 120])
def test_a_ring_of_any_length_closes_with_each_place_beside_the_last(squares):
    places = ring(squares)
    assert len({place[:2] for place in places}) == len(places) == max(8, squares + squares % 2)
    for one, other in zip(places, places[1:] + places[:1], strict=True):
        assert abs(one.column - other.column) + abs(one.row - other.row) == 1


def test_every_kind_of_first_flat_square_is_explained():
    assert set(Language("en").section("printables.firstflat.does")) == set(SQUARE_KINDS)


def test_an_unknown_game_is_refused():
    with pytest.raises(BoardlabError, match="Did you mean"):
        print_sheet("monopoli")
