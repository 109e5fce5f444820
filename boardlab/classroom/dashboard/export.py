"""A class as a workbook."""

from collections.abc import Iterable, Mapping, Sequence

from boardlab._base.sheets import Cell, xlsx_bytes
from boardlab._base.text import Language
from boardlab.classroom.dashboard.showing import heading
from boardlab.lesson.results.intake import SUMMARY_MARK
from boardlab.lesson.results.pooling import grouped
from boardlab.lesson.results.result import Result, result_rows


def workbook(
    results: Iterable[Result],
    say: Language,
    more: Mapping[str, Iterable[Sequence[Cell]]] | None = None,
) -> bytes:
    """A sheet of results that can be pooled again, one that sums them up, and `more` by title."""
    counted: list[Result] = []
    summary: list[list[Cell]] = []
    words = say.section("pooling.export")
    for group in grouped(results).values():
        lesson, total = group.lesson, sum(group.counts)
        counted += [result for result in group.counted if result.total]
        summary += [[], [heading(group.played, say)]]
        summary += [[lesson.axis(say.code), words["count"], words["share"], words["theory"]]]
        outcomes = zip(lesson.labels(say.code), group.counts, lesson.theory(), strict=True)
        summary += [[label, count, count / (total or 1), float(p)] for label, count, p in outcomes]
        summary += [
            [lesson.quantity_name(say.code)],
            [say("pooling.tile.median"), group.median_prediction],
            [say("pooling.tile.class"), group.estimate],
            [say("pooling.tile.theory"), group.truth],
        ]
    sheets = {words["results"]: result_rows(counted)}
    for title, rows in {words["summary"]: summary, **(more or {})}.items():
        sheets[title] = [[f"{SUMMARY_MARK} {title}"], *map(list, rows)]
    return xlsx_bytes(sheets)
