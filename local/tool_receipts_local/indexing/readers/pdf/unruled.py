"""Tables with no upright lines, found by how their numbers line up."""

import re

from tool_receipts.documents.printed import read_printed
from tool_receipts_local.indexing.readers.blocks import STATEMENT
from tool_receipts_local.indexing.readers.pdf.page import Box, enclosing, unwrapped
from tool_receipts_local.indexing.readers.pdf.ruled import Grid

TextLine = list[Box]
"""The phrases of one line."""

_MOST_LINES_WITHOUT_FIGURES = 14
"""A balance sheet lists many items that the company does not have."""
_MOST_HEADER_LINES = 5
_YEAR = re.compile(r"(?:19|20)\d\d")
_ABOUT_THE_TABLE = re.compile(r"[单單]位 ?[:：]|编制单位|[币幣][种種] ?[:：]|[□√]")


def _is_figure(phrase: Box) -> bool:
    number = read_printed(phrase.text)
    return number is not None and not number.rest and not _YEAR.fullmatch(phrase.text)


def _figures(line: TextLine) -> list[Box]:
    return [phrase for phrase in line[1:] if _is_figure(phrase)]


def _columns(lines: list[TextLine]) -> list[Box]:
    columns: list[Box] = []
    for phrase in sorted(phrase for line in lines for phrase in _figures(line)):
        if columns and phrase.left < columns[-1].right:
            columns[-1] = enclosing([columns[-1], phrase], "")
        else:
            columns.append(phrase)
    return columns


def _stays_in_label_column(line: TextLine, edge: float) -> bool:
    text = line[0].text
    return line[0].right < edge and not (text.endswith(("。", ".")) or STATEMENT.search(text))


def _is_header(line: TextLine, edge: float) -> bool:
    if any(_ABOUT_THE_TABLE.search(phrase.text) or STATEMENT.search(phrase.text) for phrase in line):
        return False
    return line[-1].right > edge and (len(line) > 1 or line[0].left > edge - 4 * line[0].height) and not _figures(line)


def _extent(lines: list[TextLine], first: int) -> int:
    """Where the table that has its first figures in this line ends."""
    edge = _figures(lines[first])[0].left
    last = first
    for at in range(first + 1, len(lines)):
        line = lines[at]
        if figures := _figures(line):
            last, edge = at, min(edge, figures[0].left)
        elif at - last > _MOST_LINES_WITHOUT_FIGURES or not _stays_in_label_column(line, edge):
            break
        elif any(re.search(r"\d{4}|[期年]", phrase.text) for phrase in line[1:]):
            break
    return last + 1


def _place(phrase: Box, columns: list[Box]) -> int:
    """The column that it overlaps most, or else is nearest to."""
    overlaps = [min(phrase.right, column.right) - max(phrase.left, column.left) for column in columns]
    return overlaps.index(max(overlaps))


def _cells(line: TextLine, columns: list[Box]) -> list[str]:
    """A label, whatever stands between it and the figures (a note's number), then the figures."""
    cells = [""] * (len(columns) + 2)
    for position, phrase in enumerate(line):
        if phrase.text in ("$", "¥", "€", "£") and position + 1 < len(line):
            line[position + 1] = line[position + 1]._replace(text=phrase.text + line[position + 1].text)
            continue
        if phrase.right > columns[0].left - phrase.height and (position or phrase.left > columns[0].left / 2):
            at = 2 + _place(phrase, columns)
        else:
            at = int(position > 0 and (len(phrase.text) > 1 and len(cells[0]) > 1))
        cells[at] = f"{cells[at]} {phrase.text}".strip()
    return cells


def _header_cells(line: TextLine, columns: list[Box]) -> list[str]:
    """A header that is centred over several columns goes in the first of them."""
    cells = _cells(line, columns)
    named = [text for text in cells[2:] if text]
    if named and len(named) < len(columns) and len(columns) % len(named) == 0 and all(map(_YEAR.search, named)):
        blanks = [""] * (len(columns) // len(named) - 1)
        cells[2:] = [cell for text in named for cell in (text, *blanks)]
    return cells


def _is_unfinished(label: str, line: TextLine, edge: float) -> bool:
    opened = label.count("（") + label.count("(") > label.count("）") + label.count(")")
    return opened or (line[0].right + 3 * line[0].height > edge and not label.endswith((":", "：")))


def _body(lines: list[TextLine], columns: list[Box]) -> list[list[str]]:
    """A label that wraps is joined again, whichever of its lines the figures stand on."""
    rows: list[list[str]] = []
    edge = min(
        [columns[0].left, *(line[1].left for line in lines if len(line) > 1 and line[1].left > line[0].right + 30)]
    )
    unfinished = False
    for line in lines:
        cells = _cells(line, columns)
        continues = unfinished or cells[0][:1].islower()
        if rows and continues and not (any(rows[-1][2:]) and any(cells[2:])):
            rows[-1] = [unwrapped(pair) for pair in zip(rows[-1], cells, strict=True)]
        else:
            rows.append(cells)
        unfinished = _is_unfinished(rows[-1][0], line, edge)
    return rows


def unruled_tables(lines: list[TextLine]) -> list[Grid | TextLine]:
    """The lines, with each run of them that makes a table replaced by it."""
    items: list[Grid | TextLine] = []
    done = at = 0
    while at < len(lines):
        if not _figures(lines[at]):
            at += 1
            continue
        end = _extent(lines, at)
        columns = _columns(lines[at:end])
        body = at
        while body > done and len(lines[body - 1]) == 1 and _stays_in_label_column(lines[body - 1], columns[0].left):
            body -= 1
        head = body
        while head > max(done, body - _MOST_HEADER_LINES) and _is_header(lines[head - 1], columns[0].left):
            head -= 1
        if head == body:
            head = body = at
        if end - head > 1 or len(columns) > 1:
            rows = [_header_cells(line, columns) for line in lines[head:body]] + _body(lines[body:end], columns)
            items += [*lines[done:head], Grid(lines[head][0].top, rows)]
            done = end
        at = end
    return items + lines[done:]
