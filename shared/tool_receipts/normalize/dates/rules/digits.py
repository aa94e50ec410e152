"""Dates written wholly in digits."""

from tool_receipts.normalize.dates.chart import rule
from tool_receipts.normalize.dates.combine import in_month, in_year, numbered_year, weakly, within
from tool_receipts.normalize.dates.meaning import When
from tool_receipts.normalize.dates.rules.absolute import day_month_year


def _in_digits(first: int, second: int, number: int | None = None) -> When | None:
    """Month first, unless that is impossible."""
    month_number, day = (first, second) if first <= 12 else (second, first)
    dated = within(in_year("month", month_number), in_month(day))
    return dated if number is None or dated is None else within(numbered_year(number), dated)


@rule("date", "Yyyy dash Figure dash Figure", "Yyyy slash Figure slash Figure", "Yyyy dot Figure dot Figure", rank=0)
@rule("date", "Yyyy Figure Figure", "Yyyy nian Figure sep Figure hao?", rank=0)
def digits_year_first(number: int, month_number: int, day: int) -> When | None:
    """2026-03-02, 2026/3/2."""
    return day_month_year(in_month(day), in_year("month", month_number), number)


@rule("date", "Yyyymmdd")
def digits_compact(digits: int) -> When | None:
    number, month_number, day = digits // 10000, digits // 100 % 100, digits % 100
    return digits_year_first(number, month_number, day) if 1 <= month_number <= 12 and 1 <= day <= 31 else None


@rule("date", *(f"Figure {mark} Figure {mark} Yyyy|Yy" for mark in ("dash", "slash", "dot")), rank=0)
@rule("date", "Figure slash Figure comma Yy", "Yy Yy Yyyy", rank=0)
def digits_year_last(first: int, second: int, number: int) -> When | None:
    """02/22/2016, 21-04-16, 13.5.2015."""
    if first > 31 and number <= 31:
        return digits_year_first(first, second, number)
    return _in_digits(first, second, number)


def _could_be_month_and_day(first: int, second: int) -> bool:
    return 1 <= min(first, second) <= 12 and max(first, second) <= 31


@rule("date", "Figure slash Figure", "Figure sep Figure hao", rank=0)
def digits_without_year(first: int, second: int) -> When | None:
    """4/22, 10.1号. 1/2 and 24/7 usually mean something else."""
    dated = _in_digits(first, second) if _could_be_month_and_day(first, second) else None
    return dated and dated._replace(weak=(first, second) in ((1, 2), (24, 7)))


@rule("date", "Figure dash|dot Figure", rank=0)
def possible_digits(first: int, second: int) -> When | None:
    """4.22, 4-22."""
    dated = digits_without_year(first, second)
    return dated and weakly(dated)


@rule("date", "Yyyy dash|slash Figure", rank=0)
def digits_year_month(number: int, month_number: int) -> When | None:
    """2015-12."""
    return within(numbered_year(number), in_year("month", month_number)) if 1 <= month_number <= 12 else None


@rule("date", "Yyyy dot Figure", rank=0)
def possible_year_month(number: int, month_number: int) -> When | None:
    """2015.3."""
    dated = digits_year_month(number, month_number)
    return dated and weakly(dated)


@rule("date", "Figure dash|slash Yyyy", rank=0)
def digits_month_year(month_number: int, number: int) -> When | None:
    """11/2016."""
    return digits_year_month(number, month_number)
