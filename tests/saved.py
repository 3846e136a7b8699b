"""Two small invented filings, each with one mistake, and the ways to save them."""

import csv
import io
import re
from html import escape

import docx
import openpyxl
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

# A string is a paragraph, and a list is a table.
ENGLISH = [
    "Kestrel Pumps annual report for the year ended December 31, 2023",
    "(in € millions)",
    [
        ["Segment", "2023", "2022"],
        ["Pumps", "4,816.25", "4,273.10"],
        ["Valves", "1,207.40", "987.65"],
        ["Services", "312.85", "296.30"],
        ["Eliminations", "-45.20", "-38.75"],
        ["Total revenue", "6,291.30", "5,518.30"],
    ],
    "Total revenue was €6,291.30 million in 2023, an increase of 14.0% from 2022.",
    "Valves revenue was €1,270.40 million in 2023, compared with €987.65 million in 2022.",
]
CHINESE = [
    "恒岚建设集团有限公司2023年年度报告",
    "单位：万元",
    [
        ["项目", "2023年末", "2022年末"],
        ["货币资金", "4,816.25", "4,273.10"],
        ["存货", "1,207.40", "987.65"],
        ["应收账款", "312.85", "296.30"],
        ["其他流动资产", "-45.20", "-38.75"],
        ["流动资产合计", "6,291.30", "5,518.30"],
    ],
    "2023年末，流动资产合计为6,291.30万元，较上年末增长14.01%。",
    "2022年末和2023年末，存货分别为987.65万元和1,270.40万元。",
]
_FIGURE = re.compile(r"\d[\d,]*\.\d+")


def retyped(filing, change):
    return [change(b) if isinstance(b, str) else [[change(cell) for cell in row] for row in b] for b in filing]


def figures(change):
    """A change to each figure of a text."""
    return lambda text: _FIGURE.sub(lambda figure: change(figure[0]), text)


def marks(thousands, point):
    return figures(lambda figure: figure.translate(str.maketrans({",": thousands, ".": point})))


def _written(filing, paragraph, table):
    return "\n\n".join(paragraph(block) if isinstance(block, str) else table(block) for block in filing) + "\n"


def markdown(filing):
    def table(rows):
        return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))

    return _written(filing, str, table)


def html(filing):
    def table(rows):
        cells = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows)
        return "<table>\n" + "".join(f"<tr>{row}</tr>\n" for row in cells) + "</table>"

    return _written(filing, lambda words: f"<p>{escape(words)}</p>", table)


def text(filing):
    return _written(filing, str, lambda rows: "\n".join(map("\t".join, rows)))


def rows(filing):
    return [row for block in filing for row in ([[block], []] if isinstance(block, str) else [*block, []])]


def delimited(filing, delimiter=","):
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter, lineterminator="\n").writerows(rows(filing))
    return output.getvalue()


def workbook(filing, as_numbers=False):
    book, output = openpyxl.Workbook(), io.BytesIO()
    for row in rows(filing):
        book.active.append(row)
    for cell in (cell for row in book.active for cell in row if as_numbers):
        if _FIGURE.fullmatch((cell.value or "").lstrip("-")):
            cell.value, cell.number_format = float(cell.value.replace(",", "")), "#,##0.00"
    book.save(output)
    return output.getvalue()


def word(filing):
    document, output = docx.Document(), io.BytesIO()
    for block in filing:
        if isinstance(block, str):
            document.add_paragraph(block)
            continue
        for cells, row in zip(document.add_table(len(block), len(block[0])).rows, block, strict=True):
            for cell, string in zip(cells.cells, row, strict=True):
                cell.text = string
    document.save(output)
    return output.getvalue()


def pdf(filing, behind=None, shifts=((0, 0),), font=None):
    """`behind` draws on the page first. The filing is printed once for each shift."""
    output = io.BytesIO()
    canvas = Canvas(output)
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    if behind:
        canvas.saveState()
        behind(canvas)
        canvas.restoreState()
    canvas.setFont(font or ("Helvetica" if filing[0].startswith("K") else "STSong-Light"), 10)
    for right, up in shifts:
        for number, row in enumerate(rows(filing)):
            for column, cell in enumerate(row):
                draw = canvas.drawRightString if column else canvas.drawString
                draw((260 + 110 * column if column else 72) + right, 700 - 16 * number + up, cell)
    canvas.save()
    return output.getvalue()


WRITERS = {
    ".md": markdown,
    ".html": html,
    ".txt": text,
    ".csv": delimited,
    ".xlsx": workbook,
    ".docx": word,
    ".pdf": pdf,
}


def verdicts(result):
    """Each verdict with the digits of its figure and of the correction, whatever their marks."""

    def digits(printed):
        return "".join(str(int(character)) for character in printed or "" if character.isdecimal())

    return sorted((str(found.verdict), digits(found.subject.text), digits(found.expected)) for found in result.checks)
