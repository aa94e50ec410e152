"""Fees, tax, quantities, splitting and totals on top of a conversion."""

from decimal import Decimal
from pathlib import Path

from tests.support.sums import converse, failures, first_line


def test_each_case_gets_its_figure(world):
    assert failures(world, Path(__file__).with_name("steps_cases.txt")) == []


def test_a_price_is_multiplied_before_it_is_converted_and_rounded(world):
    answer = world.ask("9000 units at 3 JPY each, total in EUR on 14 January 2025")
    assert [step["op"] for step in answer["calculations"]] == ["multiply", "convert"]


def test_a_stated_rate_needs_no_receipt_and_is_said_back(world):
    answer = world.ask("10万日元按5.3算是多少人民币")
    assert first_line(answer) == "100,000 日元 × (5.3 ÷ 100) = 5,300.00 人民币。"
    assert ("100 JPY = 5.3 CNY" in answer["answer"], answer["tool_receipts"], world.invoked) == (True, [], [])


def test_an_implausible_rate_and_a_fee_of_no_direction_are_asked_about(world):
    assert world.ask("Convert 900 EUR to USD at 17")["status"] == "clarify"
    assert world.ask("1000 USD in EUR, fee 2%")["status"] == "clarify"


def test_a_gain_since_a_stated_rate_runs_to_the_latest_published(world):
    answer = world.ask("I bought 1000 USD at 6.9, how much have I lost in CNY?")
    now, then, gain = (Decimal(step["result"]) for step in answer["calculations"])
    assert (then, gain, len(answer["tool_receipts"])) == (6900, now - 6900, 1)
    assert first_line(answer).startswith("Worth more" if gain > 0 else "Worth less")


def test_a_follow_up_changes_the_day_and_keeps_the_steps(world):
    answer = converse(world, "100 EUR plus 10% tax in USD on 14 January 2025 >> and on 15 January 2025?")
    assert first_line(answer) == "Total: 113.30 USD."


def test_a_total_is_not_given_without_all_of_its_rates(world):
    world.restart(offline=True)
    answer = world.ask("100 EUR plus 500 AED in USD on 14 January 2025")
    assert (answer["status"], "Working" in answer["answer"]) == ("partial", False)


def test_a_conversion_takes_the_amount_that_an_earlier_one_came_to(world):
    day = {"date": "2025-06-13"}
    answer = world.run(
        {"tool": "fx_rate", "params": {"base": "USD", "quote": "JPY", **day}, "takes": {"amount": "first"}},
        {"tool": "fx_rate", "params": {"base": "EUR", "quote": "USD", **day}, "amount": "100", "name": "first"},
    )
    assert [calculation["result"] for calculation in answer["calculations"]] == ["115.12", "16594"]
