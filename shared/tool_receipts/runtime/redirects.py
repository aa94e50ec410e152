"""Follows redirects without letting a secret, or a request, reach a host that it was not meant for."""

from collections.abc import Callable, Mapping
from urllib.parse import urljoin, urlsplit

from tool_receipts.runtime.deadline import Deadline
from tool_receipts.runtime.http import Http, HttpError, Reply

_REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS = 2


def request_following(
    http: Http,
    method: str,
    url: str,
    *,
    deadline: Deadline,
    headers: Mapping[str, str],
    body: bytes | None = None,
    via: Callable[[str], str] = str,
    may_leave_host: bool = False,
) -> Reply:
    """`via` gives the address by which a URL is reached. No header or body ever goes to another host."""
    moved_to = ""
    for _ in range(_MOST_REDIRECTS + 1):
        reply = http.request(method, via(url), headers=headers, body=body, deadline=deadline)
        if reply.status not in _REDIRECTS or "location" not in reply.headers:
            return reply._replace(moved_to=moved_to)
        if reply.status == 303:
            method, body = "GET", None
        try:
            moved_to = urljoin(url, reply.headers["location"])
            origin, target = urlsplit(url), urlsplit(moved_to)
        except ValueError:
            raise HttpError("redirected to a malformed URL") from None
        if target.scheme not in (origin.scheme, "https"):
            raise HttpError("redirected to an insecure URL")
        if target.netloc.lower() != origin.netloc.lower():
            if body or not may_leave_host:
                raise HttpError("redirected to another host")
            headers = {}
        url = moved_to
    raise HttpError("too many redirects")
