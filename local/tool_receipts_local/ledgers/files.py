"""A ledger's rows, read from and written to CSV or xlsx a few at a time."""

import csv
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile
from zlib import error as ZlibError

from tool_receipts.errors import RequestError
from tool_receipts.normalize.saved_tables import TableError, encoding_of, separator_of
from tool_receipts_local.office.formulas import FORMULA_SIGNS, inert
from tool_receipts_local.office.number_formats import GENERAL, unsaid_power

Row = list[Any]
"""Text from CSV; from a workbook also numbers and dates. An empty cell is ""."""
Write = Callable[[list[Row]], object]

WORKBOOKS = (".xlsx", ".xlsm")
_SAMPLE_BYTES = 1 << 16
_SAMPLE_LINES = 60
_MAY_HOLD_A_FORMULA = re.compile(rf",\s*[{re.escape(FORMULA_SIGNS)}](?!(?<=-)[0-9.]+(?:,|$))")


@dataclass(frozen=True, slots=True)
class Formatted:
    """A workbook's number, whose format may be all that gives its currency or scale."""

    number: float
    code: str

    def __str__(self) -> str:
        return str(self.number)


class CsvLedger:
    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def _encoding(self) -> str:
        """Judged from the first stretch that is not plain ASCII, wherever that is."""
        with self.path.open("rb") as file:
            stretches = iter(lambda: file.read(_SAMPLE_BYTES) + file.readline(), b"")
            sample = next((stretch for stretch in stretches if not stretch.isascii()), b"")
        if sample.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            return "utf_16"
        return encoding_of(sample) if sample else "ascii"

    @cached_property
    def separator(self) -> str:
        with self.path.open(encoding=self._encoding, newline="") as file:
            return separator_of("".join(islice(file, _SAMPLE_LINES)))

    @property
    def needs_bom(self) -> bool:
        """Whether a spreadsheet saved it, and so will open the result."""
        with self.path.open("rb") as file:
            return self._encoding not in ("ascii", "utf_8_sig") or file.read(3) == BOM_UTF8

    def power_hidden_in(self, column: int) -> int:
        return 0

    def rows(self) -> Iterator[Row]:
        try:
            with self.path.open(encoding=self._encoding, newline="") as file:
                reader = csv.reader(file, delimiter=self.separator, strict=True)
                yield from reader
        except TableError as error:
            raise RequestError(f"{self.path}: {error}") from None
        except csv.Error as error:
            raise RequestError(f"{self.path}, line {reader.line_num}: {error}; is a quote left open?") from None
        except UnicodeError:
            raise RequestError(f"{self.path} is not all in one encoding; save it as UTF-8") from None


class WorkbookLedger:
    separator, needs_bom = ",", True

    def __init__(self, path: Path, sheet: str | None) -> None:
        from openpyxl import load_workbook

        self.path = path
        with self._reading():
            book = load_workbook(path, read_only=True, data_only=True)
            shown = [it for it in book.worksheets if (it.title == sheet if sheet else it.sheet_state == "visible")]
            filled = [it for it in shown if any(map(any, it.iter_rows(max_row=_SAMPLE_LINES, values_only=True)))]
        if len(filled) != 1:
            raise RequestError(f"{path}: name the ledger's sheet with --sheet, one of: {', '.join(book.sheetnames)}")
        self._sheet: Any = filled[0]
        # Some programs record a wrong size, which would cut rows off.
        self._sheet.reset_dimensions()

    def rows(self) -> Iterator[Row]:
        with self._reading():
            for cells in self._sheet.iter_rows():
                yield list(map(_content, cells))

    def power_hidden_in(self, column: int) -> int:
        """The power of ten by which the column's format shows its numbers smaller than they are."""
        with self._reading():
            top = self._sheet.iter_rows(max_row=2 * _SAMPLE_LINES, min_col=column + 1, max_col=column + 1)
            return max(
                (unsaid_power(cell.number_format) for (cell,) in top if type(cell.value) in (int, float)), default=0
            )

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """Both of the XML parsers that openpyxl may use raise a kind of SyntaxError."""
        try:
            yield
        except (BadZipFile, ZlibError, SyntaxError, LookupError, TypeError, ValueError):
            raise RequestError(f"{self.path} is damaged, is locked with a password or is no xlsx workbook") from None


def _content(cell: Any) -> Any:
    if type(value := cell.value) in (int, float) and (code := cell.number_format) != GENERAL:
        return Formatted(value, code)
    return "" if value is None else value


Ledger = CsvLedger | WorkbookLedger


def open_ledger(path: Path, sheet: str | None) -> Ledger:
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise RequestError(f"{path}: save the ledger as xlsx or CSV")
    return WorkbookLedger(path, sheet) if path.suffix.lower() in WORKBOOKS else CsvLedger(path)


def csv_writer(file: IO[str]) -> Write:
    write_quoted = csv.writer(file).writerow

    def write(rows: list[Row]) -> None:
        # Most rows need no quoting, and joining them is several times faster than the csv module.
        lines = [",".join([f"{cell!s}" for cell in row]) for row in rows]
        if _is_plain(",".join(lines), sum(map(len, rows))):
            file.write("\r\n".join(lines) + "\r\n")
            return
        for row, line in zip(rows, lines, strict=True):
            if _is_plain(line, len(row)):
                file.write(line + "\r\n")
            else:
                write_quoted(map(inert, row))

    return write


def _is_plain(joined: str, cells: int) -> bool:
    """Whether cells joined by commas hold nothing to quote, and no formula."""
    needs_quotes = joined.count(",") >= cells or any(mark in joined for mark in '"\r\n')
    return not (needs_quotes or _MAY_HOLD_A_FORMULA.search("," + joined))


@contextmanager
def row_writer(path: Path, *, with_bom: bool) -> Iterator[Write]:
    """By the path's suffix. Excel needs the byte-order mark to read Chinese in CSV."""
    if path.suffix.lower() != ".xlsx":
        with path.open("w", encoding="utf-8-sig" if with_bom else "utf-8", newline="") as file:
            yield csv_writer(file)
        return
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    yield partial(_append, book.create_sheet("Ledger"))
    book.save(path)


def _append(sheet: Any, rows: list[Row]) -> None:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell

    for row in rows:
        cells: Row = [ILLEGAL_CHARACTERS_RE.sub("", each) or None if type(each) is str else each for each in row]
        for at, content in enumerate(cells):
            if isinstance(content, str) and content.startswith("="):
                cells[at] = cell = Cell(sheet, row=1, column=1, value=content)
                cell.data_type = "s"
            elif isinstance(content, Formatted):
                cells[at] = cell = Cell(sheet, row=1, column=1, value=content.number)
                cell.number_format = content.code
        sheet.append(cells)
