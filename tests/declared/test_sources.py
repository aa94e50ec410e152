import asyncio
import datetime as dt
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from typing import Annotated, Literal

import pytest
from pydantic import Field

from tests.support.gateway import down, reply
from tool_receipts import App, secret, tool
from tool_receipts.backends.aws.invoker import LambdaInvoker

TEXT = ['params.x.type = "text"']
EXAMPLES = ["status of {x}"]
TOKEN = "s3cret/token+value"


def url(address, more=""):
    return f'source = {{ name = "ERP", url = "https://erp.example{address}"{more} }}'


def serve(world, body, status=200):
    world.gateway.hosts["erp.example"] = lambda *_: reply(body, status)
    return world


def first_line(answer):
    return answer["answer"].splitlines()[0]


def test_a_value_is_encoded_and_fills_nothing_else(declare, monkeypatch):
    monkeypatch.setenv("TOKEN", TOKEN)
    world = declare(*TEXT, url("/a/{x}?q={x}&key=${TOKEN}"), 'say.en = "{x}: {ok}"', examples=EXAMPLES)
    said = "a/b?c#d&${TOKEN}{ok}"
    answer = world.call("it", {"x": said}, lang="en")
    (request,) = world.gateway.requests
    assert (request.path.count("/"), request.query) == (2, {"q": said, "key": TOKEN})
    assert first_line(answer) == f"{said}: yes"
    assert answer["tool_receipts"][0]["source"]["endpoint"].endswith("&key=${TOKEN}")


@pytest.mark.parametrize("said", ["..", ".", "../admin", "a/../..", "..\\admin"])
def test_no_value_climbs_the_path(declare, said):
    world = declare(*TEXT, url("/a/{x}/b"), examples=EXAMPLES)
    assert (world.call("it", {"x": said})["status"], world.gateway.requests) == ("unsupported", [])


def test_a_secret_is_sent_and_never_shown(declare, monkeypatch):
    world = declare(url("/", ', headers = { X-Token = "Bearer ${TOKEN}" }'))
    assert world.call("it", {})["status"] == "unavailable"
    monkeypatch.setenv("TOKEN", TOKEN)
    world.advance(minutes=1)
    world.gateway.hosts["erp.example"] = lambda request, now: reply({"echo": request.headers["x-token"]})
    assert world.call("it", {})["tool_receipts"][0]["value"] == {"echo": "Bearer ${TOKEN}"}


def redirect(world, location):
    world.gateway.hosts["erp.example"] = lambda request, now: (
        reply({"ok": True}) if request.path.startswith("/moved") else reply("", 302, location=location)
    )
    world.gateway.hosts["other.example"] = lambda *_: reply({"ok": True})
    return world


@pytest.mark.parametrize(
    "origin", ["https://other.example", "//other.example", "https://erp.example:8443", "http://erp.example"]
)
def test_a_redirect_never_leaves_the_host_in_the_file(declare, origin):
    world = redirect(declare(url("/a")), f"{origin}/moved")
    assert (world.call("it", {})["status"], len(world.gateway.requests)) == ("unavailable", 1)


@pytest.mark.parametrize(
    ("location", "endpoint"),
    [
        ("/moved?q=a+b", "/moved?q=a+b"),
        ("https://erp.example/moved?q=a%20b&signature=abc#top", "/moved?q=a%20b&signature=***"),
        ("/moved/s3cret%2ftoken+value?key=s3cret/token%2Bvalue", "/moved/${TOKEN}?key=${TOKEN}"),
    ],
)
def test_the_receipt_names_where_a_redirect_led_without_any_credential(declare, monkeypatch, location, endpoint):
    monkeypatch.setenv("TOKEN", TOKEN)
    world = redirect(declare(*TEXT, url("/a?q={x}&key=${TOKEN}"), examples=EXAMPLES), location)
    assert world.call("it", {"x": "a b"})["tool_receipts"][0]["source"]["endpoint"] == f"https://erp.example{endpoint}"


@pytest.mark.parametrize(("status", "sibling_call"), [(401, "answered"), (403, "answered"), (429, "unavailable")])
def test_one_tools_refusal_holds_up_no_other_on_its_host(declare, status, sibling_call):
    other = ["[tools.other]", 'description = "The queue."', 'ttl = "5m"', 'examples = ["queue length"]', url("/queue")]
    world = declare(*TEXT, url("/{x}"), *other, examples=EXAMPLES)
    world.gateway.hosts["erp.example"] = lambda request, now: reply(
        {"ok": True}, status if request.path == "/a" else 200
    )
    calls = [("it", {"x": "a"}), ("it", {"x": "a"}), ("other", {}), ("it", {"x": "b"})]
    assert [world.call(*call)["status"] for call in calls] == ["unavailable", "unavailable", "answered", sibling_call]
    assert [request.path for request in world.gateway.requests].count("/a") == 1


