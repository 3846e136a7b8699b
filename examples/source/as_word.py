"""Write a Chinese filing as a Word file with heading styles, merged header cells, a header and page numbers."""

import io
import zipfile
from datetime import datetime

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH as Align
from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from source.filing import Filing, Heading, Part, Table, Title

_SIZES = {"Normal": 10.5, "Heading 1": 15, "Heading 2": 13, "Heading 3": 11.5}
_DATE = datetime(2025, 9, 1)


def write(filing: Filing) -> bytes:
    document = docx.Document()
    _set_up(document, filing.name)
    for number, page in enumerate(filing.pages):
        first = len(document.paragraphs)
        for part in page:
            _add(document, part)
        document.paragraphs[first].paragraph_format.page_break_before = number > 0
    output = io.BytesIO()
    document.save(output)
    return without_times(output)


def _set_up(document: Document, name: str) -> None:
    properties = document.core_properties
    properties.title, properties.author, properties.comments = name, "", ""
    properties.created = properties.modified = _DATE
    for style_name, size in _SIZES.items():
        style = document.styles[style_name]
        style.element.get_or_add_rPr().get_or_add_rFonts().attrib.clear()
        style.font.name, style.font.size, style.font.color.rgb = "Times New Roman", Pt(size), RGBColor(0, 0, 0)
        style.element.rPr.rFonts.set(qn("w:eastAsia"), "宋体")
        style.paragraph_format.space_after = Pt(4)
    section = document.sections[0]
    section.page_width, section.page_height = Cm(21), Cm(29.7)
    section.left_margin = section.right_margin = Cm(2.1)
    _write(section.header.paragraphs[0], name, 8.5, Align.CENTER)
    section.footer.paragraphs[0].alignment = Align.CENTER
    section.footer.paragraphs[0]._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))


def _write(paragraph: Paragraph, text: str, size: float, alignment: Align, bold: bool = False) -> Paragraph:
    run = paragraph.add_run(text)
    run.font.size, run.bold, paragraph.alignment = Pt(size), bold or None, alignment
    return paragraph


def _add(document: Document, part: Part) -> None:
    if isinstance(part, Title):
        _write(document.add_paragraph(), part.text, 18, Align.CENTER, bold=True)
    elif isinstance(part, Heading):
        document.add_heading(part.text, part.level).alignment = Align.CENTER if part.level == 1 else Align.LEFT
    elif isinstance(part, Table):
        _add_table(document, part)
    else:
        layout = document.add_paragraph(part).paragraph_format
        layout.first_line_indent, layout.line_spacing, layout.alignment = Pt(21), Pt(19), Align.JUSTIFY


def _add_table(document: Document, table: Table) -> None:
    caption = _write(document.add_paragraph(), table.caption, 10, Align.CENTER, bold=True).paragraph_format
    caption.keep_with_next, caption.space_before = True, Pt(6)
    if table.unit:
        _write(document.add_paragraph(), table.unit, 8.5, Align.RIGHT).paragraph_format.keep_with_next = True
    span, depth = len(table.subheads) or 1, 2 if table.subheads else 1
    grid = document.add_table(depth + len(table.rows), table.width, "Table Grid")
    grid.autofit = False
    widths = [80, *[58, 41] * (len(table.heads) - 1)] if table.subheads else [140, *[84] * (table.width - 1)]
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = Pt(width)
        for cell in column.cells:
            cell.width = Pt(width)
    heads = [(grid.cell(0, 0).merge(grid.cell(depth - 1, 0)), table.heads[0])]
    for head, left in zip(table.heads[1:], range(1, table.width, span), strict=True):
        heads.append((grid.cell(0, left).merge(grid.cell(0, left + span - 1)), head))
        heads += [(grid.cell(1, c), subhead) for c, subhead in enumerate(table.subheads, left)]
    for cell, head in heads:
        _write(cell.paragraphs[0], head, 8.5, Align.CENTER, bold=True)
    for r, row in enumerate(table.rows, depth):
        for c, text in enumerate([row.label, *row.figures]):
            _write(grid.cell(r, c).paragraphs[0], text, 8.5, Align.RIGHT if c else Align.LEFT, row.total)


def without_times(package: io.BytesIO) -> bytes:
    """The same bytes on every build."""
    output = io.BytesIO()
    with zipfile.ZipFile(package) as source, zipfile.ZipFile(output, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return output.getvalue()
