"""What a question about the weather says, and what a follow-up changes in it."""

from typing import TYPE_CHECKING, NamedTuple

from tool_receipts.asker import Asker
from tool_receipts.builtin.weather.binding.cues import CUES
from tool_receipts.builtin.weather.binding.senses import overlap
from tool_receipts.builtin.weather.binding.wants import Wants, wanted
from tool_receipts.normalize.dates import DateMention, find_dates
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import Extent, Hit, Reading, Span, covered
from tool_receipts.reading.unknown_days import counted_day, unknown_day
from tool_receipts.reading.when import When, asked_dates, carried_over, on_weekdays, plausible_dates, shared_day, whens
from tool_receipts.reading.where import Spot, narrowed, offered_by_the_geocoder, qualified, settling_places, spots_in
from tool_receipts.schemas.request import MAX_RANGE_DAYS
from tool_receipts.tools.binder import deferred

if TYPE_CHECKING:
    from tool_receipts.builtin.weather.binding.hours import Hours

_LENGTH_UNITS = {"天": 1, "日": 1, "day": 1, "days": 1, "周": 7, "week": 7, "weeks": 7}

# The answer gives how much falls, and when.
_MORE_ON_THE_RAIN = lazy_pattern(
    r"(?:and |at )?(?:how (?:much|heavy|long)|what time|when)(?: (?:will|does) it (?:st(?:op|art)|last|end))?\W*"
    r"|那?(?:下得?)?(?:多大|大不大|多久|(?:几点|什么时候|啥时候)(?:开始)?[下停]?)[呢啊]?\W*"
)
_ASKS_THE_HOURS = lazy_pattern("long|time|when|久|点|时")
_OF_HOURS = lazy_pattern(r"\d ?[ap]\.?m|\d:\d|clock|noon\b(?<!afternoon)|midnight|hour|\bhrs?\b|min|点|小时|钟|凌晨")
# Not dates, to the reader of dates.
_SOON = lazy_pattern(r"\b(?:next|within the) hour\b|[\d一两三半]+个?(?:小时|分钟)[之以]?内")
_A_BARE_HOUR = lazy_pattern(r"(?<=\bat )\d[\d:]*|[\d一二两三四五六]+点半?")
# Advice for going out at an hour has to hold for a while after it.
_ADVICE = frozenset({"umbrella", "clothing", "outdoors"})
_DEPARTURE = lazy_pattern(r"出发地|起飞|\b(?:take ?off|takes off|departure)\b")
_HAS_BEEN = lazy_pattern(
    r"ha(?:s it (?:rained|snowed|been)|s there been|s the weather been|ve we had)\b"
    r"|下过[雨雪]|下(?<![要会快该]下)[雨雪]了[吗没么]"
)
_OVERNIGHT = lazy_pattern(r"(?:from |从)?(?:tonight|今晚|今天晚上).*(?:tomorrow morning|明早|明天(?:早上|早晨|上午))")
_EVENING, _NEXT_NOON = 18 * 60, 36 * 60
_WHICH = lazy_pattern(r"\b(?:which|where)\b|哪[个里儿边天]|谁")
_THAN = lazy_pattern(r"\bthan\b|\bcompared?\b|比")
_LEFT = lazy_pattern(r"(?:从|由|\b(?:from|leaving|leave|out of) )$")

_hours_in = deferred("tool_receipts.builtin.weather.binding.hours", "hours_in")


class Frame(NamedTuple):
    spots: list[Spot]
    whens: list[When]
    hours: "Hours | None"
    wants: Wants
    past: bool
    used: list[Span]
    before: "Frame | None" = None
    """The question whose place or day this one changed, which a later "which is warmer?" takes in."""


def frame(reading: Reading, asker: Asker, *, has_rivals: bool = False) -> Frame:
    cues = _cues(reading)
    spots = _point_of_departure(reading, cues, asker) or spots_in(reading, cues, asker)
    if len(cues) > 1:  # The 阴 of 淮阴, a doubtful name that was taken for the place.
        cues = [
            cue for cue in cues if not any(reading.said(it) == it.name and overlap(cue, it) for it in spots)
        ] or cues
    asked = (
        counted_day(reading, cues)
        or (_days(reading, cues, spots) if reading.dates else [])
        or _forecast_length(reading)
    )
    if reading.whole and not asked:
        asked = shared_day(reading.whole, cues)
    asked = asked or unknown_day(reading, cues)
    if "weekdays" in reading.hits:
        asked = on_weekdays(reading, asked)
    wants, used = wanted(reading, cues, asked, has_rivals=has_rivals or max(len(spots), len(asked)) > 1)
    past = _is_past(reading, cues)
    used += reading.all("weather_focus", "superlative", "weekdays", "forecast_length")
    if "decisive" in reading.hits:
        decisive = covered(reading.hits["decisive"])
        used = [span for span in used if span.start not in decisive]
    # A place or a day may be borrowed from the question before, and so lie in another text.
    used += [spot for spot in spots if reading.said(spot) == spot.name]
    clauses = reading.clauses([*cues, *asked])
    hours = _hours(reading, clauses, wants) if len(asked) < 2 else None
    if len(asked) == 1 and not hours and _OVERNIGHT.fullmatch(reading.folded, asked[0].start, asked[0].end):
        hours, asked = _overnight(asked[0]), [_from_today(reading, asked[0], 1)]
    if hours and hours.from_now:
        # They need the place's own clock, which only the geocoder will have for a place that the gazetteer lacks.
        asked, hours = [], hours if all(spot.choices for spot in spots) else None
    if hours:
        used.append(hours.said)
    if asked:
        used += [span for when in asked if reading.said(when) == when.text for span in _as_far_as_read(when, hours)]
        used += [date for date in reading.dates if _is_merged(date) and reading.clause(date) in clauses]
    if spots and len(reading.places) > len(spots):
        used += settling_places(reading, spots)
    if "compare" in wants.foci or len(spots) + len(asked) > 2:
        used += reading.all("compare", "each")
    if wants.against_today:
        asked = [_from_today(reading, asked[0], 1)._replace(part=asked[0].part), *asked]
    return Frame(spots, asked, hours, wants, past, used)


