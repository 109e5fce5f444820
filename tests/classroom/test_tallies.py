"""A tally sheet is read rightly, or the doubt is named with the argument that settles it."""

import ast
import random
import re
import shutil
import warnings
from dataclasses import replace

import openpyxl
import pytest

from boardlab import BoardlabError, pool
from boardlab._base.sheets import xlsx_bytes
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.intake import Intake
from boardlab.lesson.results.samples import simulated_class

HEAD = "nickname,prediction,double,no double\n"
TWO = "Foxes,5,3,17\nOwls,4,5,15\n"
SIX = simulated_class(ClassCode(2), seats=6)
CODES = [result.code() for result in SIX]


def pooled(text, lesson=2, **settled):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        frame = pool(text, lesson, **settled)
    assert [str(one.message) for one in caught if one.category is UserWarning] == frame.attrs[
        "problems"
    ]
    return frame, " ".join(frame.attrs["problems"])


@pytest.mark.parametrize(
    "rows",
    [
        TWO + "Class total,,8,32",
        TWO + "Mindösszesen,,8,32",
        TWO + "Az egész osztály:,,8,32",
        TWO + "Average,4.5,4,16",
        TWO + "TOTAL (9.b),9,8,32\nÁtlag,4.5,4,16\n%,,20%,80%\nExpected,,3.33,16.67",
        TWO + "Σ,,8,32",
        TWO + "Átl.,,4,16\nØ,,4,16",
        TWO + ",,8,32",
        TWO + "Tuesday's total,,8,32",
        "Total,,8,32\n" + TWO,
    ],
)
def test_a_row_that_sums_up_is_no_student(rows):
    frame, said = pooled(HEAD + rows)
    assert (frame.nickname.tolist(), frame.total.sum()) == (["Foxes", "Owls"], 40)
    assert said == ""


def advice(said):
    """Returns each argument that a message advises, as it would be pasted into the call."""
    found = re.findall(r": (count|skip|columns|encoding)=(\[.*?\]|\{.*?\}|'.*?')\.", said)
    return [{name: ast.literal_eval(value)} for name, value in found]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Gesamt,,8,32", "has 40 for 20"),
        ("Bats,5,10,40", "has 50 for 20"),
        ("Bats,5,3,", "has 3 for 20"),
        ("Average,5,2,18", "a total or an average"),
        ("Mean score,,4,16", "equals the average"),
        ("9.b,,4,16", "equals the average"),
        ("Schnitt,5,4,16", "equals the average"),
        (",,4,16", "no nickname"),
    ],
)
def test_a_doubtful_row_is_held_out_until_the_teacher_says(row, cause):
    frame, said = pooled(HEAD + TWO + row)
    assert frame.nickname.tolist() == ["Foxes", "Owls"] and cause in said and "(line 4)" in said
    answered = [pooled(HEAD + TWO + row, **one) for one in advice(said)]
    assert [(len(frame), said) for frame, said in answered] == [(3, ""), (2, "")]


@pytest.mark.parametrize(
    "table",
    [
        "class," + HEAD + "9.a,A,5,3,17\n9.ny,C,2,1,19\n9. A,B,5,4,16",
        "group," + HEAD + "9.a,A,5,3,17\n9.a,B,5,4,16\n9.b,A,2,1,19\nAll,,,8,52",
        f"9.a\n{HEAD}A,5,3,17\nB,5,4,16\n\n9.b\n{HEAD}C,2,1,19",
        f"{HEAD}9.a\nA,5,3,17\nB,5,4,16\n9.b\nC,2,1,19",
    ],
)
def test_rows_of_two_classes_wait_for_a_choice(table):
    with pytest.raises(BoardlabError, match="several classes") as caught:
        pooled(table)
    answered = [pooled(table, **one) for one in advice(str(caught.value))]
    assert [(frame.count_0.tolist(), said) for frame, said in answered] == [([3, 4], ""), ([1], "")]


def test_rows_that_a_filter_hides_are_held_out(tmp_path):
    book = openpyxl.Workbook()
    for row in (HEAD + TWO).splitlines():
        book.active.append(row.split(","))
    book.active.row_dimensions[2].hidden = True
    book.save(tmp_path / "f.xlsx")
    frame, said = pooled(tmp_path / "f.xlsx")
    assert frame.nickname.tolist() == ["Owls"] and "hides them: Foxes" in said
    assert len(pooled(tmp_path / "f.xlsx", **advice(said)[0])[0]) == 2


