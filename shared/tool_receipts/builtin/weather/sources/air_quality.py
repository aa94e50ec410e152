"""Open-Meteo's air quality, which is the CAMS model's and comes only by the hour."""

import datetime as dt
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from tool_receipts.builtin.weather.params import Params
from tool_receipts.builtin.weather.sources import cache_lifetimes
from tool_receipts.builtin.weather.sources.open_meteo import (
    HOME,
    OpenMeteoSeries,
    current_of,
    dated_days,
    is_recent,
    last_forecast_day,
    standing_days,
)
from tool_receipts.builtin.weather.sources.open_meteo_reply import Tables
from tool_receipts.builtin.weather.sources.periods import (
    HOUR,
    WHOLE_DAY,
    Fields,
    Period,
    bounds,
    known,
    over,
    shortfall,
    within,
)
from tool_receipts.builtin.weather.sources.projection import Series
from tool_receipts.tools.sources import Credit

_COMBINED_BY: dict[str, Any] = {"us_aqi": max, "european_aqi": max, "pm2_5": fmean, "pm10": fmean, "dust": max}


def _air_over(periods: Sequence[Period]) -> Fields:
    return known({name: over(periods, name, combine) for name, combine in _COMBINED_BY.items()})


class AirQuality(OpenMeteoSeries):
    key = "open-meteo-air-quality"
    credit = Credit(
        "Open-Meteo",
        attribution=f"Air quality data by Open-Meteo.com ({HOME}) and CAMS (Copernicus Atmosphere Monitoring Service)",
        url=HOME,
    )
    address = "air-quality-api.open-meteo.com/v1/air-quality"
    lifetime = cache_lifetimes.AIR_QUALITY

    def query(self, params: Params, now: dt.datetime) -> dict[str, Any]:
        variables = ",".join(_COMBINED_BY)
        if is_recent(params, now):
            return {**standing_days(params), "current": variables, "hourly": variables}
        return {**dated_days(params, last_forecast_day(params, now)), "hourly": variables}

    def series(self, tables: Tables, params: Params) -> Series:
        periods = [Period(start, start + HOUR, fields) for start, fields in (tables.hourly or tables.current).items()]

        def day(date: dt.date) -> Fields:
            start, end = bounds(date, WHOLE_DAY, params.zone)
            hours = within(periods, start, end)
            summary = _air_over(hours)
            return summary and summary | shortfall(hours, start, end, params.zone)

        return Series(day, periods, _air_over, current_of(tables))
