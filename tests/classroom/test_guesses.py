"""What the reader has to guess, it guesses right or says so."""

import shutil
import warnings
from dataclasses import replace

import pytest

from boardlab import BoardlabError, pool
from boardlab._base.sheets import xlsx_bytes
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.intake import Intake
from boardlab.lesson.results.samples import simulated_class
from boardlab.lesson.results.table_reading import Correction

HEAD = "nickname,prediction,double,no double\n"
TWO = "Foxes,5,3,17\nOwls,4,5,15\n"
SIX = simulated_class(ClassCode(2), seats=6)
CODES = [result.code() for result in SIX]


def pooled(text):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        frame = pool(text, lesson=2)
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
        TWO + "Átl.,,4,16\nMinimum,4,3,15\nØ,,4,16",
        TWO + ",,8,32",
        TWO + "Tuesday's total,,8,32",
        "Total,,8,32\n" + TWO,
        "Foxes,5,3,17\nSubtotal,,3,17\nOwls,4,5,15\nSubtotal,,5,15\nGrand total,,8,32",
    ],
)
def test_a_row_that_sums_up_is_no_student(rows):
    frame, said = pooled(HEAD + rows)
    assert (frame.nickname.tolist(), frame.total.sum()) == (["Foxes", "Owls"], 40)
    assert said == ""


@pytest.mark.parametrize("row", ["Gesamt,,8,32", "9.b,,8,32", "Average,5,2,18", "Mean score,,4,16"])
def test_a_row_that_may_sum_up_is_left_out_with_a_warning(row):
    frame, said = pooled(HEAD + TWO + row)
    assert len(frame) == 2 and "Line 4" in said


@pytest.mark.parametrize(
    "row", ["Mean Girls,5,2,18", "Total Chaos,5,9,11", "Bats,7,4,16", "Max,2,4,16"]
)
def test_a_student_is_not_taken_for_a_summary(row):
    frame, said = pooled(HEAD + TWO + row)
    assert (len(frame), said) == (3, "")


def test_a_last_row_like_most_others_is_not_taken_for_their_average():
    assert pooled("nickname,double,no double\nA,3,17\nB,3,17\nC,4,16\nD,3,17")[1] == ""


@pytest.mark.parametrize(
    ("table", "warning"),
    [
        (HEAD + TWO + "9.b,,4,16", "Line 4 (9.b) is counted, but equals the average"),
        (HEAD + TWO + "Schnitt,5,4,16", "Line 4 (Schnitt) is counted"),
        ("class," + HEAD + "9.a,A,5,3,17\n9. A,B,5,4,16\n9.ny,C,2,1,19", "together: 9. A, 9.ny."),
    ],
)
def test_a_row_that_may_not_belong_is_counted_with_a_warning(table, warning):
    frame, said = pooled(table)
    assert len(frame) == 3 and warning in said


@pytest.mark.parametrize(
    "table",
    [
        "nickname,guess,Doubles:,Non-doubles\n" + TWO,
        "becenév,tipp,Duplák száma,Nem dupla (db)\n" + TWO,
        "nickname,guess,How often? [double],How often? [not a double]\n" + TWO,
        "nickname,doubles (%),double,no double\n" + TWO,
        HEAD + "Foxes,5,3,17,,Mean:,4\nOwls,4,5,15,well done\n,,,,,Most:,5",
        "No.,nickname,double,no double,total\n1,Foxes,3,17,20\n2,Owls,5,15,20\n3,,,,0",
        "Email,Name,Your name,double,no double\nanonymous,,Foxes,3,17\nanonymous,,Owls,5,15",
    ],
)
def test_a_table_as_a_teacher_lays_it_out(table):
    frame, said = pooled(table)
    assert frame[["nickname", "count_0", "count_1"]].values.tolist() == [
        ["Foxes", 3, 17],
        ["Owls", 5, 15],
    ]
    assert said == "" or "(%)” were not read" in said


@pytest.mark.parametrize("heading", ["3+", "<3", "3-4", "3 (%)"])
def test_a_heading_that_is_more_than_an_outcome_is_not_read_as_it(heading):
    with pytest.raises(BoardlabError, match="not an outcome"):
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
        (HEAD + "Foxes,5,3,177\nOwls,5,3,", "20 trials were planned.*Foxes: 180, Owls: 3"),
        (HEAD + "Foxes,5,3,17\nFoxes,5,4,16", "several rows: Foxes"),
        (HEAD + TWO + ",5,1,19", "line 4: The row has no nickname"),
        ("name,double,no double\n,3,17\n,4,16", "go by their line numbers"),
        ("nickname,How many?,double,no double\n" + TWO, "under “How many\\?” were not read"),
        ("group,double,no double\n9.b,3,17\n9.b,3,17", "go by their line numbers"),
        ("who,double,no double\nA,3,17\nB,3,17", "go by their line numbers"),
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
        ("csoport,név", ["9.a,Anna", "10/B,Béla"], ["Anna", "Béla"]),
        ("group,name", ["9.ny,Anna", "IX.B,Béla"], ["Anna", "Béla"]),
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
    assert (frame.nickname.tolist(), said) == (nicknames, "")


@pytest.mark.parametrize(
    ("heading", "rows"),
    [
        ("name", ["Kiss Anna", "Kovács András"]),
        ("Email,Név", ["a@school.example,Kiss", "b@school.example,Kovács"]),
        ("First name,Last name", ["Kiss,X", "Kovács,Y"]),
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
    assert frame.prediction.tolist() == ([4, read] if read else [4])
    assert ("line 3" in said) == (read is None)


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
    roles = {0: "nickname", 1: "prediction", 2: "count_0", 3: "count_1"}
    intake = Intake(ClassCode(1), {0: Correction(ClassCode(2), roles, {3: False, 4: True})})
    intake.add_text(table, "f")
    read = [(one.nickname, one.prediction, one.counts) for one in intake.results]
    assert read == [("Big Foxes", 5, {0: 3, 1: 17}), ("All", 6, {0: 2, 1: 18})]
    assert (intake.problems, intake.doubts, intake.tables[0].left_out) == ([], [], {3: "Owls"})
