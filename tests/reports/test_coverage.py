"""Every form of report says what was not checked, what was set against what, and why."""

import io
import json
from dataclasses import replace

import docx
import jsonschema
import lxml.html
import openpyxl
import pikepdf
import pytest
from reports import handmade
from reports.handmade import decision, document, operand, place, report, result
from reports.test_marked_up_pdf import draw
from reports.test_text_reports import SCHEMA, shown

from crossfoot.readers import read
from crossfoot.records.checks import Aspect, Check, Message, Verdict
from crossfoot.records.document import Box, Unread, UnreadKind
from crossfoot.reports import html, json_report, output, workbook
from crossfoot.reports.sign_off import SignOff
from crossfoot.reports.summary.model import Filing, Summary, row_of
from crossfoot.review.decisions import Outcome, Unplaced
from crossfoot.review.drafts import remembered


def words_of(made, ending):
    """All the text that a reader of this form of the report can see."""
    if ending == "terminal":
        return shown(made)
    content = io.BytesIO(output.render(made, ending))
    if ending == ".html":
        return lxml.html.fromstring(content.read().decode()).body.text_content()
    if ending == ".xlsx":
        return "\n".join(str(cell) for sheet in openpyxl.load_workbook(content) for row in sheet.values for cell in row)
    if ending == ".docx":
        return "\n".join(comment.text for comment in docx.Document(content).comments)
    with pikepdf.open(content) as pdf:
        notes = [str(each.get("/Contents")) for page in pdf.pages for each in page.Annots]
        return "\n".join([*notes, *(item.title for item in pdf.open_outline().root[0].children)])


def as_json(made):
    whole = json.loads(json_report.render(made))
    jsonschema.validate(whole, SCHEMA)
    return whole


@pytest.fixture(params=["terminal", ".html", ".xlsx", ".pdf", ".docx"])
def form(request, tmp_path):
    """An ending, and the handmade result over a file that can give it."""
    if request.param == ".pdf":
        return ".pdf", result(draw(tmp_path / "filing.pdf"), tmp_path / "filing.pdf")
    if request.param != ".docx":
        return request.param, result()
    made = docx.Document()
    for rows in (handmade.ROWS, handmade.UNREACHED):
        table = made.add_table(len(rows), 2)
        for r, row in enumerate(rows):
            table.cell(r, 0).text, table.cell(r, 1).text = row
        made.add_paragraph("Next.")
    made.add_paragraph(handmade.SENTENCE)
    made.save(tmp_path / "filing.docx")
    return ".docx", result(read(tmp_path / "filing.docx"), tmp_path / "filing.docx")


def partly_read(checked):
    source = checked.documents[0]
    unread = Unread(UnreadKind.SHEET, "Ledger"), Unread(UnreadKind.PICTURE, "Sales", 1, 1, Box(1, 50, 50, 300, 200))
    source = replace(source, unread_pages=(2,), content=replace(source.content, unread=unread))
    return replace(checked, documents=(source,), settings="firm.toml", rules_off=("trend",))


def changed(checked, name, **fields):
    checks = (replace(f, check=replace(f.check, **fields)) if f.id == name else f for f in checked.checks)
    return replace(checked, checks=tuple(checks))


def with_companion(checked):
    """Inventory agrees, cash differs and the total was restated. The second table is not found there."""
    content, theirs = checked.documents[0].content, document(rows=[["Item", "2023"], ["A", "200.0"], ["B", "655"]])

    def against(ours, other, verdict, **more):
        stated, there = operand(content, ours), operand(theirs, other)
        there = replace(there, place=replace(there.place, document=1))
        return Check("table-table", verdict, stated.place, handmade.statement("twin"), stated, there, **more)

    share, cash, total, orders = checked.checks
    findings = (
        handmade.finding("differs", against("600.00", "655", Verdict.CONFLICTS)),
        handmade.finding("agrees", against("200.00", "200.0", Verdict.AGREES)),
        replace(total, others=(against("800.00", "655", Verdict.AGREES, restated=True),)),
    )
    companion = replace(checked.documents[0], path="audited.md", format="markdown", content=theirs)
    figures = operand(content, "4,417"), *(finding.check.expression for finding in findings[:2])
    checks = (share, cash, *findings, orders)
    return replace(checked, documents=(checked.documents[0], companion), checks=checks, figures=figures)


