"""What Open-Meteo's services share: free and keyed hosts, and the checks on a reply's dates."""

import datetime as dt
from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar
from urllib.parse import urlencode

from tool_receipts.builtin.weather import KEY_SETTING
from tool_receipts.builtin.weather.limits import DAYS_AHEAD
from tool_receipts.builtin.weather.params import Params
from tool_receipts.builtin.weather.sources.open_meteo_reply import Tables, read_tables
from tool_receipts.builtin.weather.sources.periods import HOUR, Period
from tool_receipts.builtin.weather.sources.projection import Series, project
from tool_receipts.runtime.http import Reply
from tool_receipts.schemas.settings import Settings
from tool_receipts.tools.sources import Credit, P, Projection, ProviderError, Snapshot, WebProvider, api_key, query_of
from tool_receipts.zones import time_zone

OPT_IN = "open-meteo"
HOME = "https://open-meteo.com/"
RECENT_DAYS = 7
"""How many past days come with every forecast."""
_CURRENT_WITHIN = 3 * HOUR
_LIMIT_SECONDS = {b"minutely": 60, b"hourly": 3_600, b"daily": 86_400}
_FREE_REFRESH_INTERVAL = dt.timedelta(minutes=15)
"""A forecast counts as about 4.4 of the free 10,000 calls a day, and changes no more often than this."""
_QUEUE_CLEARS_IN = dt.timedelta(seconds=2)


def is_allowed(settings: Settings) -> bool:
    """The free hosts are for non-commercial use only."""
    return KEY_SETTING in settings.provider_keys or settings.usage == "non-commercial" or OPT_IN in settings.opt_in


def is_recent(params: Params, now: dt.datetime) -> bool:
    return (params.today(now) - params.date).days <= RECENT_DAYS


class OpenMeteo(WebProvider[P]):
    credit = Credit("Open-Meteo", attribution=f"Weather data by Open-Meteo.com ({HOME})", url=HOME)
    address: ClassVar[str]
    lifetime: ClassVar[dt.timedelta]

    def __init__(self, secret: str | None = None) -> None:
        self._secret = secret
        if not secret:
            self.refresh_interval = _FREE_REFRESH_INTERVAL

    def url(self, query: Mapping[str, Any]) -> str:
        return f"https://{'customer-' if self._secret else ''}{self.address}?{urlencode(query, safe=',')}"

    def headers(self, previous: Snapshot | None) -> Mapping[str, str]:
        return {"X-Api-Key": api_key(self._secret)} if self._secret else {}

    def limited_for(self, reply: Reply, now: dt.datetime) -> dt.timedelta:
        """Only the reason names the limit. Counters reset on the UTC minute, hour and day, and failed calls count."""
        reason = reply.body.lower()
        for word, seconds in _LIMIT_SECONDS.items():
            if word in reason:
                return dt.timedelta(seconds=seconds - now.timestamp() % seconds)
        return _QUEUE_CLEARS_IN if b"concurrent" in reason else super().limited_for(reply, now)


class OpenMeteoSeries(OpenMeteo[Params]):
    """A service that gives days or hours at a point."""

    @abstractmethod
    def query(self, params: Params, now: dt.datetime) -> dict[str, Any]:
        """The days and the variables."""

    @abstractmethod
    def series(self, tables: Tables, params: Params) -> Series: ...

    def endpoint(self, params: Params, now: dt.datetime) -> str:
        # Positional notation, since a float's own spelling of 0.0001 or less has an exponent.
        point = {name: f"{getattr(params, name):.4f}" for name in ("latitude", "longitude")}
        return self.url({**point, "timezone": params.timezone, **self.query(params, now)})

    def expiry(self, reply: Reply, endpoint: str, now: dt.datetime) -> dt.datetime:
        tables, asked = read_tables(reply.body, endpoint, now), query_of(endpoint)
        zone = time_zone(asked["timezone"])
        dates = {*tables.daily, *(time.astimezone(zone).date() for time in (*tables.hourly, *tables.current))}
        today = now.astimezone(zone).date().isoformat()
        first, last = asked.get("start_date", today), asked.get("end_date", today)
        if not any(first <= date.isoformat() <= last for date in dates):
            raise ProviderError("the reply has no values for the dates that were asked for")
        read_at = next(iter(tables.current), now)
        if read_at > now + _CURRENT_WITHIN:
            raise ProviderError("the current reading is in the future")
        return (read_at if read_at < now - _CURRENT_WITHIN else now) + self.lifetime

    def project(self, snapshot: Snapshot, params: Params) -> Projection:
        tables = read_tables(snapshot.body, snapshot.endpoint, snapshot.fetched_at)
        return project(self.series(tables, params), params, snapshot.fetched_at)


def current_of(tables: Tables) -> Period | None:
    return next((Period(time, time, fields) for time, fields in tables.current.items()), None)


def standing_days(params: Params) -> dict[str, int]:
    """The same for every question about a place, so that they share one snapshot."""
    return {"past_days": RECENT_DAYS, "forecast_days": DAYS_AHEAD[params.kind]}


def dated_days(params: Params, latest: dt.date) -> dict[str, dt.date]:
    # The hours of an evening or a night run into the next day.
    end = params.last_date + dt.timedelta(days=0 if params.is_of_whole_days else 1)
    return {"start_date": params.date, "end_date": min(end, latest)}


def last_forecast_day(params: Params, now: dt.datetime) -> dt.date:
    """Open-Meteo counts the limits on dates in UTC."""
    return now.astimezone(dt.UTC).date() + dt.timedelta(days=DAYS_AHEAD[params.kind] - 1)
