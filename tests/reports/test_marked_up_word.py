import io
from dataclasses import replace

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from reports.handmade import ROWS, SENTENCE, UNREACHED, decision, place, report, result

from crossfoot.readers import read
from crossfoot.records.document import Run
from crossfoot.reports import word
from crossfoot.reports.word.comments import Comments
from crossfoot.reports.word.parts import Parts
from crossfoot.review.decisions import Outcome

W15 = "http://schemas.microsoft.com/office/word/2012/wordml"


@pytest.fixture
def path(tmp_path):
    """The figure in conflict is split over two runs, and the doubt stands in a colleague's tracked insertion."""
    made = docx.Document()
    for rows in (ROWS, UNREACHED):
        table = made.add_table(len(rows), 2)
        for r, row in enumerate(rows):
            table.cell(r, 0).text, table.cell(r, 1).text = row
        made.add_paragraph("Next.")
    paragraph = made.add_paragraph()
    paragraph.add_run("Inventory was 20").bold = True
    middle = paragraph.add_run(".00% of current assets, ")
    insertion = OxmlElement("w:ins", {qn("w:id"): "7", qn("w:author"): "Colleague"})
    paragraph._p.append(insertion)
    insertion.append(paragraph.add_run("cash was 600.01, and ")._r)
    paragraph.add_run("orders were 9.50.")
    made.add_paragraph("Again, inventory was 20.00 per cent.")
    made.add_comment(middle, "Their comment", author="Colleague")
    made.save(tmp_path / "filing.docx")
    return tmp_path / "filing.docx"


def mark_up(path, decide=lambda checked: (), checked=None):
    checked = checked or result(read(path), path)
    content = word.render(report(checked, decisions=decide(checked)))
    path.write_bytes(content)
    return docx.Document(io.BytesIO(content))


def sentences(path):
    return [block.text.string for block in read(path).blocks[-2:]]


def anchored(made):
    """Each comment's author, and the text that it is anchored on."""

    def text(comment):
        after = f"preceding::w:commentRangeStart[@w:id={comment.comment_id}]"
        before = f"following::w:commentRangeEnd[@w:id={comment.comment_id}]"
        return "".join(made.element.xpath(f"//w:t[{after} and {before}]/text()"))

    return [(comment.author, text(comment)) for comment in made.comments]


def revisions(made, tag):
    return [(each.get(qn("w:author")), "".join(each.xpath(".//text()"))) for each in made.element.iter(qn(tag))]


EXPECTED = [("Colleague", ".00% of current assets, "), ("crossfoot", "20.00%"), ("crossfoot", "600.01")]
EXPECTED += [("crossfoot: to check", text) for text in ("4,417", "9.50", "Item")]


def test_comments_are_anchored_on_the_figures_and_nothing_else_changes(path):
    made = mark_up(path)
    assert anchored(made) == EXPECTED
    assert "200.00 / 800.00 = 25.00% ≠ 20.00%" in list(made.comments)[1].text
    assert sentences(path)[0] == SENTENCE
    assert "".join(run.text for run in made.paragraphs[-2].runs if run.bold) == "Inventory was 20"
    assert (revisions(made, "w:ins"), revisions(made, "w:del")) == ([("Colleague", "cash was 600.01, and ")], [])


def test_a_second_run_replaces_our_comments(path):
    mark_up(path)
    made = mark_up(path)
    assert anchored(made) == EXPECTED
    assert len(made.element.xpath("//w:commentReference")) == len(EXPECTED)


def test_a_comment_of_ours_that_was_answered_stays_and_is_not_repeated(path):
    made = mark_up(path)
    list(made.comments)[1].paragraphs[-1]._p.set(qn("w14:paraId"), "0000000A")
    thread = (
        f'<commentsEx xmlns="{W15}" xmlns:x="{W15}"><commentEx x:paraId="B" x:paraIdParent="0000000A"/></commentsEx>'
    )
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.commentsExtended+xml"
    part = Part(PackURI("/word/commentsExtended.xml"), kind, thread.encode(), made.part.package)
    made.part.relate_to(part, "http://schemas.microsoft.com/office/2011/relationships/commentsExtended")
    made.save(path)
    assert anchored(mark_up(path)) == EXPECTED
    nothing = replace(result(read(path), path), checks=(), unreached_tables=())
    assert anchored(mark_up(path, checked=nothing)) == [*EXPECTED[:2], EXPECTED[-1]]


