"""A chain from a file. It is read by one of a few layouts, or refused with the line and cause."""

import io
import re
import unicodedata
import warnings
from typing import Any

from boardlab._base.errors import BadInput, brief_repr, flag, one_of
from boardlab._base.files import FilePath, read_bytes
from boardlab._base.numbers import parse_number
from boardlab._base.sheets import MAX_BYTES, Row, Sheet, parse_sheets, plain_text
from boardlab._base.text import Phrase
from boardlab.markov.building import cells, edges, layout, matrices, move_list
from boardlab.markov.building.entries import Entries, checked
from boardlab.markov.building.names import folded, is_whole
from boardlab.markov.model import Model


def read(path: FilePath, title: str | None, rescale: bool, final: Any, columns: Any) -> Model:
    is_list = isinstance(columns, tuple | list) and all(isinstance(one, str) for one in columns)
    if columns is not None and not (is_list and 1 < len(set(columns)) == len(columns) < 4):
        raise BadInput(Phrase("markov.input.columns", got=brief_repr(columns)))
    rescale, content = flag(rescale, "rescale"), read_bytes(path, MAX_BYTES)
    (text, _), sheet = plain_text(content, str(path)) or ("", ""), Sheet(str(path), [])
    if not (is_market := text.startswith("%%MatrixMarket")):
        sheet = _chosen(parse_sheets(content, str(path)), title, path, rescale or bool(columns))
    try:
        if is_market:
            return checked(_matrix_market(text.encode(), final), rescale, final)
        rows = cells.without_comments(cells.printed_rows(text) or sheet.rows)
        if listed := move_list.moves_in(rows, columns, rescale):
            return checked(_of_moves(sheet, listed[0]), rescale or listed[1], final)
        return checked(_of_matrix(sheet, *layout.matrix_in(rows, rescale), final), rescale, final)
    except BadInput as error:
        parts = {"cause": error.message, "hint": ""} | getattr(error.message, "values", {})
        if line := parts.get("place"):
            raise BadInput(
                Phrase("markov.file.fault", file=sheet.source, line=str(line), **parts)
            ) from None
        raise BadInput(
            Phrase("engine.file.mistake", file=sheet.source, cause=error.message)
        ) from None
    finally:
        cells.number_in.cache_clear()


def _chosen(sheets: list[Sheet], title: str | None, path: FilePath, are_counts: bool) -> Sheet:
    """The one with this title; or else the only one with chances, or with numbers."""
    by_title = {sheet.source.removeprefix(f"{path} [").removesuffix("]"): sheet for sheet in sheets}
    if len(sheets) == 1 or title is not None:
        return by_title[one_of(title, "sheet", by_title)] if sheets[1:] else sheets[0]
    rows = {n: [r for r in by_title[n].rows if not cells.is_note(r, 100)] for n in by_title}
    likely = [n for n in rows if any(0 < p < 1 for r in rows[n] for p in cells.numbers_in(r.cells))]
    likely = likely if likely and not are_counts else [name for name in rows if rows[name]]
    if len(likely) != 1:
        raise BadInput(Phrase("markov.file.several_sheets", file=path, sheets=likely or [*rows]))
    return by_title[likely[0]]


def _matrix_market(content: bytes, final: Any) -> Entries:
    from scipy.io import mminfo, mmread

    try:
        height, width, count, _, kind, _ = mminfo(io.BytesIO(content))
        if max(height, width, count) > 2 * len(content) or kind == "complex":
            raise ValueError(f"{height} × {width}, {count} {kind}")
        # Later versions of scipy announce another sparse type, and either will do.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            matrix = mmread(io.BytesIO(content))
    except (ValueError, OverflowError) as error:
        raise BadInput(Phrase("markov.file.market", cause=str(error))) from None
    of_matrix = matrices.of_sparse if hasattr(matrix, "tocsr") else matrices.of_rows
    return of_matrix(matrix, range(1, width + 1), final)


def _of_moves(sheet: Sheet, moves: list[Row]) -> Entries:
    ends = _states([name for move in moves for name in move.cells[:2]])
    weights = [one for (one,) in _numbers(sheet, [Row(line, rest[2:]) for line, rest in moves])]
    triples = zip(ends[::2], ends[1::2], weights, strict=True)
    return edges.entries_of(list(triples), [move.line for move in moves])


def _of_matrix(
    sheet: Sheet, names: list[str], heads: list[str], rows: list[Row], final: Any
) -> Entries:
    grid, lines = _numbers(sheet, rows), [row.line for row in rows]
    if not (names and heads):
        return matrices.of_rows(grid, _states(names or heads) or None, final, lines)
    # Beside the states 1, 2 and "jail", 1 is a text. Above the columns V1 and V2 it is a number.
    are_texts = bool(set(names) & set(heads)) and not all(map(is_whole, names + heads))
    return matrices.of_table(_states(names, are_texts), _states(heads, are_texts), grid, lines)


def _states(names: list[str], are_texts: bool = False) -> list[Any]:
    if not are_texts and all(is_whole(n) or re.fullmatch(r"\[\d{1,9},\]", n) for n in names):
        return [int(name.strip("[,]")) for name in names]  # R prints its third row as [3,].
    # A Mac may store ő as two characters, which no typed "ő" would match.
    states = [unicodedata.normalize("NFC", " ".join(name.split())) for name in names]
    first: dict[str, str] = {}
    for state in dict.fromkeys(states):
        is_genotype = re.fullmatch(r".|((.)\2)+", folded(state))
        bare = unicodedata.normalize("NFKC", folded(state)).rstrip(".,;:")
        if (other := first.setdefault(bare, state)) != state and not is_genotype:
            raise BadInput(Phrase("markov.file.lookalikes", one=repr(other), other=repr(state)))
    return states


def _numbers(sheet: Sheet, rows: list[Row]) -> list[list[Any]]:
    # "1,000" is 1 among chances, and 33,333 is a percentage; among counts they may be thousands.
    has_large = any(number > 1 for row in rows for number in cells.numbers_in(row.cells))
    may_be_thousands = has_large and not cells.are_chances(rows)

    def entry(row: Row, cell: str) -> Any:
        try:
            # The error of `parse_number` knows, for one, the date that Excel makes of 1/6.
            number = parse_number(cell) if cells.is_word(cell) else cells.number_in(cell) or 0
            if (
                may_be_thousands
                and number
                and (meant := sheet.number(cell, whole=True)) > 100 * number > 0
            ):
                number = meant
        except BadInput as error:
            raise cells.fault(row, error.message) from None
        return int(number) if number % 1 == 0 else number

    return [[entry(row, cell) for cell in row.cells] for row in rows]
