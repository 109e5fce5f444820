import math
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings, strategies as st

from boardlab import BoardlabError
from boardlab._base.sheets import xlsx_bytes
from boardlab.markov import Chain
from tests.markov.chains import matrices, quick

MATRIX = [[F(1, 2), F(1, 2), 0], [F(1, 4), 0, F(3, 4)], [0, 0, 1]]
NAMES = ["napos", "felhős", "esős"]
BARE = "0.5,0.5,0\n0.25,0,0.75\n0,0,1\n"
CLEAN = ",napos,felhős,esős\nnapos,0.5,0.5,0\nfelhős,0.25,0,0.75\nesős,0,0,1\n"
HUNGARIAN = CLEAN.replace(",", ";").replace(".", ",")
NUMBERED = "from,1,2,3\n1,0.5,0.5,0\n2,0.25,0,0.75\n3,0,0,1\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("matrices") / "m.csv"

    def read(content, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Chain.read(path, **options)

    return read


@pytest.mark.parametrize(
    ("content", "states"),
    [
        (CLEAN, NAMES),
        ("honnan" + CLEAN, NAMES),
        (CLEAN[1:], NAMES),
        (CLEAN.replace("ő", "o\u030b"), NAMES),
        (CLEAN.replace("\n", "\n,(p),(p),(p)\n", 1), NAMES),
        ("0,1,2\n" + BARE, [0, 1, 2]),
        (HUNGARIAN.replace("\n", "\r\n").encode("cp1250"), NAMES),
        (CLEAN.replace(",", "\t").encode("utf-16"), NAMES),
        ("\ufeffIdőjárás;2024\n\n" + HUNGARIAN.replace("\n", "\n;;;\n") + "Forrás: mérés\n", NAMES),
        ("Table,1\n" + CLEAN, NAMES),
        (CLEAN.replace(",napos,felhős", ", NAPOS ,Felhős"), NAMES),
        (";esős;napos;felhős\nnapos;;1/2;50%\nfelhős;75 %;0,250\nesős;1,000;-;\n", NAMES),
        ("".join(f",,{line}\n" for line in CLEAN.splitlines()), NAMES),
        (CLEAN.replace("\n", ",1\n").replace("esős,1", "esős,Összesen") + "Sum,.75,.5,1.75", NAMES),
        (CLEAN.replace("\n", ",ok\n"), NAMES),
        (CLEAN.split("\n", 1)[1], NAMES),
        ("Weather\n" + CLEAN.split("\n", 1)[1], NAMES),
        ("napos,felhős,esős\n" + BARE, NAMES),
        (pd.DataFrame(MATRIX, columns=NAMES).to_csv(), NAMES),
        (pd.DataFrame(MATRIX, index=NAMES).to_csv(), NAMES),
        (BARE, [0, 1, 2]),
        (BARE.replace(",", " "), [0, 1, 2]),
        ("A chain\n" + BARE, [0, 1, 2]),
        ("# napos,felhős,esős\n" + BARE, NAMES),
        (("# napos,felhős,esős\n" + BARE).replace(",", " "), NAMES),
        ("     [,1] [,2] [,3]\n[1,] 0.50  0.5 0.00\n[2,] 0.25  0.0 0.75\n[3,] 0 0 1\n", [1, 2, 3]),
        ("     napos felhős esős\n[1,] 0.50  0.5 0.00\n[2,] 0.25  0.0 0.75\n[3,] 0 0 1\n", NAMES),
        ("  [,1] [,2] [,3]\n" + CLEAN.split("\n", 1)[1].replace(",", " "), NAMES),
        ("napos,felhős,esős\n" + NUMBERED.split("\n", 1)[1], NAMES),
        (str(np.array(MATRIX, float)), [0, 1, 2]),
        (repr(np.array(MATRIX, float)), [0, 1, 2]),
        (str(np.array(MATRIX, float).tolist()), [0, 1, 2]),
        ("0.5,0.5\n0.25,,0.75\n,,1\n", [0, 1, 2]),
        (pd.DataFrame(MATRIX).to_csv(), [0, 1, 2]),
        (pd.DataFrame(MATRIX).to_csv(index=False), [0, 1, 2]),
        (NUMBERED, [1, 2, 3]),
        (NUMBERED.split("\n", 1)[1], [1, 2, 3]),
        (NUMBERED.replace("3", "jail"), ["1", "2", "jail"]),
        (CLEAN.replace("napos", "a").replace("esős", "A"), ["a", "felhős", "A"]),
        (
            xlsx_bytes({"notes": [["hello"]], "m": [line.split(",") for line in CLEAN.split()]}),
            NAMES,
        ),
        (xlsx_bytes({"m": [[float(entry) for entry in row] for row in MATRIX]}), [0, 1, 2]),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(read, content, states):
    chain = read(content)
    assert chain.states == states
    assert chain.matrix(True).to_numpy().tolist() == MATRIX


@settings(quick, max_examples=200)
@given(
    matrices().filter(lambda rows: len(rows) > 1),
    st.booleans(),
    st.booleans(),
    st.sampled_from([None, 0, 1, 10]),
)
def test_any_matrix_that_pandas_wrote_comes_back(read, rows, header, index, first):
    names = list("abcdefg") if first is None else list(range(first, first + 7))
    names = names[: len(rows)]
    chain = read(pd.DataFrame(rows, names, names).to_csv(header=header, index=index))
    assert chain.matrix(True).to_numpy().tolist() == rows
    assert chain.states == (names if header or index else list(range(len(rows))))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("0.25", "0.2"), r"m\.csv, line 3: Row 'felhős' sums to 0.95"),
        (CLEAN.replace("0.25", "O.25"), "line 3: .*O.25"),
        (CLEAN.replace("0.25", "04-Jan"), "line 3: .*date"),
        (CLEAN.replace("0.25", "25"), "line 3: .*25 is not a chance.*rescale=True"),
        (CLEAN.replace("0,0,1", ",,l"), "line 4"),
        (CLEAN.replace("0.5,0.5,0", "x,,"), "line 2"),
        (
            CLEAN.replace("\nesős", "\nhavas"),
            "column for 'esős', but no row.*row for 'havas', but no column",
        ),
        (CLEAN.rsplit("esős", 1)[0], "column for 'esős', but no row"),
        (CLEAN + "esős,0,0,1", "Two states are named 'esős'"),
        (BARE.replace("0.5,0.5", "0.5,0.4"), "line 1: Row 0 sums to 0.9"),
        ("0.5,0.5,0\n0.5,0.5,0\n", "must be square"),
        ("x,y\n0,1\n1,0\n0,1\n", "must be square"),
        ("a,b,c\n0.5,0.5\n0.5,0.5\n", "column for 'c', but no row"),
        ("0.9,0.5\n0.1,0.5\n", "swap rows and columns"),
        ("a;b\nc;d\n", "No table of chances"),
        (",a,b\na,9,1\nb,5,5\n", "line 2: .*rescale=True"),
        (",a,b\na,90,10\nb,50,49\n", "line 3: .*sums to 99, not to 100.*rescale=True"),
        (",a,b\na,90,50\nb,10,50\n", "swap rows and columns"),
        ("from,to,p\na,a,0.9\na,b,O.1\nb,a,1\n", "line 3: .*O.1"),
        ("from,to,p\na,a,0.9\na,b,0.2\nb,a,1\n", "line 2: Row 'a' sums to 1.1"),
        (xlsx_bytes({"one": [[1]], "two": [[1]]}), "several sheets.*one, two"),
    ],
)
def test_a_faulty_file_is_refused_with_its_place_and_cause(read, content, message):
    with pytest.raises(BoardlabError, match=message):
        read(content)


