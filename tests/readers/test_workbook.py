import io
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from reading import shown

from crossfoot.readers import read
from crossfoot.readers.workbook import formats
from crossfoot.readers.workbook.xlsx import read_xlsx
from crossfoot.records.document import SheetCell
from crossfoot.records.progress import silent

ACCOUNTING = r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)'
HEADER = ["项目", "2025年", "2024年"]


def workbook(*rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    book.active.title = "报表"
    for row in rows:
        book.active.append(row)
    change(book.active)
    output = io.BytesIO()
    book.save(output)
    return read_xlsx(output.getvalue(), silent)


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (1234.565, "#,##0.00", "1,234.57"),
        (0.04465, "0.00%", "4.47%"),
        (-1234.5, ACCOUNTING, "$(1,234.50)"),
        (0, ACCOUNTING, "$-"),
        (-5, "0.0", "-5.0"),
        (-5, "0.0;[Red]0.0", "-5.0"),
        (1234567, "#,##0.0,", "1,234.6"),
        (1234567, '0!.0,"万"', "123.5万"),
        (12.5, "[$€-407]0.0#", "€12.5"),
        (2500, '[>=1000]0.0,"k";0', "2.5k"),
        (1234.56 - 1234.5, "General", "0.06"),
        (123456789012.34, "General", "123456789012.34"),
        (2025, 'General"年"', "2025年"),
        (120, "@", "120"),
        ("1,200.50", "0%", "1,200.50"),
        (datetime(2025, 2, 1), "m/d/yy", "2025-02-01"),
        (datetime(2025, 2, 1), 'yyyy"年"', "2025"),
    ],
)
def test_a_value_is_shown_as_its_format_says(value, number_format, text):
    assert formats.shown(value, number_format) == text


@settings(derandomize=True, deadline=None)
@given(st.floats(-1e12, 1e12), st.text('0#?,.%;"\\_*[]$-<=E+@ ', max_size=12))
def test_any_format_shows_text_and_a_plain_one_rounds(value, number_format):
    assert isinstance(formats.shown(value, number_format), str)
    assert abs(Decimal(formats.shown(value, "#,##0.0").replace(",", "")) - Decimal(value)) <= Decimal("0.051")


def test_titles_tables_and_notes_on_one_sheet():
    document = workbook(
        [],
        ["资产表"],
        ["编制单位：某公司", None, "单位：万元"],
        HEADER,
        ["存货", 12, "11"],
        [],
        ["货币资金", 3, 4],
        ["注：未经审计。"],
        [],
        ["负债表"],
        HEADER,
        ["借款", 5, 6],
    )
    assert shown(document) == [
        (1, "报表"),
        *("资产表", "编制单位：某公司", "单位：万元"),
        [HEADER, ["存货", "12", "11"], ["货币资金", "3", "4"]],
        *("注：未经审计。", "负债表"),
        [HEADER, ["借款", "5", "6"]],
    ]
    assert document.blocks[4].rows[1][2].text.origins(0, 2) == (SheetCell("报表", "C5"),)


def test_tables_side_by_side_are_two():
    rows = [["资产", "金额", None, "负债", "金额"], ["存货", 1, None, "借款", 3], ["现金", 2, None, "应付款", 4]]
    assert [table[1] for table in shown(workbook(*rows))[1:]] == [["存货", "1"], ["借款", "3"]]


def test_a_merged_header_spans_its_columns():
    rows = [[None, "2025年"], ["项目", "金额", "占比"], ["存货", 1, 2]]
    assert shown(workbook(*rows, change=lambda sheet: sheet.merge_cells("B1:C1")))[1][0] == ["", "2025年", "2025年"]


def test_a_formula_with_no_saved_value_is_reported():
    document = workbook(HEADER, ["存货", 1, 2], ["合计", "=SUM(B2)", 2])
    assert "no saved value (B3)" in document.warnings[0]
    assert document.blocks[1].uncertain


def test_an_old_workbook_is_read_with_its_formats():
    assert shown(read(Path(__file__).with_name("old.xls"))) == [
        (1, "报表"),
        "单位：万元",
        [["项目", "2025-12-31", "占比"], ["存货", "1,234.50", "61.7%"], ["合计", "2,000.00", "100.0%"]],
    ]


@pytest.mark.parametrize(
    ("number", "value", "text"),
    [(44, -1234.567, "$(1,234.57)"), (31, 45657, "2024-12-31"), (58, 45657, "2024-12-31"), (57, 45657, "2024-12")],
)
def test_a_format_that_the_file_names_by_number(number, value, text):
    def change(sheet):
        sheet["B2"].number_format = "0"
        sheet["B2"]._style.numFmtId = number

    assert shown(workbook(HEADER, ["存货", value, 2], ["合计", 1, 2], change=change))[1][1][1] == text


def test_error_values_stay_in_their_table():
    rows = [HEADER, ["存货", 1.5, 2.5], [], ["合计", "#REF!", "#DIV/0!"]]
    assert shown(workbook(*rows))[1] == [HEADER, ["存货", "1.5", "2.5"], rows[3]]


def test_a_hidden_sheet_is_listed_unless_it_is_empty():
    def change(sheet):
        for name in ("底稿", "空白"):
            sheet.parent.create_sheet(name).sheet_state = "hidden"
        sheet.parent["底稿"].append(["存货", 1.5])

    document = workbook(HEADER, ["存货", 1, 2], change=change)
    assert [(part.kind, part.name) for part in document.unread] == [("sheet", "底稿")]


def test_a_text_box_is_read_and_a_picture_in_a_cell_is_listed_and_is_no_error_value():
    Image.new("RGB", (40, 40)).save(picture := io.BytesIO(), "PNG")
    with xlsxwriter.Workbook(saved := io.BytesIO()) as book:
        sheet = book.add_worksheet("Notes")
        sheet.insert_textbox("C5", "Sales rose by 4%.\nCosts fell.")
        sheet.embed_image("A2", "table.png", {"image_data": picture})
        sheet.write_formula("A3", '=_xlfn.DISPIMG("ID_1",1)', None, '=DISPIMG("ID_1",1)')
    document = read_xlsx(saved.getvalue(), silent)
    assert shown(document) == [(1, "Notes"), "Sales rose by 4%.", "Costs fell."]
    assert document.blocks[1].text.origins(0, 5) == (SheetCell("Notes", "C5"),)
    assert [part.origin.reference for part in document.unread] == ["A2", "A3"]


def test_a_picture_in_an_old_workbook_is_listed_on_its_own_sheet():
    document = read(Path(__file__).with_name("pictured.xls"))
    assert [(part.kind, *part.origin) for part in document.unread] == [("picture", "Second", "B3")]
