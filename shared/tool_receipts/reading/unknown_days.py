"""Times that no calendar gives, which must not be taken for today: 比赛那天, "on Founders Day", "during covid"."""

from collections.abc import Sequence

from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import Extent, Hit, Reading, Span, covered
from tool_receipts.reading.when import When, unread

_SIGNS = ("occasion", "that_day", "at_the_time_of")
_BEFORE_A_DAY = frozenset({"on", "next", "last", "this", "since"})
_A_RANK = lazy_pattern(r"(?:\b(?:first|last) |最后一?个)$")
_DAY_ENDINGS = ("day", "dy", "dya", "dai", "ember", "ober", "uary")


def unknown_day(reading: Reading, cues: Sequence[Span]) -> list[When]:
    if reading.uncorrected and (denied := _denied_day(reading.uncorrected)):
        return denied
    if not reading.has(*_SIGNS, *reading.role("step")) and (
        not reading.unlisted or _BEFORE_A_DAY.isdisjoint(reading.tokens)
    ):
        return []
    cued = reading.clauses(cues)
    spans = [(hit.start, hit.end) for hit in reading.all("occasion") if reading.clause(hit) in cued]
    spans += [(when.start, when.end) for when in counted_day(reading, cues)]
    runs = [Hit(start, end, "", reading.folded[start:end]) for start, end in reading.leftover_runs]
    spans += [span for run in reading.asked(runs, cues) if (span := _as_a_time(reading, run))]
    return [unread(reading, *span) for span in spans[:1]]


def counted_day(reading: Reading, cues: Sequence[Span]) -> list[When]:
    """Only the tool whose cue they are can count in its own units: "usd to eur 3 business days ago"."""
    units = [hit for hit in reading.all(*reading.role("step")) if reading.clause(hit) in reading.clauses(cues)]
    if not units or not covered(cues).isdisjoint(covered(units)):
        return []
    unit, ways = units[0], reading.all(*reading.role("direction"))
    counts = [number for number in reading.numbers if 0 <= unit.start - number.end <= len("个")]
    ranks = [Extent(*word.span()) for word in _A_RANK.finditer(reading.folded, 0, unit.start)]
    if not (counts or ranks or not covered(reading.dates).issuperset(covered(ways))):
        return []
    words: list[Span] = [unit, *counts, *ranks, *ways, *reading.dates]
    words = [word for word in words if reading.clause(word) == reading.clause(unit)]
    return [unread(reading, min(word.start for word in words), max(word.end for word in words))]


def _denied_day(reading: Reading) -> list[When]:
    """A bare "not tomorrow" does not say which day instead."""
    denials = [(hit, date) for date in reading.dates if not date.weak and (hit := reading.before(date.start, "not"))]
    return [unread(reading, hit.start, date.end) for hit, date in denials[:1]]


def _as_a_time(reading: Reading, run: Hit) -> tuple[int, int] | None:
    """The phrase in which some unknown words stand for a time."""
    if not run.value.isascii():
        sign = reading.after(run.end, "that_day", "at_the_time_of")
        return (run.start, sign.end) if sign else None
    before = reading.word_before(run.start)
    if before == "on" and reading.word_after(run.end) == "day":
        return run.start, run.end + len(" day")
    misspelt = before in _BEFORE_A_DAY and run.value.endswith(_DAY_ENDINGS)
    return (run.start, run.end) if misspelt or before == "during" else None
