"""Writes the gazetteer in the format that `normalize.places.table` reads."""

import json
import struct
from importlib.metadata import version
from itertools import accumulate

import marisa_trie

from scripts.data.places.keys import Key
from scripts.data.places.model import Atlas, Spot
from scripts.data.places.sources import PACKAGES, packaged
from tool_receipts.normalize.places import table


def zone_countries() -> dict[str, str]:
    """Every zone's country, under its former names too (Asia/Calcutta)."""
    lines = packaged("tzdata", "tzdata/zoneinfo/zone.tab").splitlines()
    zones = {line.split("\t")[2]: line[:2] for line in lines if not line.startswith("#")}
    links = (line.split() for line in packaged("tzdata", "tzdata/zoneinfo/tzdata.zi").splitlines() if line[:2] == "L ")
    return {alias: zones[zone] for _, zone, alias in links if zone in zones} | zones


def _record(spot: Spot, numbers: dict[Spot | None, int], names: marisa_trie.Trie, zones: dict[str, int]) -> bytes:
    found = table.Entry(
        latitude=round(spot.latitude * table.DEGREE),
        longitude=round(spot.longitude * table.DEGREE),
        population=spot.population,
        zh=names[spot.zh or spot.en],
        en=names[spot.en],
        parent=numbers[spot.parent],
        stand_in=numbers.get(spot.stand_in, 0),
        zone=zones[spot.timezone],
        country=spot.country.encode(),
        kind=spot.kind,
        needs_region=spot.needs_region,
        rank=round(spot.rank * 20),
    )
    return table.RECORD.pack(*found)


def _packed(code: str, values: list[int]) -> bytes:
    return struct.pack(f"<{len(values)}{code}", *values)


def write(atlas: Atlas, spots: list[Spot], keys: dict[str, Key]) -> None:
    numbers: dict[Spot | None, int] = {None: 0} | {spot: number for number, spot in enumerate(spots, 1)}
    zones = {spot.timezone: "" for spot in spots} | zone_countries()
    zones = dict(sorted(zones.items()))
    zone_numbers = {zone: number for number, zone in enumerate(zones)}
    names = marisa_trie.Trie(sorted({name for spot in spots for name in (spot.en, spot.zh) if name}))
    trie = marisa_trie.Trie(sorted(keys), num_tries=1, cache_size=marisa_trie.LARGE_CACHE)
    ordered = [keys[trie.restore_key(number)] for number in range(len(trie))]
    entries = [
        [numbers[spot] for spot in key.named] + [numbers[spot] | table.QUALIFIER_ONLY for spot in key.qualifies]
        for key in ordered
    ]
    sections = {
        "offsets": _packed("I", list(accumulate(map(len, entries), initial=0))),
        "entries": _packed("I", [number for listed in entries for number in listed]),
        "flags": _packed("H", [key.flags for key in ordered]),
        "costs": bytes(key.cost for key in ordered),
        "records": bytes(table.RECORD.size) + b"".join(_record(spot, numbers, names, zone_numbers) for spot in spots),
    }
    ends = accumulate(map(len, sections.values()))
    index = {
        "format": table.FORMAT,
        "sources": {package: version(package) for package in PACKAGES},
        "sections": {name: [end - len(data), end] for (name, data), end in zip(sections.items(), ends, strict=True)},
        "main_cities": {code: [numbers[city] for city in cities] for code, cities in atlas.main_cities.items()},
        "zones": zones,
    }
    sought = table.VISIBLE | table.NOT_A_PLACE
    openings = {text[:2] for text, key in keys.items() if key.flags & sought and text >= "\u3400"}
    table.FOLDER.mkdir(exist_ok=True)
    files = {
        "keys.marisa": trie.tobytes(),
        "names.marisa": names.tobytes(),
        "tables.bin": b"".join(sections.values()),
        "openings.txt": (" ".join(sorted(openings)) + "\n").encode(),
        "index.json": (json.dumps(index, indent=0) + "\n").encode(),
    }
    # Replaced, not overwritten: a running process may have the old file mapped.
    for name, data in files.items():
        draft = table.FOLDER / f"{name}.new"
        draft.write_bytes(data)
        draft.replace(table.FOLDER / name)
