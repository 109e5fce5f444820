"""Bots stand in for those who have gone, and a deserted game waits."""

import asyncio
from dataclasses import dataclass, field

from boardlab._base.observers import Observers
from boardlab._base.text import Language
from boardlab.classroom.model import table as tables
from boardlab.hosts.server.addresses import Addresses
from boardlab.hosts.server.school.school import School


@dataclass(eq=False)
class Phone:
    online: bool = True
    presence: Observers = field(default_factory=Observers)

    def switch(self, online):
        self.online = online
        self.presence.notify()


def test_a_bot_plays_only_while_its_person_is_gone_and_another_is_there(tmp_path, monkeypatch):
    async def run():
        friends = School(tmp_path, Addresses("127.0.0.1", 1)).friends
        table = friends.open(
            "a", "Anna", tables.Order("monopoly", {"max_rounds": "9"}, 2, "sensible")
        )
        friends.sit_down(table, "b", "Béla")
        table.start(Language("en"))
        shared, phones = table.shared, [Phone(), Phone()]
        assert shared.paused
        for person, phone in zip("ab", phones, strict=True):
            table.presence.arrive(person, phone)
        first, began = shared.game.decision.seat, shared.revision

        phones[first].switch(False)
        assert not shared.absent, "a reload is no absence"
        phones[first].switch(True)

        monkeypatch.setattr(tables, "ABSENT_AFTER_SECONDS", 0.01)
        phones[first].switch(False)
        async with asyncio.timeout(60):
            while shared.revision == began:
                await asyncio.sleep(0.01)
        assert set(shared.absent) == {first}

        phones[1 - first].switch(False)
        assert shared.paused
        phones[first].switch(True)
        assert not shared.paused and first not in shared.absent

    asyncio.run(run())
