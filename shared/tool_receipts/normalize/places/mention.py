"""A place named in a question, and the choice among its namesakes."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from tool_receipts.normalize.places.place import Place, apart, country_of_zone, place
from tool_receipts.normalize.places.table import COUNTRY, PLACE, ancestors, entry, table
from tool_receipts.normalize.text import fold

Kind = Literal["place", "region", "country"]

# In ranks: 20 is ten times the population.
CLEAR_LEAD = 10
WORTH_OFFERING = 24
HOME_COUNTRY = 28
HOME_ZONE = 10
CHINESE_SPEAKING = 12
ENGLISH_SPEAKING = 5
SMALL_TOWN = 84

MOST_CANDIDATES = 6
SAME_PLACE_KM = 20
SUBURB_KM = 45
LARGE_TOWN = 94
CITY = 110
PREFECTURE = 124
FAMOUS = 135

_CHINESE = frozenset({"CN", "HK", "MO", "TW"})
_ENGLISH = frozenset({"US", "GB", "CA", "AU", "NZ", "IE"})


class PlaceMention:
    __slots__ = ("areas", "end", "entries", "qualified", "start", "weak")

    def __init__(
        self, start: int, end: int, entries: Sequence[int], areas: Sequence[int], weak: bool, qualified: str = ""
    ) -> None:
        self.start = start
        self.end = end
        self.weak = weak
        self.entries = entries
        """The namesakes, the most prominent first. There are none when the qualifier fits none."""
        self.areas = areas
        """What the mention means as a qualifier: "Washington" is then the state too."""
        self.qualified = qualified
        """The folded text, when it has a qualifier."""

    def __repr__(self) -> str:
        return f"PlaceMention({self.start}, {self.end}, {self.kind}, {self.country}, weak={self.weak})"

    @property
    def kind(self) -> Kind:
        kind = entry(self.entries[0]).kind if self.entries else PLACE
        return "place" if kind == PLACE else "country" if kind == COUNTRY else "region"

    @property
    def country(self) -> str | None:
        return entry(self.entries[0]).country.decode() if self.entries else None

    def choose(self, timezone: str, chinese: bool) -> list[Place]:
        """One place when it is clear, else the candidates to offer; none for "Paris, Germany"."""
        entries = self.entries
        if len(entries) > 1:
            entries = self._labelled() or _leaders(tuple(entries), timezone, chinese)
        if len(entries) == 1 and entry(entries[0]).kind == COUNTRY:
            entries = table().main_cities.get(entry(entries[0]).country.decode(), entries)
        return [place(number) for number in entries]

    def within(self, area: "PlaceMention") -> list[Place]:
        """The namesakes in a region or country: "no, the one in Alabama"."""
        return [place(number) for number in _leaders(tuple(inside(self.entries, area.areas)), "", None)]

    def _labelled(self) -> list[int]:
        """A label that was offered must read back as that place, whoever else shares its name."""
        if not self.qualified:
            return []
        written = _letters(self.qualified)
        return [n for n in self.entries if any(_letters(fold(label)) == written for label in place(n).label())][:1]


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)


def inside(entries: Sequence[int], areas: Sequence[int]) -> list[int]:
    """The entries in any of the areas; failing that, those on the edge of a city: "Brooklyn, NYC"."""
    wanted = set(areas)
    if within := [number for number in entries if not wanted.isdisjoint(ancestors(number))]:
        return within
    if any(entry(area).kind == COUNTRY and entry(area).country == b"CN" for area in areas):
        # People write 中国香港 and "Macau, China".
        return [number for number in entries if entry(number).country.decode() in _CHINESE and number not in wanted]
    cities = [area for area in areas[:1] if entry(area).kind == PLACE and entry(area).rank >= CITY]
    return [number for number in entries for city in cities if _is_suburb(number, city)]


def _is_suburb(number: int, city: int) -> bool:
    part, whole = entry(number), entry(city)
    # The mainland's cities list their parts, and 台北新北 is two cities.
    return (
        part.country == whole.country != b"CN"
        and part.rank < (PREFECTURE if part.country == b"TW" else whole.rank)
        and (part.rank < CITY or apart(number, city) < SAME_PLACE_KM)
        and apart(number, city) < SUBURB_KM
    )


def _score(number: int, timezone: str, chinese: bool | None) -> int:
    found = entry(number)
    country = found.country.decode()
    bonus = 0
    if country == country_of_zone(timezone):
        bonus = HOME_COUNTRY + HOME_ZONE * (table().zones[found.zone] == timezone)
    if chinese is not None and country in (_CHINESE if chinese else _ENGLISH):
        bonus += CHINESE_SPEAKING if chinese else ENGLISH_SPEAKING
    # Most of a country has never heard of its small towns.
    return found.rank + (bonus if found.rank >= SMALL_TOWN else bonus // 2)


@lru_cache(maxsize=1024)
def _leaders(entries: tuple[int, ...], timezone: str, chinese: bool | None) -> list[int]:
    scores = {number: _score(number, timezone, chinese) for number in entries}
    best = max(scores.values(), default=0)
    leaders: list[int] = []
    for number in sorted(scores, key=scores.__getitem__, reverse=True):
        behind = best - scores[number]
        if behind >= (CLEAR_LEAD if len(leaders) == 1 else WORTH_OFFERING) or len(leaders) == MOST_CANDIDATES:
            break
        if all(apart(number, leader) > SAME_PLACE_KM for leader in leaders):
            leaders.append(number)
    return leaders
