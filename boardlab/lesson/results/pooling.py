"""Pooling a class: which results count, and what they add up to."""

import os
import re
import statistics
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from boardlab._base.errors import BadInput, one_of
from boardlab._base.files import FilePath, as_path, read_bytes
from boardlab._base.text import Phrase
from boardlab.lesson.activity import Activity
from boardlab.lesson.catalogue import LessonRef, activity
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.intake import MAX_FILE_BYTES, MAX_RESULTS, Intake, too_many
from boardlab.lesson.results.result import FIELDS, Problem, Result
from boardlab.lesson.results.table_reading import ROLES, Corrections, Doubt, first_few

if TYPE_CHECKING:
    import pandas as pd

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".zip")


@dataclass(frozen=True)
class Group:
    """The results that were made under one set of rules, in the order of their arrival."""

    played: ClassCode
    counted: list[Result]
    #: Other results of those seats: later tries, parts of one try, predictions since corrected.
    set_aside: list[Result]

    @property
    def lesson(self) -> Activity:
        return activity(self.played.lesson, self.played.setup)

    @cached_property
    def seats(self) -> list[list[int]]:
        outcomes = self.lesson.outcomes
        return [result.row(outcomes) for result in self.counted]

    @cached_property
    def played_seats(self) -> list[list[int]]:
        """Without those who have only predicted. Every count of results is the length of this."""
        return [counts for counts in self.seats if any(counts)]

    @cached_property
    def counts(self) -> list[int]:
        return [sum(column) for column in zip(*self.seats, strict=True)]

    @cached_property
    def estimates(self) -> list[float | None]:
        return [self.lesson.estimate(counts) for counts in self.seats]

    @cached_property
    def estimate(self) -> float | None:
        return self.lesson.class_estimate(self.seats)

    @cached_property
    def truth(self) -> float:
        return self.lesson.class_truth(self.seats)

    @property
    def median_prediction(self) -> float | None:
        made = [result.prediction for result in self.counted if result.prediction is not None]
        return statistics.median(made) if made else None

    def namesakes(self) -> set[str]:
        """Case-folded nicknames that several counted results share."""
        names = Counter(result.nickname.casefold() for result in self.counted)
        return {name for name, count in names.items() if count > 1}


def identity(result: Result, nickname: str = "") -> object:
    """Equal for a result that was handed in twice. `nickname` stands in for its own."""
    return result.seat or (nickname or result.nickname).casefold(), result.dice, result.prediction


def _run(result: Result) -> object:
    return result.seat or result.nickname.casefold(), result.dice


def distinct(results: Iterable[Result]) -> list[Result]:
    first: dict[object, Result] = {}
    for result in results:
        first.setdefault(identity(result), result)
    return list(first.values())


def grouped(results: Iterable[Result]) -> dict[ClassCode, Group]:
    """Count each seat once: by its first try, since students restart until they win.

    Of one try with two predictions the later counts, as only the teacher can unlock one.
    """
    by_seat: dict[ClassCode, dict[object, list[Result]]] = {}
    for result in distinct(results):
        seats = by_seat.setdefault(result.played, {})
        seats.setdefault(result.seat or _run(result), []).append(result)
    groups = {}
    for played in sorted(by_seat):
        ranked = [_ranked(sent) if sent[1:] else sent for sent in by_seat[played].values()]
        others = [result for sent in ranked for result in sent[1:]]
        groups[played] = Group(played, [sent[0] for sent in ranked], others)
    return groups


def _ranked(sent: list[Result]) -> list[Result]:
    ranked = sorted(sent, key=lambda result: (result.tries, -result.total))
    same = [
        one for one in ranked[1:] if one.prediction is not None and _run(one) == _run(ranked[0])
    ]
    return sorted(ranked, key=lambda result: result not in same[-1:])


def unsettled(problems: Iterable[Problem], results: Iterable[Result]) -> list[Problem]:
    """Without the damaged codes whose seat has sent a good one."""
    arrived = {(played, one.seat) for one in results if one.seat for played in (one.played, None)}
    return [problem for problem in problems if problem.sender not in arrived]


def pool(
    paths: FilePath | Iterable[FilePath],
    lesson: LessonRef | None = None,
    *,
    count: Iterable[str] = (),
    skip: Iterable[str] = (),
    columns: Mapping[str, str] | None = None,
    encoding: str = "",
) -> "pd.DataFrame":
    """Returns a class's results, a row for each seat, from files, folders or pasted text.

    A result handed in twice counts once. Add counts up only within one `lesson`, `setup` and
    `position`. What is not counted, or is in doubt, gives a warning that names the argument which
    settles it, and is listed in `attrs["problems"]`.

    The arguments are for typed tallies. `lesson` is theirs, if they do not name it. `count` and
    `skip` name rows or classes, `columns` gives headings their roles, and `encoding` is the code
    page of text that is not Unicode.
    """
    chosen = None if lesson is None else activity(lesson)
    played = ClassCode(chosen.lesson, chosen.setup) if chosen else None
    intake = Intake(played, _corrections(count, skip, {} if columns is None else columns, encoding))
    single = isinstance(paths, str | bytes | os.PathLike) or not isinstance(paths, Iterable)
    items: Sequence[object] = [paths] if single else list(paths)  # type: ignore[arg-type]
    try:
        for number, item in enumerate(items):
            _take(intake, item, Phrase("pooling.pasted") if single else f"paths[{number}]")
    except BadInput as error:
        error.args = (_with_lesson(error.message, played),)
        raise
    problems = [
        _with_lesson(one.message, played) for one in unsettled(intake.problems, intake.results)
    ]
    rows = [row for table in intake.tables for row in table.rows]
    uses = Counter(row.name for row in rows)
    names = {row.key: row.name for row in rows if uses[row.name] == 1}
    problems += [_with_advice(doubt, names) for doubt in intake.doubts]
    if not intake.results:
        raise BadInput(" ".join(problems[:5]) or Phrase("pooling.problem.no_results"))
    if len(distinct(intake.results)) > MAX_RESULTS:
        raise too_many()
    for problem in problems:
        warnings.warn(problem, stacklevel=2)
    frame = _frame(list(grouped(intake.results).values()))
    frame.attrs["problems"] = problems
    frame.attrs["encodings"] = {str(file): taken for file, taken in intake.code_pages.items()}
    return frame


