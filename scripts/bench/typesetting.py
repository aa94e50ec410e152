"""Sets text and tables on PDF pages as word processors do, with what makes them hard to read back."""

import io
from collections.abc import Sequence
from itertools import accumulate
from typing import Literal

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

Ruling = Literal["rectangles", "strokes", "open sides", "none"]
MERGED = "<"
"""A cell that is part of the one to its left."""

_FONT, _SIZE, _LEADING = "STSong-Light", 9, 13
_WIDTH, _HEIGHT, _MARGIN, _PADDING = 595, 842, 60, 4


def _wrapped(text: str, width: float) -> list[str]:
    """Breaks anywhere, even inside a number."""
    lines, used = [""], 0.0
    for character in text:
        size = pdfmetrics.stringWidth(character, _FONT, _SIZE)
        if used + size > width:
            lines.append("")
            used = 0
        lines[-1] += character
        used += size
    return lines


class Typesetter:
    def __init__(self, running_header: str, ruling: Ruling, *, watermark: str = "") -> None:
        pdfmetrics.registerFont(UnicodeCIDFont(_FONT))
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, pagesize=(_WIDTH, _HEIGHT), invariant=True)
        self._running_header, self._ruling, self._watermark = running_header, ruling, watermark
        self.page = 0
        self._y = 0.0
        self.new_page()

    def new_page(self) -> None:
        canvas = self._canvas
        if self.page:
            canvas.showPage()
        self.page += 1
        self._y = _HEIGHT - 75
        canvas.setFont(_FONT, _SIZE)
        canvas.drawRightString(_WIDTH - _MARGIN, _HEIGHT - 50, self._running_header)
        canvas.line(_MARGIN, _HEIGHT - 54, _WIDTH - _MARGIN, _HEIGHT - 54)
        canvas.drawCentredString(_WIDTH / 2, 40, f"{self.page} / 200")
        canvas.saveState()
        canvas.rotate(45)
        canvas.drawString(400, 100, self._watermark)
        canvas.restoreState()

    def leave(self, lines: int) -> None:
        """Moves down until only so many lines are left on the page."""
        self._y = min(self._y, _MARGIN + lines * _LEADING)

    def text(self, text: str, align: Literal["left", "centre", "right"] = "left") -> None:
        for line in _wrapped(text, _WIDTH - 2 * _MARGIN):
            if self._y - _LEADING < _MARGIN:
                self.new_page()
            self._y -= _LEADING + 2
            spare = _WIDTH - 2 * _MARGIN - pdfmetrics.stringWidth(line, _FONT, _SIZE)
            self._canvas.drawString(_MARGIN + spare * {"left": 0, "centre": 0.5, "right": 1}[align], self._y + 3, line)

    def table(self, rows: Sequence[Sequence[str]], widths: Sequence[float]) -> list[int]:
        """Returns the page that each row starts on. A row may break across pages, and no header is repeated."""
        edges = list(accumulate(widths, initial=_MARGIN))
        self._y -= 6
        pages = []
        for row in rows:
            starts = [at for at, cell in enumerate(row) if cell != MERGED]
            spans = [(edges[at], edges[end]) for at, end in zip(starts, [*starts[1:], len(row)], strict=True)]
            cells = [
                _wrapped(row[at], right - left - 2 * _PADDING) for at, (left, right) in zip(starts, spans, strict=True)
            ]
            if self._y - _LEADING - _PADDING < _MARGIN:
                self.new_page()
            pages.append(self.page)
            room = int((self._y - _MARGIN - _PADDING) // _LEADING)
            self._band([lines[:room] for lines in cells], spans, centred=max(map(len, cells)) <= room)
            if max(map(len, cells)) > room:
                self.new_page()
                self._band([lines[room:] for lines in cells], spans, centred=False)
        self._y -= 6
        return pages

    def _band(self, cells: list[list[str]], spans: list[tuple[float, float]], *, centred: bool) -> None:
        depth = max(map(len, cells))
        top, bottom = self._y, self._y - depth * _LEADING - _PADDING
        for position, (lines, (left, right)) in enumerate(zip(cells, spans, strict=True)):
            self._rule(left, right, top, bottom, is_first=position == 0)
            for number, line in enumerate(lines, start=1):
                y = top - (number + centred * (depth - len(lines)) / 2) * _LEADING + 1
                if position:
                    self._canvas.drawRightString(right - _PADDING, y, line)
                else:
                    self._canvas.drawString(left + _PADDING, y, line)
        self._y = bottom

    def _rule(self, left: float, right: float, top: float, bottom: float, *, is_first: bool) -> None:
        canvas = self._canvas
        if self._ruling == "rectangles":
            canvas.setFillGray(0.85)
            canvas.rect(
                left + _PADDING, bottom + 2, right - left - 2 * _PADDING, top - bottom - 4, stroke=0, fill=is_first
            )
            canvas.setFillGray(0)
            for x, y, width, height in (
                (left, top, right - left, 0.48),
                (left, bottom, right - left, 0.48),
                (left, bottom, 0.48, top - bottom),
                (right, bottom, 0.48, top - bottom),
            ):
                canvas.rect(x, y, width, height, stroke=0, fill=1)
        elif self._ruling == "strokes":
            canvas.rect(left, bottom, right - left, top - bottom)
        elif self._ruling == "open sides":
            canvas.lines(
                [(left, top, right, top), (left, bottom, right, bottom), *[(left, top, left, bottom)] * (not is_first)]
            )

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()
