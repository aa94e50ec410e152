"""The values that operations take and give."""

from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal, InvalidOperation
from typing import Any, NamedTuple

EXACT = Context(prec=60, rounding=ROUND_HALF_UP)
"""Wide enough that only an operation's own rounding shows in its result."""
_DERIVED = Context(prec=10, rounding=ROUND_HALF_UP)


class CalculationError(Exception):
    pass


def to_decimal(value: object) -> Decimal:
    """A float's shortest spelling is the digits that were published."""
    try:
        number = Decimal(str(value))
    except InvalidOperation:
        raise CalculationError("an input is not a number") from None
    if not number.is_finite():
        raise CalculationError("an input is not a number")
    return number


def rounded(number: Decimal, places: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-places), context=EXACT)


def significant(number: Decimal) -> Decimal:
    """Ten significant digits, as for a derived rate."""
    return number.normalize(_DERIVED)


class Quantity(NamedTuple):
    value: Any
    """A scalar, an object, or a list of them."""
    unit: str | None = None

    @property
    def number(self) -> Decimal:
        return to_decimal(self.value)

    @property
    def numbers(self) -> list[Decimal]:
        """A null is not zero, so it is an error here."""
        return [to_decimal(value) for value in self.value] if isinstance(self.value, list) else [self.number]


Operation = Callable[..., Quantity]


def common_unit(*quantities: Quantity) -> str | None:
    units = {quantity.unit for quantity in quantities}
    if len(units) != 1:
        raise CalculationError(f"cannot combine {' with '.join(sorted(unit or 'no unit' for unit in units))}")
    return units.pop()
