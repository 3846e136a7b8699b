import io
import zipfile
from datetime import date

import pptx
import pytest
from PIL import Image
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Pt
from reading import shown
from reportlab.pdfgen.canvas import Canvas

from crossfoot import CrossfootError, check
from crossfoot.readers import read
from crossfoot.readers.pdf import read_pdf
from crossfoot.readers.slides import read_slides
from crossfoot.records.progress import silent

ROWS = [["", "2025", "2024"], ["Pumps", "4,816", "4,273"], ["Valves", "1,105", "994"]]


def deck(*slides):
    """A file with a slide called Results for each function, which fills it."""
    file = pptx.Presentation()
    for fill in slides:
        slide = file.slides.add_slide(file.slide_layouts[5])
        slide.shapes.title.text = "Results"
        fill(slide)
    file.save(output := io.BytesIO())
    return output.getvalue()


def body(fill):
    return shown(read_slides(deck(fill), silent))[1:]


def box(shapes, left, top, *lines, width=200):
    """A line is its text and its size, or several of those for runs."""
    shape = shapes.add_textbox(Pt(left), Pt(top), Pt(width), Pt(sum(1.3 * line[1] for line in lines)))
    for number, line in enumerate(lines):
        paragraph = shape.text_frame.add_paragraph() if number else shape.text_frame.paragraphs[0]
        for text, size in zip(line[::2], line[1::2], strict=True):
            run = paragraph.add_run()
            run.text, run.font.size = text, Pt(size)
    return shape


def chart(slide, categories, series, left=20, number_format="#,##0"):
    data = CategoryChartData(number_format=number_format)
    data.categories = categories
    for name, values in series.items():
        data.add_series(name, values)
    return slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, Pt(left), Pt(170), Pt(300), Pt(200), data).chart


def test_a_place_is_its_slide_and_notes_follow_it():
    def second(slide):
        box(slide.shapes, 20, 150, ("Sales rose by 12.7%", 18))
        slide.notes_slide.notes_text_frame.text = "Say that costs fell by 3.1%."

    document = read_slides(deck(lambda slide: None, second), silent)
    assert shown(document) == [(1, "Results"), (1, "Results"), "Sales rose by 12.7%", "Say that costs fell by 3.1%."]
    assert ([block.text.page for block in document.blocks], document.pages) == ([1, 2, 2, 2], 2)


def test_a_table_with_a_merged_header():
    def fill(slide):
        table = slide.shapes.add_table(4, 3, Pt(20), Pt(150), Pt(500), Pt(200)).table
        table.cell(0, 1).merge(table.cell(0, 2))
        table.cell(0, 1).text = "Year"
        for r, row in enumerate(ROWS, 1):
            for c, text in enumerate(row):
                table.cell(r, c).text = text

    assert body(fill) == [[["", "Year", "Year"], *ROWS]]


def test_a_table_made_of_text_boxes():
    def fill(slide):
        for r, row in enumerate(ROWS):
            for c, text in enumerate(row):
                box(slide.shapes, 20 + 150 * c, 150 + 30 * r, (text, 14), width=140)

    assert body(fill) == [ROWS]


def test_periods_head_the_columns_of_a_chart_either_way_round():
    years = {"2025": [4816.2, 1105], "2024": [4273, 994.4]}
    assert body(lambda slide: chart(slide, ["Pumps", "Valves"], years)) == [ROWS]
    products = {"Pumps": [4816.2, 4273], "Valves": [1105, 994.4]}
    assert body(lambda slide: chart(slide, ["2025", "2024"], products)) == [ROWS]


def test_a_chart_is_read_as_its_labels_show_it_under_its_title():
    def fill(slide):
        drawn = chart(slide, [date(2024, 12, 31), date(2025, 12, 31)], {"Series 1": [0.4157, 0.4283]})
        drawn.chart_title.text_frame.text = "Gross margin"
        drawn.plots[0].has_data_labels = True
        drawn.plots[0].data_labels.number_format = "0.0%"

    assert body(fill) == ["Gross margin", [["", "2024-12-31", "2025-12-31"], ["Gross margin", "41.6%", "42.8%"]]]


def test_charts_side_by_side_keep_their_own_captions():
    def fill(slide):
        for left, name in ((20, "Pumps"), (360, "Valves")):
            box(slide.shapes, left, 140, (f"{name} ($m)", 16))
        for left, name in ((360, "Valves"), (20, "Pumps")):
            chart(slide, ["2024", "2025"], {name: [1200, 1300]}, left)
        box(slide.shapes, 20, 400, ("Source: the accounts", 10), width=650)

    found = [block if isinstance(block, str) else block[1][0] for block in body(fill)]
    assert found == ["Pumps ($m)", "Pumps", "Valves ($m)", "Valves", "Source: the accounts"]


