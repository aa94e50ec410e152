"""Receipts: an archive by id, and the newest for each call."""

import datetime as dt
from collections.abc import Collection, Mapping
from typing import Any, cast

import orjson

from tool_receipts.evidence.canonical import receipt_id
from tool_receipts.execution.corrections import corrections_key, revision_of
from tool_receipts.execution.records import future_rank, milliseconds, pack, unpack
from tool_receipts.runtime.table import Table
from tool_receipts.schemas.receipt import Receipt, expiry
from tool_receipts.schemas.settings import Settings
from tool_receipts.tools.tool import Tool


def cache_key(tool: Tool, params: Mapping[str, Any]) -> str:
    keyed = {name: value for name, value in params.items() if name not in tool.unkeyed}
    return f"cache#{tool.name}#{orjson.dumps(keyed, option=orjson.OPT_SORT_KEYS).decode()}{tool.revision()}"


def usable_until(tool: Tool, receipt: Receipt) -> dt.datetime:
    return tool.usable_until(dt.datetime.fromisoformat(receipt["timestamp"]), expiry(receipt))


def intact(receipt: object) -> Receipt | None:
    if isinstance(receipt, dict) and receipt.get("signature") and receipt.get("id") == receipt_id(receipt):
        return cast("Receipt", receipt)
    return None


def _rank(receipt: Receipt) -> int:
    return milliseconds(dt.datetime.fromisoformat(receipt["timestamp"]))


class ReceiptStore:
    def __init__(self, table: Table, settings: Settings) -> None:
        self._table = table
        # What was cached under laxer terms may be from a source that these rule out.
        self._terms = " ".join(("commercial", *sorted(settings.opt_in))) if settings.usage == "commercial" else ""

    def by_id(self, identifier: str) -> Receipt | None:
        key = f"receipt#{identifier}"
        return intact(unpack(self._table.read([key]).get(key))[0])

    def signed_by(self, key_id: str, identifier: str) -> Receipt | None:
        stored = self.by_id(identifier)
        return stored if stored and stored["signature"]["key_id"] == key_id else None

    def archive(self, receipt: Receipt, *, owner: str, until: dt.datetime) -> Receipt:
        """Returns this key's stored copy, if any, so that writers who race all hand out the same signature."""
        item = pack(f"receipt#{receipt['id']}", receipt, owner.encode(), delete_after=until)
        if self._table.write(item, over_rank=-1):
            return receipt
        if stored := self.signed_by(receipt["signature"]["key_id"], receipt["id"]):
            return stored
        self._table.write(item, over_rank=0)
        return receipt

    def cached(self, wanted: Mapping[str, Tool], trusted_keys: Collection[str], now: dt.datetime) -> dict[str, Receipt]:
        """By cache key, fresh or not, in one round trip.

        Left out are those made before the latest correction, under other terms of use, by a clock that ran ahead, or
        with a key that is no longer trusted.
        """
        bodies = self._table.read([*wanted, *{corrections_key(tool) for tool in wanted.values() if tool.correctable}])
        found = {}
        for key, tool in wanted.items():
            pointer, _ = unpack(bodies.get(key))
            revision = revision_of(bodies.get(corrections_key(tool))) + self._terms
            is_current = isinstance(pointer, dict) and pointer.get("revision") == revision
            receipt = intact(pointer.get("receipt")) if is_current else None
            is_trusted = receipt and pointer.get("key", receipt["signature"]["key_id"]) in trusted_keys
            if receipt and is_trusted and _rank(receipt) <= future_rank(now):
                found[key] = receipt
        return found

    def point(self, tool: Tool, key: str, receipt: Receipt, *, revision: str, key_name: str, now: dt.datetime) -> None:
        pointer = {"receipt": receipt, "revision": revision + self._terms, "key": key_name}
        item = pack(key, pointer, rank=_rank(receipt), delete_after=usable_until(tool, receipt))
        self._table.write(item, over_rank=item.rank, future=future_rank(now))
