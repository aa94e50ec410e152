"""A glance at whether a question could set a sum, so that no other question pays for the grammar."""

import re

from tool_receipts.normalize.dates import DateMention
from tool_receipts.normalize.numbers import Number
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import Reading, covered

# With one of these, a single figure can be a sum: "the square root of 2", "half of 80".
_ENOUGH_WITH_ONE = frozenset({
    *"!½¼¾⅓⅔方倍半番俩仨均折共每加减除薪税",
    "square", "cube", "log", "ln", "factorial", "half", "halves", "third", "quarter", "fifth", "tenth", "twice",
    "double", "doubled", "triple", "tripled", "average", "avg", "mean", "median", "monthly", "yearly", "annually",
    "annual", "per", "month", "week", "power",
})  # fmt: skip
# With one of these, so can a figure that looks like a year.
_SIGNS = frozenset({*"%^√∛根", "root", "sqrt", "cbrt", "squared", "cubed", "percent"})
# These need a second figure, which may be a document's: "T+2" is no sum.
_OPERATORS = frozenset({*"+*×÷=乘", "x", "plus", "minus", "times", "divided"})
_CURRENCY_SIGNS = frozenset("$€£¥")
_A_TIME_OF_DAY = lazy_pattern(r"(?:凌晨|早上|[上中下]午|傍晚|晚上)[\d一二两三四五六七八九十]+点")
_ASKS_A_DATE = ("date", "date be", "date is it", "date is that", "date was that")
LONGEST_SUM = 400
_A_PART_OF_A_YEAR = re.compile(r"[1-4][qh](?![a-z])|(?<![a-z])(?:[qh]|fy ?)\d|[1-4一二三四]季度")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# In "jan 120, feb 15" and "12 in jan, 15 in feb", no number is a day of the month.
_A_MONTHS_FIGURE = lazy_pattern(
    rf"\b(?:{'|'.join(_MONTHS)})[a-z]*(?:, \d{{1,3}} in\b|[,:]? (?:3[2-9]|[4-9]\d|\d{{3}})(?!\d))"
)
_A_WEEKDAY = lazy_pattern(r"(?<![每一\d])(?:周|星期|礼拜)[一二三四五六](?![十百千万天次个小])")
_A_YEAR = lazy_pattern(r"(?:19|20)\d\d")


def calendar_days(reading: Reading) -> list[DateMention]:
    """The dates whose digits count nothing. "In 5 years" is a date too, but its 5 is a figure."""
    days = [date for date in reading.dates if _is_of_the_calendar(date, reading.folded[date.start : date.end])]
    if days and _A_MONTHS_FIGURE.search(reading.folded):
        return [date for date in days if _A_YEAR.search(reading.folded, date.start, date.end)]
    return days


def _is_of_the_calendar(date: DateMention, said: str) -> bool:
    if any(name in said for name in _MONTHS):
        return not said.isalpha()
    if date.when.grain != "day" and _A_PART_OF_A_YEAR.search(said):
        return True
    if _A_WEEKDAY.search(said):
        return True
    if said in ("月初", "月底", "月末"):
        return False
    has_a_day = "月" in said.replace("个月", "") and (date.when.grain == "day" or "日" in said)
    return has_a_day or "号" in said or any(said.count(mark) >= 2 for mark in "-/.")


def may_set_a_sum(reading: Reading) -> bool:
    numbers = reading.numbers
    if not numbers or len(reading.text) > LONGEST_SUM or reading.folded.rstrip("?. ").endswith(_ASKS_A_DATE):
        return False
    if not _SIGNS.isdisjoint(reading.tokens) or "²" in reading.text or "³" in reading.text or "分之" in reading.folded:
        return True
    if (len(numbers) > 1 or "figure" in reading.hits) and not _OPERATORS.isdisjoint(reading.tokens):
        return True
    fewest = 1 if _is_one_enough(reading) else 2
    figures = [number for number in numbers if not _only_names(reading, number)] if len(numbers) >= fewest else []
    if len(figures) < fewest:
        return False
    dated = covered(reading.once(calendar_days))
    return sum(number.start not in dated for number in figures) >= fewest


def _is_one_enough(reading: Reading) -> bool:
    if _ENOUGH_WITH_ONE.isdisjoint(reading.tokens):
        return False
    names = covered(reading.all("currency"))  # The 加 of 加元 adds nothing.
    words = zip(reading.edges[::2], reading.tokens, strict=False)
    return any(token in _ENOUGH_WITH_ONE and start not in names for start, token in words)


def _only_names(reading: Reading, number: Number) -> bool:
    """A year, an ordinal, the 一 of 一个, or a time of day."""
    said, before = reading.folded[number.start : number.end], reading.folded[number.start - 1 : number.start]
    if before == ":" and "time" in reading.tokens:
        return True
    if "点" in said and _A_TIME_OF_DAY.search(reading.folded):
        return True
    is_a_year = _A_YEAR.fullmatch(said) and not said.endswith("00")
    is_divided = "/" in (reading.word_before(number.start), reading.word_after(number.end))
    is_money = before in _CURRENCY_SIGNS or reading.after(number.end, "currency")
    return (is_a_year and not (is_divided or is_money)) or said in ("一", "one") or before == "第"
