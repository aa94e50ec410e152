"""Operations on ISO dates. Those that know of holidays take the value of a `calendar` receipt that lists them."""

import datetime as dt
from collections.abc import Iterator
from itertools import islice, takewhile

from tool_receipts.calculations.quantity import CalculationError, Operation, Quantity

_MONTHS_IN = {"month": 1, "year": 12}
_DAYS_IN = {"day": 1, "week": 7}


def _day(date: Quantity) -> dt.date:
    return dt.date.fromisoformat(date.value[:10])


def _moved(day: dt.date, count: int, unit: str | None) -> dt.date:
    if unit in _DAYS_IN:
        return day + dt.timedelta(count * _DAYS_IN[unit])
    from tool_receipts.normalize.dates.periods import Duration, add

    return add(day, Duration(months=count * _MONTHS_IN[unit or ""]))


def add_time(date: Quantity, length: Quantity) -> Quantity:
    """Days, weeks, months or years. A month after 31 January is the last day of February."""
    return Quantity(_moved(_day(date), int(length.value), length.unit))


def day_before(date: Quantity) -> Quantity:
    return Quantity(_day(date) - dt.timedelta(1))


def day_after(date: Quantity) -> Quantity:
    return Quantity(_day(date) + dt.timedelta(1))


def month_end(date: Quantity) -> Quantity:
    return Quantity(_moved(_day(date).replace(day=1), 1, "month") - dt.timedelta(1))


def days_between(first: Quantity, last: Quantity) -> Quantity:
    return Quantity((_day(last) - _day(first)).days, "day")


def count_days(first: Quantity, last: Quantity) -> Quantity:
    """With both ends."""
    return Quantity((_day(last) - _day(first)).days + 1, "day")


def count_weekdays(first: Quantity, last: Quantity, weekday: Quantity) -> Quantity:
    """With both ends. Monday is 1."""
    wait = (int(weekday.value) - _day(first).isoweekday()) % 7
    return Quantity(len(range(_day(first).toordinal() + wait, _day(last).toordinal() + 1, 7)))


def whole_periods(first: Quantity, last: Quantity, unit: Quantity) -> Quantity:
    """How many weeks, months or years can be added to the first day without passing the last."""
    start, end = _day(first), _day(last)
    if unit.value in _DAYS_IN:
        return Quantity((end - start).days // _DAYS_IN[unit.value], unit.value)
    count = ((end.year - start.year) * 12 + end.month - start.month) // _MONTHS_IN[unit.value]
    return Quantity(count - (_moved(start, count, unit.value) > end), unit.value)


def iso_week(date: Quantity) -> Quantity:
    return Quantity(_day(date).isocalendar().week)


def iso_year(date: Quantity) -> Quantity:
    """The year that a day's week belongs to: 1 January 2027 is in the last week of 2026."""
    return Quantity(_day(date).isocalendar().year)


def day_of_year(date: Quantity) -> Quantity:
    return Quantity(_day(date).timetuple().tm_yday)


class _WorkingDays:
    """The days on which every one of some calendars works."""

    def __init__(self, holidays: Quantity) -> None:
        listed, day_of = holidays.value, dt.date.fromisoformat
        self._first, self._last = day_of(listed["first_day"]), day_of(listed["last_day"])
        self._calendars = [
            ({day_of(day["date"]) for day in each["holidays"]}, each["weekend"], set(map(day_of, each["make_up_days"])))
            for each in listed["calendars"]
        ]

    def __contains__(self, day: dt.date) -> bool:
        if not self._first <= day <= self._last:
            raise CalculationError("a day lies outside the listed holidays")
        for closed, weekends, make_up_days in self._calendars:
            if (day in closed or day.isoweekday() in weekends[str(day.year)]) and day not in make_up_days:
                return False
        return True

    def nearest(self, day: dt.date, way: int) -> dt.date:
        return next(filter(self.__contains__, _walk(day, way)))


def _walk(day: dt.date, way: int) -> Iterator[dt.date]:
    step = dt.timedelta(way)
    while True:
        yield day
        day += step


def is_working_day(date: Quantity, holidays: Quantity) -> Quantity:
    return Quantity("yes" if _day(date) in _WorkingDays(holidays) else "no")


def add_working_days(date: Quantity, count: Quantity, holidays: Quantity) -> Quantity:
    """The day itself is not counted."""
    way = 1 if count.value > 0 else -1
    days = filter(_WorkingDays(holidays).__contains__, _walk(_day(date) + dt.timedelta(way), way))
    return Quantity(next(islice(days, abs(count.value) - 1, None)))


def working_day_before(date: Quantity, holidays: Quantity) -> Quantity:
    return add_working_days(date, Quantity(-1), holidays)


def working_day_after(date: Quantity, holidays: Quantity) -> Quantity:
    return add_working_days(date, Quantity(1), holidays)


def count_working_days(first: Quantity, last: Quantity, holidays: Quantity) -> Quantity:
    """With both ends."""
    days = takewhile(_day(last).__ge__, _walk(_day(first), 1))
    return Quantity(sum(map(_WorkingDays(holidays).__contains__, days)), "day")


def count_holidays(first: Quantity, last: Quantity, calendar: Quantity) -> Quantity:
    days = {holiday["date"] for holiday in calendar.value["holidays"]}
    return Quantity(sum(first.value <= day <= last.value for day in days), "day")


def roll(date: Quantity, rule: Quantity, holidays: Quantity) -> Quantity:
    """The day itself if it is a working day. `modified_following` goes back rather than into another month."""
    day, working = _day(date), _WorkingDays(holidays)
    rolled = working.nearest(day, {"following": 1, "modified_following": 1, "preceding": -1}[rule.value])
    leaves_the_month = rule.value == "modified_following" and rolled.month != day.month
    return Quantity(working.nearest(day, -1) if leaves_the_month else rolled)


OPERATIONS: dict[str, Operation] = {
    "add_time": add_time,
    "day_before": day_before,
    "day_after": day_after,
    "month_end": month_end,
    "days_between": days_between,
    "count_days": count_days,
    "count_weekdays": count_weekdays,
    "whole_periods": whole_periods,
    "iso_week": iso_week,
    "iso_year": iso_year,
    "day_of_year": day_of_year,
    "is_working_day": is_working_day,
    "add_working_days": add_working_days,
    "count_working_days": count_working_days,
    "working_day_before": working_day_before,
    "working_day_after": working_day_after,
    "count_holidays": count_holidays,
    "roll": roll,
}
