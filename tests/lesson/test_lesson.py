import json
import re
from pathlib import Path

import pytest

from boardlab import BoardlabError, classroom
from boardlab._base.places import NOTEBOOKS
from boardlab._base.text import LANGUAGES, Language
from boardlab.lesson.answers import right_answer
from boardlab.lesson.catalogue import activity, find
from boardlab.lesson.paper.names import notebook_name
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.session import teachers_number
from tests.lesson.student import LESSONS, Student
from tests.screens import Visit

SAMPLE = Path(__file__).parent / "work-1.json"
say = Language("en")


def upload(student, content):
    return student.attempt("upload", content)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_student_can_finish(lesson, lang):
    student = Student(lesson, lang).sign_in().predict().play_on()
    found, writer = student.activity, student.activity.writer(lang)
    assert student.result.total == found.tries
    truth = found.show(found.truth(), lang)
    assert "bl-verdict" not in student.everything_sent()
    student.do("simulate").do("show_model").do("extra", tries=100)
    assert " ".join(truth.split()) in student.sees("model")

    for _, slider, _ in (e for e in student.elements("model") if e[1].get("type") == "range"):
        last = student.do("slide", name=slider["name"], value=str(slider["max"])).sees("model")
        assert student.do("slide", name=slider["name"], value="0").sees("model") != last
    for again in student.offered("model", "again"):
        before = student.everything_sent()
        assert student.do("again", name=again["name"]).everything_sent() != before

    *numeric, last = found.exercises
    for exercise in numeric:
        student.do(
            "answer", name=exercise.name, answer=re.split("[≈=]", right_answer(exercise, writer))[0]
        )
    student.do("answer", name=last.name, answer=[one.right for one in last.options].index(True))
    assert Language(lang)("lesson.exercises.all_solved", all=len(numeric) + 1) in student.sees(
        "exercises"
    )
    assert not re.search(
        r"\{\{|\{[a-z]+\}|\*\*|\bNone\b|\bnan\b", " ".join(map(student.sees, student.steps))
    )


def test_nothing_opens_before_a_prediction_is_locked():
    student = Student().sign_in().do("propose", guess="40")
    for step in ("play", "share", "model", "exercises"):
        assert student.sees(step) == say("lesson.shut.no_prediction")
    for action in ("play", "enter", "simulate", "show_model"):
        assert student.attempt(action) == say("lesson.shut.no_prediction")
    assert "67.6" not in student.everything_sent()
    assert "67.6" not in student.lesson.check(146 / 1296).data
    assert student.do("lock").choices()


def test_a_locked_prediction_stays_and_is_drawn_with_the_model():
    student = Student(5).sign_in().predict("60 Ft", "<b>cheap</b>").reveal()
    student.do("propose", guess="139")
    assert student.attempt("lock") == say("lesson.shut.locked")
    assert "Locked: 60 Ft <b>cheap</b>" in student.sees("predict")
    assert "your prediction 60 Ft" in student.sees("model")
    charts = student.steps["model"].props("chart")
    assert any(
        s["x0"] == s["x1"] == 60 for chart in charts for s in chart["layout"].get("shapes", ())
    )


@pytest.mark.parametrize(
    ("guess", "read"),
    [("40", "40.0%"), ("0,4", "40.0%"), ("2/5", "40.0%"), ("0.5%", "0.5%"), ("1", "1.0%")],
)
def test_a_guess_is_read_back_before_it_is_locked(guess, read):
    assert f"You predict {read}." in Student().sign_in().do("propose", guess=guess).sees("predict")


def test_a_guess_that_may_be_a_share_or_a_percentage_can_be_taken_as_either():
    student = Student().sign_in().do("propose", guess="0,5")
    assert "You predict 50.0%" in student.sees("predict")
    assert "No, we meant 0.5%" in student.sees("predict")
    assert "Locked: 0.5%" in student.do("other_reading").do("lock").sees("predict")


