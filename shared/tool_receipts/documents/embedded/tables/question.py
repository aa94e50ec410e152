"""A question about figures, as the periods that it names and the terms that are left."""

import datetime as dt
import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from tool_receipts.documents.terms import CONCEPT, Phrases, concept_spans, has_han, label_terms, words
from tool_receipts.normalize.dates import find_dates, read_days
from tool_receipts.normalize.money_units import Unit, read_unit, unit_pattern
from tool_receipts.normalize.numbers import read_number
from tool_receipts.normalize.reporting_periods import WHOLE_YEAR, Mentions, Period, find_mentions
from tool_receipts.normalize.text import fold
from tool_receipts.normalize.wordlists import read_word_list

DATA = Path(__file__).parents[1] / "data"
ROLE = "#"
_MOST_PERIODS = 12

EXPLAIN = re.compile(
    r"为什么|为何|原因|如何|怎么|怎样|什么|哪些|政策|说明|解释|是否|了[吗没]|^(?:has|have) "
    r"|\b(?:why|how (?!much|many)|reasons?|cause[ds]?|drove|led to|due to|result(?:ed)? from"
    r"|factors?|explain|define[sd]?|definitions?|means|meant|consists?|included?s?|compris\w+"
    r"|relates? to|components?|summari[sz]es?|refers?|represents?|who|where|when|for which)\b"
)
"""Asks for words, unless these are part of a label."""
CHANGE_OF_A_SHARE = re.compile(
    r"(?:change|increase|decrease|difference)\W* (?:in|of) (?:the )?(?:percentage|proportion) of"
)
GAP = re.compile(r"\bdifference (?:in|of|between)\b|相差|差额")
"""Asks how far apart two figures are, whichever is the larger."""
TOTAL = re.compile(r"合计|总计|\btotal\b")
EACH = re.compile(r"respective|\beach\b|分别|各")
_YEAR_BEFORE = re.compile(
    r"(?:比|较|与|和|跟|相比|相较于?|对比)(?:上一?年度?|前一年|去年|上期|年初|期初)(?:同期|末|底)?"
    r"|(?:from|over|on|than|to|with|against|versus|vs\.?) (?:the |a )?"
    r"(?:(?:previous|prior|preceding) year|year (?:before|earlier))"
)
_COMPARING = re.compile(r"[比较与和跟]|\b(?:compared?|against|versus|vs)\b")
_YEAR_FROM_TODAY = re.compile("大?[前后]年|[去今明]年|(?:last|this|next) year")
_REPORT_YEAR = re.compile(r"(20\d\d) ?(?:年?的?(?:年报|年度报告)|annual report)")
_RUN = re.compile(r"\d ?(?:年度?)? ?(?:-|~|至|到|to|through) ?(?:fy ?|fiscal (?:year )?)?\d|between")
_RECENT = re.compile(r"(?:最?近|过去) ?([2-5两三四五]) ?年|(?:last|past) ([2-5]|two|three|four|five) (?:fiscal )?years")
_BOTH_YEARS = re.compile(r"\b(?:both|the two) (?:fiscal |financial )?(?:years|fys)(?!.*\d{4})")
_QUARTERS = re.compile(r"\b(first|second|third|fourth) ((?:and|to) (?:the )?(?:first|second|third|fourth) quarter)")
_WHICH_PERIODS = re.compile(
    r"哪[一些几]?个?(?:年|月|季)|\b(?:which|what) (?:\w+ ){0,2}(?:years?|periods?|quarters?|months?)\b"
)
_HOW_MANY_PERIODS = re.compile(
    r"有(?:几|多少)(?=年|个月|个季度)|\bhow many (?:of the )?(?=(?:fiscal )?(?:year|quarter|month)s (?!of|is|are))"
)
_BOUND = re.compile(
    r"(?:(?P<upper>(?:less|lower|smaller|fewer) than|below|under|低于|少于|小于|不足|不到)"
    r"|(?:more|greater|higher|larger) than|exceed(?:s|ed)?|above|over|超过|高于|大于|多于)"
    r" ?(?P<minus>-)?[$€£¥]?(?P<digits>\d(?:[\d,.]*\d)?)(?P<scale> (?:thousand|million|billion)s?|[百千]?[万亿])?[%元]?"
)
_PART_OF_A_LABEL = re.compile(
    r"(?:期初|期末|年初|年末|本期)(?=现金|未分配)|\b(?:current|prior) year (?=tax|service|provision|adjustment)"
)
_REWORDED = (
    (re.compile("(?:其中|加|减):"), ""),
    (re.compile("之和"), "总和"),
    (re.compile("月平?均"), "每月平均"),
    (re.compile(r"average (month|quarter)ly|(month|quarter)ly average"), r"average per \1\2"),
    (re.compile(r"(比.+[多少高低])[了吗呢]*(?:是?多少)?(?=\W*$)(?<!多少)"), r"\1多少"),
    (re.compile(r"\bhow much (?:more|less|higher|lower) (?=.*\bthan (?:in )?(?:fy ?)?\d{4}\b)"), "change "),
    (_BOTH_YEARS, "last two years"),
    (_QUARTERS, r"\1 quarter \2"),
    (re.compile(r"[是为]负[数值的]?(?=\W*$)|\bnegative(?=\W*$)"), " below 0"),
    (re.compile(r"\$ ?m\b"), "million dollars"),
    (re.compile(r"\(s\)"), "s"),
    (re.compile(r"what (?:are|were) the (?=(?:fiscal |financial )?years\b)"), "which "),
)
_IN_A_CURRENCY = re.compile(r"(?<=多少)\w{2,8}(?=\W*$)")


