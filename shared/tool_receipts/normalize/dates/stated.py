"""The years, months and days that a text states outright, as a heading or a title does.

It is the grammar of questions, given only the calendar's own words. So nothing counts from today, a year that is left
out stays unknown, and "from Q1 to Q2" is two periods.
"""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from tool_receipts.normalize.dates.chart import Reading, readings_by_span
from tool_receipts.normalize.dates.combine import numbered_year
from tool_receipts.normalize.dates.lexicon import is_a, lexicon, readings_of
from tool_receipts.normalize.dates.meaning import Setting, When
from tool_receipts.normalize.dates.periods import Days, period

_MONTH_WORDS = ("month_name", "weak_month", "yue")
_CATEGORIES = {
    *_MONTH_WORDS,
    *("nian", "hao", "ji", "di", "half_year", "quarter_mark", "half_mark", "nine_months", "ord", "th", "qian"),
    *("fiscal", "calendar_year", "republic", "dash", "slash", "dot", "apostrophe"),
}
_OTHER_WORDS = ("quarter", "qtr", "~", "至", "到")
_NUMBER = r"[0-9]+|[一二][〇零九][〇零一二三四五六七八九]{2}|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九]"
# Amounts, the verb "may", and lengths such as 20年以上.
_NO_DATE = (
    r"\$[0-9]+|(?<![0-9./-])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])"
    r"|(?<!\b[0-9] )(?<!\b[0-9]{2} )may (?![0-9])"
    r"|(?<![0-9.])(?:[0-9]+\.[0-9]+(?!\.?[0-9])|[0-9]+[%万亿]|[0-9]{2}(?:年[以内期]| [a-z]+ years))"
)
_LAST_YEAR = 2099
# A leap year, so that 29 February exists. It puts two-digit years between 1953 and 2052.
_ANY_DAY = date(2032, 1, 1)
_ANYONE = Setting(_ANY_DAY, "past", None, _ANY_DAY)


class Stated(NamedTuple):
    start: int
    end: int
    year: int | None
    months: tuple[int, int] | None
    """The first and the last, of a month, a quarter, a half or a run of months."""
    day: str | None
    """MM-DD."""


def find_stated(folded: str) -> list[Stated]:
    """In order, and not overlapping."""
    return [
        each._replace(start=run[each.start].start(), end=run[each.end - 1].end())
        for run in _runs(folded)
        for each in _stated_in(tuple(word[0] for word in run))
    ]


@cache
def _words() -> re.Pattern[str]:
    known = (word for word, readings in lexicon().readings.items() for name, _ in readings if name in _CATEGORIES)
    listed = "|".join(map(re.escape, sorted({*known, *_OTHER_WORDS}, key=len, reverse=True)))
    edge = "(?:(?<![a-z])|(?![a-z]))"
    return re.compile(f"(?P<other>{_NO_DATE})|{edge}(?:{listed}){edge}|{_NUMBER}")


def _runs(folded: str) -> list[list[re.Match[str]]]:
    """Adjacent words. Two numbers side by side are two columns' headings."""
    runs: list[list[re.Match[str]]] = []
    for word in _words().finditer(folded):
        if word["other"]:
            continue
        last = runs[-1][-1] if runs else None
        if last and not folded[last.end() : word.start()].strip(" ") and not (last[0] + word[0]).isnumeric():
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


@lru_cache(maxsize=4096)
def _stated_in(words: tuple[str, ...]) -> tuple[Stated, ...]:
    """The leftmost longest phrases that are sure, each by its first word and the one after its last."""
    phrases = readings_by_span([_readings(word) for word in words], "phrase")
    found: list[Stated] = []
    for first, last in sorted(phrases, key=lambda span: (span[0], -span[1])):
        if (not found or first >= found[-1].end) and _is_sure(phrases[first, last], words[first:last]):
            found += _located(phrases[first, last], first, last)
    return tuple(found)


def _readings(word: str) -> tuple[Reading, ...]:
    """In a question, 1925 is more likely an amount. Over a column it is a year, and 2105 is none."""
    year = dict(readings := readings_of(word)).get("yyyy")
    return readings if year is None else (*readings, ("year", numbered_year(year))) if year <= _LAST_YEAR else ()


def _is_sure(when: When, words: tuple[str, ...]) -> bool:
    names_a_month = any(is_a(word, *_MONTH_WORDS) for word in words)
    if when.cycle not in (None, "year"):
        return False
    if when.grain == "day" and "月" in words:
        return is_a(words[-1], "hao")  # Not the 3月5 of 3月5家.
    if when.grain == "day":
        # Not 1/2 or clause 1.2.10. Jan-24 may be a month of 2024.
        return not (when.cycle and "-" in words) if names_a_month else any(is_a(word, "yyyy") for word in words)
    if when.grain is None:
        is_a_run_of_months = names_a_month and not any(is_a(word, "hao") for word in words)
        return is_a_run_of_months or any(is_a(word, "qian", "nine_months") for word in words)
    # 25年 is a year, and 10年 a length.
    return not when.weak or names_a_month or 20 <= dict(readings_of(words[0])).get("yy", 0) < 30


def _located(when: When, first: int, last: int) -> Iterator[Stated]:
    """Nothing if there are no such days, or they are not whole months of one year."""
    try:
        days = when.locate(_ANYONE)
        year = None if when.cycle else days.start.year
        if when.grain == "day":
            # 01/02/2024 could be either day, but its year is sure.
            is_sure = when.cycle or not when.inferred
            yield Stated(first, last, year, None, f"{days.start:%m-%d}" if is_sure else None)
        elif days.start.year == days.end.year and _is_whole_months(days):
            yield Stated(first, last, year, None if when.grain == "year" else (days.start.month, days.end.month), None)
    except (ValueError, OverflowError):
        return


def _is_whole_months(days: Days) -> bool:
    return days == (period(days.start, "month").start, period(days.end, "month").end)
