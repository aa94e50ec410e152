"""Strikes out what the asker says is not meant: 不是上海，是杭州; "never mind the report, what is the rate today"."""

import re

from tool_receipts.reading.question import NAMES, Hit, Reading, covered

# 不是明天下雨吗 asks for agreement, and denies nothing.
_RHETORICAL = ("吗", "么", "嘛", "吧", "咩")
_GRAMMAR = frozenset({"not", "dismiss", "but", "ask", "follow", "and", "link", "convert", "weather", "weather_weak"})
_LEADING = frozenset({"in", "for", "to", "on", "the", "one", "that", "在", "说", "那", "个", "这", "按", "用", "换", "成"})
_LINK = re.compile("那个|[ 的那嗰]")


def corrected(reading: Reading) -> Reading:
    struck = [span for hit in reading.all("not") if (span := _denied(reading, hit))]
    clauses = reading.clauses(reading.all("dismiss"))
    # With nothing after or before it, "don't need a coat?" is the question itself.
    if clauses and any(reading.folded[slice(*reading.clause_span(c))].strip() for c in _others(reading, clauses)):
        struck += [span for hit in reading.all("dismiss") if (span := _dismissed(reading, hit))]
    if not struck:
        return reading
    rest = reading.without(struck)
    rest.uncorrected = reading
    return rest


def _others(reading: Reading, clauses: set[int]) -> set[int]:
    return set(range(len(reading.pauses) + 1)) - clauses


def _rest_of_clause(reading: Reading, hit: Hit) -> tuple[int, int] | None:
    """None when the clause is a question."""
    end = reading.clause_span(reading.clause(hit))[1]
    rest = reading.folded[hit.end : end].rstrip(" ,;。!")
    return None if rest.endswith((*_RHETORICAL, "?")) and hit.tag == "dismiss" else (hit.end, hit.end + len(rest))


def _dismissed(reading: Reading, hit: Hit) -> tuple[int, int] | None:
    rest = _rest_of_clause(reading, hit)
    if rest is None:
        return None
    # 汇率先不管 and "the weather, never mind" put what is dismissed first.
    return (hit.start if rest[1] - rest[0] > 1 else reading.clause_span(reading.clause(hit))[0]), rest[1]


def _denied(reading: Reading, hit: Hit) -> tuple[int, int] | None:
    """The run of names, dates and amounts right after the word."""
    start, end = _rest_of_clause(reading, hit) or (0, 0)
    if reading.folded[start:end].rstrip("?").endswith(_RHETORICAL):
        return None
    named = reading.once(_named)
    at = start
    while at < end and at not in named and (reading.folded[at] == " " or reading.word_after(at) in _LEADING):
        at += 1 if reading.folded[at] == " " else len(reading.word_after(at))
    first = at
    while at < end:
        link = _LINK.match(reading.folded, at)
        following = link.end() if link and at not in named else at
        if following not in named:
            break
        at = following + 1
    return (hit.start, at) if at > first else None


def _named(reading: Reading) -> set[int]:
    places = [place for place in reading.places if not (place.weak and reading.after(place.start, *_GRAMMAR))]
    return covered([*reading.all(*NAMES), *places, *reading.dates, *reading.numbers, *reading.all("yuan", "central_parity")])
