"""The shipped notebooks. Students' hold no outputs; the answer key holds what its code prints."""

import contextlib
import io
import tomllib
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from boardlab._base.places import DATA
from boardlab._base.text import LANGUAGES, Language
from boardlab.lesson.activity import Activity
from boardlab.lesson.catalogue import shipped
from boardlab.lesson.inquiry import Inquiry
from boardlab.lesson.paper import paper
from boardlab.lesson.paper.names import notebook_name, paper_name, papers_of, title
from boardlab.lesson.prose import Writer, markdown_table
from boardlab.lesson.source import Cell, Part, Text, in_language

PAGES = DATA / "pages"
START, LABS = "00-start", "labs"
_IMPORT = "from boardlab.classroom import lesson"
#: JupyterLab marks this, and hides it once a widget shows.
_PRESS = '<div class="boardlab-invitation boardlab-press">\n\n{}\n\n</div>'
_FOLD = "<details>\n<summary>{}</summary>\n\n{}\n\n</details>"
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}

_Cell = Any


class Page(Part, frozen=True):
    """The source of a notebook that is no lesson."""

    title: Text
    cells: tuple[Cell, ...]


def read_page(name: str) -> Page:
    return msgspec.convert(tomllib.loads((PAGES / f"{name}.toml").read_text("utf-8")), Page)


def all_files(lessons: Iterable[Inquiry]) -> dict[str, str]:
    """Return the files of these lessons and those of no lesson, by their paths in `notebooks/`."""
    makers = {START: _start, LABS: _labs, "teacher/dashboard": _dashboard}
    makers |= {"teacher/answer-key": _answer_key}
    files = {f"{lang}/{name}.ipynb": makers[name](lang) for lang in LANGUAGES for name in makers}
    for lesson in lessons:
        for lang in LANGUAGES:
            files[f"{lang}/{notebook_name(lesson, lang)}"] = _lesson(lesson, lang)
            for kind in papers_of(lesson):
                files[f"{lang}/teacher/{paper_name(lesson, kind, lang)}"] = paper(
                    lesson, kind, lang
                )
    return files


def _lesson(lesson: Inquiry, lang: str) -> str:
    writer, heading = lesson.writer(lang), title(lesson, "notebook", lang)
    cells = lesson.source.cells
    body = _school(lesson, writer) if isinstance(lesson, Activity) else _cells(cells, writer)
    return _notebook(heading, [_text(f"# {heading}"), *body, _way_back(writer.say)])


def _start(lang: str) -> str:
    page, say = read_page(START), Language(lang)

    def contents(with_code: bool) -> str:
        chosen = (one for one in shipped() if bool(one.source.cells) == with_code)
        head = [say("lesson.index.lesson"), say("lesson.index.topic")]
        return markdown_table(head, (_listed(lesson, lang) for lesson in chosen))

    writer = Writer(lang, words={"school_table": contents(False), "code_table": contents(True)})
    return _notebook(writer.text(page.title), _cells(page.cells, writer))


def _labs(lang: str) -> str:
    page, writer = read_page(LABS), Writer(lang)
    heading, cells = writer.text(page.title), _cells(page.cells, writer)
    return _notebook(heading, [_text(f"# {heading}"), *cells, _way_back(writer.say)])


def _listed(lesson: Inquiry, lang: str, folder: str = "") -> list[str]:
    link = f"[{lesson.heading(lang)}]({folder}{notebook_name(lesson, lang)})"
    return [link, in_language(lesson.source.topic, lang)]


def _way_back(say: Language) -> _Cell:
    return _text(f"[{say('lesson.notebook.back')}]({START}.ipynb)")


def _school(lesson: Activity, writer: Writer) -> Iterator[_Cell]:
    say = writer.say
    call, later = f'lesson({lesson.lesson}, "{say.code}")', say("lesson.notebook.after_model")
    yield _text(_PRESS.format(say("lesson.notebook.run")))
    for place, step in enumerate(("start", *lesson.steps), 1):
        yield _text(f"## {place}. {say(f'lesson.step.{step}')}")
        # Each cell stands alone, so that none fails when it is run first.
        yield _code(f"{_IMPORT}\n\n{call}.{step}()", folded=True)
        # The model's method would spoil the prediction for anyone who scrolls down.
        if step == "model" and (model := lesson.model_code):
            told = f"{writer.text(model.text)}\n\n{say('lesson.notebook.code_how')}"
            yield _text(f"### {say('lesson.notebook.code')}", _FOLD.format(later, told))
            yield _code(f"{_importing_lesson(writer.text(model.code))}\n{call}.show(result)", True)
    if stretch := lesson.stretch:
        task = f"{writer.text(stretch.exercise.ask)}\n\n{say('lesson.notebook.stretch_how')}"
        yield _text(f"## {say('lesson.notebook.stretch')}", _FOLD.format(later, task))
        yield _code(
            f"{_importing_lesson(writer.text(stretch.starter))}\n\n{call}.check(answer)", True
        )