UP = ["up", "down"]


@pytest.mark.parametrize(
    ("content", "states"),
    [
        ('"","V1","V2"\n"1",0.9,0.1\n"2",0.5,0.5\n', [1, 2]),
        ('"","X1","X2"\n"1",0.9,0.1\n"2",0.5,0.5\n', [1, 2]),
        ('"V1","V2"\n"1",0.9,0.1\n"2",0.5,0.5\n', [1, 2]),
        ('"V1" "V2"\n"1" 0.9 0.1\n"2" 0.5 0.5\n', [1, 2]),
        ('"";"V1";"V2"\n"up";0,9;0,1\n"down";0,5;0,5\n', UP),
        ('"","up","down"\n"1",0.9,0.1\n"2",0.5,0.5\n', UP),
        ('"up" "down"\n"up" 0.9 0.1\n"down" 0.5 0.5\n', UP),
        ("      up down\nup   0.9  0.1\ndown 0.5  0.5\n", UP),
        ('"","wet","dry.day"\n"dry day",0.1,0.9\n"wet",0.5,0.5\n', ["dry day", "wet"]),
        ('"","X.1","X0"\n"-1",0.9,0.1\n"0",0.5,0.5\n', [-1, 0]),
        ('"","X0.9","X10."\n"0-9",0.9,0.1\n"10+",0.5,0.5\n', ["0-9", "10+"]),
        (",up,down\nup,90,10\ndown,50,50\n", UP),
        ("%;up;down;total\nup;90,0;10,0;100\ndown;50,0;50,0;100\n", UP),
        ("Year,2024\n,up,down\nup,90.000,10.000\ndown,50.000,50.000\n", UP),
        ("90,10\n50,50\n", [0, 1]),
        ("down,up,state\n0.1,0.9,up\n0.5,0.5,down\n", UP),
        (",dry day,wet\ndry\u00a0day,0.9,0.1\nwet,0.5,0.5\n", ["dry day", "wet"]),
        (",1,2\n1,90,10\n2,50,50\n", [1, 2]),
        ("from,to,p\nup,up,0.9\nup,down,0.1\ndown,up,0.5\ndown,down,0.5\n", UP),
        ("up,up,0.9\ndown,up,0.5\nup,down,0.1\ndown,down,0.5\n", UP),
        ("Moves\nnow,next,%\nup,up,90\nup,down,10\ndown,up,50\ndown,down,50\nSource: us\n", UP),
        ("1 1 0.9\n1 2 0.1\n2 1 0.5\n2 2 0.5\n", [1, 2]),
        ("Hová;Honnan;Esély\nup;up;0,9\ndown;up;0,1\nup;down;0,5\ndown;down;0,5\n", UP),
        ('"","Var1","Var2","Freq"\n"1",1,1,0.9\n"2",2,1,0.5\n"3",1,2,0.1\n"4",2,2,0.5\n', [1, 2]),
    ],
)
def test_a_file_from_r_in_percent_or_as_moves(read, content, states):
    assert read(content).stationary(True).to_dict() == dict(
        zip(states, [F(5, 6), F(1, 6)], strict=True)
    )


