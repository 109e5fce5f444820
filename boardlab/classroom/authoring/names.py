"""What a lesson's files are called, and what its texts may name."""

from boardlab._base.text import Language
from boardlab.classroom.lessons.activity import LESSONS, activity
from boardlab.classroom.lessons.inquiry import exploration
from boardlab.classroom.lessons.prose import Writer
from boardlab.classroom.lessons.source import source


def paper_name(kind: str, number: int, lang: str) -> str:
    """Of a lesson's "guide" or "worksheet"."""
    return f"{number:02}-{Language(lang)(f'lesson.{kind}.file')}.html"


def title(number: int, lang: str, kind: str) -> str:
    return Language(lang)(f"lesson.{kind}.title", number=number, title=source(number).title)


def writer_for(number: int, lang: str, **known: object) -> Writer:
    if not number:
        return Writer(lang, dict, **source(number).words, **known)
    return (activity(number) if number in LESSONS else exploration(number)).writer(lang)