def test_a_chart_with_an_unnamed_series_takes_the_name_typed_over_it():
    def fill(slide):
        box(slide.shapes, 20, 110, ("Net sales", 16))
        box(slide.shapes, 20, 140, ("($ in millions)", 12))
        chart(slide, ["FY24", "FY25"], {"Series 1": [1200, 1300]})

    assert body(fill)[-1] == [["", "FY24", "FY25"], ["Net sales", "1,200", "1,300"]]


def test_the_format_of_a_pies_shares_is_not_that_of_its_values():
    def fill(slide):
        labels = chart(slide, ["Pumps", "Valves"], {"2025": [4816, 1105]}).plots[0].series[0].data_labels
        labels.show_percentage, labels.number_format = True, "0%"

    assert body(fill) == [[row[:2] for row in ROWS]]


@pytest.mark.parametrize(("ended", "name"), [("September 30", 25), ("January 31", 24)])
def test_a_deck_counts_its_years_as_the_report_beside_it_does(tmp_path, ended, name):
    def fill(slide):
        chart(slide, [f"FY{name - 1}", f"FY{name}"], {"Net sales ($m)": [4273, 4861], "Net income ($m)": [994, 1105]})

    (tmp_path / "deck.pptx").write_bytes(deck(fill))
    (tmp_path / "report.md").write_text(
        f"# Kestrel Pumps\n\nThis report sets fiscal 20{name} against fiscal 20{name - 1}.\n\n# Income\n\n"
        f"(in millions of dollars)\n\n||Year ended {ended}, 2025|Year ended {ended}, 2024|\n|-|-|-|\n"
        "|Net sales|4,816|4,273|\n|Net income|1,105|994|\n"
    )
    result = check(tmp_path / "deck.pptx", companions=[tmp_path / "report.md"])
    assert [(found.subject.text, found.expected) for found in result.conflicts] == [("4,861", "4,816")]
    assert {found.subject.text for found in result.agreements} == {"4,273", "994", "1,105"}


PANELS = [("$4.8B", "Revenue"), ("42.8%", "Gross margin"), ("1,204", "Employees"), ("$2.41", "Diluted EPS")]
SENTENCES = sorted(f"{label} was {figure}." for figure, label in PANELS)
LAYOUTS = {
    "label under": lambda x, y, figure, label: [(x, y, figure, 40), (x, y + 52, label, 16)],
    "label over": lambda x, y, figure, label: [(x, y, label, 16), (x, y + 26, figure, 40)],
    "label beside": lambda x, y, figure, label: [(x, y, figure, 40), (x + 130, y + 16, label, 16)],
    "on one baseline": lambda x, y, figure, label: [(x, y, figure, 40), (x + 130, y + 24, label, 16)],
}


