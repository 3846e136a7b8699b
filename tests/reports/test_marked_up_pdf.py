import io
from dataclasses import replace

import pikepdf
import pypdfium2
import pytest
from reportlab.pdfgen.canvas import Canvas
from reports.handmade import ROWS, SENTENCE, UNREACHED, place, report, result

from crossfoot.errors import CrossfootError
from crossfoot.records.document import Anchor, Box, Cell, Document, Paragraph, Table, Text
from crossfoot.reports import output, pdf
from crossfoot.reports.pdf.annotations import Annotator
from crossfoot.reports.pdf.drawing import GREEN, Label
from crossfoot.reports.pdf.pages import sheets

LETTER = 6  # the width of Courier at 10 points


def draw(path, rotation=0):
    """A table on page 1 and a sentence on page 2, upright once the page is turned, and the document that they make."""
    canvas, turn = Canvas(str(path), pagesize=(600, 600)), pikepdf.Matrix().translated(300, 300).rotated(rotation)
    turn = turn.translated(-300, -300)

    def text(string, page, x, y):
        canvas.saveState()
        canvas.transform(*turn.shorthand)
        canvas.setFont("Courier", 10)
        canvas.drawString(x, y, string)
        canvas.restoreState()
        boxes = (
            turn.transform(pikepdf.Rectangle(x + LETTER * at, y - 2, x + LETTER * (at + 1), y + 8))
            for at in range(len(string))
        )
        words = [Anchor(at, at + 1, Box(page, box.llx, box.lly, box.urx, box.ury)) for at, box in enumerate(boxes)]
        return Text(string, tuple(words))

    def table(rows, top):
        cells = (
            [Cell(text(s, 1, 60 + 150 * c, top - 20 * r), r, c) for c, s in enumerate(row)]
            for r, row in enumerate(rows)
        )
        return Table(tuple(map(tuple, cells)))

    blocks = [table(ROWS, 500), table(UNREACHED, 300)]
    canvas.showPage()
    blocks.append(Paragraph(text(SENTENCE, 2, 60, 400)))
    canvas.textAnnotation("A colleague's note", Rect=(10, 10, 30, 30))
    canvas.bookmarkPage("two")
    canvas.addOutlineEntry("Their chapter", "two")
    canvas.save()
    with pikepdf.open(path, allow_overwriting_input=True) as made:
        for page in made.pages:
            page.Rotate, page.CropBox = rotation, [5, 20, 590, 580]
        made.save(path)
    return Document("pdf", tuple(blocks), pages=2)


def marked(path, content, **options):
    return pikepdf.open(io.BytesIO(pdf.render(report(result(content, path, **options)))))


def annotations(page, kind):
    return [each for each in page.Annots if each.Subtype == kind]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "filing.pdf"


def test_a_conflict_is_highlighted_with_its_arithmetic_and_linked_to_its_evidence(path):
    made = marked(path, draw(path))
    conflict, doubt = annotations(made.pages[1], "/Highlight")
    assert "200.00 / 800.00 = 25.00% ≠ 20.00%" in str(conflict.Contents)
    assert list(conflict.C) != list(doubt.C)
    assert {link.Dest[0].objgen for link in annotations(made.pages[1], "/Link")} == {made.pages[0].obj.objgen}
    assert [link.Dest[0].objgen for link in annotations(made.pages[0], "/Link")] == [made.pages[1].obj.objgen] * 3


def test_a_figure_that_agrees_gets_a_tick_that_the_legend_explains(path):
    made = marked(path, draw(path))
    tick, _, legend = annotations(made.pages[0], "/Stamp")
    assert str(tick.Contents).startswith("Agrees, tied to p. 1\n200.00 + 600.00 = 800.00")
    assert [float(tick.Rect[1]), float(tick.Rect[2])] == pytest.approx([440 + 8, 210 + 6 * LETTER], abs=1.5)
    assert "the PDF page that it ties to" in str(legend.Contents)


def test_what_was_there_is_kept_and_a_second_run_replaces_only_ours(path):
    content = draw(path)
    with pikepdf.open(path) as original:
        printed = [page.Contents.read_bytes() for page in original.pages]
    once = marked(path, content)
    once.save(path)
    twice = marked(path, content)
    assert [len(page.Annots) for page in twice.pages] == [len(page.Annots) for page in once.pages]
    assert [str(note.Contents) for note in annotations(twice.pages[1], "/Text")] == ["A colleague's note"]
    assert [page.Contents.read_bytes() for page in twice.pages] == printed
    ours, theirs = twice.open_outline().root
    assert theirs.title == "Their chapter"
    assert [item.title for item in ours.children] == ["Legend", "Conflicts (1)", "Doubts (1)", "Support to request (2)"]
    assert ours.children[1].children[0].title.startswith("p. 2  20.00%")


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_highlight_falls_on_the_figure_as_the_page_is_shown(path, rotation):
    checked = result(draw(path, rotation), path)
    picture = pypdfium2.PdfDocument(pdf.render(report(checked)))[1].render(rev_byteorder=True).to_numpy()
    down, across = (abs(picture[..., :3].astype(int) - (255, 158, 158)).sum(axis=2) < 6).nonzero()
    [(left, top, width, height)] = sheets(path)[1].areas(checked.conflicts[0].subject.origins)
    rows, columns = picture.shape[:2]
    assert (across.min(), across.max()) == pytest.approx((left * columns, (left + width) * columns), abs=2.5)
    assert (down.min(), down.max()) == pytest.approx((top * rows, (top + height) * rows), abs=2.5)
    assert (width * columns, height * rows) == pytest.approx((6 * LETTER, 10), abs=0.5)
    assert picture[down.min() : down.max(), across.min() : across.max(), 0].min() < 150  # the figure's own ink


def test_an_owner_password_stays_on_the_marked_up_copy(path):
    content = draw(path)
    with pikepdf.open(path, allow_overwriting_input=True) as plain:
        plain.save(path, encryption=pikepdf.Encryption(owner="secret", user=""))
    made = marked(path, content)
    assert made.is_encrypted
    assert len(annotations(made.pages[1], "/Highlight")) == 2


def test_a_filing_that_changed_since_it_was_checked_is_not_marked_up(path):
    made = report(result(draw(path), path))
    draw(path, 90)
    with pytest.raises(CrossfootError, match="was changed"):
        output.render(made, ".pdf")


def test_a_link_stands_clear_of_its_highlight(path):
    made = marked(path, draw(path))
    highlight, label = annotations(made.pages[1], "/Highlight")[0], annotations(made.pages[1], "/Stamp")[0]
    baseline = float(label.Rect[1]) + 1
    assert baseline > float(highlight.Rect[3])


def test_a_figure_that_breaks_across_lines_is_labelled_on_its_longer_part(path):
    content = draw(path)
    broken = replace(place(content, "20.00%"), origins=(Box(2, 500, 400, 530, 410), Box(2, 60, 380, 66, 390)))
    with pikepdf.open(path) as made:
        annotator = Annotator(made, [broken])
        annotator.labels(broken, [(Label("", GREEN, tick=True), None)])
        annotator.finish()
        assert annotations(made.pages[1], "/Stamp")[0].Rect[0] > 500
