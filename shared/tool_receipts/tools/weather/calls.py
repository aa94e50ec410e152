"""Builds a weather call. Questions and structured calls both come through here, so each limit is checked once."""

import datetime as dt
from collections.abc import Sequence
from typing import Any, Literal
from zoneinfo import ZoneInfo

from tool_receipts.asker import Asker
from tool_receipts.normalize.dates import Part
from tool_receipts.normalize.places import Place
from tool_receipts.schemas.plan import Call

FORECAST_DAYS = 16

Kind = Literal["forecast", "air_quality"]
Focus = Literal[
    "rain", "snow", "storm", "wind", "temperature", "hot", "cold", "umbrella", "clothing", "sun", "uv", "humidity",
    "fog", "sunrise", "fahrenheit", "compare",
]  # fmt: skip


def today_at(place: Place, asker: Asker) -> dt.date:
    return asker.now.astimezone(ZoneInfo(place.timezone)).date()


def weather_call(
    asker: Asker,
    place: Place,
    *,
    date: dt.date | None = None,
    end_date: dt.date | None = None,
    kind: Kind = "forecast",
    part: Part | None = None,
    focus: Sequence[Focus] = (),
) -> Call:
    """`date` is a day at the place; by default its today."""
    today = today_at(place, asker)
    date = date or today
    params: dict[str, Any] = {
        "city": place.name.zh if asker.lang != "en" else place.name.en,
        "latitude": place.latitude,
        "longitude": place.longitude,
        "timezone": place.timezone,
        "date": date.isoformat(),
        "day_offset": (date - today).days,
    }
    if end_date and end_date > date:
        params["end_date"] = end_date.isoformat()
    if kind != "forecast":
        params["kind"] = kind
    if part:
        params["part"] = part
    call: Call = {"tool": "weather", "params": params}
    if focus:
        call["focus"] = list(focus)
    if params["day_offset"] >= FORECAST_DAYS:
        message = asker.words("这一天超出了天气预报的范围。", "That day is beyond the reach of the forecast.")
        call["problem"] = {"status": "unsupported", "message": message}
    return call


def unknown_place_call(
    asker: Asker,
    name: str,
    *,
    date: dt.date | None = None,
    end_date: dt.date | None = None,
    day_offset: int | None = None,
    kind: Kind = "forecast",
    part: Part | None = None,
    focus: Sequence[Focus] = (),
) -> Call:
    """A place that the gazetteer lacks: the plan asks back, unless the tool's geocoder settles it.

    Give `day_offset` for a day counted from today, since the place's own date is not known yet.
    """
    message = asker.words(f"我没有找到“{name}”。请问是哪个城市？", f"I couldn't find “{name}”. Which city do you mean?")
    return {
        "tool": "weather",
        "params": {"city": name},
        "missing": ["latitude", "longitude", "timezone"],
        "problem": {"status": "clarify", "message": message, "tentative": True},
    }
