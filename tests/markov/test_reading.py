import ast
import math
import random
import re
from fractions import Fraction as F

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings, strategies as st

from boardlab import BoardlabError
from boardlab._base.sheets import xlsx_bytes
from boardlab.markov import Chain, latex
from tests.markov.chains import matrices, quick

MATRIX = [[F(1, 2), F(1, 2), 0], [F(1, 4), 0, F(3, 4)], [0, 0, 1]]
NAMES = ["napos", "felhős", "esős"]
BARE = "0.5,0.5,0\n0.25,0,0.75\n0,0,1\n"
CLEAN = ",napos,felhős,esős\nnapos,0.5,0.5,0\nfelhős,0.25,0,0.75\nesős,0,0,1\n"
HUNGARIAN = CLEAN.replace(",", ";").replace(".", ",")
MARKET = "%%MatrixMarket matrix coordinate real general\n"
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
        ("x,y\n0,1\n1,0\n0,1\n", "3 rows, but there are 2 states"),
        ("a,b,c\n0.5,0.5\n0.5,0.5\n", "column for 'c', but no row"),
        ("0.9,0.5\n0.1,0.5\n", "swap rows and columns"),
        ("a;b\nc;d\n", "No table of chances"),
        (",a,b\na,9,1\nb,5,5\n", "line 2: .*rescale=True"),
        (",a,b\na,90,10\nb,50,49\n", "line 3: .*sums to 99, not to 100.*rescale=True"),
        (",a,b\na,90,50\nb,10,50\n", "swap rows and columns"),
        ("from,to,p\na,a,0.9\na,b,O.1\nb,a,1\n", "line 3: .*O.1"),
        ("from,to,p\na,a,0.9\na,b,0.2\nb,a,1\n", "line 2: Row 'a' sums to 1.1"),
        (CLEAN + "Page,1\n", "line 5: .*named after no column"),
        (CLEAN + ",0.2,0.3,0.5\n", "line 5: .*named after no column"),
        ("sun,0.2,0.3,0.5\n" + CLEAN, "line 1: .*named after no column"),
        (CLEAN.replace("0.75", "0.75,0.3"), "line 3: Column 5 has no heading"),
        (CLEAN.replace("\nesős", "\nNapos,1,0,0\nesős"), "'napos' and 'Napos' differ only"),
        ("from,to,n\nsun,sun,1\nsun.,sun,1\n", "'sun' and 'sun.' differ only"),
        ("sun,Sun,1\nSun,sun,1\n", "'sun' and 'Sun' differ only"),
        (",a,b,Együtt\na,9,1,10\nb,5,5,10\nEgyütt,14,6,20\n", "line 4: .*totals"),
        (",a,b,n\na,9,1,10\nb,5,5,10\n", "totals"),
        (",a,b\na,9,1\nb,5,5\nboth,14,6\n", "line 4: .*totals"),
        (",a,b,total\na,9,1,3\nb,5,5,2\ntotal,1,1,1\n", "line 2: Column 4 .*headed as a total"),
        ("from,to,n\na,a,9\na,b,1\na,Sum,10\nb,a,1\n", "line 4: .*totals"),
        ("from,to,p\na,a,0,5\na,b,0,5\nb,a,1\n", "line 2: Column 4 .*quotes"),
        ("from,to,n\na,a,9\na,,1\n", "line 3: .*not a whole move"),
        ("a,a,1\nfrom,to,n\na,b,9\nb,a,1\n", "line 1: .*not a whole move"),
        ("a,a,2020,9\na,b,2020,1\nb,a,2020,5\n", "line 1: .*more columns.*columns="),
        ("2 2 4\n1 1 0.9\n1 2 0.1\n2 1 0.5\n2 2 0.5\n", "line 1: .*size of the matrix"),
        ("before,after\na,b\nb,a\n", "columns="),
        ("from,to,cost\na,a,4\na,b,2\nb,a,7\n", "line 1: .*columns="),
        ("from,to,count,p\na,a,9,0.03\na,b,1,0.2\nb,a,5,0.01\n", "line 1: .*columns="),
        ("a,a,2020\na,b,2020\nb,a,2021\n", "line 1: .*years"),
        (MARKET + "2 2 4\n1 1 1\n", "Matrix Market"),
        (MARKET + "2000000000 2000000000 1\n1 1 1\n", "Matrix Market"),
        (MARKET + "2 2 2\n1 1 1\n2 2 0.5\n", "Row 2 sums to 0.5"),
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
        ("0,1\n0.9,0.1\n0.5,0.5\n", [0, 1]),
        ("down,up,state\n0.1,0.9,up\n0.5,0.5,down\n", UP),
        (",dry day,wet\ndry\u00a0day,0.9,0.1\nwet,0.5,0.5\n", ["dry day", "wet"]),
        (",1,2\n1,90,10\n2,50,50\n", [1, 2]),
        ("from,to,p\nup,up,0.9\nup,down,0.1\ndown,up,0.5\ndown,down,0.5\n", UP),
        ("up,up,0.9\ndown,up,0.5\nup,down,0.1\ndown,down,0.5\n", UP),
        ("Moves\nnow,next,%\nup,up,90\nup,down,10\ndown,up,50\ndown,down,50\nSource: us\n", UP),
        ('"low sea" "high sea"\n"low sea" 0.9 0.1\n"high sea" 0.5 0.5\n', ["low sea", "high sea"]),
        ('"","s","t","pr"\n"1",1,1,0.9\n"2",1,2,0.1\n"3",2,1,0.5\n"4",2,2,0.5\n', [1, 2]),
        ('"s" "t" "x"\n"1" up up 0.9\n"2" up down .1\n"3" down up .5\n"4" down down .5\n', UP),
        ("next,now,p\nup,up,0.9\ndown,up,0.1\nup,down,0.5\ndown,down,0.5\n", UP),
        ("# moves\n2 4\n0 0 0.9 go\n0 1 0.1 go\n# 1 1 7\n1 0 0.5\n1 1 0.5\n", [0, 1]),
        ("from,to,year,count\nup,up,2020,9\nup,down,2020,1\ndown,up,2020,5\ndown,down,2020,5", UP),
        ("from,to,n,p\nup,up,9,0.9\nup,down,1,0.1\ndown,up,1,0.5\ndown,down,1,0.5\n", UP),
        ("from,to\n" + "up,up\n" * 9 + "up,down\ndown,up\ndown,down\n", UP),
        (",source,target\nsource,0.9,0.1\ntarget,0.5,0.5\n", ["source", "target"]),
        (MARKET + "% a note\n2 2 4\n1 1 0.9\n1 2 0.1\n2 1 0.5\n2 2 0.5\n", [1, 2]),
        (MARKET.replace("coordinate", "array") + "2 2\n0.9\n0.5\n0.1\n0.5\n", [1, 2]),
        ("| | up | down |\n|---|--:|:-:|\n| **up** | 0,9 | 0,1 |\n| down | 1/2 | 1/2 |\n", UP),
        (r"$P = \begin{pmatrix} 0.9 & 0.1 \\ \frac12 & .5 \end{pmatrix}$", [0, 1]),
        (latex(Chain([["9/10", "1/10"], ["1/2", "1/2"]], UP)), UP),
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