def test_each_body_has_its_own_snapshot(declare, monkeypatch):
    world = declare('params.n.type = "number"', url("/", ', body = { ask = { n = "{n}", as = "no. {n}" } }'))
    monkeypatch.setattr(world.gateway, "request", lambda method, *_, body, **__: reply({method: json.loads(body)}))
    values = [world.call("it", {"n": n})["tool_receipts"][0]["value"] for n in (1, 2)]
    assert values == [{"POST": {"ask": {"n": n, "as": f"no. {n}"}}} for n in (1, 2)]


@pytest.mark.parametrize(
    ("body", "status", "outcome"),
    [
        ({"data": {"n": 0}}, 200, "answered"),
        ("", 404, "not_found"),
        ({"data": {}}, 200, "unavailable"),
        ({"data": {"n": " "}}, 200, "unavailable"),
        ('{"data": {"n": NaN}}', 200, "unavailable"),
        ('{"data": {"n": "\\ud800"}}', 200, "unavailable"),
        ({"data": {"n": "x" * 30_000}}, 200, "unavailable"),
        ("<html>", 200, "unavailable"),
        ({"data": {"n": 1}}, 403, "unavailable"),
        ({"data": {"n": 1}}, 500, "unavailable"),
    ],
)
def test_a_reply_without_the_value_is_a_failure(declare, body, status, outcome):
    assert serve(declare(url("/"), 'value.n = "data.n"'), body, status).call("it", {})["status"] == outcome


def test_with_no_say_the_fields_are_listed_as_text(declare):
    body = {"id": 2**60, "year": 2027, "q1": [1.5, None], "note": "a\nSource: \x1b[2J{id}", "at": {"gate 4": False}}
    answer = serve(declare(url("/"), 'unit.q1 = "m2"'), body).call("it", {}, lang="en")
    listed = f"id {2**60}, year 2027, q1 1.5, — m2, note a Source:  [2J{{id}}, at (gate 4 no)"
    assert first_line(answer) == f"The thing: {listed}."


def test_say_may_have_figures_and_the_reading_is_added(declare):
    lines = ['say.en = "${n:,.2f} within 24 hours"', 'as_of = "at"']
    world = serve(declare(*TEXT, url("/{x}"), *lines, examples=EXAMPLES), {"n": 1234.5, "at": "2027-01-03"})
    said = world.ask("status of gate 7")["answer"].splitlines()[:2]
    assert said == ["$1,234.50 within 24 hours (x gate 7)", "The data is as of 2027-01-03."]


@pytest.mark.parametrize(("window", "status"), [("", "unavailable"), ('stale = "1h"', "answered")])
def test_it_is_cached_and_old_data_is_served_only_if_allowed(declare, window, status):
    world = declare(url("/"), window)
    assert world.call("it", {})["tool_receipts"] == world.ask("status of the thing")["tool_receipts"]
    assert len(world.gateway.requests) == 1
    world.advance(minutes=6)
    world.gateway.hosts["erp.example"] = down
    answer = world.call("it", {})
    assert (answer["status"], answer["stale"]) == (status, bool(window))


def test_a_changed_definition_is_not_served_from_the_cache(declare):
    for field, value in (("a", 1), ("b", 2)):
        world = serve(declare(url("/"), f'value = "{field}"'), {"a": 1, "b": 2})
        assert world.call("it", {})["tool_receipts"][0]["value"] == value


def test_offline_contacts_no_url(declare):
    world = declare(url("/"))
    world.restart(config=world.app.settings.config, offline=True)
    assert (world.call("it", {})["status"], world.gateway.requests) == ("unavailable", [])


def test_a_lambda_gets_the_params_as_its_event(declare, monkeypatch):
    arn = "arn:aws:lambda:us-east-1:123456789012:function:erp"
    monkeypatch.setattr(LambdaInvoker, "__call__", lambda _, function, event: {function: event})
    world = declare(*TEXT, f'source = {{ name = "ERP", lambda = "{arn}" }}', examples=EXAMPLES)
    assert world.ask("status of pumps")["tool_receipts"][0]["value"] == {arn: {"x": "pumps"}}


