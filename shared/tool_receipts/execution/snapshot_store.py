"""Snapshots: an archive by digest, the latest per endpoint, and what keeps fetches few."""

import datetime as dt
from typing import NamedTuple

from tool_receipts.evidence.canonical import digest
from tool_receipts.execution.records import future_rank, milliseconds, pack, unpack
from tool_receipts.runtime.table import MAX_BODY_BYTES, Table
from tool_receipts.tools.sources import LONGEST_EXPIRES, Snapshot


class EndpointState(NamedTuple):
    snapshot: Snapshot | None
    blocked: bool


class TooLargeError(Exception):
    pass


def _key(kind: str, name: str) -> str:
    return f"{kind}#{digest(name.encode())}"


def _is_in_force(term: object, now: dt.datetime) -> bool:
    return isinstance(term, list) and term[0] <= future_rank(now) and milliseconds(now) < term[1]


class SnapshotStore:
    def __init__(self, table: Table) -> None:
        self._table = table

    def body(self, snapshot_digest: str) -> bytes | None:
        key = f"snapshot#{snapshot_digest}"
        _, body = unpack(self._table.read([key]).get(key))
        return body if body and digest(body) == snapshot_digest else None

    def state(self, provider: str, endpoint: str, now: dt.datetime) -> EndpointState:
        latest, blocks = _key("latest", endpoint), [_key("block", provider), _key("block", endpoint)]
        bodies = self._table.read([latest, *blocks])
        blocked = any(_is_in_force(unpack(bodies.get(key))[0], now) for key in blocks)
        record, body = unpack(bodies.get(latest))
        if record is None:
            return EndpointState(None, blocked)
        fetched_at, expires_at = map(dt.datetime.fromisoformat, (record["fetched_at"], record["expires_at"]))
        if milliseconds(fetched_at) > future_rank(now):
            return EndpointState(None, blocked)
        snapshot = Snapshot(
            endpoint, body, digest(body), fetched_at, expires_at, record["headers"], record.get("moved_to", "")
        )
        return EndpointState(snapshot, blocked)

    def save(self, snapshot: Snapshot, *, usable_until: dt.datetime, retention: dt.timedelta, owner: str = "") -> None:
        """The archive comes first, and outlives the last receipt that can be projected from it."""
        rank = milliseconds(snapshot.fetched_at)
        # Not every reply gets a receipt, so one that is a user's own says so itself.
        whose = {"owner": digest(owner.encode())} if owner else {}
        record = {
            "fetched_at": snapshot.fetched_at,
            "expires_at": snapshot.expires_at,
            "headers": snapshot.headers,
            "moved_to": snapshot.moved_to,
            **whose,
        }
        latest = pack(_key("latest", snapshot.endpoint), record, snapshot.body, rank=rank, delete_after=usable_until)
        if len(latest.body) > MAX_BODY_BYTES:
            raise TooLargeError
        kept_until = usable_until + retention
        archived = pack(
            f"snapshot#{snapshot.digest}", whose, snapshot.body, rank=milliseconds(kept_until), delete_after=kept_until
        )
        self._table.write(archived, over_rank=archived.rank)
        self._table.write(latest, over_rank=rank, future=future_rank(snapshot.fetched_at))

    def block(self, provider_or_endpoint: str, *, now: dt.datetime, until: dt.datetime) -> None:
        term = [milliseconds(now), milliseconds(until)]
        item = pack(_key("block", provider_or_endpoint), term, rank=term[1], delete_after=until)
        self._table.write(item, over_rank=item.rank, future=future_rank(now + LONGEST_EXPIRES))

    def lease(self, name: str, *, now: dt.datetime, until: dt.datetime) -> bool:
        """True for one caller at a time. A lease whose holder died simply runs out."""
        item = pack(_key("lease", name), {}, rank=milliseconds(until), delete_after=until + dt.timedelta(hours=1))
        return self._table.write(item, over_rank=milliseconds(now), future=future_rank(until))

    def release(self, name: str, *, held_until: dt.datetime) -> None:
        """Does nothing if the lease has since passed to another, whose term ends later."""
        item = pack(_key("lease", name), {}, delete_after=held_until + dt.timedelta(hours=1))
        self._table.write(item, over_rank=milliseconds(held_until))
