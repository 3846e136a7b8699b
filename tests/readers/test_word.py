import base64
import io

import docx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import shown, table

from crossfoot.language.text import fold
from crossfoot.readers.word import open_word, read_word
from crossfoot.readers.word.fields import computed_runs
from crossfoot.readers.word.runs import characters, isolate, paragraphs, printed
from crossfoot.records.progress import silent

NAMES = nsdecls("w") + ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if '<' in content else run(content)}</w:p>"


def cell(text, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{text if '<' in text else paragraph(text)}</w:tc>"


def row(*cells, properties=""):
    return f"<w:tr><w:trPr>{properties}</w:trPr>{''.join(c if '<' in c else cell(c) for c in cells)}</w:tr>"


def word_file(body, numbering="", footnotes=""):
    document = docx.Document()
    document.element.body[:] = list(parse_xml(f"<w:body {NAMES}>{body}</w:body>"))
    document.part.numbering_part.element[:] = list(parse_xml(f"<w:numbering {NAMES}>{numbering}</w:numbering>"))
    if footnotes:
        blob = f"<w:footnotes {NAMES}>{footnotes}</w:footnotes>".encode()
        part = Part(PackURI("/word/footnotes.xml"), "application/xml", blob, document.part.package)
        document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def word(*parts, **more):
    return shown(read_word(word_file("".join(parts), **more), silent))


def test_tracked_changes_are_read_as_accepted():
    changed = f"{run('存货为')}<w:del><w:r><w:delText>100</w:delText></w:r></w:del><w:ins>{run('120')}</w:ins>"
    moved = f"<w:moveFrom>{run('旧')}</w:moveFrom>{run('隐藏', '<w:vanish/>')}{run('万元。')}"
    assert word(paragraph(changed, "<w:rPr><w:del/></w:rPr>"), paragraph(moved)) == ["存货为120万元。"]


def test_controls_fields_and_text_boxes_are_read_once():
    box = f"<w:txbxContent>{paragraph('单位：万元')}</w:txbxContent>"
    both = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    field = "<w:r><w:instrText>SEQ</w:instrText></w:r>"
    inner = f"{run('表')}{field}<w:sdt><w:sdtContent>{run('1')}</w:sdtContent></w:sdt><w:r>{both}</w:r>"
    assert word(f"<w:sdt><w:sdtContent>{paragraph(inner)}</w:sdtContent></w:sdt>") == ["表1", "单位：万元"]


def test_words_written_again_for_older_programs_are_read_once():
    def twice(content):
        both = f"<mc:Choice>{content}</mc:Choice><mc:Fallback>{content}</mc:Fallback>"
        return f"<mc:AlternateContent>{both}</mc:AlternateContent>"

    assert word(paragraph(twice(run("Up 12%."))), twice(paragraph("Down 5%."))) == ["Up 12%.", "Down 5%."]


def test_a_minus_sign_from_the_symbol_font_is_kept():
    minus = '<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>'
    assert word(paragraph(minus + run("4.5% and \uf02d3.1%."))) == ["-4.5% and -3.1%."]


def test_merged_cells_late_rows_and_deleted_rows_and_cells():
    rows = [
        row(cell("项目", '<w:vMerge w:val="restart"/>'), cell("2025年", '<w:gridSpan w:val="2"/>')),
        row(cell("", "<w:vMerge/>"), "金额", "占比"),
        row("旧", "9.00", "9.00", properties="<w:del/>"),
        row("存货", cell("9.00", "<w:cellDel/>"), "1.00", "2.00"),
        row("3.00", "4.00", properties='<w:gridBefore w:val="1"/>'),
    ]
    assert word(f"<w:tbl>{''.join(rows)}</w:tbl>") == [
        [["项目", "2025年", "2025年"], ["项目", "金额", "占比"], ["存货", "1.00", "2.00"], ["", "3.00", "4.00"]]
    ]


def test_a_nested_table_is_a_table_of_its_own():
    inner = f"<w:tbl>{row('项目', '金额')}{row('存货', '1.00')}</w:tbl>"
    outer = f"<w:tbl>{row(cell(paragraph('如下：') + inner + paragraph('')))}</w:tbl>"
    assert word(outer) == ["如下：", [["项目", "金额"], ["存货", "1.00"]]]


def test_a_footnote_follows_the_table_and_not_its_caption():
    caption = paragraph(run("表1 存货") + '<w:r><w:footnoteReference w:id="2"/></w:r>')
    table = f"<w:tbl>{row('项目', '金额')}{row('存货', '1.00')}</w:tbl>"
    note = f'<w:footnote w:id="2">{paragraph("未经审计。")}</w:footnote>'
    assert word(caption, table, footnotes=note) == ["表1 存货", [["项目", "金额"], ["存货", "1.00"]], "未经审计。"]


def test_automatic_numbers_are_spelled_out_and_restart():
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/>'
        f'<w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, start, form, text in [(0, 10, "chineseCounting", "%1、"), (1, 1, "decimal", "（%2）")]
    )
    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    lines = (
        paragraph("资产", f'<w:numPr><w:ilvl w:val="{d}"/><w:numId w:val="1"/></w:numPr>') for d in (0, 1, 1, 0, 1)
    )
    assert word(*lines, numbering=numbering) == [
        (1, "十、 资产"),
        (2, "（1） 资产"),
        (2, "（2） 资产"),
        (1, "十一、 资产"),
        (2, "（1） 资产"),
    ]


