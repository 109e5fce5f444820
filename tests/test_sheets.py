import datetime
import io
import random
import zipfile
from fractions import Fraction

import openpyxl
import pytest

from boardlab import BoardlabError
from boardlab._base.sheets import csv_bytes, parse_sheets, read_sheets, xlsx_bytes
from boardlab._base.text import Language

TABLE = [["név", "p", "n"], ["Győző", 0.25, 1500], ["Űr", 1.125, 2]]


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def workbook(cells):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for place, value in cells.items():
        book.active[place] = value
    book.save(out)
    return out.getvalue()


def open_document(rows, repeats=1):
    def cell(value):
        given = "" if isinstance(value, str) else f' office:value="{value}"'
        kind = f'office:value-type="{"float" if given else "string"}"{given}'
        return f"<table:table-cell {kind}><text:p>{value}</text:p></table:table-cell>"

    start = f'<table:table-row table:number-rows-repeated="{repeats}">'
    body = "".join(f"{start}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<office><table:table table:name="one">{body}</table:table></office>',
        }
    )


SAVED = {
    "clean": "név,p,n\nGyőző,0.25,1500\nŰr,1.125,2\n".encode(),
    "hungarian excel": "név;p;n\r\nGyőző;0,25;1 500\r\nŰr;1,125;2\r\n".encode("cp1250"),
    "sep line": "sep=;\r\nnév;p;n\r\nGyőző;0,25;1.500 Ft\r\nŰr;1,125;2".encode("utf-8-sig"),
    "unicode text": "név\tp\tn\r\nGyőző\t25%\t1500\r\nŰr\t9/8\t2\r\n".encode("utf-16"),
    "title": "9.b, kedd\n\nnév;p;n;;\n;;;;\nGyőző;0,25;1500;;\n\nŰr;1,125;2;;\n".encode(),
    "title with a semicolon": "a; b\nnév,p,n\nGyőző,0.25,1500\nŰr,1.125,2\n".encode(),
    "quoted": '"név", "p", "n"\r"Győző", "0.25", "1,500"\r"Űr", "1.125", "2"\r'.encode(),
    "zip": zipped({"form.csv": csv_bytes(TABLE), "__MACOSX/._form.csv": b"\0"}),
    "ours in English": csv_bytes(TABLE),
    "ours in Hungarian": csv_bytes(TABLE, "hu"),
    "ods": open_document(TABLE),
    "xlsx": xlsx_bytes({"one": TABLE, "blank": []}),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_reads_alike(name, tmp_path):
    (tmp_path / "table").write_bytes(SAVED[name])
    (sheet,) = read_sheets(tmp_path / "table")
    header, *rows = (row.cells for row in sheet.rows[-3:])
    assert header == TABLE[0]
    assert [[who, sheet.number(p), sheet.number(n)] for who, p, n in rows] == TABLE[1:]


def test_rows_keep_their_line():
    (sheet,) = parse_sheets(b'sep=,\n\na,"two\nlines"\nb,c\n', "f")
    assert [row.line for row in sheet.rows] == [3, 5]


def test_a_doubt_that_no_other_cell_settles_is_refused():
    (sheet,) = parse_sheets(b"1.500;2\n3;4\n", "f")
    with pytest.raises(BoardlabError, match="two ways"):
        sheet.number(sheet.rows[0].cells[0])


@pytest.mark.parametrize("text", ["=1+1", "+36 1", "-x", "@A1", "'=1+1", "$x$", "<img src=x>"])
def test_text_stays_text(text):
    for content in (csv_bytes([[text, -1]]), xlsx_bytes({"s": [[text, -1]]})):
        assert parse_sheets(content, "f")[0].rows[0].cells == [text, "-1"]
    assert csv_bytes([[text]]).decode("utf-8-sig")[0] not in "=+-@"
    book = openpyxl.load_workbook(io.BytesIO(xlsx_bytes({"s": [[text]]})))
    assert book["s"]["A1"].data_type == "s"


def test_a_workbook_cell_that_is_no_number_is_not_taken_for_one():
    cells = {"A1": 0.1 + 0.2, "B1": datetime.date(2025, 1, 6), "C1": "=1/6", "D1": True}
    cells["E1"] = "#DIV/0!"
    (sheet,) = parse_sheets(workbook(cells), "f")
    noisy, *others = sheet.rows[0].cells
    assert sheet.number(noisy) == Fraction(3, 10)
    for cell, cause in zip(others, ["is a date", "=1/6", "not a number", "#DIV"], strict=True):
        with pytest.raises(BoardlabError, match=cause):
            sheet.number(cell)


def test_hidden_rows_are_known():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in TABLE:
        book.active.append(row)
    book.active.row_dimensions[2].hidden = True
    book.save(out)
    with zipfile.ZipFile(io.BytesIO(SAVED["ods"])) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    first, row, rest = parts["content.xml"].partition(b"</table:table-row><table:table-row")
    filtered = zipped(parts | {"content.xml": first + row + b' table:visibility="filter"' + rest})
    assert [parse_sheets(one, "f")[0].hidden for one in (out.getvalue(), filtered)] == [{2}, {2}]


REFUSED = {
    "is empty": b"\xef\xbb\xbf\r\n;;\r\n",
    "cut off or damaged": b"\xd0\xcf\x11\xe0" + bytes(100),
    "neither text": zipped({"content.xml": "<office/>"}),
    "neither text, CSV": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "cut off": SAVED["xlsx"][:-200],
    "line 2: a cell never ends": b'a,b\n"c,d\ne,f\n',
    "over the limit of 1,000 kB": b"1" * 1_000_001,
    "unpacks to more": zipped({"xl/workbook.xml": b" " * 5_000_001}),
    "100,000 rows": workbook({"A1": 1, "A1000000": 2}),
    "100 sheets": open_document([[1] * 90], repeats=1_000_000),
    "2,000,000 cells": workbook({f"XFD{row}": 1 for row in range(1, 200)}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_the_file_and_the_cause(cause):
    with pytest.raises(BoardlabError, match=f"^class.*{cause}") as caught:
        parse_sheets(REFUSED[cause], "class", max_bytes=1_000_000)
    assert Language("hu").show(caught.value.message).startswith("class")


def test_damaged_files_give_rows_or_a_message():
    chance = random.Random(1)
    with zipfile.ZipFile(io.BytesIO(SAVED["xlsx"])) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}

    def damaged(content):
        at = chance.randrange(len(content))
        return content[:at] + chance.randbytes(chance.randrange(3)) + content[at + 1 :]

    files = [damaged(content) for content in SAVED.values() for _ in range(20)]
    files += [zipped(parts | {name: damaged(parts[name])}) for name in parts for _ in range(5)]
    refused = 0
    for content in files:
        try:
            assert parse_sheets(content, "f")[0].rows
        except BoardlabError:
            refused += 1
    assert 0 < refused < len(files)


def test_a_row_of_millions_of_empty_cells_is_refused():
    with zipfile.ZipFile(io.BytesIO(workbook({"A1": 1}))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = "xl/worksheets/sheet1.xml"
    parts[name] = parts[name].replace(b"</row>", b"<c/>" * 2_100_000 + b"</row>")
    with pytest.raises(BoardlabError, match="2,000,000 cells"):
        parse_sheets(zipped(parts), "f")
