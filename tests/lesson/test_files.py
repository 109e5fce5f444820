"""A teacher's own lesson files: what follows from them, their mistakes, and their versions."""

import html
import itertools
import json
import re
import shutil
from collections import Counter
from fractions import Fraction as F
from pathlib import Path

import pytest
from scipy import stats

from boardlab import BoardlabError, classroom, copy_board, pool
from boardlab._base.text import LANGUAGES, Language
from boardlab.lesson import catalogue, odds
from boardlab.lesson.explorers import explorers_of
from boardlab.lesson.paper import paper, papers_of
from boardlab.lesson.practice import practice_writer
from boardlab.ui.markup import flat
from tests.lesson.student import LESSONS, Student
from tests.screens import words

SAMPLES = Path(__file__).parents[1] / "samples" / "lessons-1"
HEAD = 'format = "boardlab-lesson-1"\ntitle = "T"\nquestion = "Q"\n'
COIN = "[experiment]\ncoins = 1\n"
URNS = """[experiment]
cases.left = { bag = { red = 3, blue = 1 } }
cases.right = { weight = 2, bag = { blue = 2, green = 2 } }
draws = 2
replace = false
count = "blue"
event = "left"
given = 1
"""


def opened(folder, text, name="mine"):
    (folder / f"{name}.toml").write_text(HEAD + text, "utf-8")
    return catalogue.current(folder / f"{name}.toml")


def drawn(lesson, name, *values):
    """What an explorer says, and its chart."""
    explorers = explorers_of(lesson, lesson.scene("en", 1, None))
    said, plot = next(one for one in explorers if one.name == name).draw(*values)
    return words(*json.loads(json.dumps(flat([said])))), plot


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("name", "truth"), [("larger-die", F(11, 36)), ("two-socks", F(3, 10))])
def test_a_few_lines_make_a_whole_lesson(monkeypatch, name, truth, lang):
    monkeypatch.chdir(SAMPLES)
    file = f"{name}.toml"
    mates = [Student(file, lang).sign_in(who).predict("40").play_on() for who in "AB"]
    lesson, shown = mates[0].activity, Language(lang).percent(truth)
    assert classroom.lesson(file, lang) and f"({truth})" in classroom.answer_key(file, lang)
    mates[0].do("pool", codes=" ".join(mate.result.code() for mate in mates))
    assert str(2 * lesson.tries) in mates[0].sees("share")
    assert shown in mates[0].do("show_model").sees("model")
    assert pool(mates[1].result.code())["total"].tolist() == [lesson.tries]
    pages = {kind: html.unescape(paper(lesson, kind, lang)) for kind in papers_of(lesson)}
    assert list(pages) == ["guide", "worksheet", "quiz"]
    assert shown in pages["guide"] and shown not in pages["worksheet"]


def test_two_stages_agree_with_listing_every_draw(own):
    lesson, ways = opened(own, URNS), Counter()
    for case, bag, weight in (("left", "rrrb", F(1, 3)), ("right", "bbgg", F(2, 3))):
        for pair in itertools.permutations(bag, 2):
            ways[f"{case} + {pair.count('b')}"] += weight / 12
    assert dict(zip(lesson.names, lesson.theory(), strict=True)) == ways
    assert lesson.exact_truth() == ways["left + 1"] / (ways["left + 1"] + ways["right + 1"])
    student = Student(own / "mine.toml").sign_in().predict().play_on()
    assert student.in_another_kernel().result == student.result


def test_a_rarer_case_changes_the_table_and_the_venn_diagram():
    said, _ = drawn(catalogue.activity(15), "prior", F(1, 100))
    assert "fair 275 110 11 396 loaded 1 2 1 4" in said
    assert said.endswith("= 8.3%")


def test_the_counting_and_putting_back_agree_with_scipy():
    lesson = catalogue.activity(14)
    assert drawn(lesson, "hands", 2, 0)[0].endswith("10 × 98,770 ÷ 43,949,268 = 2.25%")
    kept_out, put_back = drawn(lesson, "back", 45)[1]["data"]
    assert kept_out["y"] == pytest.approx(stats.hypergeom.pmf(kept_out["x"], 90, 5, 45))
    assert put_back["y"] == pytest.approx(stats.binom.pmf(put_back["x"], 45, 5 / 90))


