"""Word and Excel files."""

import datetime as dt
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import docx
import openpyxl
from docx.table import Table as WordTable

from tool_receipts.calculations.quantity import rounded
from tool_receipts_local.indexing.readers.blocks import Block, Transcript, UnreadableError

MAX_UNPACKED_BYTES = 100 * 1024 * 1024
_DEFAULT_SHEET_NAME = re.compile(r"(?i)(sheet|工作表|tabelle|feuil)\s*\d*")
_SHEET_LEVEL = 2
_LEGACY_SIGNATURE = b"\xd0\xcf\x11\xe0"


def _package(content: bytes) -> io.BytesIO:
    if content.startswith(_LEGACY_SIGNATURE):
        raise UnreadableError("it needs a password, or is in the format of Office 2003")
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        if sum(entry.file_size for entry in package.infolist() if entry.filename.endswith(".xml")) > MAX_UNPACKED_BYTES:
            raise UnreadableError(f"its text is over the limit of {MAX_UNPACKED_BYTES >> 20} MB when unpacked")
    return io.BytesIO(content)


def _word_rows(table: WordTable) -> Iterator[list[str]]:
    for row in table.rows:
        cells = row.cells
        # A cell that spans columns is given once for each, as the same object.
        texts = ["" if at and cell is cells[at - 1] else cell.text.replace("\n", "") for at, cell in enumerate(cells)]
        yield [""] * row.grid_cols_before + texts


def read_docx(content: bytes) -> list[Block]:
    transcript = Transcript()
    for item in docx.Document(_package(content)).iter_inner_content():
        if isinstance(item, WordTable):
            transcript.table((cells, None) for cells in _word_rows(item))
        else:
            style = re.fullmatch(r"Title|Heading ([1-6])", (item.style and item.style.name) or "")
            transcript.paragraph(item.text, level=int(style[1] or 1) if style else 0)
    return transcript.blocks


def _shown(cell: Any) -> str:
    """A number has the per cent sign, decimals and grouping of its format, and never fewer digits than it holds."""
    value = cell.value
    if isinstance(value, dt.datetime):
        return value.date().isoformat() if value.time() == dt.time() else value.isoformat(" ")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    style = re.sub(r'"[^"]*"|\\.|\[[^]]*\]', "", cell.number_format or "").partition(";")[0]
    number = Decimal(f"{value:.15g}").scaleb(2 if "%" in style else 0).normalize()
    decimals = re.search(r"\.(0+)", style)
    if decimals and ("%" in style or rounded(number, len(decimals[1])) == number):
        number = rounded(number, len(decimals[1]))
    return format(number, ",f" if "#,#" in style else "f") + ("%" if "%" in style else "")


def _sheet_rows(sheet: Any) -> Iterator[list[str]]:
    # Some programs write wrong dimensions, which would cut the sheet short.
    sheet.reset_dimensions()
    for row in sheet.iter_rows():
        cells = [_shown(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        yield cells


def read_xlsx(content: bytes) -> list[Block]:
    transcript = Transcript()
    with warnings.catch_warnings(action="ignore"):
        for sheet in openpyxl.load_workbook(_package(content), read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                is_named = not _DEFAULT_SHEET_NAME.fullmatch(sheet.title)
                transcript.paragraph(sheet.title if is_named else "", level=_SHEET_LEVEL)
                transcript.table((cells, None) for cells in _sheet_rows(sheet))
    return transcript.blocks