def test_genotypes_may_differ_only_in_their_capitals(read):
    assert read("AA,Aa,1\nAa,aa,1\naa,AA,1\n").states == ["AA", "Aa", "aa"]


@pytest.mark.parametrize(
    "content",
    [
        "now,a,b,All\na,9,1,10\nb,2,2,4\nAll,11,3,14\n",
        "Count,Column Labels\nRow Labels,a,b,Grand Total\na,9,1,10\nb,2,2,4\nGrand Total,11,3,14",
        ",a,b,Row Total\na,9,1,10\nb,2,2,4\nColumn Total,11,3,14\n",
        "from,to,n\na,a,9\n,b,1\na Total,,10\nb,a,2\n,b,2\nb Total,,4\n",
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


@pytest.mark.parametrize(
    "content",
    [
        "from,to,year,count\na,a,2020,1\na,a,2021,1\na,b,2020,1\nb,a,2020,7\n",
        "from,to,count,weight\na,a,2,70\na,b,1,80\nb,a,7,60\n",
        "from,to,phase\na,a,trial\na,a,trial\na,b,final\nb,a,final\n",
        "Honnan;Hová;Év\na;a;2020\na;a;2021\na;b;2022\nb;a;2023\n",
        "from,to,season\na,a,2020\na,a,2021\na,b,2022\nb,a,2023\n",
        "step,from,to\n1,a,a\n2,a,a\n3,a,b\n4,b,a\n",
    ],
)
def test_the_advice_about_a_doubtful_column_leads_to_the_right_chain(read, content):
    with pytest.raises(BoardlabError, match=r"line 1: .*columns=") as caught:
        read(content, rescale=True)
    columns = ast.literal_eval(re.search(r"columns=(\(.*?\))", str(caught.value))[1])
    matrix = read(content, columns=columns).matrix(exact=True)
    assert matrix.to_numpy().tolist() == [[F(2, 3), F(1, 3)], [1, 0]]


def test_columns_name_any_headings_and_do_not_excuse_a_wrong_sum(read):
    log = "Log\nafter,who,before\nb,x,a\na,x,b\nb,y,b\n"
    assert read(log, columns=["Before", "after"]).matrix().loc["b"].tolist() == [0.5, 0.5]
    with pytest.raises(BoardlabError, match="sums to 99"):
        read("s,t,percent\na,a,90\na,b,9\nb,a,100\n", columns=("s", "t", "percent"))
    with pytest.raises(BoardlabError, match="headings once: 'before', 'later'"):
        read(log, columns=("before", "later"))
    for columns in ("before", ["before"], ["before", "before"], [0, 1], list("abcd")):
        with pytest.raises(BoardlabError, match="columns takes"):
            read(log, columns=columns)


@pytest.mark.parametrize("name", ["probability", "weight", "p", "share"])
def test_a_graph_or_a_table_gives_the_chances_that_it_carries(name):
    moves = [("a", "a", 0.9), ("a", "b", 0.1), ("b", "a", 1)]
    graph = nx.DiGraph([(one, to, {"label": "x", name: p}) for one, to, p in moves])
    table = pd.DataFrame(moves, columns=["from", "to", name])
    table.insert(2, "year", 2020)
    for moves_given in (graph, table):
        assert Chain(moves_given).matrix().loc["a", "a"] == 0.9


def test_a_graph_loses_no_node_and_takes_no_other_number_for_a_weight():
    graph = nx.path_graph(3)
    assert Chain(graph, rescale=True).stationary(True).tolist() == [F(1, 4), F(1, 2), F(1, 4)]
    graph.add_node(3)
    with pytest.raises(BoardlabError, match=r"final=\[3\]"):
        Chain(graph, rescale=True)
    nx.set_edge_attributes(graph, {(0, 1): 1990, (1, 2): 2020}, "year")
    with pytest.raises(BoardlabError, match=r"not clear .* 'year'"):
        Chain(graph, rescale=True, final=3)


def test_a_graphs_labels_and_a_tables_unnamed_totals_are_not_passed_over():
    graph = nx.DiGraph([("a", "a", {"label": "p = 0.9"}), ("a", "b"), ("b", "a")])
    with pytest.raises(BoardlabError, match=r"not clear .* 'label'"):
        Chain(graph, rescale=True)
    names = ["a", "b", "Gesamt"]
    with pytest.raises(BoardlabError, match="'Gesamt', hold the sums"):
        Chain.from_weights(pd.DataFrame([[9, 1, 10], [5, 5, 10], [14, 6, 20]], names, names))


def a_right_file(rng):
    """Its cells, the options that it needs, and its chances by move."""
    names = rng.choice([["sun", "rain", "fog", "snow"], ["1", "2", "3", "4"]])[: rng.randint(3, 4)]
    are_counts, chances, cells = rng.random() < 0.5, {}, {}
    for source in names:
        cuts = [0, *sorted(rng.sample(range(1, 20), len(names) - 1)), 20]
        for target, low, high in zip(names, cuts, cuts[1:], strict=False):
            chances[source, target] = F(high - low, 20)
            cells[source, target] = str(7 * (high - low) if are_counts else (high - low) / 20)
    if rng.random() < 0.5:
        rows = [[source, *(cells[source, target] for target in names)] for source in names]
        return [[rng.choice(["", "state"]), *names], *rows], {"rescale": are_counts}, chances
    header = ["from", "to", "count" if are_counts else "p"]
    return [header, *([*move, cell] for move, cell in cells.items())], {}, chances


LINES = ["Weather", "Year,2024", "Table,1", "Source,KSH", "n,120", "7", "0.5", "a,b,c", "sun", "1"]
COLUMNS = [lambda at: "ok", lambda at: "2020", lambda at: str(at), lambda at: f"0.{at}"]


@pytest.mark.parametrize("added", ["word", "line", "column"])
def test_with_more_in_it_a_file_is_read_rightly_or_refused(read, added):
    rng, times_read = random.Random(added), 0
    for _ in range(300):
        rows, options, chances = a_right_file(rng)
        if added == "word":
            row = rng.choice(rows)
            row.insert(rng.randint(0, len(row)), rng.choice(["about", "total", "5"]))
        elif added == "line":
            rows.insert(rng.randint(0, len(rows)), rng.choice(LINES).split(","))
        else:
            place, cell = rng.randint(0, len(rows[0])), rng.choice(COLUMNS)
            for at, row in enumerate(rows):
                row.insert(
                    place, cell(at) if at else rng.choice(["year", "extra", "", "total", "cost"])
                )
        content = "\n".join(map(rng.choice(",;\t").join, rows))
        try:
            matrix = read(content, **options).matrix(exact=True)
        except BoardlabError:
            continue
        found = {(str(one), str(to)): chance for (one, to), chance in matrix.stack().items()}
        assert found == chances, content
        times_read += 1
    assert times_read > 20