def grid(layout):
    """The rows are so close that each label is also next to another panel's figure."""
    return [line for n, panel in enumerate(PANELS) for line in layout(40 + 300 * (n % 2), 150 + 84 * (n // 2), *panel)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_panels_on_a_slide_are_sentences(layout):
    def fill(slide):
        group = slide.shapes.add_group_shape()
        for left, top, text, size in grid(LAYOUTS[layout]):
            box(group.shapes, left, top, (text, size), width=125)

    assert sorted(body(fill)) == SENTENCES


@pytest.mark.parametrize("layout", LAYOUTS)
def test_panels_in_a_pdf_are_sentences(layout):
    canvas = Canvas(output := io.BytesIO())
    for left, top, text, size in grid(LAYOUTS[layout]):
        canvas.setFont("Helvetica", size)
        canvas.drawString(left, 800 - top - size, text)
    canvas.save()
    document = read_pdf(output.getvalue())
    assert sorted(shown(document)) == SENTENCES
    [text] = (block.text for block in document.blocks if "Revenue" in block.text.string)
    [figure] = text.origins(13, 16)
    assert figure.top - figure.bottom > 35


def test_each_page_of_panels_in_a_pdf_keeps_its_own_title():
    canvas = Canvas(output := io.BytesIO())
    for title, figure in (("Full year", "$4.8B"), ("Fourth quarter", "$1.3B")):
        for words, size, top in ((title, 40, 780), (figure, 32, 600), ("Revenue", 14, 580)):
            canvas.setFont("Helvetica", size)
            canvas.drawString(40, top, words)
        canvas.showPage()
    canvas.save()
    found = shown(read_pdf(output.getvalue()))
    assert found == [(1, "Full year"), "Revenue was $4.8B.", (1, "Fourth quarter"), "Revenue was $1.3B."]


def test_a_unit_in_a_box_of_its_own_belongs_to_its_figure():
    def fill(slide):
        box(slide.shapes, 40, 120, ("营业收入", 16))
        box(slide.shapes, 40, 150, ("58.42", 40), width=130)
        box(slide.shapes, 160, 172, ("亿元", 16), width=60)

    assert body(fill) == ["营业收入为58.42亿元。"]


def test_panels_side_by_side_in_a_pdf_keep_their_smaller_units_and_their_changes():
    canvas = Canvas(output := io.BytesIO())
    for left, label, figure, change in ((40, "Sales", "$96.4", "+9.4% YoY"), (300, "Debt", "$310", "-3.0%")):
        text = canvas.beginText(left, 700)
        for words, size, write in ((label, 14, "textLine"), (figure, 32, "textOut"), (" million", 16, "textLine")):
            text.setFont("Helvetica", size, 30)
            getattr(text, write)(words)
        text.textLine(change)
        canvas.drawText(text)
    canvas.save()
    assert shown(read_pdf(output.getvalue())) == [
        "Sales was $96.4 million, up 9.4% YoY.",
        "Debt was $310 million, down 3.0%.",
    ]


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        (
            [("$4.8", 40, " billion", 20), ("Net sales", 16), ("▼3.1% YoY", 14)],
            "Net sales was $4.8 billion, down 3.1% YoY.",
        ),
        ([("营业收入（亿元）", 16), ("48.16", 40), ("同比+12.7%", 14)], "营业收入为48.16亿元，同比增长12.7%。"),
        ([("Revenue (£m)", 16), ("31.7", 36), ("(2024: £21.7m)", 12)], "Revenue was £31.7m (2024: £21.7m)."),
        ([("42.8%", 36, " gross margin", 16)], "42.8% gross margin."),
    ],
)
def test_a_panel_in_one_box(lines, sentence):
    assert body(lambda slide: box(slide.shapes, 40, 150, *lines, width=300)) == [sentence]


def test_the_number_of_a_step_is_no_panel():
    assert body(lambda slide: box(slide.shapes, 40, 150, ("3", 40), ("Outlook", 16))) == ["3", "Outlook"]


def test_what_does_not_show_is_not_read():
    def fill(slide):
        box(slide.shapes, 900, 150, ("Parked 9.9%", 18))
        box(slide.shapes, 20, 200, ("Hidden 8.8%", 18))._element.nvSpPr.cNvPr.set("hidden", "1")
        runs = box(slide.shapes, 20, 150, ("Sales were 120", 18, "1", 18, " 99", 18)).text_frame.paragraphs[0].runs
        runs[1].font._element.set("baseline", "30000")
        runs[2].font._element.set("strike", "sngStrike")

    assert body(fill) == ["Sales were 120"]


def test_a_scatter_chart_and_an_embedded_workbook_are_listed():
    def fill(slide):
        data = XyChartData()
        data.add_series("Yield").add_data_point(1.5, 2.5)
        slide.shapes.add_chart(XL_CHART_TYPE.XY_SCATTER, Pt(20), Pt(150), Pt(300), Pt(200), data)
        Image.new("RGB", (4, 4)).save(icon := io.BytesIO(), "PNG")
        slide.shapes.add_ole_object(io.BytesIO(b"x"), "Excel.Sheet.12", Pt(400), Pt(150), Pt(200), Pt(90), icon)

    document = read_slides(deck(fill), silent)
    assert [(part.kind, part.page) for part in document.unread] == [("chart", 1), ("embedded", 1)]


@pytest.mark.parametrize("part", ["ppt/slides/slide1.xml", "ppt/presentation.xml", "ppt/charts/chart1.xml"])
def test_a_damaged_deck_is_refused_with_its_cause(tmp_path, part):
    whole = zipfile.ZipFile(io.BytesIO(deck(lambda slide: chart(slide, ["2024"], {"Pumps": [1]}))))
    with zipfile.ZipFile(path := tmp_path / "deck.pptx", "w") as damaged:
        for name in whole.namelist():
            damaged.writestr(name, whole.read(name)[:200] if name == part else whole.read(name))
    with pytest.raises(CrossfootError, match="PowerPoint file is damaged"):
        read(path)
