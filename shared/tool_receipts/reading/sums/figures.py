"""Joins each number with the words that are part of it: 百分之三, "two thirds", 八五折, "$80", "five nights"."""

import re
from decimal import Decimal

from tool_receipts.calculations.algebra import PERCENT
from tool_receipts.normalize.numerals import chinese_value, tenths_value
from tool_receipts.reading.sums.joining import At, Joined, Rule
from tool_receipts.reading.sums.nodes import figure, step
from tool_receipts.reading.sums.terms import Term

_PLURAL = re.compile("(?:(?<=[xh])|(?<=ss)|(?<=bus))es$|s$")
_PER_TEN_THOUSAND = re.compile("万([一二三四五六七八九])")
_WITH_CHANGE = re.compile("[块元毛角]")
_BARE = frozenset({"number"})
_HALF = Decimal("0.5")
_PERIODS = ("year", "month", "week")
_PARTS_IN = {("hour", "minute"): 60, ("week", "day"): 7}
_OLD_RATES = {"分": Decimal(1), "厘": Decimal("0.1")}
_ONESELF = ("i", "me", "myself", "我")
_EVERYONE = ("of us", "of them")
_LONGEST_TERM = 50
_LONGEST_NAME = 3
_YEARS, _LIKELY_YEARS = range(1950, 2100), range(2001, 2040)


def _part(count: int, numerator: Decimal | int, denominator: Decimal | int) -> Joined:
    return count, {"part": "fraction"}, step("divide", figure(numerator), figure(denominator))


def _per_cent(count: int, value: Decimal, kind: str = "percent") -> Joined:
    return count, {"part": kind}, figure(value.normalize(), PERCENT)


def _is_bare(term: Term) -> bool:
    return term.tags.keys() == _BARE and term.node is not None


def spelt_number(at: At) -> Joined:
    """俩 is two of something."""
    if at(0).has("numeral"):
        return 1, {"number": "", "count": "个"}, figure(Decimal(at(0).tags["numeral"]))
    return None


def negative(at: At) -> Joined:
    sign, number = at(0), at(1).number
    is_dash = sign.has("dash") and sign.end == at(1).start and (at(-1).end < sign.start or not at(-1).text.isalnum())
    follows_a_value = at(-1).has("number", "close", "percent", "currency", "exponent")
    is_word = sign.text == "minus" and not follows_a_value and at(-1).has("operator", "open", "degree", "ask", "is")
    is_raised = at(2).has("exponent") or at(2).tags.get("operator") == "power"  # −2² is −4.
    if number is not None and not is_raised and (sign.has("negative") or is_word or (is_dash and not follows_a_value)):
        return 2, at(1).tags, figure(-number)
    return None


def fraction(at: At) -> Joined:
    """三分之一, "three eighths", "a third of", "half"."""
    first, name = at(0).number, at(1)
    if first and name.has("parts_of") and (count := at(2).number) is not None:
        return _part(3, count, first)
    if at(0).has("fraction"):
        return _part(1, *map(int, at(0).tags["fraction"].split("/")))
    is_counted = first is not None or at(0).has("article")
    # "A quarter" and "four quarters" may be periods.
    is_a_period = name.has("noun") and not at(2).has("of", "off", "unit", "article", "among")
    if is_counted and name.has("ordinal") and not is_a_period and not at(-1).has("operator"):
        return _part(2, 1 if first is None else first, int(name.tags["ordinal"]))
    return None


def percentage(at: At) -> Joined:
    if at(0).has("per_cent_of") and (number := at(1).number) is not None:
        return _per_cent(2, number * Decimal(at(0).tags["per_cent_of"]))
    if at(0).text == "half" and at(1).has("article") and at(2).has("percent"):
        return _per_cent(3, _HALF)
    number = at(0).number
    if at(-1).has("interest") and (short := _PER_TEN_THOUSAND.fullmatch(at(0).text)):
        return _per_cent(1, (chinese_value(short[1]) or Decimal()) / 100)  # 日息万五
    if number is not None and at(-1).has("interest") and at(1).text in _OLD_RATES and number < 10:
        return _monthly_rate(at, number)
    if number is not None and at(1).has("percent"):
        value = number * Decimal(at(1).tags["percent"])
        if at(1).text == "成" and at(2).start == at(1).end and (units := at(2).number) and units < 10:
            return None if at(3).has("noun", "currency") else _per_cent(3, value + units)  # 三成五
        return _per_cent(2, value)
    return None


def _monthly_rate(at: At, number: Decimal) -> Joined:
    """月息一分五 is 1.5%. By the year or the day, 分 and 厘 mean other things in other places."""
    if at(-1).tags["interest"] != "month":
        return None
    digit = at(2).number if at(2).start == at(1).end and not at(3).has("noun") else None
    value = (number + (digit or 0) / Decimal(10)) * _OLD_RATES[at(1).text]
    return _per_cent(2 + bool(digit) + (bool(digit) and at(3).text == "厘"), value)


