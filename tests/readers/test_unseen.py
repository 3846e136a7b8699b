"""A PDF is read as it shows, whatever else it holds."""

import io

import pikepdf
import pypdfium2
import pytest
import saved
from PIL import Image
from reading import shown
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from crossfoot.readers.pdf import read_pdf

OLD, NEW = "Net sales rose to 4,273", "Net sales rose to 4,816"
FIGURE_AT = 72 + stringWidth("Net sales rose to ", "Helvetica", 10)


def drawn(draw):
    canvas = Canvas(output := io.BytesIO())
    canvas.setFont("Helvetica", 10)
    draw(canvas)
    canvas.save()
    return output.getvalue()


def read(draw):
    return shown(read_pdf(drawn(draw)))


def patch(canvas, alpha=1.0):
    canvas.saveState()
    canvas.setFillColorRGB(1, 1, 0.6, alpha)
    canvas.rect(FIGURE_AT - 0.5, 597, 28, 12, stroke=0, fill=1)
    canvas.restoreState()


def picture(canvas, alpha=255):
    image = ImageReader(Image.new("RGBA", (20, 10), (255, 255, 255, alpha)))
    canvas.drawImage(image, FIGURE_AT - 0.5, 597, 28, 12, mask="auto")


@pytest.mark.parametrize("turn", [0, 90])
@pytest.mark.parametrize("cover", [patch, picture])
def test_a_figure_that_is_painted_over_gives_way_to_the_new_one(cover, turn):
    def draw(canvas):
        canvas.drawString(72, 600, OLD)
        cover(canvas)
        canvas.drawString(FIGURE_AT, 600, "4,816")

    with pikepdf.open(io.BytesIO(drawn(draw))) as pdf:
        pdf.pages[0].Rotate = turn
        pdf.save(output := io.BytesIO())
    assert shown(read_pdf(output.getvalue())) == [NEW]


@pytest.mark.parametrize("cover", [lambda canvas: patch(canvas, 0.4), lambda canvas: picture(canvas, 40)])
def test_a_figure_under_a_highlight_or_a_seal_is_still_read(cover):
    assert read(lambda canvas: (canvas.drawString(72, 600, NEW), cover(canvas))) == [NEW]


def clip(canvas, *box):
    path = canvas.beginPath()
    path.rect(*box)
    canvas.clipPath(path, stroke=0)


@pytest.mark.parametrize("in_form", [False, True])
def test_text_that_is_cropped_away_is_not_read(in_form):
    def lines(canvas):
        canvas.setFont("Helvetica", 10)
        canvas.drawString(72, 600, NEW)
        canvas.drawString(400, 600, "scratch 77.1")
        canvas.drawString(72, 560, OLD)

    def draw(canvas):
        if in_form:
            canvas.beginForm("pasted")
            lines(canvas)
            canvas.endForm()
        canvas.translate(20, -100)
        clip(canvas, 60, 590, 200, 30)
        canvas.doForm("pasted") if in_form else lines(canvas)

    assert read(draw) == [NEW]


def test_a_figure_that_its_cell_cuts_short_is_kept_whole():
    assert read(lambda canvas: (clip(canvas, 60, 590, FIGURE_AT - 48, 30), canvas.drawString(72, 600, NEW))) == [NEW]


@pytest.mark.parametrize("packed", [pikepdf.ObjectStreamMode(number) for number in range(3)])
def test_a_layer_that_is_switched_off_is_not_read(packed):
    def draw(canvas):
        for layer, text in (("/Old", OLD), ("/New", NEW)):
            canvas.addLiteral(f"/OC {layer} BDC")
            canvas.drawString(72, 600, text)
            canvas.addLiteral("EMC")

    with pikepdf.open(io.BytesIO(drawn(draw))) as pdf:
        old, new = (pdf.make_indirect(pikepdf.Dictionary(Type=pikepdf.Name.OCG, Name=name)) for name in "ab")
        pdf.Root.OCProperties = pikepdf.Dictionary(OCGs=[old, new], D=pikepdf.Dictionary(OFF=[old]))
        pdf.pages[0].Resources.Properties = pikepdf.Dictionary(Old=old, New=new)
        pdf.save(output := io.BytesIO(), object_stream_mode=packed)
    assert shown(read_pdf(output.getvalue())) == [NEW]


@pytest.mark.parametrize(("font", "size"), [("Helvetica", 9), ("Times-Roman", 12), ("STSong-Light", 10.5)])
@pytest.mark.parametrize("cells", [("1,204.51", "(9,871.10)", "12.5%"), ("120451", "987110", "310450")])
def test_columns_that_stand_two_points_apart(font, size, cells):
    rows = [["Item", "2025", "2024", "2023"], ["Cash", "4.5", "3.1", "2.2"], ["Stock", *cells], ["Loans", *cells]]

    def draw(canvas):
        saved.pdf(saved.CHINESE[:1])  # registers the font
        canvas.setFont(font, size)
        for r, (label, *values) in enumerate(rows):
            canvas.drawString(72, 700 - 16 * r, label)
            right = 200
            for value, widest in zip(values, cells, strict=True):
                right += stringWidth(widest, font, size) + 2
                canvas.drawRightString(right, 700 - 16 * r, value)

    assert read(draw) == [rows]


def test_a_font_that_the_file_lacks_is_not_asked_of_the_machine(monkeypatch):
    """Windows would offer a substitute, and the characters that it lacks would be lost."""
    asked, offer = [], pypdfium2.PdfSysfontBase.MapFont
    monkeypatch.setattr(pypdfium2.PdfSysfontBase, "MapFont", lambda *call: asked.append(call[4]) or offer(*call))
    assert shown(read_pdf(saved.pdf(saved.CHINESE)))[-1] == saved.CHINESE[-1]
    assert pypdfium2.raw.FXFONT_GB2312_CHARSET not in asked
