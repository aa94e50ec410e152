"""Gathers every name's places, and adds the everyday Chinese words that compete with names."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field

from scripts.data.places.model import Spot
from scripts.data.places.sources import HAN, chinese_words, rows
from scripts.data.places.spelling import spellings
from scripts.data.places.strength import frequency, listed, strength
from tool_receipts.normalize.places import table
from tool_receipts.normalize.text import fold

CITY_WITH_ALTERNATES = 400_000
FAMOUS = 6.3
COMMON_CHINESE_WORD = 120
WORDS_IN_CORPUS = 60_000_000
_WHICH_ONE = re.compile(r"(?: (?:am|an der|im|upon|on|sur|de la|del) |-(?:shi|si|on|upon|sur|en)\b).*")


@dataclass
class Key:
    named: list[Spot] = field(default_factory=list)
    qualifies: list[Spot] = field(default_factory=list)
    flags: int = 0
    cost: int = 0
    """For splitting Chinese: ten times the negative logarithm (base 3) of the word's probability; 0 for no word."""


def _cost(count: float) -> int:
    return round(-10 * math.log(count / WORDS_IN_CORPUS, 3))


def _add_names(keys: dict[str, Key], spots: list[Spot]) -> None:
    for spot in spots:
        names = {spot.en, spot.zh, *spot.names}
        for text in {text for name in names for text in spellings(name, run_together=spot.rank > 5.5)}:
            keys[text].named.append(spot)
        for code in {text for name in spot.codes for text in spellings(name)}:
            keys[code].qualifies.append(spot)
            keys[code].flags |= table.CODE | (table.EVERYDAY if code in listed("everyday codes") else 0)


def _add_alternates(keys: dict[str, Key], spots: list[Spot]) -> None:
    """Other spellings count only where no place is properly called that, and no word is spelt so."""
    proper = set(keys)
    for spot in spots:
        names = {_WHICH_ONE.sub("", spot.en)}
        if spot.kind != table.PLACE or spot.known or spot.population >= CITY_WITH_ALTERNATES:
            names |= {
                n for n in spot.alternates if HAN.fullmatch(n) or (len(n) > 4 and n[0].isupper() and n.count(" ") < 3)
            }
        if spot.rank >= FAMOUS and spot.kind == table.PLACE:
            names.add(f"{spot.en}s")
        for text in {text for name in names for text in spellings(name)} - proper:
            is_han = not text.isascii() and HAN.fullmatch(text)
            if (len(text) > 2 and text not in chinese_words()) if is_han else frequency(text) < 2.8:
                keys[text].named.append(spot)


def _add_slips(keys: dict[str, Key], spots: list[Spot]) -> None:
    """A famous name with one letter dropped or two swapped (Califonia, Pheonix), where that can be nothing else."""
    slips: dict[str, set[Spot]] = defaultdict(set)
    for spot in spots:
        name = fold(spot.en)
        if spot.rank >= (FAMOUS if spot.country != "CN" else FAMOUS + 2) and len(name) >= 7 and name in keys:
            for at in range(1, len(name) - 1):
                if name[at : at + 2].isalpha():
                    slips[name[:at] + name[at + 1 :]].add(spot)
                    slips[name[:at] + name[at + 1] + name[at] + name[at + 2 :]].add(spot)
    for text, meant in slips.items():
        if len(meant) == 1 and text not in keys and min(map(frequency, text.split())) < 2.2:
            keys[text].named += meant


def _settle(text: str, key: Key) -> None:
    """A region named after its city is that city, except as a qualifier."""
    key.named.sort(key=lambda spot: -spot.rank)
    key.flags |= table.NAME | (strength(text, key.named) if key.named else 0)
    towns = [spot for spot in key.named if spot.kind == table.PLACE]
    for area in [spot for spot in key.named if spot.kind in {table.REGION, table.COUNTY}]:
        if any(area in town.ancestors() and (town.rank > 4.7 or not area.known) for town in towns):
            key.named.remove(area)
            key.qualifies.append(area)
    if any(spot.kind != table.PLACE or not spot.parent for spot in key.named + key.qualifies):
        key.flags |= table.AREA
    if not text.isascii() and key.named:
        least = 3 * 10 ** (min(key.named[0].rank, 7.5) - 4.3) if key.flags & table.VISIBLE else 20
        key.cost = _cost(max(least * (len(text) - 1), chinese_words().get(text, (0, ""))[0], 10))


def _add_chinese_words(keys: dict[str, Key]) -> None:
    """Words that could claim a character of a name. Each pair inside them is a key too: the scanner's cue to check."""
    strong = {text for text, key in keys.items() if key.flags & table.STRONG}
    counts = {word: count for word, (count, _) in chinese_words().items() if count >= COMMON_CHINESE_WORD}
    counts |= {word: max(counts.get(word, 0), 30_000) for word in listed("question words")}
    for word, count in counts.items():
        parts = {word[start:end] for start in range(len(word)) for end in range(start + 2, len(word) + 1)}
        if (
            len(word) > 4
            or word != fold(word)
            or word.isascii()
            or (word in keys and keys[word].cost)
            or parts & strong
        ):
            continue
        keys[word].cost = _cost(count)
        for pair in parts:
            if len(pair) == 2:
                keys.setdefault(pair, Key())


def compile_keys(spots: list[Spot]) -> dict[str, Key]:
    keys: dict[str, Key] = defaultdict(Key)
    _add_names(keys, spots)
    _add_alternates(keys, spots)
    _add_slips(keys, spots)
    for text, key in keys.items():
        _settle(text, key)
    _add_chinese_words(keys)
    for phrase in (text for row in rows("not_places") for name in row for text in spellings(name)):
        keys[phrase] = Key(flags=table.NOT_A_PLACE, cost=0 if phrase.isascii() else _cost(5000))
    for text in sorted(text for text in keys if " " in text):
        words = text.split()
        for count in range(1, len(words)):
            opening = keys[" ".join(words[:count])]
            opening.flags |= table.CONTINUES
            # Virginia Water must be seen, or it would be read as Virginia.
            if opening.flags & table.VISIBLE and keys[text].named and not keys[text].flags & table.VISIBLE:
                keys[text].flags |= table.WEAK
    return keys
