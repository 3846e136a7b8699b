"""Pictures among text: a table is read or listed, a chart is listed, and a logo or a photograph makes no noise."""

import base64
import io
import random

import docx
import pikepdf
import pypdfium2
import pytest
import xlsxwriter
from docx.shared import Pt
from PIL import Image, ImageFilter
from reading import shown
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from crossfoot.readers import read

ROWS = [["", "2023", "2022"], ["Pumps", "4,816", "4,273"], ["Valves", "1,105", "994"], ["Total", "5,921", "5,267"]]
BEFORE, AFTER = "The table shows the sales of the group in each of the last two years.", "That is all for the year."
SIZE = 300, 100


def drawn(draw):
    canvas = Canvas(file := io.BytesIO(), pagesize=SIZE)
    canvas.setFont("Helvetica", 10)
    draw(canvas)
    canvas.save()
    return pypdfium2.PdfDocument(file.getvalue())[0].render(3).to_pil()


def table(canvas):
    for number, (label, *cells) in enumerate(ROWS):
        canvas.drawString(10, 80 - 20 * number, label)
        for column, cell in enumerate(cells):
            canvas.drawRightString(190 + 90 * column, 80 - 20 * number, cell)


def chart(canvas):
    for number, height in enumerate((12, 30, 45, 66, 52)):
        canvas.rect(20 + 55 * number, 16, 30, height, fill=1)
        canvas.drawString(20 + 55 * number, 20 + height, f"{height},204")
        canvas.drawString(20 + 55 * number, 4, f"FY{2019 + number}")


def logo(canvas):
    canvas.circle(40, 50, 30, fill=1)
    canvas.setFont("Times-Bold", 40)
    canvas.drawString(80, 45, "KESTREL")
    canvas.setFont("Helvetica", 11)
    canvas.drawString(82, 25, "Pumps and valves")


def photograph():
    return Image.frombytes("L", (450, 150), random.Random(1).randbytes(67500)).filter(ImageFilter.GaussianBlur(1))


@pytest.fixture(params=["pdf", "strips", "docx", "markdown"])
def pasted(request, pdf, tmp_path):
    def in_pdf(image, zoom=1.0):
        strips = 4 if request.param == "strips" else 1
        width, height, pixels = zoom * SIZE[0], zoom * SIZE[1] / strips, image.height // strips

        def page(canvas):
            canvas.drawString(20, 370, BEFORE)
            for strip in range(strips):
                part = image.crop((0, strip * pixels, image.width, (strip + 1) * pixels))
                canvas.drawImage(ImageReader(part), 20, 350 - (strip + 1) * height, width, height)
            canvas.drawString(20, 100, AFTER)

        return pdf(page)

    def in_word(image, zoom=1.0):
        document = docx.Document()
        document.add_paragraph(BEFORE)
        image.save(file := io.BytesIO(), "PNG")
        document.add_picture(file, width=Pt(zoom * SIZE[0]))
        document.add_paragraph(AFTER)
        document.save(tmp_path / "filing.docx")
        return tmp_path / "filing.docx"

    def in_markdown(image, zoom=1.0):
        image.save(file := io.BytesIO(), "PNG")
        held = base64.b64encode(file.getvalue()).decode()
        (tmp_path / "filing.md").write_text(f"{BEFORE}\n\n![](data:image/png;base64,{held})\n\n{AFTER}")
        return tmp_path / "filing.md"

    return {"docx": in_word, "markdown": in_markdown}.get(request.param, in_pdf)


def test_a_table_is_read_in_its_place(pasted):
    pytest.importorskip("cv2")
    document = read(pasted(drawn(table)), ocr=True)
    assert (shown(document), document.unread) == ([BEFORE, ROWS, AFTER], ())
    figure = document.blocks[1].rows[1][1].text
    assert figure.ocr and (document.format == "markdown" or figure.origins(0, 5))


@pytest.mark.parametrize(("draw", "zoom", "ocr"), [(table, 1, False), (table, 1.9, False), (chart, 1, True)])
def test_what_is_not_read_is_listed_after_the_block_before_it(pasted, draw, zoom, ocr):
    document = read(pasted(drawn(draw), zoom), ocr=ocr)
    [part] = document.unread
    assert (shown(document), part.is_picture, document.place_of(part, 0).context) == ([BEFORE, AFTER], True, BEFORE)


@pytest.mark.parametrize("make", [lambda: drawn(logo), photograph], ids=["logo", "photograph"])
def test_an_ornament_makes_no_noise(pasted, make):
    assert read(pasted(make())).unread == ()


def test_a_workbook_has_its_picture_of_a_table_listed_or_read_and_its_logo_passed_over(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "filing.xlsx") as book:
        sheet = book.add_worksheet("Sales")
        sheet.write("A1", BEFORE)
        for cell, draw in (("B3", table), ("H3", logo)):
            drawn(draw).save(file := io.BytesIO(), "PNG", dpi=(216, 216))
            sheet.insert_image(cell, "picture.png", {"image_data": file})
    assert [(part.kind, *part.origin) for part in read(path).unread] == [("picture", "Sales", "B3")]
    pytest.importorskip("cv2")
    assert shown(read(path, ocr=True)) == [(1, "Sales"), BEFORE, ROWS]


def test_a_picture_that_cannot_be_decoded_is_listed(tmp_path):
    document = docx.Document()
    document.add_paragraph(BEFORE)
    drawn(logo).save(file := io.BytesIO(), "PNG")
    document.add_picture(file, width=Pt(300))
    [image] = document.part.package.image_parts
    image._blob = b"\x01\x00\x00\x00 EMF"
    document.save(tmp_path / "filing.docx")
    assert [part.kind for part in read(tmp_path / "filing.docx", ocr=True).unread] == ["picture"]


def test_a_picture_on_a_turned_page_is_found_where_it_is(pdf):
    def page(canvas):
        canvas.drawString(20, 370, BEFORE)
        canvas.drawImage(ImageReader(drawn(table).rotate(90, expand=True)), 420, 40, *SIZE[::-1])

    with pikepdf.open(path := pdf(page), allow_overwriting_input=True) as file:
        file.pages[0].Rotate = 90
        file.save(path)
    assert [part.origin[1:] for part in read(path).unread] == [(420, 40, 520, 340)]
