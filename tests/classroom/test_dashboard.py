import io
import json
from dataclasses import replace

import openpyxl
import pytest
from scipy.stats import binom

from boardlab import BoardlabError
from boardlab.classroom.dashboard.charts import (
    outcomes_figure,
    predictions_figure,
    running_figure,
    usual_shares,
)
from boardlab.classroom.dashboard.screen import Dashboard
from boardlab.classroom.lessons import odds
from boardlab.classroom.lessons.activity import LESSONS
from boardlab.classroom.results.class_code import ClassCode
from boardlab.classroom.results.pooling import grouped, pool
from boardlab.classroom.results.result import Result

ANNA = Result(lesson=2, nickname="Anna", counts={0: 3, 1: 17}, seat=11, prediction=5)
BELA = Result(lesson=2, nickname="Béla", counts={0: 7, 1: 33}, seat=12, prediction=9)
CILI = Result(lesson=1, nickname="Cili", counts={10: 20}, seat=13)


def send(board, kind_of_message, buffers=(), **content):
    board._handle_custom_msg({"type": kind_of_message, **content}, list(buffers))
    assert board.error == "", board.traceback
    return board._view


def paste(board, *results):
    return send(board, "paste", text="\n".join(f"Real Name: {r.code()}" for r in results))


def names(board):
    return [row["nickname"] for row in (board._view["group"] or {"rows": []})["rows"]]


def test_a_paste_turns_to_its_lesson_and_keeps_the_others_apart():
    board = Dashboard()
    view = paste(board, ANNA, CILI, BELA, ANNA)
    assert view["code"] == ClassCode(2).code()
    assert view["report"] == "New results: 3. Already here, and counted once: 1 (Anna)."
    assert [tile["value"] for tile in view["group"]["tiles"][:3]] == ["2", "60", "7"]
    ((code, label),) = view["apart"]
    assert label.startswith("Lesson 1")
    assert paste(board, replace(CILI, seat=14))["code"] == ClassCode(2).code()
    send(board, "show", code=code)
    assert names(board) == ["Cili", "Cili"]


@pytest.mark.parametrize("seats", [1, 15, 30])
def test_the_theory_of_lesson_2_is_the_record_of_as_many_seats_as_came(seats):
    def record(pairs):
        return sum(1 - binom.cdf(count, 20, 1 / 6) ** pairs for count in range(20))

    # Béla threw 40 times, and so sets no record out of 20.
    results = [*(replace(ANNA, seat=100 + seat) for seat in range(seats)), BELA]
    assert paste(Dashboard(), *results)["group"]["tiles"][-1]["value"] == f"{record(seats):.1f}"
    (group,) = grouped(results).values()
    assert predictions_figure(group, "en").data[-1].x == pytest.approx([record(seats)] * 2)
    line = running_figure(group, "en").data[-1]
    assert line.y[1 : seats + 1] == pytest.approx([record(n + 1) for n in range(seats)])


def test_the_table_tells_of_tries_and_odd_totals():
    rows = paste(Dashboard(), replace(ANNA, tries=3), ANNA, replace(BELA, tries=2))["group"]["rows"]
    assert [(row["counted"], row["cells"][-1], row["remarks"]) for row in rows] == [
        (True, "1", ""),
        (True, "2", "restarted before this result; 20 trials were planned"),
        (False, "3", "not counted: the earlier try counts"),
    ]


def test_the_chart_pools_counts_against_the_exact_chance():
    (group,) = grouped([ANNA, BELA]).values()
    bars, dots, theory = outcomes_figure(group, "en").data
    assert bars.y == (10 / 60, 50 / 60)
    assert dots.y == (3 / 20, 17 / 20, 7 / 40, 33 / 40)
    assert theory.y == (1 / 6, 5 / 6)


@pytest.mark.parametrize(("chance", "tries"), [(1 / 6, 300), (1 / 216, 300), (0.5, 20), (0.0, 9)])
def test_the_whiskers_are_the_binomial_range(chance, tries):
    low, high = odds.usual_range(odds.binomial(tries, chance))
    assert usual_shares(chance, tries) == (low / tries, high / tries)


def test_a_hidden_theory_is_not_sent_to_the_page():
    board = Dashboard()
    assert '"theory"' in paste(board, ANNA)["group"]["figures"]["outcomes"]
    group = send(board, "switch", name="theory", on=False)["group"]
    assert all('"theory"' not in figure for figure in group["figures"].values())
    assert group["tiles"][-1]["value"] == "?"


def test_the_class_outlives_the_kernel_and_holds_only_nicknames(boardlab_home):
    view = paste(Dashboard(), ANNA, BELA)
    assert names(Dashboard()) == ["Anna", "Béla"]
    assert names(Dashboard(name="9.b")) == []
    (file,) = (boardlab_home / "classes").iterdir()
    assert file.read_text().split() == ["boardlab-class-1", ANNA.code(), BELA.code()]
    assert "Real" not in json.dumps(view)