class Bound(NamedTuple):
    """From "less than $500 thousand"."""

    is_upper: bool
    amount: Decimal
    has_scale: bool
    is_counted: bool
    """How many periods pass it is asked, and not just which."""


class Question(NamedTuple):
    terms: list[str]
    words: list[str]
    """The same, before line items replaced their names."""
    periods: list[Period]
    """A year below 1900 counts from the report's own."""
    is_run: bool = False
    """The periods are the ends of a run: 2021 to 2023."""
    recent: int = 0
    """How many of the latest years are wanted."""
    report_year: int = 0
    """From "in the 2025 annual report"."""
    folded: str = ""
    wants_words: bool = False
    bound: Bound | None = None
    currency: str = ""
    """The one that the figure must be in, from 是多少欧元."""
    unsaid: Literal["", "row", "column"] = ""
    """Any one of these will do."""
    spare_words: Sequence[str] = ()
    """Those of the question's other parts, which may complete this one: "costs" in "costs in Asia and Europe"."""

    @property
    def is_chinese(self) -> bool:
        return has_han("".join(self.words))

    @property
    def spare(self) -> list[str]:
        return [term for term, _, _ in concept_spans(self.spare_words)] if self.spare_words else []

    def asking(self, terms: list[str]) -> "Question":
        """With other terms, which only an exact match can account for."""
        return self._replace(terms=terms, words=terms)


@cache
def _roles() -> Phrases:
    sections = read_word_list(DATA / "question_words.txt")
    return Phrases((phrase, ROLE + section.tag) for section in sections for phrase in section.phrases)


_CONCEPT_ROLES = {"@total": "#total", "@parent": "#parent", "@consolidated": "#consolidated", "@due": "#filler"}


def with_roles(terms: list[str]) -> list[str]:
    """Each word that says what to do, or nothing, becomes its role: #average, #filler."""
    return [_CONCEPT_ROLES.get(term, term) for term in _roles().replace(terms)]