def test_a_later_row_of_a_pair_is_its_correction():
    sheets = [HEAD + TWO, HEAD + TWO.replace("3,17", "2,18")]
    frame, said = pooled(sheets)
    assert dict(zip(frame.nickname, frame.count_0, strict=True)) == {"Foxes": 2, "Owls": 5}
    assert len(pooled(sheets, **advice(said)[0])[0]) == 3


def test_a_team_called_mean_counts_where_all_rows_are_alike():
    rows = "".join(f"{name},0,20\n" for name in ("Larks", "Mean Machine", "Moles", "Newts"))
    frame, said = pooled("nickname,fire,no fire\n" + rows, 7)
    assert (frame.total.sum(), said) == (80, "")


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        ("Throw;Frequency\ndouble;3\nno double;17", [3]),
        ("dupla,3\nnem dupla,17", [3]),
        ("Lesson 2\n,,Tally,Count,Share\n,double,III,3,0.15\n,no double,17,17,0.85", [3]),
        ("nickname,A,B,All\nguess,5,4\ndouble,3,5,8\nno double,17,15,32\nSum,20,20,40", [3, 5]),
    ],
)
def test_the_outcomes_may_run_down(table, rows):
    frame, said = pooled(table)
    assert (frame.count_0.tolist(), set(frame.total), said) == (rows, {20}, "")


def test_outcomes_that_run_down_may_be_written_with_a_point():
    rows = "".join(f"{total}.0,{10.0 * (total in (10, 11))}\n" for total in range(3, 19))
    intake = Intake(ClassCode(1))
    intake.add_text(f"Sum,Frequency\n{rows}", "f")
    assert [one.counts for one in intake.results] == [{10: 10, 11: 10}]


def test_an_unknown_row_above_the_outcomes_does_not_name_the_pairs():
    frame, said = pooled("outcome,Foxes,Owls\nhunch,5,4\ndouble,3,9\nno double,17,11")
    assert frame.nickname.tolist() == ["Foxes", "Owls"] and "{'hunch': 'prediction'}" in said


def test_two_nameless_sheets_with_equal_counts_both_count(tmp_path):
    for name in ("a.csv", "b.csv"):
        sums = "".join(f"{total};{5 * (9 <= total <= 12)}\n" for total in range(3, 19))
        (tmp_path / name).write_text("Sum;How many\n" + sums)
    assert pooled(tmp_path, 1)[0].count_10.tolist() == [5, 5]
    with pytest.raises(BoardlabError, match="pass lesson="):
        pool(tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("lesson", "heading", "typed", "read"),
    [
        (10, "tipp (ezer Ft)", ["150", "1,5", "900 Ft"], [150_000, 1500, 900]),
        (10, "guess (1,000 Ft)", ["150", "20 thousand"], [150_000, 20_000]),
        (10, "tipp", ["1.500", "150 ezer"], [1500, 150_000]),
        (1, "prediction", ["20", "33", "1", "1/4", "kb. 40"], [0.2, 0.33, 0.01, 0.25, 0.4]),
        (1, "prediction", ["0.2", "1"], [0.2, 1]),
        (1, "tipp%", ["20", "30%"], [0.2, 0.3]),
        (1, "guess (out of 20)", ["14", "70%"], [None, 0.7]),
        (1, "guess", ["120", "20-30", "20 twice", "5"], [None, None, None, 0.05]),
    ],
)
def test_a_prediction_is_read_in_the_scale_of_its_column(lesson, heading, typed, read):
    rows = [f"P{at};{one};{at};{20 - at}" for at, one in enumerate(typed)]
    frame, said = pooled("\n".join([f"nickname;{heading};6;7", *rows, "Z;;19;1"]), lesson)
    assert frame.prediction.fillna(-1).tolist()[:-1] == [one or -1 for one in read]
    assert bool(said) == (None in read)


def test_the_code_page_is_named_and_can_be_changed(tmp_path):
    (file := tmp_path / "f.csv").write_bytes((HEAD + "Irène,5,3,17").encode("cp1252"))
    frame, said = pooled(file)
    assert "read as cp1250" in said and frame.attrs["encodings"] == {str(file): "cp1250"}
    frame, said = pooled(file, **advice(said)[1])
    assert (frame.nickname.tolist(), said) == (["Irène"], "")


