"""One `boardlab`, one `boardlab app` and one Chromium for all. With no browser they fail."""

from pathlib import Path

import pytest

from tests.browser import harness, servers


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


# Playwright holds an event loop while it lives, which nbval's kernels must not meet.
@pytest.fixture(scope="package")
def browser():
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab_server(tmp_path_factory):
    with servers.jupyterlab(tmp_path_factory.mktemp("jupyterlab")) as server:
        yield server


@pytest.fixture
def lab(browser, lab_server):
    with harness.using(harness.Lab(browser, lab_server)) as lab:
        yield lab


@pytest.fixture(scope="session")
def app_server(tmp_path_factory):
    with servers.app_server(tmp_path_factory.mktemp("app")) as server:
        yield server


@pytest.fixture
def app(browser, app_server):
    with harness.using(harness.App(browser, app_server)) as app:
        yield app
