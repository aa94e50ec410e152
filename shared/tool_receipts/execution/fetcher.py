"""Gets one endpoint's snapshot while sparing its provider: cached, single flight, and not while it is blocked."""

import datetime as dt
import logging
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import unquote_plus, urlsplit

from tool_receipts.errors import StoreError
from tool_receipts.evidence.canonical import digest
from tool_receipts.execution.snapshot_store import SnapshotStore, TooLargeError
from tool_receipts.runtime.clock import Clock, utc_now
from tool_receipts.runtime.deadline import Deadline
from tool_receipts.runtime.http import Http, HttpError, OversizedError, Reply, TimedOutError
from tool_receipts.runtime.redirects import request_following
from tool_receipts.runtime.secrets import SecretError
from tool_receipts.runtime.telemetry import Telemetry
from tool_receipts.schemas.settings import Settings
from tool_receipts.tools.sources import (
    LONGEST_EXPIRES,
    NotCoveredError,
    Provider,
    ProviderError,
    Snapshot,
    WebProvider,
    header_time,
)
from tool_receipts.tools.tool import Tool

LONGEST_FETCH_SECONDS = 3.0
SHORTEST_FETCH_SECONDS = 0.05
FAIR_TURN_SECONDS = 1.5
"""A time-out after less than this shows that the request was short of time, not that the host is down."""
POLL_SECONDS = 0.05
LEASE_MARGIN = dt.timedelta(seconds=0.5)
OUTAGE_BLOCK = dt.timedelta(seconds=20)
LONGEST_BLOCK = dt.timedelta(minutes=20)
_KEPT_HEADERS = ("expires", "last-modified")

# Its notes on redirects and malformed headers quote the URL, which may hold a key.
logging.getLogger("urllib3").setLevel(logging.ERROR)


class Fetched(NamedTuple):
    snapshot: Snapshot | None
    """The best there is. After a failure it is the previous one, which may have expired."""
    failed: bool
    unasked: str = ""
    """Why the provider was not asked, which no other line of the log says."""


class _OutageError(Exception):
    """The host is down."""


class _TurnedAwayError(Exception):
    """The host is up, but will not serve us for a while."""

    def __init__(self, status: int, lasting: dt.timedelta) -> None:
        super().__init__(f"HTTP {status}")
        self.lasting = lasting


def _as_recorded(moved_to: str, endpoint: str) -> str:
    """A redirect may add a credential to the URL, so of its query only the endpoint's own values are shown."""
    target = urlsplit(moved_to)
    own = {"", *(unquote_plus(pair.partition("=")[2]) for pair in urlsplit(endpoint).query.split("&"))}
    pairs = (pair.partition("=") for pair in target.query.split("&") if "=" in pair)
    query = "&".join(f"{name}={value if unquote_plus(value) in own else '***'}" for name, _, value in pairs)
    return target._replace(netloc=target.netloc.rpartition("@")[2], query=query, fragment="").geturl()


def _retry_after(reply: Reply, now: dt.datetime) -> dt.timedelta | None:
    asked = reply.headers.get("retry-after", "")
    if asked.isascii() and asked.isdigit():
        return dt.timedelta(seconds=int(asked[:6]))
    until = header_time(reply, "retry-after")
    return until - now if until and until > now else None


def _check_status(provider: WebProvider[Any], reply: Reply, now: dt.datetime) -> None:
    if reply.status == 429:
        raise _TurnedAwayError(429, min(_retry_after(reply, now) or provider.limited_for(reply, now), LONGEST_BLOCK))
    if reply.status in (401, 403):
        raise _TurnedAwayError(reply.status, OUTAGE_BLOCK)
    if reply.status >= 500:
        raise _OutageError(f"HTTP {reply.status}")
    if not provider.is_answer(reply):
        raise ProviderError(f"HTTP {reply.status}")


