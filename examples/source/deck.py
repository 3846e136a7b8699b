"""A results deck that repeats the earnings release's figures. Each call of `mistake` plants one."""

import io
from datetime import datetime
from decimal import Decimal
from typing import Any

import pptx
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION
from pptx.enum.text import PP_ALIGN
from pptx.util import Inches, Pt

from source import release
from source.as_word import without_times
from source.filing import Series, mistake, printed

_TITLE_SLIDE, _BULLETS, _TITLE_ONLY = 0, 1, 5


def write() -> bytes:
    deck = pptx.Presentation()
    properties = deck.core_properties
    properties.title, properties.author, properties.last_modified_by, properties.comments = "2025 results", "", "", ""
    properties.created = properties.modified = datetime(2026, 2, 12)
    cover = _slide(deck, _TITLE_SLIDE, f"{release.COMPANY}: 2025 results")
    cover.placeholders[1].text = "This is an example. The company and all of its figures are invented."
    _highlights(_slide(deck, _TITLE_ONLY, "2025 highlights"))
    _segments(_slide(deck, _TITLE_ONLY, "Net sales by segment"))
    _income(_slide(deck, _TITLE_ONLY, "Income statement"))
    _position(_slide(deck, _BULLETS, "Financial position"))
    output = io.BytesIO()
    deck.save(output)
    return without_times(output)


def _slide(deck: Any, layout: int, title: str) -> Any:
    slide = deck.slides.add_slide(deck.slide_layouts[layout])
    slide.shapes.title.text = title
    return slide


def _box(slide: Any, text: str, left: float, top: float, size: int, inches: float = 3) -> None:
    frame = slide.shapes.add_textbox(Inches(left), Inches(top), Inches(inches), Pt(1.5 * size)).text_frame
    frame.text, frame.word_wrap = text, True
    frame.paragraphs[0].alignment = PP_ALIGN.CENTER
    frame.paragraphs[0].runs[0].font.size = Pt(size)


def _millions(thousands: Decimal) -> str:
    return printed(thousands / 1000, 1)


def _highlights(slide: Any) -> None:
    panels = {
        "Net sales": release.sales,
        "Operating income": release.operating_income,
        "Net income": release.net_income,
    }
    for column, (label, figures) in enumerate(panels.items()):
        amount = f"${_millions(figures[0])}M"
        _box(slide, mistake(amount, "99.6", "96.9") if label == "Net income" else amount, 0.5 + 3 * column, 2.6, 40)
        _box(slide, label, 0.5 + 3 * column, 3.4, 18)
        _box(slide, f"▲ {printed((figures[0] / figures[1] - 1) * 100, 1)}%", 0.5 + 3 * column, 3.8, 16)


def _segments(slide: Any) -> None:
    data = CategoryChartData(number_format="#,##0.0")
    data.categories = ["2024", "2025"]
    for name, figures in release.SEGMENTS.items():
        now = _millions(figures[0])
        data.add_series(
            name, [float(_millions(figures[1])), float(mistake(now, "297.5", "279.5") if "P" in name else now)]
        )
    _box(slide, "(In millions of dollars)", 0.5, 1.4, 14, 9)
    chart = slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *map(Inches, (0.7, 1.9, 8.6, 5)), data).chart
    chart.plots[0].has_data_labels, chart.has_legend = True, True
    chart.plots[0].data_labels.show_value = True
    chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
    # The workbook behind the chart holds the time at which it was made. The chart has its own copy of the data.
    sheet = chart._chartSpace.externalData
    chart.part.drop_rel(sheet.rId)
    chart._chartSpace.remove(sheet)


def _income(slide: Any) -> None:
    lines: dict[str, Series] = {"Net sales": release.sales, "Cost of sales": release.cost}
    lines |= {"Gross profit": release.gross_profit, "Operating income": release.operating_income}
    rows = [
        ["($ in millions)", "2025", "2024"],
        *([label, *map(_millions, figures)] for label, figures in lines.items()),
    ]
    table = slide.shapes.add_table(len(rows), 3, *map(Inches, (1, 2, 8, 3))).table
    for r, row in enumerate(rows):
        for c, text in enumerate(row):
            table.cell(r, c).text = text
            table.cell(r, c).text_frame.paragraphs[0].alignment = PP_ALIGN.RIGHT if c else PP_ALIGN.LEFT


def _position(slide: Any) -> None:
    cash, debt = release.CURRENT_ASSETS["Cash and cash equivalents"], release.OTHER_LIABILITIES["Long-term debt"]
    stock = release.CURRENT_ASSETS["Inventories"]
    slide.placeholders[1].text = (
        f"Cash and cash equivalents of ${_millions(cash[0])} million at December 31, 2025\n"
        f"Long-term debt reduced to ${_millions(debt[0])} million"
    )
    note = f"Inventories were ${_millions(stock[0])} million at December 31, 2025."
    slide.notes_slide.notes_text_frame.text = mistake(note, "126.5", "162.5")
