"""The user's tools and settings, beside the built-in tools."""

import json
from pathlib import Path

import pytest

from tests.support.declared_fixtures import taker
from tests.support.door_fixtures import CONFIG
from tool_receipts import App, SettingsError
from tool_receipts.declared.routing import learning

SOURCE = 'source = { name = "ERP", url = "https://erp.example/" }'
CASES = Path(__file__).parents[1] / "understanding/cases"


@pytest.mark.parametrize(
    ("examples", "own", "other"),
    [
        (["what time is the next shuttle?"], "What time does the next shuttle leave", "what time is it in Tokyo"),
        (["机房现在温度多少", "查一下机房温度"], "机房温度是多少", "上海现在温度多少"),
        (["我今年还能休几天假"], "我今年还能休几天假", "今年国庆放几天假"),
        (["美元账户余额是多少"], "查一下美元账户的余额", "美元汇率是多少"),
    ],
)
def test_a_tool_wins_its_own_questions_and_no_built_in_ones(declare, examples, own, other):
    world = declare(SOURCE, examples=examples)
    assert (taker(world, own), taker(world, other) == "it") == ("it", False)


def test_the_built_in_tools_keep_their_cases(office):
    rows = [json.loads(line) for line in (CASES / "plans/hard.jsonl").read_text("utf-8").splitlines()]
    assert [row["q"] for row in rows if taker(office, row["q"]) in office.app.project.tools] == []


def test_to_documents_and_disable_hold_for_built_in_tools(declare):
    world = declare(SOURCE, top='disable = ["weather"]\nto_documents = ["我们用的美元汇率是多少"]')
    asked = ("我们用的美元汇率是多少呢", "美元汇率是多少", "明天上海下不下雨")
    assert [taker(world, question) for question in asked] == [None, "fx_rate", None]


def test_rates_reach_the_exchange_rate_tool(declare):
    top = 'rates.treasury = { name = "Group Treasury", words = ["记账汇率"], file = "rates.csv" }'
    world = declare(SOURCE, top=top, rates_csv="date,base,quote,rate\n2027-01-01,USD,CNY,7.05\n")
    assert world.ask("美元的记账汇率是多少")["tool_receipts"][0]["value"] == 7.05


def test_a_wrong_kind_of_rate_fails_at_start(declare):
    with pytest.raises(SettingsError, match=r"config\.toml: rates\.own"):
        declare(SOURCE, top='rates.own.name = "Treasury"')


@pytest.mark.parametrize(
    ("question", "tools"),
    [("总部明天天气怎么样", ["weather"]), ("AB-1234还有多少库存？另外100美元是多少人民币", ["stock_level", "fx_rate"])],
)
def test_they_take_an_alias_and_their_own_part_of_a_question(office, question, tools):
    assert [call["tool"] for call in office.app.plan(question, user="alice")["calls"]] == tools


def test_a_tool_with_a_built_in_ones_name_and_own_rates_are_compiled(run, started, monkeypatch):
    started(f'[tools.calendar]\ndescription = "Orders."\nttl = "1m"\nexamples = ["order queue length"]\n{SOURCE}\n')
    started('[rates.own]\nname = "Treasury"\nwords = ["记账汇率"]\nfile = "rates.csv"\n')
    Path("mine/rates.csv").write_text("date,base,quote,rate\n2020-01-01,USD,CNY,7.05\n")
    assert run("template", "--config", CONFIG, "--out", "stack")[0] == 0
    monkeypatch.delattr(learning, "learn")
    compiled = "stack/functions/{}/tool_receipts_project/compiled.json"
    router, function = (App(config=compiled.format(name)) for name in ("router", "fx_rate"))
    assert router.plan("order queue length")["calls"] == [{"tool": "calendar", "params": {}}]
    (call,) = router.plan("美元的记账汇率是多少")["calls"]
    assert function.invoke("fx_rate", {"params": call["params"]})["receipt"]["value"] == 7.05


def test_a_code_outweighs_the_weathers_words(declare):
    lines = (r"params.truck.pattern = 'TR-\d{3}'", SOURCE.replace('/"', '/{truck}"'))
    world = declare(*lines, examples=["{truck} 现在多少度", "cargo temperature of {truck}"])
    assert {taker(world, question) for question in ("TR-101现在几度", "TR-102 temperature now")} == {"it"}
    assert world.ask("engine of TR-101, what is the temperature?")["tool_receipts"] == []


def test_the_letters_of_a_code_are_no_place(world):
    for question in ("temperature of TR-1011", "temperature of TR", "weather in LA-4455", "NY-1234的天气"):
        assert [call for call in world.app.plan(question)["calls"] if "city" in call["params"]] == []
