"""What is wanted of the weather: each focus, a threshold, a search for a day, or something that no source has."""

from typing import NamedTuple

from tool_receipts.builtin.weather.binding.senses import Senses, narrowed_cues, overlap, senses_in, within_reach
from tool_receipts.builtin.weather.binding.thresholds import OF_HEAT, stated_threshold
from tool_receipts.builtin.weather.thresholds import Threshold
from tool_receipts.normalize.dates.periods import Duration
from tool_receipts.reading.question import Hit, Reading, Span
from tool_receipts.reading.when import When

_FALLING = frozenset({"rain", "heavy_rain", "snow", "heavy_snow", "sleet", "freezing_rain"})
_TIMES = frozenset({"sunrise", "sunset"})
_NO_THRESHOLD = frozenset({"feels_like", "spread"})
_OWN_PEAK = frozenset({"wind", "uv"})
"""The "max" of "max wind" asks for no temperature."""
_AS_A_WHOLE = frozenset({"", "outdoors"})
_OF_MANY = " of many"
TRENDS = frozenset({"cooling", "warming"})


class Wants(NamedTuple):
    foci: list[str]
    """With "air" for air quality and "" for the weather as a whole."""
    threshold: Threshold | None = None
    lacking: str = ""
    """The words for what is asked, when no source has it."""
    seeks_a_day: bool = False
    against_today: bool = False
    """The one day that is named is to be compared with today: "colder than yesterday"."""


def wanted(reading: Reading, cues: list[Hit], asked: list[When], *, has_rivals: bool) -> tuple[Wants, list[Span]]:
    """With the words that it rests on. `has_rivals`: there are several places or days."""
    senses = senses_in(reading, cues)
    if beyond := senses.get("beyond") or (None if asked or not cues else senses.get("habitual")):
        if not (answerable := within_reach(reading, cues, beyond)):
            # A warning or a track is refused for those words, which say more.
            return Wants([""], lacking="" if "decisive" in reading.hits else reading.said(beyond[0])), [*cues, *beyond]
        cues = answerable
    if unjudged := senses.get("unjudged"):
        cues = [cue for cue in cues if not any(overlap(cue, hit) for hit in unjudged)]
    than = senses.get("than", [])
    is_overall = "overall" in senses and _AS_A_WHOLE.issuperset(cue.value for cue in cues)
    if is_overall and (ranked := _overall(senses["overall"][0], asked, has_rivals=has_rivals)):
        return ranked, [*cues, *than, *senses["overall"], *senses.get("asks_when", ())]
    against_today = bool(cues) and not has_rivals and _is_against_today(reading, asked, senses)
    meant = {hit.value for hit in senses.get("means", ())}
    compares = "superlative" in reading.hits or against_today
    compares |= has_rivals and ("compare" in reading.hits or ("spread" in meant and "each" not in reading.hits))
    if ("unranked" in senses and not against_today) or not compares:
        compares, cues = False, narrowed_cues(cues, [*senses.get("trend", ()), *senses.get("means", ())])
    else:
        cues = narrowed_cues(cues, [hit for hit in senses.get("means", ()) if hit.value == "warm"])
    foci = ["cooling", "rain"] * ("turn" in senses)
    foci += [cue.value for cue in cues if cue.value or cue.tag == "weather"] or [""] * bool(unjudged)
    if "weather_focus" in reading.hits and (_OWN_PEAK.isdisjoint(foci) or OF_HEAT.intersection(foci)):
        foci += reading.values("weather_focus")
    foci, used = list(dict.fromkeys(foci)), list[Span](cues)
    stated = None if compares or _NO_THRESHOLD.intersection(foci) else stated_threshold(reading, cues, foci)
    # 降温超过5度 measures the fall, where "colder than 5 degrees" does not.
    if stated and all(overlap(cue, stated.span) for cue in cues if cue.value in TRENDS):
        return Wants(foci, stated.threshold, seeks_a_day=_grain(senses, asked) == "day"), [*used, stated.span]
    if than and cues and not (compares or has_rivals):
        return Wants(foci, lacking=_what_it_is_held_against(reading, than[0])), used
    if compares:
        return Wants([*foci, "compare"], seeks_a_day=not has_rivals, against_today=against_today), [
            *used,
            *than,
            *senses.get("comparative", ()),
        ]
    return _timed(foci, senses, used, asked)


def _overall(word: Hit, asked: list[When], *, has_rivals: bool) -> Wants | None:
    """The best of several places or days, or one day against today. None if there is nothing to rank."""
    foci = [word.value.removesuffix(_OF_MANY), "temperature", "compare"]
    is_one_day = len(asked) == 1 and asked[0].mention.when.grain == "day" and not asked[0].length
    if has_rivals or (word.value.endswith(_OF_MANY) and not is_one_day):
        return Wants(foci, seeks_a_day=not has_rivals)
    is_another_day = is_one_day and asked[0].mention.when.offset != Duration()
    return Wants(foci, against_today=True) if is_another_day and not word.value.endswith(_OF_MANY) else None


def _is_against_today(reading: Reading, asked: list[When], senses: Senses) -> bool:
    if than := senses.get("than"):
        return any(0 <= when.start - than[0].end <= len(" it was ") for when in asked)
    return bool(asked) and ("comparative" in senses or ("compare" in reading.hits and "past" in reading.hits))


def _what_it_is_held_against(reading: Reading, than: Hit) -> str:
    """The "than usual" of "colder than usual in Oslo"."""
    named: list[Span] = [*reading.places, *reading.dates]
    ends = [it.start for it in named if it.start > than.end + 1]
    end = min([*ends, reading.clause_span(reading.clause(than))[1]])
    return reading.text[than.start : end].strip(" ?.,!？。，！吗").removesuffix(" in")


def _grain(senses: Senses, asked: list[When]) -> str:
    """Whether an hour or a day is asked for. A bare "when" asks for a day, unless it has one or the rain is falling."""
    grain = next((hit.value for hit in senses.get("asks_when", ())), "")
    return grain if grain != "either" else "hour" if asked or "lasting" in senses else "day"


def _timed(foci: list[str], senses: Senses, used: list[Span], asked: list[When]) -> tuple[Wants, list[Span]]:
    """When the rain stops, at what hour it is hottest, or on which day it snows."""
    grain = _grain(senses, asked) if _TIMES.isdisjoint(foci) else ""
    if not _FALLING.isdisjoint(foci) and ("lasting" in senses or grain == "hour"):
        foci, used = [*foci, "wet_hours"], [*used, *senses.get("lasting", ()), *senses.get("asks_when", ())]
    elif grain == "hour" and any(foci):
        foci = [*foci, "hour"]
    return Wants(foci, seeks_a_day=grain == "day"), used