def _corrections(
    count: Iterable[str], skip: Iterable[str], columns: Mapping[str, str], encoding: str
) -> Corrections:
    counted: dict[str, bool] = {}
    for names, counts in ((count, True), (skip, False)):
        listed = names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
        counted |= dict.fromkeys(map(str, listed), counts)
    if not isinstance(columns, Mapping):
        raise BadInput('columns must map headings to roles, as in {"name": "nickname"}.')
    for role in columns.values():
        if not re.fullmatch("count_-?[0-9]+", str(role)):
            one_of(role, "A column's role", ROLES)
    try:
        b"a".decode(encoding or "ascii", "ignore")
    except (LookupError, TypeError):
        raise BadInput(f'encoding must be a name such as "cp1252"; got {encoding!r}.') from None
    return Corrections(counted, dict(columns), encoding=encoding)


def _with_lesson(message: str | Phrase, played: ClassCode | None) -> str:
    """Returns a message, with advice if it may come from a table whose lesson is not known."""
    cause = getattr(message, "values", {}).get("cause", message)
    asks = getattr(cause, "key", "") in ("pooling.problem.nothing", "pooling.table.no_lesson")
    return f"{message}" + " If no title names the lesson, pass lesson=." * (asks and not played)


def _with_advice(doubt: Doubt, names: Mapping[str, str]) -> str:
    """Returns a doubt's message, followed by the argument that gives each answer."""
    sentences = [str(doubt.message)]
    for label, said in doubt.answers:
        arguments = {
            "count": [names.get(key, key) for key, counts in said.counted.items() if counts],
            "skip": [names.get(key, key) for key, counts in said.counted.items() if not counts],
            "columns": said.columns,
            "encoding": said.encoding,
        }
        sentences += [f"{label}: {name}={value!r}." for name, value in arguments.items() if value]
    return " ".join(sentences)


def _take(intake: Intake, item: object, name: str | Phrase) -> None:
    if isinstance(item, str) and _is_pasted(item):
        _or_problem(intake, item, name)
    elif os.path.isdir(path := as_path(item)):  # noqa: PTH112 - Path.is_dir raises on long names
        for file in _listed(path):
            _or_problem(intake, file, name)
        if inner := [one.name for one in sorted(path.glob("[!.]*/")) if _listed(one)]:
            unread = Phrase("pooling.problem.folders", folder=path, inner=first_few(inner))
            intake.problems.append(Problem(unread))
    else:
        intake.add_file(read_bytes(path, MAX_FILE_BYTES), str(item))


def _is_pasted(text: str) -> bool:
    if os.path.lexists(os.path.expanduser(text)):  # noqa: PTH111 - as in `as_path`
        return False
    named_like_a_file = text.lower().endswith(_SUFFIXES) or "/" in text or "\\" in text
    return "\n" in text or not named_like_a_file or "BR1-" in text.upper()


def _listed(folder: Path) -> list[Path]:
    """Without hidden files, and the lock files that Excel keeps beside an open workbook."""
    files = sorted(folder.glob("[!.~]*"))
    return [file for file in files if file.suffix.lower() in _SUFFIXES]


def _or_problem(intake: Intake, item: str | Path, name: str | Phrase) -> None:
    try:
        if isinstance(item, str):
            intake.add_text(item, name)
        else:
            intake.add_file(read_bytes(item, MAX_FILE_BYTES), str(item))
    except BadInput as error:
        intake.problems.append(Problem(error.message))


def _frame(groups: list[Group]) -> "pd.DataFrame":
    import pandas as pd

    outcomes = sorted({outcome for group in groups for outcome in group.lesson.outcomes})
    counts = [f"count_{outcome}" for outcome in outcomes]
    rows = [
        {field: getattr(result, field) for field in FIELDS}
        | {"estimate": estimate}
        | {f"count_{outcome}": n for outcome, n in zip(group.lesson.outcomes, seat, strict=True)}
        for group in groups
        for result, seat, estimate in zip(group.counted, group.seats, group.estimates, strict=True)
    ]
    frame = pd.DataFrame(rows, columns=[*FIELDS, "estimate", *counts])
    kinds = {"prediction": "float64", "estimate": "float64"} | dict.fromkeys(counts, "Int64")
    return frame.astype(kinds)
