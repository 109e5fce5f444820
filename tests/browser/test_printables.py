import re

import msgspec
import pytest

from boardlab import monopoly
from boardlab.ui.printables.sheets import print_sheet

OVERFLOWING = """() => [...document.querySelectorAll(".face, .card, .centre, section")]
    .filter(box => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2)
    .map(box => box.innerText.slice(0, 60))"""


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.mark.parametrize(
    ("game", "board", "lang", "sheets"),
    [
        ("monopoly", "hungary", "hu", 7),
        ("monopoly", "uk", "en", 7),
        ("firstflat", None, "hu", 6),
        ("firstflat", None, "en", 6),
    ],
)
def test_all_text_fits_its_box_and_each_page_its_paper(page, game, board, lang, sheets):
    page.set_content(print_sheet(game, board, lang))
    assert page.evaluate(OVERFLOWING) == []
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == sheets


@pytest.mark.parametrize("length", [5, 13, 120])
def test_a_board_of_any_length_with_long_names_fits(page, length):
    board, _ = monopoly.Game.SPEC.board_and_rules("hungary", None)
    long = msgspec.structs.replace(board.squares[5], name="Megszentségteleníthetetlen vasút")
    squares = (board.squares[0], *[long] * (length - 1))
    own = msgspec.structs.replace(board, squares=squares, groups=(), chance=(), chest=())
    page.set_content(print_sheet("monopoly", own))
    assert page.locator(".face").count() == length
    assert page.evaluate(OVERFLOWING) == []
