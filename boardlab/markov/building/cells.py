"""The cells of a chain's file: how printed text is cut into them, and what each one holds."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from boardlab._base.errors import BadInput
from boardlab._base.sheets import Row
from boardlab._base.text import Phrase
from boardlab.engine.weights import read_chance
from boardlab.markov.building.names import is_run

ZEROS = ("", "-", "–", "—", ".", "NA", "NaN")
_PLAIN = re.compile(r"0\.[0-9]{0,20}[1-9]")
_FRACTION = r"\\.?frac(?:\{(\d+)\}\{(\d+)\}|(\d)(\d))"
_LATEX = r"^\$*\w ?=|\\begin\{\w+\}(\{.*?\})?|\\end\{\w+\}|\\(left|right)?[][()]|\\[a-z]+|[${}\\]"
_SPACES = {r'"([^"]*)"\s*|(\S+)\s*': r"\1\2\t"}
#: What tells LaTeX, Markdown, numpy, R and bare columns, and what turns their lines into cells.
_PRINTED = {
    r"\\begin\{": {r"\\\\": "\n", _FRACTION: r"\1\3/\2\4", _LATEX: "", "&": "\t"},
    r"(?m)^[ :|]*-{3,}+[ :]*\|[- :|]*$": {r"^[- :|]*$|^ *\||[*`]": "", r"\|": "\t"},
    r"\A\s*(array\()?\[\[": {r"^array\(|[\[),]": " ", **_SPACES, r"\]\t?": "\n"},
    r"(?m)^ *\[(,1|1,)\]|\A(# .*\n|[^,;\t|\n]*+\n)*+[^,;\t|]*\Z": _SPACES,
}


def printed_rows(text: str) -> list[Row]:
    """The rows of a table that was printed; none, if the text is CSV."""
    rewrites = next((_PRINTED[sign] for sign in _PRINTED if re.search(sign, text)), None)
    rows = []
    for number, line in enumerate(text.split("\n") if rewrites else [], 1):
        for old, new in (rewrites or {}).items():
            line = re.sub(old, new, line)
        for part in filter(str.strip, line.replace("#\t", "# ", 1).split("\n")):
            rows.append(Row(number, [cell.strip() for cell in part.rstrip().split("\t")]))
    return rows


def without_comments(rows: list[Row]) -> list[Row]:
    """A comment begins with "# ". So does the header that numpy writes, and that is kept."""
    kept = [row for row in rows if not row.cells[0].startswith("# ")]
    if kept and (top := rows.index(kept[0])):
        line, (first, *rest) = rows[top - 1]
        if is_run(heads := [first[2:], *rest]) or not numbers_in(heads):
            return [Row(line, heads), *kept]
    return kept


@cache
def number_in(cell: str) -> Any:
    """None for a word. A file's cells are asked many times, so they are kept until it is read."""
    return float(cell) if _PLAIN.fullmatch(cell) else read_chance(cell)


def is_word(cell: str) -> bool:
    return cell not in ZEROS and number_in(cell) is None


def numbers_in(cells: Sequence[str]) -> list[float]:
    numbers = [one for one in map(number_in, cells) if one is not None]
    return [one if type(one) is float else float(min(abs(one), 1e300)) for one in numbers]


def is_note(row: Row, largest: float) -> bool:
    """Whether it has no numbers, is a sentence, or labels numbers too large to be entries."""
    numbers, words = numbers_in(row.cells), sum(map(is_word, row.cells))
    is_label = words >= len(numbers) and all(number > largest for number in numbers)
    return is_label or words > len(numbers) + 1


def are_chances(rows: Sequence[Row], units: Sequence[int] = (1, 100)) -> bool:
    """Whether all rows sum to 1, or all to 100, but for rounding."""
    sums = [sum(numbers_in(row.cells)) for row in rows]
    return any(all(abs(total / unit - 1) < 0.003 for total in sums) for unit in units)


def extent(rows: Sequence[Row]) -> tuple[int, int]:
    """From the first filled column to the end of the numbers. Words past that are remarks."""
    filled = [(at, cell) for row in rows for at, cell in enumerate(row.cells) if cell]
    return min(filled)[0], max((at + 1 for at, cell in filled if not is_word(cell)), default=0)


def fault(row: Row, cause: str | Phrase, **values: object) -> BadInput:
    """A text for `cause` is the key of a message about files."""
    cause = Phrase(f"markov.file.{cause}", **values) if isinstance(cause, str) else cause
    return BadInput(Phrase("markov.input.fault", place=row.line, cause=cause, hint=""))
