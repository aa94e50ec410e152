"""How a question binds to the weather tool."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, cast

from tool_receipts.asker import Asker
from tool_receipts.normalize.dates import Days, Prefer, find_dates
from tool_receipts.reading.binder import Binding, Notice, clarify
from tool_receipts.reading.question import Hit, Reading, covered
from tool_receipts.reading.when import When, asked_dates, carried_over, date_notes, paired, plausible_dates, shared_day, unread_date, whens
from tool_receipts.schemas.plan import Call
from tool_receipts.schemas.request import MAX_RANGE_DAYS
from tool_receipts.tools.weather.calls import Focus, Kind, place_problem, today_at, unknown_place_call, weather_call
from tool_receipts.tools.weather.spots import Spot, home_spot, narrowed, offered_by_the_geocoder, spots_in

WORD_LISTS = (Path(__file__).with_name("words.txt"),)
CUES = frozenset({"weather", "weather_weak"})

_AIR = frozenset({"air", "dust"})
_LENGTH_UNITS = {"天": 1, "日": 1, "day": 1, "days": 1, "周": 7, "week": 7}
_OF_THE_SKY = frozenset({"rain", "dry", "snow", "storm", "wind", "temperature", "hot", "cold", "frost", "sun", "fog"})
_PERSONS = frozenset({"you", "u", "你", "您", "make", "keep"})
_LONGEST_PLACE = 6
_COUNTED_DAYS = 2
"""As far as a day is named from today (后天), and so moves with the place's own date."""


class Frame(NamedTuple):
    spots: list[Spot]
    whens: list[When]
    wants: list[str]
    """The focus values, with "air" for air quality and "" for the weather as a whole."""
    past: bool


def _cues(reading: Reading) -> list[Hit]:
    cues = reading.all(*CUES)
    if len(cues) > 1 and reading.pauses:
        # The 骑车 of 后天有太阳不，想骑车环洱海 is a reason for asking.
        main = reading.clauses(reading.all("weather")) | reading.asking
        cues = [cue for cue in cues if reading.clause(cue) in main] or cues
    if len(cues) > 1 or reading.unlisted:
        # 雨花台区 and "Hot Springs" say nothing of the weather.
        names = covered(place for place in reading.places if not place.weak)
        return [cue for cue in cues if cue.start not in names]
    return cues


def _is_part_of_a_word(reading: Reading, cue: Hit) -> bool:
    """The 雷 of 李雷 and the 凉 of 凉山, but not the 冷 of 上海冷吗."""
    neighbours = {reading.edges[2 * index] for index in reading.unlisted}
    if cue.tag == "weather" or (cue.end not in neighbours and cue.start - 1 not in neighbours):
        return False
    if not (reading.asking or reading.has("when", "now")) or len(neighbours) > _LONGEST_PLACE and not reading.has("when", "now"):
        return True
    touching = {word.start for word in reading.leftovers}
    # With a place and a day, a verb may take any object: 驻马店明天能晒麦子不.
    return cue.start - 1 in touching or (cue.end in touching and not (reading.has("when") and reading.places))


def _can_only_be_weather(reading: Reading, cues: list[Hit]) -> bool:
    """A word for what the sky does, a time or a place, and nothing else: "any lightning later?", 三亚晒不晒."""
    if not reading.has("forecast") and (not reading.asking or _OF_THE_SKY.isdisjoint(cue.value for cue in cues)):
        return False
    if len(reading.unlisted) > _LONGEST_PLACE or not _PERSONS.isdisjoint(reading.tokens) or reading.leftovers:
        return False
    return reading.has("when", "now") or any(not place.weak for place in reading.places)


def notice(reading: Reading) -> Notice | None:
    cues = [cue for cue in reading.all(*CUES) if cue.end - cue.start > 1 or not _is_part_of_a_word(reading, cue)]
    if not cues:
        return None
    strong = reading.has("weather") or _can_only_be_weather(reading, cues)
    return Notice(cues, "a word for the weather", strong, bound=strong and reading.has("when", "now"))


def frame(reading: Reading, asker: Asker) -> Frame:
    cues = reading.once(_cues)
    spots = spots_in(reading, cues, asker)
    dates = plausible_dates(reading, covered(spot for spot in spots if spot.choices))
    dates = [date for date in dates if not (date.weak and reading.after(date.start, *CUES))]
    asked = whens(reading, asked_dates(reading, dates, cues))
    if all(when.mention.part_only for when in asked):
        background = [date for date in dates if date.part != "now"] or dates
        asked = whens(reading, background if reading.has("each") else _last_day(reading, background))
    asked = asked or _forecast_length(reading)
    if whole := reading.whole:
        spots = spots or spots_in(whole, cues, asker)
        asked = asked or shared_day(whole, cues)
    wants = list(dict.fromkeys(cue.value for cue in cues if cue.value or cue.tag == "weather"))
    wants += [want for want in reading.values("weather_focus") if want not in wants]
    if (len(spots) > 1 or len(asked) > 1) and reading.has("compare") or reading.has("superlative"):
        wants.append("compare")
    return Frame(spots, asked, wants, reading.has_in(reading.clauses(cues), "past"))


