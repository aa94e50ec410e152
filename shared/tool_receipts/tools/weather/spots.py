"""Which of the places in a question are the ones whose weather is wanted."""

from collections.abc import Sequence
from typing import NamedTuple

from tool_receipts.asker import Asker
from tool_receipts.normalize.places import Place, PlaceMention, read_place
from tool_receipts.normalize.text import fold
from tool_receipts.reading.question import Hit, Reading, covered

_PREPOSITIONS = frozenset({"in", "at", "for", "near", "around", "to", "about", "of", "在", "去", "到", "查", "是", "喺", "住", "回"})
_PLACE_ENDINGS = tuple("市县镇村区州岛山湖乡旗港湾城沟寨岭峰")
_LONGEST_NAME = 40


class Spot(NamedTuple):
    start: int
    end: int
    name: str
    choices: list[Place]
    """One when the place is clear, several to ask about, none when the gazetteer lacks it."""
    mention: PlaceMention | None = None


def _spot(mention: PlaceMention, name: str, asker: Asker) -> Spot:
    return Spot(mention.start, mention.end, name, mention.choose(asker.timezone, not name.isascii()), mention)


def home_spot(location: str, asker: Asker) -> Spot:
    mention = read_place(location)
    return _spot(mention, location, asker) if mention else Spot(0, 0, location, [])


def spots_in(reading: Reading, cues: Sequence[Hit], asker: Asker, *, expected: bool = False) -> list[Spot]:
    """`expected`: the asker has just been asked for a place."""
    named = _named(reading)
    asked = reading.asked(named, cues)
    if not asked and (unknown := _unknown_name(reading, cues, expected or not named)):
        if unknown.name.endswith(_PLACE_ENDINGS) or unknown.name[0].isupper() or not named:
            return [unknown]
    if settled := _settled_later(reading, named, asker):
        return settled
    if len(asked) != 1:
        asked = _destinations(reading, asked or named, listed=bool(asked))
    return [_spot(mention, reading.said(mention), asker) for mention in asked]


def _settled_later(reading: Reading, named: list[PlaceMention], asker: Asker) -> list[Spot]:
    """A town whose region comes as an afterthought: 在北海过冬，广西那个; "Portland (the Maine one)"."""
    if len(named) != 2 or named[0].kind != "place" or _in_a_list(reading, named[0]):
        return []
    town, area = named
    inside = town.within(area) if area.kind != "place" or reading.folded.startswith(("那个", "的"), area.end) else []
    return [_spot(town, reading.said(town), asker)._replace(choices=inside)] if inside else []


def _named(reading: Reading) -> list[PlaceMention]:
    places = [place for place in reading.places if not reading.after(place.start, "by_clock", "currency", "market")]
    doubtful = [place for place in places if place.weak]
    if not doubtful:
        return places
    dated = covered(date for date in reading.dates if not date.weak)
    doubtful = [place for place in doubtful if place.start not in dated]
    sure = [place for place in places if not place.weak]
    kept = [place for place in doubtful if _stands_as_a_place(reading, place, alone=all(other.kind != "place" and place.within(other) for other in sure))]
    if not sure and len(kept) > 1:
        introduced = [place for place in kept if _introduced(reading, place) or reading.after(place.end, "and")]
        kept = introduced or kept[:1]
    return sorted(sure + kept, key=lambda place: place.start)


def _introduced(reading: Reading, place: PlaceMention) -> bool:
    return reading.word_before(place.start) in _PREPOSITIONS or bool(reading.before(place.start, "and"))


def _stands_as_a_place(reading: Reading, place: PlaceMention, *, alone: bool) -> bool:
    """For a name that is also an ordinary word: 来宾今天有雨吗, "rain in reading", but not "is it nice"."""
    listed = not any(place.start <= reading.edges[2 * index] < place.end for index in reading.unlisted)
    listed = listed and not reading.after(place.start, "origin", "market_origin")
    latin = reading.folded[place.start].isascii()
    if listed and latin:
        capital = reading.text[place.start].isupper()
        return bool(reading.after(place.start, "weather_weak") or capital) and (
            (reading.word_before(place.start) == "in" and reading.folded[place.start - 4 : place.start] != "the "
             and not reading.word_after(place.end).endswith("weather"))
            or (capital and alone and (place.start > 0 or bool(reading.after(place.end, "weather"))))
        )
    if not alone:
        joined = reading.before(place.start, "and") or reading.after(place.end, "and")
        return bool(joined) and reading.clause(place) not in reading.unexplained
    if reading.after(place.end, "weather", "when", "now") or reading.clause(place) not in reading.unexplained:
        return not listed or not reading.after(place.start, "weather", "weather_weak")
    if not latin and not listed and place.start == reading.clause_span(reading.clause(place))[0]:
        return True
    return not listed and (reading.word_before(place.start) in _PREPOSITIONS or bool(reading.before(place.start, "errand")))