@pytest.mark.parametrize(
    "wrong", [{"columns": {"a": "b"}}, {"columns": ["a"]}, {"encoding": "hex"}, {"encoding": 5}]
)
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(BoardlabError, match=r"column|encoding"):
        pool(HEAD + TWO, 2, **wrong)


def test_a_sheet_with_something_added_is_read_rightly_or_the_doubt_is_named():
    draw, silent = random.Random(1), 0
    words = ["total", "mean", "note", "2025", "x", "7", "1/2", "9.b", "ezer", "not", "%", "name"]
    right = {"Foxes": (5, 3), "Owls": (4, 9), "Bats": (7, 1)}
    for _ in range(1000):
        rows = [HEAD.strip().split(",")]
        rows += [[name, str(guess), str(n), str(20 - n)] for name, (guess, n) in right.items()]
        if draw.random() < 0.3:
            rows = [list(column) for column in zip(*rows, strict=True)]
        kind, at = draw.choice(["word", "line", "column"]), draw.randrange(5)
        if kind == "word":
            # "5 1/2" is another number, and is read as that.
            word = draw.choice([one for one in words if one != "1/2"])
            draw.choice(rows[1:])[draw.randint(1, 3)] += f" {word}"
        elif kind == "line":
            rows.insert(at, draw.choices(words, k=draw.randint(1, 4)))
        else:
            for row in rows:
                row.insert(at, draw.choice(words))
        text = "\n".join(map(",".join, rows))
        intake = Intake(ClassCode(2))
        try:
            intake.add_text(text, "f")
        except BoardlabError:
            continue
        read = [(one.prediction, one.counts.get(0)) for one in intake.results]
        assert all(count in (3, 9, 1) for _, count in read), text
        assert all(one in right.values() for one in read if one[0] is not None), text
        if not intake.problems and not intake.doubts:
            assert read == [*right.values()], text
            silent += 1
    assert silent > 50


@pytest.mark.parametrize(
    "row", ["Mean Girls,5,2,18", "Total Chaos,5,9,11", "Bats,7,4,16", "Max,2,4,16"]
)
def test_a_student_is_not_taken_for_a_summary(row):
    frame, said = pooled(HEAD + TWO + row)
    assert (len(frame), said) == (3, "")


def test_a_last_row_like_most_others_is_not_taken_for_their_average():
    assert pooled("nickname,double,no double\nA,3,17\nB,3,17\nC,4,16\nD,3,17")[1] == ""


@pytest.mark.parametrize(
    "table",
    [
        "nickname,guess,Doubles:,Non-doubles\n" + TWO,
        "becenév,tipp,Duplák száma,Nem dupla (db)\n" + TWO,
        "nickname,guess,How often? [double],How often? [not a double]\n" + TWO,
        "nickname,doubles (%),double,no double\n" + TWO,
        HEAD + "Foxes,5,3,17,,Mean:,4\nOwls,4,5,15,well done\n,,,,,Most:,5",
        "No.,nickname,double,no double,total\n1,Foxes,3,17,20\n2,Owls,5,15,20\n3,,,,0",
        "Email,Name,Your nickname,double,no double\nanonymous,,Foxes,3,17\nanonymous,,Owls,5,15",
    ],
)
def test_a_table_as_a_teacher_lays_it_out(table):
    frame, said = pooled(table)
    assert frame[["nickname", "count_0", "count_1"]].values.tolist() == [
        ["Foxes", 3, 17],
        ["Owls", 5, 15],
    ]
    assert said == "" or "(%)” is no outcome" in said


@pytest.mark.parametrize("heading", ["3+", "<3", "3-4", "3 (%)"])
def test_a_heading_that_is_more_than_an_outcome_is_not_read_as_it(heading):
    with pytest.raises(BoardlabError, match=r"(not an|no) outcome"):
        pool(f"nickname,0 hits,1 hit,2 hits,{heading}\nA,9,6,3,2", lesson=4)