def test_headings_typed_by_hand_fit_among_styled_ones():
    styled = '<w:pStyle w:val="Heading2"/>'
    parts = [
        paragraph("一、资产", styled),
        paragraph("（一）存货"),
        paragraph("二、负债"),
        paragraph("三、权益", styled),
    ]
    assert [level for level, _ in word(*parts)] == [2, 3, 2, 2]


def test_an_embedded_object_is_reported():
    document = read_word(word_file(paragraph(run("见下表。") + "<w:r><w:object/></w:r>")), silent)
    assert "embedded objects" in document.warnings[0]


PIECES = st.lists(st.text("存货1,2. \u200b\u3000", min_size=1, max_size=5), min_size=1, max_size=4)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(PIECES, PIECES)
def test_a_figure_leads_back_to_its_own_characters(before, after):
    runs = [*map(run, before), run("为98"), "<w:ins>", run("7.6", "<w:b/>"), "</w:ins>", run("5万"), *map(run, after)]
    data = word_file(paragraph("前文。") + paragraph("".join(runs)))
    text = read_word(data, silent).blocks[1].text
    start = text.string.index("987.65")
    [origin] = text.origins(start, start + 6)
    marked = paragraphs(open_word(data).element)[origin.paragraph]
    whole = "".join(printed(child) for child, _, _ in characters(marked))
    assert "".join(run.text for run in isolate(marked, origin.start, origin.end)) == "987.65"
    assert "".join(printed(child) for child, _, _ in characters(marked)) == whole


def test_a_sentence_pasted_in_as_two_paragraphs_is_one():
    start = "报告期各期末，发行人其他应收款的账面价值及其占流动资产的比例均有所下"
    assert word(paragraph(start), paragraph("降。"), paragraph("存货增加。")) == [f"{start}降。", "存货增加。"]


def typed(*lines):
    """Paragraphs in which `|` is a tab."""
    return [paragraph("<w:r><w:tab/></w:r>".join(map(run, line.split("|")))) for line in lines]


STOCK = [["", "2025", "2024"], ["Materials:", "", ""], ["Timber", "$1,204", "987"], ["Total", "$1,204", "987"]]


@pytest.mark.parametrize(
    "lines",
    [
        ["|2025|2024", "Materials:", "Timber|$1,204|987", "Total|$1,204|987"],
        ["||||2025||2024", "Materials:", "|Timber||$|1,204||987", "Total|||$|1,204||987"],
    ],
    ids=["one tab to a column", "tabs until it looks right"],
)
def test_a_table_typed_with_tabs(lines):
    assert word(*typed("(in thousands)", *lines, "|Stock rose.")) == ["(in thousands)", STOCK, "Stock rose."]


def test_a_typed_row_that_lacks_a_figure_makes_its_table_uncertain():
    document = read_word(word_file("".join(typed("Timber|1,204|987", "Glue||||12", "Total||1,204|999"))), silent)
    assert document.blocks[0].uncertain


