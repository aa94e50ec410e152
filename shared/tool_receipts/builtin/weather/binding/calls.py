"""Turns a frame into calls, noting each default that it uses."""

import datetime as dt
from functools import partial

from tool_receipts.asker import Asker
from tool_receipts.builtin.weather import MESSAGES
from tool_receipts.builtin.weather.binding.frames import Frame
from tool_receipts.builtin.weather.binding.thresholds import OF_HEAT, in_known_degrees
from tool_receipts.builtin.weather.binding.wants import TRENDS
from tool_receipts.builtin.weather.calls import Kind, from_today, now_at, today_at, weather_call
from tool_receipts.builtin.weather.places import Located, located
from tool_receipts.builtin.weather.thresholds import Threshold
from tool_receipts.normalize.dates import Days
from tool_receipts.reading.when import When, date_notes, paired, unread_date
from tool_receipts.reading.where import home_spot
from tool_receipts.schemas.plan import Call
from tool_receipts.tools.binder import Binding

_TOOL = "weather"
_AIR = frozenset({"air", "dust"})
_ALSO_OF_AIR = frozenset({"compare", "outdoors", "high", "low", "hour"})
_ANSWERED_BY = {"amount": ("rain", "heavy_rain"), "chance": ("rain",), "gust": ("wind",)}
_OF_A_TREND = (*OF_HEAT, "fahrenheit", "compare", "hour")
_DAY = dt.timedelta(days=1)
_DAYS_SEARCHED = 7


def bind(frame: Frame, asker: Asker) -> Binding:
    spots, notes = frame.spots, []
    if not spots and (home := asker.location):
        spots = [home_spot(home, asker)]
        notes.append(asker.phrase(MESSAGES.home_place, home=home))
    if frame.wants.seeks_a_day and not frame.whens:
        notes.append(asker.phrase(MESSAGES.week_before if frame.past else MESSAGES.week_ahead))
    calls = []
    for spot, when in paired(spots, frame.whens):
        place = located(spot, asker)
        days = _days(when, place, frame, today_at(place, asker))
        if when and not days:
            calls.append(unread_date(_TOOL, {"city": spot.name} if spot else {}, when, asker))
            continue
        notes += date_notes(when, days, asker)
        calls += [_call(frame, place, when, kind, focus, asker) for kind, focus in _kinds(frame.wants.foci)]
    return Binding(calls, notes, used=frame.used)


def _call(frame: Frame, place: Located, when: When | None, kind: Kind, focus: list[str], asker: Asker) -> Call:
    part, hours, later = when.part if when else None, None, 0
    if frame.hours and not (frame.hours.from_now and "timezone" not in place.where):
        now = now_at(place, asker)
        is_today = _days(when, place, frame, now.date()) in (None, (now.date(), now.date()))
        later, hours = frame.hours.on_the_clock(now, is_still_to_come=is_today and not frame.past)
        part = None
    if frame.wants.threshold:
        focus = _with_threshold(focus, frame.wants.threshold, kind, place, asker)

    def days_from(today: dt.date, days_before: int = 0) -> Days | None:
        days = (
            Days(today, today) if hours and frame.hours and frame.hours.from_now else _days(when, place, frame, today)
        )
        if later or days_before:
            start, end = days or (today, today)
            return Days(start + (later - days_before) * _DAY, end + later * _DAY)
        return days

    build = partial(weather_call, asker, place, kind=kind, part=part, hours=hours, focus=focus)
    call = build(days_from)
    if TRENDS.intersection(focus):
        call["lookup"] = build(partial(days_from, days_before=1))["params"]
    if frame.wants.lacking:
        message = asker.phrase(MESSAGES.not_in_the_data, text=frame.wants.lacking)
        call["problem"] = {"status": "unsupported", "message": message}
    return call


def _with_threshold(focus: list[str], threshold: Threshold, kind: Kind, place: Located, asker: Asker) -> list[str]:
    """It takes the place of the verdicts, since "rain is expected" does not say whether there is that much."""
    if (kind == "air_quality") != (threshold.measure == "us_aqi"):
        return focus
    thinks_in_fahrenheit = "fahrenheit" in focus or (place.country == "US" and asker.lang == "en")
    threshold = in_known_degrees(threshold, fahrenheit=thinks_in_fahrenheit)
    others = [it for it in focus if it not in (*_ANSWERED_BY.get(threshold.measure, OF_HEAT), threshold.measure)]
    return [str(threshold), *others, *["fahrenheit"] * (threshold.unit in ("°F", " mph"))]


def _kinds(wants: list[str]) -> list[tuple[Kind, list[str]]]:
    """The forecast, air quality or both, each with its own focus."""
    of_weather = [want for want in wants if want and want not in _AIR]
    trends = [want for want in of_weather if want in TRENDS]
    if trends and (others := [want for want in wants if want and want not in (*trends, *_OF_A_TREND)]):
        # A trend also fetches the day before, whose rain is not asked about.
        return [("forecast", trends), *_kinds(others)]
    if _AIR.isdisjoint(wants):
        return [("forecast", of_weather)]
    air: tuple[Kind, list[str]] = ("air_quality", [want for want in wants if want in ("dust", "compare", "hour")])
    return [("forecast", of_weather), air] if set(wants) - _AIR - _ALSO_OF_AIR else [air]


def _days(when: When | None, place: Located, frame: Frame, today: dt.date) -> Days | None:
    if when is None:
        first = today - (_DAYS_SEARCHED - 1) * _DAY * frame.past
        return Days(first, first + (_DAYS_SEARCHED - 1) * _DAY) if frame.wants.seeks_a_day else None
    days = when.resolve(today, "past" if frame.past else "future", place.country, place.home)
    return from_today(days, today) if days and not frame.past else days
