import random
import textwrap
from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st

from boardlab import BoardlabError
from boardlab.lesson.results.class_code import MAX_SEAT, ClassCode, new_seat
from boardlab.lesson.results.result import Problem, Result, find_results

BELA = Result(
    lesson=1,
    nickname="Béla",
    counts={7: 2, 8: 3, 9: 4, 10: 5, 12: 3, 13: 2, 16: 1},
    seat=1234567,
    prediction=1 / 6,
)
CODE = "BR1-15NM7-WS1C7-ABCC7-0002H-C5RR4-1XBJ9-AEKGA-VBF"
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


def found(text):
    return [item for _, item in find_results(text)]


def test_codes_of_version_1_keep_their_meaning():
    assert Result.from_code(CODE) == BELA
    assert ClassCode.from_code("BC1-21940-85J0P-19P") == ClassCode(8, "jail", 3)
    assert ClassCode.from_code("BC1-WDJ52") == ClassCode(1)


def test_the_checksum_is_as_the_manual_says():
    number = int.from_bytes(b"BR1")
    for letter in BELA.code()[3:].replace("-", ""):
        number = 32 * number + ALPHABET.index(letter)
    assert number % 1_048_573 == 0


@settings(derandomize=True, deadline=None)
@given(
    st.builds(
        Result,
        lesson=st.integers(1, 99),
        nickname=st.text(st.characters(categories=["L", "N", "P", "So"]), min_size=1, max_size=10),
        counts=st.dictionaries(st.integers(-(10**9), 10**9), st.integers(0, 10**9)),
        seat=st.integers(0, MAX_SEAT),
        setup=st.text("abz09-+", max_size=20),
        position=st.integers(0, 10**6),
        tries=st.integers(1, 10_000),
        prediction=st.none() | st.floats(-1e15, 1e15),
    )
)
def test_any_result_comes_back(result):
    assert Result.from_code(result.code()) == result


def test_the_largest_result_comes_back():
    counts = {-(10**9) + 10**7 * place: 10**9 for place in range(200)}
    largest = replace(BELA, counts=counts, nickname="🎲" * 30, setup="x" * 60)
    assert Result.from_code(largest.code()) == largest


CHATS = {
    "lower case": CODE.lower(),
    "look-alikes": CODE.replace("0", "O").replace("1", "l"),
    "dashes": CODE.replace("-", "–"),
    "spaces": CODE.replace("-", " "),
    "spaced dashes": CODE.replace("-", "\u00a0- "),
    "run together": CODE.replace("-", ""),
    "wrapped": "\n".join(textwrap.wrap(CODE, 13, break_on_hyphens=False)),
    "invisible": "\u200e" + CODE.replace("-", "-\u200b"),
    "marked up": f"**`{CODE}`**.",
    "between words": f"brilliant, a Br1 brioche: here {CODE} thanks 4 all",
    "glued": f"[10:41] Kovács Anna{CODE}",
}


@pytest.mark.parametrize("name", CHATS)
def test_a_code_survives_a_chat(name):
    assert found(CHATS[name]) == [BELA]


def test_every_single_slip_is_caught_and_reported_once():
    slips = set()
    for at, letter in enumerate(CODE):
        slips.add(CODE[:at] + CODE[at + 1 :])
        slips.add(CODE[:at] + letter + CODE[at:])
        slips.add(CODE[:at] + CODE[at + 1 : at + 2] + letter + CODE[at + 2 :])
        slips.update(CODE[:at] + other + CODE[at + 1 :] for other in ALPHABET + "U?")
    for slip in slips:
        (item,) = found(slip)
        if slip.startswith(CODE):
            assert [item] == found(CODE)
        elif slip.replace("-", "").removeprefix("B") not in (
            CODE.replace("-", "")[1:],
            CODE.replace("-", ""),
        ):
            assert isinstance(item, Problem), slip


def test_a_code_cut_off_anywhere_does_not_take_the_next_with_it():
    for length in range(4, len(CODE)):
        for between in ("\n", " ", ",", "\nAnna: "):
            cut, whole = found(CODE[:length] + between + CODE)
            assert isinstance(cut, Problem)
            assert whole == BELA


def test_a_damaged_code_names_its_likely_sender_and_line():
    ((line, problem),) = find_results(f"hello\n\nReal Name: {CODE[:-1]}G")
    assert line == 3
    assert "perhaps from Béla" in str(problem.message)
    assert "Real" not in str(problem.message)


def test_a_newer_code_asks_for_a_newer_program():
    with pytest.raises(BoardlabError, match="newer boardlab"):
        Result.from_code(CODE.replace("BR1", "BR2"))


def test_the_two_kinds_of_code_are_not_confused():
    with pytest.raises(BoardlabError, match="not a class code"):
        ClassCode.from_code(CODE)
    with pytest.raises(BoardlabError, match="no result code"):
        Result.from_code("BC1-WDJ52")


@pytest.mark.parametrize("typed", ["bc1-wdj52", " BCl WDJ52 ", "bc1wdj52"])
def test_a_class_code_as_copied_from_the_blackboard(typed):
    assert ClassCode.from_code(typed) == ClassCode(1)


def test_each_seat_and_try_has_dice_of_its_own():
    played = ClassCode(3)
    seeds = {played.dice_seed(seat, tries) for seat in range(1, 31) for tries in (1, 2)}
    assert len(seeds) == 60
    assert ClassCode.from_code(played.code()).dice_seed(7) == played.dice_seed(7, 1)
    assert len({new_seat() for _ in range(5)}) > 1


@pytest.mark.parametrize(
    "wrong",
    [
        {"nickname": " "},
        {"nickname": "x" * 31},
        {"nickname": "a\0"},
        {"counts": {1: -1}},
        {"counts": {1: 0.5}},
        {"counts": [1]},
        {"prediction": float("nan")},
        {"tries": 0},
        {"setup": "UK!"},
        {"lesson": 0},
    ],
)
def test_what_a_code_cannot_hold_is_refused(wrong):
    with pytest.raises(BoardlabError):
        replace(BELA, **wrong)


def test_noise_is_never_taken_for_a_result():
    chance = random.Random(1)
    pieces = ["BR1-", "BR1", "-", " ", "\n", "é", *CODE.split("-")[1:-1], *ALPHABET]
    items = found("".join(chance.choices(pieces, k=20_000)))
    assert items
    assert all(isinstance(item, Problem) for item in items)
