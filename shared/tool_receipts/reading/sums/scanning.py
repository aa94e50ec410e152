"""Scans a question for a sum, and keeps only the terms that can bear on one."""

import datetime as dt
import re
from collections.abc import Iterable
from functools import cache

from tool_receipts.normalize.dates import DateMention
from tool_receipts.reading.lexicon import Lexicon
from tool_receipts.reading.question import Reading
from tool_receipts.reading.sums.asides import without_asides
from tool_receipts.reading.sums.figures import FIGURES
from tool_receipts.reading.sums.gate import calendar_days
from tool_receipts.reading.sums.joining import joined
from tool_receipts.reading.sums.problem import tagged
from tool_receipts.reading.sums.senses import as_meant, with_ratios
from tool_receipts.reading.sums.terms import COMMON_WORDS, WORDS, Marked, Term, numbered, scan

_NAME_LIKE = re.compile(r"\d{1,3}[a-z]?|[一二三四五六七八九十百千万]{1,2}(?: \w)?")
_RATIO_SIGNS = frozenset("开分比:")
_FAR_APART = (dt.date(2020, 1, 1), dt.date(2040, 1, 1))


@cache
def _lexicon() -> Lexicon:
    return Lexicon([COMMON_WORDS, WORDS / "sums.txt"])


def all_terms(reading: Reading, marked: Iterable[Marked] = ()) -> list[Term]:
    days = [(day, {"label": ""} | _stated_days(day)) for day in reading.once(calendar_days)]
    terms = scan(reading, _lexicon(), [*marked, *days])
    if not _RATIO_SIGNS.isdisjoint(reading.folded):
        terms = list(with_ratios(terms))
    terms = numbered(joined(terms, FIGURES))
    for hit in reading.hits.get("figure", ()):
        _leave_out_a_name(terms, hit.start)
    return as_meant(terms)


def _leave_out_a_name(terms: list[Term], item: int) -> None:
    """A number in the name of whoever has a reported item is no figure: 五粮液2023年营业收入, "3M's revenue"."""
    before = [term for term in terms if term.end <= item]
    numbers = tagged(before, "number", "part", "pause")
    if not numbers or not numbers[-1].has("number") or numbers[-1].has("money"):
        return
    number, between = numbers[-1], before[before.index(numbers[-1]) + 1 :]
    is_an_owner = [term.text for term in between[:1]] in (["s"], ["的"]) and not number.has("count")
    is_in_a_word = any(not term.tags and term.start == number.end for term in between[:1]) or tagged(between, "year")
    if _NAME_LIKE.fullmatch(number.text) and (is_an_owner or is_in_a_word):
        number.tags, number.node = {}, None


def _stated_days(mention: DateMention) -> dict[str, str]:
    """Only days that are the same whenever they are asked about can start or end a term."""
    found = {mention.resolve(today, "nearest") for today in _FAR_APART}
    days = found.pop() if len(found) == 1 and mention.when.grain in ("day", None) else None
    return {"days": " ".join(dict.fromkeys(map(str, days)))} if days else {}


def terms_of(reading: Reading, marked: Iterable[Marked] = ()) -> list[Term]:
    return without_asides(all_terms(reading, marked))
