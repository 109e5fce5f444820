import io
import random
import re
import subprocess
import sys
import warnings
from dataclasses import replace

import openpyxl
import pandas as pd
import pytest

from boardlab import BoardlabError
from boardlab._base.places import DATA
from boardlab._base.sheets import csv_bytes, parse_sheets, xlsx_bytes
from boardlab._base.text import Language
from boardlab.lesson.catalogue import activity
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.intake import MAX_RESULTS, Intake
from boardlab.lesson.results.pooling import grouped, pool
from boardlab.lesson.results.result import Result
from boardlab.lesson.results.samples import simulated_class
from boardlab.lesson.results.tally_sheet import template
from tests.lesson.student import LESSONS

SAMPLES = DATA / "samples"
ANNA = Result(lesson=2, nickname="Anna", counts={0: 3, 1: 17}, seat=11, prediction=5)
GYOZO = Result(lesson=2, nickname="Győző", counts={0: 6, 1: 14}, seat=12)


def chat(*results):
    return "\n".join(f'[9:41] Real Name: "here, {result.code()}' for result in results)


def read(content, played=None):
    intake = Intake(played)
    intake.add_file(content.encode() if isinstance(content, str) else content, "f")
    for problem in intake.problems:
        assert Language("hu").show(problem.message)
    return intake.results, [str(problem.message) for problem in intake.problems]


def test_a_chat_gives_a_row_a_seat_and_no_real_name():
    frame = pool(chat(ANNA, GYOZO))
    shown = frame[["nickname", "total", "count_0", "count_1", "estimate"]]
    assert shown.to_numpy().tolist() == [["Anna", 20, 3, 17, 3], ["Győző", 20, 6, 14, 6]]
    assert frame.prediction.isna().tolist() == [False, True]
    assert "Real" not in frame.to_csv()


def test_a_duplicate_counts_once_and_equal_counts_twice(tmp_path):
    (tmp_path / "anna.csv").write_bytes(ANNA.csv("hu"))
    renamed, twin = replace(ANNA, nickname="Anni"), replace(ANNA, seat=99)
    frame = pool([chat(ANNA, ANNA, renamed), tmp_path / "anna.csv", twin.code()])
    assert frame.seat.tolist() == [11, 99]


@pytest.mark.parametrize("order", [1, -1])
def test_a_seat_counts_by_its_first_try_at_its_fullest(order):
    lucky = replace(ANNA, tries=4, counts={0: 9, 1: 21})
    halfway = replace(ANNA, counts={0: 1, 1: 9})
    (group,) = grouped([lucky, ANNA, halfway][::order]).values()
    assert (group.counted, group.set_aside) == ([ANNA], [halfway, lucky])


def test_counts_are_pooled_and_not_percentages():
    few = Result(lesson=7, nickname="few", counts={0: 1, 1: 1})
    many = Result(lesson=7, nickname="many", counts={1: 98})
    (group,) = grouped([few, many]).values()
    assert group.counts == [1, 99]


def test_other_rules_are_kept_apart():
    hungary = Result(lesson=8, nickname="a", counts={10: 30}, seat=5)
    results = [hungary, replace(hungary, setup="us"), replace(hungary, position=2), ANNA]
    assert [len(group.counted) for group in grouped(results).values()] == [1, 1, 1, 1]
    frame = pool(chat(*results)).set_index(["lesson", "setup", "position"])
    assert frame.count_10.isna().to_dict() == {
        (2, "", 0): True,
        (8, "", 0): False,
        (8, "", 2): False,
        (8, "us", 0): False,
    }


def test_a_mistyped_code_warns_until_a_good_one_follows():
    slip = GYOZO.code()[:-3] + "???"
    with pytest.warns(UserWarning, match="line 2: .*perhaps from Győző.*mistyped"):
        frame = pool(f"{ANNA.code()}\n{slip}")
    assert (len(frame), len(frame.attrs["problems"])) == (1, 1)
    assert pool(f"{slip}\n{GYOZO.code()}").attrs["problems"] == []


