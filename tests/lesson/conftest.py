import pytest

from boardlab.lesson import catalogue


@pytest.fixture
def own(tmp_path, monkeypatch):
    """The empty `my-lessons` of a course folder that is in use."""
    monkeypatch.setenv("BOARDLAB_FOLDER", "")
    catalogue.use_folder(tmp_path)
    (folder := tmp_path / "my-lessons").mkdir()
    yield folder
    catalogue.use_folder(tmp_path / "gone")
