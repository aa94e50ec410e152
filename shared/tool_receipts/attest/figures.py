"""Finds the figures of a text: numbers with their sign, scale, unit and direction; dates; times of day."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from tool_receipts.attest.columns import cells_with_units
from tool_receipts.attest.surroundings import (
    compared_place,
    earlier_about,
    is_unsigned,
    move_of,
    pair_of,
    sentence_start,
)
from tool_receipts.attest.vocabulary import MONEY, Text, Unit, pattern_of, scale_and_units
from tool_receipts.normalize.dates import DateMention, find_dates
from tool_receipts.normalize.numbers import Number, find_numbers, read_number
from tool_receipts.normalize.numerals import tenths_value
from tool_receipts.normalize.text import blanked

_NO_FIGURE = re.compile(
    r"https?://[!-~]+|\b[0-9a-f]{16,}\b"
    r"|^[ \t*#>-]*(?:\(?\d{1,2}[.)、](?!\d)|\(?[一二三四五六七八九十][)、])"  # A list's number.
    r"|(?<=[:;。])\s?\(?\d[.)、](?!\d)|\(\d\)|[\[【]\^?\d{1,2}[\]】]|第[一二三四五六七八九十](?![季天个]|[十百])"
    r"|(?:周|星期|礼拜)[一二三四五六](?![十百千万])|第\d(?=[题问点步])|\d+-[kqf]\b|\b[345]g\b",
    re.MULTILINE | re.ASCII,
)
_NAME = re.compile(r"(?<![A-Za-z\d])([A-Za-z]+)(?:[-+_]?\d+(?:\.\d+)?[A-Za-z]*)+")
_TIME = re.compile(
    r"(?:(?P<part>[上下中]午|[早晚]上|凌晨|傍晚) ?)?(?<![\d.:+])(?<!^-)(?<!utc-)(?:"
    r"(?P<hour>\d{1,2})(?:(?::|\.(?=\d\d ?[ap]\.?m\b))(?P<minute>\d\d)(?::\d\d)?|(?= ?[ap]\.?m\b))"
    r"(?: ?(?P<half>[ap])\.?m\b)?"
    r"|(?P<zh_hour>\d{1,2}|(?<=[午上晨晚])[一二两三四五六七八九十]{1,2}) ?[点时](?![\d.]+[万亿%]|区)"
    r"(?:(?P<zh_minute>\d{1,2}|半|[零二三四五十]{1,3}[一二三四五六七八九]?(?=分))分?)?)",
    re.ASCII,
)
_CALENDAR_DATE = re.compile(
    r"\d[-/.]\d+[-/.]\d|\d/\d|\d{4} ?年|[\d一二三四五六七八九十] ?[月日号季]|\bq[1-4]"
    r"|\b(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)|\d(?:st|nd|rd|th)\b",
    re.ASCII,
)
_AN_ORDINAL_COUNT = re.compile(r"(?:the )?\d+(?:st|nd|rd|th) (?:[a-z]+ )?(?:day|week)\b")
_HAS_NUMERAL = re.compile(r"\d|[一二三四五六七八九十][月日号季]")
_DIGITS = re.compile(r"\d(?:[\d,.' ]*\d)?")
_SENTENCE_END = re.compile(r"[!?。！？\n]|\.(?= [A-Z])")
_TENTHS = re.compile(r"[一二两三四五六七八九]成(?![一二三四五六七八九半多])|(?:[一二三四五六七八九1-9]{1,2}|\d\.\d)折")
_blanked = partial(blanked, mark="\0")
_PERCENT = ("share", "%")


class Amount(NamedTuple):
    start: int
    end: int
    value: Decimal | None
    """None when it is a number that has no one value: 三四百."""
    step: Decimal
    """What its last digit is worth."""
    units: frozenset[Unit] = frozenset()
    per: tuple[str, ...] = ()
    """What it is the price of, if it is an exchange rate."""
    priced_in: tuple[str, ...] = ()
    """The second currency of a pair named before it."""
    move: int = 0
    """1 if it is said to be a rise, -1 a fall."""
    hedge: str = ""
    subject: str = ""
    """The place that the move is said of, where two are compared."""
    is_unsigned: bool = False
    """A percentage with no word of a change in its sentence, which cannot be a fall's."""