@pytest.mark.parametrize(
    ("paths", "cause"),
    [
        ([], "no results"),
        ("hello all", "found no result code"),
        ("x" * 5000, "found no result code"),
        ("missing.csv", "Cannot read"),
        (ANNA.code()[:-1], "mistyped"),
        (None, "path is needed"),
        ("\0", "found no result code"),
        (replace(ANNA, lesson=77).code(), "Anna: There is no lesson 77"),
        (replace(ANNA, counts={5: 1}).code(), "not an outcome"),
        (replace(ANNA, counts={}).code(), "Nothing was counted"),
        (replace(ANNA, prediction=21).code(), "not between 0 and 20"),
        ("x\n" * 1_000_001, "over the limit"),
        ("BR1-X\n" * (MAX_RESULTS + 1), "limit of 5,000 results"),
    ],
    ids=lambda value: str(value)[:12].replace("\0", ""),
)
def test_nothing_to_pool_names_the_cause(paths, cause):
    with pytest.raises(BoardlabError, match=cause):
        pool(paths)


def test_a_folder_goes_on_past_a_stray_file(tmp_path):
    (tmp_path / "a.CSV").write_bytes(ANNA.csv())
    (tmp_path / "notes.txt").write_text("bring dice")
    (tmp_path / "~$open.xlsx").write_bytes(b"\0lock")
    with pytest.warns(UserWarning, match="notes.txt") as caught:
        assert pool(tmp_path).nickname.tolist() == ["Anna"]
    assert len(caught) == 1


@pytest.mark.parametrize("save", [csv_bytes, lambda rows: xlsx_bytes({"answers": rows})])
def test_a_forms_export_with_an_answer_that_is_no_code(save):
    rows = [["Time", "Name", "Code"], ["9:41", "A", ANNA.code()], ["9:42", "B", "no idea"]]
    results, problems = read(save([*rows, ["9:43", "C", GYOZO.code()]]))
    assert results == [ANNA, GYOZO]
    assert problems == ["f, line 3: There is no result code here. One begins with BR1."]


def test_csv_of_version_1_keeps_its_meaning():
    stored = (
        "format,lesson,setup,position,nickname,seat,tries,prediction,total,count_0,count_10\n"
        "boardlab-results-1,8,uk,0,'=Béla,1234567,2,0.125,30,26,4\n"
    )
    (result,), _ = read(stored)
    assert result == Result(
        lesson=8,
        setup="uk",
        nickname="=Béla",
        seat=1234567,
        tries=2,
        prediction=0.125,
        counts={0: 26, 10: 4},
    )
    assert "Update boardlab" in read(stored.replace("results-1", "results-2"))[1][0]


@pytest.mark.parametrize("lang", ["en", "hu"])
@pytest.mark.parametrize("nickname", ["=1+1", "007", 'a;b, "c"', "Total", "Név", "'@x"])
def test_csv_comes_back_whatever_the_nickname(nickname, lang):
    result = Result(lesson=4, nickname=nickname, counts={0: 18, 1: 2}, seat=9, prediction=2.563)
    assert read(result.csv(lang)) == ([result], [])


def test_a_cut_off_csv_is_never_a_smaller_result():
    whole = ANNA.csv().rstrip()
    for length in range(whole.index(b"\n") + 2, len(whole)):
        try:
            results, problems = read(whole[:length])
        except BoardlabError:
            continue
        assert (results, len(problems)) == ([], 1)


def test_files_joined_end_to_end():
    other = Result(lesson=1, nickname="Cili", counts={10: 20}, seat=3)
    assert read(ANNA.csv() + other.csv()) == ([ANNA, other], [])


@pytest.mark.parametrize("lang", ["en", "hu"])
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_filled_in_template_is_read(lesson, lang):
    played = ClassCode(lesson, activity(lesson).setups[-1])
    model = activity(played.lesson, played.setup)
    counts = model.sample(seed=1)
    book, saved = openpyxl.load_workbook(io.BytesIO(template(played, lang))), io.BytesIO()
    book.active.append(["Pár", 12.5, *(count or None for count in counts)])
    book.save(saved)
    row = csv_bytes([["Pár", 12.5, *counts]], lang)
    for content in (saved.getvalue(), template(played, lang, "csv") + row):
        (result,), problems = read(content)
        assert (result.played, problems) == (played, [])
        assert result.row(model.outcomes) == list(counts)
        assert result.prediction == (0.125 if model.unit == "share" else 12.5)