def test_an_accepted_correction_is_a_tracked_change_at_each_place(path):
    content = read(path)
    checked = result(content, path)
    share = checked.checks[0]
    share = replace(share, check=replace(share.check, also=(place(content, "20.00 per cent"),)))
    made = mark_up(path, lambda _: [decision(share, correction="25.00%")], replace(checked, checks=(share,)))
    assert "".join(text for _, text in revisions(made, "w:del")) == "20.0020.00"
    assert revisions(made, "w:ins").count(("Reviewer A", "25.00")) == 2
    assert sentences(path) == [SENTENCE.replace("20.00", "25.00"), "Again, inventory was 25.00 per cent."]


def test_a_correction_inside_a_colleagues_insertion_splits_it(path):
    made = mark_up(path, lambda checked: [decision(checked.checks[1], correction="600.00")])
    assert revisions(made, "w:ins") == [
        ("Colleague", "cash was 600.01"),
        ("Reviewer A", "600.00"),
        ("Colleague", ", and "),
    ]
    ids = made.element.xpath("//w:ins/@w:id | //w:del/@w:id")
    assert len(set(ids)) == len(ids)
    assert sentences(path)[0] == SENTENCE.replace("600.01", "600.00")


def test_a_correction_inside_ones_own_insertion_replaces_it_outright(path):
    made = mark_up(path, lambda checked: [decision(checked.checks[1], correction="600.00", who="Colleague")])
    assert revisions(made, "w:del") == []
    assert "".join(text for _, text in revisions(made, "w:ins")) == "cash was 600.00, and "


def test_a_disputed_correction_changes_no_text(path):
    def decide(checked):
        share = checked.checks[0]
        return [decision(share, correction="25.00%"), decision(share, Outcome.NOT_MISTAKE, "Reviewer B")]

    made = mark_up(path, decide)
    assert revisions(made, "w:del") == []
    assert "Decisions disagree" in list(made.comments)[1].text


@pytest.mark.parametrize(
    ("verb", "typed", "struck", "inserted"),
    [
        ("较上年减少", "增加", "减少", "增加"),
        ("较上年减少", "增加20.00%", "减少", "增加"),
        ("rose ", "fell", "rose", "fell"),
    ],
)
def test_a_wrong_direction_word_is_corrected_in_its_own_place(path, verb, typed, struck, inserted):
    made = docx.Document(path)
    made.paragraphs[-2].runs[0].text = f"Inventory {verb}20"
    made.save(path)
    made = mark_up(path, lambda checked: [decision(checked.checks[0], correction=typed)])
    assert revisions(made, "w:del") == [("Reviewer A", struck)]
    assert sentences(path)[0].startswith(f"Inventory {verb.replace(struck, inserted)}20.00% of")


def test_a_tracked_change_is_in_the_name_of_whoever_gave_the_correction(path):
    def decide(checked):
        return [decision(checked.checks[0], correction="25.00%"), decision(checked.checks[0], who="Reviewer B")]

    assert {author for author, _ in revisions(mark_up(path, decide), "w:del")} == {"Reviewer A"}


def test_a_comment_on_a_footnote_stands_at_its_mark_and_quotes_its_words(path):
    made = docx.Document(path)
    paragraph = made.paragraphs[-2]._p
    paragraph.addprevious(parse_xml(f'<w:p {nsdecls("w")}><w:r><w:footnoteReference w:id="1"/></w:r></w:p>'))
    notes = parse_xml(f'<w:footnotes {nsdecls("w")}><w:footnote w:id="1"/></w:footnotes>')
    notes[0].append(paragraph)
    part = Part(
        PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, serialize_part_xml(notes), made.part.package
    )
    made.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    parts = Parts(made)
    Comments(made, parts).add(parts.runs([Run("/word/footnotes.xml", 0, 14, 20)]), ["Please check."])
    assert list(made.comments)[-1].text == "“20.00%”\nPlease check."
    assert made.element.xpath("//w:r[w:footnoteReference]/preceding-sibling::w:commentRangeStart")