@pytest.mark.parametrize(
    ("tab", "title"), [("9.b", "Lecke: 5"), ("x", "5. lecke 9.b"), ("Lesson 5", "Lecke 9.b")]
)
def test_the_lesson_is_named_by_a_title_or_a_worksheets_tab(tab, title, tmp_path):
    rows = [[title], ["becenév", "tipp", "0 találat", "1 találat"], ["A", "1.500", 12, 8]]
    (tmp_path / "f").write_bytes(xlsx_bytes({tab: rows}))
    frame, said = pooled(tmp_path / "f")
    assert (frame.lesson.tolist(), frame.prediction.tolist(), said) == ([5], [1500], "")


@pytest.mark.parametrize(
    ("table", "warning"),
    [
        (HEAD + TWO + "Foxes,5,3,17", "count once: Foxes"),
        (HEAD + TWO + "Bats 1 19", "line 4: The line seems to hold counts"),
        ("Bats,5,1,19\n" + HEAD + TWO, "line 1: The line seems to hold counts"),
        ("nickname,How many?,double,no double\n" + TWO, "“How many\\?” is no outcome"),
        ("who,double,no double\nA,3,17\nB,3,17", "columns={'who': 'nickname'}"),
        ("Lesson 7\nnickname,guess,fire,no fire\na,0.5,1,19\nb,9,2,18", "as shares.*: a\\."),
        ("Lesson 7\nnickname,guess (%),count_0,count_1\na,0.25,1,19\nb,9,2,18", "under 1%: a\\."),
    ],
)
def test_pool_warns_where_it_cannot_know(table, warning):
    with pytest.warns(UserWarning, match=warning):
        assert len(pool(table, lesson=2)) == 2


@pytest.mark.parametrize(
    ("heading", "rows", "nicknames"),
    [
        ("group,name", ["9.b,Anna", "9.b,Béla", "9.b,Cili"], ["Anna", "Béla", "Cili"]),
        ("csoport,név", ["10.b,Anna", "10/B,Béla"], ["Anna", "Béla"]),
        ("pair", ["1a", "1b"], ["1a", "1b"]),
        ("group,name", ["red,Anna", "red,Béla"], ["Anna", "Béla"]),
        ("ID,Email,Name,Team", ["1,p@school.example,Real Name,Foxes"], ["Foxes"]),
        ("Name,Team", ["Real Name,Red Foxes", "Real Other,Owls"], ["Red Foxes", "Owls"]),
        ("Your name,Mi a csapatotok neve?", ["Real Name,Rókák"], ["Rókák"]),
        ("Class,Full name,Nickname (not your name)", ["9.b,Real Name,Big Fox"], ["Big Fox"]),
    ],
)
def test_the_column_that_names_a_result(heading, rows, nicknames):
    table = f"{heading},double,no double\n" + "".join(f"{row},3,17\n" for row in rows)
    frame, said = pooled(table)
    if said:
        assert "real names" in said
        frame, said = pooled(table, **advice(said)[0])
    assert (frame.nickname.tolist(), said) == (nicknames, "")


@pytest.mark.parametrize(
    ("heading", "rows"),
    [
        ("name", ["Kiss Anna", "Kovács András"]),
        ("Email,Név", ["a@school.example,Kiss", "b@school.example,Kovács"]),
        ("First name,Last name", ["Kiss,X", "Kovács,Y"]),
        ("name", ["Kiss", "Kovács"]),
        ("pair", ["Kiss Anna", "Kovács"]),
        ("team", ["Kiss Anna", "Kovács"]),
        ("surname", ["Kiss", "Kovács"]),
        ("Keresztnév", ["Kiss", "Kovács"]),
        ("Student", ['"Kiss, Anna"', "Kovács A."]),
        ("Team members", ["Kiss Anna", "Kovács András"]),
        ("pár", ["Kiss Anna - Nagy Béla", "Kovács Ede – Tóth Ida"]),
        ("nickname", ["kiss@school.example", "kovács@school.example"]),
        ("pair", ["Kiss Anna és Nagy Béla", "Kovács Ede & Tóth Ida"]),
        ("group,student", ["9.b,Kiss Anna", "9.b,Kovács András"]),
    ],
)
def test_of_a_real_name_only_initials_are_kept(heading, rows):
    frame, said = pooled(f"{heading},double,no double\n" + "".join(f"{row},3,17\n" for row in rows))
    assert len(frame) == 2 and "real names" in said
    assert not any(name in (frame.to_csv() + said).lower() for name in ("kiss", "kovács"))


