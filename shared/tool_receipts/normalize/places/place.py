"""A place as the answer says it back."""

import math
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from tool_receipts.language import Words
from tool_receipts.normalize.places.table import COUNTY, DEGREE, PLACE, RECORD, ancestors, entry, table

KM_PER_DEGREE = 111.2


class Place(NamedTuple):
    name: Words
    region: Words | None
    country_name: Words
    country: str
    latitude: float
    longitude: float
    timezone: str
    population: int
    stand_in: Words | None
    """Whose coordinates these are, when they are another place's."""

    def label(self) -> Words:
        """The name and where it is: 朝阳（辽宁）; Paris, Texas, United States."""
        if self.name == self.country_name and not self.region:
            return self.name
        region = self.region or Words("", "")
        country = "" if self.country == "CN" else self.country_name.zh
        area = f"{country}，{region.zh}" if country and region.zh[:1].isascii() and region.zh else country + region.zh
        return Words(
            f"{self.name.zh}（{area}）" if area else self.name.zh,
            ", ".join(filter(None, (self.name.en, region.en, self.country_name.en))),
        )


def _name(number: int) -> Words:
    found, restore = entry(number), table().names.restore_key
    return Words(restore(found.zh), restore(found.en))


@lru_cache(maxsize=2048)
def place(number: int) -> Place:
    found = entry(number)
    *between, country = ancestors(number) or [number]
    regions = [_name(area) for area in between if found.needs_region and entry(area).kind != COUNTY]
    return Place(
        name=_name(number),
        region=Words("".join(r.zh for r in reversed(regions)), ", ".join(r.en for r in regions)) if regions else None,
        country_name=_name(country),
        country=found.country.decode(),
        latitude=found.latitude / DEGREE,
        longitude=found.longitude / DEGREE,
        timezone=table().zones[found.zone],
        population=found.population,
        stand_in=_name(found.stand_in) if found.stand_in else None,
    )


def kilometres(latitude: float, longitude: float, other_latitude: float, other_longitude: float) -> float:
    """On a flat map, which is close enough to tell near from far."""
    east = ((longitude - other_longitude + 180) % 360 - 180) * math.cos(math.radians((latitude + other_latitude) / 2))
    return KM_PER_DEGREE * math.hypot(latitude - other_latitude, east)


def apart(one: int, other: int) -> float:
    a, b = entry(one), entry(other)
    return kilometres(a.latitude / DEGREE, a.longitude / DEGREE, b.latitude / DEGREE, b.longitude / DEGREE)


def nearest_place(latitude: float, longitude: float) -> Place:
    """The nearest town or sight, however far away."""
    if not (-90 <= latitude <= 90 and -180 <= longitude <= 180):
        raise ValueError(f"latitude {latitude} and longitude {longitude} are not on the globe")
    records = table().records
    numbers = range(1, len(records) // RECORD.size)
    middle = bisect_left(numbers, latitude * DEGREE, key=lambda number: entry(number).latitude)
    best, least = 0, math.inf
    for direction in (numbers[middle:], numbers[:middle][::-1]):
        for number in direction:
            north, east, *_, stand_in, _, _, kind, _, _ = RECORD.unpack_from(records, number * RECORD.size)
            if abs(north / DEGREE - latitude) * KM_PER_DEGREE > least:
                break
            distance = kilometres(latitude, longitude, north / DEGREE, east / DEGREE)
            if distance < least and kind == PLACE and not stand_in:
                best, least = number, distance
    return place(best)


def country_of_zone(timezone: str) -> str | None:
    return table().zone_countries.get(timezone) or None