def test_sums_and_their_curve_agree_with_scipy(own):
    lesson = opened(
        own, '[experiment]\nspinner = { a = 1, b = 4 }\nevent = "a"\n[[explorers]]\nshow = "sums"'
    )
    said, plot = drawn(lesson, "sums-0", 100)
    bars, curve = plot["data"]
    assert bars["y"] == pytest.approx(stats.binom.pmf(bars["x"], 100, 0.2), abs=1e-6)
    assert curve["y"] == pytest.approx(stats.norm.pdf(curve["x"], 20, 4), abs=1e-5)
    within = stats.binom.pmf(range(16, 25), 100, 0.2).sum()
    assert f"4.00. Within one standard deviation of the mean: {within:.0%}" in said
    assert "Mean: 77. Standard deviation: 218." in drawn(catalogue.activity(16), "sums-1", 30)[0]


def test_the_intervals_coverage_and_the_tests_power_agree_with_scipy():
    lesson = catalogue.activity(17)
    holding = [n for n in range(61) if abs(n / 60 - 1 / 6) <= 2 * (n * (60 - n) / 60**3) ** 0.5]
    assert (
        f"{stats.binom.pmf(holding, 60, 1 / 6).sum():.1%}" in drawn(lesson, "intervals-0", 60, 0)[0]
    )
    power = stats.binom.cdf(4, 60, 1 / 3) + stats.binom.sf(15, 60, 1 / 3)
    assert f"{power:.1%}" in drawn(lesson, "test", F(1, 3))[0]


def test_only_a_finished_test_passes_or_fails():
    student = Student(17).sign_in().predict().do("enter", faces="6" * 16)
    assert "16 sixes – the test" in student.sees("play")
    assert "16 sixes failed" in student.do("enter", faces="1" * 44).sees("play")
    seats = [(45, 0, 0, 0, 0, 15), (56, 0, 0, 0, 0, 4), (55, 0, 0, 0, 0, 5), (0, 0, 0, 0, 0, 20)]
    assert student.activity.class_estimate(seats) == 1 / 3


@pytest.mark.parametrize("count", [1, 2, 7])
def test_the_chance_of_a_sum_or_more(count):
    for total in range(-1, 6 * count + 3):
        listed = sum(odds.sum_of_dice(one, count) for one in range(total, 6 * count + 1))
        assert odds.dice_at_least(total, count) == listed


@pytest.mark.parametrize(
    ("setting", "truth"),
    [
        ("coins = 100\nevent = 50", stats.binom.pmf(50, 100, 0.5)),
        (f"dice = {[6] * 30}", 105),
        (
            'deck = "french"\ndraws = 13\nreplace = false\ncount = "ace"\nevent = 0',
            stats.hypergeom.pmf(0, 52, 4, 13),
        ),
        ('deck = "french"\nreplace = false\nuntil = "ace"', 53 / 5),
        ('dice = [6, 6, 6, 6, 6]\noutcome = "distinct"\nuntil = 1', 1296),
    ],
)
def test_a_large_experiment_of_the_usual_kind_opens(own, setting, truth):
    assert opened(own, f"[experiment]\n{setting}").truth() == pytest.approx(truth)


