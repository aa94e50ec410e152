"""Working days, public holidays and the breaks around them."""

import datetime as dt
from itertools import groupby

from tool_receipts.builtin.calendar.coverage import WEEKDAYS
from tool_receipts.builtin.calendar.wording.steps import route_of
from tool_receipts.builtin.calendar.wording.working import MESSAGES, Working
from tool_receipts.compose.evidence import Evidence

_MOST_DAYS_NAMED = 10
_MAKE_UP_REACH = dt.timedelta(14)
_MOON_REACH = dt.timedelta(1)
_QUESTIONS = ("at_work", "day_off", "holiday")


def _holidays(calendar: Evidence, first: str, last: str) -> list[Evidence]:
    holidays = calendar["holidays"]
    return [holidays[at] for at, holiday in enumerate(holidays.value) if first <= holiday["date"] <= last]


def _make_up_days(calendar: Evidence, first: str, last: str) -> list[Evidence]:
    days = calendar["make_up_days"]
    return [days[at] for at, day in enumerate(days.value) if first <= day <= last]


def _is_weekend(calendar: Evidence, iso: str) -> bool:
    return dt.date.fromisoformat(iso).isoweekday() in calendar.value["weekend"][iso[:4]]


def _is_off(calendar: Evidence, iso: str) -> bool:
    is_free = bool(_holidays(calendar, iso, iso)) or _is_weekend(calendar, iso)
    return is_free and iso not in calendar.value["make_up_days"]


def say_what_was_counted(working: Working, first: str, last: str) -> None:
    sheet, calendars = working.sheet, list(working.facts["calendars"])
    if calendars[0].value["code"] == WEEKDAYS:
        working.tell("by_weekdays")
        return
    working.tell("by_calendar", countries=working.phrase("and").join(map(working.name, calendars)))
    passed = [
        working.phrase("named_day", day=working.short_days([holiday["date"]]), name=working.name(holiday))
        for calendar in calendars
        for holiday in _holidays(calendar, first, last)
        if not _is_weekend(calendar, holiday.value["date"])
    ]
    if 0 < len(passed) <= _MOST_DAYS_NAMED:
        sheet.elaborate(MESSAGES.passed_holidays, days=sheet.join(passed))
    # Another country's weekend is still a weekend.
    if len(calendars) == 1 and 0 < len(worked := _make_up_days(calendars[0], first, last)) <= _MOST_DAYS_NAMED:
        sheet.elaborate(MESSAGES.passed_make_up_days, days=working.short_days(worked))
    _say_limits(working, first, last)


def _estimates_near(calendar: Evidence, first: str, last: str) -> list[Evidence]:
    """Those that the sighting of the moon could move into these days, or out of them."""
    before, after = dt.date.fromisoformat(first) - _MOON_REACH, dt.date.fromisoformat(last) + _MOON_REACH
    return [holiday for holiday in _holidays(calendar, str(before), str(after)) if "is_estimate" in holiday.value]


def _say_limits(working: Working, first: str, last: str) -> None:
    for calendar in working.facts["calendars"]:
        if calendar.value["is_national_only"]:
            working.tell("national_only", country=working.name(calendar))
        if last > calendar.value["announced_until"]:
            working.sheet.incomplete = True
            day = working.sheet.date(calendar["announced_until"])
            working.tell("unannounced", country=working.name(calendar), day=day)
        elif estimates := _estimates_near(calendar, first, last):
            working.tell("estimated", country=working.name(calendar), name=_names(working, estimates))


