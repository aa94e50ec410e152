"""Dates and periods reached by counting: three days ago, the next two weeks, the Monday after Easter."""

from tool_receipts.normalize.dates.chart import alias, rule
from tool_receipts.normalize.dates.combine import derived, from_today, pinned, shifted, within
from tool_receipts.normalize.dates.meaning import UNREAD, Setting, When, occurrence
from tool_receipts.normalize.dates.periods import (
    Days,
    Duration,
    Unit,
    add,
    add_days,
    ending,
    length_of,
    one_day,
    period,
    starting,
    weekday_from,
)
from tool_receipts.normalize.dates.rules.relative import TODAY

_HALVES = {"year": Duration(months=6), "month": Duration(days=15), "week": Duration(days=3, rough=True)}
# What "lately" covers, looking back and looking ahead.
_LATELY = Duration(days=30), Duration(days=7)
# Only the day is known here, so a few hours either way are taken to be today.
_HOURS_WITHIN_TODAY = 6

alias("count", "Num")
rule("count", "a")(lambda: 1)
rule("side", "after|from")(lambda: 1)
rule("side", "before")(lambda: -1)
rule("way", "later|hou")(lambda: 1)
rule("way", "ago|qian")(lambda: -1)


@rule("few", "Num to|or Num")
def upper_bound(low: int, high: int) -> int | None:
    """3-5, as in 未来3-5天."""
    return high if low < high else None


@rule("duration", "Count dash? Unit", "Count ge Period")
def duration(count: int, unit: Unit) -> Duration | None:
    return length_of(unit).times(count) if count else None


@rule("duration", "Few Unit", "Few ge Period")
def rough_duration(count: int, unit: Unit) -> Duration:
    return length_of(unit).times(count)._replace(rough=True)


@rule("duration", "Count fortnight", "fortnight")
def fortnights(count: int = 1) -> Duration:
    return Duration(days=14 * count)


@rule("duration", "half a|ge? Period")
def half_a(unit: Unit) -> Duration | None:
    return _HALVES.get(unit)


@rule("duration", "Count ge? and_a_half Period", "Count Period and_a_half")
def and_a_half(count: int, unit: Unit) -> Duration | None:
    """一个半月, a year and a half."""
    return compound(length_of(unit).times(count), _HALVES[unit]) if unit in _HALVES else None


@rule("duration", "Duration and|comma? Duration")
def compound(larger: Duration, smaller: Duration) -> Duration | None:
    """1 month 21 days."""
    if smaller[:2] >= larger[:2]:
        return None
    return Duration(larger.months + smaller.months, larger.days + smaller.days, larger.rough or smaller.rough)


@rule("date", "Duration Way", "in|guo Duration Way", rank=0)
def counted_from_today(length: Duration, way: int) -> When:
    """5天前, a fortnight later, in two weeks' time."""
    return shifted(TODAY, length.times(way))


@rule("date", "in|guo Duration", rank=0)
def from_now(length: Duration) -> When:
    """in two months, 再过三天."""
    return shifted(TODAY, length)


@rule("date", "Duration Way de? Date", rank=2)
def counted_from_day(length: Duration, way: int, base: When) -> When | None:
    """a year ago today, 三年前的今天; 两周后的周五 is in the week that is reached."""
    if base.cycle in ("week", "year") and not length.rough and (base.cycle == "week") == (not length.months):
        unit = base.cycle
        return within(from_today(lambda today: period(add(today, length.times(way)), unit), unit), base)
    return shifted(base, length.times(way)) if base.offset is not None and base.grain == "day" else None


@rule("date", "in? Duration Side Date")
def counted_from_date(length: Duration, side: int, base: When) -> When:
    """2 weeks before Christmas, 16 days from 01/02/2018."""
    return shifted(base, length.times(side))


@rule("date", "Duration on Weekday", "Duration Day_ahead")
def a_week_on(length: Duration, base: When) -> When | None:
    """a week on Tuesday, two weeks tomorrow."""
    weeks = not length.months and length.days % 7 == 0 and base.grain == "day"
    return shifted(pinned(base, "future"), length) if weeks else None


@rule("day_ahead", "Day")
def today_or_tomorrow(steps: int) -> When | None:
    return from_today(lambda today: period(today, "day", steps), "day") if steps in (0, 1) else None


@rule("date", "Weekday|Day_ahead week_on")
def friday_week(base: When) -> When | None:
    return a_week_on(Duration(days=7), base)


@rule("date", "the? Unit Side Date", rank=2)
def period_beside(unit: Unit, side: int, base: When) -> When:
    """the week after Easter."""
    beside = derived(base, lambda days: period(days.end if side > 0 else days.start, unit, side), unit)
    return beside._replace(festival=None)


@rule("date", "Loose_day Date", rank=0)
def day_beside(steps: int, base: When) -> When | None:
    """the day after tomorrow, the day before Thanksgiving."""
    return shifted(base, Duration(days=steps)) if steps else None


@rule("date", "the? first? Weekday Side Date", rank=2)
def weekday_beside(weekday: When, side: int, base: When) -> When:
    """the Friday before Christmas, the weekend after the 4th."""
    base = pinned(base)

    def locate(setting: Setting) -> Days:
        days = base.locate(setting)
        return occurrence(weekday, setting, add_days(days.end if side > 0 else days.start, side), side)

    return When(locate, weekday.grain, inferred=base.inferred)


