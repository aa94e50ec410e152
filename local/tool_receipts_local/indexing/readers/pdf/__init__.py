"""PDF, with pdfium alone: its characters and lines cost a few milliseconds a page."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

import pypdfium2 as pdfium

from tool_receipts_local.indexing.readers.blocks import PAGE_NUMBER, Reading, Transcript, heading_level
from tool_receipts_local.indexing.readers.pdf.columns import in_columns
from tool_receipts_local.indexing.readers.pdf.fonts import shut_out_system_fonts
from tool_receipts_local.indexing.readers.pdf.page import Box, characters, enclosing, lines_of, phrases_of, rules
from tool_receipts_local.indexing.readers.pdf.ruled import NARROWEST_COLUMN, Grid, ruled_tables
from tool_receipts_local.indexing.readers.pdf.scans import has_pictures, is_a_scan, scanned_pages
from tool_receipts_local.indexing.readers.pdf.strikes import without_struck
from tool_receipts_local.indexing.readers.pdf.unruled import TextLine, unruled_tables
from tool_receipts_local.indexing.readers.pdf.wrapping import is_one_row, joined_rows, unwrapped
from tool_receipts_local.indexing.unit_lines import is_unit_line
from tool_receipts_local.office import UnreadableError

MAX_PAGES = 2_000
_MARGIN = 0.12
_PERIOD = re.compile(r"20\d\d|[本上]期|期[初末]|年[初末]")
_NEVER_RUNNING = re.compile(r"^[单單]位|\d[,.]\d\d")


class _Page(NamedTuple):
    grids: list[Grid]
    lines: list[TextLine]
    marginal: dict[int, str]
    """The lines that could be a running header or footer, each with its text without page numbers."""
    is_scan: bool
    left_out: list[str]


def _text(line: TextLine) -> str:
    return " ".join(phrase.text for phrase in line)


def _read_page(page: pdfium.PdfPage, number: int) -> _Page:
    with closing(page):
        drawn, marks, height = characters(page), rules(page), page.get_height()
        is_scan = is_a_scan(page, len(drawn))
        left_out = ["pictures"] * (not is_scan and has_pictures(page))
    standing = without_struck(drawn, marks)
    grids, outside = ruled_tables(standing, marks, number)
    lines = [[phrase._replace(page=number) for phrase in phrases_of(line)] for line in lines_of(outside)]
    marginal = {
        at: "#" if PAGE_NUMBER.fullmatch(text) else re.sub(r"(?<!\d)\d{1,3}(?!\d)", "#", text)
        for at, line in enumerate(lines)
        if not _MARGIN * height < line[0].middle < (1 - _MARGIN) * height
        and not _NEVER_RUNNING.search(text := _text(line))
        and not heading_level(text)
        and sum(bool(_PERIOD.search(phrase.text)) for phrase in line) < 2
    }
    return _Page(grids, lines, marginal, is_scan, left_out + ["struck-out text"] * (len(standing) < len(drawn)))


def _drop_running_lines(pages: list[_Page]) -> None:
    """Headers and footers would cut tables and sentences in two. Each is kept once, since it may name the report."""
    counts = Counter(key for page in pages for key in set(page.marginal.values()))
    seen = {"#"}
    for page in pages:
        for at, key in sorted(page.marginal.items(), reverse=True):
            if key in seen and (key == "#" or counts[key] >= max(2, len(pages) // 10)):
                del page.lines[at]
            seen.add(key)


def _arranged(text: list[TextLine]) -> list[Grid | TextLine]:
    pages = groupby(text, key=lambda line: line[0].page)
    return list(unruled_tables([line for _, lines in pages for line in in_columns(list(lines))]))


def _items(pages: list[_Page]) -> list[Grid | TextLine]:
    """In reading order. Ruled tables part the text, so that no unruled one is found across them."""
    items: list[Grid | TextLine] = []
    text: list[TextLine] = []
    for page in pages:
        on_page: list[Grid | TextLine] = [*page.grids, *page.lines]
        for item in sorted(on_page, key=lambda it: it.top if isinstance(it, Grid) else it[0].top):
            if not isinstance(item, Grid):
                text.append(item)
                continue
            items += _arranged(text)
            text = []
            whole = _continued(items[-1], item) if items and isinstance(items[-1], Grid) else None
            items[len(items) - bool(whole) :] = [whole or item]
    return items + _arranged(text)


def _on_edges(grid: Grid, edges: Sequence[float]) -> list[list[str]] | None:
    """Its rows in the columns of a finer grid. None if it has a border that the other lacks."""
    places = [
        next((at for at, edge in enumerate(edges) if abs(edge - own) <= NARROWEST_COLUMN), None) for own in grid.edges
    ]
    if None in places or places[-1] != len(edges) - 1:
        return None
    return [
        [cells.get(at, "") for at in range(len(edges) - 1)]
        for row in grid.rows
        for cells in [dict(zip(places, row, strict=False))]
    ]


def _continued(upper: Grid, lower: Grid) -> Grid | None:
    """As one table, if the lower opens the page after the upper and has its columns."""
    if not upper.edges or lower.pages[0] == upper.pages[-1]:
        return None
    edges = max(upper.edges, lower.edges, key=len)
    above, below = (grid.rows if len(grid.edges) == len(edges) else _on_edges(grid, edges) for grid in (upper, lower))
    if above is None or below is None:
        return None
    pages = upper.pages + lower.pages
    if is_one_row(above[-1], below[0], label_is_cut=upper.last_label_is_cut):
        del pages[len(above) - (not any(above[-1][1:]))]
        above, below = [*above[:-1], joined_rows(above[-1], below[0])], below[1:]
    return Grid(upper.top, above + below, pages, edges, lower.last_label_is_cut)


def _goes_on(above: Box, line: Box, edge: float) -> bool:
    is_full = above.right > edge - 4 * above.height and above.right - above.left > edge / 2
    is_near = line.top - above.bottom < 1.5 * line.height
    # Above a table, a heading may be the longest line on the page, and so look as if it had wrapped.
    is_alike = above.height < 1.25 * line.height
    return is_full and is_near and is_alike and not (heading_level(line.text) or _opens_with_a_unit(line.text))


def _opens_with_a_unit(text: str) -> bool:
    return bool(re.match(r"[A-Z(（]|.{0,2}[单單]位", text)) and is_unit_line(text)


def _paragraphs(lines: list[TextLine], edges: dict[int, float]) -> Iterator[tuple[str, int]]:
    """Each with its page. One that runs overleaf is cut there, so that a citation's page is always right."""
    paragraph: list[Box] = []
    for phrases in lines:
        line = enclosing(phrases, _text(phrases))
        if paragraph and not (line.page == paragraph[0].page and _goes_on(paragraph[-1], line, edges[line.page])):
            yield unwrapped(box.text for box in paragraph), paragraph[0].page
            paragraph = []
        paragraph.append(line)
    yield unwrapped(box.text for box in paragraph), paragraph[0].page


