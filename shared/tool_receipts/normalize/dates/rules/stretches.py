"""Periods of a given length beside today: the next 3 days, 近一个月, the past 24 hours."""

from tool_receipts.normalize.dates.chart import rule
from tool_receipts.normalize.dates.combine import derived, from_today, shifted
from tool_receipts.normalize.dates.meaning import UNREAD, Setting, When
from tool_receipts.normalize.dates.periods import (
    Days,
    Duration,
    Unit,
    add,
    add_days,
    ending,
    length_of,
    one_day,
    starting,
)
from tool_receipts.normalize.dates.rules.relative import TODAY

# What "lately" covers, looking back and looking ahead.
_LATELY = Duration(days=30), Duration(days=7)
# Only the day is known here, so a few hours either way are taken to be today.
_HOURS_WITHIN_TODAY = 6


def beside(days: Days, way: int, length: Duration) -> Days:
    return starting(add_days(days.end, 1), length) if way > 0 else ending(add_days(days.start, -1), length)


@rule("date", "over? the? Step|Coming de? Duration nei?", "Toward de? Duration nei?")
def stretch_beside_today(way: int, length: Duration) -> When | None:
    """The next 3 days and 未来三天 start tomorrow; the past 3 weeks end yesterday."""
    return from_today(lambda today: beside(one_day(today), way, length)) if abs(way) == 1 else None


@rule("date", "over? the? Step Duration from|starting Date")
def stretch_from_date(way: int, length: Duration, first: When) -> When | None:
    """the next two weeks from today."""
    return derived(first, lambda days: starting(days.start, length)) if way == 1 else None


rule("toward", "hou")(lambda: 1)
rule("toward", "qian")(lambda: -1)


@rule("date", "the? Count Step|Coming Plural")
def stretch_with_count_first(count: int, way: int, unit: Unit) -> When | None:
    """the 3 coming days."""
    return stretch_beside_today(way, length_of(unit).times(count)) if count > 1 else None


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
