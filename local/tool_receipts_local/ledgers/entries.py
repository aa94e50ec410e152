"""Tells a ledger's entries from its totals, balances, headings and notes."""

import re
from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import islice

from tool_receipts.normalize.money_units import read_unit
from tool_receipts.normalize.printed import is_number
from tool_receipts_local.ledgers.cells import Cells, codes_named, is_date
from tool_receipts_local.ledgers.columns import Columns, is_headed, is_void
from tool_receipts_local.ledgers.files import Ledger, Row
from tool_receipts_local.ledgers.labels import Certainty, Label, labels_in, words_of
from tool_receipts_local.ledgers.rates import LineError

_BREAKS_KEPT = 30
_ROWS_FOR_ACCOUNTS = 2_000
_FIGURE = re.compile(r"(?<![\d.])\d+[.,]\d\d(?![\d.])")
_BEGINS_AS_A_DATE = re.compile(r"\s*\d+[-/.年]\w+[-/.月]\d")


@dataclass(slots=True)
class Total:
    lines: int = 0
    amount: Decimal = Decimal()
    converted: Decimal = Decimal()
    value_at: Decimal = Decimal()


class Entries:
    def __init__(self, ledger: Ledger, columns: Columns, cells: Cells, totals: Mapping[str, Total]) -> None:
        """`totals` is of the lines converted so far, by currency."""
        self._ledger, self._columns, self._cells, self._converted = ledger, columns, cells, totals
        self._failed: dict[str, Total] = defaultdict(Total)
        self._breaks: deque[tuple[dict[str, Total], Decimal]] = deque(maxlen=_BREAKS_KEPT)
        self._last_entry = ""
        self.statuses = [at for at, heading in enumerate(columns.headings) if is_headed(heading, "status")]

    def void_status(self, row: Row) -> str:
        """The cell that says that no money moved."""
        return next((str(row[at]) for at in self.statuses if is_void(row[at])), "")

    def count_failed(self, amount: Decimal, code: str) -> None:
        """The ledger's own totals hold a line that could not be converted."""
        self._failed[code].lines += 1
        self._failed[code].amount += amount

    def mark_break(self, carried: Decimal = Decimal()) -> None:
        """A total may run from here, and a balance from what is carried here."""
        self._breaks.append((self._so_far(), carried))

    def _so_far(self) -> dict[str, Total]:
        """By currency, and under "" all of them added as they stand."""
        sums: dict[str, Total] = defaultdict(Total)
        for code, total in (*self._converted.items(), *self._failed.items()):
            for key in {code, ""}:
                sums[key].lines += total.lines
                sums[key].amount += total.amount
        return sums

    def _lines_summed(self, amount: Decimal) -> int:
        """How many lines, from the top or from a break down to here, add up to this."""
        lines, sums = 0, self._so_far()
        for start, carried in [({}, Decimal()), *self._breaks]:
            for code, total in sums.items():
                before = start.get(code) or Total()
                run = total.amount - before.amount
                if abs(amount) in (abs(run), abs(run + carried)):
                    lines = max(lines, total.lines - before.lines)
        return lines

    @cached_property
    def _accounts(self) -> set[str]:
        top = islice(self._ledger.rows(), _ROWS_FOR_ACCOUNTS)
        return set(map(words_of, {cell for row in top for cell in row if type(cell) is str})) - {""}

    def label(self, row: Row) -> Label | None:
        """The row's surest, weighed by what stands beside it."""
        if not (labels := labels_in(row)):
            return None
        columns, at = self._columns, max(labels, key=labels.__getitem__)
        label, read = labels[at], {*labels, columns.date, columns.currency, *columns.amounts}
        others = (str(cell) for place, cell in enumerate(row) if place not in read)
        is_described = any(len(words_of(cell)) > 1 for cell in others)
        is_bare = label.certainty == Certainty.LIKELY and not label.rest
        heading = "".join(columns.headings[at : at + 1])
        if len(columns.amounts) > 1 and all(re.search("[1-9]", str(row[place])) for place in columns.amounts):
            # An entry is seldom on both sides.
            return label._replace(certainty=max(label.certainty, Certainty.LIKELY))
        if is_described and is_bare and not is_headed(heading, "description"):
            return label._replace(certainty=Certainty.POSSIBLE)
        if is_described and is_headed(heading, "note"):
            return label._replace(certainty=min(label.certainty, Certainty.LIKELY))
        if label.certainty == Certainty.POSSIBLE and label.kind == "total" and label.rest in self._accounts:
            return label._replace(certainty=Certainty.LIKELY)
        return label

    def is_a_total(self, row: Row, label: Label, amount: Decimal | None) -> bool:
        """Or a balance. Raises LineError where neither its words nor its amount settle that."""
        is_dated, is_likely = is_date(row[self._columns.date]), label.certainty == Certainty.LIKELY
        if label.certainty == Certainty.SURE or not (is_dated or (label.rest and not is_likely)):
            return True
        if not amount:
            return is_likely or not is_dated
        summed = self._lines_summed(amount)
        # One line is no proof of a balance: a deposit is often half.
        if summed > 1 or (summed and ((is_likely and label.kind != "remainder") or not is_dated)):
            return True
        # Two fills of a tank may cost the same.
        if is_likely or (summed and label.text != self._last_entry):
            raise LineError(f"{label.text!r} could be an entry, or a total or balance: reword it or take it out")
        self._last_entry = label.text
        return False

    def is_a_bare_sum(self, row: Row, amount: Decimal) -> bool:
        """Whether a row with no date and no words only adds up the lines above."""
        columns = self._columns
        words = (cell for at, cell in enumerate(row) if at != columns.currency and not is_number(str(cell).strip()))
        is_bare = not str(row[columns.date]).strip() and not any(str(cell).strip("- ") for cell in words)
        is_telling = any(is_headed(heading, "description") for heading in columns.headings)
        return is_bare and is_telling and (not amount or self._lines_summed(amount) > 1)

    def is_text(self, row: Row) -> bool:
        """A heading, a note or a signature: nothing in it was meant as an entry, or changes how entries are read."""
        columns, texts = self._columns, [str(cell).strip() for cell in row]
        if (filled := list(filter(None, texts))) in self._top:
            return True
        currency = "" if columns.currency is None else texts[columns.currency]
        has_a_figure = any(is_number(text) or _FIGURE.search(text) for text in filled) or any(
            re.match(r"[^:：]*\d", texts[at]) for at in columns.amounts if not re.search("[页頁]|[Pp]age", texts[at])
        )
        is_dated = is_date(row[columns.date]) or _BEGINS_AS_A_DATE.match(texts[columns.date])
        if has_a_figure or is_dated or (currency and codes_named(currency)):
            return False
        unit = read_unit(" ".join(filled))
        states_a_unit = (unit.power or 0) != (self._cells.unit.power or 0) and unit.power is not None
        is_another_header = len(set(filled) & set(columns.headings)) > 1
        return not (states_a_unit or is_another_header or (unit.currency and columns.currency is None))

    @cached_property
    def _top(self) -> list[list[str]]:
        """The titles and the header, which each printed page may repeat."""
        columns = self._columns
        has_subheadings = columns.headings != list(map(str, columns.header))
        rows = islice(self._ledger.rows(), columns.above + 1 + has_subheadings)
        return [[text for cell in row if (text := str(cell).strip())] for row in rows]
