"""Counting trading days forwards or back: 下一个交易日, T+2, "three sessions before Aug 7", "the last of the year"."""

from decimal import Decimal
from typing import Literal, NamedTuple

from tool_receipts.normalize.numbers import Number
from tool_receipts.reading.question import Hit, Reading, covered
from tool_receipts.reading.when import plausible_dates

Direction = Literal["next", "previous"]

_ORDINALS = {
    "second": 2,
    "third": 3,
    "fourth": 4,
    "fifth": 5,
    "sixth": 6,
    "seventh": 7,
    "eighth": 8,
    "ninth": 9,
    "tenth": 10,
}
_RELATIONS: dict[str | None, str] = {"after": "forward", "before": "backward"}
_REACH = 24
"""How far before "trading days" its count may stand: "twenty nasdaq trading days"."""


class Step(NamedTuple):
    direction: Direction
    n: int | None
    """None when the count was seen but not understood."""
    edge: bool = False
    """Counts inside the period from its start or end (its first trading day), and not away from it."""
    taken: frozenset[int] = frozenset()
    """The offsets of the count and its unit, which are no date."""


def step_count(value: Decimal | None) -> int | None:
    return int(value) if value is not None and 1 <= value < 10**6 and value % 1 == 0 else None


def step_in(reading: Reading) -> Step | None:
    for plus in reading.all("t_plus"):
        for number in reading.numbers:
            if 0 <= number.start - plus.end <= 1 and number.value != 0:
                return Step("next", step_count(number.value), taken=frozenset(covered([number])))
    if not reading.has("trading_day", "reopen", "what_day", "last", "first"):
        return None
    count = _count(reading)
    n = step_count(count.value) if count else 1
    taken = frozenset(covered([*reading.all("trading_day"), *([count] if count else [])]))
    dates = plausible_dates(reading, taken)
    dated = covered(dates)
    words = {hit.tag for hit in reading.all("first", "last", "forward", "backward") if hit.start not in dated}
    words.update(hit.tag for hit in reading.all("forward", "backward") if reading.folded[hit.start] in "节假")
    words.update(_RELATIONS[date.relation] for date in dates if date.relation in _RELATIONS)
    if "what_day" in reading.hits and not count and "closed" not in reading.hits:
        # The date 节后第一天 is only where the search for the first open day starts.
        for hit in reading.all("first", "last"):
            if hit.start in dated and reading.folded[hit.end - 1] == "天":
                return Step("next" if hit.tag == "first" else "previous", 1, edge=True)
    found = _direction(reading, words, counted=count is not None, dated=bool(dated))
    return Step(found[0], n, found[1], taken) if found else None


def _direction(reading: Reading, words: set[str], *, counted: bool, dated: bool) -> tuple[Direction, bool] | None:
    if "trading_day" not in reading.hits:
        return _opening(reading, words, dated=dated)
    if reading.has("how_many", "how_much", "remaining") and not counted:
        return None
    if "backward" in words:
        return "previous", dated and "倒数" in reading.folded
    if "forward" in words:
        return "next", False
    if "last" in words:
        return "previous", dated
    if "first" in words or (counted and dated and _is_ordinal(reading)):
        return "next", dated
    return ("next", False) if counted else None


def _opening(reading: Reading, words: set[str], *, dated: bool) -> tuple[Direction, bool] | None:
    """With no "trading day": "when does it reopen", 节后哪天开市, "when was it last open"."""
    if reading.has("closed", "closures", "half_day") and "reopen" not in reading.hits:
        return None
    if "last" in words or ("what_day" in reading.hits and "backward" in words):
        return "previous", dated and "backward" not in words
    if "reopen" in reading.hits and ("what_day" in reading.hits or not dated or "forward" in words):
        return "next", False
    if "what_day" in reading.hits and not reading.has("hours", "clock", "settle"):
        opens_on_a_day = "forward" in words or any(date.festival for date in reading.dates)
        return ("next", False) if opens_on_a_day or not (dated or reading.folded.isascii()) else None
    return ("next", dated and "forward" not in words) if "first" in words else None


def _is_ordinal(reading: Reading) -> bool:
    return "第" in reading.folded or not {"st", "nd", "rd", "th", *_ORDINALS}.isdisjoint(reading.tokens)


def _count(reading: Reading) -> Number | None:
    for unit in reading.all("trading_day"):
        for number in reversed(reading.numbers):
            if 0 <= unit.start - number.end <= _REACH and _counts(reading, number, unit):
                return number
        if (word := reading.word_before(unit.start)) in _ORDINALS:
            return Number(unit.start - len(word) - 1, unit.start - 1, Decimal(_ORDINALS[word]))
    return None


def _counts(reading: Reading, number: Number, unit: Hit) -> bool:
    """Only a measure word, an ordinal's ending or the market's name may come between."""
    if reading.folded[number.start : number.end] == "一" and reading.word_before(number.start) in "下上前后第周期拜是":
        return False
    between = list(reading.folded[number.end : unit.start])
    for name in reading.all("market", "market_main", "market_origin"):
        for offset in range(max(name.start, number.end), min(name.end, unit.start)):
            between[offset - number.end] = " "
    rest = "".join(between).split()
    in_date = any(date.start < number.start < date.end <= unit.start and not date.weak for date in reading.dates)
    return not in_date and all(word in ("个", "st", "nd", "rd", "th", "more", "full") for word in rest)
