"""A server's write-ahead log, which a thread empties into the database file at once.

A commit that waits for the disk takes 10 to 100 ms, and the whole server would wait with it. A
commit to the log is quick, outlives its process, and needs no reader to let go. The thread then
syncs it and copies it into the file, so that a power cut spares it and a copy of the file has it.
"""

import os
import sqlite3
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

_POLL_SECONDS = 0.2
#: The commits of so long are synced together, as each sync costs the same.
_GATHERING_SECONDS = 0.1
#: A larger file is rewritten only after so long without a commit, as nobody can write meanwhile.
_QUICK_BYTES, _QUIET_SECONDS = 4_000_000, 3
_NETWORK_FILE_SYSTEMS = ("nfs", "cifs", "smb", "afp", "webdav", "davfs", "fuse.", "9p", "vboxsf")


def on_a_network(folder: Path) -> bool:
    """Whether the folder is on a share. SQLite's log needs memory that all its users share."""
    import psutil

    place = folder.resolve()
    if sys.platform == "win32":
        return place.drive.startswith("\\\\")  # A mapped drive resolves to its share's name.
    mounts = [one for one in psutil.disk_partitions(True) if place.is_relative_to(one.mountpoint)]
    mount = max(mounts, key=lambda one: len(one.mountpoint), default=None)
    return mount is not None and mount.fstype.startswith(_NETWORK_FILE_SYSTEMS)


def wipe_if_asked(connection: sqlite3.Connection) -> None:
    """Rewrite the file if a deletion has set `user_version`.

    `secure_delete` zeroes a deleted row, but not the copies that moving it between pages has left.
    """
    if connection.execute("PRAGMA user_version").fetchone()[0]:
        connection.executescript("VACUUM; PRAGMA user_version = 0")


class Checkpointer:
    def __init__(self, connection: sqlite3.Connection, file: Path) -> None:
        self._connection, self._file, self._log = connection, file, Path(f"{file}-wal")
        self._lock, self._committed = threading.Lock(), threading.Event()
        self._last_commit, self._stopped = 0.0, False
        #: Another program is reading an earlier state, so the file cannot be brought up to date.
        self.held_up = False
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def note_commit(self) -> None:
        self._last_commit = time.monotonic()
        self._committed.set()

    def flush(self, whole: bool = True) -> None:
        """Copy the log into the file. `whole` also empties the log, and wipes deleted rows."""
        # A full disk or a lock passes, and the next round tries again. The log keeps the commits.
        with self._lock, suppress(sqlite3.Error, OSError):
            quiet = time.monotonic() - self._last_commit > _QUIET_SECONDS
            if whole and (quiet or self._file.stat().st_size < _QUICK_BYTES):
                with suppress(sqlite3.Error):
                    wipe_if_asked(self._connection)
            if not self._log.stat().st_size:
                return
            _, frames, copied = self._checkpoint("PASSIVE")
            if whole:
                self.held_up = copied < frames or bool(self._checkpoint("TRUNCATE")[0])
            if copied < frames:
                with self._log.open("r+b") as log:
                    os.fsync(log)

    def stop(self) -> None:
        self._stopped, self._last_commit = True, 0
        self._committed.set()
        self._thread.join()
        self.flush()
        self._connection.close()

    def _run(self) -> None:
        while not self._stopped:
            busy = self._committed.wait(_POLL_SECONDS)
            self._committed.clear()
            self.flush(whole=not busy)
            time.sleep(_GATHERING_SECONDS)

    def _checkpoint(self, mode: str) -> tuple[int, int, int]:
        """Returns whether it was blocked, the frames in the log, and how many are in the file."""
        blocked, frames, copied = self._connection.execute(
            f"PRAGMA wal_checkpoint({mode})"
        ).fetchone()
        return blocked, frames, copied
