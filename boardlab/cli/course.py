"""The user's own copy of the course: kept up to date, and never written over once changed."""

import hashlib
from pathlib import Path
from typing import Any

import msgspec

from boardlab._base.errors import BadInput
from boardlab._base.files import decode_text, write_atomically
from boardlab._base.places import DATA, NOTEBOOKS
from boardlab._base.progress import WIDGET_VIEW
from boardlab._base.text import Phrase

_RECORD = ".boardlab-copies.json"


class _Record(msgspec.Struct):
    """The fingerprint of each file as it was last handed out."""

    files: dict[str, str]
    version: int = 1


def notebook(lang: str, lesson: int = 0) -> str:
    """A lesson's path inside the course; 0 is the start notebook."""
    paths = sorted((NOTEBOOKS / lang).glob("[0-9][0-9]-*.ipynb"))
    names = {int(path.name[:2]): f"{lang}/{path.name}" for path in paths}
    if lesson not in names:
        raise BadInput(Phrase("cli.no_lesson", lesson=str(lesson), last=max(names, default=0)))
    return names[lesson]


def copy_to(folder: Path, for_teacher: bool = False) -> list[Phrase]:
    """Copy what is missing, and update what is untouched. Returns what the user should be told.

    The guides and keys are added only for a teacher. Those that are there already are kept fresh.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return _copy_to(folder, for_teacher)
    except OSError as error:
        place = error.filename or folder
        raise BadInput(Phrase("cli.no_folder", folder=place, cause=error.strerror)) from error


def _copy_to(folder: Path, for_teacher: bool) -> list[Phrase]:
    notes = [Phrase("cli.folder", folder=folder)]
    given = _read_record(folder / _RECORD)
    now = dict(given)
    updated = 0
    for name, content in _shipped().items():
        target = folder / name
        if "teacher" in name.split("/") and not (for_teacher or target.exists()):
            continue
        now[name] = _fingerprint(content)
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target, content)
        elif now[name] != given.get(name):
            theirs = _fingerprint(target.read_bytes())
            if theirs == given.get(name):
                write_atomically(target, content)
                updated += 1
            elif theirs != now[name]:
                beside = free_name(target)
                write_atomically(beside, content)
                notes.append(Phrase("cli.kept", file=name, beside=beside.name))
    if now != given:
        write_atomically(folder / _RECORD, msgspec.json.encode(_Record(now)))
    return [*notes, Phrase("cli.updated", count=updated)] if updated else notes


def _shipped() -> dict[str, bytes]:
    """The notebooks, and the board files to make one's own from."""
    files = {path.relative_to(NOTEBOOKS): path for path in NOTEBOOKS.rglob("*") if path.is_file()}
    files |= {path.relative_to(DATA): path for path in DATA.glob("boards/*/*.toml")}
    return {
        path.as_posix(): files[path].read_bytes()
        for path in sorted(files)
        if not any(part.startswith((".", "__")) for part in path.parts)
    }


def _read_record(path: Path) -> dict[str, str]:
    """Without a readable record, every file that differs counts as the user's own."""
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=_Record).files
    except (FileNotFoundError, UnicodeDecodeError, msgspec.DecodeError, RecursionError):
        return {}


def _fingerprint(content: bytes) -> str:
    """JupyterLab saves a notebook that was merely opened or run; that is no change of a user's."""
    try:
        cells = msgspec.json.decode(decode_text(content))["cells"]
        content = msgspec.json.encode(list(map(_work_in, cells)), order="sorted")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass  # not a notebook: its bytes count
    return hashlib.sha256(content).hexdigest()


def _work_in(cell: dict[str, Any]) -> list[object]:
    results = [output for output in cell.get("outputs", ()) if _is_result(output)]
    return [cell["cell_type"], "".join(cell["source"]), cell.get("attachments") or {}, results]


def _is_result(output: dict[str, Any]) -> bool:
    # A widget's output only points into a kernel that is gone, and a progress bar's is empty.
    # Any other may have taken hours.
    return output.get("data") != {} and WIDGET_VIEW not in output.get("data", ())


def free_name(path: Path) -> Path:
    """The path itself if nothing is there; else with "-new", "-new2" and so on added."""
    free, count = path, 0
    while free.exists():
        count += 1
        free = path.with_stem(f"{path.stem}-new{count if count > 1 else ''}")
    return free
