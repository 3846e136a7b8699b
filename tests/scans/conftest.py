"""Scans of pages that are drawn for the purpose."""

import io

import pypdfium2
import pytest
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

SIZE = 595, 420


def _pdf(pages, size):
    canvas = Canvas(file := io.BytesIO(), pagesize=size)
    for draw in pages:
        canvas.setFont("Helvetica", 11)
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


@pytest.fixture
def scanned():
    """Turns a function that draws a page into one that draws a picture of that page, turned anticlockwise."""

    def scan(draw, degrees=0.0):
        image = pypdfium2.PdfDocument(_pdf([draw], SIZE))[0].render(200 / 72).to_pil()
        image = image.rotate(degrees, resample=3, expand=degrees % 90 == 0, fillcolor="white")
        size = SIZE if image.width > image.height else SIZE[::-1]

        def place(canvas):
            canvas.setPageSize(size)
            canvas.drawImage(ImageReader(image), 0, 0, *size)

        return place

    return scan


@pytest.fixture
def pdf(tmp_path):
    def make(*pages, name="filing.pdf", size=SIZE):
        (tmp_path / name).write_bytes(_pdf(pages, size))
        return tmp_path / name

    return make
