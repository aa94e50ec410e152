"""Strikes out what the asker says is not meant: 不是上海，是杭州; "never mind the report, what is the rate today"."""

from collections.abc import Sequence

from tool_receipts.reading.named_values import kinds, named, run_end
from tool_receipts.reading.question import ASIDES, Hit, Reading, Span, covered
from tool_receipts.reading.second_thoughts import as_meant, loose_ends, may_have_second_thoughts

# 不是明天下雨吗 asks for agreement, and denies nothing.
_RHETORICAL = ("吗", "么", "嘛", "吧", "咩")
_LEADING = frozenset(
    {"in", "for", "to", "on", "the", "one", "that", "在", "说", "那", "个", "这", "按", "用", "换", "成"}
)
_MOST_CORRECTIONS = 8


def corrected(reading: Reading) -> Reading:
    struck = _struck_out(reading) if reading.has("not", "dismiss", "except") else []
    rest = reading.closed_up(struck) if struck else reading
    if may_have_second_thoughts(rest):
        rest = as_meant(rest)
        rest.loose_ends = list(loose_ends(rest))
    if rest is not reading:
        rest.uncorrected = reading
        rest.ruled_out = [reading.text[slice(*span)] for span in struck if _leaves_a_gap(reading, span)]
    return rest


def _struck_out(reading: Reading) -> list[tuple[int, int]]:
    struck = [span for hit in reading.all("not")[:_MOST_CORRECTIONS] if (span := _denied(reading, hit))]
    # A day that is left out stays, to be asked about: the rest of its period is no single span of days.
    excepting = [hit for hit in reading.all("except")[:_MOST_CORRECTIONS] if not _is_before_a_date(reading, hit)]
    struck += [span for hit in excepting if (span := _denied(reading, hit)) and _has_a_peer(reading, span)]
    clauses = reading.clauses(reading.all("dismiss"))
    # With nothing after or before it, "don't need a coat?" is the question itself.
    if clauses and any(reading.folded[slice(*reading.clause_span(c))].strip() for c in _others(reading, clauses)):
        struck += [span for hit in reading.all("dismiss") if (span := _dismissed(reading, hit))]
    return struck


def _is_before_a_date(reading: Reading, hit: Hit) -> bool:
    return any(0 <= date.start - hit.end <= 1 for date in reading.dates)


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
    start = hit.start if rest[1] - rest[0] > 1 else reading.clause_span(reading.clause(hit))[0]
    # 不要小数 and "don't forget the fee" dismiss no request, and are left to be accounted for.
    subjects = reading.all("topic", "elsewhere", *ASIDES, *reading.role("name", "predicate"))
    dismisses = not covered([*subjects, *reading.places, *reading.dates]).isdisjoint(range(start, rest[1]))
    is_denied = reading.word_before(hit.start) in ("t", "dont", "not")
    return (start, rest[1]) if dismisses and not is_denied else None


def _denied(reading: Reading, hit: Hit) -> tuple[int, int] | None:
    """The run of names, dates and amounts right after the word."""
    start, end = _rest_of_clause(reading, hit) or (0, 0)
    if reading.folded[start:end].rstrip("?").endswith(_RHETORICAL):
        return None
    values = reading.once(named)
    at = start
    while at < end and at not in values and (reading.folded[at] == " " or reading.word_after(at) in _LEADING):
        at += 1 if reading.folded[at] == " " else len(reading.word_after(at))
    last = run_end(reading, at, end)
    return (hit.start, last) if last > at else None


def _has_a_peer(reading: Reading, span: tuple[int, int]) -> bool:
    """除了北京，上海呢 asks about the other. With no other, what is asked about is all the rest, which stays unread."""
    for spans in reading.once(kinds):
        inside = [span[0] <= each.start < span[1] for each in spans]
        if any(inside) and not all(inside):
            return True
    return False


def _leaves_a_gap(reading: Reading, span: tuple[int, int]) -> bool:
    """What is denied after the question is its own name, or its only day or country: 别用今天的价."""
    start, end = span
    asked = reading.all("topic", *reading.role("subject", "predicate"))
    if not asked or asked[0].start >= start or asked[-1].start >= end:
        return False
    names = reading.all(*reading.role("subject"))
    if {name.value for name in names if name.start >= start} & {name.value for name in names if name.start < start}:
        return True
    dates = [date for date in reading.dates if not date.weak or date.part_only]
    # "Canadian dollars" names its country, and is a peer of "not American".
    qualified = [name for name in asked if " " in reading.said(name)]
    groups: list[Sequence[Span]] = [
        [date for date in dates if date.part_only],
        [date for date in dates if not date.part_only],
        [date for date in dates if date.when.grain == "day"],
        [*reading.all(*reading.role("homeland")), *qualified, *(place for place in reading.places if not place.weak)],
    ]
    denied = reading.text[start:end]
    return any(spans and all(reading.said(each).strip() in denied for each in spans) for spans in groups)
