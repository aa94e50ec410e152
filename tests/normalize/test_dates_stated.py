"""The periods that a heading or a title states outright."""

import pytest

from tool_receipts.normalize.dates.stated import find_stated
from tool_receipts.normalize.text import fold


def stated(text):
    return [(text[each.start : each.end], each.year, each.months or each.day) for each in find_stated(fold(text))]


@pytest.mark.parametrize(
    ("phrase", "year", "part"),
    [
        ("2024年度", 2024, None),
        ("二〇二四年", 2024, None),
        ("1925", 1925, None),
        ("25年", 2025, None),
        ("Fiscal 2019", 2019, None),
        ("2024年下半年", 2024, (7, 12)),
        ("2H24", 2024, (7, 12)),
        ("third quarter", None, (7, 9)),
        ("前三季度", None, (1, 9)),
        ("9M24", 2024, (1, 9)),
        ("一至三月", None, (1, 3)),
        ("Sept. 2024", 2024, (9, 9)),
        ("2024-9", 2024, (9, 9)),
        ("29 February", None, "02-29"),
        ("31 Dec 19", 2019, "12-31"),
        ("13/02/2024", 2024, "02-13"),
        ("01/02/2024", 2024, None),
    ],
)
def test_a_period_is_read_whole(phrase, year, part):
    assert stated(f"合计 {phrase} total") == [(phrase, year, part)]


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("from Q1 to Q2", ["Q1", "Q2"]),
        ("2018-2019", ["2018", "2019"]),
        ("2019 2018", ["2019", "2018"]),
        ("2024年1月1日至6月30日", ["2024年1月1日", "6月30日"]),
        ("12月31日本集团", ["12月31日"]),
        ("2024 人民币千元", ["2024"]),
        ("2025-03-01,101", ["2025-03-01"]),
        ("3月5家", ["3月"]),
        ("Jan-24", ["Jan"]),
        ("2024年2月30日", ["2024年2月"]),
    ],
)
def test_only_what_is_sure_is_joined(text, phrases):
    assert [phrase for phrase, _, _ in stated(text)] == phrases


@pytest.mark.parametrize(
    "text",
    [
        *("last year", "明天", "Friday", "$2019", "2019.5", "2019%", "1940万元", "2105", "Level 1/2", "clause 1.2.10"),
        *("10年", "20年以上", "$40,000 may be paid", "the last 10 fiscal years", "13月"),
    ],
)
def test_amounts_lengths_and_days_from_today_are_not_stated(text):
    assert stated(text) == []
