"""A table as people save it: any separator, a title above the header, empty rows, numbers and dates spelt locally.

A column is read as a whole, since only its other cells tell what 1.234 or 01/02/2027 means.
"""

import csv
import datetime as dt
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import NamedTuple, TypeVar

from tool_receipts.normalize.printed import Printed, read_printed
from tool_receipts.normalize.text import fold

V = TypeVar("V")

_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950", "cp1252"]
_SEPARATORS = ",;\t|"
_ROWS_TO_JUDGE_BY = 50
_KEPT_AS_TEXT = re.compile(r'^="(.*)"$')
_TIME = re.compile(r"[ t]\d\d?:\d\d.*")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?|(\d\d)(\d\d))")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)")
_SHORT_YEAR = re.compile(r"\s*(\d\d)[-/.]\d\d?[-/.](\d\d?)(?!\d)")
DAY_FIRST = re.compile(r"\s*\d\d?\.\d\d?\.\d")
"""Nobody writes the month first with dots."""
_NAMED_MONTH = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y")
_SPREADSHEET_DAY = re.compile(r"[2-6]\d{4}")
_SPREADSHEET_EPOCH = dt.date(1899, 12, 30)


class TableError(ValueError):
    """The message names the line and the cause."""


class Row(NamedTuple):
    line: int
    cells: list[str]


def heading_key(heading: str) -> str:
    """The same for "Unit price", "unit_price" and "UNIT-PRICE"."""
    return re.sub(r"[\s_-]+", "", fold(heading))


@dataclass(frozen=True)
class SavedTable:
    header: list[str]
    rows: list[Row]
    """Those below the header that are not empty, each at least as wide as the header."""
    separator: str = ","

    def column(self, heading: str) -> int:
        found = [at for at, name in enumerate(self.header) if heading_key(name) == heading_key(heading)]
        if len(found) != 1:
            raise TableError(f"{'more than one' if found else 'no'} column is headed {heading!r}")
        return found[0]

    def numbers(self, column: int) -> list[Decimal | None]:
        """A value for each row: None where the cell is no number, and for all of a column in several currencies.

        Raises TableError if the decimal mark is unclear.
        """
        printed = [_bare_number(row.cells[column]) for row in self.rows]
        if len({(number.marks or number.rest).replace("元", "¥") for number in printed if number} - {""}) > 1:
            return [None] * len(printed)
        readings = [(number.with_point, number.with_comma) if number else (None, None) for number in printed]
        by_point, by_comma = ([reading[at] for reading in readings] for at in (0, 1))
        if by_point == by_comma or (self.separator == "," and by_point.count(None) == by_comma.count(None)):
            return by_point
        return self._settled(
            column, by_point, by_comma, "write it without a thousands separator, or with more decimals"
        )

    def dates(self, column: int) -> list[dt.date | None]:
        """A value for each row: None where the cell is no date. Raises TableError if day and month could be swapped."""
        cells = [row.cells[column] for row in self.rows]
        if year_could_be_first(cells):
            line, cell = next((row.line, row.cells[column]) for row in self.rows if has_short_year(row.cells[column]))
            raise TableError(f"line {line}: {cell!r} could begin with its year; write dates as 2027-01-31")
        day_first, month_first = ([cell_date(cell, day_first=first) for cell in cells] for first in (True, False))
        if day_first == month_first or any(map(DAY_FIRST.match, cells)):
            return day_first
        return self._settled(column, day_first, month_first, "write dates as 2027-01-31")

    def _settled(self, column: int, one: list[V | None], other: list[V | None], advice: str) -> list[V | None]:
        pairs = list(zip(one, other, strict=True))
        if (needed := needed_reading(pairs)) is not None:
            return (one, other)[needed]
        for row, (a, b) in zip(self.rows, pairs, strict=True):
            if a is not None and b is not None and a != b:
                raise TableError(f"line {row.line}: {row.cells[column]!r} could be {a} or {b}; {advice}")
        return [b if a is None else a for a, b in pairs]


def needed_reading(readings: Iterable[tuple[V | None, V | None]]) -> int | None:
    """Which of a column's two readings some cell needs, if no cell needs the other."""
    needs = {int(first is None) for first, second in readings if (first is None) != (second is None)}
    return needs.pop() if len(needs) == 1 else None


def encoding_of(content: bytes) -> str:
    if content.isascii() and b"\0" not in content:
        return "utf_8_sig"
    from charset_normalizer import from_bytes

    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0)
    # Its own first choice for a UTF-8 file with a single € in it can be Windows-1252.
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if best is None or str(best).count("\0") > 1 + len(content) // 100:
        raise TableError("it is not text in UTF-8, UTF-16, GB18030, Big5 or Windows-1252")
    return "utf_8_sig" if best.encoding == "utf_8" else best.encoding


