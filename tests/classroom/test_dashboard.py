import io
import json
import pickle
from dataclasses import replace

import openpyxl
import pytest
from scipy.stats import binom

from boardlab import BoardlabError, pool
from boardlab.classroom import Dashboard
from boardlab.classroom.dashboard import figures
from boardlab.classroom.dashboard.charts import ClassCharts
from boardlab.classroom.dashboard.showing import Showing
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.headings import initials
from boardlab.lesson.results.pooling import grouped
from tests.classroom.teacher import ANNA, BELA, CILI, ENTRY, RESULTS, Teacher, on_disk
from tests.lesson.student import LESSONS
from tests.screens import Visit

ENGLISH = figures.Look("en")


def test_a_paste_turns_to_its_lesson_and_keeps_the_others_apart():
    teacher = Teacher()
    teacher.paste(ANNA, CILI, BELA, ANNA)
    assert "New results: 3. Already here, and counted once: 1 (Anna)." in teacher.text()
    assert "2 results 60 trials in all" in teacher.text() and "7 median" in teacher.text()
    teacher.paste(replace(CILI, seat=14))
    assert teacher.names() == ["Anna", "Béla"]
    teacher.click(next(label for label in teacher.buttons() if label.startswith("1. ")))
    assert teacher.names() == ["Cili", "Cili"]


def test_a_refusal_does_not_stand_beside_an_old_success():
    teacher = Teacher()
    teacher.paste(ANNA)
    teacher.fill("text", "good morning")
    assert "no result code" in teacher.press("Add") and "New results" not in teacher.text()


def test_the_pooled_counts_are_on_the_page():
    teacher = Teacher()
    teacher.paste(ANNA, BELA)
    assert "double 10 16.7% 16.7% no double 50 83.3% 83.3%" in teacher.text()


@pytest.mark.parametrize("seats", [1, 15, 30])
def test_the_theory_of_lesson_2_is_the_record_of_as_many_seats_as_came(seats):
    def record(pairs):
        return sum(1 - binom.cdf(count, 20, 1 / 6) ** pairs for count in range(20))

    # Béla threw 40 times, and so sets no record out of 20.
    teacher = Teacher()
    teacher.paste(*(replace(ANNA, seat=100 + seat) for seat in range(seats)), BELA)
    assert f"{record(seats):.1f} theory says" in teacher.text()
    _, predictions, running = (figure["data"][-1] for figure in teacher.props("chart"))
    assert predictions["x"] == pytest.approx([record(seats)] * 2)
    assert running["y"][1 : seats + 1] == pytest.approx([record(n + 1) for n in range(seats)])


def test_the_list_tells_of_tries_and_odd_totals():
    teacher = Teacher()
    teacher.paste(replace(ANNA, tries=3), ANNA, replace(BELA, tries=2))
    assert [row[4:6] for row in teacher.rows()] == [
        ["1", ""],
        ["3", "not counted: the earlier try counts"],
        ["2", "restarted before this result; 20 trials were planned"],
    ]


def test_a_corrected_prediction_counts_even_if_the_old_code_is_pasted_again():
    teacher = Teacher()
    for result in (ANNA, replace(ANNA, prediction=8), ANNA):
        teacher.paste(result)
    assert "8 median prediction" in teacher.text()
    assert [row[5] for row in teacher.rows()] == [
        "",
        "not counted: the corrected prediction counts",
    ]


def test_the_chart_pools_counts_against_the_exact_chance():
    (group,) = grouped([ANNA, BELA]).values()
    bars, dots, theory = figures.outcomes_figure(group, ENGLISH)["data"]
    assert bars["y"] == [10 / 60, 50 / 60]
    assert dots["y"] == [3 / 20, 17 / 20, 7 / 40, 33 / 40]
    assert theory["y"] == [1 / 6, 5 / 6]


@pytest.mark.parametrize(
    ("chance", "tries"),
    [(1 / 6, 300), (0.97, 2000), (1e-6, 10**7), (1 / 216, 300), (0.5, 20), (0.0, 9)],
)
def test_the_whiskers_are_the_binomial_range(chance, tries):
    low, high = binom.ppf([0.05, 0.95], tries, chance)
    assert figures.usual_shares([chance], tries) == [(low / tries, high / tries)]


def test_a_hidden_theory_is_not_sent_to_the_page_even_after_a_reload():
    teacher = Teacher()
    teacher.paste(replace(ANNA, counts={0: 4, 1: 16}))
    assert '"theory"' in json.dumps(teacher.props("chart")) and "16.7%" in teacher.text()
    teacher.click("Hide the theory")
    for page in (teacher, Teacher()):
        assert '"theory"' not in json.dumps(page.props("chart"))
        assert "? theory says" in page.text() and "16.7%" not in page.text()


def test_one_bad_file_does_not_stop_the_others():
    teacher = Teacher("hu")
    teacher.drop({"photo.png": b"\x89P\0G", "film.csv": None, "anna.csv": ANNA.csv("hu")})
    assert teacher.names() == ["Anna"]
    assert "photo.png" in teacher.text() and "film.csv" in teacher.text()
    teacher.click("Elrejtés")
    assert "photo.png" not in teacher.text()


