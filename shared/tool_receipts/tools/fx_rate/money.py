"""The currencies in a question, each with its amount."""

from dataclasses import dataclass
from decimal import Decimal

from tool_receipts.normalize.currencies import USUAL, codes_of
from tool_receipts.normalize.numbers import Number
from tool_receipts.reading.question import Hit, Reading, covered

NAMES = ("currency", "currency_weak", "currency_word", "unit", "pair", "pair_weak")

_YUAN = "*CNY TWD HKD MOP"
_SYMBOLS = frozenset("$€£¥₩₹฿₽₺₫₱₪₴₦")
_BEFORE_A_NAME = frozenset({"", " ", "个", "的", "块", "元", "块钱", " of ", " worth of ", "枚", "整"})
_AFTER_AN_ORIGIN = frozenset({"", " ", "的", "'s ", "-"})
_NOT_AN_AMOUNT = frozenset("年月日号天周个点%/:")
_AFTER_AN_ADJECTIVE = frozenset({"", "?", ",", "!", "in", "to", "into", "is", "please", "pls", "today", "now", "then"})
_CENTS = frozenset({"cents", "cent", "pence"})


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


def _money(reading: Reading, hit: Hit) -> list[Money]:
    name = reading.said(hit)
    if hit.tag == "pair":
        return [Money(hit.start + at, hit.start + at + 3, name[at : at + 3], (reading.folded[hit.start + at : hit.start + at + 3].upper(),)) for at in (0, 3)]
    if hit.tag == "pair_weak":
        priced = reading.has("fx", "rate") or (reading.has("ask", "now", "when") and reading.clause(hit) not in reading.unexplained)
        if not priced:
            return []
        return [Money(hit.start + at, hit.end, name, (code,)) for at, code in enumerate(hit.value.split())]
    value = hit.value or (_YUAN if reading.after(hit.start, "yuan") else "")
    codes = codes_of(value)
    money = Money(hit.start, hit.end, name, codes, codes[0] if value.startswith(USUAL) else None)
    if hit.tag != "currency":
        money.doubt = "currency_weak" if hit.tag == "currency_word" and name.isupper() else hit.tag
    if (origin := _origin_before(reading, hit)) and (hit.tag == "unit" or origin.value in codes):
        return [Money(origin.start, hit.end, reading.text[origin.start : hit.end], (origin.value,))]
    return [money] if codes else []


def _origin_before(reading: Reading, hit: Hit) -> Hit | None:
    if not reading.has("origin"):
        return None
    ends = (hit.start - len(gap) for gap in _AFTER_AN_ORIGIN if reading.folded.endswith(gap, 0, hit.start))
    return next(filter(None, (reading.before(end, "origin") for end in ends)), None)


def _adjectives(reading: Reading, taken: set[int]) -> list[Money]:
    """The currencies of "how much in Canadian" and "200 Australian to euros"."""
    found = []
    for hit in reading.all("origin"):
        before, after = reading.word_before(hit.start), reading.word_after(hit.end)
        placed = before in ("in", "to", "into", "many") or before.isdecimal()
        if placed and after in _AFTER_AN_ADJECTIVE and hit.start not in taken and reading.folded[hit.start].isascii():
            is_country = hit.start in covered(reading.places) and not before.isdecimal()
            if not is_country and reading.said(hit) != "us":
                found.append(Money(hit.start, hit.end, reading.said(hit), (hit.value,)))
    return found


def moneys_in(reading: Reading) -> list[Money]:
    found = [money for hit in reading.all(*NAMES) for money in _money(reading, hit)]
    if reading.has("origin"):
        found = sorted(found + _adjectives(reading, covered(found)), key=lambda money: money.start)
    if found and reading.numbers:
        _attach_amounts(reading, found)
        found = _joined(reading, found)
    if any(money.doubt for money in found):
        named = [money for money in found if money.doubt != "unit" or money.amount]
        found = [money for index, money in enumerate(named) if _is_money(reading, named, index)]
    return found


def _attach_amounts(reading: Reading, moneys: list[Money]) -> None:
    folded = reading.folded
    by_end = {number.end: number for number in reading.numbers}
    by_start = {number.start: number for number in reading.numbers}
    used: set[int] = set()
    for money in moneys:
        ends = (money.start - len(gap) for gap in _BEFORE_A_NAME if folded.endswith(gap, 0, money.start))
        number = next((by_end[end] for end in ends if end in by_end), None)
        if money.doubt == "unit" and not number:
            # The 块 of 九块九.
            number = next((by_end[end] for end in range(money.end + 1, money.end + 5) if end in by_end), None)
            number = number if number and number.start < money.start else None
        if not number or number.start in used or folded[money.end - 1] == "$":
            number = _amount_after(reading, money, by_start) or number
        if number and number.start not in used and not _is_a_date(reading, number, money):
            used.add(number.start)
            money.amount = _with_cents(reading, number, money, by_start)
            money.start, money.end = min(money.start, number.start), max(money.end, money.amount.end)


