"""The days that a question asks about, as every binder reads them."""

import datetime as dt
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from tool_receipts.asker import Asker
from tool_receipts.normalize.dates import DateMention, Days, Part, Prefer
from tool_receipts.reading.binder import clarify
from tool_receipts.reading.question import Reading, S, Span
from tool_receipts.schemas.plan import Call
from tool_receipts.schemas.request import MAX_CALLS

_DAY_WORDS = frozenset("今明后昨前听") | {"today", "tonight", "tonite", "this"}
_BEFORE_A_DATE = frozenset(
    {"on", "in", "for", "since", "from", "during", "of", "until", "till", "by", "about", "and", "after", "before"}
)
_SOME_DAY = dt.date(2001, 1, 3)


class When(NamedTuple):
    mention: DateMention
    text: str
    part: Part | None
    anchor: "When | None" = None
    """The day said before, which lends its week, month or year: 下周一和周三, "Oct 8" then "the 9th"."""
    shift: int = 0

    @property
    def start(self) -> int:
        return self.mention.start

    @property
    def end(self) -> int:
        return self.mention.end

    @property
    def is_time_only(self) -> bool:
        """A time of day with no day: 下午, "at noon"."""
        if self.part in (None, "now") or not _DAY_WORDS.isdisjoint((self.text[0], *self.text.lower().split())):
            return False
        return not self.mention.inferred and self.mention.resolve(_SOME_DAY, "future") == (_SOME_DAY, _SOME_DAY)

    def resolve(self, today: dt.date, prefer: Prefer) -> Days | None:
        days = self._beside_anchor(today, prefer) or self.mention.resolve(today, prefer)
        if days and self.shift:
            day = (days.end if self.shift > 0 else days.start) + dt.timedelta(self.shift)
            return Days(day, day)
        return days

    def _beside_anchor(self, today: dt.date, prefer: Prefer) -> Days | None:
        anchor = self.anchor.resolve(today, prefer) if self.anchor and self.mention.inferred else None
        if not anchor or anchor.start == today:
            return None
        days = self.mention.resolve(anchor.start, "nearest")
        return days if days and (days.start >= today) == (anchor.start >= today) else None


def whens(reading: Reading, mentions: Sequence[DateMention]) -> list[When]:
    """One for each day or period. A time of day said apart from its day joins it."""
    found: list[When] = []
    for mention in mentions:
        found.append(When(mention, reading.said(mention), mention.part, found[0] if found else None))
    if len(found) < 2:
        return found
    days = [when for when in found if not when.is_time_only]
    parts = {when.part for when in found if when.is_time_only}
    if len(parts) == 1 and len(days) == 1 and not days[0].part:
        return [days[0]._replace(part=parts.pop())]
    return days or [found[0]._replace(part=None)]


def plausible_dates(reading: Reading, taken: set[int] | frozenset[int] = frozenset()) -> list[DateMention]:
    """Without those on `taken` offsets. A doubtful one ("may", "sat", 2025) needs a preposition or a clear field."""
    dates = [date for date in reading.dates if taken.isdisjoint(range(date.start, date.end))]
    return [date for date in dates if not date.weak or _reads_as_a_date(reading, date)]


def _reads_as_a_date(reading: Reading, date: DateMention) -> bool:
    if reading.word_before(date.start) in _BEFORE_A_DATE or not reading.folded[date.start : date.end].isascii():
        return True
    if reading.word_after(date.end) in ("i", "we", "be", "it", "have", "need") or reading.after(date.start, "weather_weak"):
        return False
    return reading.clause(date) not in reading.unexplained


def shared_day(whole: Reading, cues: Sequence[Span]) -> list[When]:
    """For a part with no day of its own, the day said earlier in the question: 明天港股开吗，香港天气怎样."""
    dates = [date for date in plausible_dates(whole) if date.part != "now" and cues and date.start < cues[0].start]
    return whens(whole, dates[:1] or [date for date in plausible_dates(whole) if not whole.pauses[:-1]][:1])


def paired(subjects: Sequence[S], days: Sequence[When]) -> Sequence[tuple[S | None, When | None]]:
    """Subjects and days that alternate go together: "Houston Wednesday, Dallas Thursday". Otherwise each has all."""
    if len(subjects) == len(days) > 1:
        pairs = list(zip(subjects, days, strict=True))
        if all(max(a.start, b.start) < min(c.start, d.start) for (a, b), (c, d) in pairwise(pairs)):
            return pairs
    some_subjects: Sequence[S | None] = subjects[: MAX_CALLS + 1] or [None]
    some_days: Sequence[When | None] = days[: MAX_CALLS + 1] or [None]
    return [(subject, when) for subject in some_subjects for when in some_days]


def carried_over(earlier: list[When], later: list[When], reading: Reading) -> list[When]:
    """The days of a follow-up: its own, the earlier ones moved ("the day after"), or the earlier ones."""
    if earlier and (steps := reading.values("day_step")) and all(w.mention.resolve(_SOME_DAY, "future") is None or
        any(hit.start <= w.start and w.end <= hit.end for hit in reading.all("day_step")) for w in later):
        return [earlier[-1]._replace(shift=earlier[-1].shift + int(steps[0]))]
    if not earlier or not later:
        return later or earlier
    if len(later) == 1 and later[0].is_time_only:
        return [when._replace(part=later[0].part) for when in earlier]
    return [when._replace(anchor=earlier[0]) for when in later]


def unread_date(tool: str, params: dict[str, Any], when: When, asker: Asker) -> Call:
    message = asker.words(
        f"我没能确定“{when.text}”是哪一天。请给出具体日期。",
        f"I couldn't work out which day “{when.text}” is. Which date do you mean?",
    )
    return clarify(tool, params, ["date"], message)


def date_notes(when: When | None, days: Days | None, asker: Asker) -> list[str]:
    """Says back a date whose year, month or week was not stated."""
    if not (when and days and when.mention.inferred) or when.shift:
        return []
    zh = en = days.start.isoformat()
    if days.end != days.start:
        zh, en = f"{zh} 至 {days.end}", f"{en} to {days.end}"
    return [asker.words(f"“{when.text}”按 {zh} 理解。", f"“{when.text}” is read as {en}.")]
