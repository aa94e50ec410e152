"""A currency as a question names it, and the amounts that go with it."""

from dataclasses import dataclass
from decimal import Decimal

from tool_receipts.normalize.dates import DateMention
from tool_receipts.normalize.numbers import Number
from tool_receipts.reading.question import Reading, covered

_SYMBOLS = frozenset("$€£¥₩₹฿₽₺₫₱₪₴₦")
_BEFORE_A_NAME = frozenset({"", " ", "个", "的", "块", "元", "块钱", " of ", " worth of ", "枚", "整"})
_IN_A_LIST = frozenset({"、", ",", ", ", "/", "和", "跟", "或", "还有", " and ", ", and ", " or "})
_COUNTED = frozenset("年月日号天周个点%/:") | {"day", "days", "week", "weeks", "month", "months", "year", "years"}
_BEFORE_A_LEVEL = frozenset({"破", "到", "above", "below", "hit"})
_BEFORE_A_YEAR = frozenset({"in", "since", "for", "of", "during"})
_CENTS = frozenset({"cents", "cent", "pence"})
_LAST_YEAR = 2200


@dataclass(slots=True)
class Money:
    start: int
    end: int
    name: str
    codes: tuple[str, ...]
    """Several for a shared name."""
    usual: str | None = None
    amount: Number | None = None
    doubt: str = ""
    """The tag of a name that may be an ordinary word."""

    def counting(self, amount: Number | None) -> "Money":
        return Money(self.start, self.end, self.name, self.codes, self.usual, amount)


def unsaid(code: str | None) -> list[Money]:
    """A currency that the question implies."""
    return [Money(0, 0, code, (code,))] if code else []


def attach_amounts(reading: Reading, moneys: list[Money]) -> None:
    """Gives each name the number before it, or else the one after it."""
    numbers, index, claimed = reading.numbers, 0, -1
    for money in moneys:
        while index < len(numbers) and numbers[index].start < money.start:
            index += 1
        number = numbers[index - 1] if index - 1 > claimed and _leads(reading, numbers[index - 1], money) else None
        may_follow = index < len(numbers) and (not number or reading.folded[money.end - 1] == "$")
        if may_follow and _follows(reading, numbers[index], money):
            number, claimed = numbers[index], index
        elif number:
            claimed = index - 1
        if number and not _is_a_date(reading, number, money):
            money.amount = _with_cents(reading, number, money, numbers[claimed + 1 : claimed + 2])
            money.start, money.end = min(money.start, number.start), max(money.end, money.amount.end)


def _leads(reading: Reading, number: Number, money: Money) -> bool:
    """100美元, "20 quid", and the 九块九 that holds its own 块."""
    if number.end > money.start:
        return money.doubt == "unit"
    return reading.folded[number.end : money.start] in _BEFORE_A_NAME


def _follows(reading: Reading, number: Number, money: Money) -> bool:
    """USD 2,350; $5; 美金500."""
    folded = reading.folded
    if number.start < money.end or folded[money.end : number.start] not in ("", " ", ".", ":"):
        return False
    if money.doubt == "unit" or reading.before(money.start, "how_much"):
        return False
    if folded[money.end - 1] in _SYMBOLS:
        return True
    return reading.word_after(number.end) not in _COUNTED and folded[number.start : number.end] not in ("一", "one")


def _is_a_date(reading: Reading, number: Number, money: Money) -> bool:
    """The 2016 of "June 2016 GBP/USD", "GBP/USD 2016" and "2016 USD/CNY average"."""
    value = number.value
    if not value or value >= _LAST_YEAR or value % 1 or reading.folded[money.end - 1] in _SYMBOLS:
        return False
    for date in reading.dates:
        if date.start <= number.start < date.end and not date.start <= money.start < date.end:
            if not date.weak or date.end > number.end or reading.folded[money.start - 1 : money.start] == "/":
                return True
            return value > 1900 and reading.has("fx_focus") and not reading.has("how_much")
    return False


def _with_cents(reading: Reading, number: Number, money: Money, following: list[Number]) -> Number:
    for cents in following:
        adjoins = reading.folded[money.end : cents.start] in (" ", " and ") and reading.word_after(cents.end) in _CENTS
        if adjoins and cents.value and number.value:
            return Number(number.start, cents.end, number.value + cents.value / Decimal(100))
    return number


def with_listed_amounts(reading: Reading, moneys: list[Money]) -> list[Money]:
    """One name may serve several amounts: 100、500和1000美元."""
    spare = {number.end: number for number in loose_amounts(reading, moneys)}
    found: list[Money] = []
    for money in moneys:
        sums = [money]
        while money.amount and (number := _listed_before(reading, sums[-1].start, spare)):
            sums.append(Money(number.start, number.end, money.name, money.codes, money.usual, number))
        found += reversed(sums)
    return found


def _listed_before(reading: Reading, start: int, spare: dict[int, Number]) -> Number | None:
    ends = [start - len(gap) for gap in _IN_A_LIST if reading.folded.endswith(gap, 0, start)]
    return next((spare[end] for end in ends if end in spare), None)


def loose_amounts(reading: Reading, moneys: list[Money]) -> list[Number]:
    """Numbers with no currency that count nothing else: the 5000 of 5000换成美元."""
    if not reading.numbers:
        return []
    taken = covered([*moneys, *reading.all("source")])
    numbers = [number for number in reading.numbers if number.start not in taken and number.value not in (0, 1)]
    if not numbers:
        return []
    dated = covered(date for date in reading.dates if _reads_as_a_date(reading, date))
    unknown = {word.start for word in reading.leftovers}
    return [
        number
        for number in numbers
        if number.start not in dated
        and reading.word_after(number.end) not in _COUNTED
        and unknown.isdisjoint((number.end, number.end + 1))
        and reading.word_before(number.start) not in _BEFORE_A_LEVEL
        and not reading.before(number.start, "serial")
    ]


def _reads_as_a_date(reading: Reading, date: DateMention) -> bool:
    """A number that may be a year is one after "in" or "since", in a range, or beside "average"."""
    if not date.weak or reading.has("fx_focus") or reading.word_before(date.start) in _BEFORE_A_YEAR:
        return True
    return not any(number[:2] == date[:2] for number in reading.numbers)


def is_worked_on(reading: Reading, money: Money) -> bool:
    """Whether the amount is only part of a sum to do: 3000美元的20%, "3 x 150 euros", "$40 + $15"."""
    if not money.amount or not reading.has("arithmetic"):
        return False
    edges = {edge for number in reading.numbers if number is not money.amount for edge in number[:2]}
    for sign in reading.all("arithmetic"):
        beside_number = not edges.isdisjoint((sign.start - 1, sign.start, sign.end, sign.end + 1))
        if beside_number and min(abs(sign.start - money.end), abs(money.start - sign.end)) <= len("的20.5 "):
            return True
    return False
