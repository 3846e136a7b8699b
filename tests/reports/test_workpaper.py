import io
import re
from dataclasses import replace
from decimal import Decimal

import openpyxl
import pytest
from reports.handmade import SENTENCE, decision, document, report, result

from crossfoot.errors import CrossfootError
from crossfoot.records.slips import Slip
from crossfoot.reports import workbook
from crossfoot.reports.version import version
from crossfoot.reports.workbook import filled_in
from crossfoot.review.decisions import Outcome


def opened(made, **options):
    return openpyxl.load_workbook(io.BytesIO(workbook.render(made)), **options)


def row(sheet, number=2):
    return {head.value: cell for head, cell in zip(sheet[1], sheet[number], strict=True)}


def saved(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def written(book):
    return [row for sheet in filled_in.read(saved(book)).sheets for row in sheet.rows if row.written]


def computed(sheet, formula):
    return eval(re.sub(r"[A-Z]+\d+", lambda cell: repr(sheet[cell[0]].value), formula[1:]))


def test_the_summary_identifies_the_file_and_the_program():
    book = opened(report())
    assert book.sheetnames == [
        "Summary",
        "Conflicts",
        "Doubts",
        "Agrees",
        "Unchecked",
        "Corrections",
        "Outside support",
    ]
    facts = {cells[0]: cells[1] for cells in book["Summary"].values}
    assert (facts["SHA-256"], facts["crossfoot version"]) == (result().documents[0].sha256, version())
    assert facts["Conflicts"] == 1


def test_the_recomputation_is_a_live_formula_over_numbers():
    sheet = opened(report())["Conflicts"]
    cells = row(sheet)
    assert [cells[name].value for name in ("Stated", "Operand 1", "Operand 2")] == [0.2, 200, 800]
    assert cells["Recomputed"].value == f"={cells['Operand 1'].coordinate}/{cells['Operand 2'].coordinate}"
    assert cells["Recomputed"].number_format == "#,##0.00%"
    assert row(opened(report(), data_only=True)["Conflicts"])["Recomputed"].value == 0.25


def test_the_formula_converts_units_that_differ():
    checked = result()
    cash = checked.checks[1]
    stated, cell = (
        replace(cash.check.stated, scale=Decimal(10**8)),
        replace(cash.check.expression, scale=Decimal(10**4)),
    )
    checks = (replace(cash, check=replace(cash.check, stated=stated, expression=cell)),)
    sheet = opened(report(replace(checked, checks=checks)))["Doubts"]
    assert computed(sheet, row(sheet)["Recomputed"].value) == pytest.approx(0.06)


@pytest.mark.parametrize("sentence", ['=HYPERLINK("x") ' + SENTENCE, f"<r><t>{SENTENCE}</r>", "\x00\x1b" + SENTENCE])
def test_a_filings_text_stays_text(sentence):
    cell = row(opened(report(result(document(sentence))))["Conflicts"])["Sentence or row"]
    assert cell.data_type == "s"
    assert cell.value.strip() == sentence.replace("20.00%", "[20.00%]").lstrip("\x00\x1b")


def test_corrections_tell_the_accepted_from_the_proposed():
    assert row(opened(report())["Corrections"])["Status"].value == "Proposed, not yet reviewed"
    share, _, _, orders = result().checks
    decisions = [decision(share, Outcome.NOT_MISTAKE), decision(orders, correction="9.05", note="per the order book")]
    sheet = opened(report(decisions=decisions))["Corrections"]
    cells = row(sheet)
    assert sheet.max_row == 2
    assert [cells[name].value for name in ("Was", "Should be", "Status")] == ["9.50", "9.05", "Accepted by Reviewer A"]
    assert "per the order book" in cells["Why"].value


def test_outside_support_lists_unread_pages_unreached_tables_and_unchecked_figures():
    sheet = opened(report(result(replace(document(), pages=3, unread_pages=(2,)))))["Outside support"]
    assert [cells[:2] for cells in sheet.values][1:] == [
        (None, "Unread page"),
        (1, "Accounts not supplied\nWhole table"),
        (2, "Accounts not supplied"),
    ]


@pytest.mark.parametrize(("language", "name"), [("en", "Conflicts"), ("zh", "不符")])
def test_decisions_come_back_as_they_went(language, name):
    made = decision(result().checks[0], correction="25.00%", note="first line\nsecond")
    book = opened(report(language=language, decisions=[made]))
    book[name].insert_cols(2)
    book[name].insert_rows(1)
    [read] = written(book)
    assert (read.key, read.outcome, read.who, read.when) == (
        (made.fingerprint, "share"),
        "mistake",
        made.who,
        made.when,
    )
    assert (read.correction, read.note, read.quote[1]) == (made.correction, made.note, "20.00%")


def test_a_filled_in_row_is_read_as_a_person_typed_it():
    book = opened(report())
    cells = row(book["Conflicts"])
    cells["Decision"].value, cells["Correction"].value = " real MISTAKE ", 0.25
    cells["Correction"].number_format = "0.00%"
    row(book["Doubts"])["Decision"].value = "maybe"
    row(book["Unchecked"])["Note"].value = "a note with no decision"
    expected = [("mistake", "real MISTAKE · 25.00%"), (None, "maybe"), (None, "a note with no decision")]
    assert [(read.outcome, read.written) for read in written(book)] == expected


def test_a_dispute_is_shown_with_both_sides_and_is_no_decision():
    share = result().checks[0]
    book = opened(report(decisions=[decision(share), decision(share, Outcome.NOT_MISTAKE, "Reviewer B")]))
    cells = row(book["Conflicts"])
    assert cells["Decision"].value == "Decisions disagree"
    assert re.findall("Reviewer .", cells["Other decisions"].value) == ["Reviewer A", "Reviewer B"]
    assert written(book) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"text", "not a readable"), (saved(openpyxl.Workbook()), "not a crossfoot")],
    ids=["text", "empty"],
)
def test_another_file_is_refused(content, cause):
    with pytest.raises(CrossfootError, match=cause):
        filled_in.read(content)


