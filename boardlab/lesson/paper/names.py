"""What a lesson's files are called, and what its texts may name."""

from boardlab._base.text import Language
from boardlab.lesson.activity import LESSONS
from boardlab.lesson.catalogue import activity
from boardlab.lesson.inquiry import Inquiry, exploration
from boardlab.lesson.prose import Writer
from boardlab.lesson.source import source


def papers_of(lesson: Inquiry | int) -> tuple[str, ...]:
    """What a lesson has to print."""
    number = lesson if isinstance(lesson, int) else lesson.lesson
    if number in LESSONS:
        return "guide", "worksheet", "quiz"
    return ("guide",) if source(number).guide else ()


def paper_name(lesson: Inquiry | int, kind: str, lang: str) -> str:
    """Of a lesson's "guide", "worksheet" or "quiz"."""
    number = lesson if isinstance(lesson, int) else lesson.lesson
    return f"{number:02}-{Language(lang)(f'lesson.{kind}.file')}.html"


def title(number: int, lang: str, kind: str) -> str:
    return Language(lang)(f"lesson.{kind}.title", number=number, title=source(number).title)


def writer_for(number: int, lang: str, **known: object) -> Writer:
    if not number:
        return Writer(lang, dict, **source(number).words, **known)
    return (activity(number) if number in LESSONS else exploration(number)).writer(lang)
