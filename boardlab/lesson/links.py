"""A lesson inside a link to a static site. No browser sends a link's fragment to a server.

The fragment is `lesson=`, a version digit, the lesson as deflated JSON in base64, and a "z".
"""

import base64
import re
import zlib
from typing import Annotated, Any

import msgspec

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.lesson import catalogue
from boardlab.lesson.activity import Activity
from boardlab.lesson.files import MAX_FILE_BYTES, MAX_NAME, LessonFile
from boardlab.lesson.source import FORMAT

PREFIX = "lesson="
#: A QR code holds no longer link than this.
MAX_QR_LETTERS = 2_300

_FOR_THE_TEACHER = ("guide", "paper", "columns", "stretch", "slug", "topic")
#: A chat would take a last "-" or "_" for punctuation, so a letter ends the link.
_FRAGMENT = re.compile(rf"{PREFIX}(\d)([\w-]{{1,{2 * MAX_FILE_BYTES}}})z", re.ASCII)


class _Sent(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: Annotated[str, msgspec.Meta(pattern=r"\A[-a-z0-9]+\Z", max_length=MAX_NAME)]
    lesson: dict[str, Any]
    #: The number of a shipped lesson. A null in `lesson` stands for what that one has there.
    base: int = 0


def link_to(file: LessonFile, site: str, lang: str) -> str:
    """Return a link that holds what pupils need of a lesson."""
    data = _for_pupils(file)

    def link(lesson: dict[str, Any], base: int = 0) -> str:
        packed = zlib.compress(msgspec.json.encode(_Sent(file.name, lesson, base)), 9)
        letters = base64.urlsafe_b64encode(packed).decode().rstrip("=")
        return f"{site}?lang={lang}#{PREFIX}1{letters}z"

    # A whole lesson is safe from any later change to a shipped one, so it comes first.
    if len(whole := link(data)) <= MAX_QR_LETTERS:
        return whole
    bases = catalogue.shipped()
    shorter = (link(_less(data, _for_pupils(one.file)), one.lesson) for one in bases)
    return shortest if len(shortest := min(shorter, key=len)) <= MAX_QR_LETTERS else whole


def lesson_in(fragment: str) -> Activity:
    """Return the checked lesson of a link's fragment."""
    sent = _unpacked(fragment)
    data = _whole(sent.lesson, _shipped(sent.base)) if sent.base else sent.lesson
    return catalogue.checked(catalogue.unlisted(sent.name, data))


def _unpacked(fragment: str) -> _Sent:
    damaged, found = BadInput(Phrase("writing.link.damaged")), _FRAGMENT.fullmatch(fragment)
    if not found:
        raise damaged
    if found[1] != "1":
        raise BadInput(Phrase("writing.link.newer"))
    try:
        inflater = zlib.decompressobj()
        content = inflater.decompress(base64.urlsafe_b64decode(f"{found[2]}=="), MAX_FILE_BYTES)
        if not inflater.eof or inflater.unused_data:
            raise damaged
        return msgspec.json.decode(content, type=_Sent)
    except (zlib.error, ValueError, msgspec.DecodeError, RecursionError) as error:
        raise damaged from error


def _shipped(number: int) -> dict[str, Any]:
    return _for_pupils(catalogue.unlisted("base", {"format": FORMAT, "based_on": number}))


def _for_pupils(file: LessonFile) -> dict[str, Any]:
    data = msgspec.json.decode(msgspec.json.encode(file.source))
    data.get("prediction", {}).pop("guess", None)
    return {key: value for key, value in data.items() if key not in _FOR_THE_TEACHER}


def _less(own: Any, base: Any) -> Any:
    """Return `own` with None wherever it equals `base`. Entries of lists are paired by name."""
    if isinstance(own, dict) and isinstance(base, dict):
        same = (key for key in own if key != "name" and own[key] == base.get(key))
        return {key: _less(own[key], base.get(key)) for key in own} | dict.fromkeys(same)
    if isinstance(own, list) and isinstance(base, list):
        return [_less(entry, _namesake(entry, base)) for entry in own]
    return own


def _whole(less: Any, base: Any) -> Any:
    if isinstance(less, dict) and isinstance(base, dict):
        return {key: _whole(value, base.get(key)) for key, value in less.items()}
    if isinstance(less, list) and isinstance(base, list):
        return [_whole(entry, _namesake(entry, base)) for entry in less]
    return base if less is None else less


def _namesake(entry: Any, others: list[Any]) -> Any:
    name = entry.get("name") if isinstance(entry, dict) else None
    named = (one for one in others if isinstance(one, dict) and one.get("name") == name)
    return next(named, None) if name else None
