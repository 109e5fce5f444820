"""Telling a table's rows of totals and averages from its students."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from statistics import fmean
from typing import NamedTuple

from boardlab.lesson.results.headings import summary_words
from boardlab.lesson.results.result import Result


class Figures(NamedTuple):
    label: str
    #: None where a cell is no number.
    counts: Sequence[Fraction] | None


def summary_rows(rows: Mapping[int, Figures], planned: int) -> Iterator[tuple[int, bool]]:
    """The line of each row that sums others up, and whether that is beyond doubt.

    A label alone proves little, as a team may be called "Mean Girls"; so do the figures alone, as
    a student may get just the average.
    """
    words = {line: summary_words(row.label) for line, row in rows.items()}
    named = {line for line, (found, all_words) in words.items() if 0 < found == all_words}
    students = {line: row.counts for line, row in rows.items() if line not in named and row.counts}
    everyone = _Sum(list(students.values()))
    # Those since the last summary, which a subtotal adds up.
    block = _Sum([])
    for line, (label, counts) in rows.items():
        hinted = words[line][0] > 0 or not label
        unplanned = not counts or sum(counts) != planned or any(count % 1 for count in counts)
        others = everyone.without(counts) if line in students else everyone
        adds_up = any(one.is_total(counts, 1 if hinted else 2) for one in (others, block))
        averages = any(one.is_mean(counts) for one in (others, block))
        if line in named:
            yield line, adds_up or averages or unplanned
        elif (adds_up and unplanned) or (words[line][0] and averages):
            yield line, adds_up and hinted
            everyone = others
        else:
            block.add(counts)
            continue
        block = _Sum([])


def may_be_average(last: Result, others: Sequence[Result], unit: str) -> bool:
    """Whether a table's last row has the others' mean counts, and no prediction of its own.

    It may still be a student's. If most rows have those very counts, one more means nothing.
    """
    outcomes = sorted({outcome for one in (last, *others) for outcome in one.counts})
    counts = [[*map(Fraction, one.row(outcomes))] for one in (last, *others)]
    if not _Sum(counts[1:]).is_mean(counts[0]) or 2 * counts[1:].count(counts[0]) > len(others):
        return False
    guesses = [one.prediction for one in others if one.prediction is not None]
    if last.prediction is None or not guesses:
        return last.prediction is None
    return abs(last.prediction - fmean(guesses)) <= (0.005 if unit == "share" else 0.5)


class _Sum:
    def __init__(self, rows: Sequence[Sequence[Fraction]]) -> None:
        self.rows = len(rows)
        self.columns = [sum(column, Fraction(0)) for column in zip(*rows, strict=True)]

    def add(self, counts: Sequence[Fraction] | None, times: int = 1) -> None:
        if counts:
            before = self.columns or [Fraction(0)] * len(counts)
            self.columns = [sum_ + times * n for sum_, n in zip(before, counts, strict=True)]
            self.rows += times

    def without(self, counts: Sequence[Fraction] | None) -> "_Sum":
        rest = _Sum([])
        rest.rows, rest.columns = self.rows, self.columns
        rest.add(counts, -1)
        return rest

    def is_total(self, counts: Sequence[Fraction] | None, least_rows: int) -> bool:
        return self.rows >= least_rows and any(self.columns) and self.columns == counts

    def is_mean(self, counts: Sequence[Fraction] | None) -> bool:
        """To the nearest whole number."""
        if not counts or self.rows < 2:
            return False
        pairs = zip(self.columns, counts, strict=True)
        return all(2 * abs(sum_ / self.rows - count) <= 1 for sum_, count in pairs)
