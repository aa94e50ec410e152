"""Pages that are not one column of text."""

import io
import textwrap

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from tool_receipts_local.indexing import run_index
from tool_receipts_local.indexing.readers.pdf import read_pdf

TITLE = "A review of the year at the harbour, with notes on the fleet, the yard and the people who work in them"
PROSE = " ".join(
    f"The {word} crew kept the boats in good repair through a long and stormy winter." for word in "ABCDEFGHIJKL"
)


def pdf(*drawings):
    file = io.BytesIO()
    canvas = Canvas(file)
    for draw in drawings:
        canvas.setFont("Helvetica", 10)
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize(("columns", "drop"), [(1, 0), (2, 0), (2, 6), (3, 0)])
def test_columns_are_read_one_after_another(columns, drop):
    lines = textwrap.wrap(PROSE, 104 // columns)
    depth = -(-len(lines) // columns)

    def draw(canvas):
        canvas.drawString(40, 730, TITLE)
        for at, line in enumerate(lines):
            column, row = divmod(at, depth)
            canvas.drawString(40 + column * 530 / columns, 680 - 13 * row - drop * column, line)

    title, *paragraphs = (block.text for block in read_pdf(pdf(draw)).blocks)
    assert (title, " ".join(paragraphs)) == (TITLE, PROSE)
    assert len(paragraphs) <= columns


@pytest.mark.parametrize(("size", "left_out"), [(60, ""), (300, "left out pictures")])
def test_a_picture_beside_text_is_named_unless_it_is_a_logo(size, left_out):
    def draw(canvas):
        canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 20, 20, size, size)
        canvas.drawString(40, 500, TITLE)

    assert read_pdf(pdf(draw)).left_out == left_out


def test_scanned_pages_are_named_on_every_run(library, capsys):
    def scan(canvas):
        canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 20, 20, 550, 800)

    def text(canvas):
        canvas.drawString(40, 500, TITLE)

    def text_on_a_picture(canvas):
        scan(canvas)
        text(canvas)

    world = library({"a.pdf": pdf(text, scan, scan, text_on_a_picture, lambda _: None, scan)})
    run_index(library.folder, world.index)
    assert "Read only part of a.pdf: left out pictures; pages 2-3, 6 are pictures" in capsys.readouterr().err
