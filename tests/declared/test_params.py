"""It is Tuesday 5 January 2027 in Shanghai."""

import random

import pytest

SOURCE = 'source = { name = "ERP", url = "https://erp.example/?x={x}" }'
DATE, PERIOD, PLACE, CURRENCY, MONEY, NUMBER, INTEGER, TEXT = (
    f'type = "{kind}"' for kind in ("date", "period", "place", "currency", "money", "number", "integer", "text")
)
TEAMS = 'choices = { IT = ["信息部", "tech"], "人事" = "HR" }'


@pytest.fixture
def quota(declare):
    return lambda param: declare(f"params.x = {{ {param} }}", SOURCE, examples=["zorb quota for {x}", "{x}的配额多少"])


@pytest.mark.parametrize(
    ("param", "said", "value"),
    [
        (DATE, "tomorrow", "2027-01-06"),
        (DATE, "上周五", "2027-01-01"),
        (DATE + ', prefer = "past"', "3 March", "2026-03-03"),
        (PERIOD, "上个月", "2026-12-01/2026-12-31"),
        (PLACE, "東京", "Tokyo"),
        (PLACE + ', lang = "zh"', "Shanghai", "上海"),
        (PLACE, "Paris, Texas", "Paris, Texas, United States"),
        (PLACE, "Japan", "Japan"),
        (CURRENCY, "港币", "HKD"),
        (CURRENCY, "Swiss francs", "CHF"),
        (MONEY, "€1,250.50", "1250.50 EUR"),
        (MONEY, "三万日元", "30000 JPY"),
        (MONEY, "五万元", "50000 CNY"),
        (NUMBER, "-2.5", -2.5),
        (INTEGER, "一千二", 1200),
        (TEXT, "Data Platform", "Data Platform"),
        (TEXT, "华东事业群", "华东事业群"),
        (TEAMS, "信息部", "IT"),
        (TEAMS, "人事", "HR"),
        ("pattern = '^[A-Z]{3}$'", "PVG", "PVG"),
        (r"pattern = '(?i)so\d+'", "So12", "So12"),
        (r"pattern = '\d{6}'", "004217", "004217"),
    ],
)
def test_a_question_and_a_structured_call_give_the_same_value(quota, param, said, value):
    world = quota(param)
    asked = world.ask(f"what is the zorb quota for {said}?" if said.isascii() else f"请问{said}的配额是多少")
    for answer in (asked, world.call("it", {"x": said}), world.call("it", {"x": value})):
        assert (answer["status"], answer["tool_receipts"][0]["params"]) == ("answered", {"x": value})


@pytest.mark.parametrize(
    ("param", "said"),
    [
        (DATE + ', default = "today"', "next month"),
        (DATE, "30 February"),
        (PLACE + ', default = "Shanghai"', "Zorbville"),
        (PLACE, "Springfield"),
        (CURRENCY, "kronor or krone"),
        (MONEY, "500"),
        (INTEGER, "2.5"),
        (NUMBER + ", maximum = 10", "11"),
        (TEAMS + ', default = "IT"', "legal"),
        (TEAMS, "it"),
    ],
)
def test_a_doubtful_value_is_asked_about(quota, param, said):
    assert quota(param).ask(f"zorb quota for {said}")["status"] in ("clarify", "partial")


def test_a_default_is_said_and_an_optional_param_left_out(quota):
    answer = quota(DATE + ', default = "today"').ask("zorb quota")
    assert answer["assumptions"] == ["No date was given, so 2027-01-05 is used."]
    (receipt,) = quota(DATE + ", optional = true").ask("zorb quota")["tool_receipts"]
    assert (receipt["params"], receipt["source"]["endpoint"]) == ({}, "https://erp.example/")


@pytest.mark.parametrize(
    ("earlier", "reply"), [("zorb quota", "Data Platform"), ("zorb quota for Sales", "what about Data Platform?")]
)
def test_free_text_is_taken_from_a_fragment(quota, earlier, reply):
    answer = quota(TEXT).ask(reply, history=[earlier])
    assert answer["tool_receipts"][0]["params"] == {"x": "Data Platform"}


@pytest.mark.parametrize("question", ["freight from Ningbo to Hamburg", "freight to Hamburg from Ningbo"])
def test_two_params_of_a_kind_go_by_the_word_before(declare, question):
    source = 'source = { name = "ERP", url = "https://erp.example/{a}/{b}" }'
    world = declare(f"params.a.{PLACE}", f"params.b.{PLACE}", source, examples=["freight from {a} to {b}"])
    assert world.ask(question)["tool_receipts"][0]["params"] == {"a": "Ningbo", "b": "Hamburg"}


@pytest.mark.parametrize("param", [DATE, PERIOD, PLACE, CURRENCY, MONEY, NUMBER, TEXT, TEAMS, r"pattern = '[a-z]\d+'"])
def test_any_value_gets_an_answer_that_verifies(quota, param):
    world, chance = quota(param), random.Random(3)
    pieces = [*"{}$%/.,-?# 1a９İ\n不和", "{x}", "..", "1e999", "美元", "明天", "上海", " and ", "tech", "9" * 30]
    for _ in range(25):
        said = "".join(chance.choices(pieces, k=chance.randint(1, 6)))
        assert "seal" in world.ask(f"zorb quota for {said}", history=["zorb quota"])
        assert world.call("it", {"x": said}).get("code", "bad_request") == "bad_request"


@pytest.mark.parametrize(
    ("question", "hour"), [("明天下午三点有空位吗", "下午三点"), ("free desks tomorrow at 3pm", "3pm")]
)
def test_a_date_takes_the_day_and_says_the_hour_back(declare, question, hour):
    source = 'source = { name = "Desks", url = "https://erp.example/{day}" }'
    world = declare('params.day.type = "date"', source, examples=["{day}有空位吗", "free desks {day}"])
    answer = world.ask(question)
    (unread,) = answer["plan"]["unread"]
    assert (answer["status"], unread.removeprefix("at ")) == ("partial", hour)


@pytest.mark.parametrize(
    ("question", "status"),
    [
        ("postage for 5 kg please", "answered"),
        ("postage for 5", "answered"),
        ("寄3公斤的邮费", "answered"),
        ("postage for 5 lb", "clarify"),
        ("寄3斤的邮费", "clarify"),
        ("寄3公里的邮费", "clarify"),
    ],
)
def test_a_number_in_another_measure_is_asked_about(declare, question, status):
    world = declare('params.x.type = "number"', SOURCE, examples=["postage for {x} kg", "寄{x}公斤邮费多少"])
    assert world.ask(question)["status"] == status
