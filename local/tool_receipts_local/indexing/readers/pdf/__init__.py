"""PDF, with pdfium alone: its characters and lines cost a few milliseconds a page."""

import re
from collections import Counter
from contextlib import closing
from typing import NamedTuple

import pypdfium2 as pdfium

from tool_receipts.documents.printed import is_number
from tool_receipts.documents.terms import is_money, label_terms
from tool_receipts.normalize.text import fold
from tool_receipts_local.indexing.readers.blocks import Block, Transcript, UnreadableError, heading_level
from tool_receipts_local.indexing.readers.pdf.page import (
    Box,
    characters,
    enclosing,
    lines_of,
    phrases_of,
    rules,
    unwrapped,
)
from tool_receipts_local.indexing.readers.pdf.ruled import Grid, ruled_tables
from tool_receipts_local.indexing.readers.pdf.unruled import TextLine, unruled_tables

MAX_PAGES = 2_000
_MARGIN = 0.12
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:第|page)? ?\d+ ?页?(?: ?(?:/|of|共) ?\d+ ?页?)?[-–— ]*")
_NEVER_RUNNING = re.compile(r"^[单單]位|\d[,.]\d\d")


class _Page(NamedTuple):
    grids: list[Grid]
    lines: list[TextLine]
    marginal: dict[int, str]
    """The lines that could be a running header or footer, each with its text without page numbers."""


def _text(line: TextLine) -> str:
    return " ".join(phrase.text for phrase in line)


def _read_page(page: pdfium.PdfPage) -> _Page:
    with closing(page):
        grids, outside = ruled_tables(characters(page), rules(page))
        height = page.get_height()
    lines = [phrases_of(line) for line in lines_of(outside)]
    marginal = {
        at: "#" if _PAGE_NUMBER.fullmatch(text) else re.sub(r"(?<!\d)\d{1,3}(?!\d)", "#", text)
        for at, line in enumerate(lines)
        if not _MARGIN * height < line[0].middle < (1 - _MARGIN) * height
        and not _NEVER_RUNNING.search(text := _text(line))
        and not heading_level(text)
    }
    return _Page(grids, lines, marginal)


def _without_running_lines(pages: list[_Page]) -> None:
    """Headers and footers would cut tables and sentences in two. Each is kept once, since it may name the report."""
    counts = Counter(key for page in pages for key in set(page.marginal.values()))
    seen = {"#"}
    for page in pages:
        for at, key in sorted(page.marginal.items(), reverse=True):
            if key in seen and (key == "#" or counts[key] >= max(2, len(pages) // 10)):
                del page.lines[at]
            seen.add(key)


def _items(page: _Page) -> list[Grid | TextLine]:
    """In reading order. Ruled tables part the text, so that no unruled one is found across them."""
    items: list[Grid | TextLine] = []
    lines = page.lines
    for grid in sorted(page.grids):
        items += [*unruled_tables([line for line in lines if line[0].middle < grid.top]), grid]
        lines = [line for line in lines if line[0].middle >= grid.top]
    return items + unruled_tables(lines)


def _is_one_row(upper: list[str], lower: list[str], *, label_is_cut: bool) -> bool:
    """Whether a page break fell inside a row."""
    pairs = [(above, below) for above, below in zip(upper[1:], lower[1:], strict=True) if above and below]
    if pairs:
        return all(is_number(above + below) for above, below in pairs) and not all(
            is_number(above) and is_number(below) and lower[0] for above, below in pairs
        )
    label, rest = fold(upper[0]), fold(lower[0])
    if not rest or rest.startswith("(") and not heading_level(lower[0]) or label.count("(") > label.count(")"):
        return True
    is_whole = [is_money(terms[-1]) for terms in (label_terms(label), label_terms(rest)) if terms]
    joined = label_terms(label + rest)
    return (label_is_cut and not any(is_whole)) or (len(joined) == 1 and is_money(joined[0]))


class _Writer:
    """Gathers lines into paragraphs, and the parts of a table that runs over pages into one."""

    def __init__(self) -> None:
        self.transcript = Transcript()
        self._rows: list[tuple[list[str], int]] = []
        self._label_is_cut = False

    def page(self, items: list[Grid | TextLine], number: int) -> None:
        edge = max((item[-1].right for item in items if not isinstance(item, Grid)), default=0)
        paragraph: list[Box] = []
        for position, item in enumerate(items):
            if isinstance(item, Grid):
                self._paragraph(paragraph, number)
                self._grid(item, number, opens_page=position == 0)
                continue
            self.end_table()
            line = enclosing(item, _text(item))
            if paragraph and not _goes_on(paragraph[-1], line, edge):
                self._paragraph(paragraph, number)
            paragraph.append(line)
        self._paragraph(paragraph, number)

    def _paragraph(self, lines: list[Box], page: int) -> None:
        self.transcript.paragraph(unwrapped(line.text for line in lines), page=page)
        lines.clear()

    def _grid(self, grid: Grid, page: int, *, opens_page: bool) -> None:
        rows = grid.rows
        if opens_page and self._rows and len(rows[0]) == len(self._rows[-1][0]):
            upper, upper_page = self._rows[-1]
            if _is_one_row(upper, rows[0], label_is_cut=self._label_is_cut):
                joined = [unwrapped(pair) for pair in zip(upper, rows[0], strict=True)]
                self._rows[-1], rows = (joined, upper_page if any(upper[1:]) else page), rows[1:]
        else:
            self.end_table()
        self._rows += [(row, page) for row in rows]
        self._label_is_cut = grid.last_label_is_cut

    def end_table(self) -> None:
        self.transcript.table(self._rows)
        self._rows = []


def _goes_on(above: Box, line: Box, edge: float) -> bool:
    is_full = above.right > edge - 4 * above.height and above.right - above.left > edge / 2
    return is_full and line.top - above.bottom < 1.5 * line.height and not heading_level(line.text)


def read_pdf(content: bytes) -> list[Block]:
    try:
        with closing(pdfium.PdfDocument(content)) as document:
            if len(document) > MAX_PAGES:
                raise UnreadableError(f"it is over the limit of {MAX_PAGES:,} pages")
            pages = [_read_page(page) for page in document]
    except pdfium.PdfiumError as error:
        raise UnreadableError("it needs a password" if "password" in str(error) else "it is damaged") from None
    _without_running_lines(pages)
    writer = _Writer()
    for number, page in enumerate(pages, start=1):
        writer.page(_items(page), number)
    writer.end_table()
    if not writer.transcript.blocks:
        raise UnreadableError("it has no text; if it is a scan, run OCR on it first")
    return writer.transcript.blocks
