"""The notebooks. Students' hold no outputs; the answer key holds what its code prints."""

import contextlib
import io
import json
from collections.abc import Iterable, Iterator
from typing import Any

from boardlab._base.text import Language
from boardlab.lesson.paper.names import paper_name, papers_of, title, writer_for
from boardlab.lesson.prose import Writer, markdown_table
from boardlab.lesson.source import LABS, Cell, School, numbers, read, source, stem
from boardlab.lesson.steps import STEPS

_IMPORT = "from boardlab.classroom import lesson"
#: JupyterLab marks this, and hides it once a widget shows.
_PRESS = '<div class="boardlab-invitation boardlab-press">\n\n{}\n\n</div>'
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}

_Cell = dict[str, Any]


def lesson(number: int, lang: str) -> str:
    found, say = source(number), Language(lang)
    if not number:
        writer = writer_for(number, lang, **_contents(say))
        return _notebook(say.show(found.title), _cells(found.cells, writer))
    writer, heading = writer_for(number, lang), title(number, lang, "notebook")
    body = _school(number, found.school, writer) if found.school else _cells(found.cells, writer)
    return _notebook(heading, [_text(f"# {heading}"), *body, _way_back(say)])


def labs(lang: str) -> str:
    found, say = read(LABS), Language(lang)
    heading, cells = say.show(found.title), _cells(found.cells, Writer(lang, dict))
    return _notebook(heading, [_text(f"# {heading}"), *cells, _way_back(say)])


def _way_back(say: Language) -> _Cell:
    return _text(f"[{say('lesson.notebook.back')}]({stem(0, say.code)}.ipynb)")


def _school(number: int, school: School, writer: Writer) -> Iterator[_Cell]:
    say = writer.say
    call = f'lesson({number}, "{say.code}")'
    yield _tagged(_text(_PRESS.format(say("lesson.notebook.run"))), "lab-only")
    for place, step in enumerate(("start", *STEPS), 1):
        yield _text(f"## {place}. {say(f'lesson.step.{step}')}")
        # Each cell stands alone, so that none fails when it is run first.
        yield _code(f"{_IMPORT}\n\n{call}.{step}()", folded=True)
        if step == "model":
            told = f"### {say('lesson.notebook.code')}", writer.text(school.model.text)
            code = f"{_importing_lesson(writer.text(school.model.code))}\n{call}.show(result)"
            yield _tagged(_text(*told, say("lesson.notebook.code_how")), "lab-only")
            yield _tagged(_code(code), "lab-only")
    heading, task = f"## {say('lesson.notebook.stretch')}", writer.text(school.stretch.exercise.ask)
    yield _tagged(_text(heading, task, say("lesson.notebook.stretch_how")), "lab-only")
    starter = _importing_lesson(writer.text(school.stretch.starter))
    yield _tagged(_code(f"{starter}\n\n{call}.check(answer)"), "lab-only")


def _importing_lesson(code: str) -> str:
    imports = [line for line in code.splitlines() if line.startswith(("from ", "import "))]
    ours = sorted([_IMPORT, *(line for line in imports if "boardlab" in line)])
    standard = [line for line in imports if "boardlab" not in line]
    rest = "\n".join(line for line in code.splitlines() if line not in imports).strip()
    head = "\n\n".join("\n".join(block) for block in (standard, ours) if block)
    return head + ("\n\n\n" if rest.startswith("def ") else "\n\n") + rest


def _contents(say: Language) -> dict[str, object]:
    def table(lessons: Iterable[int]) -> object:
        rows = (
            [
                f"[{n}. {say.show(source(n).title)}]({stem(n, say.code)}.ipynb)",
                say.show(source(n).topic),
            ]
            for n in lessons
        )
        return markdown_table([say("lesson.index.lesson"), say("lesson.index.topic")], rows)

    return {
        "school_table": table(n for n in numbers()[1:] if source(n).school),
        "code_table": table(n for n in numbers()[1:] if not source(n).school),
    }


def dashboard(lang: str) -> str:
    say = Language(lang)

    def row(number: int) -> list[str]:
        found = source(number)
        papers = (
            f"[{say(f'lesson.index.{kind}')}]({paper_name(number, kind, lang)})"
            for kind in papers_of(number)
        )
        return [
            f"[{number}. {say.show(found.title)}](../{stem(number, lang)}.ipynb)",
            say.show(found.topic),
            " · ".join(papers),
        ]

    head = [say("lesson.index.lesson"), say("lesson.index.topic"), say("lesson.index.papers")]
    heading = say("lesson.index.dashboard")
    cells = [
        _text(f"# {heading}"),
        _text(
            f"## {say('lesson.index.material')}",
            say("lesson.index.first"),
            markdown_table(head, map(row, numbers()[1:])),
        ),
        _text(f"## {say('lesson.index.results')}", say("lesson.index.how")),
        _tagged(_text(_PRESS.format(say("lesson.index.press"))), "lab-only"),
        _code(f'from boardlab.classroom import Dashboard\n\nDashboard("{lang}")', folded=True),
        _tagged(
            _text(f"## {say('lesson.index.printing_title')}", say("lesson.index.printing")),
            "lab-only",
        ),
    ]
    return _notebook(heading, cells)


def answer_key(lang: str) -> str:
    say = Language(lang)
    heading = say("lesson.key.title")
    cells = [
        _text(f"# {heading}", say("lesson.key.intro")),
        _code("from boardlab.classroom import answer_key"),
    ]
    for number in numbers()[1:]:
        found, writer = source(number), writer_for(number, lang)
        cells.append(_text(f"## {title(number, lang, 'notebook')}"))
        if found.school:
            stretch = found.school.stretch
            cells += [
                _code(f'print(answer_key({number}, "{lang}"))'),
                _text(f"**{say('lesson.key.stretch')}:** {writer.text(stretch.exercise.ask)}"),
                _code(f'{writer.text(stretch.solution)}\nprint(f"{{float(answer):.4g}}")'),
            ]
        cells += _cells(found.key, writer)
    _run(cell for cell in cells if cell["cell_type"] == "code")
    return _notebook(heading, cells)


def _run(cells: Iterable[_Cell]) -> None:
    """Store what the cells print. They are this project's own code, and need no kernel."""
    names: dict[str, Any] = {"__name__": "__main__"}
    for count, cell in enumerate(cells, 1):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(cell["source"], names)
        cell["execution_count"] = count
        if text := printed.getvalue():
            cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": _lines(text)}]


def _cells(cells: Iterable[Cell], writer: Writer) -> Iterator[_Cell]:
    for cell in cells:
        if cell.text:
            yield _tagged(_text(writer.text(cell.text)), *cell.tags)
        if cell.code:
            yield _tagged(_code(writer.text(cell.code), cell.folded), *cell.tags)


def _tagged(cell: _Cell, *tags: str) -> _Cell:
    return cell | {"metadata": cell["metadata"] | {"tags": list(tags)}} if tags else cell


def _text(*paragraphs: str) -> _Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": "\n\n".join(paragraphs)}


def _code(code: str, folded: bool = False) -> _Cell:
    metadata = {"jupyter": {"source_hidden": True}} if folded else {}
    empty: _Cell = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata, "source": code, **empty}


def _notebook(heading: str, cells: Iterable[_Cell]) -> str:
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": _KERNEL, "language_info": {"name": "python"}, "title": heading},
        "cells": [
            cell | {"id": f"cell-{place}", "source": _lines(cell["source"])}
            for place, cell in enumerate(cells)
        ],
    }
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def _lines(text: str) -> list[str]:
    return text.splitlines(keepends=True)