def say_working_day(working: Working) -> None:
    (day, steps, _), calendars = route_of(working), list(working.facts["calendars"])
    works = working.sheet.calculate("is_working_day", day, working.facts).value == "yes"
    named = [_holidays(calendar, day.value, day.value) for calendar in calendars]
    question = next((focus for focus in working.focus if focus in _QUESTIONS), "working_day")
    rests = [_is_off(calendar, day.value) for calendar in calendars]
    if "describe" not in working.focus:
        working.lead(all(named) if question == "holiday" else all(rests) if question == "day_off" else works, question)
    for calendar, holidays, is_off in zip(calendars, named, rests, strict=True):
        if holidays:
            message = "holiday_day"
        elif day.value in calendar.value["make_up_days"]:
            message = "make_up_day"
        else:
            message = "weekend_day" if is_off else "ordinary_day"
        name = working.sheet.join(map(working.name, holidays))
        working.tell(message, day=working.day(day), country=working.name(calendar), name=name)
    for sentence in steps:
        working.sheet.say_once(sentence)
    if "banks" in working.focus:
        working.tell("banks")
    _say_limits(working, day.value, day.value)


def say_holidays(working: Working) -> None:
    first, last = working.params["date"], working.params["end_date"]
    span = {"first": working.sheet.date(first), "last": working.sheet.date(last)}
    listed = [(calendar, _holidays(calendar, first.value, last.value)) for calendar in working.facts["calendars"]]
    if "any" in working.focus:
        working.lead(any(holidays for _, holidays in listed), "any")
    for calendar, holidays in listed:
        if "count" in working.focus and holidays:
            count = working.sheet.calculate("count_holidays", first, last, calendar)
            working.tell("holiday_count", length=working.length(count, "day"))
        working.tell("holidays" if holidays else "no_holidays", country=working.name(calendar), **span)
        for run in _runs(holidays):
            days = [working.sheet.date(day["date"], year=False, weekday=True) for day in (run[0], run[-1])]
            said = days[0] if len(run) == 1 else working.phrase("span", first=days[0], last=days[1])
            working.tell("listed", days=said, name=_names(working, run))
        if worked := _make_up_days(calendar, first.value, last.value):
            working.tell("break_make_up_days", days=working.short_days(worked))
    _say_limits(working, first.value, last.value)


def _runs(holidays: list[Evidence]) -> list[list[Evidence]]:
    """Those on consecutive days together."""
    runs = groupby(enumerate(holidays), lambda row: dt.date.fromisoformat(row[1].value["date"]).toordinal() - row[0])
    return [[holiday for _, holiday in run] for _, run in runs]


def _names(working: Working, holidays: list[Evidence]) -> str:
    """Each once, and a day in lieu only where the holiday itself is not among them."""
    own = [holiday for holiday in holidays if not holiday.value["in_lieu"]] or holidays
    return working.sheet.join(map(working.name, {holiday.value["name"]: holiday for holiday in own}.values()))


def say_next_holiday(working: Working) -> None:
    today = working.params["date"]
    last = today.value
    for calendar in working.facts["calendars"]:
        holiday = next(holiday for holiday in calendar["holidays"] if holiday.value["date"] > today.value)
        wait = working.length(working.sheet.calculate("days_between", today, holiday["date"]), "day")
        day, last = working.day(holiday["date"]), max(last, holiday.value["date"])
        working.tell("next_holiday", country=working.name(calendar), name=working.name(holiday), day=day, length=wait)
    _say_limits(working, today.value, last)


def say_break(working: Working) -> None:
    calculate, day, calendar = working.sheet.calculate, working.params["date"], working.facts["calendars"][0]
    country = working.name(calendar)
    before, back = (calculate(f"working_day_{way}", day, working.facts) for way in ("before", "after"))
    first, last = calculate("day_after", before), calculate("day_before", back)
    named = _holidays(calendar, first.value, last.value)
    if not named or calculate("is_working_day", day, working.facts).value == "yes":
        working.tell("no_break", day=working.day(day), country=country)
    else:
        working.tell(
            "break",
            country=country,
            name=_names(working, named),
            first=working.day(first),
            last=working.day(last),
            length=working.length(calculate("count_days", first, last), "day"),
            back=working.day(back),
        )
        around = dt.date.fromisoformat(first.value) - _MAKE_UP_REACH, dt.date.fromisoformat(last.value) + _MAKE_UP_REACH
        if worked := _make_up_days(calendar, *map(str, around)):
            working.tell("break_make_up_days", days=working.short_days(worked))
    _say_limits(working, first.value, last.value)
