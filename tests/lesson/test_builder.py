import json
import re

import msgspec
import nbformat
import pytest

from boardlab._base.places import NOTEBOOKS
from boardlab._base.text import LANGUAGES
from boardlab.lesson.catalogue import activity, find, shipped
from boardlab.lesson.paper.names import notebook_name
from boardlab.lesson.paper.notebooks import LABS, START, all_files, read_page
from boardlab.lesson.session import teachers_number
from tests.lesson.student import LESSONS, Student
from tests.screens import Visit


@pytest.fixture(scope="module")
def built():
    return all_files(shipped())


def texts(part):
    if isinstance(part, dict) and part.keys() & {*LANGUAGES}:
        yield part
    elif isinstance(part, msgspec.Struct):
        yield from texts(msgspec.structs.astuple(part))
    elif isinstance(part, tuple | dict):
        for item in part.values() if isinstance(part, dict) else part:
            yield from texts(item)


def cells(text, kind):
    return ["".join(c["source"]) for c in json.loads(text)["cells"] if c["cell_type"] == kind]


def test_the_committed_files_are_what_the_sources_give(built):
    committed = {
        path.relative_to(NOTEBOOKS).as_posix(): path.read_text("utf-8")
        for path in NOTEBOOKS.rglob("*")
        if path.suffix in (".ipynb", ".html")
        and not {".ipynb_checkpoints", "essays"} & {*path.parts}
    }
    stale = [name for name in {*built, *committed} if built.get(name) != committed.get(name)]
    assert not stale, "run: python -m boardlab.classroom.builder"


@pytest.mark.parametrize("name", [*range(1, 18), START, LABS])
def test_both_languages_have_every_text_and_quote_the_same_figures(name):
    for text in texts(read_page(name) if isinstance(name, str) else find(name).source):
        assert text["en"].strip() and text["hu"].strip()
        english, hungarian = (
            {*re.findall(r"\{\{(\w+)", side)} for side in (text["en"], text["hu"])
        )
        assert english == hungarian, text["en"]
        assert text["en"] != text["hu"] or not re.search("[a-z]+ [a-z]+ [a-z]+", text["en"]), text[
            "en"
        ]


@pytest.mark.parametrize("number", LESSONS)
def test_no_decimal_or_percentage_is_typed_into_an_explanation(number):
    found = find(number)
    for text in (found.source.explain, found.source.question):
        for side in (text["en"], text["hu"]):
            assert not re.search(r"\d[.,]\d|\d%", re.sub(r"\{\{.*?\}\}", "", side))


def test_nothing_is_left_unfilled_and_every_link_leads_somewhere(built):
    for name, text in built.items():
        assert not re.search(r"\{\{[a-z]", text), name
        if name.endswith(".ipynb"):
            for link in re.findall(r"\]\(([^)#:]+)\)", " ".join(cells(text, "markdown"))):
                assert (NOTEBOOKS / name).parent.joinpath(link).exists(), (name, link)


def test_notebooks_are_valid_and_small_and_only_the_key_has_outputs(built):
    for name, text in built.items():
        if name.endswith(".ipynb"):
            nbformat.validate(notebook := nbformat.reads(text, 4))
            assert "widgets" not in notebook.metadata and len(text) < 100_000
            assert any(cell.get("outputs") for cell in notebook.cells) == ("answer-key" in name)


