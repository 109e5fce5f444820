from fractions import Fraction

import pytest
from hypothesis import given, settings, strategies as st

from boardlab import BoardlabError
from boardlab._base.numbers import parse_number, parse_whole
from boardlab._base.text import Language
from boardlab.lesson.reading import readings


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 500", "1500"),
        ("1\u00a0500\u00a0Ft", "1500"),
        ("1\u202f500", "1500"),
        ("1.500 Ft", "1500"),
        ("$1,500", "1500"),
        ("1.234.567", "1234567"),
        ("1,234.5", "1234.5"),
        ("1.234,5", "1234.5"),
        ("1 234,567", "1234.567"),
        ("1234.567", "1234.567"),
        ("0,167", "0.167"),
        ("0.167", "0.167"),
        (".5", "1/2"),
        ("2,56 Ft", "2.56"),
        (" 1 / 6 ", "1/6"),
        ("½", "1/2"),
        ("37½", "37.5"),
        ("-37 1/2", "-37.5"),
        ("16⅔%", "1/6"),
        ("160 000/36", "40000/9"),
        ("1 in 6", "1/6"),
        ("36-ból 14", "7/18"),
        ("5 per cent", "0.05"),
        ("1e-3", "0.001"),
        ("16.7%", "0.167"),
        ("16,667 %", "0.16667"),
        ("−3", "-3"),
        ("-$5", "-5"),
        ("1,5E-03", "0.0015"),
        ("1.234E+03", "1234"),
    ],
)
def test_reads(text, value):
    assert parse_number(text) == Fraction(value)
    assert Fraction(value) in [one.value for lang in ("en", "hu") for one in readings(text, lang)]


@pytest.mark.parametrize(
    "text",
    ["", "x", "1/0", "1 5", "1,2,3", "1 3/2", "3-4", "10²", "nan", "--1", ".", "1e9999", "9" * 500],
)
def test_refuses(text):
    with pytest.raises(BoardlabError):
        parse_number(text)


@pytest.mark.parametrize("text", ["1,500", "1.500", "2,563 Ft"])
def test_does_not_guess(text):
    with pytest.raises(BoardlabError, match="two ways"):
        parse_number(text)


def test_the_caller_settles_a_doubt():
    assert parse_number("1,500", ",") == Fraction(3, 2)
    assert parse_number("1,500", ".") == 1500
    assert parse_number("0.5", ",") == Fraction(1, 2)
    assert parse_number("1.500", whole=True) == 1500
    with pytest.raises(BoardlabError, match="1000 or 1"):
        parse_number("1.000", whole=True)


@pytest.mark.parametrize("text", ["06.jan", "6-Jan", "jan.06", "2025-01-06 00:00:00", "1/6/2025"])
def test_names_a_fraction_that_became_a_date(text):
    with pytest.raises(BoardlabError, match="is a date"):
        parse_number(text)


@settings(derandomize=True, deadline=None)
@given(st.integers(-(10**12), 10**12), st.integers(0, 4), st.sampled_from(["en", "hu"]))
def test_reads_what_babel_writes(digits, decimals, lang):
    value = Fraction(digits, 10**decimals)
    text = Language(lang).number(value, decimals)
    assert parse_number(text, "," if lang == "hu" else ".") == value


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text("0123456789.,' /%-eFt$½٣", max_size=12))
def test_any_text_gives_a_number_or_a_message(text):
    try:
        assert isinstance(parse_number(text), Fraction)
    except BoardlabError as error:
        assert Language("hu").show(error.message)


@pytest.mark.parametrize("text", ["5,000", "5.000", "5 000 Ft", "$5,000", "5000"])
def test_a_bid_is_read_as_any_button_prints_it(text):
    assert parse_whole(text) == 5000


@pytest.mark.parametrize("text", ["2.5", "500%", ""])
def test_a_bid_is_whole(text):
    with pytest.raises(BoardlabError):
        parse_whole(text)
