import io

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import shown

from crossfoot.readers.word import open_word, read_word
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


def test_merged_cells_late_rows_and_deleted_rows():
    rows = [
        row(cell("项目", '<w:vMerge w:val="restart"/>'), cell("2025年", '<w:gridSpan w:val="2"/>')),
        row(cell("", "<w:vMerge/>"), "金额", "占比"),
        row("旧", "9.00", "9.00", properties="<w:del/>"),
        row("存货", "1.00", "2.00"),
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
