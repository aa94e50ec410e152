"""Reads a line's date, amount and currency. What one cell leaves open, the rest of its column may settle."""

import datetime as dt
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, Literal

from tool_receipts.errors import RequestError
from tool_receipts.normalize.currencies import read_currency
from tool_receipts.normalize.money_units import Unit, read_unit
from tool_receipts.normalize.printed import is_nil, read_printed
from tool_receipts.normalize.saved_tables import (
    DAY_FIRST,
    cell_date,
    has_short_year,
    needed_reading,
    short_year_first,
    year_could_be_first,
)
from tool_receipts_local.ledgers.columns import Columns
from tool_receipts_local.ledgers.files import Formatted, Ledger, Row
from tool_receipts_local.ledgers.rates import LineError
from tool_receipts_local.office.number_formats import SAMPLE_POWER, sample, unsaid_power

DateOrder = Literal["dmy", "mdy", "ymd"]
DecimalMark = Literal["point", "comma"]

_PLAIN = re.compile(r"-?(?:[0-9]{1,18}(?:\.[0-9]{1,2})?|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}\.[0-9]{1,2})")
"""The usual amounts, which can be read in only one way."""
_CODE_AND_NAME = re.compile(r"[()（）/]|\s-\s|(?<=^[A-Z]{3})[\s-]*(?=[^A-Z])")
_AROUND_DIGITS = re.compile(r"(\D*)([0-9][0-9,'’ ]*)(?:\.[0-9]*)?(\D*)")
_MARK = re.compile(r"^\s*(cr|dr|借|贷)(?![a-z])\.?|(?<![a-z])\(?(cr|dr|借|贷)\.?\)?\s*$", re.IGNORECASE)
_MOST_DIGITS = 18
_SPELLINGS_KEPT = 1 << 14


@lru_cache(maxsize=_SPELLINGS_KEPT)
def _dates(cell: Any) -> tuple[dt.date | None, dt.date | None]:
    """With the day first, and with the month first."""
    if isinstance(cell, dt.date):
        day = cell.date() if isinstance(cell, dt.datetime) else cell
        return day, day
    return cell_date(str(cell), day_first=True), cell_date(str(cell), day_first=False)


def is_date(cell: Any) -> bool:
    return any(_dates(cell))


def unmarked(cell: Any) -> tuple[Any, str]:
    """Parts "200.00 CR" into its amount and its mark."""
    found = _MARK.search(cell) if type(cell) is str else None
    return (cell.replace(found[0], "", 1), found[1] or found[2]) if found else (cell, "")


def _amounts(cell: Any) -> tuple[Decimal | None, Decimal | None]:
    printed = read_printed(unmarked(cell)[0].strip()) if isinstance(cell, str) else None
    return (printed.with_point, printed.with_comma) if printed else (None, None)


@lru_cache(maxsize=_SPELLINGS_KEPT)
def codes_named(name: str) -> frozenset[str]:
    """Also of "USD - US Dollar" and 美元（USD）, whose parts must agree."""
    if name == "GBp":  # Pence, as brokers write them.
        return frozenset()
    parts = [name] if read_currency(name) else filter(str.strip, _CODE_AND_NAME.split(name))
    meanings = [frozenset(("CNY",) if part.strip() == "元" else read_currency(part)) for part in parts]
    return frozenset.intersection(*meanings) if meanings else frozenset()


def currency_named(name: str) -> str:
    codes = codes_named(name.strip())
    if len(codes) != 1:
        raise LineError(f"{name!r} could be several currencies" if codes else f"{name!r} is no currency")
    return next(iter(codes))


def _as_shown(number: float) -> Decimal:
    """A workbook keeps 0.1 + 0.2 to seventeen digits, and shows fifteen."""
    return Decimal(f"{number:.15g}")


@lru_cache(maxsize=_SPELLINGS_KEPT)
def _unit_shown(sampled: str) -> Unit:
    """The stored number's: in a format that divides by a million and adds an M, it is in whole units."""
    parts = _AROUND_DIGITS.fullmatch(sampled)
    before, whole, after = (part.strip("-−+()（） \xa0") for part in parts.groups()) if parts else ("", "", sampled)
    if not (words := before + after):
        return Unit()
    unit, power = read_unit(f"{before} {after}"), None
    if unit.currency or after.isalpha():
        # A lone K is read as a scale only after a sign, and a lone 万 only in brackets.
        power = read_unit(f"${after} ({after})").power
    leading, trailing = codes_named(before), codes_named(after)
    is_read = (not before or leading) and (not after or trailing or power is not None)
    if not (parts and is_read) or (leading and trailing and leading.isdisjoint(trailing)):
        raise LineError(f"{words!r} in the amount's format is not understood")
    divided_by = SAMPLE_POWER + 1 - sum(map(str.isdigit, whole))
    if power is not None and power < divided_by:
        raise LineError(f"the amount's format shows it smaller than {words!r} says")
    return Unit(
        unit.words,
        None if power is None else power - divided_by,
        unit.currency or (words if codes_named(words) else ""),
    )


def _stated_unit(ledger: Ledger, columns: Columns) -> Unit:
    """By the amounts' heading, as in 金额（万美元）, or by a line above the header that gives a scale."""
    headings = [columns.headings[at] for at in columns.amounts]
    unit, *others = (Unit() if heading.lower() == "amount" else read_unit(heading) for heading in headings)
    if any((other.power, other.currency) != (unit.power, unit.currency) for other in others):
        raise RequestError(f"{headings[0]!r} and {headings[1]!r} must state the same currency and scale")
    if columns.above:
        from tool_receipts_local.indexing.unit_lines import unit_stated_in

        titles = (unit_stated_in(" ".join(map(str, row)).strip()) for row in islice(ledger.rows(), columns.above))
        unit = next((unit.within(title) for title in titles if title.power), unit)
    return unit


