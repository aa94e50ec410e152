"""Joins names to their qualifiers: 北京市朝阳区, 朝阳（辽宁）, "Paris, Texas", "Portland OR"."""

from functools import lru_cache

from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.normalize.places.mention import FAMOUS, LARGE_TOWN, PlaceMention, inside
from tool_receipts.normalize.places.place import place
from tool_receipts.normalize.places.scan import WORD, Hit, han_hits, latin_hits
from tool_receipts.normalize.places.table import (
    AREA,
    CAPITALS,
    CODE,
    COUNTRY,
    EVERYDAY,
    PLACE,
    STRONG,
    VISIBLE,
    entry,
    table,
)
from tool_receipts.normalize.text import fold

_BEFORE_A_PART = frozenset({"", " ", "的", "市", "省", "州", "嘅", "·", "-"})
_BEFORE_AN_AREA = frozenset({"", ",", "(", "in", "-", ".", ".,", "city", "city,", ", the", "in the", "county"})
_LONGEST_GAP = 9
_LONGEST_PARTICLE = 2
OPENS_A_CODE = lazy_pattern(r"[a-z]{1,3}[-_]\d{2}")
"""The TR of a truck's TR-101 is no place."""
_SUFFIX = lazy_pattern(
    r"(?:国际)?机场|市区|市中心|城区|地区|景区|港口"
    r"|市(?![场值价盈民长])|县(?!长)|港(?![股币元纸交])|岛(?!屿)| city\b(?! cent)"
)
_LIST_GOES_ON = lazy_pattern(r",? (?:and|or|&|vs) (?!what|how|is\b|will|the weather)")
_ENDS_A_PLACE = lazy_pattern(r"\s*(?:$|[^\sa-z0-9]|weather|forecast|temp|usa?\b|canada)")
_WHEN = lazy_pattern(r" (?:today|tomorrow|tonight|this|next|right now|now|on|for|at)\b")
_UNKNOWN_TOWN = lazy_pattern(
    r"\b(?:in|at|near|for) ((?![A-Z][a-z]+day|To(?:morrow|night))[A-ZÀ-Þ][^\W\dA-Z]+(?:[ '-][A-Z][^\W\d]+){0,2}), $"
)
_LONGEST_UNKNOWN_TOWN = 48


def find_places(folded: str, original: str) -> list[PlaceMention]:
    """In order, not overlapping. `original` tells "Portland OR" from "Portland or"."""
    gazetteer = table()
    hits = latin_hits(folded, gazetteer) if WORD.search(folded) else []
    hits = [hit for hit in hits if not OPENS_A_CODE.match(folded, hit[0])]
    if not folded.isascii():
        hits = sorted(hits + han_hits(folded, gazetteer))
    mentions: list[PlaceMention] = []
    index = floor = 0
    while index < len(hits):
        start, end, key, flags = hits[index]
        index += 1
        if flags & CAPITALS and _in_capitals(original, start, end):
            flags |= STRONG
        is_followed = index < len(hits) and hits[index][0] - end <= _LONGEST_GAP
        if start < floor or not (flags & VISIBLE or is_followed):
            continue
        mention = PlaceMention(start, end, *_meanings(key), not flags & STRONG)
        if is_followed:
            index = _qualify(mention, flags, hits, index, folded, original)
        if mention.qualified or flags & VISIBLE:
            if suffix := _SUFFIX.match(folded, mention.end):
                mention.end = suffix.end()
            if flags & AREA and not mention.qualified and folded.endswith(", ", 0, start):
                _take_unknown_town(mention, original, floor)
            mentions.append(mention)
            floor = mention.end
    return mentions


