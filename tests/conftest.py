import os
import shutil
import tempfile

import pytest

_home = tempfile.mkdtemp(prefix="boardlab-home-")


def pytest_configure():
    # Set for the whole run, so that kernels and other child processes inherit it.
    os.environ["BOARDLAB_HOME"] = _home
    # Every core already runs tests, and numpy's idle threads would spin beside them.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"


def pytest_unconfigure():
    shutil.rmtree(_home, ignore_errors=True)


@pytest.fixture(autouse=True)
def boardlab_home(tmp_path_factory, monkeypatch):
    """Each test's own folder for autosaves."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("BOARDLAB_HOME", str(home))
    return home
