"""How a question binds to the weather tool."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, cast

from tool_receipts.asker import Asker
from tool_receipts.normalize.dates import Days, Prefer
from tool_receipts.normalize.places import Place
from tool_receipts.reading.binder import Binding, Notice, clarify
from tool_receipts.reading.question import Hit, Reading, covered
from tool_receipts.reading.when import When, carried_over, date_notes, paired, plausible_dates, shared_day, unread_date, whens
from tool_receipts.schemas.plan import Call
from tool_receipts.tools.weather.calls import Focus, Kind, today_at, unknown_place_call, weather_call
from tool_receipts.tools.weather.spots import Spot, home_spot, narrowed, spots_in

WORD_LISTS = (Path(__file__).with_name("words.txt"),)
CUES = frozenset({"weather", "weather_weak"})

_AIR = "air"


class Frame(NamedTuple):
    spots: list[Spot]
    whens: list[When]
    wants: list[str]
    """The focus values, with "air" for air quality and "" for the weather as a whole."""
    past: bool


def _cues(reading: Reading) -> list[Hit]:
    cues = reading.all(*CUES)
    if len(cues) > 1 or reading.unlisted:
        # 雨花台区 and "Hot Springs" say nothing of the weather.
        names = covered(place for place in reading.places if not place.weak)
        return [cue for cue in cues if cue.start not in names]
    return cues


def notice(reading: Reading) -> Notice | None:
    cues = reading.all(*CUES)
    strong = reading.has("weather")
    return Notice(cues, "a word for the weather", strong, bound=strong and reading.has("when", "now"))


def frame(reading: Reading, asker: Asker) -> Frame:
    cues = reading.once(_cues)
    spots = spots_in(reading, cues, asker)
    dates = plausible_dates(reading, covered(spot for spot in spots if spot.choices))
    dates = [date for date in dates if not (date.weak and reading.after(date.start, *CUES))]
    asked = whens(reading, reading.asked(dates, cues))
    if all(when.is_time_only for when in asked):
        background = [date for date in dates if date.part != "now"] or dates
        asked = whens(reading, background if reading.has("each") else _last_day(reading, background))
    if whole := reading.whole:
        spots = spots or spots_in(whole, cues, asker)
        asked = asked or shared_day(whole, cues)
    wants = list(dict.fromkeys(cue.value for cue in cues if cue.value or cue.tag == "weather"))
    if len(spots) > 1 and reading.has("compare"):
        wants.append("compare")
    return Frame(spots, asked, wants, reading.has_in(reading.clauses(cues), "past"))


def _last_day(reading: Reading, dates: Sequence[Any]) -> list[Any]:
    """Of several days in the background, the last one said is the one that the question goes on from."""
    times = [when.mention for when in whens(reading, dates[-1:]) if when.is_time_only]
    return list(dates[-2:] if times else dates[-1:])


def follow(earlier: Frame, reading: Reading, asker: Asker) -> Frame | None:
    later = frame(reading, asker)
    spots = later.spots or (spots_in(reading, (), asker, expected=True) if not earlier.spots else [])
    if not (spots or later.whens or later.wants or reading.has("day_step")):
        return None
    if spots and later.wants and earlier.spots and not reading.has("follow", "and") and not reading.uncorrected:
        return later
    return Frame(
        narrowed(earlier.spots, spots, asker) or spots or earlier.spots,
        carried_over(earlier.whens, later.whens, reading),
        later.wants or earlier.wants,
        later.past or (earlier.past and not later.whens),
    )


def bind(frame: Frame, asker: Asker) -> Binding:
    spots, notes = frame.spots, []
    if not spots and asker.location:
        spots = [home_spot(asker.location, asker)]
        notes.append(asker.words(f"未指明地点，按你的所在地{asker.location}查询。", f"No place was named, so I used yours, {asker.location}."))
    kinds: list[Kind] = ["air_quality"] if _AIR in frame.wants else []
    if not kinds or len(frame.wants) > 1 + ("compare" in frame.wants):
        kinds.insert(0, "forecast")
    calls = [
        _call(spot, when, kind, frame, asker, notes) for spot, when in paired(spots, frame.whens) for kind in kinds
    ]
    return Binding(calls, notes)


def _call(spot: Spot | None, when: When | None, kind: Kind, frame: Frame, asker: Asker, notes: list[str]) -> Call:
    place = spot.choices[0] if spot and len(spot.choices) == 1 else None
    today = today_at(place, asker) if place else asker.today
    prefer: Prefer = "past" if frame.past else "future"
    days = when.resolve(today, prefer) if when else None
    if days and days.start < today <= days.end and not frame.past:
        days = Days(today, days.end)
    focus = cast(list[Focus], [want for want in frame.wants if want not in ("", _AIR) and kind == "forecast"])
    part = when.part if when else None
    if when and not days:
        return unread_date("weather", {"city": spot.name} if spot else {}, when, asker)
    notes += date_notes(when, days, asker)
    start, end = days or (None, None)
    if place:
        return weather_call(asker, place, date=start, end_date=end, kind=kind, part=part, focus=focus)
    if spot and not spot.choices:
        if when and start and start == end and not when.mention.inferred and abs((start - today).days) <= 2:
            offset = (start - today).days
            return unknown_place_call(asker, spot.name, day_offset=offset, kind=kind, part=part, focus=focus)
        return unknown_place_call(asker, spot.name, date=start, end_date=end, kind=kind, part=part, focus=focus)
    return _which_place(spot, days, asker)


def _which_place(spot: Spot | None, days: Days | None, asker: Asker) -> Call:
    params: dict[str, Any] = {"date": days.start.isoformat()} if days else {}
    if days and days.end > days.start:
        params["end_date"] = days.end.isoformat()
    if spot is None:
        return clarify("weather", params, ["city"], asker.words("请问要查哪个城市的天气？", "Which city do you mean?"))
    choices: list[Place] = spot.choices
    if spot.mention and spot.mention.kind == "country":
        message = asker.words(f"{spot.name}各地天气不同，请问是哪个城市？", f"Which city in {spot.name} do you mean?")
    else:
        message = asker.words(f"叫“{spot.name}”的地方不止一个，请问是哪一个？", f"There is more than one {spot.name}. Which do you mean?")
    return clarify("weather", params, ["city"], message, [place.label().spoken(asker.lang) for place in choices])