class Cells:
    def __init__(self, ledger: Ledger, columns: Columns, order: DateOrder | None, mark: DecimalMark | None) -> None:
        self._ledger, self._columns, self._order, self._mark = ledger, columns, order, mark
        self.unit = unit = _stated_unit(ledger, columns)
        self._hidden_power = max(map(ledger.power_hidden_in, columns.amounts)) if unit.power else 0

    def rows(self) -> Iterator[Row]:
        """Those below the header, at least as wide as it."""
        width = len(self._columns.header)
        return (row + [""] * (width - len(row)) for row in islice(self._ledger.rows(), self._columns.above + 1, None))

    def _column(self, *places: int) -> Iterator[Any]:
        return (row[at] for row in self.rows() for at in places)

    @cached_property
    def _date_reading(self) -> int | None:
        return needed_reading(map(_dates, self._column(self._columns.date)))

    @cached_property
    def _year_could_be_first(self) -> bool:
        return year_could_be_first(map(str, self._column(self._columns.date)))

    @cached_property
    def _amount_reading(self) -> int | None:
        if self._mark:
            return int(self._mark == "comma")
        needed = needed_reading(map(_amounts, self._column(*self._columns.amounts)))
        # Where the comma is the decimal mark, spreadsheets do not part cells with it.
        return 0 if needed is None and self._ledger.separator == "," else needed

    def date(self, cell: Any) -> dt.date:
        if not (day := self._as_ordered(cell) if self._order else self._as_its_column_shows(cell)):
            raise LineError(f"{str(cell)!r} is no date" if str(cell).strip() else "it has no date")
        return day

    def _as_ordered(self, cell: Any) -> dt.date | None:
        day_first, month_first = _dates(cell)
        if self._order != "ymd":
            return day_first if self._order == "dmy" else month_first
        return short_year_first(cell) if has_short_year(str(cell)) else day_first if day_first == month_first else None

    def _as_its_column_shows(self, cell: Any) -> dt.date | None:
        if has_short_year(str(cell)) and self._year_could_be_first:
            raise LineError(f"the date {cell!r} could begin with its year: give --date-order")
        readings = day_first, month_first = _dates(cell)
        if not (day_first and month_first and day_first != month_first):
            return day_first or month_first
        reading = 0 if self._date_reading is None and DAY_FIRST.match(cell) else self._date_reading
        if reading is None:
            raise LineError(f"the date {cell!r} could be {day_first} or {month_first}: give --date-order")
        return readings[reading]

    def amount(self, cell: Any) -> tuple[Decimal, str]:
        """In whole units, with any currency that the cell itself names."""
        if type(cell) is str and _PLAIN.fullmatch(cell):
            value = Decimal(cell.replace(",", ""))
            return (value * 10 ** self._stated_power(cell) if self.unit.power else value), ""
        if type(cell) in (int, float):
            value, unit = _as_shown(cell), Unit()
        elif isinstance(cell, Formatted):
            value, unit = _as_shown(cell.number), _unit_shown(sample(cell.number, cell.code))
        else:
            value, unit = self._printed(str(cell))
        value *= 10 ** (self._stated_power(cell) if unit.power is None else unit.power)
        if not value.is_finite() or abs(value.adjusted()) >= _MOST_DIGITS:
            raise LineError(f"an amount can have at most {_MOST_DIGITS} digits")
        return value, unit.currency

    def _stated_power(self, cell: Any) -> int:
        """The heading's scale is that of the number shown, which the cell's format may already have divided."""
        if not self.unit.power:
            return 0
        hidden = unsaid_power(cell.code) if isinstance(cell, Formatted) else 0
        if hidden < self._hidden_power or hidden > self.unit.power:
            raise LineError("the amount's format has another scale than its column")
        return self.unit.power - hidden

    def _printed(self, cell: str) -> tuple[Decimal, Unit]:
        printed = read_printed(cell.strip())
        if printed is None and is_nil("".join(cell.split())):
            return Decimal(), Unit()
        if printed is None or "%" in printed.marks:
            raise LineError(f"{cell!r} is no amount" if cell.strip() else "it has no amount")
        unit = read_unit(f"{printed.marks} {printed.rest}") if printed.marks or printed.rest else Unit()
        if printed.rest and not (codes_named(printed.rest) or printed.rest == unit.words):
            raise LineError(f"{printed.rest!r} after the amount is not understood")
        readings = [value for value in (printed.with_point, printed.with_comma) if value is not None]
        if len(set(readings)) == 1:
            return readings[0], unit
        if self._amount_reading is None:
            raise LineError(f"the amount {cell!r} could be {readings[0]} or {readings[1]}: give --decimal")
        return readings[self._amount_reading], unit

    @staticmethod
    @lru_cache(maxsize=_SPELLINGS_KEPT)
    def currency(cell: str, *others: str) -> str:
        """The one that the currency's cell, the amount's and the heading all allow."""
        names = [name for name in (cell.strip(), *others) if name]
        if not names:
            raise LineError("it names no currency")
        allowed = frozenset.intersection(*map(codes_named, names))
        if not allowed and all(map(codes_named, names)):
            raise LineError(f"its currency is given as {' and as '.join(names)}")
        return next(iter(allowed)) if len(allowed) == 1 else currency_named(names[0])
