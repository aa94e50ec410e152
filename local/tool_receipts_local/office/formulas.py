"""Keeps a spreadsheet from running the text in a CSV file."""

from typing import Any

from tool_receipts.normalize.printed import read_printed

FORMULA_SIGNS = "=+-@＝＋－＠"
_SIGNS = tuple(FORMULA_SIGNS)


def inert(cell: Any) -> Any:
    """A spreadsheet takes what follows an apostrophe as text. A signed number, or a lone dash, needs none."""
    if not isinstance(cell, str) or not cell.lstrip().startswith(_SIGNS):
        return cell
    number = read_printed(cell.strip())
    return cell if cell.strip() == "-" or (number and not number.rest and not number.marks) else "'" + cell
