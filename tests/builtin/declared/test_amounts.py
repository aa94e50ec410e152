"""A declared tool's money value, converted and worked on by the built-in tools."""

import pytest

from tool_receipts import SettingsError

TOOLS = """
[tools.hotel]
description = "The nightly hotel limit in a city."
ttl = "1d"
examples = ["{city}住宿标准是多少", "hotel limit in {city}"]
params.city = { choices = ["上海", "北京"] }
source = { name = "Travel desk", file = "caps.csv" }
unit.limit = "CNY"

[tools.price]
description = "The price of a product."
ttl = "1d"
examples = ["{sku}多少钱", "{sku}的价格", "what is the price of {sku}", "how much does {sku} cost"]
params.sku = { pattern = '[A-Z]{2}-\\d{4}' }
source = { name = "Sales", file = "prices.csv" }
unit.price = "EUR"

[tools.balance]
description = "The balance of my account in a currency."
ttl = "1m"
examples = ["what is my {currency} balance", "我的{currency}余额是多少"]
params.currency = { type = "currency" }
source = { name = "Bank", file = "balances.csv" }
unit.balance = "{currency}"

[tools.invoice]
description = "An invoice's amounts."
ttl = "1m"
examples = ["how much is invoice {number}", "发票{number}金额是多少"]
params.number = { pattern = 'INV\\d{3}' }
source = { name = "Books", file = "invoices.csv" }
unit = { net = "元", gross = "元" }

[rates.own]
name = "Treasury"
words = ["记账汇率", "treasury rate"]
file = "rates.csv"
"""
FILES = {
    "caps_csv": "city,limit\n上海,600\n北京,650\n",
    "prices_csv": "sku,price\nAB-1234,12.5\nCD-5678,on request\n",
    "balances_csv": "currency,balance\nUSD,1000\nCNY,20\n",
    "invoices_csv": "number,net,gross\nINV001,100,113\n",
    "rates_csv": "date,base,quote,rate\n2027-01-01,USD,CNY,7.5\n",
}


@pytest.fixture
def ask(declare):
    world = declare('source = { name = "ERP", url = "https://erp.example/" }', TOOLS, examples=["zorble"], **FILES)

    def ask(conversation):
        *history, query = conversation.split(" >> ")
        return world.ask(query, history=history)

    return ask


def outcome(answer):
    """Each calculation in short. A rate's figure is the stand-in provider's affair."""
    steps = [
        f"{it['inputs']['a']['value']} {it['inputs']['a']['unit']} to {it['unit']}"
        if it["op"] == "convert"
        else f"{it['result']} {it.get('unit', '')}".strip()
        for it in answer["calculations"]
    ]
    return answer["status"], "; ".join(steps)


def test_a_money_value_feeds_a_conversion_or_a_sum(ask):
    expected = {
        "price of AB-1234 in USD": "12.5 EUR to USD",
        "what's the USD price of AB-1234?": "12.5 EUR to USD",
        "convert the price of AB-1234 to yen": "12.5 EUR to JPY",
        "AB-1234的美元价格": "12.5 EUR to USD",
        "上海住宿标准折合多少美元": "600 CNY to USD",
        "上海住宿标准是多少美元": "600 CNY to USD",
        "北京住宿标准是多少，换成欧元呢": "650 CNY to EUR",
        "hotel limit in Beijing, how much is that in USD": "650 CNY to USD",
        "hotel limit in Shanghai in USD and EUR": "600 CNY to USD; 600 CNY to EUR",
        "hotel limit in Shanghai and Beijing in USD": "600 CNY to USD; 650 CNY to USD",
        "hotel limit in Shanghai in CNY": "",
        "上海住宿标准是多少元": "",
        "my USD balance in CNY": "1000 USD to CNY",
        "我的美元余额折合多少人民币": "1000 USD to CNY",
        "my USD balance >> how much is that in CNY": "1000 USD to CNY",
        "my USD and CNY balance": "",
        "3 nights at the Shanghai limit": "1800 CNY",
        "上海住宿标准，住3晚一共多少": "1800 CNY",
        "I'm staying three nights. What's the total hotel limit in Shanghai?": "1800 CNY",
        "3 nights at the Shanghai limit in USD": "1800 CNY; 1800 CNY to USD",
        "how much do 20 AB-1234 cost": "250 EUR",
        "买20个AB-1234要多少钱": "250 EUR",
        "AB-1234的价格打八折是多少": "10 EUR; 2.5 EUR",
        "price of AB-1234 plus 20% VAT": "2.5 EUR; 15 EUR",
        "what is 15% of the hotel limit in Shanghai": "90 CNY",
        "hotel limit in Beijing >> in USD?": "650 CNY to USD",
        "上海住宿标准是多少 >> 折合多少美元": "600 CNY to USD",
        "hotel limit in Beijing in USD >> and Shanghai?": "600 CNY to USD",
        "hotel limit in Beijing in USD >> hotel limit in Shanghai": "",
        "上海住宿标准是多少 >> 住3晚呢 >> 那北京呢": "1950 CNY",
        "how much is invoice INV001 gross in USD": "113 CNY to USD",
        "发票INV001金额折合多少美元 >> 1": "100 CNY to USD",
    }
    found = {question: outcome(ask(question)) for question in expected}
    assert found == {question: ("answered", steps) for question, steps in expected.items()}


