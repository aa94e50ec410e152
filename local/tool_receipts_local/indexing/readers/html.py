"""HTML."""

import re
from collections.abc import Iterable, Iterator

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

from tool_receipts_local.indexing.readers.blocks import (
    MAX_TABLE_COLUMNS,
    Block,
    Line,
    Table,
    Transcript,
    squeezed,
)

_UNSEEN = ["script", "style", "noscript", "template", "nav", "svg", "sup"]
_INLINE = frozenset(
    [
        "a",
        "abbr",
        "b",
        "big",
        "cite",
        "code",
        "del",
        "em",
        "font",
        "i",
        "ins",
        "label",
        "mark",
        "q",
        "s",
        "small",
        "span",
        "strong",
        "sub",
        "time",
        "u",
        "wbr",
    ]
)
_ROW = re.compile(r"<tr\b(?:(?!<tr\b).)*?</tr>", re.DOTALL)


def _soup(markup: str) -> BeautifulSoup:
    soup = BeautifulSoup(markup, "lxml")
    for tag in soup(_UNSEEN):
        tag.decompose()
    return soup


def _span(cell: Tag, attribute: str) -> int:
    given = str(cell.get(attribute, "")).strip()
    return min(int(given), MAX_TABLE_COLUMNS) if given.isdecimal() and int(given) else 1


def _grid(rows: Iterable[Tag]) -> Iterator[list[str]]:
    """A cell that spans rows is repeated in each, and one that spans columns stands in the first."""
    hanging: dict[int, tuple[str, int]] = {}
    for row in rows:
        placed = {column: text for column, (text, _) in hanging.items()}
        hanging = {column: (text, left - 1) for column, (text, left) in hanging.items() if left > 1}
        column = 0
        for cell in row.find_all(["td", "th"], recursive=False):
            while column in placed:
                column += 1
            for offset in range(_span(cell, "colspan")):
                placed[column + offset] = "" if offset else squeezed(cell.get_text())
                if (depth := _span(cell, "rowspan")) > 1:
                    hanging[column + offset] = (placed[column + offset], depth - 1)
        yield [placed.get(column, "") for column in range(max(placed, default=-1) + 1)]


def rows_in(markup: str, start: int) -> Table:
    """A table in HTML within Markdown, as PDF converters write them. Each row is quoted with its tags."""
    matches = list(_ROW.finditer(markup))
    rows = _soup(f"<table>{''.join(match[0] for match in matches)}</table>").find_all("tr")
    return [Line(cells, match[0], start + match.start()) for match, cells in zip(matches, _grid(rows), strict=False)]


def _transcribe(parent: Tag, transcript: Transcript) -> None:
    running: list[str] = []
    for node in parent.children:
        if not isinstance(node, Tag):
            running += [node] if type(node) is NavigableString else []
        elif node.name in _INLINE and not node.find(["table", "p", "div"]):
            running.append(node.get_text())
        else:
            transcript.paragraph(_unwrapped(running))
            running = []
            _transcribe_block(node, transcript)
    transcript.paragraph(_unwrapped(running))


def _unwrapped(pieces: list[str]) -> str:
    return re.sub(r"(?<=[\u3001-\u9fff，])\s*\n\s*(?=[\u3001-\u9fff])", "", "".join(pieces))


def _transcribe_block(tag: Tag, transcript: Transcript) -> None:
    if tag.name == "title" or re.fullmatch("h[1-6]", tag.name):
        transcript.paragraph(tag.get_text(), level=1 if tag.name == "title" else int(tag.name[1]))
    elif tag.name == "table" and not tag.find("table"):
        if tag.caption:
            transcript.paragraph(tag.caption.get_text())
        transcript.table((cells, None) for cells in _grid(tag.find_all("tr")))
    else:
        _transcribe(tag, transcript)


def read_html(markup: str) -> list[Block]:
    transcript = Transcript()
    _transcribe(_soup(markup), transcript)
    return transcript.blocks
