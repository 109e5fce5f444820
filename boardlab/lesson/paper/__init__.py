"""What any lesson has to print: a guide, a worksheet, and a quiz if it has practice."""

from collections.abc import Callable
from typing import Any

from boardlab.lesson.inquiry import Inquiry
from boardlab.lesson.paper import guides, quizzes, worksheets
from boardlab.lesson.paper.names import paper_name, papers_of

__all__ = ["paper", "paper_name", "papers_of"]

_PAPERS: dict[str, Callable[[Any, str], str]] = {
    "guide": guides.guide,
    "worksheet": worksheets.worksheet,
    "quiz": quizzes.quiz,
}


def paper(lesson: Inquiry, kind: str, lang: str) -> str:
    """Return one of `papers_of(lesson)` as a whole HTML page."""
    return _PAPERS[kind](lesson, lang)
