"""Finds the scanned pages of a PDF that is otherwise text, as an auditor's signed report often is."""

from contextlib import closing
from itertools import groupby

import pypdfium2 as pdfium
import pypdfium2.raw as raw

_MOST_CHARACTERS = 80
"""A scan may be placed under a running header and a page number."""
_LEAST_COVER = 0.4


def _is_a_scan(page: pdfium.PdfPage) -> bool:
    with closing(page):
        bounds = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM], 1))
        covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
        is_covered = covered >= _LEAST_COVER * page.get_width() * page.get_height()
        has_image = is_covered and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        return has_image and page.get_textpage().count_chars() <= _MOST_CHARACTERS


def scanned_pages(content: bytes) -> str:
    with closing(pdfium.PdfDocument(content)) as document:
        numbers = [number for number, page in enumerate(document, start=1) if _is_a_scan(page)]
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), key=lambda each: each[1] - each[0]))
    listed = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    subject = f"pages {listed} are pictures" if numbers[1:] else f"page {listed} is a picture"
    return f"{subject}; if scanned, run OCR first" if numbers else ""
