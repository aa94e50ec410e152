"""A document's figure, converted at the rate that was asked for."""

from pathlib import Path

import pytest

from tool_receipts_local.indexing.builder import build

DOCUMENTS = Path(__file__).parents[3] / "samples" / "documents"
YEAR_2024, YEAR_2025 = ("2024-01-01", "2024-12-31"), ("2025-01-01", "2025-12-31")


@pytest.fixture
def ask(world):
    build(DOCUMENTS, world.index)

    def ask(conversation):
        *history, query = conversation.split(" >> ")
        return world.ask(query, history=history)

    return ask


def converted(answer):
    return [(each["result"], each["unit"]) for each in answer["calculations"] if each["op"].startswith("convert")]


@pytest.mark.parametrize(
    ("conversation", "days"),
    [
        ("2024年和2025年营业收入分别按当年平均汇率折合成美元", [YEAR_2024, YEAR_2025]),
        ("2024年和2025年营业收入分别按年末汇率折合成美元", [("2024-12-31", None), ("2025-12-31", None)]),
        ("2025年营业收入按年初汇率折合成美元", [("2024-12-31", None)]),
        ("2025年末货币资金按年初汇率折合成美元", [("2024-12-31", None)]),
        ("2025年营业收入按2024年末汇率折合成美元", [("2024-12-31", None)]),
        ("What was revenue in 2025 in US dollars at the average rate?", [YEAR_2025]),
        ("What was revenue in 2025 in US dollars at the rate on 30 June 2025?", [("2025-06-30", None)]),
        ("2025年营业收入按年末汇率折合成美元 >> 按平均汇率呢", [YEAR_2025]),
        ("2025年营业收入按年末汇率折合成美元 >> 那2024年呢", [("2024-12-31", None)]),
        ("What was 2025 revenue in euros? >> and at the average rate?", [YEAR_2025]),
        ("What was 2025 revenue in euros at the year-end rate? >> and at the average rate?", [YEAR_2025]),
    ],
)
def test_each_figure_takes_the_rate_that_was_asked_for(ask, conversation, days):
    answer = ask(conversation)
    asked = [(each["params"].get("date"), each["params"].get("end_date")) for each in answer["tool_receipts"]]
    assert (answer["status"], sorted(asked)) == ("answered", days)


def test_a_named_kind_of_rate_is_used_or_refused(ask):
    (receipt,) = ask("2025年营业收入按年末中间价折合成美元")["tool_receipts"]
    assert (receipt["params"]["kind"], receipt["params"]["date"]) == ("central_parity", "2025-12-31")
    refused = ask("2025年营业收入按年末中间价折合成新台币")
    assert (refused["tool_receipts"], "没有中间价" in refused["answer"]) == ([], True)


def test_a_sum_converts_alike_from_a_document_and_from_a_question(ask):
    cited, typed = ask("2025年营业收入按平均汇率折合成美元"), ask("128650万人民币按2025年平均汇率折合多少美元")
    assert converted(cited) == converted(typed) != []


@pytest.mark.parametrize(
    ("conversation", "codes"),
    [
        ("2025年营业收入折合多少万美元", ["USD"]),
        ("What was 2025 revenue? >> in pounds?", ["GBP"]),
        ("What was 2025 revenue? >> In dollars?", ["USD"]),
        ("What was 2025 revenue in yen at the average rate?", ["JPY"]),
        ("What was 2025 revenue in USD and JPY?", ["USD", "JPY"]),
        ("2025年营业收入折合成美元是多少，明天上海天气怎么样", ["USD"]),
        ("2025年营业收入折合成美元是多少？明天A股开市吗？", ["USD"]),
    ],
)
def test_every_currency_asked_for_is_given(ask, conversation, codes):
    answer = ask(conversation)
    assert (answer["status"], [code for _, code in converted(answer)]) == ("answered", codes)
    assert len(answer["tool_receipts"]) == len(answer["plan"]["calls"])


def test_the_answer_is_counted_in_the_scale_asked_for(ask):
    assert "18,375.89 万美元（183,758,90" in ask("2025年营业收入按年末汇率折合多少万美元")["answer"]
