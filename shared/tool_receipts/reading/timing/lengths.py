"""Lengths of time: 十八个月, "a fortnight", "net 45", "the 3rd working day"."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from tool_receipts.normalize.dates import find_dates
from tool_receipts.normalize.numbers import Number, read_number
from tool_receipts.normalize.patterns import lazy_pattern

WORKING_DAY = "working_day"
ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
    "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth",
    "twentieth",
)  # fmt: skip

_NO_WEEKDAY = "(?![一二三四五六日天末几年](?![天个]))"
_UNITS = {
    # The unit's own words stay in the question, so that a country can come between: "10 UK working days".
    (WORKING_DAY, 1): r" ?(?:个(?=[^\W\d]{0,4}?(?:工[作做]|营业)[日天曰])|(?=(?:工[作做]|营业)[日天曰]))"
    r"|(?:st|nd|rd|th)?(?=[ -]?(?:(?:[a-z]+ ){0,2}?"
    r"(?:work(?:ing)?|business|biz|bank(?:ing)?|target|billable)|week) ?days\b)"
    r"|(?:st|nd|rd|th)?(?=[ -](?:working|work|business|bank|banking)[ -]?day\b)",
    ("day", 1): r" ?个?(?:自然[日天]|日历[日天]|天)| ?日(?=之?[内后])"
    r"|(?:(?<=[^日到星]期[\d三五七十])|(?<=[^日到星]期[\d三六九十][\d五十]))日"
    r"|(?:st|nd|rd|th)?[ -]?(?:more |calendar |full )*days?\b|[ -]nights?\b| ?晚(?![上间])",
    ("week", 1): rf" ?个?半?(?:周|星期|礼拜){_NO_WEEKDAY}|[ -]?(?:more |full )?(?:weeks?|wks?)\b",
    ("week", 2): r"[ -]fortnights?\b",
    ("month", 1): r" ?个半?月|[ -]?(?:more |calendar |full )*(?:months?|mths?|mos)\b",
    ("month", 3): r" ?个季度|[ -]quarters\b",
    ("year", 1): r" ?周?年半?(?![\d一二三四五六七八九十]+月|[初底末度级])|[ -]?(?:more |full )?(?:years?|yrs?)\b",
    ("minute", 60): r" ?个?半?(?:小时|钟头)|[ -]?(?:more )?(?:hours?|hrs?|h)(?![a-z])",
    ("minute", 15): "刻钟",
    ("minute", 1): r" ?分钟|[ -]?(?:minutes?|mins?)\b",
}
_PATTERNS = {unit: lazy_pattern(pattern) for unit, pattern in _UNITS.items()}
_UNSPELT = lazy_pattern(r"\bhalf an?\b|\ban?\b(?! (?:work|bus|bank|quarter|day off))|(?<![个年点])半(?=个|年|小时)")
_AND_A_HALF = lazy_pattern(" and a half")
_ODD_MINUTES = lazy_pattern(r" ?([0-5]?\d) ?(?:m\b|分(?!钟))")
_ON_TO_ANOTHER = lazy_pattern(r"[-–~到至或]| (?:to|or) ")
_NET = lazy_pattern(r"\bnet[ -]?$")
_MINUS = lazy_pattern(r"[ 天周月年]- ?$")
_T_PLUS = lazy_pattern(r"(?<![a-z])t ?\+ ?$")
_OF_A_DATE = lazy_pattern(r"(?:[哪这那每同头上下某]|最后)$")
_BEFORE_A_WEEKDAY = lazy_pattern(r"[之以]?[前后]的?那?个?(?:周|星期|礼拜)[一二三四五六日天]| on [a-z]+day\b")
_SMALLER = {"year": ("month", 12), "week": ("day", 7)}
_MOST_YEARS = 1000


class Length(NamedTuple):
    n: int | None
    """None when it is no whole number of any unit, as a month and a half is not."""
    unit: str
    is_ordinal: bool = False
    way: int = 0
    """1 or -1 where its own words say which way it runs, as net 30 and "the previous working day" do."""
    is_after_a_dash: bool = False
    """Which is a minus in a bare sum, and may be only a pause in a sentence."""


_RANKS = {
    **{word: Length(n, WORKING_DAY, is_ordinal=True) for n, word in enumerate(ORDINALS, start=1)},
    **dict.fromkeys(("首个", "头一个", "第一天"), Length(1, WORKING_DAY, is_ordinal=True)),
    **dict.fromkeys(
        ("second-to-last", "second to last", "second last", "penultimate"),
        Length(2, WORKING_DAY, is_ordinal=True, way=-1),
    ),
    **dict.fromkeys(("last", "final", "最后一个", "最后"), Length(1, WORKING_DAY, is_ordinal=True, way=-1)),
    **dict.fromkeys(
        ("next", "following", "下一个", "下个", "下一", "次一", "后一个", "次"), Length(1, WORKING_DAY, way=1)
    ),
    **dict.fromkeys(
        ("previous", "preceding", "prior", "上一个", "上个", "上一", "前一个", "前一"), Length(1, WORKING_DAY, way=-1)
    ),
}
_RANKED = lazy_pattern(
    rf"(?<![之以提往向])(?:{'|'.join(_RANKS)})(?=的?(?:工[作做]|营业|上班的?)[日天曰]"
    r"| (?:[a-z]+ )?(?:working|work|business|bank|banking)[ -]?day\b)"
)
_FIRST_TO_WORK = lazy_pattern(
    r"\b(?:first|next|earliest) (?:day|date)(?= (?:after|from|following|that|when|on which|both)\b"
    r".*\b(?:(?:business|working|bank) day|at work|(?:are|both) (?:open|working))\b)"
    r"|(?<=上班的)第一天|(?<=后)第一天(?=上班)"
)
_LAST_TO_WORK = lazy_pattern("(?<=前)最后一天(?=上班)|(?<=前上班的)最后一天")
_DAY_NUMBER = lazy_pattern(r"\bday (\d{1,3})(?= of (?:\d{4}|(?:this|next|last) year)\b)")
_OF_A_NAMED_DAY = lazy_pattern(r"work|business|bank|open|day \d|工[作做]|营业|上班")
_THE_ONE_BESIDE = lazy_pattern(r"\bthe(?= (?:working|business) day (?:before|after|following|prior)\b)")


def find_lengths(folded: str, numbers: Sequence[Number]) -> Iterator[tuple[int, int, Length]]:
    unspelt = [Number(*word.span(), Decimal("0.5" if word[0][0] in "h半" else 1)) for word in _UNSPELT.finditer(folded)]
    if _OF_A_NAMED_DAY.search(folded):
        yield from _named_days(folded)
    end, earlier = 0, None
    for number in sorted([*numbers, *unspelt], key=lambda number: number.start):
        if number.start >= end and (found := _length_at(folded, number)):
            if earlier and earlier.start >= end and (shorter := _lower_bound(folded, earlier, number, found[2])):
                yield earlier.start, number.start, shorter
            end = found[1]
            yield found
        earlier = number


def _named_days(folded: str) -> Iterator[tuple[int, int, Length]]:
    """Those that no number counts: "the next working day", 前最后一天上班."""
    for article in _THE_ONE_BESIDE.finditer(folded):
        yield *article.span(), Length(1, WORKING_DAY)
    for sought in _FIRST_TO_WORK.finditer(folded):
        yield *sought.span(), _RANKS["first"]
    for sought in _LAST_TO_WORK.finditer(folded):
        yield *sought.span(), _RANKS["last"]
    for numbered in _DAY_NUMBER.finditer(folded):
        yield *numbered.span(), Length(int(numbered[1]), "day", is_ordinal=True)
    for ranked in _RANKED.finditer(folded):
        yield *ranked.span(), _RANKS[ranked[0]]


def _lower_bound(folded: str, low: Number, high: Number, length: Length) -> Length | None:
    """The 7 of "7-10 business days", which borrows its unit. Not that of "June 7 to 10 days later"."""
    if not (low.value and high.value and length.n and _ON_TO_ANOTHER.fullmatch(folded, low.end, high.start)):
        return None
    is_of_a_date = any(date.end == low.end and not date.weak for date in find_dates(folded[: low.end]))
    if low.value >= high.value or is_of_a_date:
        return None
    return _whole(low.value * length.n / high.value, length.unit)._replace(way=length.way)


def _length_at(folded: str, number: Number) -> tuple[int, int, Length] | None:
    start, value, before = number.start, number.value, folded[max(0, number.start - 5) : number.start]
    if folded[start] == "零" and number.end > start + 1:  # 一个月零十天
        value = read_number(folded[start + 1 : number.end])
    if value is None or (_OF_A_DATE.search(before) and folded[start] in "一半"):
        return None
    half = _AND_A_HALF.match(folded, number.end)
    at = half.end() if half else number.end
    net = _NET.search(before)
    for (unit, size), pattern in _PATTERNS.items():
        if words := pattern.match(folded, at):
            is_ordinal = before.endswith("第") or words[0].startswith(("st", "nd", "rd", "th"))
            if _is_of_a_date(unit, value, words[0], before, is_ordinal=is_ordinal):
                return None
            if _BEFORE_A_WEEKDAY.match(folded, words.end()):
                return None
            later_half = _AND_A_HALF.match(folded, words.end())
            count = (value + Decimal("0.5") * bool(half or later_half or "半" in words[0])) * size
            odd = _ODD_MINUTES.match(folded, words.end()) if (unit, size) == ("minute", 60) else None
            count += int(odd[1]) if odd else 0
            start -= len(net[0]) if net else before.endswith("第")
            length = _whole(count, unit)._replace(is_ordinal=is_ordinal, way=int(bool(net)))
            if _MINUS.search(before):
                length = length._replace(way=-1, is_after_a_dash=True)
            return start, (odd or later_half or words).end(), length
    if sign := net or _T_PLUS.search(before):
        return start - len(sign[0]), number.end, _whole(value, "day" if net else WORKING_DAY)._replace(way=1)
    return None


def _is_of_a_date(unit: str, value: Decimal, words: str, before: str, *, is_ordinal: bool) -> bool:
    """As in 2026年, 第30周 and 6月5日后."""
    if is_ordinal:
        return unit not in ("day", WORKING_DAY)
    is_a_year = value >= _MOST_YEARS and unit in ("year", WORKING_DAY) and not words.endswith("s")
    is_a_year |= unit == "year" and before.endswith("民国")
    return is_a_year or (words == "日" and before.endswith("月"))


def _whole(count: Decimal, unit: str) -> Length:
    if count % 1 and unit in _SMALLER:
        unit, size = _SMALLER[unit]
        count *= size
    return Length(None if count % 1 else int(count), unit)
