"""Synthetic weather providers. `day_at`, `hour_at` and `air_at` say what they serve, so that a test can predict it."""

import datetime as dt
from email.utils import format_datetime
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tests.support.gateway import reply

KEY = "stand-in-open-meteo-key"
HOUR, DAY = dt.timedelta(hours=1), dt.timedelta(days=1)
WET_HOURS = range(14, 18)
"""All of a wet day's precipitation falls from 14:00 to 18:00."""
# WMO code, MET symbol, millimetres a day, per cent chance.
SKIES = (
    (0, "clearsky_day", 0, 0),
    (61, "lightrain", 4.8, 80),
    (3, "cloudy", 0, 10),
    (95, "rainandthunder", 26, 95),
    (2, "partlycloudy_day", 0, 5),
    (73, "snow", 5.6, 85),
    (45, "fog", 0, 15),
)


class Day(NamedTuple):
    code: int
    symbol: str
    precipitation: float
    chance: int
    low: float
    high: float
    wind: float
    humidity: int
    uv: float

    @property
    def is_rainy(self):
        return self.code in (61, 95)


def _seed(latitude, longitude, date):
    return round(abs(latitude) * 10) + round(abs(longitude) * 10) + date.toordinal()


@lru_cache(maxsize=4096)
def day_at(latitude, longitude, date):
    """The sky comes round every 7 days and the temperatures every 23."""
    seed = _seed(latitude, longitude, date)
    sky = SKIES[seed % len(SKIES)]
    low = round(-6.4 + seed % 23 / 10 if sky[0] == 73 else 1.3 + seed % 23, 1)
    return Day(*sky, low, round(low + 7.2, 1), round(3.6 * (2 + seed % 11), 1), 35 + seed % 60, seed % 10 + 0.5)


def hour_at(latitude, longitude, local):
    """At, and for the hour after, a local time: the low is at 03:00 and the high at 15:00."""
    day = day_at(latitude, longitude, local.date())
    is_lull = day.precipitation and local.hour not in WET_HOURS
    return {
        "temperature": round(day.high - 0.6 * min(abs(local.hour - 15), local.hour + 9), 1),
        "code": 3 if is_lull else day.code,
        "symbol": "cloudy" if is_lull else day.symbol,
        "precipitation": 0 if is_lull else round(day.precipitation / len(WET_HOURS), 1),
        "chance": 10 if is_lull else day.chance,
    }


