"""What reports add to the calendar's periods: fiscal years, estimates, 上年同期 and "six months ended"."""

import calendar
import datetime as dt
import re
from typing import NamedTuple

from tool_receipts.normalize.dates.stated import find_stated
from tool_receipts.normalize.numbers import read_number
from tool_receipts.normalize.text import fold

WHOLE_YEAR = (1, 12)


class Period(NamedTuple):
    year: int
    """In a document that names no year, 0 is its own period and -1 the one before."""
    first: int = 1
    last: int = 12
    """Its first and last month."""
    day: str = ""
    """MM-DD, when its end is given."""
    opening: bool = False
    """Given as the start of the year that follows."""
    forecast: bool = False

    @property
    def months(self) -> tuple[int, int]:
        return self.first, self.last


class Mentions(NamedTuple):
    """Everything that a text says about time, and the text without it."""

    years: list[int]
    months: list[tuple[int, int]]
    days: list[str]
    offsets: list[int]
    """In years from the report's own period."""
    marks: set[str]
    """opening, prior_end, year_end, forecast, or a length such as "6 months"."""
    rest: str

    @property
    def says_anything(self) -> bool:
        return bool(self.years or self.months or self.days or self.offsets or self.marks)


# Reports' own spellings, in the words of the date grammar. An estimate keeps its mark: 2025E.
_RESPELT = (
    (re.compile(r"(?<=二)[○_o](?=[〇○零一二三四五六七八九]{2})|(?<=二[〇○零_o].)○"), "〇"),
    (re.compile(r"(?<=\d)[ t]00:00:00|(?<=[上下]半年)度"), ""),
    (re.compile(r"(?<!\d)(?:fy ?)?20\d\d(?:[/-](1[3-9]|[2-9]\d)|/20(\d\d))(?![\d年月])"), r"20\1\2"),
    (re.compile(r"(?<![a-z])f(?: ?(?=(?:19|20)\d\d)|(?=[12]\d(?!\w)))|(?<![\da-z.])(?=[12]\d[ae](?![a-z\d]))"), "fy"),
    (re.compile(r"(fy ?\d\d|(?<![\d.$])(?:19|20)\d\d) ?a(?![a-z])"), r"\1"),
    (re.compile(r"(fy ?\d\d|(?<![\d.$])(?:19|20)\d\d) ?[efp](?![a-z])"), r"\1 forecast"),
    (re.compile(r"(?<=st|nd|rd|th)[ |](?:fiscal )?quarters?"), " quarter"),
    (re.compile(r"(?<=\d)年报"), "年 年报"),
    (re.compile(r"(?<![上下])半年度?|中期(?=报|业绩)|中(?=报)"), "上半年"),
    (re.compile(r"(?<![a-z])(?:first half|half[ -]year|interim(?= re))"), "h1"),
    (re.compile(r"(?<![a-z])second half"), "h2"),
)
_MARKS = {
    "length": r"(?<=止)(?P<months>[369三六九]|12|十二) ?个月"
    r"|(?P<spelt>three|six|nine|twelve|3|6|9|12)[ -]months?(?: period)?(?= end)|quarter(?= end)",
    "prior_end": r"上年度?年?末|上年期末|上期期?末",
    "opening": r"(?:本期|本年)?(?:期初|年初)(?!至|到)",
    "prior": r"上年同期|上年度?|上期|去年同期|(?:prior|previous|preceding) (?:year|period)",
    "current": r"本报告期末?|报告期[内末]?|本期末?|本年度?末?|期末|当期(?!所得税|损益)|current (?:year|period)",
    "year_end": r"年末|年底|(?<=年度)[末底]",
    "forecast": r"预测值?|(?:预计|预算)数?(?![\u3400-\u9fff])|forecasts?|budget|projected(?! benefit)",
}
_MARK = re.compile(f"(?:(?<![a-z])|(?![a-z]))(?:{'|'.join(f'(?P<{name}>{each})' for name, each in _MARKS.items())})")
_OFFSETS = {"prior": -1, "current": 0}


def find_mentions(folded: str) -> Mentions:
    """The date grammar reads the calendar's own periods. Only those that count from the report are read here."""
    for pattern, plainer in _RESPELT:
        folded = pattern.sub(plainer, folded)
    stated, marked = find_stated(folded), list(_MARK.finditer(folded))
    spans = [*((each.start, each.end) for each in stated), *(match.span() for match in marked)]
    return Mentions(
        [each.year for each in stated if each.year],
        [each.months for each in stated if each.months],
        [each.day for each in stated if each.day],
        [_OFFSETS[match.lastgroup] for match in marked if match.lastgroup in _OFFSETS],
        {_mark(match) for match in marked if match.lastgroup not in _OFFSETS},
        _without(folded, spans),
    )


def _mark(match: re.Match[str]) -> str:
    if match.lastgroup == "length":
        return f"{read_number(match['months'] or match['spelt'] or '3')} months"
    return str(match.lastgroup)


def without_stated(text: str) -> str:
    """As it is written, but for its years, months and days."""
    return " ".join(_without(text, [(each.start, each.end) for each in find_stated(fold(text))]).split())


def _without(text: str, spans: list[tuple[int, int]]) -> str:
    """The spans may overlap, as 2024年 and 年末 do."""
    kept, at = [], 0
    for start, end in sorted(spans):
        if start >= at:
            kept.append(text[at:start])
        at = max(at, end)
    return " ".join([*kept, text[at:]])


def period_of(found: Mentions, report: Period) -> Period | None:
    """The one period that a header names. What it leaves out comes from the report's own."""
    day = found.days[-1] if found.days else ""
    marks, year = found.marks, found.years[0] if found.years else report.year
    if "opening" in marks or found.days == ["01-01"]:
        return Period(year - 1, opening=True)
    if "prior_end" in marks:
        return Period(report.year - 1)
    if not (found.years or found.months or found.offsets or day or "year_end" in marks):
        return None
    if not found.years and found.offsets:
        year += found.offsets[0]
    length = next((length for length in (3, 6, 9) if f"{length} months" in marks), None)
    if found.months:
        first, last = found.months[-1]
    elif length:
        last = int(day[:2]) if day else report.last
        first = max(1, last - length + 1)
    elif int(day[:2] or 0) == report.last or not (found.years or day):
        first, last = report.months
    else:
        first, last = WHOLE_YEAR
    return Period(year, first, last, day, forecast="forecast" in marks)


def span_of(period: Period) -> tuple[dt.date, dt.date] | None:
    """Its first and last day. A whole year that is given with its end, as a fiscal year is, runs up to that day."""
    if period.year < 1900:
        return None
    month = int(period.day[:2] or period.last)
    days = calendar.monthrange(period.year, month)[1]
    last = dt.date(period.year, month, min(int(period.day[3:] or days), days))
    if period.day and period.first == period.last:
        return last, last
    if period.months == WHOLE_YEAR and month < 12:
        return dt.date(period.year - 1, month, min(last.day, 28 if month == 2 else 31)) + dt.timedelta(1), last
    return min(dt.date(period.year, period.first, 1), last), last