def test_a_student_sees_how_the_answer_was_read():
    student = Student(3).sign_in().predict().reveal()
    student.do("answer", step="exercises", name="given-free", answer="1/6 ÷ 91/216")
    assert "Read as 36/91 ≈ 0.3956. Right!" in student.sees("exercises")


@pytest.mark.parametrize("guess", ["", "lots", "101", "-3", "9" * 100])
def test_a_guess_that_is_no_share_is_refused(guess):
    student = Student().sign_in()
    assert student.attempt("propose", guess=guess)
    assert not student.offered("predict", "lock")


def test_the_teachers_number_opens_the_gate_and_shuts_it_again():
    student = Student().sign_in()
    assert student.attempt("override", number="1234") == say("lesson.teacher.wrong_number")
    student.do("override", number=teachers_number(find(1)))
    assert student.attempt("show_model") == say("lesson.shut.not_played")
    assert "67.6" not in student.everything_sent()
    assert "67.6%" in student.reveal().sees("model")
    assert student.result.prediction is None
    student.do("override", number=teachers_number(find(1)))
    assert "67.6" not in student.everything_sent()
    assert student.predict("30").result.prediction == 0.3


def test_running_cells_again_or_in_any_order_changes_nothing():
    student = Student(steps=["exercises", "play"])
    student.steps["exercises"].fill("nickname", "Anna")
    student.steps["exercises"].click("Start")
    student.steps["predict"] = Visit(student.lesson.predict())
    student.predict().burst()
    assert student.lesson.play() is student.lesson.play()
    student.lesson.start()
    assert student.sees("exercises") == say("lesson.shut.no_model")
    assert "5 of 20" in student.sees("play")
    assert classroom.lesson(1, "hu") is classroom.lesson(1, lang="hu")


def test_a_reloaded_tab_goes_on_with_the_same_dice():
    first = Student(8).sign_in().predict().burst()
    reloaded = first.in_another_kernel()
    assert reloaded.sees("play") == first.sees("play")
    assert reloaded.play_on().result == first.play_on().result


def two_windows(lesson=1):
    first = Student(lesson).sign_in().predict()
    return first, first.in_another_kernel()


def test_two_kernels_on_one_work_add_to_each_other():
    first, second = two_windows()
    first.do("enter", faces="1 1 1").do("show_model").do("answer", name="two-dice", answer="36")
    second.do("enter", faces="6 6 6").do("answer", name="five", answer="1/36")
    first.do("enter", faces="3 3 4")
    third = first.in_another_kernel()
    assert {total: n for total, n in third.result.counts.items() if n} == {3: 1, 10: 1, 18: 1}
    assert second.work["answers"].keys() == {"two-dice", "five"}
    first.do("play")
    second.lesson.share()
    assert second.result == first.result


def test_a_second_kernel_cannot_replace_a_locked_prediction():
    first = Student().sign_in()
    second = first.in_another_kernel().do("propose", guess="70")
    first.predict("40")
    assert second.attempt("lock") == say("lesson.shut.locked")
    assert "Locked: 40.0%" in second.sees("predict")


@pytest.mark.parametrize("action", ["restart", "take_back", "play"])
def test_an_outdated_window_catches_up_before_it_wipes_or_chooses(action):
    first, second = two_windows(5)
    first.do("enter", choice="plain", faces="5 2")
    assert second.attempt(action, choice="plain") == say("lesson.work.went_on")
    assert second.result == first.result
    assert len(second.do(action, choice="plain").work["moves"]) != 1


def test_a_class_of_another_size_gets_the_record_for_its_size():
    student = Student(2).sign_in().predict().play_on().do("show_model").do("simulate")
    label = say("lesson.model.class_theory")
    assert label not in student.sees("model")
    student.do("pool", codes=student.result.code())
    assert f"{label} 3.3 the exact model 6.4" in student.sees("model")


