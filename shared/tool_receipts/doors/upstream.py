"""The user's own OpenAI-compatible assistant, which gets the chat requests that no tool takes."""

from collections.abc import Iterator
from contextlib import contextmanager

from tool_receipts.doors.route import Exchange, Relayed
from tool_receipts.errors import RequestError
from tool_receipts.runtime.deadline import Deadline, in_background
from tool_receipts.runtime.http import HttpError, TimedOutError
from tool_receipts.runtime.secrets import reveal
from tool_receipts.runtime.telemetry import Telemetry

_PASSED_BACK = ("content-type", "retry-after", "x-request-id")
_LARGEST_DEPLOYED_REPLY = 4 * 1024 * 1024
"""Lambda returns 6 MB, in which the body is escaped as a string."""


def forward(exchange: Exchange, method: str, path: str) -> Relayed:
    """The body goes as it came. None of the caller's headers do, and so never the caller's token."""
    app = exchange.app
    settings, telemetry = app.settings, app.ports.telemetry
    url = str(settings.upstream).rstrip("/").removesuffix("/chat/completions") + path
    headers = {"Content-Type": "application/json"}
    if settings.upstream_key and not settings.offline:
        headers["Authorization"] = f"Bearer {reveal(settings.upstream_key)}"
    deadline = exchange.deadline.renewed(settings.upstream_timeout)
    with _reported(telemetry):
        reply = app.upstream.stream(method, url, deadline=deadline, headers=headers, body=exchange.body)
    telemetry.count("forwarded", "Forwarded", status=reply.status)

    def chunks() -> Iterator[bytes]:
        with _reported(telemetry):
            yield from _gathered(reply.chunks, deadline) if app.backend.is_deployed else reply.chunks

    return Relayed(
        reply.status, chunks(), {name.title(): reply.headers[name] for name in _PASSED_BACK if name in reply.headers}
    )


def _gathered(chunks: Iterator[bytes], deadline: Deadline) -> list[bytes]:
    """API Gateway takes a reply only whole, so the time limit is for all of it."""

    def gather() -> list[bytes]:
        gathered, size = [], 0
        for chunk in chunks:
            size += len(chunk)
            if size > _LARGEST_DEPLOYED_REPLY:
                raise HttpError("the reply is too large for Lambda to return")
            if not deadline.left():
                raise TimeoutError
            gathered.append(chunk)
        return gathered

    try:
        return in_background(gather).result(deadline.left())
    except TimeoutError:
        raise TimedOutError("timed out") from None


@contextmanager
def _reported(telemetry: Telemetry) -> Iterator[None]:
    try:
        yield
    except HttpError as error:
        telemetry.fault("the upstream failed", "UpstreamFailures", cause=str(error))
        status = 504 if isinstance(error, TimedOutError) else 502
        raise RequestError(f"the upstream failed: {error}", code="upstream", http_status=status) from None
