"""Puts prose that is set in columns into reading order."""

from collections import Counter
from itertools import groupby

from tool_receipts_local.indexing.readers.pdf.page import Box, enclosing
from tool_receipts_local.indexing.readers.pdf.unruled import TextLine

_FEWEST_LINES = 4
_NARROWEST = 9
"""In heights of a line."""
_FULL = 0.8
_MOST_DIGITS = 0.4


def _is_wide(phrase: Box) -> bool:
    is_words = sum(map(str.isdigit, phrase.text)) < _MOST_DIGITS * len(phrase.text)
    return is_words and phrase.right - phrase.left >= _NARROWEST * phrase.height


def _width_of_prose(column: list[TextLine]) -> float:
    """Zero unless most lines fill it, as those of a table's cells do not."""
    widths = [line[0].right - line[0].left for line in column if _is_wide(line[0])]
    full = sum(width >= _FULL * max(widths) for width in widths)
    return max(widths) if full >= max(_FEWEST_LINES - 1, 0.6 * len(column)) else 0


def _widened(column: list[TextLine], left: float, right: float) -> list[TextLine]:
    """As if it had the whole width, by which a line that runs on is told from one that ends a paragraph."""
    whole = enclosing([phrase for line in column for phrase in line], "")
    return [
        [box._replace(left=box.left - whole.left + left, right=box.right - whole.right + right) for box in line]
        if len(line) == 1
        else line
        for line in column
    ]


def _parted(lines: list[TextLine], gutter: float) -> list[TextLine]:
    """The left side and then the right, if both are prose and about as wide."""
    left = [part for line in lines if (part := [phrase for phrase in line if phrase.left < gutter])]
    right = [part for line in lines if (part := [phrase for phrase in line if phrase.left >= gutter])]
    narrower, wider = sorted(map(_width_of_prose, (left, right)))
    is_a_table = sum(len(line) > 1 for line in left) > len(left) / 2
    if len(left) < _FEWEST_LINES or narrower <= 0.7 * wider or is_a_table:
        return lines
    whole = enclosing([phrase for line in lines for phrase in line], "")
    return [line for side in (left, in_columns(right)) for line in _widened(side, whole.left, whole.right)]


def in_columns(lines: list[TextLine]) -> list[TextLine]:
    """For the lines of one page. A title across the gutter parts the columns above it from those below."""
    starts = Counter(round(phrase.left) for line in lines for phrase in line if _is_wide(phrase))
    for start in sorted(start for start, count in starts.items() if count >= _FEWEST_LINES - 1):
        gutter, ordered = start - 2, []
        for crosses, group in groupby(lines, key=lambda line: any(box.left < gutter < box.right for box in line)):
            run = list(group)
            ordered += run if crosses else _parted(run, gutter)
        if ordered != lines:
            return ordered
    return lines