def _importing_lesson(code: str) -> str:
    imports = [line for line in code.splitlines() if line.startswith(("from ", "import "))]
    ours = sorted([_IMPORT, *(line for line in imports if "boardlab" in line)])
    standard = [line for line in imports if "boardlab" not in line]
    rest = "\n".join(line for line in code.splitlines() if line not in imports).strip()
    head = "\n\n".join("\n".join(block) for block in (standard, ours) if block)
    return head + ("\n\n\n" if rest.startswith("def ") else "\n\n") + rest


def _dashboard(lang: str) -> str:
    def say(key: str) -> str:
        return Language(lang)(f"lesson.index.{key}")

    def writing(key: str) -> str:
        return Language(lang)(f"writing.{key}")

    def row(lesson: Inquiry) -> list[str]:
        papers = (f"[{say(kind)}]({paper_name(lesson, kind, lang)})" for kind in papers_of(lesson))
        return [*_listed(lesson, lang, "../"), " · ".join(papers)]

    contents = markdown_table([say("lesson"), say("topic"), say("papers")], map(row, shipped()))
    cells = [
        _text(f"# {say('dashboard')}"),
        _text(f"## {say('material')}", say("first"), contents),
        _text(f"## {say('results')}", say("how")),
        _text(_PRESS.format(say("press"))),
        _code(f'from boardlab.classroom import Dashboard\n\nDashboard("{lang}")', folded=True),
        _text(f"## {writing('title')}", writing("tile")),
        _code(f'from boardlab.classroom import edit_lessons\n\nedit_lessons("{lang}")', True),
        _text(f"## {say('printing_title')}", say("printing")),
    ]
    return _notebook(say("dashboard"), cells)


def _answer_key(lang: str) -> str:
    say = Language(lang)
    heading = say("lesson.key.title")
    cells = [
        _text(f"# {heading}", say("lesson.key.intro")),
        _code("from boardlab.classroom import answer_key"),
    ]
    for lesson in shipped():
        writer = lesson.writer(lang)
        cells.append(_text(f"## {title(lesson, 'notebook', lang)}"))
        if isinstance(lesson, Activity):
            cells.append(_code(f'print(answer_key({lesson.lesson}, "{lang}"))'))
        if stretch := lesson.source.stretch:
            cells += [
                _text(f"**{say('lesson.key.stretch')}:** {writer.text(stretch.exercise.ask)}"),
                _code(f'{writer.text(stretch.solution)}\nprint(f"{{float(answer):.4g}}")'),
            ]
        cells += _cells(lesson.source.key, writer)
    _run(cell for cell in cells if cell.cell_type == "code")
    return _notebook(heading, cells)


def _run(cells: Iterable[_Cell]) -> None:
    """Store what the cells print. They are this project's own code, and need no kernel."""
    names: dict[str, Any] = {"__name__": "__main__"}
    for count, cell in enumerate(cells, 1):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(cell.source, names)
        cell.execution_count = count
        if text := printed.getvalue():
            cell.outputs = [new_output("stream", name="stdout", text=text)]


def _cells(cells: Iterable[Cell], writer: Writer) -> Iterator[_Cell]:
    for cell in cells:
        if cell.text:
            yield _text(writer.text(cell.text))
        if cell.code:
            yield _code(writer.text(cell.code), cell.folded)


def _text(*paragraphs: str) -> _Cell:
    return new_markdown_cell("\n\n".join(paragraphs))


def _code(code: str, folded: bool = False) -> _Cell:
    return new_code_cell(code, metadata={"jupyter": {"source_hidden": True}} if folded else {})


def _notebook(heading: str, cells: Iterable[_Cell]) -> str:
    metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}, "title": heading}
    notebook = new_notebook(cells=list(cells), metadata=metadata)
    # Random ids would change every file at every build.
    for place, cell in enumerate(notebook.cells):
        cell.id = f"cell-{place}"
    return f"{nbformat.writes(notebook)}\n"