def test_every_form_names_what_was_not_read_and_the_settings(form):
    ending, checked = form
    text = words_of(report(partly_read(checked)), ending)
    for words in ("NOT READ: page 2, sheet Ledger", "Settings: firm.toml", "Rules turned off: trend"):
        assert words in text
    assert "picture" in text.lower()


def test_json_and_the_summary_of_a_batch_name_them_too():
    checked = partly_read(result(share="25.00%"))
    whole = as_json(report(checked))
    assert (whole["complete"], whole["settings"], whole["rules_off"]) == (False, "firm.toml", ["trend"])
    assert (whole["documents"][0]["unread_parts"], len(whole["pictures"])) == ([{"kind": "sheet", "name": "Ledger"}], 1)
    summary = Summary("in", "en", [Filing("a.pdf", "a.json", "", 1.0, None, **row_of(checked))], {})
    assert summary.filings[0].standing == "incomplete"
    assert "a.pdf (page 2, sheet Ledger)" in summary.cautions[0]


def test_a_picture_is_left_to_check_but_the_check_is_complete():
    made = report(result(replace(document(), unread=(Unread(UnreadKind.CHART, block=2),))))
    assert (made.is_incomplete, made.requests[-1].support) == (False, "pictures")
    assert "- after “Inventory was" in shown(made)


def test_every_form_says_what_both_sides_were_taken_to_be(form):
    ending, checked = form
    about, against = handmade.statement("share, 2023"), handmade.statement("inventory, 2023")
    text = words_of(report(changed(checked, "share", about=about, against=against)), ending)
    assert "Taken as: Checked: share, 2023" in text
    assert "Set against: Checked: inventory, 2023" in text


def test_an_unchecked_figure_has_one_number_in_every_copy_and_names_its_nearest_candidate(form):
    ending, checked = form
    nearest = place(checked.documents[0].content, "600.00")
    made = report(changed(checked, "orders", nearest=nearest, differs=Aspect.PERIOD))
    whole = as_json(made)
    assert (whole["checks"][-1]["nearest"]["text"], whole["checks"][-1]["differs"]) == ("600.00", "period")
    assert [(each["number"], each["ids"]) for each in whole["requests"]][1] == (2, ["orders"])
    if ending != "terminal":
        text = words_of(made, ending)
        assert "Nearest figure: 600.00" in text
        assert "it is for another period" in text
        assert ("No. 2: Accounts not supplied" if ending in (".pdf", ".docx") else "\n2\n") in text


def test_every_form_has_a_tie_out_against_each_companion(form):
    ending, checked = form
    made = report(with_companion(checked))
    assert "Tie-out against audited.md" in words_of(made, ending)
    assert "1 agree, 1 differ, 1 restated, 4 not found there" in words_of(made, ending)


def test_a_tie_out_goes_table_by_table():
    [tie_out] = as_json(report(with_companion(result())))["tie_outs"]
    counts = [[table[key] for key in ("agree", "differ", "restated", "not_found")] for table in tie_out["tables"]]
    assert (counts, tie_out["prose"]["not_found"]) == ([[1, 1, 1, 0], [0, 0, 0, 1]], 3)
    differences = tie_out["tables"][0]["differences"]
    assert [(each["state"], each["subject"]["text"], each["theirs"][0]["text"]) for each in differences] == [
        ("differ", "600.00", "655"),
        ("restated", "800.00", "655"),
    ]


def test_only_a_companion_that_matched_almost_nothing_gets_a_warning():
    matched = with_companion(result())
    assert report(matched).warnings == []
    [warning] = report(replace(matched, checks=result().checks)).warnings
    assert warning.startswith("audited.md: almost nothing was found")