@settings(quick, max_examples=100)
@given(
    matrices().filter(lambda rows: len(rows) > 1),
    st.booleans(),
    st.booleans(),
    st.sampled_from([None, 0, 1]),
)
def test_any_counts_that_pandas_wrote_come_back(read, rows, header, index, first):
    names = (list("abcdefg") if first is None else list(range(first, first + 7)))[: len(rows)]
    counts = [
        [int(entry * math.lcm(*(one.denominator for one in row))) for entry in row] for row in rows
    ]
    chain = read(
        pd.DataFrame(counts, names, names).to_csv(header=header, index=index), rescale=True
    )
    assert chain.matrix(True).to_numpy().tolist() == rows


def test_counts_in_thousands_are_read_or_refused_but_never_taken_for_decimals(read):
    chain = read(',a,b\na,"1,234",617\nb,5,5\n', rescale=True)
    assert chain.matrix(True).loc["a", "a"] == F(2, 3)
    with pytest.raises(BoardlabError, match="two ways"):
        read(',a,b\na,"1,000",500\nb,5,5\n', rescale=True)


def test_a_short_last_row_is_left_out_with_a_warning(read):
    with pytest.warns(UserWarning, match="Line 5, 'Page', was taken for a note"):
        assert read(CLEAN + "Page,1\n").states == NAMES