def _amount_after(reading: Reading, money: Money, by_start: dict[int, Number]) -> Number | None:
    """The amount of "USD 2,350", "$5" and 美金500."""
    number = by_start.get(money.end) or by_start.get(money.end + 1 if reading.folded[money.end : money.end + 1] in " .:" else -1)
    if not number or money.doubt == "unit" or reading.before(money.start, "how_much"):
        return None
    if reading.folded[money.end - 1] in _SYMBOLS:
        return number
    word = reading.word_after(number.end)
    counts_time = word in ("day", "days", "week", "weeks", "month", "months", "year", "years")
    loose_one = reading.folded[number.start : number.end] in ("一", "one")
    return None if word in _NOT_AN_AMOUNT or counts_time or loose_one else number


def _is_a_date(reading: Reading, number: Number, money: Money) -> bool:
    if not (number.value and number.value < 2200 and number.value % 1 == 0) or reading.folded[money.end - 1] in _SYMBOLS:
        return False
    for date in reading.dates:
        if date.start <= number.start < date.end and not date.start <= money.start < date.end:
            return not date.weak or (number.value > 1900 and reading.has("fx_focus") and not reading.has("how_much"))
    return False


def _with_cents(reading: Reading, number: Number, money: Money, by_start: dict[int, Number]) -> Number:
    cents = by_start.get(money.end + 1) or by_start.get(money.end + len(" and "))
    if cents and cents is not number and cents.value and number.value and reading.word_after(cents.end) in _CENTS:
        return Number(number.start, cents.end, number.value + cents.value / Decimal(100))
    return number


def _joined(reading: Reading, moneys: list[Money]) -> list[Money]:
    """One sum named twice is one: "$100 CAD", 三千蚊港纸, 人民币100元."""
    joined = moneys[:1]
    for money in moneys[1:]:
        last = joined[-1]
        touching = reading.folded[last.end : money.start] in ("", " ", "的", " (", "(")
        if touching and last.amount and not money.amount and (meant := _same_sum(reading, last, money)):
            joined[-1] = Money(last.start, money.end, meant.name, meant.codes, meant.usual, last.amount)
        else:
            joined.append(money)
    return joined


def _same_sum(reading: Reading, first: Money, second: Money) -> Money | None:
    """Whichever of the two names says more."""
    if second.doubt == "unit":
        return first
    if first.doubt == "unit" or set(second.codes) <= set(first.codes):
        return second
    if set(first.codes) <= set(second.codes):
        return first
    return second if first.name == "$" and "MXN" in second.codes else None


def _is_money(reading: Reading, moneys: list[Money], index: int) -> bool:
    money = moneys[index]
    if money.doubt == "unit" and money.amount and money.amount.value == 1 and reading.before(money.start, "how_much"):
        return False  # 美金多少钱一块
    if not money.doubt or (money.amount and money.doubt != "currency_word"):
        return True
    if money.doubt == "currency_word":
        # "try", "all", "real": only in "usd to try", "eur/all" and "500 try in eur".
        before, after = reading.word_before(money.start), reading.word_after(money.end)
        linked = before in ("to", "/", "in", "into", "vs", "兑") and index > 0 and not after.isalpha()
        linked = linked or (index > 0 and reading.folded[moneys[index - 1].end : money.start] in (" to ", "/", " ", "兑") and money.name != "all" and not reading.leftovers)
        leads = index + 1 < len(moneys) and reading.folded[money.end : moneys[index + 1].start] in (" to ", "/", " in ", "兑")
        return linked or leads or (bool(money.amount) and len(moneys) > 1)
    if len(money.name) == 1 and not money.name.isascii():
        # 欧, 刀, 镑: with no amount, only as what is asked for.
        asked = reading.before(money.start, "how_much", "convert", "into") or reading.after(money.end, "fx", "convert")
        return bool(asked)
    return len(moneys) > 1 or reading.has("fx", "rate") or not reading.leftovers


def loose_amounts(reading: Reading, moneys: list[Money]) -> list[Number]:
    """Numbers with no currency that count nothing else: the 5000 of 5000换成美元."""
    if not reading.numbers:
        return []
    taken = covered([*moneys, *reading.all("source")])
    numbers = [number for number in reading.numbers if number.start not in taken and number.value not in (0, 1)]
    if not numbers:
        return []
    taken = covered(date for date in reading.dates if not date.weak or reading.word_before(date.start) in ("in", "since", "for", "of") or reading.has("fx_focus"))
    unknown = {word.start for word in reading.leftovers}
    return [
        number
        for number in numbers
        if number.start not in taken
        and reading.word_after(number.end) not in _NOT_AN_AMOUNT
        and not unknown.intersection((number.end, number.end + 1))
        and reading.word_before(number.start) not in ("破", "到", "above", "below", "hit")
        and not reading.after(number.start, "link", "each")
        and not reading.before(number.start, "serial")
    ]
