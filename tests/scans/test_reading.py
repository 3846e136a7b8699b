import os
import subprocess
import sys

import pikepdf
import pytest

pytest.importorskip("cv2", reason="reading scans needs the `ocr` extra")

from reading import shown

from crossfoot import CrossfootError, check
from crossfoot.readers import read
from crossfoot.readers.pdf.page import Page
from crossfoot.readers.pdf.scans import extra, rendering
from crossfoot.reports.report import Report

ROWS = [
    ["", "2023", "2022"],
    ["Product sales", "4,816", "4,273"],
    ["Service sales", "1,105", "-94"],
    ["Other sales", "7", "-"],
    ["Total sales", "5,928", "4,179"],
]
SENTENCE = "The table shows the sales of the group in each of the last two years."


def table(canvas, rows=ROWS):
    for number, (label, *cells) in enumerate(rows):
        canvas.drawString(76, 300 - 18 * number, label)
        for column, cell in enumerate(cells):
            canvas.drawRightString(346 + 100 * column, 300 - 18 * number, cell)


def ruled(canvas):
    table(canvas)
    canvas.grid([72, 250, 350, 450], [313 - 18 * number for number in range(len(ROWS) + 1)])


def sentence(canvas):
    canvas.drawString(72, 350, SENTENCE)


def box_of(document, row, column):
    return document.blocks[-1].rows[row][column].text.anchors[0].origin


def test_a_skewed_page_with_a_seal_over_its_figures(pdf, scanned):
    def page(canvas):
        sentence(canvas)
        canvas.setStrokeColorRGB(0.95, 0.2, 0.25)
        canvas.setLineWidth(3)
        canvas.circle(385, 270, 52)
        canvas.line(340, 245, 430, 296)
        canvas.setStrokeGray(0)
        canvas.setLineWidth(0.6)
        ruled(canvas)

    document = read(pdf(scanned(page, 2.5)), ocr=True)
    assert shown(document) == [SENTENCE, ROWS]
    assert (document.ocr_pages, document.unread_pages) == ((1,), ())


@pytest.mark.parametrize(("degrees", "centre"), [(90, (134, 332)), (180, (263, 134)), (270, (286, 263))])
def test_a_turned_page_is_read_and_its_figures_are_found_on_it(pdf, scanned, degrees, centre):
    document = read(pdf(scanned(table, degrees)), ocr=True)
    assert shown(document) == [ROWS]
    box = box_of(document, 1, 1)
    assert ((box.left + box.right) / 2, (box.bottom + box.top) / 2) == pytest.approx(centre, abs=3)


def test_red_figures_and_white_print_are_kept_on_a_page_with_its_own_rotation(pdf, scanned):
    def page(canvas):
        canvas.rect(72, 295, 378, 18, stroke=0, fill=1)
        canvas.setFillGray(1)
        table(canvas, ROWS[:1])
        canvas.setFillColorRGB(0.9, 0, 0)
        table(canvas, [[""], *ROWS[1:]])

    path = pdf(scanned(page, 90))
    with pikepdf.open(path, allow_overwriting_input=True) as file:
        file.pages[0].Rotate = 90
        file.save()
    document = read(path, ocr=True)
    assert shown(document) == [ROWS]
    assert box_of(document, 1, 1).top == pytest.approx(346, abs=3)


def test_a_header_and_a_title_in_the_text_layer_do_not_hide_the_scan_and_are_not_read_twice(pdf, scanned):
    header = "Kestrel Instruments plc, annual report and accounts for the year"

    def page(canvas):
        scanned(table)(canvas)
        canvas.drawString(72, 400, header)
        canvas.drawString(72, 340, "Sales by kind")

    *words, rows = read(pdf(page), ocr=True).blocks
    assert " ".join(block.text.string for block in words if not block.text.ocr) == f"{header} Sales by kind"
    assert len(rows.rows) == len(ROWS) and not any(block.text.ocr for block in words)
    assert [(cell.text.string, cell.text.ocr) for cell in rows.rows[1]] == [(text, True) for text in ROWS[1]]


def test_a_raised_note_mark_does_not_join_its_figure(pdf, scanned):
    def page(canvas):
        text = canvas.beginText(72, 300)
        text.textOut("The group employed 1,250")
        text.setFont("Helvetica", 7)
        text.setRise(4)
        text.textOut("2")
        text.setFont("Helvetica", 11)
        text.setRise(0)
        text.textOut(" people at the end of the year.")
        canvas.drawText(text)

    assert shown(read(pdf(scanned(page)), ocr=True)) == ["The group employed 1,250 people at the end of the year."]


