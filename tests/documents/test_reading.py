"""Numbers, units and periods as documents print them."""

import random
from decimal import Decimal

import pytest

from tool_receipts.documents.embedded.tables.period_names import in_words
from tool_receipts.normalize.money_units import find_amounts, read_unit
from tool_receipts.normalize.printed import is_printed, read_printed
from tool_receipts.normalize.reporting_periods import Period, find_mentions, period_of, span_of
from tool_receipts.normalize.text import fold


@pytest.mark.parametrize(
    ("text", "with_point", "with_comma"),
    [
        ("1,234.50", "1234.50", None),
        ("(252,700)", "-252700", "-252.700"),
        ("$(89.7)", "-89.7", None),
        ("(11.2)%", "-11.2", None),
        ("－１２", "-12", "-12"),
        ("−3.5", "-3.5", None),
        ("1.234,56", None, "1234.56"),
        ("1 234 567", "1234567", "1234567"),
        ("12,34,567", "1234567", None),
        ("120-", "-120", "-120"),
        ("1.5E+3", "1500", None),
    ],
)
def test_a_printed_number(text, with_point, with_comma):
    number = read_printed(text)
    assert (number.with_point, number.with_comma) == tuple(each and Decimal(each) for each in (with_point, with_comma))


@pytest.mark.parametrize("text", ["", "-", "n/a", "1,23,4", "(12", "1.2.3"])
def test_what_is_no_number(text):
    assert read_printed(text) is None


@pytest.mark.parametrize(
    ("value", "printed", "quote", "holds"),
    [
        ("1234", "1,234", "| 收入 | 1,234 |", True),
        ("234", "234", "收入,100,234", True),
        ("-1904.75", "-1904.75", "1500.5,-1904.75,净利润", True),
        ("5", "5", "共5，100人参加", True),
        ("1235", "1,234", "| 收入 | 1,234 |", False),
        ("234", "234", "| 收入 | 1,234 |", False),
        ("12", "12", "| 收入 | 12.5 |", False),
        ("12", "12", "| 收入 | (12) |", False),
        ("12", "12", "| 收入 | -12 |", False),
        ("12", "(12)", "| 收入 | (12) |", False),
    ],
)
def test_only_the_whole_number_with_its_sign_is_printed(value, printed, quote, holds):
    assert is_printed(value, printed, quote) is holds


@pytest.mark.parametrize(
    ("text", "power", "currency"),
    [
        ("单位：万元", 4, "元"),
        ("营业收入(百万元)", 6, "元"),
        ("單位：新台幣仟元", 3, "TWD"),
        ("单位：元 币种：人民币", 0, "CNY"),
        ("万美元", 4, "USD"),
        ("RMB’000", 3, "CNY"),
        ("USD loans, RMB’Million", 6, "CNY"),
        ("€m", 6, "EUR"),
        ("(in thousands)", 3, ""),
        ("(人民幣百萬元,百分比除外)", 6, "CNY"),
        ("业务单元", None, ""),
    ],
)
def test_a_unit(text, power, currency):
    assert read_unit(text)[1:] == (power, currency)


def test_amounts_in_prose():
    found = find_amounts("2025年收入12.5亿元，另有3,000万美元；a loan of US$3.2 million, and 40 people.")
    assert [(each.printed, *each.unit[1:]) for each in found] == [
        ("12.5", 8, "元"),
        ("3,000", 4, "USD"),
        ("3.2", 6, "USD"),
    ]


@pytest.mark.parametrize(
    ("header", "words", "last_day"),
    [
        ("2024E", "2024年", "2024-12-31"),
        ("本期发生额", "2025年", "2025-12-31"),
        ("上年同期", "2024年", "2024-12-31"),
        ("年初余额", "2025年初", "2024-12-31"),
        ("2025年1月1日", "2025年初", "2024-12-31"),
        ("2024 年 1—6 月", "2024年上半年", "2024-06-30"),
        ("第三季度", "2025年第三季度", "2025-09-30"),
        ("截至二〇二四年三月三十一日止三個月", "2024年第一季度", "2024-03-31"),
        ("Six months ended 30 June|2024", "2024年上半年", "2024-06-30"),
        ("April 26, 2019", "截至2019年4月26日", "2019-04-26"),
        ("FY19", "2019年", "2019-12-31"),
        ("1Q24", "2024年第一季度", "2024-03-31"),
        ("31.12.2023", "2023年12月31日", "2023-12-31"),
        ("FY2023/24", "2024年", "2024-12-31"),
        ("24E", "2024年", "2024-12-31"),
        ("二零二四年中期报告", "2024年上半年", "2024-06-30"),
        ("Jan-Jun 2024", "2024年上半年", "2024-06-30"),
        ("Q4'19", "2019年第四季度", "2019-12-31"),
        ("民國113年", "2024年", "2024-12-31"),
    ],
)
def test_a_header_in_the_report_for_2025(header, words, last_day):
    period = period_of(find_mentions(fold(header)), Period(2025))
    assert (in_words(period).zh, str(span_of(period)[1])) == (words, last_day)


def test_no_text_breaks_the_parsers():
    chance = random.Random(1)
    pieces = [
        *"0123456789,.()-%$ 年月日/万元季度十二三",
        "2024",
        "Q",
        "H",
        "Feb ",
        "期初",
        "months ended",
        "fy",
        "²",
        "٣",
    ]
    for _ in range(3000):
        text = "".join(chance.choices(pieces, k=chance.randrange(1, 9)))
        read_unit(text), find_amounts(text)
        if period := period_of(find_mentions(fold(text)), Period(2025)):
            assert in_words(period).en
        if (number := read_printed(text)) and number.with_point is not None:
            assert is_printed(str(number.with_point), number.text, f"| x | {number.text} |")
