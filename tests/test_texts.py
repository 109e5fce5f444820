"""The two languages cannot drift apart."""

from string import Formatter

import pytest

from boardlab._base.places import DATA
from boardlab._base.text import catalogue

AREAS = sorted({path.stem for path in (DATA / "text").glob("*/*.toml")})


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_keys(area):
    assert catalogue("en", area).keys() == catalogue("hu", area).keys()


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_placeholders(area):
    english, hungarian = catalogue("en", area), catalogue("hu", area)
    differing = {
        key: differ
        for key in english.keys() & hungarian.keys()
        if (differ := placeholders(english[key]) ^ placeholders(hungarian[key]))
    }
    assert not differing
