from types import SimpleNamespace

import pytest

from tests.browser import servers
from tests.server.remote import joined, new_class, owner


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with servers.class_server(tmp_path_factory.mktemp("class")) as server:
        yield server
        assert "Traceback" not in server.log.read_text(), server.log.read_text()


@pytest.fixture
def room(server):
    """A teacher with a new class, and two students in it."""
    teacher = owner(server)
    code = new_class(teacher)
    anna, bela = joined(server, code, "Anna"), joined(server, code, "Béla")
    yield SimpleNamespace(teacher=teacher, code=code, anna=anna, bela=bela)
    for tab in (teacher, anna, bela):
        tab.close()
