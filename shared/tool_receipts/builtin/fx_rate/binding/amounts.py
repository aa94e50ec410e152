"""Gives each currency the whole of its amount: its sign, its scale and its small change."""

from bisect import bisect_right
from decimal import Decimal

from tool_receipts.builtin.fx_rate.binding.digit_dates import digit_dates
from tool_receipts.builtin.fx_rate.binding.money import COUNTED, SYMBOLS, Money
from tool_receipts.normalize.currencies import currency
from tool_receipts.normalize.numbers import Number, find_numbers
from tool_receipts.normalize.numerals import SCALE_WORDS, chinese_value
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import Reading

_BEFORE_A_NAME = frozenset({"", " ", "个", "的", "块", "元", "块钱", " of ", " worth of ", "枚", "整"})
_WANTING = frozenset("差缺要查给来报问")
_LAST_YEAR = 2200
_REACH = 40

_SCALE = rf"'?000s?(?![,.]?\d)|(?:{'|'.join(SCALE_WORDS.keys() - {'dozen', 'w', 'cr'})}|thousands)\b|百万|[千万亿]"
_SCALE_AFTER = lazy_pattern(rf"(?: ?|,? \(?in | ?\((?:单位:?)?)({_SCALE})元?\)?(?![一-九十分])")
_SCALE_THEN_FIGURE = lazy_pattern(rf" ?\(?({_SCALE})元?\)?:? ?(?=\(?\d)")
_WANTED_SCALE = lazy_pattern(
    r"(?:(?<=多少)|(?<=几多)|(?<=[成为合]))(百万|[千万亿])$|(?:(?<=\bin )|(?<=\bmany )|(?<=\binto )|(?<=\bto ))"
    r"(thousand|million|billion)s? (?:of )?$"
)
_CENTS = lazy_pattern(r" ?(?:cents?\b|pence\b|p\b|美分|欧分|便士|仙|分(?!别))")
_TENTHS = lazy_pattern("[毛角]")
_HALF = lazy_pattern(r"半(?![天年个月])| and a half\b")
_AFTER_BARE_CHANGE = lazy_pattern(
    r" ?(?:$|[?!,。;]|\.(?!\d)|(?:in|to|into|is|as|be|worth|equal)s?\b|[是等合换折兑能值约相])"
)


def attach_amounts(reading: Reading, moneys: list[Money]) -> None:
    """Gives each name the number before it, or else the one after it."""
    dated = {date.start for date in reading.once(digit_dates)}
    numbers = [number for number in reading.numbers if number.start not in dated]
    index, claimed = 0, 0
    for money in moneys:
        while index < len(numbers) and numbers[index].start < money.start:
            index += 1
        if money.scale:
            continue
        before = numbers[index - 1] if index and numbers[index - 1].start >= claimed else None
        after = numbers[index] if index < len(numbers) else None
        if amount := _amount(reading, money, before, after):
            money.amount, claimed = amount, amount.end
            money.start, money.end = min(money.start, amount.start), max(money.end, amount.end)


def attach_scales(reading: Reading, moneys: list[Money]) -> None:
    """The 万 of 多少万美元 and the millions of "in millions of yen" are no amounts, but how to count the answer."""
    for money in moneys:
        start = max(0, money.start - len("thousands of "))
        if wanted := _WANTED_SCALE.search(reading.folded, start, money.start):
            money.start, money.scale = wanted.start(), f"{_scale_of(wanted[1] or wanted[2]):f}"


def _amount(reading: Reading, money: Money, before: Number | None, after: Number | None) -> Number | None:
    if not (before or after):
        return None
    leading = before and _bracketed(reading, before)
    leading = leading if leading and _leads(reading, leading, money) else None
    if not leading and after and (headed := _under_a_heading(reading, money)):
        return headed
    if not leading and after and reading.folded.endswith(" a ", 0, money.start) and after.start == money.end + 1:
        leading = Number(money.start - len("a "), money.start - 1, Decimal(1))  # "A dollar fifty."
    trailing = after and _bracketed(reading, after)
    if trailing and (not leading or reading.folded[money.end - 1] == "$") and _follows(reading, trailing, money):
        return (
            None if _is_a_date(reading, trailing, money) else _with_scale(reading, trailing, trailing.end) or trailing
        )
    if not leading or _is_a_date(reading, leading, money):
        return None
    return _with_scale(reading, leading, money.end) or _with_change(reading, leading, money, after)


def _bracketed(reading: Reading, number: Number) -> Number:
    """Accounts print a negative figure as (1,200.00). A bare (2025) is more often a year or a note."""
    start, end, value = number
    if value and reading.folded[start - 1 : start] == "(" and reading.folded[end : end + 1] == ")":
        is_a_year = reading.folded[start:end].isdecimal() and (1900 < value < _LAST_YEAR or value < 10)
        return number if is_a_year else Number(start - 1, end + 1, -value)
    return number


