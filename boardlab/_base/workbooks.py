"""Two things that calamine does not tell of a zipped workbook: its size, and what a cell shows."""

import io
import re
from zipfile import ZipFile

_FILLED = re.compile(rb"""[<:]c [^<>]*?\br=["']([A-Z]+)([0-9]+)[^<>/]*>""")
_UNCOMPUTED = re.compile(rb'(<c r="\w+")(?: s="\d+")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')
_STYLED = re.compile(rb'(<c r="\w+") s="(\d+)"(?: t="n")?>(?:<f[^<]*(?:</f>)?)?<v>([^<]+)</v>')
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?=[ />])[^<>]*")
_ODS_REPEATS = re.compile(rb'-repeated="([0-9]+)"')


def spanned_cells(archive: ZipFile) -> int:
    """Of the largest sheet. Calamine sets memory aside for all of them before it says how many."""
    from openpyxl.utils import column_index_from_string

    most = 0
    for xml in map(archive.read, archive.namelist()):
        places = _FILLED.findall(xml)
        columns = {column.decode() for column, _ in places}
        width = max(map(column_index_from_string, columns), default=0)
        height = max((int(row) for _, row in places), default=0)
        most = max(
            most, _ods_span(xml), width * height, sum(map(xml.count, (b"<c ", b"<c/", b"<c>")))
        )
    return most


def _ods_span(xml: bytes) -> int:
    row = column = width = most = 0
    for tag in _ODS_TAG.finditer(xml):
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(tag[0])) else 1
        if not tag[1]:
            row = width = 0
        elif tag[1] == b"-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"value" in tag[0]:
                width = max(width, column)
                most = max(most, row * width)
    return most


def as_shown(archive: ZipFile) -> bytes:
    """The workbook with 25%, #DIV/0! and uncomputed formulas as text.

    Calamine would give 0.25 for the first, and for the others an empty cell, which counts as 0.
    """
    styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
    own = re.findall(rb'<numFmt (?=[^>]*%")[^>]*?numFmtId="(\d+)"', styles)
    formats = re.findall(rb'<xf [^>]*?numFmtId="(\d+)"', styles.partition(b"<cellXfs")[2])
    percent = {style for style, number in enumerate(formats) if number in (b"9", b"10", *own)}

    def in_percent(cell: re.Match[bytes]) -> bytes:
        if int(cell[2]) not in percent:
            return cell[0]
        return b'%b t="str"><v>%.15g%%</v>' % (cell[1], 100 * float(cell[3]))

    out = io.BytesIO()
    with ZipFile(out, "w") as copy:
        for name in archive.namelist():
            xml = _UNCOMPUTED.sub(rb'\1 t="str"><v>=\2</v></c>', archive.read(name))
            copy.writestr(name, _STYLED.sub(in_percent, xml).replace(b' t="e"', b' t="str"'))
    return out.getvalue()