@pytest.mark.parametrize("ending", ["terminal", ".html", ".xlsx"])
def test_a_conflict_that_became_unchecked_is_not_shown_as_mended(ending):
    earlier = [remembered(finding) for finding in result().checks]
    now = changed(result(), "share", verdict=Verdict.UNCHECKED, expression=None)
    text = words_of(report(now, earlier=earlier), ending)
    assert "0 mended, 0 changed; 1 no longer checked" in text
    assert "Unchecked in this draft. It was: Checked: share" in text


def test_html_shows_a_decision_on_an_agreeing_cell_as_text_that_is_not_folded_away():
    made = report(decisions=[decision(result().checks[2], Outcome.CHECKED, note="seen in the ledger")])
    page = lxml.html.fromstring(html.render(made).decode())
    [row] = page.xpath("//tr[not(ancestor::details)][contains(., 'seen in the ledger')]")
    assert "800.00" in row.text_content()


def test_a_decision_that_could_not_be_placed_is_listed():
    share = result().checks[0]
    made = report(
        unplaced=[Unplaced(decision(share, note="ask the bank"), share.subject), Unplaced(decision(share), None)]
    )
    assert all("ask the bank" in words_of(made, ending) for ending in (".html", ".xlsx"))
    assert [lost["was"] and lost["was"]["text"] for lost in as_json(made)["unplaced_decisions"]] == ["20.00%", None]


def mistakes(*wrong):
    """A result with a conflict for each printed figure, expected figure and slip."""
    content = document("Costs were " + ", ".join(printed for printed, _, _ in wrong) + ".")
    checks = [
        Check(
            "footing",
            Verdict.CONFLICTS,
            place(content, printed),
            handmade.statement(printed),
            expected=expected,
            slip=slip and Message(f"slips.{slip}"),
        )
        for printed, expected, slip in wrong
    ]
    source = replace(result().documents[0], content=content)
    findings = tuple(handmade.finding(str(number), check) for number, check in enumerate(checks))
    return replace(result(), documents=(source,), checks=findings, unreached_tables=())


def test_the_page_for_whoever_signs_has_the_mistakes_by_cause_and_the_largest_first():
    checked = mistakes(
        ("45%", "54%", "transposed"),
        ("$900 million", "$901 million", "digit"),
        ("$12 million", "$21 million", "transposed"),
        ("$3 million", "$3 billion", "unit"),
        ("$7 billion", "$1 billion", None),
    )
    page = SignOff(report(checked, decisions=[decision(checked.checks[4], Outcome.NOT_MISTAKE)]))
    assert [(mistake.cause[:14], mistake.out_by) for mistake in page.largest] == [
        ("The digits are", "2,997 million"),
        ("Two digits are", "9 million"),
        ("", "9%"),
        ("One digit is w", "1 million"),
    ]
    assert page.conclusion == "Mistakes and conflicts: 4; some work is still open"


def test_the_page_counts_the_mistakes_that_one_sheet_has_no_room_for():
    made = report(mistakes(*((f"${number}.5 million", "$1 million", "digit") for number in range(100, 200))))
    page = SignOff(made)
    assert 5 < len(page.largest) < 30
    assert page.rest.startswith(f"And {100 - len(page.largest)} more")
    sheet = openpyxl.load_workbook(io.BytesIO(workbook.render(made))).worksheets[0]
    assert (sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.page_setup.fitToHeight or 1) == (True, 1)


def test_the_page_does_not_look_clean_where_part_was_not_read():
    page = SignOff(report(replace(partly_read(result()), checks=())))
    assert (page.is_alarming, "part was not read" in page.conclusion) == (True, True)


def test_a_cell_that_no_check_is_about_is_counted_listed_and_decided_on():
    checked = replace(result(), figures=(operand(document(), "4,417"),))
    made = report(checked, decisions=[decision(report(checked).cells[0], Outcome.CHECKED, note="per the plant log")])
    book = openpyxl.load_workbook(io.BytesIO(workbook.render(made)))
    assert ("Left to check, in all", 2, 1, 1) in [cells[:4] for cells in book["Summary"].values]
    assert [(cells[0], cells[3]) for cells in book["Table figures not reached"].values][1:] == [(1, "4,417")]
    assert as_json(made)["decided_cells"][0]["decisions"][0]["note"] == "per the plant log"
    assert "per the plant log" in words_of(made, ".html")
