"""Countries, regions and towns, from GeoNames and CLDR."""

import re
from functools import cache

from babel import Locale
from opencc import OpenCC

from scripts.data.places.model import Atlas, Spot
from scripts.data.places.sources import HAN, chinese_words, geonames, subdivisions, tidy
from tool_receipts.normalize.places.table import COUNTRY, COUNTY, PLACE, REGION
from tool_receipts.normalize.text import fold

SMALLEST_TOWN = 12_000
SMALLEST_TOWNS = {
    **dict.fromkeys(("CN", "JP", "KR", "FR", "DE", "IT", "ES", "PT", "NL", "BE", "GR", "HR", "SE", "DK", "FI"), 5000),
    **dict.fromkeys(("US", "GB", "CA", "AU", "NZ", "IE", "CH", "AT", "IS", "NO"), 1500),
    **dict.fromkeys(("TW", "HK", "MO"), 0),
}
WITH_COUNTIES = {"GB", "IE"}
WITHOUT_REGIONS = {"CN", "TW", "HK", "MO", "SG", "MC", "GI", "VA"}
WITH_STATE_CODES = {"US", "CA", "AU"}
COUNTRY_RANK, REGION_RANK = 8.5, 4.4
_REGION_WORD = re.compile(
    r"^(?:State|Province|Region|Republic|Emirate|County|Canton) of | (?:Province|Region|Prefecture|Governorate|County)$"
)


@cache
def _from_japanese() -> OpenCC:
    return OpenCC("jp2t")


def chinese_names(town: Spot) -> list[str]:
    """The alternates in Chinese characters, simplified, the best to display first."""
    written = [name for name in town.alternates if HAN.fullmatch(name)]

    def simplified(name: str) -> str:
        return fold(name if _is_simplified(name) else _from_japanese().convert(name))

    def bare(name: str) -> str:
        suffixes = "[市町村郡]$" if town.country in {"JP", "KR", "KP"} else "市$"
        return re.sub(suffixes, "", simplified(name)) if len(name) > 2 else simplified(name)

    def merit(name: str) -> tuple[bool, int, int, str]:
        return not _is_simplified(name), -chinese_words().get(bare(name), (0, ""))[0], -len(bare(name)), name

    return list(dict.fromkeys(form(name) for name in sorted(written, key=merit) for form in (bare, fold, simplified)))


def _is_simplified(name: str) -> bool:
    """Japanese forms such as 広 survive folding, but are not in the mainland's character set."""
    return fold(name) == name and name.encode("gb2312", "ignore").decode("gb2312") == name


def _countries() -> dict[str, Spot]:
    english, chinese, *regional = (Locale.parse(tag).territories for tag in ("en", "zh", "zh_Hant", "zh_Hant_HK"))
    return {
        code: Spot(
            en=tidy(english[code]),
            zh=chinese[code],
            country=code,
            kind=COUNTRY,
            population=row["population"],
            rank=COUNTRY_RANK,
            names={row["name"].strip(), *(names[code] for names in regional)},
            alternates=[row["capital"].strip()],
            codes={code},
            known=True,
        )
        for code, row in geonames("countries").items()
        if code in english
    }


def _add_regions(atlas: Atlas) -> None:
    for division in sorted(subdivisions(), key=lambda division: division.code.count(".")):
        country, depth = division.code[:2], division.code.count(".")
        if country in WITHOUT_REGIONS or country not in atlas.countries:
            continue
        if depth == 1 or (depth == 2 and country in WITH_COUNTIES):
            name = tidy(division.name)
            atlas.regions[division.code] = Spot(
                en=name,
                country=country,
                kind=REGION if depth == 1 else COUNTY,
                rank=REGION_RANK,
                parent=atlas.regions.get(division.code.rpartition(".")[0], atlas.countries[country]),
                names={_REGION_WORD.sub("", name)},
                alternates=division.aliases,
                codes={division.iso_code[3:]} if country in WITH_STATE_CODES and division.iso_code else set(),
            )


def build(towns: list[Spot]) -> Atlas:
    atlas = Atlas(countries=_countries())
    _add_regions(atlas)
    for town in towns:
        regions = [atlas.regions[code] for code in town.divisions if code in atlas.regions]
        town.parent = regions[-1] if regions else atlas.countries[town.country]
        if names := chinese_names(town):
            town.zh, town.names = names[0], set(names)
        atlas.towns[town.country].append(town)
        for area in town.ancestors():
            if not area.stand_in:
                area.borrow(town)
    for country in atlas.countries.values():
        capital = fold(country.alternates.pop())
        for town in atlas.towns[country.country][:300]:
            if capital == fold(town.en) or capital in map(fold, town.alternates):
                country.borrow(town)
                town.known = True
                town.rank = max(town.rank, 5) + 0.3
                break
    return atlas


def finish(atlas: Atlas) -> list[Spot]:
    """What ships, south to north. Of two places with one label only the more prominent stays."""
    areas = [area for area in (*atlas.countries.values(), *atlas.regions.values(), *atlas.added) if area.timezone]
    needed = {spot for area in areas for spot in (area.stand_in, area.parent) if spot}
    towns = [
        town
        for country, listed in atlas.towns.items()
        for town in listed
        if town.known or town in needed or town.population >= SMALLEST_TOWNS.get(country, SMALLEST_TOWN)
    ]
    needed |= {town.parent for town in towns if town.parent}
    taken: set[tuple[object, ...]] = set()
    kept = []
    for spot in sorted(dict.fromkeys(areas + towns), key=lambda spot: (spot.kind != PLACE, not spot.known, -spot.rank)):
        shown = next((area for area in spot.ancestors() if area.kind != COUNTY), None)
        english, chinese = (shown, re.sub(r"\W", "", fold(spot.en))), (shown, spot.zh)
        if chinese in taken and not spot.known:
            spot.zh = ""
        if english in taken and not spot.known and spot not in needed:
            continue
        taken |= {english, chinese}
        kept.append(spot)
    return sorted(kept, key=lambda spot: (round(spot.latitude, 4), spot.longitude, spot.kind, spot.en, spot.zh))
