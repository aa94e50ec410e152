"""Operations on money and exchange rates.

A rate's unit is its label: "USD/CNY" is yuan for one dollar, and "100JPY/CNY" is yuan for a hundred yen.
"""

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from tool_receipts.calculations.quantity import EXACT, CalculationError, Operation, Quantity, rounded, significant
from tool_receipts.normalize.currencies import currency


@lru_cache(maxsize=1024)
def read_label(label: str | None) -> tuple[int, str, str]:
    """How many of which currency a rate prices, and in which."""
    left, _, quote = (label or "").partition("/")
    if len(quote) != 3 or left[:-3] not in ("", "100"):
        raise CalculationError(f"{label or 'a plain number'} is not an exchange rate")
    return int(left[:-3] or 1), left[-3:], quote


def exchange(amount: Decimal, held: str | None, legs: Iterable[tuple[str | None, Decimal]]) -> tuple[Decimal, str]:
    """Takes an amount through each leg in turn, in whichever direction fits. It divides once, so a tie stays a tie."""
    divisor = Decimal(1)
    for label, rate in legs:
        per, base, quote = read_label(label)
        if held == base:
            amount, divisor, held = EXACT.multiply(amount, rate), EXACT.multiply(divisor, per), quote
        elif held == quote:
            amount, divisor, held = EXACT.multiply(amount, per), EXACT.multiply(divisor, rate), base
        else:
            raise CalculationError(f"cannot convert {held or 'a plain number'} at a {label} rate")
    return EXACT.divide(amount, divisor), held or ""


def _money(amount: Decimal, code: str) -> Quantity:
    known = currency(code)
    if known is None:
        raise CalculationError(f"{code} is not a currency")
    return Quantity(rounded(amount, known.minor_unit), code)


def convert(amount: Quantity, first_leg: Quantity, *other_legs: Quantity) -> Quantity:
    legs = [(leg.unit, leg.number) for leg in (first_leg, *other_legs)]
    return _money(*exchange(amount.number, amount.unit, legs))


def _at_mean(amount: Quantity, label: str | None, total: Decimal, count: Decimal) -> Quantity:
    """Either way round, the rate is the mean in the label's direction: the mean of the inverses is another number."""
    converted, code = exchange(amount.number, amount.unit, [(label, total)])
    is_forward = code == read_label(label)[2]
    return _money(converted / count if is_forward else converted * count, code)


def convert_at_average(amount: Quantity, pair: Quantity, first_leg: Quantity, *other_legs: Quantity) -> Quantity:
    """At the mean of a pair's daily rates, each worked out from that day's legs."""
    _, base, quote = read_label(pair.value)
    legs = (first_leg, *other_legs)
    labels = [leg.unit for leg in legs]
    days = zip(*(leg.numbers for leg in legs), strict=True)
    rates = [exchange(Decimal(1), base, zip(labels, day, strict=True)) for day in days]
    if {code for _, code in rates} != {quote}:
        raise CalculationError(f"the legs do not make {pair.value}")
    return _at_mean(amount, pair.value, sum((rate for rate, _ in rates), Decimal()), Decimal(len(rates)))


def _pooled(sums: Quantity, counts: Quantity) -> tuple[Decimal, Decimal]:
    return sum(sums.numbers, Decimal()), sum(counts.numbers, Decimal())


def pooled_average(sums: Quantity, counts: Quantity) -> Quantity:
    """The mean of every day, from each month's sum and count. A mean of monthly means would favour short months."""
    total, count = _pooled(sums, counts)
    return Quantity(significant(total / count), sums.unit)


def convert_at_pooled_average(amount: Quantity, sums: Quantity, counts: Quantity) -> Quantity:
    return _at_mean(amount, sums.unit, *_pooled(sums, counts))


def _between(column: Quantity, keys: Quantity, first: Quantity, last: Quantity) -> Quantity:
    rows = zip(column.value, keys.value, strict=True)
    return Quantity([value for value, key in rows if first.value <= key <= last.value], column.unit)


def average_between(rates: Quantity, dates: Quantity, first: Quantity, last: Quantity) -> Quantity:
    """The mean of the rates from one date to another, inclusive."""
    numbers = _between(rates, dates, first, last).numbers
    return Quantity(significant(sum(numbers, Decimal()) / len(numbers)), rates.unit)


def pooled_average_between(sums: Quantity, counts: Quantity, months: Quantity, *ends: Quantity) -> Quantity:
    return pooled_average(_between(sums, months, *ends), _between(counts, months, *ends))


def in_scale(amount: Quantity, scale: Quantity) -> Quantity:
    """An amount counted in thousands, 万 or millions."""
    return Quantity((amount.number / scale.number).normalize())


def per_hundred(rate: Quantity) -> Quantity:
    """As the yen is quoted in China."""
    per, base, quote = read_label(rate.unit)
    return Quantity(significant(rate.number * 100 / per), f"100{base}/{quote}")


OPERATIONS: dict[str, Operation] = {
    "convert": convert,
    "convert_at_average": convert_at_average,
    "convert_at_pooled_average": convert_at_pooled_average,
    "pooled_average": pooled_average,
    "average_between": average_between,
    "pooled_average_between": pooled_average_between,
    "in_scale": in_scale,
    "per_hundred": per_hundred,
}
