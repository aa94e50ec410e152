"""How often each source may be asked, and where its key may go."""

import datetime as dt
import json
import logging
from email.utils import format_datetime

import pytest

from tests.support import fx_providers
from tests.support.aws import patient_client
from tests.support.gateway import reply
from tests.support.weather_providers import KEY, geocoding, met_norway
from tool_receipts.builtin.weather.sources.geocoder import Geocoder
from tool_receipts.runtime import secrets
from tool_receipts.runtime.http import Urllib3Http
from tool_receipts.schemas.settings import Settings

OPEN_METEO, MET, KEYED_GEOCODER = "api.open-meteo.com", "api.met.no", "customer-geocoding-api.open-meteo.com"
MET_FAULTS = {
    "old": lambda request, now: met_norway(request._replace(headers={}), now - dt.timedelta(hours=26)),
    "truncated": lambda *_: reply('{"properties":'),
    "elsewhere": lambda request, now: met_norway(request._replace(query={"lat": "0", "lon": "0"}), now),
    "no data": lambda *_: reply("<html>", 404),
    "down": lambda *_: reply("<html>", 503),
}


def times_asked(world, host):
    return sum(request.host == host for request in world.gateway.requests)


@pytest.mark.parametrize("fault", MET_FAULTS)
def test_met_norways_expires_binds_whatever_the_reply_held(world, weather, fault):
    expires = {"expires": format_datetime(world.now + dt.timedelta(minutes=40), usegmt=True)}
    world.gateway.hosts[MET] = lambda request, now: MET_FAULTS[fault](request, now)._replace(headers=expires)
    for minutes, asked in ((0, 1), (1, 1), (38, 1), (1, 2)):
        world.advance(minutes=minutes)
        world.restart(usage="commercial")
        answer = world.call("weather", {"city": "上海", "day_offset": 1}, refresh=True)
        assert (answer["stale"], times_asked(world, MET)) == (fault == "old", asked)


def test_a_bad_reply_from_met_norway_does_not_hold_up_another_place(world, weather):
    world.restart(usage="commercial")
    world.gateway.hosts[MET] = lambda request, now: met_norway(request, now)._replace(body=b"{")
    assert weather()["status"] == "unavailable"
    world.gateway.restore()
    assert weather(city="北京")["status"] == "answered"


@pytest.mark.parametrize(
    ("expires", "seconds"),
    [("Tue, 05 Jan 2027 11:00:00 +0800", 2400), ("Tue Jan  5 03:00:00 2027", 2400), ("0", 1800)],
)
def test_expires_is_read_in_its_own_zone(world, weather, expires, seconds):
    world.restart(usage="commercial")
    world.gateway.hosts[MET] = lambda request, now: met_norway(request, now)._replace(headers={"expires": expires})
    assert weather()["tool_receipts"][0]["source"]["ttl_sec"] == seconds


@pytest.mark.parametrize(
    ("reason", "headers", "seconds"),
    [
        ("Too many concurrent requests", {}, 2),
        ("Minutely API request limit exceeded. Please try again in one minute.", {}, 45),
        ("Hourly API request limit exceeded. Please try again in the next hour.", {}, 585),
        ("Daily API request limit exceeded. Please try again tomorrow.", {}, 1200),
        ("Something else", {}, 60),
        ("Something else", {"retry_after": "Tue, 05 Jan 2027 02:55:15 GMT"}, 300),
    ],
)
def test_open_meteo_is_left_until_its_counter_resets(world, weather, reason, headers, seconds):
    world.now = world.now.replace(minute=50, second=15)
    world.gateway.hosts[OPEN_METEO] = lambda *_: reply({"error": True, "reason": reason}, 429, **headers)
    for city, wait, asked in (("上海", 0, 1), ("北京", seconds - 1, 1), ("广州", 1, 2)):
        world.advance(seconds=wait)
        assert (weather(city=city)["status"], times_asked(world, OPEN_METEO)) == ("answered", asked)


def test_the_keyed_geocoder_takes_its_key_in_the_query(world, weather):
    def guarded(request, now):
        return geocoding(request, now) if request.query.get("apikey") == KEY else reply({"error": True}, 401)

    world.restart(usage="commercial", open_meteo_key=KEY)
    world.gateway.hosts[KEYED_GEOCODER] = guarded
    assert weather(city="Quillhaven")["status"] == "answered"
    assert ["apikey" in request.query for request in world.gateway.requests] == [True, False]


def test_a_key_opens_the_query_of_a_url_that_has_none(world, weather, monkeypatch):
    monkeypatch.setattr(Geocoder, "endpoint", lambda *_: f"https://{KEYED_GEOCODER}/v1/search")
    world.restart(usage="commercial", open_meteo_key=KEY)
    world.gateway.hosts[KEYED_GEOCODER] = lambda *_: reply({})
    weather(city="Quillhaven")
    assert (world.gateway.requests[0].path, world.gateway.requests[0].query) == ("/v1/search", {"apikey": KEY})


def keep(where, name, key):
    if where == "secretsmanager":
        return patient_client(where).create_secret(Name=name, SecretString=key)["ARN"]
    patient_client(where).put_parameter(Name=f"/{name}", Value=key, Type="SecureString")
    return patient_client(where).get_parameter(Name=f"/{name}")["Parameter"]["ARN"]


@pytest.mark.parametrize("where", ["secretsmanager", "ssm"])
def test_a_key_given_by_its_arn_reaches_its_provider_and_nothing_else(world, moto, where, capsys, caplog):
    """Through the real HTTP client, with providers that work and then quote the request in each kind of failure."""
    secrets._provider.cache_clear()
    caplog.set_level(logging.INFO)
    keys = {"open_meteo_key": KEY, "open_exchange_rates_key": fx_providers.KEY}
    arns = {name: keep(where, f"terms-{name}", key) for name, key in keys.items()}
    providers, gateway = world.gateway, world.gateway.listen()
    world.gateway = Urllib3Http(Settings())
    world.restart(provider_gateway=gateway, **arns)
    world.gateway = providers
    calls = [("weather", {"city": "Quillhaven"}), ("fx_rate", {"base": "USD", "quote": "CNY"})]
    answers = [world.call(*call) for call in calls]
    assert [answer["tool_receipts"][0]["source"]["provider"] for answer in answers] == [
        "open-meteo",
        "open-exchange-rates",
    ]
    for status, headers in ((200, {}), (400, {}), (401, {}), (429, {}), (302, {"location": "?"}), (500, {"a b": "c"})):
        world.advance(days=9)
        providers.fail_all(lambda request, _, rest=(status, headers): reply({"echo": request}, rest[0], **rest[1]))
        answers += [world.call(*call) for call in calls]
    stored = b"".join(file.read_bytes() for file in world.home.rglob("*") if file.is_file()).decode("latin-1")
    shown = json.dumps(answers) + "".join(capsys.readouterr()) + caplog.text + stored
    assert [key for key in keys.values() if key in shown] == []