def _forecast_length(reading: Reading) -> list[When]:
    """ "10 day forecast" and 一周天气 run from today."""
    if _LENGTH_UNITS.keys().isdisjoint(reading.tokens):
        return []
    for number in reading.numbers:
        unit = reading.word_after(number.end)
        days = int(number.value or 0) * _LENGTH_UNITS.get(unit, 0)
        if 1 < days <= MAX_RANGE_DAYS and not reading.folded.startswith("天气", number.end):
            return [When(find_dates("today")[0], reading.said(number), None, length=days)]
    return []


def _last_day(reading: Reading, dates: Sequence[Any]) -> list[Any]:
    """Of several days in the background, the last one said is the one that the question goes on from."""
    times = [when.mention for when in whens(reading, dates[-1:]) if when.mention.part_only]
    return list(dates[-2:] if times else dates[-1:])


def follow(earlier: Frame, reading: Reading, asker: Asker) -> Frame | None:
    later = frame(reading, asker)
    if not later.wants and not later.whens and (offered := offered_by_the_geocoder(earlier.spots, reading)):
        return earlier._replace(spots=[offered])
    spots = later.spots or (spots_in(reading, (), asker, expected=True) if not earlier.spots else [])
    if not (spots or later.whens or later.wants):
        return None
    if spots and later.wants and earlier.spots and not reading.has("follow", "and") and not reading.uncorrected:
        return later
    return Frame(
        narrowed(earlier.spots, spots, asker) or spots or earlier.spots,
        carried_over(earlier.whens, later.whens),
        later.wants or earlier.wants,
        later.past or (earlier.past and not later.whens),
    )


def bind(frame: Frame, asker: Asker) -> Binding:
    spots, notes = frame.spots, []
    if not spots and asker.location:
        spots = [home_spot(asker.location, asker)]
        notes.append(asker.words(f"未指明地点，按你的所在地{asker.location}查询。", f"No place was named, so I used yours, {asker.location}."))
    kinds: list[Kind] = [] if _AIR.isdisjoint(frame.wants) else ["air_quality"]
    if not kinds or set(frame.wants) - _AIR - {"compare", "outdoors", "high", "low"}:
        kinds.insert(0, "forecast")
    calls = [
        _call(spot, when, kind, frame, asker, notes) for spot, when in paired(spots, frame.whens) for kind in kinds
    ]
    return Binding(calls, notes)


def _call(spot: Spot | None, when: When | None, kind: Kind, frame: Frame, asker: Asker, notes: list[str]) -> Call:
    place = spot.choices[0] if spot and len(spot.choices) == 1 else None
    today = today_at(place, asker) if place else asker.today
    prefer: Prefer = "past" if frame.past else "future"
    days = when.resolve(today, prefer, place.country if place else None) if when else None
    if days and days.start < today <= days.end and not frame.past:
        days = Days(today, days.end)
    focus = cast(list[Focus], [want for want in frame.wants if want not in ("", "air") and (want == "compare" or (want in _AIR) == (kind != "forecast"))])
    part = when.part if when else None
    if when and not days:
        return unread_date("weather", {"city": spot.name} if spot else {}, when, asker)
    notes += date_notes(when, days, asker)
    start, end = days or (None, None)
    if place:
        return weather_call(asker, place, date=start, end_date=end, kind=kind, part=part, focus=focus)
    if spot and not spot.choices:
        counted = when and not when.mention.inferred and abs((start or today) - today).days <= _COUNTED_DAYS
        offset = (start - today).days if start and counted else None
        return unknown_place_call(asker, spot.name, date=start, end_date=end, day_offset=offset, kind=kind, part=part, focus=focus)
    return _which_place(spot, days, asker)


def _which_place(spot: Spot | None, days: Days | None, asker: Asker) -> Call:
    params: dict[str, Any] = {"date": days.start.isoformat()} if days else {}
    if days and days.end > days.start:
        params["end_date"] = days.end.isoformat()
    if spot is None:
        return clarify("weather", params, ["city"], asker.words("请问要查哪个城市的天气？", "Which city do you mean?"))
    return {"tool": "weather", "params": params, "missing": ["city"], "problem": place_problem(asker, spot.name, spot.choices)}
