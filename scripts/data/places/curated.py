"""Applies our own lists: display names, nicknames, fame, stand-ins and sights."""

import re
from collections import defaultdict
from collections.abc import Iterator

from scripts.data.places.china import PREFECTURE_RANK
from scripts.data.places.model import Atlas, Spot
from scripts.data.places.sources import HAN, rows
from tool_receipts.normalize.places.table import PLACE, REGION
from tool_receipts.normalize.text import fold

LISTED_RANK, LISTED_REGION_RANK, SIGHT_RANK, LISTED_BONUS = 4.8, 6.3, 5.9, 0.3
FAME = {"*": 2.0, "+": 0.5}
_COORDINATES = re.compile(r"(-?[\d.]+),(-?[\d.]+)")


def _plain(name: str) -> str:
    return re.sub(r"\W", "", fold(name))


class Finder:
    """Finds what a list's row refers to, and gathers the rows that refer to nothing."""

    def __init__(self, atlas: Atlas) -> None:
        self.missing: list[str] = []
        self._named: dict[tuple[bool, str, str], list[Spot]] = defaultdict(list)
        towns = [town for towns in atlas.towns.values() for town in towns]
        spots = [*atlas.added, *(region for region in atlas.regions.values() if region.timezone), *towns]
        self._own = {spot: {_plain(name) for name in (spot.en, spot.zh)} for spot in spots}
        for spot in spots:
            for name in self._own[spot] | {_plain(name) for name in (*spot.names, *spot.alternates)}:
                self._named[spot.kind == PLACE, spot.country, name].append(spot)

    def find(self, country: str, reference: str, *, place: bool = True) -> Spot | None:
        """A name, or `name@area` where the area is a name or a code."""
        name, _, area = reference.partition("@")
        spots = self._named[place, country, _plain(name)]
        if area:
            spots = [s for s in spots if any(area in {a.en, a.zh, *a.codes, *a.names} for a in s.ancestors())]
        if not spots:
            self.missing.append(f"{country} {reference}")
            return None
        return max(spots, key=lambda spot: (_plain(name) in self._own[spot], spot.rank))


def _listed(name: str) -> Iterator[tuple[str, list[str]]]:
    """Rows under headings such as `[JP]`, padded with empty fields."""
    country = ""
    for row in rows(name):
        if row[0].startswith("["):
            country = row[0].strip("[]")
        else:
            yield country, [*row, "", ""]


def _rename(spot: Spot, names: str, reference: str = "") -> None:
    """The header of `lists/cities.txt` explains the marks."""
    listed = [name for name in names.split(",") if name]
    spot.names |= {spot.en, spot.zh, *(name.lstrip("=") for name in listed if name[0] not in "-~")}
    spot.names -= {name[1:] for name in listed if name[0] == "-"}
    spot.codes |= {name[1:] for name in listed if name[0] == "~"}
    if listed and HAN.fullmatch(listed[0]) and not HAN.match(reference):
        spot.zh = listed[0]
    spot.en = next((name[1:] for name in listed if name[0] == "="), spot.en)
    spot.known = True


def _fame(reference: str) -> tuple[str, float]:
    bare = reference.rstrip("".join(FAME))
    return bare, sum(FAME[mark] for mark in reference[len(bare) :])


def _cities(finder: Finder) -> None:
    for country, (marked, names, *_) in _listed("cities"):
        reference, fame = _fame(marked)
        if city := finder.find(country, reference):
            city.names.add(reference.partition("@")[0])
            _rename(city, names, reference)
            city.rank = max(city.rank, LISTED_RANK) + LISTED_BONUS + fame


def _regions(finder: Finder) -> None:
    for country, (marked, names, seat, *_) in _listed("regions"):
        reference, fame = _fame(marked)
        if region := finder.find(country, reference, place=False):
            _rename(region, names if country == "CN" or "=" in names else f"{names},={reference}", reference)
            if len(region.zh) > 2:
                region.names.add(re.sub("[州省县府邦]$", "", region.zh))
            region.names |= {f"{region.en} State", f"State of {region.en}"} if region.codes else set()
            region.rank = max(region.rank, LISTED_REGION_RANK) + fame
            if seat and (town := finder.find(country, f"{seat}@{region.en}")):
                region.borrow(town)


def _countries(atlas: Atlas, finder: Finder) -> None:
    for code, names, cities in rows("countries"):
        country = atlas.countries[code]
        _rename(country, names)
        towns = [
            town for name in cities.split(",") if name.strip("=") and (town := finder.find(code, name.lstrip("=")))
        ]
        if cities.startswith("="):
            country.locate(towns[0])
            country.kind, country.stand_in = PLACE, None
            atlas.towns[code].remove(towns[0])
        elif towns:
            country.borrow(towns[0])
        if len(towns) > 1:
            atlas.main_cities[code] = towns
    atlas.countries["TW"].kind = REGION


def _sights(atlas: Atlas, finder: Finder) -> None:
    for country, (marked, names, anchor, *_) in _listed("sights"):
        english, fame = _fame(marked)
        sight = Spot(en=english, country=country, rank=SIGHT_RANK + fame)
        _rename(sight, names)
        anchor, _, area = anchor.partition(" in ")
        if position := _COORDINATES.fullmatch(anchor):
            sight.latitude, sight.longitude = map(float, position.groups())
            town: Spot | None = min(atlas.towns[country], key=sight.distance)
        elif town := finder.find(country, anchor):
            sight.borrow(town)
        if town:
            sight.timezone = town.timezone
            has_prefectures = country in {"CN", "TW"}
            sight.parent = town if has_prefectures and town.rank >= PREFECTURE_RANK else town.parent
            if area:
                sight.parent = finder.find(country, area, place=has_prefectures)
            atlas.added.append(sight)


def apply(atlas: Atlas) -> None:
    finder = Finder(atlas)
    _cities(finder)
    _regions(finder)
    _countries(atlas, finder)
    _sights(atlas, finder)
    if finder.missing:
        raise LookupError(f"the lists refer to places that the sources lack: {'; '.join(finder.missing)}")
