import pytest

from boardlab import BoardlabError
from boardlab._base.names import alphabetical, read_name, same_name

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
ASTRONAUT = "\U0001f469\u200d\U0001f680"


@pytest.mark.parametrize(
    "name",
    ["\U0001fa77", ASTRONAUT, f"Anna {ASTRONAUT}", SCOTLAND, "❤\ufe0f", "1\ufe0f\u20e3", "Győző"],
)
def test_a_name_is_kept_whole(name):
    assert read_name(f"  {name}\n") == name


@pytest.mark.parametrize("typed", ["An\u200bna", "\u202eAnna", "Anna\u3164", "An\u200dna\u00ad"])
def test_what_cannot_be_seen_is_left_out(typed):
    assert read_name(typed) == "Anna"


@pytest.mark.parametrize(
    "typed", ["", "\u3164", "\u2800", "\uffa0 \u115f", "\u200d\ufe0f", "\u0301", "x" * 31, None]
)
def test_a_name_that_shows_nothing_or_is_too_long_is_refused(typed):
    with pytest.raises(BoardlabError, match="1 to 30"):
        read_name(typed)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Bela", "B\u0435la"),
        ("bela", "\u0412ela"),
        ("Bela", "BeIa"),
        ("Ida", "\u0406da"),
        ("Eva", "E\u03bda"),
        ("Béla", "B\u0435\u0301la"),
        ("ANNA", "\uff41nna"),
        ("❤\ufe0f", "❤"),
    ],
)
def test_look_alikes_are_one_name(one, other):
    assert same_name(one, other) and same_name(other, one)


@pytest.mark.parametrize(
    ("one", "other"), [("Bela", "Béla"), ("Ali", "All"), ("Pair 1", "Pair 7"), ("Öt", "Őt")]
)
def test_other_names_differ(one, other):
    assert not same_name(one, other)


def test_accents_and_numbers_sort_as_on_a_roll():
    names = ["9.b", "10.a", "Ádám", "anna", "Béla", "Zsombor"]
    assert sorted(names[3:] + names[:3], key=alphabetical) == names
