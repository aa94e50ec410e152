"""A text as weighted features: its words, the starts of its words, and its pairs of words."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import orjson

RARITIES = Path(__file__).with_name("data") / "rarities.json"
"""Of the features that are not rare, in hundredths. scripts/train_stock.py writes it."""
RARE = 1.1
GAP = "\0"
"""Stands where a param's value was. No pair of words reaches across it."""

_WORD = re.compile(rf"[a-z]+|[0-9]+|[^\W_]|{GAP}")
_ENDING = re.compile(r"(?<=...)(?:ies|ied|ys|ing|ed|es|e|y|(?<!s)s)$")
_START = 4
_RARE_FROM = 0.6
_PADDING = 0.5
_PAIR, _PREFIX, _CHARACTER, _CHARACTER_PAIR = 0.35, 0.6, 0.75, 0.55

Vector = dict[str, float]


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    return "0" if word.isdigit() else _ENDING.sub("", word)


def stems(folded: str) -> list[str]:
    return list(map(stem, _WORD.findall(folded)))


def features(folded: str) -> Vector:
    """Each with the weight of its kind."""
    words = stems(folded)
    found = {
        f"{one} {other}": _PAIR if one < "\x80" else _CHARACTER_PAIR
        for one, other in pairwise(words)
        if one != GAP != other
    }
    for word in words:
        found[word] = 1.0 if word < "\x80" else _CHARACTER
        if len(word) >= _START:
            found[f"{word[:_START]}-"] = _PREFIX
    found.pop(GAP, None)
    return found


@cache
def rarities() -> dict[str, float]:
    listed = orjson.loads(RARITIES.read_bytes())
    return {feature: int(rarity) / 100 for rarity, group in listed.items() for feature in group}


def weighted(folded: str, known: Mapping[str, float] | None = None) -> Vector:
    rarity = (known or rarities()).get
    return {feature: weight * rarity(feature, RARE) for feature, weight in features(folded).items()}


def rare(words: Iterable[str]) -> set[str]:
    return {word for word in words if rarities().get(word, RARE) >= _RARE_FROM}


def damped(vector: Vector) -> Vector:
    """Nearly of unit length, but a few common words ("and in") are not blown up into a whole question."""
    return unit(vector, _PADDING)


def unit(vector: Vector, padding: float = 0) -> Vector:
    length = math.hypot(*vector.values(), padding) or 1
    return {feature: weight / length for feature, weight in vector.items()}


def dot(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    return sum([one[feature] * other[feature] for feature in one.keys() & other.keys()])


def mean(vectors: Sequence[Vector]) -> Vector:
    total: Vector = {}
    for vector in vectors:
        for feature, weight in vector.items():
            total[feature] = total.get(feature, 0) + weight
    return {feature: weight / len(vectors) for feature, weight in total.items()}


def is_chinese(text: str) -> bool:
    return not text.isascii() and any("\u3400" <= character <= "\u9fff" for character in text)
