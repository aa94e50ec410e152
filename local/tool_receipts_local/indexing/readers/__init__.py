"""Reads a file into blocks, by its suffix."""

from collections.abc import Callable
from typing import NamedTuple

from tool_receipts_local.indexing.readers.blocks import Block
from tool_receipts_local.indexing.readers.html import read_html
from tool_receipts_local.indexing.readers.office import read_docx, read_xlsx
from tool_receipts_local.indexing.readers.pdf import read_pdf
from tool_receipts_local.indexing.readers.pdf.scans import scanned_pages
from tool_receipts_local.indexing.readers.plain import decode, read_csv, read_text


class Reader(NamedTuple):
    read: Callable[[bytes], list[Block]]
    max_megabytes: int
    left_out: Callable[[bytes], str] = lambda _: ""
    """Says what `read` passes over, if anything."""


READERS = {
    **dict.fromkeys((".md", ".markdown", ".txt", ".text"), Reader(read_text, 20)),
    **dict.fromkeys((".csv", ".tsv"), Reader(read_csv, 20)),
    **dict.fromkeys((".html", ".htm", ".xhtml"), Reader(lambda content: read_html(decode(content)), 20)),
    **dict.fromkeys((".xlsx", ".xlsm"), Reader(read_xlsx, 20)),
    ".docx": Reader(read_docx, 100),
    ".pdf": Reader(read_pdf, 100, scanned_pages),
}
