import re
from fractions import Fraction

import numpy as np
import pytest

from boardlab._base.text import LANGUAGES, Language
from boardlab.lesson.answers import check, right_answer, shown
from boardlab.lesson.catalogue import activity, find
from boardlab.lesson.figures import Figures
from boardlab.lesson.prose import Writer
from boardlab.lesson.source import Exercise
from tests.lesson.student import LESSONS

TEXT = {"en": "text", "hu": "szöveg"}
ASK = {"en": "How many years?", "hu": "Hány év?"}


def verdict(answer, value, kind="chance", lang="en"):
    exercise = Exercise(ASK, "test", "x", kind, hint=TEXT)
    return check(exercise, answer, Writer(lang, Figures({}, {"x": value}, dict)))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "answer",
    [
        *(
            "1/6",
            " 6 / 36 ",
            "0.167",
            "0,167",
            ".17",
            "16.7%",
            "16,7 %",
            "17%",
            "0.16666",
            "0,1667.",
        ),
        *("1:6", "1 in 6", "⅙", "1 - 5/6", "1−5/6", "6·(1/6)²", "6*(1/6)^2", "≈0.167"),
        *(Fraction(1, 6), 1 / 6, np.float64(1 / 6)),
    ],
)
def test_every_way_to_write_a_sixth_is_right(answer, lang):
    assert verdict(answer, Fraction(1, 6), lang=lang).right


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "answer", ["4444", "4 444 Ft", "4\u00a0444", "4,444", "4444,44", "4444.4 ft", "160 000/36"]
)
def test_money_is_read_with_either_separator(answer, lang):
    assert verdict(answer, Fraction(160_000, 36), "money", lang).right == (
        (answer, lang) != ("4,444", "hu")
    )


