"""Kept answers in SQLite. The file is made on first use."""

from collections.abc import Collection, Iterator
from pathlib import Path

from tool_receipts.backends.local.database import Database
from tool_receipts.runtime.shelf import Shelved

SHELF_FORMAT = 1

_SCHEMA = """
CREATE TABLE IF NOT EXISTS answers (
    id TEXT PRIMARY KEY, user TEXT, asked_at TEXT NOT NULL, body BLOB NOT NULL, delete_after INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS answers_by_time ON answers (asked_at);
CREATE INDEX IF NOT EXISTS answers_by_user ON answers (user, asked_at);
CREATE INDEX IF NOT EXISTS answers_by_age ON answers (delete_after)
"""
_PUT = "INSERT INTO answers VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET delete_after = excluded.delete_after"


class SqliteShelf:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, _SCHEMA, SHELF_FORMAT)

    def put(self, entry: Shelved) -> None:
        with self._database.using() as database:
            database.execute(_PUT, entry)

    def get(self, ids: Collection[str]) -> dict[str, Shelved]:
        with self._database.using() as database:
            rows = database.execute(f"SELECT * FROM answers WHERE id IN ({','.join('?' * len(ids))})", list(ids))
            return {row[0]: Shelved(*row) for row in rows}

    def ids(self, user: str | None, since: str) -> Iterator[str]:
        whose = "" if user is None else "AND user = :user"
        with self._database.using() as database:
            query = f"SELECT id FROM answers WHERE asked_at >= :since {whose} ORDER BY asked_at, rowid"
            return iter([row[0] for row in database.execute(query, {"since": since, "user": user})])

    def delete(self, ids: Collection[str]) -> None:
        self._database.erase("DELETE FROM answers WHERE id = ?", ids)

    def sweep(self, before: int) -> None:
        if self._database.path.exists():
            with self._database.using() as database:
                database.execute("DELETE FROM answers WHERE delete_after < ?", (before,))