def test_what_rests_on_a_scan_says_so_and_is_never_a_conflict(pdf, scanned, capfd):
    def page(canvas):
        canvas.drawString(72, 350, "Orders in hand were $12,34,567 at the end of the year.")
        table(canvas, [*ROWS[:-1], ["Total sales", "5,982", "4,179"]])

    steps = []
    result = check(pdf(scanned(page)), progress=lambda *step: steps.append(step))
    assert not result.conflicts
    assert {doubt.subject.text.lstrip("$") for doubt in result.doubts} == {"5,982", "12,34,567"}
    assert all("OCR may have misread" in doubt.message for doubt in result.doubts)
    assert result.agreements and all("as OCR read the scan" in tick.message for tick in result.agreements)
    chinese = Report(result, "zh", result.documents[0].path)
    assert "可能识别有误" in chinese.narrator.word(result.doubts[0].check.message)
    assert chinese.warnings == ["filing.pdf: 第 1 页是扫描件，经OCR识别；其中的不符之处只列为存疑"]
    assert ("recognising", 1, 1) in steps
    assert capfd.readouterr() == ("", "")
    assert "rapidocr" not in sys.modules and os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_a_scan_as_a_companion(pdf, scanned, tmp_path):
    def audited(canvas):
        canvas.drawString(72, 350, "Consolidated statements of income (in millions)")
        table(canvas)

    filing = tmp_path / "release.md"
    filing.write_text(
        "Product sales were $4,816 million in 2023 and $4,273 million in 2022.\n\n"
        "Total sales were $5,982 million in 2023 and $4,179 million in 2022.\n"
    )
    result = check(filing, companions=[pdf(scanned(audited))])
    assert not result.conflicts
    [doubt] = result.doubts
    assert ("5,982" in doubt.subject.text, doubt.evidence[0].document, "OCR" in doubt.message) == (True, 1, True)
    assert any("4,816" in tick.subject.text and "OCR" in tick.message for tick in result.agreements)


def scribbles(canvas):
    for number in range(40):
        x, y = 60 + 11 * number, 80 + 97 * number % 260
        canvas.bezier(x, y, x + 60, y + 25, x - 40, y + 30, x + 25, y - 10)


def test_a_picture_with_no_text_stays_unread(pdf, scanned):
    assert read(pdf(sentence, scanned(scribbles)), ocr=True).unread_pages == (2,)


def test_text_and_blank_pages_load_neither_opencv_nor_a_network(pdf, scanned):
    path = pdf(sentence, lambda canvas: None, scanned(lambda canvas: None))
    script = (
        "import sys, pathlib; from crossfoot.readers import read\n"
        "print(read(pathlib.Path(sys.argv[1]), ocr=True).unread_pages, {'cv2', 'onnxruntime'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "(3,) set()"


def test_the_settings_turn_ocr_off(pdf, scanned, tmp_path):
    path = pdf(sentence, scanned(table))
    (tmp_path / "crossfoot.toml").write_text("ocr = false")
    [source] = check(path).documents
    assert (source.unread_pages, source.warnings) == ((2,), ())
    (tmp_path / "crossfoot.toml").write_text('ocr = "no"')
    with pytest.raises(CrossfootError, match="ocr must be true or false"):
        check(path)


def test_without_the_extra_the_warning_and_the_refusal_say_how_to_install_it(pdf, scanned, monkeypatch):
    monkeypatch.setattr(extra, "find_spec", lambda name: None)
    document = read(pdf(sentence, scanned(table)), ocr=True)
    assert document.unread_pages == (2,) and "crossfoot[ocr]" in document.warnings[0]
    with pytest.raises(CrossfootError, match=r"no page has text.*crossfoot\[ocr\]"):
        read(pdf(scanned(table)), ocr=True)


def test_an_opencv_that_does_not_load_is_named(pdf, scanned, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    document = read(pdf(sentence, scanned(table)), ocr=True)
    assert document.unread_pages == (2,) and "opencv-python-headless" in document.warnings[0]


@pytest.mark.parametrize("size", [(14400, 14400), (800, 14400)])
def test_a_huge_page_is_drawn_within_the_limit(pdf, size):
    data = pdf(lambda canvas: canvas.rect(0, 0, 500, 500, fill=1), size=size).read_bytes()
    picture = rendering.picture_of(data, Page(1, [], 1.0, False))
    assert 1_000_000 < picture.pixels[..., 0].size <= rendering.MAX_PIXELS


def test_a_page_whose_image_is_past_the_limit_stays_unread(pdf, scanned, monkeypatch):
    monkeypatch.setattr(rendering, "MAX_IMAGE_PIXELS", 1_000_000)
    assert read(pdf(sentence, scanned(table)), ocr=True).unread_pages == (2,)