@pytest.mark.parametrize(
    ("answer", "value", "kind", "reply"),
    [
        ("0.2", Fraction(1, 6), "chance", "remark.more_digits"),
        ("16.7", Fraction(1, 6), "chance", "remark.percent_sign"),
        ("7/6", Fraction(1, 6), "chance", "remark.not_a_chance"),
        ("-1/6", Fraction(1, 6), "chance", "remark.not_a_chance"),
        ("0.18", Fraction(1, 6), "chance", "verdict.wrong"),
        ("0", Fraction(1, 216), "chance", "verdict.wrong"),
        ("147/216", Fraction(146, 216), "chance", "verdict.wrong"),
        ("3.8", 4, "count", "remark.not_whole"),
        ("151", 150, "count", "verdict.wrong"),
        ("301", 300, "number", "verdict.wrong"),
        ("8", Fraction(64, 9), "number", "remark.not_rounded"),
        ("-2800 Ft", 2800, "money", "remark.sign"),
        *((text, 1, "count", "read.unreadable") for text in ("", "one", "__import__('os')")),
        ("1/0", 1, "count", "read.by_zero"),
        ("9^9^9^9", 1, "count", "read.too_large"),
        ("(1+2", 1, "count", "read.unfinished"),
        ("1" * 5000, 1, "count", "read.too_long"),
        (float("nan"), 1, "count", "read.unreadable"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_answer_is_told_what_kind_of_wrong_it_is(answer, value, kind, reply):
    right, said, *_ = verdict(answer, value, kind)
    assert not right
    area = "lesson" if reply.startswith("verdict") else "answers"
    assert said.startswith(Language("en")(f"{area}.{reply}", most=120))


@pytest.mark.parametrize(
    ("lesson", "name", "lang", "answers"),
    [
        (1, "tens", "en", ["37½", "37 1/2", "37.5 tens", "38", "300/8", "300 * 27/216 = 37.5"]),
        (1, "two-dice", "hu", ["36 féle", "36-féle", "6·6=36", "6x6"]),
        (4, "years", "en", ["845,178 years", "850000", "845000", "about 845,000", "845178.2"]),
        (4, "years", "hu", ["845 178 év", "850 ezer", "kb. 845 000", "845.178"]),
        (4, "profit", "en", ["160", "156", "156.5 Ft", "+156"]),
        (4, "profit", "hu", ["156 Ft nyereség", "a nyereség 156 forint"]),
        (5, "beats-nothing", "en", ["above 83 Ft", "x > 82,84", "more than 82.84"]),
        (5, "beats-nothing", "hu", ["több mint 83 Ft", "83 Ft fölött", "83 Ft-nál több"]),
        (7, "exactly-one", "en", ["300(1/216)(215/216)^299", "300C1*(1/216)*(215/216)^299"]),
        (10, "payback", "hu", ["7,11 forduló alatt", "7,1 kör"]),
        (6, "four", "en", ["14/36 = 7/18", "7/18 ≈ 0.39", "39 %", "14 out of 36"]),
        (12, "margin", "en", ["±9.7%", "+-9.7%", "+/- 0.097", "9.7 %"]),
        (12, "needed", "en", ["2401 games", "2,400"]),
    ],
)
def test_a_right_answer_is_right_as_a_pupil_types_it(lesson, name, lang, answers):
    asked = find(lesson)
    exercise = next(one for one in asked.exercises if one.name == name)
    assert [a for a in answers if not check(exercise, a, asked.writer(lang)).right] == []


@pytest.mark.parametrize(
    ("answer", "value", "kind", "right"),
    [
        ("160", 156, "money", True),
        ("150", 156, "money", False),
        ("200", 156, "money", False),
        ("160", 156, "count", False),
        ("800000", 845_178, "number", False),
        ("840000", 845_178, "number", False),
        ("2.50", Fraction(254, 100), "money", False),
    ],
)
def test_zeros_at_the_end_stand_for_a_rounding_to_two_digits_or_more(answer, value, kind, right):
    assert verdict(answer, value, kind).right == right


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("answer", ["8,5·10⁵ év", "8.5 x 10^5", "850.000", "850,000 years"])
def test_a_large_answer_may_be_rounded_in_any_notation(answer, lang):
    assert verdict(answer, 845_178, "number", lang).right
    assert not verdict(answer, 835_178, "number", lang).right


def test_a_calculation_with_a_large_power_is_exact():
    assert verdict("1-(215/216)^300", 1 - Fraction(215, 216) ** 300).right


def settings():
    return [(lesson, setup) for lesson in LESSONS for setup in activity(lesson).setups]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("lesson", "setup"), settings())
def test_the_keys_answers_pass_and_each_usual_slip_gets_its_own_hint(lesson, setup, lang):
    found = activity(lesson, setup)
    writer = found.writer(lang)
    *numeric, exit_question = found.exercises
    for exercise in numeric:
        for form in right_answer(exercise, writer).replace("=", "≈").split(" ≈ "):
            assert check(exercise, form, writer).right, (exercise.name, form)
        assert exercise.slips and exercise.hint and exercise.solution
        for slip in exercise.slips:
            for form in shown(slip.answer, exercise, writer).replace("=", "≈").split(" ≈ "):
                assert check(exercise, form, writer)[:3] == (
                    False,
                    writer.text(slip.hint),
                    slip.key,
                ), form
    verdicts = [check(exit_question, place, writer) for place in range(len(exit_question.options))]
    assert sum(right for right, *_ in verdicts) == 1


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_hint_holds_the_answer(lesson):
    found = activity(lesson)
    writer = found.writer("en")
    for exercise in found.exercises[:-1]:
        hints = " ".join(map(writer.text, [exercise.hint, *(slip.hint for slip in exercise.slips)]))
        for figure in re.findall(r"\d[\d.,/]*%?", hints):
            assert not check(exercise, figure, writer).right, (exercise.name, figure)


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_task_in_python_is_solved_by_its_solution_and_not_by_its_starter(lesson, capsys):
    found = activity(lesson)
    writer, stretch = found.writer("en"), found.stretch
    started, solved = {}, {}
    exec(writer.text(stretch.starter), started)
    exec(writer.text(stretch.solution), solved)
    assert started["answer"] is None and not capsys.readouterr().out
    assert check(stretch.exercise, solved["answer"], writer).right
    assert float(solved["answer"]) == pytest.approx(float(writer.figure(stretch.exercise.answer)))


@pytest.mark.parametrize(
    ("lesson", "name", "answers"),
    [
        (4, "profit", ["156 Ft loss", "156 Ft per ticket", "$156", "above 156 Ft", "loss = 156"]),
        (4, "profit", ["156 Ft cost", "the price is 156 Ft", "156 Ft díj"]),
        (4, "years", ["845178 weeks", "845178 hét", "845178 tickets", "845.178"]),
        (7, "hundred", ["at least 37%", "37% twice", "37% Ft"]),
        (10, "payback", ["7.11 rolls", "under 7.11 turns"]),
    ],
)
def test_words_that_change_the_right_number_make_it_wrong(lesson, name, answers):
    asked = activity(lesson)
    exercise = next(one for one in asked.exercises if one.name == name)
    assert [a for a in answers if check(exercise, a, asked.writer("en")).right] == []
