"""A currency as a question names it, and the amounts that go with it."""

from dataclasses import dataclass
from operator import attrgetter

from tool_receipts.builtin.fx_rate.binding.digit_dates import digit_dates
from tool_receipts.messages import Messages
from tool_receipts.normalize.dates import DateMention
from tool_receipts.normalize.numbers import Number
from tool_receipts.reading.question import Reading, covered
from tool_receipts.reading.when import BEFORE_A_YEAR

MESSAGES = Messages(__file__)
BY_START = attrgetter("start")

_AMOUNT = attrgetter("amount")
SYMBOLS = frozenset("$€£¥₩₹฿₽₺₫₱₪₴₦")
_IN_A_LIST = ("、", ",", ", ", "/", "和", "跟", "或", "还有", " and ", ", and ", " or ")
COUNTED = frozenset("年月日号天周个点%/:") | {"day", "days", "week", "weeks", "month", "months", "year", "years"}
_BEFORE_A_LEVEL = frozenset({"破", "到", "above", "below", "hit", "at", "net"})
_OF_A_RATE = frozenset({"/", "against", "vs", "versus"})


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
    scale: str = ""
    """The power of ten that the answer is wanted in."""

    def counting(self, amount: Number | None) -> "Money":
        return Money(self.start, self.end, self.name, self.codes, self.usual, amount)


def has_a_sum(moneys: list[Money]) -> bool:
    return any(map(_AMOUNT, moneys))


def uncounted(moneys: list[Money]) -> list[Money]:
    return [money.counting(None) for money in moneys]


def unsaid(code: str | None) -> list[Money]:
    """A currency that the question implies."""
    return [Money(0, 0, code, (code,))] if code else []


def with_listed_amounts(reading: Reading, moneys: list[Money]) -> list[Money]:
    """One name may serve several amounts: 100、500和1000美元."""
    if not any(money.amount and reading.folded.endswith(_IN_A_LIST, 0, money.start) for money in moneys):
        return moneys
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
    taken = covered([*moneys, *reading.all("source"), *reading.once(digit_dates)])
    numbers = [number for number in reading.numbers if number.start not in taken and number.value not in (0, 1)]
    if not numbers:
        return []
    dated = covered(_meant_dates(reading))
    unknown = {word.start for word in reading.leftovers}
    return [
        number
        for number in numbers
        if number.start not in dated
        and reading.word_after(number.end) not in COUNTED
        and not reading.after(number.end, "trading_day")
        and unknown.isdisjoint((number.end, number.end + 1))
        and reading.word_before(number.start) not in _BEFORE_A_LEVEL
        and not _is_a_serial(reading, number, dated)
        and not reading.folded.endswith(("t+", "t + "), 0, number.start)
    ]


def _is_a_serial(reading: Reading, number: Number, dated: set[int]) -> bool:
    """As in "order 4471" and 工号10086, but not 3号500."""
    is_numbered = reading.word_before(number.start) in ("号", "码") and number.start - 1 not in dated
    return is_numbered or reading.before(number.start, "serial") is not None


def _meant_dates(reading: Reading) -> list[DateMention]:
    """A number that may be a year is one after "in" or "since", in a range, or where only a rate is asked for."""
    of_a_rate = (reading.has("fx", "rate") or not _OF_A_RATE.isdisjoint(reading.tokens)) and not reading.has(
        "how_much", "convert"
    )
    if of_a_rate or "fx_focus" in reading.hits or (reading.has("period_end") and not reading.has("into", "restate")):
        return reading.dates
    numbers = {number[:2] for number in reading.numbers}
    return [
        date
        for date in reading.dates
        if not date.weak or date[:2] not in numbers or reading.word_before(date.start) in {*BEFORE_A_YEAR, "on"}
    ]
