"""CSV and TSV. Offsets are those of the decoded file itself."""

import csv
import re
from collections.abc import Iterator
from itertools import accumulate
from statistics import mode

from tool_receipts.normalize.printed import is_number
from tool_receipts.normalize.saved_tables import TableError, separator_of, unwrapped
from tool_receipts_local.indexing.readers.blocks import LINE, Line, Reading, Table, decode, one_line
from tool_receipts_local.office import UnreadableError
from tool_receipts_local.office.sheets import check_size

_ROWS_TO_JUDGE_BY = 200


def _alone(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line.rstrip("\r\n")], delimiter=delimiter, skipinitialspace=True), [])


class _Records:
    def __init__(self, lines: list[str]) -> None:
        self._lines, top = lines, lines[:_ROWS_TO_JUDGE_BY]
        self._delimiter = separator_of("".join(top))
        # A line with an open quote may be only part of a row.
        widths = [len(_alone(line, self._delimiter)) for line in top if line.count('"') % 2 == 0]
        self._width = mode([width for width in widths if width > 1] or [1])

    def __iter__(self) -> Iterator[tuple[list[str], int, int]]:
        """The cells of each, its first line and the line after its last."""
        first = 0
        while first < len(self._lines):
            cells, end = self._as_written(first)
            if cells is None or self._swallows_rows(cells, first, end):
                cells, end = self._mended(first), first + 1
            yield cells, first, end
            first = end

    def _as_written(self, first: int) -> tuple[list[str] | None, int]:
        rest = map(self._lines.__getitem__, range(first, len(self._lines)))
        reader = csv.reader(rest, delimiter=self._delimiter, skipinitialspace=True, strict=True)
        try:
            return next(reader), first + reader.line_num
        except csv.Error:
            return None, first

    def _swallows_rows(self, written: list[str], first: int, end: int) -> bool:
        """A stray quote may be closed by another, lines later. What lies between is then rows, and not one cell."""
        rows = [_alone(line, self._delimiter) for line in self._lines[first + 1 : end] if line.strip()]
        are_rows = bool(rows) and all(len(cells) == self._width and any(map(is_number, cells)) for cells in rows)
        if not are_rows:
            return False
        # The quote left open is the line's last. Earlier ones are closed, and their commas divide nothing.
        own = next(reversed(self._without_a_quote(self._lines[first])), [])
        if len(own) != self._width:
            return False
        # Two halves of a good row can each look like a row, but they do not have figures in the same column.
        is_alike = any(is_number(upper) and is_number(lower) for upper, lower in zip(own, rows[0], strict=True))
        return is_alike or len(rows) > 1 or len(written) != self._width

    def _without_a_quote(self, line: str) -> list[list[str]]:
        openings = list(re.finditer(rf'(?:^|{re.escape(self._delimiter)}) *(")', line))[: self._width]
        return [_alone(line[: each.start(1)] + line[each.end(1) :], self._delimiter) for each in openings]

    def _mended(self, first: int) -> list[str]:
        line = self._lines[first]
        readings = [_alone(line, self._delimiter)] * (line.count('"') % 2 == 0) + self._without_a_quote(line)
        # A title or a note has no columns to get wrong.
        fitting = [cells for cells in readings if len(cells) == self._width or self._delimiter not in line]
        if not fitting:
            raise UnreadableError(f"line {first + 1} has a quote that is not closed")
        return fitting[0]


def read_csv(content: bytes) -> Reading:
    text = decode(content)
    check_size(text.count("\n") - 1, 0)
    lines = LINE.findall(text)
    starts = [0, *accumulate(map(len, lines))]
    table: Table = []
    try:
        for row, first, end in _Records(lines):
            check_size(len(table), len(row))
            cells = [one_line(unwrapped(cell)) for cell in row]
            if any(cells) and not lines[first].startswith("sep="):
                table.append(Line(cells, text[starts[first] : starts[end]].rstrip(), starts[first]))
    except (csv.Error, TableError) as error:
        raise UnreadableError(f"it is not CSV: {error}") from None
    return Reading([table] if table else [], text)
