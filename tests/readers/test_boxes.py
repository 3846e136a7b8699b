"""Tables that a web page makes with CSS."""

import pytest
from reading import html, shown

from crossfoot.readers.markdown import read_markdown
from crossfoot.records.progress import silent

ROWS = [
    ["", "2025", "2024"],
    ["Current:", "", ""],
    ["Trade debtors and other receivables", "1,204.5", "987.1"],
    ["Stock", "", "(12.0)"],
    ["Total", "1,204.5", "975.1"],
]


def divs(row="", cell=""):
    return "".join(
        f"<div {row}>" + "".join(f"<span {cell}>{text}</span>" for text in cells) + "</div>" for cells in ROWS
    )


@pytest.mark.parametrize(
    ("sheet", "body"),
    [
        ("#t{display:table} #t>div{display:table-row} #t span{display:table-cell}", divs()),
        ("", divs('style="display:table;width:100%"', 'style="display:table-cell"')),
        ("/* rows } */ .r{display:flex} @media print{.r{display:none}}", divs('class="r"')),
        ("@media screen{.r{display:flex}} @media screen and (max-width:9px){.r{display:none}}", divs('class="r"')),
        ("#t div div{float:left;width:33.3333333%}", divs('style="clear:both"').replace("span", "div")),
        ("#t span{display:inline-block;width:9em}", divs()),
        ("", divs('role="row"', 'role="cell"')),
        (
            "#t{display:grid;grid-template-columns:2fr repeat(2, 1fr)}",
            "".join(f"<div>{text}</div>" for row in ROWS for text in row),
        ),
    ],
    ids=["table", "a table to a row", "flex", "for the screen", "floats", "spans", "roles", "grid"],
)
def test_boxes_side_by_side_are_a_table(sheet, body):
    page = f'<style>{sheet}</style><p>Assets rose.</p><div id="t">{body}</div><p>That is all.</p>'
    assert shown(html(page)) == ["Assets rose.", ROWS, "That is all."]


def test_columns_of_text_stay_paragraphs():
    left, right = "Sales rose by 12.5% in the year. " * 5, "Costs fell by 3.1% in the year. " * 5
    page = f'<div style="display:flex"><div>{left}</div><div>{right}</div></div>'
    assert shown(html(page * 2)) == [left.strip(), right.strip()] * 2


def at(text, style):
    return f'<span style="position:absolute;{style}">{text}</span>' if text else ""


@pytest.mark.parametrize(
    "place",
    [
        lambda r, c: f"left:{[20, 300, 400][c]}px;top:{50 + 18 * r}px",
        lambda r, c: f"{['left:20', 'right:200', 'right:100'][c]}pt;bottom:{500 - 14 * r}pt",
        lambda r, c: f"left:{[1, 10, 13][c]}cm;top:{4 + r}cm" + ";width:2cm;text-align:right" * bool(c),
        lambda r, c: f"transform:translate({[20, 300, 400][c]}px, {50 + 18 * r}px)",
    ],
    ids=["left", "right and bottom", "flush right", "moved"],
)
def test_lines_placed_by_coordinates_are_a_table_in_any_order(place):
    cells = "".join(at(row[c], place(r, c)) for c in range(3) for r, row in enumerate(ROWS))
    assert shown(html(f'<p>Assets rose.</p><div style="position:relative">{cells}</div>')) == ["Assets rose.", ROWS]


def test_each_row_may_be_a_box_of_its_own():
    rows = ("".join(at(text, f"left:{[0, 300, 400][c]}px") for c, text in enumerate(row)) for row in ROWS)
    assert shown(html("".join(f'<div style="position:relative">{row}</div>' for row in rows))) == [ROWS]


def test_a_placed_sentence_is_joined_from_its_lines():
    lines = ["Net sales from all of the company's sources together rose in the year to", "$4,816 million."]
    page = "".join(at(line, f"left:20px;top:{16 * number}px") for number, line in enumerate(lines))
    assert shown(html(page)) == [" ".join(lines)]


def test_the_more_specific_rule_wins_and_struck_text_is_gone():
    sheet = "#b{display:block} div p.x{display:none} .old{text-decoration:line-through}"
    body = '<div><p class="x">1.</p><p class="x" id="b">Up <s>9%</s><i class="old">8%</i>7%.</p></div>'
    assert shown(html(f"<style>{sheet}</style>{body}")) == ["Up 7%."]


def test_a_large_picture_is_listed_and_a_logo_is_not():
    page = '<img src="a.png" width="200" height="60"><p>Sales.</p><p><img src="b.png" style="width:6in;height:3in"></p>'
    assert [(part.kind, part.name, part.block) for part in html(page).unread] == [("picture", "b.png", 0)]


def test_a_picture_that_markdown_names_is_listed_unless_it_is_a_logo_or_in_a_cell():
    source = "![Logo](a.png)\n\nSales.\n\n![](images/p%201.jpg)\n\n|Mark|Class|\n|-|-|\n|![](b.png)|7|\n"
    [part] = read_markdown(source.encode(), silent).unread
    assert (part.kind, part.name, part.block) == ("picture", "images/p 1.jpg", 0)
