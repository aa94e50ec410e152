"""Receipts: an archive by id, cache pointers by question, and operators' corrections."""

import datetime as dt
from collections.abc import Callable, Mapping
from typing import Any, cast

import orjson

from tool_receipts.errors import StoreError
from tool_receipts.receipts.canonical import digest, receipt_id
from tool_receipts.schemas.receipt import Receipt
from tool_receipts.store.records import milliseconds, pack, unpack
from tool_receipts.store.table import Table
from tool_receipts.tools.catalogue import Tool

_CORRECTIONS_KEPT = dt.timedelta(days=36_500)


def cache_key(tool: Tool, params: Mapping[str, Any]) -> str:
    keyed = {name: value for name, value in params.items() if name not in tool.unkeyed}
    return f"cache#{tool.name}#{orjson.dumps(keyed, option=orjson.OPT_SORT_KEYS).decode()}"


def expiry(receipt: Receipt) -> dt.datetime:
    return dt.datetime.fromisoformat(receipt["expires_at"])


def usable_until(tool: Tool, receipt: Receipt) -> dt.datetime:
    """Data that was old when it was fetched gets its stale window from the fetch."""
    return max(expiry(receipt), dt.datetime.fromisoformat(receipt["timestamp"])) + tool.stale_window


def intact(receipt: object) -> Receipt | None:
    if isinstance(receipt, dict) and receipt.get("signature") and receipt.get("id") == receipt_id(receipt):
        return cast("Receipt", receipt)
    return None


def _corrections_key(tool: Tool) -> str:
    return f"corrections#{tool.name}"


def _revision(corrections: bytes | None) -> str:
    return digest(corrections) if corrections else ""


class ReceiptStore:
    def __init__(self, table: Table) -> None:
        self._table = table

    def by_id(self, identifier: str) -> Receipt | None:
        key = f"receipt#{identifier}"
        return intact(unpack(self._table.read([key]).get(key))[0])

    def archive(self, receipt: Receipt, *, until: dt.datetime) -> Receipt:
        """Returns the stored copy, so that writers who race all hand out the same signature."""
        item = pack(f"receipt#{receipt['id']}", receipt, delete_after=until)
        if self._table.write(item, over_rank=-1):
            return receipt
        if stored := self.by_id(receipt["id"]):
            return stored
        self._table.write(item, over_rank=0)
        return receipt

    def cached(self, wanted: Mapping[str, Tool]) -> dict[str, Receipt]:
        """By cache key, fresh or not, in one round trip. A receipt made before the latest correction is left out."""
        bodies = self._table.read([*wanted, *{_corrections_key(tool) for tool in wanted.values() if tool.correctable}])
        found = {}
        for key, tool in wanted.items():
            pointer, _ = unpack(bodies.get(key))
            is_current = isinstance(pointer, dict) and pointer.get("revision") == _revision(
                bodies.get(_corrections_key(tool))
            )
            if is_current and (receipt := intact(pointer.get("receipt"))):
                found[key] = receipt
        return found

    def point(self, tool: Tool, key: str, receipt: Receipt, *, revision: str) -> None:
        rank = milliseconds(dt.datetime.fromisoformat(receipt["timestamp"]))
        pointer = {"receipt": receipt, "revision": revision}
        self._table.write(pack(key, pointer, rank=rank, delete_after=usable_until(tool, receipt)), over_rank=rank)

    def corrections(self, tool: Tool) -> tuple[list[Any], str]:
        """An operator's corrections to a tool's data, and their revision."""
        body = self._table.read([_corrections_key(tool)]).get(_corrections_key(tool))
        return self._entries(body)[1], _revision(body)

    def correct(self, tool: Tool, change: Callable[[list[Any]], list[Any]], now: dt.datetime) -> list[Any]:
        """Applies a change to the list, again if another operator wrote in between."""
        key = _corrections_key(tool)
        while True:
            version, entries = self._entries(self._table.read([key]).get(key))
            record = {"version": version + 1, "entries": change(entries)}
            item = pack(key, record, rank=version + 1, delete_after=now + _CORRECTIONS_KEPT)
            if self._table.write(item, over_rank=version):
                return cast("list[Any]", record["entries"])

    @staticmethod
    def _entries(body: bytes | None) -> tuple[int, list[Any]]:
        if body is None:
            return 0, []
        record, _ = unpack(body)
        if record is None:
            # Ignoring it would call a closed market open.
            raise StoreError("the corrections item is damaged; delete it and enter them again")
        return record["version"], record["entries"]
