"""Finds the scanned pages of a PDF that is otherwise text, as an auditor's signed report often is, and its pictures."""

from collections.abc import Iterable
from itertools import groupby

import pypdfium2 as pdfium
import pypdfium2.raw as raw

_MOST_CHARACTERS = 80
"""A scan may be placed under a running header and a page number."""
_LEAST_COVER = 0.4
_LARGEST_LOGO = 0.03


def _cover(page: pdfium.PdfPage, objects: Iterable[pdfium.PdfObject]) -> float:
    bounds = (each.get_bounds() for each in objects)
    area: float = page.get_width() * page.get_height()
    return sum((right - left) * (top - bottom) for left, bottom, right, top in bounds) / (area or 1)


def is_a_scan(page: pdfium.PdfPage, characters: int) -> bool:
    if characters > _MOST_CHARACTERS:
        return False
    is_covered = _cover(page, page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM], 1)) >= _LEAST_COVER
    return is_covered and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))


def has_pictures(page: pdfium.PdfPage) -> bool:
    return _cover(page, page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])) > _LARGEST_LOGO


def scanned_pages(numbers: list[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), key=lambda each: each[1] - each[0]))
    listed = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    subject = f"pages {listed} are pictures" if numbers[1:] else f"page {listed} is a picture"
    return f"{subject}; if scanned, run OCR first" if numbers else ""