def test_a_second_student_at_the_machine_gets_nothing_of_the_firsts():
    first = Student().sign_in().predict("40").play_on().do("simulate").do("show_model")
    result, own_code = first.result, first.own_code
    assert Student().remembered is None
    assert "67.6" not in first.do("leave").everything_sent()
    second = first.sign_in("Béla").predict("50").play_on()
    assert "simulated" not in second.sees("share")
    assert second.result.counts != result.counts

    assert Student().sign_in(" anna ").do("resume", own_code=own_code).result == result
    namesake = Student().sign_in("Anna").do("afresh")
    assert namesake.sees("play") == say("lesson.shut.no_prediction")


def test_a_class_code_sets_the_board_and_leaves_the_dice_different():
    code = ClassCode(10, "us").code()
    seats = [Student(10).sign_in(n, class_code=code).predict().play_on() for n in ("A", "B")]
    assert "$" in seats[0].sees("predict")
    assert seats[0].result.played == seats[1].result.played == ClassCode(10, "us")
    assert seats[0].result.counts != seats[1].result.counts
    assert "lesson 10" in Student(1).attempt("sign_in", nickname="A", class_code=code)
    assert Student(10).attempt("sign_in", nickname="A", class_code=code[:-1])


def test_real_dice_are_counted_and_only_they_can_be_taken_back():
    student = Student().sign_in().predict()
    for typed in ("1 1 1", "6,6,6", "352", "4+4+2"):
        student.do("enter", faces=typed)
    assert student.result.counts == {3: 1, 10: 2, 18: 1}
    for typed in ("", "10", "1 2", "1 2 3 4", "1 2 7", "a b c", "١٢٣"):
        assert student.attempt("enter", faces=typed)
    assert student.do("take_back").result.counts == {3: 1, 10: 1, 18: 1}
    assert student.do("play").do("take_back").result.total == 4


@pytest.mark.parametrize(
    ("lesson", "faces", "choice", "outcome", "shown"),
    [
        (2, "4 4", "", 0, "A double!"),
        (3, "25 16 33", "", 2, "A double on try 3"),
        (3, "25 16 34", "", 3, "You pay 5,000 Ft"),
        (4, "55555", "", 5, "You win 3,125 Ft"),
        (5, "551", "jackpot", 2, "JACKPOT! You win 45 Ft"),
        (5, "551", "plain", 2, "would have taken the pot"),
        (6, "1 2", "plane", 3, "Target hit!"),
        (6, "6 3", "train", 0, "Missed. A plane would have made it."),
        (7, "111", "risk", 0, "You lose 1,140 Ft"),
        (7, "111", "insure", 0, "The insurance pays 1,140 Ft"),
        (8, "4 2", "", 6, "Nagykőrösi út"),
        (9, "12111111", "", 2, "Back in jail!"),
        (10, "4 2", "stay", 6, "you stay in jail"),
        (10, "4 2", "pay", 6, "Petőfi tér is for sale"),
    ],
)
def test_each_lesson_tells_what_typed_dice_did(lesson, faces, choice, outcome, shown):
    student = Student(lesson).sign_in().predict().do("enter", choice=choice, faces=faces)
    assert student.result.counts == {outcome: 1}
    assert shown in student.sees("play")


def test_tickets_stop_when_the_budget_does():
    student = Student(6).sign_in().predict()
    for _ in range(6):
        student.do("play", choice="plane")
    assert student.choices() == ["skip"]
    assert student.attempt("play", choice="train") == say("lesson.play.no_such_choice")


def test_starting_over_gives_other_dice_and_shows_in_the_code():
    student = Student().sign_in().predict().play_on()
    first, second = student.result, student.do("restart").play_on().result
    assert (first.tries, second.tries, second.seat) == (1, 2, first.seat)
    assert second.counts != first.counts