def air_at(latitude, longitude, local):
    """Each figure peaks at 23:00."""
    level = 20 + _seed(latitude, longitude, local.date()) % 9 * 25 + local.hour
    return {"us_aqi": level, "european_aqi": level // 2, "pm2_5": level / 2, "pm10": level + 0.5, "dust": level - 20}


def _hourly(latitude, longitude, local):
    day, before = day_at(latitude, longitude, local.date()), hour_at(latitude, longitude, local - HOUR)
    temperature = hour_at(latitude, longitude, local)["temperature"]
    return {
        "temperature_2m": (temperature, "°C"),
        "apparent_temperature": (round(temperature - 2, 1), "°C"),
        "relative_humidity_2m": (day.humidity, "%"),
        "precipitation": (before["precipitation"], "mm"),
        "precipitation_probability": (before["chance"], "%"),
        "weather_code": (before["code"], "wmo code"),
        "wind_speed_10m": (day.wind, "km/h"),
        "wind_gusts_10m": (day.wind * 2, "km/h"),
        "wind_direction_10m": (45, "°"),
    }


def _daily(latitude, longitude, local):
    day = day_at(latitude, longitude, local.date())
    return {
        "weather_code": (day.code, "wmo code"),
        "temperature_2m_min": (day.low, "°C"),
        "temperature_2m_max": (day.high, "°C"),
        "precipitation_sum": (day.precipitation, "mm"),
        "precipitation_probability_max": (day.chance, "%"),
        "snowfall_sum": (3.9 if day.code == 73 else 0, "cm"),
        "relative_humidity_2m_mean": (day.humidity, "%"),
        "wind_speed_10m_max": (day.wind, "km/h"),
        "wind_gusts_10m_max": (day.wind * 2, "km/h"),
        "wind_direction_10m_dominant": (45, "°"),
        "uv_index_max": (day.uv, ""),
        "sunrise": (f"{local.date()}T06:{local.day:02}", "iso8601"),
        "sunset": (f"{local.date()}T18:{local.day:02}", "iso8601"),
    }


def _air(latitude, longitude, local):
    return {name: (it, "" if "aqi" in name else "μg/m³") for name, it in air_at(latitude, longitude, local).items()}


def _error(reason, status=400):
    return reply({"error": True, "reason": reason}, status)


def _dates(query, today):
    if "start_date" in query:
        return dt.date.fromisoformat(query["start_date"]), dt.date.fromisoformat(query["end_date"])
    return today - int(query.get("past_days", 0)) * DAY, today + (int(query.get("forecast_days", 7)) - 1) * DAY


def _open_meteo(days_back, days_ahead, **blocks):
    def serve(request, now):
        query = request.query
        point, zone = (float(query["latitude"]), float(query["longitude"])), query.get("timezone", "GMT")
        local = now.astimezone(ZoneInfo(zone))
        first, last = _dates(query, local.date())
        utc_today = now.astimezone(dt.UTC).date()
        if "start_date" in query and not utc_today - days_back * DAY <= first <= last <= utc_today + days_ahead * DAY:
            return _error("The dates are out of the allowed range")
        start, count = dt.datetime.combine(first, dt.time()), (last - first).days + 1
        times = {
            "current": [local.replace(minute=local.minute // 15 * 15, tzinfo=None)],
            "hourly": [start + hour * HOUR for hour in range(24 * count)],
            "daily": [start + day * DAY for day in range(count)],
        }
        body = {"latitude": round(point[0], 1), "longitude": round(point[1], 1), "timezone": zone}
        body["utc_offset_seconds"] = int(local.utcoffset().total_seconds())
        for block in (block for block in times if block in query):
            names, rows = query[block].split(","), [blocks[block](*point, time) for time in times[block]]
            if not set(names) <= set(rows[0]):
                return _error("Unknown variable")
            columns = {"time": [time.isoformat()[: 10 if block == "daily" else 16] for time in times[block]]}
            columns |= {name: [row[name][0] for row in rows] for name in names}
            body[block] = {name: it[0] for name, it in columns.items()} if block == "current" else columns
            body[f"{block}_units"] = {name: rows[0][name][1] for name in names}
        return reply(body)

    return serve


def _place(name, latitude, longitude, timezone, code, country, region, population=None):
    place = {"name": name, "latitude": latitude, "longitude": longitude, "timezone": timezone, "feature_code": "PPL"}
    place |= {"country_code": code, "country": country, "admin1": region}
    return place | {"population": population} if population else place


# Made up, so that no gazetteer has them.
PLACES = (
    _place("Quillhaven", 44.12345, -69.54321, "America/New_York", "US", "United States", "Maine", 900),
    _place("Brindlemoor", 38.5, -98.2, "America/Chicago", "US", "United States", "Kansas", 700),
    _place("Brindlemoor", -42.1, 146.6, "Australia/Hobart", "AU", "Australia", "Tasmania", 400),
    _place("岚鹊", 30.2, 107.3, "Asia/Shanghai", "CN", "中国", "重庆市"),
    _place("岚鹊市", 43.1, 87.2, "Asia/Urumqi", "CN", "中国", "新疆", 210_000),
    _place("鹭栖坞", 30.6, 119.7, "Asia/Shanghai", "CN", "中国", "浙江"),
    _place("鹭栖坞", 29.4, 117.9, "Asia/Shanghai", "CN", "中国", "江西"),
)


def geocoding(request, now):
    name = request.query["name"].lower()
    searched = [place for place in PLACES if place["name"].isascii() or request.query.get("language") == "zh"]
    found = [it for it in searched if it["name"].lower() == name or (name[2:] and it["name"].lower().startswith(name))]
    return reply({"generationtime_ms": 0.1} | ({"results": found} if found else {}))


def _met_step(point, time, *, hourly):
    # MET is not told a zone, so the stand-in's days follow the sun. In Shanghai and London that is the clock too.
    local = time + round(point[1] / 15) * HOUR
    day, hours = day_at(*point, local.date()), [hour_at(*point, local + ahead * HOUR) for ahead in range(6)]
    temperatures = [hour["temperature"] for hour in hours]
    instant = {"air_temperature": temperatures[0], "relative_humidity": day.humidity, "wind_from_direction": 45}
    data = {"instant": {"details": instant | {"wind_speed": round(day.wind / 3.6, 1)}}}
    data["next_6_hours"] = {
        "summary": {"symbol_code": max(hours, key=lambda hour: hour["precipitation"])["symbol"]},
        "details": {
            "air_temperature_min": min(temperatures),
            "air_temperature_max": max(temperatures),
            "precipitation_amount": round(sum(hour["precipitation"] for hour in hours), 1),
        },
    }
    if hourly:
        details = {"precipitation_amount": hours[0]["precipitation"]}
        data["next_1_hours"] = {"summary": {"symbol_code": hours[0]["symbol"]}, "details": details}
    return {"time": f"{time:%Y-%m-%dT%H:%M:%SZ}", "data": data}


def met_norway(request, now):
    """A new run comes on each hour."""
    if any(len(request.query[name].partition(".")[2]) > 4 for name in ("lat", "lon")):
        return reply("<html>Forbidden</html>", 403)
    now = now.astimezone(dt.UTC)
    point, run = (float(request.query["lat"]), float(request.query["lon"])), now.replace(minute=0, second=0)
    headers = {"last_modified": format_datetime(run, True), "expires": format_datetime(now + HOUR / 2, True)}
    if request.headers.get("if-modified-since") == headers["last_modified"]:
        return reply(b"", 304, **headers)
    hourly = 54 - run.hour % 6
    steps = [_met_step(point, run + at * HOUR, hourly=at < hourly) for at in (*range(hourly), *range(hourly, 222, 6))]
    steps[-1]["data"] = {"instant": steps[-1]["data"]["instant"]}
    units = {"air_temperature": "celsius", "precipitation_amount": "mm", "wind_speed": "m/s"}
    properties = {"meta": {"updated_at": f"{run:%Y-%m-%dT%H:%M:%SZ}", "units": units}, "timeseries": steps}
    return reply({"geometry": {"coordinates": [point[1], point[0], 10]}, "properties": properties}, **headers)


def _keyed(serve):
    def guarded(request, now):
        key = request.headers.get("x-api-key")
        return serve(request, now) if key == KEY else _error("A valid API key is required", 400 if key else 401)

    return guarded


_FREE = {
    "api.open-meteo.com": _open_meteo(92, 15, current=_hourly, hourly=_hourly, daily=_daily),
    "archive-api.open-meteo.com": _open_meteo(40_000, 0, hourly=_hourly, daily=_daily),
    "air-quality-api.open-meteo.com": _open_meteo(6_000, 6, current=_air, hourly=_air),
    "geocoding-api.open-meteo.com": geocoding,
}
HOSTS = {**_FREE, **{f"customer-{host}": _keyed(serve) for host, serve in _FREE.items()}, "api.met.no": met_norway}