@dataclass(frozen=True)
class Fetcher:
    settings: Settings
    clock: Clock
    http: Http
    store: SnapshotStore
    telemetry: Telemetry
    tool: Tool

    def obtain(
        self, provider: WebProvider[Any], params: Any, *, refresh: bool, deadline: Deadline, turns: int
    ) -> Fetched:
        """`turns` counts this provider and those after it, which share the time that is left."""
        now = self.clock()
        endpoint = provider.endpoint(params, now)
        previous, blocked = self.store.state(provider.account(endpoint), endpoint, now)
        is_fresh = previous is not None and now < previous.expires_at
        if is_fresh and not (refresh and self._may_refresh(provider, endpoint, now)):
            return Fetched(previous, failed=False)
        # A waiter must outlast a dead holder's lease, yet leave the next provider its turn.
        patience = deadline if turns == 1 else deadline.sparing(deadline.left() / (turns + 1))
        longest = deadline.left() if provider.is_heavy(params) else LONGEST_FETCH_SECONDS
        while not (blocked or self._is_cut_off(provider)) and patience.left() > SHORTEST_FETCH_SECONDS:
            turn = deadline.capped(min(longest, deadline.left() / turns))
            until = now + dt.timedelta(seconds=turn.left()) + LEASE_MARGIN
            holds_lease = self.store.lease(endpoint, now=now, until=until)
            try:
                if not holds_lease:
                    time.sleep(POLL_SECONDS)
                # The last holder may have finished between our first look and the lease.
                now = self.clock()
                latest, blocked = self.store.state(provider.account(endpoint), endpoint, now)
                if latest and latest != previous:
                    return Fetched(latest, failed=latest.expires_at <= now)
                if holds_lease and not blocked and self._await_turn(provider, endpoint, turn):
                    return self._fetch(provider, params, endpoint, previous, turn)
            finally:
                if holds_lease:
                    # It runs out by itself.
                    with suppress(StoreError):
                        self.store.release(endpoint, held_until=until)
        unasked = "left alone for a while after a failure" if blocked else ""
        return Fetched(
            previous, not is_fresh, "TOOL_RECEIPTS_OFFLINE is set" if self._is_cut_off(provider) else unasked
        )

    def _is_cut_off(self, provider: WebProvider[Any]) -> bool:
        return self.settings.offline and not provider.works_offline

    def _may_refresh(self, provider: WebProvider[Any], endpoint: str, now: dt.datetime) -> bool:
        if provider.honours_expiry or self._is_cut_off(provider):
            return False
        return self.store.lease(f"refresh {endpoint}", now=now, until=now + provider.refresh_interval)

    def _await_turn(self, provider: WebProvider[Any], endpoint: str, deadline: Deadline) -> bool:
        """Spaces all instances' requests to a host. False if no turn came in time. Rate limits go by real time."""
        while provider.spacing and not self.store.lease(
            f"pace {provider.account(endpoint)}", now=utc_now(), until=utc_now() + provider.spacing
        ):
            if deadline.left() < FAIR_TURN_SECONDS / 2:
                return False
            time.sleep(POLL_SECONDS)
        return True

    def _fetch(
        self, provider: WebProvider[Any], params: Any, endpoint: str, previous: Snapshot | None, deadline: Deadline
    ) -> Fetched:
        # Dated from its start, a slow fetch ranks below one that began later.
        now = self.clock().astimezone(dt.UTC).replace(microsecond=0)
        reply, is_fair_turn = None, deadline.left() >= FAIR_TURN_SECONDS
        try:
            reply = self._download(provider, params, endpoint, previous, deadline)
            snapshot = self._snapshot(provider, endpoint, reply, now)
            with suppress(NotCoveredError):
                provider.project(snapshot, params)
            is_old = snapshot.expires_at <= now
            if not (is_old and previous and previous.expires_at > snapshot.expires_at):
                self._save(snapshot, provider.owner(params))
                previous = snapshot
            if is_old:
                raise ProviderError("its data is out of date")
        except _TurnedAwayError as error:
            self._give_up(provider, provider.account(endpoint), error, error.lasting)
        except (ProviderError, OversizedError) as error:
            self._give_up(provider, endpoint, error, OUTAGE_BLOCK)
        except (_OutageError, HttpError, SecretError) as error:
            lasting = OUTAGE_BLOCK if is_fair_turn or not isinstance(error, TimedOutError) else dt.timedelta(0)
            self._give_up(
                provider, endpoint if provider.is_heavy(params) else provider.account(endpoint), error, lasting
            )
        else:
            return Fetched(snapshot, failed=False)
        if provider.honours_expiry and reply and (expires := header_time(reply, "expires")):
            self._block(endpoint, min(expires, now + LONGEST_EXPIRES))
        return Fetched(previous, failed=previous is None or previous.expires_at <= now)

    def _download(
        self, provider: WebProvider[Any], params: Any, endpoint: str, previous: Snapshot | None, deadline: Deadline
    ) -> Reply:
        def send(url: str, headers: Mapping[str, str], body: bytes | None) -> Reply:
            return request_following(
                self.http,
                provider.method,
                url,
                headers=headers,
                body=body,
                deadline=deadline,
                via=self._through_gateway,
                may_leave_host=provider.may_leave_host,
            )

        reply = provider.fetch(params, endpoint.partition("#")[0], previous, send, deadline)
        if reply.status == 304 and previous:
            return reply._replace(status=200, body=previous.body, headers={**previous.headers, **reply.headers})
        return reply

    def _through_gateway(self, url: str) -> str:
        gateway = self.settings.provider_gateway
        return f"{gateway.rstrip('/')}/{url.partition('://')[2]}" if gateway else url

    def _snapshot(self, provider: WebProvider[Any], endpoint: str, reply: Reply, now: dt.datetime) -> Snapshot:
        _check_status(provider, reply, now)
        if reply.status == 203:
            self.telemetry.fault("the provider calls this API deprecated", "Deprecations", provider=provider.key)
        expires_at = provider.expiry(reply, endpoint, now).astimezone(dt.UTC).replace(microsecond=0)
        headers = {name: reply.headers[name][:100] for name in _KEPT_HEADERS if name in reply.headers}
        moved_to = reply.moved_to and _as_recorded(reply.moved_to, endpoint)
        return Snapshot(endpoint, reply.body, digest(reply.body), now, expires_at, headers, moved_to)

    def usable_until(self, snapshot: Snapshot) -> dt.datetime:
        return self.tool.usable_until(snapshot.fetched_at, snapshot.expires_at)

    def _save(self, snapshot: Snapshot, owner: str) -> None:
        retention = dt.timedelta(days=self.settings.retention_days)
        try:
            self.store.save(snapshot, usable_until=self.usable_until(snapshot), retention=retention, owner=owner)
        except TooLargeError:
            raise ProviderError("the reply is too large to keep as evidence") from None

    def report(self, provider: Provider[Any], cause: Exception) -> None:
        self.telemetry.fault(
            "a provider failed", "ProviderFailures", by=(("provider", provider.key),), cause=str(cause)
        )

    def _give_up(self, provider: WebProvider[Any], scope: str, cause: Exception, lasting: dt.timedelta) -> None:
        self.report(provider, cause)
        self._block(scope, self.clock() + lasting)

    def _block(self, scope: str, until: dt.datetime) -> None:
        # Failing to note an outage must not stop the fail-over.
        with suppress(StoreError):
            self.store.block(scope, now=self.clock(), until=until)