def _transcribe(pages: list[_Page]) -> Reading:
    transcript = Transcript()
    edges = {page.lines[0][0].page: max(line[-1].right for line in page.lines) for page in pages if page.lines}
    for is_table, group in groupby(_items(pages), key=lambda item: isinstance(item, Grid)):
        items = list(group)
        for grid in (item for item in items if isinstance(item, Grid)):
            transcript.table(zip(grid.rows, grid.pages, strict=True))
        for text, page in () if is_table else _paragraphs([item for item in items if isinstance(item, list)], edges):
            transcript.paragraph(text, page=page)
    transcript.left_out.update(*(page.left_out for page in pages))
    return transcript.reading()


def read_pdf(content: bytes) -> Reading:
    shut_out_system_fonts()
    try:
        with closing(pdfium.PdfDocument(content)) as document:
            if len(document) > MAX_PAGES:
                raise UnreadableError(f"it is over the limit of {MAX_PAGES:,} pages")
            pages = [_read_page(page, number) for number, page in enumerate(document, start=1)]
    except pdfium.PdfiumError as error:
        raise UnreadableError("it needs a password" if "password" in str(error) else "it is damaged") from None
    _drop_running_lines(pages)
    reading = _transcribe(pages)
    if not reading.blocks:
        raise UnreadableError("it has no text; if it is a scan, run OCR on it first")
    scans = scanned_pages([number for number, page in enumerate(pages, start=1) if page.is_scan])
    return reading._replace(left_out="; ".join(filter(None, (reading.left_out, scans))))
