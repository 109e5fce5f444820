import gc
import os
import shutil
import tempfile
from unittest import mock

import pytest

_home = tempfile.mkdtemp(prefix="boardlab-home-")


def pytest_configure():
    # Set for the whole run, so that kernels and other child processes inherit it.
    os.environ["BOARDLAB_HOME"] = _home
    # Every core already runs tests, and numpy's idle threads would spin beside them.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"


def pytest_xdist_auto_num_workers():
    # One more than there are cores, as a test often waits for a server, a kernel or a clock.
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported lives to the end, so searching it for garbage would only cost time."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_unconfigure():
    shutil.rmtree(_home, ignore_errors=True)


@pytest.fixture(autouse=True)
def boardlab_home(tmp_path_factory):
    """Each test has its own folder for autosaves, and leaves the environment as it found it."""
    home = tmp_path_factory.mktemp("home")
    with mock.patch.dict(os.environ, BOARDLAB_HOME=str(home)):
        yield home
