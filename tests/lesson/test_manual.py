"""The lessons of docs/lessons.md open, and its table of experiments is true."""

import re
from fractions import Fraction

import pytest

from boardlab.classroom import answer_key
from boardlab.lesson import catalogue
from boardlab.lesson.paper import paper, papers_of
from tests.test_docs import ROOT, blocks

PAGE = ROOT / "docs" / "lessons.md"
ROWS = re.findall(r"^\| (`\w+ = .*`) \| .* \| ([\d/]+) \|$", PAGE.read_text("utf-8"), re.MULTILINE)


def test_the_manuals_lessons_open(own):
    coins, exercises, fresh, based, with_python = blocks(PAGE, "toml")
    (own / "three-coins.toml").write_text(coins + exercises + fresh, "utf-8")
    (own / "jail.toml").write_text(based, "utf-8")
    (own / "best-two.toml").write_text(with_python, "utf-8")
    (own / "best_two.py").write_text(blocks(PAGE, "python")[-1], "utf-8")
    assert catalogue.mistakes() == []
    assert "37.5% (3/8)" in answer_key("three-coins") and "7/8" in answer_key("three-coins")
    jail = catalogue.named("jail")
    assert [one.name for one in jail.exercises] == ["within-two", "given-free", "exit"]
    assert "table" not in jail.steps and jail.title("hu") == "Rács mögött"
    assert jail.exercises[0].hint["en"] == "Draw the tree first." and jail.exercises[0].hint["hu"]
    lowest = sum(Fraction(count, 6) ** 3 for count in range(1, 7))
    assert catalogue.named("best-two").exact_truth() == Fraction(21, 2) - lowest
    assert list(catalogue.rulesets()) == ["best-two"]


@pytest.mark.parametrize(("keys", "truth"), ROWS)
def test_each_experiment_has_the_stated_theory_and_its_papers(own, keys, truth):
    setting = "\n".join(re.findall("`(.*?)`", keys))
    text = f'format = "boardlab-lesson-1"\ntitle = "T"\nquestion = "Q"\n[experiment]\n{setting}'
    (own / "row.toml").write_text(text)
    lesson = catalogue.named("row")
    assert lesson.exact_truth() == Fraction(truth)
    for kind in papers_of(lesson):
        assert "{" not in paper(lesson, kind, "hu").partition("<body>")[2]
