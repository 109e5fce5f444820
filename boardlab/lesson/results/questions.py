"""Which rows of a tally sheet are held out, and what the teacher is asked about them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from boardlab._base.text import Phrase
from boardlab.lesson.catalogue import activity
from boardlab.lesson.results import headings
from boardlab.lesson.results.result import Result
from boardlab.lesson.results.table_reading import (
    CODE_PAGES,
    Corrections,
    Doubt,
    RowReading,
    TableReading,
    first_few,
)

#: Such a letter in a name suggests that the code page is not the Hungarian one.
_FOREIGN = re.compile("(?i)[^ -~áéíóöőúüű]")
_Read = list[tuple[RowReading, Result]]


def hold_out(file: Sequence[TableReading], said: Corrections) -> None:
    """Sets the status of each row in the tables of one file."""
    for table in file:
        _hold_by_figures(table)
    rows = [row for table in file for row in table.rows if row.said is None]
    typed = [row for table in file for row, _ in _typed(table) if row.status != "left_out"]
    classes = {_class_key(row.school_class) for row in typed} - {""}
    chosen = {_class_key(name): counts for name, counts in said.counted.items()}
    kept = {one for one in classes if chosen.get(one)} or classes - chosen.keys()
    for row in (row for row in rows if row.status != "left_out" and len(classes) > 1):
        if (own := _class_key(row.school_class)) and own not in kept:
            row.status = "left_out"
        elif own and len(kept) > 1 and not chosen.get(own):
            row.status = "classes"


def hold_earlier(tables: Sequence[TableReading]) -> None:
    """Holds out each row for which a later one has the same name and other figures."""
    latest: dict[object, Result] = {}
    for row, result in reversed([pair for table in tables for pair in _typed(table)]):
        if row.status == "counted":
            later = latest.setdefault(
                (result.played, row.owner, _class_key(row.school_class)), result
            )
            if later != result and row.said is None:
                row.status = "earlier"


def questions(table: TableReading, code_page: str) -> Iterator[Doubt]:
    """Yields a table's doubts. `code_page` is that of its file, if it had to be assumed."""
    typed = _typed(table)
    for kind in sorted({row.status for row, _ in typed} - {"counted", "left_out"}):
        held = [(row, result) for row, result in typed if row.status == kind]
        keys = [row.key for row, _ in held]
        rows: Sequence[object] = [table.place(row) for row, _ in held]
        answers = [
            (Phrase(f"pooling.answer.{word}"), Corrections(dict.fromkeys(keys, word == "count")))
            for word in ("count", "skip")
        ]
        if kind == "unplanned":
            rows = [
                Phrase("pooling.place.trials", row=row, total=one.total, planned=_planned(one))
                for row, (_, one) in zip(rows, held, strict=True)
            ]
        elif kind == "classes":
            classes = {_class_key(row.school_class): row.school_class for row, _ in held}.values()
            rows = [*classes][:20]
            answers = [
                (Phrase("pooling.answer.class", name=one), Corrections({str(one): True}))
                for one in rows
            ]
        yield Doubt(Phrase(f"pooling.held.{kind}", rows=first_few(rows)), answers)
    equal = Counter((row.name, str(one)) for row, one in typed if row.status == "counted")
    if twice := [name for (name, _), times in equal.items() if times > 1 and not table.down]:
        yield Doubt(Phrase("pooling.doubt.repeated", names=first_few(twice)))
    if code_page and (foreign := [row.name for row in table.rows if _FOREIGN.search(row.name)]):
        pages = {one: Phrase(f"pooling.code_page.{one}") for one in CODE_PAGES[:2]}
        message = Phrase("pooling.doubt.code_page", taken=code_page, names=first_few(foreign))
        yield Doubt(message, [(label, Corrections(encoding=one)) for one, label in pages.items()])
    yield from table.doubts


def _hold_by_figures(table: TableReading) -> None:
    named = [(row, one) for row, one in _typed(table) if row.status != "summary"]
    pairs = [(row, one) for row, one in named if one.total == _planned(one)]
    everyone = sum((Counter(one.counts) for _, one in pairs), Counter[int]())
    for row in table.rows:
        result = row.found if isinstance(row.found, Result) else None
        hinted = row.status == "nameless" or headings.summary_share(row.name) > 0
        if row.said is not None or not row.owner:
            row.status = "left_out" if row.said is False else "counted"
        elif result is None:
            row.status = "left_out" if row.status == "summary" else "counted"
        elif hinted and len(pairs) > 1 and result.counts == everyone:
            row.status = "left_out"
        elif row.status == "summary":
            # "Total" and "Average" are what they say, unless their figures could be a pair's.
            if result.total > 1.5 * _planned(result) or _is_average(row, result, pairs):
                row.status = "left_out"
        elif row.status == "counted" and result.total != _planned(result):
            row.status = "unplanned"
        elif row.status == "counted" and (hinted or row is pairs[-1][0]):
            row.status = "average" if _is_average(row, result, pairs) else "counted"


def _is_average(row: RowReading, result: Result, pairs: _Read) -> bool:
    """Returns whether a row has the others' rounded means, and most of them have other counts."""
    others = [one for other, one in pairs[:200] if other is not row]
    if len(others) < 2 or 2 * sum(one.counts == result.counts for one in others) > len(others):
        return False
    for outcome in {outcome for one in (result, *others) for outcome in one.counts}:
        mean = fmean(one.counts.get(outcome, 0) for one in others)
        if abs(mean - result.counts.get(outcome, 0)) > 0.5:
            return False
    guesses = [one.prediction for one in others if one.prediction is not None]
    if result.prediction is None or not guesses:
        return result.prediction is None
    return abs(result.prediction - fmean(guesses)) <= (0.005 if max(guesses) < 1 else 0.5)


def _typed(table: TableReading) -> _Read:
    """Returns the rows that were typed by hand and can be read, each with its result."""
    return [(row, row.found) for row in table.rows if row.owner and isinstance(row.found, Result)]


def _planned(result: Result) -> int:
    return activity(result.lesson, result.setup).tries


def _class_key(name: str) -> str:
    return re.sub(r"\W|osztaly|class", "", headings.folded(name))
