"""Reading and writing board files. First Flat's own mistakes are in its test_own_boards.py."""

import contextlib
import copy
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import example, given, settings, strategies as st
from msgspec.structs import replace

import boardlab
from boardlab import BoardlabError, monopoly
from boardlab._base.text import LANGUAGES, Language
from boardlab._games import game_type, games_with
from boardlab.engine.boards import board_text, from_data, parse_board, shipped_boards
from boardlab.engine.boards.toml_text import read_toml
from boardlab.engine.boards.validation import as_data
from tests.random_setups import invented_board

GAMES = games_with("editor")
SAMPLES = Path(__file__).parents[1] / "samples"
TEXTS = {game: (SAMPLES / f"{game}-board-v1.toml").read_text("utf-8") for game in GAMES}
TINY = TEXTS["monopoly"]
QUICK = settings(max_examples=150, deadline=None, derandomize=True, database=None)


def read(game, board):
    return game_type(game).SPEC.board_and_rules(board, None)[0]


def parsed(text, game="monopoly"):
    return parse_board(text, "mine.toml", game_type(game).SPEC.board_type)


def edited(*changes):
    text = TINY
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return text


@contextlib.contextmanager
def read_or_explained():
    try:
        yield
    except BoardlabError as error:
        assert all(0 < len(Language(lang).show(error.message)) < 1500 for lang in LANGUAGES)


def test_boards_of_format_1_open():
    tiny, flat = (read(game, SAMPLES / f"{game}-board-v1.toml") for game in GAMES)
    assert (len(tiny.squares), tiny.jail, tiny.squares[11].rent[5]) == (12, 3, 850)
    assert (len(flat.squares), flat.square(11).arrows, flat.prices.plane) == (22, (12, 13), 20)


@pytest.mark.parametrize("game", GAMES)
def test_a_written_board_reads_back_equal(game):
    boards = [read(game, name) for name in shipped_boards(game)]
    if game == "monopoly":
        odd_rules = monopoly.Rules(doubles_limit=None, salary=0, variant="timed", rounds=5)
        boards += [replace(invented_board(number), rules=odd_rules) for number in range(5)]
    for board in boards:
        assert parsed(board_text(board), game) == board


@settings(QUICK, max_examples=40)
@given(st.text(st.characters(exclude_categories=["Cc", "Cs"]) | st.sampled_from("\n\t\"'\\#[")))
@example("[" * 40 + "a." * 20)
def test_any_name_reads_back_equal(name):
    board = replace(parsed(TINY), name=name[:80])
    assert parsed(board_text(board)) == board


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_a_file_as_windows_saves_it_reads_like_the_clean_one(tmp_path, encoding):
    (tmp_path / "mine.toml").write_bytes(TINY.replace("\n", "\r\n").encode(encoding))
    assert read("monopoly", tmp_path / "mine.toml") == parsed(TINY)


def test_other_spellings_read_like_the_clean_file():
    text = edited(
        ("starting_cash = 800", 'Starting_Cash = "800 Ft"'),
        ('kind = "jail"', 'KIND = " Jail"'),
        ('group = "village"', 'group = "Village"'),
        ("[rules]", "[Rules]"),
    )
    assert parsed(f"```toml\n{text}```\n") == parsed(TINY)


MISTAKES = [
    ('"railway"', '"railwya"', "square 8 .“Little Railway”., kind: .*Did you mean “railway”"),
    ("price = 150", "prize = 150", "square 8 .*Did you mean “price”"),
    ("price = 150,", "", 'square 8 .“Little Railway”. needs a value for "price"'),
    ("price = 150", "price = 1.500", "square 8 .*without a point"),
    ("price = 150", "price = 1 500", "line 28.*digits only"),
    ("price = 150", f"price = {'9' * 5000}", "thousands of digits"),
    ("price = 150", f"price = 0x{'f' * 5000}", "square 8 .*a huge number"),
    ('group = "market"', 'group = "markte"', "square 4 .*Did you mean “market”"),
    ('id = "market"', 'id = "village"', "groups, entry 2 needs an id that no other group has"),
    ('"#f5921e"', '"orange"', "groups, entry 2 .“Market”., colour: a colour such as"),
    ("240, 320]", "240]", "square 1 .*needs 6 rents"),
    ("240, 320]", "240, 32]", "rents of square 1 .*must not fall"),
    ('"tax", name', '"start", name', "square 7: the first square, and only that one"),
    ('kind = "jail"', 'kind = "parking"', 'square 9 .*needs a square of kind "jail"'),
    ('kind = "go_to_jail"', 'kind = "jail"', "all jails: 3, 9"),
    ('kind = "chance"', 'kind = "chest"', "square 6 .*the chest deck, which has no cards"),
    ('"gain"', '"gian"', "chance, card 2, effect: .*Did you mean “gain”"),
    ('"gain"', '"free"', 'chance, card 2 has no use for "amount"'),
    ("to = 0", "to = 12", "chance, card 0 leads to square 12, but the squares are 0 to 11"),
    ("to = 0", "to = 6", "circle for ever: squares 6 → 6"),
    ('"START"', f'"{"x" * 81}"', "square 0: .*longer than 80"),
    ('"START"', "„START”", "straight quotation marks"),
    ('"START"', "START", "straight quotation marks"),
    ('"START"', '"\\u0000"', "square 0 .*cannot be shown"),
    ("hotels = 4", "hotels = 4\nnotes = [[100, 7]]", "do not add up"),
    ("hotels = 4", "hotels = 4\nnotes = [[100]]", "notes, entry 1: a list of 2 numbers"),
    ("dice = [6]", "dice = [6, 6, 6, 6, 6, 6, 6]", "number of dice .*from 1 to 6"),
    ("dice = [6]", "doubles_limit = 1000", "from 1 to 10"),
    ("format = 1", "format = 2\nnovelty = 1", "format 2.*Update boardlab"),
    (TINY, "# nothing", "empty"),
    (TINY, TINY[: TINY.index("Well Street")], "cut off"),
    (TINY, TEXTS["firstflat"], "“items” is not known"),
]


