"""Judges whether a name, met in a sentence, is likely to mean the place: strong, weak, or only when qualified."""

from functools import cache

from wordfreq import zipf_frequency

from scripts.data.places.model import Spot
from scripts.data.places.sources import HAN, chinese_words, rows
from tool_receipts.normalize.places.table import CAPITALS, COUNTRY, PLACE, STRONG, WEAK
from tool_receipts.normalize.text import fold

HIDDEN = 0
_PROPER_NOUN_TAGS = {"ns", "nr", "nz", "nrt", "nt", "nrfg"}


@cache
def listed(heading: str) -> frozenset[str]:
    return frozenset(fold(word) for name, words in rows("words") if name == heading for word in words.split(","))


def frequency(text: str) -> float:
    """On the Zipf scale: 3 is once in a million words. A phrase counts as somewhat rarer than its rarest word."""
    words = text.split()
    return min(float(zipf_frequency(word, "en")) for word in words) - 1.2 * (len(words) > 1)


def strength(text: str, named: list[Spot]) -> int:
    capitals = CAPITALS if text in listed("capitals") else 0
    for heading, level in (("strong", STRONG), ("weak", WEAK), ("hidden", HIDDEN)):
        if text in listed(heading):
            return level | capitals
    return _chinese(text, named[0]) if HAN.fullmatch(text) else _latin(text, named[0]) | capitals


def _latin(text: str, spot: Spot) -> int:
    if spot.kind == COUNTRY or (spot.known and spot.rank >= 6.2) or (spot.known and spot.country != "CN"):
        return STRONG
    # A name that is written far more often than the town's size explains is also something else.
    often = frequency(text)
    if len(text) <= 3:
        return WEAK if spot.rank >= 5.3 and often < 4 and spot.kind == PLACE else HIDDEN
    if often > max(spot.rank - 0.45, 3.3) or (often > 4.3 and spot.country == "CN"):
        return HIDDEN
    if often > spot.rank - 1.7 or spot.rank < 4.3 or (len(text) == 4 and spot.rank < 5.3):
        return WEAK
    return STRONG


def _chinese(text: str, spot: Spot) -> int:
    count, tag = chinese_words().get(text, (0, "ns"))
    is_word = tag not in _PROPER_NOUN_TAGS and count >= 20
    if len(text) > 2:
        if spot.known or spot.rank >= 5:
            return WEAK if is_word and not spot.known else STRONG
        return HIDDEN if is_word or count > 200 else STRONG if len(text) > 3 and spot.rank >= 4 else WEAK
    is_division = spot.known and spot.country in {"CN", "TW"} and spot.rank < 5.9
    if spot.known and not is_division:
        return STRONG
    if is_division:
        if count > (1000 if is_word else 2500) or (text[-1] == "区") or (is_word and spot.zh.endswith("区")):
            return HIDDEN
        return STRONG if text[-1] == "县" or (spot.rank >= 5.6 and not is_word and count < 500) else WEAK
    return WEAK if spot.rank >= 4.7 and not is_word and count < 300 else HIDDEN