def _is_past(reading: Reading, cues: list[Hit]) -> bool:
    signs: list[Span] = [*reading.all("past"), *(Extent(*it.span()) for it in _HAS_BEEN.finditer(reading.folded))]
    return bool(signs) and not reading.clauses(signs).isdisjoint(reading.clauses(cues))


def _point_of_departure(reading: Reading, cues: list[Hit], asker: Asker) -> list[Spot]:
    """A journey's weather is that of its end, unless the question is about setting off."""
    if len(reading.places) < 2 or not (word := _DEPARTURE.search(reading.folded)):
        return []
    clause = reading.clause(Extent(*word.span()))
    if clause not in reading.clauses(cues) - reading.clauses(reading.places):
        return []
    others = [(it.start, it.end) for it in reading.places if not _LEFT.search(reading.folded, 0, it.start)]
    return spots_in(reading.without(others), cues, asker) if len(others) < len(reading.places) else []


def _hours(reading: Reading, clauses: set[int], wants: Wants) -> "Hours | None":
    if not _OF_HOURS.search(reading.folded):
        return None
    timed: list[tuple[Span, str | None]] = [(Extent(*it.span()), None) for it in _SOON.finditer(reading.folded)]
    timed = timed or [(it, it.part) for it in reading.dates if _OF_HOURS.search(reading.folded, it.start, it.end)]
    timed = [(span, part) for span, part in timed if reading.clause(span) in clauses]
    hours: Hours | None = _hours_in(reading, *timed[0]) if len(timed) == 1 else None
    is_for_a_while = hours and hours.is_an_instant and timed[0][1] and not _ADVICE.isdisjoint(wants.foci)
    return None if is_for_a_while else hours


def _overnight(said: Span) -> "Hours":
    """As two whole days, it would take in this morning's low."""
    from tool_receipts.builtin.weather.binding.hours import Hours

    return Hours(_EVENING, _NEXT_NOON, Extent(said.start, said.end))


def _as_far_as_read(when: When, hours: "Hours | None") -> list[Span]:
    """Without an hour that could be the morning's or the evening's: "tomorrow at 8"."""
    hour = None if hours or when.part else _A_BARE_HOUR.search(when.text)
    return (
        [Extent(when.start, when.start + hour.start()), Extent(when.start + hour.end(), when.end)] if hour else [when]
    )


def _is_merged(date: DateMention) -> bool:
    """A time of day is joined to its day, and a festival may only explain its date."""
    return date.part_only or date.part == "now" or date.festival is not None


def _cues(reading: Reading) -> list[Hit]:
    cues = reading.all(*CUES)
    if len(cues) == 1 and cues[0].tag == "weather":
        return cues
    if len(cues) > 1 and reading.pauses:
        # The 台风 of 天气怎么样，有台风预警吗 asks for no forecast of storms.
        beyond = reading.clauses(reading.all("decisive"))
        cues = [cue for cue in cues if reading.clause(cue) not in beyond] or cues
        # The 骑车 of 后天有太阳不，想骑车环洱海 is a reason for asking.
        main = reading.clauses(reading.all("weather")) | reading.asking
        cues = [cue for cue in cues if reading.clause(cue) in main] or cues
    # 雨花台区 and "Hot Springs" say nothing of the weather.
    names = covered(place for place in reading.places if not place.weak)
    return [cue for cue in cues if cue.start not in names]