def test_the_teacher_sees_how_a_table_was_read_and_corrects_it(boardlab_home):
    teacher = Teacher()
    table = "name,code word,hunch,double,no double\nZsigmond,Fox,5,3,17\nEde,Owl,4,5,15\nAll,,,8,32"
    teacher.paste(table)
    assert "Lesson 1 needs a column" in teacher.text() and not teacher.names()
    teacher.fill("lesson 1", ClassCode(2).code())
    assert [name[:2] for name in teacher.names()] == ["E.", "Z."]
    assert "Left out: All (line 4)" in teacher.text() and "“hunch” is no outcome" in teacher.text()
    teacher.fill("role 1 1", "nickname")
    teacher.click("They are predictions")
    teacher.fill("row 1 3", False)
    assert [row[:2] for row in teacher.rows()] == [["Fox", "5"]]
    assert "Please check" not in teacher.text() and "Not counted" not in teacher.text()
    misread = replace(ANNA, nickname=initials("Zsigmond"), seat=0, prediction=None).code()
    assert Teacher().names() == ["Fox"] and misread.encode() not in on_disk(boardlab_home)


def test_a_real_name_reaches_neither_the_page_nor_the_store():
    teacher = Teacher()
    teacher.paste(
        "Lesson 2\nEmail,Name,double,no double\nk@x.example,Real Name,3,17\n,Real Two,x,1"
    )
    teacher.paste(ANNA)
    assert "Real" not in json.dumps(teacher.page.parts)
    assert [name[:5] for name in Teacher().names()] == ["Anna", "R. N."]


def test_reading_can_be_done_in_another_process():
    teacher = Teacher()

    def sent(thing):
        return pickle.loads(pickle.dumps(thing))

    teacher.page.offload = lambda job, then: then(sent(sent(job)()))
    teacher.paste("Lesson 2\nname,double,no double\nA,3,17\nB,x,1\nC,1,19")
    assert teacher.names() == ["A", "C"]


def test_a_slow_correction_does_not_undo_a_later_paste():
    teacher, waiting = Teacher(), []
    teacher.paste("Lesson 2\nname,double,no double\nA,3,17")
    teacher.page.offload = lambda job, then: waiting.append(lambda: then(job()))
    teacher.fill("row 1 3", False)
    teacher.paste(BELA)
    for finish in reversed(waiting):
        finish()
    assert Teacher().names() == ["A", "Béla"]


@pytest.mark.parametrize(
    "message",
    [
        {"to": ENTRY, "type": "set_role", "table": 1, "column": 99, "value": "nickname"},
        {"to": ENTRY, "type": "set_role", "table": -1, "column": 0, "value": "nickname"},
        {"to": ENTRY, "type": "set_role", "table": 1, "column": 0, "value": "count_77"},
        {"to": ENTRY, "type": "set_lesson", "table": 1, "value": ClassCode(77).code()},
        {"to": "/inside/", "type": "tab", "name": "tables"},
        {"to": RESULTS, "type": "show", "value": ClassCode(77).code()},
        {"to": f"{RESULTS}roster/", "type": "remove", "code": "nonsense"},
        {"to": RESULTS, "type": "print", "kind": "../x"},
    ],
)
def test_a_bad_message_changes_nothing(message):
    teacher = Teacher()
    teacher.paste("Lesson 2\nname,double,no double\nA,3,17")
    assert teacher.send(message) and teacher.names() == ["A"]


@pytest.mark.parametrize("lang", ["en", "hu"])
def test_exports_can_be_pooled_again_and_run_no_formula(lang, tmp_path):
    teacher, results = Teacher(lang), [replace(ANNA, nickname="=1+1"), BELA, CILI]
    teacher.paste(*results)
    files = {f"class.{kind}": teacher.export(kind) for kind in ("csv", "xlsx")}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
        frame = pool(tmp_path / name)
        assert frame.equals(pool([result.code() for result in results]))
        assert frame.attrs["problems"] == []
    book = openpyxl.load_workbook(io.BytesIO(files["class.xlsx"]))
    assert all(cell.data_type != "f" for sheet in book for row in sheet.rows for cell in row)


def test_a_tally_sheet_and_a_board_can_be_downloaded():
    teacher = Teacher()
    teacher.click("Tally sheet for real dice: CSV")
    teacher.click("Board and cards to print: Monopoly")
    assert list(teacher.downloads) == ["lesson-1-tallies.csv", "monopoly-en.html"]


