"""Dates named by the calendar: years, months, days of the month, weekdays, and their all-digit forms."""

from tool_receipts.normalize.dates.chart import alias, rule
from tool_receipts.normalize.dates.combine import in_month, in_week, in_year, numbered_year, within
from tool_receipts.normalize.dates.meaning import When

alias("phrase", "Date")
alias("date", "Year", "Month", "Weekday", "Monthday", "solar Date")
alias("ord", "Num th")
alias("sep", "Dash|Slash|Dot")


def _weak(when: When) -> When:
    return when._replace(weak=True)


@rule("date", "on|of Date", rank=3)
def vouched_for(when: When) -> When | None:
    """in May, on Sat, on the 3rd: the preposition shows that the word is a date."""
    return when._replace(weak=False) if when.weak and when.cycle and not when.stated and when.inferred else None


@rule("year", "Yyyy|Spelt_year nian", "Yyyy nian? whole nian", "apostrophe Yy")
def year(number: int) -> When:
    """2025年, 二〇二五年, 2025全年, '25."""
    return numbered_year(number)


@rule("year", "Yyyy", "Yy nian")
def possible_year(number: int) -> When | None:
    """2025, 25年: these may be an amount or a duration."""
    return _weak(numbered_year(number)) if number < 100 or 1940 <= number <= 2110 else None


@rule("year", "republic Num nian")
def year_of_the_republic(number: int) -> When:
    """民国115年."""
    return numbered_year(1911 + number)


@rule("spelt_year", "Spelt Spelt", "Spelt oh Spelt")
def year_in_pairs(century: int, rest: int) -> int | None:
    """nineteen eighty, twenty twenty-six, nineteen oh one."""
    return century * 100 + rest if century in (19, 20) else None


@rule("spelt_year", "Spelt thousand", "Spelt thousand and? Spelt")
def year_in_thousands(thousands: int, rest: int = 0) -> int | None:
    """two thousand and eighteen."""
    return 2000 + rest if thousands == 2 else None


@rule("spelt", "Spelt dash? Spelt")
@rule("num", "Spelt dash? Spelt")
def tens_and_ones(tens: int, ones: int) -> int | None:
    """seventy-eight."""
    return tens + ones if tens >= 40 and tens % 10 == 0 and 0 < ones < 10 else None


@rule("month", "Month_name dot?", "Num yue")
def month(number: int) -> When | None:
    """March, Oct., 10月份. 13月 is read, so that it can be refused."""
    return in_year("month", number) if number < 20 else None


@rule("month", "Weak_month dot?")
def possible_month(number: int) -> When:
    return _weak(in_year("month", number))


@rule("weekday", "Weekday_name")
def weekday(number: int) -> When:
    return in_week(number, number)


@rule("weekday", "Weak_weekday")
def possible_weekday(number: int) -> When:
    return _weak(in_week(number, number))


@rule("weekday", "Week_part")
def part_of_week(bounds: str) -> When:
    """weekend, working week."""
    return in_week(*map(int, bounds.split()))


@rule("day_number", "Weekday_name|Weak_weekday dot?")
def weekday_number(number: int) -> int:
    return number


@rule("monthday", "Num hao", "the? Ord")
@rule("nth", "the? Num|Ord", "Num hao")
def day_of_month(number: int) -> When | None:
    """3号, the 21st. A bare number is an `nth`, which needs a month beside it."""
    return _weak(in_month(number)) if 0 < number < 40 else None


@rule("date", "Month sep? Nth", rank=0)
@rule("date", "Date de|comma|dash|on|of? Date", "Date de|comma? Range", rank=2)
def larger_first(outer: When, inner: When) -> When | None:
    """Oct 2, 2018年12月, 下个月3号, next week on Friday, last week between Friday and Sunday."""
    return within(outer, inner)


@rule("date", "Nth of|sep? Month", "Nth of Date", rank=0)
@rule("date", "Date of|comma|sep? Date", rank=2)
@rule("range", "Range of|comma? Date", rank=2)
def smaller_first(inner: When, outer: When) -> When | None:
    """14 Nov, the 3rd of next month, June 2016, Sunday of next week."""
    return within(outer, inner)


@rule("date", "Date of|comma? Spelt_year")
def with_spelt_year(inner: When, number: int) -> When | None:
    return within(numbered_year(number), inner)


@rule("date", "Nth sep? Month sep? Yy", rank=0)
def day_month_year(day: When, named_month: When, number: int) -> When | None:
    """05-Aug-16, 12 Feb 19."""
    dated = within(named_month, day)
    return dated and within(numbered_year(number), dated)


@rule("date", "Month dash Nth dash Yy", "Month slash Nth slash Yy", rank=0)
def month_day_year(named_month: When, day: When, number: int) -> When | None:
    """Sep-23-20."""
    return day_month_year(day, named_month, number)


@rule("date", "Yyyy sep Month sep Nth", "Yyyy sep? Month Nth", rank=0)
def year_month_day(number: int, named_month: When, day: When) -> When | None:
    """2019-Aug-1."""
    return day_month_year(day, named_month, number)


@rule("date", "Yyyy sep Nth sep Month", rank=0)
def year_day_month(number: int, day: When, named_month: When) -> When | None:
    return day_month_year(day, named_month, number)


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
@rule("date", "Figure slash Figure comma Yy", rank=0)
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
    return dated and _weak(dated)


@rule("date", "Yyyy dash|slash Figure", rank=0)
def digits_year_month(number: int, month_number: int) -> When | None:
    """2015-12."""
    return within(numbered_year(number), in_year("month", month_number)) if 1 <= month_number <= 12 else None


@rule("date", "Yyyy dot Figure", rank=0)
def possible_year_month(number: int, month_number: int) -> When | None:
    """2015.3."""
    dated = digits_year_month(number, month_number)
    return dated and _weak(dated)


@rule("date", "Figure dash|slash Yyyy", rank=0)
def digits_month_year(month_number: int, number: int) -> When | None:
    """11/2016."""
    return digits_year_month(number, month_number)


@rule("date", "Day_number comma? Date", "Day_number comma? Nth", rank=3)
def weekday_then_date(number: int, when: When) -> When | None:
    """Friday 3 July, Monday the 21st. `resolve` refuses a weekday that contradicts its date."""
    if when.grain != "day" or when.cycle == "week" or "week" in when.stated or when.weekdays != (None, None):
        return None
    return when._replace(weekdays=(number, number), weak=False)


@rule("date", "Date comma? Day_number", "Date open Day_number close", rank=3)
def date_then_weekday(when: When, number: int) -> When | None:
    """明天周六, 10月9日（周五）."""
    return weekday_then_date(number, when)
