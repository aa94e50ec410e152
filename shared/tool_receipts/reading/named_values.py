"""The things in a question that a correction can strike out or replace."""

from collections.abc import Sequence

from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import Reading, Span, covered

_GRAMMAR = frozenset({"not", "dismiss", "but", "ask", "follow", "and"})
_LINK = lazy_pattern("那个|[ 的那𠮶]")


def kinds(reading: Reading) -> list[Sequence[Span]]:
    """The values and names, kind by kind. Use it through `Reading.once`."""
    dates = [date for date in reading.dates if not date.weak]
    dated = covered(dates)
    return [
        dates,
        [place for place in reading.places if not place.weak],
        [number for number in reading.numbers if number.start not in dated],
        *(reading.all(*tags) for role, tags in reading.lexicon.roles.items() if role.startswith("kind ")),
    ]


def named(reading: Reading) -> set[int]:
    words = (*_GRAMMAR, *reading.role("converting", "predicate"))
    places = [place for place in reading.places if not (place.weak and reading.after(place.start, *words))]
    return covered([*reading.all(*reading.role("name", "deniable")), *places, *reading.dates, *reading.numbers])


def run_end(reading: Reading, at: int, end: int) -> int:
    """Where the names, dates and amounts that start at an offset stop."""
    offsets = reading.once(named)
    while at < end:
        link = _LINK.match(reading.folded, at)
        following = link.end() if link and at not in offsets else at
        if following not in offsets:
            break
        at = following + 1
    return at
