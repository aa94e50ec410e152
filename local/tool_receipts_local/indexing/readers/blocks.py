"""What every reader gives: a document's text as headings, paragraphs and tables, each knowing its place."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

MAX_TABLE_ROWS = 100_000
MAX_TABLE_COLUMNS = 500

STATEMENT = re.compile(
    r"(?:合[并併](?:及|和|与)?)?(?:母?公司|银行|綜合)?(?:资产负债表|資產負債表|利[润潤]表|[损損]益表|[现現]金流量表|(?:所有者|股东)权益变动表)"
    r"|(?i:(?:consolidated |parent company |company )"
    r"(?:balance sheets?|income statements?|statements? of [a-z ']{4,40}))"
)
_HAN_NUMBER = "[一二三四五六七八九十]{1,3}"
_NUMBERED = [
    re.compile(pattern)
    for pattern in (
        f"第{_HAN_NUMBER}[节節章]",
        f"{_HAN_NUMBER} ?、|第[一二三四五六七八九十百零0-9]{{1,6}}[条條]",
        rf"[(（]{_HAN_NUMBER}[)）]",
        r"\d{1,3} ?[、.．](?!\d)",
        r"[(（]\d{1,2}[)）](?! ?[A-Za-z])",
    )
]
_LONGEST_HEADING = 45
UNDER_MARKUP = 6
"""The deepest level that markup gives. Headings that are known by their form come below it."""
_STATEMENT_LEVEL = UNDER_MARKUP + 4


class UnreadableError(Exception):
    """The message completes "cannot read FILE: ..."."""


class Paragraph(NamedTuple):
    text: str
    start: int
    page: int | None = None
    level: int = 0
    """Above zero for a heading: the higher, the deeper."""
    is_item: bool = False
    """One of a list."""


class Line(NamedTuple):
    """A table's row. A cell that is merged into its neighbour is empty."""

    cells: list[str]
    text: str
    start: int
    page: int | None = None


Table = list[Line]
Block = Paragraph | Table


def heading_level(text: str) -> int:
    """For text with no markup: a short line that is numbered, or that names a financial statement."""
    if len(text) > _LONGEST_HEADING or re.search("[。；;\n]|[，,.]$", text):
        return 0
    for level, pattern in enumerate(_NUMBERED, start=UNDER_MARKUP + 1):
        if pattern.match(text):
            return level
    name = re.sub(r"^\d{4} ?年度?|[(（].*[)）]$", "", text).strip()
    return _STATEMENT_LEVEL if STATEMENT.fullmatch(name) or STATEMENT.fullmatch(name.replace(" ", "")) else 0


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_TABLE_ROWS or columns > MAX_TABLE_COLUMNS:
        raise UnreadableError(f"a table is over the limit of {MAX_TABLE_ROWS:,} rows and {MAX_TABLE_COLUMNS} columns")


def squeezed(text: str) -> str:
    return " ".join(text.split())


class Transcript:
    """The text of a file that is not plain text: a paragraph or a row to a line, with tabs between cells."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._length = 0

    def paragraph(self, text: str, *, level: int = 0, page: int | None = None) -> None:
        if text := squeezed(text):
            self.blocks.append(Paragraph(text, self._place(text), page, level or heading_level(text)))

    def table(self, rows: Iterable[tuple[Sequence[str], int | None]]) -> None:
        table: Table = []
        for given, page in rows:
            check_size(len(table) + 1, len(given))
            cells = [squeezed(cell) for cell in given]
            if text := "\t".join(cells).strip("\t"):
                table.append(Line(cells, text, self._place(text), page))
        if table:
            self.blocks.append(table)

    def _place(self, line: str) -> int:
        start = self._length
        self._length += len(line) + 1
        return start