def decoded(content: bytes) -> str:
    return content.decode(encoding_of(content))


def separator_of(text: str) -> str:
    return max(_SEPARATORS, key=lambda candidate: _regularity(text, candidate))


def read_table(content: bytes, wanted: Sequence[str] = ()) -> SavedTable:
    """Reads CSV. The header is the first row with all the `wanted` headings, or with none, the first full row."""
    text = decoded(content)
    separator = separator_of(text)
    return _table_of(_rows(text, separator, strict=True), wanted, separator)


def _table_of(lines: Iterable[Row], wanted: Sequence[str], separator: str) -> SavedTable:
    rows = [row for row in lines if any(row.cells)]
    if not rows:
        raise TableError("it is empty")
    keys, top = set(map(heading_key, wanted)), rows[:_ROWS_TO_JUDGE_BY]
    usual = Counter(sum(map(bool, row.cells)) for row in top[len(top) // 2 :]).most_common(1)[0][0]
    full = [at for at, row in enumerate(top) if sum(map(bool, row.cells)) >= usual]
    headed = [at for at, row in enumerate(top) if keys <= set(map(heading_key, row.cells))] if keys else full
    if not headed:
        raise TableError(f"no row has the headings {', '.join(wanted)}; it has {', '.join(top[full[0]].cells)[:200]}")
    header = rows[headed[0]].cells
    body = [Row(line, cells + [""] * (len(header) - len(cells))) for line, cells in rows[headed[0] + 1 :]]
    for row in body:
        if any(row.cells[len(header) :]):
            raise TableError(f"line {row.line} has more cells than the header; quote a cell that holds {separator!r}")
    return SavedTable(header, [row for row in body if row.cells != header], separator)


def _rows(text: str, separator: str, *, strict: bool = False) -> Iterable[Row]:
    """Unless it is strict, a quote that is left open swallows the rows below it."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 0
    try:
        for cells in reader:
            line = reader.line_num
            if cells and not cells[0].startswith(("sep=", "# ")):
                yield Row(line, [unwrapped(cell.strip()) for cell in cells])
    except csv.Error as error:
        raise TableError(f"line {line + 1}: {error}; is a quote left open?") from None


def unwrapped(cell: str) -> str:
    """="0012" is how a program keeps a spreadsheet from dropping the zeros."""
    return kept[1] if (kept := _KEPT_AS_TEXT.match(cell)) else cell


def _regularity(text: str, separator: str) -> tuple[float, bool]:
    """The share of rows that it gives the same width. `csv.Sniffer` is misled by titles and by 1,234."""
    widths = [len(row.cells) for row in islice(_rows(text, separator), _ROWS_TO_JUDGE_BY)]
    usual = max((widths.count(width) for width in set(widths) - {1}), default=0)
    # On a tie, the commas of 1,5;2,5 are decimal marks. A single column has no separator, and counts as commas.
    return (usual / len(widths), separator != ",") if usual else (0, separator == ",")


def _bare_number(cell: str) -> Printed | None:
    """With nothing but a currency's sign beside it."""
    number = read_printed(cell)
    return None if number is None or "%" in number.marks or number.rest not in ("", *"$€£¥元") else number


def cell_date(cell: str, *, day_first: bool) -> dt.date | None:
    cell = _TIME.sub("", fold(cell).strip())
    try:
        if match := _YEAR_FIRST.fullmatch(cell):
            return dt.date(*(int(part) for part in match.groups() if part))
        if match := _YEAR_LAST.fullmatch(cell):
            first, second, year = map(int, match.groups())
            return dt.date(year if year > 99 else year + 2000, *((second, first) if day_first else (first, second)))
    except ValueError:
        return None
    if _SPREADSHEET_DAY.fullmatch(cell):
        return _SPREADSHEET_EPOCH + dt.timedelta(days=int(cell))
    return _with_named_month(re.sub(r"[-,. ]+", " ", cell)) if cell.islower() else None


def has_short_year(cell: str) -> bool:
    return bool(_SHORT_YEAR.match(cell))


def short_year_first(cell: str) -> dt.date | None:
    """25/06/13 as 13 June 2025."""
    return cell_date(f"20{cell.strip()}", day_first=False)


def year_could_be_first(cells: Iterable[str]) -> bool:
    """Of dates such as 25/06/13. In a column, the year is the end that changes less."""
    short = {found[0]: found.groups() for cell in cells if (found := _SHORT_YEAR.match(cell))}
    firsts, lasts = ({ends[at] for ends in short.values()} for at in (0, 1))
    return bool(short) and len(firsts) <= len(lasts) and all(map(short_year_first, short))


def _with_named_month(cell: str) -> dt.date | None:
    for spelling in _NAMED_MONTH:
        with suppress(ValueError):
            return dt.datetime.strptime(cell, spelling).replace(tzinfo=dt.UTC).date()
    return None
