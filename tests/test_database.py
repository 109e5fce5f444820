import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from boardlab._base import database as module
from boardlab._base.database import FILE_NAME, Database, DatabaseStore
from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.store import FileStore
from boardlab._base.text import Language
from tests.browser.servers import until

NOTES = ["CREATE TABLE notes (text TEXT)"]


@pytest.fixture
def database(tmp_path):
    opened = Database(tmp_path)
    opened.migrate("notes", NOTES)
    yield opened
    opened.close()


def note(database, text):
    return database.insert("INSERT INTO notes VALUES (?)", text)


def notes(database):
    return [text for (text,) in database.run("SELECT text FROM notes")]


def test_an_inner_transaction_is_undone_alone_and_an_outer_one_whole(database):
    with database.transaction():
        assert note(database, "outer") == 1
        with pytest.raises(KeyError), database.transaction():
            note(database, "inner")
            raise KeyError
    with pytest.raises(KeyError), database.transaction():
        with database.transaction():
            note(database, "done inside")
        raise KeyError
    assert notes(database) == ["outer"]


def test_a_commit_outlives_its_process_and_half_a_transaction_does_not(database, tmp_path):
    script = f"""
import os, pathlib
from boardlab._base.database import Database
database = Database(pathlib.Path({str(tmp_path)!r}))
database.run("INSERT INTO notes VALUES ('kept')")
with database.transaction():
    database.run("INSERT INTO notes VALUES ('half')")
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert notes(database) == ["kept"]


def test_writers_that_open_a_new_file_at_once_lose_nothing(tmp_path):
    def count(_):
        own = Database(tmp_path)
        store = DatabaseStore(own, "shared")
        for _ in range(25):
            with own.transaction():
                store.write("count", b"%d" % (int(store.read("count") or 0) + 1))
        own.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(count, range(4)))
    assert DatabaseStore(Database(tmp_path), "shared").read("count") == b"100"


def test_a_later_format_keeps_the_rows_and_shuts_out_an_earlier_boardlab(database):
    note(database, "old")
    database.migrate("notes", [*NOTES, "ALTER TABLE notes ADD stars DEFAULT 3"])
    assert database.run("SELECT * FROM notes") == [("old", 3)]
    with pytest.raises(BoardlabError, match="newer boardlab"):
        database.migrate("notes", NOTES)


def test_a_migration_that_fails_changes_nothing(database):
    with pytest.raises(sqlite3.OperationalError):
        database.migrate("notes", [*NOTES, "DROP TABLE notes; DROP TABLE missing"])
    assert notes(database) == []


def test_a_full_disk_is_reported_and_the_rest_is_kept(database):
    note(database, "before")
    database.run("PRAGMA max_page_count = 20")
    with pytest.raises(BoardlabError, match="disk is full") as raised, database.transaction():
        note(database, "with it")
        with database.transaction():
            note(database, "x" * 1_000_000)
    assert "Megtelt a lemez" in Language("hu").show(raised.value.message)
    note(database, "after")
    assert notes(database) == ["before", "after"]


def test_a_writer_that_never_lets_go_is_reported(database, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "WAIT_SECONDS", 0.05)
    with database.transaction(), pytest.raises(BoardlabError, match="Another program"):
        note(Database(tmp_path), "second")


def test_a_damaged_file_is_reported_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 100)
    with pytest.raises(BoardlabError, match="is damaged"):
        Database(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == b"not a database" * 100


def test_a_home_that_cannot_be_made_is_reported(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BoardlabError, match="Cannot use"):
        Database(tmp_path / "file" / "home")


@pytest.mark.parametrize("kind", ["files", "database"])
def test_both_stores_behave_alike(kind, database, tmp_path):
    store = FileStore(tmp_path / "files") if kind == "files" else DatabaseStore(database, "a/1")
    for key in ("games/one", "games/two", "games/deeper/three", "games2/four"):
        store.write(key, key.encode())
    store.delete("games/two")
    assert [entry.key for entry in store.entries("games")] == ["games/one"]
    assert (store.read("games/one"), store.read("games/two")) == (b"games/one", None)
    with pytest.raises(BadInput):
        store.read("../2/games/one")


def test_erasing_a_prefix_leaves_no_trace_and_spares_its_neighbours(database, tmp_path):
    DatabaseStore(database, "class/1/pupil/5").write("work", b"a secret reason")
    DatabaseStore(database, "class/10").write("work", b"a neighbour")
    DatabaseStore(database, "class/1").erase()
    assert b"a secret reason" not in on_disk(tmp_path) and b"a neighbour" in on_disk(tmp_path)


def test_a_copy_of_the_open_file_holds_every_commit(database, tmp_path):
    note(database, "a term's work")
    (tmp_path / "copy").mkdir()
    # Another process copies it, as closing the file in this one would drop SQLite's locks.
    script = "import shutil, sys; shutil.copy(*sys.argv[1:])"
    subprocess.run([sys.executable, "-c", script, database.path, tmp_path / "copy"], check=True)
    assert notes(Database(tmp_path / "copy")) == ["a term's work"]


@pytest.fixture
def served(tmp_path):
    opened = Database(tmp_path, serving=True)
    opened.migrate("notes", NOTES)
    yield opened
    opened.close()


def on_disk(folder):
    """Another process reads the files, as closing one in this process would drop SQLite's locks."""
    script = "import sys\nfor f in sys.argv[1:]: sys.stdout.buffer.write(open(f, 'rb').read())"
    files = [folder] if folder.is_file() else folder.glob(f"{FILE_NAME}*")
    return subprocess.run([sys.executable, "-c", script, *files], capture_output=True).stdout


