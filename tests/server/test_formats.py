"""What a released server stored keeps opening."""

import asyncio
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from boardlab import BoardlabError
from boardlab.hosts.server.addresses import Addresses
from boardlab.hosts.server.school.school import School
from tests.classroom.teacher import Teacher

SAMPLE = Path(__file__).parent.parent / "samples" / "class-server-v1.sql"


def school_from_sample(folder, *changes):
    with closing(sqlite3.connect(folder / "boardlab.sqlite")) as database:
        database.executescript(";".join([SAMPLE.read_text("utf-8"), *changes]))
    return School(folder, Addresses("127.0.0.1", 1))


def test_version_1_opens_whole(tmp_path):
    async def run():
        school = school_from_sample(tmp_path)
        assert school.visitors_allowed and school.teachers.with_key("sample-key-2").name == "Kati"
        [kept] = school.classes.all()
        live = school.classes.get(kept.id)
        anna = live.lesson("1").session(live.roll.find("Anna"))
        assert (kept.name, live.homework) == ("9.b", ["1"])
        assert (anna.work.prediction, anna.work.reason) == (0.4, "six of sixteen")
        assert len(anna.tries) == 5
        [table] = live.tables.in_use
        game = table.shared.game
        assert sorted(game.players) == ["Anna", "Béla"] and game.turn > 1 and game.options

    asyncio.run(run())


def test_a_later_version_is_refused(tmp_path):
    with pytest.raises(BoardlabError, match="newer"):
        school_from_sample(tmp_path, "UPDATE formats SET version = 99 WHERE part = 'server'")


def test_the_dashboard_counts_the_live_work_that_a_deletion_takes(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDLAB_HOME", str(tmp_path))
    school_from_sample(tmp_path).records.close()
    teacher = Teacher(name="9.b")
    assert "six of sixteen" in teacher.text() and teacher.names() == ["Anna"]
    teacher.click("Export and delete")
    assert re.search("Students: 2 .* answers: 1 .* too: 0 Games at its tables: 1", teacher.text())
