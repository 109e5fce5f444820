"""Practice with fresh numbers, and the quizzes made from it."""

import re

import pytest

from boardlab._base.text import LANGUAGES
from boardlab.lesson.answers import check, right_answer, shown
from boardlab.lesson.catalogue import activity
from boardlab.lesson.paper.quizzes import quiz, variants
from boardlab.lesson.practice import practice_writer
from boardlab.lesson.reading import readings
from tests.lesson.student import LESSONS, Student


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS)
def test_any_numbers_give_a_key_that_passes_and_that_its_working_leads_to(lesson, lang):
    found = activity(lesson)
    writers = [practice_writer(found, str(seed), lang) for seed in range(25)]
    for exercise in found.practice:
        assert len({writer.figure(exercise.answer) for writer in writers}) > 2
        for writer in writers:
            assert check(exercise, right_answer(exercise, writer), writer).right
            for slip in exercise.slips:
                slipped = shown(slip.answer, exercise, writer)
                assert check(exercise, slipped, writer).misconception == slip.key
            # A solution with no words is a calculation, which is worked out anew from its text.
            if not re.search("[a-z]", working := writer.text(exercise.solution)):
                assert readings(working, lang)[0].value == writer.figure(exercise.answer), working


def test_a_student_gets_new_numbers_and_keeps_the_score():
    student = Student(4).sign_in().predict().reveal()
    session, (first, second, _) = student.steps["play"].screen.session, activity(4).practice
    writer, asked = session.practice_writer("en"), student.sees("practice")
    student.do("answer", step="practice", name=second.name, answer="-1")
    student.do("solution", step="practice", name=second.name)
    for exercise in (first, second):
        right = right_answer(exercise, writer)
        student.do("answer", step="practice", name=exercise.name, answer=right)
    student.do("fresh")
    again = student.in_another_kernel().sees("practice")
    assert "Round 2. Solved in all rounds: 1." in again and "Right!" not in again
    assert again.partition("rounds")[2][4:] != asked.partition("rounds")[2][4:]


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_quiz_has_two_variants_with_other_answers_and_its_key_on_a_page_of_its_own(lesson):
    first, second = variants(activity(lesson), "hu").values()
    page_a, page_b, key = quiz(activity(lesson), "hu").split('<h1 class="turn">')
    assert "A csoport" in page_a and "B csoport" in page_b and "<b>" not in page_a + page_b
    for exercise in activity(lesson).practice:
        assert not check(exercise, right_answer(exercise, first), second).right
        assert all(f"<b>{right_answer(exercise, one)}</b>" in key for one in (first, second))
