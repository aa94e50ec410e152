"""Festivals, their holidays and weekends, and dates in the lunar calendar."""

from typing import NamedTuple

from tool_receipts.normalize.dates.chart import alias, rule
from tool_receipts.normalize.dates.combine import derived, shifted, span
from tool_receipts.normalize.dates.festivals import festival_days, lunar_day, lunar_month
from tool_receipts.normalize.dates.meaning import UNREAD, Setting, When
from tool_receipts.normalize.dates.periods import Days, Duration, Unit, long_weekend, one_day, period


class Feast(NamedTuple):
    key: str
    country: str | None = None
    weak: bool = False


class LunarDate(NamedTuple):
    month: int
    day: int | None = None
    leap: bool = False

    def days(self, year: int) -> Days:
        if self.day is None:
            return lunar_month(year, self.month, leap=self.leap)
        return one_day(lunar_day(year, self.month, self.day, leap=self.leap))


alias("date", "Feast_day")
rule("named", "Feast")(Feast)
rule("named", "Weak_feast")(lambda key: Feast(key, weak=True))
rule("named", "Country de? Feast")(lambda country, key: Feast(key, country))


def _days_of(feast: Feast, *, holiday: bool) -> When:
    def locate(setting: Setting) -> Days:
        return festival_days(feast.key, setting.anchor.year, feast.country or setting.country, holiday=holiday)

    return When(locate, None if holiday else "day", "year", festival=feast.key, inferred=True)


@rule("feast_day", "Named")
def festival(feast: Feast) -> When:
    """A festival is its one day, unless it is named as a week."""
    return _days_of(feast, holiday=feast.key == "golden_week")._replace(weak=feast.weak)


@rule("feast_day", "the? Named de? holiday", rank=0)
def holiday(feast: Feast) -> When:
    """国庆假期, the Christmas break."""
    return _days_of(feast, holiday=True)


@rule("feast_day", "the? Named Week_part", rank=0)
def holiday_weekend(feast: Feast, bounds: str) -> When | None:
    """Labor Day weekend."""
    return weekend_after_year(_days_of(feast, holiday=feast.key == "easter"), bounds)


@rule("date", "Date Week_part", "Date de? that Week_part", rank=2)
def weekend_after_year(when: When, bounds: str) -> When | None:
    """Labor Day 2021 weekend, July 4th weekend."""
    if bounds != "5 6" or not (when.festival or (when.grain == "day" and "month" in when.stated)):
        return None
    return derived(when, long_weekend)


@rule("date", "Feast_day eve", "the? eve of Date")
def eve(when: When) -> When:
    return shifted(when, Duration(days=-1))


@rule("date", "Feast_day de? di Num Unit")
def nth_day_of_festival(when: When, number: int, unit: Unit) -> When:
    """国庆第三天."""
    nth_day = derived(when, lambda days: period(days.start, "day", number - 1), "day")
    return nth_day._replace(festival=None) if unit == "day" else UNREAD


alias("lunar_date", "lunar de? Lunar_date")
alias("lunar_number", "Num hao?", "chu Num")
rule("lunar_date", "Lunar_month", "lunar Num yue")(LunarDate)
rule("lunar_date", "Lunar_month Lunar_number", "lunar Num yue Lunar_number", "Num yue chu Num")(LunarDate)
rule("lunar_date", "lunar? leap Num yue", "lunar? leap Num yue Lunar_number")(
    lambda month, day=None: LunarDate(month, day, leap=True)
)
rule("lunar_date", "nian chu Num", "spring chu Num")(lambda day: LunarDate(1, day) if day <= 10 else None)


@rule("spring", "Feast")
def spring_festival(key: str) -> bool | None:
    return key == "spring_festival" or None


@rule("date", "Lunar_date", rank=0)
def lunar(lunar_date: LunarDate) -> When:
    """农历八月十五, 大年初三, 腊月廿三."""

    def locate(setting: Setting) -> Days:
        # In January, "this year's" twelfth month is the one under way, which belongs to the lunar year before.
        behind = lunar_date.month >= 11 and setting.today < lunar_day(setting.today.year, 1, 1)
        return lunar_date.days(setting.anchor.year - behind)

    return When(locate, "day" if lunar_date.day else None, "year", inferred=True)


@rule("date", "chu Num")
def day_of_the_new_year(day: int) -> When | None:
    """初八 alone is in the first month, when it is not a year at school."""
    return lunar(LunarDate(1, day))._replace(weak=True) if day <= 10 else None


@rule("date", "Yyyy|Spelt_year nian de? Lunar_date", rank=-1)
def lunar_in_year(year: int, lunar_date: LunarDate) -> When:
    """2026年腊月廿三 is in the lunar year 2026, and so in 2027."""
    return When(lambda _: lunar_date.days(year), "day" if lunar_date.day else None)


@rule("date", "lunar Yyyy|Spelt_year nian Num yue Lunar_number", "lunar Yyyy|Spelt_year nian Lunar_month Lunar_number")
def lunar_with_year_inside(year: int, month: int, day: int) -> When:
    """农历2015年十月初一."""
    return lunar_in_year(year, LunarDate(month, day))


@rule("range", "Lunar_date to Lunar_number", rank=0)
def lunar_range(first: LunarDate, last_day: int) -> When | None:
    """正月初一到十五."""
    return span(lunar(first), lunar(first._replace(day=last_day))) if first.day and first.day < last_day else None


@rule("date", "lunar Date", "lunar Nth", rank=5)
def lunar_but_unread(when: When) -> When:
    """农历十五 must not be read as a Gregorian day."""
    return when if when.festival else UNREAD
