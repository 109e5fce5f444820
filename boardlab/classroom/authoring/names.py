"""What a lesson's files are called, and what its texts may name."""

import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import Any

from boardlab._base.text import Language
from boardlab.classroom.lessons.activity import activity
from boardlab.classroom.lessons.prose import Writer
from boardlab.classroom.lessons.source import source

_ENDINGS = {"en": ("guide", "worksheet"), "hu": ("utmutato", "feladatlap")}


def guide_name(number: int, lang: str) -> str:
    return f"{number:02}-{_ENDINGS[lang][0]}.html"


def worksheet_name(number: int, lang: str) -> str:
    return f"{number:02}-{_ENDINGS[lang][1]}.html"


def title(number: int, lang: str, key: str) -> str:
    return Language(lang)(f"lesson.{key}.title", number=number, title=source(number).title)


def writer_for(number: int, lang: str, **known: object) -> Writer:
    return Writer(lang, lambda: _figures(number), **source(number).words, **known)


@cache
def _figures(number: int) -> Mapping[str, Any]:
    if source(number).school:
        return activity(number).figures
    name = source(number).figures
    return dict(pkgutil.resolve_name(name)()) if name else {}
