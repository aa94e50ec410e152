"""Scans a question for a sum, and keeps only the terms that can bear on one."""

import datetime as dt
import re
from collections.abc import Iterable
from functools import cache

from tool_receipts.normalize.dates import DateMention
from tool_receipts.reading.lexicon import Lexicon
from tool_receipts.reading.question import Reading
from tool_receipts.reading.sums.figures import FIGURES
from tool_receipts.reading.sums.gate import calendar_days
from tool_receipts.reading.sums.joining import joined
from tool_receipts.reading.sums.problem import OPERATIVE, tagged
from tool_receipts.reading.sums.senses import as_meant, with_ratios
from tool_receipts.reading.sums.terms import COMMON_WORDS, WORDS, Marked, Term, numbered, scan, term_at

_NAME_LIKE = re.compile(r"\d{1,3}[a-z]?|[一二三四五六七八九十百千万]{1,2}(?: \w)?")
_RATIO_SIGNS = frozenset("开分比:")
_FAR_APART = (dt.date(2020, 1, 1), dt.date(2040, 1, 1))
_BEARING = OPERATIVE - {"hazard"} | {
    "per", "total", "simple", "loan", "deposit", "receive", "income", "rounding", "currency", "result",
}  # fmt: skip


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
    """Leaves out the clauses that are no part of the sum: small talk, and a question of another kind."""
    terms = all_terms(reading, marked)
    counted = _clauses(terms, "number", "part")
    strange = {term.clause for term in terms if not term.tags or "hazard" in term.tags}
    if strange <= counted:
        return terms
    asking = _clauses(terms, "ask", "command")
    openers = [term for at, term in enumerate(terms) if term_at(terms, at - 1).has("pause")]
    asking = asking or _clauses(openers, "auxiliary") | _clauses(terms, "whether")
    is_asked = asking & counted or asking - strange
    other_questions = asking & strange - _clauses(terms, "initial", "interest") if is_asked else set()
    asides = (strange - _clauses(terms, *_BEARING) - asking | other_questions) - counted
    return [term for term in terms if term.clause not in asides]


def _clauses(terms: list[Term], *tags: str) -> set[int]:
    return {term.clause for term in tagged(terms, *tags)}