def _scale_of(word: str) -> Decimal:
    if "000" in word:
        return Decimal(1000)
    return (
        Decimal(SCALE_WORDS.get(word) or SCALE_WORDS[word[:-1]])
        if word.isascii()
        else chinese_value(f"一{word}") or Decimal(1)
    )


def _under_a_heading(reading: Reading, money: Money) -> Number | None:
    """HK$'000 4,500, "RMB million 42", 人民币千元4500."""
    if not (heading := _SCALE_THEN_FIGURE.match(reading.folded, money.end)):
        return None
    at = heading.end()
    start, end, value = find_numbers(reading.folded[at : at + _REACH])[0]
    figure = _bracketed(reading, Number(at + start, at + end, value))
    return Number(money.end, figure.end, figure.value and figure.value * _scale_of(heading[1]))


def _with_scale(reading: Reading, number: Number, end: int) -> Number | None:
    """42 USD million, "4,500 HK$'000", "USD 4,500 (in thousands)"."""
    if not (scale := _SCALE_AFTER.match(reading.folded, end)) or reading.after(
        scale.end(), "currency", "currency_weak"
    ):
        return None
    if reading.folded.startswith(" of ", scale.end()):
        return None  # "5,000 USD in millions of dong."
    return Number(number.start, scale.end(), number.value and number.value * _scale_of(scale[1]))


def _with_change(reading: Reading, number: Number, money: Money, after: Number | None) -> Number:
    """100美元50美分, "5 dollars and 20 cents", "twelve pounds fifty", 三美元五, 两欧元半."""
    folded = reading.folded
    if not number.value or number.end > money.end:
        return number
    if half := _HALF.match(folded, money.end):
        return Number(number.start, half.end(), number.value + Decimal("0.5"))
    if not (
        after and after.value and after.value < 100 and folded[money.end : after.start] in ("", " ", " and ", "零")
    ):
        return number
    if named := _CENTS.match(folded, after.end):
        return Number(number.start, named.end(), number.value + after.value / 100)
    if _TENTHS.search(folded, after.start, after.end):
        return Number(number.start, after.end, number.value + after.value)
    if not _AFTER_BARE_CHANGE.match(folded, after.end) or any(date.start == after.start for date in reading.dates):
        return number
    # Chinese counts one bare digit in tenths. In English it could be either, and no yen has change.
    is_tenths = after.value < 10 and after.start == money.end and after.end - after.start == 1
    known = currency(money.usual or money.codes[0])
    is_clear = (is_tenths or after.end - after.start > 1) and not after.value % 1 and known and known.minor_unit == 2
    return Number(
        number.start, after.end, number.value + after.value / (10 if is_tenths else 100) if is_clear else None
    )


def _leads(reading: Reading, number: Number, money: Money) -> bool:
    """100美元, "20 quid", and the 九块九 that holds its own 块."""
    if number.end > money.start:
        return money.doubt == "unit"
    if reading.folded[number.start : money.start] == "一个" and reading.word_before(number.start) in _WANTING:
        return False  # The 一个 of 差一个加元兑人民币 counts rates.
    if reading.folded.endswith(("t+", "t + ", "t +"), 0, number.start):
        return False
    gap = reading.folded[number.end : money.start]
    return gap in _BEFORE_A_NAME or (gap.strip() == "(" and bool(_SCALE_AFTER.match(reading.folded, money.end)))


def _follows(reading: Reading, number: Number, money: Money) -> bool:
    """USD 2,350; $5; 美金500."""
    folded = reading.folded
    if number.start < money.end or folded[money.end : number.start] not in ("", " ", ".", ":"):
        return False
    if money.doubt == "unit" or reading.before(money.start, "how_much"):
        return False
    if folded[money.end - 1] in SYMBOLS:
        return True
    if _ends_a_pair(reading, money) or reading.after(number.end, "fx"):
        return False  # The 500 of "usd to eur 500" is in dollars, and the 2020 of 美元2020汇率 is a year.
    return reading.word_after(number.end) not in COUNTED and folded[number.start : number.end] not in ("一", "one")


def _ends_a_pair(reading: Reading, money: Money) -> bool:
    start = len(reading.folded[: money.start].removesuffix("the "))
    link = reading.before(start, "link", "convert")
    return bool(link and reading.before(link.start, "currency", "currency_weak"))


def _is_a_date(reading: Reading, number: Number, money: Money) -> bool:
    """The 2016 of "June 2016 GBP/USD", and the 25 of "Q1 25 USD/CNY". Digits that stand alone are `digit_dates`."""
    index = bisect_right(reading.dates, number.start, key=lambda date: date.start) - 1
    if index < 0 or reading.folded[money.end - 1] in SYMBOLS:
        return False
    date = reading.dates[index]
    if date.end <= number.start or date.start <= money.start < date.end or reading.said(date).isdecimal():
        return False
    if not date.weak and date.end >= number.end:
        return True
    is_small = number.value is not None and number.value < _LAST_YEAR and not number.value % 1
    return is_small and (not date.weak or date.end > number.end)
