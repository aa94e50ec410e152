"""Outbound HTTP, bounded in time and size."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol
from urllib.parse import unquote, urlsplit

from tool_receipts.runtime.deadline import Deadline, in_background
from tool_receipts.schemas.settings import Settings
from tool_receipts.version import __version__

if TYPE_CHECKING:
    from ssl import SSLContext

    import urllib3

MAX_REPLY_BYTES = 2 * 1024 * 1024
LOOPBACK = ("127.0.0.1", "localhost", "::1")
_CHUNK_BYTES = 64 * 1024
_SURELY_ALIVE_SECONDS = 1.5
"""Of the common servers, gunicorn is the first to close an idle connection, after two seconds."""


class HttpError(Exception):
    """No usable reply came. The message never holds a URL or a header, since either may carry a key."""


class OfflineError(HttpError):
    pass


class TimedOutError(HttpError):
    pass


class OversizedError(HttpError):
    pass


class Reply(NamedTuple):
    status: int
    body: bytes
    headers: Mapping[str, str]
    """With lower-case names."""
    moved_to: str = ""
    """The URL that gave it, if redirects led there."""


class Stream(NamedTuple):
    """A reply that is read as it arrives. Reading may raise HttpError."""

    status: int
    chunks: Iterator[bytes]
    headers: Mapping[str, str]


class Http(Protocol):
    """A redirect is a reply like any other."""

    def request(
        self, method: str, url: str, *, deadline: Deadline, headers: Mapping[str, str], body: bytes | None = None
    ) -> Reply: ...


class Urllib3Http:
    def __init__(self, settings: Settings) -> None:
        self._offline = settings.offline
        agent = f"tool-receipts/{__version__} {settings.contact or ''}".strip()
        self._own_headers = {"User-Agent": agent, "Accept-Encoding": "gzip"}
        self._pools: dict[tuple[bool, str | None], urllib3.PoolManager] = {}
        self._spare: dict[str, tuple[float, urllib3.PoolManager]] = {}
        """By URL, the connection of the last stream that was read to its end, and when that was."""

    def request(
        self, method: str, url: str, *, deadline: Deadline, headers: Mapping[str, str], body: bytes | None = None
    ) -> Reply:
        if self._offline:
            raise OfflineError("offline")
        sent = {**self._own_headers, **headers}
        try:
            return in_background(lambda: self._send(method, url, sent, body, deadline)).result(deadline.left())
        except TimeoutError:
            raise TimedOutError("timed out") from None

    def _send(self, method: str, url: str, headers: dict[str, str], body: bytes | None, deadline: Deadline) -> Reply:
        from urllib3.exceptions import ProtocolError, SSLError

        with _as_our_errors():
            pool = self._pool_for(url)
            try:
                response = _open(pool, method, url, headers, body, deadline)
            except (ProtocolError, SSLError):
                # Lambda purges idle connections, and one fails only when it is used. The pool's others are as old.
                pool.clear()
                response = _open(pool, method, url, headers, body, deadline)
            with response:
                content = response.read(MAX_REPLY_BYTES + 1)
                if len(content) > MAX_REPLY_BYTES:
                    raise OversizedError("the reply is too large")
                # Only a read at the end notices a body shorter than its Content-Length.
                response.read(1)
        return Reply(response.status, content, _lower_case(response.headers))

    def stream(self, method: str, url: str, *, deadline: Deadline, headers: Mapping[str, str], body: bytes) -> Stream:
        """Sends once, so never on a connection that may have died while idle. Each wait may take all of the time."""
        if self._offline:
            raise OfflineError("offline")
        sent = {**self._own_headers, "Accept-Encoding": "identity", **headers}
        used_at, spare = self._spare.pop(url, (0, None))
        with _as_our_errors():
            pool = spare if spare and 0 <= time.time() - used_at < _SURELY_ALIVE_SECONDS else self._pool(*_way_to(url))
            response = _open(pool, method, url, sent, body or None, deadline)

        def chunks() -> Iterator[bytes]:
            with _as_our_errors(), response:
                yield from iter(lambda: response.read1(_CHUNK_BYTES, decode_content=True), b"")
            self._spare[url] = time.time(), pool

        return Stream(response.status, chunks(), _lower_case(response.headers))

    def _pool_for(self, url: str) -> "urllib3.PoolManager":
        if (way := _way_to(url)) not in self._pools:
            self._pools[way] = self._pool(*way)
        return self._pools[way]

    def _pool(self, is_secure: bool, proxy: str | None) -> "urllib3.PoolManager":
        import urllib3

        options: dict[str, Any] = {"retries": False, "maxsize": 8, "ssl_context": self._tls if is_secure else None}
        if proxy is None:
            return urllib3.PoolManager(**options)
        address = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
        login = urllib3.make_headers(proxy_basic_auth=unquote(address.auth) if address.auth else None)
        return urllib3.ProxyManager(address.url, proxy_headers=login, **options)

    @cached_property
    def _tls(self) -> "SSLContext":
        """urllib3 would read the system's certificates again for each connection, which takes 15 ms."""
        from urllib3.util import create_urllib3_context

        context = create_urllib3_context()
        context.load_default_certs()
        return context


def _open(
    pool: "urllib3.PoolManager", method: str, url: str, headers: dict[str, str], body: bytes | None, deadline: Deadline
) -> "urllib3.BaseHTTPResponse":
    timeout = deadline.left() + 0.1
    return pool.request(method, url, headers=headers, body=body, timeout=timeout, preload_content=False, redirect=False)


def _way_to(url: str) -> tuple[bool, str | None]:
    """Whether by TLS, and through which proxy of the environment's. A proxy could not reach this machine's loopback."""
    from urllib.request import getproxies, proxy_bypass

    parts = urlsplit(url)
    proxy = getproxies().get(parts.scheme)
    is_direct = not proxy or parts.hostname in LOOPBACK or proxy_bypass(parts.netloc)
    return parts.scheme == "https", None if is_direct else proxy


@contextmanager
def _as_our_errors() -> Iterator[None]:
    from urllib3.exceptions import HTTPError, ReadTimeoutError

    try:
        yield
    except ReadTimeoutError:
        raise TimedOutError("timed out") from None
    except (HTTPError, OSError, ValueError) as error:
        raise HttpError(type(error).__name__) from None


def _lower_case(headers: Mapping[str, str]) -> dict[str, str]:
    return {name.lower(): value for name, value in headers.items()}
