"""Everything under `notebooks/`, made from the lessons' and pages' sources."""

from collections.abc import Iterable

from boardlab._base.text import LANGUAGES
from boardlab.lesson.inquiry import Inquiry
from boardlab.lesson.paper import guides, notebooks, quizzes, worksheets
from boardlab.lesson.paper.names import paper_name, papers_of
from boardlab.lesson.source import LABS, numbers, stem

_PAPERS = {"guide": guides.guide, "worksheet": worksheets.worksheet, "quiz": quizzes.quiz}

__all__ = ["all_files", "paper", "paper_name", "papers_of"]


def paper(lesson: Inquiry, kind: str, lang: str) -> str:
    """Return one of `papers_of(lesson)` as a whole HTML page."""
    return _PAPERS[kind](lesson.lesson, lang)


def lesson_files(number: int) -> dict[str, str]:
    """The content of each of one lesson's files, by its path under `notebooks/`."""
    files = {}
    for lang in LANGUAGES:
        files[f"{lang}/{stem(number, lang)}.ipynb"] = notebooks.lesson(number, lang)
        for kind in papers_of(number):
            files[f"{lang}/teacher/{paper_name(number, kind, lang)}"] = _PAPERS[kind](number, lang)
    return files


def shared_files() -> dict[str, str]:
    """The notebooks that belong to no one lesson."""
    makers = {
        LABS: notebooks.labs,
        "teacher/dashboard": notebooks.dashboard,
        "teacher/answer-key": notebooks.answer_key,
    }
    return {
        f"{lang}/{name}.ipynb": make(lang) for lang in LANGUAGES for name, make in makers.items()
    }


def all_files(lessons: Iterable[int] | None = None) -> dict[str, str]:
    chosen = numbers() if lessons is None else sorted({0, *lessons})
    each = {path: text for number in chosen for path, text in lesson_files(number).items()}
    return each | shared_files()