def test_a_row_is_tall_enough_for_what_is_wrapped_in_it():
    def height(note):
        made = report(decisions=[decision(result().checks[0], note=note)])
        return opened(made)["Conflicts"].row_dimensions[2].height

    assert 30 < height("") < height("x" * 200) < height("核" * 200) < height("核" * 2000) <= 409


def test_a_printed_page_names_its_sheet_and_has_a_number():
    sheet = opened(report(language="zh")).worksheets[1]
    assert "&A" in sheet.oddHeader.left.text
    assert (sheet.oddFooter.right.text, sheet.page_setup.paperSize) == ("&P / &N", 9)


def corrections_of(checked, *decisions):
    rows = list(opened(report(checked, decisions=decisions))["Corrections"].values)[1:]
    return [(cells[2], cells[3], cells[6]) for cells in rows]


def test_a_blank_correction_keeps_the_expected_value_but_not_in_the_reviewers_name():
    blank = decision(result().checks[0])
    status = "Mistake confirmed by Reviewer A; the figure is crossfoot's proposal"
    assert corrections_of(result(), blank) == [("20.00%", "25.00%", status)]
    assert row(opened(report(decisions=[blank]))["Conflicts"])["Correction"].value is None


def test_a_figure_that_only_fails_with_a_mistake_is_no_correction():
    share, _, total, _ = result().checks
    share = replace(share, check=replace(share.check, also=(total.subject,)))
    checked, accepted = replace(result(), checks=(share,)), decision(share, correction="25.00%")
    assert corrections_of(checked, accepted) == [("20.00%", "25.00%", "Accepted by Reviewer A")]
    assert "Look also at: 800.00" in row(opened(report(checked, decisions=[accepted]))["Corrections"])["Why"].value


@pytest.mark.parametrize(("typed", "should_be"), [("fell", "fell"), ("fell 20.00%", "fell"), ("", None)])
def test_where_the_direction_is_wrong_the_word_is_listed_and_not_the_figure(typed, should_be):
    checked = result(document(SENTENCE.replace("Inventory was", "Inventory rose")))
    share = checked.checks[0]
    share = replace(share, check=replace(share.check, expected=None, slip=Slip.DIRECTION.message))
    [listed] = corrections_of(replace(checked, checks=(share,)), decision(share, correction=typed))
    assert listed[:2] == ("rose", should_be)
