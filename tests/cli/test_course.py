import json

import nbformat
import pytest

from boardlab import BoardlabError
from boardlab.cli import course
from tests.cli.conftest import notebook_text

LESSON = "en/03-jail.ipynb"
WIDGET = {"text/plain": "<widget>", "application/vnd.jupyter.widget-view+json": {"model_id": "a"}}


@pytest.fixture
def folder(shipped, tmp_path):
    folder = tmp_path / "Saját mappa" / "course"
    course.copy_to(folder, for_teacher=True)
    return folder


def files(folder):
    paths = folder.rglob("*.ipynb")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook)
    nbformat.write(notebook, path)


def run_with(data):
    def change(notebook):
        notebook.metadata.language_info = {"name": "python"}
        notebook.cells[0].execution_count = 1
        notebook.cells[0].outputs = [nbformat.v4.new_output("display_data", data)]

    return change


def test_the_first_run_copies_everything_but_checkpoints(shipped, tmp_path):
    expected = files(shipped)
    (shipped / "en/.ipynb_checkpoints").mkdir()
    (shipped / "en/.ipynb_checkpoints/00-start-checkpoint.ipynb").write_text("{}")
    course.copy_to(tmp_path / "course", for_teacher=True)
    assert files(tmp_path / "course") == expected


@pytest.mark.parametrize(
    "use",
    [lambda notebook: None, run_with(WIDGET), run_with({})],
    ids=["opened", "played", "showed progress"],
)
def test_an_untouched_copy_is_updated(shipped, folder, use):
    edit(folder / LESSON, use)
    (shipped / LESSON).write_text(notebook_text("better"))
    assert str(course.copy_to(folder, for_teacher=True)[-1]) == "Notebooks brought up to date: 1"
    assert files(folder) == files(shipped)


@pytest.mark.parametrize(
    "change",
    [
        lambda notebook: notebook.cells[0].update(source="mine"),
        lambda notebook: notebook.cells.append(nbformat.v4.new_markdown_cell("my notes")),
        lambda notebook: notebook.cells.clear(),
        run_with({"text/plain": "an hour's simulation"}),
    ],
    ids=["edited", "added", "emptied", "results"],
)
def test_a_changed_copy_is_kept_and_the_new_one_offered_once(shipped, folder, change):
    edit(folder / LESSON, change)
    before = files(folder)
    course.copy_to(folder, for_teacher=True)
    assert files(folder) == before

    (shipped / LESSON).write_text(notebook_text("better"))
    assert "03-jail-new.ipynb" in str(course.copy_to(folder, for_teacher=True)[-1])
    course.copy_to(folder, for_teacher=True)
    assert files(folder) == before | {"en/03-jail-new.ipynb": (shipped / LESSON).read_bytes()}


def test_a_second_update_spares_the_copy_beside_too(shipped, folder):
    (folder / LESSON).write_text("not even a notebook")
    for version in ("second", "third"):
        (shipped / LESSON).write_text(notebook_text(version))
        course.copy_to(folder, for_teacher=True)
    assert (folder / LESSON).read_text() == "not even a notebook"
    assert "second" in (folder / "en/03-jail-new.ipynb").read_text()
    assert "third" in (folder / "en/03-jail-new2.ipynb").read_text()


def test_a_copy_that_windows_saved_again_is_still_untouched(shipped, folder):
    for path in (folder / LESSON, folder / ".boardlab-copies.json"):
        path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    (shipped / LESSON).write_text(notebook_text("better"))
    course.copy_to(folder, for_teacher=True)
    assert files(folder) == files(shipped)


def test_a_deleted_copy_comes_back(shipped, folder):
    (folder / LESSON).unlink()
    course.copy_to(folder, for_teacher=True)
    assert files(folder) == files(shipped)


@pytest.mark.parametrize("record", [b"", b'{"files": {"en/', b"[]", b"\xff\x00", b"[" * 10**5])
def test_a_broken_record_loses_nothing(folder, record):
    (folder / LESSON).write_text(notebook_text("mine"))
    (folder / ".boardlab-copies.json").write_bytes(record)
    before = files(folder)
    course.copy_to(folder, for_teacher=True)
    assert files(folder).items() >= before.items()


def test_a_record_of_version_1_is_understood(folder):
    (folder / LESSON).write_text(notebook_text("old"))
    old = "b0df7fda6d2c9027b666f2624533185ecb367d2e3b35a51f51d156f0e7abe2be"
    (folder / ".boardlab-copies.json").write_text(
        json.dumps({"files": {LESSON: old}, "version": 1})
    )
    course.copy_to(folder, for_teacher=True)
    assert "03-jail" in (folder / LESSON).read_text()


def test_a_file_in_the_folders_place_is_named(shipped, tmp_path):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(BoardlabError, match=r"taken.*--folder"):
        course.copy_to(tmp_path / "taken")
    assert (tmp_path / "taken").read_text() == "mine"


def test_the_board_files_come_with_the_course_and_a_changed_one_is_kept(shipped, tmp_path):
    course.copy_to(tmp_path / "mine")
    tiny = tmp_path / "mine" / "boards" / "monopoly" / "tiny.toml"
    assert 'kind = "go_to_jail"' in tiny.read_text("utf-8")
    tiny.write_text("changed")
    course.copy_to(tmp_path / "mine")
    assert tiny.read_text() == "changed"