def test_words_that_name_another_value_are_never_worked_on(ask):
    questions = [
        "meal limit in Shanghai in USD",
        "3 nights at the Shanghai meal limit",
        "wholesale price of AB-1234 plus 20% VAT",
        "wholesale price of AB-1234 times 3 in USD",
        "last year's price of AB-1234 in USD",
        "what will the price of AB-1234 be in USD",
        "hotel limit in Shanghai for 3 people",
        "hotel limit in Shanghai after 3 nights",
        "上海第3晚的住宿标准是多少",
        "price of AB-1234 in 2019",
        "AB-1234的价格满300减50是多少",
        "how much is invoice INV001 in USD",
        "price of 3 AB-1234 and CD-5678",
        "total price of AB-1234 and CD-5678",
        "price of AB-1234 in the US",
    ]
    found = {question: outcome(ask(question)) for question in questions}
    assert {question: it for question, it in found.items() if it[0] == "answered" or it[1]} == {}


def test_a_question_for_a_rate_stays_one(ask):
    for question in ("上海住宿标准是多少 >> 美元汇率呢", "北京住宿标准是多少，美元现在多少"):
        assert outcome(ask(question)) == ("answered", "")
    assert outcome(ask("hotel limit in Beijing >> 100 USD in EUR")) == ("answered", "100 USD to EUR")


def test_each_figure_rests_on_its_receipt(ask):
    answer = ask("hotel limit in Shanghai in USD at the treasury rate")
    hotel, rate = answer["plan"]["calls"]
    assert (hotel["name"], rate["takes"], "amount" in rate) == ("limit", {"amount": "limit"}, False)
    (conversion,) = answer["calculations"]
    assert (conversion["inputs"]["a"]["evidence"], conversion["result"]) == ("/tool_receipts/0/value/limit", "80.00")


def test_a_unit_may_be_a_params_currency(ask, declare):
    assert ask("my USD balance")["tool_receipts"][0]["unit"] == {"balance": "USD"}
    with pytest.raises(SettingsError, match=r"unit: \{currency\} is no param"):
        declare('source = { name = "ERP", url = "https://erp.example/" }', 'unit = "{currency}"')


def test_a_value_that_is_no_number_or_is_not_found_is_not_worked_on(ask):
    answer = ask("price of CD-5678 in USD")
    assert (outcome(answer), "price is not one number" in answer["answer"]) == (("partial", ""), True)
    assert outcome(ask("price of EF-9999 in USD")) == ("not_found", "")


def test_a_value_is_multiplied_by_a_measure_that_only_its_tool_names(declare):
    lines = ('source = { name = "Office", file = "fees.csv" }', 'unit.fee = "CNY/term"', 'say.zh = "每学期 {fee} 元"')
    examples = ["price of the {course} course", "{course}课的价格"]
    choices = 'params.course.choices = { piano = ["钢琴"] }'
    world = declare(*lines, choices, examples=examples, fees_csv="course,fee\npiano,3200\n")
    for question in ("price of the piano course for 3 terms", "钢琴课三个学期的价格"):
        assert outcome(world.ask(question)) == ("answered", "9600 CNY")
