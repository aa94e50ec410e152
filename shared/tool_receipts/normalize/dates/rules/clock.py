"""Parts of a day and clock times. A `time` has a part for its value, or "" when it has none in particular."""

from typing import Literal, cast

from tool_receipts.normalize.dates.chart import alias, rule
from tool_receipts.normalize.dates.combine import stepped
from tool_receipts.normalize.dates.meaning import Part, When
from tool_receipts.normalize.dates.rules.relative import TODAY

Time = Part | Literal[""]

_FIRST_HOURS: tuple[tuple[int, Time], ...] = (
    (22, "night"),
    (18, "evening"),
    (13, "afternoon"),
    (12, "noon"),
    (5, "morning"),
    (0, ""),  # A forecast counts these hours to the night before.
)

alias("time", "Part", "Part de? hour", "hour Part", "at Time")
# Before or after a time is still on its day.
alias("time", "before|after|around Time", "Time qian|hou|zuoyou")
alias("late_time", "Time", "Greeting_part|Short_part", "Greeting_part|Short_part at? hour", "Greeting_part at num")
rule("late_time", "daytime")(lambda: "")
rule("time", "early_hours hour?")(lambda: "")


@rule("date", "now")
def now() -> When:
    return TODAY._replace(part="now")


@rule("date", "weak_now")
def perhaps_now() -> When:
    return now()._replace(weak=True)


@rule("date", "Day_part")
def named_part(value: str) -> When:
    """明早, tonight."""
    steps, part = value.split()
    return stepped("day", int(steps))._replace(part=cast(Part, part))


@rule("date", "this Greeting_part|Short_part|Part")
def this_part(part: Part) -> When:
    return TODAY._replace(part=part)


@rule("hour", "Num oclock", "Num oclock half", "Num oclock num fen?", "Figure colon yy", "Figure colon yy colon yy")
def hour(number: int) -> int | None:
    """三点半, 5 o'clock, 15:30."""
    return number if number <= 24 else None


@rule("time", "Hour|Num Meridiem|Am", "Figure dot yy Meridiem|Am", "num to Num Meridiem|Am")
def twelve_hour_time(number: int, hours_on: int) -> Time | None:
    """3pm, 9:30 a.m."""
    return _part_at(number % 12 + hours_on) if number <= 12 else None


@rule("time", "Hour", rank=2)
def unmarked_time(number: int) -> Time | None:
    """三点 could be by day or by night, so it gives no part; 一点 is usually "a little"."""
    if number == 1:
        return None
    return _part_at(number) if number >= 8 else ""


def _part_at(number: int) -> Time:
    return next(part for first, part in _FIRST_HOURS if number >= first)


@rule("time", "from|between? Time to Time", "between Time and Time")
def time_range(first: Time, last: Time) -> Time:
    return first if last in (first, "") else ""


@rule("date", "Date de|comma|iso_t? Late_time", rank=3)
def day_then_time(day: When, time: Time) -> When | None:
    """明天下午三点, Friday night, tomorrow at 9am."""
    if day.grain != "day" and day.cycle != "week" and "week" not in day.stated:
        return None
    part = day.part if day.part not in (None, "now") else time or None
    return day._replace(part=part, weak=False)


@rule("date", "Time on|comma? Date", "the? Greeting_part|Short_part of Date", rank=3)
def time_then_day(time: Time, day: When) -> When | None:
    """3pm on Friday, the morning of the 3rd."""
    return day_then_time(day, time)


@rule("date", "Date at Num", rank=3)
def day_at_hour(day: When, number: int) -> When | None:
    """tomorrow at 5."""
    return day_then_time(day, "") if number <= 12 else None


@rule("phrase", "Date to Time", rank=2)
def day_until_time(day: When, _: Time) -> When | None:
    """今早到中午, now until 5pm."""
    return day._replace(part=None) if day.part else None


@rule("phrase", "Time", rank=3)
def time_alone(time: Time) -> When:
    return TODAY._replace(part=time or None, part_only=True, weak=not time)


@rule("phrase", "Greeting_part", rank=3)
def perhaps_time_alone(time: Time) -> When:
    return time_alone(time)._replace(weak=True)