class Time(NamedTuple):
    start: int
    end: int
    readings: frozenset[str]
    """As HH:MM. 4:30 has two."""


Figure = Amount | Time | DateMention


def find_figures(typed: str) -> list[Figure]:
    text = Text(typed)
    rest = _NO_FIGURE.sub(lambda match: match[0] if match[0][0] in "周星礼" else "\0" * len(match[0]), text.folded)
    times = [time for match in _TIME.finditer(rest) if (time := _time(match))]
    rest = _blanked(rest, times)
    bare = _blanked(rest, (word.span() for word in pattern_of("open-ended").finditer(rest)))
    dates = [date for date in find_dates(bare) if _is_a_calendar_date(date, rest)]
    names = [name.span() for name in _NAME.finditer(typed) if not text.money(name.end(1), -1) or name[1].islower()]
    rest = _blanked(rest, [*dates, *names, *(match.span() for match in _NO_FIGURE.finditer(text.folded))])
    return sorted([*times, *dates, *_amounts(text, rest)], key=lambda figure: figure.start)


def by_sentence(typed: str, figures: list[Figure]) -> Iterator[list[Figure]]:
    ends = [end.start() for end in _SENTENCE_END.finditer(typed)]
    return (list(group) for _, group in groupby(figures, lambda figure: bisect_right(ends, figure.start)))


def _is_a_calendar_date(date: DateMention, text: str) -> bool:
    """Not "tomorrow", which has no figure, or "in 3 days" and "the 7th week", whose figures are counts."""
    said = text[date.start : date.end]
    if _AN_ORDINAL_COUNT.match(text, date.start):
        return False
    is_plain = not date.weak or said.endswith(("日", "号", "年", "st", "nd", "rd", "th"))
    return is_plain and not date.when.base and bool(_HAS_NUMERAL.search(said) and _CALENDAR_DATE.search(said))


def _time(match: re.Match[str]) -> Time | None:
    minutes = match["minute"] or match["zh_minute"] or "0"
    hour, minute = read_number(match["hour"] or match["zh_hour"]), 30 if minutes == "半" else read_number(minutes)
    if hour is None or minute is None or hour > 24 or minute > 59:
        return None
    hours = {int(hour)}
    if match["half"] or match["part"]:
        is_late = match["half"] == "p" or match["part"] in ("下午", "晚上", "傍晚")
        hours = hours if match["part"] == "中午" and hour > 10 else {int(hour) % 12 + 12 * is_late}
    elif hour < 12 and not match[0].startswith("0"):
        hours.add(int(hour) + 12)
    return Time(match.start(), match.end(), frozenset(f"{each:02}:{int(minute):02}" for each in hours))


def _amounts(text: Text, rest: str) -> Iterator[Amount]:
    cells = list(cells_with_units(text.typed))
    rest = _blanked(rest, {cell.heading for cell in cells})
    # 百分之五 is read as its 五, with the unit before it.
    numbers = find_numbers(rest.replace("百分之", "\0\0\0"))
    found = [amount for number in numbers if (amount := _amount(text, number))]
    # The 2 of m² lies inside its figure's unit.
    amounts = found[:1] + [amount for before, amount in pairwise(found) if amount.end > before.end]
    for at, amount in enumerate(amounts):
        before, after = amounts[at - 1] if at else None, amounts[at + 1] if at + 1 < len(amounts) else None
        if after and not amount.units and _are_linked(text, amount, after):
            amount = amount._replace(units=after.units)  # 18～25°C
        if before and not amount.hedge and before.hedge == "about" and _are_linked(text, before, amount):
            amount = amount._replace(hedge=before.hedge)
        cell = bisect_right(cells, amount.start, key=lambda it: it.start) - 1
        if cell >= 0 and amount.end <= cells[cell].end and not amount.units:
            amount = _in_unit(amount, cells[cell].unit)
        if before and before.value == 1 and before.end > sentence_start(text, amount.start):
            amount = amount._replace(per=tuple(name for kind, name in before.units if kind == MONEY) or amount.per)
        yield amount


def _are_linked(text: Text, first: Amount, second: Amount) -> bool:
    link = text.word("range", first.end, 1)
    return link is not None and not text.folded[link.edge : second.start].strip()


def _in_unit(amount: Amount, unit: str) -> Amount:
    power, units = scale_and_units(unit)
    return amount._replace(
        value=amount.value and amount.value.scaleb(power), step=amount.step.scaleb(power), units=units
    )


