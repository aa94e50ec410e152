"""What a tool function supplies: providers, and the order in which to try them."""

import datetime as dt
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar
from urllib.parse import parse_qsl, urlencode, urlsplit

from pydantic import BaseModel

from tool_receipts.language import Words
from tool_receipts.runtime.deadline import Deadline
from tool_receipts.runtime.http import Reply
from tool_receipts.runtime.secrets import SecretError, reveal
from tool_receipts.schemas.receipt import Receipt
from tool_receipts.schemas.settings import Settings

P = TypeVar("P", bound=BaseModel)
LONGEST_EXPIRES = dt.timedelta(hours=24)
RefusalStatus = Literal["clarify", "unsupported", "not_found"]
Send = Callable[[str, Mapping[str, str], bytes | None], Reply]
"""Makes a request from a URL, headers and a body, through the provider gateway if there is one."""


class Snapshot(NamedTuple):
    """A provider's whole reply."""

    endpoint: str
    body: bytes
    digest: str
    fetched_at: dt.datetime
    expires_at: dt.datetime
    headers: Mapping[str, str] = {}
    """The reply's `expires` and `last-modified`, where it had them."""
    moved_to: str = ""
    """What was really read, without secrets, if the endpoint redirected."""


class ProviderError(Exception):
    """The reply is unusable: malformed, implausible, or not what was asked for. The next provider is tried."""


class NotCoveredError(Exception):
    """The reply is sound, but lacks this currency or this day. The next provider is tried.

    With `words`, that is the answer if no provider has it and none failed.
    """

    def __init__(self, words: Words | None = None, status: RefusalStatus = "unsupported") -> None:
        super().__init__("not covered")
        self.words, self.status = words, status


class UnavailableError(Exception):
    """Every provider failed."""


class RefusalError(Exception):
    """No provider could answer this as it was asked, and the asker should be told why."""

    def __init__(self, status: RefusalStatus, words: Words, candidates: Sequence[Words] = ()) -> None:
        super().__init__(words.en)
        self.status, self.words, self.candidates = status, words, candidates


class Credit(NamedTuple):
    name: str
    name_zh: str | None = None
    attribution: str | None = None
    url: str | None = None


class Projection(NamedTuple):
    """A snapshot's projection for one call, in plain JSON types."""

    value: Any
    unit: str | dict[str, str] | None
    as_of: str
    detail: dict[str, Any] | None = None
    params: dict[str, Any] | None = None
    """Params that depend on the snapshot, such as `day_offset`."""


class Provider(ABC, Generic[P]):
    """Turns one source's data into values. It does not cache, sign or phrase."""

    key: str
    """Names it in receipts, so it never changes."""
    credit: Credit
    may_pass_on = True
    """Whether any caller may have its whole snapshot."""

    def owner(self, params: P) -> str:
        """The user whose own data this call reads, if it is anyone's. Its receipt is erased with that user."""
        return ""

    @abstractmethod
    def project(self, snapshot: Snapshot, params: P) -> Projection:
        """A pure function, so that an auditor can recompute a receipt. Raises ProviderError or NotCoveredError."""


class BundledProvider(Provider[P]):
    @abstractmethod
    def open(self, now: dt.datetime) -> Snapshot:
        """With the file's digest, an empty body and the endpoint `bundled:<name>@<version>`. Raises ProviderError."""


class WebProvider(Provider[P]):
    method = "GET"
    honours_expiry = False
    """Whether its terms forbid another request before `Expires`, even for a refresh or after an unusable reply."""
    refresh_interval = dt.timedelta(seconds=30)
    """How often callers may refresh one endpoint."""
    spacing = dt.timedelta(0)
    """The least time between two requests to its host, from all instances together."""
    works_offline = False
    may_leave_host = True
    """Whether a redirect to another host is followed."""

    @abstractmethod
    def endpoint(self, params: P, now: dt.datetime) -> str:
        """The URL to read, without secrets. Calls with the same endpoint share one snapshot.

        A fragment tells apart snapshots of one URL, such as those of two POST bodies. Receipts leave it out.
        """

    def account(self, endpoint: str) -> str:
        """Names all that an outage, a refusal or a limit holds for: the host, which several providers may share."""
        return urlsplit(endpoint).netloc

    def fetch(self, params: P, url: str, previous: Snapshot | None, send: Send, deadline: Deadline) -> Reply:
        """Reads the endpoint. Raises HttpError if the host is at fault, and ProviderError if only this call is."""
        if secret := self.secret_query():
            url += f"{'&' if '?' in url else '?'}{urlencode(secret)}"
        return send(url, self.headers(previous), None)

    def headers(self, previous: Snapshot | None) -> Mapping[str, str]:
        """Keys go here. After an `If-Modified-Since`, a 304 renews the previous snapshot's body."""
        return {}

    def secret_query(self) -> Mapping[str, str]:
        """For a service that takes its key only in the URL. It is added to the request, and to nothing that is kept."""
        return {}

    def is_heavy(self, params: P) -> bool:
        """A heavy request may take all of its share of the time, and its failure says nothing of the host's health."""
        return False

    def is_answer(self, reply: Reply) -> bool:
        """A provider that uses an error status to say that it has no such data can count that reply too."""
        return 200 <= reply.status < 300

    def limited_for(self, reply: Reply, now: dt.datetime) -> dt.timedelta:
        """How long a 429 lasts when it has no `Retry-After`."""
        return dt.timedelta(minutes=1)

    @abstractmethod
    def expiry(self, reply: Reply, endpoint: str, now: dt.datetime) -> dt.datetime:
        """Checks an answer as a whole, or raises ProviderError. Data that is already old gets a past expiry."""


def api_key(setting: str) -> str:
    key = reveal(setting).strip()
    if not (key.isascii() and key.isprintable()):
        raise SecretError("the key has characters that no header can carry")
    return key


def query_of(endpoint: str) -> dict[str, str]:
    return dict(parse_qsl(urlsplit(endpoint).query))


def header_time(reply: Reply, name: str) -> dt.datetime | None:
    from email.utils import parsedate_to_datetime

    try:
        moment = parsedate_to_datetime(reply.headers.get(name, ""))
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or dt.UTC)


class Situation(NamedTuple):
    settings: Settings
    now: dt.datetime
    corrections: list[Any]


Lookup = Callable[[Any, Sequence[Provider[Any]]], Projection]
"""Reads from providers with the same caching and fail-over, but issues no receipt."""


@dataclass(frozen=True)
class Service(Generic[P]):
    params: type[P]
    chain: Callable[[P, Situation], Sequence[Provider[P]]]
    """The providers that may answer, best first. It may raise RefusalError."""
    reader: Callable[[Receipt], Provider[P]]
    """The provider that projects a stored receipt's snapshot again."""
    complete: Callable[[dict[str, Any], Situation, Lookup], dict[str, Any]] | None = None
    """Fills in params that need a provider, such as the coordinates of a place that the gazetteer lacks."""
