import pytest

from tests.support.gateway import reply
from tests.support.metal_providers import EXCHANGE
from tool_receipts.runtime.deadline import Deadline
from tool_receipts.runtime.http import HttpError
from tool_receipts.runtime.redirects import request_following


@pytest.fixture
def follow(world):
    def follow(location, **options):
        world.gateway.hosts["a.example"] = lambda request, now: (
            reply("here") if request.path == "/new" else reply("", 307, location=location)
        )
        world.gateway.hosts["b.example"] = lambda *_: reply("there")
        sent = {"headers": {"X-Token": "secret"}, "deadline": Deadline.within(20)}
        return request_following(world.gateway, "POST", "https://a.example/old", **sent, **options)

    return follow


@pytest.mark.parametrize(("location", "keeps_key"), [("https://a.example/new", True), ("https://b.example/", False)])
def test_a_key_follows_a_redirect_only_within_its_host(world, follow, location, keeps_key):
    assert follow(location, may_leave_host=True).moved_to == location
    assert ("x-token" in world.gateway.requests[-1].headers) == keeps_key


@pytest.mark.parametrize(
    ("location", "options", "cause"),
    [
        ("https://b.example/", {}, "another host"),
        ("https://b.example/", {"may_leave_host": True, "body": b"secret"}, "another host"),
        ("http://b.example/", {"may_leave_host": True}, "insecure"),
        ("https://[", {}, "malformed"),
        ("/old", {}, "too many"),
    ],
)
def test_what_is_not_followed(world, follow, location, options, cause):
    with pytest.raises(HttpError, match=cause):
        follow(location, **options)
    assert {request.host for request in world.gateway.requests} == {"a.example"}


def test_every_receipt_from_a_provider_that_has_moved_names_its_new_host(world):
    hosts = world.gateway.hosts
    hosts["new.example"] = hosts[EXCHANGE]
    hosts[EXCHANGE] = lambda *_: reply("", 301, location="https://new.example/prices")
    receipts = [world.call("metal_price", {"metal": metal})["tool_receipts"][0] for metal in ("copper", "zinc")]
    assert {receipt["source"]["endpoint"] for receipt in receipts} == {"https://new.example/prices"}
    assert len(world.gateway.requests) == 2


def test_a_redirect_stays_behind_the_provider_gateway(world):
    world.restart(provider_gateway="https://egress.example")
    world.gateway.hosts["egress.example"] = lambda *_: reply("", 302, location="/elsewhere")
    world.call("metal_price", {"metal": "copper"})
    assert world.gateway.requests[1][1:3] == ("egress.example", f"/{EXCHANGE}/elsewhere")