def _amount(text: Text, number: Number) -> Amount | None:
    """None for a number that is part of a name or a turn of phrase."""
    start, end, value = _without_a_units_prefix(text, number)
    said = text.folded[start:end]
    rough = "over" if value is None and re.search("[多余]", said) else ""
    value = read_number(re.sub("[多余]", "", said)) if rough else value
    end, units = text.units_after(end)
    if text.folded.endswith("百分之", 0, start):
        start, units = start - 3, frozenset({_PERCENT})
    elif tenths := _TENTHS.match(text.folded, start):
        return Amount(start, tenths.end(), tenths_value(tenths[0][:-1]), Decimal(1), frozenset({_PERCENT}))
    start, sign = _sign(text, start)
    if (symbol := text.money(start, -1)) and _is_its_own(text, symbol.edge, start, units):
        named = frozenset((MONEY, code) for code in symbol.values)
        (start, outer_sign), units = _sign(text, symbol.edge), named & units or named
        sign = sign or outer_sign
    if below := text.word("below-zero", end, 1):
        end, sign = below.edge, -1
    if not units and not _counts(text, number):
        return None
    hedge = text.word("hedge", start, -1) or text.word("hedge-after", end, 1) or earlier_about(text, start)
    per, priced_in = pair_of(text, start, end)
    if text.word("hourly", start, -1):
        units = frozenset(("speed", f"{name}/h" if kind == "length" else name) for kind, name in units)
    move = sign or move_of(text, hedge.edge if hedge and hedge.edge < start else start, end)
    return Amount(
        start,
        end,
        value and value * (sign or 1),
        _step(said, value),
        units,
        per,
        () if units else priced_in,
        move,
        rough or (hedge.values[0] if hedge else ""),
        compared_place(text, start) if move else "",
        not move and _PERCENT in units and is_unsigned(text, start),
    )


def _without_a_units_prefix(text: Text, number: Number) -> Number:
    """The mm of "46 mm" is no million, nor the 千 of 23千克 a thousand."""
    digits = _DIGITS.match(text.folded, number.start)
    if digits and digits.end() < number.end and not text.money(number.start, -1):
        unit = text.word("unit", digits.end(), 1)
        if unit and unit.edge >= number.end:
            return Number(number.start, digits.end(), read_number(digits[0]))
    return number


def _is_its_own(text: Text, start: int, end: int, units: frozenset[Unit]) -> bool:
    """The USD of "USD 5" is, but not that of "USD/CNY 7.1", 美元兑日元144 or 人民币5%."""
    if not text.folded[start:end].strip().isalpha():
        return True
    is_second_of_a_pair = (link := text.word("pair", start, -1)) and text.money(link.edge, -1)
    follows_a_figure = text.folded[max(0, start - 2) : start].strip()[-1:].isdigit()
    return not (is_second_of_a_pair or follows_a_figure) and (not units or (MONEY, "元") in units)


def _counts(text: Text, number: Number) -> bool:
    """Whether a number with no unit is a figure: not that of "S&P 500", 五粮液, 一个 or "one of them"."""
    said = text.folded[number.start : number.end]
    if said[0].isdigit():
        return not text.word("name", number.start, -1)
    if number.value in (None, 1):
        return False
    return len(said) > 1 or bool(text.word("counter", number.end, 1))


def _sign(text: Text, start: int) -> tuple[int, int]:
    if word := text.word("minus", start, -1):
        return word.edge, -1
    mark, before = text.folded[start - 1 : start], text.folded[max(0, start - 2) : start - 1]
    is_a_bullet_or_a_range = before.isascii() and (before.isalnum() or before == "%")
    if mark in ("-", "+") and not is_a_bullet_or_a_range:
        return start - 1, -1 if mark == "-" else 1
    return start, 0


def _step(said: str, value: Decimal | None) -> Decimal:
    digits = _DIGITS.findall(said)
    printed = read_number(digits[0]) if len(digits) == 1 else None
    if value and printed:
        return (value / printed).scaleb(int(printed.as_tuple().exponent))
    if value and said[-1] in "万亿":
        return Decimal(1).scaleb(int(value.normalize().as_tuple().exponent))
    return Decimal(1).scaleb(min(0, int((value if value is not None else Decimal()).as_tuple().exponent)))
