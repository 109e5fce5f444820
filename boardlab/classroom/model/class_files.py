"""Bringing in the classes that were kept as files: "boardlab-class-1", then a code a line."""

import hashlib
from pathlib import Path

from boardlab._base.errors import BoardlabError
from boardlab._base.files import read_bytes
from boardlab._base.text import Phrase
from boardlab.classroom.model.classes import Classes
from boardlab.classroom.model.live_class import LiveClass
from boardlab.lesson.results.intake import misfit
from boardlab.lesson.results.pooling import identity
from boardlab.lesson.results.result import Result, find_results

_MAX_BYTES = 20_000_000


def bring_in(classes: Classes) -> list[str | Phrase]:
    """Each file once, and again if it has changed. The files stay. Gives what could not be read."""
    home = classes.records.path.parent
    notices: list[str | Phrase] = []
    # `boardlab app` kept a folder for each browser.
    for folder in [home / "classes", *sorted(home.glob("visitors/*/classes"))]:
        # An ".undo" file holds what was last removed: after "New class", a whole class.
        for path in [*sorted(folder.glob("*.txt")), *sorted(folder.glob("*.undo"))]:
            try:
                notices += _bring_in(classes, path, path.relative_to(home))
            except BoardlabError as error:
                notices.append(error.message)
    return notices


def _bring_in(classes: Classes, path: Path, key: Path) -> list[Phrase]:
    database, content = classes.records, read_bytes(path, _MAX_BYTES)
    digest = hashlib.sha256(content).hexdigest()
    with database.transaction():
        asking = "SELECT digest FROM class_files WHERE path = ?"
        if database.value(asking, key.as_posix()) == digest:
            return []
        found = [item for _, item in find_results(content.decode(errors="replace"))]
        results = [item for item in found if isinstance(item, Result) and not misfit(item)]
        live = _class_of(classes, key) if results else None
        if live:
            kept = live.handed_in
            known = set(map(identity, kept.results() + kept.results(removed=True)))
            added = kept.add((r for r in results if identity(r) not in known), path.stat().st_mtime)
            if path.suffix == ".undo":
                kept.remove(added.new)
        sql = "REPLACE INTO class_files VALUES (?, ?, ?)"
        database.run(sql, key.as_posix(), digest, live and live.id)
    if len(results) < len(found) or not content.startswith(b"boardlab-class-1"):
        return [Phrase("classroom.damaged.file", file=path, count=len(results))]
    return []


def _class_of(classes: Classes, key: Path) -> LiveClass:
    """Files of one name in different folders are different classes."""
    sql = "SELECT class FROM class_files WHERE class IS NOT NULL AND path IN (?, ?)"
    pair = (key.with_suffix(suffix).as_posix() for suffix in (".txt", ".undo"))
    if number := classes.records.value(sql, *pair):
        return classes.get(number)
    return classes.get(classes.create(classes.unused_name(key.stem)))
