"""Goes through a ledger once, adding its columns to each line."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Context, Decimal, localcontext
from functools import lru_cache
from itertools import islice
from typing import Any

from tool_receipts.calculations.quantity import EXACT
from tool_receipts_local.ledgers.cells import Cells
from tool_receipts_local.ledgers.columns import Columns, dated_totals, is_a_total
from tool_receipts_local.ledgers.files import Ledger, Row, Write
from tool_receipts_local.ledgers.rates import LineError, Rate, Rates, minor_unit_of

ADDED = ["rate", "rate_date", "converted", "receipt", "status"]
ADDED_AT = ["rate_at", "rate_date_at", "value_at", "receipt_at", "gain"]
CONVERTED = "converted"
ARITHMETIC = Context(prec=EXACT.prec - 15, rounding=EXACT.rounding)
"""Narrower than a rate, so that an exact half cent stays one, as when an answer divides last."""
_QUOTES_KEPT = 1 << 15
_LINES_AT_A_TIME = 200
_FAILURES_NAMED = 5


@dataclass(slots=True)
class Total:
    lines: int = 0
    amount: Decimal = Decimal()
    converted: Decimal = Decimal()
    value_at: Decimal = Decimal()


@dataclass
class Summary:
    totals: dict[str, Total] = field(default_factory=lambda: defaultdict(Total))
    not_converted: int = 0
    first_failures: list[str] = field(default_factory=list)

    @property
    def converted(self) -> int:
        return sum(total.lines for total in self.totals.values())


@dataclass(slots=True)
class Quote:
    """All that lines of one day and currency share."""

    day: dt.date
    currency: str
    rate: Rate
    rate_at: Rate | None


def added_cells(amount: Decimal, quote: Quote, minor_unit: Decimal) -> Row:
    """To be called in the context ARITHMETIC."""
    rate, later = quote.rate, quote.rate_at
    converted = (amount * rate.exact).quantize(minor_unit)
    cells = [rate.shown, rate.day, converted, rate.receipt, CONVERTED]
    if later:
        value = (amount * later.exact).quantize(minor_unit)
        cells += [later.shown, later.day, value, later.receipt, value - converted]
    return cells


class Conversion:
    def __init__(
        self, ledger: Ledger, columns: Columns, cells: Cells, rates: Rates, *, held: str = "", at: dt.date | None = None
    ) -> None:
        """`held` is the currency of the lines that name none. `at` is a day on which to value every line again."""
        self._ledger, self._columns, self._cells, self._rates = ledger, columns, cells, rates
        self._held, self.at = held, at
        self._minor_unit = minor_unit_of(rates.target)
        self._quote = lru_cache(maxsize=_QUOTES_KEPT)(self._find_quote)
        self._day = lru_cache(maxsize=_QUOTES_KEPT)(cells.date)
        self.added = ADDED + ADDED_AT if at else ADDED
        self.summary = Summary()

    def run(self, write: Write, schedule: Write | None, report: Callable[[int], None]) -> None:
        rows, above = self._ledger.rows(), self._columns.above
        write([*islice(rows, above), next(rows) + self.added])
        numbered = enumerate(rows, start=above + 2)
        with localcontext(ARITHMETIC):
            while batch := list(islice(numbered, _LINES_AT_A_TIME)):
                scheduled: list[Row] = []
                self._convert(batch, scheduled if schedule else None)
                write([row for _, row in batch])
                if schedule:
                    schedule(scheduled)
                report(batch[-1][0] - above - 1)

    def _convert(self, batch: list[tuple[int, Row]], scheduled: list[Row] | None) -> None:
        """Adds its cells to each row. This loop is most of a long ledger's time."""
        _, header, date_at, amount_at, currency_at = self._columns
        width, totals, read_amount = len(header), self.summary.totals, self._cells.amount
        is_a_line = dated_totals().isdisjoint
        for line, row in batch:
            try:
                if not is_a_line(row):
                    raise LineError("it is a total")
                if len(row) != width:
                    row += [""] * (width - len(row))
                    if any(row[width:]):
                        raise LineError("it has more cells than the header")
                amount, named = read_amount(row[amount_at])
                quote = self._quote(row[date_at], "" if currency_at is None else row[currency_at], named)
            except LineError as error:
                added = self._unconverted(line, row[:width], error)
                if scheduled is not None and added:
                    scheduled.append([line, "", "", "", *added, *row[:width]])
            else:
                added = added_cells(amount, quote, self._minor_unit)
                total = totals[quote.currency]
                total.lines += 1
                total.amount += amount
                total.converted += added[2]
                if self.at:
                    total.value_at += added[7]
                if scheduled is not None:
                    scheduled.append([line, quote.day, amount, quote.currency, *added, *row[:width]])
            row[width:width] = added

    def _find_quote(self, date: Any, currency: Any, named_by_amount: str) -> Quote:
        day, cells = self._day(date), self._cells
        # A heading's bare 元 or $ gives the scale, and leaves the currency to a column that has it.
        heading = cells.unit.currency if cells.unit.has_code or not (currency or self._held) else ""
        code = cells.currency(str(currency).strip() or self._held, named_by_amount, heading)
        return Quote(day, code, self._rates.on(code, day), self._rates.on(code, self.at) if self.at else None)

    def _unconverted(self, line: int, cells: Row, error: LineError) -> Row:
        if not any(str(cell).strip() for cell in cells):
            return []
        status = f"not converted: {error}"
        is_total = not dated_totals().isdisjoint(cells) or (is_a_total(cells) and not self._has_a_date(cells))
        if cells == self._columns.header or is_total:
            status = "skipped: a heading or a total"
        else:
            self.summary.not_converted += 1
            if len(self.summary.first_failures) < _FAILURES_NAMED:
                self.summary.first_failures.append(f"line {line}: {error}")
        return [status if name == "status" else "" for name in self.added]

    def _has_a_date(self, cells: Row) -> bool:
        return any(map(str.isdigit, str(cells[self._columns.date])))
