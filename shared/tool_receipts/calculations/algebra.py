"""The calculator's operations. A figure in "%" counts as hundredths, and any other unit passes to the result."""

from collections.abc import Callable
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Context, Decimal, Overflow
from functools import wraps
from math import factorial as whole_factorial
from math import floor

from tool_receipts.calculations.quantity import CalculationError, Operation, Quantity, rounded

PERCENT = "%"
MOST_DIGITS = 36
"""Of a result, before the decimal point. As many zeros after it are too small."""

_KEPT = Context(prec=50, rounding=ROUND_HALF_UP)
_SURE = Context(prec=44, rounding=ROUND_HALF_UP)
_MOST_PLACES = 12


class ZeroDivisorError(CalculationError):
    pass


class OutOfRangeError(CalculationError):
    pass


def sure_digits(number: Decimal) -> Decimal:
    """Without the last digits, where earlier steps' rounding shows: a third, times three, is 1."""
    return number.normalize(_SURE)


def bounded(operation: Callable[..., Quantity]) -> Operation:
    """Keeps a result to fifty digits, and refuses one that is too large or too small to write out."""

    @wraps(operation)
    def run(*operands: Quantity) -> Quantity:
        try:
            result, unit = operation(*operands)
        except Overflow:
            raise OutOfRangeError("the result is out of range") from None
        if not result.is_finite() or (result and abs(result.adjusted()) >= MOST_DIGITS):
            raise OutOfRangeError("the result is out of range")
        return Quantity(result.normalize(_KEPT) or Decimal(0), unit)

    return run


def plain(quantity: Quantity) -> Decimal:
    return quantity.number / 100 if quantity.unit == PERCENT else quantity.number


def quotient(dividend: Decimal, divisor: Decimal) -> Decimal:
    if not divisor:
        raise ZeroDivisorError("division by zero")
    return dividend / divisor


def in_per_cent(share: Decimal) -> Quantity:
    return Quantity(share * 100, PERCENT)


def _unit_of(*quantities: Quantity) -> str | None:
    units = {quantity.unit for quantity in quantities} - {None, PERCENT}
    if len(units) > 1:
        raise CalculationError("the inputs are in different units")
    return next(iter(units), None)


def _like(quantities: tuple[Quantity, ...], result: Decimal) -> Quantity:
    if all(quantity.unit == PERCENT for quantity in quantities):
        return in_per_cent(result)
    return Quantity(result, _unit_of(*quantities))


def add(*terms: Quantity) -> Quantity:
    return _like(terms, sum(map(plain, terms), Decimal()))


def subtract(first: Quantity, second: Quantity) -> Quantity:
    return _like((first, second), plain(first) - plain(second))


def distance(first: Quantity, second: Quantity) -> Quantity:
    return _like((first, second), abs(plain(first) - plain(second)))


def multiply(first: Quantity, second: Quantity) -> Quantity:
    if {first.unit, second.unit}.isdisjoint((None, PERCENT)):
        raise CalculationError("two amounts cannot be multiplied")
    return _like((first, second), plain(first) * plain(second))


def divide(dividend: Quantity, divisor: Quantity) -> Quantity:
    unit, share = _unit_of(dividend, divisor), quotient(plain(dividend), plain(divisor))
    if dividend.unit == PERCENT and divisor.unit is None:
        return in_per_cent(share)
    return Quantity(share, None if divisor.unit == unit else unit)


def remainder(dividend: Quantity, divisor: Quantity) -> Quantity:
    """With the divisor's sign, as a spreadsheet's MOD has it."""
    wholes = floor(quotient(dividend.number, divisor.number))
    return Quantity(dividend.number - wholes * divisor.number, dividend.unit)


def power(base: Quantity, exponent: Quantity) -> Quantity:
    if not base.number and exponent.number < 0:
        raise ZeroDivisorError("division by zero")
    result = plain(base) ** plain(exponent)
    if base.number and not result:
        raise OutOfRangeError("the result is out of range")
    return Quantity(result)


def root(radicand: Quantity, degree: Quantity) -> Quantity:
    number, exponent = plain(radicand), quotient(Decimal(1), degree.number)
    return Quantity(-((-number) ** exponent) if number < 0 and degree.number % 2 == 1 else number**exponent)


def logarithm(number: Quantity, base: Quantity | None = None) -> Quantity:
    if number.number <= 0 or (base and base.number <= 0):
        raise CalculationError("only a positive number has a logarithm")
    return Quantity(quotient(plain(number).ln(), base.number.ln()) if base else plain(number).ln())


def factorial(count: Quantity) -> Quantity:
    if count.number > MOST_DIGITS:
        raise OutOfRangeError("the result is out of range")
    if count.number % 1:
        raise CalculationError("only a whole number has a factorial")
    return Quantity(Decimal(whole_factorial(int(count.number))))


def mean(*values: Quantity) -> Quantity:
    return _like(values, sum(map(plain, values), Decimal()) / len(values))


def median(*values: Quantity) -> Quantity:
    ordered, middle = sorted(map(plain, values)), len(values) // 2
    return _like(values, (ordered[middle] + ordered[~middle]) / 2)


def percent_of(part: Quantity, whole: Quantity) -> Quantity:
    _unit_of(part, whole)
    return in_per_cent(quotient(plain(part), plain(whole)))


def percent_change(earlier: Quantity, later: Quantity) -> Quantity:
    """Of the earlier value's size, so that a smaller loss is growth."""
    _unit_of(earlier, later)
    return in_per_cent(quotient(plain(later) - plain(earlier), abs(plain(earlier))))


def before_rise(result: Quantity, rise: Quantity) -> Quantity:
    return Quantity(quotient(result.number, 1 + plain(rise)), result.unit)


def before_cut(result: Quantity, cut: Quantity) -> Quantity:
    return Quantity(quotient(result.number, 1 - plain(cut)), result.unit)


def round_to(figure: Quantity, places: Quantity) -> Quantity:
    if places.number % 1 or abs(places.number) > _MOST_PLACES:
        raise OutOfRangeError("too many places")
    return Quantity(rounded(sure_digits(figure.number), int(places.number)), figure.unit)


def whole_part(figure: Quantity) -> Quantity:
    return Quantity(sure_digits(figure.number).to_integral_value(ROUND_DOWN), figure.unit)


def rounded_up(figure: Quantity) -> Quantity:
    return Quantity(sure_digits(figure.number).to_integral_value(ROUND_UP), figure.unit)


def convert_unit(amount: Quantity, factor: Quantity) -> Quantity:
    """`factor` is a units receipt's value. It divides last, so that an exact result stays exact."""
    source, target = (factor.unit or "").split(" → ")
    if amount.unit != source:
        raise CalculationError(f"the amount is not in {source}")
    times, plus, over = (Decimal(factor.value[name]) for name in ("multiply_by", "add", "divide_by"))
    return Quantity((amount.number * times + plus) / over, target)


OPERATIONS: dict[str, Operation] = {
    operation.__name__: bounded(operation)
    for operation in (
        add, subtract, distance, multiply, divide, remainder, power, root, logarithm, factorial, mean, median,
        percent_of, percent_change, before_rise, before_cut, round_to, whole_part, rounded_up, convert_unit,
    )
}  # fmt: skip
