"""The compiled gazetteer, memory-mapped. `scripts.data.places` writes it."""

import json
import mmap
import struct
from functools import cache, cached_property, lru_cache
from typing import Final, NamedTuple

import marisa_trie

from tool_receipts.normalize.text import DATA

FORMAT = 1
FOLDER = DATA / "places"

# What a key is. A name with neither STRONG nor WEAK counts only beside its qualifier.
NAME: Final = 1
STRONG: Final = 2
WEAK: Final = 4
CAPITALS: Final = 8  # Strong when written in capitals: LA, US.
CONTINUES: Final = 16  # A longer Latin name starts with these words.
AREA: Final = 32  # A region or a country, or its code.
CODE: Final = 64  # TX, NSW, FR.
EVERYDAY: Final = 128  # A code that is also a word: OR, IN, ON.
NOT_A_PLACE: Final = 256  # "Paris Agreement", 北京时间.
VISIBLE: Final = STRONG | WEAK

# Set on a key's entry that the key can qualify with, but does not name alone.
QUALIFIER_ONLY: Final = 1 << 31

# A COUNTY is a region that labels leave out.
PLACE, REGION, COUNTY, COUNTRY = range(4)
RECORD = struct.Struct("<iiIIIIIH2sB?B")
DEGREE = 10_000


class Entry(NamedTuple):
    """Entries are numbered from 1, south to north; 0 means none."""

    latitude: int
    longitude: int
    population: int
    zh: int
    en: int
    parent: int
    stand_in: int
    zone: int
    country: bytes
    kind: int
    needs_region: bool
    rank: int
    """Prominence: twenty times the logarithm of the population, raised for fame."""


class Table:
    def __init__(self) -> None:
        index = json.loads((FOLDER / "index.json").read_bytes())
        if index["format"] != FORMAT:
            raise ValueError(f"the gazetteer has format {index['format']}, not {FORMAT}: run `make data`")
        self.zones: list[str] = list(index["zones"])
        self.zone_countries: dict[str, str] = index["zones"]
        self.main_cities: dict[str, list[int]] = index["main_cities"]
        self.keys = marisa_trie.Trie().mmap(str(FOLDER / "keys.marisa"))
        self.names = marisa_trie.Trie().mmap(str(FOLDER / "names.marisa"))
        with (FOLDER / "tables.bin").open("rb") as file:
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        sections = {name: data[start:end] for name, (start, end) in index["sections"].items()}
        self.flags = sections["flags"].cast("H")
        self.costs = sections["costs"]
        self.records = sections["records"]
        self._offsets = sections["offsets"].cast("I")
        self._entries = sections["entries"].cast("I")

    @cached_property
    def openings(self) -> frozenset[str]:
        """The first two characters of the Chinese names."""
        return frozenset((FOLDER / "openings.txt").read_text("utf-8").split())

    def named(self, key: int) -> list[int]:
        """The entries that a key names, the most prominent first."""
        return [n for n in self._entries[self._offsets[key] : self._offsets[key + 1]] if n < QUALIFIER_ONLY]

    def areas(self, key: int) -> list[int]:
        """The entries that a key can mean as a qualifier."""
        return [n & ~QUALIFIER_ONLY for n in self._entries[self._offsets[key] : self._offsets[key + 1]]]


@cache
def table() -> Table:
    return Table()


@lru_cache(maxsize=4096)
def entry(number: int) -> Entry:
    return Entry._make(RECORD.unpack_from(table().records, number * RECORD.size))


def ancestors(number: int) -> list[int]:
    """From the nearest out to the country."""
    chain = []
    while number := entry(number).parent:
        chain.append(number)
    return chain
