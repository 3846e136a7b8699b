"""Figures and pages on which an ordinary mark would be lost."""

import io

import docx
import pikepdf
import saved
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from reports.handmade import decision, report

from crossfoot import check
from crossfoot.reports import pdf, word
from crossfoot.review.decisions import Outcome


def with_last_sentence_in(tmp_path, wrap):
    made = docx.Document(io.BytesIO(saved.WRITERS[".docx"](saved.ENGLISH)))
    wrap(made.paragraphs[-1])
    made.save(path := tmp_path / "filing.docx")
    return check(path, workers=1)


def test_a_figure_from_a_link_is_to_be_corrected_at_its_source(tmp_path):
    def link(paragraph):
        field = OxmlElement("w:fldSimple", {qn("w:instr"): "LINK Excel.Sheet.12 book.xlsx"})
        field.extend([run._r for run in paragraph.runs])
        paragraph._p.append(field)

    checked = with_last_sentence_in(tmp_path, link)
    accepted = decision(checked.conflicts[0], Outcome.MISTAKE, correction="€1,207.40 million")
    marked = docx.Document(io.BytesIO(word.render(report(checked, decisions=[accepted]))))
    assert not marked.element.xpath("//w:ins")
    assert any("correct it at its source" in comment.text for comment in marked.comments)


def test_a_figure_in_an_equation_still_gets_its_comment(tmp_path):
    def equation(paragraph):
        text, paragraph.text = paragraph.text, ""
        paragraph._p.append(formula := OxmlElement("m:oMath"))
        formula.append(run := OxmlElement("m:r"))
        run.append(OxmlElement("m:t"))
        run[0].text = text

    marked = docx.Document(io.BytesIO(word.render(report(with_last_sentence_in(tmp_path, equation)))))
    assert any("1,207.40" in comment.text for comment in marked.comments)


def test_the_legend_stays_on_the_paper_where_the_crop_box_is_larger(tmp_path):
    with pikepdf.open(io.BytesIO(saved.pdf(saved.ENGLISH))) as file:
        file.pages[0].CropBox = [-200, -200, 900, 1200]
        file.save(path := tmp_path / "filing.pdf")
    with pikepdf.open(io.BytesIO(pdf.render(report(check(path, workers=1))))) as marked:
        boxes = [pikepdf.Rectangle(note.Rect) for note in marked.pages[0].Annots]
        assert boxes and all(box.llx >= 0 and box.ury <= marked.pages[0].mediabox[3] for box in boxes)