def price_cut(at: At) -> Joined:
    """九折, 85折 and 八五折 say what is left to pay."""
    if not (at(0).has("number") and at(1).has("tenths")) or at(2).has("currency"):
        return None
    left = tenths_value(at(0).text)
    return None if left is None else _per_cent(2, left, "price")


def metres_or_millions(at: At) -> Joined:
    """With no currency beside it, "20 m" may be either."""
    return (1, at(0).tags, None) if _is_bare(at(0)) and at(0).text.endswith(" m") else None


def discount_above(at: At) -> Joined:
    """满200减30 takes 30 off a price of 200 or more, and 每满 does so for each 200."""
    sign = 2 + at(2).has("currency")
    least, cut = at(1).number, at(sign + 1)
    if not (at(0).has("threshold") and least and at(sign).text == "减" and cut.node) or cut.has("part"):
        return None
    return sign + 2, cut.tags | {"above": str(least)} | ({"repeated": ""} if at(0).text == "每满" else {}), cut.node


def money(at: At) -> Joined:
    """The name after a number is its own, and so is one before it that has no number yet."""
    first, second = at(0), at(1)
    if _WITH_CHANGE.search(first.text) and _is_bare(first) and first.number and not second.has("currency"):
        return 1, {"number": "", "money": ""}, figure(first.number, "元")  # 六块五
    number, name = (first, second) if first.has("number") else (second, first)
    if not (name.has("currency") and _is_bare(number)) or number.number is None:
        return None
    is_on_its_side = name.text not in "元块" if name is first else not (name.has("leading") and at(2).has("number"))
    if name.has("alone") or second.start - first.end > 1 or not is_on_its_side:
        return None
    # "$100 CAD" and 100块人民币 are named twice.
    count = 2 + (at(2).has("currency") and not at(2).has("alone") and not at(3).has("number"))
    return count, {"number": "", "money": ""}, figure(number.number, name.tags["currency"])


def label(at: At) -> Joined:
    """A number that names something: a year, a month, Q3, an age, the 15th, order 4471."""
    first = at(0)
    if not _is_bare(first) or (number := first.number) is None:
        return None
    if at(-1).has("serial") or (at(-1).end == first.start and _is_a_code(at(-1), at(-2))):
        at(-1).tags = {"label": ""}
        return 1, {"label": ""}, None
    if at(1).has("age") or (at(1).has("th") and not (at(2).has("root_of", "power_end") or at(-1).has("operator"))):
        return 2, {"label": ""}, None
    if first.text.isdecimal() and int(number) in _YEARS:
        return _year(at)
    if at(1).text in ("月", "月份") and number in range(1, 13):
        return 2, {"label": "", "month": str(number)}, None
    return None


def _year(at: At) -> Joined:
    """A number that is only likely to be one is `doubtful`: a reading must have a use for a year to accept it."""
    before, after, tags = at(-1), at(1), {"label": "", "year": at(0).text}
    if after.text.startswith("年") or before.has("before_year") or after.has("rate_word"):
        return 1 + (after.text == "年"), tags, None
    if int(at(0).text) not in _LIKELY_YEARS or any(
        term.has("operator", "dash", "function") for term in (before, after)
    ):
        return None
    if not after.tags or after.has("price", "income", "cost", "budget"):
        return 1, tags, None  # "15% of 2025 revenue"
    return None if at(-2).has("part", "function") or after.has("of", "tenths") else (1, tags | {"doubtful": ""}, None)


def _is_a_code(term: Term, before: Term) -> bool:
    if term.text == "x":
        return not before.has("number", "part", "close", "noun", "currency")
    return term.text.isascii() and term.text.isalpha() and not term.has("operator", "function", "currency", "at")


def count(at: At) -> Joined:
    """A number of things. One of a thing may rather say what a price is for: 一晚, "a night"."""
    first = at(0)
    number = _HALF if first.text == "半" else first.number if _is_bare(first) else None
    if number is None:
        return None
    if at(-1).has("party") and not at(1).has("noun"):
        return 1, {"number": "", "count": "person"}, figure(number)
    if at(1).text.startswith(("年利", "年息", "年复", "年均")) and number <= _LONGEST_TERM and first.end == at(1).start:
        return 1, {"number": "", "count": "year"}, figure(number)  # The 年 of 20年利率4% is the term's too.
    last = 1
    while at(last).has("adjective", "classifier") and at(last + 1).has("noun", "adjective", "half"):
        last += 1
    last = _priced_noun(at) or last
    if at(last).has("half") and at(last + 1).has("noun"):
        number, last = number + _HALF, last + 1  # 两个半月
    is_a_verb = not at(last).has("noun") and at(last + 1).has("part")  # "9,400 accrues 10%"
    noun, is_one = None if is_a_verb else counted_noun(at(last)), first.text in ("一", "one")
    if noun is None:
        return (1, {"per": "", "single": ""}, None) if is_one and not _is_worked_on(at) else None
    if at(last + 1).has("half"):
        number, last = number + _HALF, last + 1  # 一年半
    if is_one and number == 1:
        return last + 1, {"per": noun, "single": ""}, None
    tags = {"number": "", "count": noun} | ({"repay": ""} if noun == "payment" else {})
    if how_often := [at(offset).tags["per"] for offset in range(1, last + 1) if at(offset).has("per")]:
        tags["every"] = how_often[0]  # "48 monthly payments"
    return last + 1, tags, figure(number)


