"""A pooled class in words and figures: for the dashboard, and for the exported workbook."""

from collections.abc import Iterable
from typing import Any

from boardlab._base.sheets import Cell, xlsx_bytes
from boardlab._base.text import Language
from boardlab.classroom.lessons.activity import activity
from boardlab.classroom.results.class_code import ClassCode
from boardlab.classroom.results.intake import SUMMARY_MARK
from boardlab.classroom.results.pooling import Group
from boardlab.classroom.results.result import Result, result_rows


def heading(played: ClassCode, say: Language) -> str:
    lesson = activity(played.lesson, played.setup)
    parts = [say("pooling.lesson", lesson=played.lesson, title=lesson.title(say.code))]
    if len(lesson.setups) > 1:
        parts.append(lesson.setup_name(say.code))
    if played.position:
        parts.append(say("pooling.position", position=played.position))
    return " · ".join(parts)


def tiles(group: Group, say: Language, theory: bool) -> list[dict[str, str]]:
    values = {
        "results": say.number(len(group.counted)),
        "total": say.number(sum(group.counts)),
        "median": _shown(group, group.median_prediction, say),
        "class": _shown(group, group.estimate, say),
        "theory": _shown(group, group.truth, say) if theory else "?",
    }
    return [
        {"kind": kind, "label": say(f"pooling.tile.{kind}"), "value": value}
        for kind, value in values.items()
    ]


def seat_rows(group: Group, say: Language) -> list[dict[str, Any]]:
    """Every result, with what a teacher should know of it."""
    lesson, namesakes = group.lesson, group.namesakes()
    first_tries = {result.seat: result.tries for result in group.counted}

    def row(result: Result, counted: bool) -> dict[str, Any]:
        later = result.tries > first_tries[result.seat]
        remarks = {
            "later_try": not counted and later,
            "same_try": not counted and not later,
            "restarted": counted and result.tries > 1,
            "namesake": counted and result.nickname.casefold() in namesakes,
            "unplanned": counted and result.total != lesson.tries,
            "typed": not result.seat,
        }
        return {
            "code": result.code(),
            "nickname": result.nickname,
            "counted": counted,
            "cells": [
                _shown(group, result.prediction, say),
                _shown(group, lesson.estimate(result.row(lesson.outcomes)), say),
                say.number(result.total),
                say.number(result.tries),
            ],
            "remarks": "; ".join(
                say(f"pooling.remark.{key}", planned=lesson.tries)
                for key, holds in remarks.items()
                if holds
            ),
        }

    rows = [row(result, True) for result in group.counted]
    return rows + [row(result, False) for result in group.set_aside]


def workbook(groups: Iterable[Group], say: Language) -> bytes:
    """A sheet of results that can be pooled again, and a sheet that sums them up."""
    results: list[Result] = []
    summary: list[list[Cell]] = [[f"{SUMMARY_MARK} {say('pooling.export.summary')}"]]
    words = say.section("pooling.export")
    for group in groups:
        lesson, total = group.lesson, sum(group.counts)
        results += group.counted
        summary += [[], [heading(group.played, say)]]
        summary += [[lesson.axis(say.code), words["count"], words["share"], words["theory"]]]
        outcomes = zip(lesson.labels(say.code), group.counts, lesson.theory(), strict=True)
        summary += [[label, count, count / total, float(p)] for label, count, p in outcomes]
        summary += [
            [lesson.quantity_name(say.code)],
            [say("pooling.tile.median"), group.median_prediction],
            [say("pooling.tile.class"), group.estimate],
            [say("pooling.tile.theory"), group.truth],
        ]
    return xlsx_bytes({words["results"]: result_rows(results), words["summary"]: summary})


def _shown(group: Group, value: float | None, say: Language) -> str:
    return "–" if value is None else group.lesson.show(value, say.code)
