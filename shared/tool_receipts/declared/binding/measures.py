"""What a tool's value is for each one of: a night, a term, a piece."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tool_receipts.declared.tool import DeclaredTool
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.normalize.text import fold
from tool_receipts.reading.question import Extent, Reading, Span

_PIECES = "units?|pieces?|pcs?|items?|[个件台套只]"
_NIGHTS, _DAYS = "nights?|个?晚上?|夜", "days?|[天日]"
_WHOLE = "(?!(?<=[a-z])[a-z])"
_KNOWN = {
    _NIGHTS: "nightly",
    _DAYS: "daily|per diem|日[租薪]",
    "hours?|个?小时": "hourly|时薪",
    "weeks?|周|个?星期": "weekly",
    "months?|个月|(?<=[每/])月": "monthly|月[租薪费]",
    "years?|年": "yearly|年[租薪费]",
    "persons?|people|heads?|个?人": "人均",
    "kgs?|kilos?|公斤|千克": "per kilogram",
    "kms?|kilomet(?:re|er)s?|公里": "每千米",
    "seats?|users?|licen[cs]es?": "每用户",
    _PIECES: "unit price|单价",
}
"""In both languages, with other words that say so."""
_ANY_OTHER = lazy_pattern(r"\bper ([a-z]+)|每个?([\u3400-\u9fff]{1,3}?)(?=的|多少|[^\u3400-\u9fff]|$)|每")
_FOR_EACH = lazy_pattern(r"(?P<each>\bper |每)(?:[a-z]+|个?\w)|\b(?:one|a single) ")


class Measure(NamedTuple):
    counted: re.Pattern[str]
    """What follows a number that the value may be multiplied by."""
    allowed: re.Pattern[str]
    """What may follow "per" without asking for another value."""
    is_the_thing: bool
    """The value is for one of what a param names."""


@lru_cache(maxsize=256)
def measure_of(tool: DeclaredTool) -> Measure | None:
    it = tool.definition
    units = it.unit.values() if isinstance(it.unit, dict) else [it.unit or ""]
    per_unit = [unit.replace("/", " per " if unit.isascii() else " 每") for unit in units]
    stated, asked = fold(" ".join([it.description, *it.say.values(), *per_unit])), fold(" ".join(it.examples))
    found = [
        measure
        for measure, others in _KNOWN.items()
        if re.search(rf"(?:(?:\bper|\ba|\ban|\beach) |[/每] ?)(?:{measure}){_WHOLE}|{others}", stated)
        or re.search(rf"(?:\bper |每)(?:{measure}){_WHOLE}|{others}", asked)
    ]
    unlisted = _ANY_OTHER.findall(f"{stated} {asked}")
    own = "|".join(f"{en}(?:e?s)?" if en else f"个?{zh}" for en, zh in unlisted if en or zh)
    if not (found or unlisted) and tool.project.chooser.model[tool.name].vocabulary.synonyms.meanings("unit price"):
        found = [_PIECES]
    if not (counted := found[0] if found else own):
        return None
    # A room's price for a day is its price for a night.
    allowed = "|".join(filter(None, [*found, own, _DAYS if _NIGHTS in found else ""]))
    return Measure(
        re.compile(rf"[ -]?(?:{counted}){_WHOLE}(?: stay| trip)?"),
        re.compile(f"(?:{allowed}){_WHOLE}"),
        counted == _PIECES,
    )


def measures_in(tool: DeclaredTool, reading: Reading, mentions: Sequence[Span]) -> tuple[list[Extent], list[Extent]]:
    """The tool's own "per term", and the others: "per lesson", or the "one" of "one piano lesson"."""
    own, others = [], []
    for words in _FOR_EACH.finditer(reading.folded):
        if not (measure := measure_of(tool)):
            break
        if not words["each"]:
            if not measure.is_the_thing and any(it.start == words.end() for it in mentions):
                others.append(Extent(words.start(), words.end() - 1))
        elif allowed := measure.allowed.match(reading.folded, words.end("each")):
            own.append(Extent(words.start(), allowed.end()))
        else:
            others.append(Extent(*words.span()))
    return own, others
