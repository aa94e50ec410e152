"""Tells a place's name from an ordinary word, and an unknown place from other unknown words."""

from bisect import bisect_right
from collections.abc import Sequence

from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.normalize.places import OPENS_A_CODE, PlaceMention
from tool_receipts.reading.question import Hit, Reading, covered

Tags = tuple[str, ...]
"""The tags of the tool's cues, beside which a name is more likely a place."""

_PREPOSITIONS = frozenset({"in", "at", "for", "near", "around", "to", "about", "of", "from", *"在去到查是喺住回从"})
_BEFORE_AN_UNKNOWN_NAME = frozenset({"in", "at", "for", "near", "about"})
_BEFORE_A_DAY = (" ", " on ", " at ", " for ", " over ")
PLACE_ENDINGS = tuple("市县镇村区州岛山湖乡旗港湾城沟寨岭峰")
_PREFIXES = (" New ", " Fort ", " Port ")
_UNKNOWN_AREA = lazy_pattern(r", ([A-Z][a-z]+)(?:[?.!]*$| (?:today|tomorrow|tonight|this|next|on)\b)")
_DISTANCE_BEFORE = lazy_pattern(r"[\d,]{2,} ?(?:miles|km|kilomet\w+) (?:north|south|east|west)\w* of $")
_DISTANCE_AFTER = lazy_pattern(r"[以往向][东南西北]+(?:\d{2,}|[一二两三四五六七八九]?[十百千]\w?)公里")
_STREET = lazy_pattern("(?:[东南西北中]?路|大道)(?=$|[ ,?的天今明后现这那附]|下[雨雪周])")
LONGEST_NAME = 40
_LONGEST_CHINESE_NAME = 10


def is_in_a_list(reading: Reading, place: PlaceMention) -> bool:
    return bool(reading.after(place.end, "and", "compare") or reading.before(place.start, "and", "compare"))


def places_in(reading: Reading, cues: Tags) -> list[PlaceMention]:
    places = reading.places
    if reading.has(*(proper := reading.role("proper"))):
        places = [place for place in places if not reading.after(place.start, *proper)]
    if "路" in reading.folded or "大道" in reading.folded:
        places = [place for place in places if not _STREET.match(reading.folded, place.end)]  # 南京路 is in Shanghai.
    if "'s " in reading.folded or "the " in reading.folded:
        places = [place for place in places if not _is_someone_or_something(reading, place, places)]
    sure = [place for place in places if not place.weak]
    if len(sure) == len(places):
        return places
    dated = covered(date for date in reading.dates if not date.weak)
    kept = [
        place for place in places if place.weak and place.start not in dated and _is_meant(reading, place, sure, cues)
    ]
    if not sure and len(kept) > 1:
        introduced = [p for p in kept if reading.word_before(p.start) in _PREPOSITIONS or is_in_a_list(reading, p)]
        kept = introduced or kept[:1]
    return sorted(sure + kept, key=lambda place: place.start)


def _is_someone_or_something(reading: Reading, place: PlaceMention, places: list[PlaceMention]) -> bool:
    """The Sydney of "in Reading for Sydney's wedding", and "the turkey"."""
    if reading.folded.endswith(" for ", 0, place.start) and reading.folded.endswith("'s", 0, place.end):
        return any(other.end < place.start and reading.word_before(other.start) == "in" for other in places)
    is_a_noun = place.weak and place.kind == "country" and reading.said(place).islower() and place.end - place.start > 3
    return is_a_noun and reading.folded.endswith("the ", 0, place.start)


