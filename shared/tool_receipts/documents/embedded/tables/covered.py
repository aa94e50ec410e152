"""Which periods a table covers, where the question names the table and none of its rows."""

import re
from collections import defaultdict

from tool_receipts.documents.embedded.index import Shelf
from tool_receipts.documents.embedded.tables.cells import Selection, select
from tool_receipts.documents.embedded.tables.choice import Found
from tool_receipts.documents.embedded.tables.match import Match, label_of
from tool_receipts.documents.embedded.tables.matching import roles_beside, rows_for
from tool_receipts.documents.embedded.tables.question import Question, with_roles
from tool_receipts.documents.index_format import Row, Standing, row_from
from tool_receipts.normalize.reporting_periods import find_mentions
from tool_receipts.normalize.text import fold

_A_TABLE = re.compile(r"表|数据|\b(?:table|data|information)\b")
_FEW_ROWS = 80
"""Up to so many are all looked at, since a table's title alone finds no row."""


def _tables(rows: Shelf, question: Question) -> list[list[Row]]:
    tables = defaultdict(list)
    for row in map(row_from, rows.first(_FEW_ROWS)) if rows.size <= _FEW_ROWS else rows_for(rows, question):
        if row.standing != Standing.PROSE:
            tables[row.table_id].append(row)
    return list(tables.values())


def _periods_of(table: list[Row], question: Question, roles: set[str]) -> Selection | None:
    """By the first row that has them all, and if possible no year in its label."""
    periods = {cell.period for row in table for cell in row.cells if cell.period and cell.period.year > 0}
    for row in sorted(table, key=lambda row: (bool(find_mentions(fold(label_of(row.labels))).years), row.start)):
        cells = [cell for cell in row.cells if cell.column == row.cells[0].column]
        if row.labels and periods <= {cell.period for cell in cells}:
            label = label_of([*row.labels, *cells[0].column])
            match = Match([row] * len(cells), cells, label, 0, frozenset({*roles, "listed"}), 0, False, False)
            return select(match, question)
    return None


def periods_covered(rows: Shelf, question: Question) -> Found | None:
    """Nothing unless just one table accounts for every word."""
    asked = set(with_roles(question.terms))
    if question.bound or "#which" not in asked or not ("#listed" in asked or _A_TABLE.search(question.folded)):
        return None
    fitting = [(table, roles) for table in _tables(rows, question) if (roles := roles_beside(question.terms, table))]
    selection = _periods_of(fitting[0][0], question, fitting[0][1]) if len(fitting) == 1 else None
    return selection and Found([selection], selection.operation, has_row=True, is_for_its_table=True)
