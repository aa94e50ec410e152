"""The values that operations take and give."""

from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal, InvalidOperation
from functools import lru_cache
from typing import Any, NamedTuple

EXACT = Context(prec=60, rounding=ROUND_HALF_UP)
"""Wide enough that only an operation's own rounding shows in its result."""
_DERIVED = Context(prec=10, rounding=ROUND_HALF_UP)


class CalculationError(Exception):
    pass


def to_decimal(value: object) -> Decimal:
    """A float's shortest spelling is the digits that were published."""
    # Zero is left out since the cache could not tell its two signs apart.
    return _of_float(value) if type(value) is float and value else _as_spelt(value)


def _as_spelt(value: object) -> Decimal:
    try:
        number = Decimal(str(value))
    except InvalidOperation:
        raise CalculationError("an input is not a number") from None
    if not number.is_finite():
        raise CalculationError("an input is not a number")
    return number


_of_float = lru_cache(maxsize=2048)(_as_spelt)
"""A period's mean, high and low each read the same rates."""


def rounded(number: Decimal, places: int) -> Decimal:
    return number.quantize(_last_place(places), context=EXACT)


@lru_cache(maxsize=64)
def _last_place(places: int) -> Decimal:
    return Decimal(1).scaleb(-places)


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
