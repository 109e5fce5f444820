"""Which papers a lesson has, and what they and its notebook are called."""

from boardlab._base.text import Language
from boardlab.lesson.activity import Activity
from boardlab.lesson.inquiry import OWN, Inquiry
from boardlab.lesson.source import in_language


def papers_of(lesson: Inquiry) -> tuple[str, ...]:
    if not isinstance(lesson, Activity):
        return ("guide",)
    return ("guide", "worksheet", "quiz") if lesson.practice else ("guide", "worksheet")


def paper_name(lesson: Inquiry, kind: str, lang: str) -> str:
    """Return the file name of a lesson's "guide", "worksheet" or "quiz"."""
    return f"{lesson.label.zfill(2)}-{Language(lang)(f'lesson.{kind}.file')}.html"


def notebook_name(lesson: Inquiry, lang: str) -> str:
    """Return the file name of a shipped lesson's notebook."""
    return f"{lesson.lesson:02}-{in_language(lesson.source.slug, lang)}.ipynb"


def title(lesson: Inquiry, kind: str, lang: str) -> str:
    key = "own_title" if lesson.lesson == OWN else "title"
    return Language(lang)(f"lesson.{kind}.{key}", number=lesson.lesson, title=lesson.title(lang))