def _periods(found: Mentions) -> list[Period]:
    if "prior_end" in found.marks and not found.years:
        return [Period(-1)]
    years = found.years or found.offsets or ([0] if found.months or found.days or "opening" in found.marks else [])
    count = (
        max(len(years), len(found.months), len(found.days) * ("01-01" not in found.days))
        if len(years) == 1
        else len(years)
    )

    def nth(values: list[Any], at: int, default: Any) -> Any:
        return values[at] if len(values) == count else values[0] if len(values) == 1 else default

    periods = []
    for at in range(count):
        year, day = nth(years, at, 0), nth(found.days, at, "")
        if day == "01-01" or ("opening" in found.marks and count == 1):
            periods.append(Period(year - 1, opening=True))
        else:
            first, last = nth(found.months, at, WHOLE_YEAR)
            periods.append(Period(year, first, last, day))
    return list(dict.fromkeys(periods))[:_MOST_PERIODS]


def _bound(folded: str) -> tuple[Bound | None, str]:
    """And the question without it."""
    as_which, is_counted = _HOW_MANY_PERIODS.subn(lambda asking: "which " if asking[0].isascii() else "哪几", folded)
    match = _BOUND.search(as_which) if _WHICH_PERIODS.search(as_which) else None
    amount = match and read_number(f"{match['digits']}{(match['scale'] or '').removesuffix('s')}")
    if not match or amount is None:
        return None, folded
    bound = Bound(bool(match["upper"]), -amount if match["minus"] else amount, bool(match["scale"]), bool(is_counted))
    return bound, as_which.replace(match[0], " ")


def _currency(folded: str) -> tuple[str, str]:
    """And the question without it."""
    match = _IN_A_CURRENCY.search(folded)
    unit = read_unit(match[0]) if match and unit_pattern().fullmatch(match[0]) else Unit()
    return (unit.currency, _IN_A_CURRENCY.sub("", folded)) if unit.has_code else ("", folded)


def _without_the_year_before(folded: str) -> str:
    """A change is from the year before in any case. Where nothing else asks for one, the comparison does."""
    rest, count = _YEAR_BEFORE.subn(" ", folded)
    if not count or not _COMPARING.search(folded) or {"#change", "#growth"} & set(with_roles(words(rest))):
        return rest
    return _YEAR_BEFORE.sub(" 变化 " if has_han(folded) else " change ", folded)


def _with_years_numbered(folded: str, today: dt.date) -> str:
    """去年三季度 becomes 2026三季度. The date grammar knows that 以前年度 and 说明年报 name no year."""

    def numbered(word: re.Match[str]) -> str:
        is_a_date = any(date.start <= word.start() and word.end() <= date.end for date in find_dates(folded))
        days = is_a_date and read_days(word[0], today, "past")
        return f" {days.start.year} " if days else word[0]

    return _YEAR_FROM_TODAY.sub(numbered, folded)


def read_question(text: str, today: dt.date) -> Question:
    folded = fold(text)
    for pattern, plainer in _REWORDED:
        folded = pattern.sub(plainer, folded)
    folded = _without_the_year_before(folded)
    currency, folded = _currency(folded)
    folded = _with_years_numbered(folded, today)
    bound, folded = _bound(folded)
    recent, report = _RECENT.search(folded), _REPORT_YEAR.search(folded)
    count = int(read_number(recent[1] or recent[2]) or 0) if recent else 0
    kept = _PART_OF_A_LABEL.search(folded)
    found = find_mentions(_RECENT.sub(" ", _REPORT_YEAR.sub(" ", _PART_OF_A_LABEL.sub(" ∅", folded))))
    report_year = int(report[1]) if report else 0
    periods = _periods(found) or [Period(report_year)] * bool(report_year and not count)
    rest = found.rest.replace("∅", kept[0] if kept else "")
    wants_words = bool(EXPLAIN.search(folded)) and not _WHICH_PERIODS.search(folded)
    is_run = bool(_RUN.search(folded))
    terms = label_terms(rest)
    return Question(terms, words(rest), periods, is_run, count, report_year, folded, wants_words, bound, currency)


def asks_a_total(question: Question) -> bool:
    """Or names a total row, which only the row's own label can tell."""
    return bool(TOTAL.search(question.folded)) and not EACH.search(question.folded)


def names_a_concept(terms: list[str]) -> bool:
    return any(term.startswith(CONCEPT) and term not in _CONCEPT_ROLES for term in terms)