def test_a_nickname_is_no_markup_in_a_chart():
    teacher = Teacher()
    teacher.paste(replace(ANNA, nickname="<b>$x$</b>"))
    teacher.click("<b>$x$</b>")
    drawn = json.dumps(teacher.props("chart"))
    assert "&lt;b&gt;&#36;x" in drawn and "<b>" not in drawn


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_simulated_class_is_drawn_and_never_stored(lesson):
    teacher = Teacher("hu")
    teacher.fill("lesson", ClassCode(lesson).code())
    teacher.click("Kipróbálom szimulált osztállyal")
    assert teacher.names() == [f"szimulált {number}" for number in range(1, 16)]
    teacher.click("Kivetítő")
    assert len(teacher.props("chart")) == 1 and not teacher.names()
    teacher.paste(ANNA)
    teacher.click("Kilépés")
    assert teacher.names() == ["Anna"]


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_charts_alone_show_a_live_class_that_has_only_predicted(lesson):
    waiting = [replace(ANNA, lesson=lesson, counts={}, prediction=0.5)]
    showing = Showing(ClassCode(lesson), grouped(waiting).get, names=False)
    visit = Visit(lambda host: ClassCharts(host, showing))
    assert visit.props("chart")[1]["data"][1]["x"] == [0.5]
    assert "Anna" not in json.dumps(visit.page.parts)


def test_a_lessons_own_dashboard_stays_on_its_lesson():
    teacher = Teacher(lesson=1)
    teacher.paste(ANNA, BELA)
    assert ClassCode(1).code() in teacher.text() and "simulated class" not in teacher.text()


@pytest.mark.parametrize("wrong", [{"name": "\u3164"}, {"lesson": 11}, {"lang": "de"}])
def test_bad_arguments_are_refused(wrong):
    with pytest.raises(BoardlabError):
        Dashboard(**wrong)


@pytest.mark.parametrize("pastes", [1, 2])
def test_a_name_is_kept_as_initials_until_the_teacher_calls_it_a_nickname(pastes):
    teacher, table = Teacher(lesson=2), "name,double,no double\nZsófi,3,17\nBence,5,15"
    for _ in range(pastes):
        teacher.paste(table)
    assert "only initials" in teacher.text() and "Zsófi" not in json.dumps(teacher.page.parts)
    teacher.click("They are nicknames")
    teacher.paste(table)
    assert teacher.names() == ["Bence", "Zsófi"]


def test_a_corrected_sheet_replaces_the_pairs_row():
    teacher, table = Teacher(lesson=2), "nickname,double,no double\nFoxes,{}\nOwls,5,15"
    teacher.paste(table.format("3,17"))
    teacher.paste(table.format("2,18"))
    assert "Corrected: 1 (Foxes)" in teacher.text()
    assert [row[:3:2] for row in teacher.rows()] == [["Foxes", "2"], ["Owls", "5"]]
    teacher.fill("row 1 2", False)
    assert [row[:3:2] for row in teacher.rows()] == [["Foxes", "3"], ["Owls", "5"]]


def test_rows_are_held_out_and_letters_read_as_the_teacher_says():
    teacher = Teacher(lesson=2)
    table = "class,nickname,double,no double\n9.a,Irène,3,47\n9.b,Owls,5,15"
    teacher.drop({"f.csv": table.encode("cp1252")})
    teacher.click("Count 9.a")
    assert not teacher.names() and "has 50 for 20" in teacher.text()
    teacher.click("Count")
    teacher.fill("code page", "cp1252")
    assert teacher.names() == ["Irène"] and "Please check" not in teacher.text()


def test_a_row_stored_under_its_full_name_is_not_counted_again_under_initials():
    teacher = Teacher(lesson=2)
    teacher.paste(replace(ANNA, nickname="Kiss Anna", seat=0))
    teacher.paste("name,guess,double,no double\nKiss Anna,5,3,17\nKiss Ada,5,3,17")
    assert len(teacher.names()) == 2


def test_more_files_than_the_limit_are_refused_and_none_is_dropped_unsaid():
    teacher, content = Teacher(), ANNA.csv("en")
    files = [{"name": "a.csv", "size": len(content), "sent": True}] * 501
    error = teacher.send({"to": ENTRY, "type": "files", "files": files}, content * 501)
    assert error == "Drop at most 500 files at once." and not teacher.names()


def test_an_answer_on_many_rows_is_a_short_message():
    teacher = Teacher(lesson=2)
    rows = "".join(f"\n9.{'ab'[at % 2]},P{at},3,17" for at in range(200))
    teacher.paste(f"class,nickname,double,no double{rows}")
    assert len(json.dumps(teacher.buttons()["Count 9.a"])) < 300
    teacher.click("Count 9.a")
    assert len(teacher.live.results()) == 100


def test_of_two_questions_that_read_alike_the_one_pressed_is_answered():
    teacher = Teacher(lesson=2)
    sheets = [f"nickname,double,no double\nOwls,{hits},{50 - hits}".encode() for hits in (3, 9)]
    files = [{"name": "f.csv", "size": len(sheet), "sent": True} for sheet in sheets]
    teacher.send({"to": ENTRY, "type": "files", "files": files}, b"".join(sheets))
    teacher.click("Count")  # Of buttons with one label, this presses the last.
    assert [result.counts[0] for result in teacher.live.results()] == [9]
