"""A school lesson's answers as plain text, and its papers as files."""

import textwrap
from pathlib import Path

from boardlab._base.errors import language, one_of
from boardlab._base.files import FilePath, as_path, write_atomically
from boardlab.lesson.answers import right_answer
from boardlab.lesson.catalogue import LessonRef, current
from boardlab.lesson.paper import paper, paper_name, papers_of
from boardlab.lesson.prose import plain

_WIDTH = 100


def answer_key(lesson: LessonRef, lang: str = "en", setup: str = "") -> str:
    """Return the prediction's true value, what a class will plausibly get, and the answers.

    `lesson` is a number or a lesson's file. `setup` is "us" or "uk" for a Monopoly lesson that is
    played on that board.
    """
    say, found = language(lang), current(lesson, setup)
    writer, truth = found.writer(lang), found.show_exactly(found.exact_truth(), lang)
    blocks = [
        f"{say('lesson.key.prediction')}: {found.quantity_name(lang)} → {truth}",
        *map(plain, writer.text(found.source.guide.expect).split("\n\n")),
        *(
            f"{place}. {plain(writer.text(one.ask))} → {plain(right_answer(one, writer))}"
            for place, one in enumerate(found.exercises, 1)
        ),
    ]
    return "\n\n".join(textwrap.fill(block, _WIDTH) for block in blocks)


def save_paper(
    lesson: LessonRef, kind: str = "guide", lang: str = "en", path: FilePath | None = None
) -> Path:
    """Write a lesson's "guide", "worksheet" or "quiz" as a page to print, and return its path."""
    found = current(lesson)
    page = paper(found, one_of(kind, "kind", papers_of(found)), language(lang).code)
    target = as_path(paper_name(found, kind, lang) if path is None else path)
    write_atomically(target, page.encode())
    return target