def test_a_stored_class_of_version_1_opens(boardlab_home):
    (boardlab_home / "classes").mkdir()
    stored = "boardlab-class-1\nBR1-0000B-B585Q-6WRE5-VQ12Z-MNM\n"
    (boardlab_home / "classes" / "class.txt").write_text(stored)
    assert names(Dashboard()) == ["Anna"]


def test_two_dashboards_lose_nothing_of_each_other():
    one, other = Dashboard(), Dashboard("hu")
    paste(one, ANNA)
    paste(other, BELA)
    assert names(other) == ["Anna", "Béla"]


def test_a_damaged_store_is_kept_and_what_is_whole_is_recovered(boardlab_home):
    paste(Dashboard(), ANNA, BELA)
    file = boardlab_home / "classes" / "class.txt"
    file.write_text(cut := file.read_text()[:-5])
    board = Dashboard()
    assert "recovered: 1" in board.error
    assert [kept.read_text() for kept in file.parent.glob("*.damaged")] == [cut]
    paste(board, BELA)
    assert names(board) == ["Anna", "Béla"]


def test_the_lesson_goes_on_when_the_disk_refuses(boardlab_home):
    (boardlab_home / "classes").write_text("a file where the folder should be")
    board = Dashboard()
    for result in (ANNA, BELA):
        board._handle_custom_msg({"type": "paste", "text": result.code()}, [])
        assert "Cannot write" in board.error
    assert names(board) == ["Anna", "Béla"]


def test_removing_can_be_undone_even_after_a_double_click_and_a_restart():
    board = Dashboard()
    paste(board, ANNA, BELA)
    send(board, "remove", code=ANNA.code())
    assert names(board) == ["Béla"]
    send(board, "undo")
    send(board, "clear")
    assert send(board, "clear")["any"] is False
    board = Dashboard()
    assert send(board, "undo")["undo"] is False
    assert names(board) == ["Béla", "Anna"]


def test_one_bad_file_does_not_stop_the_others():
    files = [
        {"name": "photo.png", "size": 4, "sent": True},
        {"name": "film.csv", "size": 10**9, "sent": False},
        {"name": "anna.csv", "size": 99, "sent": True},
    ]
    board = Dashboard("hu")
    view = send(board, "files", [b"\x89P\0G", ANNA.csv("hu")], files=files)
    assert names(board) == ["Anna"]
    assert ["photo.png" in view["problems"][0], "film.csv" in view["problems"][1]] == [True, True]
    assert send(board, "dismiss")["problems"] == []


@pytest.mark.parametrize("lang", ["en", "hu"])
def test_exports_can_be_pooled_again_and_run_no_formula(lang, tmp_path):
    board = Dashboard(lang)
    results = [replace(ANNA, nickname="=1+1"), BELA, CILI]
    paste(board, *results)
    for kind in ("csv", "xlsx"):
        name, content = board._file("results", kind)
        (tmp_path / name).write_bytes(content)
        frame = pool(tmp_path / name)
        assert frame.equals(pool([result.code() for result in results]))
        assert frame.attrs["problems"] == []
    book = openpyxl.load_workbook(io.BytesIO(content))
    assert all(cell.data_type != "f" for sheet in book for row in sheet.rows for cell in row)


def test_a_nickname_is_no_markup_in_a_chart():
    board, result = Dashboard(), replace(ANNA, nickname="<b>$x$</b>")
    paste(board, result)
    figures = "".join(send(board, "choose", code=result.code())["group"]["figures"].values())
    assert "&lt;b&gt;&#36;x" in figures
    assert "<b>" not in figures


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_simulated_class_is_drawn_and_never_stored(lesson, boardlab_home):
    board = Dashboard("hu", projector=True)
    send(board, "show", code=ClassCode(lesson).code())
    assert send(board, "simulate", on=True)["simulated"]
    assert names(board) == [f"szimulált {number}" for number in range(1, 16)]
    assert not list(boardlab_home.iterdir())
    paste(board, ANNA)
    assert names(board) == ["Anna"]


def test_a_lessons_own_dashboard_stays_on_its_lesson():
    board = Dashboard(lesson=1)
    view = paste(board, ANNA, BELA)
    assert (view["code"], view["teacher"]) == (ClassCode(1).code(), False)


@pytest.mark.parametrize("wrong", [{"name": "../x"}, {"lesson": 11}, {"lang": "de"}])
def test_bad_arguments_are_refused(wrong):
    with pytest.raises(BoardlabError):
        Dashboard(**wrong)
