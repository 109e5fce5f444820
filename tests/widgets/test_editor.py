"""The board editor, driven by the messages that its page sends."""

import random
import shutil
from functools import partial
from pathlib import Path

import pytest

from boardlab import BoardlabError, firstflat, monopoly
from boardlab._base.store import FileStore
from boardlab.engine.boards import board_text, parse_board
from boardlab.ui.editor.screen import EditorScreen
from boardlab.ui.screen import Viewer
from boardlab.widgets import BoardEditor
from tests.screens import Visit, walk, words

SAMPLES = Path(__file__).parents[1] / "samples"


class EditorPage(Visit):
    def __init__(self, *arguments, **keywords):
        self.editor = BoardEditor(*arguments, **keywords)
        super().__init__(self.editor)

    @property
    def board(self):
        return self.editor.board

    def part(self, name):
        return words(*self.elements(f"bl-editor-{name}"))

    def choose(self, square):
        assert not self.send({"type": "choose", "square": square})

    def fields(self):
        found = (element for element, _ in walk(self.elements("bl-editor-form")))
        return {field[1]["name"]: field for field in found if "data-live" in field[1]}

    def fill(self, name, value):
        assert not super().fill(name, value)

    def sent(self, *kinds):
        return [message for message in self.buttons().values() if message["type"] in kinds]

    def figures(self):
        return [words(text) for text, _ in walk(self.trees("overlay")) if text[0] == "text"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_heat_map_is_the_exact_chain_and_follows_a_change():
    page = EditorPage("monopoly", "tiny")
    assert page.figures()[0] == f"{555 / 4824:.2%}"
    assert page.figures()[3] == f"{(322 + 482) / 4824:.2%}"
    for square in (6, 9):
        page.choose(square)
        page.fill(f"squares.{square}.kind", "parking")
    assert page.figures() == ["8.33%"] * 12
    assert "3. Jail 16.67% → 8.33%" in page.text()
    page.click("Change (% points)")
    assert {"+8.33", "−8.33", f"−{100 * (555 / 4824 - 1 / 12):.2f}"} < set(page.figures())


def test_a_mistake_is_named_and_the_last_good_board_stays():
    page = EditorPage("monopoly", lang="hu")
    good = page.board
    page.fill("squares.1.rent.2", "5")
    assert "1. mező („Piac tér”): a bérleti díjak nem csökkenhetnek" in page.part("mistake")
    assert page.board == good
    page.click("Mentés, betöltés")
    assert "javítsd" in page.press("Letöltés")
    page.choose(1)
    assert "javítsd" in page.send({"type": "play"})
    page.fill("squares.1.rent.2", "sok")
    assert "(„Piac tér”), Bérleti díj, 3. elem: „sok” nem szám" in page.part("mistake")
    page.fill("squares.1.rent.2", "3 500 Ft")
    assert not page.part("mistake")
    assert page.board.squares[1].rent[2] == 3500


def test_one_change_may_mend_another():
    page = EditorPage("monopoly", "tiny")
    page.fill("squares.1.kind", "jail")
    assert "all jails: 1, 3" in page.part("mistake")
    page.choose(3)
    page.fill("squares.3.kind", "utility")
    assert page.board.jail == 1
    assert page.board.squares[3].price > 0


def test_cards_in_a_circle_and_traps_are_explained():
    page = EditorPage("monopoly", "tiny")
    page.click("Chance")
    page.fill("chance.0.to", "6")
    assert "in a circle for ever: squares 6 → 6" in page.part("mistake")
    page.click("Undo")
    page.click("Rules")
    page.fill("rules.dice.0", "2")
    assert "traps" not in page.text()
    page.choose(8)
    page.fill("squares.8.kind", "go_to_jail")
    assert "traps a token. It ends up among squares 3, 4, 5, 6, 7," not in page.text()
    page.choose(6)
    page.fill("squares.6.kind", "tax")
    assert "traps a token. It ends up among squares 3, 4, 5, 6, 7, and never" in page.text()


def test_cards_follow_their_squares():
    page = EditorPage("monopoly")

    def targets():
        return [page.board.squares[c.to].name for c in page.board.chance if c.to is not None]

    before = targets()
    for label in ("Add after", "Move on", "Move on", "Move on", "Move back", "Add after"):
        page.click(label)
    assert len(page.board.squares) == 42
    page.choose(1)
    page.click("Remove")
    assert targets() == before
    page.choose(40)
    page.click("Remove")
    assert targets() == [*before[:-1], "START"]
    assert "now lead to the next one: 1" in page.part("notice")


def test_arrows_follow_their_squares_and_wares_stay_on_sale():
    page = EditorPage("firstflat")
    page.click("Add after")
    assert page.board.square(12).arrows == (13, 14)
    page.choose(4)
    page.click("Remove")
    assert page.board.square(4).arrows == ()
    assert page.board.square(11).arrows == (12, 13)
    assert "kitchen" in page.board.square(1).sells
    page.choose(1)
    page.fill("squares.1.arrows.0", "9")
    assert page.figures()[1] == "0.00%"
    shares = firstflat.landing(page.board, arrows="always")
    assert page.figures() == [f"{share:.2%}" for share in shares]


@pytest.mark.parametrize("game", ["monopoly", "firstflat"])
def test_every_list_can_grow_and_shrink_again(game):
    page = EditorPage(game)
    start, lists = page.board, []
    for tab in page.sent("tab"):
        page.send(tab)
        for message in page.sent("add"):
            key = message["path"]
            lists.append(key)
            assert not page.send(message) and not page.part("mistake")
            size = len(getattr(start, key))
            assert len(getattr(page.board, key)) == size + 1
            assert not page.send(message | {"type": "remove", "path": f"{key}.{size}"})
            assert page.board == start
    assert len(lists) == 3


def test_a_square_that_is_needed_is_not_removed():
    page = EditorPage("monopoly", "tiny")
    page.choose(3)
    refusal = page.send(page.buttons()["Remove"])
    assert "nothing was changed" in refusal and 'kind "jail"' in refusal
    assert len(page.board.squares) == 12


def test_typing_is_undone_whole_and_can_be_redone():
    page = EditorPage("monopoly", "tiny")
    start = page.board
    for typed in ("7", "75", "75x", "750"):
        page.fill("squares.1.price", typed)
    page.click("Undo")
    assert page.board == start and "Undo" not in page.buttons()
    page.click("Redo")
    assert page.board.squares[1].price == 750


def test_a_click_from_a_page_that_is_behind_removes_nothing():
    page = EditorPage("monopoly", "tiny")
    page.click("Add after")
    message = page.buttons()["Remove"]
    assert not page.send(message)
    assert "not counted" in page.send(message)
    assert len(page.board.squares) == 12


def test_a_saved_board_reads_back_equal_and_no_other_file_is_lost(folder):
    page = EditorPage("monopoly", "tiny")
    page.fill("squares.1.name", '<img onerror="x"> \\ $x$ =1+1 🎲')
    page.click("Rules")
    page.fill("rules.doubles_limit", "none")
    page.click("Save or open")
    file = folder / "my-monopoly.toml"
    file.write_text("precious")
    page.click("Save beside the notebook")
    assert file.read_text() == "precious"
    page.click("Replace")
    read = monopoly.Game(["A", "B"], file).board
    assert read == page.board and read.rules.doubles_limit is None
    page.click("Undo")
    page.click("Save beside the notebook")
    assert monopoly.Game(["A", "B"], file).board == page.board != read
    file.write_text("changed elsewhere")
    page.click("Save beside the notebook")
    assert file.read_text() == "changed elsewhere"


@pytest.mark.parametrize("name", ["../out", "a/b", "a\\b", "", ".toml", "x" * 61, "a\0"])
def test_a_file_is_saved_in_the_folder_only(folder, name):
    page = EditorPage("monopoly", "tiny")
    page.click("Save or open")
    page.fill("file", name)
    assert "with no folder" in page.press("Save beside the notebook")
    assert not list(folder.parent.glob("**/out.toml"))


def test_a_file_is_opened_and_a_bad_one_changes_nothing():
    page = EditorPage("monopoly")
    start = page.board
    text = (SAMPLES / "monopoly-board-v1.toml").read_text("utf-8")

    page.click("Save or open")

    def upload(content):
        return page.send(
            {"to": "/files/", "type": "upload", "file": "mine.toml", "size": len(content)}, content
        )

    assert "mine.toml: square 1" in upload(text.replace("price", "prise").encode())
    assert "over the limit" in upload(b"#" * 600_000)
    assert page.board == start
    assert not upload(text.encode("utf-16"))
    assert len(page.board.squares) == 12
    page.click("Undo")
    assert page.board == start


def test_a_draft_is_offered_after_a_restart():
    first = EditorPage("monopoly", "tiny")
    first.click("Add after")
    assert "Continue" not in EditorPage("firstflat").buttons()
    second = EditorPage("monopoly")
    second.click("Continue")
    assert second.board == first.board
    assert "new →" in second.text()


def test_a_draft_outlives_opening_another_board_and_a_restart():
    first = EditorPage("monopoly", "tiny")
    first.click("Add after")
    changed = first.board
    first.click("Save or open")
    first.click("London (UK)")
    first.click("Add after")
    second = EditorPage("monopoly")
    second.click("Save or open")
    drafts = [message for message in second.sent("resume") if "key" in message]
    opened = set()
    for draft in drafts:
        second.click("Save or open")
        assert not second.send(draft)
        opened.add(second.board)
    assert opened == {changed, first.board}


@pytest.mark.parametrize(("game", "other"), [("monopoly", firstflat), ("firstflat", monopoly)])
def test_another_games_file_opens_in_that_games_editor(folder, game, other):
    page = EditorPage(game)
    start, board = page.board, other.Game(["A", "B"]).board
    (folder / "theirs.toml").write_text(board_text(board), "utf-8")
    (folder / "typo.toml").write_text(board_text(board).replace("price", "prise"), "utf-8")
    page.click("Save or open")
    assert "prise" in page.press("typo.toml")
    page.click("theirs.toml")
    assert page.board == board
    page.click("Add after")
    assert len(page.figures()) == len(board.squares) + 1
    page.click("Undo")
    page.click("Undo")
    assert page.board == start


def test_each_visitor_saves_apart_and_sees_no_file_of_the_machine(folder):
    (folder / "private.toml").write_text("the owner's")
    for name in ("anna", "bela"):
        make = partial(EditorScreen, board="tiny")
        page = Visit(make, Viewer(role="visitor"), FileStore(folder / name))
        page.fill("squares.1.name", name)
        page.click("Save or open")
        assert "private" not in page.text()
        page.click("Save")
    for name in ("anna", "bela"):
        assert name in (folder / name / "boards/my-monopoly.toml").read_text("utf-8")
    assert [path.name for path in folder.glob("*.toml")] == ["private.toml"]


@pytest.mark.parametrize(
    "message",
    [
        {"type": "field", "name": "squares.1.rent.999999999", "value": "1"},
        {"type": "field", "name": "squares.1.kind", "value": "volcano"},
        {"type": "field", "name": "squares.1.name", "value": "x" * 1000},
        {"type": "add", "path": "squares"},
        {"type": "remove", "path": "squares.0"},
    ],
)
def test_only_what_the_form_offers_can_be_changed(message):
    page = EditorPage("monopoly", "tiny")
    assert page.send(message | {"revision": 0})
    assert "Undo" not in page.buttons()


def test_a_draft_of_format_1_opens(boardlab_home):
    shelf = boardlab_home / "games" / "monopoly-drafts"
    shelf.mkdir(parents=True)
    shutil.copy(SAMPLES / "board-draft-v1.json", shelf)
    (shelf / "damaged.json").write_text('{"version": 1, "boa')
    page = EditorPage("monopoly")
    page.click("Continue")
    assert len(page.board.squares) == 13


def test_the_board_is_played_and_the_game_waits_while_it_is_unchanged():
    page = EditorPage("firstflat")
    page.click("Add after")
    page.click("Play this board")
    table = page.screen.inner["table"]
    assert table.game.board.squares == page.board.squares
    assert table.game.board.name.en == "First Flat, edited"
    page.click("← Back to the editor")
    assert not page.screen.inner
    page.click("Play this board")
    assert page.screen.inner["table"] is table


def test_a_game_or_board_that_is_not_known_is_refused():
    with pytest.raises(BoardlabError, match="Did you mean “monopoly”"):
        BoardEditor("monopol")
    with pytest.raises(BoardlabError, match="Did you mean “tiny”"):
        BoardEditor("monopoly", "tini")


@pytest.mark.parametrize(
    ("game", "board", "lang"), [("monopoly", "tiny", "en"), ("firstflat", None, "hu")]
)
def test_no_run_of_clicks_breaks_it(game, board, lang, seed=1, clicks=120):
    page, chance = EditorPage(game, board, lang), random.Random(seed)
    boards = {page.board}
    for _ in range(clicks):
        fields, luck = list(page.fields().values()), chance.random()
        if page.part("mistake") and chance.random() < 0.6:
            page.send({"type": "undo"})
        elif luck < 0.15:
            page.choose(chance.randrange(len(page.board.squares)))
        elif luck < 0.5 or not fields:
            page.send(chance.choice(page.sent("tab", "add", "remove", "rearrange", "undo")))
        else:
            _, attributes, options = chance.choice(fields)
            values = [option[1]["value"] for option in options] or ["", "0", "3", "1 500", "<x>"]
            if attributes.get("type") == "checkbox":
                values = [True, False]
            page.fill(attributes["name"], chance.choice(values))
        boards.add(page.board)
    assert len(boards) > clicks // 10
    assert parse_board(board_text(page.board), "saved", type(page.board)) == page.board
