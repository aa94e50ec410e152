"""The days of festivals, solar terms and lunar dates, from their rules and the compiled almanac."""

import json
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from tool_receipts.normalize.dates.periods import Days, add_days, nth_weekday, period, weekday_from
from tool_receipts.normalize.text import DATA
from tool_receipts.normalize.wordlists import read_word_list

ALMANAC = DATA / "almanac.json"
ALMANAC_FORMAT = 1
FIRST_YEAR, LAST_YEAR = 1930, 2110

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


class Festival(NamedTuple):
    rule: str
    names: list[str]


@cache
def festivals() -> dict[str, Festival]:
    """By key. A country's own day for a shared name has a key such as `thanksgiving@CA`."""
    return {key: Festival(rule, names) for key, rule, names in read_word_list(DATA / "festivals.txt")}


def festival_days(key: str, year: int, country: str | None = None, *, holiday: bool = False) -> Days:
    """A festival's own day, or with `holiday` the days customarily taken off for it."""
    rule, _, days_off = (festivals().get(f"{key}@{country}") or festivals()[key]).rule.partition(" off ")
    kind, *terms = rule.split()
    shift = int(terms.pop()) if terms and terms[-1][0] in "+-" and kind != "nth" else 0
    day = add_days(_day_by_rule(kind, terms, year), shift)
    before, after = map(int, days_off.split()) if days_off and holiday else (0, 0)
    return Days(add_days(day, before), add_days(day, after))


def _day_by_rule(kind: str, terms: list[str], year: int) -> date:
    match kind, terms:
        case "on", [month, day]:
            return date(year, int(month), int(day))
        case "nth", [month, weekday, rank]:
            return nth_weekday(period(date(year, int(month), 1), "month"), _WEEKDAYS.index(weekday), int(rank))
        case "before", [month, day, weekday]:
            return weekday_from(date(year, int(month), int(day)), _WEEKDAYS.index(weekday), -1)
        case "lunar", [month, day]:
            # The twelfth month's festivals go with the new year that they lead up to.
            return lunar_day(year - (month == "12"), int(month), int(day))
        case "like", [key]:
            return festival_days(key, year).start
        case "listed", [name]:
            digits = _almanac()["days"][name][_row(year) * 4 :][:4]
            return date(year, int(digits[:2]), int(digits[2:]))
    raise ValueError("the festival has no one day")


def lunar_month(year: int, month: int, *, leap: bool = False) -> Days:
    new_year, leap_month, sizes = _almanac()["lunar_years"][_row(year)].split()
    if not 1 <= month <= 12 or (leap and month != int(leap_month)):
        raise ValueError("no such lunar month")
    index = month - 1 + (leap or 0 < int(leap_month) < month)
    first = add_days(date.fromisoformat(new_year), 29 * index + sizes[:index].count("L"))
    return Days(first, add_days(first, 28 + (sizes[index] == "L")))


def lunar_day(year: int, month: int, day: int, *, leap: bool = False) -> date:
    days = lunar_month(year, month, leap=leap)
    found = add_days(days.start, day - 1)
    if (month, day) == (12, 30):  # People call the year's last day 三十 even when the month is short.
        return days.end
    if not days.start <= found <= days.end:
        raise ValueError("no such lunar day")
    return found


def _row(year: int) -> int:
    if not FIRST_YEAR <= year <= LAST_YEAR:
        raise ValueError(f"the almanac does not reach {year}")
    return year - FIRST_YEAR


@cache
def _almanac() -> Any:
    return json.loads(ALMANAC.read_bytes())