def _destinations(reading: Reading, places: list[PlaceMention], *, listed: bool) -> list[PlaceMention]:
    """Drops where the asker starts from, and a country or region that only says where another place is."""
    if len(places) < 2:
        return places
    if not reading.has("each", "compare"):
        places = [place for place in places if not reading.before(place.start, "starting_point")] or places
    towns = [place for place in places if place.kind == "place"]
    countries = {town.country for town in towns}
    places = [
        place
        for place in places
        if place.kind == "place" or place.country not in countries or _in_a_list(reading, place)
    ]
    if listed or reading.has("each", "compare"):
        return places
    last = reading.clause(places[-1])
    return [place for place in places if place is places[-1] or (reading.clause(place) == last and _in_a_list(reading, place))]


def _in_a_list(reading: Reading, place: PlaceMention) -> bool:
    return bool(reading.after(place.end, "and", "compare") or reading.before(place.start, "and", "compare"))


def _unknown_name(reading: Reading, cues: Sequence[Hit], anywhere: bool) -> Spot | None:
    """A run of leftover words that stands where a place would: "weather in Qwxville", 某某镇明天天气."""
    cued = reading.clauses(cues)
    runs: list[list[int]] = []
    for word in reading.leftovers:
        if runs and reading.folded[runs[-1][1] : word.start] in ("", " ", "-", "'"):
            runs[-1][1] = word.end
        elif not cues or reading.clause(word) in cued:
            runs.append([word.start, word.end])
    for start, end in runs:
        end += reading.folded[end : end + 1] in _PLACE_ENDINGS
        if 1 < end - start <= _LONGEST_NAME and _looks_like_a_name(reading, start, end, anywhere and len(runs) == 1):
            return Spot(start, end, reading.text[start:end], [])
    return None


def _looks_like_a_name(reading: Reading, start: int, end: int, only: bool) -> bool:
    name = reading.text[start:end]
    heads = bool(reading.after(end + reading.folded.startswith("的", end), "weather", "when", "now"))
    if not name[0].isascii():
        return len(name) <= 10 and (name.endswith(_PLACE_ENDINGS) or (only and heads and not reading.has("errand")))
    before = reading.folded[:start].split()[-1:]
    if name[0].isupper():
        return before in (["in"], ["at"], ["for"], ["near"], ["about"]) or (only and (heads or not reading.has("ask")))
    return only and (before == ["in"] or (not before and bool(reading.after(end, "weather"))))


def offered_by_the_geocoder(earlier: list[Spot], reply: Reading) -> Spot | None:
    """A candidate for a place that the gazetteer lacks goes back whole: "Smallville, Kansas, United States"."""
    names = [fold(spot.name).partition(",")[0] for spot in earlier if not spot.choices]
    return Spot(0, len(reply.text), reply.text.strip(), []) if reply.folded.strip().startswith(tuple(names)) else None


def narrowed(earlier: list[Spot], later: list[Spot], asker: Asker) -> list[Spot]:
    """The earlier places, with a namesake settled by the reply: "no, the one in Alabama", 南京的."""
    if len(later) != 1 or not later[0].mention:
        return []
    area = later[0].mention
    for index, spot in enumerate(earlier):
        inside = spot.mention.within(area) if spot.mention else []
        undecided = len(spot.choices) != 1
        if inside and (undecided or area.kind != "place"):
            return [*earlier[:index], spot._replace(choices=inside), *earlier[index + 1 :]]
        if undecided and later[0].choices[:1] and later[0].choices[0] in spot.choices:
            return [*earlier[:index], spot._replace(choices=later[0].choices), *earlier[index + 1 :]]
    return []
