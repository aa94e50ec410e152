"""The days that a question asks about, as every binder reads them."""

import datetime as dt
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from tool_receipts.asker import Asker
from tool_receipts.messages import Messages
from tool_receipts.normalize.dates import DateMention, Days, Part, Prefer, find_dates
from tool_receipts.normalize.dates.combine import in_week, numbered_year, within
from tool_receipts.normalize.dates.meaning import UNREAD, Setting
from tool_receipts.normalize.dates.periods import FRIDAY, Duration, add, period
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import Reading, S, Span, covered
from tool_receipts.schemas.plan import Call, clarify, some

D = TypeVar("D", bound=Span)
MESSAGES = Messages(__file__)

BEFORE_A_YEAR = frozenset(
    {"in", "since", "for", "of", "during", "over", "across", "through", "throughout", "after", "before"}
)
_BEFORE_A_DATE = BEFORE_A_YEAR | {"on", "from", "until", "till", "by", "about", "and"}
_IN_A_YEAR = ("day", "month", "quarter")
_BARE_YEAR = re.compile(r"(?:in )?\d{4}年?")
_GOES_ON = lazy_pattern("^再[过往]|(?:day|week|fortnight|month|year)s? (?:later|earlier)$")
_EITHER_WAY: tuple[Prefer, ...] = ("past", "future")


class When(NamedTuple):
    mention: DateMention
    text: str
    part: Part | None
    anchor: "When | None" = None
    """The day said before, which lends its week, month or year: 下周一和周三, "Oct 8" then "the day after"."""
    length: int = 0
    """The number of days from that one, for "10 day forecast"."""

    @property
    def start(self) -> int:
        return self.mention.start

    @property
    def end(self) -> int:
        return self.mention.end

    def resolve(
        self, today: dt.date, prefer: Prefer, country: str | None = None, home: str | None = None
    ) -> Days | None:
        """`country` and `home` are as for `DateMention.resolve`."""
        if self.length:
            return Days(today, today + dt.timedelta(self.length - 1))
        mention, before = self.mention, self.anchor
        anchor = (
            before.resolve(today, prefer, country, home) if before and (mention.follows or mention.inferred) else None
        )
        if not (before and anchor):
            return mention.resolve(today, prefer, country, home)
        if mention.follows:
            return mention.resolve(anchor.start, prefer, country, home)
        if before.names_its_year and (in_that_year := within(numbered_year(anchor.start.year), mention.when)):
            return mention._replace(when=in_that_year).resolve(today, prefer, country, home)
        days = self._beside(anchor.start, country, home) if anchor.start != today else None
        if days and (days.start >= today) == (anchor.start >= today):
            return days
        return mention.resolve(today, prefer, country, home)

    @property
    def names_its_year(self) -> bool:
        """True of 2025年, 去年3月 and of a 12月 that follows either, but not of 昨天 or 上个月."""
        when = self.mention.when
        if when.cycle:
            return when.cycle == "year" and self.anchor is not None and self.anchor.names_its_year
        return when.grain == "year" or "year" in when.stated

    def _beside(self, day: dt.date, country: str | None, home: str | None) -> Days | None:
        before, after = (self.mention.resolve(day, prefer, country, home) for prefer in _EITHER_WAY)
        if before and after and (after.start - before.start).days == 7:
            return before if before.start.weekday() < day.weekday() else after
        return self.mention.resolve(day, "nearest", country, home)


def whens(reading: Reading, mentions: Sequence[DateMention]) -> list[When]:
    """One for each day or period. A time of day said apart from its day joins it, and two make the whole day."""
    if reading.has("except", "excepted") and (left_out := [date for date in mentions if _is_left_out(reading, date)]):
        if not left_out[0].part_only:
            return [unread(reading, left_out[0].start, left_out[0].end)]
        mentions = [date for date in mentions if date not in left_out]
    found: list[When] = []
    for mention in mentions:
        found.append(When(mention, reading.said(mention), mention.part, found[0] if found else None))
    if len(found) < 2:
        return found
    days = [when for when in found if not when.mention.part_only]
    parts = {when.part for when in found if when.mention.part_only}
    if parts and len(days) == 1:
        parts = (parts | {days[0].part}) - {None}
        return [days[0]._replace(part=parts.pop() if len(parts) == 1 else None)]
    return days or [found[0]._replace(part=None)]


def _is_left_out(reading: Reading, date: DateMention) -> bool:
    return bool(reading.before(date.start, "except") or reading.after(date.end, "excepted"))


def unread(reading: Reading, start: int, end: int) -> When:
    """Words that name a time, but none that is known, so that it is asked about."""
    return When(DateMention(start, end, UNREAD), reading.text[start:end], None)


def on_weekdays(reading: Reading, asked: list[When]) -> list[When]:
    """Monday to Friday of a week. Those of a longer period are no single span of days, and are asked about."""
    word = reading.hits["weekdays"][0]
    found = []
    for when in asked:
        if when.mention.when.grain == "day" or reading.clause(when) != reading.clause(word):
            found.append(when)
        elif days := within(when.mention.when, in_week(0, FRIDAY)):
            found.append(when._replace(mention=when.mention._replace(when=days)))
        else:
            found.append(unread(reading, min(word.start, when.start), max(word.end, when.end)))
    return found