@pytest.mark.parametrize(("old", "new", "complaint"), MISTAKES, ids=[m[2] for m in MISTAKES])
def test_a_mistake_is_reported_with_its_file_place_and_cause(old, new, complaint):
    with pytest.raises(BoardlabError, match=f"mine.toml: .*{complaint}") as caught:
        parsed(edited((old, new)))
    assert Language("hu").show(caught.value.message) != str(caught.value)


BOMBS = {
    "lists": ("a = " + "[" * 400_000, "nested more than 32"),
    "tables": ("a = " + "{b=" * 150_000, "nested more than 32"),
    "dotted key": ("a." * 200_000 + "a = 1", "nested more than 32"),
    "quoted key": ("[" + '"a" . ' * 80_000 + "a]", "nested more than 32"),
    "open text": ('a = "' + '\\"' * 200_000, "cut off"),
    "squares": ("squares = [" + "1," * 20_000 + "]", "from 4 to 120 entries .*20,000"),
    "size": ("#" * 500_001, "over the limit of 500 kB"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_bomb_is_refused_in_little_memory(tmp_path, name):
    text, complaint = BOMBS[name]
    (tmp_path / "bomb.toml").write_text(text)
    tracemalloc.start()
    try:
        with pytest.raises(BoardlabError, match=complaint):
            read("monopoly", tmp_path / "bomb.toml")
        assert tracemalloc.get_traced_memory()[1] < 30_000_000
    finally:
        tracemalloc.stop()


def test_a_file_changed_on_disk_is_read_afresh(tmp_path):
    path = boardlab.copy_board("monopoly", "tiny", tmp_path)
    before = monopoly.landing(path)
    path.write_text(path.read_text("utf-8").replace("dice = [6]", "dice = [4]"), "utf-8")
    assert not monopoly.landing(path).equals(before)


def test_a_copy_never_goes_over_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = boardlab.copy_board("firstflat")
    assert read("firstflat", path) == read("firstflat", "hungary")
    path.write_text("mine")
    with pytest.raises(BoardlabError, match="already there"):
        boardlab.copy_board("firstflat")
    assert path.read_text() == "mine"


PIECES = st.sampled_from([*"\"'[]{},=.#\\\n-0 9", '"""', "\0", "true", "1979-05-27", "nan", "\r"])


@QUICK
@given(st.sampled_from(GAMES), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), PIECES)))
def test_damaged_text_is_read_or_explained(game, cuts):
    text = TEXTS[game]
    for where, length, piece in cuts[:3]:
        at = int(where * len(text))
        text = text[:at] + piece + text[at + length :]
    with read_or_explained():
        parsed(text, game)


def slots(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from slots(holder[key])


WORDS = ["", "none", "jail", "chance", "start", "lot", "flat", "back", "free", "1 500", "1e999"]
VALUES = st.recursive(
    st.integers(-2, 30) | st.integers() | st.floats() | st.booleans() | st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=3,
)
TABLES = {game: read_toml(text) for game, text in TEXTS.items()}


@QUICK
@given(st.sampled_from(GAMES), st.integers(0, 10**6), VALUES | st.none())
def test_any_value_anywhere_is_explained_or_can_be_played(game, where, value):
    table = copy.deepcopy(TABLES[game])
    places = list(slots(table))
    holder, key = places[where % len(places)]
    if value is None:
        del holder[key]
    else:
        holder[key] = value
    kind = game_type(game)
    with read_or_explained():
        board = from_data(table, kind.SPEC.board_type)
        assert from_data(as_data(board), type(board)) == board
        assert kind(["A", "B"], board, seed=1, bots=True, max_rounds=5).over