def _is_meant(reading: Reading, place: PlaceMention, sure: list[PlaceMention], cues: Tags) -> bool:
    """For a name that is also an ordinary word: 来宾今天有雨吗, "rain in reading", but not "is it nice"."""
    is_a_word = reading.unlisted_offsets.isdisjoint(range(place.start, place.end)) and not reading.after(
        place.start, *reading.role("homeland")
    )
    alone = all(other.kind != "place" and place.within(other) for other in sure)
    latin = reading.folded[place.start].isascii()
    if is_a_word and latin:
        return _is_written_as_a_name(reading, place, cues, alone=alone)
    plain_clause = reading.clause(place) not in reading.unexplained
    if not alone:
        return plain_clause and is_in_a_list(reading, place)
    if plain_clause or reading.after(place.end, *cues, "when", "now"):
        return not (is_a_word and reading.after(place.start, *cues))
    opens_the_clause = place.start == reading.clause_span(reading.clause(place))[0] and (
        not latin or _is_before_a_day(reading, place)
    )
    introduced = reading.word_before(place.start) in _PREPOSITIONS or reading.before(place.start, "errand")
    return not is_a_word and bool(opens_the_clause or introduced)


def _is_before_a_day(reading: Reading, place: PlaceMention) -> bool:
    """As in "Bath on Saturday"."""
    return any(reading.folded[place.end : date.start] in _BEFORE_A_DAY for date in reading.dates if not date.weak)


def _is_written_as_a_name(reading: Reading, place: PlaceMention, cues: Tags, *, alone: bool) -> bool:
    """The second "nice" of "is it nice in nice", and the "Split" of "Split weather"."""
    capital = reading.text[place.start].isupper()
    if reading.folded.endswith("in ", 0, place.start) and not reading.after(place.end, *cues):
        return capital or bool(reading.after(place.start, *cues))
    return capital and alone and (place.start > 0 or bool(reading.after(place.end, *cues)))


def unknown_name(reading: Reading, cues: Sequence[Hit], *, alone: bool) -> tuple[int, int] | None:
    """A run of leftover words that stands where a place would: "weather in Qwxville", 某某镇明天天气.

    `alone`: the question names no other place.
    """
    cued, tags = reading.clauses(cues), tuple({cue.tag for cue in cues})
    runs = [run for run in reading.leftover_runs if not cues or bisect_right(reading.pauses, run[0]) in cued]
    for start, end in runs:
        if OPENS_A_CODE.match(reading.folded, start):
            continue
        end += reading.folded.startswith(PLACE_ENDINGS, end)
        if 1 < end - start <= LONGEST_NAME and _looks_like_a_name(
            reading, start, end, tags, only=alone and len(runs) == 1
        ):
            return start, end
    return None


def whole_name(reading: Reading, place: PlaceMention) -> tuple[int, int] | None:
    """A known name that is only part of another place's: "New Paris", "Paris, Narnia", 北京以北200公里."""
    start, end = place.start, place.end
    if "bearing" in reading.hits:
        if before := _DISTANCE_BEFORE.search(reading.folded, max(0, start - LONGEST_NAME), start):
            return before.start(), end
        if after := _DISTANCE_AFTER.match(reading.folded, end):
            return start, after.end()
    if reading.text.endswith(_PREFIXES, 0, start):
        return reading.text.rfind(" ", 0, start - 1) + 1, end
    area = _UNKNOWN_AREA.match(reading.text, end)
    if area and not place.qualified and any(word.start == area.start(1) for word in reading.leftovers):
        return start, area.end(1)
    return None


def _looks_like_a_name(reading: Reading, start: int, end: int, cues: Tags, *, only: bool) -> bool:
    """`only`: nothing else in the question could be the place."""
    name = reading.text[start:end]
    heads = bool(reading.after(end + reading.folded.startswith("的", end), *cues, "when", "now"))
    if not name[0].isascii():
        stands_first = only and heads and "errand" not in reading.hits
        return len(name) <= _LONGEST_CHINESE_NAME and (name.endswith(PLACE_ENDINGS) or stands_first)
    before = reading.folded[max(0, start - len(" about ")) : start].split()[-1:]
    if name[0].isupper():
        return not _BEFORE_AN_UNKNOWN_NAME.isdisjoint(before) or (only and (heads or "ask" not in reading.hits))
    return only and (before == ["in"] or (not before and bool(reading.after(end, *cues))))