def test_a_servers_commit_reaches_the_file_by_itself_and_leaves_the_log_empty(served, tmp_path):
    note(served, "a term's work")
    until(lambda: not (tmp_path / f"{FILE_NAME}-wal").stat().st_size, "an empty log")
    assert notes(Database(on_disk(served.path))) == ["a term's work"]


def test_a_server_that_has_stopped_leaves_one_file(tmp_path):
    served = Database(tmp_path, serving=True)
    served.migrate("notes", NOTES)
    note(served, "kept")
    served.close()
    assert [file.name for file in tmp_path.iterdir()] == [FILE_NAME]
    assert Database(tmp_path).value("PRAGMA journal_mode") == "delete"


def test_a_notebook_writes_beside_a_server_and_its_commits_are_synced(served, tmp_path):
    notebook = Database(tmp_path)
    note(notebook, "from a notebook")
    assert notes(served) == ["from a notebook"]
    assert [notebook.value(f"PRAGMA {name}") for name in ("synchronous", "fullfsync")] == [2, 1]


@pytest.mark.skipif(sys.platform == "win32", reason="there the path itself names a share")
def test_a_server_on_a_network_share_keeps_no_log(tmp_path, monkeypatch):
    share = SimpleNamespace(mountpoint=str(tmp_path), fstype="cifs", opts="rw")
    monkeypatch.setattr("psutil.disk_partitions", lambda every: [share])
    assert Database(tmp_path, serving=True).value("PRAGMA journal_mode") == "delete"


@pytest.mark.parametrize("serving", [False, True])
def test_rows_that_have_moved_between_pages_leave_no_trace(tmp_path, serving):
    database, chance = Database(tmp_path, serving=serving), random.Random(4)
    with database.transaction():
        for _ in range(3000):
            owner = chance.choice(["gone", "kept"])
            store = DatabaseStore(database, f"{owner}/{chance.randrange(150)}")
            store.write("work", f"{owner}-secret ".encode() * chance.randrange(1, 60))
    DatabaseStore(database, "gone").erase()
    left = on_disk(tmp_path)
    database.close()
    assert b"gone" not in left and b"kept-secret" in left


def test_another_programs_reading_stops_no_write_and_a_deletion_follows_it(served, tmp_path):
    DatabaseStore(served, "class").write("work", b"a secret reason")
    with closing(sqlite3.connect(served.path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM stored")
        DatabaseStore(served, "class").erase()
        note(served, "a roll")
        until(lambda: served.held_up, "the notice")
    until(lambda: not served.held_up, "the end of the notice")
    assert notes(served) == ["a roll"] and b"a secret reason" not in on_disk(tmp_path)


def test_a_server_waits_for_another_writer_only_once(served):
    with closing(sqlite3.connect(served.path)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        with pytest.raises(BoardlabError, match="Another program"):
            note(served, "refused")
        assert notes(served) == [] and served.value("PRAGMA busy_timeout") == 0
    note(served, "after")
    assert 0 < served.value("PRAGMA busy_timeout") < 100
