"""Compiles each country's public holidays from `holidays`, with a second opinion from QuantLib and the almanac."""

import datetime as dt
import json
import re
from contextlib import suppress
from importlib.metadata import version

import holidays
import QuantLib  # type: ignore[import-untyped]
from babel import Locale

from scripts.data.calendar_rules import CalendarError, translate
from tool_receipts.builtin.calendar.coverage import CALENDARS, FIRST_YEAR, LAST_YEAR, REGIONS, WEEKDAYS
from tool_receipts.builtin.calendar.holidays import TABLE, TABLE_FORMAT, Compiled
from tool_receipts.builtin.trading_calendar.table import each_day
from tool_receipts.evidence.canonical import canonical, digest
from tool_receipts.language import Words
from tool_receipts.normalize.dates.festivals import festival_days
from tool_receipts.normalize.places import read_place
from tool_receipts.normalize.places.place import place

REVISED = "2027-01-02"
YEARS = range(FIRST_YEAR, LAST_YEAR + 1)

ANNOUNCED_UNTIL = 2027
ANNOUNCED_YEARLY = (
    "AE", "AR", "CN", "EG", "HK", "HU", "ID", "IL", "IN", "JP", "KE", "KR", "MO", "MY", "NG", "PH", "RU", "SA", "SG",
    "TH", "TR", "TW", "VN",
)  # fmt: skip
"""Their days are set by decree or by the moon. The others' follow from their laws."""

WITH_REGIONAL_HOLIDAYS = ("AU", "BR", "CA", "CH", "DE", "ES", "IN", "MY", "NZ")
CATEGORIES = {"HK": "optional", "CA": "government"}
"""Offices in Hong Kong close on its general holidays, and Canada's own are the federal ones."""

NAMES = {
    "CN": Words("中国内地", "mainland China"),
    "HK": Words("香港", "Hong Kong"),
    "MO": Words("澳门", "Macao"),
    "US": Words("美国（联邦）", "the United States (federal)"),
    "CA": Words("加拿大（联邦）", "Canada (federal)"),
    "GB": Words("英国（英格兰和威尔士）", "the United Kingdom (England and Wales)"),
    "TARGET": Words("欧元区TARGET系统", "the euro area's TARGET system"),
    WEEKDAYS: Words("周一至周五", "a Monday to Friday week"),
}
EXCHANGES = {"CN": "XSHG", "HK": "XHKG", "TW": "XTAI", "US": "XNYS", "SG": "XSES", "JP": "XTKS", "KR": "XKRX"}
"""Whose names for holidays to borrow."""

CHECKED_YEARS = range(2020, 2027)
SAME_DAYS = {
    "CN": QuantLib.China(QuantLib.China.IB),
    "HK": QuantLib.HongKong(),
    "US": QuantLib.UnitedStates(QuantLib.UnitedStates.Settlement),
    "GB": QuantLib.UnitedKingdom(),
    "IT": QuantLib.Italy(),
    "AT": QuantLib.Austria(),
    "FI": QuantLib.Finland(),
    "PL": QuantLib.Poland(),
    "ZA": QuantLib.SouthAfrica(),
    "TARGET": QuantLib.TARGET(),
}
FEWER_DAYS = {
    "JP": QuantLib.Japan(),
    "DE": QuantLib.Germany(QuantLib.Germany.Settlement),
    "CA": QuantLib.Canada(),
    "NZ": QuantLib.NewZealand(),
    "CH": QuantLib.Switzerland(),
    "SE": QuantLib.Sweden(),
    "NO": QuantLib.Norway(),
    "DK": QuantLib.Denmark(),
    "BR": QuantLib.Brazil(),
    "MX": QuantLib.Mexico(),
}
"""These are the banks' calendars, which close on every public holiday and on other days besides."""
HOLIDAYS_THAT_QUANTLIB_LACKS = {
    "HK": "2021-04-06 2021-12-27 2022-12-27",
    "US": "2021-06-18",
    "PL": "2025-12-24 2026-12-24",
}

_IN_LIEU = re.compile(r"Day off|Substitute|Alternative holiday|.*\((?:observed|in lieu)")
_NOTE = re.compile(r" \((?:observed|estimated|observed, estimated|in lieu)\)")
Name = tuple[str, str, bool, bool]
"""In English and in Chinese, whether the day is in lieu, and whether its date is an estimate."""


def source(code: str) -> holidays.HolidayBase:
    if code == WEEKDAYS:
        return holidays.HolidayBase()
    if code == "TARGET":
        return holidays.financial_holidays("XECB", years=YEARS, language="en_US")
    country, _, region = ("GB-ENG" if code == "GB" else code).partition("-")
    return holidays.country_holidays(
        country, subdiv=region or None, years=YEARS, categories=CATEGORIES.get(code), language="en_US"
    )


