"""Reads the holidays that `scripts/data/public_holidays.py` compiles."""

import datetime as dt
from functools import cache
from pathlib import Path
from typing import Any, TypedDict

import orjson

from tool_receipts.builtin.calendar.coverage import FIRST_YEAR
from tool_receipts.builtin.calendar.params import CalendarParams
from tool_receipts.evidence.canonical import digest
from tool_receipts.tools.sources import BundledProvider, Credit, Projection, Snapshot

TABLE = Path(__file__).parent / "data" / "holidays.json"
TABLE_FORMAT = 1
TTL = dt.timedelta(days=1)


class Compiled(TypedDict):
    name: str
    name_zh: str
    announced_until: int
    is_national_only: bool
    years: list[tuple[str, str, str]]
    """From FIRST_YEAR: the weekend's ISO weekdays; each holiday as MMDD and its name's index; each make-up MMDD."""


@cache
def _table() -> tuple[dict[str, Any], str]:
    content = TABLE.read_bytes()
    table = orjson.loads(content)
    if table["format"] != TABLE_FORMAT:
        raise ValueError("the compiled holidays have another format; run `make data`")
    return table, digest(content)


class Holidays(BundledProvider[CalendarParams]):
    key = "holidays"
    credit = Credit("holidays", "内置节假日数据")

    def open(self, now: dt.datetime) -> Snapshot:
        table, sha256 = _table()
        return Snapshot(f"bundled:holidays@{table['version']}", b"", sha256, now, now + TTL)

    def project(self, snapshot: Snapshot, params: CalendarParams) -> Projection:
        table, years = _table()[0], params.years
        value = {
            "first_day": f"{years[0]}-01-01",
            "last_day": f"{years[-1]}-12-31",
            "calendars": [_calendar(table, code, years) for code in params.countries],
        }
        return Projection(value, None, table["revised"], {"sources": table["sources"]})


def _calendar(table: dict[str, Any], code: str, years: range) -> dict[str, Any]:
    compiled: Compiled = table["calendars"][code]
    weekend, holidays, make_up_days = {}, [], []
    for year in years:
        days_off, named, worked = compiled["years"][year - FIRST_YEAR]
        weekend[str(year)] = list(map(int, days_off))
        make_up_days += [_iso(year, day) for day in worked.split()]
        for day in named.split():
            name, name_zh, in_lieu, is_estimate = table["names"][int(day[4:])]
            holiday = {"date": _iso(year, day), "name": name, "name_zh": name_zh, "in_lieu": in_lieu}
            holidays.append(holiday | {"is_estimate": True} if is_estimate else holiday)
    return {
        "code": code,
        "name": compiled["name"],
        "name_zh": compiled["name_zh"],
        "announced_until": f"{compiled['announced_until']}-12-31",
        "is_national_only": compiled["is_national_only"],
        "weekend": weekend,
        "holidays": holidays,
        "make_up_days": make_up_days,
    }


def _iso(year: int, digits: str) -> str:
    return f"{year}-{digits[:2]}-{digits[2:4]}"