@pytest.mark.parametrize("number", LESSONS)
def test_the_two_languages_run_the_same_code(built, number):
    english, hungarian = (
        cells(built[f"{lang}/{notebook_name(find(number), lang)}"], "code") for lang in LANGUAGES
    )
    assert [code.replace('"en"', '"hu"') for code in english] == hungarian


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("number", LESSONS)
def test_the_answer_is_in_the_guide_and_not_before_the_prediction(built, number, lang):
    found = activity(number)
    truth = found.show(found.truth(), lang)
    guide, worksheet = (
        next(
            text
            for name, text in built.items()
            if re.match(f"{lang}/teacher/{number:02}-({kind})", name)
        )
        for kind in ("guide|utmutato", "worksheet|feladatlap")
    )
    assert f"<strong>{truth}</strong>" in guide and teachers_number(find(number)) in guide
    assert truth not in worksheet.partition('class="turn"')[0]
    assert truth not in built[f"{lang}/{notebook_name(find(number), lang)}"]
    assert len(re.findall(r"<tr><td>\d+</td><td></td>", worksheet)) == found.tries


@pytest.mark.parametrize("number", LESSONS)
def test_each_notebook_shows_its_model_in_a_few_lines_whose_result_waits(built, number):
    notebook = json.loads(built[f"en/{notebook_name(find(number), 'en')}"])["cells"]
    at = next(at for at, cell in enumerate(notebook) if ".show(result)" in cell["source"][-1])
    *lines, _ = notebook[at]["source"]
    assert ".model()" in notebook[at - 2]["source"][-1]
    # Nobody who scrolls down before predicting reads the method, or the stretch task.
    for text, code in (notebook[at - 1 : at + 1], notebook[-3:-1]):
        assert code["metadata"] == {"jupyter": {"source_hidden": True}}
        assert re.fullmatch(r"(?s)#+ [^\n]*\n\n<details>.*</details>", "".join(text["source"]))
    assert 10 <= len([line for line in notebook[at]["source"] if line.strip()]) <= 15
    exec("".join(lines), names := {})
    # Lessons 8 and 10 say that they leave cards out.
    near = 0.07 if number in (8, 10) else 1e-12
    assert float(names["result"]) == pytest.approx(activity(number).truth(), rel=near)

    student = Student(number).sign_in().predict()
    shown = Visit(student.lesson.show(12345).children[0])
    assert "12,345" not in shown.text()
    student.reveal()
    assert shown.text() == "12,345"


def test_the_school_lessons_fill_a_term_and_each_needs_only_earlier_ones():
    weeks = {number: find(number).source.guide.week for number in LESSONS}
    assert sorted(weeks.values()) == list(range(1, len(LESSONS) + 1))
    for number in LESSONS:
        for needed in re.findall(r"lesson (\d+)", find(number).source.guide.needs["en"]):
            assert weeks[int(needed)] < weeks[number]


def test_each_guide_has_a_plan_of_its_own_for_45_minutes():
    plans = [find(number).source.guide.plan for number in LESSONS]
    assert len({tuple(slot.minutes for slot in plan) for plan in plans}) == len(plans)
    for number, plan in zip(LESSONS, plans, strict=True):
        assert sum(slot.minutes for slot in plan) == 45
        assert (*(slot.step for slot in plan), "practice") == activity(number).steps


@pytest.mark.parametrize("number", LESSONS)
def test_an_explanation_quotes_few_figures_and_no_question_comes_near_its_answer(number):
    found = activity(number)
    quoted = {*re.findall(r"\{\{(\w+)", found.source.explain["en"])} - {"theory_table"}
    assert len(quoted) <= 4
    if found.unit == "share":
        stated = re.findall(r"([\d.]+)%", found.question("en"))
        assert all(abs(float(percent) - 100 * found.truth()) > 5 for percent in stated)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_length_of_an_option_does_not_give_it_away(lang):
    ranks = []
    for number in range(1, 18):
        options = find(number).exercises[-1].options
        by_length = sorted(options, key=lambda option: len(option.text[lang]))
        ranks.append([option.right for option in by_length].index(True))
    assert max(map(ranks.count, range(3))) <= len(ranks) // 2, ranks


def test_hungarian_writes_its_numbers_in_the_hungarian_way(built):
    guide = built["hu/teacher/10-utmutato.html"]
    assert "22,5%" in guide and "13\u00a0125\u00a0Ft" in guide
