"""Folds text for matching, one character for one, so that a span holds in the original too."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tool_receipts.language import Lang
from tool_receipts.normalize.patterns import lazy_pattern

DATA = Path(__file__).parent / "data"
CHARACTERS = DATA / "characters.json"

_ASCII_LAYOUT = str.maketrans("\t\n\r`", "   '")
_LATIN_WORD = lazy_pattern(r"[A-Za-z]?[a-z]+")


class _Characters(NamedTuple):
    folding: dict[str, str]
    traditional: frozenset[str]
    simplified: frozenset[str]


@cache
def _characters() -> _Characters:
    table = json.loads(CHARACTERS.read_bytes())
    folding = dict(zip(table["from"], table["to"], strict=True))
    return _Characters(folding, frozenset(table["traditional"]), frozenset(table["simplified"]))


def fold(text: str) -> str:
    """Lower case, half width, no accents, plain quotes and dashes, Simplified Chinese."""
    if text.isascii():
        return text.lower() if text.isprintable() else text.lower().translate(_ASCII_LAYOUT)
    # Not `str.translate`, which raises and catches an error for each character that stays as it is.
    folding = _characters().folding
    return "".join([folding.get(character, character) for character in text])


def blanked(text: str, spans: Iterable[tuple[Any, ...]], mark: str = " ") -> str:
    """Of the same length, so that offsets hold. A span opens with its start and its end."""
    characters = list(text)
    for start, end, *_ in spans:
        characters[start:end] = mark * (end - start)
    return "".join(characters)


def detect_lang(text: str) -> Lang | None:
    """The language that a text is written in, or None if it has no words ("USD/CNY", "3500")."""
    han = "" if text.isascii() else [character for character in text if "\u3400" <= character <= "\u9fff"]
    words = len(_LATIN_WORD.findall(text))
    if not han:
        return "en" if words else None
    # A Chinese name inside an English sentence leaves it English.
    if words >= 3 and words > len(han):
        return "en"
    characters = _characters()
    traditional = len(characters.traditional.intersection(han))
    return "zh-Hant" if traditional and traditional > len(characters.simplified.intersection(han)) else "zh"