@rule("date", "Date Way de? Weekday", "Date Way de? first_one Weekday", rank=2)
def weekday_beside_in_chinese(base: When, way: int, weekday: When) -> When | None:
    """国庆后的第一个周一."""
    return None if base.weak else weekday_beside(weekday, way, base)


@rule("first_one", "di Num ge")
def first_one(number: int) -> bool | None:
    return number == 1 or None


@rule("date", "Count Day_number Way", "Count ge Day_number Way")
def weekdays_away(count: int, weekday: int, way: int) -> When | None:
    """two Fridays ago."""
    return from_today(lambda today: one_day(weekday_from(today, weekday, count * way)), "day") if count else None


@rule("date", "Count Day_number Side Date")
def weekdays_from_date(count: int, weekday: int, side: int, base: When) -> When | None:
    """two Sundays from now."""
    if not count:
        return None
    return derived(base, lambda days: one_day(weekday_from(days.start, weekday, count * side)), "day")


@rule("date", "Date Way de? di Num Unit")
def nth_day_beside(base: When, way: int, number: int, unit: Unit) -> When:
    """春节后第三天."""
    return shifted(base, Duration(days=number * way)) if unit == "day" else UNREAD


@rule("date", "Date de? Duration Way", rank=2)
def counted_from_date_in_chinese(base: When, length: Duration, way: int) -> When | None:
    """10月1日的三天后."""
    return shifted(base, length.times(way)) if base.grain == "day" and not base.weak else None


def beside(days: Days, way: int, length: Duration) -> Days:
    return starting(add_days(days.end, 1), length) if way > 0 else ending(add_days(days.start, -1), length)


@rule("date", "over? the? Step|Coming de? Duration nei?", "Toward de? Duration nei?")
def stretch_beside_today(way: int, length: Duration) -> When | None:
    """The next 3 days and 未来三天 start tomorrow; the past 3 weeks end yesterday."""
    return from_today(lambda today: beside(one_day(today), way, length)) if abs(way) == 1 else None


rule("toward", "hou")(lambda: 1)
rule("toward", "qian")(lambda: -1)


@rule("date", "the? Count Step|Coming Unit")
def stretch_with_count_first(count: int, way: int, unit: Unit) -> When | None:
    """the 3 coming days."""
    return stretch_beside_today(way, length_of(unit).times(count)) if count > 1 and unit == "day" else None


@rule("date", "over the Step|Coming Period", rank=0)
def rolling_period(way: int, unit: Unit) -> When | None:
    """over the next week: seven days, where plain "next week" runs from Monday."""
    return stretch_beside_today(way, length_of(unit))


@rule("date", "the? Coming Period", rank=0)
def past_period(way: int, unit: Unit) -> When | None:
    """the past month."""
    return rolling_period(way, unit) if way < 0 else None


@rule("date", "the? Period ahead")
def period_ahead(unit: Unit) -> When | None:
    return rolling_period(1, unit)


@rule("date", "inside Duration", "Duration nei")
def stretch_from_today(length: Duration) -> When:
    """within 3 days, 一周内: ahead, unless the question looks back."""
    return When(
        lambda setting: (ending if setting.prefer == "past" else starting)(setting.today, length), None, inferred=True
    )


@rule("date", "recent Duration nei?", "Duration yilai")
def recent_stretch(length: Duration) -> When:
    """近一个月 ends today. 这两天 and 最近一周 look ahead when the question does."""

    def locate(setting: Setting) -> Days:
        ahead = not length.months and (setting.prefer == "future" or (setting.prefer == "nearest" and length.days < 7))
        if length.months:
            return Days(add(setting.today, length.times(-1)), setting.today)
        return (starting if ahead else ending)(setting.today, length)

    return When(locate, None, inferred=not length.months)


@rule("date", "recent Num yue")
def recent_months(count: int) -> When:
    """近3月."""
    return recent_stretch(Duration(months=count))


@rule("date", "lately")
def lately() -> When:
    def locate(setting: Setting) -> Days:
        return ending(setting.today, _LATELY[0]) if setting.prefer == "past" else starting(setting.today, _LATELY[1])

    return When(locate, None, weak=True, inferred=True)


@rule("hour_count", "Count|Few ge? hours", "half a|ge? hours")
def hour_count(count: int = 1) -> int:
    return count


rule("hour_count", "count|few minutes")(lambda: 1)


@rule("date", "Hour_count Way", "in|guo Hour_count")
def hours_away(hours: int, way: int = 1) -> When:
    """两小时后, in 48 hours."""
    if hours <= _HOURS_WITHIN_TODAY:
        return TODAY
    return UNREAD if hours % 24 else shifted(TODAY, Duration(days=hours // 24 * way))


@rule("date", "over? the? Step|Coming Hour_count nei?")
def stretch_of_hours(way: int, hours: int) -> When:
    """the next 24 hours touch today and tomorrow."""
    days = 0 if hours <= _HOURS_WITHIN_TODAY else -(-hours // 24)
    return from_today(lambda today: Days(*sorted((today, add_days(today, days * way)))))