def test_the_mystery_die_keeps_its_secret_until_the_verdict():
    student = Student(2).sign_in().predict().play_on().do("roll_mystery", times=100)
    assert "The die was" not in student.everything_sent()
    said = student.do("judge_mystery", verdict="loaded").sees("play")
    assert ("verdict was right" in said) == ("was loaded" in said)
    assert (
        student.do("judge_mystery", verdict="fair").do("roll_mystery", times=1).sees("play") == said
    )
    dice = [activity(2).file.python.mystery(seed, 600) for seed in range(60)]
    sixes = {
        loaded: [rolls.count(6) for kind, rolls in dice if kind == loaded] for loaded in (0, 1)
    }
    assert [sum(c) / len(c) for c in sixes.values()] == pytest.approx([100, 150], abs=6)


def test_a_solution_shows_only_when_asked_for_after_a_try():
    student = Student().sign_in().predict().reveal().do("solution", name="five")
    assert "1/36" not in student.do("answer", name="five", answer="1/16").sees("exercises")
    assert "Count throws, not lines" in student.sees("exercises")
    assert "1/36 ≈ 2.78%" in student.do("solution", name="five").sees("exercises")
    assert student.lesson.check(None) is None
    assert student.lesson.check(146 / 1296).data.startswith("✓")
    assert student.lesson.check(27 / 216).data.startswith("✗")


def test_a_pasted_chat_is_pooled_with_repeats_and_strangers_left_out():
    mates = [Student().sign_in(name).predict().play_on() for name in "ABC"]
    other = Student(2).sign_in().predict().play_on()
    codes = [seat.result.code() for seat in (*mates, mates[0], other)]
    seen = mates[0].do("pool", codes="\n".join(f"10:42 hi {code}" for code in codes)).sees("share")
    assert "Results: 3. Tries in all: 60." in seen
    assert "another lesson or board: 1" in seen
    assert "your class" in mates[0].do("show_model").sees("model")


def test_a_nickname_stays_text():
    student = Student().sign_in("<img src=x onerror=alert(1)>")
    assert "Hello, <img src=x" in student.sees("start")
    student.download()
    assert [*student.steps["start"].downloads] == ["boardlab-01-img-src-x-onerror-alert-1.json"]


def test_work_goes_on_at_another_machine(monkeypatch, tmp_path):
    first = Student(3).sign_in().predict("50").burst().do("show_model")
    content = first.do("answer", name="evens", answer="4").download()
    monkeypatch.setenv("BOARDLAB_HOME", str(tmp_path))
    second = Student(3, "hu")
    assert upload(second, content) == ""
    assert "4 feladatból 1 kész" in second.sees("exercises")
    assert second.play_on().result == first.play_on().result