@pytest.mark.parametrize(
    "lines", [["Business|3", "Risks|12", "Accounts|40"], ["1.|Sales rose by 12.5%.", "2.|Costs fell by 3.1%."]]
)
def test_contents_and_lists_typed_with_tabs_are_no_tables(lines):
    assert word(*typed(*lines)) == [line.replace("|", " ") for line in lines]


@pytest.mark.parametrize("strike", ["<w:strike/>", "<w:dstrike/>"])
def test_a_figure_struck_through_by_hand_is_gone(strike):
    kept = run("120万元。", '<w:strike w:val="0"/>')
    assert word(paragraph(run("存货为") + run("100", strike) + kept)) == ["存货为120万元。"]


def test_a_mark_that_is_moved_up_is_no_digit():
    up = '<w:position w:val="6"/>'
    assert word(paragraph(run("Sales were 120") + run("1", up) + run(" units."))) == ["Sales were 120 units."]
    assert word(paragraph(run("Sales were ", up) + run("12", up) + run(" units.", up))) == ["Sales were 12 units."]


def field(instruction, result):
    marks = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    instruction = instruction if "<" in instruction else f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return "{}{instruction}{}{result}{}".format(*marks, instruction=instruction, result=run(result))


def test_a_field_inside_an_instruction_does_not_print():
    assert word(paragraph(run("Sales were ") + field(field("REF sales", "120"), "120") + run("."))) == [
        "Sales were 120."
    ]


def test_the_result_of_a_link_is_known_to_be_computed():
    content = run("Up ") + field(" LINK Excel.Sheet.12 book.xlsx", "12%") + field("HYPERLINK x", " here")
    runs = computed_runs(open_word(word_file(paragraph(content))).element)
    assert "".join(found.text for found in runs) == "12%"


@pytest.mark.parametrize(("font", "code"), [("Symbol", "002D"), ("Cambria Math", "2212"), ("SymbolMT", "F02D")])
def test_a_minus_from_insert_symbol_is_kept(font, code):
    [text] = word(paragraph(f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>' + run("4.5% in all.")))
    assert fold(text) == "-4.5% in all."


def test_an_equation_is_read_in_its_line():
    def said(text):
        return f"<m:r><m:t>{text}</m:t></m:r>"

    fraction = f"<m:f><m:num>{said('120')}</m:num><m:den>{said('480')}</m:den></m:f>"
    equation = f"<m:oMath {nsdecls('m')}>{fraction}{said('=25%')}</m:oMath>"
    assert word(paragraph(run("The margin is ") + equation + run("."))) == ["The margin is 120 / 480=25%."]


def with_chunk(content, kind):
    document = docx.Document()
    document.add_paragraph("Stock was as follows.")
    part = Part(PackURI("/word/chunk.dat"), kind, content, document.part.package)
    name = document.part.relate_to(part, RELATIONSHIP_TYPE.A_F_CHUNK)
    document.element.body.insert(1, parse_xml(f'<w:altChunk {nsdecls("w", "r")} r:id="{name}"/>'))
    document.save(output := io.BytesIO())
    return read_word(output.getvalue(), silent)


def test_an_embedded_web_page_is_read_in_its_place():
    page = table(*STOCK).encode()
    archive = b"Content-Type: text/html\nContent-Transfer-Encoding: base64\n\n" + base64.b64encode(page)
    for content, kind in ((page, "text/html"), (archive, "message/rfc822")):
        assert shown(with_chunk(content, kind)) == ["Stock was as follows.", STOCK]


def test_an_embedded_document_of_another_kind_is_listed():
    document = with_chunk(b"{\\rtf1 120}", "application/rtf")
    assert [(part.kind, part.block, part.is_picture) for part in document.unread] == [("embedded", 0, False)]
    assert document.warnings


def test_an_old_equation_is_no_unread_document():
    shape = '<o:OLEObject xmlns:o="urn:schemas-microsoft-com:office:office" ProgID="Equation.3"/>'
    document = read_word(word_file(paragraph(run("见下式。") + f"<w:r><w:object>{shape}</w:object></w:r>")), silent)
    assert not (document.unread or document.warnings)
