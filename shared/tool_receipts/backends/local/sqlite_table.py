"""The table in SQLite."""

from collections.abc import Collection, Iterator
from pathlib import Path

from tool_receipts.backends.local.database import Database
from tool_receipts.runtime.table import NEVER, Item

STORE_FORMAT = 1

_SCHEMA = """
CREATE TABLE IF NOT EXISTS items (
    key TEXT PRIMARY KEY, body BLOB NOT NULL, rank INTEGER NOT NULL, delete_after INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS items_by_age ON items (delete_after)
"""
_WRITE = """
INSERT INTO items VALUES (?, ?, ?, ?)
ON CONFLICT (key) DO UPDATE SET body = excluded.body, rank = excluded.rank, delete_after = excluded.delete_after
WHERE items.rank <= ? OR items.rank > ?
"""


class SqliteTable:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, _SCHEMA, STORE_FORMAT)

    def read(self, keys: Collection[str]) -> dict[str, bytes]:
        with self._database.using() as database:
            marks = ",".join("?" * len(keys))
            return dict(database.execute(f"SELECT key, body FROM items WHERE key IN ({marks})", list(keys)))

    def write(self, item: Item, *, over_rank: int, future: int = NEVER) -> bool:
        with self._database.using() as database:
            return database.execute(_WRITE, (*item, over_rank, future)).rowcount == 1

    def items(self) -> Iterator[tuple[str, bytes]]:
        with self._database.using() as database:
            yield from database.execute("SELECT key, body FROM items")

    def delete(self, keys: Collection[str]) -> None:
        self._database.erase("DELETE FROM items WHERE key = ?", keys)

    def holds(self, prefix: str) -> bool:
        with self._database.using() as database:
            return bool(database.execute("SELECT 1 FROM items WHERE key GLOB ? LIMIT 1", (f"{prefix}*",)).fetchone())

    def sweep(self, before: int) -> None:
        """Does what DynamoDB's TTL does."""
        with self._database.using() as database:
            database.execute("DELETE FROM items WHERE delete_after < ?", (before,))
