"""Judges whether a name, met in a sentence, is likely to mean the place: strong, weak, or only when qualified."""

from functools import cache

from wordfreq import zipf_frequency

from scripts.data.places.model import Spot
from scripts.data.places.sources import HAN, chinese_words, rows
from tool_receipts.normalize.places.table import CAPITALS, PLACE, STRONG, WEAK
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
    often = frequency(text)
    if spot.known and (spot.country not in {"CN", "TW"} or spot.rank >= 6.2):
        return STRONG if len(text) > 3 or " " in text or often < 3 else WEAK
    words = text.split()
    if len(text) <= 3:
        return WEAK if spot.rank >= 5.3 and often < 4 and spot.kind == PLACE else HIDDEN
    if len(words) > 1 and _is_a_phrase(words, spot):
        return HIDDEN
    # A name that is written far more often than the town's size explains is also something else.
    if often > max(spot.rank - 0.45, 3.3) or (often > 3 and spot.country == "CN"):
        return HIDDEN
    if often > spot.rank - (1.7 if len(words) == 1 else 1.2) or spot.rank < 4.3 or (len(text) == 4 and spot.rank < 5.3):
        return WEAK
    return STRONG


def _is_a_phrase(words: list[str], spot: Spot) -> bool:
    """Vietnam's Yen To and Son La read as English, and so does a region called Western Area."""
    counts = [frequency(word) for word in words]
    if spot.kind != PLACE:
        return min(counts) > 4.5
    return min(counts) > 3.4 and (max(counts[1:]) > 6.2 or (counts[0] > 6.2 and words[0] not in {"the", "new"}))


def _chinese(text: str, spot: Spot) -> int:
    count, tag = chinese_words().get(text, (0, ""))
    is_word = tag not in _PROPER_NOUN_TAGS and count >= 20
    if spot.known and (len(text) > 2 or spot.country not in {"CN", "TW"} or spot.rank >= 5.9):
        return STRONG
    if spot.known:
        # A county-level city is known by its bare name; a county or a district is too obscure for that.
        is_only_a_place = spot.rank >= 5.6 and count < 500 and not is_word
        return STRONG if text[-1] in "县旗" or is_only_a_place else WEAK
    if len(text) == 2:
        return WEAK if spot.rank >= 5 and not is_word and count < 300 else HIDDEN
    if spot.rank >= 5:
        return WEAK if is_word or (tag.startswith("nr") and spot.rank < 5.7) else STRONG
    return HIDDEN if is_word or count > 200 else STRONG if len(text) > 3 and spot.rank >= 4 and not count else WEAK
