"""A row's cells under one header, and how well they fit a question."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from tool_receipts.documents.index_format import Cell, Name, Row
from tool_receipts.documents.terms import is_han

USED = "|"
"""Stands for a term of the question that is accounted for."""

# What it costs to account for a term other than by a label or a company's name.
BY_SECTION, AS_ROLE, BY_CAPTION, BY_NEAR_NAME, BY_CONTEXT = 2, 3, 10, 15, 30


class Match(NamedTuple):
    rows: list[Row]
    """The row of each cell."""
    cells: list[Cell]
    """Those under one header, which differ in their periods."""
    label: str
    cost: int
    roles: frozenset[str]
    fillers: int
    is_named: bool
    """The question names the document's company."""
    stands_in: bool
    """The row is a near relation of the one asked for."""

    @property
    def row(self) -> Row:
        return self.rows[0]


def is_total(row: Row) -> bool:
    return not row.labels or any("@total" in name.keys for name in row.labels)


def by_column(row: Row) -> Iterator[tuple[list[Name], list[Cell]]]:
    cells = sorted(row.cells, key=lambda cell: cell.column)
    return ((column, list(group)) for column, group in groupby(cells, key=lambda cell: cell.column))


def label_of(names: list[Name]) -> str:
    texts = list(dict.fromkeys(name.text for name in names))
    return ("" if all(is_han(text[-1:]) for text in texts[:-1]) and is_han(texts[-1]) else " ").join(texts)