def test_an_old_download_does_not_undo_later_work():
    student = Student().sign_in()
    before_predicting = student.download()
    student.predict("40").do("leave")
    assert upload(student, before_predicting) == ""
    assert "Locked: 40.0%" in student.sees("predict")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_version_1_of_saved_work_opens(encoding):
    student = Student()
    assert upload(student, SAMPLE.read_text("utf-8").replace("\n", "\r\n").encode(encoding)) == ""
    result = student.result
    assert (result.nickname, result.prediction, result.counts) == ("Győző", 0.4, {3: 1, 10: 1})
    assert "1 of 5 solved" in student.sees("exercises")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99, "more": 1}, "newer boardlab"),
        ({"format": "other"}, "not a lesson's saved work"),
        ({"lesson": 4}, "belongs to lesson 4"),
        ({"lesson": 10**30}, "lesson"),
        ({"setup": "mars"}, "mars"),
        ({"moves": [{"faces": [9, 9, 9]}]}, "damaged"),
        ({"moves": [{"faces": [1, 1, 1]}] * 21}, "damaged"),
        ({"moves": [{"faces": [1, 1, 1], "choice": "fly"}]}, "damaged"),
        ({"prediction": 7}, "damaged"),
        ({"classmates": [[1, 2]]}, "damaged"),
        ({"nickname": ""}, "damaged"),
        ({"position": -1}, "damaged"),
        ({"seat": "../x"}, "damaged"),
        ({"reason": "x" * 1_100_000}, "not a lesson's saved work"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_lost(change, message):
    student = Student().sign_in().predict().burst()
    result = student.result
    assert message in upload(student, json.dumps(json.loads(SAMPLE.read_bytes()) | change).encode())
    assert "damaged" in upload(student, SAMPLE.read_bytes()[:-40])
    assert upload(student, b"\x89PNG\0") == upload(student, b"") == say("lesson.work.not_work")
    assert student.result == result


def test_a_lesson_goes_on_where_nothing_can_be_saved(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("BOARDLAB_HOME", str(tmp_path / "file"))
    student = Student().sign_in().predict().play_on()
    assert "cannot be saved here" in student.sees("start")
    assert student.result.total == 20
    assert "✗ Work cannot be saved" in Visit(classroom.check_installation()).text()


def test_the_installation_check_passes_here():
    report = Visit(classroom.check_installation("hu")).text()
    assert report.count("✓") == 4 and "Minden készen áll" in report


def test_the_projector_enlarges_every_step_and_chart():
    student = Student().sign_in().predict().reveal().do("project")
    for step in student.steps:
        assert student.elements(step)[0][1]["class"] == "bl-step projector"
    assert student.sees("predict").startswith("In the board game First Flat")
    assert student.steps["model"].props("chart")[0]["layout"]["font"] == {"size": 20}


def test_pasted_counts_are_kept_and_a_paste_with_no_code_wipes_nothing():
    student = Student().sign_in().predict().play_on()
    student.do("pool", codes=f"Kiss Anna: {student.result.code()}")
    assert student.attempt("pool", codes="hello")
    other = Student(2).sign_in().predict().burst().result.code()
    assert student.attempt("pool", codes=other) == say("lesson.share.no_codes")
    assert "Results: 1. Tries in all: 20." in student.in_another_kernel().sees("share")
    assert b"Kiss" not in student.download()


@pytest.mark.parametrize("number", [8, 10])
@pytest.mark.parametrize(("setup", "sign"), [("us", "$"), ("uk", "£")])
def test_another_board_has_its_own_money_throughout(number, setup, sign):
    student = Student(number).sign_in(class_code=ClassCode(number, setup).code())
    sent = student.predict().play_on().do("show_model").everything_sent()
    assert "Ft" not in sent and (number == 8 or sign in student.sees("predict"))
    assert "Ft" not in (NOTEBOOKS / "en" / f"{notebook_name(find(number), 'en')}").read_text(
        "utf-8"
    )


def test_work_can_be_brought_in_after_signing_in_at_another_machine(monkeypatch, tmp_path):
    content = Student().sign_in().predict().burst().download()
    monkeypatch.setenv("BOARDLAB_HOME", str(tmp_path))
    student = Student().sign_in()
    assert say("lesson.start.elsewhere") in student.sees("start")
    assert student.steps["start"].upload("work.json", content) == ""
    assert "5 of 20" in student.sees("play")


@pytest.mark.parametrize("arguments", [(0,), (99,), ("one",), (11,), (1.0,), (True,), (1, "de")])
def test_there_is_no_such_lesson(arguments):
    with pytest.raises(BoardlabError):
        classroom.lesson(*arguments)


@pytest.mark.parametrize(
    "stored",
    json.loads(SAMPLE.with_name("finished-1.json").read_bytes()),
    ids=lambda stored: f"{stored['work']['lesson']}{stored['work']['setup']}",
)
def test_a_lesson_finished_in_version_1_gives_the_same_code_and_marks(stored):
    student = Student(stored["work"]["lesson"])
    assert upload(student, json.dumps(stored["work"]).encode()) == ""
    assert student.result.code() == stored["code"]
    assert "Well done" in student.sees("exercises")
    assert student.work["version"] == 3