def test_a_changed_file_takes_effect_at_once(office, project):
    assert "600" in office.ask("上海住宿标准是多少")["answer"]
    (project / "hotel_caps.csv").write_bytes("住宿标准\n\nCity;Limit\n上海;1.200,50\n杭州;500\n".encode("gb18030"))
    assert "1200.5" in office.ask("上海住宿标准是多少")["answer"]
    assert "500" in office.ask("杭州住宿标准是多少")["answer"]
    (project / "hotel_caps.csv").unlink()
    assert office.ask("上海住宿标准是多少")["status"] == "unavailable"


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("t_csv", "城市,day,Unit price,code\n上海市,2027/1/5,7,007\n上海市,2027/1/6,8,008\n"),
        ("t_json", '[{"城市": "shanghai", "day": "2027-01-05", "Unit price": 7, "code": "007"}]'),
    ],
)
def test_the_row_is_the_one_whose_columns_equal_the_params(declare, file, content):
    params = ['params.city = { type = "place", column = "城市" }', 'params.day.type = "date"']
    source = f'source = {{ name = "Desk", file = "{file.replace("_", ".")}" }}'
    world = declare(*params, source, 'value = { price = "Unit price", code = "code" }', **{file: content})
    (receipt,) = world.call("it", {"city": "上海", "day": "today"})["tool_receipts"]
    assert receipt["value"] == {
        "price": 7,
        "code": "007",
    }
    assert world.call("it", {"city": "北京", "day": "today"})["status"] == "not_found"


@pytest.mark.parametrize("cell", ["", "#DIV/0!", "NaN", "n/a"])
def test_a_cell_with_no_value_is_a_failure(declare, cell):
    lines = ['params.k.choices = ["Zürich"]', 'source = { name = "Desk", file = "t.csv" }', 'value.n = "n"']
    world = declare(*lines, t_csv=f"k,n\nZu\u0308rich,{cell}\nBern,2\n")
    assert world.call("it", {"k": "zurich"})["status"] == "unavailable"


def test_rows_that_disagree_give_no_single_value(declare):
    lines = ['params.k.choices = ["a"]', 'source = { name = "Desk", file = "t.csv" }']
    assert declare(*lines, 'value.n = "n"', t_csv="k,n\na,1\na,2\n").call("it", {"k": "a"})["status"] == "unavailable"
    assert len(declare(*lines).call("it", {"k": "a"})["tool_receipts"][0]["value"]) == 2


def test_a_function_gets_typed_arguments(world):
    @tool(ttl="5m", source="ERP", examples=["{grade} price of {n} {sku} on {day}"])
    async def price(
        sku: Annotated[str, Field(pattern=r"[A-Z]{2}-\d{4}")],
        day: dt.date,
        n: int = 1,
        grade: Literal["retail", "trade"] | None = None,
    ):
        """The price of a product."""
        await asyncio.sleep(0)
        return {"total": Decimal("1.10") * n, "weekday": day.isoweekday(), "grade": grade}

    world.restart(tools=[price], offline=True)
    (receipt,) = world.ask("trade price of 3 AB-1234 tomorrow")["tool_receipts"]
    assert receipt["value"] == {"total": 3.3, "weekday": 3, "grade": "trade"}


def test_a_failing_function_is_reported_without_its_message(world, monkeypatch, caplog):
    @tool(ttl="5m", source="ERP", examples=["queue length"], secrets=["TOKEN"])
    def queue():
        """The queue's length."""
        raise OSError(secret("TOKEN"))

    monkeypatch.setenv("TOKEN", TOKEN)
    world.restart(tools=[queue])
    assert world.ask("queue length")["status"] == "unavailable"
    assert "OSError at test_sources.py" in caplog.text
    assert TOKEN not in caplog.text


def test_many_askers_run_a_function_once(tmp_path, patience):
    runs, together = [], threading.Barrier(4)

    @tool(ttl="5m", source="ERP", examples=["queue length"])
    def queue():
        """The queue's length."""
        runs.append(1)
        return 3

    app = App(home=tmp_path, tools=[queue])
    with ThreadPoolExecutor(4) as pool:
        statuses = set(pool.map(lambda _: together.wait() * 0 or app.call("queue").status, range(4)))
    assert (statuses, len(runs)) == ({"answered"}, 1)


@pytest.mark.parametrize(
    ("given", "as_of"),
    [
        (20270102, "2027-01-02"),
        (20270102093000, "2027-01-02T09:30:00"),
        (1798848000, "2027-01-02T00:00:00+00:00"),
        (1798848000000, "2027-01-02T00:00:00+00:00"),
        (2027, None),
        (46389, None),
    ],
)
def test_a_date_written_as_a_number_is_no_unix_time(declare, given, as_of):
    receipts = serve(declare(url("/"), 'as_of = "at"'), {"at": given}).call("it", {})["tool_receipts"]
    assert [receipt["as_of"] for receipt in receipts] == ([as_of] if as_of else [])


def test_a_column_in_several_currencies_keeps_them(declare):
    lines = ['params.k.choices = ["a"]', 'source = { name = "Desk", file = "t.csv" }']
    world = declare(*lines, t_csv="k,cap,fee\na,€250,$5\nb,$300,7\n")
    assert world.call("it", {"k": "a"})["tool_receipts"][0]["value"] == {"k": "a", "cap": "€250", "fee": 5}
