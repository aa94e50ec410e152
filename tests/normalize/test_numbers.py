import random
from decimal import Decimal

import pytest

from tool_receipts.normalize.numbers import find_numbers, read_number
from tool_receipts.normalize.text import fold

VALUES = """
一万五 = 15000 | 一万零五 = 10005 | 两百五 = 250 | 3.5万 = 35000 | 8万6 = 86000 | 3千5 = 3500 | 3 万 = 30000
1,000万 = 10000000 | 1.2亿 = 120000000 | 1亿2千万 = 120000000 | 一万亿 = 1000000000000 | 半万 = 5000 | 万五 = 15000
壹佰 = 100 | 壹萬貳仟叁佰 = 12300 | 兩萬 = 20000 | 廿三 = 23 | 二〇二五 = 2025 | 一点五万 = 15000 | 零点五 = 0.5
九块九 = 9.9 | 三块五毛 = 3.5 | 三块五毛二 = 3.52 | 十块零五分 = 10.05 | 两蚊半 = 2.5 | 五毛 = 0.5 | 3元5角 = 3.5
2.5k = 2500 | 1.2M = 1200000 | 10w = 100000 | 2k5 = 2500 | 1.5 bn = 1500000000 | 25 lakh = 2500000 | 5 grand = 5000
1,234.50 = 1234.50 | 1.234,56 = 1234.56 | 1 234,56 = 1234.56 | 1'000 = 1000 | 1,00,000 = 100000 | 12,5 = 12.5
1.234.567 = 1234567 | 50.000 = 50000 | 7.123 = 7.123 | 0,125 = 0.125 | .5 = 0.5 | １２３ = 123 | 0 = 0
a hundred = 100 | one hundred and five = 105 | twenty-five hundred = 2500 | two and a half million = 2500000
half a million = 500000 | a million and a half = 1500000 | three point one four = 3.14 | 2 hundred thousand = 200000
2 million 500 thousand = 2500000 | one thousand, two hundred = 1200 | quarter of a million = 250000
"""


def found(text):
    return [(text[start:end], value if value is None else str(value)) for start, end, value in find_numbers(fold(text))]


@pytest.mark.parametrize(
    ("text", "value"), [case.split(" = ") for line in VALUES.strip().splitlines() for case in line.split(" | ")]
)
def test_a_number_is_read_whole(text, value):
    assert found(text) == [(text, value)]
    assert read_number(fold(f" {text} ")) == Decimal(value)


@pytest.mark.parametrize(
    "text",
    [
        *[
            "三四百",
            "七八十",
            "几千",
            "十几万",
            "三千多",
            "100多万",
            "一万几",
            "1.2.3",
            "2026,300",
            "1e5",
            "1½",
            "9" * 50,
        ],
        *["two fifty", "a few thousand", "hundreds"],
    ],
)
def test_a_rough_or_broken_number_is_seen_but_not_understood(text):
    assert found(text) == [(text, None)]


@pytest.mark.parametrize(
    "text", ["万一下雨", "查一下", "一共", "千万别", "三亚", "千叶", "大陆", "几块", "someone", "grand hotel"]
)
def test_words_are_not_numbers(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("下周三一百美元", [("一百", "100")]),
        ("三千多少美元", [("三千", "3000")]),
        ("100多美元", [("100多", None)]),
        ("100块一晚", [("100", "100"), ("一", "1")]),
        ("三百一晚", [("三百", "300"), ("一", "1")]),
        ("九块九美元", [("九块九", "9.9")]),
        ("每百日元", [("百", "100")]),
        ("HK$1.2m to USD", [("1.2m", "1200000")]),
        ("100kUSD", [("100k", "100000")]),
        ("100KRW", [("100", "100")]),
        ("5km", [("5", "5")]),
        ("Oct 3 100 USD", [("3", "3"), ("100", "100")]),
        ("between one and 2", [("one", "1"), ("2", "2")]),
    ],
)
def test_a_number_takes_only_what_belongs_to_it(text, numbers):
    assert found(text) == numbers


@pytest.mark.parametrize("text", ["", "100美元", "1 and 2", "about 5"])
def test_read_number_wants_nothing_else(text):
    assert read_number(text) is None


def in_chinese(number):
    for size, unit in ((10**8, "亿"), (10**4, "万"), (1000, "千"), (100, "百"), (10, "十")):
        if number >= size:
            count, rest = divmod(number, size)
            tail = ("零" if rest < size // 10 else "") + in_chinese(rest) if rest else ""
            return in_chinese(count) + unit + tail
    return "零一二三四五六七八九"[number]


def test_any_whole_number_reads_back():
    rng = random.Random(1)
    for _ in range(1000):
        number = int("1" + "".join(rng.choices("0000123456789", k=rng.randint(1, 11)))) * rng.randint(1, 9)
        assert read_number(in_chinese(number)) == read_number(f"{number:,}") == number


def test_no_text_raises_and_spans_never_overlap():
    pieces = [*"0125一两五十百千万亿零点半几多块毛分元廿壹.,' -kmw$²٣", "000", " and ", "a ", "half ", "one ", "point "]
    pieces += ["hundred ", "million ", "twenty ", "few ", " and a half"]
    rng = random.Random(2)
    for _ in range(5000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 10)))
        end = 0
        for number in find_numbers(text):
            assert end <= number.start < number.end <= len(text), text
            end = number.end
