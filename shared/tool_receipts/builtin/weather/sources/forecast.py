"""Open-Meteo's forecast and its archive."""

import datetime as dt
from bisect import bisect_left, bisect_right
from typing import Any
from zoneinfo import ZoneInfo

from tool_receipts.builtin.weather import MESSAGES
from tool_receipts.builtin.weather.params import Params
from tool_receipts.builtin.weather.sources import cache_lifetimes
from tool_receipts.builtin.weather.sources.open_meteo import (
    OpenMeteoSeries,
    current_of,
    dated_days,
    is_recent,
    last_forecast_day,
    standing_days,
)
from tool_receipts.builtin.weather.sources.open_meteo_reply import Rows, Tables
from tool_receipts.builtin.weather.sources.periods import (
    FEELS_LIKE,
    HOUR,
    WHOLE_DAY,
    Fields,
    Period,
    bounds,
    clock_time,
    known,
    weather_over,
    wet_spell,
    within,
)
from tool_receipts.builtin.weather.sources.projection import Series
from tool_receipts.tools.sources import NotCoveredError, Projection, Snapshot

_HOURLY = "temperature_2m,relative_humidity_2m,precipitation,weather_code,wind_speed_10m,wind_gusts_10m"
_DAILY = (
    "weather_code,temperature_2m_max,temperature_2m_min,precipitation_sum,snowfall_sum,"
    "wind_speed_10m_max,wind_gusts_10m_max,wind_direction_10m_dominant,sunrise,sunset"
)
_OF_THE_HOUR_BEFORE = ("cond", "precip_mm", "precip_chance_pct", "gust_kmh")
_WEATHER = frozenset({"cond", "temp_min_c", "temp_max_c", "precip_mm"})
_SHORTEST_DAY_HOURS = 23


def _hours(hourly: Rows, params: Params) -> list[Period]:
    """Only those of the days that are asked about, into whose next day a night may run."""
    first, _ = bounds(params.date, WHOLE_DAY, params.zone)
    _, last = bounds(params.last_date + 24 * HOUR, WHOLE_DAY, params.zone)
    times, periods = list(hourly), []
    for start in times[bisect_left(times, first - HOUR) : bisect_right(times, last)]:
        row, at_end = hourly[start], hourly.get(start + HOUR, {})
        temperatures = dict.fromkeys(("temp_min_c", "temp_max_c"), row.get("temp_c"))
        temperatures |= dict.fromkeys(FEELS_LIKE, row.get("feels_like_c"))
        fields = row | temperatures | {name: at_end.get(name) for name in _OF_THE_HOUR_BEFORE}
        periods.append(Period(start, start + HOUR, known(fields)))
    return periods


def _sun(row: Fields, zone: ZoneInfo) -> Fields:
    rise, fall = row.get("sunrise"), row.get("sunset")
    # In polar day and night the two are placeholders, a whole day apart or equal.
    if rise and fall and not (fall - rise) % (24 * HOUR):
        rise = fall = None
    return {"sunrise": rise and clock_time(rise, zone), "sunset": fall and clock_time(fall, zone)}


class _Weather(OpenMeteoSeries):
    def series(self, tables: Tables, params: Params) -> Series:
        zone, periods = params.zone, _hours(tables.hourly, params)

        def day(date: dt.date) -> Fields:
            row = tables.daily.get(date, {})
            if _WEATHER.isdisjoint(row):
                return {}
            fields = row | _sun(row, zone)
            hours = within(periods, *bounds(date, WHOLE_DAY, zone))
            if len(hours) >= _SHORTEST_DAY_HOURS:
                summary = weather_over(hours)
                fields.setdefault("humidity_pct", summary.get("humidity_pct"))
                fields |= {name: summary.get(name) for name in FEELS_LIKE}
                fields |= wet_spell(hours, zone) if row.get("precip_mm") else {}
            return known(fields)

        return Series(day, periods, weather_over, current_of(tables))


class Forecast(_Weather):
    key = "open-meteo"
    address = "api.open-meteo.com/v1/forecast"
    lifetime = cache_lifetimes.FORECAST

    def query(self, params: Params, now: dt.datetime) -> dict[str, Any]:
        days = standing_days(params) if is_recent(params, now) else dated_days(params, last_forecast_day(params, now))
        return {
            **days,
            "current": f"{_HOURLY},apparent_temperature,wind_direction_10m",
            "hourly": f"{_HOURLY},precipitation_probability,apparent_temperature",
            "daily": f"{_DAILY},precipitation_probability_max,uv_index_max",
        }

    def project(self, snapshot: Snapshot, params: Params) -> Projection:
        reading = super().project(snapshot, params)
        # Old days can be null here. The archive has them, and is next when most of the range is past.
        is_mostly_past = params.is_mostly_before(params.today(snapshot.fetched_at))
        if params.end_date and is_mostly_past and reading.value["days"][0]["date"] != params.date.isoformat():
            raise NotCoveredError(MESSAGES.no_data)
        return reading


class Archive(_Weather):
    key = "open-meteo-archive"
    address = "archive-api.open-meteo.com/v1/archive"
    lifetime = cache_lifetimes.ARCHIVE

    def query(self, params: Params, now: dt.datetime) -> dict[str, Any]:
        yesterday = params.today(now) - dt.timedelta(days=1)
        query: dict[str, Any] = {**dated_days(params, yesterday), "daily": f"{_DAILY},relative_humidity_2m_mean"}
        return query if params.is_of_whole_days else query | {"hourly": _HOURLY}

    def is_heavy(self, params: Params) -> bool:
        """It can take several seconds, and nothing else has the past."""
        return True