def test_names_that_differ_only_in_case_are_pointed_out_in_a_list_of_moves(read):
    with pytest.warns(UserWarning, match="'Up' and 'up' were taken for two states"):
        read("Up,up,3\nup,up,1\n", rescale=True)


@pytest.mark.parametrize(
    "content",
    [
        "now,a,b,All\na,9,1,10\nb,2,2,4\nAll,11,3,14\n",
        "Count,Column Labels\nRow Labels,a,b,Grand Total\na,9,1,10\nb,2,2,4\nGrand Total,11,3,14",
        "from,to,n\na,a,9\n,b,1\nb,a,2\n,b,2\nTotal,,14\n",
    ],
)
def test_a_pivot_tables_totals_are_no_state(read, content):
    assert read(content, rescale=True).stationary(True).to_dict() == {"a": F(5, 6), "b": F(1, 6)}


def test_a_state_may_be_called_all(read):
    assert read(",none,all\nnone,0.5,0.5\nall,0.5,0.5\n").states == ["none", "all"]


def test_a_rounded_file_is_rescaled_with_a_warning(read):
    with pytest.warns(UserWarning, match="rounded"):
        chain = read("a,b,c\n0.3333,0.3333,0.3333\n0.1667,0.6667,0.1667\n0.3333,0.3333,0.3333\n")
    assert chain.stationary().tolist() == pytest.approx([1 / 4, 1 / 2, 1 / 4], abs=1e-4)


@pytest.mark.parametrize(
    ("content", "needs_final"),
    [
        (",shop,till\ndoor,1,0\nshop,0.5,0.5\ntill,0,1\n", False),
        ('"shop","till"\n"door",1,0\n"shop",0.5,0.5\n"till",0,1\n', False),
        (",shop,till\nshop,0.5,0.5\ntill,0,1\ndoor,1,0\n", False),
        (",door,shop,till\ndoor,0,1,0\nshop,0,0.5,0.5\n", True),
        (",door,shop,till\ndoor,0,1,0\nshop,0,0.5,0.5\ntill,0,0,0\n", True),
        (",door,shop,till\ndoor,0,1,0\nshop,0,0.5,0.5\ntill,NaN,NaN,NaN\n", True),
        (",shop,till\ndoor,100,0\nshop,50,50\n", True),
        ("door,shop,till\n0,1,0\n0,0.5,0.5\n", True),
        ("from,to,p\ndoor,shop,1\nshop,shop,1/2\nshop,till,1/2\n", True),
    ],
)
def test_a_start_may_lack_its_column_and_an_end_its_row(read, content, needs_final):
    steps = read(content, final=["till"]).steps_to_absorption(True)
    assert steps.to_dict() == {"door": 3, "shop": 2}
    if needs_final:
        with pytest.raises(BoardlabError, match=r"m\.csv.*final=\['till'\]"):
            read(content)
    else:
        assert read(content).steps_to_absorption(True).equals(steps)


def test_a_sheet_is_chosen_by_its_title(read):
    assert read(xlsx_bytes({"one": [[1]], "two": [[0, 1], [1, 0]]}), sheet="two").period() == 2


CELLS = ["", "0", "1", "2", "0.5", "1/2", "a", "A", "b", "sum", "-", "1e999", "²", "-1", "1,000"]


@settings(quick, max_examples=400)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=5))
def test_any_table_gives_a_chain_or_our_own_error(read, rows):
    try:
        chain = read("\n".join(";".join(row) for row in rows))
    except BoardlabError as error:
        assert "m.csv" in str(error)
    else:
        assert set(chain.matrix(True).sum(axis=1)) == {1}
