"""Where the work on one lesson is kept, a file for each seat."""

import time
from contextlib import suppress

from boardlab._base.errors import BadInput
from boardlab._base.names import same_name
from boardlab._base.store import Store
from boardlab.lesson.work import Work, pack, unpack


class WorkStore:
    def __init__(self, store: Store, folder: str) -> None:
        self._store, self._folder = store, f"lessons/{folder}"

    def keep(self, work: Work) -> None:
        work.saved = int(time.time())
        self._store.write(self._key(work.seat), pack(work))

    def of_seat(self, seat: int) -> Work | None:
        """Returns None if the seat has no work, and raises `BadInput` if its work is damaged."""
        content = self._store.read(self._key(seat))
        return None if content is None else unpack(content)

    def seats(self) -> list[int]:
        """Returns the seats that have work here, the latest first."""
        names = (one.key.rpartition("/")[2] for one in self._store.entries(self._folder))
        return [int(stem) for name in names if (stem := name.removesuffix(".json")).isdecimal()]

    def later_than(self, work: Work) -> Work | None:
        """Returns this seat's stored work, if it has had more changes than `work`."""
        with suppress(BadInput):
            if (here := self.of_seat(work.seat)) and here.changes > work.changes:
                return here
        return None

    def under(self, nickname: str) -> list[Work]:
        """Returns the readable work with this nickname, the latest first."""
        found = []
        for entry in self._store.entries(self._folder):
            with suppress(BadInput):
                found.append(unpack(self._store.read(entry.key) or b""))
        return [work for work in found if same_name(work.nickname, nickname)]

    def keep_damaged(self, seat: int) -> None:
        """Copy a seat's damaged work to where its new work will not write over it."""
        self._store.write(self._damaged_key(seat), self._store.read(self._key(seat)) or b"")

    def has_damaged(self, seat: int) -> bool:
        return self._store.read(self._damaged_key(seat)) is not None

    def _key(self, seat: int) -> str:
        return f"{self._folder}/{seat}.json"

    def _damaged_key(self, seat: int) -> str:
        return f"{self._folder}/damaged/{seat}.json"