def _priced_noun(at: At) -> int | None:
    """How far on the noun of "3 child tickets at 22" is."""
    for length in range(1, _LONGEST_NAME + 1):
        if not at(length).text.isascii() or not at(length).tags.keys() <= {"noun", "adjective"}:
            return None
        if at(length + 1).has("at") and counted_noun(at(length)):
            return length
    return None


def _is_worked_on(at: At) -> bool:
    return any(term.has("operator", "dash", "function", "proportion", "than") for term in (at(-1), at(1)))


def counted_noun(term: Term) -> str | None:
    """What is counted, by a listed noun's name or by an unknown plural."""
    is_plural = term.tags.keys() <= {"plain"} and len(term.text) > len("its") and term.text.endswith("s")
    if term.has("noun") or (is_plural and term.text not in ("this", "thanks", "does", "basis")):
        return term.tags.get("noun") or _PLURAL.sub("", term.text)
    return None


def with_the_asker(at: At) -> Joined:
    """ "Me and 3 friends" are four people, as are 我和3个朋友. Any other company leaves their number unread."""
    others = at(0)
    if others.tags["count"] != "person" or others.node is None:
        return None
    side = -1 if at(-1).has("and", "with") or at(-1).text == "my" else 1
    link = side - (at(-1).text == "my")
    is_named = at(link + side).text.rpartition(" ")[2] in _ONESELF
    if not (at(link).has("with") or (at(link).has("and") and (is_named or side < 0))):
        return None
    if (side > 0 and not is_named) or at(link + side).has("number") or others.text.endswith(_EVERYONE):
        return None
    is_alone = not at(link + 2 * side).has("and") if is_named else at(link).has("with") or at(link - 1).has("pause")
    is_alone &= not (side < 0 and at(1).has("and") and at(2).has("number"))
    return 1, others.tags | {"with_the_asker": ""}, step("add", others.node, figure(1)) if is_alone else None


def length_in_parts(at: At) -> Joined:
    """As in "1 hour 45 minutes" and 两周三天."""
    gap = at(1).has("and")
    large, small = at(0), at(1 + gap)
    size = _PARTS_IN.get((large.tags.get("count") or large.tags["per"], small.tags.get("count", "")))
    if not (size and small.node and (large.node or large.has("single"))):
        return None
    return 2 + gap, small.tags, step("add", step("multiply", large.node or figure(1), figure(size)), small.node)


def rate_of(at: At) -> Joined:
    """每晚, "per person", "an hour", "/night"."""
    first, length = at(0), 1 + (at(1).has("classifier") and at(2).has("noun"))
    noun = at(length)
    follows_a_price = at(-1).has("number", "part", "currency", "interest")
    if first.tags.get("per") == "" and not first.has("single"):
        is_named = noun.has("noun") or (not noun.tags and noun.text.isascii())
    else:
        is_named = (first.has("article") or first.text == "/") and (
            noun.has("noun") or (follows_a_price and not noun.tags and noun.text.isascii())
        )
    if not is_named:
        return None
    if first.has("article") and noun.tags.get("noun") in _PERIODS and at(length + 1).text == "of":
        return length + 1, {"number": "", "count": noun.tags["noun"]}, figure(1)  # "A year of rent."
    if first.has("article") and at(length + 1).text == "and" and at(length + 3).text == "half":
        return length + 4, {"number": "", "count": noun.tags.get("noun") or noun.text}, figure(1 + _HALF)
    tags = {"per": noun.tags.get("noun") or noun.text}
    return length + 1, tags | {"single": ""} if first.has("article") else tags, None


NUMBERS = (
    Rule(spelt_number, "numeral"),
    Rule(negative, "dash negative down"),
    Rule(fraction, "number fraction article", needs="parts_of fraction ordinal"),
)
FIGURES = (
    *NUMBERS[:2],
    Rule(percentage, "number per_cent_of fraction", needs="percent per_cent_of interest"),
    *NUMBERS[2:],
    Rule(price_cut, "number", needs="tenths"),
    Rule(money, "number currency"),
    Rule(metres_or_millions, "number"),
    Rule(discount_above, "threshold"),
    Rule(label, "number"),
    Rule(count, "number half"),
    Rule(with_the_asker, "count", needs="and with"),
    Rule(length_in_parts, "count single"),
    Rule(rate_of, "per article operator"),
)