@lru_cache(maxsize=2048)
def _meanings(key: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return tuple(table().named(key)), tuple(table().areas(key))


def read_place(text: str) -> PlaceMention | None:
    """The place that a whole string names, if it names one."""
    text = " ".join(text.split()).strip(',.?!，。？！"“”')
    mentions = find_places(fold(text), text)
    if len(mentions) != 1:
        return None
    mention = mentions[0]
    rest = fold(text[: mention.start] + text[mention.end :]).strip()
    return mention if mention.entries and rest in {"", "the"} else None


def _in_capitals(original: str, start: int, end: int) -> bool:
    """Capitals mean nothing where everything is in capitals."""
    around = original[max(0, start - 12) : end + 12]
    return original[start:end].isupper() and not (around.isupper() and around.isascii() and around.count(" ") > 1)


def _qualify(mention: PlaceMention, flags: int, hits: list[Hit], index: int, folded: str, original: str) -> int:
    """Joins the hits from `index` on while they belong to the mention, and returns the first that does not."""
    joined = index
    while mention.entries and index < len(hits) and hits[index][0] - mention.end <= _LONGEST_GAP:
        hit = hits[index]
        index += 1
        if hit[0] < mention.end:
            continue
        gap = folded[mention.end : hit[0]]
        if _add_part(mention, flags, hit, gap, folded) or _add_area(mention, flags, hit, gap, folded, original):
            closes = folded.startswith(")", hit[1]) and "(" in folded[mention.start : hit[1]]
            mention.end = hit[1] + closes
            mention.qualified = folded[mention.start : mention.end]
            mention.weak = False
            flags |= STRONG
            joined = index
        elif hit[3] & VISIBLE:
            break
    return joined


def _add_part(mention: PlaceMention, flags: int, hit: Hit, gap: str, folded: str) -> bool:
    """The Chinese order, from the whole to the part: 辽宁朝阳."""
    start, end, key, part_flags = hit
    in_chinese = not (folded[mention.end - 1].isascii() and folded[start].isascii())
    if gap not in _BEFORE_A_PART or not flags & VISIBLE or not (in_chinese or flags & AREA):
        return False
    # In 天和（广东广州）, 广州 goes on qualifying.
    if "(" in mention.qualified:
        return False
    named = table().named(key)
    parts = inside(named, mention.areas)
    if parts and part_flags & (STRONG if not in_chinese else VISIBLE if mention.kind == "country" else -1):
        mention.entries = mention.areas = parts
        return True
    if not in_chinese or gap == " " or not part_flags & STRONG or not named or entry(named[0]).kind != PLACE:
        return False
    if not set(named).isdisjoint(mention.areas):
        mention.entries = mention.areas = [number for number in named if number in mention.areas]
        return True
    # Two cities side by side are a list, and so are 四川重庆 and 日本香港; but a city's district must be its own.
    are_peers = entry(named[0]).parent in {0, entry(mention.entries[0]).parent}
    if (
        not mention.weak
        and not are_peers
        and (mention.kind != "place" or (folded[end - 1] == "区" and folded[start - 1] != "区"))
    ):
        mention.entries = mention.areas = ()
        return True
    return False


def _add_area(mention: PlaceMention, flags: int, hit: Hit, gap: str, folded: str, original: str) -> bool:
    """The English order, from the part to the whole: "Paris, Texas"."""
    link = gap.strip()
    in_brackets = link == "(" or "(" in mention.qualified
    if link not in _BEFORE_AN_AREA or not (in_brackets or _may_qualify(mention, flags, hit, link, folded, original)):
        return False
    areas = table().areas(hit[2])
    if fitting := inside(mention.entries, areas):
        if not in_brackets and _lists_two_cities(mention, fitting[0], hit, folded):
            return False
        mention.entries = mention.areas = fitting
        return True
    if mention.kind != "place":
        return False
    if not set(areas).isdisjoint(mention.entries):
        return link == "," or in_brackets  # "Singapore, Singapore"
    if flags & STRONG and _must_fit(hit, link, folded):
        mention.entries = mention.areas = ()
        return True
    return False


def _may_qualify(mention: PlaceMention, flags: int, hit: Hit, link: str, folded: str, original: str) -> bool:
    start, _, _, area_flags = hit
    if folded[start] >= "\u3400":
        return bool(area_flags & AREA and flags & VISIBLE)
    if area_flags & CODE and not _is_a_code(hit, link, flags, folded, original):
        return False
    if flags & VISIBLE:
        return bool(area_flags & (VISIBLE | AREA)) or link == ","
    # An everyday word needs more than to stand by a region: "Hope, Arkansas", but not "I hope Arkansas wins".
    is_capitalised = original[mention.start : mention.start + 1].isupper()
    if not area_flags & AREA:
        return link == "," and is_capitalised and bool(area_flags & VISIBLE)
    if area_flags & EVERYDAY and not is_capitalised:
        return False
    # Of is a town in TR, and "temperature of TR" names none.
    may_take_a_code = bool(area_flags & CODE) and mention.end - mention.start > _LONGEST_PARTICLE
    return link == "," or (not link and (is_capitalised or may_take_a_code))


def _is_a_code(hit: Hit, link: str, name_flags: int, folded: str, original: str) -> bool:
    start, end, _, flags = hit
    if _in_capitals(original, start, end):
        return True
    if not flags & EVERYDAY:
        return link in {"", ","}
    if not name_flags & STRONG and link != ",":
        return False
    may_go_on = link == "," or folded[start:end] not in {"on", "in", "or"}
    return bool(_ENDS_A_PLACE.match(folded, end) or (may_go_on and _WHEN.match(folded, end)))


def _names_a_town(hit: Hit) -> bool:
    named = table().named(hit[2])
    return bool(hit[3] & VISIBLE and named and entry(named[0]).kind == PLACE)


def _lists_two_cities(mention: PlaceMention, fitting: int, hit: Hit, folded: str) -> bool:
    """Boston, New York: two cities, although that state has a village called Boston."""
    is_famous = entry(mention.entries[0]).rank >= FAMOUS
    is_village = fitting != mention.entries[0] and entry(fitting).rank < LARGE_TOWN
    if not (is_famous and is_village and _names_a_town(hit)) or hit[3] & CODE:
        return False
    return not folded.startswith(f", {fold(place(fitting).country_name.en)}", hit[1])


def _must_fit(hit: Hit, link: str, folded: str) -> bool:
    """Whether an area that holds no namesake was still meant as a qualifier, and not as the next item of a list."""
    start, end, key, flags = hit
    if not flags & AREA or link not in {"", ",", "(", "in"} or (link != "(" and not folded[start].isascii()):
        return False
    if _names_a_town(hit):
        return False
    if flags & CODE:
        is_state = any(entry(area).kind != COUNTRY for area in table().areas(key))
        return link in {",", "("} if flags & EVERYDAY else is_state or bool(link)
    return bool(flags & STRONG or link == ",") and not _LIST_GOES_ON.match(folded, end)


def _take_unknown_town(mention: PlaceMention, original: str, floor: int) -> None:
    """A town that the gazetteer lacks ("in Smallville, Kansas") must not be answered for by its state."""
    town = _UNKNOWN_TOWN.search(original, max(floor, mention.start - _LONGEST_UNKNOWN_TOWN), mention.start)
    if town and mention.kind != "place":
        mention.start = town.start(1)
        mention.entries = mention.areas = ()
