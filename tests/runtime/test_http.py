"""The real HTTP client, against loopback."""

import gzip
import threading

import pytest

from tests.support.gateway import Gateway, reply
from tool_receipts.runtime.clock import utc_now
from tool_receipts.runtime.deadline import Deadline
from tool_receipts.runtime.http import MAX_REPLY_BYTES, HttpError, OfflineError, Urllib3Http
from tool_receipts.schemas.settings import Settings


@pytest.fixture
def gateway():
    gateway = Gateway(utc_now)
    gateway.url = gateway.listen()
    yield gateway
    gateway.close()


def get(gateway, serve, *, seconds=20, headers=None, **settings):
    gateway.hosts["host"] = serve
    http = Urllib3Http(Settings(**settings))
    return http.request("GET", f"{gateway.url}/host/", headers=headers or {}, deadline=Deadline.within(seconds))


def test_gzip_is_read_and_the_agent_is_named(gateway):
    got = get(gateway, lambda *_: reply(gzip.compress(b"rates"), content_encoding="gzip"), contact="ops@example.org")
    assert got.body == b"rates"
    assert gateway.requests[0].headers["user-agent"].startswith("tool-receipts/")
    assert gateway.requests[0].headers["user-agent"].endswith(" ops@example.org")


@pytest.mark.parametrize(
    "served",
    [
        reply(b"x" * (MAX_REPLY_BYTES + 1)),
        reply(gzip.compress(b"x" * 10 * MAX_REPLY_BYTES), content_encoding="gzip"),
        reply(b"not gzip", content_encoding="gzip"),
        reply(b"cut short", content_length="100"),
    ],
    ids=["oversized", "bomb", "bad gzip", "truncated"],
)
def test_a_broken_reply_is_an_error(gateway, served):
    with pytest.raises(HttpError):
        get(gateway, lambda *_: served)


def test_an_error_status_is_not_retried(gateway):
    assert get(gateway, lambda *_: reply("", 429, retry_after="1")).status == 429
    assert len(gateway.requests) == 1


def test_a_hung_server_is_left_at_the_deadline(gateway):
    released = threading.Event()
    with pytest.raises(HttpError, match="timed out"):
        get(gateway, lambda *_: released.wait() and reply(""), seconds=0.1)
    released.set()


def test_offline_contacts_nothing(gateway):
    with pytest.raises(OfflineError):
        get(gateway, lambda *_: reply(""), offline=True)
    assert not gateway.requests
