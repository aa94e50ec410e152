"""Erases what tools were told or found out about one user."""

from collections.abc import Collection, Iterator
from typing import Protocol

from tool_receipts.evidence.canonical import digest
from tool_receipts.execution.records import unpack


class WholeTable(Protocol):
    def items(self) -> Iterator[tuple[str, bytes]]: ...

    def delete(self, keys: Collection[str]) -> None: ...


def erase_receipts(table: WholeTable, user: str) -> int:
    """Deletes the receipts that are the user's own, their snapshots and the cached copies. Counts the receipts."""
    theirs: set[str] = set()
    their_snapshots: set[str] = set()
    others_snapshots: set[str] = set()
    cached: dict[str, str] = {}
    for key, body in table.items():
        kind = key.partition("#")[0]
        record, payload = unpack(body)
        if record is None:
            continue
        if kind == "receipt" and payload == user.encode():
            theirs.add(record["id"])
            their_snapshots.add(record["snapshot"])
        elif kind == "receipt":
            others_snapshots.add(record["snapshot"])
        elif kind == "cache":
            cached[key] = record["receipt"]["id"]
        elif kind == "latest":
            cached[key] = digest(payload)
        if kind in ("snapshot", "latest") and record.get("owner") == digest(user.encode()):
            their_snapshots.add(digest(payload))
    erased = theirs | their_snapshots
    table.delete([key for key, copied in cached.items() if copied in erased])
    # Two users who got the same reply share its snapshot.
    table.delete([f"snapshot#{each}" for each in their_snapshots - others_snapshots])
    # These lead to the rest, so a run that was cut short can be repeated.
    table.delete([f"receipt#{each}" for each in theirs])
    return len(theirs)