def test_tallies_as_a_teacher_types_them():
    typed = (
        "9.b, 2. lecke\n\nNév;Becenév;TIPP;Dupla;Nem dupla;Összesen;megjegyzés\n"
        "Kiss Anna;Őz;5;III;17 db;20;ügyes\nNagy Béla;Sün;;-;20;20\n"
        "Hiányzó Hugó;Hód\n;Összesen;;3;37;40\n"
    )
    results, problems = read(typed.encode("cp1250"))
    assert [(r.nickname, r.prediction, r.counts) for r in results] == [
        ("Őz", 5, {0: 3, 1: 17}),
        ("Sün", None, {1: 20}),
    ]
    assert problems == ["f, line 6: Hód: Nothing was counted."]


def test_a_cell_formatted_as_a_percentage_is_not_divided_again():
    book, saved = openpyxl.load_workbook(io.BytesIO(template(ClassCode(7), "en"))), io.BytesIO()
    book.active.append(["a", 0.25, 1, 19])
    book.active.cell(book.active.max_row, 2).number_format = "0%"
    book.save(saved)
    assert read(saved.getvalue())[0][0].prediction == 0.25


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("name,double,no double\na,3,17", "does not say its lesson"),
        ("Lesson 2\nname,double,no duble\na,3,17\nb,4,16", "lines 3, 4: .*headed “no double”"),
        ("Lesson 2\nname,double,double,no double\na,3,1,17", "Two columns"),
        ("Lesson 2\nname,double,no double\na,3.5,17", "column “double”: “3.5” is not a count"),
        ("Lesson 2\nname,double,no double\na,15%,85%", "not a count"),
        ("Lesson 2\nname,double,no double,total\na,3,17,1e999", "not a count"),
        ("Lesson 2\nname,double,no double\na,-3,17", "not a count"),
        ("Lesson 2\nname,double,no double\na,3,17,1", "more cells"),
        ("Lesson 2\nname,double,no double,total\na,3,17,21", "add up to 20"),
        ("Lesson 1\nname,2,3,4\na,1,1,1", "“2” is not an outcome of lesson 1"),
    ],
)
def test_a_tally_that_could_be_misread_is_not_counted(table, cause):
    results, (problem,) = read(table)
    assert results == []
    assert re.search(cause, problem), problem


def test_the_caller_can_name_the_lesson():
    assert pool("name\tdouble\tno double\na\t3\t17", lesson=2).count_0.tolist() == [3]


def test_every_sample_file_holds_the_same_simulated_class():
    files = sorted(SAMPLES.glob("simulated-*"))
    assert len(files) == 4
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        frames = [pool(file).drop(columns="seat") for file in files]
    assert len(frames[0]) == 30
    assert frames[0].nickname.str.startswith("simulated").all()
    for frame in frames[1:]:
        pd.testing.assert_frame_equal(frame, frames[0])


def test_simulated_seats_have_dice_of_their_own():
    results = simulated_class(ClassCode(1), seats=30)
    assert len({tuple(result.counts.items()) for result in results}) == 30


def test_damaged_files_give_results_or_a_message():
    chance = random.Random(1)
    texts = [file.read_bytes()[:900] for file in sorted(SAMPLES.glob("simulated-*"))]
    pieces = [b"", b",", b";", b'"', b"\n", b"-1", b"1e999", b"\xff", b"total", b"name", b"9" * 40]
    outcomes = set()
    for _ in range(400):
        content = bytearray(chance.choice(texts))
        for _ in range(3):
            at = chance.randrange(len(content))
            content[at : at + chance.randrange(9)] = chance.choice(pieces)
        try:
            results, problems = read(bytes(content))
            outcomes.add((bool(results), bool(problems)))
        except BoardlabError:
            outcomes.add("refused")
    assert {"refused", (True, True), (False, True)} <= outcomes


def test_a_template_with_no_rows_says_so():
    assert parse_sheets(template(ClassCode(2), "en"), "f")
    with pytest.raises(BoardlabError, match="no tallies"):
        read(template(ClassCode(2), "en"))


def test_pooling_loads_no_charts_and_no_widgets():
    script = (
        f"import sys, boardlab; boardlab.pool({ANNA.code()!r});"
        "sys.exit('plotly' in sys.modules or 'ipywidgets' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