def _days(reading: Reading, cues: list[Hit], spots: list[Spot]) -> list[When]:
    dates = plausible_dates(reading, covered([spot for spot in spots if spot.choices]))
    dates = [date for date in dates if not (date.weak and reading.after(date.start, *CUES))]
    asked = asked_dates(reading, dates, cues)
    if len(spots) == len(asked) > 1 and all(date.part for date in asked) and asked[-1].part_only:
        return _a_part_each(reading, asked)
    if not all(date.part_only for date in asked):
        return whens(reading, asked)
    # With no day of its own, the question goes on from the last one in its background.
    days = [date for date in dates if not date.part_only and date.part != "now"]
    if "each" in reading.hits:
        return whens(reading, days or dates)
    return whens(reading, days[-1:] + asked or dates[-1:])


def _a_part_each(reading: Reading, dates: list[DateMention]) -> list[When]:
    """明天上午北京下午上海: a part with no day of its own is of the day before it."""
    found: list[When] = []
    for date in dates:
        mention = date._replace(when=found[-1].mention.when) if found and date.part_only else date
        found.append(When(mention, reading.said(date), date.part))
    return found


def _forecast_length(reading: Reading) -> list[When]:
    """A "10 day forecast", a weekly one and 一周天气 run from today."""
    for number in () if _LENGTH_UNITS.keys().isdisjoint(reading.tokens) else reading.numbers:
        unit = reading.word_after(number.end)
        days = int(number.value or 0) * _LENGTH_UNITS.get(unit, 0)
        if 1 < days <= MAX_RANGE_DAYS and not reading.folded.startswith("天气", number.end):
            end = reading.folded.index(unit, number.end) + len(unit)
            return [_from_today(reading, Extent(number.start, end), days)]
    return [_from_today(reading, word, int(word.value)) for word in reading.hits.get("forecast_length", ())[:1]]


def _from_today(reading: Reading, said: Span, days: int) -> When:
    today = find_dates("today")[0]._replace(start=said.start, end=said.end)
    return When(today, reading.said(said), None, length=days)


def follow(earlier: Frame, reading: Reading, asker: Asker) -> Frame | None:
    later, whole = frame(reading, asker), Extent(0, len(reading.text))
    asks_anew = bool(later.wants.foci)
    if not asks_anew and not later.whens and (offered := offered_by_the_geocoder(earlier.spots, reading)):
        return earlier._replace(spots=[offered], used=[offered])
    if not asks_anew and not later.whens and (settled := qualified(earlier.spots, reading, asker)):
        return earlier._replace(spots=settled, used=[whole])
    if _MORE_ON_THE_RAIN.fullmatch(reading.folded) and not {"rain", "snow"}.isdisjoint(earlier.wants.foci):
        timed = ["wet_hours"] if _ASKS_THE_HOURS.search(reading.folded) else []
        return earlier._replace(wants=Wants(list(dict.fromkeys([*earlier.wants.foci, *timed]))), used=[whole])
    if compared := _compared(earlier, later, reading, asker):
        return compared
    if not (later.spots or later.whens or later.hours or asks_anew):
        is_a_name = not earlier.spots and len(reading.unlisted) == len(reading.tokens)
        return earlier._replace(spots=[Spot(*whole, reading.text, [])], used=[whole]) if is_a_name else None
    if later.spots and asks_anew and earlier.spots and not reading.leans:
        return later
    if later.wants.against_today and earlier.whens and not _THAN.search(reading.folded):
        # "Any better on Sunday?" is held against the day that was just answered, and not against today.
        later = later._replace(whens=later.whens[-1:], wants=Wants(later.wants.foci[:-1]))
    return Frame(
        narrowed(earlier.spots, later.spots) or later.spots or earlier.spots,
        carried_over(earlier.whens, later.whens),
        later.hours if later.whens or later.hours else earlier.hours,
        later.wants if asks_anew else earlier.wants,
        later.past or (earlier.past and not later.whens),
        later.used,
        earlier._replace(before=None),
    )


def _compared(earlier: Frame, later: Frame, reading: Reading, asker: Asker) -> Frame | None:
    """ "Warmer than Rome?" and "which is warmer?" hold what was asked before against something else."""
    than = _THAN.search(reading.folded)
    named: list[Span] = [*later.spots, *reading.dates]
    if than and len(named) == 1 and named[0].start >= than.end():
        other = later._replace(whens=whens(reading, reading.dates))
    elif _WHICH.search(reading.folded) and not named and not later.wants.seeks_a_day:
        other = earlier if len(earlier.spots + earlier.whens) > 2 else earlier.before or earlier
    else:
        return None
    spots = earlier.spots + [spot for spot in other.spots if spot not in earlier.spots]
    days = earlier.whens or [_from_today(reading, Extent(0, 0), 1)] * bool(other.whens)
    days = days + [when for when in other.whens if when.text not in {day.text for day in days}]
    if (len(spots) > 1) == (len(days) > 1):
        return None
    ranked = frame(reading, asker, has_rivals=True)
    foci = [focus for focus in ranked.wants.foci or earlier.wants.foci if focus != "compare"]
    used = [*ranked.used, *reading.all("compare"), *([Extent(*than.span())] if than else [])]
    return earlier._replace(spots=spots, whens=days, wants=Wants([*foci, "compare"]), used=used, before=None)