@pytest.mark.parametrize(
    "heading", ["Your prediction", "1. What do you predict?", "Mi a tippetek?", "Guess (doubles)"]
)
def test_a_forms_question_is_the_prediction(heading):
    table = f"Timestamp,Nickname,Why this guess?,{heading},Double,No double\n"
    frame, said = pooled(table + "9:41,Foxes,just so,5,3,17\n9:42,Owls,luck,4,4,16")
    assert (frame.prediction.tolist(), said) == ([5, 4], "")


@pytest.mark.parametrize(
    ("typed", "read"),
    [("about 5", 5), ("5 dupla", 5), ("5e0", 5), ("no idea", None), ("6-Jan", None), ("5-4", None)],
)
def test_one_odd_prediction_does_not_lose_the_column(typed, read):
    frame, said = pooled(f"team,Your guess,double,no double\nOwls,4,4,16\nFoxes,{typed},3,17")
    assert (frame.prediction.fillna(0).tolist(), frame.total.sum()) == ([4, read or 0], 40)
    assert ("no prediction" in said) == (read is None)


def wrapped(code, joint):
    return f"{code[:16]}{joint}{code[16:37]}{joint}{code[37:]}"


CHATS = {
    "reactions": [f'{code}\nReacted to "{code[:20]}..." with 👍' for code in CODES],
    "a short quotation first": [f"Replying to “{code[:10]}…”\n{code}" for code in CODES],
    "quoted e-mail": ["> " + wrapped(code, "\n> ") for code in CODES],
    "quoted twice": [">> " + wrapped(code, "\n> > ") for code in CODES],
    "soft line breaks": [wrapped(code, "=\n") for code in CODES],
    "escaped": ["bela: " + code.replace("-", "\\-") for code in CODES],
    "nothing between": ["".join(CODES)],
    "names and times run on": ["".join(f"Anna9:41{code}" for code in CODES) + "9:42"],
}


@pytest.mark.parametrize("name", CHATS)
def test_a_chat_as_programs_write_it(name):
    frame, said = pooled("\n".join(CHATS[name]))
    assert (frame.seat.tolist(), said) == ([result.seat for result in SIX], "")


def test_a_cut_off_code_does_not_swallow_the_next():
    frame, said = pooled(CODES[0][:-3] + CODES[1])
    assert frame.seat.tolist() == [SIX[1].seat] and "cut off" in said


@pytest.mark.parametrize("title", [[], [["9.b", "Tuesday"]]])
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_forms_first_answer_is_not_taken_for_its_heading(title, kind, tmp_path):
    rows = [*title, ["Time", "Code"], ["9:00", "I lost my code"], *(["9:01", c] for c in CODES)]
    text = "\n".join(map(",".join, rows)).encode()
    (tmp_path / "form").write_bytes(text if kind == "csv" else xlsx_bytes({"answers": rows}))
    frame, said = pooled(tmp_path / "form")
    assert len(frame) == 6 and f", line {len(title) + 2}: There is no result code" in said


def test_what_is_passed_over_in_a_zip_or_a_folder_is_named(tmp_path):
    folder = tmp_path / "handed in"
    (folder / "late").mkdir(parents=True)
    (folder / "first.csv").write_bytes(SIX[0].csv())
    (folder / "late" / "second.txt").write_text(CODES[1])
    frame, said = pooled(folder)
    assert len(frame) == 1 and "were not read: late." in said
    frame, said = pooled(shutil.make_archive(str(folder), "zip", folder))
    assert len(frame) == 1 and said.endswith("add these too: late/second.txt.")


def test_a_corrected_prediction_counts():
    old, new, none = (replace(SIX[0], prediction=guess).code() for guess in (5, 7, None))
    assert pooled("\n".join([old, new, old, none]))[0].prediction.tolist() == [7]


def test_the_teachers_word_goes_before_every_guess():
    table = "name,how many,yes,no,double\nBig Foxes,5,3,17,x\nOwls,4,5,15,x\nAll,6,2,18,x"
    columns = {"name": "nickname", "1:2": "prediction", "yes": "count_0", "no": "count_1"}
    frame, said = pooled(table, columns=columns, count="All", skip=["1:3"])
    read = frame[["nickname", "prediction", "count_0"]].values.tolist()
    assert (read, said) == ([["Big Foxes", 5, 3], ["All", 6, 2]], "")