def weekend(code: str, calendar: holidays.HolidayBase, year: int) -> str:
    if code in ("HK", "MO", "IN"):  # The law has Sunday alone, and offices keep five days.
        return "67"
    days = each_day(dt.date(year, 7, 1), dt.date(year, 7, 7))
    return "".join(sorted(str(day.isoweekday()) for day in days if calendar.is_weekend(day)))


def holiday_name(code: str, calendar: holidays.HolidayBase, day: dt.date) -> Name:
    spelling = calendar.get_list(day)[0]
    in_lieu = bool(_IN_LIEU.match(spelling))
    is_estimate = all("estimated)" in each for each in calendar.get_list(day))
    if spelling.startswith(("Day off", "Substitute Holiday")):
        named = (other for other in calendar if not _IN_LIEU.match(calendar.get_list(other)[0]))
        spelling = calendar.get_list(min(named, key=lambda other: abs(other - day)))[0]
    spelling = _NOTE.sub("", spelling)
    with suppress(CalendarError):
        english, chinese, observed = translate(EXCHANGES.get(code, ""), spelling)
        # Another country's holiday of the same name is not always the same holiday in English.
        return english if code in EXCHANGES else spelling, chinese, in_lieu or observed, is_estimate
    return spelling, spelling, in_lieu, is_estimate


def calendar_name(code: str) -> Words:
    country, _, region = code.partition("-")
    if code in NAMES:
        return NAMES[code]
    if not region:
        return Words(Locale("zh").territories[country], Locale("en").territories[country])
    english = next(name for name, its_code in REGIONS[country].items() if its_code == region)
    mention = read_place(f"{english}, {Locale('en').territories[country]}")
    return Words(place(mention.entries[0]).name.zh if mention and mention.entries else english, english)


def check(code: str, calendar: holidays.HolidayBase) -> None:
    second = SAME_DAYS.get(code) or FEWER_DAYS.get(code)
    for day in each_day(dt.date(CHECKED_YEARS[0], 1, 1), dt.date(CHECKED_YEARS[-1], 12, 31)) if second else ():
        ours = day in calendar.weekend_workdays or not (day in calendar or day.weekday() >= 5)
        theirs = second.isBusinessDay(QuantLib.Date(day.day, day.month, day.year))  # type: ignore[union-attr]
        is_expected = str(day) in HOLIDAYS_THAT_QUANTLIB_LACKS.get(code, "") or (ours and code in FEWER_DAYS)
        if ours != theirs and not is_expected:
            raise SystemExit(f"{code}: holidays and QuantLib disagree about {day}")


def check_lunar_festivals() -> None:
    china = source("CN")
    for year in YEARS:
        for key in ("spring_festival", "qingming", "dragon_boat", "mid_autumn"):
            if festival_days(key, year).start not in china:
                raise SystemExit(f"holidays and the almanac disagree about {key} in {year}")


def compile_calendar(code: str, names: dict[Name, int]) -> Compiled:
    calendar = source(code)
    check(code, calendar)
    years = []
    for year in YEARS:
        named = [(day, holiday_name(code, calendar, day)) for day in sorted(calendar) if day.year == year]
        years.append((
            weekend(code, calendar, year),
            " ".join(f"{day:%m%d}{names.setdefault(name, len(names))}" for day, name in named),
            " ".join(f"{day:%m%d}" for day in sorted(calendar.weekend_workdays) if day.year == year),
        ))  # fmt: skip
    name = calendar_name(code)
    return {
        "name": name.en,
        "name_zh": name.zh,
        "announced_until": ANNOUNCED_UNTIL if code in ANNOUNCED_YEARLY else LAST_YEAR,
        "is_national_only": code in WITH_REGIONAL_HOLIDAYS,
        "years": years,
    }


def main() -> None:
    check_lunar_festivals()
    names: dict[Name, int] = {}
    calendars = {code: compile_calendar(code, names) for code in sorted(CALENDARS)}
    head = {
        "format": TABLE_FORMAT,
        "revised": REVISED,
        "version": f"{REVISED}.{digest(canonical({'calendars': calendars, 'names': list(names)}))[-8:]}",
        "sources": {name: version(name) for name in ("holidays", "QuantLib")},
        "names": list(names),
    }
    # A line for each calendar, so that a change shows where it is.
    rows = ",\n".join(f'"{code}":{_compact(calendar)}' for code, calendar in calendars.items())
    TABLE.write_text(f'{_compact(head)[:-1]},"calendars":{{\n{rows}\n}}}}\n', "utf-8")


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


if __name__ == "__main__":
    main()
