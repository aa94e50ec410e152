"""Dates that only their column makes clear, written out so that each can be read alone."""

import re

from tool_receipts.normalize.saved_tables import cell_date, has_short_year, needed_reading
from tool_receipts_local.indexing.figures.layout import TablePart, header_text

_OF_DAYS = ("date", "日期")
_OF_MONTHS = ("month", "period", "月", "月份", "年月", "期间", "会计期间")
_MONTHS = (
    (r"((?:19|20)\d\d)(0[1-9]|1[0-2])", r"\1-\2"),
    (r"(0?[1-9]|1[0-2])\.((?:19|20)\d\d)", r"\2-\1"),
    (r"([A-Za-z]{3,9})[- ']+(\d\d)", r"\1 20\2"),
)
"""202503, 03.2025 and Mar-25."""


def _as_days(cells: list[str], *, are_months: bool) -> list[str]:
    """01/03/2025 is read in the one order that fits its whole column. In a column of months, the month changes."""
    readings = [(cell_date(cell, day_first=True), cell_date(cell, day_first=False)) for cell in cells]
    order = needed_reading(readings)
    if order is None and are_months:
        changing = [at for at in (0, 1) if len({day.month for both in readings if (day := both[at])}) > 1]
        order = changing[0] if len(changing) == 1 else None
    days = (both[order or 0] if order is not None or both[0] == both[1] else None for both in readings)
    return [str(day) if day and not has_short_year(cell) else cell for cell, day in zip(cells, days, strict=True)]


def _as_a_month(cell: str, header: str) -> str:
    if header not in ("period", "期间") and re.fullmatch("0?[1-9]|1[0-2]", cell):
        return f"{cell}月"
    return next((match.expand(form) for pattern, form in _MONTHS if (match := re.fullmatch(pattern, cell))), cell)


def with_dates_spelt(part: TablePart) -> TablePart:
    body = part.body
    for at in range(len(body[0].cells)):
        if (header := header_text(part, at)) in (*_OF_DAYS, *_OF_MONTHS):
            cells = _as_days([line.cells[at] for line in body], are_months=header in _OF_MONTHS)
            cells = [_as_a_month(cell, header) for cell in cells] if header in _OF_MONTHS else cells
            body = [
                line._replace(cells=[*line.cells[:at], cell, *line.cells[at + 1 :]])
                for line, cell in zip(body, cells, strict=True)
            ]
    return part._replace(body=body)
