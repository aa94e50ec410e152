"""Goes through a ledger once, adding its columns to each line."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Context, Decimal, localcontext
from functools import lru_cache
from itertools import islice
from typing import Any

from tool_receipts.calculations.quantity import EXACT
from tool_receipts_local.ledgers.cells import Cells
from tool_receipts_local.ledgers.columns import Columns
from tool_receipts_local.ledgers.entries import Entries, Total
from tool_receipts_local.ledgers.files import Ledger, Row, Write
from tool_receipts_local.ledgers.labels import may_hold_a_label
from tool_receipts_local.ledgers.rates import LineError, Rate, Rates, minor_unit_of
from tool_receipts_local.ledgers.sides import Sides

ADDED = ["rate", "rate_date", "converted", "receipt", "status"]
ADDED_AT = ["rate_at", "rate_date_at", "value_at", "receipt_at", "gain"]
CONVERTED = "converted"
ARITHMETIC = Context(prec=EXACT.prec - 15, rounding=EXACT.rounding)
"""Narrower than a rate, so that an exact half cent stays one, as when an answer divides last."""
_QUOTES_KEPT = 1 << 15
_LINES_AT_A_TIME = 200
_LINES_NAMED = 5


@dataclass
class Summary:
    totals: dict[str, Total] = field(default_factory=lambda: defaultdict(Total))
    not_converted: int = 0
    first_failures: list[str] = field(default_factory=list)
    left_out: int = 0
    """Totals and balances."""
    first_left_out: list[str] = field(default_factory=list)
    first_like_totals: list[str] = field(default_factory=list)
    """Entries whose words could have been a total's."""
    texts: int = 0
    """Headings and notes."""
    signs: str = ""
    """The convention, if the ledger has debits and credits."""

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


class NoEntryError(LineError):
    """The row is a total or a balance, with this label."""


class Conversion:
    def __init__(
        self,
        ledger: Ledger,
        columns: Columns,
        cells: Cells,
        sides: Sides,
        rates: Rates,
        *,
        held: str = "",
        at: dt.date | None = None,
    ) -> None:
        """`held` is the currency of the lines that name none. `at` is a day on which to value every line again."""
        self._ledger, self._columns, self._cells, self._rates = ledger, columns, cells, rates
        self._sides, self._held, self.at = sides, held, at
        self._minor_unit = minor_unit_of(rates.target)
        self._quote = lru_cache(maxsize=_QUOTES_KEPT)(self._find_quote)
        self._day = lru_cache(maxsize=_QUOTES_KEPT)(cells.date)
        self.added = ADDED + ADDED_AT if at else ADDED
        self.summary = Summary()
        self._entries = Entries(ledger, columns, cells, self.summary.totals)

    def run(self, write: Write, schedule: Write | None, report: Callable[[int], None]) -> None:
        rows, above = self._ledger.rows(), self._columns.above
        write([*islice(rows, above), self._columns.header + self.added])
        numbered = enumerate(islice(rows, 1, None), start=above + 2)
        with localcontext(ARITHMETIC):
            while batch := list(islice(numbered, _LINES_AT_A_TIME)):
                scheduled: list[Row] = []
                self._convert(batch, scheduled if schedule else None)
                write([row for _, row in batch])
                if schedule:
                    schedule(scheduled)
                report(batch[-1][0] - above - 1)
        self.summary.signs = self._sides.convention

    def _convert(self, batch: list[tuple[int, Row]], scheduled: list[Row] | None) -> None:
        """Adds its cells to each row. This loop is most of a long ledger's time."""
        _, header, date_at, amount_at, currency_at, *_ = self._columns
        width, totals, read_amount = len(header), self.summary.totals, self._cells.amount
        has_labels, is_plain = may_hold_a_label([row for _, row in batch]), self._sides.is_plain
        checks_every_row = has_labels or bool(self._entries.statuses)
        for line, row in batch:
            try:
                if checks_every_row or len(row) != width:
                    self._check(line, row, width, has_labels=has_labels)
                try:
                    amount, named = read_amount(row[amount_at]) if is_plain else self._sides.amount(row)
                except LineError:
                    # Among plain amounts, one may be marked CR.
                    amount, named = self._sides.amount(row)
                quote = self._quote(row[date_at], "" if currency_at is None else row[currency_at], named)
            except LineError as error:
                added = self._unconverted(line, row, error)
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

    def _check(self, line: int, row: Row, width: int, *, has_labels: bool) -> None:
        """Pads the row, and raises LineError unless it is an entry that fits the header."""
        row += [""] * (width - len(row))
        label = self._entries.label(row) if has_labels else None
        if label and self._entries.is_a_total(row, label, self._amount_if_any(row)):
            raise NoEntryError(repr(label.text))
        if label and len(self.summary.first_like_totals) < _LINES_NAMED:
            self.summary.first_like_totals.append(f"line {line} ({label.text!r})")
        if any(row[width:]):
            raise LineError("it has more cells than the header")
        if status := self._entries.void_status(row):
            raise LineError(f"its status is {status!r}: take it out, or clear that if it was paid")

    def _amount_if_any(self, row: Row) -> Decimal | None:
        """A total may give no side."""
        with suppress(LineError):
            return self._sides.amount(row)[0]
        with suppress(LineError):
            return self._cells.amount(row[self._columns.amount])[0]
        return None

    def _find_quote(self, date: Any, currency: Any, named_by_amount: str) -> Quote:
        day, code = self._day(date), self._currency(currency, named_by_amount)
        return Quote(day, code, self._rates.on(code, day), self._rates.on(code, self.at) if self.at else None)

    def _currency(self, cell: Any, named_by_amount: str) -> str:
        unit = self._cells.unit
        # A heading's bare 元 or $ gives the scale, and leaves the currency to a column that has it.
        heading = unit.currency if unit.has_code or not (cell or self._held) else ""
        return self._cells.currency(str(cell).strip() or self._held, named_by_amount, heading)

    def _unconverted(self, line: int, row: Row, error: LineError) -> Row:
        summary = self.summary
        if not any(str(cell).strip() for cell in row):
            self._entries.mark_break()
            return []
        amount = self._amount_if_any(row)
        if amount is not None and self._entries.is_a_bare_sum(row, amount):
            error = NoEntryError("no label")
        if isinstance(error, NoEntryError):
            status = "skipped: a total or a balance"
            summary.left_out += 1
            if summary.left_out <= _LINES_NAMED:
                summary.first_left_out.append(f"line {line} ({error})")
            self._entries.mark_break(amount or Decimal())
        elif self._entries.is_text(row):
            status = "skipped: a heading or a note"
            summary.texts += 1
            self._entries.mark_break()
        else:
            status = f"not converted: {error}"
            summary.not_converted += 1
            if summary.not_converted <= _LINES_NAMED:
                summary.first_failures.append(f"line {line}: {error}")
            self._count_failed(row)
        return [status if name == "status" else "" for name in self.added]

    def _count_failed(self, row: Row) -> None:
        with suppress(LineError):
            (amount, named), at = self._sides.amount(row), self._columns.currency
            self._entries.count_failed(amount, self._currency("" if at is None else row[at], named))
