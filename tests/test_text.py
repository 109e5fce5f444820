import math
from fractions import Fraction

import pytest
from babel.numbers import format_decimal

from boardlab._base.text import Language


@pytest.mark.parametrize("lang", ["en", "hu"])
@pytest.mark.parametrize("value", [0, 7, 1000, -150_000, 1234567.891, Fraction(1, 6), math.inf])
def test_numbers_are_written_as_babel_writes_them(lang, value):
    expected = format_decimal(float(value), "#,##0.00", locale=lang).replace("-", "−")
    assert Language(lang).number(value, 2) == expected


@pytest.mark.parametrize(
    ("value", "decimals", "written"), [(32812.5, 0, "32,813"), (1.005, 2, "1.01"), (-2.5, 0, "−3")]
)
def test_halves_are_rounded_up_as_at_school(value, decimals, written):
    assert Language("en").number(value, decimals) == written


def test_a_huge_whole_number_keeps_every_digit():
    assert Language("en").number(10**30 + 1) == "1" + ",000" * 9 + ",001"


def test_a_tiny_loss_is_not_written_as_minus_zero():
    assert Language("en").number(-0.001, 1) == "0.0"


def test_money_follows_the_language():
    assert Language("hu").money(150_000) == "150\u00a0000\u00a0Ft"
    assert Language("en").money(-1500, "$") == "−$1,500"
