"""A SQLite file that only its owner can read, shared safely by threads and processes."""

import sqlite3
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from tool_receipts.errors import StoreError

_BUSY_SECONDS = 5.0


class Database:
    def __init__(self, path: Path, schema: str, version: int) -> None:
        self.path, self._schema, self._version = path, schema, version
        self._lock = threading.Lock()

    @contextmanager
    def using(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                yield self._connection
            except (sqlite3.Error, OSError) as error:
                raise StoreError(f"{self.path}: {error}") from error

    def erase(self, deletion: str, keys: Collection[str]) -> None:
        """Runs a DELETE for each key, and overwrites what it frees, in the journal too."""
        with self.using() as database:
            database.execute("PRAGMA secure_delete = ON")
            with database:
                database.execute("BEGIN IMMEDIATE")
                database.executemany(deletion, [(key,) for key in keys])
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    @cached_property
    def _connection(self) -> sqlite3.Connection:
        self._make_private()
        database = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > self._version:
            raise StoreError(f"{self.path} was written by a later version of tool-receipts")
        if version < self._version:
            _use_write_ahead_log(database)
            database.executescript(f"BEGIN IMMEDIATE; {self._schema}; PRAGMA user_version = {self._version}; COMMIT;")
        return database

    def _make_private(self) -> None:
        """SQLite gives new journals the file's own mode. An earlier version's files were open to all."""
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # An existing file is not opened: closing it would drop the locks of this process's other connections.
        with suppress(FileExistsError):
            self.path.touch(mode=0o600, exist_ok=False)
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError, PermissionError):
                Path(f"{self.path}{suffix}").chmod(0o600)


def _use_write_ahead_log(database: sqlite3.Connection) -> None:
    """SQLite's busy time-out does not cover this switch, which processes that start together all attempt."""
    give_up_at = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            database.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up_at:
                raise
            time.sleep(0.01)