def plausible_dates(reading: Reading, taken: set[int] | frozenset[int] = frozenset()) -> list[DateMention]:
    """Without those on `taken` offsets. A doubtful one ("may", "sat", 2025) needs a preposition or a clear field."""
    if "that_day" in reading.hits and len(reading.dates) > 1:
        taken = taken | covered(reading.all("that_day"))
    dates = reading.dates
    if taken and not taken.isdisjoint(covered(dates)):
        # 上周日元 is 上周 and 日元, and not 上周日.
        dates = find_dates("".join("#" if at in taken else character for at, character in enumerate(reading.folded)))
    if "serial" in reading.hits:
        dates = [
            date for date in dates if not (reading.before(date.start, "serial") and reading.said(date).isdecimal())
        ]
    return [date for date in dates if not date.weak or _reads_as_a_date(reading, date)]


def _reads_as_a_date(reading: Reading, date: DateMention) -> bool:
    if reading.is_inside_a_phrase(date.start):
        return False  # PM2.5
    introduced = not _BEFORE_A_DATE.isdisjoint((reading.word_before(date.start), reading.word_after(date.start)))
    if introduced or not reading.folded[date.start : date.end].isascii():
        return True
    if date.when.grain == "year" and reading.before(date.start, "topic", *reading.role("proper")):
        return True  # "the euro rate 2024"
    if reading.word_after(date.end) in ("i", "we", "be", "it", "have", "need"):
        return False
    return reading.clause(date) not in reading.unexplained


def asked_dates(reading: Reading, dates: list[DateMention], cues: Sequence[Span]) -> list[DateMention]:
    """Without background, and without a date that only explains another: 今天周五，明天开吗; 佛诞补假5月25号."""
    dates = reading.asked(dates, cues)
    if len(dates) < 2 or reading.has("each", "compare"):
        return dates
    if "and" not in reading.hits:
        if len(dates) == 2 and (festival := _in_its_year(*dates) or _in_its_year(*dates[::-1])):
            return [festival]
        dates = [date for date in dates if not date.festival] or dates
    cued = reading.clauses(cues)
    first = next((date for date in dates if reading.clause(date) in cued and not date.part_only), None)
    if first is None or (len(dates) > 2 and reading.folded[dates[0].end : dates[1].start].strip() in (",", "")):
        return dates
    with_subjects = cued | reading.clauses([*reading.places, *reading.all(*reading.role("name"))])
    return [
        date for date in dates if date.start >= first.start or date.part_only or reading.clause(date) in with_subjects
    ]


def _in_its_year(festival: DateMention, year: DateMention) -> DateMention | None:
    """The two dates of "is Juneteenth off this year"."""
    joined = within(year.when, festival.when) if festival.festival else None
    return festival._replace(when=joined) if joined else None


def shared_day(whole: Reading, cues: Sequence[Span]) -> list[When]:
    """For a part with no day of its own, the day said earlier in the question: 明天港股开吗，香港天气怎样."""
    first = cues[0].start if cues else 0
    dates = [date for date in plausible_dates(whole) if date.start < first or whole.clause(date) == 0]
    return whens(whole, [date for date in dates if date.part != "now"][:1])


def paired(subjects: Sequence[S], days: Sequence[D]) -> Sequence[tuple[S | None, D | None]]:
    """Subjects and days that alternate go together: "Houston Wednesday, Dallas Thursday". Otherwise each has all."""
    if len(subjects) < 2 and len(days) < 2:
        return ((subjects[0] if subjects else None, days[0] if days else None),)
    if len(subjects) == len(days):
        pairs = list(zip(subjects, days, strict=True))
        if all(max(a.start, b.start) < min(c.start, d.start) for (a, b), (c, d) in pairwise(pairs)):
            return pairs
    return [(subject, when) for subject in some(subjects) for when in some(days)]


def carried_over(earlier: list[When], later: list[When], *, asks_the_same: bool = True) -> list[When]:
    """The days of a follow-up: its own, read beside the earlier ones, or else the earlier ones."""
    if not earlier or not later:
        return later or earlier
    if len(later) == 1 and later[0].mention.part_only:
        return [when._replace(part=later[0].part) for when in earlier]
    is_inside_a_year = (
        len(earlier) == 1 and "year" in earlier[0].mention.when.stated and earlier[0].mention.when.grain in _IN_A_YEAR
    )
    if asks_the_same and is_inside_a_year and all(_BARE_YEAR.fullmatch(when.text) for when in later):
        return [_moved_to(year, earlier[0]) for year in later]
    return [_going_on(when)._replace(anchor=earlier[0]) for when in later]


def _going_on(when: When) -> When:
    """ "A week later" counts from the day in mind, where "in a week" counts from today."""
    mention = when.mention
    if not _GOES_ON.search(when.text):
        return when
    return when._replace(mention=mention._replace(when=mention.when._replace(follows=True)))


def _moved_to(year: When, before: When) -> When:
    """After "15 October 2025", "and in 2024?" means that day of 2024."""
    grain = before.mention.when.grain or "day"

    def locate(setting: Setting) -> Days:
        start = before.mention.when.locate(setting).start
        years = year.mention.when.locate(setting).start.year - start.year
        return period(add(start, Duration(months=12 * years)), grain)

    return year._replace(mention=year.mention._replace(when=before.mention.when._replace(locate=locate, inferred=True)))


def unread_date(tool: str, params: dict[str, Any], when: When, asker: Asker) -> Call:
    return clarify(tool, params, ["date"], asker.phrase(MESSAGES.which_day, text=when.text))


def date_notes(when: When | None, days: Days | None, asker: Asker) -> list[str]:
    """Says back a date whose year, month or week was not stated."""
    if not (when and days and when.mention.inferred):
        return []
    message = MESSAGES.read_as_day if days.end == days.start else MESSAGES.read_as_days
    return [asker.phrase(message, text=when.text, start=days.start, end=days.end)]