def test_a_walk_goes_round_ones_own_board(own):
    copy_board("monopoly", "tiny", own / "town.toml")
    lesson = opened(own, '[experiment]\nplay = "walk"\nboard = "town.toml"\nevent = 3')
    assert len(lesson.outcomes) == 12 and catalogue.mistakes() == []
    assert Student("mine").sign_in().predict().play_on().result.total == 20


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("tries = 0\n" + COIN, 4, "at least 1"),
        ("\n[experiment]\ncoin = 3", 6, "coins"),
        ("[experiment]\ndice = [6]\nevent = 7", 6, "never happens"),
        ("[experiment]\nballs = 9\ndraws = 2\ncount = 1", 4, "put back"),
        ("[experiment]\ndice = [6]\npasses = { to = 5 }", 6, "needs “event”"),
        ("[experiment]\ndice = [6]\nevent = 6\npasses = { to = 20 }", 7, "some must fail"),
        ("[experiment]\ncases.a = { weight = 1 }", 5, "“bag” or a “die”"),
        (URNS.replace('"left"', '"lift"'), 10, "left"),
        (COIN + '[[explorers]]\nshow = "intervals"', 7, "need an “event”"),
        (COIN + '[[explorers]]\nshow = "sums"\nexperiment = { bag = { a = 1 } }', 8, "no mean"),
        (COIN + '[[exercises]]\nask = "A"\n\nanswer = "1/"', 9, "cannot be read"),
        (COIN + '[[exercises]]\nask = "{{truht}}"', 7, "truth"),
        ("based_on = 98", 4, "no lesson 98"),
        # These would take too long.
        (f"[experiment]\ndice = {[100] * 100}", 4, "too large"),
        ('[experiment]\nspinner = { a = "1e-300", b = 1 }\nevent = "a"', 5, "equal parts"),
        ("[experiment]\ncoins = 50\nuntil = 50\nlimit = 100", 7, "too many draws"),
        (
            COIN + '[[practice]]\nask = "' + "".join(f"{{{{abs({n})}}}}" for n in range(99)) + '"',
            7,
            "too much",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_gets_its_line_and_cause_and_the_others_open(own, text, line, cause):
    shutil.copy(SAMPLES / "two-socks.toml", own)
    (own / "bad.toml").write_text(HEAD + text, "utf-8")
    (said,) = map(Language("en").show, catalogue.mistakes())
    assert said.startswith(f"bad.toml, line {line}: ") and cause in said
    assert list(catalogue.titles("en"))[len(LESSONS) :] == ["two-socks"]


def test_files_past_the_limit_are_named(own, monkeypatch):
    monkeypatch.setattr(catalogue, "MAX_OWN_LESSONS", 1)
    shutil.copytree(SAMPLES, own, dirs_exist_ok=True)
    assert str(*catalogue.mistakes()).startswith("two-socks.toml and the files after it")


def test_fresh_numbers_that_a_question_cannot_show_are_drawn_again(own):
    text = '[fresh]\nn = [0, 1, 2]\n[[practice]]\nask = "{{2 / n}}"\nanswer = "n"'
    lesson = opened(own, COIN + text)
    asked = {practice_writer(lesson, str(n), "en").text(lesson.practice[0].ask) for n in range(20)}
    assert asked == {"1", "2"}


def test_the_front_pages_titles_are_those_of_the_lessons():
    assert catalogue.titles("hu") == {str(n): catalogue.activity(n).title("hu") for n in LESSONS}


def test_python_runs_only_from_the_teachers_own_folder(own, tmp_path):
    ran, text = tmp_path / "ran", 'python = "rule.py"\n[experiment]\nrule = "low"'
    code = f"open({str(ran)!r}, 'w').close()\nfrom boardlab.kit import die\n"
    code += "def low(roll):\n    return roll(die(6)) < roll(die(4))\n"
    for folder in (tmp_path, own):
        (folder / "rule.py").write_text(code)
    with pytest.raises(BoardlabError, match="is not run"):
        opened(tmp_path, text)
    for name in ("rule.py", "../../my-lessons/rule.py"):
        file = catalogue.unlisted("sent", HEAD + text.replace('"rule.py"', f"'{name}'"))
        with pytest.raises(BoardlabError):
            file.defined()
    assert not ran.exists()
    assert opened(own, text).exact_truth() == F(6, 24) and ran.exists()


def test_a_mistake_in_the_python_gets_its_own_line(own):
    (own / "rule.py").write_text("def rule(roll):\n    return 1 / 0\n")
    with pytest.raises(BoardlabError, match=r"mine.toml, line \d+: rule.py, line 2: ZeroDiv"):
        opened(own, 'python = "rule.py"\n[experiment]\nrule = "rule"')


def test_rewording_keeps_the_results_and_a_new_experiment_leaves_them_readable(own):
    path = Path(shutil.copy(SAMPLES / "larger-die.toml", own))
    first = Student("larger-die").sign_in().predict().play_on().do("show_model")
    first.do("answer", name=first.activity.exercises[0].name, answer="4/9")
    tab, result, text = first.remembered, first.result, path.read_text("utf-8")

    path.write_text(re.sub("The larger|What is", "Other words", text), "utf-8")
    reworded = Student("larger-die").do("recall", value=tab)
    assert reworded.result == result and "All 1 solved" in reworded.sees("exercises")
    assert "Other words" in reworded.sees("predict")

    path.write_text(text.replace("[6, 6]", "[6, 6, 6]"), "utf-8")
    assert catalogue.named("larger-die").key != first.activity.key
    assert "another version" in Student("larger-die").attempt("upload", first.download())
    path.unlink()
    earlier = Student(first.activity.key).do("recall", value=tab)
    assert earlier.result == result and earlier.activity.exact_truth() == F(11, 36)


def test_a_rewording_of_a_shipped_lesson_under_its_name_keeps_its_number(own):
    assert opened(own, "based_on = 14", "14-real-lottery").key == "14"
    assert catalogue.activity(14).title("en") == catalogue.titles("en")["14"] == "T"
    other = opened(own, "based_on = 14\n[experiment]\nballs = 45", "14-real-lottery")
    assert other.lesson == catalogue.OWN and catalogue.activity(14).title("en") != "T"
    assert other.truth() == pytest.approx(stats.hypergeom.sf(1, 45, 5, 5))
